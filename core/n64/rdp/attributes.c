// What a pixel has by its position alone: coverage, interpolated attributes, dither and noise.
#include "n64/rdp/pipeline.h"

void count_samples(Pipeline *pipeline) {
    const u8x16 bit_counts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    // For two rows of samples, the first one's row times 4 plus its column.
    const u8x16 first_of_top = {16, 0, 2, 0, 5, 0, 2, 0, 7, 0, 2, 0, 5, 0, 2, 0};
    const u8x16 first_of_bottom = first_of_top + 8 - ((u8x16){8});
    const i16x8 enough = splat_i16(plan_mode(pipeline, MODE_ANTIALIAS) ? 0xff : 1);
    const bool has_offsets = pipeline->plan.has_offsets;
    EACH_GROUP(g, pipeline) {
        const i16x8 mask = load_bytes_widened(pipeline->sample_masks + LANES * g);
        const i16x8 top = mask & 15, bottom = mask >> 4;
        pipeline->planes[PLANE_SAMPLES][g] = pipeline->planes[PLANE_COVERAGE][g] =
            look_up(bit_counts, top) + look_up(bit_counts, bottom);
        pipeline->planes[PLANE_WRITE][g] = (mask & enough) > 0;
        if (!has_offsets) continue;
        const i16x8 first = min_i16(look_up(first_of_top, top), look_up(first_of_bottom, bottom));
        pipeline->planes[PLANE_OFFSET_X][g] = first & 3;
        pipeline->planes[PLANE_OFFSET_Y][g] = first >> 2 & 3;
    }
}

void interpolate_wide(Pipeline *pipeline, WidePlaneId attribute) {
    const uint32_t step = ((const uint32_t *)&pipeline->primitive->step[STWZ])[attribute];
    const u32x4 low = (u32x4){0, 1, 2, 3} * step, high = low + 4 * step;
    int32_t *lanes = (int32_t *)pipeline->wide[attribute];
    EACH_CHUNK(chunk, pipeline) {
        const uint32_t first = ((const uint32_t *)&chunk->attributes[STWZ])[attribute];
        int32_t *at = lanes + chunk->at;
        STORE_VECTOR(at, low + first);
        STORE_VECTOR(at + 4, high + first);
    }
}

// A shade keeps two bits of fraction until it has moved to the first covered sample.
static void interpolate_channel(Pipeline *pipeline, int channel) {
    const Primitive *primitive = pipeline->primitive;
    const uint32_t step = ((const uint32_t *)&primitive->step[RGBA])[channel];
    const u32x4 low = (u32x4){0, 1, 2, 3} * step, high = low + 4 * step;
    int16_t *lanes = lanes_of(pipeline, PLANE_SHADE + channel);
    EACH_CHUNK(chunk, pipeline) {
        const uint32_t first = ((const uint32_t *)&chunk->attributes[RGBA])[channel];
        STORE_VECTOR(lanes + chunk->at, narrow_to_i16((i32x4)((low + first) << 7) >> 21,
                                                      (i32x4)((high + first) << 7) >> 21));
    }
    const int32_t down = ((const int32_t *)&primitive->dy[RGBA])[channel];
    const i16x8 moves = mask_if(pipeline->plan.has_offsets);
    const i16x8 dx = splat_i16(sign_extend(step >> 14, 13)) & moves;
    const i16x8 dy = splat_i16(sign_extend((uint32_t)down >> 14, 13)) & moves;
    i16x8 *shade = pipeline->planes[PLANE_SHADE + channel];
    EACH_GROUP(g, pipeline) {
        const u16x8 moved = ((u16x8)shade[g] << 2) +
                            (u16x8)(pipeline->planes[PLANE_OFFSET_X][g] * dx) +
                            (u16x8)(pipeline->planes[PLANE_OFFSET_Y][g] * dy);
        shade[g] = clamp_byte(extend_9((i16x8)(moved >> 4)));
    }
}

void interpolate_shade(Pipeline *pipeline) {
    for (int channel = 0; channel < CHANNELS; channel++)
        if (plan_reads(&pipeline->plan, PLANE_SHADE + channel, 1))
            interpolate_channel(pipeline, channel);
}

static void lay_dither(Pipeline *pipeline, int which) {
    const uint32_t field = rdp_field(pipeline->rdp->state.last[RDP_SET_SCISSOR], SCISSOR_FIELD);
    int16_t *lanes = lanes_of(pipeline, PLANE_COLOR_DITHER + which);
    EACH_CHUNK(chunk, pipeline) {
        const int16_t *row = pipeline->plan.dither[which][chunk->y >> field & 3];
        STORE_VECTOR(lanes + chunk->at, load_vector(row + (chunk->x & 3)));
    }
}

static u32x4 scramble(u32x4 value) {
    value = (value ^ value >> 16) * 0x7feb352dU;
    value = (value ^ value >> 15) * 0x846ca68bU;
    return value ^ value >> 16;
}

// A console's noise has no sequence that a program could rely on. Ours is a hash, so it repeats.
static void make_noise(Pipeline *pipeline, uint32_t seed) {
    enum { DITHER_NOISE = 2 };
    const bool in_color = plan_mode(pipeline, MODE_COLOR_DITHER) == DITHER_NOISE;
    const bool in_alpha = plan_mode(pipeline, MODE_ALPHA_DITHER) == DITHER_NOISE;
    EACH_GROUP(g, pipeline) {
        const i16x8 noise = (i16x8)scramble((seed * BATCH_GROUPS + g) * 4 + (u32x4){0, 1, 2, 3});
        pipeline->planes[PLANE_NOISE][g] = extend_9((noise & 0x1c0) | 0x20);
        pipeline->planes[PLANE_THRESHOLD][g] = shift_right_unsigned(noise, 8);
        if (in_color) pipeline->planes[PLANE_COLOR_DITHER][g] = noise & 7;
        if (in_alpha) pipeline->planes[PLANE_ALPHA_DITHER][g] = noise >> 3 & 7;
    }
}

void make_dither_and_noise(Pipeline *pipeline, uint32_t seed) {
    if (pipeline->plan.has_color_dither) lay_dither(pipeline, 0);
    if (pipeline->plan.has_alpha_dither) lay_dither(pipeline, 1);
    if (pipeline->plan.has_noise) make_noise(pipeline, seed);
}
