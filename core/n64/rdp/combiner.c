// The colour combiner, and what becomes of its alpha: chroma key, coverage and alpha compare.
#include "n64/rdp/pipeline.h"

ALWAYS_INLINE void solve(Pipeline *pipeline, Equation equation, bool clamps) {
    const i16x8 *a = pipeline->planes[equation.a], *b = pipeline->planes[equation.b];
    const i16x8 *c = pipeline->planes[equation.c], *d = pipeline->planes[equation.d];
    i16x8 *result = pipeline->planes[equation.result];
    EACH_GROUP(g, pipeline) {
        // The shift makes bit 8 of C its sign, and the product a rounded 256th.
        const i16x8 value = extend_9(mul_q15(a[g] - b[g], shift_left(c[g], 7)) + d[g]);
        result[g] = clamps ? clamp_byte(value) : value;
    }
}

static int32_t key_distance(Pipeline *pipeline, Equation key, uint32_t lane) {
    const int32_t difference = lanes_of(pipeline, key.a)[lane] - lanes_of(pipeline, key.b)[lane];
    const int32_t product = difference * sign_extend((uint32_t)lanes_of(pipeline, key.c)[lane], 9);
    const int32_t x =
        sign_extend((uint32_t)(product + 256 * lanes_of(pipeline, key.d)[lane] + 128), 17);
    return x <= 0 ? -x : x - ((x & 15) == 8 ? 16 : 0);
}

static void find_key_alphas(Pipeline *pipeline) {
    const uint64_t *last = pipeline->rdp->state.last;
    const uint32_t widths[] = {rdp_field(last[RDP_SET_KEY_R], KEY_WIDTH_R),
                               rdp_field(last[RDP_SET_KEY_GB], KEY_WIDTH_G),
                               rdp_field(last[RDP_SET_KEY_GB], KEY_WIDTH_B)};
    for (uint32_t lane = 0; lane < pipeline->pixel_count; lane++) {
        int32_t alpha = 255;
        for (int channel = 0; channel < ALPHA; channel++) {
            const int32_t distance = key_distance(pipeline, pipeline->plan.key[channel], lane);
            alpha = MIN(alpha, 16 * (int32_t)widths[channel] - distance);
        }
        lanes_of(pipeline, PLANE_KEY_ALPHA)[lane] = (int16_t)MAX(alpha, 0);
    }
}

void combine(Pipeline *pipeline) {
    for (uint32_t i = 0; i < pipeline->plan.equation_count; i++) {
        const Equation equation = pipeline->plan.equations[i];
        if (equation.result >= PLANE_PIXEL) solve(pipeline, equation, true);
        else solve(pipeline, equation, false);
    }
    if (plan_mode(pipeline, MODE_KEY)) find_key_alphas(pipeline);
}

// An alpha of 255 counts as a whole.
ALWAYS_INLINE i16x8 times_coverage(i16x8 alpha, i16x8 samples) {
    return ((alpha - (alpha == 255)) * samples + 4) >> 3;
}

ALWAYS_INLINE i16x8 pixel_alpha(uint64_t modes, i16x8 alpha, i16x8 samples, i16x8 dither) {
    if (!rdp_field(modes, MODE_ALPHA_FROM_COVERAGE)) alpha += dither;
    else if (rdp_field(modes, MODE_COVERAGE_TIMES_ALPHA)) alpha = times_coverage(alpha, samples);
    else alpha = shift_left(samples, 5);
    return min_i16(alpha, splat_i16(255));
}

// In two-cycle mode the test is a pixel early, so it sees the next pixel's first cycle.
static void compare_alphas(Pipeline *pipeline, const i16x8 *dither) {
    const Plan *plan = &pipeline->plan;
    const bool random = plan_mode(pipeline, MODE_RANDOM_THRESHOLD);
    const i16x8 *threshold = pipeline->planes[random ? PLANE_THRESHOLD : PLANE_BLEND_COLOR + ALPHA];
    const int next = pipeline->primitive->left_major ? 1 : -1;
    const int16_t *next_alpha = lanes_of(pipeline, plan->first_cycle[ALPHA]) + next;
    const int16_t *next_samples = lanes_of(pipeline, PLANE_SAMPLES) + next;
    EACH_GROUP(g, pipeline) {
        i16x8 alpha = pipeline->planes[plan->pixel_alpha][g];
        if (plan->looks_ahead)
            alpha = pixel_alpha(plan->modes, clamp_byte(LOAD_VECTOR(i16x8, next_alpha + LANES * g)),
                                LOAD_VECTOR(i16x8, next_samples + LANES * g), dither[g]);
        const i16x8 passed = alpha >= threshold[g];
        pipeline->planes[PLANE_ALPHA_PASSED][g] = passed;
        pipeline->planes[PLANE_WRITE][g] &= passed;
    }
}

void find_alphas(Pipeline *pipeline) {
    const Plan *plan = &pipeline->plan;
    const uint64_t modes = plan->modes;
    const i16x8 *alpha = pipeline->planes[plan->combined[ALPHA]];
    const i16x8 *samples = pipeline->planes[PLANE_SAMPLES];
    const i16x8 *dither =
        pipeline->planes[plan->has_alpha_dither ? PLANE_ALPHA_DITHER : PLANE_ZERO];
    if (plan->pixel_alpha == PLANE_PIXEL_ALPHA) {
        EACH_GROUP(g, pipeline)
        pipeline->planes[PLANE_PIXEL_ALPHA][g] =
            pixel_alpha(modes, alpha[g], samples[g], dither[g]);
    }
    if (rdp_field(modes, MODE_COVERAGE_TIMES_ALPHA)) {
        EACH_GROUP(g, pipeline)
        pipeline->planes[PLANE_COVERAGE][g] = times_coverage(alpha[g], samples[g]) >> 5;
    }
    if (plan_reads(plan, PLANE_SHADE_ALPHA, 1)) {
        EACH_GROUP(g, pipeline)
        pipeline->planes[PLANE_SHADE_ALPHA][g] =
            min_i16(pipeline->planes[PLANE_SHADE + ALPHA][g] + dither[g], splat_i16(255));
    }
    if (rdp_field(modes, MODE_ALPHA_COMPARE)) compare_alphas(pipeline, dither);
}
