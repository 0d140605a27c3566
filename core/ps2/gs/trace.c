#include "ps2/gs/trace.h"

#include "ps2/gs/sample.h"

typedef struct {
    uint32_t stamp, lane;
    FragmentEvent event;
} Fragment;

struct Trace {
    Gs *gs;
    uint32_t type;
    bool shape_waits;
    uint32_t count;
    Fragment fragments[BATCH_STAMPS * STAMP_PIXELS];
};

#define EACH_FRAGMENT(fragment, trace)                             \
    for (Fragment *fragment = (trace) ? (trace)->fragments : NULL; \
         fragment && fragment < (trace)->fragments + (trace)->count; fragment++)

static void add_input(const Gs *gs, PrimitiveEvent *event, const char *role, uint32_t address) {
    const Source source = gs->state.sources[address];
    event->inputs[event->input_count++] =
        (ProbeInput){role, source.origin == ORIGIN_BOARD ? NULL : gs->source_memory, source.address,
                     source.origin};
}

static void add_inputs(const Gs *gs, PrimitiveEvent *event) {
    const Mode *mode = &gs->mode;
    add_input(gs, event, "position", GS_XYZ2);
    add_input(gs, event, "colour", GS_RGBAQ);
    add_input(gs, event, "mode", GS_PRIM);
    if (mode->textured) {
        add_input(gs, event, "texture", GS_TEX0_1 + mode->context);
        add_input(gs, event, "texture coordinates", mode->texture.uses_uv ? GS_UV : GS_ST);
    }
    if (mode->blend.on) add_input(gs, event, "blend", GS_ALPHA_1 + mode->context);
    add_input(gs, event, "tests", GS_TEST_1 + mode->context);
}

static void report_shape(Gs *gs, const char *dropped) {
    static const char *const shapes[] = {"point",    "line",     "line",   "triangle",
                                         "triangle", "triangle", "sprite", "reserved"};
    if (!gs->trace || !gs->trace->shape_waits) return;
    gs->trace->shape_waits = false;
    Event event = {EVENT_PRIMITIVE,
                   .primitive = {shapes[gs->trace->type], dropped, gs->mode.frame->buffer.base / 2,
                                 gs->state.queued}};
    for (uint32_t i = 0; i < gs->state.queued; i++) {
        const Vertex *vertex = &gs->state.queue[i];
        const Point point = window_point(gs, vertex);
        event.primitive.vertices[i] = (ProbeVertex){(float)point.x / 16, (float)point.y / 16,
                                                    (float)vertex->z, vertex->origin};
        const float q = float_from_bits(GS_GET(vertex->rgbaq, RGBAQ, Q));
        if (gs->mode.textured && !gs->mode.texture.uses_uv && q > 0 && q != 1)
            event.primitive.vertices[i].w = 1 / q;
    }
    add_inputs(gs, &event.primitive);
    probe_report(gs->machine->probe, &event);
}

void trace_begin_shape(Gs *gs, uint32_t type) {
    if (!gs->trace) gs->trace = NEW(&gs->machine->arena, Trace);
    gs->trace->gs = gs;
    gs->trace->type = type;
    gs->trace->shape_waits = true;
}

void trace_end_shape(Gs *gs, Outcome outcome) {
    static const char *const reasons[] = {
        [DRAWN] = "covers no pixel",
        [DROPPED_BY_ADC] = "ADC set",
        [DROPPED_OFF_SCREEN] = "off screen",
        [DROPPED_NO_AREA] = "no area",
        [DROPPED_BETWEEN_PIXELS] = "covers no pixel",
    };
    report_shape(gs, reasons[outcome]);
}

Trace *trace_batch(Gs *gs) {
    const Probe *probe = gs->machine->probe;
    Trace *trace = gs->trace;
    report_shape(gs, NULL);
    if (!trace || !probe_wants(probe, EVENT_FRAGMENT)) return NULL;
    trace->count = 0;
    for (uint32_t i = 0; i < gs->batch.count; i++) {
        const Stamp *stamp = &gs->batch.stamps[i];
        if (stamp->y + STAMP_HEIGHT <= probe->top || stamp->y >= probe->bottom) continue;
        for (uint32_t lane = 0; lane < STAMP_PIXELS; lane++) {
            const int32_t x = stamp->x + STAMP_X[lane], y = stamp->y + STAMP_Y[lane];
            if (stamp->mask[lane] && probe_covers(probe, x, y))
                trace->fragments[trace->count++] = (Fragment){i, lane, {x, y}};
        }
    }
    return trace->count ? trace : NULL;
}

static void add_stage(Fragment *fragment, ProbeStage stage) {
    if (fragment->event.stage_count < PROBE_STAGES)
        fragment->event.stages[fragment->event.stage_count++] = stage;
}

static void add_colour(Fragment *fragment, const char *name, uint32_t c) {
    add_stage(fragment, (ProbeStage){name, 4, {c & 255, c >> 8 & 255, c >> 16 & 255, c >> 24}});
}

void trace_colours(Trace *trace, const char *stage, const Pixels *colours) {
    EACH_FRAGMENT (fragment, trace)
        add_colour(fragment, stage, pixels_lane(colours[fragment->stamp], fragment->lane));
}

static int32_t rounded_lane(Floats floats, uint32_t lane) {
    return rounded(lane < 4 ? floats.left : floats.right)[lane % 4];
}

static Coordinates coordinates_of(const TextureMode *mode, const Stamp *stamp) {
    if (!mode->upright) {
        const f32x4 corner = corner_of(stamp);
        return coordinates_at(stamp, &corner, mode->perspective);
    }
    const f32x4 u = upright_coordinates_at(stamp).left, v = upright_coordinates_at(stamp).right;
    return (Coordinates){{SHUFFLE(u, u, 0, 1, 0, 1), SHUFFLE(u, u, 2, 3, 2, 3)}, {v, v}};
}

// "uv" is U and V in sixteenths of a texel, then with mipmaps the level in sixteenths.
void trace_texels(Trace *trace) {
    EACH_FRAGMENT (fragment, trace) {
        const Batch *batch = &trace->gs->batch;
        const TextureMode *mode = &trace->gs->mode.texture;
        const Coordinates at = coordinates_of(mode, &batch->stamps[fragment->stamp]);
        const uint32_t lane = fragment->lane;
        add_stage(fragment, (ProbeStage){"uv",
                                         mode->uses_lod ? 3 : 2,
                                         {rounded_lane(at.u, lane), rounded_lane(at.v, lane),
                                          MAX(batch->levels[fragment->stamp][lane], 0)}});
        add_colour(fragment, "texel", pixels_lane(batch->texels[fragment->stamp], lane));
    }
}

static uint32_t stored(const Gs *gs, const Surface *surface, const Fragment *fragment) {
    return buffer_read(&surface->buffer, gs->vram->bytes, fragment->event.x, fragment->event.y);
}

static uint32_t stored_colour(const Gs *gs, const Fragment *fragment) {
    const uint32_t pixel = stored(gs, gs->mode.frame, fragment), bits = gs->mode.frame->buffer.bits;
    if (bits == 16) return colour_from_16(splat_u32(pixel))[0];
    return bits == 24 ? pixel | 0x80U << 24 : pixel;
}

// "depth" is the fragment's, then the buffer's.
void trace_depth(Trace *trace) {
    EACH_FRAGMENT (fragment, trace) {
        const Mode *mode = &trace->gs->mode;
        const Stamp *stamp = &trace->gs->batch.stamps[fragment->stamp];
        const uint32_t depth =
            mode->sloped ? pixels_lane(depth_plane_at(&stamp->shape->depth, stamp, mode->lines),
                                       fragment->lane)
                         : stamp->shape->flat_depth[0];
        add_stage(fragment, (ProbeStage){"depth",
                                         2,
                                         {MIN(depth, ~0U >> (32 - mode->depth->buffer.bits)),
                                          stored(trace->gs, mode->depth, fragment)}});
    }
}

void trace_memory(Trace *trace) {
    EACH_FRAGMENT (fragment, trace)
        add_colour(fragment, "memory", stored_colour(trace->gs, fragment));
}

void trace_test(Trace *trace, const char *test) {
    EACH_FRAGMENT (fragment, trace) {
        if (!fragment->event.rejected &&
            !trace->gs->batch.stamps[fragment->stamp].mask[fragment->lane])
            fragment->event.rejected = test;
    }
}

void trace_report(Trace *trace) {
    EACH_FRAGMENT (fragment, trace) {
        const Gs *gs = trace->gs;
        const uint32_t colour = stored_colour(gs, fragment);
        if (gs->mode.test.alpha && gs->mode.test.on_fail == FAIL_DEPTH_ONLY &&
            gs->batch.failed[fragment->stamp][fragment->lane])
            fragment->event.rejected = "alpha test";
        if (gs->mode.blend.on && !fragment->event.rejected) add_colour(fragment, "blend", colour);
        store_le32(fragment->event.colour, colour | ALPHA_BITS);
        probe_report(gs->machine->probe, &(Event){EVENT_FRAGMENT, .fragment = fragment->event});
    }
}
