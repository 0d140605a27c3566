#include "base/arena.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, CHUNK_SIZE = 64 << 10, LARGE_PIECE = CHUNK_SIZE / 4 };

struct ArenaChunk {
    ArenaChunk *previous;
    uint8_t bytes[];
};

[[noreturn]] static void give_up(const Arena *arena) {
    assert(arena->escape);
    longjmp(*arena->escape, 1);
}

static uint8_t *add_chunk(Arena *arena, size_t size) {
    if (arena->limit && size > arena->limit - arena->reserved) give_up(arena);
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size + ALIGNMENT);
    if (!chunk) give_up(arena);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->reserved += size;
    return chunk->bytes + -(uintptr_t)chunk->bytes % ALIGNMENT;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > INT32_MAX) give_up(arena);
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > arena->left) {
        if (size >= LARGE_PIECE) return add_chunk(arena, size);
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->left = CHUNK_SIZE;
    }
    void *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

void *arena_alloc_array(Arena *arena, size_t count, size_t size) {
    if (size && count > INT32_MAX / size) give_up(arena);
    return arena_alloc(arena, count * size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_grow_list(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    const uint32_t grown = *capacity ? *capacity * 2 : 4;
    void *moved = arena_alloc_array(arena, grown, item_size);
    if (*capacity) memcpy(moved, items, *capacity * item_size);
    *capacity = grown;
    return moved;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){.limit = arena->limit, .escape = arena->escape};
}
