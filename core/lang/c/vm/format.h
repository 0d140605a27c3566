// Exact text for floating-point numbers, the same on every host.
#pragma once

#include "base/text.h"

// No double has more digits after its point.
enum { PRECISION_LIMIT = 1100, FLOAT_TEXT_LIMIT = PRECISION_LIMIT + 400 };

// As printf's %e, %f, %g or %a, with no sign and no 0x. A negative precision is the default.
Str format_float(char buffer[FLOAT_TEXT_LIMIT], double value, char style, int32_t precision,
                 bool keeps_point);
