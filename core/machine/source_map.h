// Turns origins into places in the source.
#pragma once

#include "base/diagnostics.h"
#include "base/origin.h"

typedef struct {
    uint32_t address;
    Position position;
} SourceRange;

// A range runs from its address to the next one's.
typedef struct {
    LIST(SourceRange) units[UNIT_COUNT];
} SourceMap;

// Code from `start` on comes from `position`. Adding in order of address is fastest.
void source_map_add(SourceMap *map, Arena *arena, Origin start, Position position);
// An origin for data that is declared at `position`.
Origin source_map_add_data(SourceMap *map, Arena *arena, Position position);
// A zeroed Position if the origin has no line.
Position source_map_find(const SourceMap *map, Origin origin);
