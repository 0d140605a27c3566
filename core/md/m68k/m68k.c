// The 68000's registers and its outer loop.
#include "md/m68k/chip.h"

enum { NAMED_SR, NAMED_USP, NAMED_SSP, NAMED_PC, RESET_STATUS = 0x2700, TRACE_CYCLES = 34 };

static uint32_t *named_word(M68k *cpu, uint32_t index) {
    M68kState *state = &cpu->state;
    if (index == NAMED_PC) return &state->pc;
    const bool is_active = (index == NAMED_SSP) == ((state->system & SR_SUPERVISOR) != 0);
    return is_active ? &state->r[M68K_SP] : &state->other_sp;
}

static mc_value get_named(void *cpu, uint32_t index) {
    return (mc_value){{index == NAMED_SR ? m68k_status(cpu) : *named_word(cpu, index)}};
}

static void set_named(void *cpu, uint32_t index, mc_value value) {
    if (index == NAMED_SR) m68k_set_status(cpu, value.words[0]);
    else *named_word(cpu, index) = index == NAMED_PC ? value.words[0] & ~1U : value.words[0];
}

static void restored(void *cpu) {
    m68k_forget_code(cpu);
}

M68k *m68k_attach(Machine *machine) {
    static const char *const names[] = {"m68k.sr", "m68k.usp", "m68k.ssp", "m68k.pc"};
    M68k *cpu = NEW(&machine->arena, M68k);
    cpu->machine = machine;
    m68k_set_status(cpu, 0);
    m68k_forget_code(cpu);
    machine_add_state(machine, (StateBlock){&cpu->state, sizeof cpu->state, restored, cpu});
    machine_add_state(machine, (StateBlock){&cpu->provenance, sizeof cpu->provenance});
    machine_add_registers(machine, (Register){"m68k.d", 32, cpu->state.r, 4}, 8);
    machine_add_registers(machine, (Register){"m68k.a", 32, cpu->state.r + M68K_A0, 4}, 8);
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        machine_add_register(machine,
                             (Register){names[i], i == NAMED_SR ? 16 : 32, .get = get_named,
                                        .set = set_named, .chip = cpu, .index = i});
    return cpu;
}

void m68k_reset(M68k *cpu) {
    m68k_set_status(cpu, RESET_STATUS);
    cpu->state.r[M68K_SP] = m68k_peek(cpu, 0, 4);
    cpu->state.pc = m68k_peek(cpu, 4, 4) & ~1U;
    cpu->state.is_halted = m68k_peek(cpu, 4, 4) & 1;
}

void m68k_prepare(M68k *cpu) {
    const Machine *machine = cpu->machine;
    const bool is_watched =
        machine->keep_origins || probe_wants(machine->probe, EVENT_STEP | EVENT_STORE);
    if (is_watched != cpu->is_watched) m68k_forget_code(cpu);
    cpu->is_watched = is_watched;
    cpu->reports_steps = probe_wants(machine->probe, EVENT_STEP);
    // A snapshot may have been taken, so the next write to each bank must mark it again.
    memset(cpu->writable, 0, sizeof cpu->writable);
}

uint64_t m68k_clock(const M68k *cpu) {
    return cpu->state.deadline - cpu->state.left;
}

uint32_t m68k_register(const M68k *cpu, uint32_t number) {
    return cpu->state.r[number];
}

void m68k_yield(M68k *cpu) {
    cpu->state.deadline = m68k_clock(cpu);
    cpu->state.left = 0;
}

void m68k_wait(M68k *cpu, uint32_t cycles) {
    cpu->state.left -= (int32_t)cycles;
}

static bool has_interrupt(const M68kState *state) {
    return state->level > (state->system >> 8 & 7);
}

void m68k_request(M68k *cpu, uint32_t level) {
    cpu->state.level = level;
    if (has_interrupt(&cpu->state)) m68k_yield(cpu);
}

static void run_for(M68k *cpu, int32_t cycles) {
    cpu->state.deadline = m68k_clock(cpu) + cycles;
    cpu->state.left = cycles;
    m68k_execute(cpu);
}

static void trace_one(M68k *cpu) {
    run_for(cpu, 1);
    m68k_wait(cpu, TRACE_CYCLES);
    if (!cpu->state.is_halted) m68k_raise(cpu, VECTOR_TRACE, cpu->state.pc);
}

void m68k_run_until(M68k *cpu, uint64_t cycle) {
    M68kState *state = &cpu->state;
    while (m68k_clock(cpu) < cycle && !cpu->machine->state.failed) {
        const int32_t cycles = (int32_t)(cycle - m68k_clock(cpu));
        cpu->current = nullptr;
        if (has_interrupt(state) && !state->is_halted) m68k_interrupt(cpu);
        else if (state->is_stopped || state->is_halted) m68k_wait(cpu, cycles);
        else if (state->system & SR_TRACE) trace_one(cpu);
        else run_for(cpu, cycles);
        m68k_yield(cpu);
    }
    cpu->current = nullptr;
}
