// Small operations on eight 16-bit lanes that the RDP's stages share.
#pragma once

#include "base/simd.h"

enum { LANES = 8 };

ALWAYS_INLINE i16x8 shift_left(i16x8 value, uint32_t count) {
    return (i16x8)((u16x8)value << (uint16_t)count);
}

ALWAYS_INLINE i16x8 shift_right_unsigned(i16x8 value, uint32_t count) {
    return (i16x8)((u16x8)value >> (uint16_t)count);
}

ALWAYS_INLINE i16x8 swap_bytes_16(i16x8 value) {
    return shift_left(value, 8) | shift_right_unsigned(value, 8);
}

ALWAYS_INLINE i16x8 zip_low_16(i16x8 a, i16x8 b) {
    return SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

ALWAYS_INLINE i16x8 zip_high_16(i16x8 a, i16x8 b) {
    return SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

ALWAYS_INLINE void unzip_16(u32x4 a, u32x4 b, i16x8 *lows, i16x8 *highs) {
    *lows = (i16x8)narrow_to_u16((i32x4)(a & 0xffff), (i32x4)(b & 0xffff));
    *highs = (i16x8)narrow_to_u16((i32x4)(a >> 16), (i32x4)(b >> 16));
}

// Each index is 0 to 15.
ALWAYS_INLINE i16x8 look_up(u8x16 table, i16x8 index) {
    return (i16x8)pick_bytes(table, (u8x16)(index | INT16_MIN));
}

ALWAYS_INLINE i16x8 look_up_wide(u8x16 low_bytes, u8x16 high_bytes, i16x8 index) {
    return look_up(low_bytes, index) | shift_left(look_up(high_bytes, index), 8);
}

// Of nine bits, the top quarter of the range is negative.
ALWAYS_INLINE i16x8 extend_9(i16x8 value) {
    return (i16x8)(((u16x8)value + 128) & 0x1ff) - 128;
}

ALWAYS_INLINE i16x8 clamp_byte(i16x8 value) {
    return min_i16(max_i16(value, splat_i16(0)), splat_i16(255));
}

ALWAYS_INLINE i16x8 mask_if(bool condition) {
    return splat_i16(-(int)condition);
}

ALWAYS_INLINE i16x8 first_lanes(uint32_t count) {
    static const int16_t masks[2 * LANES] = {-1, -1, -1, -1, -1, -1, -1, -1};
    return LOAD_VECTOR(i16x8, masks + LANES - count);
}

ALWAYS_INLINE i16x8 odd_lanes() {
    return (i16x8){0, -1, 0, -1, 0, -1, 0, -1};
}

ALWAYS_INLINE i16x8 load_bytes_widened(const uint8_t *at) {
    return (i16x8)widen_low_u8((u8x16)(u64x2){load_le64(at)});
}

// These store the lanes that `mask` names, and write the others back as they were.
ALWAYS_INLINE void store_masked(uint8_t *at, i16x8 value, i16x8 mask) {
    STORE_VECTOR(at, SELECT(mask, value, LOAD_VECTOR(i16x8, at)));
}

ALWAYS_INLINE void store_bytes_masked(uint8_t *at, i16x8 value, i16x8 mask) {
    const i16x8 merged = SELECT(mask, value, load_bytes_widened(at));
    store_le64(at, ((u64x2)narrow_to_u8(merged, merged))[0]);
}

// Eight colours. The first channel of each pair is the low byte.
typedef struct {
    i16x8 red_green, blue_alpha;
} Colors;

ALWAYS_INLINE Colors grey_colors(i16x8 grey, i16x8 alpha) {
    return (Colors){grey | shift_left(grey, 8), grey | shift_left(alpha, 8)};
}

ALWAYS_INLINE i16x8 widen_5_bits(i16x8 value) {
    return (value & 31) * 33 >> 2;
}

ALWAYS_INLINE Colors rgba16_colors(i16x8 pixel) {
    return (Colors){widen_5_bits(pixel >> 11) | shift_left(widen_5_bits(pixel >> 6), 8),
                    widen_5_bits(pixel >> 1) | shift_left(-(pixel & 1), 8)};
}

ALWAYS_INLINE void store_colors(uint32_t *at, Colors colors) {
    STORE_VECTOR(at, zip_low_16(colors.red_green, colors.blue_alpha));
    STORE_VECTOR(at + 4, zip_high_16(colors.red_green, colors.blue_alpha));
}
