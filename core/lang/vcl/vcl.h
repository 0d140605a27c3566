// The VCL compiler: one instruction a line with named values, to scheduled pairs.
//
// The code means what it would if each line finished before the next. The one exception is a loop
// marked --LoopCS, where accesses through different pointers are taken not to overlap; the program
// gets promises, which the VU checks as it runs.
#pragma once

#include "lang/vu/vu_program.h"

// With `in_order`, each line gets a pair of its own, and as far as registers last, so does each
// alias a register. Errors go to the build.
void vcl_compile(Build *build, const File *file, bool in_order, VuProgram *program);
