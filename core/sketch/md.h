// Builds a Mega Drive sketch.
#pragma once

#include "lang/m68k/m68k_asm.h"

void md_build(Build *build);

// The assembly as a cartridge, in the program's arena, with a header and its checksum if it has
// one or has left room for one.
mc_bytes md_make_cartridge(Build *build, const M68kAssembly *assembly);
