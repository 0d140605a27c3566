// What every console offers. A board wires chips together; each chip, when it is attached, names
// its state, memories, registers and ports here. The API, the vector runner, snapshots and the
// debugger see only those names.
//
// A chip keeps what a snapshot must hold in one plain struct with no pointers, apart from its
// wiring and its caches. Everything is allocated from the machine's arena.
#pragma once

#include "machine/memory.h"
#include "machine/probe.h"
#include "machine/program.h"

typedef struct mc_machine Machine;

struct Board {
    const char *name;
    // The everyday name of each bit of the pad.
    const char *buttons[16];
    // Attaches the chips, and sets `wiring` and `frame_rate`.
    void (*power_on)(Machine *machine);
    // Prepares to run `program`, whose images have been loaded.
    void (*start)(Machine *machine);
    void (*run_frame)(Machine *machine);
    // The last finished frame.
    mc_picture (*picture)(Machine *machine);
};

// A register is either `storage`, an unsigned integer or vector of `bytes` bytes, or two functions.
typedef struct {
    const char *name;
    uint32_t bits;
    void *storage;
    uint32_t bytes;
    mc_value (*get)(void *chip, uint32_t index);
    void (*set)(void *chip, uint32_t index, mc_value value); // null if it is only read
    void *chip;
    uint32_t index;
} Register;

// A way in: it has `feed` if it takes commands, and `run` if it can be run.
typedef struct {
    const char *name;
    void (*feed)(void *chip, const uint8_t *bytes, uint32_t size);
    void (*run)(void *chip, uint32_t count);
    void *chip;
} Port;

typedef struct {
    void *bytes;
    uint32_t size;
    // Drops what the chip has derived from its state. May be nullptr.
    void (*restored)(void *chip);
    void *chip;
} StateBlock;

typedef struct {
    const char *name;
    Position position;
} GivenNote;

struct mc_machine {
    Arena arena;
    jmp_buf escape;
    const Board *board;
    void *wiring;
    Program *program; // null on a bare board
    bool keep_origins;
    double frame_rate;
    Probe *probe; // null unless the debugger is watching

    struct {
        uint32_t frame; // how many have finished
        uint32_t pad;
        bool failed;
    } state;

    LIST(StateBlock) blocks;
    LIST(Memory *) memories;
    LIST(Register) registers;
    LIST(Port) ports;

    Diagnostics diagnostics;
    LIST(GivenNote) notes;
    Text output;
    // The snapshot that the memories equal, but for their dirty pages. Null means all zero.
    mc_snapshot *base;
};

// `program` may be nullptr.
Machine *machine_new(const Board *board, Program *program, bool keep_origins);

void machine_add_state(Machine *machine, StateBlock block);
// Takes the fields of `memory` down to `is_private`, and allocates the rest.
Memory *machine_add_memory(Machine *machine, Memory memory);
// Gives a memory that is allocated on demand its bytes.
void machine_need_memory(Machine *machine, Memory *memory);
// For a machine that takes no snapshots. The bytes move.
void machine_grow_memory(Machine *machine, Memory *memory, uint32_t size);
void machine_add_register(Machine *machine, Register entry);
// Adds `count` registers, with numbers from `entry.index` up after the name. The storage is that of
// the first, and the others follow it.
void machine_add_registers(Machine *machine, Register entry, uint32_t count);
void machine_add_port(Machine *machine, Port port);
// Null if there is none.
Memory *machine_find_memory(const Machine *machine, const char *name);

// The chip that has a register or a port of this name.
void *machine_chip_with(const Machine *machine, const char *name);
// The low word of a register, or 0 if there is none.
uint32_t machine_word(Machine *machine, const char *name);
// The size of the pages that a snapshot does not share with another.
size_t snapshot_own_bytes(const Machine *machine, const mc_snapshot *snapshot,
                          const mc_snapshot *other);

// Stops the sketch for good, with an error at the line of `origin`. The chip then returns.
PRINTF_LIKE(3) void machine_fail(Machine *machine, Origin origin, const char *format, ...);
// A hardware note: a warning that gives the rule and the fix, once for each name and line.
PRINTF_LIKE(4)
void machine_note(Machine *machine, const char *name, Origin origin, const char *format, ...);
