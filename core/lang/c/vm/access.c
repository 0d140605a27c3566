// Checked reads and writes of the program's memory.
#include "lang/c/vm/state.h"
#include "lang/c/vm/wide.h"

enum { NULL_REACH = 0x10000, BYTES_PER_STEP = 8, COPY_WORK = 4 };

static NOINLINE void bad_pointer(Vm *vm, uint32_t pointer, uint32_t size, uint32_t offset) {
    if (offset < vm->memory->size)
        vm_fail(vm, "this uses %u bytes at 0x%08x, which run past the end of memory", size,
                pointer);
    else if (pointer < NULL_REACH && vm->state.heap_is_full)
        vm_fail(vm,
                "this uses a null pointer, after the heap passed its limit of %u KiB; free what is "
                "no longer needed",
                (vm->program->heap_end - vm->program->heap_start) >> 10);
    else if (pointer < NULL_REACH)
        vm_fail(vm, "this uses a null pointer (the address is 0x%x)", pointer);
    else
        vm_fail(
            vm,
            "this uses the address 0x%08x, which is outside memory; check the pointer or the index",
            pointer);
}

uint8_t *vm_bytes(Vm *vm, uint32_t pointer, uint32_t size) {
    const uint32_t offset = (pointer & ~vm->program->alias_bits) - vm->program->base;
    if (LIKELY(offset < vm->memory->size && size <= vm->memory->size - offset))
        return vm->memory->bytes + offset;
    bad_pointer(vm, pointer, size, offset);
    return nullptr;
}

bool vm_offset(Vm *vm, uint32_t pointer, uint32_t size, uint32_t *offset) {
    const uint8_t *bytes = vm_bytes(vm, pointer, size);
    if (bytes) *offset = (uint32_t)(bytes - vm->memory->bytes);
    return bytes;
}

static void report_store(Vm *vm, uint32_t offset, uint32_t size) {
    if (UNLIKELY(probe_wants(vm->machine->probe, EVENT_STORE)))
        probe_report(
            vm->machine->probe,
            &(Event){EVENT_STORE, .store = {running_origin(vm), vm->memory->name, offset, size}});
}

void vm_wrote(Vm *vm, const uint8_t *bytes, uint32_t size) {
    Memory *memory = vm->memory;
    const uint32_t offset = (uint32_t)(bytes - memory->bytes);
    if (offset % 4 + size <= 4 && memory->origins && !is_guard(memory->origins[offset / 4])) {
        memory->dirty[offset >> PAGE_SHIFT] = DIRTY_ALL;
        memory->origins[offset / 4] = running_origin(vm);
    } else {
        if (memory->origins) vm_check_guards(vm, offset, size);
        memory_wrote(memory, offset, size, running_origin(vm));
    }
    report_store(vm, offset, size);
}

// Null if there is nothing to do.
static uint8_t *begin_write(Vm *vm, uint32_t pointer, uint32_t size) {
    uint8_t *bytes = size ? vm_bytes(vm, pointer, size) : nullptr;
    if (bytes) vm_charge(vm, COPY_WORK + size / BYTES_PER_STEP);
    return bytes;
}

void vm_write(Vm *vm, uint32_t pointer, const void *bytes, uint32_t size) {
    uint8_t *to = begin_write(vm, pointer, size);
    if (to) vm_wrote(vm, memmove(to, bytes, size), size);
}

void vm_fill(Vm *vm, uint32_t to, uint8_t byte, uint32_t size) {
    uint8_t *bytes = begin_write(vm, to, size);
    if (bytes) vm_wrote(vm, memset(bytes, byte, size), size);
}

void vm_copy(Vm *vm, uint32_t to, uint32_t from, uint32_t size) {
    Memory *memory = vm->memory;
    const uint8_t *target = begin_write(vm, to, size);
    uint32_t source;
    if (!target || !vm_offset(vm, from, size, &source)) return;
    const uint32_t offset = (uint32_t)(target - memory->bytes);
    if (memory->origins) vm_check_guards(vm, offset, size);
    memory_copy(memory, offset, memory, source, size);
    report_store(vm, offset, size);
}

Str vm_string_up_to(Vm *vm, uint32_t pointer, uint32_t most) {
    const char *chars = most ? (const char *)vm_bytes(vm, pointer, 1) : nullptr;
    if (!chars) return STR("");
    const uint32_t room = vm->memory->size - (uint32_t)((const uint8_t *)chars - vm->memory->bytes);
    const char *end = memchr(chars, 0, MIN(room, most));
    if (!end && room < most) {
        vm_fail(vm, "the string at 0x%08x has no end", pointer);
        return STR("");
    }
    const uint32_t length = end ? (uint32_t)(end - chars) : most;
    vm_charge(vm, COPY_WORK + length / BYTES_PER_STEP);
    return (Str){chars, length};
}

Str vm_string(Vm *vm, uint32_t pointer) {
    return vm_string_up_to(vm, pointer, UINT32_MAX);
}

uint64_t vm_load(Vm *vm, uint32_t pointer, uint32_t size) {
    const uint8_t *bytes = vm_bytes(vm, pointer, size);
    return bytes ? (uint64_t)load_wide(bytes, size, vm->program->big_endian) : 0;
}

void vm_store(Vm *vm, uint32_t pointer, uint32_t size, uint64_t value) {
    uint8_t bytes[sizeof value];
    store_wide(bytes, size, vm->program->big_endian, value);
    vm_write(vm, pointer, bytes, size);
}
