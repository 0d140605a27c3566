#include "machine/memory.h"

void memory_wrote(Memory *memory, uint32_t address, uint32_t size, Origin origin) {
    memory_mark(memory, address, size);
    if (!memory->origins || !size) return;
    const uint32_t last = (address + size - 1) >> memory->origin_shift;
    for (uint32_t word = address >> memory->origin_shift; word <= last; word++)
        memory->origins[word] = origin;
}

void memory_copy(Memory *to, uint32_t to_address, const Memory *from, uint32_t from_address,
                 uint32_t size) {
    memmove(to->bytes + to_address, from->bytes + from_address, size);
    memory_mark(to, to_address, size);
    if (!to->origins || !size) return;
    const uint32_t first = to_address >> to->origin_shift;
    const uint32_t last = (to_address + size - 1) >> to->origin_shift;
    const bool backwards = to_address > from_address;
    for (uint32_t i = 0; i <= last - first; i++) {
        const uint32_t word = backwards ? last - i : first + i;
        const uint32_t offset = MAX(word << to->origin_shift, to_address) - to_address;
        to->origins[word] = memory_origin(from, from_address + offset);
    }
}
