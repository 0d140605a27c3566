// The display list with which the board opens each frame.
#pragma once

#include "machine/memory.h"

enum { N64_WIDTH = 320, N64_HEIGHT = 240 };

// Writes it at N64_BOARD_LIST. It starts under F3DEX2, and ends in a jump to `list`.
void write_opening(Memory *rdram, bool starts_in_2d, uint32_t list);
// Writes the two commands that end a frame.
void write_closing(Memory *rdram, uint32_t address);
enum { CLOSING_BYTES = 16 };
