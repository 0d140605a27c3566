// Finds stores that run past an array, or a block from malloc, in a memory that keeps origins.
//
// The words after each are marked by their origins. Marks outlive calls and blocks, and copies
// carry them along, so one counts only if it is still where its owner ends.
#include "lang/c/vm/state.h"
#include "lang/c/vm/wide.h"

// A mark is 1 more than a Guard's index, or this and a block's offset in the memory.
enum { BLOCK_MARK = 1 << 27 };

// A block from sdk/c/libc/heap.c follows a header of four words: a spare one, the size that was
// asked for, that size rounded up, and a mark.
uint32_t vm_block_size(const Vm *vm, uint32_t pointer) {
    enum { IN_USE = 0x55534544, HEADER_BYTES = 16 };
    const CProgram *program = vm->program;
    const uint32_t offset = pointer - program->base;
    if (pointer < program->heap_start + HEADER_BYTES || pointer > program->heap_end ||
        offset > vm->memory->size)
        return 0;
    const uint8_t *block = vm->memory->bytes + offset;
    return load_wide(block - 4, 4, program->big_endian) == IN_USE
               ? (uint32_t)load_wide(block - 12, 4, program->big_endian)
               : 0;
}

static void mark(Vm *vm, uint32_t pointer, uint32_t size, Origin origin) {
    const uint32_t offset = pointer - vm->program->base;
    if (vm->memory->origins && offset < vm->memory->size && size <= vm->memory->size - offset)
        memory_wrote(vm->memory, offset, size, origin);
}

void vm_guard_array(Vm *vm, uint32_t index, uint32_t frame) {
    const Guard *guard = &vm->program->guards.items[index];
    mark(vm, frame + guard->where, guard->size, index + 1);
}

// What rounding has added to a block, and the spare word of the next one's header.
static Guard gap_after_block(uint32_t pointer, uint32_t size) {
    enum { BLOCK_ALIGNMENT = 16 };
    const uint32_t end = size + -size % 4;
    return (Guard){.where = pointer + end, .size = -end % BLOCK_ALIGNMENT + 4};
}

void vm_guard_block(Vm *vm, uint32_t pointer) {
    const uint32_t size = vm_block_size(vm, pointer);
    const Guard gap = gap_after_block(pointer, size);
    if (size) mark(vm, gap.where, gap.size, BLOCK_MARK | (pointer - vm->program->base));
}

static bool is_in_live_guard(const Vm *vm, const Guard *guard, uint32_t pointer) {
    enum { SEARCH_DEPTH = 16 };
    if (!guard->end) return pointer - guard->where < guard->size;
    const uint8_t *window = vm->window;
    for (uint32_t here = instruction_number(vm), depth = 0; here && depth < SEARCH_DEPTH; depth++) {
        const Window *header = (const Window *)window;
        if (here >= guard->start && here < guard->end &&
            pointer - header->frame - guard->where < guard->size)
            return true;
        here = header->call;
        window -= vm->code[here].b;
    }
    return false;
}

#define ADVICE                                                                                     \
    "and on a console would change whatever lies after it; make it larger, or check the index or " \
    "the count"

// Returns whether the mark counts.
static bool note_overrun(Vm *vm, Origin origin, uint32_t pointer) {
    if (origin & BLOCK_MARK) {
        const uint32_t block = vm->program->base + (origin - BLOCK_MARK),
                       size = vm_block_size(vm, block);
        const Guard gap = gap_after_block(block, size);
        if (!size || !is_in_live_guard(vm, &gap, pointer)) return false;
        machine_note(vm->machine, "array-overrun", running_origin(vm),
                     "this writes past the end of a block from malloc, which has %u bytes, " ADVICE,
                     size);
        return true;
    }
    const Guard *guard = &vm->program->guards.items[origin - 1];
    if (!is_in_live_guard(vm, guard, pointer)) return false;
    machine_note(vm->machine, "array-overrun", running_origin(vm),
                 "this writes past the end of `%s[%u]`, " ADVICE, guard->name.chars, guard->length);
    return true;
}

void vm_check_guards(Vm *vm, uint32_t offset, uint32_t size) {
    const Origin *origins = vm->memory->origins;
    for (uint32_t word = offset / 4; 4 * word < offset + size; word++)
        if (UNLIKELY(is_guard(origins[word])) &&
            note_overrun(vm, origins[word], vm->program->base + 4 * word))
            return;
}
