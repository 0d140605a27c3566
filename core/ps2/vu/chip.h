// What the parts of VU1 share.
//
// Code is not run pair by pair. `translate.c` turns the pairs that follow a place into a block of
// simple operations, with stalls, landings and the branch rule settled; `execute.c` runs blocks
// with the help of `slow.c`; and `blocks.c` keeps them, and links each exit to the block that
// follows it.
#pragma once

#include "ps2/vu/floats.h"
#include "ps2/vu/pipeline.h"
#include "ps2/vu/vu.h"

// Slots after the real registers. Writes to VF00 and VI00 go to the sinks.
enum { VF_ACC = VU_FLOAT_REGISTERS, VF_SPARE, VF_SINK, VF_SLOTS };
enum { VI_SPARE = VU_INTEGER_REGISTERS, VI_SECOND_SPARE, VI_SINK, VI_SLOTS };

// The last values of something whose readers see it late.
enum { HISTORY = 8 };
typedef struct {
    uint32_t values[HISTORY];
    uint32_t newest;
} VuHistory;

// A flag word has MAC in its low half, with x as the low bit of each group. The high half has the
// sticky form of each group in that group's low bit.
enum { STICKY_ZERO_AND_SIGN = 0x00110000, NEVER_A_FLAG = 0x00020000, STICKY_SHIFT = 16 };

typedef struct {
    u32x4 vf[VF_SLOTS];
    uint32_t vi[VI_SLOTS];
    uint32_t i, q, p, r;
    uint32_t next_q, next_p, next_divide_flags;
    uint32_t divide_flags; // D, I, DS and IS, as the status register has them
    uint32_t flags;        // the newest flag word
    VuHistory flag_history, clip_history, old_integers;
    uint32_t cycles; // of this run, or the last
    uint64_t clock;  // cycles of the runs before it
} VuState;

// Where the VU is, and all that the timing of what follows depends on.
typedef struct {
    VuPipeline pipeline;
    uint16_t pc, next;
    uint16_t landed; // the files that have had a result in this run, for hardware notes
    uint16_t e_bit;  // the pair that has it, once `phase` is not RUNNING
    uint8_t phase;
    uint8_t held; // cycles to wait first, for an XGKICK
} VuPlace;

enum { RUNNING, LAST_PAIR, STOPPED };

// A kind that ends in ONE follows its plain form, and takes one float for all lanes.
// clang-format off
typedef enum {
    OP_ADD, OP_ADD_ONE, OP_SUB, OP_SUB_ONE, OP_MUL, OP_MUL_ONE, OP_MADD, OP_MADD_ONE,
    OP_MSUB, OP_MSUB_ONE,
    OP_ADD_ZERO, OP_MUL_UNIT, OP_MADD_UNIT, // with a 0 or the 1 of VF00
    OP_OPMULA, OP_OPMSUB,
    OP_MAX, OP_MAX_ONE, OP_MINI, OP_MINI_ONE, OP_ABS, OP_ITOF, OP_FTOI, OP_CLIP,
    OP_MOVE, OP_MR32, OP_MFIR, OP_MTIR, OP_MFP, OP_SET,
    OP_LQ, OP_LQ_ALL, OP_ILW, OP_SQ, OP_SQ_ALL, OP_ISW,
    OP_IADD, OP_ISUB, OP_IAND, OP_IOR, OP_IADDI,
    OP_EQUAL, OP_READ_MAC, OP_READ_STATUS, OP_FCEQ, OP_FCAND, OP_FCOR, OP_FCGET, OP_FCSET,
    OP_SAVE_INTEGER, OP_OLD_INTEGER, OP_LAND_Q, OP_LAND_P,
    OP_IBEQ, OP_IBNE, OP_IBLTZ, OP_IBGTZ, OP_IBLEZ, OP_IBGEZ, OP_GO, OP_JR, OP_STOP,
    // These are rare or slow, and slow.c has them.
    OP_NOTHING, OP_DIV, OP_SQRT, OP_RSQRT, OP_EFU, OP_RNEXT, OP_RGET, OP_RINIT, OP_RXOR,
    OP_FSSET, OP_LAND_FSSET, OP_XGKICK, OP_STEP, OP_NOTE, OP_ENTER_LOOP, OP_END_TURN,
    OP_CHECK_PROMISE, OP_AWAIT_KICK,
    OP_FIRST_COUPLE,
} VuOpKind;
// clang-format on

// Those from OP_LQ to OP_IADDI take no longer than choosing them does, so one choice serves for two
// in a row: the first has the kind of the couple. These are numbered from 0.
enum { BRIEF_KINDS = OP_IADDI - OP_LQ + 1 };
#define COUPLE_KIND(first, second) (OP_FIRST_COUPLE + (first) * BRIEF_KINDS + (second))
static_assert(COUPLE_KIND(BRIEF_KINDS, 0) <= 256, "a kind is a byte");

// `d`, `s` and `t` are mostly byte offsets into VuState. An exit has the index of its place in
// `d`, and in `immediate` the byte offset of the block there, or 0 until it is linked. Arithmetic
// has in `immediate` the bits of the flag word whose absence makes it work out its flags: only
// those that somebody reads have NEVER_A_FLAG, and go into the history.
typedef struct {
    uint8_t kind;
    uint8_t lanes; // a byte offset into VuConstants.lanes
    uint16_t d, s, t;
    int32_t immediate;
    uint16_t pc;
    uint16_t cycle; // since the start of the block
} VuOp;

enum { OP_LIMIT = 24576, EXIT_LIMIT = 4096, BLOCK_SLOTS = 4096 };
// A block is no longer than this.
enum { BLOCK_PAIRS = 64, BLOCK_OPS = BLOCK_PAIRS * 16 };

typedef struct {
    uint16_t place, first_op;
} VuBlock;

// Derived from code memory, and so outside snapshots.
typedef struct {
    bool is_valid, is_stepping;
    bool reads_flags;        // some pair reads MAC or status
    uint32_t stale_integers; // the registers that a branch could see late
    uint32_t op_count, place_count, generation;
    VuOp *ops;
    VuPlace *places;
    VuBlock *blocks;
} VuBlocks;

// The packet that XGKICK is sending. None outlives a run.
typedef struct {
    bool is_active, has_stores;
    bool is_astray; // it has met something that is no tag
    uint32_t pc, address, sent;
    uint32_t due;  // the cycle at which the next quadword is read
    uint32_t left; // quadwords before the next tag
    // For each quadword, 1 more than the pair that stored to it since the kick.
    uint16_t stores[VU_QUADWORDS];
    uint8_t was_tag[VU_QUADWORDS / 8];
} VuKick;

typedef struct VuPromises VuPromises;

// A pair as the reports of steps last found it.
typedef struct {
    bool is_known;
    uint64_t words;
    VuPair pair;
} VuDecoded;

struct Vu {
    VuState state;
    VuConstants constants;
    uint32_t watched_from; // a store to a lower quadword only writes
    Machine *machine;
    Gif *gif;
    Memory *code, *data;
    VuBlocks cache;
    VuKick kick;
    VuExpectations expected;
    uint32_t jump_target, kick_wait; // what the last OP_JR or OP_AWAIT_KICK found
    // For the probe
    uint32_t unseen_flags, unseen_clips, unreported_wait, call_depth, next_call_depth;
    VuPromises *promises;
    const char *register_names[2][VU_FLOAT_REGISTERS];
    VuDecoded *decoded; // null until a step is reported
};

typedef enum {
    NOTE_STALE_BRANCH,
    NOTE_EARLY_READ,
    NOTE_SAME_TARGET,
    NOTE_UNDEFINED,
    NOTE_BRANCH_IN_SLOT,
    NOTE_PAST_THE_END,
} VuNote;

// blocks.c
void vu_prepare_blocks(Vu *vu);
// The block at a place. Making one may drop all others, which changes `generation`.
VuOp *vu_block_at(Vu *vu, const VuPlace *place);
// False if, from this place on, new flags always land before any are read.
bool vu_flags_matter_at(const Vu *vu, const VuPlace *place);
// translate.c
void vu_translate(Vu *vu, const VuPlace *place);
// slow.c: runs until an exit that is not linked, or the first exit from cycle `until` on.
VuOp *vu_execute(Vu *vu, VuOp *op, uint32_t until);
// execute.c: the same, but it also returns an operation that it cannot do. It calls nothing, which
// lets an engine keep its variables in registers, and it leaves `cycles` at the block's start.
// Being `used` keeps Binaryen from inlining it.
NOINLINE __attribute__((used)) VuOp *vu_run_quickly(Vu *vu, VuOp *op, uint32_t until);
// kick.c
void vu_start_kick(Vu *vu, uint32_t pc, uint32_t address, uint32_t cycle);
// Sends the rest of the packet, and returns the cycles from `cycle` until that is done.
uint32_t vu_finish_kick(Vu *vu, uint32_t cycle);
void vu_kick_catch_up(Vu *vu, uint32_t cycle);
void vu_kick_before_store(Vu *vu, uint32_t pc, uint32_t address, uint32_t cycle);
// watch.c
void vu_watched_store(Vu *vu, const VuOp *op, uint32_t address, u32x4 value, uint32_t cycle);
void vu_report_step(Vu *vu, const VuOp *op, uint32_t cycle);
void vu_give_note(Vu *vu, const VuOp *op);
// promises.c
VuPromises *vu_promises_new(Arena *arena);
void vu_follow_promise(Vu *vu, const VuOp *op);

#define STATE_AT(Type, vu, offset) (*(Type *)((uint8_t *)&(vu)->state + (offset)))

static inline void vu_update_watch(Vu *vu) {
    const bool watches_all =
        vu->kick.is_active || vu->data->origins || probe_wants(vu->machine->probe, EVENT_STORE);
    vu->watched_from = watches_all ? 0 : VU_QUADWORDS - 1;
}

ALWAYS_INLINE u32x4 vu_lanes(const Vu *vu, const VuOp *op) {
    return *(const u32x4 *)((const uint8_t *)vu->constants.lanes + op->lanes);
}

ALWAYS_INLINE void vu_write_lanes(Vu *vu, const VuOp *op, u32x4 value) {
    STATE_AT(u32x4, vu, op->d) = SELECT(vu_lanes(vu, op), value, STATE_AT(u32x4, vu, op->d));
}

ALWAYS_INLINE u32x4 vu_in_all_lanes(const Vu *vu, uint32_t offset) {
    return opaque((u32x4)splat_i32(STATE_AT(int32_t, vu, offset)));
}

// What an operation up to OP_OPMSUB works out. `is_one` says that `b` is one float for all lanes,
// and `is_neutral` that this is the 0 of a sum or the 1 of a product.
typedef struct {
    VuAction action;
    u32x4 a, b;
    bool is_one, is_neutral;
} VuArithmetic;

ALWAYS_INLINE VuArithmetic vu_arithmetic(const Vu *vu, const VuOp *op, VuOpKind kind) {
    enum { PLAIN, ONE, NEUTRAL, CROSSED };
    // clang-format off
    static const struct { uint8_t action, form; } rows[] = {
        [OP_ADD] = {VU_ADD},   [OP_ADD_ONE] = {VU_ADD, ONE},   [OP_ADD_ZERO] = {VU_ADD, NEUTRAL},
        [OP_SUB] = {VU_SUB},   [OP_SUB_ONE] = {VU_SUB, ONE},
        [OP_MUL] = {VU_MUL},   [OP_MUL_ONE] = {VU_MUL, ONE},   [OP_MUL_UNIT] = {VU_MUL, NEUTRAL},
        [OP_MADD] = {VU_MADD}, [OP_MADD_ONE] = {VU_MADD, ONE}, [OP_MADD_UNIT] = {VU_MADD, NEUTRAL},
        [OP_MSUB] = {VU_MSUB}, [OP_MSUB_ONE] = {VU_MSUB, ONE},
        [OP_OPMULA] = {VU_MUL, CROSSED}, [OP_OPMSUB] = {VU_MSUB, CROSSED},
    };
    // clang-format on
    const uint32_t action = rows[kind].action, form = rows[kind].form;
    const u32x4 a = STATE_AT(u32x4, vu, op->s);
    if (form == ONE || form == NEUTRAL)
        return (VuArithmetic){action, a, vu_in_all_lanes(vu, op->t), true, form == NEUTRAL};
    const u32x4 b = STATE_AT(u32x4, vu, op->t);
    if (form == PLAIN) return (VuArithmetic){action, a, b};
    return (VuArithmetic){action, SHUFFLE(a, a, 1, 2, 0, 3), SHUFFLE(b, b, 2, 0, 1, 3)};
}

ALWAYS_INLINE u32x4 vu_stored_value(const Vu *vu, const VuOp *op, VuOpKind kind) {
    return kind == OP_ISW ? vu_in_all_lanes(vu, op->s) : STATE_AT(u32x4, vu, op->s);
}

ALWAYS_INLINE uint32_t vu_address(const Vu *vu, const VuOp *op) {
    return (STATE_AT(uint32_t, vu, op->t) + (uint32_t)op->immediate) % VU_QUADWORDS;
}

ALWAYS_INLINE void history_push(VuHistory *history, uint32_t value) {
    history->newest = (history->newest + 1) % HISTORY;
    history->values[history->newest] = value;
}

ALWAYS_INLINE uint32_t history_back(const VuHistory *history, uint32_t steps) {
    return history->values[(history->newest - steps) % HISTORY];
}

// Bit 0 of each group of four says whether any bit of the group is set.
ALWAYS_INLINE uint32_t any_of_group(uint32_t mac) {
    mac |= mac >> 2;
    return (mac | mac >> 1) & 0x1111;
}

// `also_sticky` is the MAC of a product that sets only sticky flags.
ALWAYS_INLINE void vu_record_flags(VuState *state, const VuOp *op, uint32_t mac,
                                   uint32_t also_sticky) {
    state->flags =
        (state->flags & 0xffff0000) | any_of_group(mac | also_sticky) << STICKY_SHIFT | mac;
    if (op->immediate == NEVER_A_FLAG) history_push(&state->flag_history, state->flags);
}

// The MAC register, from a flag word.
ALWAYS_INLINE uint32_t vu_mac(uint32_t flags) {
    const uint32_t halves = (flags & 0x3333) << 2 | (flags >> 2 & 0x3333);
    return (halves & 0x5555) << 1 | (halves >> 1 & 0x5555);
}

ALWAYS_INLINE uint32_t vu_status(const VuState *state, uint32_t flags) {
    // The multiplier gathers bits 0, 4, 8 and 12 into bits 12 to 15.
    const uint32_t now = any_of_group(flags & 0xffff) * 0x1248 >> 12 & 15;
    const uint32_t sticky = (flags >> STICKY_SHIFT) * 0x1248 >> 12 & 15;
    return now | sticky << 6 | state->divide_flags;
}
