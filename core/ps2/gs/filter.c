// Each half of a stamp is stored before the next is loaded. V8 keeps loads in order but puts off
// arithmetic until it is stored, and would otherwise run out of registers.
#include "ps2/gs/filter.h"

enum { TEXEL = sizeof(uint32_t) };

ALWAYS_INLINE u32x4 four_texels(const uint8_t *texels, const uint32_t bytes[4]) {
    return (u32x4){load_le32(texels + bytes[0]), load_le32(texels + bytes[1]),
                   load_le32(texels + bytes[2]), load_le32(texels + bytes[3])};
}

void filter_nearest(const Batch *batch, const Texture *texture, Pixels *out) {
    const uint8_t *texels = (const uint8_t *)texture->texels;
    for (const TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++, out++) {
        out->left = four_texels(texels, places->bytes);
        out->right = four_texels(texels, places->bytes + 4);
    }
}

// For two pixels, the mix of each one's texel and the texel to its right.
ALWAYS_INLINE i16x8 mix_across(const uint8_t *row, const uint32_t bytes[2], i16x8 sixteenths) {
    const u64x2 first = (u64x2)pair_load(row + bytes[0]), second = (u64x2)pair_load(row + bytes[1]);
    return mix((i16x8)SHUFFLE(first, second, 0, 2), (i16x8)SHUFFLE(first, second, 1, 3),
               sixteenths);
}

typedef struct {
    const uint8_t *upper, *lower;
} Rows;

ALWAYS_INLINE Rows first_rows(const Texture *texture) {
    return (Rows){(const uint8_t *)texture->texels,
                  (const uint8_t *)(texture->texels + texture->stride)};
}

ALWAYS_INLINE i16x8 bilinear_pair(Rows rows, const uint32_t bytes[2], i16x8 across, i16x8 down) {
    return mix(mix_across(rows.upper, bytes, across), mix_across(rows.lower, bytes, across), down);
}

ALWAYS_INLINE u32x4 bilinear_quad(Rows rows, const uint32_t bytes[4], i16x8 upper_across,
                                  i16x8 upper_down, i16x8 lower_across, i16x8 lower_down) {
    return (u32x4)narrow_to_u8(bilinear_pair(rows, bytes, upper_across, upper_down),
                               bilinear_pair(rows, bytes + 2, lower_across, lower_down));
}

void filter_bilinear(const Batch *batch, const Texture *texture, Pixels *out) {
    const Rows rows = first_rows(texture);
    for (const TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++, out++) {
        const i16x8 u = places->u & 15, v = places->v & 15;
        out->left = bilinear_quad(rows, places->bytes, pair_spread(u, 0), pair_spread(v, 0),
                                  pair_spread(u, 1), pair_spread(v, 1));
        out->right = bilinear_quad(rows, places->bytes + 4, pair_spread(u, 2), pair_spread(v, 2),
                                   pair_spread(u, 3), pair_spread(v, 3));
    }
}

// Where a sprite is about the size of its texture, as in a blur, a stamp's texels mostly form a
// block. Its two rows then share the row of texels between them.
ALWAYS_INLINE bool is_block(const uint32_t bytes[STAMP_PIXELS], uint32_t row_bytes) {
    return !((bytes[1] - bytes[0] - TEXEL) | (bytes[4] - bytes[0] - 2 * TEXEL) |
             (bytes[7] - bytes[0] - 3 * TEXEL - row_bytes) | (bytes[2] - bytes[0] - row_bytes));
}

ALWAYS_INLINE u32x4 block_quad(const uint8_t *corner, uint32_t row_bytes, i16x8 across,
                               i16x8 upper_down, i16x8 lower_down) {
    i16x8 rows[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++, corner += row_bytes)
        rows[i] = mix(pair_load(corner), pair_load(corner + TEXEL), across);
    return (u32x4)narrow_to_u8(mix(rows[0], rows[1], upper_down),
                               mix(rows[1], rows[2], lower_down));
}

void filter_upright(const Batch *batch, const Texture *texture, Pixels *out) {
    const Rows rows = first_rows(texture);
    const uint32_t row_bytes = texture->stride * TEXEL;
    for (const TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++, out++) {
        const i16x8 uv = places->u & 15;
        const i16x8 left = pair_spread(uv, 0), right = pair_spread(uv, 1);
        const i16x8 upper = pair_spread(uv, 2), lower = pair_spread(uv, 3);
        if (is_block(places->bytes, row_bytes)) {
            const uint8_t *corner = rows.upper + places->bytes[0];
            out->left = block_quad(corner, row_bytes, left, upper, lower);
            out->right = block_quad(corner + 2 * TEXEL, row_bytes, right, upper, lower);
        } else {
            out->left = bilinear_quad(rows, places->bytes, left, upper, left, lower);
            out->right = bilinear_quad(rows, places->bytes + 4, right, upper, right, lower);
        }
    }
}
