// Addition and multiplication over the whole range of exponents, and the divider.
#include "ps2/vu/floats.h"

#define SIGN 0x80000000U
#define LARGEST 0x7fffffffU
enum { FRACTION_BITS = 23, FRACTION = 0x7fffff, HIDDEN_BIT = 0x800000, BIAS = 127 };

#define ALL(value) {value, value, value, value}
#define LANE(fields, bit) ((fields) & (bit) ? ~0U : 0)
#define LANES(n) {LANE(n, 8), LANE(n, 4), LANE(n, 2), LANE(n, 1)}
#define FOUR_LANES(n) LANES(n), LANES((n) + 1), LANES((n) + 2), LANES((n) + 3)

const VuConstants vu_constants = {
    .lanes = {FOUR_LANES(0), FOUR_LANES(4), FOUR_LANES(8), FOUR_LANES(12)},
    .one = ALL(1),
    .sign = ALL(SIGN),
    .magnitude = ALL(LARGEST),
    .exponent = ALL(0x7f800000),
    .fraction = ALL(FRACTION),
    .to_guard_bit = ALL(25 << FRACTION_BITS),
    // Below 2^-63 a product could underflow, and from 2^127 a sum could overflow.
    .too_small = ALL(INT32_MIN + (64 << FRACTION_BITS)),
    .too_large = ALL((254 << FRACTION_BITS) - 1),
    .kept_bits = {0xe0000000, ~0U, 0xe0000000, ~0U},
    .carry_path = ALL(0x1fe00000),
    .low_digit_signs = ALL(0x2aa),
};

static i32x4 exponents(u32x4 a) {
    return (i32x4)(a >> FRACTION_BITS & 0xff);
}

static u32x4 with_exponents(u32x4 a, i32x4 exponent) {
    return (a & (SIGN | FRACTION)) | (u32x4)exponent << FRACTION_BITS;
}

// `a` over 2^shift. What the adder would shift out altogether becomes zero.
static u32x4 scaled_down(u32x4 a, i32x4 shift) {
    const i32x4 exponent = exponents(a) - shift;
    return SELECT((exponents(a) == 0) | (exponent < BIAS - 24), a & SIGN,
                  with_exponents(a, exponent));
}

// `a` times 2^shift. An underflow leaves the bits of `kept`.
static VuResult scaled_up(u32x4 a, i32x4 shift, uint32_t kept) {
    const i32x4 exponent = exponents(a) + shift;
    const u32x4 nonzero = (u32x4)(exponents(a) != 0);
    const u32x4 under = nonzero & (u32x4)(exponent < 1), over = nonzero & (u32x4)(exponent > 255);
    const u32x4 value = SELECT(nonzero & ~under, with_exponents(a, exponent), a & kept);
    return (VuResult){SELECT(over, a | LARGEST, value), under, over};
}

VuResult vu_add(u32x4 a, u32x4 b) {
    const i32x4 shift = max_i32(exponents(a), exponents(b)) - BIAS;
    const VuQuick sum =
        vu_quick_add(&vu_constants, scaled_down(a, shift), scaled_down(b, shift), ~(u32x4){}, a);
    return scaled_up(sum.value, shift, SIGN | FRACTION);
}

VuResult vu_multiply(u32x4 a, u32x4 b) {
    const i32x4 shift_a = exponents(a) - BIAS, shift_b = exponents(b) - BIAS;
    const VuQuick product = vu_quick_multiply(&vu_constants, scaled_down(a, shift_a),
                                              scaled_down(b, shift_b), ~(u32x4){}, true, false);
    return scaled_up(product.value, shift_a + shift_b, SIGN);
}

VuResult vu_accumulate(u32x4 acc, VuResult product, bool subtract) {
    const u32x4 term = product.value ^ (subtract ? SIGN : 0);
    const VuResult sum = vu_add(acc, term);
    return (VuResult){SELECT(product.over, term, sum.value), sum.under & ~product.over,
                      sum.over | product.over};
}

// The divider is a radix-2 SRT recurrence that keeps its remainder as a sum and a carry, and never
// corrects its last digit.
typedef struct {
    uint32_t sum, carry;
    bool plus, minus; // whether the digit is 1, or -1
} Remainder;

// Takes the digit times an even `term` off, and picks the next digit. Each step waits for the last,
// so this is arranged for a short chain. The 1 of a negation enters as a carry.
ALWAYS_INLINE void recur(Remainder *r, uint32_t term) {
    const uint32_t addend = r->plus ? ~term : r->minus ? term : 0;
    const uint32_t half = r->sum ^ r->carry, both = r->sum & r->carry;
    const uint32_t sum = half ^ addend, carries = both | ((half | 1) & addend);
    const uint32_t x = addend ? sum : r->sum, y = 2 * opaque_word(addend ? carries : r->carry >> 1);
    *r = (Remainder){(sum & ~1U) << 1, carries << 2, (int32_t)((x & 0xff800000) + y) >= 1 << 23,
                     (int32_t)((x & 0xff000000) + y) < -(1 << 24)};
}

static uint32_t digit(const Remainder *r) {
    return (uint32_t)(r->plus - r->minus);
}

// The quotient is the truncated one or one more. A digit is in doubt only where the true remainder
// is near one of its thresholds, so the recurrence can often be spared.
static uint32_t divide_significands(uint32_t a, uint32_t b) {
    const uint32_t truncated = (uint32_t)(((uint64_t)a << 24) / b);
    const uint32_t rest = (a << 24) - truncated * b;
    const bool is_odd = truncated & 1;
    // A long quotient drops its last bit, so either will do.
    const bool rounds_up = (!is_odd) & ((rest >= 1 << 23) | (a >= b));
    const bool last_one_is_sure = b - (rest >> __builtin_ctz(truncated)) > 1 << 23;
    const bool zeros_are_sure = is_odd | (rest < 1 << 22);
    // Nobody can predict this branch, so it is kept as one.
    if (opaque_word(rounds_up | (last_one_is_sure & zeros_are_sure))) return truncated + rounds_up;
    Remainder remainder = {.sum = a << 2, .plus = true};
#pragma GCC unroll 24
    for (int step = 0; step < 24; step++) recur(&remainder, b << 2);
    return truncated + ((truncated ^ digit(&remainder)) & 1);
}

static int32_t exponent_of(uint32_t a) {
    return (int32_t)bit_field(a, FRACTION_BITS, 8);
}

static uint32_t with_hidden_bit(uint32_t a) {
    return (a & FRACTION) | HIDDEN_BIT;
}

uint32_t vu_divide(uint32_t a, uint32_t b, uint32_t *flags) {
    const uint32_t sign = (a ^ b) & SIGN;
    if (!exponent_of(b)) {
        *flags |= exponent_of(a) ? VU_DIVIDED_BY_ZERO : VU_INVALID;
        return sign | LARGEST;
    }
    if (!exponent_of(a)) return sign;
    const uint32_t quotient = divide_significands(with_hidden_bit(a), with_hidden_bit(b));
    const bool is_long = quotient >= 1 << 24;
    const int32_t exponent = exponent_of(a) - exponent_of(b) + BIAS - 1 + is_long;
    if (exponent > 255) return sign | LARGEST;
    if (exponent < 1) return sign;
    return sign | (uint32_t)exponent << FRACTION_BITS | (quotient >> is_long & FRACTION);
}

// The root of a * 2^23. It is the truncated one, unless the next up is only just too large.
static uint32_t root_of_significand(uint32_t a) {
    const uint32_t truncated = (uint32_t)(int32_t)__builtin_sqrt((double)a * HIDDEN_BIT);
    if ((truncated + 1) * (truncated + 1) - a * HIDDEN_BIT > HIDDEN_BIT) return truncated;
    Remainder remainder = {.sum = a << 1, .plus = true};
    uint32_t root = 0;
    for (int step = 0; step < 24; step++) {
        const uint32_t half_step = digit(&remainder) << (24 - step);
        recur(&remainder, root + half_step);
        root += 2 * half_step;
    }
    return (root + 2 * digit(&remainder)) >> 2;
}

uint32_t vu_square_root(uint32_t a, uint32_t *flags) {
    if (a & SIGN) *flags |= VU_INVALID;
    if (!exponent_of(a)) return 0;
    const uint32_t root = root_of_significand(with_hidden_bit(a) << !(exponent_of(a) & 1));
    return (uint32_t)(exponent_of(a) + BIAS) >> 1 << FRACTION_BITS | (root & FRACTION);
}
