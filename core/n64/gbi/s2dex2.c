// S2DEX2's commands, its texture loads, and the status words that let it skip them.
#include "n64/gbi/microcode.h"

void s2dex2_start(Gbi *gbi) {
    gbi->state.objects = (Objects){.a = 1 << 16, .d = 1 << 16, .base_scale = {1 << 10, 1 << 10}};
}

static uint32_t *status_word(Gbi *gbi, uint32_t sid) {
    if (sid & ~12U)
        GBI_FAIL(gbi, "the sid of %s is %u, but must be 0, 4, 8 or 12", gbi_macro(gbi), sid);
    return &gbi->state.objects.status[sid / 4 % 4];
}

// False if the status word shows that this has been done already.
static bool claim_status(Gbi *gbi, uint32_t sid, uint32_t flag, uint32_t mask) {
    uint32_t *status = status_word(gbi, sid);
    if ((*status & mask) == flag) return false;
    *status = (*status & ~mask) | (flag & mask);
    return true;
}

// The type holds the RDP's opcode, the load tile's size and a mask for its line.
static void load_texture(Gbi *gbi, Record texture) {
    const uint32_t type = record_u32(texture, TXTR_TYPE), opcode = type & 0xff;
    const uint32_t width = (uint32_t)record_u16(texture, TXTR_WIDTH);
    uint32_t image;
    if (opcode != RDP_LOAD_BLOCK && opcode != RDP_LOAD_TILE && opcode != RDP_LOAD_TLUT) {
        GBI_FAIL(gbi,
                 "the uObjTxtr's type is 0x%x, but must be G_OBJLT_TXTRBLOCK, G_OBJLT_TXTRTILE or "
                 "G_OBJLT_TLUT",
                 type);
        return;
    }
    if (!claim_status(gbi, (uint32_t)record_u16(texture, TXTR_SID), record_u32(texture, TXTR_FLAG),
                      record_u32(texture, TXTR_MASK)) ||
        !gbi_resolve(gbi, record_u32(texture, TXTR_IMAGE), 1, &image))
        return;
    gbi_send(gbi, rdp_word(RDP_SET_TEXTURE_IMAGE) | rdp_put(IMAGE_SIZE, SIZE_16) |
                      rdp_put(IMAGE_WIDTH, width) | image);
    gbi_send(gbi, rdp_word(RDP_SET_TILE) | rdp_put(TILE_NUMBER, LOAD_TILE) |
                      rdp_put(TILE_SIZE, opcode == RDP_LOAD_TLUT ? SIZE_4 : SIZE_16) |
                      rdp_put(TILE_LINE, opcode == RDP_LOAD_TILE ? (width + 1) / 4 : 0) |
                      rdp_put(TILE_TMEM, (uint32_t)record_u16(texture, TXTR_TMEM)));
    gbi_send(gbi, rdp_word(RDP_SYNC_LOAD));
    gbi_send(gbi, rdp_word(opcode) | rdp_put(AREA_TILE, LOAD_TILE) | rdp_put(AREA_SH, width << 2) |
                      rdp_put(AREA_TH, (uint32_t)record_u16(texture, TXTR_HEIGHT)));
}

static void load_submatrix(Objects *objects, Record matrix) {
    objects->x = record_s16(matrix, 0);
    objects->y = record_s16(matrix, 2);
    objects->base_scale[0] = record_u16(matrix, 4);
    objects->base_scale[1] = record_u16(matrix, 6);
    objects->matrix_address = matrix.address;
}

static void load_matrix(Objects *objects, Record matrix) {
    objects->turn_address = matrix.address;
    objects->a = (int32_t)record_u32(matrix, 0);
    objects->b = (int32_t)record_u32(matrix, 4);
    objects->c = (int32_t)record_u32(matrix, 8);
    objects->d = (int32_t)record_u32(matrix, 12);
    load_submatrix(objects, record_part(matrix, 16));
}

// The command before has left the sid, the flag and the lower half of the address.
static void select_list(Gbi *gbi, uint32_t w0, uint32_t mask) {
    const uint64_t held = gbi->state.held_rectangle;
    if (claim_status(gbi, bit_field(held, 48, 8), (uint32_t)held, mask))
        gbi_go_to_list(gbi, w0 << 16 | bit_field(held, 32, 16), !(w0 & 0xff0000));
}

uint32_t s2dex2_record_size(GbiCommand command) {
    switch (command) {
    case GBI_OBJ_RENDERMODE:
    case GBI_GENSTAT:
    case GBI_SELECT_DL: return 0;
    case GBI_OBJ_SUBMATRIX: return 8;
    case GBI_BG_1CYC:
    case GBI_BG_COPY: return BG_BYTES;
    case GBI_OBJ_LDTX_SPRITE:
    case GBI_OBJ_LDTX_RECT:
    case GBI_OBJ_LDTX_RECT_R: return TXTR_BYTES + SPRITE_BYTES;
    default: return SPRITE_BYTES;
    }
}

void s2dex2_run(Gbi *gbi, uint32_t w0, uint32_t w1) {
    const GbiCommand command = gbi->state.command;
    const uint32_t size = s2dex2_record_size(command);
    Record record = size ? gbi_fetch(gbi, w1, size) : (Record){};
    if (size && !record.bytes) return;
    if (size == TXTR_BYTES + SPRITE_BYTES) {
        load_texture(gbi, record);
        record = record_part(record, TXTR_BYTES);
    }
    switch (command) {
    case GBI_OBJ_LOADTXTR: load_texture(gbi, record); break;
    case GBI_OBJ_RECTANGLE:
    case GBI_OBJ_LDTX_RECT: draw_rectangle(gbi, record, false); break;
    case GBI_OBJ_RECTANGLE_R:
    case GBI_OBJ_LDTX_RECT_R: draw_rectangle(gbi, record, true); break;
    case GBI_OBJ_SPRITE:
    case GBI_OBJ_LDTX_SPRITE: draw_turned_sprite(gbi, record); break;
    case GBI_BG_1CYC: draw_background(gbi, record, false); break;
    case GBI_BG_COPY: draw_background(gbi, record, true); break;
    case GBI_OBJ_MATRIX: load_matrix(&gbi->state.objects, record); break;
    case GBI_OBJ_SUBMATRIX: load_submatrix(&gbi->state.objects, record); break;
    case GBI_OBJ_RENDERMODE: gbi->state.objects.mode = w1; break;
    case GBI_GENSTAT: *status_word(gbi, w0 & 0xffff) = w1; break;
    default: select_list(gbi, w0, w1);
    }
}
