// What a build makes and a machine runs: memory images, and the way back to the source.
#pragma once

#include "machine/source_map.h"
#include "microcade.h"

typedef struct Board Board;

// Our own files have the same ids in every build for a console, and come before the sketch's.
typedef struct {
    uint16_t id;
    bool is_sdk;
    Str name;  // terminated
    Str bytes; // as saved
    Str text;  // as UTF-8 with no byte order mark, and terminated; line ends are as saved
    mc_picture picture;
} File;

// Bytes for a memory, with an origin for each of that memory's words, or nullptr for none.
typedef struct {
    const char *memory;
    uint32_t address, size;
    const uint8_t *bytes;
    const Origin *origins;
} Image;

// A name for a range of a memory, in bytes.
typedef struct {
    Str name;
    const char *memory;
    uint32_t address, size;
    Position position;
} Symbol;

typedef struct mc_program Program;

// A program that ran at build time, as one frame of a board of its own, to fill `memory`. What it
// made lay at `address` of its first memory. The debugger runs it again, as frame 0.
typedef struct {
    Program *program;
    const char *memory;
    uint32_t address, size;
} Prelude;

struct mc_program {
    Arena arena;
    uint32_t users;
    const Board *board;
    uint32_t seed;
    Str allowed_notes; // names from the setting "allow", of notes that the sketch does not want
    // Indexed by id. Id 0 is no file.
    LIST(File) files;
    Diagnostics diagnostics;
    Text output;
    SourceMap source_map;
    LIST(Image) images;
    LIST(Symbol) symbols;
    LIST(mc_file) exports;
    // What the console's build leaves for its board, in a type that the board's header defines.
    const void *details;
    Prelude prelude; // zeroed if there is none
};

// Null if there is none.
const Symbol *program_find_symbol(const Program *program, Str name);
mc_position program_position(const Program *program, Position position);
bool program_diagnostic(const Program *program, const Diagnostics *diagnostics, uint32_t index,
                        mc_diagnostic *diagnostic);
