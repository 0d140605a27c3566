// Turns instructions into operations.
#include "md/m68k/alu.h"

enum {
    RUN_IN_ROM = 64, // instructions that are decoded at once
    RUN_IN_RAM = 8,
    OPS_FOR_ONE = 6,
    IDLE_LOOP_LIMIT = 3,
};

void m68k_forget_code(M68k *cpu) {
    if (cpu->op_count > 1) memset(cpu->buckets, 0, sizeof cpu->buckets);
    cpu->op_count = 1;
    cpu->flushes++;
    cpu->idle_op = cpu->current = nullptr;
}

static Op *add_op(M68k *cpu, Op op) {
    cpu->ops[cpu->op_count] = op;
    return &cpu->ops[cpu->op_count++];
}

static uint16_t *chain_entry(M68k *cpu, uint32_t pc) {
    uint16_t *entry = &cpu->buckets[pc / 2 % BUCKETS];
    while (*entry && cpu->ops[*entry].pc != pc) entry = &cpu->chains[*entry];
    return entry;
}

static int32_t step_of(const M68kOperand *operand, uint32_t size) {
    const int32_t step = size == 1 && operand->reg == M68K_SP ? 2 : (int32_t)size;
    return operand->mode == MODE_POST ? step : operand->mode == MODE_PRE ? -step : 0;
}

// What the first operand adds to a register before the second reads it.
static int32_t earlier_step(const M68kInstruction *instruction, uint32_t i, uint32_t reg) {
    const M68kOperand *first = instruction->operands;
    return i && first->reg == reg ? step_of(first, instruction->size) : 0;
}

static void add_index(M68k *cpu, const M68kInstruction *instruction, uint32_t i) {
    const M68kOperand *operand = &instruction->operands[i];
    add_op(cpu,
           (Op){operand->has_long_index ? HANDLE_INDEX_LONG : HANDLE_INDEX_WORD, .size = i,
                .pc = instruction->address, .source = &cpu->state.r[operand->index],
                .source_offset = earlier_step(instruction, i, operand->index),
                .target = operand->mode == MODE_INDEX ? &cpu->state.r[operand->reg] : &cpu->zero});
}

// Sets an operand's offset and step, and returns its pointer.
static uint32_t *bind(M68k *cpu, const M68kInstruction *instruction, uint32_t i, uint32_t *offset,
                      int8_t *step) {
    const M68kOperand *operand = &instruction->operands[i];
    *step = (int8_t)step_of(operand, instruction->size);
    *offset = operand->mode == MODE_PRE ? (uint32_t)*step : operand->value;
    if (operand->mode == MODE_INDEX) *offset += earlier_step(instruction, i, operand->reg);
    if (m68k_is_indexed(operand->mode)) return &cpu->indexed[i];
    if (operand->mode <= MODE_OFFSET) return &cpu->state.r[operand->reg];
    if (operand->mode == MODE_USP) return &cpu->state.other_sp;
    return m68k_in_memory(operand->mode) ? &cpu->zero : offset;
}

static void bind_operands(M68k *cpu, const M68kInstruction *instruction, Op *op) {
    const uint32_t count = instruction->operand_count;
    const bool only_target = count == 1 && op->action < CALCULATION_COUNT;
    // A shift of memory is by one bit.
    op->source = &op->source_offset;
    op->source_offset = 1;
    op->source_mode = op->target_mode = MODE_IMMEDIATE;
    if (count && !only_target) {
        op->source = bind(cpu, instruction, 0, &op->source_offset, &op->source_step);
        op->source_mode = instruction->operands[0].mode;
    }
    if (count == 2 || only_target) {
        op->target = bind(cpu, instruction, count - 1, &op->target_offset, &op->target_step);
        op->target_mode = instruction->operands[count - 1].mode;
    }
}

static Handler calculation_handler(Op *op) {
    const bool to_memory = m68k_in_memory(op->target_mode);
    if (op->target_mode == MODE_A && (op->action == DO_ADD || op->action == DO_SUB))
        op->action = op->action == DO_ADD ? DO_ADDA : DO_SUBA;
    if (to_memory && op->action >= DO_ASL && op->action <= DO_ROXR) op->cycles -= 2;
    return CALCULATION(op->action, op->size, m68k_in_memory(op->source_mode), to_memory);
}

// For a branch, or a jump to an address that the instruction holds.
static Handler linked_handler(Op *op, Handler handler, uint32_t address, Handler if_odd) {
    op->target_offset = address;
    op->link = nullptr;
    op->source_step = (int8_t)(op->action == DO_BCC ? 10 - op->cycles : 0);
    return address & 1 ? if_odd : handler;
}

static Handler choose_handler(M68k *cpu, Op *op) {
    const bool is_fixed = op->source == &cpu->zero;
    const uint32_t address = op->source_offset;
    switch ((M68kAction)op->action) {
    case DO_BCC: return linked_handler(op, HANDLE_BRANCHES + op->condition, address, HANDLE_RARE);
    case DO_BSR: return linked_handler(op, HANDLE_CALL, address, HANDLE_RARE);
    case DO_DBCC:
        return op->condition == IF_F
                   ? linked_handler(op, HANDLE_DBF, op->target_offset, HANDLE_RARE)
                   : HANDLE_RARE;
    case DO_JMP:
        return is_fixed ? linked_handler(op, HANDLE_BRANCHES, address, HANDLE_JMP) : HANDLE_JMP;
    case DO_JSR:
        return is_fixed ? linked_handler(op, HANDLE_CALL, address, HANDLE_JSR) : HANDLE_JSR;
    case DO_RTS: return HANDLE_RTS;
    case DO_LEA: return HANDLE_LEA;
    default: return op->action < CALCULATION_COUNT ? calculation_handler(op) : HANDLE_RARE;
    }
}

static bool only_tests(const M68kInstruction *instruction) {
    return !writes_target(instruction->opcode->action) && !step_of(&instruction->operands[0], 1) &&
           !step_of(&instruction->operands[1], 1);
}

M68kIdleLoop m68k_idle_loop(const M68k *cpu, M68kInstruction instruction) {
    const uint32_t head = instruction.address;
    for (uint32_t i = 0, cycles = 10; i < IDLE_LOOP_LIMIT && instruction.opcode; i++) {
        const uint32_t next = instruction.address + instruction.length;
        if (instruction.opcode->action == DO_BCC && instruction.operands[0].value == head)
            return (M68kIdleLoop){cycles, next - head};
        if (!only_tests(&instruction)) break;
        cycles += m68k_least_cycles(&instruction);
        instruction = m68k_instruction_at(cpu, next);
    }
    return (M68kIdleLoop){};
}

static const Op *add_instruction(M68k *cpu, uint32_t pc, bool is_in_ram) {
    const M68kInstruction instruction = m68k_instruction_at(cpu, pc);
    const uint32_t period = is_in_ram ? 0 : m68k_idle_loop(cpu, instruction).cycles;
    if (period) add_op(cpu, (Op){HANDLE_IDLE, .pc = pc, .source_offset = period});
    if (is_in_ram)
        m68k_fetch(
            cpu, pc,
            add_op(cpu, (Op){HANDLE_CHECK_CODE, .length = instruction.length, .pc = pc})->code);
    for (uint32_t i = 0; i < instruction.operand_count; i++)
        if (m68k_is_indexed(instruction.operands[i].mode)) add_index(cpu, &instruction, i);
    if (cpu->is_watched) add_op(cpu, (Op){HANDLE_WATCH, .pc = pc});
    Op *op =
        add_op(cpu, (Op){.cycles = m68k_least_cycles(&instruction),
                         .length = instruction.length,
                         .action = instruction.opcode ? instruction.opcode->action : DO_ILLEGAL,
                         .size = instruction.size,
                         .pc = pc,
                         .condition = instruction.condition});
    op->is_landmark = cpu->machine->keep_origins && cpu->bus.is_landmark && instruction.opcode &&
                      cpu->bus.is_landmark(cpu->bus.board, &instruction);
    bind_operands(cpu, &instruction, op);
    op->handler = choose_handler(cpu, op);
    return op;
}

static bool goes_on(const Op *op) {
    return op->handler != HANDLE_BRANCHES + IF_T && op->action != DO_JMP && op->action != DO_RTS &&
           op->action != DO_RTE && op->action != DO_RTR && op->action != DO_ILLEGAL;
}

Op *m68k_translate(M68k *cpu, uint32_t pc) {
    if (cpu->op_count + RUN_IN_ROM * OPS_FOR_ONE >= OP_LIMIT) m68k_forget_code(cpu);
    Op *first = &cpu->ops[cpu->op_count];
    for (uint32_t count = 1;; count++) {
        uint16_t *entry = chain_entry(cpu, pc);
        if (*entry) break;
        const bool is_in_ram = cpu->banks[pc >> 16 & 0xff].is_writable;
        *entry = (uint16_t)cpu->op_count;
        cpu->chains[cpu->op_count] = 0;
        const Op *op = add_instruction(cpu, pc, is_in_ram);
        pc += op->length;
        if (!goes_on(op) || count >= (is_in_ram ? RUN_IN_RAM : RUN_IN_ROM)) break;
    }
    add_op(cpu, (Op){HANDLE_CONTINUE, .pc = pc, .target_offset = pc});
    return first;
}

Op *m68k_link(M68k *cpu, Op *op) {
    const uint32_t flushes = cpu->flushes;
    Op *found = m68k_find(cpu, op->target_offset);
    if (cpu->flushes == flushes) op->link = found;
    return found;
}

bool m68k_is_stale(M68k *cpu, Op *op) {
    uint8_t now[M68K_LONGEST];
    m68k_fetch(cpu, op->pc, now);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < op->length; i += 2)
        changed |= load_le16(now + i) ^ load_le16(op->code + i);
    if (!changed) return false;
    *chain_entry(cpu, op->pc) = cpu->chains[op - cpu->ops];
    op->handler = HANDLE_STALE;
    return true;
}
