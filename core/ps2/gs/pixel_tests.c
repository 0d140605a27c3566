// The alpha, destination alpha and depth tests.
#include "ps2/gs/chip.h"

void stage_alpha_test(Gs *gs) {
    const TestMode *test = &gs->mode.test;
    Batch *batch = &gs->batch;
    const i16x8 low = splat_i16(test->low), high = splat_i16(test->high);
    const i16x8 on = splat_i16(-test->alpha), inverted = splat_i16(-test->inverted);
    const i16x8 drops = splat_i16(-(test->on_fail == FAIL_KEEP));
    const i16x8 spares_depth = splat_i16(-(test->on_fail != FAIL_DEPTH_ONLY));
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        Stamp *stamp = &batch->stamps[i];
        const i16x8 alpha = pixels_alpha(batch->colours[i]);
        const i16x8 failed = (((alpha < low) | (alpha > high)) ^ inverted) & on;
        stamp->mask &= ~(failed & drops);
        batch->failed[i] = failed;
        batch->keeps_depth[i] =
            (failed & spares_depth) | splat_i16(-(stamp->coverage != FULL_COVERAGE));
    }
}

void stage_destination_test(Gs *gs) {
    const Surface *frame = gs->mode.frame;
    const bool is_16_bit = frame->buffer.bits == 16;
    const int shift = is_16_bit ? 16 : 0;
    const i16x8 wants_clear = splat_i16(-!gs->mode.test.destination_bit);
    for (uint32_t i = 0; i < gs->batch.count; i++) {
        Stamp *stamp = &gs->batch.stamps[i];
        const Pixels old =
            stamp_load(gs->vram->bytes, surface_byte(frame, stamp->x, stamp->y), is_16_bit);
        const i16x8 top = narrow_to_i16((i32x4)(old.left << shift), (i32x4)(old.right << shift));
        stamp->mask &= (top >> 15) ^ wants_clear;
    }
}

ALWAYS_INLINE i32x4 depth_passes(DepthTest test, u32x4 depth, u32x4 old) {
    if (test == DEPTH_GEQUAL) return max_u32(depth, old) == depth;
    if (test == DEPTH_GREATER) return max_u32(depth, old) != old;
    return splat_i32(-(test == DEPTH_ALWAYS));
}

// `plain` promises a 24-bit or 32-bit buffer, no lines, and no other test.
// Returns how many stamps are wholly hidden.
ALWAYS_INLINE uint32_t run_depth(Gs *gs, DepthTest test, bool sloped, bool plain, bool late) {
    Batch *batch = &gs->batch;
    const Surface *surface = gs->mode.depth;
    uint8_t *vram = gs->vram->bytes, *dirty = gs->vram->dirty;
    const bool is_16_bit = !plain && surface->buffer.bits == 16, lines = !plain && gs->mode.lines;
    const bool writes = gs->mode.test.writes_depth;
    const u32x4 most = splat_u32(~0U >> (32 - surface->buffer.bits));
    uint32_t hidden = 0;
    for (Stamp *stamp = batch->stamps, *end = stamp + batch->count; stamp < end; stamp++) {
        const uint32_t byte = surface_byte(surface, stamp->x, stamp->y);
        const Pixels old = pixels_and(stamp_load(vram, byte, is_16_bit), most);
        Pixels depth = sloped ? depth_plane_at(&stamp->shape->depth, stamp, lines)
                              : pixels_twice(stamp->shape->flat_depth);
        depth = (Pixels){min_u32(depth.left, most), min_u32(depth.right, most)};
        i16x8 mask = stamp->mask;
        if (test != DEPTH_ALWAYS)
            mask &= narrow_to_i16(depth_passes(test, depth.left, old.left),
                                  depth_passes(test, depth.right, old.right));
        if (writes) {
            const i16x8 written = late ? mask & ~batch->keeps_depth[stamp - batch->stamps] : mask;
            stamp_store(vram, byte, is_16_bit, pixels_and(pixels_doubled(written), most), depth);
            dirty[byte / PAGE_BYTES] = DIRTY_ALL;
        }
        if (test == DEPTH_ALWAYS) continue;
        stamp->mask = mask;
        hidden += !ANY_BIT(mask);
    }
    return hidden;
}

static uint32_t test_depth(Gs *gs, bool late) {
    const Mode *mode = &gs->mode;
    const DepthTest test = mode->test.depth;
    if (!late && mode->depth->buffer.bits != 16 && !mode->lines) {
        if (test == DEPTH_GEQUAL && mode->sloped)
            return run_depth(gs, DEPTH_GEQUAL, true, true, false);
        if (test == DEPTH_GEQUAL) return run_depth(gs, DEPTH_GEQUAL, false, true, false);
        if (test == DEPTH_ALWAYS && !mode->sloped)
            return run_depth(gs, DEPTH_ALWAYS, false, true, false);
    }
    return run_depth(gs, test, mode->sloped, false, late);
}

static void drop_hidden(Batch *batch) {
    Stamp *kept = batch->stamps;
    for (const Stamp *stamp = kept, *end = kept + batch->count; stamp < end; stamp++) {
        *kept = *stamp;
        kept += ANY_BIT(stamp->mask);
    }
    batch->count = (uint32_t)(kept - batch->stamps);
}

void stage_depth(Gs *gs, bool late, bool drops_hidden) {
    // Dropping a stamp costs about a tenth as much as texturing one.
    const uint32_t hidden = test_depth(gs, late);
    if (drops_hidden && hidden * (gs->mode.textured ? 10 : 3) > gs->batch.count)
        drop_hidden(&gs->batch);
}
