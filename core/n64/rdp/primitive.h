// A triangle or rectangle, decoded. A rectangle is a triangle with upright edges.
#pragma once

#include "n64/rdp/lanes.h"
#include "n64/rdp/rdp.h"

// Attributes come in two vectors.
enum { RGBA, STWZ };

typedef struct {
    int32_t x, slope; // 16.16
} Edge;

typedef struct {
    RdpOpcode opcode;
    Origin origin;
    bool left_major;
    uint32_t tile, max_level;
    int32_t top, middle, bottom; // in quarter lines
    Edge major, upper, lower;
    // 16.16: at the top of the major edge; and the change across, along that edge, and down.
    i32x4 value[2], dx[2], de[2], dy[2];
    // The change from pixel to pixel: dx, with fewer bits.
    u32x4 step[2];
    // And for a 256th of a pixel.
    u32x4 fine_step[2];
    // A line's attributes are taken on its last quarter line, not its first, and gain `tilt`.
    bool late;
    u32x4 tilt[2];
} Primitive;

void decode_primitive(Primitive *primitive, const Rdp *rdp, const uint64_t *words, Origin origin);
