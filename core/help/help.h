// Editor help. Each language lists its words from the table that its assembler and chip use.
#pragma once

#include "base/text.h"

// None of the three may hold a tab or a line break.
void help_add(Text *table, Str name, Str syntax, Str description);

void help_vu(Text *table);
void help_rsp(Text *table);
void help_m68k(Text *table);
