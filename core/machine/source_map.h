// Turns origins into places in the source.
#pragma once

#include "base/diagnostics.h"
#include "base/origin.h"

// A place in the source, and the call of the macro that holds it: 1 more than its index, or 0.
typedef struct {
    Position position;
    uint32_t call;
} SourceSite;

// A range runs from its address to the next one's.
typedef struct {
    uint32_t address;
    SourceSite site;
} SourceRange;

typedef struct {
    LIST(SourceRange) units[UNIT_COUNT];
    LIST(SourceSite) calls;
} SourceMap;

// Code from `start` on comes from `site`. Adding in order of address is fastest.
void source_map_add(SourceMap *map, Arena *arena, Origin start, SourceSite site);
// An origin for data that is declared at `position`.
Origin source_map_add_data(SourceMap *map, Arena *arena, Position position);
// Zeroed if the origin has no line.
SourceSite source_map_find_site(const SourceMap *map, Origin origin);

static inline Position source_map_find(const SourceMap *map, Origin origin) {
    return source_map_find_site(map, origin).position;
}

// Zeroed outside macros.
static inline SourceSite source_map_caller(const SourceMap *map, SourceSite site) {
    return site.call ? map->calls.items[site.call - 1] : (SourceSite){};
}
