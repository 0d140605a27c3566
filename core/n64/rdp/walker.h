// Walks down a primitive, a line at a time. The four lanes of an edge are a line's quarter lines.
#pragma once

#include "n64/rdp/primitive.h"

typedef struct {
    int32_t y, end_y, stride;
    int32_t first_quarter, end_quarter, middle;
    int32_t scissor_left, scissor_right;
    bool left_major, late;
    u32x4 major, upper, lower, major_step, upper_step, lower_step;
    u32x4 attributes[2], attribute_steps[2];
} Walker;

typedef struct {
    i32x4 left, right; // 16.16
    i32x4 live;        // a mask
    int32_t major_x;
} LineEdges;

ALWAYS_INLINE u32x4 edge_on_line(Edge edge, int32_t quarters_down, int32_t stride, u32x4 *step) {
    const uint32_t slope = (uint32_t)(edge.slope >> 2) & ~1U;
    *step = (u32x4){} + slope * 4 * (uint32_t)stride;
    return ((uint32_t)edge.x & ~1U) + (u32x4)(quarters_down + (i32x4){0, 1, 2, 3}) * slope;
}

ALWAYS_INLINE Walker start_walk(const Primitive *primitive, uint64_t scissor) {
    Walker walker;
    walker.first_quarter = MAX(primitive->top, (int32_t)rdp_field(scissor, SCISSOR_Y0));
    walker.end_quarter = MIN(primitive->bottom, (int32_t)rdp_field(scissor, SCISSOR_Y1));
    walker.middle = primitive->middle;
    walker.scissor_left = (int32_t)rdp_field(scissor, SCISSOR_X0);
    walker.scissor_right = (int32_t)rdp_field(scissor, SCISSOR_X1);
    walker.left_major = primitive->left_major;
    walker.late = primitive->late;
    walker.y = walker.first_quarter >> 2;
    walker.end_y = (walker.end_quarter + 3) >> 2;
    walker.stride = 1 + (int32_t)rdp_field(scissor, SCISSOR_FIELD);
    if (walker.stride == 2) walker.y += (walker.y ^ rdp_field(scissor, SCISSOR_KEEP_ODD)) & 1;
    const int32_t down = 4 * walker.y - (primitive->top & ~3);
    walker.major = edge_on_line(primitive->major, down, walker.stride, &walker.major_step);
    walker.upper = edge_on_line(primitive->upper, down, walker.stride, &walker.upper_step);
    walker.lower = edge_on_line(primitive->lower, 4 * walker.y - primitive->middle, walker.stride,
                                &walker.lower_step);
    for (int vector = RGBA; vector <= STWZ; vector++) {
        const u32x4 de = (u32x4)primitive->de[vector];
        walker.attributes[vector] = (u32x4)primitive->value[vector] + de * (uint32_t)(down >> 2);
        walker.attribute_steps[vector] = de * (uint32_t)walker.stride;
    }
    return walker;
}

ALWAYS_INLINE void walk_down(Walker *walker) {
    walker->y += walker->stride;
    walker->major += walker->major_step;
    walker->upper += walker->upper_step;
    walker->lower += walker->lower_step;
    walker->attributes[RGBA] += walker->attribute_steps[RGBA];
    walker->attributes[STWZ] += walker->attribute_steps[STWZ];
}

#define EACH_LINE(walker, primitive, scissor)                                     \
    for (Walker walker = start_walk(primitive, scissor); walker.y < walker.end_y; \
         walk_down(&walker))

ALWAYS_INLINE LineEdges line_edges(const Walker *walker) {
    const i32x4 quarter = 4 * walker->y + (i32x4){0, 1, 2, 3};
    const i32x4 major = (i32x4)(walker->major << 4) >> 4;
    const i32x4 minor =
        (i32x4)(SELECT(quarter < walker->middle, walker->upper, walker->lower) << 4) >> 4;
    LineEdges line = {walker->left_major ? major : minor, walker->left_major ? minor : major};
    line.live = (quarter >= walker->first_quarter) & (quarter < walker->end_quarter) &
                (line.right >> 14 >= line.left >> 14);
    line.major_x = walker->late ? major[3] : major[0];
    return line;
}

// The attributes on the major edge. `fraction` is how far that lies into its pixel, in 256ths.
ALWAYS_INLINE u32x4 attributes_on_edge(const Primitive *primitive, const Walker *walker, int vector,
                                       uint32_t fraction) {
    const u32x4 edge = (walker->attributes[vector] & ~0x1ffU) + primitive->tilt[vector];
    return (edge - primitive->fine_step[vector] * fraction) & ~0x3ffU;
}

// The least of each half of the lanes, in lanes 0 and 4.
ALWAYS_INLINE i16x8 least_of_halves(i16x8 lanes) {
    lanes = min_i16(lanes, (i16x8)((u64x2)lanes >> 32));
    return min_i16(lanes, (i16x8)((u64x2)lanes >> 16));
}

// How many pixels of an image lie inside RDRAM.
static inline int32_t pixels_in_rdram(uint32_t address, uint32_t size) {
    return address < RDRAM_BYTES ? (int32_t)((RDRAM_BYTES - address) >> (size - SIZE_8)) : 0;
}

// The low bits of an address are ignored.
static inline uint32_t image_address(uint64_t image, uint32_t size) {
    return rdp_field(image, IMAGE_ADDRESS) >> (size - SIZE_8) << (size - SIZE_8);
}
