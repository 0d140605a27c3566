// Elementary functions in arithmetic on pairs of doubles, which holds about 100 bits.
//
// They use only what IEEE 754 fixes, so every host agrees. Each is good to about 70 bits, so that
// rounding it gives the nearest double for all but a few arguments in a million.
#pragma once

#include <stdint.h>

// The sum of the two. `high` is that sum, rounded.
typedef struct {
    double high, low;
} Pair;

#define PAIR_HALF_PI ((Pair){0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54})
#define PAIR_LN2 ((Pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define PAIR_LN10 ((Pair){0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53})

static inline Pair pair(double value) {
    return (Pair){value, 0};
}

// Exact if the factor is a power of two or its negative.
static inline Pair pair_scale(Pair a, double factor) {
    return (Pair){a.high * factor, a.low * factor};
}

// Arguments and results must be finite, and factors below 2 to the power 990.
Pair pair_add(Pair a, Pair b);
Pair pair_multiply(Pair a, Pair b);
Pair pair_divide(Pair a, Pair b);
Pair pair_sqrt(Pair a);

// e to the power x is (1 + the result) times 2 to the power `*exponent`. |x| is below 1,000.
Pair pair_exp_parts(Pair x, int32_t *exponent);
// x is above 0.
Pair pair_log(Pair x);
// The sine of x plus some quarter turns.
Pair pair_sine(double x, uint32_t quarters);
// The same for |x| below a limit, and good to about 50 bits, which is enough for a float.
enum { QUICK_SINE_LIMIT = 1 << 19 };
double quick_sine(double x, uint32_t quarters);
// From 0 to pi. y is not below 0, and x and y are not both 0.
Pair pair_angle(Pair y, Pair x);
