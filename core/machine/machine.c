// A machine's life: how it is put together, started, run and freed.
#include "machine/machine.h"

#include <assert.h>
#include <stdlib.h>

#include "machine/guard.h"

enum { MACHINE_MEMORY_LIMIT = 256 << 20 };

void machine_add_state(Machine *machine, StateBlock block) {
    LIST_PUSH(&machine->arena, machine->blocks, block);
}

void machine_need_memory(Machine *machine, Memory *memory) {
    if (memory->bytes) return;
    const uint32_t size = memory_page_count(memory) * PAGE_BYTES;
    if (machine->keep_origins && memory->origin_shift)
        memory->origins = NEW_ARRAY(&machine->arena, Origin, size >> memory->origin_shift);
    memory->bytes = arena_alloc(&machine->arena, size + MEMORY_SLACK);
}

Memory *machine_add_memory(Machine *machine, Memory memory) {
    Memory *added = arena_copy(&machine->arena, &memory, sizeof memory);
    added->dirty = arena_alloc(&machine->arena, memory_page_count(added) + 1);
    if (!added->on_demand) machine_need_memory(machine, added);
    LIST_PUSH(&machine->arena, machine->memories, added);
    return added;
}

void machine_grow_memory(Machine *machine, Memory *memory, uint32_t size) {
    Memory grown = *memory;
    grown.size = size;
    grown.bytes = nullptr;
    grown.dirty = arena_alloc(&machine->arena, memory_page_count(&grown) + 1);
    machine_need_memory(machine, &grown);
    memcpy(grown.bytes, memory->bytes, memory->size);
    if (grown.origins)
        memcpy(grown.origins, memory->origins,
               (memory->size >> memory->origin_shift) * sizeof(Origin));
    *memory = grown;
}

void machine_add_register(Machine *machine, Register entry) {
    LIST_PUSH(&machine->arena, machine->registers, entry);
}

void machine_add_registers(Machine *machine, Register entry, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Register numbered = entry;
        numbered.index += i;
        numbered.name = str_format(&machine->arena, "%s%u", entry.name, numbered.index).chars;
        if (entry.storage) numbered.storage = (uint8_t *)entry.storage + (size_t)i * entry.bytes;
        machine_add_register(machine, numbered);
    }
}

void machine_add_port(Machine *machine, Port port) {
    LIST_PUSH(&machine->arena, machine->ports, port);
}

Memory *machine_find_memory(const Machine *machine, const char *name) {
    for (uint32_t i = 0; i < machine->memories.count; i++)
        if (strcmp(machine->memories.items[i]->name, name) == 0) return machine->memories.items[i];
    return nullptr;
}

static void load_image(Machine *machine, const Image *image) {
    Memory *memory = machine_find_memory(machine, image->memory);
    assert(memory && image->address + image->size <= memory->size);
    if (!image->size) return;
    machine_need_memory(machine, memory);
    memcpy(memory->bytes + image->address, image->bytes, image->size);
    memory_mark(memory, image->address, image->size);
    if (memory->origins && image->origins) {
        const uint32_t words = ((image->size - 1) >> memory->origin_shift) + 1;
        memcpy(memory->origins + (image->address >> memory->origin_shift), image->origins,
               words * sizeof(Origin));
    }
    if (memory->loaded) memory->loaded(memory->chip, image->address, image->size);
}

static void power_on(Machine *machine, void *) {
    machine_add_state(machine, (StateBlock){&machine->state, .size = sizeof machine->state});
    machine->board->power_on(machine);
    if (!machine->program) return;
    for (uint32_t i = 0; i < machine->program->images.count; i++)
        load_image(machine, &machine->program->images.items[i]);
    machine->board->start(machine);
}

Machine *machine_new(const Board *board, Program *program, bool keep_origins) {
    Machine *machine = calloc(1, sizeof *machine);
    if (!machine) return nullptr;
    machine->arena = (Arena){.limit = MACHINE_MEMORY_LIMIT, .escape = &machine->escape};
    machine->output.arena = &machine->arena;
    machine->board = board;
    machine->program = program;
    machine->keep_origins = keep_origins;
    if (program) program->users++;
    if (machine_guard(machine, power_on, nullptr)) return machine;
    mc_machine_free(machine);
    return nullptr;
}

mc_machine *mc_machine_start(mc_program *program, bool keep_origins) {
    return mc_program_ok(program) ? machine_new(program->board, program, keep_origins) : nullptr;
}

void mc_machine_free(mc_machine *machine) {
    if (!machine) return;
    mc_snapshot_free(machine->base);
    mc_program_free(machine->program);
    arena_free(&machine->arena);
    free(machine);
}

static void run_frame(Machine *machine, void *) {
    machine->board->run_frame(machine);
}

bool mc_machine_run_frame(mc_machine *machine) {
    if (machine->state.failed || !machine->program) return false;
    machine_guard(machine, run_frame, nullptr);
    machine->state.frame += !machine->state.failed;
    return !machine->state.failed;
}

uint32_t mc_machine_frame(const mc_machine *machine) {
    return machine->state.frame;
}

double mc_machine_frame_rate(const mc_machine *machine) {
    return machine->frame_rate;
}

static void read_picture(Machine *machine, void *picture) {
    *(mc_picture *)picture = machine->board->picture(machine);
}

mc_picture mc_machine_picture(mc_machine *machine) {
    mc_picture picture = {};
    if (machine->board->picture) machine_guard(machine, read_picture, &picture);
    return picture;
}

const char *mc_machine_button(const mc_machine *machine, uint32_t bit) {
    return bit < COUNT_OF(machine->board->buttons) ? machine->board->buttons[bit] : nullptr;
}

void mc_machine_set_pad(mc_machine *machine, uint32_t buttons) {
    machine->state.pad = buttons;
}

mc_bytes mc_machine_take_output(mc_machine *machine) {
    const mc_bytes output = {(const uint8_t *)machine->output.chars, machine->output.length};
    machine->output.length = 0;
    return output;
}
