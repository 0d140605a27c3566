// Sampling: from coordinates to texel 0 and texel 1.
//
// One loop finds the texels' places and a second fetches them, so that each has few live values.
#include "n64/rdp/pipeline.h"

// The filter works on a triangle of texels: a corner and its two neighbours.
enum { CORNER, ACROSS, BELOW, OPPOSITE };

typedef enum { SAMPLE_POINT, SAMPLE_FILTER, SAMPLE_AVERAGE } Sampling;

typedef struct {
    i16x8 first, second, fraction;
} Place;

ALWAYS_INLINE Place find_place(const Axis *axis, i16x8 coordinate) {
    coordinate = shift_coordinate(axis, coordinate);
    i16x8 number = texel_number(axis, coordinate);
    i16x8 fraction = (i16x8)((u16x8)coordinate - ((u16x8)axis->low << 3)) & 31;
    if (axis->clamps) {
        const i16x8 before_end = axis->high > coordinate >> 3;
        fraction &= before_end & ~(number >> 15);
        number = SELECT(before_end, max_i16(number, splat_i16(0)), axis->last);
    }
    return (Place){wrap_texel(axis, number), wrap_texel(axis, number + 1), fraction};
}

// With `in_pairs`, finds the U and V that each two texels of a YUV row share.
ALWAYS_INLINE void place_texels(Pipeline *pipeline, const Sampler *sampler, Sampling sampling,
                                bool in_pairs) {
    EACH_GROUP(g, pipeline) {
        Place s = find_place(&sampler->s, pipeline->planes[PLANE_S][g]);
        const Place t = find_place(&sampler->t, pipeline->planes[PLANE_T][g]);
        if (in_pairs) {
            s.second += s.second - s.first;
            s.fraction = s.fraction >> 1 | shift_left(s.first & 1, 4);
        }
        const Row top = texel_row(sampler, t.first), bottom = texel_row(sampler, t.second);
        const u16x8 first = texel_index(sampler, top, s.first);
        if (sampling == SAMPLE_POINT) {
            pipeline->texel_indices[CORNER][g] = first;
            continue;
        }
        const u16x8 across = texel_index(sampler, top, s.second);
        const u16x8 below = texel_index(sampler, bottom, s.first);
        const u16x8 last = texel_index(sampler, bottom, s.second);
        const i16x8 far_half = s.fraction + t.fraction > 31;
        pipeline->texel_indices[CORNER][g] = SELECT(far_half, last, first);
        pipeline->texel_indices[ACROSS][g] = across;
        pipeline->texel_indices[BELOW][g] = below;
        if (sampling == SAMPLE_AVERAGE) pipeline->texel_indices[OPPOSITE][g] = first;
        // In the far half these are 32 - ft and 32 - fs.
        pipeline->texel_weights[0][g] = min_i16(s.fraction, 32 - t.fraction);
        pipeline->texel_weights[1][g] = min_i16(t.fraction, 32 - s.fraction);
    }
}

ALWAYS_INLINE void add_texels(i16x8 *sums, const Sampler *sampler, const u16x8 *index,
                              i16x8 weight) {
    const Colors colors = fetch_texels(sampler, index);
    sums[0] += (colors.red_green & 255) * weight;
    sums[1] += shift_right_unsigned(colors.red_green, 8) * weight;
    sums[2] += (colors.blue_alpha & 255) * weight;
    sums[3] += shift_right_unsigned(colors.blue_alpha, 8) * weight;
}

// The sums are in 32nds.
ALWAYS_INLINE void filter_group(Pipeline *pipeline, const Sampler *sampler, uint32_t g,
                                Sampling sampling, i16x8 *sums) {
    if (sampling == SAMPLE_POINT) {
        add_texels(sums, sampler, &pipeline->texel_indices[CORNER][g], splat_i16(1));
        return;
    }
    i16x8 across = pipeline->texel_weights[0][g], below = pipeline->texel_weights[1][g];
    i16x8 opposite = {};
    if (sampling == SAMPLE_AVERAGE) {
        opposite = (across == 16) & (below == 16) & 8;
        across -= opposite, below -= opposite;
        add_texels(sums, sampler, &pipeline->texel_indices[OPPOSITE][g], opposite);
    }
    add_texels(sums, sampler, &pipeline->texel_indices[CORNER][g], 32 - across - below - opposite);
    add_texels(sums, sampler, &pipeline->texel_indices[ACROSS][g], across);
    add_texels(sums, sampler, &pipeline->texel_indices[BELOW][g], below);
}

typedef struct {
    PlaneId texel;
    uint32_t tile;
    const i16x8 *tiles; // if not nullptr, only the pixels that have `tile` here are sampled
    bool in_pairs;
} Request;

ALWAYS_INLINE void sample_as(Pipeline *pipeline, const Sampler *sampler, Request request,
                             Sampling sampling) {
    place_texels(pipeline, sampler, sampling, request.in_pairs);
    const i16x8 all = mask_if(pipeline->is_watched || pipeline->plan.looks_ahead);
    EACH_GROUP(g, pipeline) {
        i16x8 wanted = pipeline->planes[PLANE_WRITE][g] | all;
        if (request.tiles) wanted &= request.tiles[g] == (int16_t)request.tile;
        if (!ANY_BIT(wanted)) continue;
        i16x8 sums[CHANNELS] = {};
        filter_group(pipeline, sampler, g, sampling, sums);
#pragma GCC unroll 4
        for (int channel = 0; channel < CHANNELS; channel++) {
            i16x8 value = sampling == SAMPLE_POINT ? sums[channel] : (sums[channel] + 16) >> 5;
            i16x8 *texel = &pipeline->planes[request.texel + channel][g];
            if (request.in_pairs && channel >= 2) break;
            if (request.in_pairs) value -= 128;
            *texel = request.tiles ? SELECT(wanted, value, *texel) : value;
        }
    }
}

NOINLINE static void sample_rare(Pipeline *pipeline, const Sampler *sampler, Request request,
                                 Sampling sampling) {
    sample_as(pipeline, sampler, request, sampling);
}

static void sample_tile(Pipeline *pipeline, PlaneId texel, uint32_t tile, const i16x8 *tiles,
                        Sampling sampling) {
    const Sampler *sampler = find_sampler(&pipeline->texels, pipeline->rdp, tile);
    const Request request = {texel, tile, tiles};
    if (sampling == SAMPLE_POINT) sample_as(pipeline, sampler, request, SAMPLE_POINT);
    else if (sampling == SAMPLE_FILTER) sample_as(pipeline, sampler, request, SAMPLE_FILTER);
    else sample_rare(pipeline, sampler, request, sampling);
    if (sampler->is_yuv)
        sample_rare(pipeline, sampler, (Request){texel, tile, tiles, true}, sampling);
}

static void sample_levels(Pipeline *pipeline, int which, Sampling sampling) {
    const i16x8 *tiles = pipeline->planes[PLANE_TILE_0 + which];
    i16x8 seen = {};
    EACH_GROUP(g, pipeline) seen |= look_up((u8x16){1, 2, 4, 8, 16, 32, 64, 128}, tiles[g]);
    uint64_t any = ((u64x2)seen)[0] | ((u64x2)seen)[1];
    any |= any >> 32;
    for (uint32_t left = (any | any >> 16) & 255; left; left &= left - 1)
        sample_tile(pipeline, PLANE_TEXEL_0 + CHANNELS * which, (uint32_t)__builtin_ctz(left),
                    tiles, sampling);
}

static i16x8 add_chroma(i16x8 y, i16x8 u, i16x8 v, int32_t of_u, int32_t of_v) {
    const i16x8 factors = zip_low_16(splat_i16(of_u), splat_i16(of_v));
    return extend_9(y + narrow_to_i16((dot_i16(zip_low_16(u, v), factors) + 128) >> 8,
                                      (dot_i16(zip_high_16(u, v), factors) + 128) >> 8));
}

static int32_t conversion_factor(const Pipeline *pipeline, RdpField field) {
    return 2 * sign_extend(rdp_field(pipeline->rdp->state.last[RDP_SET_CONVERT], field), 9) + 1;
}

static void convert_yuv(Pipeline *pipeline, PlaneId from, PlaneId to) {
    const int32_t k0 = conversion_factor(pipeline, CONVERT_K0),
                  k1 = conversion_factor(pipeline, CONVERT_K1);
    const int32_t k2 = conversion_factor(pipeline, CONVERT_K2),
                  k3 = conversion_factor(pipeline, CONVERT_K3);
    EACH_GROUP(g, pipeline) {
        const i16x8 u = pipeline->planes[from][g], v = pipeline->planes[from + 1][g];
        const i16x8 y = pipeline->planes[from + 2][g];
        pipeline->planes[to][g] = add_chroma(y, u, v, 0, k0);
        pipeline->planes[to + 1][g] = add_chroma(y, u, v, k1, k2);
        pipeline->planes[to + 2][g] = add_chroma(y, u, v, k3, 0);
        pipeline->planes[to + ALPHA][g] = y;
    }
}

static void find_texel(Pipeline *pipeline, int which) {
    const PlaneId texel = PLANE_TEXEL_0 + CHANNELS * which;
    const bool filters = plan_mode(pipeline, which ? MODE_FILTER_1 : MODE_FILTER_0);
    Sampling sampling = plan_mode(pipeline, MODE_MID_TEXEL) ? SAMPLE_AVERAGE : SAMPLE_FILTER;
    if (!filters || !plan_mode(pipeline, MODE_SAMPLE_2X2)) sampling = SAMPLE_POINT;
    if (plan_mode(pipeline, MODE_LOD)) sample_levels(pipeline, which, sampling);
    else
        sample_tile(pipeline, texel, (pipeline->primitive->tile + which) % RDP_TILES, nullptr,
                    sampling);
    if (!filters) convert_yuv(pipeline, texel, texel);
}

void sample_textures(Pipeline *pipeline) {
    interpolate_wide(pipeline, WIDE_S);
    interpolate_wide(pipeline, WIDE_T);
    if (plan_mode(pipeline, MODE_PERSPECTIVE)) interpolate_wide(pipeline, WIDE_W);
    find_coordinates(pipeline, pipeline->plan.has_lod);
    if (pipeline->plan.has_texel[0]) find_texel(pipeline, 0);
    if (!pipeline->plan.has_texel[1]) return;
    if (plan_mode(pipeline, MODE_CONVERT_ONE)) convert_yuv(pipeline, PLANE_TEXEL_0, PLANE_TEXEL_1);
    else find_texel(pipeline, 1);
}
