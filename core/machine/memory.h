// A named memory. Its bytes lie in the order that the console's CPU sees.
//
// Every write path marks the pages that it touches, and sets origins if they are kept.
#pragma once

#include "base/bits.h"
#include "base/origin.h"

enum { PAGE_SHIFT = 12, PAGE_BYTES = 1 << PAGE_SHIFT };

// A write sets all of a page's bits, and each reader clears its own.
enum { DIRTY_SNAPSHOT = 1, DIRTY_CACHE = 2, DIRTY_ALL = 0xff };

// Bytes that may be read past the end, so that a vector load needs no test.
enum { MEMORY_SLACK = 64 };

typedef struct {
    const char *name;
    uint32_t size;
    // There is one origin for each 1 << origin_shift bytes, and none if this is 0.
    uint32_t origin_shift;
    // Most runs never use it, so `bytes` is nullptr until machine_need_memory.
    bool on_demand;
    // Called after a write from outside the chips: a program's image, or the API. May be nullptr.
    void (*loaded)(void *chip, uint32_t address, uint32_t size);
    void *chip;
    // A chip's own records: snapshots keep them, but users do not see them.
    bool is_private;

    uint8_t *bytes;
    uint8_t *dirty;
    // Null in a machine that only plays.
    Origin *origins;
} Memory;

static inline uint32_t memory_page_count(const Memory *memory) {
    return (memory->size + PAGE_BYTES - 1) >> PAGE_SHIFT;
}

// The range must lie inside the memory.
static inline void memory_mark(Memory *memory, uint32_t address, uint32_t size) {
    if (!size) return;
    for (uint32_t page = address >> PAGE_SHIFT; page <= (address + size - 1) >> PAGE_SHIFT; page++)
        memory->dirty[page] = DIRTY_ALL;
}

static inline Origin memory_origin(const Memory *memory, uint32_t address) {
    return memory->origins ? memory->origins[address >> memory->origin_shift] : ORIGIN_NONE;
}

// Marks a range that has been written, and records who wrote it.
void memory_wrote(Memory *memory, uint32_t address, uint32_t size, Origin origin);
// Copies as a DMA does: origins travel with the bytes. The ranges may overlap.
void memory_copy(Memory *to, uint32_t to_address, const Memory *from, uint32_t from_address,
                 uint32_t size);
