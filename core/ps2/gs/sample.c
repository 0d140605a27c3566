// Texture sampling: where each pixel falls in the texture, with wrapping and mipmaps.
#include "ps2/gs/sample.h"

#include "ps2/gs/chip.h"
#include "ps2/gs/filter.h"

// The level of a pixel that enlarges the texture.
enum { ENLARGED = -16 };

// Turns coordinates into sixteenths of a decoded texel.
typedef struct {
    i32x4 mask, zero;
    i16x8 low, high;
} Wrapper;

ALWAYS_INLINE Wrapper wrapper_for(Limits limits, TextureAxis axis) {
    const int32_t last = 16 * (int32_t)axis.period - 1;
    return (Wrapper){splat_i32(limits.repeats ? last : MANTISSA),
                     splat_i32(limits.repeats ? 0 : ROUNDED_ZERO), splat_i16(16 * limits.low),
                     splat_i16(limits.repeats ? last : 16 * limits.high)};
}

// Each half has its own wrapper.
ALWAYS_INLINE i16x8 wrap(const Wrapper *first, const Wrapper *second, Floats coordinates,
                         f32x4 rounder, bool repeats) {
    const i32x4 left = (i32x4)(coordinates.left + rounder) & first->mask;
    const i32x4 right = (i32x4)(coordinates.right + rounder) & second->mask;
    if (repeats) return narrow_to_i16(left, right);
    const i16x8 both = narrow_to_i16(left - first->zero, right - second->zero);
    return min_i16(max_i16(both, (i16x8)SHUFFLE((u64x2)first->low, (u64x2)second->low, 0, 3)),
                   (i16x8)SHUFFLE((u64x2)first->high, (u64x2)second->high, 0, 3));
}

// A bilinear sample starts half a texel back.
ALWAYS_INLINE f32x4 rounder_for(bool smooth) {
    return splat_f32(smooth ? ROUNDER - 8 : ROUNDER);
}

ALWAYS_INLINE Floats at_level(Floats coordinate, float scale) {
    const float bias = ROUND_DOWN - ROUND_DOWN * scale;
    return (Floats){coordinate.left * scale + bias, coordinate.right * scale + bias};
}

ALWAYS_INLINE void place_stamps(Batch *batch, const Level *level, float scale, bool smooth,
                                bool perspective, bool repeats) {
    const Wrapper across = wrapper_for(level->u, level->key.u);
    const Wrapper down = wrapper_for(level->v, level->key.v);
    const f32x4 rounder = rounder_for(smooth);
    TexelPlaces *places = batch->places;
    for (const Stamp *stamp = batch->stamps, *end = stamp + batch->count; stamp < end;
         stamp++, places++) {
        Coordinates at = coordinates_at(stamp, &places->corner, perspective);
        if (scale != 1) at.u = at_level(at.u, scale), at.v = at_level(at.v, scale);
        places->u = wrap(&across, &across, at.u, rounder, repeats);
        places->v = wrap(&down, &down, at.v, rounder, repeats);
    }
}

static void find_places(Gs *gs, uint32_t number, bool smooth) {
    const Level *level = &gs->mode.texture.levels[number];
    const bool perspective = gs->mode.texture.perspective;
    Batch *batch = &gs->batch;
    if (number) place_stamps(batch, level, 1.0F / (float)(1 << number), smooth, perspective, false);
    else if (!perspective) place_stamps(batch, level, 1, smooth, false, false);
    else if (level->u.repeats && level->v.repeats)
        place_stamps(batch, level, 1, smooth, true, true);
    else place_stamps(batch, level, 1, smooth, true, false);
}

static int32_t least_lane(i16x8 lanes) {
    lanes = min_i16(lanes, SHUFFLE(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
    lanes = min_i16(lanes, SHUFFLE(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
    return MIN(lanes[0], lanes[1]);
}

static int32_t greatest_lane(i16x8 lanes) {
    return ~least_lane(~lanes);
}

ALWAYS_INLINE i16x8 half_twice(i16x8 lanes, int half) {
    return (i16x8)(u64x2){((u64x2)lanes)[half], ((u64x2)lanes)[half]};
}

// A bilinear sample also reads the next column and row.
static TexelBox texel_box(i16x8 left, i16x8 top, i16x8 right, i16x8 bottom) {
    return (TexelBox){least_lane(left) / 16, least_lane(top) / 16, greatest_lane(right) / 16 + 1,
                      greatest_lane(bottom) / 16 + 1};
}

static TexelBox texels_needed(const Batch *batch) {
    i16x8 left = batch->places[0].u, right = left, top = batch->places[0].v, bottom = top;
    for (const TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++) {
        left = min_i16(left, places->u), right = max_i16(right, places->u);
        top = min_i16(top, places->v), bottom = max_i16(bottom, places->v);
    }
    return texel_box(left, top, right, bottom);
}

ALWAYS_INLINE i16x8 byte_steps(const Texture *texture) {
    return (i16x8)splat_u32((texture->stride << 16 | 1) * sizeof(uint32_t));
}

ALWAYS_INLINE void store_bytes(TexelPlaces *places, i16x8 columns, i16x8 rows, i16x8 steps) {
    STORE_VECTOR(places->bytes, dot_i16(SHUFFLE(columns, rows, 0, 8, 1, 9, 2, 10, 3, 11), steps));
    STORE_VECTOR(places->bytes + 4,
                 dot_i16(SHUFFLE(columns, rows, 4, 12, 5, 13, 6, 14, 7, 15), steps));
}

// Returns whether any pixel lies between texels.
static bool find_bytes(Batch *batch, const Texture *texture) {
    const i16x8 steps = byte_steps(texture);
    i16x8 fractions = {};
    for (TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++) {
        fractions |= places->u | places->v;
        store_bytes(places, places->u >> 4, places->v >> 4, steps);
    }
    return ANY_BIT(fractions & 15);
}

static void sample_level(Gs *gs, uint32_t level, bool smooth, Pixels *out) {
    Texture *texture = texture_at_level(gs, level);
    find_places(gs, level, smooth);
    if (!texture->complete) texture_decode(gs, texture, texels_needed(&gs->batch));
    if (find_bytes(&gs->batch, texture) && smooth) filter_bilinear(&gs->batch, texture, out);
    else filter_nearest(&gs->batch, texture, out);
}

static void sample_upright(Gs *gs, Pixels *out) {
    Batch *batch = &gs->batch;
    const Level *level = &gs->mode.texture.levels[0];
    const bool smooth = gs->mode.texture.enlarges_smoothly;
    Texture *texture = texture_at_level(gs, 0);
    const Wrapper across = wrapper_for(level->u, level->key.u);
    const Wrapper down = wrapper_for(level->v, level->key.v);
    const f32x4 rounder = rounder_for(smooth);
    const i16x8 steps = byte_steps(texture);
    for (uint32_t i = 0, count = batch->count; i < count; i++)
        batch->places[i].u =
            wrap(&across, &down, upright_coordinates_at(&batch->stamps[i]), rounder, false);
    i16x8 least = splat_i16(INT16_MAX), greatest = {}, fractions = {};
    for (TexelPlaces *places = batch->places, *end = places + batch->count; places < end;
         places++) {
        const i16x8 uv = places->u;
        const i32x4 texels = (i32x4)(uv >> 4);
        store_bytes(places, (i16x8)SHUFFLE(texels, texels, 0, 0, 1, 1),
                    (i16x8)SHUFFLE(texels, texels, 2, 3, 2, 3), steps);
        least = min_i16(least, uv), greatest = max_i16(greatest, uv), fractions |= uv;
    }
    if (!texture->complete)
        texture_decode(gs, texture,
                       texel_box(half_twice(least, 0), half_twice(least, 1),
                                 half_twice(greatest, 0), half_twice(greatest, 1)));
    if (smooth && ANY_BIT(fractions & 15)) filter_upright(batch, texture, out);
    else filter_nearest(batch, texture, out);
}

// log2 of a float's size, good to 0.0002 and exact at powers of two.
ALWAYS_INLINE f32x4 log2_of(f32x4 value) {
    const i32x4 bits = (i32x4)value;
    const f32x4 m = (f32x4)((bits & MANTISSA) | (i32x4)splat_f32(1)) - 1;
    return CONVERT((bits >> 23 & 0xff) - 127, f32x4) +
           m * (1.4380676F + m * (-0.6746666F + m * (0.3178895F + m * -0.0812905F)));
}

// In sixteenths, or ENLARGED. With no mixing of levels it is a whole level.
ALWAYS_INLINE i16x8 level_of_detail(const TextureMode *mode, Floats q) {
    const f32x4 left = mode->lod_bias - log2_of(q.left) * mode->lod_scale;
    const f32x4 right = mode->lod_bias - log2_of(q.right) * mode->lod_scale;
    i16x8 level = narrow_to_i16(rounded(left + ROUND_DOWN), rounded(right + ROUND_DOWN));
    level = min_i16(level, splat_i16(16 * (int)mode->last_level));
    if (mode->mipmap != MIPMAP_LINEAR) level = (level + 8) & -16;
    const int enlarged = mode->enlarges_smoothly == mode->shrinks_smoothly ? 0 : ENLARGED;
    return SELECT(narrow_to_i16(left > 0, right > 0), level, splat_i16(enlarged));
}

// Copies the texels just sampled to the pixels whose finer or coarser level this is.
static void keep_level(Batch *batch, const Pixels *texels, int32_t level) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const i16x8 finer = batch->levels[i] >> 4;
        batch->finer[i] =
            pixels_select(pixels_doubled(finer == splat_i16(level)), texels[i], batch->finer[i]);
        batch->coarser[i] = pixels_select(pixels_doubled(finer == splat_i16(level - 1)), texels[i],
                                          batch->coarser[i]);
    }
}

static void mix_levels(const Batch *batch, Pixels *texels) {
    for (uint32_t i = 0; i < batch->count; i++) {
        i16x8 pairs[STAMP_PAIRS];
        EACH_PAIR(pair) {
            pairs[pair] = mix(pair_of(&batch->finer[i], pair), pair_of(&batch->coarser[i], pair),
                              pair_spread(batch->levels[i] & 15, pair));
        }
        texels[i] = pairs_clamped(pairs);
    }
}

// Samples the whole batch at each level that any of its pixels wants.
static void sample_mipmaps(Gs *gs, Pixels *texels) {
    const TextureMode *mode = &gs->mode.texture;
    Batch *batch = &gs->batch;
    i16x8 least = splat_i16(16 * (int)mode->last_level), greatest = splat_i16(ENLARGED);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Stamp *stamp = &batch->stamps[i];
        const i16x8 levels =
            level_of_detail(mode, coordinates_at(stamp, &batch->places[i].corner, false).q);
        const i16x8 counted = gs->machine->probe ? splat_i16(-1) : stamp->mask;
        batch->levels[i] = levels;
        least = SELECT(counted, min_i16(least, levels), least);
        greatest = SELECT(counted, max_i16(greatest, levels), greatest);
    }
    const int32_t first = least_lane(least) >> 4, last = (greatest_lane(greatest) + 15) >> 4;
    for (int32_t level = first; level <= last; level++) {
        sample_level(gs, MAX(level, 0),
                     level < 0 ? mode->enlarges_smoothly : mode->shrinks_smoothly, texels);
        if (first < last) keep_level(batch, texels, level);
    }
    if (first < last) mix_levels(batch, texels);
}

void stage_sample(Gs *gs, Pixels *texels) {
    Batch *batch = &gs->batch;
    if (gs->mode.texture.upright) {
        sample_upright(gs, texels);
        return;
    }
    for (uint32_t i = 0, count = batch->count; i < count; i++)
        batch->places[i].corner = corner_of(&batch->stamps[i]);
    if (gs->mode.texture.uses_lod) sample_mipmaps(gs, texels);
    else sample_level(gs, 0, gs->mode.texture.enlarges_smoothly, texels);
}
