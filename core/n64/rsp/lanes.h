// The vector unit's arithmetic, on all eight lanes at once. Each function takes vs and vt, the
// latter with its lanes already chosen, and returns vd.
#pragma once

#include "base/simd.h"

// Eight 32-bit lanes.
typedef struct {
    i32x4 first, last;
} Wide;

// Slices H and M are kept as one number, so that no carry passes between them.
typedef struct {
    Wide high;
    i16x8 low;
} Accumulator;

// Each lane is all ones or zero.
typedef struct {
    i16x8 carry, unequal; // VCO
    i16x8 less, greater;  // VCC
    i16x8 extension;      // VCE
} Flags;

ALWAYS_INLINE Wide wide_signed(i16x8 a) {
    return (Wide){widen_low_i16(a), widen_high_i16(a)};
}

ALWAYS_INLINE Wide wide_unsigned(i16x8 a) {
    return (Wide){(i32x4)widen_low_u16((u16x8)a), (i32x4)widen_high_u16((u16x8)a)};
}

ALWAYS_INLINE Wide wide_add(Wide a, Wide b) {
    return (Wide){(i32x4)((u32x4)a.first + (u32x4)b.first), (i32x4)((u32x4)a.last + (u32x4)b.last)};
}

ALWAYS_INLINE Wide wide_multiply(Wide a, Wide b) {
    return (Wide){(i32x4)((u32x4)a.first * (u32x4)b.first), (i32x4)((u32x4)a.last * (u32x4)b.last)};
}

ALWAYS_INLINE Wide wide_shift(Wide a, int bits) {
    return (Wide){a.first >> bits, a.last >> bits};
}

ALWAYS_INLINE i16x8 wide_clamp(Wide a) {
    return narrow_to_i16(a.first, a.last);
}

ALWAYS_INLINE i16x8 upper_halves(Wide a) {
    return wide_clamp(wide_shift(a, 16));
}

ALWAYS_INLINE i16x8 lower_halves(Wide a) {
    return SHUFFLE((i16x8)a.first, (i16x8)a.last, 0, 2, 4, 6, 8, 10, 12, 14);
}

ALWAYS_INLINE Wide wide_join(i16x8 upper, i16x8 lower) {
    return (Wide){(i32x4)SHUFFLE(lower, upper, 0, 8, 1, 9, 2, 10, 3, 11),
                  (i32x4)SHUFFLE(lower, upper, 4, 12, 5, 13, 6, 14, 7, 15)};
}

// vsar's elements.
enum { SLICE_HIGH = 8, SLICE_MIDDLE, SLICE_LOW };

ALWAYS_INLINE i16x8 accumulator_slice(Accumulator acc, uint32_t slice) {
    if (slice == SLICE_HIGH) return upper_halves(acc.high);
    if (slice == SLICE_MIDDLE) return lower_halves(acc.high);
    return slice == SLICE_LOW ? acc.low : (i16x8){};
}

// These wrap.
ALWAYS_INLINE i16x8 plus(i16x8 a, i16x8 b) {
    return (i16x8)((u16x8)a + (u16x8)b);
}

ALWAYS_INLINE i16x8 minus(i16x8 a, i16x8 b) {
    return (i16x8)((u16x8)a - (u16x8)b);
}

ALWAYS_INLINE i16x8 times(i16x8 a, i16x8 b) {
    return (i16x8)((u16x8)a * (u16x8)b);
}

// ---- What a multiply adds to the accumulator

ALWAYS_INLINE Accumulator add_fractions(Accumulator acc, i16x8 s, i16x8 t) {
    // Twice the product may not fit in 32 bits, so the low slice is halved instead.
    const Wide sum = wide_add(wide_multiply(wide_signed(s), wide_signed(t)),
                              wide_unsigned((i16x8)((u16x8)acc.low >> 1)));
    return (Accumulator){wide_add(acc.high, wide_shift(sum, 15)),
                         plus(acc.low, times(plus(s, s), t))};
}

ALWAYS_INLINE Accumulator add_low(Accumulator acc, i16x8 s, i16x8 t) {
    const i16x8 low =
        plus(acc.low, upper_halves(wide_multiply(wide_unsigned(s), wide_unsigned(t))));
    const i16x8 carry = (i16x8)((u16x8)((u16x8)low < (u16x8)acc.low) >> 15);
    return (Accumulator){wide_add(acc.high, wide_unsigned(carry)), low};
}

ALWAYS_INLINE Accumulator add_middle(Accumulator acc, i16x8 integer, i16x8 fraction) {
    const Wide sum = wide_add(wide_multiply(wide_signed(integer), wide_unsigned(fraction)),
                              wide_unsigned(acc.low));
    return (Accumulator){wide_add(acc.high, wide_shift(sum, 16)),
                         plus(acc.low, times(integer, fraction))};
}

ALWAYS_INLINE Accumulator add_high(Accumulator acc, i16x8 s, i16x8 t) {
    return (Accumulator){wide_add(acc.high, wide_multiply(wide_signed(s), wide_signed(t))),
                         acc.low};
}

// ---- What it then gives

ALWAYS_INLINE i16x8 signed_result(Accumulator acc) {
    return wide_clamp(acc.high);
}

ALWAYS_INLINE i16x8 unsigned_result(Accumulator acc) {
    const i16x8 clamped = (i16x8)narrow_to_u16(acc.high.first, acc.high.last);
    return clamped | clamped >> 15;
}

ALWAYS_INLINE i16x8 low_result(Accumulator acc) {
    // 0 or -1 where the slices above fit in 16 bits.
    const i16x8 excess = wide_clamp(wide_shift(acc.high, 15));
    const i16x8 sign = excess >> 15;
    return SELECT(excess == sign, acc.low, ~sign);
}

// ---- Adds. `low` receives the accumulator's low slice.

ALWAYS_INLINE void clear_vco(Flags *flags) {
    flags->carry = flags->unequal = (i16x8){};
}

ALWAYS_INLINE i16x8 vadd(Flags *flags, i16x8 *low, i16x8 s, i16x8 t) {
    const i16x8 carry = flags->carry;
    clear_vco(flags);
    *low = minus(plus(s, t), carry);
    return add_saturate_i16(sub_saturate_i16(min_i16(s, t), carry), max_i16(s, t));
}

ALWAYS_INLINE i16x8 vsub(Flags *flags, i16x8 *low, i16x8 s, i16x8 t) {
    const i16x8 wrapped = minus(t, flags->carry), clamped = sub_saturate_i16(t, flags->carry);
    clear_vco(flags);
    *low = minus(s, wrapped);
    return add_saturate_i16(sub_saturate_i16(s, clamped), clamped > wrapped);
}

ALWAYS_INLINE i16x8 vabs(i16x8 *low, i16x8 s, i16x8 t) {
    const i16x8 sign = s >> 15, flipped = (t & ~(s == 0)) ^ sign;
    *low = minus(flipped, sign);
    return sub_saturate_i16(flipped, sign);
}

ALWAYS_INLINE i16x8 vaddc(Flags *flags, i16x8 s, i16x8 t) {
    flags->carry = (u16x8)plus(s, t) < (u16x8)s;
    flags->unequal = (i16x8){};
    return plus(s, t);
}

ALWAYS_INLINE i16x8 vsubc(Flags *flags, i16x8 s, i16x8 t) {
    flags->carry = (u16x8)s < (u16x8)t;
    flags->unequal = s != t;
    return minus(s, t);
}

// ---- Compares and clip tests

ALWAYS_INLINE i16x8 vmrg(Flags *flags, i16x8 s, i16x8 t) {
    clear_vco(flags);
    return SELECT(flags->less, s, t);
}

ALWAYS_INLINE i16x8 choose(Flags *flags, i16x8 condition, i16x8 s, i16x8 t) {
    flags->less = condition;
    flags->greater = (i16x8){};
    return vmrg(flags, s, t);
}

// After a vsubc of the low halves, these two test 32-bit numbers.
ALWAYS_INLINE i16x8 is_less(const Flags *flags, i16x8 s, i16x8 t) {
    return (s < t) | ((s == t) & flags->carry & flags->unequal);
}

ALWAYS_INLINE i16x8 is_equal(const Flags *flags, i16x8 s, i16x8 t) {
    return (s == t) & ~flags->unequal;
}

// Where `differ` is set the bound is the lower one.
ALWAYS_INLINE i16x8 clip(Flags *flags, i16x8 differ, i16x8 less, i16x8 greater, i16x8 s,
                         i16x8 bound) {
    flags->less = less;
    flags->greater = greater;
    return SELECT(SELECT(differ, less, greater), bound, s);
}

ALWAYS_INLINE i16x8 vch(Flags *flags, i16x8 s, i16x8 t) {
    const i16x8 differ = (s ^ t) >> 15, bound = minus(t ^ differ, differ), negative = t >> 15;
    const i16x8 beyond = minus(s, bound);
    flags->carry = differ;
    flags->extension = (beyond == differ) & differ;
    flags->unequal = ~((beyond == 0) | flags->extension);
    return clip(flags, differ, SELECT(differ, beyond <= 0, negative),
                SELECT(differ, negative, beyond >= 0), s, bound);
}

ALWAYS_INLINE i16x8 end_clip(Flags *flags, i16x8 result) {
    clear_vco(flags);
    flags->extension = (i16x8){};
    return result;
}

ALWAYS_INLINE i16x8 vcl(Flags *flags, i16x8 s, i16x8 t) {
    const i16x8 differ = flags->carry, sum = plus(s, t);
    const i16x8 is_zero = sum == 0, fits = (u16x8)sum >= (u16x8)s;
    const i16x8 less = (is_zero & fits) | ((is_zero | fits) & flags->extension);
    return end_clip(flags,
                    clip(flags, differ, SELECT(differ & ~flags->unequal, less, flags->less),
                         SELECT(differ | flags->unequal, flags->greater, (u16x8)s >= (u16x8)t), s,
                         minus(t ^ differ, differ)));
}

ALWAYS_INLINE i16x8 vcr(Flags *flags, i16x8 s, i16x8 t) {
    const i16x8 differ = (s ^ t) >> 15, negative = t >> 15;
    return end_clip(flags, clip(flags, differ, SELECT(differ, plus(s, t) >> 15, negative),
                                SELECT(differ, negative, s >= t), s, t ^ differ));
}

// ---- The flags as cfc2 sees them: 0 is VCO, 1 is VCC, and the rest are VCE

ALWAYS_INLINE uint32_t read_flags(const Flags *flags, uint32_t number) {
    if (number == 0) return top_bits_i8(narrow_to_i8(flags->carry, flags->unequal));
    if (number == 1) return top_bits_i8(narrow_to_i8(flags->less, flags->greater));
    return top_bits_i8(narrow_to_i8(flags->extension, (i16x8){}));
}

ALWAYS_INLINE void write_flags(Flags *flags, uint32_t number, uint32_t bits) {
    const i16x8 each = {1, 2, 4, 8, 16, 32, 64, 128};
    const i16x8 low = (splat_i16((int)bits) & each) != 0;
    const i16x8 high = (splat_i16((int)(bits >> 8)) & each) != 0;
    if (number == 0) flags->carry = low, flags->unequal = high;
    else if (number == 1) flags->less = low, flags->greater = high;
    else flags->extension = low;
}
