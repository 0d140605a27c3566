// What the RSP assembler's own files share.
#pragma once

#include "lang/asm/asm.h"
#include "lang/rsp/rsp_program.h"

enum {
    SECTION_LIMIT = 64,
    SUBSECTIONS = 10,
    OVERLAY_LIMIT = 256,
    AREA_LIMIT = 16,
    ZERO = 0,
    AT = 1
};

// A file of armips, or a section of GNU's. It keeps its index from pass to pass.
typedef struct {
    Str name;
    bool is_text, is_blank; // a blank one only reserves room
    bool is_used, is_kept;
    uint32_t base, alignment; // the address of its first byte
    uint64_t references;      // a bit for each section whose labels it uses
    // `header` turns an offset into an address. `size` is as far as bytes have been written, and
    // `extent` as far as room has been taken.
    int64_t offset, header, size, extent;
    uint32_t overlay, capacity;
    uint8_t *bytes;
    RspWord *words;
    // The first line that lies past the end of the memory, and how far the worst one does.
    AsmScanner overflow_at;
    int64_t overflow;
} Section;

typedef struct {
    Str name;
    AsmScanner at;
} PendingLabel;

typedef struct {
    AsmScanner at;
    int64_t start, size;
} Area;

typedef struct {
    Str name, text;
    Position position;
} Equate;

// A symbol's kind is 0, or for a label its section's index plus 1, or this.
enum { KIND_FROM_C = SECTION_LIMIT + 1 };

struct RspAssembler {
    Asm *as;
    const File *file;
    bool is_gnu;
    AsmLines lines;
    Map mnemonics; // to RspOpcode
    Section sections[SECTION_LIMIT];
    uint32_t section_count;
    Map earlier_texts; // those of the pass before
    Map label_offsets; // to int64_t, for orga()

    // These start afresh with each pass.
    struct {
        Section *section, *previous;
        uint32_t files, overlays;
        Map texts;                 // to Equate
        Map numbered;              // to uint32_t: how often "1:" has been defined
        Str scope;                 // the last label that is not local
        LIST(PendingLabel) labels; // GNU moves these along with an alignment that follows
        Area areas[AREA_LIMIT];
        uint32_t area_count;
        bool may_use_at, is_in_slot;
        bool used_c, used_label; // an expression has, since these were last cleared
    } pass;
};

static inline RspAssembler *assembler_of(const AsmScanner *scanner) {
    return scanner->as->user;
}

// Whether it is the CPU's address of DMEM or IMEM, as GNU's labels are.
static inline bool is_rsp_address(int64_t value) {
    return (value & 0x1fffe000) == 0x04000000;
}

// ---- dialects.c

// clang-format off
typedef enum {
    DO_NOTHING, DO_TEXT_EQUATE, DO_ASSIGN, DO_SET, DO_CONSTANT, DO_FUNCTION, DO_PURGE, DO_EACH,
    DO_CREATE, DO_CLOSE, DO_SECTION, DO_NAMED_SECTION, DO_PREVIOUS, DO_ORG, DO_ORGA, DO_HEADER_SIZE,
    DO_AREA, DO_END_AREA, DO_ALIGN, DO_ALIGN_BYTES, DO_ALIGN_POWER, DO_SKIP, DO_FILL, DO_INCLUDE_BYTES,
    DO_ERROR, DO_WARNING, DO_STRING_ZERO,
    // A width in bytes is added to these.
    DO_DATA = 0x100, DO_BLOCK = 0x200,
    // Tests.
    IS_TRUE = 0, IS_ZERO, IS_POSITIVE, IS_NOT_NEGATIVE, IS_NEGATIVE, IS_NOT_POSITIVE,
    IS_DEFINED, IS_UNDEFINED, IS_BLANK, IS_NOT_BLANK, IS_SAME, IS_DIFFERENT,
} Directive;
// clang-format on

bool rsp_is_gnu(Str text);
bool rsp_uses_preprocessor(Str text);
const AsmSyntax *rsp_syntax(bool is_gnu);

// ---- labels.c

void rsp_add_label(const AsmScanner *at, Str name);
// Gives the labels that wait their values.
void rsp_settle_labels(RspAssembler *rsp);
// Gives an error if `equ` has taken the name.
bool rsp_is_unclaimed(const AsmScanner *at, Str name);
// Warns if a name that is `written` as a C variable's means another that is `defined` here.
void rsp_check_spelling(const AsmScanner *at, Str written, Str defined);
// The hook for terms: labels, `.`, and functions.
bool rsp_term(AsmScanner *scanner, AsmValue *value);

// ---- sections.c

void rsp_begin_sections(RspAssembler *rsp);
void rsp_end_sections(RspAssembler *rsp);
// The one that is open. If none is, this starts one for code.
Section *rsp_section(const AsmScanner *at);
void rsp_create_file(const AsmScanner *at, Str name, uint32_t address);
void rsp_enter_section(const AsmScanner *at, Str name);
int64_t rsp_address(const AsmScanner *at);
// Writes `count` big-endian numbers of `width` bytes. With a width of 0, skips `count` bytes.
void rsp_emit(const AsmScanner *at, uint64_t value, uint32_t width, int64_t count);
void rsp_align(const AsmScanner *at, uint32_t alignment, uint8_t filler);
RspAssembly *rsp_gather_images(RspAssembler *rsp);

// ---- directives.c

void rsp_obey(AsmStatement *statement);

// ---- operands.c. A `take` declines in silence, and a `read` gives an error.

typedef enum {
    PICK_NONE,
    PICK_QUARTER,
    PICK_HALF,
    PICK_LANE,
    PICK_BYTE,
    PICK_INDEX,
    PICK_RAW
} PickKind;

// A vector register and what is written after it.
typedef struct {
    uint8_t number, pick;
    PickKind kind;
    AsmScanner at;
} VectorOperand;

typedef struct {
    int32_t offset;
    uint8_t base;
    AsmScanner at;
} Address;

bool rsp_take_scalar(AsmScanner *scanner, uint8_t *number);
uint8_t rsp_read_scalar(AsmScanner *scanner);
bool rsp_take_vector(AsmScanner *scanner, VectorOperand *vector);
VectorOperand rsp_read_vector(AsmScanner *scanner);
// libdragon's way to pick: an operand of its own, such as e(2).
void rsp_read_pick(AsmScanner *scanner, VectorOperand *vector);
// The e field of an operation, and that of a load, store or move.
uint8_t rsp_element(const VectorOperand *vector);
uint8_t rsp_byte_element(const VectorOperand *vector, const RspOpcode *opcode);
uint8_t rsp_read_control_register(AsmScanner *scanner);
uint8_t rsp_read_flag_register(AsmScanner *scanner);
Address rsp_read_address(AsmScanner *scanner);
// A 32-bit number, signed or not, as signed. `is_final` may be nullptr.
int32_t rsp_read_word(AsmScanner *scanner, bool *is_final);
// The same, but GNU's assembler takes only the lower half of a label.
int32_t rsp_read_constant(AsmScanner *scanner, bool *is_final);

// ---- instructions.c

enum { OPERAND_LIMIT = 4 };

typedef struct {
    AsmScanner at; // the mnemonic
    Str word;
    AsmScanner operands[OPERAND_LIMIT];
    uint32_t count;
} Line;

void rsp_assemble_instruction(AsmStatement *statement);
// Gives an error that shows the `syntax` of the operands, unless there are `least` to `most`.
bool rsp_has_operands(const Line *line, uint32_t least, uint32_t most, const char *syntax);
void rsp_put(const Line *line, RspMnemonic mnemonic, RspInstruction fields);
// Puts a branch or jump to the operand that comes last.
void rsp_put_branch(Line *line, RspMnemonic mnemonic, uint8_t rs, uint8_t rt);

// ---- shorthands.c. Both return false if the line is none of theirs.

// Names that are no instruction: li, move, blt.
bool rsp_expand_shorthand(Line *line);
// Instructions whose operands call for another, or for several: add t0, 4.
bool rsp_adapt_operands(Line *line, const RspOpcode *opcode);
void rsp_offer_shorthands(Suggestion *suggestion);
// Puts a load or store whose address may need more than 16 bits.
void rsp_put_transfer(const Line *line, const RspOpcode *opcode, uint8_t rt, Address address);
