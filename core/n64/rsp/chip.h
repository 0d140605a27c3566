// What the RSP's own files share.
//
// Code is translated to blocks of operations, whose operands are pointers. A block runs through
// untaken branches and fixed jumps; each way out knows the cycles so far, and links to the next.
#pragma once

#include "n64/reciprocal.h"
#include "n64/rsp/lanes.h"
#include "n64/rsp/pipeline.h"
#include "n64/rsp/rsp.h"

enum { STATUS_HALT = 1, STATUS_BROKE = 2 };
enum { DP_XBUS = 1, DP_FREEZE = 2, DP_FLUSH = 4, DP_START_PENDING = 0x400 };

// Part of DMEM that a console would still be moving, because the program has not waited.
typedef enum { BUSY_ARRIVING, BUSY_LEAVING, BUSY_DRAWING, BUSY_KINDS } RspBusyKind;

typedef struct {
    uint16_t start, size;
} RspRange;

typedef struct {
    i16x8 v[RSP_REGISTERS];
    Accumulator acc;
    Flags flags;
    uint32_t r[RSP_REGISTERS];
    int16_t divider_in, divider_out;
    bool divider_loaded;
    RspPlace place;
    uint32_t status, semaphore;
    // As written for the next DMA, and as the last one left them.
    uint32_t next_sp_address, next_rdram_address, sp_address, rdram_address, length;
    uint32_t dp_start, dp_end, dp_current, dp_status;
    uint64_t cycles;
    // Since the frame began. DMA counts as work, although it takes no cycles here.
    uint32_t instructions, dma_work;
    uint32_t bank; // of the code in IMEM, where origins do not say
    Origin issuer; // of the task
    uint32_t busy_kinds;
    RspRange busy[BUSY_KINDS];
} RspState;

// An instruction with a fast form has its mnemonic as its kind.
enum {
    OP_SLOW = RSP_UNDEFINED,  // rsp_do_slowly decodes it again
    OP_CHECK = RSP_MNEMONICS, // before a load, when watching
    OP_STORED,                // after a store, when watching
    OP_NOTE,     // before an instruction that is doubtful; `element` says if it is in a delay slot
    OP_PAST_END, // at the end of IMEM, where there is no code
    OP_GO,
    OP_TARGET, // one of the ways out that follow a jr, for the address in `pc`
};

typedef struct RspOp {
    uint8_t kind, element;
    uint16_t pc;
    uint32_t cost; // of the block so far: instructions << 16 | cycles
    // A constant, an offset in DMEM, a pattern of lanes; or for a way out, the index of its place.
    int32_t immediate;
    void *d; // a way out keeps its link here
    const void *s, *t;
} RspOp;

enum { COST_INSTRUCTION = 1 << 16, JUMP_TARGETS = 8 };
enum { BLOCK_INSTRUCTIONS = 96, BLOCK_OPS = 6 * BLOCK_INSTRUCTIONS + JUMP_TARGETS };
enum { OP_LIMIT = 24000, PLACE_LIMIT = 8192, BLOCK_SLOTS = PLACE_LIMIT, CODE_VERSIONS = 12 };

typedef struct {
    RspPlace place;
    uint16_t version;
    uint16_t is_single; // it ends after one instruction
} RspBlockKey;

typedef struct {
    uint16_t key, first_op;
} RspBlock;

// The registers of the code's lrv and srv instructions, for a hardware note.
typedef struct {
    uint32_t loaded, stored;
    bool is_known;
} RspRests;

// Overlays and tasks come and go many times a frame, so blocks are kept for several IMEMs.
typedef struct {
    RspOp ops[OP_LIMIT];
    RspBlockKey keys[PLACE_LIMIT];
    RspBlock slots[BLOCK_SLOTS];
    uint8_t versions[CODE_VERSIONS][RSP_MEMORY_BYTES];
    RspRests rests[CODE_VERSIONS];
    uint32_t op_count, key_count, version_count, version, generation;
    bool reports_stores;
} RspBlocks;

// Indices for pick_bytes, where a negative one means that the byte stays as it is.
typedef struct {
    u8x16 lanes[16];     // by element
    u8x16 loads[17][17]; // by first byte of the register, and count
    u8x16 stores[16];    // by first byte of the register
    u8x16 packed[16];    // by first byte of the window
    u8x16 leading[17];   // masks, by count
    i16x8 one_lane[RSP_LANES];
    uint16_t divider[2][RSP_DIVIDER_ENTRIES];
} RspTables;

typedef struct {
    uint16_t returns[16];
    uint32_t depth;
} RspCalls;

// How the instruction at an address last issued. It holds while the first two members do.
typedef struct {
    RspPlace place;
    uint32_t words[2];
    RspIssue issue;
    RspRegisters written;
    bool loads;
} RspKnownStep;

struct Rsp {
    RspState state;
    RspTables tables;
    Machine *machine;
    Rdp *rdp;
    Memory *imem, *dmem;
    RspBlocks *blocks; // null until it first runs
    bool code_has_changed;
    bool is_watching; // it keeps origins and gives hardware notes
    uint32_t clock;   // the cost of the blocks finished in this slice
    uint32_t discarded, branch_operands[2];
    // For the probe.
    RspCalls calls;
    RspKnownStep *known_steps; // one for each word of IMEM; null until a step is reported
    Origin writers[2][RSP_REGISTERS], last_load;
    const char *register_names[2][RSP_REGISTERS];
};

static inline Origin rsp_instruction_origin(const Rsp *rsp, uint32_t pc) {
    const Origin origin = memory_origin(rsp->imem, pc);
    return origin_unit(origin) == UNIT_RSP ? origin : rsp_origin(rsp->state.bank, pc);
}

// Counts bytes as the RSP does, and wraps. The host has each lane's two the other way round.
static inline uint8_t rsp_host_byte(uint32_t index) {
    return (index & 15) ^ 1;
}

static inline uint8_t *rsp_vector_byte(i16x8 *vector, uint32_t index) {
    return (uint8_t *)vector + rsp_host_byte(index);
}

static inline bool rsp_has_source(Origin origin) {
    return origin_address(origin) >= RSP_MEMORY_BYTES;
}

static inline bool rsp_is_running(const Rsp *rsp) {
    return !(rsp->state.status & STATUS_HALT) && !rsp->machine->state.failed;
}

// rsp.c: runs until the RSP halts or `count` instructions have run.
void rsp_run(Rsp *rsp, uint32_t count);
// Clears the halt, and goes to `pc`.
void rsp_resume_at(Rsp *rsp, uint32_t pc);

// task.c
void rsp_ran_past_end(Rsp *rsp);

// blocks.c
void rsp_prepare_blocks(Rsp *rsp);
RspOp *rsp_block_at(Rsp *rsp, bool is_single);
// translate.c: appends the block's operations.
void rsp_translate(Rsp *rsp, const RspBlockKey *key);
// execute.c: returns at an operation that it cannot do, or at a way out that has no link or brings
// the clock to `until`.
RspOp *rsp_execute(Rsp *rsp, RspOp *op, uint32_t until);
// slow.c
void rsp_do_slowly(Rsp *rsp, const RspOp *op);

// transfers.c: every load and store, byte by byte.
void rsp_transfer(Rsp *rsp, const RspInstruction *instruction);
// The bytes that it may touch. The range can pass the end of DMEM, and then wraps.
RspRange rsp_transfer_range(Rsp *rsp, const RspInstruction *instruction);

// What a write to a length register asks for.
typedef struct {
    uint32_t row_bytes, rows, skip;
} RspDma;

static inline RspDma rsp_dma_of(uint32_t value) {
    return (RspDma){(value & 0xff8) + 8, bit_field(value, 12, 8) + 1, value >> 20 & 0xff8};
}

// control.c: coprocessor 0. Only the second way of reading has effects.
uint32_t rsp_control_value(const RspState *state, RspControl number);
uint32_t rsp_read_control(Rsp *rsp, RspControl number, uint64_t cycle);
void rsp_write_control(Rsp *rsp, RspControl number, uint32_t value, Origin origin);
// Copies RDRAM to DMEM, or to IMEM if `sp_address` has RSP_IMEM. Both addresses wrap.
void rsp_copy_in(Rsp *rsp, uint32_t sp_address, uint32_t rdram_address, uint32_t size);

// watch.c: origins and the probe's events.
void rsp_report_step(Rsp *rsp);
void rsp_report_store(Rsp *rsp, Origin origin, const Memory *memory, uint32_t address,
                      uint32_t size);
void rsp_watch_transfer(Rsp *rsp, uint32_t pc, const RspInstruction *instruction);

// notes.c
enum { BEYOND_DMEM = 0xffe000 };
bool rsp_is_doubtful(const RspInstruction *instruction, bool is_in_slot);
void rsp_note_instruction(Rsp *rsp, uint32_t pc, bool is_in_slot);
void rsp_check_transfer(Rsp *rsp, const RspInstruction *instruction, RspRange range, Origin origin);
void rsp_check_control(Rsp *rsp, RspControl number, uint32_t value, Origin origin);
