// Texture coordinates: the perspective division, and the level of detail.
#include "n64/rdp/pipeline.h"

static int32_t reciprocal_point(int32_t i) {
    return i == 6 ? 14979 : ((2 << 20) / (64 + i) + 1) >> 1;
}

// The console interpolates between 65 points. An entry here is the result for one W, 2^28 / W or
// so, in two halves for dot_i16: the upper 16 bits, negated so that they fit, and the lower 13.
void make_reciprocals(uint32_t *reciprocals) {
    int32_t points[65];
    for (int32_t i = 0; i <= 64; i++) points[i] = reciprocal_point(i);
    for (int32_t w = 1; w < 1 << 15; w++) {
        const int shift = __builtin_clz((uint32_t)w) - 17;
        const int32_t i = w << shift >> 8 & 63, fraction = w << shift & 255;
        const uint32_t value = (uint32_t)(points[i] + ((points[i + 1] - points[i]) * fraction >> 8))
                               << shift;
        reciprocals[w] = (-(value >> 13) & 0xffff) | (value & 0x1fff) << 16;
    }
}

typedef struct {
    i32x4 s, t;
} Coordinates;

ALWAYS_INLINE i32x4 times_reciprocal(u32x4 attribute, u32x4 reciprocal) {
    return (dot_i16((i16x8)(attribute & 0xffff0000U), (i16x8)reciprocal) >> 13) -
           dot_i16((i16x8)(attribute >> 16), (i16x8)reciprocal);
}

// Not yet saturated. A W of zero or less gives a result that is far too large.
ALWAYS_INLINE Coordinates divide(const Pipeline *pipeline, u32x4 s, u32x4 t, u32x4 w,
                                 bool perspective) {
    if (!perspective) return (Coordinates){(i32x4)s >> 16, (i32x4)t >> 16};
    const i32x4 index = max_i32((i32x4)w >> 16, splat_i32(0));
    const uint32_t *table = pipeline->reciprocals;
    const u32x4 reciprocal = {table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
    const i32x4 too_large = (i32x4)((u32x4)(index == 0) >> 8);
    return (Coordinates){times_reciprocal(s, reciprocal) | too_large,
                         times_reciprocal(t, reciprocal) | too_large};
}

ALWAYS_INLINE Coordinates divide_at(const Pipeline *pipeline, uint32_t i, u32x4 offset,
                                    bool perspective) {
    return divide(pipeline, (u32x4)pipeline->wide[WIDE_S][i] + offset[0],
                  (u32x4)pipeline->wide[WIDE_T][i] + offset[1],
                  (u32x4)pipeline->wide[WIDE_W][i] + offset[2], perspective);
}

ALWAYS_INLINE i32x4 magnitude(i32x4 value) {
    return value ^ value >> 31;
}

ALWAYS_INLINE i32x4 distance(Coordinates from, Coordinates to) {
    const i32x4 overflows =
        (magnitude(from.s) | magnitude(from.t) | magnitude(to.s) | magnitude(to.t)) & ~0xffff;
    return max_i32(magnitude((i32x4)((u32x4)to.s - (u32x4)from.s)),
                   magnitude((i32x4)((u32x4)to.t - (u32x4)from.t))) |
           overflows;
}

// `rate` is in 32nds of a texel for each pixel.
ALWAYS_INLINE void choose_level(Pipeline *pipeline, uint32_t g, i16x8 rate) {
    const bool detail = plan_mode(pipeline, MODE_DETAIL),
               sharpen = plan_mode(pipeline, MODE_SHARPEN);
    const i16x8 max_level = splat_i16((int)pipeline->primitive->max_level);
    const i16x8 texels = rate >> 5 & 255, magnified = rate < 32;
    i16x8 level = {}, fraction = shift_left(rate, 3);
#pragma GCC unroll 3
    for (int16_t bits = 4; bits; bits /= 2) {
        const i16x8 more = texels >= look_up((u8x16){1, 2, 4, 8, 16, 32, 64, 128}, level + bits);
        level += more & bits;
        fraction = SELECT(more, shift_right_unsigned(fraction, (uint32_t)bits), fraction);
    }
    const i16x8 distant = (level >= max_level) | (rate >= 0x2000);
    if (detail || sharpen) {
        const i16x8 least = splat_i16(
            (int)rdp_field(pipeline->rdp->state.last[RDP_SET_PRIM_COLOR], COLOR_MIN_LEVEL));
        const i16x8 close = shift_left(max_i16(rate, least), 3) | (int16_t)(sharpen ? 0x100 : 0);
        fraction = SELECT(magnified, close, (fraction | (rate >= 0x4000)) & 255);
    } else {
        fraction = ((fraction & ~magnified) | distant) & 255;
    }
    level = SELECT(distant, max_level, level) + (int16_t)pipeline->primitive->tile;
    if (detail) level -= ~magnified;
    const i16x8 same = detail ? distant & ~magnified : distant | (magnified & mask_if(!sharpen));
    pipeline->planes[PLANE_LOD_FRACTION][g] = fraction;
    pipeline->planes[PLANE_TILE_0][g] = level & 7;
    pipeline->planes[PLANE_TILE_1][g] = (level + 1 + same) & 7;
}

ALWAYS_INLINE void divide_groups(Pipeline *pipeline, bool perspective, bool has_lod) {
    const Primitive *primitive = pipeline->primitive;
    const u32x4 across = primitive->left_major ? primitive->step[STWZ] : -primitive->step[STWZ];
    const u32x4 down = (u32x4)primitive->dy[STWZ] & ~0x7fffU;
    EACH_GROUP(g, pipeline) {
        Coordinates here[2];
        i32x4 rates[2];
#pragma GCC unroll 2
        for (uint32_t half = 0; half < 2; half++) {
            const uint32_t i = 2 * g + half;
            here[half] = divide_at(pipeline, i, (u32x4){}, perspective);
            if (has_lod)
                rates[half] =
                    max_i32(distance(here[half], divide_at(pipeline, i, across, perspective)),
                            distance(here[half], divide_at(pipeline, i, down, perspective)));
        }
        pipeline->planes[PLANE_S][g] = narrow_to_i16(here[0].s, here[1].s);
        pipeline->planes[PLANE_T][g] = narrow_to_i16(here[0].t, here[1].t);
        if (has_lod) choose_level(pipeline, g, narrow_to_i16(rates[0], rates[1]));
    }
}

void find_coordinates(Pipeline *pipeline, bool has_lod) {
    const bool perspective = rdp_mode(pipeline->rdp, MODE_PERSPECTIVE);
    if (has_lod) divide_groups(pipeline, perspective, true);
    else if (perspective) divide_groups(pipeline, true, false);
    else divide_groups(pipeline, false, false);
}
