// What a real GS would spend, from its published rates. This is a lower bound, not a measurement.
//
// It draws a cell of 8 by 2 pixels in a cycle, or 4 by 2 with a texture, and stalls at each change
// of page by an amount that no source gives, so those are counted apart.
#include "ps2/gs/chip.h"

void estimate_stamps(Gs *gs) {
    Estimate estimate = gs->state.estimate;
    const uint32_t cell_mask = gs->mode.textured ? ~0U : ~7U;
    const uint32_t page_mask = ~0U << 16 << gs->mode.frame->buffer.swizzle->height_shift | 0xffc0;
    for (uint32_t i = gs->estimated; i < gs->batch.count; i++) {
        const uint32_t place = (uint32_t)(gs->batch.stamps[i].x | gs->batch.stamps[i].y << 16);
        estimate.cells += (place & cell_mask) != estimate.cell;
        estimate.page_changes += (place & page_mask) != estimate.page;
        estimate.cell = place & cell_mask;
        estimate.page = place & page_mask;
    }
    gs->estimated = gs->batch.count;
    gs->state.estimate = estimate;
}

void estimate_shape(Gs *gs) {
    estimate_stamps(gs);
    const Mode *mode = &gs->mode;
    Estimate *estimate = &gs->state.estimate;
    const bool trilinear =
        mode->textured && mode->texture.uses_lod && mode->texture.mipmap == MIPMAP_LINEAR;
    const uint32_t set_up = mode->gouraud || mode->textured ? 4 : 2;
    estimate->cycles += MAX(estimate->cells << trilinear, MAX(gs->state.writes, set_up));
    estimate->cells = gs->state.writes = 0;
    estimate->cell = ~0U;
}
