// Calls from outside, the budget, and the errors that end a run.
#include <stdio.h>

#include "lang/c/vm/state.h"

enum { REGISTER_LIMIT = 32 << 20, MESSAGE_LIMIT = 400 };

// A native function that is called through the wrong type reads arguments that nobody passed.
enum { SPARE_BYTES = 256 };

// Marks the machine's state block that is a VM's.
static void restored(void *vm) {
    ((Vm *)vm)->at = nullptr;
}

Vm *vm_attach(Machine *machine, Memory *memory, const CProgram *program, void *host) {
    Vm *vm = NEW(&machine->arena, Vm);
    *vm = (Vm){machine, memory, program, host, .register_capacity = WINDOW_BYTES};
    vm->registers = arena_alloc(&machine->arena, WINDOW_BYTES + SPARE_BYTES);
    machine_add_state(machine, (StateBlock){&vm->state, sizeof vm->state, restored, vm});
    for (uint32_t i = 0; i < program->guards.count; i++)
        if (!program->guards.items[i].end) vm_guard_array(vm, i, 0);
    return vm;
}

Vm *vm_of(const Machine *machine) {
    for (uint32_t i = 0; i < machine->blocks.count; i++)
        if (machine->blocks.items[i].restored == restored) return machine->blocks.items[i].chip;
    return nullptr;
}

void *vm_host(const Vm *vm) {
    return vm->host;
}

Machine *vm_machine(const Vm *vm) {
    return vm->machine;
}

Origin vm_origin(const Vm *vm) {
    return vm->at ? running_origin(vm) : vm->state.last_origin;
}

bool vm_exited(const Vm *vm, int32_t *status) {
    if (status) *status = vm->state.status;
    return vm->state.has_exited;
}

void vm_fail(Vm *vm, const char *format, ...) {
    char message[MESSAGE_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    machine_fail(vm->machine, vm_origin(vm), "%s", message);
}

void vm_overflow(Vm *vm) {
    vm_fail(vm,
            "the stack is past its limit of %u KiB, at a depth of %u; look for endless recursion, "
            "and make large arrays static",
            (vm->program->stack_end - vm->program->stack_start) >> 10, vm->depth);
}

void vm_extend_registers(Vm *vm, size_t end) {
    if (end > REGISTER_LIMIT) {
        vm_overflow(vm);
        return;
    }
    if (end > vm->register_capacity) {
        vm->register_capacity *= 2;
        uint8_t *moved = arena_alloc(&vm->machine->arena, vm->register_capacity + SPARE_BYTES);
        memcpy(moved, vm->registers, vm->registers_used);
        vm->window = moved + (vm->window - vm->registers);
        vm->registers = moved;
    }
    vm->registers_used = (uint32_t)end;
}

void vm_charge(Vm *vm, uint32_t work) {
    vm->fuel -= work;
    if (vm->fuel >= -(int64_t)(vm->budget / WATCHED_SHARE)) return;
    machine_fail(vm->machine, vm->suspect.origin ? vm->suspect.origin : vm_origin(vm),
                 "the C program is still running here after its budget of %u million steps; look "
                 "for a loop that never ends",
                 vm->budget / 1000000);
}

// The blame goes to the outermost loop that is still turning, and not to whatever it calls.
void vm_watch_jump(Vm *vm, int32_t distance) {
    const bool is_outer = vm->depth < vm->suspect.depth ||
                          (vm->depth == vm->suspect.depth && distance < vm->suspect.distance);
    if (distance <= 0 && !vm->caller && (is_outer || !vm->suspect.origin)) {
        vm->suspect.origin = running_origin(vm);
        vm->suspect.depth = vm->depth;
        vm->suspect.distance = distance;
    }
    vm_charge(vm, 0);
}

const Routine *vm_routine_at(Vm *vm, uint32_t pointer) {
    const uint32_t offset = pointer - vm->program->base - FUNCTION_SPACE;
    if (offset % FUNCTION_SPACING == 0 && offset / FUNCTION_SPACING < vm->program->routines.count)
        return &vm->program->routines.items[offset / FUNCTION_SPACING];
    if (pointer) vm_fail(vm, "this calls 0x%08x, which is no function", pointer);
    else vm_fail(vm, "this calls a null pointer");
    return nullptr;
}

void vm_report_step(Vm *vm) {
    const uint64_t cycle = (uint64_t)(vm->budget - vm->budget / WATCHED_SHARE - vm->fuel);
    vm->is_stepping = true;
    probe_report_step(vm->machine->probe,
                      (StepEvent){running_origin(vm), cycle, .call_depth = vm->depth - 1});
    vm->is_stepping = false;
}

static const Instruction *choose_code(Vm *vm) {
    const CProgram *program = vm->program;
    if (!probe_wants(vm->machine->probe, EVENT_STEP)) return program->code.items;
    if (vm->stepping_code) return vm->stepping_code;
    vm->stepping_code = arena_copy(&vm->machine->arena, program->code.items,
                                   program->code.count * sizeof(Instruction));
    for (uint32_t i = 0; i < program->statements.count; i++)
        vm->stepping_code[program->statements.items[i]].op = OP_STEP;
    return vm->stepping_code;
}

bool vm_call(Vm *vm, const CSymbol *function, const CValue *arguments, uint32_t count,
             uint32_t budget, CValue *result) {
    if (vm_stopped(vm)) return false;
    // A variable that is read before it is set must not show what an earlier call left.
    memset(vm->registers, 0, vm->registers_used);
    if (count) memcpy(vm->registers + FIRST_ARGUMENT, arguments, count * sizeof *arguments);
    vm->registers_used = FIRST_ARGUMENT + count * REGISTER_BYTES;
    vm->code = choose_code(vm);
    vm->stack = vm->program->stack_end;
    vm->depth = vm->printed = 0;
    vm->suspect.origin = ORIGIN_NONE;
    vm->budget = budget;
    vm->fuel = budget - budget / WATCHED_SHARE;
    const Routine *routine = vm_routine_at(vm, function->address);
    vm->caller = routine->is_sdk ? vm->state.last_origin : origin_at(UNIT_C, routine->entry);
    vm_run(vm, routine);
    vm->state.last_origin = vm_origin(vm);
    vm->at = nullptr;
    if (result) memcpy(result, vm->registers, sizeof *result);
    return !vm_stopped(vm);
}
