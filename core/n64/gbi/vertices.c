// F3DEX2's vertices, which are transformed, lit, fogged and scaled once, when they are loaded.
#include "n64/gbi/microcode.h"

double plane_distance(const double clip[4], int plane, double ratio) {
    switch (plane) {
    case 0: return clip[3] + clip[2];
    case 1: return clip[3] - clip[2];
    case 2: return ratio * clip[3] - clip[1];
    case 3: return ratio * clip[3] - clip[0];
    case 4: return ratio * clip[3] + clip[1];
    default: return ratio * clip[3] + clip[0];
    }
}

static uint8_t planes_outside(const double clip[4], double ratio) {
    uint8_t outside = 0;
#pragma GCC unroll 6
    for (int plane = 0; plane < CLIP_PLANES; plane++)
        outside |= (plane_distance(clip, plane, ratio) < 0) << plane;
    return outside;
}

void project_vertex(const GbiState *state, Vertex *vertex) {
    const double *clip = vertex->clip, w = MAX(clip[3], SMALLEST_W);
    vertex->x = floor_within(clip[0] * state->view_scale[0] / w + state->view_offset[0],
                             -SCREEN_LIMIT, SCREEN_LIMIT);
    vertex->y = floor_within(-clip[1] * state->view_scale[1] / w + state->view_offset[1],
                             -SCREEN_LIMIT, SCREEN_LIMIT);
    vertex->z = MIN(MAX(clip[2] * state->view_scale[2] / w + state->view_offset[2], 0), INT16_MAX);
}

// Lights are turned into the model's space, so that normals need not be turned at all.
static void turn_lights(GbiState *state) {
    Geometry *geometry = &state->geometry;
    for (uint32_t slot = 0; slot < FIRST_LIGHT + geometry->light_count; slot++) {
        const int8_t *given =
            (const int8_t *)geometry->lights + slot * LIGHT_BYTES + LIGHT_DIRECTION;
        double turned[3], square = 0;
        for (int i = 0; i < 3; i++) {
            const double *row = state->model_view.rows[i];
            turned[i] = row[0] * given[0] + row[1] * given[1] + row[2] * given[2];
            square += turned[i] * turned[i];
        }
        for (int i = 0; i < 3; i++)
            geometry->directions[slot][i] =
                square > 0 ? floor_within(128 * turned[i] / __builtin_sqrt(square), -128, 127) : 0;
    }
    geometry->directions_are_valid = true;
}

// The cosine between a normal and a light, in 16384ths.
static int32_t facing(const Geometry *geometry, const int8_t *normal, uint32_t slot) {
    const int32_t *light = geometry->directions[slot];
    return clamp(normal[0] * light[0] + normal[1] * light[1] + normal[2] * light[2], -16384, 16384);
}

// `copy` picks which of each light's two colours this vertex sees.
static void light_vertex(const Geometry *geometry, Vertex *vertex, const int8_t *normal,
                         uint32_t copy) {
    const uint32_t ambient = FIRST_LIGHT + geometry->light_count;
    int32_t sums[3] = {};
    for (uint32_t slot = FIRST_LIGHT; slot <= ambient; slot++) {
        const int32_t strength = slot == ambient ? 16384 : facing(geometry, normal, slot);
        for (uint32_t i = 0; strength > 0 && i < 3; i++)
            sums[i] += strength * geometry->lights[slot * LIGHT_BYTES + copy + i];
    }
    for (int i = 0; i < 3; i++) vertex->color[i] = MIN(sums[i] >> 14, 255);
}

static int32_t generate_coordinate(const Geometry *geometry, const int8_t *normal, uint32_t axis) {
    const double u = facing(geometry, normal, axis) / 32768.0;
    const double offset =
        geometry->mode & G_TEXTURE_GEN_LINEAR ? 17619 * u + 60595 * u * u * u : 32768 * u;
    return floor_within(16384 + offset, INT16_MIN, INT16_MAX);
}

static double texture_coordinate(const Geometry *geometry, Record record, uint32_t axis) {
    const bool generates = geometry->mode & G_LIGHTING && geometry->mode & G_TEXTURE_GEN;
    const int32_t given =
        generates ? generate_coordinate(geometry, (const int8_t *)record.bytes + VERTEX_COLOR, axis)
                  : record_s16(record, VERTEX_TEXTURE + 2 * axis);
    return given * (int32_t)bit_field(geometry->texture_scale, axis ? 0 : 16, 16) >> 16;
}

static double fog_at(const Geometry *geometry, const double clip[4]) {
    if (clip[3] <= 0) return 0;
    return floor_within(clip[2] / clip[3] * geometry->fog_multiplier + geometry->fog_offset, 0,
                        255);
}

static void load_vertex(Gbi *gbi, Vertex *vertex, Record record, bool is_second) {
    const Geometry *geometry = &gbi->state.geometry;
    const double (*rows)[4] = f3dex2_product(gbi)->rows;
    const double x = record_s16(record, 0), y = record_s16(record, 2), z = record_s16(record, 4);
    for (int i = 0; i < 4; i++) {
        vertex->clip[i] = x * rows[0][i] + y * rows[1][i] + z * rows[2][i] + rows[3][i];
        vertex->color[i] = record.bytes[VERTEX_COLOR + i];
    }
    project_vertex(&gbi->state, vertex);
    vertex->outside_view = planes_outside(vertex->clip, 1);
    vertex->outside_guard = planes_outside(vertex->clip, geometry->clip_ratio);
    // The RSP lights two vertices at once, and the first of them takes the colours' copies.
    if (geometry->mode & G_LIGHTING)
        light_vertex(geometry, vertex, (const int8_t *)record.bytes + VERTEX_COLOR,
                     is_second ? LIGHT_COLOR : LIGHT_COLOR_COPY);
    if (geometry->mode & G_FOG) vertex->color[3] = fog_at(geometry, vertex->clip);
    vertex->s = texture_coordinate(geometry, record, 0);
    vertex->t = texture_coordinate(geometry, record, 1);
    vertex->is_loaded = true;
    vertex->address = record.address;
    vertex->origin = record_origin(gbi, record, 0);
    vertex->loader = gbi->state.origin;
}

void load_vertices(Gbi *gbi, uint32_t pointer, uint32_t first, uint32_t count) {
    Geometry *geometry = &gbi->state.geometry;
    if (first >= VERTEX_SLOTS || count > VERTEX_SLOTS - first) {
        GBI_FAIL(gbi, "gSPVertex loads %u vertices from slot %u, but there are only %d slots",
                 count, first % 128, VERTEX_SLOTS);
        return;
    }
    const Record record = gbi_fetch(gbi, pointer, count * VERTEX_BYTES);
    if (!record.bytes) return;
    if (geometry->mode & G_LIGHTING && !geometry->directions_are_valid) turn_lights(&gbi->state);
    for (uint32_t i = 0; i < count; i++)
        load_vertex(gbi, &geometry->vertices[first + i], record_part(record, i * VERTEX_BYTES),
                    i & 1);
    gbi->state.work += count;
}
