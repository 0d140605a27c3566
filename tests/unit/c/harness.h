// Builds C from strings, with no console: a board that has one memory and the virtual machine.
#pragma once

#include "lang/c/vm/vm.h"
#include "support/unit.h"

// Takes a file's name, its text, the next file's name, and so on.
#define START_BUILD(...) start_build((const char *const[]){__VA_ARGS__, NULL})
Build *start_build(const char *const *names_and_texts);
