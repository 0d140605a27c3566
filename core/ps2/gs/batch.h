// Stamps that wait to be drawn. They may come from many shapes, but share one mode, so each stage
// is one tight loop however small the shapes are.
#pragma once

#include "ps2/gs/stamp.h"

enum { BATCH_STAMPS = 128, BATCH_SHAPES = 64, FULL_COVERAGE = 0x80 };

// Four bytes that vary across the screen. They are 9.23 numbers less 128, and wrap around, so a
// steep slope spoils only pixels far outside the shape.
typedef struct {
    u32x4 origin, across, down;
    u16x8 first_pair, two_across, one_down; // steps inside a stamp, in 9.7
} BytePlane;

// Depth in 32.32, which wraps around likewise.
typedef struct {
    u64x2 first_pair, two_across, one_down;
    uint64_t origin, across, down;
    uint32_t middle; // of a line
} DepthPlane;

// S, T and Q, scaled so that S / Q and T / Q count sixteenths of a texel. Floats are too coarse to
// start from the screen's corner, so it starts from the pixel (x, y).
typedef struct {
    f32x4 origin, across, down;
    f32x4 left[3], right[3]; // for each of the three, the steps to the pixels of a stamp
    i32x4 x, y;
} TexturePlane;

// U and V where each follows one axis. The lanes of x and y are set back to suit the four columns
// of a stamp, and its two rows.
typedef struct {
    f32x4 u, across, v, down;
    i32x4 x, y;
} UprightPlane;

// Adding this before rounding to nearest rounds down, but never from a whole number.
#define ROUND_DOWN (-0.5F + 1.0F / 64)

// A shape has only the parts that the mode uses.
typedef struct {
    u32x4 flat_colour, flat_depth;
    i16x8 flat_pair;
    DepthPlane depth;
    BytePlane colour;
    union {
        TexturePlane texture;
        UprightPlane upright;
    };
    BytePlane fog;
} Shape;

typedef struct {
    i16x8 mask; // the pixels that are still to be drawn
    int32_t x, y;
    uint32_t coverage; // only with AA1
    const Shape *shape;
} Stamp;

// Where a stamp's pixels fall in a decoded texture.
typedef struct {
    uint32_t bytes[STAMP_PIXELS];
    // In sixteenths of a texel. For an upright texture `u` has four of U and four of V.
    i16x8 u, v;
    f32x4 corner; // S, T and Q
} TexelPlaces;

typedef struct {
    uint32_t count, shape_count;
    bool tinted; // some shape's colour is not 1.0 throughout
    Stamp stamps[BATCH_STAMPS];
    Pixels colours[BATCH_STAMPS], texels[BATCH_STAMPS];
    TexelPlaces places[BATCH_STAMPS];
    Shape shapes[BATCH_SHAPES];
    // Pixels that failed the alpha test but go on, and pixels that may not write depth.
    i16x8 failed[BATCH_STAMPS], keeps_depth[BATCH_STAMPS];
    // For mipmaps: each pixel's level in sixteenths, and its texels at two levels.
    i16x8 levels[BATCH_STAMPS];
    Pixels finer[BATCH_STAMPS], coarser[BATCH_STAMPS];
} Batch;

ALWAYS_INLINE Pixels byte_plane_at(const BytePlane *plane, const Stamp *stamp) {
    const i32x4 corner = (i32x4)(plane->origin + plane->across * (uint32_t)stamp->x +
                                 plane->down * (uint32_t)stamp->y);
    const u16x8 left = (u16x8)narrow_to_i16(corner >> 16, corner >> 16) + plane->first_pair;
    const u16x8 right = left + plane->two_across, down = plane->one_down;
    return (Pixels){(u32x4)narrow_to_i8((i16x8)left >> 7, (i16x8)(left + down) >> 7) ^ 0x80808080,
                    (u32x4)narrow_to_i8((i16x8)right >> 7, (i16x8)(right + down) >> 7) ^
                        0x80808080};
}

ALWAYS_INLINE u32x4 high_words(u64x2 first, u64x2 second) {
    return SHUFFLE((u32x4)first, (u32x4)second, 1, 3, 5, 7);
}

// Stops a depth that has wrapped around at the end of the range that it passed.
ALWAYS_INLINE u32x4 depth_in_range(u32x4 depth, uint32_t middle) {
    const u32x4 above = (u32x4)((i32x4)(depth - middle) >= 0);
    return SELECT(above, depth | (u32x4)(depth < middle), depth & (u32x4)(depth < middle));
}

// A line's pixels can lie beyond its ends, where depth may `overshoot` its range.
ALWAYS_INLINE Pixels depth_plane_at(const DepthPlane *plane, const Stamp *stamp, bool overshoot) {
    const uint64_t corner =
        plane->origin + plane->across * (uint32_t)stamp->x + plane->down * (uint32_t)stamp->y;
    const u64x2 left = corner + plane->first_pair, right = left + plane->two_across;
    const Pixels depth = {high_words(left, left + plane->one_down),
                          high_words(right, right + plane->one_down)};
    if (!overshoot) return depth;
    return (Pixels){depth_in_range(depth.left, plane->middle),
                    depth_in_range(depth.right, plane->middle)};
}
