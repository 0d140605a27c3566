// What the 68000's files share.
//
// Instructions are decoded once into operations, which lie in the order of the code. An operand is
// a pointer to a register or a number, or else the address `*base + offset`, after which `*base`
// gains `step`. That covers every addressing mode but the indexed ones, which an operation before
// the instruction's own turns into a plain base.
#pragma once

#include "md/m68k/m68k.h"

enum { SR_TRACE = 0x8000, SR_SUPERVISOR = 0x2000, SR_SYSTEM_BITS = 0xa700 };

// N and V are sign bits, Z is set when `not_zero` is 0, and C and X are 0 or 1.
typedef struct {
    uint32_t n, not_zero, v, c, x;
} Flags;

typedef struct {
    uint32_t r[16];
    uint32_t other_sp, pc;
    Flags flags;
    uint32_t system; // the high byte of SR, in place
    uint32_t level;
    bool is_stopped, is_halted;
    uint64_t deadline; // the clock, once `left` cycles have passed
    int32_t left;
} M68kState;

// A calculation has a handler for each size, and for each pairing of registers and memory.
#define CALCULATION(action, size, from_memory, to_memory) \
    (HANDLE_CALCULATIONS + (action) * 12 + (size) / 2 * 4 + (from_memory) * 2 + (to_memory))

typedef enum {
    // These come before an instruction's own operation, and take no cycles.
    HANDLE_INDEX_WORD,
    HANDLE_INDEX_LONG,
    HANDLE_CHECK_CODE, // code in RAM may have changed
    HANDLE_IDLE,       // the head of a loop that only waits
    HANDLE_WATCH,
    HANDLE_CONTINUE, // at `pc`, which is decoded elsewhere
    HANDLE_STALE,    // the same, where that may move

    HANDLE_CALL,
    HANDLE_DBF,
    HANDLE_JMP,
    HANDLE_JSR,
    HANDLE_RTS,
    HANDLE_LEA,
    HANDLE_RARE,
    HANDLE_BRANCHES,
    HANDLE_CALCULATIONS = HANDLE_BRANCHES + CONDITION_COUNT,
} Handler;

typedef struct Op Op;
struct Op {
    uint16_t handler;
    uint8_t cycles, length;
    int8_t source_step, target_step;
    uint8_t action, size;
    uint32_t pc;
    union {
        struct {
            uint32_t *source;
            union {
                uint32_t *target;
                Op *link; // what is at `target_offset`, once a branch has gone there
            };
            uint32_t source_offset, target_offset;
        };
        uint8_t code[M68K_LONGEST];
    };
    uint8_t condition;
    uint8_t source_mode, target_mode;
    bool is_landmark;
};

enum { OP_LIMIT = 1 << 14, BUCKETS = 1 << 13, CALL_LIMIT = 64 };

typedef struct {
    uint32_t sp; // where the return address is
    Origin author;
} Call;

// The part of the state that only a watched machine keeps.
typedef struct {
    Origin registers[16];
    Call calls[CALL_LIMIT];
    uint32_t depth;
} Provenance;

typedef struct {
    Memory *memory;
    uint32_t start;
    bool is_writable;
} Bank;

struct M68k {
    M68kState state;
    uint32_t zero, indexed[2]; // bases that are no registers
    const uint8_t *readable[M68K_BANKS];
    // A bank opens when it is first written, and never in a watched machine.
    uint8_t *writable[M68K_BANKS];

    const Op *current; // set before anything that is slow
    const Op *idle_op;
    int32_t idle_left;
    bool is_watched, reports_steps;

    Machine *machine;
    M68kBus bus;
    Bank banks[M68K_BANKS];

    Provenance provenance;
    Origin fallback;
    Origin carried[2]; // for the words that this instruction moves; ORIGIN_NONE if it moves none

    uint32_t op_count, flushes;
    // Chains of the first operation of each instruction, by address. Index 0 ends a chain.
    uint16_t buckets[BUCKETS], chains[OP_LIMIT];
    Op ops[OP_LIMIT];
};

// ---- translate.c

Op *m68k_translate(M68k *cpu, uint32_t pc);
// Finds what is at `op->target_offset`, and remembers it.
Op *m68k_link(M68k *cpu, Op *op);
// Retires the instruction of a HANDLE_CHECK_CODE if its bytes have changed.
bool m68k_is_stale(M68k *cpu, Op *op);

ALWAYS_INLINE Op *m68k_find(M68k *cpu, uint32_t pc) {
    for (uint32_t i = cpu->buckets[pc / 2 % BUCKETS]; i; i = cpu->chains[i])
        if (LIKELY(cpu->ops[i].pc == pc)) return &cpu->ops[i];
    return m68k_translate(cpu, pc);
}

// ---- execute.c and rare.c

// Runs at least one instruction, and goes on while cycles are left.
void m68k_execute(M68k *cpu);
// Runs `cpu->current`, and sets the PC.
void m68k_execute_rare(M68k *cpu);

// ---- bus.c. The address is even, or the size is 1.

uint32_t m68k_read_slowly(M68k *cpu, uint32_t address, uint32_t size);
void m68k_write_slowly(M68k *cpu, uint32_t address, uint32_t size, uint32_t value);
void m68k_fetch(const M68k *cpu, uint32_t address, uint8_t bytes[M68K_LONGEST]);

// Whether an access is aligned, and stays in its bank.
ALWAYS_INLINE bool is_plain_access(uint32_t address, uint32_t size) {
    return size == 1 || (!(address & 1) && (size == 2 || (uint16_t)address != 0xfffe));
}

ALWAYS_INLINE uint32_t load_sized(const uint8_t *at, uint32_t size) {
    return size == 1 ? *at : size == 2 ? load_be16(at) : load_be32(at);
}

ALWAYS_INLINE void store_sized(uint8_t *at, uint32_t size, uint32_t value) {
    if (size == 1) *at = (uint8_t)value;
    else if (size == 2) store_be16(at, (uint16_t)value);
    else store_be32(at, value);
}

ALWAYS_INLINE bool m68k_read_quickly(const M68k *cpu, uint32_t address, uint32_t size,
                                     uint32_t *value) {
    const uint8_t *bank = cpu->readable[address >> 16 & 0xff];
    if (UNLIKELY(!bank || !is_plain_access(address, size))) return false;
    *value = load_sized(bank + (uint16_t)address, size);
    return true;
}

ALWAYS_INLINE bool m68k_write_quickly(M68k *cpu, uint32_t address, uint32_t size, uint32_t value) {
    uint8_t *bank = cpu->writable[address >> 16 & 0xff];
    if (UNLIKELY(!bank || !is_plain_access(address, size))) return false;
    store_sized(bank + (uint16_t)address, size, value);
    return true;
}

static inline uint32_t m68k_read(M68k *cpu, uint32_t address, uint32_t size) {
    uint32_t value;
    return m68k_read_quickly(cpu, address, size, &value) ? value
                                                         : m68k_read_slowly(cpu, address, size);
}

static inline void m68k_write(M68k *cpu, uint32_t address, uint32_t size, uint32_t value) {
    if (!m68k_write_quickly(cpu, address, size, value))
        m68k_write_slowly(cpu, address, size, value);
}

// ---- exceptions.c. Each of these sets the PC.

typedef enum { FAULT_SOURCE, FAULT_TARGET, FAULT_WRITE, FAULT_JUMP, FAULT_STACK } Fault;

void m68k_set_status(M68k *cpu, uint32_t sr);
// `resume` is the PC to push.
void m68k_raise(M68k *cpu, M68kVector vector, uint32_t resume);
void m68k_interrupt(M68k *cpu);
// Abandons `cpu->current`, whose operands have stepped. `value` is what a MOVE was to write.
void m68k_address_error(M68k *cpu, Fault fault, uint32_t address, uint32_t value);

// ---- watch.c

// Comes before the instruction whose own operation is `op`.
void m68k_watch(M68k *cpu, const Op *op);
// An exception has pushed its frame.
void m68k_watch_exception(M68k *cpu, bool is_interrupt);
