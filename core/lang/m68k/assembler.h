// What the files of the 68000 assembler share.
//
// Everything that either dialect can say is always understood. Only where the same text means two
// things does the sketch's Dialect decide.
#pragma once

#include "lang/asm/asm.h"
#include "lang/m68k/m68k_asm.h"

// DIALECT_EITHER is for a source that shows no sign of either. It reads as ASM68K does, but
// leniently.
typedef enum { DIALECT_EITHER, DIALECT_ASM68K, DIALECT_AS } Dialect;

// The codes of keywords.
// clang-format off
typedef enum {
    KEY_NONE,
    // These take their label as a name.
    KEY_EQU, KEY_ASSIGN, KEY_SET, KEY_EQUS, KEY_REG, KEY_LABEL, KEY_RS, KEY_FUNCTION, KEY_STRUCT,
    KEY_END_STRUCT, KEY_MACRO, KEY_MACROS,
    // These make data.
    KEY_DC, KEY_DCB, KEY_DS, KEY_INCBIN, KEY_INCSPRITE, KEY_INCPLANE,
    KEY_EVEN, KEY_ALIGN, KEY_CNOP, KEY_ORG, KEY_PHASE, KEY_DEPHASE, KEY_RSRESET, KEY_RSSET,
    KEY_ENUM, KEY_NEXTENUM, KEY_ENUMCONF, KEY_CHARSET, KEY_SAVE, KEY_RESTORE, KEY_OPT, KEY_PADDING,
    KEY_CPU, KEY_PUSHV, KEY_POPV, KEY_IGNORED, KEY_SHIFT, KEY_LOCAL, KEY_REPT, KEY_IRP, KEY_IRPC,
    KEY_MESSAGE, KEY_WARNING, KEY_ERROR, KEY_INFORM,
    KEY_IFDEF, KEY_IFNDEF, KEY_IFEQ, KEY_SWITCH, KEY_CASE,
} Key;
// clang-format on

// An AsmSymbol's `kind`.
typedef enum {
    KIND_CONSTANT,
    KIND_LABEL,
    KIND_ASSIGNED, // by `=`: a constant, until it is assigned again
    KIND_VARIABLE,
    KIND_REGISTERS, // the value has a bit for each
} NameKind;

// ASM68K's optimisations, of which AS makes some unasked.
typedef struct {
    bool pads, pc_relative, short_branches, short_addresses, zero_offsets, addq, subq, moveq;
    uint8_t charset[256];
} Options;

typedef struct {
    uint32_t forward, backward;
} NamelessCounts;

typedef struct {
    AsmWords parameters;
    Str body;
} Function;

typedef struct {
    Str name;
    int64_t offset;
} Field;

typedef struct {
    Str name;
    AsmScanner at;
    char separator;
    LIST(Field) fields;
    int64_t length;
} Structure;

typedef struct {
    AsmScanner at;
    Str name;
} PendingLabel;

typedef struct {
    const Function *function;
    const AsmValue *values;
} Binding;

// What starts afresh with each pass.
typedef struct {
    int64_t offset, phase; // the address is their sum
    LIST(int64_t) outer_phases;
    int64_t line_address;
    int64_t rs, next_enum, enum_step;
    Options options;
    LIST(Options) saved_options;
    LIST(AsmValue) saved_values;
    Str scope; // the label that local ones belong to
    NamelessCounts nameless;
    LIST(PendingLabel) pending; // at an odd address, which padding may yet move
    Structure *structure;       // the one being defined
    Map functions, structures;
    Binding binding;
    AsmValue switched;
    uint32_t function_calls, size_choices, bytes_put;
    uint64_t pixels_converted;
    bool is_full;
    bool is_near; // the name being read must lie within 128 bytes
    Text messages;
} Pass;

struct M68kAssembler {
    Asm *as;
    Arena *arena;
    const File *root;
    Dialect dialect;
    bool assignments_end_scope, has_register_names;
    Position engine_include;
    Pass pass;
    M68kAssembly result;
    uint8_t *bytes;
    uint32_t capacity;

    Map mnemonics;      // to Mnemonic
    Map folded;         // names in any case, to AsmSymbol
    Map private_names;  // that some macro keeps to itself
    Map strings;        // each once, to its Str
    Map pictures;       // converted once
    LIST(bool) is_long; // for each choice of a size, whether it has had to be the longer
    Text key;           // scratch for names
};
typedef M68kAssembler Assembler;

static inline Assembler *assembler_of(const AsmScanner *scanner) {
    return scanner->as->user;
}

static inline int64_t address_of(const Assembler *m) {
    return m->pass.structure ? m->pass.structure->length : m->pass.offset + m->pass.phase;
}

static inline Key key_of(const AsmStatement *statement) {
    return statement->keyword ? statement->keyword->code : KEY_NONE;
}

// $FFFF8000 and -$8000 are one number to the 68000.
static inline int64_t as_signed(int64_t value) {
    return value > INT32_MAX && value <= UINT32_MAX ? (int32_t)value : value;
}

// ---- dialects.c

// Whether it is like `if "argument"<>""`, which only AS fills in.
bool m68k_tests_plain_string(AsmStatement statement);
void m68k_choose_dialect(Assembler *m, Build *build);
const AsmSyntax *m68k_syntax(Arena *arena, Dialect dialect);

// ---- statements.c

void m68k_split(AsmStatement *statement);
bool m68k_test(AsmStatement *statement);

// ---- output.c

// Room for bytes at the current address, which moves past them. Null past the limit.
uint8_t *m68k_put(const AsmScanner *at, uint32_t size);
void m68k_skip(Assembler *m, int64_t size);
// Moves to an even address if `pads`, and defines the labels that were waiting to know.
void m68k_settle(Assembler *m, bool pads);
void m68k_place_label(const AsmScanner *at, Str name);
// Reports a value that does not fit in so many bytes, signed or not.
void m68k_check_fit(const AsmScanner *at, AsmValue value, uint32_t size);
// The bytes of .b, .w or .l, or `otherwise` if the statement has none.
uint32_t m68k_size_of(AsmStatement *statement, uint32_t otherwise);

// ---- names.c

// Takes a name, and puts in the values of any {expression} within it.
Str m68k_take_name(AsmScanner *scanner);
void m68k_define(const AsmScanner *at, Str name, AsmValue value, NameKind kind);
void m68k_define_label(const AsmScanner *at, Str name);
// Null if nothing defines it, in this pass or the last.
AsmSymbol *m68k_find(const AsmScanner *at, Str name);
bool m68k_is_defined(const AsmScanner *at, Str name);
AsmValue m68k_name_value(const AsmScanner *at, Str name);
// `count` is 1 for the next + or /, and -1 for the last - or /.
AsmValue m68k_nameless_value(const AsmScanner *at, int32_t count);
void m68k_add_symbols(Assembler *m);

// ---- terms.c

bool m68k_term(AsmScanner *scanner, AsmValue *value);
// A string as it is, and a number in hexadecimal, or in decimal if it has a point.
void m68k_add_value_text(Text *out, AsmValue value);

// ---- macros.c

// An AsmMacro's `flags`.
enum {
    MACRO_EXAMINED = 1,
    MACRO_AS_STYLE = 2,
    MACRO_GLOBAL = 4,
    MACRO_HAS_NAMELESS = 8,
    MACRO_OURS = 16,
    MACRO_LOOP = 32,
};

// An AsmCall's `user`.
typedef struct {
    NamelessCounts nameless;
    Map locals;
} CallState;

void m68k_read_parameters(AsmMacro *macro, AsmStatement *definition);
void m68k_called(Asm *as, AsmCall *call);
bool m68k_substitute(AsmScanner *scanner, bool in_string, Text *out);
// shift, local, macros, irp, irpc and AS's rept.
void m68k_macro_directive(AsmStatement *statement);

// ---- operands.c and instructions.c

typedef struct {
    M68kOperand operand;
    AsmValue value;
    AsmScanner at;
    bool is_bare; // an address with no .w or .l
} Operand;

// A bit for each register, if the text is nothing but a register or a list of them; else 0.
uint32_t m68k_registers(AsmScanner text);
Operand m68k_operand(AsmScanner text);
void m68k_list_mnemonics(Assembler *m);
// False if the word is no mnemonic.
bool m68k_instruction(AsmStatement *statement);

// ---- definitions.c, directives.c and pictures.c

void m68k_naming_directive(AsmStatement *statement);
void m68k_enumerate(AsmStatement *statement);
void m68k_stack_values(AsmStatement *statement);
// False if the word is no structure.
bool m68k_use_structure(AsmStatement *statement);
void m68k_directive(AsmStatement *statement);
void m68k_include_picture(AsmStatement *statement);
