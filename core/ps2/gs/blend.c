// The last stage: blend, dither, clamp, mask and write.
#include "ps2/gs/chip.h"

ALWAYS_INLINE i16x8 blend_factor(Equation equation, i16x8 source, i16x8 old, i16x8 fixed) {
    if (equation.factor == BLEND_FIXED) return fixed;
    return pair_alpha(equation.factor == BLEND_SOURCE ? source : old);
}

// (A - B) * C would overflow 16 bits, but (A - B) * (C - 128) does not.
ALWAYS_INLINE i16x8 blend_pair(Equation equation, i16x8 source, i16x8 old, i16x8 fixed) {
    const i16x8 factor = blend_factor(equation, source, old, fixed);
    const i16x8 difference =
        source * equation.difference_source + old * equation.difference_destination;
    return (difference * (factor - 128) >> 7) +
           source * (int16_t)(equation.difference_source + equation.added_source) +
           old * (int16_t)(equation.difference_destination + equation.added_destination);
}

ALWAYS_INLINE bool only_adds(Equation equation) {
    return equation.difference_source == 1 && !equation.difference_destination &&
           equation.added_destination && equation.factor != BLEND_DESTINATION;
}

// Adding with a clamp needs no wide copy of the old pixels.
ALWAYS_INLINE Pixels added_to(const Pixels *old, Equation equation, const Pixels *colour,
                              i16x8 fixed) {
    i16x8 pairs[STAMP_PAIRS];
    EACH_PAIR(pair) {
        const i16x8 source = pair_of(colour, pair);
        pairs[pair] =
            (i16x8)((u16x8)source * (u16x8)blend_factor(equation, source, source, fixed) >> 7);
    }
    const Pixels added = pairs_clamped(pairs);
    return (Pixels){(u32x4)add_saturate_u8((u8x16)old->left, (u8x16)added.left),
                    (u32x4)add_saturate_u8((u8x16)old->right, (u8x16)added.right)};
}

// The alpha that is stored is the source's.
ALWAYS_INLINE Pixels blend_stamp(const BlendMode *mode, Equation equation, bool plain,
                                 const Stamp *stamp, const Pixels *colour, const Pixels *old,
                                 i16x8 fixed) {
    if (plain && only_adds(equation))
        return pixels_select(pixels_all(ALPHA_BITS), *colour,
                             added_to(old, equation, colour, fixed));
    i16x8 pairs[STAMP_PAIRS];
    EACH_PAIR(pair) {
        const i16x8 source = pair_of(colour, pair);
        i16x8 result = blend_pair(equation, source, pair_of(old, pair), fixed);
        if (!plain && mode->per_pixel) result = SELECT(pair_alpha(source) > 127, result, source);
        if (!plain && mode->dithers)
            result += pair_spread(mode->dither[stamp->y / STAMP_HEIGHT % 2], pair);
        pairs[pair] = plain || mode->clamps ? result : result & 255;
    }
    return pixels_select(pixels_all(ALPHA_BITS), *colour, pairs_clamped(pairs));
}

ALWAYS_INLINE Pixels to_16_bits(Pixels pixels) {
    return (Pixels){colour_to_16(pixels.left), colour_to_16(pixels.right)};
}

ALWAYS_INLINE Pixels bits_to_write(const Gs *gs, bool plain, const Stamp *stamp, u32x4 written) {
    const Pixels mask = pixels_and(pixels_doubled(stamp->mask), written);
    if (plain || !gs->mode.test.alpha) return mask;
    return pixels_select(pixels_doubled(gs->batch.failed[stamp - gs->batch.stamps]),
                         pixels_and(mask, splat_u32(gs->mode.blend.written_on_fail)), mask);
}

// `plain` promises a 24-bit or 32-bit frame, clamping, and no FBA, PABE or AFAIL.
ALWAYS_INLINE void run_write(Gs *gs, bool blends, Equation equation, bool plain) {
    const BlendMode *mode = &gs->mode.blend;
    const Surface *frame = gs->mode.frame;
    uint8_t *vram = gs->vram->bytes, *dirty = gs->vram->dirty;
    const bool is_16_bit = !plain && frame->buffer.bits == 16;
    const u32x4 written = splat_u32(mode->written);
    const i16x8 fixed = splat_i16(mode->fixed_factor);
    const Pixels *colour = gs->batch.colours;
    for (const Stamp *stamp = gs->batch.stamps, *end = stamp + gs->batch.count; stamp < end;
         stamp++, colour++) {
        const uint32_t byte = surface_byte(frame, stamp->x, stamp->y);
        Pixels pixels = *colour, mask = bits_to_write(gs, plain, stamp, written), expanded;
        if (blends) {
            if (is_16_bit) {
                const Pixels old = stamp_load(vram, byte, true);
                expanded = (Pixels){colour_from_16(old.left), colour_from_16(old.right)};
            }
            pixels = blend_stamp(mode, equation, plain, stamp, colour,
                                 is_16_bit ? &expanded : (const Pixels *)(vram + byte), fixed);
        }
        if (!plain) pixels = (Pixels){pixels.left | mode->set_bits, pixels.right | mode->set_bits};
        if (is_16_bit) pixels = to_16_bits(pixels), mask = to_16_bits(mask);
        stamp_store(vram, byte, is_16_bit, mask, pixels);
        dirty[byte / PAGE_BYTES] = DIRTY_ALL;
    }
}

static bool is_plain(const Mode *mode) {
    const BlendMode *blend = &mode->blend;
    return mode->frame->buffer.bits != 16 && (blend->clamps || !blend->on) && !blend->set_bits &&
           !blend->per_pixel && (!mode->test.alpha || mode->test.on_fail == FAIL_KEEP);
}

// Runs a loop that has been compiled for `equation`, if that is the mode's.
ALWAYS_INLINE bool try_equation(Gs *gs, Equation equation) {
    if (memcmp(&gs->mode.blend.equation, &equation, sizeof equation) != 0) return false;
    run_write(gs, true, equation, true);
    return true;
}

void stage_write(Gs *gs) {
    const BlendMode *mode = &gs->mode.blend;
    if (!is_plain(&gs->mode)) run_write(gs, mode->on || mode->dithers, mode->equation, false);
    else if (!mode->on) run_write(gs, false, mode->equation, true);
    // Mixing and adding are what most programs do.
    else if (!try_equation(gs, (Equation){1, -1, 0, 1, BLEND_SOURCE}) &&
             !try_equation(gs, (Equation){1, -1, 0, 1, BLEND_FIXED}) &&
             !try_equation(gs, (Equation){1, 0, 0, 1, BLEND_SOURCE}) &&
             !try_equation(gs, (Equation){1, 0, 0, 1, BLEND_FIXED}))
        run_write(gs, true, mode->equation, true);
}
