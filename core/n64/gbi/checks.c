#include "n64/gbi/checks.h"

#define NOTE_AT(origin, name, ...) machine_note(gbi->machine, name, origin, __VA_ARGS__)
#define NOTE(name, ...) NOTE_AT(gbi->state.origin, name, __VA_ARGS__)

// ---- S2DEX2

static uint32_t cycle_type(const Gbi *gbi) {
    return rdp_field(gbi->state.other_modes, MODE_CYCLE_TYPE);
}

static void check_scale(Gbi *gbi, Record record, uint32_t offset, char axis) {
    const int32_t scale = record_u16(record, offset);
    if (scale < 4)
        NOTE_AT(record_origin(gbi, record, offset), "scale-fraction",
                "scale%c is %d, but counts 1024ths of a texel for each pixel; write 1 << 10 for "
                "the picture's own size",
                axis, scale);
}

static void check_sprite(Gbi *gbi, Record sprite) {
    const int32_t stride = record_u16(sprite, SPRITE_STRIDE);
    const int32_t row_texels = stride << 4 >> MIN(sprite.bytes[SPRITE_SIZE], SIZE_16);
    const int32_t width = record_u16(sprite, SPRITE_EXTENT),
                  height = record_u16(sprite, SPRITE_EXTENT + NEXT_AXIS);
    // One or two texels may be meant, but hardly from a row that has as many texels as the number.
    const bool width_is_bare =
        width <= 64 && width <= row_texels && record_u16(sprite, SPRITE_SCALE) >= 256;
    if (width && (width < 32 || width_is_bare))
        NOTE_AT(record_origin(gbi, sprite, SPRITE_EXTENT), "size-fraction",
                "imageW is %d, but it and imageH count 32nds of a texel; write %d << 5", width,
                width);
    else if (height && height < 32)
        NOTE_AT(record_origin(gbi, sprite, SPRITE_EXTENT + NEXT_AXIS), "size-fraction",
                "imageH is %d, but counts 32nds of a texel; write %d << 5", height, height);
    if (!width || !height) return;
    check_scale(gbi, sprite, SPRITE_SCALE, 'W');
    check_scale(gbi, sprite, SPRITE_SCALE + NEXT_AXIS, 'H');
    if (!stride && height > 32)
        NOTE_AT(record_origin(gbi, sprite, SPRITE_STRIDE), "no-stride",
                "imageStride is 0, so every row is the first; write GS_PIX2TMEM(the loaded width, "
                "imageSiz)");
}

static void check_texture(Gbi *gbi, Record texture) {
    if (!record_u32(texture, TXTR_FLAG) && !record_u32(texture, TXTR_MASK))
        NOTE("never-loads",
             "a uObjTxtr whose flag and mask are both 0 is never loaded; set flag to -1");
}

static void check_background_axis(Gbi *gbi, Record background, uint32_t offset, char axis) {
    const int32_t start = record_u16(background, offset + BG_IMAGE_AT);
    if (start >= 0x8000 && start >= 8 * record_u16(background, offset + BG_IMAGE_EXTENT))
        NOTE_AT(record_origin(gbi, background, offset + BG_IMAGE_AT), "scroll-below-zero",
                "image%c has gone below 0, and is unsigned, so a test for '< 0' never holds and "
                "the picture jumps; "
                "wrap it in an s32, by image%c << 3",
                axis, axis == 'X' ? 'W' : 'H');
}

static void check_background(Gbi *gbi, Record background, bool copies) {
    const int32_t row_bits = record_u16(background, BG_IMAGE_EXTENT)
                             << (background.bytes[BG_SIZE] & 3);
    if (row_bits % 64)
        NOTE_AT(record_origin(gbi, background, BG_IMAGE_EXTENT), "background-width",
                "a background's rows must be a multiple of 8 bytes, and imageW counts quarter "
                "texels; pad the rows, and write width << 2");
    check_background_axis(gbi, background, 0, 'X');
    check_background_axis(gbi, background, NEXT_AXIS, 'Y');
    if (copies != (cycle_type(gbi) == CYCLE_COPY))
        NOTE("background-mode", "%s works only in %s mode; add gDPSetCycleType(%s)", gbi_macro(gbi),
             copies ? "copy" : "one-cycle", copies ? "G_CYC_COPY" : "G_CYC_1CYCLE");
    if (!copies) {
        check_scale(gbi, background, BG_SCALE, 'W');
        check_scale(gbi, background, BG_SCALE + 2, 'H');
    } else if (!record_u16(background, BG_TMEM_WIDTH) || !record_u16(background, BG_TMEM_HEIGHT)) {
        NOTE("background-not-initialised", "on a console gSPBgRectCopy needs the tmem fields; call "
                                           "guS2DInitBg once the others are set");
    }
}

static void check_object(Gbi *gbi, Record record) {
    switch (gbi->state.command) {
    case GBI_OBJ_RECTANGLE:
    case GBI_OBJ_RECTANGLE_R:
    case GBI_OBJ_SPRITE: check_sprite(gbi, record); break;
    case GBI_OBJ_LDTX_RECT:
    case GBI_OBJ_LDTX_RECT_R:
    case GBI_OBJ_LDTX_SPRITE: check_sprite(gbi, record_part(record, TXTR_BYTES)); [[fallthrough]];
    case GBI_OBJ_LOADTXTR: check_texture(gbi, record); break;
    case GBI_BG_1CYC:
    case GBI_BG_COPY: check_background(gbi, record, gbi->state.command == GBI_BG_COPY); break;
    default: break;
    }
}

// ---- F3DEX2

static bool is_black(const uint8_t *color) {
    return !(color[0] | color[1] | color[2]);
}

static void check_light(Gbi *gbi, uint32_t w0, Record light) {
    Geometry *geometry = &gbi->state.geometry;
    const uint32_t slot = 8 * bit_field(w0, 8, 8) / LIGHT_BYTES;
    if (slot >= LIGHT_SLOTS) return;
    if (slot >= FIRST_LIGHT && !is_black(light.bytes + LIGHT_COLOR) &&
        is_black(light.bytes + LIGHT_COLOR_COPY))
        NOTE_AT(record_origin(gbi, light, LIGHT_COLOR), "light-copy",
                "every other vertex takes this light's colour from colc, which is black; set colc "
                "as well as col");
    if (memcmp(geometry->lights + slot * LIGHT_BYTES + LIGHT_DIRECTION,
               light.bytes + LIGHT_DIRECTION, 3) != 0)
        geometry->turned[slot] = gbi->state.origin ? gbi->state.origin : ORIGIN_BOARD;
}

static void check_lighting(Gbi *gbi) {
    Geometry *geometry = &gbi->state.geometry;
    const uint32_t first = geometry->mode & G_TEXTURE_GEN ? 0 : FIRST_LIGHT;
    if (!geometry->directions_are_valid) memset(geometry->turned, 0, sizeof geometry->turned);
    for (uint32_t slot = first; slot < FIRST_LIGHT + geometry->light_count; slot++)
        if (geometry->turned[slot])
            NOTE_AT(geometry->turned[slot], "light-direction",
                    "this new direction has no effect on the vertices that follow; add "
                    "gSPNumLights after it, even if the number is the same");
    if (geometry->light_count && !(geometry->mode & G_TEXTURE_GEN)) gbi->rdp->state.has_lit = true;
    if (!geometry->light_count && !(geometry->mode & G_TEXTURE_GEN) &&
        is_black(geometry->lights + FIRST_LIGHT * LIGHT_BYTES))
        NOTE("no-lights", "G_LIGHTING is on but there are no lights, so these vertices are black; "
                          "add gSPSetLights1, or clear G_LIGHTING");
}

static void check_triangle(Gbi *gbi, uint32_t slots) {
    const Geometry *geometry = &gbi->state.geometry;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t slot = bit_field(slots, 8 * i + 1, 7);
        if (slot < VERTEX_SLOTS && !geometry->vertices[slot].is_loaded)
            NOTE("vertex-not-loaded", "slot %u has no vertex; load one with gSPVertex first", slot);
    }
}

static void check_texture_mode(Gbi *gbi) {
    if (gbi->state.geometry.texture & 2 && !gbi->state.geometry.texture_scale)
        NOTE("texture-scale",
             "gSPTexture's scales are 0, so every vertex shows the same texel; use 0xffff for 1");
}

// ---- Either

void check_gbi_record(Gbi *gbi, uint32_t address, uint32_t size) {
    const GbiCommand command = gbi->state.command;
    const Record record = {gbi->rdram->bytes + (address & ~7U), address & ~7U};
    if (address % 8)
        NOTE("alignment",
             "the RSP reads only from multiples of 8, so it takes this data from %u bytes earlier; "
             "use the union type, or _Alignas(8)",
             address % 8);
    if (address >= gbi->stack_start && address < gbi->stack_end)
        NOTE("local-variable", "this points at a local variable, which is gone by the time the "
                               "list runs; make it static");
    const Symbol *variable = command == GBI_VTX ? gbi_variable_at(gbi, address) : nullptr;
    if (variable && address + size > variable->address + variable->size)
        NOTE("vertex-count", "this loads %u vertices, but '%.*s' has only %u from here on",
             size / VERTEX_BYTES, STR_ARG(variable->name),
             (variable->address + variable->size - address) / VERTEX_BYTES);
    const uint32_t w0 = (uint32_t)(gbi->state.word >> 32);
    if (command == GBI_MOVEMEM && (w0 & 0xff) == MEMORY_LIGHT) check_light(gbi, w0, record);
    check_object(gbi, record);
}

void check_gbi_command(Gbi *gbi, uint64_t previous) {
    const uint64_t word = gbi->state.word;
    switch (gbi->state.command) {
    case GBI_VTX:
        if (gbi->state.geometry.mode & G_LIGHTING) check_lighting(gbi);
        check_texture_mode(gbi);
        break;
    case GBI_TRI2:
    case GBI_QUAD: check_triangle(gbi, (uint32_t)word); [[fallthrough]];
    case GBI_TRI1: check_triangle(gbi, (uint32_t)(word >> 32)); break;
    case GBI_LINE3D: NOTE("lines", "F3DEX2 draws no lines; use two thin triangles"); break;
    case GBI_OBJ_RECTANGLE:
    case GBI_OBJ_LDTX_RECT:
        if (word == previous)
            NOTE("same-sprite",
                 "this draws the same structure twice, and the list runs only after draw has "
                 "returned, so both see its last values; give each sprite its own");
        break;
    default: break;
    }
}
