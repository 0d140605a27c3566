// Expected pictures, and how far a frame is from one.
#pragma once

#include "base/text.h"
#include "microcade.h"

// Reads 8-bit RGB or RGBA without interlacing. Any other file gives a picture with no pixels.
mc_picture read_png(Arena *arena, const char *path);
// Pixels that differ by more than `delta` in red, green or blue. The sizes must be equal.
uint32_t count_outliers(mc_picture a, mc_picture b, uint32_t delta);
