// A snapshot is a copy of each chip's state, and a table of the memories' pages. Pages are shared
// between snapshots and counted, so each costs only what has changed since the one before.
#include <stdlib.h>

#include "base/simd.h"
#include "machine/machine.h"

// The bytes are followed by their origins, if the memory keeps them.
typedef struct {
    uint32_t users;
    uint8_t bytes[];
} Page;

struct mc_snapshot {
    uint32_t users, page_count;
    uint8_t *state;
    Page *pages[]; // null for a page that has never been written
};

static size_t origin_bytes_per_page(const Memory *memory) {
    return memory->origins ? (PAGE_BYTES >> memory->origin_shift) * sizeof(Origin) : 0;
}

// Much of a picture is drawn anew in each frame just as it was.
static bool is_unchanged(const Memory *memory, size_t number, const Page *page) {
    const size_t origin_bytes = origin_bytes_per_page(memory);
    if (!(memory->dirty[number] & DIRTY_SNAPSHOT)) return true;
    return page && same_vectors(page->bytes, memory->bytes + number * PAGE_BYTES, PAGE_BYTES) &&
           (!origin_bytes ||
            same_vectors(page->bytes + PAGE_BYTES,
                         (uint8_t *)memory->origins + number * origin_bytes, origin_bytes));
}

static Page *save_page(const Memory *memory, size_t number) {
    const size_t origin_bytes = origin_bytes_per_page(memory);
    Page *page = malloc(sizeof *page + PAGE_BYTES + origin_bytes);
    if (!page) return nullptr;
    page->users = 0;
    memcpy(page->bytes, memory->bytes + number * PAGE_BYTES, PAGE_BYTES);
    if (origin_bytes)
        memcpy(page->bytes + PAGE_BYTES, (uint8_t *)memory->origins + number * origin_bytes,
               origin_bytes);
    return page;
}

static void copy_or_clear(uint8_t *to, const uint8_t *from, size_t size) {
    if (from) memcpy(to, from, size);
    else memset(to, 0, size);
}

static void restore_page(Memory *memory, size_t number, const Page *page) {
    const size_t origin_bytes = origin_bytes_per_page(memory);
    copy_or_clear(memory->bytes + number * PAGE_BYTES, page ? page->bytes : nullptr, PAGE_BYTES);
    if (origin_bytes)
        copy_or_clear((uint8_t *)memory->origins + number * origin_bytes,
                      page ? page->bytes + PAGE_BYTES : nullptr, origin_bytes);
    memory->dirty[number] = DIRTY_ALL & ~DIRTY_SNAPSHOT;
}

static Page *base_page(const Machine *machine, uint32_t index) {
    return machine->base ? machine->base->pages[index] : nullptr;
}

static void set_base(Machine *machine, mc_snapshot *snapshot) {
    snapshot->users++;
    mc_snapshot_free(machine->base);
    machine->base = snapshot;
}

static mc_snapshot *allocate_snapshot(const Machine *machine) {
    uint32_t page_count = 0;
    size_t state_size = 0;
    for (uint32_t i = 0; i < machine->memories.count; i++)
        page_count += memory_page_count(machine->memories.items[i]);
    for (uint32_t i = 0; i < machine->blocks.count; i++)
        state_size += machine->blocks.items[i].size;
    mc_snapshot *snapshot = calloc(1, sizeof *snapshot + page_count * sizeof(Page *) + state_size);
    if (!snapshot) return nullptr;
    snapshot->users = 1;
    snapshot->page_count = page_count;
    snapshot->state = (uint8_t *)&snapshot->pages[page_count];
    return snapshot;
}

static bool save_pages(const Machine *machine, mc_snapshot *snapshot) {
    for (uint32_t i = 0, index = 0; i < machine->memories.count; i++) {
        const Memory *memory = machine->memories.items[i];
        for (uint32_t number = 0; number < memory_page_count(memory); number++, index++) {
            Page *page = base_page(machine, index);
            if (!is_unchanged(memory, number, page)) {
                page = save_page(memory, number);
                if (!page) return false;
            }
            if (page) page->users++;
            snapshot->pages[index] = page;
        }
    }
    return true;
}

mc_snapshot *mc_snapshot_take(mc_machine *machine) {
    mc_snapshot *snapshot = allocate_snapshot(machine);
    if (!snapshot || !save_pages(machine, snapshot)) {
        mc_snapshot_free(snapshot);
        return nullptr;
    }
    for (uint32_t i = 0; i < machine->memories.count; i++) {
        Memory *memory = machine->memories.items[i];
        for (uint32_t number = 0; number < memory_page_count(memory); number++)
            memory->dirty[number] &= ~DIRTY_SNAPSHOT;
    }
    uint8_t *state = snapshot->state;
    for (uint32_t i = 0; i < machine->blocks.count; i++) {
        memcpy(state, machine->blocks.items[i].bytes, machine->blocks.items[i].size);
        state += machine->blocks.items[i].size;
    }
    set_base(machine, snapshot);
    return snapshot;
}

void mc_snapshot_restore(mc_machine *machine, mc_snapshot *snapshot) {
    for (uint32_t i = 0, index = 0; i < machine->memories.count; i++) {
        Memory *memory = machine->memories.items[i];
        for (uint32_t number = 0; number < memory_page_count(memory); number++, index++)
            if (memory->dirty[number] & DIRTY_SNAPSHOT ||
                base_page(machine, index) != snapshot->pages[index])
                restore_page(memory, number, snapshot->pages[index]);
    }
    const uint8_t *state = snapshot->state;
    for (uint32_t i = 0; i < machine->blocks.count; i++) {
        memcpy(machine->blocks.items[i].bytes, state, machine->blocks.items[i].size);
        state += machine->blocks.items[i].size;
    }
    for (uint32_t i = 0; i < machine->blocks.count; i++) {
        const StateBlock *block = &machine->blocks.items[i];
        if (block->restored) block->restored(block->chip);
    }
    set_base(machine, snapshot);
}

size_t snapshot_own_bytes(const Machine *machine, const mc_snapshot *snapshot,
                          const mc_snapshot *other) {
    size_t bytes = 0;
    for (uint32_t i = 0, index = 0; i < machine->memories.count; i++) {
        const Memory *memory = machine->memories.items[i];
        for (uint32_t number = 0; number < memory_page_count(memory); number++, index++)
            if (snapshot->pages[index] != other->pages[index])
                bytes += PAGE_BYTES + origin_bytes_per_page(memory);
    }
    return bytes;
}

void mc_snapshot_free(mc_snapshot *snapshot) {
    if (!snapshot || --snapshot->users) return;
    for (uint32_t i = 0; i < snapshot->page_count; i++)
        if (snapshot->pages[i] && --snapshot->pages[i]->users == 0) free(snapshot->pages[i]);
    free(snapshot);
}
