// The parts of the C library that must be fast, must carry origins, or reach outside the program.
#include <stdlib.h>

#include "lang/c/vm/state.h"

enum { OUTPUT_LIMIT = 1 << 20, NUMBER_LIMIT = 1200, PATH_LIMIT = 1024, FILE_WORK = 20 };

static CValue number(uint32_t value) {
    return (CValue){.u64 = value};
}

NATIVE(copy) {
    vm_copy(vm, in[0].u32, in[1].u32, in[2].u32);
    return in[0];
}

NATIVE(fill) {
    vm_fill(vm, in[0].u32, (uint8_t)in[1].u32, in[2].u32);
    return in[0];
}

NATIVE(measure) {
    return number(vm_string(vm, in[0].u32).length);
}

NATIVE(print) {
    const uint32_t size = in[1].u32;
    const uint8_t *bytes = size ? vm_bytes(vm, in[0].u32, size) : nullptr;
    if (!bytes) return number(0);
    if (size > OUTPUT_LIMIT - vm->printed) {
        vm_fail(vm,
                "the program's printed output passes the limit of %d MiB; look for a loop that "
                "never ends",
                OUTPUT_LIMIT >> 20);
        return number(0);
    }
    vm->printed += size;
    text_add(&vm->machine->output, (Str){(const char *)bytes, size});
    return number(0);
}

NATIVE(leave) {
    vm->state.has_exited = true;
    vm->state.status = in[0].i32;
    return number(0);
}

NATIVE(fail) {
    vm_fail(vm, "%.*s", STR_ARG(vm_string(vm, in[0].u32)));
    return number(0);
}

NATIVE(seed) {
    return number(vm->machine->program->seed);
}

NATIVE(heap) {
    return number(vm->program->heap_start);
}

// Whether the heap can reach up to a pointer. A memory that is too small for that grows.
NATIVE(reach) {
    const CProgram *program = vm->program;
    vm->state.heap_is_full = in[0].u32 < program->heap_start || in[0].u32 > program->heap_end;
    if (vm->state.heap_is_full) return number(false);
    const uint32_t needed = in[0].u32 - program->base;
    if (needed > vm->memory->size)
        machine_grow_memory(vm->machine, vm->memory,
                            MIN(needed + needed / 2, program->heap_end - program->base));
    return number(true);
}

NATIVE(guard) {
    vm_guard_block(vm, in[0].u32);
    return in[0];
}

// (path, buffer). Gives the size of one of the sketch's files, or -1, and fills any buffer.
NATIVE(read_file) {
    Program *program = vm->machine->program;
    Arena scratch = {.escape = vm->machine->arena.escape};
    const Str path = vm_string_up_to(vm, in[0].u32, PATH_LIMIT);
    const bool is_absolute = path.length && (*path.chars == '/' || *path.chars == '\\');
    const File *file = is_absolute
                           ? nullptr
                           : build_find_file(&(Build){program, .scratch = &scratch}, nullptr, path);
    arena_free(&scratch);
    vm_charge(vm, FILE_WORK * (PATH_LIMIT + program->files.count));
    if (!file || file->is_sdk) return number(UINT32_MAX);
    if (in[1].u32) vm_write(vm, in[1].u32, file->bytes.chars, file->bytes.length);
    return number(file->bytes.length);
}

// (text, end, is_single). Every C library that we build with rounds these correctly.
NATIVE(read_number) {
    char text[NUMBER_LIMIT + 1] = "", *end;
    const Str given = vm_string_up_to(vm, in[0].u32, NUMBER_LIMIT);
    memcpy(text, given.chars, given.length);
    const double value = in[2].u32 ? strtof(text, &end) : strtod(text, &end);
    vm_charge(vm, NUMBER_LIMIT + 20 * (uint32_t)(end - text));
    if (in[1].u32) vm_store(vm, in[1].u32, 4, in[0].u32 + (uint32_t)(end - text));
    return (CValue){.f64 = tidy_f64(value)};
}

// A jmp_buf holds the call of setjmp, its depth, and the stack pointer.
NATIVE(set_jump) {
    const uint32_t words[] = {instruction_number(vm), vm->depth, vm->stack};
    vm_write(vm, in[0].u32, words, sizeof words);
    return number(0);
}

static bool in_one_function(Vm *vm, uint32_t a, uint32_t b) {
    vm_charge(vm, vm->program->routines.count);
    for (uint32_t i = 0; i < vm->program->routines.count; i++) {
        const Routine *routine = &vm->program->routines.items[i];
        if (a >= routine->entry && a < routine->end) return b >= routine->entry && b < routine->end;
    }
    return false;
}

// The program can write to the buffer, so it must name a call in a function that is still running.
NATIVE(long_jump) {
    const uint8_t *saved = vm_bytes(vm, in[0].u32, 12);
    if (!saved) return number(0);
    const uint32_t call = load_le32(saved), depth = load_le32(saved + 4),
                   stack = load_le32(saved + 8);
    Vm unwound = *vm;
    for (; unwound.depth > MAX(depth, 1); unwound.depth--) {
        const Window *window = (const Window *)unwound.window;
        unwound.at = vm->code + window->call;
        unwound.caller = window->outer_caller;
        unwound.window -= unwound.at->b;
    }
    if (unwound.depth == depth && in_one_function(vm, instruction_number(&unwound), call) &&
        vm->program->code.items[call].op == OP_CALL &&
        stack <= ((const Window *)unwound.window)->frame) {
        unwound.at = vm->code + call;
        unwound.stack = stack;
        unwound.fuel = vm->fuel;
        *vm = unwound;
    } else {
        vm_fail(vm, "longjmp needs a buffer from a setjmp whose function has not returned");
    }
    return number(in[1].u32 ? in[1].u32 : 1);
}

static const CHostFunction functions[] = {
    {"memcpy", "pppu", copy},
    {"memmove", "pppu", copy},
    {"memset", "ppiu", fill},
    {"strlen", "up", measure},
    {"vsnprintf", "ipupp", vm_format},
    {"setjmp", "ip", set_jump},
    {"longjmp", "vpi", long_jump},
    {"_Exit", "vi", leave},
    {"__microcade_print", "vpu", print},
    {"__microcade_fail", "vp", fail},
    {"__microcade_seed", "u", seed},
    {"__microcade_heap", "p", heap},
    {"__microcade_reach", "ip", reach},
    {"__microcade_guard", "pp", guard},
    {"__microcade_read_file", "ipp", read_file},
    {"__microcade_read_number", "dppi", read_number},
    {},
};

const CHostFunction *find_host_function(const CHostFunction *list, Str name) {
    for (; list && list->name; list++)
        if (strcmp(list->name, name.chars) == 0) return list;
    return nullptr;
}

const CHostFunction *vm_find_native(Str name) {
    const CHostFunction *found = find_host_function(functions, name);
    return found ? found : find_host_function(vm_math_functions, name);
}
