// The status register, exceptions, and what an address error leaves behind.
#include "md/m68k/alu.h"

enum { INTERRUPT_CYCLES = 44, ADDRESS_ERROR_CYCLES = 58 };

uint32_t m68k_status(const M68k *cpu) {
    const Flags *flags = &cpu->state.flags;
    return cpu->state.system | flags->x << 4 | flags->n >> 31 << 3 | !flags->not_zero << 2 |
           flags->v >> 31 << 1 | flags->c;
}

void m68k_set_status(M68k *cpu, uint32_t sr) {
    M68kState *state = &cpu->state;
    if ((sr ^ state->system) & SR_SUPERVISOR) {
        const uint32_t sp = state->r[M68K_SP];
        state->r[M68K_SP] = state->other_sp;
        state->other_sp = sp;
    }
    state->system = sr & SR_SYSTEM_BITS;
    state->flags = (Flags){sr >> 3 << 31, ~sr & 4, sr >> 1 << 31, sr & 1, sr >> 4 & 1};
    if (sr & SR_TRACE || state->level > (sr >> 8 & 7)) m68k_yield(cpu);
}

static void halt(M68k *cpu) {
    cpu->state.is_halted = true;
    m68k_yield(cpu);
}

static void push(M68k *cpu, uint32_t size, uint32_t value) {
    m68k_write(cpu, cpu->state.r[M68K_SP] -= size, size, value);
}

// False if the CPU has halted, as it does when it cannot take an exception.
static bool enter(M68k *cpu, uint32_t vector, uint32_t resume, uint32_t new_status) {
    const uint32_t status = m68k_status(cpu), handler = m68k_read(cpu, vector * 4, 4);
    m68k_set_status(cpu, (new_status | SR_SUPERVISOR) & ~SR_TRACE);
    cpu->state.is_stopped = false;
    cpu->state.pc = handler & ~1U;
    cpu->carried[0] = cpu->carried[1] = ORIGIN_NONE;
    const uint32_t sp = cpu->state.r[M68K_SP];
    if ((handler | sp) & 1) {
        const M68kException fault = {VECTOR_ADDRESS_ERROR, resume, sp & 1 ? sp - 4 : handler,
                                     sp & 1, !(sp & 1)};
        if (cpu->bus.exception) cpu->bus.exception(cpu->bus.board, &fault);
        halt(cpu);
        return false;
    }
    push(cpu, 4, resume);
    push(cpu, 2, status);
    if (cpu->is_watched)
        m68k_watch_exception(cpu, vector >= VECTOR_INTERRUPTS && vector < VECTOR_TRAPS);
    return true;
}

// If the board stops the sketch, the registers stay as they are, for the user to look at.
static bool board_allows(M68k *cpu, const M68kException *exception) {
    if (cpu->bus.exception) cpu->bus.exception(cpu->bus.board, exception);
    if (!cpu->machine->state.failed) return true;
    cpu->state.pc = exception->instruction;
    halt(cpu);
    return false;
}

void m68k_raise(M68k *cpu, M68kVector vector, uint32_t resume) {
    if (board_allows(cpu, &(M68kException){vector, cpu->current ? cpu->current->pc : resume}))
        enter(cpu, vector, resume, m68k_status(cpu));
}

void m68k_interrupt(M68k *cpu) {
    const uint32_t level = cpu->state.level;
    cpu->state.left -= INTERRUPT_CYCLES;
    cpu->state.level = 0;
    enter(cpu, VECTOR_INTERRUPTS + level, cpu->state.pc, (m68k_status(cpu) & 0xff) | level << 8);
    if (cpu->bus.acknowledge) cpu->bus.acknowledge(cpu->bus.board, level);
}

// ---- Address errors. These details come from MAME's microcoded 68000 alone.

typedef struct {
    uint32_t address, opcode;
    uint32_t pc;     // from the instruction's address
    uint32_t cycles; // that were spent before the access
    bool is_program;
} Frame;

// The cycles up to an operand's access, but for the first word's.
static uint32_t cycles_before(const M68kInstruction *instruction, const M68kOperand *operand) {
    const M68kOperand *first = instruction->operands;
    uint32_t cycles = 2 * (operand->end - 2);
    for (const M68kOperand *each = first; each <= operand; each++) {
        const bool steps_for_free =
            each > first && (m68k_in_memory(first->mode) || instruction->opcode->action == DO_MOVE);
        if (m68k_is_indexed(each->mode) || (each->mode == MODE_PRE && !steps_for_free)) cycles += 2;
        if (each < operand && m68k_in_memory(each->mode)) cycles += 2 * MAX(instruction->size, 2);
    }
    return cycles;
}

static void failed_read(M68k *cpu, const M68kInstruction *instruction, const M68kOperand *operand,
                        Frame *frame) {
    const M68kAction action = instruction->opcode->action;
    const bool is_long = instruction->size == 4, is_first = operand == instruction->operands;
    uint32_t *reg = &cpu->state.r[operand->reg];
    frame->cycles = cycles_before(instruction, operand);
    frame->is_program = operand->mode == MODE_PC || operand->mode == MODE_PC_INDEX;
    frame->pc = operand->start;
    if (action == DO_ADDX || action == DO_SUBX) {
        frame->pc = 4;
        if (is_long) *reg += 4, frame->address += 2;
    } else if (instruction->opcode->slots[1].modes == 1 << MODE_POST) {
        frame->pc = 4;
        *reg += (is_first ? 2 : 0) - instruction->size;
    } else if (operand->mode == MODE_POST && is_long) {
        *reg -= 4;
    } else if (operand->mode == MODE_PRE && !is_long) {
        frame->pc += 2;
    } else if (operand->mode == MODE_SHORT || operand->mode == MODE_LONG) {
        frame->pc = operand->end;
    }
}

static void set_flags_of_failed_move(Flags *flags, const M68kInstruction *move, uint32_t value) {
    const M68kMode to = move->operands[1].mode;
    const bool is_plain = to == MODE_INDIRECT || to == MODE_POST;
    if (move->size == 2) logic(flags, 2, value);
    else if (m68k_in_memory(move->operands[0].mode))
        logic(flags, is_plain || to == MODE_LONG ? 2 : 4, value);
    else if (to == MODE_OFFSET || to == MODE_INDEX) flags->n = flags->not_zero = value;
    else if (!is_plain) logic(flags, 4, value);
}

static void failed_move(M68k *cpu, const M68kInstruction *move, uint32_t value, Frame *frame) {
    const M68kOperand *target = &move->operands[1];
    uint32_t *reg = &cpu->state.r[target->reg];
    set_flags_of_failed_move(&cpu->state.flags, move, value);
    frame->cycles = cycles_before(move, target);
    frame->pc = target->start + 2;
    if (target->mode == MODE_POST) *reg -= move->size;
    if (target->mode == MODE_LONG) {
        if (m68k_in_memory(move->operands[0].mode)) frame->cycles -= 4;
        else frame->pc += 2;
    }
    if (target->mode == MODE_PRE) {
        frame->cycles += 4;
        if (move->size == 4) *reg += 4, frame->address += 2;
        else frame->opcode = m68k_peek(cpu, move->address + move->length, 2);
    }
}

static void failed_jump(const M68kInstruction *instruction, Frame *frame) {
    const M68kAction action = instruction->opcode->action;
    frame->is_program = true;
    frame->pc = action == DO_BSR    ? frame->address - instruction->address
                : action == DO_DBCC ? 4
                : action == DO_JSR  ? instruction->length
                                    : 2;
    frame->cycles =
        action == DO_BCC ? 2 : m68k_least_cycles(instruction) - (action == DO_JSR ? 16 : 8);
}

static Frame abandon(M68k *cpu, Fault fault, uint32_t address, uint32_t value) {
    const M68kInstruction instruction = m68k_instruction_at(cpu, cpu->current->pc);
    Frame frame = {address, m68k_peek(cpu, instruction.address, 2), .pc = 4};
    const M68kAction action = cpu->current->action;
    const M68kOperand *operand =
        &instruction.operands[fault != FAULT_SOURCE && instruction.operand_count == 2];
    if (!instruction.opcode || fault == FAULT_STACK || action == DO_UNLK) return frame;
    if (action == DO_MOVEM) {
        frame.pc = instruction.length + 2;
        frame.cycles = 2 * (instruction.length - 2) + (m68k_is_indexed(operand->mode) ? 2 : 0);
        frame.is_program = operand->mode == MODE_PC || operand->mode == MODE_PC_INDEX;
    } else if (fault == FAULT_JUMP) {
        failed_jump(&instruction, &frame);
    } else if (fault == FAULT_WRITE) {
        failed_move(cpu, &instruction, value, &frame);
    } else {
        failed_read(cpu, &instruction, operand, &frame);
    }
    return frame;
}

void m68k_address_error(M68k *cpu, Fault fault, uint32_t address, uint32_t value) {
    const Op *op = cpu->current;
    const bool pops = op->action == DO_RTS || op->action == DO_RTE || op->action == DO_RTR;
    const bool is_write = fault == FAULT_WRITE || (fault == FAULT_STACK && !pops);
    const Frame frame = abandon(cpu, fault, address, value);
    cpu->state.left += op->cycles - (int32_t)frame.cycles - ADDRESS_ERROR_CYCLES;
    const M68kException exception = {VECTOR_ADDRESS_ERROR, op->pc, address, is_write,
                                     fault == FAULT_JUMP};
    const uint32_t access = (frame.opcode & 0xffe0) | (is_write ? 0 : 0x10) |
                            (cpu->state.system & SR_SUPERVISOR ? 4 : 0) |
                            (frame.is_program ? 2 : 1);
    if (!board_allows(cpu, &exception) ||
        !enter(cpu, VECTOR_ADDRESS_ERROR, op->pc + frame.pc, m68k_status(cpu)))
        return;
    push(cpu, 2, frame.opcode);
    push(cpu, 4, frame.address);
    push(cpu, 2, access);
}
