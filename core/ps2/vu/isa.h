// VU1's instruction set. One table drives the decoder, the stall model, the assembler, the
// disassembler, the VCL compiler and editor help.
#pragma once

#include "base/bits.h"

enum { VU_PAIRS = 2048, VU_QUADWORDS = 1024, VU_MEMORY_BYTES = 16384 };
enum { VU_PAIR_BYTES = 8, VU_QUADWORD_BYTES = 16, VU_OPERANDS = 3 };
enum { VU_FLOAT_REGISTERS = 32, VU_INTEGER_REGISTERS = 16 };
// Cycles until a float result, a loaded integer or a flag can be used.
enum { VU_LATENCY = 4 };

// Sets of fields, as the dest bits of an instruction have them.
enum { VU_X = 8, VU_Y = 4, VU_Z = 2, VU_W = 1, VU_XYZ = 14, VU_XYZW = 15 };

// The top of the upper word.
#define VU_BIT_I 0x80000000U
#define VU_BIT_E 0x40000000U
#define VU_BITS 0xf8000000U
#define VU_BIT_LETTERS "iemdt"

#define VU_UPPER_NOP 0x000002ffU
#define VU_LOWER_NOP 0x8000033cU

// clang-format off
typedef enum {
    VU_NOP,
    // These set the MAC and status flags.
    VU_ADD, VU_SUB, VU_MUL, VU_MADD, VU_MSUB, VU_OPMULA, VU_OPMSUB,
    VU_MAX, VU_MINI, VU_ABS, VU_ITOF, VU_FTOI, VU_CLIP,
    VU_MOVE, VU_MR32, VU_MFIR, VU_MTIR, VU_MFP, VU_LOI,
    VU_LQ, VU_ILW, VU_SQ, VU_ISW,
    VU_IADD, VU_ISUB, VU_IAND, VU_IOR, VU_IADDI, VU_ISUBI,
    VU_FLAGS_EQUAL, VU_FLAGS_AND, VU_FLAGS_OR, VU_FCEQ, VU_FCAND, VU_FCOR, VU_FCGET,
    VU_FCSET, VU_FSSET,
    VU_B, VU_JR, VU_IBEQ, VU_IBNE, VU_IBLTZ, VU_IBGTZ, VU_IBLEZ, VU_IBGEZ,
    VU_DIV, VU_SQRT, VU_RSQRT, VU_WAITQ,
    VU_ESUM, VU_ESADD, VU_ERSADD, VU_ELENG, VU_ERLENG, VU_ERCPR, VU_ESQRT, VU_ERSQRT, VU_ESIN,
    VU_EATAN, VU_EATANXY, VU_EATANXZ, VU_EEXP, VU_WAITP,
    VU_RNEXT, VU_RGET, VU_RINIT, VU_RXOR, VU_XTOP, VU_XGKICK,
} VuAction;

typedef enum {
    VU_NO_OPERAND,
    VU_FD_OUT, VU_FT_OUT, VU_FS, VU_FT, VU_FS_TURNED, VU_FT_BROADCAST, VU_FS_FIELD, VU_FT_FIELD,
    VU_ID_OUT, VU_IT_OUT, VU_VI01_OUT, VU_IS, VU_IT,
    VU_ACC_OUT, VU_I_IN, VU_Q_IN, VU_Q_OUT, VU_P_IN, VU_P_OUT, VU_R_IN, VU_R_OUT,
    VU_IMM5, VU_IMM12, VU_IMM15, VU_IMM24, VU_FLOAT, VU_TARGET,
    VU_OFFSET_IS, VU_OFFSET_IT, VU_AT_IS, VU_IS_UP, VU_IT_UP, VU_IS_DOWN, VU_IT_DOWN,
} VuOperand;

typedef enum {
    VU_NO_FILE, VU_VF, VU_VI, VU_ACC, VU_I, VU_Q, VU_P, VU_R, VU_MAC, VU_STATUS, VU_CLIP_FLAGS,
    VU_FILES
} VuFile;
// clang-format on

typedef struct {
    uint8_t file;
    uint8_t shift;       // of the register's number in the word; 0 if the word does not hold it
    uint8_t field_shift; // of the choice of one field; 0 likewise
    bool reads, writes;
    bool is_address;
    int8_t step;       // what an address adds to its base register
    int32_t low, high; // the range of its immediate, if it has one
} VuOperandInfo;

// Besides a fixed set of fields.
enum { VU_NO_DEST = 0, VU_ANY_DEST = 16, VU_ONE_DEST };

typedef struct {
    const char *name;
    uint32_t code; // the word with every operand zero
    uint8_t action;
    uint8_t dest;
    uint8_t operands[VU_OPERANDS];
    uint8_t latency; // cycles until its result can be used
    const char *help;
    uint8_t also_reads; // a VuFile that no operand names
    bool is_upper;
} VuOpcode;

// Half of a pair, taken apart. `registers` and `fields` go by operand; field 0 is x.
typedef struct {
    const VuOpcode *opcode; // null if the word is no instruction
    uint8_t dest;
    uint8_t fields[VU_OPERANDS];
    uint32_t registers[VU_OPERANDS];
    int32_t immediate;
} VuInstruction;

typedef struct {
    VuInstruction upper, lower;
    uint32_t bits; // of VU_BITS
} VuPair;

extern const VuOpcode vu_opcodes[];
extern const uint32_t vu_opcode_count;
extern const VuOperandInfo vu_operand_info[];
// "acc", "q" and so on.
extern const char *const vu_file_names[VU_FILES];

// `name` is in lower case. Null if that half has no such instruction.
const VuOpcode *vu_find_opcode(const char *name, bool is_upper);
VuPair vu_decode(uint64_t words);
uint64_t vu_encode(const VuPair *pair);
// The fields that a float operand reads or writes.
uint32_t vu_operand_fields(const VuInstruction *instruction, uint32_t operand);
// The index of the instruction's address operand, or -1.
int32_t vu_address_operand(const VuOpcode *opcode);
// Bit n is set if it reads VIn.
uint32_t vu_integers_read(const VuInstruction *instruction);
// The VI that it writes too late for a branch in the next pair, or 0.
uint32_t vu_late_integer(const VuInstruction *instruction);

static inline const VuOperandInfo *vu_operand(const VuOpcode *opcode, uint32_t operand) {
    return &vu_operand_info[opcode->operands[operand]];
}

static inline VuAction vu_action(const VuInstruction *instruction) {
    return instruction->opcode ? instruction->opcode->action : VU_NOP;
}

static inline bool vu_sets_flags(VuAction action) {
    return action >= VU_ADD && action <= VU_OPMSUB;
}

static inline bool vu_is_branch(VuAction action) {
    return action >= VU_B && action <= VU_IBGEZ;
}

static inline bool vu_is_conditional(VuAction action) {
    return action >= VU_IBEQ && action <= VU_IBGEZ;
}

static inline bool vu_is_store(VuAction action) {
    return action == VU_SQ || action == VU_ISW;
}

// These two include the waits.
static inline bool vu_uses_divider(VuAction action) {
    return action >= VU_DIV && action <= VU_WAITQ;
}

static inline bool vu_uses_efu(VuAction action) {
    return action >= VU_ESUM && action <= VU_WAITP;
}

// The bits after the point for ITOF and FTOI.
static inline uint32_t vu_fraction_bits(const VuOpcode *opcode) {
    return (const uint8_t[]){0, 4, 12, 15}[opcode->code & 3];
}
