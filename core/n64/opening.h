// The display list with which the board opens each frame.
#pragma once

#include "n64/rsp/rsp.h"

enum { N64_WIDTH = 320, N64_HEIGHT = 240 };

typedef struct {
    uint32_t list;              // what it jumps to in the end; 0 for nothing
    bool is_2d;                 // it changes to S2DEX2
    const RspMicrocode *s2dex2; // null for the built-in one
    bool lacks_f3dex2;          // it starts under S2DEX2
    bool is_cleared;            // the images are left as they are
} Opening;

// Writes it at N64_BOARD_LIST.
void write_opening(Memory *rdram, Opening opening);
// Writes the two commands that end a frame.
void write_closing(Memory *rdram, uint32_t address);
enum { CLOSING_BYTES = 16 };
