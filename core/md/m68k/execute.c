// The inner loop.
#include "md/m68k/alu.h"

// The loop's own variables. `left` is put back in the state around anything slow.
typedef struct {
    M68k *cpu;
    Op *op;
    int32_t left;
} Run;

ALWAYS_INLINE void leave(const Run *run) {
    run->cpu->state.left = run->left;
    run->cpu->current = run->op;
}

ALWAYS_INLINE void come_back(Run *run) {
    run->left = run->cpu->state.left;
}

static NOINLINE Op *take_fault(M68k *cpu, Fault fault, uint32_t address, uint32_t value) {
    m68k_address_error(cpu, fault, address, value);
    return m68k_find(cpu, cpu->state.pc);
}

// Always false: the instruction goes no further.
ALWAYS_INLINE bool fail(Run *run, Fault fault, uint32_t address, uint32_t value) {
    leave(run);
    run->op = take_fault(run->cpu, fault, address, value);
    come_back(run);
    return false;
}

ALWAYS_INLINE bool load(Run *run, Fault fault, uint32_t address, uint32_t size, uint32_t *value) {
    if (m68k_read_quickly(run->cpu, address, size, value)) return true;
    if (size > 1 && address & 1) return fail(run, fault, address, 0);
    leave(run);
    *value = m68k_read_slowly(run->cpu, address, size);
    come_back(run);
    return true;
}

ALWAYS_INLINE bool store(Run *run, Fault fault, uint32_t address, uint32_t size, uint32_t value) {
    if (m68k_write_quickly(run->cpu, address, size, value)) return true;
    if (size > 1 && address & 1) return fail(run, fault, address, value);
    leave(run);
    m68k_write_slowly(run->cpu, address, size, value);
    come_back(run);
    return true;
}

ALWAYS_INLINE uint32_t step(uint32_t *base, uint32_t offset, int32_t by) {
    const uint32_t start = *base;
    *base = start + by;
    return start + offset;
}

ALWAYS_INLINE void calculate(Run *run, M68kAction action, uint32_t size, bool from_memory,
                             bool to_memory) {
    const Op *op = run->op;
    uint32_t source = *op->source, target = 0;
    if (from_memory && !load(run, FAULT_SOURCE,
                             step(op->source, op->source_offset, op->source_step), size, &source))
        return;
    if (to_memory) {
        const uint32_t address = step(op->target, op->target_offset, op->target_step);
        if (action == DO_MOVE ? !store(run, FAULT_WRITE, address, size, source)
                              : !load(run, FAULT_TARGET, address, size, &target))
            return;
        const uint32_t result =
            m68k_calculate(run->cpu, op, action, size, target, source, &run->left);
        if (action != DO_MOVE && writes_target(action) &&
            !(action == DO_TAS && run->cpu->bus.drops_tas_writes))
            store(run, FAULT_WRITE, address, size, result);
    } else {
        uint32_t *const place = op->target;
        const uint32_t mask = size_mask(result_size(action, size));
        target = *place;
        const uint32_t result =
            m68k_calculate(run->cpu, op, action, size, target, source, &run->left);
        if (writes_target(action)) *place = (target & ~mask) | (result & mask);
    }
    run->op++;
}

static NOINLINE Op *calculate_anything(M68k *cpu, Op *op) {
    Run run = {cpu, op, cpu->state.left};
    calculate(&run, op->action, op->size, m68k_in_memory(op->source_mode),
              m68k_in_memory(op->target_mode));
    cpu->state.left = run.left;
    return run.op;
}

ALWAYS_INLINE void follow_link(Run *run) {
    run->op = LIKELY(run->op->link) ? run->op->link : m68k_link(run->cpu, run->op);
}

// A branch's `source_step` is what it takes beyond its least cycles when it is taken.
ALWAYS_INLINE void branch(Run *run, bool is_taken) {
    if (is_taken) {
        run->left -= run->op->source_step;
        follow_link(run);
    } else {
        run->op++;
    }
}

ALWAYS_INLINE void count_down(Run *run) {
    const uint32_t counter = *run->op->source;
    *run->op->source = (counter & 0xffff0000) | (uint16_t)(counter - 1);
    if (!(uint16_t)counter) run->left -= 4;
    branch(run, (uint16_t)counter);
}

ALWAYS_INLINE bool push_return_address(Run *run) {
    const uint32_t sp = run->cpu->state.r[M68K_SP] -= 4;
    return store(run, FAULT_STACK, sp, 4, run->op->pc + run->op->length);
}

ALWAYS_INLINE void jump(Run *run, uint32_t address, bool is_call) {
    if (UNLIKELY(address & 1)) fail(run, FAULT_JUMP, address, 0);
    else if (!is_call || push_return_address(run)) run->op = m68k_find(run->cpu, address);
}

ALWAYS_INLINE void return_from_call(Run *run) {
    uint32_t address;
    if (load(run, FAULT_STACK, step(&run->cpu->state.r[M68K_SP], 0, 4), 4, &address))
        jump(run, address, false);
}

// Once a whole turn of a loop that only waits has run, each later turn is the same until the run
// ends. That does not hold if it reads a chip. A probe sees the skipped turns as one long step.
ALWAYS_INLINE void skip_idle_turns(Run *run) {
    M68k *cpu = run->cpu;
    const int32_t period = (int32_t)run->op->source_offset;
    if (cpu->idle_op == run->op && cpu->idle_left - run->left == period)
        run->left = (run->left - 1) % period + 1;
    cpu->idle_op = run->op;
    cpu->idle_left = run->left;
}

// The calculations that are common enough for code of their own.
#define FORM(action, size, from_memory, to_memory)             \
    case CALCULATION(action, size, from_memory, to_memory):    \
        calculate(&run, action, size, from_memory, to_memory); \
        break;
#define WIDE(action, from_memory, to_memory) \
    FORM(action, 2, from_memory, to_memory) FORM(action, 4, from_memory, to_memory)
#define SIZES(action, from_memory, to_memory) \
    FORM(action, 1, from_memory, to_memory) WIDE(action, from_memory, to_memory)
#define UNARY(action) SIZES(action, 0, 0) SIZES(action, 0, 1)
#define BINARY(action) UNARY(action) SIZES(action, 1, 0)
#define BRANCH(condition) \
    case HANDLE_BRANCHES + (condition): branch(&run, holds(&cpu->state.flags, condition)); break;

void m68k_execute(M68k *cpu) {
    Run run = {cpu, m68k_find(cpu, cpu->state.pc), cpu->state.left};
    cpu->idle_op = nullptr;
    for (;;) {
        Op *op = run.op;
        run.left -= op->cycles;
        switch (op->handler) {
        case HANDLE_INDEX_WORD:
            cpu->indexed[op->size] = *op->target + (int16_t)(*op->source + op->source_offset);
            run.op++;
            continue;
        case HANDLE_INDEX_LONG:
            cpu->indexed[op->size] = *op->target + *op->source + op->source_offset;
            run.op++;
            continue;
        case HANDLE_CHECK_CODE: run.op += !m68k_is_stale(cpu, op); continue;
        case HANDLE_IDLE:
            skip_idle_turns(&run);
            run.op++;
            continue;
        case HANDLE_WATCH:
            run.op++;
            leave(&run);
            m68k_watch(cpu, run.op);
            come_back(&run);
            continue;
        case HANDLE_CONTINUE: follow_link(&run); continue;
        case HANDLE_STALE: run.op = m68k_find(cpu, op->pc); continue;

        case HANDLE_CALL:
            if (push_return_address(&run)) follow_link(&run);
            break;
        case HANDLE_DBF: count_down(&run); break;
        case HANDLE_JMP: jump(&run, *op->source + op->source_offset, false); break;
        case HANDLE_JSR: jump(&run, *op->source + op->source_offset, true); break;
        case HANDLE_RTS: return_from_call(&run); break;
        case HANDLE_LEA:
            *op->target = *op->source + op->source_offset;
            run.op++;
            break;
        case HANDLE_RARE:
            leave(&run);
            m68k_execute_rare(cpu);
            come_back(&run);
            run.op = cpu->state.pc == op[1].pc ? op + 1 : m68k_find(cpu, cpu->state.pc);
            break;

            // clang-format off
        BRANCH(IF_T) BRANCH(IF_HI) BRANCH(IF_LS) BRANCH(IF_CC) BRANCH(IF_CS) BRANCH(IF_NE)
        BRANCH(IF_EQ) BRANCH(IF_VC) BRANCH(IF_VS) BRANCH(IF_PL) BRANCH(IF_MI) BRANCH(IF_GE)
        BRANCH(IF_LT) BRANCH(IF_GT) BRANCH(IF_LE)
        BINARY(DO_MOVE) SIZES(DO_MOVE, 1, 1)
        BINARY(DO_ADD) BINARY(DO_SUB) BINARY(DO_AND) BINARY(DO_OR) BINARY(DO_CMP)
        UNARY(DO_EOR) UNARY(DO_CLR) UNARY(DO_TST) SIZES(DO_NEG, 0, 0) SIZES(DO_NOT, 0, 0)
        WIDE(DO_MOVEA, 0, 0) WIDE(DO_MOVEA, 1, 0) WIDE(DO_ADDA, 0, 0) WIDE(DO_ADDA, 1, 0)
        WIDE(DO_SUBA, 0, 0) WIDE(DO_CMPA, 0, 0) WIDE(DO_EXT, 0, 0) FORM(DO_SWAP, 2, 0, 0)
        FORM(DO_BTST, 4, 0, 0) FORM(DO_BTST, 1, 0, 1) FORM(DO_BCLR, 1, 0, 1) FORM(DO_BSET, 1, 0, 1)
        SIZES(DO_LSL, 0, 0) SIZES(DO_LSR, 0, 0) WIDE(DO_ASL, 0, 0) WIDE(DO_ASR, 0, 0)
        WIDE(DO_ROL, 0, 0) WIDE(DO_ROR, 0, 0) WIDE(DO_ADDX, 0, 0)
        FORM(DO_MULU, 2, 0, 0) FORM(DO_MULS, 2, 0, 0)
                // clang-format on
                default : leave(&run);
            run.op = calculate_anything(cpu, op);
            come_back(&run);
        }
        if (UNLIKELY(run.left <= 0)) break;
    }
    cpu->state.left = run.left;
    cpu->state.pc = run.op->pc;
}
