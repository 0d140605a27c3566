// Sets up the planes that give a shape's colour, depth, fog and texture coordinates at any pixel.
#pragma once

#include "ps2/gs/chip.h"

// How fast the weights of a shape's second and third vertices grow, for each sixteenth of a pixel
// away from the first, which lies at (x, y) in the window.
typedef struct {
    int32_t x, y;
    double second_across, second_down, third_across, third_down;
} Basis;

// Adds a shape to the batch. `last` gives the values that do not vary, and the texture's plane
// starts from the corner of `box`.
const Shape *shape_add(Gs *gs, const Basis *basis, const Vertex *first, const Vertex *second,
                       const Vertex *third, const Vertex *last, const Box *box);
