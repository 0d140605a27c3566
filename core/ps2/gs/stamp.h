// A stamp is 4 by 2 pixels, which lie in 32 bytes of GS memory in this order:
//
//     0 1 4 5
//     2 3 6 7
//
// So a vector of 16-bit lanes holds one number for each, and two vectors hold their colours. In a
// 16-bit format the same 32 bytes hold two stamps, one in each half of their words.
#pragma once

#include "base/simd.h"
#include "ps2/gs/swizzle.h"

enum { STAMP_WIDTH = 4, STAMP_HEIGHT = 2, STAMP_PIXELS = 8 };
#define STAMP_X ((i16x8){0, 1, 0, 1, 2, 3, 2, 3})
#define STAMP_Y ((i16x8){0, 0, 1, 1, 0, 0, 1, 1})
#define ALPHA_BITS 0xff000000U

// A word for each pixel.
typedef struct {
    u32x4 left, right;
} Pixels;

// Where each stamp of a frame or depth buffer lies: its byte is `columns[x / 4] + rows[y / 2]`.
typedef struct {
    Buffer buffer;
    uint32_t column_count, row_count; // how many are filled in
    uint32_t columns[COORDINATE_LIMIT / STAMP_WIDTH], rows[COORDINATE_LIMIT / STAMP_HEIGHT];
} Surface;

ALWAYS_INLINE uint32_t surface_byte(const Surface *surface, uint32_t x, uint32_t y) {
    return (load_le32((const uint8_t *)surface->columns + x * (sizeof(uint32_t) / STAMP_WIDTH)) +
            load_le32((const uint8_t *)surface->rows + y * (sizeof(uint32_t) / STAMP_HEIGHT))) %
           VRAM_BYTES;
}

ALWAYS_INLINE u32x4 splat_u32(uint32_t value) {
    return (u32x4){value, value, value, value};
}

ALWAYS_INLINE Pixels pixels_twice(u32x4 quad) {
    return (Pixels){quad, quad};
}

ALWAYS_INLINE Pixels pixels_all(uint32_t value) {
    return pixels_twice(splat_u32(value));
}

ALWAYS_INLINE uint32_t pixels_lane(Pixels pixels, uint32_t lane) {
    return lane < 4 ? pixels.left[lane] : pixels.right[lane - 4];
}

// Each lane twice over, which makes a mask of words from a mask of halfwords.
ALWAYS_INLINE Pixels pixels_doubled(i16x8 lanes) {
    return (Pixels){(u32x4)SHUFFLE(lanes, lanes, 0, 8, 1, 9, 2, 10, 3, 11),
                    (u32x4)SHUFFLE(lanes, lanes, 4, 12, 5, 13, 6, 14, 7, 15)};
}

ALWAYS_INLINE Pixels pixels_and(Pixels pixels, u32x4 bits) {
    return (Pixels){pixels.left & bits, pixels.right & bits};
}

ALWAYS_INLINE Pixels pixels_select(Pixels mask, Pixels yes, Pixels no) {
    return (Pixels){SELECT(mask.left, yes.left, no.left), SELECT(mask.right, yes.right, no.right)};
}

ALWAYS_INLINE i16x8 pixels_alpha(Pixels pixels) {
    return narrow_to_i16((i32x4)(pixels.left >> 24), (i32x4)(pixels.right >> 24));
}

ALWAYS_INLINE Pixels stamp_load(const uint8_t *vram, uint32_t byte, bool is_16_bit) {
    if (!is_16_bit) return *(const Pixels *)(vram + byte);
    const Pixels words = *(const Pixels *)(vram + (byte & ~3U));
    const uint32_t shift = byte % 4 * 8;
    return pixels_and((Pixels){words.left >> shift, words.right >> shift}, splat_u32(0xffff));
}

// Writes the bits that `mask` has.
ALWAYS_INLINE void stamp_store(uint8_t *vram, uint32_t byte, bool is_16_bit, Pixels mask,
                               Pixels pixels) {
    if (is_16_bit) {
        const uint32_t shift = byte % 4 * 8;
        mask = pixels_and(mask, splat_u32(0xffff));
        mask = (Pixels){mask.left << shift, mask.right << shift};
        pixels = (Pixels){pixels.left << shift, pixels.right << shift};
        byte &= ~3U;
    }
    Pixels *words = (Pixels *)(vram + byte);
    *words = pixels_select(mask, pixels, *words);
}

// Stores a stamp in a picture whose rows are `stride` pixels apart.
ALWAYS_INLINE void stamp_to_rows(uint32_t *corner, uint32_t stride, Pixels pixels) {
    STORE_VECTOR(corner, SHUFFLE((u64x2)pixels.left, (u64x2)pixels.right, 0, 2));
    STORE_VECTOR(corner + stride, SHUFFLE((u64x2)pixels.left, (u64x2)pixels.right, 1, 3));
}

// The top bit becomes the top bit of alpha.
ALWAYS_INLINE u32x4 colour_from_16(u32x4 c) {
    return (c & 0x1f) << 3 | (c & 0x3e0) << 6 | (c & 0x7c00) << 9 | (c & 0x8000) << 16;
}

ALWAYS_INLINE u32x4 colour_to_16(u32x4 c) {
    return (c >> 3 & 0x1f) | (c >> 6 & 0x3e0) | (c >> 9 & 0x7c00) | (c >> 16 & 0x8000);
}

// Colour arithmetic works on pairs of pixels, with 16 bits for each channel.
enum { STAMP_PAIRS = 4 };
#define EACH_PAIR(pair) _Pragma("GCC unroll 4") for (int pair = 0; pair < STAMP_PAIRS; pair++)

ALWAYS_INLINE i16x8 pair_load(const void *two_pixels) {
    return (i16x8)widen_low_u8((u8x16)(u64x2){load_le64(two_pixels), 0});
}

ALWAYS_INLINE i16x8 pair_of(const Pixels *pixels, int pair) {
    return pair_load((const uint64_t *)pixels + pair);
}

ALWAYS_INLINE i16x8 pair_alpha(i16x8 pair) {
    return SHUFFLE(pair, pair, 3, 3, 3, 3, 7, 7, 7, 7);
}

// Each pixel's lane, in all four of its channels.
ALWAYS_INLINE i16x8 pair_spread(i16x8 lanes, int pair) {
    const Pixels doubled = pixels_doubled(lanes);
    const u32x4 quad = pair < 2 ? doubled.left : doubled.right;
    return (i16x8)(pair % 2 ? SHUFFLE(quad, quad, 2, 2, 3, 3) : SHUFFLE(quad, quad, 0, 0, 1, 1));
}

ALWAYS_INLINE Pixels pairs_clamped(const i16x8 pairs[STAMP_PAIRS]) {
    return (Pixels){(u32x4)narrow_to_u8(pairs[0], pairs[1]),
                    (u32x4)narrow_to_u8(pairs[2], pairs[3])};
}
