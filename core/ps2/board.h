// The PlayStation 2: VU1 sends packets through the GIF to the GS, and frames run as they do under
// the demo contest's harness.
#pragma once

#include "machine/machine.h"
#include "ps2/vu/vu.h"

extern const Board ps2_board;

// The harness fills this quadword before each frame.
enum { PS2_HARNESS_QUADWORD = VU_QUADWORDS - 1 };

// Where each frame after the first starts.
typedef enum {
    PS2_START_AUTO, // it resumes, unless only zeros follow the stop
    PS2_START_RESUME,
    PS2_START_RESTART,
} Ps2Start;

// A program's `details`. The source map gives the line of each half of a pair; see vu_origin.
typedef struct {
    bool is_pal;
    Ps2Start start;
    VuExpectations expected;
    VuAliases aliases;
} Ps2Details;
