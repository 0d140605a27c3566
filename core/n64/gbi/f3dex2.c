// F3DEX2's commands and matrices. Where the RSP works in fixed point, this works in doubles.
#include "n64/gbi/microcode.h"

enum { MATRIX_NO_PUSH = 1, MATRIX_LOAD = 2, MATRIX_PROJECTION = 4 };
enum {
    WORD_MATRIX = 0x00,
    WORD_LIGHT_COUNT = 0x02,
    WORD_CLIP = 0x04,
    WORD_FOG = 0x08,
    WORD_LIGHT_COLOR = 0x0a,
    WORD_FORCE_MATRIX = 0x0c
};
enum { POINT_RGBA = 0x10, POINT_ST = 0x14, POINT_XY = 0x18, POINT_Z = 0x1c };

void f3dex2_start(Gbi *gbi) {
    gbi->state.geometry = (Geometry){.mode = G_CLIPPING, .clip_ratio = 2};
}

static Matrix read_matrix(Record record) {
    Matrix matrix;
    matrix.loaded = record.address;
    matrix.factor = 0;
    for (uint32_t i = 0; i < 16; i++)
        matrix.rows[i / 4][i % 4] =
            record_s16(record, 2 * i) + record_u16(record, 32 + 2 * i) / 65536.0;
    return matrix;
}

// The result keeps to s15.16, as it must on the RSP.
static Matrix multiply(const Matrix *left, const Matrix *right) {
    Matrix product;
    product.loaded = right->loaded;
    product.factor = left->loaded;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++) {
            double sum = 0;
            for (int i = 0; i < 4; i++) sum += left->rows[row][i] * right->rows[i][column];
            product.rows[row][column] = floor_within(sum * 65536, INT32_MIN, INT32_MAX) / 65536.0;
        }
    return product;
}

const Matrix *f3dex2_product(Gbi *gbi) {
    Geometry *geometry = &gbi->state.geometry;
    if (!geometry->product_is_valid)
        geometry->product = multiply(&gbi->state.model_view, &gbi->state.projection);
    geometry->product_is_valid = true;
    return &geometry->product;
}

static void matrices_changed(Geometry *geometry) {
    geometry->product_is_valid = geometry->directions_are_valid = false;
}

static void set_matrix(Gbi *gbi, uint32_t flags, uint32_t pointer) {
    GbiState *state = &gbi->state;
    const Record record = gbi_fetch(gbi, pointer, MATRIX_BYTES);
    const bool pushes = !(flags & (MATRIX_NO_PUSH | MATRIX_PROJECTION));
    if (pushes && state->stack_depth == MATRIX_DEPTH)
        GBI_FAIL(
            gbi,
            "the matrix stack is at its limit of %d; match each G_MTX_PUSH with a gSPPopMatrix",
            MATRIX_DEPTH);
    if (gbi->machine->state.failed) return;
    if (pushes) state->stack[state->stack_depth++] = state->model_view;
    Matrix *current = flags & MATRIX_PROJECTION ? &state->projection : &state->model_view;
    const Matrix given = read_matrix(record);
    *current = flags & MATRIX_LOAD ? given : multiply(&given, current);
    matrices_changed(&state->geometry);
}

static void pop_matrices(GbiState *state, uint32_t count) {
    if (!state->stack_depth || !count) return;
    state->stack_depth -= MIN(count, state->stack_depth);
    state->model_view = state->stack[state->stack_depth];
    matrices_changed(&state->geometry);
}

// Replaces two integer parts or two fractions of the product.
static void insert_in_product(Geometry *geometry, uint32_t offset, uint32_t halves) {
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t element = (offset / 2 + i) % 16, half = bit_field(halves, i ? 0 : 16, 16);
        double *value = &geometry->product.rows[element / 4][element % 4];
        const double whole = __builtin_floor(*value);
        *value = offset & 32 ? whole + half / 65536.0 : *value - whole + (int16_t)half;
    }
}

static void write_lights(Gbi *gbi, uint32_t offset, const uint8_t *bytes, uint32_t size) {
    if (offset + size <= sizeof gbi->state.geometry.lights)
        memcpy(gbi->state.geometry.lights + offset, bytes, size);
    else GBI_FAIL(gbi, "there is no such light; they are numbered from 1 to 8");
}

static void set_light_count(Gbi *gbi, uint32_t count) {
    if (count >= LIGHT_SLOTS - FIRST_LIGHT)
        GBI_FAIL(gbi, "gSPNumLights takes 7 lights at most, not %u", count);
    else gbi->state.geometry.light_count = count;
    gbi->state.geometry.directions_are_valid = false;
}

static void move_word(Gbi *gbi, uint32_t index, uint32_t offset, uint32_t value) {
    Geometry *geometry = &gbi->state.geometry;
    uint8_t bytes[4];
    store_be32(bytes, value);
    switch (index) {
    case WORD_MATRIX: insert_in_product(geometry, offset, value); break;
    case WORD_LIGHT_COUNT: set_light_count(gbi, value / LIGHT_BYTES); break;
    case WORD_LIGHT_COLOR:
        write_lights(gbi, FIRST_LIGHT * LIGHT_BYTES + offset, bytes, sizeof bytes);
        break;
    case WORD_FORCE_MATRIX: geometry->product_is_valid = value >> 16; break;
    case WORD_FOG:
        geometry->fog_multiplier = (int16_t)(value >> 16), geometry->fog_offset = (int16_t)value;
        break;
    case WORD_CLIP:
        if (offset == 4) geometry->clip_ratio = (int16_t)value;
        break;
    default: break; // gSPPerspNormalize only matters to fixed point
    }
}

static void move_memory(Gbi *gbi, uint32_t w0, uint32_t pointer) {
    const uint32_t index = w0 & 0xff, size = 8 * (bit_field(w0, 19, 5) + 1);
    const Record record = gbi_fetch(gbi, pointer, index == MEMORY_MATRIX ? MATRIX_BYTES : size);
    if (!record.bytes) return;
    if (index == MEMORY_LIGHT) write_lights(gbi, 8 * bit_field(w0, 8, 8), record.bytes, size);
    else if (index == MEMORY_MATRIX) gbi->state.geometry.product = read_matrix(record);
    else
        GBI_FAIL(gbi,
                 "G_MOVEMEM's index is %u, but must be G_MV_VIEWPORT, G_MV_LIGHT or G_MV_MATRIX",
                 index);
}

static void set_viewport(Gbi *gbi, uint32_t pointer) {
    const Record viewport = gbi_fetch(gbi, pointer, 16);
    for (uint32_t axis = 0; viewport.bytes && axis < 3; axis++) {
        gbi->state.view_scale[axis] = record_s16(viewport, 2 * axis);
        gbi->state.view_offset[axis] = record_s16(viewport, 8 + 2 * axis);
    }
}

Vertex *vertex_in_slot(Gbi *gbi, uint32_t slot) {
    if (slot >= VERTEX_SLOTS)
        GBI_FAIL(gbi, "%s names vertex %u, but the slots are 0 to %d", gbi_macro(gbi), slot,
                 VERTEX_SLOTS - 1);
    return &gbi->state.geometry.vertices[slot % VERTEX_SLOTS];
}

static void modify_vertex(Vertex *vertex, uint32_t part, uint32_t value) {
    const int32_t high = (int16_t)(value >> 16), low = (int16_t)value;
    if (part == POINT_RGBA)
        for (uint32_t i = 0; i < 4; i++) vertex->color[i] = bit_field(value, 24 - 8 * i, 8);
    if (part == POINT_ST) vertex->s = high, vertex->t = low;
    if (part == POINT_XY)
        vertex->x = clamp(high, -SCREEN_LIMIT, SCREEN_LIMIT),
        vertex->y = clamp(low, -SCREEN_LIMIT, SCREEN_LIMIT);
    if (part == POINT_Z) vertex->z = (int32_t)value / 65536.0;
}

static void cull_list(Gbi *gbi, uint32_t first, uint32_t last) {
    uint32_t outside =
        vertex_in_slot(gbi, first)->outside_view & vertex_in_slot(gbi, last)->outside_view;
    for (uint32_t slot = first; slot < MIN(last, VERTEX_SLOTS); slot++)
        outside &= vertex_in_slot(gbi, slot)->outside_view;
    if (!outside) return;
    gbi_report_dropped(gbi, &(PrimitiveEvent){"display list"}, "culled");
    gbi_end_list(gbi);
}

static void branch_if_nearer(Gbi *gbi, const Vertex *vertex, int32_t depth) {
    if (vertex->z * 65536 < depth) gbi_go_to_list(gbi, gbi->state.held_word, false);
}

void f3dex2_run(Gbi *gbi, uint32_t w0, uint32_t w1) {
    Geometry *geometry = &gbi->state.geometry;
    switch (gbi->state.command) {
    case GBI_VTX:
        load_vertices(gbi, w1, bit_field(w0, 1, 7) - bit_field(w0, 12, 8), bit_field(w0, 12, 8));
        break;
    case GBI_TRI2:
    case GBI_QUAD: draw_triangle(gbi, w1); [[fallthrough]];
    case GBI_TRI1: draw_triangle(gbi, w0); break;
    case GBI_MODIFYVTX:
        modify_vertex(vertex_in_slot(gbi, bit_field(w0, 1, 15)), bit_field(w0, 16, 8), w1);
        break;
    case GBI_CULLDL: cull_list(gbi, bit_field(w0, 1, 15), bit_field(w1, 1, 15)); break;
    case GBI_BRANCH_Z:
        branch_if_nearer(gbi, vertex_in_slot(gbi, bit_field(w0, 1, 11)), (int32_t)w1);
        break;
    case GBI_MTX: set_matrix(gbi, w0, w1); break;
    case GBI_POPMTX: pop_matrices(&gbi->state, w1 / MATRIX_BYTES); break;
    case GBI_TEXTURE: geometry->texture = w0, geometry->texture_scale = w1; break;
    case GBI_GEOMETRYMODE: geometry->mode = (geometry->mode & w0) | w1; break;
    case GBI_MOVEWORD: move_word(gbi, bit_field(w0, 16, 8), w0 & 0xffff, w1); break;
    case GBI_MOVEMEM: move_memory(gbi, w0, w1); break;
    case GBI_VIEWPORT: set_viewport(gbi, w1); break;
    case GBI_DMA_IO:
        GBI_FAIL(gbi, "gSPDmaRead and gSPDmaWrite need the microcode's DMEM, which the built-in "
                      "F3DEX2 does not have");
        break;
    default: break;
    }
}
