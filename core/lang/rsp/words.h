// The words of RSP assembly that are no instructions. The assembler and the editor's help both
// expand these lists.
#pragma once

#include "base/text.h"
#include "n64/rsp/isa.h"

// clang-format off
// Name, what expands it, that function's argument, operands, and what it does.
#define RSP_SHORTHANDS(X) \
    X(nop,   nothing,       0,        "",                "Does nothing. It often fills a delay slot.") \
    X(li,    load_constant, false,    "rt, constant",    "Loads any 32-bit constant, in one instruction or two.") \
    X(la,    load_constant, true,     "rt, label",       "Loads an address, in one instruction or two.") \
    X(move,  one_source,    RSP_ADDU, "rd, rs",          "Copies a register.") \
    X(not,   one_source,    RSP_NOR,  "rd, rs",          "Inverts every bit.") \
    X(neg,   one_source,    RSP_SUB,  "rd, rs",          "Negates.") \
    X(negu,  one_source,    RSP_SUBU, "rd, rs",          "Negates.") \
    X(subi,  operate,       RSP_SUB,  "rt, rs, constant", "Subtracts a constant.") \
    X(subiu, operate,       RSP_SUBU, "rt, rs, constant", "Subtracts a constant.") \
    X(b,     always,        RSP_BEQ,  "target",          "Always branches.") \
    X(bal,   always,        RSP_BGEZAL, "target",        "Calls, as jal does, but by a relative address.") \
    X(beqz,  test_zero,     RSP_BEQ,  "rs, target",      "Branches if rs is 0.") \
    X(bnez,  test_zero,     RSP_BNE,  "rs, target",      "Branches unless rs is 0.") \
    X(blt,   branch_if,     LESS,                          "rs, rt, target", "Branches if rs < rt. It may overwrite at.") \
    X(bge,   branch_if,     LESS | NEGATED,                "rs, rt, target", "Branches if rs >= rt. It may overwrite at.") \
    X(bgt,   branch_if,     GREATER,                       "rs, rt, target", "Branches if rs > rt. It may overwrite at.") \
    X(ble,   branch_if,     GREATER | NEGATED,             "rs, rt, target", "Branches if rs <= rt. It may overwrite at.") \
    X(bltu,  branch_if,     UNSIGNED | LESS,               "rs, rt, target", "Branches if rs < rt, unsigned. It may overwrite at.") \
    X(bgeu,  branch_if,     UNSIGNED | LESS | NEGATED,     "rs, rt, target", "Branches if rs >= rt, unsigned. It may overwrite at.") \
    X(bgtu,  branch_if,     UNSIGNED | GREATER,            "rs, rt, target", "Branches if rs > rt, unsigned. It may overwrite at.") \
    X(bleu,  branch_if,     UNSIGNED | GREATER | NEGATED,  "rs, rt, target", "Branches if rs <= rt, unsigned. It may overwrite at.") \
    X(seq,   set_if_equal,  true,                          "rd, rs, rt", "1 if rs equals rt, else 0.") \
    X(sne,   set_if_equal,  false,                         "rd, rs, rt", "1 if rs differs from rt, else 0.") \
    X(sge,   set_if,        LESS | NEGATED,                "rd, rs, rt", "1 if rs >= rt, else 0.") \
    X(sgt,   set_if,        GREATER,                       "rd, rs, rt", "1 if rs > rt, else 0.") \
    X(sle,   set_if,        GREATER | NEGATED,             "rd, rs, rt", "1 if rs <= rt, else 0.") \
    X(sgeu,  set_if,        UNSIGNED | LESS | NEGATED,     "rd, rs, rt", "1 if rs >= rt as unsigned numbers, else 0.") \
    X(sgtu,  set_if,        UNSIGNED | GREATER,            "rd, rs, rt", "1 if rs > rt as unsigned numbers, else 0.") \
    X(sleu,  set_if,        UNSIGNED | GREATER | NEGATED,  "rd, rs, rt", "1 if rs <= rt as unsigned numbers, else 0.")

// Name, role, code, operands, and what it does. Both dialects take all of them.
#define RSP_DIRECTIVES(X) \
    X(".create",      ASM_PLAIN, DO_CREATE,        "\"file\", address", "Starts code at 0x1000 and up, or data at 0 and up.") \
    X(".close",       ASM_PLAIN, DO_CLOSE,         "", "Ends what .create has started.") \
    X(".text",        ASM_PLAIN, DO_SECTION,       "", "What follows goes to IMEM. It also chooses GNU's dialect.") \
    X(".data",        ASM_PLAIN, DO_SECTION,       "", "What follows goes to DMEM. It also chooses GNU's dialect.") \
    X(".bss",         ASM_PLAIN, DO_SECTION,       "", "What follows reserves room in DMEM, after the data.") \
    X(".section",     ASM_PLAIN, DO_NAMED_SECTION, ".text.name", "Starts a section that is dropped if nothing uses it.") \
    X(".org",         ASM_PLAIN, DO_ORG,           "address", "Goes on at an address.") \
    X(".orga",        ASM_PLAIN, DO_ORGA,          "offset", "Goes on at an offset in the file.") \
    X(".headersize",  ASM_PLAIN, DO_HEADER_SIZE,   "address - orga()", "Starts an overlay: what follows in the file is for another address.") \
    X(".area",        ASM_PLAIN, DO_AREA,          "bytes", "It is an error if what follows, up to .endarea, is longer.") \
    X(".align",       ASM_PLAIN, DO_ALIGN,         "n", "Pads to a multiple of n bytes in armips, and of 2^n in GNU's dialect.") \
    X(".balign",      ASM_PLAIN, DO_ALIGN_BYTES,   "bytes", "Pads to a multiple of so many bytes.") \
    X(".db",          ASM_PLAIN, DO_DATA + 1,      "value, ...", "Bytes or strings.") \
    X(".dh",          ASM_PLAIN, DO_DATA + 2,      "value, ...", "16-bit numbers: one for each lane of a vector.") \
    X(".dw",          ASM_PLAIN, DO_DATA + 4,      "value, ...", "32-bit numbers.") \
    X(".dd",          ASM_PLAIN, DO_DATA + 8,      "value, ...", "64-bit numbers, such as RDP commands.") \
    X(".byte",        ASM_PLAIN, DO_DATA + 1,      "value, ...", "Bytes.") \
    X(".half",        ASM_PLAIN, DO_DATA + 2,      "value, ...", "16-bit numbers: one for each lane of a vector.") \
    X(".word",        ASM_PLAIN, DO_DATA + 4,      "value, ...", "32-bit numbers.") \
    X(".quad",        ASM_PLAIN, DO_DATA + 8,      "value, ...", "64-bit numbers, such as RDP commands.") \
    X(".ascii",       ASM_PLAIN, DO_DATA + 1,      "\"text\"", "The bytes of a string.") \
    X(".asciiz",      ASM_PLAIN, DO_STRING_ZERO,   "\"text\"", "The bytes of a string, and a zero.") \
    X(".fill",        ASM_PLAIN, DO_FILL,          "count, value", "Repeats a byte. GNU's dialect takes count, width, value.") \
    X(".space",       ASM_PLAIN, DO_BLOCK + 1,     "bytes", "So many zeros.") \
    X(".skip",        ASM_PLAIN, DO_SKIP,          "bytes", "Reserves room.") \
    X(".incbin",      ASM_PLAIN, DO_INCLUDE_BYTES, "\"file\"", "The bytes of a file.") \
    X("equ",          ASM_PLAIN, DO_TEXT_EQUATE,   "text", "Makes the name before it stand for some text, such as a register.") \
    X(".definelabel", ASM_PLAIN, DO_CONSTANT,      "name, value", "Names a number.") \
    X(".set",         ASM_PLAIN, DO_SET,           "name, value", "Names a number, which may be changed later.") \
    X(".error",       ASM_PLAIN, DO_ERROR,         "\"text\"", "Stops the build with a message.") \
    X(".warning",     ASM_PLAIN, DO_WARNING,       "\"text\"", "Gives a warning.") \
    X(".include",     ASM_INCLUDE, 0,              "\"file\"", "Reads another file here, such as \"microcade.inc\".") \
    X(".macro",       ASM_MACRO, 0,                "name, parameter, ...", "Defines a macro, up to .endmacro or .endm.") \
    X(".rept",        ASM_REPEAT, 0,               "count", "Repeats the lines up to .endr.") \
    X(".irp",         ASM_BLOCK, DO_EACH,          "name, value, ...", "Repeats the lines up to .endr, with \\name as each value.") \
    X(".if",          ASM_IF, IS_TRUE,             "condition", "Keeps the lines up to .elseif, .else or .endif if the condition is not 0.") \
    X(".ifdef",       ASM_IF, IS_DEFINED,          "name", "Keeps the lines up to .else or .endif if an earlier line defines the name.")
// clang-format on

// How an instruction's operands are written, such as "vd, vs, vt[e]".
Str rsp_operand_syntax(Arena *arena, const RspOpcode *opcode);
void rsp_add_mnemonic(Text *out, const RspOpcode *opcode);
