// What the passes of the VCL compiler share. They run in the order of the declarations below.
#pragma once

#include "lang/vu/assembly.h"
#include "ps2/vu/pipeline.h"

enum { VCL_OP_LIMIT = 4096, VCL_LABEL_LIMIT = 1000 };
// A longer run of code is scheduled in parts.
enum { VCL_BLOCK_OPS = 200 };
// Sets of live fields have room for this many variables that the scheduler adds.
enum { VCL_COPY_LIMIT = 48 };

// Instructions name variables in place of registers. Variable 0 is VF00 or VI00, and the other
// real registers come first, under their own numbers.
enum {
    VAR_VI = VU_FLOAT_REGISTERS,
    VAR_ACC = VAR_VI + VU_INTEGER_REGISTERS,
    VAR_I,
    VAR_R,
    // A reader of these that comes too soon does not wait, but sees the old value.
    VAR_Q,
    VAR_P,
    VAR_CLIP, // its "fields" are the results of the last four CLIPs, the newest lowest
    VAR_MAC,
    VAR_STICKY, // the sticky forms of MAC's flags
    VAR_DIVIDE, // the divider's flags, with their sticky forms
    FIRST_ALIAS,
};

#define VAR_BIT(variable) (1ULL << (variable))

typedef struct {
    Str name;
    uint8_t file;
    uint8_t hint;    // a register that would suit it, or 0
    uint8_t number;  // its register, once it has one
    uint32_t source; // the variable as written, of which this is one lifetime
} VclVariable;

typedef struct {
    VuInstruction instruction;
    AsmScanner at;
    VuLabel label;   // a branch's target, or the label whose address it adds
    uint32_t target; // that label's block
    Str tag;
    uint32_t bits;       // in a raw block
    uint32_t pair;       // in its block; operations of one pair read before either writes
    uint64_t live_flags; // which of the flag variables that it writes are read later
    uint8_t live_clip;
    bool is_raw, may_read_unset;
    VuPromise promise;
} VclOp;

typedef LIST(VclOp) VclOps;
typedef enum { VCL_GOES_ON, VCL_CONTINUES, VCL_EXITS } VclStop;

// Until it is scheduled, a branch is its block's last operation. Each label has an empty block.
typedef struct {
    VclOps ops;
    uint32_t pairs;
    VclStop stop;
    AsmScanner stop_line;
    bool is_entry, is_raw, is_address_taken;
    bool is_marked;        // --LoopCS
    uint64_t live_at_stop; // real registers that the outside sees
    LIST(uint32_t) successors;
    uint8_t *live_in, *live_out; // the live fields of each variable
} VclBlock;

typedef struct {
    VuLabel label;
    uint32_t block;
} VclLabel;

typedef struct {
    VuAssembly assembly;
    Build *build;
    Arena *arena;
    LIST(VclVariable) variables;
    LIST(VclBlock) blocks;
    LIST(VclLabel) labels;
    uint64_t pool;   // the real registers that may be given to aliases
    uint64_t inputs; // what is declared to come from outside
    Str name;
    bool has_calls;
    uint32_t live_size;   // the length of the blocks' live arrays
    uint32_t search_left; // the work that the search for loop schedules may still do
} Vcl;

typedef struct {
    uint16_t variable;
    uint8_t fields;
    int8_t operand; // -1 if no operand names it
    bool writes;
} VclEffect;

// Reads come before writes.
typedef struct {
    uint32_t count;
    VclEffect items[10];
} VclEffects;

#define EACH_EFFECT(effect, effects)                                                            \
    for (const VclEffect *effect = (effects).items; effect < (effects).items + (effects).count; \
         effect++)

// How hard to try. A bolder schedule needs more registers and more room.
typedef struct {
    bool reorders, pipelines;
    uint32_t spare_registers; // of each file, to leave the allocator some play
} VclEffort;

// parse.c
bool vcl_parse(Vcl *vcl, const File *file);
// flow.c: finds each block's successors, and empties those that nothing reaches.
bool vcl_connect(Vcl *vcl);
// liveness.c
VclEffects vcl_effects(const VclOp *op);
// Counts every operation.
void vcl_find_liveness(Vcl *vcl);
// Deletes the operations and fields whose results are never used, and finds liveness without them.
void vcl_prune(Vcl *vcl);
// Moves `live` from after the pair that ends with operation `end - 1` to before it, and returns the
// index of the pair's first operation.
uint32_t vcl_step_back(const VclOps *ops, uint32_t end, uint8_t *live);
// unset.c
void vcl_report_unset_reads(const Vcl *vcl, const Vcl *as_written);
// steps.c
void vcl_fold_steps(Vcl *vcl);
void vcl_fold_steps_of(VclOps *ops);
void vcl_merge_pointers(Vcl *vcl);
// webs.c
void vcl_split_lifetimes(Vcl *vcl);
// schedule.c
void vcl_schedule(Vcl *vcl, VclEffort effort);
// allocate.c
// Returns the file whose registers ran out, or VU_NO_FILE. With `spreads`, few are shared.
VuFile vcl_allocate(Vcl *vcl, bool spreads);
// Whether the operations need more registers than there are, less `spare`, and than `baseline`.
bool vcl_is_crowded(const Vcl *vcl, const VclOps *ops, const uint8_t *live_out,
                    const VclBlock *baseline, uint32_t spare);
void vcl_report_crowding(const Vcl *vcl, VuFile file);
// emit.c
uint32_t vcl_length(const Vcl *vcl);
void vcl_emit(const Vcl *vcl, bool shows_all_aliases);

static inline VuAction vcl_action(const VclOp *op) {
    return vu_action(&op->instruction);
}

static inline bool vcl_is_upper(const VclOp *op) {
    return op->instruction.opcode->is_upper;
}

// Null if the block has none.
static inline VclOp *vcl_branch(const VclBlock *block) {
    for (uint32_t i = block->ops.count; i-- && i + 4 >= block->ops.count;)
        if (vu_is_branch(vcl_action(&block->ops.items[i]))) return &block->ops.items[i];
    return nullptr;
}

// Whether it only adds a constant to an integer, and which.
static inline bool vcl_adds_constant(const VclOp *op) {
    return (vcl_action(op) == VU_IADDI || vcl_action(op) == VU_ISUBI) && !op->label.name.length;
}

static inline int32_t vcl_constant(const VclOp *op) {
    return vcl_action(op) == VU_ISUBI ? -op->instruction.immediate : op->instruction.immediate;
}

static inline bool vcl_is_step(const VclOp *op) {
    const uint32_t *registers = op->instruction.registers;
    return vcl_adds_constant(op) && registers[0] && registers[0] == registers[1];
}

// Whether it is a load or store with an offset.
static inline bool vcl_has_offset(const VclOp *op) {
    return vu_address_operand(op->instruction.opcode) >= 0 &&
           vu_operand(op->instruction.opcode, 1)->high;
}

// Addresses wrap, so every offset fits.
static inline void vcl_set_offset(VclOp *op, int32_t offset) {
    op->instruction.immediate = sign_extend((uint32_t)offset, 11);
}

static inline VclOp vcl_new_op(const char *name, const AsmScanner *at) {
    return (VclOp){{vu_find_opcode(name, false)}, *at};
}

// Whether the block is a loop by itself. The block before it is then its label's.
bool vcl_is_simple_loop(const Vcl *vcl, uint32_t block);
