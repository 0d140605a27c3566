// Reads a decoded texture at the batch's places.
#pragma once

#include "ps2/gs/batch.h"
#include "ps2/gs/texture_cache.h"

void filter_nearest(const Batch *batch, const Texture *texture, Pixels *out);
void filter_bilinear(const Batch *batch, const Texture *texture, Pixels *out);
// Bilinear, for the places of an upright texture.
void filter_upright(const Batch *batch, const Texture *texture, Pixels *out);

ALWAYS_INLINE i16x8 mix(i16x8 from, i16x8 to, i16x8 sixteenths) {
    return from + ((to - from) * sixteenths >> 4);
}
