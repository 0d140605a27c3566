// The order of the stages that take a batch from stamps to memory.
#include "ps2/gs/trace.h"

// A texture that nothing alters needs no shade and no texture function.
static bool texel_is_colour(const Gs *gs) {
    const TextureMode *texture = &gs->mode.texture;
    if (!gs->mode.textured || !texture->has_alpha) return false;
    return texture->function == TFX_DECAL ||
           (texture->function == TFX_MODULATE && !gs->batch.tinted);
}

static void find_colours(Gs *gs, Trace *trace) {
    if (texel_is_colour(gs) && !trace) {
        stage_sample(gs, gs->batch.colours);
    } else {
        if (gs->mode.gouraud || !gs->mode.textured || trace) stage_shade(gs);
        trace_colours(trace, "shade", gs->batch.colours);
        if (gs->mode.textured) {
            stage_sample(gs, gs->batch.texels);
            trace_texels(trace);
            stage_texture_function(gs);
            trace_colours(trace, "texture function", gs->batch.colours);
        }
    }
    if (gs->mode.fogged) {
        stage_fog(gs);
        trace_colours(trace, "fog", gs->batch.colours);
    }
    if (gs->mode.smooth) {
        stage_coverage(gs);
        trace_colours(trace, "coverage", gs->batch.colours);
    }
}

static void test_depth(Gs *gs, Trace *trace, bool late) {
    if (!gs->mode.test.uses_depth) return;
    trace_depth(trace);
    stage_depth(gs, late, !late && !trace);
    trace_test(trace, "depth test");
}

static void test_late(Gs *gs, Trace *trace) {
    stage_alpha_test(gs);
    trace_test(trace, "alpha test");
    if (gs->mode.test.destination) {
        stage_destination_test(gs);
        trace_test(trace, "destination alpha test");
    }
    test_depth(gs, trace, true);
}

static void draw_batch(Gs *gs, Trace *trace) {
    // Where depth is the only test it comes first, and hidden stamps cost no more.
    const bool late = gs->mode.test.alpha || gs->mode.test.destination || gs->mode.smooth;
    if (!late) test_depth(gs, trace, false);
    if (!gs->batch.count) return;
    find_colours(gs, trace);
    if (late) test_late(gs, trace);
    trace_memory(trace);
    stage_write(gs);
    trace_report(trace);
}

void gs_flush(Gs *gs) {
    if (!gs->batch.count) return;
    if (gs->machine->keep_origins) estimate_stamps(gs);
    if (gs_spend(gs, gs->batch.count * gs->mode.stamp_work))
        draw_batch(gs, gs->machine->probe ? trace_batch(gs) : nullptr);
    gs->batch.count = gs->estimated = 0;
}
