// The N64 board: RDRAM, the RDP, the two built-in microcodes, and the C program that feeds them.
#pragma once

#include "lang/c/c.h"
#include "machine/machine.h"

extern const Board n64_board;

// RDRAM's map. The list that draw() writes comes last, so that running past it is a bad pointer.
enum {
    N64_PROGRAM_START = 0x001000,
    N64_STACK_START = 0x680000,
    N64_PROGRAM_END = 0x700000,
    N64_COLOR_IMAGE = 0x700000,
    N64_DEPTH_IMAGE = 0x725800,
    N64_BOARD_LIST = 0x74b000,
    N64_FRAME_LIST = 0x74c000,
};

#define N64_KSEG0 0x80000000U

// A program's `details`. It has `draw` or `scene`, and the rest may be NULL.
typedef struct {
    const CProgram *code;
    const CSymbol *init, *draw, *scene;
    bool starts_in_2d;
} N64Program;

// What <microcade.h> and <PR/os.h> leave to the board.
extern const CHostFunction n64_functions[];
