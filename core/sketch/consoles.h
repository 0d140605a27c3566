// The table of consoles. A WebAssembly module is linked with one row of it, and so with one
// console.
#pragma once

#include "debug/views.h"
#include "lang/build.h"
#include "machine/machine.h"

// A file of core/sdk, named as a sketch includes it. A list of them ends with a nullptr name.
typedef struct {
    const char *name;
    const uint8_t *bytes; // terminated
    uint32_t size;
} SdkFile;

typedef struct {
    const Board *board;
    // Turns the sketch's files into the program.
    void (*build)(Build *build);
    const SdkFile *sdk[3];
    const ConsoleViews *views;
} Console;

// Null if this build of the core does not have it.
const Console *find_console_named(const char *name);
