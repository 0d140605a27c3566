// The console's floats, to the bit, on four lanes at once.
//
// They have IEEE's layout, but exponent 255 is an ordinary one, exponent 0 is zero, and results are
// truncated. The adder keeps one guard bit, and the multiplier sometimes loses a carry.
//
// The inline functions do this with the host's floats, and say in which lanes an operand was too
// large or small for that. The general ones move the exponents into range, and call them.
#pragma once

#include "base/simd.h"

// V8 builds a vector constant anew at each use, so the hot code loads them through a pointer.
typedef struct {
    u32x4 lanes[16]; // for each set of fields
    u32x4 one, sign, magnitude, exponent, fraction;
    u32x4 to_guard_bit;
    i32x4 too_small, too_large;
    u32x4 kept_bits, carry_path, low_digit_signs;
} VuConstants;

extern const VuConstants vu_constants;

// `out_of_range` has bits set in the lanes where `value` is not to be trusted.
typedef struct {
    u32x4 value, out_of_range;
} VuQuick;

// `under` and `over` are all ones in the lanes that set those flags.
typedef struct {
    u32x4 value, under, over;
} VuResult;

// Status bits.
enum { VU_INVALID = 0x10, VU_DIVIDED_BY_ZERO = 0x20 };

VuResult vu_add(u32x4 a, u32x4 b);
VuResult vu_multiply(u32x4 a, u32x4 b);
// acc + product, or acc - product.
VuResult vu_accumulate(u32x4 acc, VuResult product, bool subtract);
// These OR VU_INVALID and VU_DIVIDED_BY_ZERO into `flags`.
uint32_t vu_divide(uint32_t a, uint32_t b, uint32_t *flags);
uint32_t vu_square_root(uint32_t a, uint32_t *flags);
// `action` is a VuAction of the EFU. Those that take one field take x.
uint32_t vu_elementary_function(uint32_t action, u32x4 operand);

// Adding the mask takes 1 off and flips the top bit, so one comparison leaves zero out.
ALWAYS_INLINE u32x4 is_tiny(const VuConstants *k, u32x4 magnitude) {
    return (u32x4)((i32x4)(magnitude + k->magnitude) < k->too_small);
}

// Hides a vector's making from Clang, whose rewrites of it are slower under V8.
ALWAYS_INLINE u32x4 opaque(u32x4 a) {
#if defined(__wasm_simd128__)
    __asm__("" : "+r"(a));
#endif
    return a;
}

ALWAYS_INLINE uint32_t opaque_word(uint32_t a) {
    __asm__("" : "+r"(a));
    return a;
}

ALWAYS_INLINE u32x4 is_huge(const VuConstants *k, u32x4 magnitude) {
    return (u32x4)((i32x4)magnitude > k->too_large);
}

// The host's rounded sum is at most one step from the console's, and its exact error says which.
// Like signs truncate. With unlike signs the smaller operand first loses what is below the guard
// bit, so a sum with the larger one's exponent rounds to nearest with ties down, and a lesser sum
// rounds up. The other lanes come from `old`.
ALWAYS_INLINE VuQuick vu_quick_add(const VuConstants *k, u32x4 a, u32x4 b, u32x4 lanes, u32x4 old) {
    const u32x4 keep = k->magnitude & lanes, sum = (u32x4)((f32x4)a + (f32x4)b);
    const u32x4 large = max_u32(a & keep, b & keep), small = min_u32(a & keep, b & keep);
    const f32x4 size = (f32x4)(sum & keep);
    const f32x4 excess = size - (f32x4)large - (f32x4)(small | ((a ^ b) & k->sign));
    const u32x4 below_tie =
        (u32x4)sub_saturate_u16((u16x8)(large | k->fraction), (u16x8)k->to_guard_bit);
    const u32x4 unlike = opaque((u32x4)((i32x4)(a ^ b) >> 31));
    const i32x4 down = (i32x4)excess > (i32x4)(below_tie & unlike);
    // A true comparison is a NaN, which nothing is less than.
    const i32x4 up = excess < (f32x4)(size >= (f32x4)(large & k->exponent));
    return (VuQuick){opaque(SELECT(lanes, sum, old) + (u32x4)down) - (u32x4)up,
                     is_tiny(k, large) | is_huge(k, large)};
}

// For a result that is one of the operands.
ALWAYS_INLINE VuQuick vu_quick_copy(const VuConstants *k, u32x4 a, u32x4 lanes) {
    return (VuQuick){a, is_tiny(k, a & k->magnitude & lanes)};
}

typedef struct {
    u16x8 sum, carry;
} CarrySave;

ALWAYS_INLINE CarrySave carry_save(u16x8 x, u16x8 y, u16x8 z) {
    return (CarrySave){x ^ y ^ z, ((x & y) | (z & (x ^ y))) << 1};
}

// Row n of the multiplier's Booth array. `negated` has bit 2n set if the row's digit is negative.
ALWAYS_INLINE u16x8 booth_row(u16x8 s, u16x8 t, u16x8 negated, int n) {
    const u16x8 so_far = (u16x8)((i16x8)(t << (14 - 2 * n)) >> (14 - 2 * n));
    const u16x8 before = n ? (u16x8)((i16x8)(t << (16 - 2 * n)) >> (16 - 2 * n)) : (u16x8){};
    return s * (so_far - before) - (negated & (uint16_t)(1 << 2 * n));
}

// Bit 15 of each lane: whether the array drops the carry out of its low 16 columns.
ALWAYS_INLINE u32x4 lost_carry(u32x4 a, u32x4 b) {
    const u16x8 s = (u16x8)a, t = (u16x8)b, negated = t >> 1 & ~(t & t << 1);
#define ROW(n) booth_row(s, t, negated, n)
    const u16x8 row5 = ROW(5);
    const CarrySave low = carry_save(ROW(1), ROW(2), ROW(3));
    const CarrySave high = carry_save(ROW(4) & 0xf800, row5 & 0xf000, ROW(6));
    const CarrySave with_first = carry_save(ROW(0), low.sum, low.carry);
    const CarrySave with_last = carry_save(ROW(7) + (row5 & 0x400) + (negated & 0x400), high.sum,
                                           high.carry + (negated & 0x1000) + (row5 & 0x800));
#undef ROW
    const CarrySave joined = carry_save(with_first.carry, with_last.sum, with_last.carry);
    const CarrySave all = carry_save(with_first.sum, joined.sum, joined.carry);
    return (u32x4)(all.sum ^ (all.carry + (negated & 0x4000)) ^ (s * t));
}

// The same as the top bit, where `a` has none of its low 16 bits set, as 1.0 has not. The rows then
// hold only the marks of negative digits.
ALWAYS_INLINE u32x4 lost_carry_of_short(const VuConstants *k, u32x4 b) {
    const u32x4 top = b << 16, last_is_negative = top & ~(top << 1 & top << 2);
    return (u32x4)((i32x4)(b & k->low_digit_signs) > 0) | (last_is_negative ^ top << 4);
}

// Cuts four doubles down to floats.
ALWAYS_INLINE u32x4 truncate_doubles(const VuConstants *k, f64x2 low, f64x2 high) {
    return (u32x4)narrow_to_f32((f64x2)((u32x4)low & k->kept_bits),
                                (f64x2)((u32x4)high & k->kept_bits));
}

// A product that is too large is left for the caller to find. Unless `is_thorough`, the few that
// need the whole Booth array count as out of range, which keeps the inner loop in registers.
// `is_one` says that the lanes of `b` are alike.
ALWAYS_INLINE VuQuick vu_quick_multiply(const VuConstants *k, u32x4 a, u32x4 b, u32x4 lanes,
                                        bool is_thorough, bool is_one) {
    const f64x2 low = widen_low_f32((f32x4)a) * widen_low_f32((f32x4)b);
    const f64x2 high =
        widen_high_f32((f32x4)a) * (is_one ? widen_low_f32((f32x4)b) : widen_high_f32((f32x4)b));
    const u32x4 dropped = SHUFFLE((u32x4)low, (u32x4)high, 0, 2, 4, 6);
    const u32x4 small = min_u32(a & (k->magnitude & lanes), b & k->magnitude);
    VuQuick product = {truncate_doubles(k, low, high), is_tiny(k, small)};
    // A lost carry shows only if it borrows all the way up through the dropped bits.
    const i32x4 may_lose = (i32x4)min_u32(min_u32(b << 16, small), k->one);
    const u32x4 may_borrow = (u32x4)(may_lose > (i32x4)(dropped & k->carry_path));
    if (ANY_BIT(may_borrow)) {
        // A product of 2 or more drops one more bit, and the exponents' parity tells which it is.
        const u32x4 absorbed = dropped << 11 & ~((product.value ^ a ^ b) << 8);
        const u32x4 lost = is_thorough ? lost_carry(a, b) << 16 : lost_carry_of_short(k, b);
        product.value -= (lost & ~absorbed & may_borrow) >> 31;
        product.out_of_range |= a << 16 & may_borrow;
    }
    return product;
}

// Sign and magnitude as a two's complement number in the same order.
ALWAYS_INLINE i32x4 vu_order(u32x4 a) {
    return (i32x4)(a ^ (u32x4)((i32x4)a >> 31) >> 1);
}

ALWAYS_INLINE u32x4 vu_maximum(u32x4 a, u32x4 b) {
    return SELECT(vu_order(a) > vu_order(b), a, b);
}

ALWAYS_INLINE u32x4 vu_minimum(u32x4 a, u32x4 b) {
    return SELECT(vu_order(a) > vu_order(b), b, a);
}

// `scale` is a power of two.
ALWAYS_INLINE u32x4 vu_to_integers(const VuConstants *k, u32x4 a, float scale) {
    const f32x4 scaled = (f32x4)a * splat_f32(scale);
    const u32x4 saturates = (u32x4)((i32x4)((u32x4)scaled & k->magnitude) >= 0x4f000000);
    const u32x4 whole = (u32x4)CONVERT((f32x4)((u32x4)scaled & ~saturates), i32x4);
    return whole | (saturates & (k->magnitude + (a >> 31)));
}

ALWAYS_INLINE u32x4 vu_to_floats(const VuConstants *k, u32x4 a, float scale) {
    const u32x4 whole = truncate_doubles(k, widen_low_to_f64((i32x4)a),
                                         widen_low_to_f64((i32x4)SHUFFLE(a, a, 2, 3, 2, 3)));
    return (u32x4)((f32x4)whole * splat_f32(scale));
}

// The six new clip flags.
ALWAYS_INLINE uint32_t vu_clip_flags(const VuConstants *k, u32x4 a, u32x4 w) {
    const i32x4 limit = max_i32((i32x4)(w & k->magnitude), (i32x4)k->fraction);
    const u32x4 outside = (u32x4)((i32x4)(a & k->magnitude) > limit);
    // Each lane becomes two halves, whose signs are its two flags.
    const i16x8 flags = (i16x8)((outside & ~a) >> 16 | (outside & a & k->sign));
    return top_bits_i8(narrow_to_i8(flags, flags)) & 0x3f;
}
