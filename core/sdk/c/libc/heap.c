// Free blocks wait in lists by size. Neighbours are joined only when the heap is full.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { IN_USE = 0x55534544, FREE = 0x46524545, ALIGNMENT = 16, LARGEST = 1 << 28, TRIES = 4 };

typedef struct Block {
    int guard; // never used, so that a store to it shows that the block before has been overrun
    union {
        struct Block *next; // while it is free
        size_t asked;       // while it is in use: the size before rounding
    };
    size_t size;
    int mark;
} Block;

static Block *lists[32], *top;

static Block *after(Block *block) {
    return (Block *)((char *)(block + 1) + block->size);
}

static Block **list_for(size_t size) {
    Block **list = lists;
    for (; size > ALIGNMENT; size /= 2) list++;
    return list;
}

static void release(Block *block) {
    Block **list = list_for(block->size);
    block->mark = FREE;
    if (after(block) == top) top = block;
    else block->next = *list, *list = block;
}

// Returns the part after the first `size` bytes.
static Block *split(Block *block, size_t size) {
    const size_t rest = block->size - size - sizeof(Block);
    block->size = size;
    after(block)->size = rest;
    after(block)->mark = IN_USE;
    return after(block);
}

static Block *take(size_t size, int tries) {
    for (Block **list = list_for(size); list < lists + 26; list++) {
        int left = tries;
        for (Block **link = list; *link && left--; link = &(*link)->next) {
            Block *block = *link;
            if (block->size < size) continue;
            *link = block->next;
            if (block->size > size + sizeof(Block)) release(split(block, size));
            return block;
        }
    }
    Block *block = top;
    if (!__microcade_reach((char *)(block + 1) + size)) return NULL;
    block->size = size;
    top = after(block);
    return block;
}

static void join_neighbours(void) {
    memset(lists, 0, sizeof lists);
    for (Block *block = __microcade_heap(); block < top; block = after(block)) {
        if (block->mark != FREE) continue;
        while (after(block) < top && after(block)->mark == FREE)
            block->size += sizeof(Block) + after(block)->size;
        release(block);
    }
}

static void *hand_out(Block *block, size_t asked) {
    block->asked = asked;
    return __microcade_guard(block + 1);
}

void *malloc(size_t asked) {
    if (!top) top = __microcade_heap();
    const size_t size = asked < LARGEST ? (asked + ALIGNMENT - 1) & -ALIGNMENT : LARGEST;
    Block *block = take(size, TRIES);
    if (!block) join_neighbours(), block = take(size, -1);
    if (!block) return errno = ENOMEM, NULL;
    block->mark = IN_USE;
    return hand_out(block, asked);
}

static Block *block_of(void *pointer) {
    Block *block = (Block *)pointer - 1;
    if (block < (Block *)__microcade_heap() || block->mark != IN_USE)
        __microcade_fail("this block is not from malloc, was freed before, or was overwritten by "
                         "the one before it");
    return block;
}

void free(void *pointer) {
    if (pointer) release(block_of(pointer));
}

void *calloc(size_t count, size_t size) {
    void *pointer = malloc(size && count > LARGEST / size ? LARGEST : count * size);
    return pointer ? memset(pointer, 0, count * size) : NULL;
}

void *realloc(void *pointer, size_t size) {
    if (!pointer) return malloc(size);
    Block *block = block_of(pointer);
    if (size <= block->size) return hand_out(block, size);
    const size_t rounded = (size + ALIGNMENT - 1) & -ALIGNMENT;
    if (after(block) == top && size < LARGEST && __microcade_reach((char *)pointer + rounded)) {
        block->size = rounded;
        top = after(block);
        return hand_out(block, size);
    }
    void *moved = malloc(size);
    if (moved) memcpy(moved, pointer, block->size), release(block);
    return moved;
}

void *aligned_alloc(size_t alignment, size_t size) {
    if (alignment & (alignment - 1) || (alignment | size) >= LARGEST) return NULL;
    char *pointer = malloc(size + alignment);
    const size_t gap = alignment ? -(size_t)pointer % alignment : 0;
    if (gap) split(block_of(pointer), gap - sizeof(Block)), free(pointer);
    return pointer ? hand_out(block_of(pointer + gap), size) : NULL;
}

void *memalign(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

int posix_memalign(void **pointer, size_t alignment, size_t size) {
    return (*pointer = aligned_alloc(alignment, size)) ? 0 : ENOMEM;
}
