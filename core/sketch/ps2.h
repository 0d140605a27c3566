// Builds a PS2 sketch: one file of VU code, and data from C, a .dat file or the code itself.
#pragma once

#include "lang/build.h"

void ps2_build(Build *build);
