// Segmented addresses, and what a bad one is told.
#include <stdlib.h>

#include "n64/gbi/checks.h"

// Below this lie a console's exception vectors, and nothing of a program's.
enum { LOWEST_ADDRESS = 0x400 };

static int compare_addresses(const void *a, const void *b) {
    const Symbol *left = *(const Symbol *const *)a, *right = *(const Symbol *const *)b;
    if (left->address != right->address) return left->address < right->address ? -1 : 1;
    return left < right ? -1 : 1;
}

void gbi_index_variables(Gbi *gbi) {
    const Program *program = gbi->machine->program;
    if (!program) return;
    gbi->variables = NEW_ARRAY(&gbi->machine->arena, const Symbol *, program->symbols.count + 1);
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        if (symbol->size && symbol->memory && strcmp(symbol->memory, gbi->rdram->name) == 0)
            gbi->variables[gbi->variable_count++] = symbol;
    }
    qsort((void *)gbi->variables, gbi->variable_count, sizeof *gbi->variables, compare_addresses);
}

const Symbol *gbi_variable_at(const Gbi *gbi, uint32_t address) {
    for (uint32_t low = 0, high = gbi->variable_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const Symbol *symbol = gbi->variables[middle];
        if (address < symbol->address) high = middle;
        else if (address - symbol->address >= symbol->size) low = middle + 1;
        else return symbol;
    }
    return nullptr;
}

bool gbi_resolve(Gbi *gbi, uint32_t pointer, uint32_t size, uint32_t *address) {
    const uint32_t segment = pointer >> 24 & (SEGMENTS - 1);
    const bool has_program = gbi->machine->program;
    *address = (gbi->state.segments[segment] + pointer) & 0xffffff;
    if (has_program && segment && !(gbi->state.segments_set >> segment & 1))
        GBI_FAIL(gbi,
                 "the pointer 0x%08x is in segment %u, which gSPSegment has not set in this frame",
                 pointer, segment);
    else if (has_program && *address < LOWEST_ADDRESS)
        GBI_FAIL(gbi, "the pointer 0x%08x is null or nearly so; pass the address of the data",
                 pointer);
    else if (size > RDRAM_BYTES || *address > RDRAM_BYTES - size)
        GBI_FAIL(gbi, "the data at the pointer 0x%08x does not lie inside the 8 MiB of RDRAM",
                 pointer);
    return !gbi->machine->state.failed;
}

Record gbi_fetch(Gbi *gbi, uint32_t pointer, uint32_t size) {
    uint32_t address;
    if (!gbi_resolve(gbi, pointer, size, &address)) return (Record){};
    if (gbi->machine->program) check_gbi_record(gbi, address, size);
    return (Record){gbi->rdram->bytes + (address & ~7U), address & ~7U};
}
