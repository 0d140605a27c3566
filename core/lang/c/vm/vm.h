// The virtual machine that runs compiled C.
//
//     Vm *vm = vm_attach(machine, rdram, code, board);      // in the board's `start`
//     CValue end, start = {.u32 = list};
//     if (vm_call(vm, c_find_function(code, "draw"), &start, 1, VM_FRAME_BUDGET, &end)) ...
//
// Between calls, all that the program knows is in the memory or in a state block, so snapshots need
// nothing more. What it prints goes to the machine's output.
#pragma once

#include "lang/c/c.h"
#include "machine/machine.h"

// Budgets count instructions. These take about half a second and a second.
enum { VM_FRAME_BUDGET = BUDGET(150000000), VM_START_BUDGET = BUDGET(300000000) };

// The memory's origins, if it keeps them, must be one for each four bytes. `host` is for vm_host.
Vm *vm_attach(Machine *machine, Memory *memory, const CProgram *program, void *host);

// Runs a function to its end. False if the machine has failed, with an error at the line, or if the
// program called exit(). `result` may be nullptr. A host function must not call this.
bool vm_call(Vm *vm, const CSymbol *function, const CValue *arguments, uint32_t count,
             uint32_t budget, CValue *result);
// Whether the program has called exit(), which ends it for good. `status` may be nullptr.
bool vm_exited(const Vm *vm, int32_t *status);
// The user's line that is running, or that ran last: after a call, its `return` or exit().
Origin vm_origin(const Vm *vm);

// ---- For host functions

void *vm_host(const Vm *vm);
Machine *vm_machine(const Vm *vm);
// Fails the machine at the user's line. The host function then returns.
PRINTF_LIKE(2) void vm_fail(Vm *vm, const char *format, ...);
// Counts work, in instructions, against the call's budget.
void vm_charge(Vm *vm, uint32_t work);
// Where `size` bytes at a pointer lie in the memory. For a bad pointer, fails and returns false.
bool vm_offset(Vm *vm, uint32_t pointer, uint32_t size, uint32_t *offset);
// The string at a pointer. For a bad pointer, fails and returns "".
Str vm_string(Vm *vm, uint32_t pointer);
// The bytes from a pointer to the end of its variable or its block from malloc; 0 if not known.
uint32_t vm_object_room(Vm *vm, uint32_t pointer);
// The same for static variables and blocks alone. It needs no call to be running.
uint32_t vm_lasting_room(const Vm *vm, uint32_t pointer);
// Writes bytes as the user's line would: with dirty pages, origins and a store event.
void vm_write(Vm *vm, uint32_t pointer, const void *bytes, uint32_t size);

// ---- For the debugger

typedef struct {
    Str name, type, value; // "sprite", "uObjSprite *", "0x80001230"
    bool is_local;
    uint32_t address, size; // the address is a pointer, or 0 for a variable in a register
} VmVariable;

typedef LIST(VmVariable) VmVariables;

// The variables in scope, innermost first and then the sketch's globals. Outside a step event,
// only the globals.
VmVariables vm_variables(const Vm *vm, Arena *arena);
// The VM that is attached to a machine, or nullptr.
Vm *vm_of(const Machine *machine);
