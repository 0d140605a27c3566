// Finding texels. Each tile keeps TMEM decoded into 32-bit colours, as far as the tile can reach,
// until a load or a change of format makes them stale.
#pragma once

#include "n64/rdp/lanes.h"
#include "n64/rdp/rdp.h"

enum { TMEM_BLOCK = 64, PALETTE_ADDRESS = 0x800, MOST_TEXELS = 2 * TMEM_BYTES };

// How one coordinate becomes a texel's number. The vectors have the same value in each lane.
typedef struct {
    i16x8 low, high; // the tile's edges, u10.2
    i16x8 last, mask, mirror_bit;
    uint32_t left_shift, right_shift;
    bool clamps, mirrors;
} Axis;

typedef struct {
    Axis s, t;
    i16x8 start, row_length, odd_row_swap, wrap; // in texels
    bool is_yuv;

    uint32_t decoding; // all that decides what a byte of TMEM means
    uint64_t decoded;  // a bit for each block that `texels` holds
    uint32_t texels[MOST_TEXELS];
} Sampler;

typedef struct {
    Sampler samplers[RDP_TILES];
    uint32_t ready; // a bit for each sampler that needs no preparing
} TexelCache;

// A bit for each block that a range of TMEM touches. The range wraps.
uint64_t tmem_blocks(uint32_t address, uint32_t size);
// The blocks that a tile can read under the current modes, its palette aside.
uint64_t tile_reach(const Rdp *rdp, uint32_t number);
void forget_texels(TexelCache *cache, uint64_t blocks);
void prepare_sampler(TexelCache *cache, Rdp *rdp, uint32_t number);

// In copy mode the texels are raw halfwords, in the byte order of memory.
static inline const Sampler *find_sampler(TexelCache *cache, Rdp *rdp, uint32_t tile) {
    if (!(cache->ready >> tile & 1)) prepare_sampler(cache, rdp, tile);
    return &cache->samplers[tile];
}

ALWAYS_INLINE i16x8 shift_coordinate(const Axis *axis, i16x8 coordinate) {
    if (!(axis->left_shift | axis->right_shift)) return coordinate;
    return shift_left(coordinate, axis->left_shift) >> (int16_t)axis->right_shift;
}

ALWAYS_INLINE i16x8 texel_number(const Axis *axis, i16x8 shifted) {
    return ((shifted >> 3) - axis->low) >> 2;
}

ALWAYS_INLINE i16x8 wrap_texel(const Axis *axis, i16x8 number) {
    if (axis->mirrors) number ^= (number & axis->mirror_bit) > 0;
    return number & axis->mask;
}

typedef struct {
    u16x8 start, swap;
} Row;

ALWAYS_INLINE Row texel_row(const Sampler *sampler, i16x8 t) {
    return (Row){(u16x8)t * (u16x8)sampler->row_length + (u16x8)sampler->start,
                 (u16x8)(shift_left(t, 15) >> 15 & sampler->odd_row_swap)};
}

ALWAYS_INLINE u16x8 texel_index(const Sampler *sampler, Row row, i16x8 s) {
    return ((row.start + (u16x8)s) ^ row.swap) & (u16x8)sampler->wrap;
}

// `index` points at four lanes.
ALWAYS_INLINE u32x4 gather(const uint32_t *table, const uint16_t *index) {
    return (u32x4){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

ALWAYS_INLINE Colors fetch_texels(const Sampler *sampler, const u16x8 *index) {
    const uint16_t *lanes = (const uint16_t *)index;
    Colors colors;
    unzip_16(gather(sampler->texels, lanes), gather(sampler->texels, lanes + 4), &colors.red_green,
             &colors.blue_alpha);
    return colors;
}

// loads.c: what a load reads from RDRAM, and how many words it makes of each row.
typedef struct {
    uint32_t address, stride, rows, words;
} LoadShape;

// Whether a load through this tile divides each word between the halves of TMEM.
bool tile_is_split(uint64_t setting);
LoadShape load_shape(uint64_t word, uint64_t image);
void run_load(Rdp *rdp, uint64_t word);
