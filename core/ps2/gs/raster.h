// Cuts shapes into stamps. Pixel (x, y) is sampled at exactly (x.0, y.0).
#pragma once

#include "ps2/gs/shape.h"

typedef enum {
    DRAWN,
    DROPPED_BY_ADC,
    DROPPED_OFF_SCREEN,
    DROPPED_NO_AREA,
    DROPPED_BETWEEN_PIXELS,
} Outcome;

// Each says what became of the shape.
Outcome raster_point(Gs *gs, const Vertex *vertex);
Outcome raster_line(Gs *gs, const Vertex *start, const Vertex *end);
Outcome raster_triangle(Gs *gs, const Vertex *a, const Vertex *b, const Vertex *c);
Outcome raster_sprite(Gs *gs, const Vertex *first, const Vertex *second);
// With AA1: the partly covered pixels just outside a triangle's edge.
void raster_fringe(Gs *gs, const Vertex *start, const Vertex *end, const Vertex *opposite,
                   const Vertex *last);

// In sixteenths of a pixel.
typedef struct {
    int32_t x, y;
} Point;

static inline Point window_point(const Gs *gs, const Vertex *vertex) {
    return (Point){vertex->x - gs->mode.offset_x, vertex->y - gs->mode.offset_y};
}

static inline Box box_clipped(Box box, Box limits) {
    return (Box){MAX(box.left, limits.left), MAX(box.top, limits.top), MIN(box.right, limits.right),
                 MIN(box.bottom, limits.bottom)};
}

static inline bool box_is_empty(Box box) {
    return box.left >= box.right || box.top >= box.bottom;
}
