// What the parts of the two microcodes share.
#pragma once

#include "n64/gbi/gbi.h"

// A structure in RDRAM. If its pointer was bad, `bytes` is nullptr and the machine has failed.
typedef struct {
    const uint8_t *bytes;
    uint32_t address;
} Record;

static inline int32_t record_u16(Record record, uint32_t offset) {
    return load_be16(record.bytes + offset);
}

static inline int32_t record_s16(Record record, uint32_t offset) {
    return (int16_t)load_be16(record.bytes + offset);
}

static inline uint32_t record_u32(Record record, uint32_t offset) {
    return load_be32(record.bytes + offset);
}

static inline Record record_part(Record record, uint32_t offset) {
    return (Record){record.bytes + offset, record.address + offset};
}

static inline Origin record_origin(const Gbi *gbi, Record record, uint32_t offset) {
    const Origin origin = memory_origin(gbi->rdram, record.address + offset);
    return origin ? origin : gbi->state.origin;
}

static inline ProbeInput record_input(const Gbi *gbi, const char *role, Record record,
                                      uint8_t size) {
    return (ProbeInput){role, gbi->rdram->name, record.address, record_origin(gbi, record, 0),
                        size};
}

static inline bool gbi_is_watched(const Gbi *gbi) {
    return probe_wants(gbi->machine->probe, EVENT_PRIMITIVE);
}

static inline const char *gbi_macro(const Gbi *gbi) {
    return gbi_command_info(gbi->state.command)->macro;
}

#define GBI_FAIL(gbi, ...) machine_fail((gbi)->machine, (gbi)->state.origin, __VA_ARGS__)

// addresses.c
void gbi_index_variables(Gbi *gbi);
// The variable that holds an address, or nullptr.
const Symbol *gbi_variable_at(const Gbi *gbi, uint32_t address);
// False if the pointer is bad.
bool gbi_resolve(Gbi *gbi, uint32_t pointer, uint32_t size, uint32_t *address);
// Reads as the RSP's DMA does, which ignores the low three bits.
Record gbi_fetch(Gbi *gbi, uint32_t pointer, uint32_t size);

// lists.c
void gbi_go_to_list(Gbi *gbi, uint32_t pointer, bool returns);
void gbi_end_list(Gbi *gbi);

// output.c. `shape` is for the probe, and may be nullptr.
void gbi_send(Gbi *gbi, uint64_t word);
void gbi_send_primitive(Gbi *gbi, const uint64_t *words, const PrimitiveEvent *shape);
void gbi_report_dropped(Gbi *gbi, const PrimitiveEvent *shape, const char *why);

// One axis of a texture rectangle: quarter pixels, 32nds of a texel, and 1024ths for each pixel.
typedef struct {
    int32_t from, to, start, step;
} Extent;

void gbi_send_rectangle(Gbi *gbi, uint32_t tile, Extent x, Extent y, const PrimitiveEvent *shape);

enum { ATTRIBUTE_S = 4, ATTRIBUTE_T, ATTRIBUTE_W, ATTRIBUTE_Z, ATTRIBUTES };

// The RDP takes coordinates of up to this many quarter pixels.
enum { SCREEN_LIMIT = 8191 };

typedef struct {
    int32_t x, y; // in quarter pixels
    double attributes[ATTRIBUTES];
} Corner;

// Twice the area, in 16ths of a pixel; above zero if the corners go clockwise.
int64_t winding(const Corner *a, const Corner *b, const Corner *c);
// `head` has the opcode, tile and level. The triangle must have an area.
void gbi_send_triangle(Gbi *gbi, uint64_t head, const Corner *const corners[3],
                       const PrimitiveEvent *shape);

// Rounds down, saturates, and makes NaN the lowest value.
static inline int32_t floor_within(double value, int32_t low, int32_t high) {
    return value >= high ? high : value > low ? (int32_t)__builtin_floor(value) : low;
}

// ---- F3DEX2

enum {
    G_ZBUFFER = 0x1,
    G_SHADE = 0x4,
    G_CULL_FRONT = 0x200,
    G_CULL_BACK = 0x400,
    G_FOG = 0x10000,
    G_LIGHTING = 0x20000,
    G_TEXTURE_GEN = 0x40000,
    G_TEXTURE_GEN_LINEAR = 0x80000,
    G_SHADING_SMOOTH = 0x200000,
    G_CLIPPING = 0x800000,
};

#define SMALLEST_W (1.0 / 65536)

enum { VERTEX_TEXTURE = 8, VERTEX_COLOR = 12 };
enum { VERTEX_BYTES = 16, MATRIX_BYTES = 64, CLIP_PLANES = 6 };
enum { LIGHT_COLOR = 0, LIGHT_COLOR_COPY = 4, LIGHT_DIRECTION = 8 };
enum { MEMORY_LIGHT = 0x0a, MEMORY_MATRIX = 0x0e };

// f3dex2.c
void f3dex2_start(Gbi *gbi);
void f3dex2_run(Gbi *gbi, uint32_t w0, uint32_t w1);
const Matrix *f3dex2_product(Gbi *gbi);
// Fails the machine if there is no such slot, but returns a vertex all the same.
Vertex *vertex_in_slot(Gbi *gbi, uint32_t slot);

// vertices.c
void load_vertices(Gbi *gbi, uint32_t pointer, uint32_t first, uint32_t count);
// From clip space to the screen.
void project_vertex(const GbiState *state, Vertex *vertex);
// Below zero outside the plane. The planes are near, far, +y, +x, -y, -x.
double plane_distance(const double clip[4], int plane, double ratio);

// triangles.c. `slots` has three bytes, each twice a slot's number.
void draw_triangle(Gbi *gbi, uint32_t slots);

// ---- S2DEX2

enum { OBJECT_BILERP = 0x8, OBJECT_SHRINK_1 = 0x10, OBJECT_SHRINK_2 = 0x20, OBJECT_WIDEN = 0x40 };
enum { LOAD_TILE = 7 };

// Offsets in uObjSprite, uObjTxtr and uObjBg. A field for Y lies NEXT_AXIS after that for X.
enum { NEXT_AXIS = 8 };
enum {
    SPRITE_POSITION = 0,
    SPRITE_SCALE = 2,
    SPRITE_EXTENT = 4,
    SPRITE_STRIDE = 16,
    SPRITE_TMEM = 18,
    SPRITE_FORMAT = 20,
    SPRITE_SIZE = 21,
    SPRITE_PALETTE = 22,
    SPRITE_FLAGS = 23,
    SPRITE_BYTES = 24
};
enum {
    TXTR_TYPE = 0,
    TXTR_IMAGE = 4,
    TXTR_TMEM = 8,
    TXTR_WIDTH = 10,
    TXTR_HEIGHT = 12,
    TXTR_SID = 14,
    TXTR_FLAG = 16,
    TXTR_MASK = 20,
    TXTR_BYTES = 24
};
enum {
    BG_IMAGE_AT = 0,
    BG_IMAGE_EXTENT = 2,
    BG_FRAME_AT = 4,
    BG_FRAME_EXTENT = 6,
    BG_IMAGE = 16,
    BG_LOAD = 20,
    BG_FORMAT = 22,
    BG_SIZE = 23,
    BG_PALETTE = 24,
    BG_FLIP = 26,
    BG_SCALE = 28,
    BG_TMEM_WIDTH = 28,
    BG_TMEM_HEIGHT = 30,
    BG_ORIGIN = 32,
    BG_BYTES = 40
};

// s2dex2.c
void s2dex2_start(Gbi *gbi);
void s2dex2_run(Gbi *gbi, uint32_t w0, uint32_t w1);
// The bytes of the structure that a command of S2DEX2 points at, or 0 if it has none.
uint32_t s2dex2_record_size(GbiCommand command);

// sprites.c
void draw_rectangle(Gbi *gbi, Record sprite, bool through_matrix);
void draw_turned_sprite(Gbi *gbi, Record sprite);

// backgrounds.c
void draw_background(Gbi *gbi, Record record, bool copies);

static inline int32_t scissor_near(const Gbi *gbi, int axis) {
    return (int32_t)rdp_field(gbi->state.scissor, axis ? SCISSOR_Y0 : SCISSOR_X0);
}

static inline int32_t scissor_far(const Gbi *gbi, int axis) {
    return (int32_t)rdp_field(gbi->state.scissor, axis ? SCISSOR_Y1 : SCISSOR_X1);
}
