// Hardware notes for F3DEX2 and S2DEX2: what a console punishes in silence. They are given only
// when a program runs, and change nothing that is drawn.
#pragma once

#include "n64/gbi/microcode.h"

// Call before the command runs, with the command before it.
void check_gbi_command(Gbi *gbi, uint64_t previous);
// Call for each structure that a command reads, before the low bits of its address are dropped.
void check_gbi_record(Gbi *gbi, uint32_t address, uint32_t size);
