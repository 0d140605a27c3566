// MC_PICTURE and MC_TEXTURE, the macros that turn a picture into C arrays, and the export of
// sources in which those arrays are written out.
#pragma once

#include "lang/c/c.h"

Str expand_picture(Build *build, Position position, const Str *arguments, uint32_t count);
Str expand_texture(Build *build, Position position, const Str *arguments, uint32_t count);

// Rows for a target's list of macros.
// clang-format off
#define PICTURE_MACROS {"MC_PICTURE", expand_picture}, {"MC_TEXTURE", expand_texture}
// clang-format on

// Adds each of the sketch's C files to the exports.
void export_c_sources(Build *build);
