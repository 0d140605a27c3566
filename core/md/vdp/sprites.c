// Sprites: which are on each line, the limits, masking, and their pixels.
#include "md/vdp/chip.h"

ALWAYS_INLINE Sprite read_sprite(const Vdp *vdp, uint32_t number) {
    const uint8_t *cached = vdp->state.sprite_cache[number];
    const uint8_t *entry = vdp->vram->bytes + vdp_sprite_table(vdp) + number * SPRITE_BYTES;
    return (Sprite){.number = number,
                    .name = load_be16(entry + 4),
                    .link = cached[3] & 0x7f,
                    .x = (load_be16(entry + 6) & 0x1ff) - SPRITE_MARGIN,
                    .y = (load_be16(cached) & 0x1ff) - SPRITE_MARGIN,
                    .columns = (cached[2] >> 2 & 3) + 1,
                    .rows = (cached[2] & 3) + 1};
}

Sprite vdp_sprite(const Vdp *vdp, uint32_t number) {
    return read_sprite(vdp, number);
}

void vdp_list_sprites(Vdp *vdp) {
    const uint32_t length = vdp_table_length(vdp);
    memset(vdp->line_counts, 0, sizeof vdp->line_counts);
    uint32_t number = 0, count = 0;
    do {
        const Sprite sprite = read_sprite(vdp, number);
        const int32_t bottom = MIN(sprite.y + 8 * (int32_t)sprite.rows, VDP_SHOWN_LINES);
        for (int32_t y = MAX(sprite.y, 0); y < bottom; y++)
            vdp->line_sprites[y][vdp->line_counts[y]++] = (uint8_t)number;
        vdp->linked[count++] = (uint8_t)number;
        number = sprite.link;
    } while (number && number < length && count < length);
    vdp->linked_count = (uint8_t)count;
    vdp->has_sprite_lists = true;
}

ALWAYS_INLINE uint32_t row_address(const Sprite *sprite, uint32_t column, uint32_t y) {
    uint32_t row = y - sprite->y;
    if (sprite->name & NAME_FLIP_Y) row = 8 * sprite->rows - 1 - row;
    if (sprite->name & NAME_FLIP_X) column = sprite->columns - 1 - column;
    return (uint16_t)((sprite->name + column * sprite->rows) * TILE_BYTES + 4 * row);
}

uint32_t vdp_sprite_row_address(const Sprite *sprite, uint32_t column, uint32_t y) {
    return row_address(sprite, column, y);
}

// Cells from `cells` on are transparent.
ALWAYS_INLINE void read_pixels(const Vdp *vdp, const Sprite *sprite, uint32_t y, uint32_t cells,
                               u8x16 pixels[2]) {
    const uint8_t *vram = vdp->vram->bytes;
    const u32x4 rows = {
        load_le32(vram + row_address(sprite, 0, y)), load_le32(vram + row_address(sprite, 1, y)),
        load_le32(vram + row_address(sprite, 2, y)), load_le32(vram + row_address(sprite, 3, y))};
    const i32x4 is_drawn = (i32x4){0, 1, 2, 3} < splat_i32((int32_t)cells);
    expand_rows((u8x16)(rows & (u32x4)is_drawn), sprite->name, 0, pixels);
}

void vdp_sprite_pixels(const Vdp *vdp, const Sprite *sprite, uint32_t y, u8x16 pixels[2]) {
    read_pixels(vdp, sprite, y, sprite->columns, pixels);
}

// An earlier sprite's pixel stays. Returns the lanes in which two have met.
ALWAYS_INLINE u8x16 draw_under(uint8_t *at, u8x16 pixels) {
    const u8x16 earlier = load_vector(at);
    store_vector(at, earlier | (pixels & (u8x16)(earlier == 0)));
    return earlier & pixels;
}

ALWAYS_INLINE u8x16 draw_sprite(Vdp *vdp, const Sprite *sprite, uint32_t y, uint32_t cells) {
    if (sprite->x <= -8 * (int32_t)cells || sprite->x >= (int32_t)vdp_width(vdp)) return (u8x16){};
    uint8_t *at = vdp->sprites + LINE_MARGIN + sprite->x;
    u8x16 pixels[2];
    read_pixels(vdp, sprite, y, cells, pixels);
    return draw_under(at, pixels[0]) | draw_under(at + 16, pixels[1]);
}

static NOINLINE void watch_sprite(Vdp *vdp, uint32_t number, uint32_t y, uint32_t cells,
                                  Loss loss) {
    const Sprite sprite = read_sprite(vdp, number);
    if (vdp->trace) vdp_trace_sprite(vdp, &sprite, y, cells, loss);
    if (vdp->gives_notes && loss) vdp_note_loss(vdp, &sprite, y, loss);
}

void vdp_draw_sprites(Vdp *vdp, uint32_t y) {
    VdpState *state = &vdp->state;
    if (!vdp->has_sprite_lists) vdp_list_sprites(vdp);
    const uint32_t count = vdp->line_counts[y], sprite_limit = vdp_width(vdp) / 16;
    uint32_t cells_left = vdp_width(vdp) / 8;
    bool can_mask = state->ran_out_of_cells, is_masked = false;
    u8x16 met = {};
    for (uint32_t i = 0; i < count; i++) {
        const Sprite sprite = read_sprite(vdp, vdp->line_sprites[y][i]);
        const uint32_t cells = i < sprite_limit ? MIN(sprite.columns, cells_left) : 0;
        cells_left -= cells;
        if (sprite.x != -SPRITE_MARGIN) can_mask = true;
        else if (can_mask) is_masked = true;
        const bool is_whole = cells == sprite.columns && !is_masked;
        if (UNLIKELY(!is_whole || vdp->trace))
            watch_sprite(vdp, sprite.number, y, is_masked ? 0 : cells,
                         is_whole            ? LOSS_NONE
                         : i >= sprite_limit ? LOSS_SPRITE_LIMIT
                         : is_masked         ? LOSS_MASKED
                                             : LOSS_CELL_LIMIT);
        if (cells && !is_masked) met |= draw_sprite(vdp, &sprite, y, cells);
    }
    state->ran_out_of_cells = !cells_left;
    if (count > sprite_limit) state->status |= STATUS_OVERFLOW;
    if (ANY_BIT(met)) state->status |= STATUS_COLLISION;
}
