// Registers, memories and ports, reached by name.
#include "machine/guard.h"

static const Register *find_register(const Machine *machine, const char *name) {
    for (uint32_t i = 0; i < machine->registers.count; i++)
        if (strcmp(machine->registers.items[i].name, name) == 0)
            return &machine->registers.items[i];
    return nullptr;
}

static const Port *find_port(const Machine *machine, const char *name) {
    for (uint32_t i = 0; i < machine->ports.count; i++)
        if (strcmp(machine->ports.items[i].name, name) == 0) return &machine->ports.items[i];
    return nullptr;
}

bool mc_machine_has(const mc_machine *machine, const char *name) {
    return find_register(machine, name) || machine_find_memory(machine, name) ||
           find_port(machine, name);
}

void *machine_chip_with(const Machine *machine, const char *name) {
    const Register *found = find_register(machine, name);
    return found ? found->chip : find_port(machine, name)->chip;
}

uint32_t machine_word(Machine *machine, const char *name) {
    mc_value value = {};
    mc_machine_get(machine, name, &value);
    return value.words[0];
}

const char *mc_machine_register_name(const mc_machine *machine, uint32_t index, uint32_t *bits) {
    if (index >= machine->registers.count) return nullptr;
    *bits = machine->registers.items[index].bits;
    return machine->registers.items[index].name;
}

const char *mc_machine_memory_name(const mc_machine *machine, uint32_t index, uint32_t *size) {
    for (uint32_t i = 0; i < machine->memories.count; i++) {
        const Memory *memory = machine->memories.items[i];
        if (memory->is_private || index--) continue;
        *size = memory->size;
        return memory->name;
    }
    return nullptr;
}

static mc_value keep_bits(mc_value value, uint32_t bits) {
    for (uint32_t word = 0; word < COUNT_OF(value.words); word++) {
        const int32_t kept = clamp((int32_t)(bits - 32 * word), 0, 32);
        value.words[word] &= (uint32_t)((1ULL << kept) - 1);
    }
    return value;
}

bool mc_machine_get(mc_machine *machine, const char *name, mc_value *value) {
    const Register *found = find_register(machine, name);
    if (!found) return false;
    *value = (mc_value){};
    if (found->get) *value = found->get(found->chip, found->index);
    else memcpy(value->words, found->storage, found->bytes);
    *value = keep_bits(*value, found->bits);
    return true;
}

bool mc_machine_set(mc_machine *machine, const char *name, mc_value value) {
    const Register *found = find_register(machine, name);
    if (!found || !(found->set || found->storage)) return false;
    value = keep_bits(value, found->bits);
    if (found->set) found->set(found->chip, found->index, value);
    else memcpy(found->storage, value.words, found->bytes);
    return true;
}

static void need_memory(Machine *machine, void *memory) {
    machine_need_memory(machine, memory);
}

static Memory *usable_memory(Machine *machine, const char *name) {
    Memory *memory = machine_find_memory(machine, name);
    return memory && (memory->bytes || machine_guard(machine, need_memory, memory)) ? memory
                                                                                    : nullptr;
}

bool mc_machine_memory(mc_machine *machine, const char *name, mc_bytes *content) {
    const Memory *memory = usable_memory(machine, name);
    if (memory) *content = (mc_bytes){memory->bytes, memory->size};
    return memory != nullptr;
}

bool mc_machine_load(mc_machine *machine, const char *name, uint32_t address, const void *bytes,
                     uint32_t size) {
    Memory *memory = usable_memory(machine, name);
    if (!memory || address > memory->size || size > memory->size - address) return false;
    if (!size) return true;
    memcpy(memory->bytes + address, bytes, size);
    memory_wrote(memory, address, size, ORIGIN_NONE);
    if (memory->loaded) memory->loaded(memory->chip, address, size);
    return true;
}

bool mc_machine_origin(mc_machine *machine, const char *name, uint32_t address,
                       mc_position *position) {
    const Memory *memory = machine_find_memory(machine, name);
    if (!memory || address >= memory->size || !machine->program) return false;
    const Position found =
        source_map_find(&machine->program->source_map, memory_origin(memory, address));
    *position = program_position(machine->program, found);
    return found.file != 0;
}

typedef struct {
    const Port *port;
    const uint8_t *bytes;
    uint32_t count;
} PortCall;

static void feed_port(Machine *, void *argument) {
    const PortCall *call = argument;
    call->port->feed(call->port->chip, call->bytes, call->count);
}

static void run_port(Machine *, void *argument) {
    const PortCall *call = argument;
    call->port->run(call->port->chip, call->count);
}

bool mc_machine_feed(mc_machine *machine, const char *port, const void *bytes, uint32_t size) {
    PortCall call = {find_port(machine, port), bytes, size};
    return call.port && call.port->feed && machine_guard(machine, feed_port, &call) &&
           !machine->state.failed;
}

bool mc_machine_run(mc_machine *machine, const char *what, uint32_t count) {
    PortCall call = {find_port(machine, what), nullptr, count};
    return call.port && call.port->run && machine_guard(machine, run_port, &call) &&
           !machine->state.failed;
}
