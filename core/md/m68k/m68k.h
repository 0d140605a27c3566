// The Motorola 68000, with cycle counts, exceptions and address errors, and no prefetch queue.
//
// A board maps memories into its 256 banks of 64 KiB, and answers for the other addresses.
#pragma once

#include "machine/machine.h"
#include "md/m68k/isa.h"

typedef struct M68k M68k;

enum { M68K_BANK_BYTES = 1 << 16, M68K_BANKS = 256, M68K_ADDRESS_MASK = 0xffffff };

typedef enum {
    VECTOR_BUS_ERROR = 2,
    VECTOR_ADDRESS_ERROR,
    VECTOR_ILLEGAL,
    VECTOR_ZERO_DIVIDE,
    VECTOR_CHK,
    VECTOR_TRAPV,
    VECTOR_PRIVILEGE,
    VECTOR_TRACE,
    VECTOR_LINE_A,
    VECTOR_LINE_F,
    VECTOR_INTERRUPTS = 24,
    VECTOR_TRAPS = 32,
} M68kVector;

typedef struct {
    M68kVector vector;
    uint32_t instruction;
    // For an address error.
    uint32_t address;
    bool is_write, is_jump;
} M68kException;

// Accesses are of one or two bytes. Only `read` and `write` are needed.
typedef struct {
    void *board;
    uint32_t (*read)(void *board, uint32_t address, uint32_t size);
    void (*write)(void *board, uint32_t address, uint32_t size, uint32_t value, Origin origin);
    void (*acknowledge)(void *board, uint32_t level);
    // Told before any exception but an interrupt. If it fails the machine, the CPU stops.
    void (*exception)(void *board, const M68kException *exception);
    bool drops_tas_writes;
    // These are only called in a machine that keeps origins. `arrived` comes before each
    // instruction of which `is_landmark` has said so, and `stored` after each write to a memory.
    bool (*is_landmark)(void *board, const M68kInstruction *instruction);
    void (*arrived)(void *board, const M68kInstruction *instruction);
    void (*stored)(void *board, uint32_t address, uint32_t size);
} M68kBus;

M68k *m68k_attach(Machine *machine);
// Also unmaps every memory.
void m68k_connect(M68k *cpu, M68kBus bus);
// The memory repeats over the banks. Code in a memory that is not writable is decoded only once.
void m68k_map(M68k *cpu, uint32_t first_bank, uint32_t bank_count, Memory *memory,
              bool is_writable);
// Call it after changing a memory that is not writable.
void m68k_forget_code(M68k *cpu);
void m68k_reset(M68k *cpu);

// Call it whenever the host has had control, before running.
void m68k_prepare(M68k *cpu);
// Runs whole instructions until the clock reaches `cycle`.
void m68k_run_until(M68k *cpu, uint64_t cycle);
// During an access, this is the time at which the instruction ends.
uint64_t m68k_clock(const M68k *cpu);
// The level of interrupt that is asked for; 0 for none.
void m68k_request(M68k *cpu, uint32_t level);
// Another chip has the bus for this long.
void m68k_wait(M68k *cpu, uint32_t cycles);
// Ends the run after this instruction.
void m68k_yield(M68k *cpu);

// These change nothing. Where there is no memory, they give zero.
uint32_t m68k_peek(const M68k *cpu, uint32_t address, uint32_t size);
Origin m68k_peek_origin(const M68k *cpu, uint32_t address);
M68kInstruction m68k_instruction_at(const M68k *cpu, uint32_t address);
uint32_t m68k_register(const M68k *cpu, uint32_t number);
uint32_t m68k_status(const M68k *cpu);

// Code whose words have no origin is a library's. What it does belongs to the line that called or
// jumped there, or failing that to `fallback`.
void m68k_set_fallback_origin(M68k *cpu, Origin fallback);
// The line that answers for the instruction that is running, or that ran last.
Origin m68k_author(const M68k *cpu);

typedef struct {
    uint32_t cycles, bytes; // of one turn
} M68kIdleLoop;

// Zeros, unless a loop that changes nothing but flags starts with this instruction.
M68kIdleLoop m68k_idle_loop(const M68k *cpu, M68kInstruction instruction);
// The cycles that an instruction takes at least: a branch not taken, a shift by nothing.
uint32_t m68k_least_cycles(const M68kInstruction *instruction);
