// The Graphics Synthesizer draws points, lines, triangles and sprites into its own 4 MiB.
#pragma once

#include "machine/machine.h"
#include "ps2/gs/registers.h"

typedef struct Gs Gs;

// Adds the memories "gs.vram" and "gs.readback", and registers such as "gs.frame_1".
Gs *gs_attach(Machine *machine);
