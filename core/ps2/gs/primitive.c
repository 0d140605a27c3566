// The vertex queue, which turns vertices into shapes.
#include "ps2/gs/notes.h"
#include "ps2/gs/raster.h"
#include "ps2/gs/trace.h"

// Type 7 is reserved: it takes vertices and draws nothing.
static const uint8_t vertices_needed[8] = {1, 2, 2, 3, 3, 3, 2, 1};

static Outcome draw_triangle(Gs *gs, const Vertex *queue) {
    const Outcome outcome = raster_triangle(gs, &queue[0], &queue[1], &queue[2]);
    if (UNLIKELY(gs->mode.smooth) && outcome == DRAWN)
        for (int i = 0; i < 3; i++)
            raster_fringe(gs, &queue[i], &queue[(i + 1) % 3], &queue[(i + 2) % 3], &queue[2]);
    return outcome;
}

ALWAYS_INLINE Outcome rasterise(Gs *gs, uint32_t type, const Vertex *queue) {
    switch (type) {
    case GS_POINT: return raster_point(gs, &queue[0]);
    case GS_LINE:
    case GS_LINE_STRIP: return raster_line(gs, &queue[0], &queue[1]);
    case GS_SPRITE: return raster_sprite(gs, &queue[0], &queue[1]);
    case GS_TRIANGLE:
    case GS_TRIANGLE_STRIP:
    case GS_TRIANGLE_FAN: return draw_triangle(gs, queue);
    default: return DROPPED_NO_AREA;
    }
}

ALWAYS_INLINE void draw(Gs *gs, uint32_t type, bool draws) {
    const bool traced = probe_wants(gs->machine->probe, EVENT_PRIMITIVE | EVENT_FRAGMENT);
    if (!gs->mode.ready) mode_resolve(gs);
    if (UNLIKELY(traced)) trace_begin_shape(gs, type);
    gs->state.work += WORK_SHAPE;
    const Outcome outcome = draws ? rasterise(gs, type, gs->state.queue) : DROPPED_BY_ADC;
    if (gs->machine->program) notes_shape(gs, outcome);
    if (gs->machine->keep_origins && draws) estimate_shape(gs);
    if (UNLIKELY(traced || gs->mode.one_at_a_time)) gs_flush(gs);
    if (UNLIKELY(traced)) trace_end_shape(gs, outcome);
}

void gs_vertex(Gs *gs, uint64_t position, bool draws) {
    GsState *state = &gs->state;
    const uint64_t *registers = state->registers;
    const uint32_t type = GS_GET(registers[GS_PRIM], PRIM, PRIM);
    gs_keep(gs, GS_XYZ2, position);
    if (UNLIKELY(gs->machine->probe)) trace_vertex(gs);
    state->queue[state->queued++] = (Vertex){
        .x = (int32_t)GS_GET(position, XYZ, X),
        .y = (int32_t)GS_GET(position, XYZ, Y),
        .z = GS_GET(position, XYZ, Z),
        .fog = GS_GET(registers[GS_FOG], FOG, F),
        .rgbaq = registers[GS_RGBAQ],
        .st = registers[GS_ST],
        .uv = (uint32_t)registers[GS_UV],
    };
    if (state->queued < vertices_needed[type]) return;
    draw(gs, type, draws);
    if (type == GS_LINE_STRIP || type == GS_TRIANGLE_STRIP) state->queue[0] = state->queue[1];
    if (type == GS_TRIANGLE_STRIP || type == GS_TRIANGLE_FAN) state->queue[1] = state->queue[2];
    const bool chained =
        type == GS_LINE_STRIP || type == GS_TRIANGLE_STRIP || type == GS_TRIANGLE_FAN;
    state->queued = chained ? state->queued - 1 : 0;
}
