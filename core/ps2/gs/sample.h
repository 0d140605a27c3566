// A stamp's texture coordinates.
#pragma once

#include "ps2/gs/batch.h"

// A float for each pixel.
typedef struct {
    f32x4 left, right;
} Floats;

typedef struct {
    Floats u, v, q;
} Coordinates;

ALWAYS_INLINE Floats across_stamp(const TexturePlane *plane, const f32x4 *corner, int which) {
    const float start = ((const float *)corner)[which];
    return (Floats){start + plane->left[which], start + plane->right[which]};
}

// S, T and Q at a stamp's first pixel.
ALWAYS_INLINE f32x4 corner_of(const Stamp *stamp) {
    const TexturePlane *plane = &stamp->shape->texture;
    return plane->origin + plane->across * CONVERT(stamp->x - plane->x, f32x4) +
           plane->down * CONVERT(stamp->y - plane->y, f32x4);
}

// U and V count sixteenths of a texel, and have ROUND_DOWN added.
ALWAYS_INLINE Coordinates coordinates_at(const Stamp *stamp, const f32x4 *corner,
                                         bool perspective) {
    const TexturePlane *plane = &stamp->shape->texture;
    const Floats s = across_stamp(plane, corner, 0), t = across_stamp(plane, corner, 1);
    const Floats q = across_stamp(plane, corner, 2);
    if (!perspective) return (Coordinates){s, t, q};
    const f32x4 left = 1 / q.left, right = 1 / q.right;
    return (Coordinates){{s.left * left, s.right * right}, {t.left * left, t.right * right}, q};
}

// The same for an upright texture: U for the stamp's four columns on the left, and V for its rows
// on the right, each twice.
ALWAYS_INLINE Floats upright_coordinates_at(const Stamp *stamp) {
    const UprightPlane *plane = &stamp->shape->upright;
    return (Floats){plane->u + plane->across * CONVERT(stamp->x - plane->x, f32x4),
                    plane->v + plane->down * CONVERT(stamp->y - plane->y, f32x4)};
}

// Adding this leaves the nearest integer, plus ROUNDED_ZERO, in a float's mantissa. Only the
// mantissa may be used: the hosts disagree on the sign of a NaN.
#define ROUNDER 0x1.8p23F
enum { MANTISSA = 0x7fffff, ROUNDED_ZERO = 0x400000 };

ALWAYS_INLINE i32x4 rounded(f32x4 value) {
    return ((i32x4)(value + ROUNDER) & MANTISSA) - ROUNDED_ZERO;
}
