// The elementary function unit. It is built of the adder, multiplier and divider, so the order of
// each sum and product shows in the last bit.
#include "ps2/vu/floats.h"
#include "ps2/vu/isa.h"

enum { ONE = 0x3f800000, QUARTER_PI = 0x3f490fda };

static const uint32_t sine_terms[] = {0xbe2aaaa4, 0x3c08873e, 0xb94fb21f, 0x362e9c14};
static const uint32_t exponential_terms[] = {0x3e7fffa8, 0x3d0007f4, 0x3b29d3ff,
                                             0x3933e553, 0x36b63510, 0x353961ac};
static const uint32_t arctangent_terms[] = {0x3f7ffff5, 0xbeaaa61c, 0x3e4c40a6, 0xbe0e6c63,
                                            0x3dc577df, 0xbd6501c4, 0x3cb31652, 0xbb84d7e7};

static uint32_t add(uint32_t a, uint32_t b) {
    return vu_add((u32x4){a}, (u32x4){b}).value[0];
}

static uint32_t multiply(uint32_t a, uint32_t b) {
    return vu_multiply((u32x4){a}, (u32x4){b}).value[0];
}

static uint32_t divide(uint32_t a, uint32_t b) {
    return vu_divide(a, b, &(uint32_t){});
}

static uint32_t root(uint32_t a) {
    return vu_square_root(a, &(uint32_t){});
}

static uint32_t squared_length(u32x4 a) {
    const u32x4 squares = vu_multiply(a, a).value;
    return add(add(squares[0], squares[1]), squares[2]);
}

// Adds the terms in x^3, x^5 and so on to `sum`. A constant goes in before the last.
static uint32_t odd_series(uint32_t sum, uint32_t x, const uint32_t *terms, uint32_t count,
                           uint32_t constant) {
    const uint32_t square = multiply(x, x);
    uint32_t power = multiply(square, x);
    for (uint32_t i = 0; i < count; i++, power = multiply(power, square)) {
        if (constant && i == count - 1) sum = add(sum, constant);
        sum = add(sum, multiply(power, terms[i]));
    }
    return sum;
}

static uint32_t arctangent(uint32_t y, uint32_t x) {
    const uint32_t t = divide(add(y, x ^ 0x80000000), add(y, x));
    return odd_series(multiply(arctangent_terms[0], t), t, arctangent_terms + 1,
                      COUNT_OF(arctangent_terms) - 1, QUARTER_PI);
}

static uint32_t exponential(uint32_t x) {
    uint32_t power = x, sum = multiply(x, exponential_terms[0]);
    for (uint32_t i = 1; i < COUNT_OF(exponential_terms); i++) {
        if (i == COUNT_OF(exponential_terms) - 1) sum = add(sum, ONE);
        power = multiply(power, x);
        sum = add(sum, multiply(power, exponential_terms[i]));
    }
    sum = multiply(sum, sum);
    return divide(ONE, multiply(sum, sum));
}

uint32_t vu_elementary_function(uint32_t action, u32x4 operand) {
    const uint32_t x = operand[0];
    switch (action) {
    case VU_ESUM: return add(add(add(x, operand[1]), operand[2]), operand[3]);
    case VU_ESADD: return squared_length(operand);
    case VU_ERSADD: return divide(ONE, squared_length(operand));
    case VU_ELENG: return root(squared_length(operand));
    case VU_ERLENG: return divide(ONE, root(squared_length(operand)));
    case VU_ERCPR: return divide(ONE, x);
    case VU_ESQRT: return root(x);
    case VU_ERSQRT: return divide(ONE, root(x));
    case VU_ESIN: return odd_series(x, x, sine_terms, COUNT_OF(sine_terms), 0);
    case VU_EATAN: return arctangent(x, ONE);
    case VU_EATANXY: return arctangent(operand[1], x);
    case VU_EATANXZ: return arctangent(operand[2], x);
    default: return exponential(x);
    }
}
