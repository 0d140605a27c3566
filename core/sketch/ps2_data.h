// Runs a PS2 sketch's C program, once, to make VU1's data memory.
//
// The one file that the program writes is the data. If it writes none, the data is the buffer last
// given to `__microcade_vu_data(void *buffer)`, as main leaves it; with neither, it is zero.
// `__microcade_vu_name(const char *name, unsigned quadword)` names an address for the VU code.
// Neither function needs a declaration.
#pragma once

#include "lang/build.h"

enum { PS2_DATA_BYTES = 16 << 10, PS2_DATA_WORDS = PS2_DATA_BYTES / 4 };

// Both arrays are in the kept arena, and the caller may add to them before it makes an Image.
typedef struct {
    uint8_t *bytes;  // PS2_DATA_BYTES of them
    Origin *origins; // PS2_DATA_WORDS of them
    // The file's length, or how far the program wrote into the buffer. 0 if it made no data.
    uint32_t size;
} Ps2Data;

// Adds a Symbol in "vu1.data" for each name, and no Image. What the program prints goes to the
// program's output. With no C files, or after an error, the data is zero.
Ps2Data ps2_build_data(Build *build);
