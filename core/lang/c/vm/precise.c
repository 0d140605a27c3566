#include "lang/c/vm/precise.h"

#include <math.h>

#include "lang/c/vm/wide.h"

// clang-format off
// 1 / n!. Only the first few matter beyond 53 bits.
static const Pair inverse_factorials[] = {
    {1}, {1}, {0.5}, {1.0 / 6, 0x1.5555555555555p-57}, {1.0 / 24, 0x1.5555555555555p-59},
    {1.0 / 120, 0x1.1111111111111p-63}, {1.0 / 720, -0x1.f49f49f49f49fp-65},
    {1.0 / 5040, 0x1.a01a01a01a01ap-73}, {1.0 / 40320}, {1.0 / 362880}, {1.0 / 3628800},
    {1.0 / 39916800}, {1.0 / 479001600}, {1 / 6227020800.0}, {1 / 87178291200.0},
    {1 / 1307674368000.0}, {1 / 20922789888000.0}, {1 / 355687428096000.0},
    {1 / 6402373705728000.0}, {1 / 121645100408832000.0}, {1 / 2432902008176640000.0},
    {1 / 51090942171709440000.0},
};

// 1 / (2n + 1)
static const Pair inverse_odds[] = {
    {1}, {1.0 / 3, 0x1.5555555555555p-56}, {1.0 / 5, -0x1.999999999999ap-57},
    {1.0 / 7, 0x1.2492492492492p-57}, {1.0 / 9}, {1.0 / 11}, {1.0 / 13}, {1.0 / 15}, {1.0 / 17},
    {1.0 / 19}, {1.0 / 21}, {1.0 / 23}, {1.0 / 25}, {1.0 / 27}, {1.0 / 29},
};

// The bits of 2 / pi, after a word of zeroes.
static const uint64_t two_over_pi[] = {
    0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

// atan(n / 4)
static const Pair quarter_angles[] = {
    {}, {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57}, {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56}, {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};
// clang-format on

static Pair exact_sum(double a, double b) {
    const double sum = a + b, b_part = sum - a;
    return (Pair){sum, (a - (sum - b_part)) + (b - b_part)};
}

// The top 26 bits.
static double upper_half(double a) {
    const double spread = a * (0x1p27 + 1);
    return spread - (spread - a);
}

NOINLINE Pair pair_add(Pair a, Pair b) {
    const Pair sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

// Dekker's product.
NOINLINE Pair pair_multiply(Pair a, Pair b) {
    const double a1 = upper_half(a.high), a2 = a.high - a1, b1 = upper_half(b.high),
                 b2 = b.high - b1;
    const double product = a.high * b.high;
    const double error = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2;
    return exact_sum(product, error + (a.high * b.low + a.low * b.high));
}

Pair pair_divide(Pair a, Pair b) {
    const double first = a.high / b.high;
    return exact_sum(first, pair_add(a, pair_multiply(b, pair(-first))).high / b.high);
}

Pair pair_sqrt(Pair a) {
    const double first = sqrt(a.high);
    if (first == 0) return a;
    return exact_sum(first,
                     pair_add(a, pair_multiply(pair(first), pair(-first))).high / (2 * first));
}

// The sum of x to the power n times terms[n * stride]. Those from `precise` on need only doubles.
static Pair series(Pair x, const Pair *terms, uint32_t stride, uint32_t count, uint32_t precise) {
    Pair sum = {};
    while (count > precise) sum.high = sum.high * x.high + terms[--count * stride].high;
    while (count) sum = pair_add(pair_multiply(sum, x), terms[--count * stride]);
    return sum;
}

Pair pair_exp_parts(Pair x, int32_t *exponent) {
    const double whole = rint(x.high * M_LOG2E);
    const Pair rest = pair_add(x, pair_multiply(PAIR_LN2, pair(-whole)));
    *exponent = (int32_t)whole;
    return pair_multiply(rest, series(rest, inverse_factorials + 1, 1, 17, 5));
}

// log(m) is 2 atanh((m - 1) / (m + 1)).
Pair pair_log(Pair x) {
    int exponent;
    if (frexp(x.high, &exponent) < M_SQRT1_2) exponent--;
    const Pair m = {ldexp(x.high, -exponent), ldexp(x.low, -exponent)};
    const Pair s = pair_divide(pair_add(m, pair(-1)), pair_add(m, pair(1)));
    const Pair atanh =
        pair_multiply(s, series(pair_multiply(s, s), inverse_odds, 1, COUNT_OF(inverse_odds), 4));
    return pair_add(pair_multiply(PAIR_LN2, pair(exponent)), pair_scale(atanh, 2));
}

// Payne and Hanek's reduction: only 192 bits of 2 / pi bear on the last turn of any x.
static Pair reduce(double x, uint32_t *quarters) {
    int exponent;
    const uint64_t integer = (uint64_t)(frexp(x, &exponent) * 0x1p53);
    const uint32_t first_bit = (uint32_t)(exponent + 9), shift = first_bit % 64;
    const uint64_t *words = two_over_pi + first_bit / 64;
    Wide products[3];
    for (int i = 0; i < 3; i++)
        products[i] = (Wide)integer * (words[i] << shift | words[i + 1] >> 1 >> (63 - shift));
    const Wide turns = (products[0] << 64) + products[1] + (products[2] >> 64), rest = turns << 2;
    *quarters += (uint32_t)((turns + ((Wide)1 << 125)) >> 126);
    const uint64_t piece = (1ULL << 43) - 1;
    const Pair upper = exact_sum((double)((int64_t)(rest >> 64) >> 22) * 0x1p-42,
                                 (double)((uint64_t)(rest >> 43) & piece) * 0x1p-85);
    return pair_multiply(pair_add(upper, pair((double)((uint64_t)rest & piece) * 0x1p-128)),
                         PAIR_HALF_PI);
}

Pair pair_sine(double x, uint32_t quarters) {
    // sin(-x + q) is sin(x + 2 - q).
    if (x < 0) quarters = 2 - quarters;
    const Pair rest = fabs(x) < M_PI_4 ? pair(fabs(x)) : reduce(fabs(x), &quarters);
    const bool is_sine = quarters % 2 == 0;
    const Pair sum =
        series(pair_scale(pair_multiply(rest, rest), -1), inverse_factorials + is_sine, 2, 11, 4);
    return pair_scale(is_sine ? pair_multiply(sum, rest) : sum, quarters & 2 ? -1 : 1);
}

double quick_sine(double x, uint32_t quarters) {
    // The first part of pi / 2 has 33 bits, so its multiple is exact.
    const double whole = rint(x * M_2_PI),
                 rest = x - whole * 0x1.921fb544p+0 - whole * 0x1.0b4611a626331p-34;
    quarters += (uint32_t)(int32_t)whole;
    const bool is_sine = quarters % 2 == 0;
    const double sum = series(pair(-rest * rest), inverse_factorials + is_sine, 2, 8, 0).high *
                       (is_sine ? rest : 1);
    return quarters & 2 ? -sum : sum;
}

Pair pair_angle(Pair y, Pair x) {
    if (x.high < 0)
        return pair_add(pair_scale(PAIR_HALF_PI, 2),
                        pair_scale(pair_angle(y, pair_scale(x, -1)), -1));
    if (y.high > x.high) return pair_add(PAIR_HALF_PI, pair_scale(pair_angle(x, y), -1));
    // Turning back by the nearest of five known angles leaves a tangent of at most 1 / 8.
    const double nearest = rint(4 * y.high / x.high);
    const Pair t = pair_divide(pair_add(y, pair_multiply(x, pair(-nearest / 4))),
                               pair_add(x, pair_multiply(y, pair(nearest / 4))));
    const Pair sum = series(pair_scale(pair_multiply(t, t), -1), inverse_odds, 1, 12, 4);
    return pair_add(quarter_angles[(int)nearest], pair_multiply(t, sum));
}
