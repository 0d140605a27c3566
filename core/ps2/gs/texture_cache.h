// Textures decoded to rows of RGBA, a tile at a time as they are sampled.
//
// A decoded texture has one more column and row than its period, which repeat the first, so the
// four texels of a bilinear sample are always neighbours.
#pragma once

#include "ps2/gs/gs.h"
#include "ps2/gs/stamp.h"

enum { TEXTURE_SLOTS = 32, TILE_SIZE = 32, TEXTURE_LIMIT = 1024, PALETTE_LIMIT = 256 };
enum { LEVEL_LIMIT = 7 };

// Decoded texel i is the stored texel `(i & mask) | bits`, for i from 0 to `period`.
typedef struct {
    uint32_t mask, bits, period;
} TextureAxis;

// All that decides a decoded texture, besides memory and the palette.
typedef struct {
    uint32_t block, width, psm;
    uint32_t alpha_0, alpha_1, black_is_clear; // TEXA
    TextureAxis u, v;
} TextureKey;

typedef struct {
    TextureKey key;
    Buffer buffer;
    PageRange pages;
    uint32_t *texels, stride;
    uint64_t decoded[TEXTURE_LIMIT / TILE_SIZE + 1]; // a bit for each tile of each row
    bool complete;
    uint32_t palette[PALETTE_LIMIT];
} Texture;

typedef struct {
    Texture *slots;
    uint32_t count;
    Texture *of_level[LEVEL_LIMIT];       // for the mode, once found
    uint32_t *pool, pool_size, pool_used; // in texels
    // For each page, a bit for each slot that has decoded from it, and for each that has yet to
    // see that it has changed since.
    uint32_t readers[VRAM_PAGES], stale[VRAM_PAGES];
} TextureCache;

// Decoded texels, with the right and bottom edges inside.
typedef struct {
    uint32_t left, top, right, bottom;
} TexelBox;

PageRange texture_pages(const Gs *gs, const TextureKey *key);
// A level of the mode's texture, less the tiles whose memory has been written. It is valid until
// the next call.
Texture *texture_at_level(Gs *gs, uint32_t level);
void texture_decode(Gs *gs, Texture *texture, TexelBox box);

void texture_cache_empty(TextureCache *cache);

// Gives 16-bit and 24-bit colours their alpha.
ALWAYS_INLINE u32x4 texels_expanded(const TextureKey *key, u32x4 stored, uint32_t bits) {
    if (bits == 32) return stored;
    u32x4 colour = bits == 16 ? colour_from_16(stored) : stored & ~ALPHA_BITS;
    u32x4 alpha = SELECT((i32x4)colour >> 31, splat_u32(key->alpha_1), splat_u32(key->alpha_0));
    if (key->black_is_clear) alpha &= (u32x4)(colour != 0);
    return (colour & ~ALPHA_BITS) | alpha << 24;
}
