// Builds an N64 sketch: its C files are one program, which makes a display list for each frame.
#pragma once

#include "lang/build.h"

void n64_build(Build *build);
