// A hash table from text to pointers.
#pragma once

#include "base/text.h"

typedef struct {
    Str key;
    uint32_t hash;
    void *value;
} MapEntry;

// Start one as `(Map){.arena = arena}`. Keys are borrowed, and must outlive the map.
typedef struct {
    Arena *arena;
    bool any_case;
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

// Null if the key is absent.
void *map_get(const Map *map, Str key);
// Putting nullptr removes the key.
void map_put(Map *map, Str key, void *value);
