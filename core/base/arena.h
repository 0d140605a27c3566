// Memory that is handed out in pieces and freed all at once, and lists that grow in it.
#pragma once

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and has no limit. When its limit is passed or the host has no more
// memory, an allocation jumps to `escape`, so no caller checks for nullptr.
typedef struct {
    ArenaChunk *chunks;
    uint8_t *next;
    size_t left, reserved, limit;
    jmp_buf *escape;
} Arena;

// Zeroed memory, aligned to 16 bytes.
void *arena_alloc(Arena *arena, size_t size);
void *arena_alloc_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
// Frees everything. The arena can be used again.
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc_array(arena, count, sizeof(Type)))

// A zeroed LIST is empty. Pushing may move the items, so keep indices and not pointers.
#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

#define LIST_PUSH(arena, list, ...)                                                           \
    do {                                                                                      \
        if ((list).count == (list).capacity)                                                  \
            (list).items =                                                                    \
                arena_grow_list(arena, (list).items, &(list).capacity, sizeof *(list).items); \
        (list).items[(list).count] = (__VA_ARGS__);                                           \
        (list).count++;                                                                       \
    } while (0)

void *arena_grow_list(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);
