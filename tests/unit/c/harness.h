// Builds C from strings, with no console: a board that has one memory and the virtual machine.
#pragma once

#include "lang/c/vm/vm.h"
#include "support/unit.h"

// Takes a file's name, its text, the next file's name, and so on.
#define START_BUILD(...) start_build((const char *const[]){__VA_ARGS__, nullptr})
Build *start_build(const char *const *names_and_texts);

enum { TEST_BASE = 0x100000, TEST_BUDGET = 20000000 };

// Each frame calls main(), and fails unless that gives 0. Null if the C has errors.
Machine *start_c(Build *build, bool big_endian, bool keep_origins);
// The diagnostics of the build and of one frame, and then what was printed.
const char *outcome_of(Build *build, bool big_endian);
#define OUTCOME(source) outcome_of(START_BUILD("main.c", source), false)
// The pointer to a global, less TEST_BASE.
uint32_t offset_of(const Machine *machine, const char *name);
