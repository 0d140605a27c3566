// The depth test, which also decides whether a pixel blends.
//
// A depth has 18 bits. Memory keeps it as a 14-bit float that is most exact far away, followed by
// the logarithm of its slope, half of which lies in the hidden bits.
#include "n64/rdp/pipeline.h"

enum { FARTHEST = 0x3ffff };

static void fill_depths(Pipeline *pipeline) {
    const uint32_t depth = rdp_field(pipeline->rdp->state.last[RDP_SET_PRIM_DEPTH], PRIM_Z) << 3;
    for (uint32_t i = 0; i < 2 * pipeline->groups; i++)
        pipeline->wide[WIDE_Z][i] = splat_i32((int32_t)depth);
}

// As with colours, the top quarter of the range counts as below zero.
ALWAYS_INLINE i32x4 finish_depth(i32x4 value, i32x4 moved) {
    const i32x4 depth = (((((value >> 10) * 4 + moved) >> 5) + 0x20000) & 0x7ffff) - 0x20000;
    return min_i32(max_i32(depth, splat_i32(0)), splat_i32(FARTHEST));
}

void find_depths(Pipeline *pipeline) {
    if (plan_mode(pipeline, MODE_Z_FROM_PRIM)) {
        fill_depths(pipeline);
        return;
    }
    interpolate_wide(pipeline, WIDE_Z);
    const bool moves = pipeline->plan.has_offsets;
    const int32_t dx = moves ? pipeline->primitive->dx[STWZ][3] >> 10 : 0;
    const int32_t dy = moves ? pipeline->primitive->dy[STWZ][3] >> 10 : 0;
    EACH_GROUP(g, pipeline) {
        i32x4 *z = &pipeline->wide[WIDE_Z][2 * g];
        const i16x8 x = pipeline->planes[PLANE_OFFSET_X][g],
                    y = pipeline->planes[PLANE_OFFSET_Y][g];
        z[0] = finish_depth(z[0], widen_low_i16(x) * dx + widen_low_i16(y) * dy);
        z[1] = finish_depth(z[1], widen_high_i16(x) * dx + widen_high_i16(y) * dy);
    }
}

ALWAYS_INLINE void decode_depths(i16x8 stored, i16x8 exponent, i32x4 *depths) {
    const i16x8 base = look_up((u8x16){0, 64, 96, 112, 120, 124, 126, 127}, exponent);
    const i16x8 scale = look_up((u8x16){64, 32, 16, 8, 4, 2, 1, 1}, exponent);
    const i16x8 mantissa = stored >> 2 & 0x7ff, unit = splat_i16(0x800);
    depths[0] = dot_i16(zip_low_16(mantissa, base), zip_low_16(scale, unit));
    depths[1] = dot_i16(zip_high_16(mantissa, base), zip_high_16(scale, unit));
}

// Where two surfaces cut each other, the nearer one covers less the closer they are.
NOINLINE static void thin_coverage(Pipeline *pipeline, uint32_t g, i16x8 cuts, i16x8 range_log) {
    const int32_t *z = (const int32_t *)&pipeline->wide[WIDE_Z][2 * g];
    const int32_t *old = (const int32_t *)&pipeline->wide[WIDE_MEMORY_Z][2 * g];
    int16_t *coverage = lanes_of(pipeline, PLANE_COVERAGE) + LANES * g;
    for (int i = 0; i < LANES; i++) {
        const int32_t apart = ((old[i] >> range_log[i]) - (z[i] >> range_log[i])) & 15;
        if (cuts[i]) coverage[i] = (int16_t)(apart * coverage[i] >> 3 & 15);
    }
}

// Sets the mask of pixels that pass, and returns that of those which are not far in front.
ALWAYS_INLINE i16x8 compare_group(Pipeline *pipeline, uint32_t g, i16x8 overflows, uint32_t mode) {
    const i16x8 stored = swap_bytes_16(pipeline->planes[PLANE_RAW_DEPTH][g]);
    const i16x8 exponent = shift_right_unsigned(stored, 13);
    const i16x8 slope =
        shift_left(stored & 3, 2) | (pipeline->planes[PLANE_RAW_DEPTH + 1][g] ^ (stored & 1) * 3);
    pipeline->planes[PLANE_MEMORY_SLOPE][g] = slope;
    i32x4 *old = &pipeline->wide[WIDE_MEMORY_Z][2 * g];
    decode_depths(stored, exponent, old);

    // Near depths are coarse, so their slope is widened.
    const i16x8 coarse = exponent < 3;
    const i16x8 widened = min_i16(max_i16(slope - coarse, (4 - exponent) & coarse), splat_i16(15));
    const i16x8 range_log = max_i16(widened, splat_i16((int)pipeline->slope_log));
    const u16x8 range = (u16x8)look_up_wide(
        (u8x16){1, 2, 4, 8, 16, 32, 64, 128},
        (u8x16){0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}, range_log);

    const i32x4 *z = &pipeline->wide[WIDE_Z][2 * g];
    const i32x4 low = z[0] - old[0], high = z[1] - old[1];
    const u16x8 behind = narrow_to_u16((low + 7) >> 3, (high + 7) >> 3);
    const u16x8 ahead = narrow_to_u16((7 - low) >> 3, (7 - high) >> 3);
    const i16x8 front = ahead != 0, empty = (stored | 3) == -1;
    const i16x8 near = sub_saturate_u16(behind, range) == 0;
    const i16x8 far = sub_saturate_u16(ahead, range) == 0;

    i16x8 passed = empty | SELECT(overflows, front, near);
    if (mode == Z_TRANSPARENT) passed = front | empty;
    if (mode == Z_DECAL) passed = near & far & ~empty;
    if (mode == Z_INTERPENETRATING && ANY_BIT(front & far & overflows))
        thin_coverage(pipeline, g, front & far & overflows, range_log);
    pipeline->planes[PLANE_DEPTH_PASSED][g] = passed;
    pipeline->planes[PLANE_WRITE][g] &= passed;
    return far;
}

void test_depths(Pipeline *pipeline) {
    const bool compares = plan_mode(pipeline, MODE_Z_COMPARE);
    const uint32_t mode = plan_mode(pipeline, MODE_Z_MODE);
    const i16x8 forced = mask_if(plan_mode(pipeline, MODE_FORCE_BLEND));
    const i16x8 antialias = mask_if(plan_mode(pipeline, MODE_ANTIALIAS));
    const i16x8 *memory_coverage = pipeline->planes[pipeline->plan.memory_coverage];
    EACH_GROUP(g, pipeline) {
        const i16x8 overflows = pipeline->planes[PLANE_COVERAGE][g] + memory_coverage[g] > 7;
        i16x8 on_edge = antialias & ~overflows;
        if (compares) on_edge &= compare_group(pipeline, g, overflows, mode);
        pipeline->planes[PLANE_OVERFLOWS][g] = overflows;
        pipeline->planes[PLANE_BLENDS][g] = forced | on_edge;
        pipeline->planes[PLANE_WRITE][g] &=
            ~(antialias & (pipeline->planes[PLANE_COVERAGE][g] == 0));
    }
}

// Counted from the far end, the stored form is an IEEE float with fewer bits, denormals and all.
ALWAYS_INLINE i32x4 compress_depth(i32x4 depth) {
    const i32x4 distance = FARTHEST - depth;
    const i32x4 normal = ((i32x4)CONVERT(distance, f32x4) >> 12) - ((127 + 10) << 11);
    return max_i32(normal, min_i32(distance, splat_i32(0x800)));
}

void encode_depths(Pipeline *pipeline) {
    const int code = (int)pipeline->slope_code;
    const i16x8 slope = splat_i16(code >> 2), hidden = splat_i16((code & 3) ^ (code & 4 ? 3 : 0));
    EACH_GROUP(g, pipeline) {
        const i32x4 *z = &pipeline->wide[WIDE_Z][2 * g];
        const i16x8 depth = 0x3fff - narrow_to_i16(compress_depth(z[0]), compress_depth(z[1]));
        pipeline->planes[PLANE_RAW_DEPTH][g] = swap_bytes_16(shift_left(depth, 2) | slope);
        pipeline->planes[PLANE_RAW_DEPTH + 1][g] = hidden;
    }
}
