// What the parts of the virtual machine share.
#pragma once

#include "lang/c/vm/bytecode.h"
#include "lang/c/vm/vm.h"

// The start of a call's registers.
typedef struct {
    uint32_t frame, outer_stack;
    uint64_t zero;
    uint32_t call; // the instruction that made it
    Origin outer_caller;
} Window;

static_assert(sizeof(Window) == FIRST_ARGUMENT, "the arguments follow the header");

struct Vm {
    Machine *machine;
    Memory *memory;
    const CProgram *program;
    void *host;
    struct {
        bool has_exited, heap_is_full;
        int32_t status;
        Origin last_origin;
    } state;

    // The rest holds only during a call. The interpreter brings it up to date before it asks for
    // help.
    const Instruction *code, *at;
    Instruction *stepping_code; // a copy in which each statement starts with OP_STEP
    uint8_t *registers, *window;
    uint32_t registers_used, register_capacity; // in bytes
    uint32_t stack, depth, printed;
    Origin caller; // while one of the SDK's functions runs, the user's line that called
    bool is_stepping;

    // Fuel is below zero in the last part of the budget, while loops are watched for the outermost.
    int64_t fuel;
    uint32_t budget;
    struct {
        Origin origin;
        uint32_t depth;
        int32_t distance;
    } suspect;
};

enum { WATCHED_SHARE = 16 };

static inline bool vm_stopped(const Vm *vm) {
    return vm->machine->state.failed || vm->state.has_exited;
}

static inline uint32_t instruction_number(const Vm *vm) {
    return (uint32_t)(vm->at - vm->code);
}

static inline Origin running_origin(const Vm *vm) {
    return vm->caller ? vm->caller : origin_at(UNIT_C, instruction_number(vm));
}

// ---- interpreter.c

// Runs `routine`, whose arguments are in place, until it returns or the machine stops.
void vm_run(Vm *vm, const Routine *routine);

// ---- vm.c

// Makes room for the registers up to `end`, and may move them.
void vm_extend_registers(Vm *vm, size_t end);
void vm_overflow(Vm *vm);
// Called at each jump and call once the fuel is below zero.
void vm_watch_jump(Vm *vm, int32_t distance);
void vm_report_step(Vm *vm);
// Null, after an error, for a pointer to anything else.
const Routine *vm_routine_at(Vm *vm, uint32_t pointer);

// ---- access.c. Each fails the machine at a bad pointer.

// Null for a bad pointer.
uint8_t *vm_bytes(Vm *vm, uint32_t pointer, uint32_t size);
// Follows a write to bytes that vm_bytes gave.
void vm_wrote(Vm *vm, const uint8_t *bytes, uint32_t size);
void vm_copy(Vm *vm, uint32_t to, uint32_t from, uint32_t size);
void vm_fill(Vm *vm, uint32_t to, uint8_t byte, uint32_t size);
// The string at a pointer, or its first `most` bytes.
Str vm_string_up_to(Vm *vm, uint32_t pointer, uint32_t most);
// An integer in the target's byte order.
uint64_t vm_load(Vm *vm, uint32_t pointer, uint32_t size);
void vm_store(Vm *vm, uint32_t pointer, uint32_t size, uint64_t value);

// ---- guards.c

// The size of the block from malloc that starts at a pointer, or 0.
uint32_t vm_block_size(const Vm *vm, uint32_t pointer);
// `frame` is 0 for a static array.
void vm_guard_array(Vm *vm, uint32_t index, uint32_t frame);
void vm_guard_block(Vm *vm, uint32_t pointer);
// Comes before a range gets its new origins, in a memory that keeps them.
void vm_check_guards(Vm *vm, uint32_t offset, uint32_t size);

// A guard's words have an origin that belongs to no unit.
static inline bool is_guard(Origin origin) {
    return origin && origin_unit(origin) == UNIT_NONE;
}

// ---- The C library's native functions. The rest of it is in sdk/c/libc.

#define NATIVE(name) static CValue name([[maybe_unused]] Vm *vm, [[maybe_unused]] const CValue *in)

extern const CHostFunction vm_math_functions[];
// vsnprintf
CValue vm_format(Vm *vm, const CValue *in);
