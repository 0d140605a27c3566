// The PlayStation 2: VU1 sends packets through the GIF to the GS.
#pragma once

#include "machine/machine.h"

extern const Board ps2_board;
