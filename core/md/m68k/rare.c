// The instructions that are too rare or too slow for a place in the inner loop.
#include "md/m68k/alu.h"

static bool is_aligned(M68k *cpu, Fault fault, uint32_t address) {
    if (address & 1) m68k_address_error(cpu, fault, address, 0);
    return !(address & 1);
}

static bool read_source_word(M68k *cpu, const Op *op, uint32_t *value) {
    *value = *op->source & 0xffff;
    if (!m68k_in_memory(op->source_mode)) return true;
    const uint32_t address = *op->source + op->source_offset;
    *op->source += op->source_step;
    if (!is_aligned(cpu, FAULT_SOURCE, address)) return false;
    *value = m68k_read(cpu, address, 2);
    return true;
}

static bool push(M68k *cpu, uint32_t value) {
    const uint32_t sp = cpu->state.r[M68K_SP] -= 4;
    if (!is_aligned(cpu, FAULT_STACK, sp)) return false;
    m68k_write(cpu, sp, 4, value);
    return true;
}

static void jump(M68k *cpu, uint32_t address) {
    if (is_aligned(cpu, FAULT_JUMP, address)) cpu->state.pc = address;
}

// For an exception whose cycles replace the instruction's.
static void refuse(M68k *cpu, const Op *op, M68kVector vector) {
    cpu->state.left += op->cycles - 34;
    m68k_raise(cpu, vector, op->pc);
}

static void store_registers(M68k *cpu, const Op *op) {
    const uint32_t list = op->source_offset, size = op->size;
    const bool descends = op->target_mode == MODE_PRE;
    const uint32_t start =
        descends ? *op->target - size * __builtin_popcount(list) : *op->target + op->target_offset;
    if (!is_aligned(cpu, FAULT_WRITE, descends ? *op->target - 2 : start)) return;
    for (uint32_t rest = list, address = start; rest; rest &= rest - 1, address += size)
        m68k_write(cpu, address, size, cpu->state.r[__builtin_ctz(rest)]);
    if (descends) *op->target = start;
}

static void load_registers(M68k *cpu, const Op *op) {
    const bool ascends = op->source_mode == MODE_POST;
    uint32_t address = *op->source + op->source_offset;
    if (!is_aligned(cpu, FAULT_SOURCE, address)) return;
    for (uint32_t rest = op->target_offset; rest; rest &= rest - 1, address += op->size)
        cpu->state.r[__builtin_ctz(rest)] = op->size == 2
                                                ? (uint32_t)(int16_t)m68k_read(cpu, address, 2)
                                                : m68k_read(cpu, address, 4);
    if (ascends) *op->source = address;
}

static void move_peripheral(M68k *cpu, const Op *op) {
    const bool loads = op->target_mode == MODE_D;
    uint32_t address = loads ? *op->source + op->source_offset : *op->target + op->target_offset;
    for (int32_t low = 8 * op->size - 8; low >= 0; low -= 8, address += 2)
        if (loads)
            *op->target = (*op->target & ~(0xffU << low)) | m68k_read(cpu, address, 1) << low;
        else m68k_write(cpu, address, 1, *op->source >> low);
}

static int32_t unsigned_division_cycles(uint32_t dividend, uint32_t divisor) {
    int32_t cycles = 76;
    for (int i = 0; i < 15; i++) {
        const uint32_t fell_out = dividend >> 31;
        dividend <<= 1;
        const uint32_t fits = fell_out | (dividend >= divisor << 16);
        dividend -= divisor << 16 & -fits;
        cycles += 4 - 2 * (int32_t)(fits + fell_out);
    }
    return cycles;
}

static int32_t signed_division_cycles(int32_t dividend, int32_t divisor) {
    const uint32_t top = dividend < 0 ? -(uint32_t)dividend : (uint32_t)dividend;
    const uint32_t bottom = divisor < 0 ? -divisor : divisor;
    if (top >> 16 >= bottom) return dividend < 0 ? 18 : 16;
    const int32_t by_signs = dividend < 0 ? (divisor < 0 ? 124 : 126) : (divisor < 0 ? 122 : 120);
    return by_signs + 2 * __builtin_popcount(~(top / bottom) & 0xfffe);
}

// The operation's own cycles have counted 4 of the totals in these two.
static void divide(M68k *cpu, const Op *op, uint32_t word) {
    Flags *flags = &cpu->state.flags;
    if (!word) {
        flags->c = 0;
        cpu->state.left -= 38 - 4;
        m68k_raise(cpu, VECTOR_ZERO_DIVIDE, cpu->state.pc);
        return;
    }
    const bool is_signed = op->action == DO_DIVS;
    const int64_t dividend = is_signed ? (int64_t)(int32_t)*op->target : (int64_t)*op->target;
    const int64_t divisor = is_signed ? (int16_t)word : (int64_t)word;
    const int64_t quotient = dividend / divisor;
    const bool fits = quotient == (is_signed ? (int16_t)quotient : (int32_t)(uint16_t)quotient);
    cpu->state.left += 4 - (is_signed ? signed_division_cycles(dividend, divisor)
                            : fits    ? unsigned_division_cycles(dividend, divisor)
                                      : 10);
    if (fits)
        *op->target = (uint32_t)(dividend % divisor) << 16 | logic(flags, 2, (uint16_t)quotient);
    else *flags = (Flags){.n = ~0U, .not_zero = 1, .v = ~0U, .x = flags->x};
}

static void check_bounds(M68k *cpu, const Op *op, int16_t bound) {
    const int16_t value = (int16_t)logic(&cpu->state.flags, 2, *op->target);
    if (value >= 0 && value <= bound) {
        cpu->state.left -= 10 - 4;
        return;
    }
    cpu->state.left -= (value > bound || (bound - value) & 0x8000 ? 38 : 40) - 4;
    m68k_raise(cpu, VECTOR_CHK, cpu->state.pc);
}

static void change_status(M68k *cpu, M68kAction action, uint32_t value, bool is_whole) {
    const uint32_t old = m68k_status(cpu);
    const uint32_t result = action == DO_AND_STATUS   ? old & value
                            : action == DO_OR_STATUS  ? old | value
                            : action == DO_EOR_STATUS ? old ^ value
                                                      : value;
    m68k_set_status(cpu, is_whole ? result : (old & 0xff00) | (result & 0xff));
}

static void return_with_status(M68k *cpu, bool is_whole) {
    const uint32_t sp = cpu->state.r[M68K_SP];
    if (!is_aligned(cpu, FAULT_STACK, sp)) return;
    const uint32_t status = m68k_read(cpu, sp, 2), address = m68k_read(cpu, sp + 2, 4);
    cpu->state.r[M68K_SP] = sp + 6;
    change_status(cpu, DO_TO_STATUS, status, is_whole);
    jump(cpu, address);
}

static void count_down(M68k *cpu, const Op *op) {
    if (holds(&cpu->state.flags, op->condition)) {
        cpu->state.left -= 2;
    } else if (is_aligned(cpu, FAULT_JUMP, op->target_offset)) {
        const uint16_t counter = (uint16_t)*op->source;
        *op->source = (*op->source & 0xffff0000) | (uint16_t)(counter - 1);
        if (counter) cpu->state.pc = op->target_offset;
        else cpu->state.left -= 4;
    }
}

static void link_frame(M68k *cpu, const Op *op) {
    if (!push(cpu, *op->source)) return;
    *op->source = cpu->state.r[M68K_SP];
    cpu->state.r[M68K_SP] += op->target_offset;
}

static void unlink_frame(M68k *cpu, const Op *op) {
    const uint32_t frame = *op->source;
    if (!is_aligned(cpu, FAULT_SOURCE, frame)) return;
    cpu->state.r[M68K_SP] = frame + 4;
    *op->source = m68k_read(cpu, frame, 4);
}

static void exchange(uint32_t *a, uint32_t *b) {
    const uint32_t old = *a;
    *a = *b;
    *b = old;
}

static bool is_privileged(const Op *op) {
    return op->target_mode == MODE_SR || op->action == DO_MOVE_USP || op->action == DO_RTE ||
           op->action == DO_STOP || op->action == DO_RESET;
}

static M68kVector vector_for_illegal(uint32_t word) {
    return word >> 12 == 0xa ? VECTOR_LINE_A : word >> 12 == 0xf ? VECTOR_LINE_F : VECTOR_ILLEGAL;
}

void m68k_execute_rare(M68k *cpu) {
    const Op *op = cpu->current;
    M68kState *state = &cpu->state;
    uint32_t word;
    state->pc = op->pc + op->length;
    if (!(state->system & SR_SUPERVISOR) && is_privileged(op)) {
        refuse(cpu, op, VECTOR_PRIVILEGE);
        return;
    }
    switch ((M68kAction)op->action) {
    case DO_MOVEM:
        (op->source_mode == MODE_LIST ? store_registers : load_registers)(cpu, op);
        break;
    case DO_MOVEP: move_peripheral(cpu, op); break;
    case DO_PEA: push(cpu, *op->source + op->source_offset); break;
    case DO_EXG: exchange(op->source, op->target); break;
    case DO_LINK: link_frame(cpu, op); break;
    case DO_UNLK: unlink_frame(cpu, op); break;
    case DO_MOVE_USP: *op->target = *op->source; break;
    case DO_DBCC: count_down(cpu, op); break;
    // These two are here only if they go to an odd address.
    case DO_BCC:
        if (holds(&state->flags, op->condition)) jump(cpu, op->target_offset);
        break;
    case DO_BSR:
        if (push(cpu, state->pc)) jump(cpu, op->target_offset);
        break;
    case DO_DIVU:
    case DO_DIVS:
        if (read_source_word(cpu, op, &word)) divide(cpu, op, word);
        break;
    case DO_CHK:
        if (read_source_word(cpu, op, &word)) check_bounds(cpu, op, (int16_t)word);
        break;
    case DO_TO_STATUS:
    case DO_AND_STATUS:
    case DO_OR_STATUS:
    case DO_EOR_STATUS:
        if (read_source_word(cpu, op, &word))
            change_status(cpu, op->action, word, op->target_mode == MODE_SR);
        break;
    case DO_RTE:
    case DO_RTR: return_with_status(cpu, op->action == DO_RTE); break;
    case DO_TRAP: m68k_raise(cpu, VECTOR_TRAPS + op->source_offset, state->pc); break;
    case DO_TRAPV:
        if (!holds(&state->flags, IF_VS)) break;
        state->left -= 34 - op->cycles;
        m68k_raise(cpu, VECTOR_TRAPV, state->pc);
        break;
    case DO_STOP:
        m68k_set_status(cpu, op->source_offset);
        state->is_stopped = true;
        m68k_yield(cpu);
        break;
    case DO_ILLEGAL: refuse(cpu, op, vector_for_illegal(m68k_peek(cpu, op->pc, 2))); break;
    default: break;
    }
}
