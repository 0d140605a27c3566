// What the RDP tells a probe. Fragments are read from the planes that drew them.
#include "n64/rdp/pipeline.h"
#include "n64/rdp/walker.h"

static float edge_x(Edge edge, int32_t quarters_down) {
    return ((float)edge.x + (float)edge.slope * (float)quarters_down / 4) / 65536;
}

static void find_corners(PrimitiveEvent *event, const Primitive *primitive) {
    const int32_t start = primitive->top & ~3;
    const float top = (float)primitive->top / 4, bottom = (float)primitive->bottom / 4;
    const bool is_triangle = rdp_is_triangle(primitive->opcode);
    event->shape = is_triangle ? "triangle" : "rectangle";
    event->vertex_count = is_triangle ? 3 : 4;
    event->vertices[0] = (ProbeVertex){edge_x(primitive->major, primitive->top - start), top};
    event->vertices[1] = (ProbeVertex){edge_x(primitive->lower, 0),
                                       is_triangle ? (float)primitive->middle / 4 : top};
    event->vertices[2] =
        (ProbeVertex){edge_x(primitive->lower, primitive->bottom - primitive->middle), bottom};
    event->vertices[3] = (ProbeVertex){event->vertices[0].x, bottom};
}

static const char *why_dropped(const Rdp *rdp, const Primitive *primitive) {
    const int32_t margin = rdp_mode(rdp, MODE_CYCLE_TYPE) >= CYCLE_COPY;
    bool has_lines = false, has_area = false;
    if (rdp_field(rdp->state.last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE) == SIZE_4)
        return "no colour image";
    if (primitive->top >= primitive->bottom) return "no area";
    EACH_LINE(walker, primitive, rdp->state.last[RDP_SET_SCISSOR]) {
        const LineEdges line = line_edges(&walker);
        const i32x4 wide = line.live & (line.right + margin > line.left);
        if (ANY_BIT(wide & (line.right + margin > walker.scissor_left << 14) &
                    (line.left < walker.scissor_right << 14)))
            return nullptr;
        has_lines = true;
        has_area |= ANY_BIT(wide);
    }
    return has_lines && !has_area ? "no area" : "off screen";
}

static void add_setting(PrimitiveEvent *event, const Rdp *rdp, const char *role, RdpOpcode opcode) {
    primitive_add_input(event, (ProbeInput){role, .origin = rdp->state.origins[opcode]});
}

static ProbeInput tmem_input(const Rdp *rdp, const char *role, uint32_t address) {
    return (ProbeInput){role, rdp->tmem->name, address, memory_origin(rdp->tmem, address)};
}

static uint32_t palette_address(uint64_t setting, uint32_t entry) {
    const bool has_own = rdp_field(setting, TILE_SIZE) == SIZE_4;
    return PALETTE_ADDRESS + 8 * (entry + (has_own ? 16 * rdp_field(setting, TILE_PALETTE) : 0));
}

static void add_texture(PrimitiveEvent *event, const Rdp *rdp, uint32_t tile) {
    const uint64_t setting = rdp->state.tiles[tile].setting;
    primitive_add_input(event, tmem_input(rdp, "texture", 8 * rdp_field(setting, TILE_TMEM)));
    if (rdp_mode(rdp, MODE_TLUT))
        primitive_add_input(event, tmem_input(rdp, "palette", palette_address(setting, 0)));
}

static void add_inputs(PrimitiveEvent *event, Pipeline *pipeline) {
    const Rdp *rdp = pipeline->rdp;
    const Plan *plan = pipeline_plan(pipeline);
    const uint32_t cycle_type = rdp_mode(rdp, MODE_CYCLE_TYPE);
    if (cycle_type == CYCLE_FILL) add_setting(event, rdp, "colour", RDP_SET_FILL_COLOR);
    else if (cycle_type == CYCLE_COPY || plan->has_texel[0] || plan->has_texel[1])
        add_texture(event, rdp, pipeline->primitive->tile);
    add_setting(event, rdp, "modes", RDP_SET_OTHER_MODES);
    if (cycle_type >= CYCLE_COPY) return;
    add_setting(event, rdp, "combiner", RDP_SET_COMBINE);
    if (plan_reads(plan, PLANE_PRIMITIVE, CHANNELS))
        add_setting(event, rdp, "colour", RDP_SET_PRIM_COLOR);
    if (plan_reads(plan, PLANE_ENVIRONMENT, CHANNELS))
        add_setting(event, rdp, "colour", RDP_SET_ENV_COLOR);
}

void report_primitive(Pipeline *pipeline, const RdpSource *source) {
    const Rdp *rdp = pipeline->rdp;
    Event event = {EVENT_PRIMITIVE,
                   .primitive = source->shape ? *source->shape : (PrimitiveEvent){}};
    const char *known_shape = event.primitive.shape;
    if (!event.primitive.vertex_count) find_corners(&event.primitive, pipeline->primitive);
    if (known_shape) event.primitive.shape = known_shape;
    event.primitive.dropped = why_dropped(rdp, pipeline->primitive);
    event.primitive.image = rdp_field(rdp->state.last[RDP_SET_COLOR_IMAGE], IMAGE_ADDRESS);
    add_inputs(&event.primitive, pipeline);
    probe_report(rdp->machine->probe, &event);
}

static void report_fragment(const Rdp *rdp, Event *event) {
    const uint64_t image = rdp->state.last[RDP_SET_COLOR_IMAGE];
    const uint32_t row = (uint32_t)event->fragment.y * (rdp_field(image, IMAGE_WIDTH) + 1);
    rdp_show_pixels(rdp, image, row + (uint32_t)event->fragment.x, 1, event->fragment.colour);
    probe_report(rdp->machine->probe, event);
}

void report_plain_fragment(Pipeline *pipeline, int32_t x, int32_t y, const char *stage,
                           uint32_t value, bool written) {
    if (!probe_covers(pipeline->rdp->machine->probe, x, y)) return;
    Event event = {EVENT_FRAGMENT, .fragment = {x, y, written ? nullptr : "alpha compare",
                                                .stage_count = 1, .stages = {{stage, 1, {value}}}}};
    report_fragment(pipeline->rdp, &event);
}

typedef struct {
    Pipeline *pipeline;
    uint32_t lane;
    FragmentEvent *event;
} Fragment;

static int16_t value_in(Fragment fragment, uint32_t plane) {
    return lanes_of(fragment.pipeline, plane)[fragment.lane];
}

static void add_planes(Fragment fragment, const char *name, const uint8_t *planes, uint32_t count) {
    ProbeStage *stage = &fragment.event->stages[fragment.event->stage_count++];
    *stage = (ProbeStage){name, count};
    for (uint32_t i = 0; i < count; i++) stage->values[i] = value_in(fragment, planes[i]);
}

// A channel that nothing reads has not been worked out, and shows as zero.
static void add_color(Fragment fragment, const char *name, PlaneId first) {
    uint8_t planes[CHANNELS];
    for (uint32_t i = 0; i < CHANNELS; i++) {
        const bool known =
            first != PLANE_SHADE || plan_reads(&fragment.pipeline->plan, first + i, 1);
        planes[i] = known ? (uint8_t)(first + i) : PLANE_ZERO;
    }
    add_planes(fragment, name, planes, CHANNELS);
}

static void add_stages(Fragment fragment) {
    const Pipeline *pipeline = fragment.pipeline;
    const Plan *plan = &pipeline->plan;
    static const uint8_t memory[] = {PLANE_MEMORY, PLANE_MEMORY + 1, PLANE_MEMORY + 2,
                                     PLANE_MEMORY_COVERAGE};
    if (plan->has_texel[0] || plan->has_texel[1])
        add_planes(fragment, "st", (uint8_t[]){PLANE_S, PLANE_T}, 2);
    if (plan->has_texel[0]) add_color(fragment, "texel", PLANE_TEXEL_0);
    if (plan->has_texel[1]) add_color(fragment, "texel 1", PLANE_TEXEL_1);
    if (plan->has_shade) add_color(fragment, "shade", PLANE_SHADE);
    if (plan->two_cycles) add_planes(fragment, "first cycle", plan->first_cycle, CHANNELS);
    add_planes(fragment, "combiner", plan->combined, CHANNELS);
    add_planes(fragment, "coverage", (uint8_t[]){PLANE_COVERAGE}, 1);
    if (plan->has_depth)
        fragment.event->stages[fragment.event->stage_count++] =
            (ProbeStage){"depth",
                         1 + plan_mode(pipeline, MODE_Z_COMPARE),
                         {((const int32_t *)pipeline->wide[WIDE_Z])[fragment.lane],
                          plan_mode(pipeline, MODE_Z_COMPARE)
                              ? ((const int32_t *)pipeline->wide[WIDE_MEMORY_Z])[fragment.lane]
                              : 0}};
    if (plan_mode(pipeline, MODE_IMAGE_READ)) add_planes(fragment, "memory", memory, CHANNELS);
    add_planes(fragment, "blend",
               (uint8_t[]){plan->blended[0], plan->blended[1], plan->blended[2], plan->pixel_alpha},
               CHANNELS);
}

// With two textures, or levels of detail, the pipeline no longer knows which texel it was.
static void add_texel(Fragment fragment) {
    const Pipeline *pipeline = fragment.pipeline;
    const Rdp *rdp = pipeline->rdp;
    const Plan *plan = &pipeline->plan;
    if (!plan->has_texel[0] || plan->has_texel[1] || plan->has_lod) return;
    const uint64_t setting = rdp->state.tiles[pipeline->primitive->tile].setting;
    const uint32_t size = rdp_field(setting, TILE_SIZE);
    if (rdp_field(setting, TILE_FORMAT) == FORMAT_YUV) return;
    const uint32_t index = ((const uint16_t *)pipeline->texel_indices[0])[fragment.lane];
    const uint32_t address = (index << MIN(size, SIZE_16)) / 2 % TMEM_BYTES;
    FragmentEvent *event = fragment.event;
    event->inputs[event->input_count++] = tmem_input(rdp, "texel", address);
    if (!rdp_mode(rdp, MODE_TLUT)) return;
    const uint32_t byte = rdp->tmem->bytes[address];
    const uint32_t entry = size != SIZE_4 ? byte : index % 2 ? byte & 15 : byte >> 4;
    event->inputs[event->input_count++] =
        tmem_input(rdp, "palette entry", palette_address(setting, entry));
}

static const char *why_rejected(Fragment fragment) {
    if (value_in(fragment, PLANE_WRITE)) return nullptr;
    if (plan_mode(fragment.pipeline, MODE_Z_COMPARE) && !value_in(fragment, PLANE_DEPTH_PASSED))
        return "depth";
    if (plan_mode(fragment.pipeline, MODE_ALPHA_COMPARE) && !value_in(fragment, PLANE_ALPHA_PASSED))
        return "alpha compare";
    return "coverage";
}

void report_batch(Pipeline *pipeline) {
    EACH_CHUNK(chunk, pipeline) {
        for (int32_t i = 0; i < chunk->count; i++) {
            if (!probe_covers(pipeline->rdp->machine->probe, chunk->x + i, chunk->y)) continue;
            Event event = {EVENT_FRAGMENT, .fragment = {chunk->x + i, chunk->y}};
            const Fragment fragment = {pipeline, (uint32_t)(chunk->at + i), &event.fragment};
            if (!value_in(fragment, PLANE_SAMPLES)) continue;
            event.fragment.rejected = why_rejected(fragment);
            add_stages(fragment);
            add_texel(fragment);
            report_fragment(pipeline->rdp, &event);
        }
    }
}
