// What the VDP's files share.
#pragma once

#include "base/simd.h"
#include "md/vdp/vdp.h"

typedef enum {
    REG_MODE_1,
    REG_MODE_2,
    REG_PLANE_A,
    REG_WINDOW,
    REG_PLANE_B,
    REG_SPRITES,
    REG_BACKDROP = 7,
    REG_H_INT = 10,
    REG_MODE_3,
    REG_MODE_4,
    REG_H_SCROLL,
    REG_STEP = 15,
    REG_PLANE_SIZE,
    REG_WINDOW_X,
    REG_WINDOW_Y,
    REG_DMA_LENGTH,
    REG_DMA_SOURCE = 21,
    REG_DMA_KIND = 23,
} VdpRegister;

enum {
    MODE_1_FREEZE = 0x02,
    MODE_1_H_INT = 0x10,
    MODE_1_BLANK_LEFT = 0x20,
    MODE_2_MODE_5 = 0x04,
    MODE_2_240_LINES = 0x08,
    MODE_2_DMA = 0x10,
    MODE_2_V_INT = 0x20,
    MODE_2_DISPLAY = 0x40,
    MODE_3_COLUMNS = 0x04,
    MODE_4_H40 = 0x01,
    MODE_4_INTERLACE = 0x02,
    MODE_4_SHADOW = 0x08,

    STATUS_BUSY = 0x02,
    STATUS_H_BLANK = 0x04,
    STATUS_V_BLANK = 0x08,
    STATUS_COLLISION = 0x20,
    STATUS_OVERFLOW = 0x40,
    STATUS_V_INT = 0x80,
    STATUS_FIFO_EMPTY = 0x200,

    CODE_VRAM_READ = 0,
    CODE_VRAM_WRITE = 1,
    CODE_CRAM_WRITE = 3,
    CODE_VSRAM_READ = 4,
    CODE_VSRAM_WRITE = 5,
    CODE_CRAM_READ = 8,
    CODE_DMA = 0x20,

    NAME_TILE = 0x7ff,
    NAME_FLIP_X = 0x800,
    NAME_FLIP_Y = 0x1000,
    NAME_PRIORITY = 0x8000,

    TILES = 2048,
    TILE_BYTES = 32,
    CRAM_BYTES = 128,
    VSRAM_BYTES = 80,
    PLANE_CELLS = 4096,
    SPRITE_BYTES = 8,
    SPRITE_MARGIN = 128, // a sprite's position has this added
};

// A layer's pixel is a byte: a CRAM entry and these bits, so that the greater rank is in front.
// Without PIXEL_OPAQUE it is 0, or PIXEL_CLEAR_HIGH in a plane's cell that has priority.
enum { PIXEL_ENTRY = 0x3f, PIXEL_OPAQUE = 0x40, PIXEL_HIGH = 0xc0, PIXEL_CLEAR_HIGH = 1 };
// A finished pixel is a CRAM entry and at most one of these.
enum { PIXEL_SHADOW = 0x40, PIXEL_HIGHLIGHT = 0x80 };

typedef struct {
    uint8_t registers[VDP_REGISTERS];
    uint16_t address, first_word, frozen_counters;
    uint8_t code, status, h_int_counter;
    bool is_half_written, fill_waits, has_h_int, ran_out_of_cells;
    uint32_t line;
    uint64_t line_start, busy_until;      // master clocks
    uint8_t sprite_cache[VDP_SPRITES][4]; // the first two words of each entry
    Origin register_origins[VDP_REGISTERS];
} VdpState;

typedef enum { PLANE_A, PLANE_B, PLANE_WINDOW, PLANE_COUNT } PlaneKind;

typedef struct {
    uint32_t base, columns, rows;
} PlaneShape;

// A plane as pixels, kept until its names or tiles change. Each row of pixels is followed by its
// first 16 again, so that a vector can be read across the wrap.
typedef struct {
    PlaneShape shape;
    uint64_t checked_at[128]; // for each row of cells, by `vram_clock`; 0 if it was never drawn
    uint16_t names[PLANE_CELLS];
    uint8_t *pixels;
} Plane;

enum { LINE_MARGIN = 32, LINE_BYTES = VDP_WIDEST + 2 * LINE_MARGIN };

// A line of the memory "screen", from which the picture is made.
typedef struct {
    uint8_t pixels[VDP_WIDEST];
    uint8_t cram[CRAM_BYTES];
    uint32_t width, unused[3];
} ScreenLine;

typedef struct Trace Trace;

struct Vdp {
    VdpState state;
    Machine *machine;
    M68k *cpu;
    Memory *vram, *cram, *vsram, *screen;
    VdpWitness witness;
    bool gives_notes;
    Trace *trace, *spare_trace; // `trace` is nullptr unless this frame's drawing is watched

    uint64_t vram_clock, tile_written_at[TILES];
    Plane planes[PLANE_COUNT];

    bool has_sprite_lists;
    uint8_t linked_count, linked[VDP_SPRITES];
    uint8_t line_counts[VDP_SHOWN_LINES], line_sprites[VDP_SHOWN_LINES][VDP_SPRITES];

    // Each has LINE_MARGIN bytes before the line's first pixel. The window is part of `a`.
    uint8_t a[LINE_BYTES], b[LINE_BYTES], sprites[LINE_BYTES];
    uint32_t *picture;
};

static inline bool vdp_is_on(const Vdp *vdp, VdpRegister number, uint32_t bits) {
    return vdp->state.registers[number] & bits;
}

static inline bool vdp_is_h40(const Vdp *vdp) {
    return vdp_is_on(vdp, REG_MODE_4, MODE_4_H40);
}

static inline uint32_t vdp_width(const Vdp *vdp) {
    return vdp_is_h40(vdp) ? VDP_WIDEST : 256;
}

// The limits on sprites all follow from the width.
static inline uint32_t vdp_table_length(const Vdp *vdp) {
    return vdp_width(vdp) / 4;
}

static inline uint32_t vdp_sprite_table(const Vdp *vdp) {
    return (vdp->state.registers[REG_SPRITES] & (vdp_is_h40(vdp) ? 0x7e : 0x7f)) << 9;
}

static inline uint32_t vram_word(const Vdp *vdp, uint32_t address) {
    return load_be16(vdp->vram->bytes + (address & 0xfffe));
}

// Four rows of tiles, four bytes each, as 32 pixels of a layer. `clear` is a transparent one.
ALWAYS_INLINE void expand_rows(u8x16 rows, uint32_t name, uint8_t clear, u8x16 pixels[2]) {
    const uint8_t attributes =
        (name >> 9 & 0x30) | (name & NAME_PRIORITY ? PIXEL_HIGH : PIXEL_OPAQUE);
    u8x16 left = rows >> 4, right = rows & 15;
    if (name & NAME_FLIP_X) {
        rows = SHUFFLE(rows, rows, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
        left = rows & 15, right = rows >> 4;
    }
    left = SELECT(left == 0, (u8x16){} + clear, left | attributes);
    right = SELECT(right == 0, (u8x16){} + clear, right | attributes);
    pixels[0] = SHUFFLE(left, right, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    pixels[1] = SHUFFLE(left, right, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

// ---- ports.c and dma.c

void vdp_update_interrupts(Vdp *vdp);
void vdp_store_byte(Vdp *vdp, uint32_t address, uint8_t byte, Origin origin);
// Writes at the port's address, as its code says, and steps.
void vdp_store_word(Vdp *vdp, uint32_t word, Origin origin);
void vdp_start_dma(Vdp *vdp);
void vdp_fill(Vdp *vdp, uint32_t word, Origin origin);

// ---- planes.c

typedef struct {
    uint32_t left, right;
} Span;

PlaneShape vdp_plane_shape(const Vdp *vdp, PlaneKind kind);
Span vdp_window_span(const Vdp *vdp, uint32_t y);
// The address in VRAM of a line's horizontal scroll, and in VSRAM of a pixel's vertical one.
uint32_t vdp_h_scroll_address(const Vdp *vdp, PlaneKind kind, uint32_t y);
uint32_t vdp_v_scroll_address(const Vdp *vdp, PlaneKind kind, int32_t column);
uint32_t vdp_v_scroll(const Vdp *vdp, PlaneKind kind, int32_t column);
void vdp_draw_planes(Vdp *vdp, uint32_t y);
void vdp_forget_planes(Vdp *vdp);

// ---- sprites.c

typedef struct {
    uint32_t number, name, link;
    int32_t x, y; // on the screen
    uint32_t columns, rows;
} Sprite;

// Why the cells of a sprite on one line are not all drawn.
typedef enum { LOSS_NONE, LOSS_SPRITE_LIMIT, LOSS_CELL_LIMIT, LOSS_MASKED } Loss;

Sprite vdp_sprite(const Vdp *vdp, uint32_t number);
// The address of the four bytes that show in the sprite's `column`th cell from the left.
uint32_t vdp_sprite_row_address(const Sprite *sprite, uint32_t column, uint32_t y);
void vdp_sprite_pixels(const Vdp *vdp, const Sprite *sprite, uint32_t y, u8x16 pixels[2]);
void vdp_list_sprites(Vdp *vdp);
void vdp_draw_sprites(Vdp *vdp, uint32_t y);

// ---- screen.c

// Sixteen finished pixels, from those of the layers.
u8x16 vdp_mix(const Vdp *vdp, u8x16 a, u8x16 b, u8x16 sprites);
void vdp_draw_line(Vdp *vdp, uint32_t y);
// R, G, B and A bytes for a finished pixel.
uint32_t vdp_colour(const uint8_t *cram, uint32_t pixel);

// ---- trace.c

void vdp_trace_begin(Vdp *vdp);
// Comes before the first `cells` of the sprite are drawn.
void vdp_trace_sprite(Vdp *vdp, const Sprite *sprite, uint32_t y, uint32_t cells, Loss loss);
void vdp_trace_line(Vdp *vdp, uint32_t y);
void vdp_trace_end(Vdp *vdp);

// ---- notes.c. These are called only if `gives_notes`.

void vdp_check_data_write(Vdp *vdp, uint32_t word);
void vdp_check_data_read(Vdp *vdp);
void vdp_check_dma(Vdp *vdp, uint32_t source, uint32_t length);
void vdp_check_frame(Vdp *vdp);
void vdp_note_loss(Vdp *vdp, const Sprite *sprite, uint32_t y, Loss loss);
