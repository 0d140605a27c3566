// The N64 board: RDRAM, the RSP and the RDP, the two built-in microcodes, and the C program that
// feeds them.
#pragma once

#include "lang/c/c.h"
#include "n64/opening.h"
#include "n64/rsp/rsp.h"

extern const Board n64_board;

// RDRAM's map. The list that draw() writes comes last, so that running past it is a bad pointer.
enum {
    N64_PROGRAM_START = 0x001000, // a sketch's microcodes and their buffers, then its C
    N64_STACK_START = 0x680000,
    N64_PROGRAM_END = 0x700000,
    N64_COLOR_IMAGE = 0x700000,
    N64_DEPTH_IMAGE = 0x725800,
    N64_BOARD_LIST = 0x74b000,
    N64_INPUT = 0x74bff8, // the frame's number and the pad, for microcode
    N64_FRAME_LIST = 0x74c000,
};

#define N64_KSEG0 0x80000000U

// A program's `details`. It has `draw`, `scene` or `lone`, and the rest may be nullptr.
typedef struct {
    const CProgram *code;
    const CSymbol *init, *draw, *scene;
    bool starts_in_2d;
    const RspMicrocode *microcodes;
    uint32_t microcode_count;
    // Among those: one that runs with no C, and ones that take the place of the built-in two.
    const RspMicrocode *lone, *f3dex2, *s2dex2;
    RspAliases aliases;
} N64Program;

// The sketch's own microcode that starts on the frame's list, or nullptr.
static inline const RspMicrocode *n64_list_microcode(const N64Program *program) {
    if (program->starts_in_2d && !program->s2dex2) return nullptr;
    return program->f3dex2 ? program->f3dex2 : program->starts_in_2d ? program->s2dex2 : nullptr;
}

// What <microcade.h> and <PR/os.h> leave to the board.
extern const CHostFunction n64_functions[];
