#include "n64/rdp/texels.h"

typedef enum {
    TEXELS_INTENSITY,
    TEXELS_INDEX, // colour indices with the palette off
    TEXELS_IA,
    TEXELS_RGBA16,
    TEXELS_RGBA32,
    TEXELS_YUV,
    TEXELS_RAW,
} TexelKind;

typedef union {
    struct {
        uint8_t kind, size, palette;
        bool through_palette;
    };
    uint32_t key;
} Decoding;

// Formats that do not exist read as the nearest one that does.
static TexelKind texel_kind(const Rdp *rdp, uint32_t format, uint32_t size) {
    if (rdp_mode(rdp, MODE_CYCLE_TYPE) == CYCLE_COPY) return TEXELS_RAW;
    if (format == FORMAT_YUV) return TEXELS_YUV;
    if (rdp_mode(rdp, MODE_TLUT)) return rdp_mode(rdp, MODE_TLUT_IA) ? TEXELS_IA : TEXELS_RGBA16;
    if (format == FORMAT_RGBA && size >= SIZE_16)
        return size == SIZE_16 ? TEXELS_RGBA16 : TEXELS_RGBA32;
    if (format == FORMAT_IA || size >= SIZE_16) return TEXELS_IA;
    return format == FORMAT_CI ? TEXELS_INDEX : TEXELS_INTENSITY;
}

// `size` is what a texel takes in the low half of TMEM.
static Decoding find_decoding(const Rdp *rdp, uint64_t setting) {
    const uint32_t size = rdp_field(setting, TILE_SIZE);
    Decoding decoding = {{(uint8_t)texel_kind(rdp, rdp_field(setting, TILE_FORMAT), size)}};
    decoding.size = decoding.kind == TEXELS_YUV ? SIZE_8 : (uint8_t)MIN(size, SIZE_16);
    decoding.through_palette = rdp_mode(rdp, MODE_TLUT) && decoding.kind != TEXELS_YUV;
    if (size == SIZE_4) decoding.palette = (uint8_t)rdp_field(setting, TILE_PALETTE);
    return decoding;
}

static bool uses_both_halves(Decoding decoding) {
    return decoding.through_palette || decoding.kind == TEXELS_RGBA32 ||
           decoding.kind == TEXELS_YUV;
}

ALWAYS_INLINE i16x8 read_values(const uint8_t *tmem, uint32_t index, uint32_t size) {
    if (size == SIZE_16) return swap_bytes_16(LOAD_VECTOR(i16x8, tmem + 2 * index));
    if (size == SIZE_8) return load_bytes_widened(tmem + index);
    const i16x8 pairs = load_bytes_widened(tmem + index / 2);
    return zip_low_16(pairs >> 4, pairs & 15);
}

ALWAYS_INLINE i16x8 read_palette(const uint8_t *tmem, Decoding decoding, i16x8 values) {
    const u16x8 entries = decoding.size == SIZE_16
                              ? (u16x8)values >> 8
                              : (u16x8)values | (uint16_t)(decoding.palette << 4);
    i16x8 halfwords = {};
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        halfwords[i] = (int16_t)load_le16(tmem + PALETTE_ADDRESS + 8 * entries[i]);
    return swap_bytes_16(halfwords);
}

ALWAYS_INLINE Colors ia_colors(i16x8 values, uint32_t size) {
    if (size == SIZE_4) return grey_colors((values >> 1) * 73 >> 1, -(values & 1));
    if (size == SIZE_8) return grey_colors((values >> 4) * 17, (values & 15) * 17);
    return grey_colors(shift_right_unsigned(values, 8), values);
}

ALWAYS_INLINE Colors decode_texels(const uint8_t *tmem, uint32_t index, Decoding decoding) {
    i16x8 values = read_values(tmem, index, decoding.size);
    uint32_t size = decoding.size;
    if (decoding.through_palette) values = read_palette(tmem, decoding, values), size = SIZE_16;
    switch (decoding.kind) {
    case TEXELS_IA: return ia_colors(values, size);
    case TEXELS_RGBA16: return rgba16_colors(values);
    case TEXELS_RGBA32:
        return (Colors){swap_bytes_16(values),
                        LOAD_VECTOR(i16x8, tmem + TMEM_BYTES / 2 + 2 * index)};
    case TEXELS_YUV: {
        const i16x8 uv = LOAD_VECTOR(i16x8, tmem + index);
        const i16x8 y = load_bytes_widened(tmem + TMEM_BYTES / 2 + index);
        return (Colors){zip_low_16(uv, uv), y | shift_left(y, 8)};
    }
    case TEXELS_RAW:
        return (Colors){size == SIZE_16 ? swap_bytes_16(values) : values | shift_left(values, 8)};
    case TEXELS_INDEX: values |= (int16_t)(decoding.palette << 4); break;
    default: values *= (int16_t)(size == SIZE_4 ? 17 : 1);
    }
    return grey_colors(values, values);
}

static void decode_blocks(Sampler *sampler, const uint8_t *tmem, Decoding decoding,
                          uint64_t blocks) {
    const uint32_t per_block = 2 * TMEM_BLOCK >> decoding.size;
    for (; blocks; blocks &= blocks - 1) {
        const uint32_t first = (uint32_t)__builtin_ctzll(blocks) * per_block;
        for (uint32_t index = first; index < first + per_block; index += LANES)
            store_colors(sampler->texels + index, decode_texels(tmem, index, decoding));
    }
}

uint64_t tmem_blocks(uint32_t address, uint32_t size) {
    const uint32_t first = address / TMEM_BLOCK % 64;
    const uint32_t count = (address % TMEM_BLOCK + size + TMEM_BLOCK - 1) / TMEM_BLOCK;
    if (count >= 64) return UINT64_MAX;
    const uint64_t run = (1ULL << count) - 1;
    return run << first | run >> (-first & 63);
}

// A tile's two axes have the same fields, a fixed number of bits apart.
typedef struct {
    uint32_t low, high, last, mask, shift;
    bool clamps, mirrors;
} AxisFields;

static AxisFields axis_fields(const RdpTile *tile, bool is_t) {
    const uint64_t setting = is_t ? tile->setting >> 10 : tile->setting;
    const uint64_t area = is_t ? tile->area << 12 : tile->area;
    const uint32_t low = rdp_field(area, AREA_SL), high = rdp_field(area, AREA_SH);
    const uint32_t bits = MIN(rdp_field(setting, TILE_MASK_S), 10);
    return (AxisFields){.low = low,
                        .high = high,
                        .last = ((high >> 2) - (low >> 2)) & 0x3ff,
                        .mask = bits ? (1U << bits) - 1 : 0xffff,
                        .shift = rdp_field(setting, TILE_SHIFT_S),
                        .clamps = !bits || rdp_field(setting, TILE_CLAMP_S),
                        .mirrors = bits && rdp_field(setting, TILE_MIRROR_S)};
}

static void prepare_axis(Axis *axis, AxisFields fields) {
    *axis = (Axis){.low = splat_i16((int)fields.low),
                   .high = splat_i16((int)fields.high),
                   .last = splat_i16((int)fields.last),
                   .mask = splat_i16((int)fields.mask),
                   .mirror_bit = splat_i16((int)fields.mask + 1),
                   .left_shift = fields.shift > 10 ? 16 - fields.shift : 0,
                   .right_shift = fields.shift > 10 ? 0 : fields.shift,
                   .clamps = fields.clamps,
                   .mirrors = fields.mirrors};
}

// Copy mode does not clamp. A filter also fetches the texel past a clamped edge, but gives it no
// weight unless the edge lies between two texels.
static uint32_t farthest_texel(AxisFields fields, Decoding decoding) {
    const bool clamps = fields.clamps && decoding.kind != TEXELS_RAW;
    return MIN(fields.mask, clamps ? fields.last + (fields.high % 4 != 0) : 0xffff);
}

uint64_t tile_reach(const Rdp *rdp, uint32_t number) {
    const RdpTile *tile = &rdp->state.tiles[number];
    const Decoding decoding = find_decoding(rdp, tile->setting);
    if (decoding.kind == TEXELS_YUV) return UINT32_MAX;
    const uint32_t rows = farthest_texel(axis_fields(tile, true), decoding);
    const uint32_t columns = farthest_texel(axis_fields(tile, false), decoding);
    const uint32_t words =
        rows * rdp_field(tile->setting, TILE_LINE) + (columns << decoding.size) / 16;
    const uint64_t blocks = tmem_blocks(8 * rdp_field(tile->setting, TILE_TMEM), 8 * (words + 1));
    return uses_both_halves(decoding) ? (uint32_t)(blocks | blocks >> 32) : blocks;
}

void prepare_sampler(TexelCache *cache, Rdp *rdp, uint32_t number) {
    const RdpTile *tile = &rdp->state.tiles[number];
    const Decoding decoding = find_decoding(rdp, tile->setting);
    const int per_word = 16 >> decoding.size;
    Sampler *sampler = &cache->samplers[number];
    prepare_axis(&sampler->s, axis_fields(tile, false));
    prepare_axis(&sampler->t, axis_fields(tile, true));
    sampler->start = splat_i16((int)rdp_field(tile->setting, TILE_TMEM) * per_word);
    sampler->row_length = splat_i16((int)rdp_field(tile->setting, TILE_LINE) * per_word);
    sampler->odd_row_swap = splat_i16(per_word / 2);
    sampler->wrap = splat_i16((TMEM_BYTES / 8 >> uses_both_halves(decoding)) * per_word - 1);
    sampler->is_yuv = decoding.kind == TEXELS_YUV;
    if (sampler->decoding != decoding.key) sampler->decoded = 0;
    sampler->decoding = decoding.key;
    const uint64_t reach = tile_reach(rdp, number);
    decode_blocks(sampler, rdp->tmem->bytes, decoding, reach & ~sampler->decoded);
    sampler->decoded |= reach;
    cache->ready |= 1U << number;
}

void forget_texels(TexelCache *cache, uint64_t blocks) {
    for (int i = 0; i < RDP_TILES; i++) {
        Sampler *sampler = &cache->samplers[i];
        const bool spoils_all =
            blocks >> 32 && uses_both_halves((Decoding){.key = sampler->decoding});
        sampler->decoded &= spoils_all ? 0 : ~blocks;
    }
    cache->ready = 0;
}
