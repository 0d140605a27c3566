// The short cuts in VU1's multiplier and divider give what the full circuits give.
#include "ps2/vu/floats.h"
#include "support/unit.h"

enum { ONE = 0x3f800000, FRACTION = 0x7fffff };

TEST(a_short_operand_loses_the_carries_that_the_array_loses) {
    for (uint32_t b = 0; b < 1 << 16; b += 4) {
        const u32x4 four = (u32x4){0, 1, 2, 3} + ONE + b;
        const u32x4 in_full = lost_carry((u32x4){0} + ONE, four) << 16;
        assert_false(ANY_BIT((in_full ^ lost_carry_of_short(&vu_constants, four)) >> 31));
    }
}

// The recurrence, step by step, for operands from 1 up to 2.
static uint32_t divide_plainly(uint32_t a, uint32_t b) {
    const uint32_t term = 4 * ((b & FRACTION) + FRACTION + 1);
    uint32_t sum = 4 * ((a & FRACTION) + FRACTION + 1), carry = 0, quotient = 1;
    for (int step = 0, digit = 1; step < 24; step++) {
        const uint32_t in = carry + (digit == 1), addend = digit == 1 ? ~term : digit ? term : 0;
        const uint32_t next_sum = sum ^ in ^ addend;
        const uint32_t next_carry = ((sum & in) | (sum & addend) | (in & addend)) << 1;
        const uint32_t x = digit ? next_sum : sum, y = digit ? next_carry : carry;
        const int32_t estimate = (int32_t)(((x & 0xff000000) + y) | (x & 0xffffff));
        digit = (estimate >= 1 << 23) - (estimate < -(1 << 24));
        quotient = 2 * quotient + (uint32_t)digit;
        sum = 2 * next_sum;
        carry = 2 * next_carry;
    }
    return quotient >> 24 ? ONE | (quotient >> 1 & FRACTION)
                          : (ONE - FRACTION - 1) | (quotient & FRACTION);
}

// Runs of zeros and ones at either end are where a short cut would go wrong.
static uint32_t random_operand(uint64_t *seed) {
    const uint32_t bits = random_next(seed), shift = random_below(seed, 24);
    const uint32_t shapes[] = {bits,
                               bits,
                               bits << shift,
                               ~(bits << shift),
                               (bits & FRACTION) >> shift,
                               ~((bits & FRACTION) >> shift)};
    return ONE | (shapes[random_below(seed, COUNT_OF(shapes))] & FRACTION);
}

TEST(quotients_are_those_of_the_recurrence) {
    uint64_t seed = 1;
    for (uint32_t i = 0, flags = 0; i < 500000; i++) {
        const uint32_t a = random_operand(&seed), b = random_operand(&seed);
        if (vu_divide(a, b, &flags) != divide_plainly(a, b)) fail_msg("%08x / %08x", a, b);
    }
}

RUN_TESTS(T(a_short_operand_loses_the_carries_that_the_array_loses),
          T(quotients_are_those_of_the_recurrence))
