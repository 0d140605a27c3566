// The blender: mixes two colours by weights of five bits.
#include "n64/rdp/pipeline.h"

typedef struct {
    i16x8 p, m;
} Weights;

ALWAYS_INLINE i16x8 shift_right_by_lane(i16x8 value, i16x8 count) {
    count = min_i16(max_i16(count, splat_i16(0)), splat_i16(4));
    return value * look_up((u8x16){16, 8, 4, 2, 1}, count) >> 4;
}

// On an antialiased edge, the surface with the steeper depth counts for less.
ALWAYS_INLINE Weights edge_weights(const Pipeline *pipeline, uint32_t g, i16x8 a) {
    const i16x8 b = shift_left(pipeline->planes[pipeline->plan.memory_coverage][g], 2);
    const i16x8 old_slope = plan_mode(pipeline, MODE_Z_COMPARE)
                                ? pipeline->planes[PLANE_MEMORY_SLOPE][g]
                                : splat_i16(15);
    const i16x8 steeper = splat_i16((int)pipeline->slope_code) - old_slope;
    return (Weights){shift_right_by_lane(a, steeper) & 0x1c,
                     (shift_right_by_lane(b, -steeper) | 3) + 1};
}

ALWAYS_INLINE Weights find_weights(const Pipeline *pipeline, const Blend *mix, uint32_t g) {
    const i16x8 a = pipeline->planes[mix->a][g] >> 3;
    if (mix->b == WEIGHT_INVERSE) return (Weights){a, 32 - a};
    if (mix->b == WEIGHT_MEMORY_COVERAGE) return edge_weights(pipeline, g, a);
    return (Weights){a, splat_i16(mix->b == WEIGHT_ONE ? 32 : 1)};
}

static void blend_first_cycle(Pipeline *pipeline) {
    const Blend mix = pipeline->plan.first_blend;
    EACH_GROUP(g, pipeline) {
        const Weights weights = find_weights(pipeline, &mix, g);
#pragma GCC unroll 3
        for (int channel = 0; channel < ALPHA; channel++) {
            const i16x8 sum = pipeline->planes[mix.p[channel]][g] * weights.p +
                              pipeline->planes[mix.m[channel]][g] * weights.m;
            pipeline->planes[PLANE_FIRST_BLEND + channel][g] = sum >> 5 & 255;
        }
    }
}

// 16384 / divisor, rounded, for divisors of 1 to 15.
ALWAYS_INLINE i16x8 reciprocal_of(i16x8 divisor) {
#define EACH(f)                                           \
    {0,    f(1), f(2),  f(3),  f(4),  f(5),  f(6),  f(7), \
     f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)}
#define LOW(n) ((32768 / (n) + 1) >> 1 & 255)
#define HIGH(n) ((32768 / (n) + 1) >> 9)
    return look_up_wide((u8x16)EACH(LOW), (u8x16)EACH(HIGH), divisor);
#undef EACH
#undef LOW
#undef HIGH
}

// Rounds down exactly wherever the console's divider does: up to a divisor of 8.
ALWAYS_INLINE i16x8 divide(i16x8 sum, i16x8 divisor, i16x8 reciprocal) {
    return clamp_byte(mul_q15((sum >> 1 & 0xffe) - divisor + 1, reciprocal));
}

ALWAYS_INLINE void blend_last_cycle(Pipeline *pipeline, bool forced) {
    const Blend mix = pipeline->plan.last_blend;
    const bool on_coverage = plan_mode(pipeline, MODE_COLOR_ON_COVERAGE);
    const i16x8 opaque = splat_i16(mix.opaque_passes ? 255 : -1);
    EACH_GROUP(g, pipeline) {
        const i16x8 blends =
            pipeline->planes[PLANE_BLENDS][g] & ~(pipeline->planes[mix.a][g] == opaque);
        const bool mixes = forced || ANY_BIT(blends);
        const Weights weights = mixes ? find_weights(pipeline, &mix, g) : (Weights){};
        const i16x8 divisor = (weights.p >> 2) + ((weights.m + 3) >> 2);
        const i16x8 reciprocal = mixes && !forced ? reciprocal_of(divisor) : divisor;
#pragma GCC unroll 3
        for (int channel = 0; channel < ALPHA; channel++) {
            const i16x8 m = pipeline->planes[mix.m[channel]][g];
            i16x8 color = pipeline->planes[mix.p[channel]][g];
            if (mixes) {
                const i16x8 sum = color * weights.p + m * weights.m;
                color = SELECT(blends, forced ? sum >> 5 & 255 : divide(sum, divisor, reciprocal),
                               color);
            }
            if (on_coverage) color = SELECT(pipeline->planes[PLANE_OVERFLOWS][g], color, m);
            pipeline->planes[PLANE_BLENDED + channel][g] = color;
        }
    }
}

void blend(Pipeline *pipeline) {
    if (pipeline->plan.has_first_blend) blend_first_cycle(pipeline);
    if (!pipeline->plan.has_last_blend) return;
    if (plan_mode(pipeline, MODE_FORCE_BLEND)) blend_last_cycle(pipeline, true);
    else blend_last_cycle(pipeline, false);
}
