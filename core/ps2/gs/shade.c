// A pixel's own colour: the vertices' colour, the texture function, fog and edge coverage.
#include "ps2/gs/chip.h"

#define ALPHA_LANES ((i16x8){0, 0, 0, -1, 0, 0, 0, -1})

void stage_shade(Gs *gs) {
    const Stamp *stamp = gs->batch.stamps, *end = stamp + gs->batch.count;
    Pixels *colour = gs->batch.colours;
    if (gs->mode.gouraud)
        for (; stamp < end; stamp++) *colour++ = byte_plane_at(&stamp->shape->colour, stamp);
    else
        for (; stamp < end; stamp++) *colour++ = pixels_twice(stamp->shape->flat_colour);
}

ALWAYS_INLINE i16x8 combine(TextureFunction function, i16x8 texel, i16x8 shade) {
    if (function == TFX_DECAL) return texel;
    const i16x8 product = (i16x8)((u16x8)texel * (u16x8)shade >> 7);
    if (function == TFX_MODULATE) return product;
    const i16x8 alpha = function == TFX_HIGHLIGHT ? texel + shade : texel;
    return SELECT(ALPHA_LANES, alpha, product + pair_alpha(shade));
}

ALWAYS_INLINE void run_texture_function(Batch *batch, TextureFunction function, bool has_alpha,
                                        bool flat) {
    const Pixels *texel = batch->texels;
    const Stamp *stamp = batch->stamps;
    for (Pixels *colour = batch->colours, *end = colour + batch->count; colour < end;
         colour++, texel++, stamp++) {
        i16x8 pairs[STAMP_PAIRS];
        EACH_PAIR(pair) {
            pairs[pair] = combine(function, pair_of(texel, pair),
                                  flat ? stamp->shape->flat_pair : pair_of(colour, pair));
        }
        const Pixels result = pairs_clamped(pairs);
        const Pixels shade = flat ? pixels_twice(stamp->shape->flat_colour) : *colour;
        *colour = has_alpha ? result : pixels_select(pixels_all(ALPHA_BITS), shade, result);
    }
}

// A flat shade is read from the shape, and needs no stage of its own.
void stage_texture_function(Gs *gs) {
    const TextureMode *texture = &gs->mode.texture;
    Batch *batch = &gs->batch;
    const bool flat = !gs->mode.gouraud;
    if (texture->function != TFX_MODULATE)
        run_texture_function(batch, texture->function, texture->has_alpha, flat);
    else if (flat && texture->has_alpha) run_texture_function(batch, TFX_MODULATE, true, true);
    else if (flat) run_texture_function(batch, TFX_MODULATE, false, true);
    else if (texture->has_alpha) run_texture_function(batch, TFX_MODULATE, true, false);
    else run_texture_function(batch, TFX_MODULATE, false, false);
}

void stage_fog(Gs *gs) {
    Batch *batch = &gs->batch;
    const u16x8 fog_colour = widen_low_u8((u8x16)splat_u32(gs->mode.fog_colour));
    for (uint32_t i = 0; i < batch->count; i++) {
        const Pixels fog = byte_plane_at(&batch->stamps[i].shape->fog, &batch->stamps[i]);
        Pixels *colour = &batch->colours[i];
        i16x8 pairs[STAMP_PAIRS];
        EACH_PAIR(pair) {
            const u16x8 clear = (u16x8)pair_of(&fog, pair);
            pairs[pair] =
                (i16x8)((clear * (u16x8)pair_of(colour, pair) + (256 - clear) * fog_colour) >> 8);
        }
        *colour = pixels_select(pixels_all(ALPHA_BITS), *colour, pairs_clamped(pairs));
    }
}

// With ABE as well as AA1, coverage replaces only an alpha of exactly 1.0.
void stage_coverage(Gs *gs) {
    Batch *batch = &gs->batch;
    const i16x8 always = splat_i16(-!GS_GET(prim_in_force(&gs->state), PRIM, ABE));
    for (uint32_t i = 0; i < batch->count; i++) {
        Pixels *colour = &batch->colours[i];
        const Pixels replaced = pixels_doubled(always | (pixels_alpha(*colour) == FULL_COVERAGE));
        *colour = pixels_select(pixels_and(replaced, splat_u32(ALPHA_BITS)),
                                pixels_all(batch->stamps[i].coverage << 24), *colour);
    }
}
