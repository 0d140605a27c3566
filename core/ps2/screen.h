// The screen of the demo contest harness: two frame buffers and a depth buffer in GS memory.
//
//     screen_begin_frame(screen, pal, frame & 1);
//     ... VU1 kicks its packets ...
//     mc_picture picture = screen_picture(screen, pal, frame & 1);
#pragma once

#include "ps2/gs/gs.h"

typedef struct Screen Screen;

enum { SCREEN_WIDTH = 640, SCREEN_DEPTH_BUFFER = 2 };

static inline uint32_t screen_height(bool pal) {
    return pal ? 256 : 224;
}

// The first page of frame buffer 0 or 1, or of SCREEN_DEPTH_BUFFER. A page is 64 by 32 pixels.
static inline uint32_t screen_buffer_page(bool pal, uint32_t buffer) {
    return buffer * (SCREEN_WIDTH / 64) * (screen_height(pal) / 32);
}

Screen *screen_attach(Machine *machine, Gs *gs);
// Points both contexts at `buffer`, sets the harness's modes, clears colour and depth, and renews
// the budget for drawing.
void screen_begin_frame(Screen *screen, bool pal, uint32_t buffer);
// Opaque, and valid until the next call.
mc_picture screen_picture(Screen *screen, bool pal, uint32_t buffer);
