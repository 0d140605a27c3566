// F3DEX2's triangles: rejected, clipped, culled, and sent to the RDP.
#include "n64/gbi/microcode.h"

// Each plane adds a corner to a convex polygon. Rounding may dent one, so there is room for more.
enum { MOST_CORNERS = 16 };

typedef struct {
    Vertex corners[MOST_CORNERS];
    uint32_t count;
} Polygon;

static const char *const clip_reasons[CLIP_PLANES] = {
    "clipped: before the near plane", "clipped: beyond the far plane", "clipped: above the view",
    "clipped: right of the view",     "clipped: below the view",       "clipped: left of the view",
};

static Corner corner_of(const Vertex *vertex, const Vertex *colored, double nearest_w) {
    // Half of 1/w, scaled to the nearest corner's.
    const double q = nearest_w / MAX(vertex->clip[3], SMALLEST_W) / 2;
    return (Corner){vertex->x,
                    vertex->y,
                    {colored->color[0] + 0.5, colored->color[1] + 0.5, colored->color[2] + 0.5,
                     vertex->color[3] + 0.5, vertex->s * q, vertex->t * q, INT16_MAX * q,
                     vertex->z * 32}};
}

static uint64_t triangle_head(const Geometry *geometry) {
    const uint32_t opcode = RDP_TRIANGLE | (geometry->mode & G_SHADE ? TRIANGLE_SHADE : 0) |
                            (geometry->texture & 2 ? TRIANGLE_TEXTURE : 0) |
                            (geometry->mode & G_ZBUFFER ? TRIANGLE_DEPTH : 0);
    return rdp_word(opcode) | rdp_put(TRI_TILE, geometry->texture >> 8) |
           rdp_put(TRI_MAX_LEVEL, geometry->texture >> 11);
}

// Returns nullptr, or why it draws nothing. `first` gives a flat triangle its colour.
static const char *draw_visible(Gbi *gbi, const Vertex *const vertices[3], const Vertex *first,
                                const PrimitiveEvent *shape) {
    const Geometry *geometry = &gbi->state.geometry;
    const double nearest_w =
        MAX(MIN(MIN(vertices[0]->clip[3], vertices[1]->clip[3]), vertices[2]->clip[3]), SMALLEST_W);
    Corner corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = corner_of(vertices[i], geometry->mode & G_SHADING_SMOOTH ? vertices[i] : first,
                               nearest_w);
    const int64_t area = winding(&corners[0], &corners[1], &corners[2]);
    if (!area) return "no area";
    if (geometry->mode & (area > 0 ? G_CULL_BACK : G_CULL_FRONT)) return "culled";
    gbi_send_triangle(gbi, triangle_head(geometry),
                      (const Corner *const[]){&corners[0], &corners[1], &corners[2]}, shape);
    return nullptr;
}

static double mix(double from, double to, double part) {
    return from + (to - from) * part;
}

// Always from the inside out, so that two triangles cut their shared edge at the same point.
static Vertex cut_edge(const GbiState *state, const Vertex *inside, const Vertex *outside,
                       double part) {
    Vertex cut = {.s = mix(inside->s, outside->s, part), .t = mix(inside->t, outside->t, part)};
    for (int i = 0; i < 4; i++) {
        cut.clip[i] = mix(inside->clip[i], outside->clip[i], part);
        cut.color[i] = mix(inside->color[i], outside->color[i], part);
    }
    project_vertex(state, &cut);
    return cut;
}

static void clip_polygon(const GbiState *state, const Polygon *from, Polygon *to, int plane) {
    to->count = 0;
    for (uint32_t i = 0; i < from->count && to->count + 2 <= MOST_CORNERS; i++) {
        const Vertex *before = &from->corners[i ? i - 1 : from->count - 1],
                     *here = &from->corners[i];
        const double was = plane_distance(before->clip, plane, state->geometry.clip_ratio);
        const double is = plane_distance(here->clip, plane, state->geometry.clip_ratio);
        if (was >= 0 && is < 0)
            to->corners[to->count++] = cut_edge(state, before, here, was / (was - is));
        if (was < 0 && is >= 0)
            to->corners[to->count++] = cut_edge(state, here, before, is / (is - was));
        if (is >= 0) to->corners[to->count++] = *here;
    }
}

static const char *draw_clipped(Gbi *gbi, const Vertex *const vertices[3],
                                const PrimitiveEvent *shape) {
    Polygon polygons[2];
    polygons[0].count = 3;
    for (int i = 0; i < 3; i++) polygons[0].corners[i] = *vertices[i];
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        clip_polygon(&gbi->state, &polygons[plane & 1], &polygons[~plane & 1], plane);
    const Polygon *polygon = &polygons[CLIP_PLANES & 1];
    const char *why = "clipped";
    for (uint32_t i = 0; i + 2 < polygon->count; i++) {
        const Vertex *const piece[] = {&polygon->corners[i], &polygon->corners[i + 1],
                                       &polygon->corners[polygon->count - 1]};
        const char *piece_why = draw_visible(gbi, piece, vertices[0], shape);
        if (why) why = piece_why;
    }
    gbi->state.work += CLIP_PLANES;
    return why;
}

static void describe_vertex(const Gbi *gbi, PrimitiveEvent *shape, const Vertex *vertex) {
    const Geometry *geometry = &gbi->state.geometry;
    const struct {
        const char *role;
        uint8_t offset, size;
        bool is_used;
    } fields[] = {
        {"position", 0, VERTEX_TEXTURE, true},
        {"texture coordinates", VERTEX_TEXTURE, 4, geometry->texture & 2},
        {geometry->mode & G_LIGHTING ? "normal" : "colour", VERTEX_COLOR, 4, true},
    };
    shape->vertices[shape->vertex_count++] = (ProbeVertex){
        (float)vertex->x / 4, (float)vertex->y / 4, (float)vertex->z, (float)vertex->clip[3]};
    for (size_t i = 0; vertex->is_loaded && i < COUNT_OF(fields); i++) {
        ProbeInput input =
            record_input(gbi, fields[i].role,
                         (Record){.address = vertex->address + fields[i].offset}, fields[i].size);
        input.vertex = (uint8_t)shape->vertex_count;
        if (fields[i].is_used) primitive_add_input(shape, input);
    }
}

static void describe_matrix(const Gbi *gbi, PrimitiveEvent *shape, const char *role,
                            uint32_t address) {
    const ProbeInput input = record_input(gbi, role, (Record){.address = address}, MATRIX_BYTES);
    if (address && input.origin != ORIGIN_BOARD) primitive_add_input(shape, input);
}

static NOINLINE const PrimitiveEvent *describe(const Gbi *gbi, PrimitiveEvent *shape,
                                               const Vertex *const vertices[3]) {
    *shape = (PrimitiveEvent){"triangle", .input_count = 1,
                              .inputs = {{"vertex load", .origin = vertices[0]->loader}}};
    for (int i = 0; i < 3; i++) describe_vertex(gbi, shape, vertices[i]);
    describe_matrix(gbi, shape, "model view", gbi->state.model_view.loaded);
    describe_matrix(gbi, shape, "model view's last factor", gbi->state.model_view.factor);
    describe_matrix(gbi, shape, "projection", gbi->state.projection.loaded);
    describe_matrix(gbi, shape, "projection's last factor", gbi->state.projection.factor);
    return shape;
}

void draw_triangle(Gbi *gbi, uint32_t slots) {
    const Vertex *vertices[3];
    uint32_t all_outside = UINT32_MAX, any_outside = 0;
    for (uint32_t i = 0; i < 3; i++) {
        vertices[i] = vertex_in_slot(gbi, bit_field(slots, 17 - 8 * i, 7));
        all_outside &= vertices[i]->outside_view;
        any_outside |= vertices[i]->outside_guard;
    }
    PrimitiveEvent storage;
    const PrimitiveEvent *shape = gbi_is_watched(gbi) ? describe(gbi, &storage, vertices) : nullptr;
    const char *why = all_outside   ? clip_reasons[__builtin_ctz(all_outside)]
                      : any_outside ? draw_clipped(gbi, vertices, shape)
                                    : draw_visible(gbi, vertices, vertices[0], shape);
    if (why) gbi_report_dropped(gbi, shape, why);
}
