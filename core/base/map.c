#include "base/map.h"

// FNV-1a, and never zero, which marks a free entry. Bit 5 is the case of a letter.
static uint32_t hash_key(const Map *map, Str key) {
    const uint32_t ignored = map->any_case ? 32 : 0;
    uint32_t hash = 2166136261U;
    for (uint32_t i = 0; i < key.length; i++)
        hash = (hash ^ ((uint8_t)key.chars[i] | ignored)) * 16777619U;
    return (hash ^ hash >> 15) | 1U << 31;
}

static MapEntry *find_entry(const Map *map, Str key, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->hash) return entry;
        if (entry->hash != hash) continue;
        if (map->any_case ? str_equal_any_case(entry->key, key) : str_equal(entry->key, key))
            return entry;
    }
}

static void grow(Map *map) {
    const Map old = *map;
    const uint32_t capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW_ARRAY(map->arena, MapEntry, capacity);
    map->capacity = capacity;
    for (const MapEntry *entry = old.entries; old.capacity && entry < old.entries + old.capacity;
         entry++)
        if (entry->hash) *find_entry(map, entry->key, entry->hash) = *entry;
}

void *map_get(const Map *map, Str key) {
    return map->capacity ? find_entry(map, key, hash_key(map, key))->value : nullptr;
}

void map_put(Map *map, Str key, void *value) {
    if (map->count * 3 >= map->capacity * 2) grow(map);
    const uint32_t hash = hash_key(map, key);
    MapEntry *entry = find_entry(map, key, hash);
    map->count += !entry->hash;
    *entry = (MapEntry){key, hash, value};
}
