// Addition and multiplication over the whole range of exponents, and the divider.
#include "ps2/vu/floats.h"

#define SIGN 0x80000000U
#define LARGEST 0x7fffffffU
enum { FRACTION_BITS = 23, FRACTION = 0x7fffff, HIDDEN_BIT = 0x800000, BIAS = 127 };

#define ALL(value) \
    { value, value, value, value }
#define LANE(fields, bit) ((fields) & (bit) ? ~0U : 0)
#define LANES(n) \
    { LANE(n, 8), LANE(n, 4), LANE(n, 2), LANE(n, 1) }
#define FOUR_LANES(n) LANES(n), LANES((n) + 1), LANES((n) + 2), LANES((n) + 3)

const VuConstants vu_constants = {
    .lanes = {FOUR_LANES(0), FOUR_LANES(4), FOUR_LANES(8), FOUR_LANES(12)},
    .sign = ALL(SIGN),
    .magnitude = ALL(LARGEST),
    .exponent = ALL(0x7f800000),
    .fraction = ALL(FRACTION),
    .to_guard_bits = ALL((2U * BIAS + 24) << FRACTION_BITS),
    .from_guard_bits = ALL(24 << FRACTION_BITS),
    // Below 2^-63 a product could underflow, and from 2^127 a sum could overflow.
    .too_small = ALL(INT32_MIN + (64 << FRACTION_BITS)),
    .too_large = ALL((254 << FRACTION_BITS) - 1),
    .kept_bits = {0xe0000000, ~0U, 0xe0000000, ~0U},
    .carry_path = ALL(0x1fe00000),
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
        vu_quick_add(&vu_constants, scaled_down(a, shift), scaled_down(b, shift), ~(u32x4){0});
    return scaled_up(sum.value, shift, SIGN | FRACTION);
}

VuResult vu_multiply(u32x4 a, u32x4 b) {
    const i32x4 shift_a = exponents(a) - BIAS, shift_b = exponents(b) - BIAS;
    const VuQuick product = vu_quick_multiply(&vu_constants, scaled_down(a, shift_a),
                                              scaled_down(b, shift_b), ~(u32x4){0});
    return scaled_up(product.value, shift_a + shift_b, SIGN);
}

VuResult vu_accumulate(u32x4 acc, VuResult product, bool subtract) {
    const u32x4 term = product.value ^ (subtract ? SIGN : 0);
    const VuResult sum = vu_add(acc, term);
    return (VuResult){SELECT(product.over, term, sum.value), sum.under & ~product.over,
                      sum.over | product.over};
}

// The divider is a radix-2 SRT recurrence that keeps its remainder as a sum and a carry, and never
// corrects its last digit. The digit is 1 where `plus` is all ones, and -1 where `minus` is.
typedef struct {
    uint32_t sum, carry, plus, minus;
} Remainder;

// Takes the digit times `term` off, and picks the next digit.
ALWAYS_INLINE void recur(Remainder *r, uint32_t term) {
    const uint32_t carry_in = r->carry - r->plus, addend = (~term & r->plus) | (term & r->minus);
    const uint32_t half = r->sum ^ carry_in, sum = half ^ addend;
    const uint32_t carry = ((r->sum & carry_in) | (addend & half)) << 1;
    const bool idle = !(r->plus | r->minus);
    const uint32_t x = idle ? r->sum : sum, y = idle ? r->carry : carry;
    const int32_t estimate = (int32_t)(((x & 0xff000000) + y) | (x & 0xffffff));
    *r = (Remainder){sum << 1, carry << 1, -(uint32_t)(estimate >= 1 << 23),
                     -(uint32_t)(estimate < -(1 << 24))};
}

static uint32_t digit(const Remainder *r) {
    return r->minus - r->plus;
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
    Remainder remainder = {.sum = with_hidden_bit(a) << 2, .plus = ~0U};
    uint32_t quotient = 1;
    for (int step = 0; step < 24; step++) {
        recur(&remainder, with_hidden_bit(b) << 2);
        quotient = 2 * quotient + digit(&remainder);
    }
    const bool is_long = quotient >= 1 << 24;
    const int32_t exponent = exponent_of(a) - exponent_of(b) + BIAS - 1 + is_long;
    if (exponent > 255) return sign | LARGEST;
    if (exponent < 1) return sign;
    return sign | (uint32_t)exponent << FRACTION_BITS | (quotient >> is_long & FRACTION);
}

uint32_t vu_square_root(uint32_t a, uint32_t *flags) {
    if (a & SIGN) *flags |= VU_INVALID;
    if (!exponent_of(a)) return 0;
    Remainder remainder = {.sum = with_hidden_bit(a) << (exponent_of(a) & 1 ? 1 : 2), .plus = ~0U};
    uint32_t root = 0;
    for (int step = 0; step < 24; step++) {
        const uint32_t half_step = digit(&remainder) << (24 - step);
        recur(&remainder, root + half_step);
        root += 2 * half_step;
    }
    return (uint32_t)(exponent_of(a) + BIAS) >> 1 << FRACTION_BITS |
           ((root + 2 * digit(&remainder)) >> 2 & FRACTION);
}
