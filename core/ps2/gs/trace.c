#include "ps2/gs/trace.h"

#include "ps2/gs/sample.h"
#include "ps2/gs/uploads.h"

typedef struct {
    uint32_t stamp, lane;
    FragmentEvent event;
} Fragment;

typedef struct {
    Source position, colour, st, uv;
} VertexSources;

struct Trace {
    Gs *gs;
    VertexSources first, latest[3]; // since the queue was empty, and with the newest last
    uint32_t type;
    bool shape_waits;
    uint32_t count;
    Fragment fragments[BATCH_STAMPS * STAMP_PIXELS];
};

#define EACH_FRAGMENT(fragment, trace)                                \
    for (Fragment *fragment = (trace) ? (trace)->fragments : nullptr; \
         fragment && fragment < (trace)->fragments + (trace)->count; fragment++)

void trace_vertex(Gs *gs) {
    if (!gs->trace) gs->trace = NEW(&gs->machine->arena, Trace);
    Trace *trace = gs->trace;
    const Source *sources = gs->state.sources;
    trace->latest[0] = trace->latest[1];
    trace->latest[1] = trace->latest[2];
    trace->latest[2] =
        (VertexSources){sources[GS_XYZ2], sources[GS_RGBAQ], sources[GS_ST], sources[GS_UV]};
    if (!gs->state.queued) trace->first = trace->latest[2];
}

// `vertex` counts from 1, and is 0 for what holds for the whole shape.
static void add_input(const Gs *gs, PrimitiveEvent *event, const char *role, Source source,
                      uint32_t vertex) {
    const Memory *memory = source.origin == ORIGIN_BOARD ? nullptr : gs->source_memory;
    primitive_add_input(event, (ProbeInput){role, memory ? memory->name : nullptr, source.address,
                                            source.origin, QUADWORD, (uint8_t)vertex});
}

static void add_vertex_inputs(const Gs *gs, PrimitiveEvent *event) {
    const Mode *mode = &gs->mode;
    const Trace *trace = gs->trace;
    for (uint32_t vertex = 1, count = gs->state.queued; vertex <= count; vertex++) {
        const bool is_hub = vertex == 1 && trace->type == GS_TRIANGLE_FAN;
        const VertexSources *sources = is_hub ? &trace->first : &trace->latest[2 - count + vertex];
        add_input(gs, event, "position", sources->position, vertex);
        if (mode->gouraud || vertex == count)
            add_input(gs, event, "colour", sources->colour, mode->gouraud ? vertex : 0);
        if (mode->textured)
            add_input(gs, event, "texture coordinates",
                      mode->texture.uses_uv ? sources->uv : sources->st, vertex);
    }
}

static void add_mode_inputs(const Gs *gs, PrimitiveEvent *event) {
    const Mode *mode = &gs->mode;
    const Source *of_context = gs->state.sources + mode->context;
    add_input(gs, event, "mode", gs->state.sources[GS_PRIM], 0);
    if (mode->textured) add_input(gs, event, "texture", of_context[GS_TEX0_1], 0);
    if (mode->blend.on) add_input(gs, event, "blend", of_context[GS_ALPHA_1], 0);
    add_input(gs, event, "tests", of_context[GS_TEST_1], 0);
    add_input(gs, event, "offset", of_context[GS_XYOFFSET_1], 0);
    add_input(gs, event, "scissor", of_context[GS_SCISSOR_1], 0);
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
        event.primitive.vertices[i] =
            (ProbeVertex){(float)point.x / 16, (float)point.y / 16, (float)vertex->z};
        const float q = float_from_bits(GS_GET(vertex->rgbaq, RGBAQ, Q));
        if (gs->mode.textured && !gs->mode.texture.uses_uv && q > 0 && q != 1)
            event.primitive.vertices[i].w = 1 / q;
    }
    add_vertex_inputs(gs, &event.primitive);
    add_mode_inputs(gs, &event.primitive);
    probe_report(gs->machine->probe, &event);
}

void trace_begin_shape(Gs *gs, uint32_t type) {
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
    report_shape(gs, nullptr);
    if (!trace || !probe_wants(probe, EVENT_FRAGMENT)) return nullptr;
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
    return trace->count ? trace : nullptr;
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

// The stored texel that a coordinate, in sixteenths, falls in.
static uint32_t texel_along(TextureAxis axis, Limits limits, int32_t coordinate) {
    const int32_t texel =
        limits.repeats ? coordinate >> 4 : clamp(coordinate >> 4, limits.low, limits.high);
    return ((uint32_t)texel & axis.mask) | axis.bits;
}

static void add_fragment_input(Fragment *fragment, ProbeInput input) {
    if (input.memory || input.origin) fragment->event.inputs[fragment->event.input_count++] = input;
}

// Of the texels that a filter mixes, this is the one that weighs most in the finer level.
static void add_texel_inputs(const Gs *gs, Fragment *fragment, int32_t u, int32_t v,
                             int32_t number) {
    const Level *level = &gs->mode.texture.levels[number];
    const Buffer buffer =
        buffer_at(gs->swizzles, level->key.block, level->key.width, level->key.psm);
    const uint32_t x = texel_along(level->key.u, level->u, u >> number),
                   y = texel_along(level->key.v, level->v, v >> number);
    const Uploaded texel = uploads_find(gs, &buffer, x, y);
    add_fragment_input(fragment,
                       (ProbeInput){texel.issuer ? "texel" : "texel, which no upload has left",
                                    gs->vram->name, texel.address, texel.writer});
    add_fragment_input(fragment, (ProbeInput){"texel's upload", .origin = texel.director});
    add_fragment_input(fragment, (ProbeInput){"texel's kick", .origin = texel.issuer});
    if (buffer.bits > 8) return;
    const Uploaded entry =
        uploads_find_entry(gs, palette_place(context_register(gs, GS_TEX0_1),
                                             buffer_read(&buffer, gs->vram->bytes, x, y)));
    const Origin tex0 = gs->state.sources[GS_TEX0_1 + gs->mode.context].origin;
    const char *role = entry.issuer ? "palette entry" : "palette entry, which no upload has left";
    add_fragment_input(
        fragment, entry.issuer || entry.address
                      ? (ProbeInput){role, gs->vram->name, entry.address, entry.writer}
                      : (ProbeInput){"palette, which no TEX0's CLD has loaded", .origin = tex0});
    add_fragment_input(fragment, (ProbeInput){"palette's upload", .origin = entry.director});
}

// "uv" is U and V in sixteenths of a texel, then with mipmaps the level in sixteenths.
void trace_texels(Trace *trace) {
    EACH_FRAGMENT (fragment, trace) {
        const Batch *batch = &trace->gs->batch;
        const TextureMode *mode = &trace->gs->mode.texture;
        const Coordinates at = coordinates_of(mode, &batch->stamps[fragment->stamp]);
        const uint32_t lane = fragment->lane;
        const int32_t u = rounded_lane(at.u, lane), v = rounded_lane(at.v, lane);
        const int32_t level = mode->uses_lod ? MAX(batch->levels[fragment->stamp][lane], 0) : 0;
        add_stage(fragment, (ProbeStage){"uv", mode->uses_lod ? 3 : 2, {u, v, level}});
        add_texel_inputs(trace->gs, fragment, u, v, level / 16);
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
