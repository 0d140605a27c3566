// What the files of this folder share.
#pragma once

#include "lang/asm/asm.h"

// Lines that are being read: a file, a macro's body, or a block that repeats.
typedef struct {
    AsmLines lines;
    uint32_t next;
    const AsmCall *call; // whose arguments its lines take
    bool is_macro;
    uint32_t conditionals; // how many were open when it began
    int64_t repeats;       // after this one
    AsmLine loop_test;     // of a while, before substitution; else empty
} AsmFrame;

typedef struct {
    bool is_on, is_done, had_else;
    AsmScanner opener;
} AsmConditional;

typedef struct AsmReader {
    AsmFrame frames[ASM_NESTING_LIMIT];
    AsmConditional conditionals[ASM_NESTING_LIMIT];
    uint32_t frame_count, conditional_count;
    uint32_t lines_read, bytes_read, lines_repeated, calls;
    uint32_t expression_depth;
    bool has_given_up;
    AsmLine raw_line; // the last one read, before substitution
    Text piece;       // what one substitution gives
    Map keywords;
    AsmLines *files;         // by id, once split
    Diagnostics line_errors; // from splitting, which is done only once
} AsmReader;

void asm_push_frame(Asm *as, AsmFrame frame, const AsmScanner *at);
void asm_define_macro(AsmStatement *statement);
// Expands a macro with the statement's operands as its arguments.
void asm_call(const AsmMacro *macro, AsmStatement *statement);
// The line with its macro arguments and the dialect's substitutions put in.
AsmLine asm_substitute(Asm *as, AsmLine line);
