// The table of instructions.
#include "md/m68k/isa.h"

#define ONLY(mode) (1 << MODE_##mode)

// The classes of addressing modes in Motorola's manual.
enum {
    ALL = (ONLY(IMMEDIATE) << 1) - 1,
    DATA = ALL & ~ONLY(A),
    ALTERABLE = ONLY(PC) - 1,
    DATA_ALTERABLE = ALTERABLE & DATA,
    MEMORY_ALTERABLE = DATA_ALTERABLE & ~ONLY(D),
    CONTROL = DATA & ~(ONLY(D) | ONLY(POST) | ONLY(PRE) | ONLY(IMMEDIATE)),
};

// clang-format off
#define EA(modes) {PLACE_EA, modes}
#define LOW(mode) {PLACE_LOW, ONLY(mode)}
#define HIGH(mode) {PLACE_HIGH, ONLY(mode)}
#define THE(mode) {PLACE_IMPLICIT, ONLY(mode)}
#define NUMBER(place) {PLACE_##place, ONLY(IMMEDIATE)}
#define WORD_OF(mode) {PLACE_WORD, ONLY(mode)}
#define BRANCH {PLACE_BRANCH, ONLY(LABEL)}

#define EXTENDED(name, bits, action, sizing, help) \
    {name, bits, action, sizing, {LOW(D), HIGH(D)}, "XNZVC", help}, \
    {name, (bits) | 8, action, sizing, {LOW(PRE), HIGH(PRE)}}
#define LOGIC_IMMEDIATE(name, bits, action, help) \
    {name, bits, action, SIZING_ANY, {THE(IMMEDIATE), EA(DATA_ALTERABLE)}, "NZVC", help}, \
    {name, (bits) | 0x3c, action##_STATUS, SIZING_BYTE, {THE(IMMEDIATE), THE(CCR)}}, \
    {name, (bits) | 0x7c, action##_STATUS, SIZING_WORD, {THE(IMMEDIATE), THE(SR)}}
#define BIT(name, kind, action, modes, help) \
    {name, 0x0100 | (kind) << 6, action, SIZING_TARGET, {HIGH(D), EA(modes)}, "Z", help}, \
    {name, 0x0800 | (kind) << 6, action, SIZING_TARGET, {NUMBER(WORD), EA((modes) & ~ONLY(IMMEDIATE))}}
#define SHIFT(name, kind, left, action, flags, help) \
    {name, 0xe000 | (left) << 8 | (kind) << 3, action, SIZING_ANY, {NUMBER(QUICK), LOW(D)}, flags, help}, \
    {name, 0xe020 | (left) << 8 | (kind) << 3, action, SIZING_ANY, {HIGH(D), LOW(D)}}, \
    {name, 0xe0c0 | (left) << 8 | (kind) << 9, action, SIZING_WORD, {EA(MEMORY_ALTERABLE)}}

const M68kOpcode m68k_opcodes[] = {
    {"move", 0x0000, DO_MOVE, SIZING_MOVE, {EA(ALL), {PLACE_MOVE_EA, DATA_ALTERABLE}}, "NZVC", "Copies the source to the destination."},
    {"move", 0x44c0, DO_TO_STATUS, SIZING_WORD, {EA(DATA), THE(CCR)}},
    {"move", 0x46c0, DO_TO_STATUS, SIZING_WORD, {EA(DATA), THE(SR)}},
    {"move", 0x40c0, DO_FROM_SR, SIZING_WORD, {THE(SR), EA(DATA_ALTERABLE)}},
    {"move", 0x4e60, DO_MOVE_USP, SIZING_LONG, {LOW(A), THE(USP)}},
    {"move", 0x4e68, DO_MOVE_USP, SIZING_LONG, {THE(USP), LOW(A)}},
    {"movea", 0x0040, DO_MOVEA, SIZING_MOVE, {EA(ALL), HIGH(A)}, "", "Copies to an address register. A word is sign-extended to all 32 bits."},
    {"moveq", 0x7000, DO_MOVE, SIZING_LONG, {NUMBER(BYTE), HIGH(D)}, "NZVC", "Sets all 32 bits of a data register to a number from -128 to 127."},
    {"movem", 0x4880, DO_MOVEM, SIZING_BIT_6, {WORD_OF(LIST), EA((CONTROL & ALTERABLE) | ONLY(PRE))}, "", "Stores or loads a list of registers. Loaded words are sign-extended."},
    {"movem", 0x4c80, DO_MOVEM, SIZING_BIT_6, {EA(CONTROL | ONLY(POST)), WORD_OF(LIST)}},
    {"movep", 0x0108, DO_MOVEP, SIZING_BIT_6, {LOW(OFFSET), HIGH(D)}, "", "Copies between a register and every other byte of memory."},
    {"movep", 0x0188, DO_MOVEP, SIZING_BIT_6, {HIGH(D), LOW(OFFSET)}},
    {"lea", 0x41c0, DO_LEA, SIZING_LONG, {EA(CONTROL), HIGH(A)}, "", "Puts the operand's address, not its content, in an address register."},
    {"pea", 0x4840, DO_PEA, SIZING_LONG, {EA(CONTROL)}, "", "Pushes the operand's address."},
    {"exg", 0xc140, DO_EXG, SIZING_LONG, {HIGH(D), LOW(D)}, "", "Exchanges two registers."},
    {"exg", 0xc148, DO_EXG, SIZING_LONG, {HIGH(A), LOW(A)}},
    {"exg", 0xc188, DO_EXG, SIZING_LONG, {HIGH(D), LOW(A)}},
    {"exg", 0xc188, DO_EXG, SIZING_LONG, {LOW(A), HIGH(D)}},
    {"swap", 0x4840, DO_SWAP, SIZING_WORD, {LOW(D)}, "NZVC", "Exchanges the two words of a data register."},
    {"ext", 0x4880, DO_EXT, SIZING_BIT_6, {LOW(D)}, "NZVC", "Sign-extends a byte to a word (.w), or a word to a long (.l)."},
    {"clr", 0x4200, DO_CLR, SIZING_ANY, {EA(DATA_ALTERABLE)}, "NZVC", "Sets the operand to zero. It reads the operand first."},

    {"add", 0xd000, DO_ADD, SIZING_ANY, {EA(ALL), HIGH(D)}, "XNZVC", "Adds the source to the destination."},
    {"add", 0xd100, DO_ADD, SIZING_ANY, {HIGH(D), EA(MEMORY_ALTERABLE)}},
    {"adda", 0xd0c0, DO_ADDA, SIZING_BIT_8, {EA(ALL), HIGH(A)}, "", "Adds to all 32 bits of an address register. A word is sign-extended first."},
    {"addi", 0x0600, DO_ADD, SIZING_ANY, {THE(IMMEDIATE), EA(DATA_ALTERABLE)}, "XNZVC", "Adds a number."},
    {"addq", 0x5000, DO_ADD, SIZING_ANY, {NUMBER(QUICK), EA(ALTERABLE)}, "XNZVC", "Adds 1 to 8. On an address register it changes all 32 bits and no flags."},
    EXTENDED("addx", 0xd100, DO_ADDX, SIZING_ANY, "Adds the source and X. Z is only ever cleared."),
    {"sub", 0x9000, DO_SUB, SIZING_ANY, {EA(ALL), HIGH(D)}, "XNZVC", "Subtracts the source from the destination."},
    {"sub", 0x9100, DO_SUB, SIZING_ANY, {HIGH(D), EA(MEMORY_ALTERABLE)}},
    {"suba", 0x90c0, DO_SUBA, SIZING_BIT_8, {EA(ALL), HIGH(A)}, "", "Subtracts from all 32 bits of an address register. A word is sign-extended first."},
    {"subi", 0x0400, DO_SUB, SIZING_ANY, {THE(IMMEDIATE), EA(DATA_ALTERABLE)}, "XNZVC", "Subtracts a number."},
    {"subq", 0x5100, DO_SUB, SIZING_ANY, {NUMBER(QUICK), EA(ALTERABLE)}, "XNZVC", "Subtracts 1 to 8. On an address register it changes all 32 bits and no flags."},
    EXTENDED("subx", 0x9100, DO_SUBX, SIZING_ANY, "Subtracts the source and X. Z is only ever cleared."),
    {"neg", 0x4400, DO_NEG, SIZING_ANY, {EA(DATA_ALTERABLE)}, "XNZVC", "Subtracts the operand from zero."},
    {"negx", 0x4000, DO_NEGX, SIZING_ANY, {EA(DATA_ALTERABLE)}, "XNZVC", "Subtracts the operand and X from zero."},
    {"mulu", 0xc0c0, DO_MULU, SIZING_WORD, {EA(DATA), HIGH(D)}, "NZVC", "Multiplies two unsigned words, giving a long."},
    {"muls", 0xc1c0, DO_MULS, SIZING_WORD, {EA(DATA), HIGH(D)}, "NZVC", "Multiplies two signed words, giving a long."},
    {"divu", 0x80c0, DO_DIVU, SIZING_WORD, {EA(DATA), HIGH(D)}, "NZVC", "Divides an unsigned long by a word. The quotient goes in the low word and the remainder in the high."},
    {"divs", 0x81c0, DO_DIVS, SIZING_WORD, {EA(DATA), HIGH(D)}, "NZVC", "Divides a signed long by a word. The quotient goes in the low word and the remainder in the high."},
    EXTENDED("abcd", 0xc100, DO_ABCD, SIZING_BYTE, "Adds two decimal digits and X."),
    EXTENDED("sbcd", 0x8100, DO_SBCD, SIZING_BYTE, "Subtracts two decimal digits and X."),
    {"nbcd", 0x4800, DO_NBCD, SIZING_BYTE, {EA(DATA_ALTERABLE)}, "XNZVC", "Subtracts two decimal digits and X from zero."},

    {"cmp", 0xb000, DO_CMP, SIZING_ANY, {EA(ALL), HIGH(D)}, "NZVC", "Sets the flags for destination minus source."},
    {"cmpa", 0xb0c0, DO_CMPA, SIZING_BIT_8, {EA(ALL), HIGH(A)}, "NZVC", "Compares all 32 bits of an address register. A word is sign-extended first."},
    {"cmpi", 0x0c00, DO_CMP, SIZING_ANY, {THE(IMMEDIATE), EA(DATA_ALTERABLE)}, "NZVC", "Sets the flags for the destination minus a number."},
    {"cmpm", 0xb108, DO_CMP, SIZING_ANY, {LOW(POST), HIGH(POST)}, "NZVC", "Compares memory with memory, and steps both registers."},
    {"tst", 0x4a00, DO_TST, SIZING_ANY, {EA(DATA_ALTERABLE)}, "NZVC", "Compares the operand with zero."},
    {"tas", 0x4ac0, DO_TAS, SIZING_BYTE, {EA(DATA_ALTERABLE)}, "NZVC", "Tests a byte, and sets its bit 7. A Mega Drive drops the write to memory."},
    {"chk", 0x4180, DO_CHK, SIZING_WORD, {EA(DATA), HIGH(D)}, "NZVC", "Takes an exception unless the register is from 0 to the source."},

    {"and", 0xc000, DO_AND, SIZING_ANY, {EA(DATA), HIGH(D)}, "NZVC", "Keeps the bits that are set in both operands."},
    {"and", 0xc100, DO_AND, SIZING_ANY, {HIGH(D), EA(MEMORY_ALTERABLE)}},
    LOGIC_IMMEDIATE("andi", 0x0200, DO_AND, "Keeps the bits that are set in a number."),
    {"or", 0x8000, DO_OR, SIZING_ANY, {EA(DATA), HIGH(D)}, "NZVC", "Sets the bits that are set in the source."},
    {"or", 0x8100, DO_OR, SIZING_ANY, {HIGH(D), EA(MEMORY_ALTERABLE)}},
    LOGIC_IMMEDIATE("ori", 0x0000, DO_OR, "Sets the bits that are set in a number."),
    {"eor", 0xb100, DO_EOR, SIZING_ANY, {HIGH(D), EA(DATA_ALTERABLE)}, "NZVC", "Flips the bits that are set in the source."},
    LOGIC_IMMEDIATE("eori", 0x0a00, DO_EOR, "Flips the bits that are set in a number."),
    {"not", 0x4600, DO_NOT, SIZING_ANY, {EA(DATA_ALTERABLE)}, "NZVC", "Flips every bit."},
    BIT("btst", 0, DO_BTST, DATA, "Sets Z if a bit is 0. Bits count to 31 in a register, and to 7 in memory."),
    BIT("bchg", 1, DO_BCHG, DATA_ALTERABLE, "Sets Z if a bit is 0, then flips it."),
    BIT("bclr", 2, DO_BCLR, DATA_ALTERABLE, "Sets Z if a bit is 0, then clears it."),
    BIT("bset", 3, DO_BSET, DATA_ALTERABLE, "Sets Z if a bit is 0, then sets it."),
    SHIFT("asl", 0, 1, DO_ASL, "XNZVC", "Shifts left, and sets V if the sign ever changes."),
    SHIFT("asr", 0, 0, DO_ASR, "XNZVC", "Shifts right and keeps the sign, so it rounds down."),
    SHIFT("lsl", 1, 1, DO_LSL, "XNZVC", "Shifts left."),
    SHIFT("lsr", 1, 0, DO_LSR, "XNZVC", "Shifts right, and brings in zeros."),
    SHIFT("roxl", 2, 1, DO_ROXL, "XNZVC", "Rotates left through X."),
    SHIFT("roxr", 2, 0, DO_ROXR, "XNZVC", "Rotates right through X."),
    SHIFT("rol", 3, 1, DO_ROL, "NZVC", "Rotates left."),
    SHIFT("ror", 3, 0, DO_ROR, "NZVC", "Rotates right."),

    {"bra", 0x6000, DO_BCC, SIZING_BRANCH, {BRANCH}, "", "Branches. With .s it reaches 128 bytes, and with .w 32 KiB."},
    {"bsr", 0x6100, DO_BSR, SIZING_BRANCH, {BRANCH}, "", "Pushes the return address, and branches."},
    {"b*", 0x6000, DO_BCC, SIZING_BRANCH, {BRANCH}, "", "Branches if *."},
    {"db*", 0x50c8, DO_DBCC, SIZING_WORD, {LOW(D), WORD_OF(LABEL)}, "", "Goes on if *. Otherwise takes 1 from the register's low word, and branches unless that gives -1."},
    {"s*", 0x50c0, DO_SCC, SIZING_BYTE, {EA(DATA_ALTERABLE)}, "", "Sets a byte to $FF if *, and otherwise to 0."},
    {"jmp", 0x4ec0, DO_JMP, SIZING_NONE, {EA(CONTROL)}, "", "Jumps to the operand's address."},
    {"jsr", 0x4e80, DO_JSR, SIZING_NONE, {EA(CONTROL)}, "", "Pushes the return address, and jumps."},
    {"rts", 0x4e75, DO_RTS, SIZING_NONE, {{}}, "", "Returns from a subroutine."},
    {"rtr", 0x4e77, DO_RTR, SIZING_NONE, {{}}, "XNZVC", "Pops the flags, and returns."},
    {"rte", 0x4e73, DO_RTE, SIZING_NONE, {{}}, "XNZVC", "Returns from an interrupt or exception."},
    {"link", 0x4e50, DO_LINK, SIZING_WORD, {LOW(A), NUMBER(WORD)}, "", "Pushes the register, copies sp to it, and adds the number to sp."},
    {"unlk", 0x4e58, DO_UNLK, SIZING_NONE, {LOW(A)}, "", "Copies the register to sp, and pops the register."},
    {"trap", 0x4e40, DO_TRAP, SIZING_NONE, {NUMBER(VECTOR)}, "", "Takes one of 16 exceptions, whose vectors start at $80."},
    {"trapv", 0x4e76, DO_TRAPV, SIZING_NONE, {{}}, "", "Takes an exception if V is set."},
    {"stop", 0x4e72, DO_STOP, SIZING_NONE, {NUMBER(WORD)}, "XNZVC", "Sets sr, and waits for an interrupt."},
    {"reset", 0x4e70, DO_RESET, SIZING_NONE, {{}}, "", "Signals a reset to other chips."},
    {"nop", 0x4e71, DO_NOP, SIZING_NONE, {{}}, "", "Does nothing for 4 cycles."},
    {"illegal", 0x4afc, DO_ILLEGAL, SIZING_NONE, {{}}, "", "Takes the illegal instruction exception."},
};

const M68kConditionName m68k_conditions[] = {
    {"t", "true, which is always"}, {"f", "false, which is never"},
    {"hi", "higher (unsigned)"}, {"ls", "lower or the same (unsigned)"},
    {"cc", "C is clear: higher or the same (unsigned)"}, {"cs", "C is set: lower (unsigned)"},
    {"ne", "Z is clear: not equal, or not zero"}, {"eq", "Z is set: equal, or zero"},
    {"vc", "there was no overflow"}, {"vs", "there was an overflow"},
    {"pl", "the result was not negative"}, {"mi", "the result was negative"},
    {"ge", "greater or equal (signed)"}, {"lt", "less (signed)"},
    {"gt", "greater (signed)"}, {"le", "less or equal (signed)"},
};
// clang-format on

const uint32_t m68k_opcode_count = COUNT_OF(m68k_opcodes);
