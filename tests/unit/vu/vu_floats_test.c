// The short cuts in VU1's adder, multiplier and divider give what the full circuits give.
#include "ps2/vu/floats.h"
#include "support/unit.h"

enum { ONE = 0x3f800000, FRACTION = 0x7fffff };

TEST(a_short_operand_loses_the_carries_that_the_array_loses) {
    for (uint32_t b = 0; b < 1 << 16; b += 4) {
        const u32x4 four = (u32x4){0, 1, 2, 3} + ONE + b;
        const u32x4 in_full = lost_carry((u32x4){} + ONE, four) << 16;
        assert_false(ANY_BIT((in_full ^ lost_carry_of_short(&vu_constants, four)) >> 31));
    }
}

typedef struct {
    uint32_t sum, carry;
    int digit;
} Plain;

static void step_plainly(Plain *p, uint32_t term) {
    const uint32_t in = p->carry + (p->digit == 1), addend = p->digit == 1 ? ~term
                                                             : p->digit    ? term
                                                                           : 0;
    const uint32_t sum = p->sum ^ in ^ addend,
                   carry = ((p->sum & in) | (p->sum & addend) | (in & addend)) << 1;
    const uint32_t x = p->digit ? sum : p->sum, y = p->digit ? carry : p->carry;
    const int32_t estimate = (int32_t)(((x & 0xff000000) + y) | (x & 0xffffff));
    *p = (Plain){2 * sum, 2 * carry, (estimate >= 1 << 23) - (estimate < -(1 << 24))};
}

static uint32_t significand_of(uint32_t a) {
    return (a & FRACTION) + FRACTION + 1;
}

// For operands from 1 up to 2.
static uint32_t divide_plainly(uint32_t a, uint32_t b) {
    Plain p = {4 * significand_of(a), 0, 1};
    uint32_t quotient = 1;
    for (int step = 0; step < 24; step++) {
        step_plainly(&p, 4 * significand_of(b));
        quotient = 2 * quotient + (uint32_t)p.digit;
    }
    return quotient >> 24 ? ONE | (quotient >> 1 & FRACTION)
                          : (ONE - FRACTION - 1) | (quotient & FRACTION);
}

// For an operand from 1 up to 4.
static uint32_t root_plainly(uint32_t a) {
    Plain p = {significand_of(a) * (a > ONE + FRACTION ? 4 : 2), 0, 1};
    uint32_t root = 0;
    for (int step = 0; step < 24; step++) {
        const uint32_t term = root + ((uint32_t)p.digit << (24 - step));
        root += (uint32_t)p.digit << (25 - step);
        step_plainly(&p, term);
    }
    return ONE | ((root + 2 * (uint32_t)p.digit) >> 2 & FRACTION);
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

// For operands that are not zero, and a sum that stays in range.
static uint32_t add_plainly(uint32_t a, uint32_t b) {
    if (a << 1 < b << 1) return add_plainly(b, a);
    const uint32_t shift = bit_field(a, 23, 8) - bit_field(b, 23, 8);
    const uint32_t aligned = shift > 24 ? 0 : 2 * significand_of(b) >> shift;
    const uint32_t sum = 2 * significand_of(a) + ((a ^ b) >> 31 ? -aligned : aligned);
    if (!sum) return 0;
    const uint32_t zeros = (uint32_t)__builtin_clz(sum);
    return (a & ~(uint32_t)FRACTION) + ((7 - zeros) << 23) + (sum << zeros >> 8 & FRACTION);
}

TEST(sums_are_those_of_an_adder_with_one_guard_bit) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 200000; i++) {
        u32x4 a, b;
        for (int lane = 0; lane < 4; lane++) {
            const uint32_t apart = random_below(&seed, lane ? 30 : 3) << 23;
            a[lane] = random_operand(&seed) | random_below(&seed, 2) << 31;
            b[lane] = random_operand(&seed) | random_below(&seed, 2) << 31;
            b[lane] += i & 1 ? apart : -apart;
        }
        const u32x4 sums = vu_quick_add(&vu_constants, a, b, ~(u32x4){}, a).value;
        for (int lane = 0; lane < 4; lane++)
            if (sums[lane] != add_plainly(a[lane], b[lane]))
                fail_msg("%08x + %08x", a[lane], b[lane]);
    }
}

TEST(quotients_are_those_of_the_recurrence) {
    uint64_t seed = 1;
    for (uint32_t i = 0, flags = 0; i < 500000; i++) {
        const uint32_t a = random_operand(&seed), b = random_operand(&seed);
        if (vu_divide(a, b, &flags) != divide_plainly(a, b)) fail_msg("%08x / %08x", a, b);
    }
}

TEST(roots_are_those_of_the_recurrence) {
    for (uint32_t a = ONE, flags = 0; a < ONE + (1 << 24); a += 61)
        if (vu_square_root(a, &flags) != root_plainly(a)) fail_msg("the root of %08x", a);
}

RUN_TESTS(T(sums_are_those_of_an_adder_with_one_guard_bit), T(roots_are_those_of_the_recurrence),
          T(a_short_operand_loses_the_carries_that_the_array_loses),
          T(quotients_are_those_of_the_recurrence))
