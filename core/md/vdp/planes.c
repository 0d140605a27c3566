// The two planes and the window. Each is kept as pixels, so that a line is a copy; a row of cells
// is checked against VRAM only if that has been written since.
#include "md/vdp/chip.h"

enum { WRAP_BYTES = 16, PLANE_BYTES = PLANE_CELLS * 64 + 128 * 8 * WRAP_BYTES };

PlaneShape vdp_plane_shape(const Vdp *vdp, PlaneKind kind) {
    static const uint8_t cells[] = {32, 64, 32, 128};
    const uint8_t *r = vdp->state.registers;
    if (kind == PLANE_WINDOW)
        return vdp_is_h40(vdp) ? (PlaneShape){(r[REG_WINDOW] & 0x3c) << 10, 64, 32}
                               : (PlaneShape){(r[REG_WINDOW] & 0x3e) << 10, 32, 32};
    const uint32_t columns = cells[r[REG_PLANE_SIZE] & 3], rows = cells[r[REG_PLANE_SIZE] >> 4 & 3];
    return (PlaneShape){kind == PLANE_A ? (r[REG_PLANE_A] & 0x38) << 10
                                        : (r[REG_PLANE_B] & 7) << 13,
                        columns, MIN(rows, (uint32_t)PLANE_CELLS >> __builtin_ctz(columns))};
}

Span vdp_window_span(const Vdp *vdp, uint32_t y) {
    const uint32_t across = vdp->state.registers[REG_WINDOW_X],
                   down = vdp->state.registers[REG_WINDOW_Y];
    const uint32_t width = vdp_width(vdp), edge = MIN((across & 31) * 16, width);
    if ((y / 8 >= (down & 31)) == down >> 7) return (Span){0, width};
    return across >> 7 ? (Span){edge, width} : (Span){0, edge};
}

uint32_t vdp_h_scroll_address(const Vdp *vdp, PlaneKind kind, uint32_t y) {
    static const uint8_t masks[] = {0, 7, 0xf8, 0xff};
    const uint8_t *r = vdp->state.registers;
    return ((r[REG_H_SCROLL] & 0x3f) << 10) + 4 * (y & masks[r[REG_MODE_3] & 3]) + 2 * kind;
}

uint32_t vdp_v_scroll_address(const Vdp *vdp, PlaneKind kind, int32_t column) {
    if (!vdp_is_on(vdp, REG_MODE_3, MODE_3_COLUMNS)) return 2 * kind;
    return (column < 0 ? VSRAM_BYTES - 4 : 4 * column) + 2 * kind;
}

// The partial column at the left, number -1, has no entry of its own.
uint32_t vdp_v_scroll(const Vdp *vdp, PlaneKind kind, int32_t column) {
    const uint8_t *vsram = vdp->vsram->bytes;
    if (column >= 0) return load_be16(vsram + vdp_v_scroll_address(vdp, kind, column));
    return vdp_is_h40(vdp) ? load_be16(vsram + VSRAM_BYTES - 4) & load_be16(vsram + VSRAM_BYTES - 2)
                           : 0;
}

void vdp_forget_planes(Vdp *vdp) {
    for (int i = 0; i < PLANE_COUNT; i++) vdp->planes[i].shape.columns = 0;
}

static uint32_t pitch_of(const Plane *plane) {
    return plane->shape.columns * 8 + WRAP_BYTES;
}

static void draw_cell(const Vdp *vdp, uint32_t name, uint8_t *at, uint32_t pitch) {
    const uint8_t *tile = vdp->vram->bytes + (name & NAME_TILE) * TILE_BYTES;
    const uint32_t flip = name & NAME_FLIP_Y ? 7 : 0;
    u8x16 pixels[4];
    for (int half = 0; half < 2; half++)
        expand_rows(load_vector(tile + 16 * half), name,
                    name & NAME_PRIORITY ? PIXEL_CLEAR_HIGH : 0, pixels + 2 * half);
    for (uint32_t row = 0; row < 8; row++)
        store_le64(at + (row ^ flip) * pitch, ((u64x2)pixels[row / 2])[row % 2]);
}

static NOINLINE void check_row(Vdp *vdp, Plane *plane, uint32_t row) {
    const uint32_t columns = plane->shape.columns, pitch = pitch_of(plane);
    const uint64_t since = plane->checked_at[row];
    const uint8_t *names = vdp->vram->bytes + plane->shape.base + 2 * row * columns;
    uint16_t *drawn = plane->names + row * columns;
    uint8_t *pixels = plane->pixels + row * 8 * pitch;
    for (uint32_t column = 0; column < columns; column++) {
        const uint32_t name = load_be16(names + 2 * column);
        if (LIKELY(name == drawn[column] && vdp->tile_written_at[name & NAME_TILE] < since))
            continue;
        drawn[column] = name;
        draw_cell(vdp, name, pixels + 8 * column, pitch);
        if (column < WRAP_BYTES / 8) draw_cell(vdp, name, pixels + 8 * (columns + column), pitch);
    }
    plane->checked_at[row] = vdp->vram_clock + 1;
}

ALWAYS_INLINE const uint8_t *pixel_row(Vdp *vdp, Plane *plane, uint32_t y) {
    y &= plane->shape.rows * 8 - 1;
    if (UNLIKELY(plane->checked_at[y / 8] <= vdp->vram_clock)) check_row(vdp, plane, y / 8);
    return plane->pixels + y * pitch_of(plane);
}

ALWAYS_INLINE Plane *use_plane(Vdp *vdp, PlaneKind kind) {
    Plane *plane = &vdp->planes[kind];
    const PlaneShape shape = vdp_plane_shape(vdp, kind);
    if (UNLIKELY(shape.base != plane->shape.base || shape.columns != plane->shape.columns)) {
        if (!plane->pixels) plane->pixels = arena_alloc(&vdp->machine->arena, PLANE_BYTES);
        memset(plane->checked_at, 0, sizeof plane->checked_at);
    }
    plane->shape = shape;
    return plane;
}

// Returns the fine scroll. It draws 16 pixels past the widest line.
ALWAYS_INLINE uint32_t draw_plane(Vdp *vdp, PlaneKind kind, uint32_t y, uint8_t *line) {
    Plane *plane = use_plane(vdp, kind);
    const uint32_t scroll = vram_word(vdp, vdp_h_scroll_address(vdp, kind, y));
    const uint32_t wrap = plane->shape.columns * 8 - 1;
    if (!vdp_is_on(vdp, REG_MODE_3, MODE_3_COLUMNS)) {
        const uint8_t *row = pixel_row(vdp, plane, y + vdp_v_scroll(vdp, kind, 0));
#pragma GCC unroll 21
        for (uint32_t x = 0; x <= VDP_WIDEST; x += 16)
            store_vector(line + x, load_vector(row + ((x - scroll) & wrap)));
        return scroll & 15;
    }
    for (int32_t column = -1; column < VDP_WIDEST / 16; column++) {
        const int32_t x = 16 * column + (int32_t)(scroll & 15);
        const uint8_t *row = pixel_row(vdp, plane, y + vdp_v_scroll(vdp, kind, column));
        store_vector(line + x, load_vector(row + ((x - scroll) & wrap)));
    }
    return scroll & 15;
}

void vdp_draw_planes(Vdp *vdp, uint32_t y) {
    const Span window = vdp_window_span(vdp, y);
    uint8_t *a = vdp->a + LINE_MARGIN;
    draw_plane(vdp, PLANE_B, y, vdp->b + LINE_MARGIN);
    if (window.right - window.left < vdp_width(vdp)) {
        const uint32_t fine = draw_plane(vdp, PLANE_A, y, a);
        // After a window on the left, the chip fetches plane A's partial column from too far right.
        if (!window.left && window.right) memcpy(a + window.right, a + window.right + 16, fine);
    }
    if (window.left == window.right) return;
    const uint8_t *row = pixel_row(vdp, use_plane(vdp, PLANE_WINDOW), y);
    for (uint32_t x = window.left; x < window.right; x += 16)
        store_vector(a + x, load_vector(row + x));
}
