// The loop that runs instructions. All that is rare, or only for the debugger, is a call away.
#include "lang/c/vm/state.h"
#include "lang/c/vm/wide.h"

enum { WIDE_WORK = 40 };

#define REGISTER(offset) (*(CValue *)(window + (offset)))
#define A REGISTER(pc->a)
#define B REGISTER(pc->b)
#define C REGISTER(pc->c)
#define ADDRESS (B.u32 + C.u32 * (uint32_t)pc->extra + pc->number)

static void divide_by_zero(Vm *vm) {
    vm_fail(vm, "this divides by zero");
}

static Wide wide_at(Vm *vm, uint32_t pointer) {
    const uint8_t *bytes = vm_bytes(vm, pointer, WIDE_BYTES);
    return bytes ? load_wide(bytes, WIDE_BYTES, vm->program->big_endian) : 0;
}

static NOINLINE void run_wide(Vm *vm, const Instruction *pc, uint8_t *window) {
    const WideOp op = pc->number;
    Wide result = op == WIDE_WIDEN ? widen(B.u64, pc->extra) : wide_at(vm, B.u32);
    vm_charge(vm, WIDE_WORK);
    if (op <= WIDE_COMPARE) {
        const Wide y = op == WIDE_SHL || op == WIDE_SHR ? C.u32 : wide_at(vm, C.u32);
        if (!wide_operation(op, pc->extra, result, y, &result)) divide_by_zero(vm);
    }
    if (op == WIDE_COMPARE || op == WIDE_NARROW) {
        A.u64 = (uint64_t)result;
        return;
    }
    uint8_t bytes[WIDE_BYTES];
    store_wide(bytes, WIDE_BYTES, vm->program->big_endian, result);
    vm_write(vm, A.u32, bytes, WIDE_BYTES);
}

static NOINLINE void allocate(Vm *vm, const Instruction *pc, uint8_t *window) {
    const uint32_t end = pc->number ? C.u32 : vm->stack;
    const uint32_t room = end - vm->program->stack_start;
    if (end < vm->program->stack_start || B.u32 > room) vm_overflow(vm);
    else A.u32 = vm->stack = (end - B.u32) & -STACK_ALIGNMENT;
}

// The instructions that have run since `straight` are paid for at each jump.
#define PAY() (fuel -= pc + 1 - straight, straight = pc + 1)

// Lets the rest of the machine see, and change, where the program is.
#define HELP(work)                  \
    do {                            \
        PAY();                      \
        vm->at = pc;                \
        vm->window = window;        \
        vm->fuel = fuel;            \
        work;                       \
        if (vm_stopped(vm)) return; \
        fuel = vm->fuel;            \
    } while (0)

#define JUMP(distance)               \
    do {                             \
        PAY();                       \
        if (UNLIKELY(fuel < 0)) {    \
            jump = (distance);       \
            goto watched_jump;       \
        }                            \
        straight = pc += (distance); \
        goto next;                   \
    } while (0)

#define UNARY(name, to, from, value)     \
    case OP_##name: {                    \
        const typeof(B.from) x = B.from; \
        A.to = value;                    \
        break;                           \
    }

#define BINARY_WITH(op, right, to, from, divides, value)   \
    case op: {                                             \
        const typeof(B.from) x = B.from, y = (right).from; \
        if ((divides) && UNLIKELY(!y)) goto zero_divisor;  \
        A.to = value;                                      \
        break;                                             \
    }
#define BINARY(name, ...)                  \
    BINARY_WITH(OP_##name, C, __VA_ARGS__) \
    BINARY_WITH(OP_##name##_CONSTANT, pc->constant, __VA_ARGS__)

#define TEST_WITH(op, right, from, test)                   \
    case op: {                                             \
        const typeof(B.from) x = B.from, y = (right).from; \
        if ((test) == pc->a) JUMP(pc->extra);              \
        break;                                             \
    }
#define TEST_64(name, ...) TEST_WITH(OP_##name, C, __VA_ARGS__)
#define TEST_32(name, ...) \
    TEST_64(name, __VA_ARGS__) TEST_WITH(OP_##name##_CONSTANT, pc->constant, __VA_ARGS__)

#define LOAD(name, size, field, value)                                              \
    case OP_##name: {                                                               \
        const uint32_t offset = ADDRESS - base;                                     \
        const uint8_t *at = LIKELY(offset < load_limit) ? bytes + offset : nullptr; \
        if (UNLIKELY(!at)) {                                                        \
            vm->at = pc;                                                            \
            if (!(at = vm_bytes(vm, offset + base, size))) return;                  \
        }                                                                           \
        A.field = value;                                                            \
        break;                                                                      \
    }

// A machine that keeps origins, or is being watched, has a store limit of 0.
#define STORE(name, size, field, store)                             \
    case OP_##name: {                                               \
        const uint32_t offset = ADDRESS - base;                     \
        const typeof(A.field) x = A.field;                          \
        uint8_t *at;                                                \
        if (LIKELY(offset < store_limit && offset % (size) == 0)) { \
            at = bytes + offset;                                    \
            store;                                                  \
            dirty[offset >> PAGE_SHIFT] = DIRTY_ALL;                \
            break;                                                  \
        }                                                           \
        vm->at = pc;                                                \
        vm->window = window;                                        \
        if (!(at = vm_bytes(vm, offset + base, size))) return;      \
        store;                                                      \
        vm_wrote(vm, at, size);                                     \
        break;                                                      \
    }

#define FIND_MEMORY()                                      \
    (bytes = vm->memory->bytes, dirty = vm->memory->dirty, \
     load_limit = vm->memory->size - sizeof(CValue), store_limit = is_watched ? 0 : load_limit)

// NOLINTNEXTLINE(readability-function-size)
void vm_run(Vm *vm, const Routine *routine) {
    const CProgram *program = vm->program;
    const Instruction *const code = vm->code, *pc = code, *straight = code;
    const uint32_t base = program->base;
    const bool is_watched = vm->memory->origins || probe_wants(vm->machine->probe, EVENT_STORE);
    uint8_t *bytes, *dirty;
    uint32_t load_limit, store_limit;
    FIND_MEMORY();
    uint8_t *window = vm->registers;
    int64_t fuel = vm->fuel;
    int32_t jump;
    uint32_t op;
    goto call;

    for (;; pc++) {
    next:
        op = pc->op;
    dispatch:
        switch ((Op)op) {
            VM_UNARY_OPS(UNARY)
            VM_BINARY_OPS(BINARY)
            VM_TESTS_OF(TEST_32, 32)
            VM_TESTS_OF(TEST_64, 64)
            VM_LOADS(LOAD)
            VM_STORES(STORE)
        case OP_CONSTANT: A = pc->constant; break;
        case OP_ADDRESS: A.u32 = ADDRESS; break;
        case OP_COPY: HELP(vm_copy(vm, A.u32, B.u32, pc->number)); break;
        case OP_CLEAR: HELP(vm_fill(vm, A.u32, 0, pc->number)); break;
        case OP_WIDE: HELP(run_wide(vm, pc, window)); break;
        case OP_ALLOCATE: HELP(allocate(vm, pc, window)); break;
        case OP_GUARD:
            if (is_watched) vm_guard_array(vm, pc->number, B.u32);
            break;
        case OP_JUMP: JUMP(pc->extra);
        case OP_SWITCH: JUMP(1 + (int32_t)MIN(B.u32 - pc->number, (uint32_t)pc->extra));
        case OP_CALL_POINTER: HELP(routine = vm_routine_at(vm, C.u32)); goto call;
        case OP_CALL:
            routine = &program->routines.items[pc->number];
        call: {
            if (routine->native) {
                CValue result;
                HELP(result = routine->native->call(vm, &REGISTER(pc->b + FIRST_ARGUMENT)));
                // malloc() can move the memory, and longjmp() goes on from another call.
                FIND_MEMORY();
                straight = (pc = vm->at) + 1;
                window = vm->window;
                A = result;
                break;
            }
            const size_t end = (size_t)(window - vm->registers) + pc->b + routine->window_size;
            if (UNLIKELY(end > vm->registers_used)) {
                HELP(vm_extend_registers(vm, end));
                window = vm->window;
            }
            const uint32_t frame = (vm->stack - routine->frame_size) & -routine->frame_alignment;
            if (UNLIKELY(frame < program->stack_start || frame > vm->stack)) HELP(vm_overflow(vm));
            PAY();
            if (UNLIKELY(fuel < 0)) HELP(vm_watch_jump(vm, 1));
            window += pc->b;
            *(Window *)window = (Window){frame, vm->stack, 0, (uint32_t)(pc - code), vm->caller};
            vm->stack = frame;
            vm->depth++;
            if (!routine->is_sdk) vm->caller = ORIGIN_NONE;
            else if (!vm->caller) vm->caller = origin_at(UNIT_C, (uint32_t)(pc - code));
            straight = pc = code + routine->entry;
            goto next;
        }
        case OP_RETURN_32:
        case OP_RETURN_64: {
            const CValue result = op == OP_RETURN_32 ? (CValue){.u64 = B.u32} : B;
            const Window left = *(Window *)window;
            if (UNLIKELY(!left.call)) {
                vm->at = pc;
                REGISTER(0) = result;
                return;
            }
            PAY();
            vm->stack = left.outer_stack;
            vm->caller = left.outer_caller;
            vm->depth--;
            straight = (pc = code + left.call) + 1;
            window -= pc->b;
            A = result;
            break;
        }
        case OP_STEP:
            vm->at = pc;
            vm->window = window;
            vm->fuel = fuel - (pc - straight);
            vm_report_step(vm);
            op = program->code.items[pc - code].op;
            goto dispatch;
        default: unreachable();
        }
    }

watched_jump:
    HELP(vm_watch_jump(vm, jump));
    straight = pc += jump;
    goto next;

zero_divisor:
    vm->at = pc;
    divide_by_zero(vm);
}
