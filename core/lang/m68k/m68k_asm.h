// The 68000 assembler, which reads both ASM68K's dialect and AS's, and the disassembler.
#pragma once

#include "lang/build.h"
#include "md/m68k/isa.h"

enum { M68K_OUTPUT_LIMIT = 4 << 20 };

// What one statement has put out.
typedef struct {
    uint32_t offset, size;
    SourceSite site;
    bool is_longs; // from dc.l
} M68kPiece;

typedef struct M68kAssembler M68kAssembler;

// All of it is in the build's scratch.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
    LIST(M68kPiece) pieces;
    Position engine_include; // zero unless the source includes "engine.asm"
    const M68kAssembler *assembler;
} M68kAssembly;

// Also adds the program's symbols. `bytes` is nullptr if there were errors.
M68kAssembly m68k_assemble(Build *build, const File *root);
// The sketch's definition of a name, or else the engine's. False if there is neither.
bool m68k_find_name(const M68kAssembly *assembly, Str name, uint32_t *value);

// The name with its condition, as "beq".
Str m68k_mnemonic(Arena *arena, const M68kOpcode *opcode, M68kCondition condition);
// A second name for the same, as "dbra" or "bhs"; or nullptr.
const char *m68k_other_mnemonic(Arena *arena, const M68kOpcode *opcode, M68kCondition condition);
// How a mode is written, as "(An)+".
const char *m68k_mode_name(M68kMode mode);
// Text that assembles to the same instruction. `bytes` holds M68K_LONGEST.
Str m68k_disassemble(Arena *arena, const uint8_t *bytes, uint32_t address, uint32_t *length);
