// The microcodes of an N64 sketch: RSP sources, and images that are ready to run.
//
// C and microcode use each other's names, so a source is assembled before C is compiled, and again
// afterwards.
#pragma once

#include "lang/c/c.h"
#include "n64/board.h"

typedef struct Microcodes Microcodes;

// Fills in the program's list of microcodes, and leaves `target` ready for C that uses them.
Microcodes *prepare_microcodes(Build *build, N64Program *program, CTarget *target, bool has_c);
// Adds their images, symbols, source map and exports to the build's program.
void finish_microcodes(Microcodes *all);

// The macros of <microcade.h> that name a microcode.
Str expand_microcode_index(Build *build, Position position, const Str *arguments, uint32_t count);
Str expand_microcode_symbol(Build *build, Position position, const Str *arguments, uint32_t count);
Str expand_microcode_data(Build *build, Position position, const Str *arguments, uint32_t count);
