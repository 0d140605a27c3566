// VU source to VU1's two memories, and code back to source.
#pragma once

#include "lang/build.h"
#include "ps2/vu/vu.h"

// Everything is in the build's kept arena.
typedef struct {
    uint64_t *code; // VU_PAIRS of them
    uint32_t pairs;
    // The caller fills these with what C has made, and the source's own data is added to them.
    uint8_t *data;
    Origin *data_origins;
    uint32_t data_size;
    bool is_pal; // for screen positions

    const VuPromise *promises;
    VuAliases aliases;
} VuProgram;

// Assembles dual-issue source, as dvp-as does. Errors go to the build.
void vu_assemble(Build *build, const File *file, VuProgram *program);
// Adds a pair, and the lines that its halves came from. There must be room.
void vu_add_pair(Build *build, VuProgram *program, uint64_t words, SourceSite upper,
                 SourceSite lower);

// One half, in the syntax of dvp-as. A branch shows `target`, or without it the offset field.
void vu_format_half(Text *out, const VuInstruction *half, uint32_t bits, const char *target);
// Source that assembles to the same bits. It has labels for the program's symbols and for branches.
Str vu_disassemble(Arena *arena, const Program *symbols, const uint64_t *code, uint32_t pairs);
