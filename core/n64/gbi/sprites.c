// S2DEX2's sprites. Positions are in quarter pixels, and texture coordinates in 32nds of a texel.
#include "n64/gbi/microcode.h"
#include "n64/reciprocal.h"

enum { FLIP_S = 0x01, FLIP_T = 0x10 };

// What the object render mode does to a sprite's edges.
typedef struct {
    bool filtered;
    int32_t inset, trim;
    int32_t rectangle_bias, sprite_bias;
    int32_t snap; // a mask
} Margins;

static Margins find_margins(uint32_t mode) {
    const bool filtered = mode & OBJECT_BILERP, shrunk = mode & OBJECT_SHRINK_1;
    const int32_t shrink = shrunk + (mode & OBJECT_SHRINK_2 ? 2 : 0);
    const int32_t sprite_bias = shrunk ? 0 : -2;
    return (Margins){.filtered = filtered,
                     .inset = 16 * shrink - 16 * filtered,
                     .trim = 32 * shrink - (mode & OBJECT_WIDEN ? 12 : 0),
                     .rectangle_bias = filtered ? sprite_bias : 1,
                     .sprite_bias = sprite_bias,
                     .snap = filtered ? ~0 : ~3};
}

// A little over 2^31 / scale, so that whole sizes come out whole.
static int64_t inverse_of(int32_t scale) {
    const int64_t reciprocal = rsp_reciprocal(scale);
    return reciprocal + (reciprocal >> 16);
}

static bool is_flipped(Record sprite, int axis) {
    return sprite.bytes[SPRITE_FLAGS] & (axis ? FLIP_T : FLIP_S);
}

// Sprites take tiles 0 and 2 in turn, so that none has to wait for the one before.
static uint32_t set_tile(Gbi *gbi, Record sprite) {
    const uint32_t tile = gbi->state.objects.tile;
    gbi->state.objects.tile ^= 2;
    gbi_send(gbi, rdp_word(RDP_SET_TILE) | rdp_put(TILE_NUMBER, tile) |
                      rdp_put(TILE_FORMAT, sprite.bytes[SPRITE_FORMAT]) |
                      rdp_put(TILE_SIZE, sprite.bytes[SPRITE_SIZE]) |
                      rdp_put(TILE_LINE, (uint32_t)record_u16(sprite, SPRITE_STRIDE)) |
                      rdp_put(TILE_TMEM, (uint32_t)record_u16(sprite, SPRITE_TMEM)) |
                      rdp_put(TILE_PALETTE, sprite.bytes[SPRITE_PALETTE]) |
                      rdp_put(TILE_CLAMP_S, 1) | rdp_put(TILE_CLAMP_T, 1));
    gbi_send(gbi, rdp_word(RDP_SET_TILE_SIZE) | rdp_put(AREA_TILE, tile) |
                      rdp_put(AREA_SH, (uint32_t)(record_u16(sprite, SPRITE_EXTENT) >> 3) - 4) |
                      rdp_put(AREA_TH,
                              (uint32_t)(record_u16(sprite, SPRITE_EXTENT + NEXT_AXIS) >> 3) - 4));
    return tile;
}

// Null unless a probe wants it.
static PrimitiveEvent *describe(const Gbi *gbi, PrimitiveEvent *shape, Record sprite,
                                bool through_matrix) {
    if (!gbi_is_watched(gbi)) return nullptr;
    *shape = (PrimitiveEvent){"sprite", .input_count = 1,
                              .inputs = {record_input(gbi, "sprite", sprite, SPRITE_BYTES)}};
    const Record matrix = {.address = gbi->state.objects.matrix_address};
    if (through_matrix && matrix.address)
        shape->inputs[shape->input_count++] = record_input(gbi, "matrix", matrix, 8);
    return shape;
}

static void describe_corner(PrimitiveEvent *shape, int32_t x, int32_t y) {
    shape->vertices[shape->vertex_count++] = (ProbeVertex){(float)x / 4, (float)y / 4};
}

static Extent place_rectangle(const Gbi *gbi, Record sprite, int axis, bool through_matrix) {
    const Objects *objects = &gbi->state.objects;
    const Margins margins = find_margins(objects->mode);
    const Record fields = record_part(sprite, NEXT_AXIS * (uint32_t)axis);
    const int32_t position = record_s16(fields, SPRITE_POSITION);
    const int32_t base = through_matrix ? (axis ? objects->y : objects->x) : position;
    int64_t start = (int64_t)((base + margins.rectangle_bias) & margins.snap) * 65536;
    int32_t scale = record_u16(fields, SPRITE_SCALE);
    if (through_matrix) {
        start += position * inverse_of(objects->base_scale[axis]) >> 5;
        scale = (uint16_t)((int64_t)scale * objects->base_scale[axis] >> 10);
    }
    const int32_t texels = record_u16(fields, SPRITE_EXTENT) - margins.trim;
    const int64_t end = start + (texels * inverse_of(scale) >> 8);
    const bool flipped = is_flipped(sprite, axis);
    return (Extent){clamp((int32_t)(start >> 16), INT16_MIN, INT16_MAX),
                    clamp((int32_t)(end >> 16), INT16_MIN, INT16_MAX),
                    margins.inset + (flipped ? texels - 1 : 0), flipped ? -scale : scale};
}

static Extent cut_to_scissor(const Gbi *gbi, Extent extent, int axis) {
    const int32_t cut = MAX(scissor_near(gbi, axis) - extent.from, 0);
    extent.start += (int32_t)((int64_t)cut * extent.step >> 7);
    extent.from += cut;
    extent.to = MIN(extent.to, scissor_far(gbi, axis));
    return extent;
}

void draw_rectangle(Gbi *gbi, Record sprite, bool through_matrix) {
    Extent x = place_rectangle(gbi, sprite, 0, through_matrix),
           y = place_rectangle(gbi, sprite, 1, through_matrix);
    const bool has_area = x.from < x.to && y.from < y.to;
    PrimitiveEvent storage, *shape = describe(gbi, &storage, sprite, through_matrix);
    for (int i = 0; shape && i < 4; i++)
        describe_corner(shape, i == 1 || i == 2 ? x.to : x.from, i < 2 ? y.from : y.to);
    x = cut_to_scissor(gbi, x, 0), y = cut_to_scissor(gbi, y, 1);
    if (x.from >= x.to || y.from >= y.to) {
        gbi_report_dropped(gbi, shape, has_area ? "off screen" : "no area");
        return;
    }
    if (gbi->state.objects.mode & OBJECT_BILERP) y.start -= (y.from & 3) * y.step >> 7;
    if (rdp_field(gbi->state.other_modes, MODE_CYCLE_TYPE) == CYCLE_COPY) {
        x.step *= 4;
        x.to = MAX(x.to - 4, 0), y.to = MAX(y.to - 4, 0);
    }
    gbi_send_rectangle(gbi, set_tile(gbi, sprite), x, y, shape);
}

// `far` says, for each axis, which end of the sprite the corner is at.
static Corner place_corner(const Objects *objects, Record sprite, const bool far[2]) {
    const Margins margins = find_margins(objects->mode);
    Corner corner = {};
    int64_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        const Record fields = record_part(sprite, NEXT_AXIS * (uint32_t)axis);
        const int32_t texels = record_u16(fields, SPRITE_EXTENT) - margins.trim;
        const int64_t length = texels * inverse_of(record_u16(fields, SPRITE_SCALE)) >> 24;
        at[axis] =
            record_s16(fields, SPRITE_POSITION) + margins.sprite_bias + (far[axis] ? length : 0);
        corner.attributes[ATTRIBUTE_S + axis] =
            margins.inset + (far[axis] != is_flipped(sprite, axis) ? texels : 0);
    }
    const int64_t x = ((objects->x + !margins.filtered) & margins.snap) +
                      ((objects->a * at[0] + objects->b * at[1]) >> 16);
    const int64_t y = ((objects->y + !margins.filtered) & margins.snap) +
                      ((objects->c * at[0] + objects->d * at[1]) >> 16);
    corner.x = floor_within((double)x, -SCREEN_LIMIT, SCREEN_LIMIT);
    corner.y = floor_within((double)y, -SCREEN_LIMIT, SCREEN_LIMIT);
    corner.attributes[ATTRIBUTE_W] = INT16_MAX;
    return corner;
}

void draw_turned_sprite(Gbi *gbi, Record sprite) {
    static const bool far[4][2] = {{false, false}, {true, false}, {true, true}, {false, true}};
    PrimitiveEvent storage, *shape = describe(gbi, &storage, sprite, true);
    const Record turn = {.address = gbi->state.objects.turn_address};
    if (shape && turn.address)
        shape->inputs[shape->input_count++] = record_input(gbi, "matrix A to D", turn, 16);
    Corner corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = place_corner(&gbi->state.objects, sprite, far[i]);
        if (shape) describe_corner(shape, corners[i].x, corners[i].y);
    }
    if (!winding(&corners[0], &corners[1], &corners[3])) {
        gbi_report_dropped(gbi, shape, "no area");
        return;
    }
    const uint64_t head =
        rdp_word(RDP_TRIANGLE | TRIANGLE_TEXTURE) | rdp_put(TRI_TILE, set_tile(gbi, sprite));
    for (int tip = 0; tip < 4; tip += 2) {
        const Corner *const triangle[] = {&corners[tip], &corners[1], &corners[3]};
        if (winding(triangle[0], triangle[1], triangle[2]))
            gbi_send_triangle(gbi, head, triangle, shape);
    }
}
