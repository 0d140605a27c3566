// What a watched 68000 keeps track of: calls, and where each value came from.
//
// The user's own store belongs to its line, unless it copies memory to memory. In a library's code
// a value keeps its origin through registers and arithmetic, so that a sprite's position still
// leads to the line that set it.
#include "md/m68k/alu.h"

static Call *innermost(Provenance *provenance) {
    return &provenance->calls[provenance->depth];
}

Origin m68k_author(const M68k *cpu) {
    const Origin author = cpu->provenance.calls[cpu->provenance.depth].author;
    if (cpu->machine->keep_origins) return author ? author : cpu->fallback;
    return origin_at(UNIT_M68K,
                     (cpu->current ? cpu->current->pc : cpu->state.pc) & M68K_ADDRESS_MASK);
}

void m68k_set_fallback_origin(M68k *cpu, Origin fallback) {
    cpu->fallback = fallback;
}

static void enter_call(M68k *cpu, uint32_t sp, Origin author) {
    Provenance *provenance = &cpu->provenance;
    if (provenance->depth + 1 < CALL_LIMIT)
        provenance->calls[++provenance->depth] = (Call){sp, author};
}

// Going by the stack pointer copes with code that drops its return address.
static void leave_finished_calls(M68k *cpu) {
    Provenance *provenance = &cpu->provenance;
    while (provenance->depth &&
           (int32_t)((cpu->state.r[M68K_SP] - innermost(provenance)->sp) << 8) > 0)
        provenance->depth--;
}

void m68k_watch_exception(M68k *cpu, bool is_interrupt) {
    enter_call(cpu, cpu->state.r[M68K_SP], is_interrupt ? ORIGIN_NONE : m68k_author(cpu));
}

// Null if the pointer is not to a register.
static Origin *register_origin(M68k *cpu, const uint32_t *pointer) {
    const uintptr_t number = ((uintptr_t)pointer - (uintptr_t)cpu->state.r) / sizeof *pointer;
    return number < COUNT_OF(cpu->state.r) ? &cpu->provenance.registers[number] : nullptr;
}

static Origin source_origin(M68k *cpu, const Op *op, uint32_t offset) {
    if (m68k_in_memory(op->source_mode))
        return m68k_peek_origin(cpu, *op->source + op->source_offset + offset);
    return op->source_mode <= MODE_A ? *register_origin(cpu, op->source) : ORIGIN_NONE;
}

static void follow_library_value(M68k *cpu, const Op *op) {
    const bool moves = op->action == DO_MOVE || op->action == DO_MOVEA;

    if (op->target_mode > MODE_A) {
        // What the library changes on nobody's behalf still belongs to whoever wrote it before.
        const bool keeps = !moves && !innermost(&cpu->provenance)->author;
        for (uint32_t i = 0; i < 2 && (moves || keeps); i++)
            cpu->carried[i] = moves
                                  ? source_origin(cpu, op, 2 * i)
                                  : m68k_peek_origin(cpu, *op->target + op->target_offset + 2 * i);
        return;
    }
    const Origin source = op->action == DO_LEA ? ORIGIN_NONE : source_origin(cpu, op, 0);
    Origin *target = register_origin(cpu, op->target);
    const bool replaces = moves || op->action == DO_LEA || op->action == DO_CLR;
    if (replaces || !*target || (source && op->source_mode <= MODE_A)) *target = source;
}

static void follow_value(M68k *cpu, const Op *op, Origin own) {
    if (op->action == DO_MOVEM && op->target_mode == MODE_LIST)
        for (uint32_t rest = op->target_offset; rest; rest &= rest - 1)
            cpu->provenance.registers[__builtin_ctz(rest)] = own;
    if ((op->action >= CALCULATION_COUNT && op->action != DO_LEA) || !writes_target(op->action))
        return;
    const bool copies =
        op->action == DO_MOVE && m68k_in_memory(op->source_mode) && m68k_in_memory(op->target_mode);
    if (!own || copies) follow_library_value(cpu, op);
    else if (op->target_mode <= MODE_A) *register_origin(cpu, op->target) = own;
}

// A library that calls through a pointer of the user's acts for the line that wrote the pointer.
static Origin author_of_callee(M68k *cpu, const Op *op, Origin own) {
    const bool by_pointer = !own && op->source_mode == MODE_INDIRECT;
    const Origin pointer = by_pointer ? *register_origin(cpu, op->source) : ORIGIN_NONE;
    return pointer ? pointer : innermost(&cpu->provenance)->author;
}

void m68k_watch(M68k *cpu, const Op *op) {
    const Origin own = m68k_peek_origin(cpu, op->pc);
    cpu->state.pc = op->pc;
    leave_finished_calls(cpu);
    if (own) innermost(&cpu->provenance)->author = own;
    if (cpu->reports_steps) {
        const bool is_in_ram = cpu->banks[op->pc >> 16 & 0xff].is_writable;
        const Origin here = origin_at(UNIT_M68K, op->pc & M68K_ADDRESS_MASK);
        const StepEvent step = {is_in_ram && own ? own : here, m68k_clock(cpu),
                                .call_depth = cpu->provenance.depth};
        probe_report_step(cpu->machine->probe, step);
    }
    if (op->is_landmark) {
        const M68kInstruction instruction = m68k_instruction_at(cpu, op->pc);
        cpu->bus.arrived(cpu->bus.board, &instruction);
    }
    cpu->carried[0] = cpu->carried[1] = ORIGIN_NONE;
    follow_value(cpu, op, own);
    if (op->action == DO_BSR || op->action == DO_JSR)
        enter_call(cpu, cpu->state.r[M68K_SP] - 4, author_of_callee(cpu, op, own));
}
