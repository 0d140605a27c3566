// How long instructions take, but for the part that depends on their data.
#include "md/m68k/chip.h"

static uint32_t operand_cycles(const M68kInstruction *instruction, const M68kOperand *operand) {
    if (!m68k_in_memory(operand->mode)) return 0;
    const bool computes = m68k_is_indexed(operand->mode) || operand->mode == MODE_PRE;
    return (instruction->size == 4 ? 8 : 4) + (computes ? 2 : 0);
}

static uint32_t jump_cycles(M68kMode mode) {
    return mode == MODE_INDIRECT ? 8 : mode == MODE_LONG ? 12 : m68k_is_indexed(mode) ? 14 : 10;
}

static uint32_t movem_cycles(const M68kInstruction *instruction) {
    const bool loads = instruction->operands[1].mode == MODE_LIST;
    return 2 * instruction->size * __builtin_popcount(instruction->operands[loads].value) +
           (m68k_is_indexed(instruction->operands[!loads].mode) ? 2 : 0) + (loads ? 4 : 0);
}

// What an instruction adds when its target is a register.
static uint32_t register_cycles(const M68kInstruction *instruction) {
    const bool is_long = instruction->size == 4;
    const bool from_memory = m68k_in_memory(instruction->operands[0].mode);
    switch ((M68kAction)instruction->opcode->action) {
    case DO_ADDA:
    case DO_SUBA: return is_long && from_memory ? 2 : 4;
    case DO_ADD:
    case DO_SUB:
    case DO_AND:
    case DO_OR:
    case DO_EOR:
    case DO_ADDX:
    case DO_SUBX:
        if (instruction->operands[1].mode == MODE_A) return 4;
        return !is_long ? 0 : from_memory ? 2 : 4;
    case DO_CMP:
    case DO_CLR:
    case DO_NEG:
    case DO_NEGX:
    case DO_NOT: return is_long ? 2 : 0;
    case DO_CMPA:
    case DO_ABCD:
    case DO_SBCD:
    case DO_NBCD:
    case DO_FROM_SR:
    case DO_EXG:
    case DO_BTST:
    case DO_BCHG:
    case DO_BSET: return 2;
    case DO_BCLR: return 4;
    case DO_MULU:
    case DO_MULS: return 34;
    case DO_TO_STATUS: return 8;
    case DO_AND_STATUS:
    case DO_OR_STATUS:
    case DO_EOR_STATUS: return 12;
    default: {
        const uint32_t action = instruction->opcode->action;
        return action < DO_ASL || action > DO_ROXR ? 0 : is_long ? 4 : 2;
    }
    }
}

// What it adds, beyond reading it, when its target is in memory.
static int32_t memory_cycles(const M68kInstruction *instruction, const M68kOperand *target) {
    const M68kAction action = instruction->opcode->action;
    const int32_t write = instruction->size == 4 ? 8 : 4;
    if (action == DO_MOVE) return target->mode == MODE_PRE ? -2 : 0;
    if (action == DO_CMP || action == DO_TST || action == DO_BTST) return 0;
    if (action == DO_TAS) return write + 2;
    return instruction->operands[0].mode == MODE_PRE && instruction->operand_count == 2 ? write - 2
                                                                                        : write;
}

uint32_t m68k_least_cycles(const M68kInstruction *instruction) {
    if (!instruction->opcode) return 34;
    const M68kOperand *first = instruction->operands;
    const M68kOperand *target = first + (instruction->operand_count == 2);
    const uint32_t fetch = 2U * instruction->length;
    switch ((M68kAction)instruction->opcode->action) {
    case DO_BCC: return instruction->condition == IF_T ? 10 : fetch + 4;
    case DO_BSR: return 18;
    case DO_DBCC: return 10;
    case DO_JMP: return jump_cycles(first->mode);
    case DO_JSR: return jump_cycles(first->mode) + 8;
    case DO_RTS:
    case DO_LINK: return 16;
    case DO_UNLK: return 12;
    case DO_RTE:
    case DO_RTR: return 20;
    case DO_RESET: return 132;
    case DO_STOP: return 4;
    case DO_TRAP:
    case DO_ILLEGAL: return 34;
    case DO_LEA: return fetch + (m68k_is_indexed(first->mode) ? 4 : 0);
    case DO_PEA: return fetch + (m68k_is_indexed(first->mode) ? 12 : 8);
    case DO_MOVEM: return fetch + movem_cycles(instruction);
    case DO_MOVEP: return fetch + 4 * instruction->size;
    default: break;
    }
    return fetch + operand_cycles(instruction, first) +
           operand_cycles(instruction, &instruction->operands[1]) +
           (m68k_in_memory(target->mode) ? memory_cycles(instruction, target)
                                         : (int32_t)register_cycles(instruction));
}
