// The 68000's instruction set. One table drives the decoder, the assembler, the disassembler and
// the editor's help.
#pragma once

#include "base/bits.h"

// The first twelve are in the order of their encodings.
typedef enum {
    MODE_D,        // d0
    MODE_A,        // a0
    MODE_INDIRECT, // (a0)
    MODE_POST,     // (a0)+
    MODE_PRE,      // -(a0)
    MODE_OFFSET,   // 4(a0)
    MODE_INDEX,    // 4(a0,d0.w)
    MODE_SHORT,    // (Label).w
    MODE_LONG,     // (Label).l
    MODE_PC,       // Label(pc)
    MODE_PC_INDEX, // Label(pc,d0.w)
    MODE_IMMEDIATE,
    MODE_LIST, // d0-d3/a1
    MODE_CCR,
    MODE_SR,
    MODE_USP,
    MODE_LABEL, // where a branch goes
    MODE_COUNT
} M68kMode;

// Where an operand is kept in an instruction.
typedef enum {
    PLACE_NONE,
    PLACE_EA,       // mode in bits 3 to 5, register in bits 0 to 2
    PLACE_MOVE_EA,  // mode in bits 6 to 8, register in bits 9 to 11
    PLACE_LOW,      // register in bits 0 to 2
    PLACE_HIGH,     // register in bits 9 to 11
    PLACE_QUICK,    // 1 to 8 in bits 9 to 11
    PLACE_BYTE,     // a signed number in bits 0 to 7
    PLACE_VECTOR,   // bits 0 to 3
    PLACE_BRANCH,   // bits 0 to 7, or if those are zero a word
    PLACE_WORD,     // a word, whatever the instruction's size
    PLACE_IMPLICIT, // no bits of the first word
} M68kPlace;

typedef struct {
    uint32_t place : 8, modes : 24; // a bit for each M68kMode
} M68kSlot;

typedef enum {
    SIZING_NONE,
    SIZING_BYTE,
    SIZING_WORD,
    SIZING_LONG,
    SIZING_ANY,    // bits 6 and 7
    SIZING_MOVE,   // bits 12 and 13
    SIZING_BIT_6,  // word or long
    SIZING_BIT_8,  // word or long
    SIZING_TARGET, // long in a register, byte in memory
    SIZING_BRANCH, // short or word
} M68kSizing;

// clang-format off
typedef enum {
    // These combine a source with a target: see m68k_calculate.
    DO_MOVE, DO_ADD, DO_SUB, DO_AND, DO_OR, DO_EOR, DO_CMP, DO_MOVEA, DO_ADDA, DO_SUBA, DO_CMPA,
    DO_CLR, DO_NEG, DO_NOT, DO_TST, DO_EXT, DO_SWAP, DO_BTST, DO_BCHG, DO_BCLR, DO_BSET,
    DO_ASL, DO_ASR, DO_LSL, DO_LSR, DO_ROL, DO_ROR, DO_ROXL, DO_ROXR, DO_MULU, DO_MULS,
    DO_ADDX, DO_SUBX, DO_NEGX, DO_ABCD, DO_SBCD, DO_NBCD, DO_SCC, DO_TAS, DO_FROM_SR,
    // These have code of their own.
    DO_BCC, DO_BSR, DO_DBCC, DO_JMP, DO_JSR, DO_RTS, DO_LEA, DO_PEA, DO_EXG, DO_NOP, DO_MOVEM,
    DO_MOVEP, DO_DIVU, DO_DIVS, DO_CHK, DO_LINK, DO_UNLK, DO_TO_STATUS, DO_AND_STATUS,
    DO_OR_STATUS, DO_EOR_STATUS, DO_MOVE_USP, DO_RTE, DO_RTR, DO_TRAP, DO_TRAPV, DO_STOP, DO_RESET,
    DO_ILLEGAL,
    CALCULATION_COUNT = DO_BCC
} M68kAction;

typedef enum {
    IF_T, IF_F, IF_HI, IF_LS, IF_CC, IF_CS, IF_NE, IF_EQ,
    IF_VC, IF_VS, IF_PL, IF_MI, IF_GE, IF_LT, IF_GT, IF_LE, CONDITION_COUNT
} M68kCondition;
// clang-format on

// A name that ends in '*' takes a condition there, and in bits 8 to 11. Rows with one name are
// neighbours, and the first of them has the help.
typedef struct {
    const char *name;
    uint16_t bits;
    uint8_t action, sizing;
    M68kSlot slots[2];
    const char *flags; // those that it may change
    const char *help;
} M68kOpcode;

extern const M68kOpcode m68k_opcodes[];
extern const uint32_t m68k_opcode_count;

typedef struct {
    const char *name, *meaning;
} M68kConditionName;

extern const M68kConditionName m68k_conditions[CONDITION_COUNT];

// Registers are numbered from d0 to a7. `value` is the offset, the number, the list with d0 in
// bit 0, or the address, also where that is stored relative to the PC.
typedef struct {
    uint8_t mode, reg, index;
    bool has_long_index;
    uint8_t start, end; // of its extension words, in bytes from the instruction's address
    uint32_t value;
} M68kOperand;

enum { M68K_A0 = 8, M68K_SP = 15, M68K_LONGEST = 10 };

typedef struct {
    const M68kOpcode *opcode;
    uint32_t address;
    uint8_t size; // in bytes; 0 if it has none
    uint8_t condition, operand_count, length;
    M68kOperand operands[2];
} M68kInstruction;

// Reads up to M68K_LONGEST bytes. For a word that is no instruction, `opcode` is nullptr.
M68kInstruction m68k_decode(const uint8_t *bytes, uint32_t address);
// Fills in the length and the operands' places. Values are cut to fit, so check them first.
void m68k_encode(M68kInstruction *instruction, uint8_t bytes[M68K_LONGEST]);
// A bit for each size, which is its number of bytes.
uint32_t m68k_sizes(const M68kOpcode *opcode);

static inline bool m68k_has_condition(const M68kOpcode *opcode) {
    return opcode->action == DO_SCC || opcode->action == DO_DBCC ||
           (opcode->action == DO_BCC && opcode->name[1] == '*');
}

// A row without a condition takes only IF_T. Those of bra and bsr stand where bt and bf would.
static inline bool m68k_takes_condition(const M68kOpcode *opcode, M68kCondition condition) {
    if (!m68k_has_condition(opcode)) return condition == IF_T;
    return opcode->action != DO_BCC || condition >= IF_HI;
}

static inline bool m68k_in_memory(M68kMode mode) {
    return mode >= MODE_INDIRECT && mode <= MODE_PC_INDEX;
}

static inline bool m68k_is_indexed(M68kMode mode) {
    return mode == MODE_INDEX || mode == MODE_PC_INDEX;
}

static inline uint32_t m68k_slot_count(const M68kOpcode *opcode) {
    return (opcode->slots[0].place != PLACE_NONE) + (opcode->slots[1].place != PLACE_NONE);
}
