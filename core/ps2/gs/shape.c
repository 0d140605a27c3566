#include "ps2/gs/shape.h"

enum { NEUTRAL_COLOUR = 0x80, EXPONENT_LOW = 23, LOST_BITS = 8 };

ALWAYS_INLINE i32x4 channels(uint32_t bytes) {
    return (i32x4)widen_low_u16(widen_low_u8((u8x16)(u32x4){bytes}));
}

typedef struct {
    f64x2 low, high;
} Doubles;

ALWAYS_INLINE Doubles to_doubles(i32x4 v) {
    return (Doubles){CONVERT(SHUFFLE(v, v, 0, 1), f64x2), CONVERT(SHUFFLE(v, v, 2, 3), f64x2)};
}

// Adding 1.5 * 2^52 leaves the nearest integer in a double's low word, however large it is.
ALWAYS_INLINE u32x4 low_words_rounded(f64x2 first, f64x2 second) {
    return SHUFFLE((u32x4)(first + 0x1.8p52), (u32x4)(second + 0x1.8p52), 0, 2, 4, 6);
}

ALWAYS_INLINE u32x4 byte_slope(Doubles second, double second_weight, Doubles third,
                               double third_weight) {
    return low_words_rounded(second.low * second_weight + third.low * third_weight,
                             second.high * second_weight + third.high * third_weight);
}

// A step for each sixteenth in 9.23, as one for each pixel in 9.7, twice over.
ALWAYS_INLINE u16x8 short_step(u32x4 slope) {
    const i32x4 step = (i32x4)((slope << 4) + 0x8000) >> 16;
    return (u16x8)narrow_to_i16(step, step);
}

ALWAYS_INLINE void set_byte_plane(BytePlane *plane, const Basis *basis, uint32_t first,
                                  uint32_t second, uint32_t third) {
    // The bias outweighs what the steps lose, so that a whole number is not rounded down.
    const uint32_t bias = 3 << 16;
    const i32x4 start = channels(first);
    const Doubles to_second = to_doubles((i32x4)((u32x4)(channels(second) - start) << 23));
    const Doubles to_third = to_doubles((i32x4)((u32x4)(channels(third) - start) << 23));
    const u32x4 across = byte_slope(to_second, basis->second_across, to_third, basis->third_across);
    const u32x4 down = byte_slope(to_second, basis->second_down, to_third, basis->third_down);
    plane->origin = ((u32x4)start << 23) + (bias - (128U << 23)) - across * (uint32_t)basis->x -
                    down * (uint32_t)basis->y;
    plane->across = across << 4;
    plane->down = down << 4;
    const u16x8 step = short_step(across);
    plane->first_pair = (u16x8)SHUFFLE((u64x2){}, (u64x2)step, 0, 2);
    plane->two_across = step + step;
    plane->one_down = short_step(down);
}

ALWAYS_INLINE u64x2 to_32_32(f64x2 value) {
    const f64x2 whole = value + 0x1.8p52, fraction = (value - (whole - 0x1.8p52)) + 0x1.8p20;
    return ((u64x2)whole << 32) + ((u64x2)fraction - (u64x2)(f64x2){0x1.8p20, 0x1.8p20});
}

ALWAYS_INLINE void set_depth_plane(DepthPlane *plane, const Basis *basis, uint32_t first,
                                   uint32_t second, uint32_t third) {
    const uint64_t bias = 1 << 26;
    const u64x2 slopes = to_32_32(
        (double)((int64_t)second - first) * (f64x2){basis->second_across, basis->second_down} +
        (double)((int64_t)third - first) * (f64x2){basis->third_across, basis->third_down});
    const u64x2 steps = slopes << 4;
    plane->origin = ((uint64_t)first << 32) + bias - slopes[0] * (uint64_t)basis->x -
                    slopes[1] * (uint64_t)basis->y;
    plane->across = steps[0];
    plane->down = steps[1];
    plane->first_pair = SHUFFLE((u64x2){}, steps, 0, 2);
    plane->two_across = SHUFFLE(steps, steps, 0, 0) << 1;
    plane->one_down = SHUFFLE(steps, steps, 1, 1);
    plane->middle = first / 2 + second / 2;
}

// The GS keeps 16 bits of Q's mantissa, and of S and T only the bits that weigh as much as those.
// Exponents are kept where products and sums cannot overflow.
ALWAYS_INLINE float as_the_gs_keeps(uint32_t bits, uint32_t q) {
    const int32_t exponent = (int32_t)bit_field(bits, EXPONENT_LOW, 8);
    const int32_t below_q = (int32_t)bit_field(q, EXPONENT_LOW, 8) - exponent;
    if (exponent < 127 - 64) return 0;
    if (exponent > 127 + 64) bits = (bits & 1U << 31) | float_to_bits(0x1p64F);
    return float_from_bits(bits & ~0U << clamp(LOST_BITS + below_q, LOST_BITS, EXPONENT_LOW));
}

// (S, T) and (Q, 0).
ALWAYS_INLINE Doubles texture_coordinates(const TextureMode *mode, const Vertex *vertex) {
    if (mode->uses_uv)
        return (Doubles){{(int32_t)GS_GET(vertex->uv, UV, U), (int32_t)GS_GET(vertex->uv, UV, V)},
                         {1}};
    const uint32_t q_bits = GS_GET(vertex->rgbaq, RGBAQ, Q);
    const double q = as_the_gs_keeps(q_bits, q_bits);
    const f64x2 st = {as_the_gs_keeps(GS_GET(vertex->st, ST, S), q_bits) * mode->width,
                      as_the_gs_keeps(GS_GET(vertex->st, ST, T), q_bits) * mode->height};
    if (mode->perspective) return (Doubles){st, {q}};
    return (Doubles){st / (q < 0 ? MIN(q, -0x1p-24) : MAX(q, 0x1p-24)), {1}};
}

ALWAYS_INLINE Doubles weighed(Doubles a, double a_weight, Doubles b, double b_weight) {
    return (Doubles){a.low * a_weight + b.low * b_weight, a.high * a_weight + b.high * b_weight};
}

// Adding ROUND_DOWN times Q here adds it to the quotients.
ALWAYS_INLINE f32x4 to_floats(Doubles stq) {
    const f64x2 st = stq.low + (double)ROUND_DOWN * stq.high[0];
    return CONVERT(SHUFFLE(st, stq.high, 0, 1, 2, 3), f32x4);
}

static NOINLINE void set_texture_plane(TexturePlane *plane, const TextureMode *mode,
                                       const Basis *basis, const Vertex *first,
                                       const Vertex *second, const Vertex *third, const Box *box) {
    const Doubles start = texture_coordinates(mode, first);
    const Doubles to_second = weighed(texture_coordinates(mode, second), 1, start, -1);
    const Doubles to_third = weighed(texture_coordinates(mode, third), 1, start, -1);
    const Doubles across = weighed(to_second, basis->second_across, to_third, basis->third_across);
    const Doubles down = weighed(to_second, basis->second_down, to_third, basis->third_down);
    const Doubles moved =
        weighed(across, 16 * box->left - basis->x, down, 16 * box->top - basis->y);
    plane->x = splat_i32(box->left);
    plane->y = splat_i32(box->top);
    plane->origin = to_floats(weighed(start, 1, moved, 1));
    plane->across = 16 * to_floats(across);
    plane->down = 16 * to_floats(down);

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const f32x4 step = splat_f32(plane->across[i]);
        plane->left[i] = step * (f32x4){0, 1, 0, 1} + plane->down[i] * (f32x4){0, 0, 1, 1};
        plane->right[i] = plane->left[i] + (step + step);
    }
}

static void set_upright_plane(UprightPlane *plane, const TextureMode *mode, const Basis *basis,
                              const Vertex *first, const Vertex *opposite, const Box *box) {
    const f64x2 start = texture_coordinates(mode, first).low;
    const f64x2 slopes = (texture_coordinates(mode, opposite).low - start) *
                         (f64x2){basis->second_across, basis->third_down};
    const i32x4 distances = {16 * box->left - basis->x, 16 * box->top - basis->y};
    const f64x2 origin = start + slopes * to_doubles(distances).low + (double)ROUND_DOWN;
    const f32x4 all = CONVERT(SHUFFLE(origin, slopes * 16, 0, 1, 2, 3), f32x4);
    *plane = (UprightPlane){splat_f32(all[0]),
                            splat_f32(all[2]),
                            splat_f32(all[1]),
                            splat_f32(all[3]),
                            box->left - (i32x4){0, 1, 2, 3},
                            box->top - (i32x4){0, 0, 1, 1}};
}

const Shape *shape_add(Gs *gs, const Basis *basis, const Vertex *first, const Vertex *second,
                       const Vertex *third, const Vertex *last, const Box *box) {
    const Mode *mode = &gs->mode;
    Batch *batch = &gs->batch;
    if (batch->shape_count == BATCH_SHAPES) gs_flush(gs);
    if (!batch->count) batch->shape_count = batch->tinted = 0;
    Shape *shape = &batch->shapes[batch->shape_count++];
    shape->flat_colour = splat_u32((uint32_t)last->rgbaq);
    shape->flat_pair = (i16x8)widen_low_u8((u8x16)shape->flat_colour);
    shape->flat_depth = splat_u32(last->z);
    batch->tinted |= mode->gouraud || (uint32_t)last->rgbaq != NEUTRAL_COLOUR * 0x01010101U;
    if (mode->gouraud)
        set_byte_plane(&shape->colour, basis, (uint32_t)first->rgbaq, (uint32_t)second->rgbaq,
                       (uint32_t)third->rgbaq);
    if (mode->sloped && mode->test.uses_depth)
        set_depth_plane(&shape->depth, basis, first->z, second->z, third->z);
    if (mode->textured && mode->texture.upright)
        set_upright_plane(&shape->upright, &mode->texture, basis, first, last, box);
    else if (mode->textured)
        set_texture_plane(&shape->texture, &mode->texture, basis, first, second, third, box);
    if (UNLIKELY(mode->fogged))
        set_byte_plane(&shape->fog, basis, first->fog * 0x010101, second->fog * 0x010101,
                       third->fog * 0x010101);
    return shape;
}
