#include "ps2/screen.h"

#include "ps2/gs/chip.h"

enum { CENTRE = 2048, TALLEST = 256 };

struct Screen {
    Machine *machine;
    Gs *gs;
    uint32_t *pixels;
};

Screen *screen_attach(Machine *machine, Gs *gs) {
    Screen *screen = NEW(&machine->arena, Screen);
    *screen = (Screen){machine, gs};
    return screen;
}

static uint64_t position(uint32_t x, uint32_t y) {
    return GS_PUT(XYZ, X, 16 * x) | GS_PUT(XYZ, Y, 16 * y);
}

static void set_both(Gs *gs, uint32_t address, uint64_t value) {
    gs_write(gs, address, value);
    gs_write(gs, address + 1, value);
}

static uint64_t depth_test(DepthTest test) {
    return GS_PUT(TEST, ZTE, 1) | GS_PUT(TEST, ZTST, test);
}

static void set_modes(Gs *gs, bool pal, uint32_t buffer) {
    const uint32_t height = screen_height(pal);
    set_both(gs, GS_FRAME_1,
             GS_PUT(FRAME, FBP, screen_buffer_page(pal, buffer)) |
                 GS_PUT(FRAME, FBW, SCREEN_WIDTH / 64) | GS_PUT(FRAME, PSM, PSM_CT32));
    set_both(gs, GS_ZBUF_1,
             GS_PUT(ZBUF, ZBP, screen_buffer_page(pal, SCREEN_DEPTH_BUFFER)) |
                 GS_PUT(ZBUF, PSM, PSM_CT24));
    set_both(gs, GS_XYOFFSET_1,
             GS_PUT(XYOFFSET, OFX, 16 * (CENTRE - SCREEN_WIDTH / 2)) |
                 GS_PUT(XYOFFSET, OFY, 16 * (CENTRE - height / 2)));
    set_both(gs, GS_SCISSOR_1,
             GS_PUT(SCISSOR, SCAX1, SCREEN_WIDTH - 1) | GS_PUT(SCISSOR, SCAY1, height - 1));
    set_both(gs, GS_ALPHA_1,
             GS_PUT(ALPHA, B, BLEND_DESTINATION) | GS_PUT(ALPHA, D, BLEND_DESTINATION));
    set_both(gs, GS_FBA_1, 0);
    gs_write(gs, GS_PRMODECONT, GS_PUT(PRMODECONT, AC, 1));
    gs_write(gs, GS_COLCLAMP, GS_PUT(COLCLAMP, CLAMP, 1));
    gs_write(gs, GS_DTHE, 0);
    gs_write(gs, GS_PABE, 0);
    gs_write(gs, GS_SCANMSK, 0);
}

static void clear_pages(Memory *vram, bool pal, uint32_t buffer, uint32_t kept_bits) {
    const uint32_t start = screen_buffer_page(pal, buffer) * GS_PAGE_BYTES;
    const uint32_t size = screen_buffer_page(pal, 1) * GS_PAGE_BYTES;
    u32x4 *words = (u32x4 *)(vram->bytes + start);
    for (uint32_t i = 0; i < size / sizeof *words; i++) words[i] &= kept_bits;
    memory_mark(vram, start, size);
}

// The clear is a black sprite. Unless a probe is there to see it drawn, whole pages are filled.
static void clear(Gs *gs, bool pal, uint32_t buffer) {
    const bool watched = probe_wants(gs->machine->probe, EVENT_PRIMITIVE | EVENT_FRAGMENT);
    const uint32_t half_width = SCREEN_WIDTH / 2, half_height = screen_height(pal) / 2;
    const uint64_t far_corner = position(CENTRE + half_width, CENTRE + half_height);
    gs_write(gs, GS_TEST_1, depth_test(DEPTH_ALWAYS));
    gs_write(gs, GS_PRIM, GS_SPRITE);
    gs_write(gs, GS_RGBAQ, GS_PUT(RGBAQ, Q, float_to_bits(1)));
    gs_write(gs, GS_XYZ2, position(CENTRE - half_width, CENTRE - half_height));
    gs_write(gs, watched ? GS_XYZ2 : GS_XYZ3, far_corner);
    set_both(gs, GS_TEST_1, depth_test(DEPTH_GEQUAL));
    if (watched) return;
    clear_pages(gs->vram, pal, buffer, 0);
    clear_pages(gs->vram, pal, SCREEN_DEPTH_BUFFER, ALPHA_BITS);
}

void screen_begin_frame(Screen *screen, bool pal, uint32_t buffer) {
    Gs *gs = screen->gs;
    gs->source = (Source){ORIGIN_BOARD};
    gs->state.work = 0;
    probe_report(screen->machine->probe,
                 &(Event){EVENT_COMMAND, .command = {"gif", "clear", .origin = ORIGIN_BOARD,
                                                     .issuer = ORIGIN_BOARD}});
    set_modes(gs, pal, buffer);
    clear(gs, pal, buffer);
    gs_begin_frame(gs);
}

mc_picture screen_picture(Screen *screen, bool pal, uint32_t buffer) {
    if (!screen->pixels)
        screen->pixels = NEW_ARRAY(&screen->machine->arena, uint32_t, SCREEN_WIDTH *TALLEST);
    const Gs *gs = screen->gs;
    const Buffer frame = buffer_at(gs->swizzles, screen_buffer_page(pal, buffer) * BLOCKS_PER_PAGE,
                                   SCREEN_WIDTH / 64, PSM_CT32);
    for (uint32_t y = 0; y < screen_height(pal); y += STAMP_HEIGHT)
        for (uint32_t x = 0; x < SCREEN_WIDTH; x += STAMP_WIDTH) {
            const Pixels stamp =
                stamp_load(gs->vram->bytes, buffer_address(&frame, x, y) / 2, false);
            stamp_to_rows(screen->pixels + y * SCREEN_WIDTH + x, SCREEN_WIDTH,
                          (Pixels){stamp.left | ALPHA_BITS, stamp.right | ALPHA_BITS});
        }
    return (mc_picture){SCREEN_WIDTH, screen_height(pal), (const uint8_t *)screen->pixels};
}
