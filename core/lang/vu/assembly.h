// What the dual-issue assembler and the VCL compiler share: preprocessing, labels, constants, data
// declarations, and the reading of one instruction.
#pragma once

#include "base/simd.h"
#include "lang/asm/asm.h"
#include "lang/vu/vu_program.h"

// AsmSymbol.kind
enum { VU_CONSTANT, VU_DATA_LABEL, VU_CODE_LABEL };

// The GIF tag whose data is being declared.
typedef struct {
    bool is_open, has_count, has_end;
    uint32_t address;
    AsmScanner at;
} VuOpenTag;

typedef struct {
    u32x4 *quadwords;
    Position *positions; // no place where nothing is declared
    uint32_t address;
    VuOpenTag tag;
} VuData;

typedef struct {
    Str name;
    AsmScanner at;
} VuLabel;

typedef struct VuAssembly VuAssembly;
struct VuAssembly {
    Asm *as;
    VuProgram *program;
    AsmLines lines;
    VuData data;
    LIST(VuLabel) labels; // those that wait for what they name

    // Called at the start of each pass, for each label of code, and for each other line of code.
    void (*begin)(VuAssembly *assembly);
    void (*label)(VuAssembly *assembly, const VuLabel *label);
    void (*statement)(VuAssembly *assembly, AsmScanner *line);

    // VCL only. `alias` gives a number above those of the real registers.
    uint32_t (*alias)(VuAssembly *assembly, VuFile file, Str name);
    bool is_old_syntax;
    Map whole_names; // aliases that end in a field's letter, and are known not to mean that field
    Map code_labels;
};

// An instruction as written. `label` is a branch's target in VCL, or a label used as a constant.
typedef struct {
    VuInstruction instruction;
    uint32_t bits;
    VuLabel label;
    Str tag; // of a load or store
} VuParsed;

typedef enum { VU_UPPER_HALF, VU_LOWER_HALF, VU_EITHER_HALF } VuHalf;

// source.c: runs gasp's and vclpp's macros, then the C preprocessor. `constants` gets gasp's.
AsmLines vu_preprocess(Build *build, const File *file, Map *constants);
extern const AsmRadix vu_radixes[];

// assembly.c: reads the file, with the assembly's hooks. False if it has errors.
bool vu_read_source(Build *build, const File *file, VuAssembly *assembly);

// data.c
bool vu_is_data_directive(Str word);
void vu_offer_data_directives(Suggestion *suggestion);
void vu_begin_data(VuAssembly *assembly);
void vu_declare_data(VuAssembly *assembly, Str word, AsmScanner *operands);
// Ends the open GIF tag's data. `is_followed` says that another tag of the same packet comes next.
void vu_close_tag(VuAssembly *assembly, bool is_followed);
void vu_store_data(VuAssembly *assembly);

// instruction.c. These return false after an error. `pair` is where a dual-issue branch stands.
bool vu_parse_instruction(VuAssembly *assembly, AsmScanner *scanner, VuHalf half, uint32_t pair,
                          VuParsed *parsed);
bool vu_parse_pair(VuAssembly *assembly, AsmScanner *scanner, uint32_t pair, VuParsed halves[2]);
bool vu_is_mnemonic(Str word);
// The number of "vf3" or "VI03"; -1 if the name is no register of that file.
int32_t vu_register_number(Str name, VuFile file);
// A decimal number is a float, and one that starts with 0x is raw bits.
uint32_t vu_parse_float(AsmScanner *scanner);
// Makes it the instruction that adds `value` to a register. False for the one value that none adds.
bool vu_choose_integer_add(VuInstruction *instruction, uint16_t value);
