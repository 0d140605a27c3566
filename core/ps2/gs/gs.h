// The Graphics Synthesizer draws points, lines, triangles and sprites into its own 4 MiB.
//
// A register write changes the drawing mode (mode.c) or queues a vertex (primitive.c). A finished
// shape is cut into stamps of 4 by 2 pixels (raster.c), which wait in a batch and then go through
// the stages of pipeline.c together.
#pragma once

#include "machine/machine.h"
#include "ps2/gs/registers.h"

typedef struct Gs Gs;

// Adds the memories "gs.vram" and "gs.readback", and registers such as "gs.frame_1".
Gs *gs_attach(Machine *machine);

void gs_write(Gs *gs, uint32_t address, uint64_t value);
// The same as a write to HWREG for each 8 bytes.
void gs_upload(Gs *gs, const uint8_t *bytes, uint32_t size);
// Finishes all drawing. A run of writes must end with this.
void gs_flush(Gs *gs);
// Renews the budget for drawing, and zeroes the estimates.
void gs_begin_frame(Gs *gs);
