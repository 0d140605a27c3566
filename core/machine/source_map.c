#include "machine/source_map.h"

#include <string.h>

// How many of the unit's ranges start at or before the origin.
static uint32_t ranges_up_to(const SourceMap *map, Origin origin) {
    const Unit unit = origin_unit(origin);
    uint32_t low = 0, high = map->units[unit].count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (map->units[unit].items[middle].address <= origin_address(origin)) low = middle + 1;
        else high = middle;
    }
    return low;
}

void source_map_add(SourceMap *map, Arena *arena, Origin start, SourceSite site) {
    const Unit unit = origin_unit(start);
    const uint32_t index = ranges_up_to(map, start);
    const SourceRange range = {origin_address(start), site};
    LIST_PUSH(arena, map->units[unit], range);
    SourceRange *place = &map->units[unit].items[index];
    memmove(place + 1, place, (map->units[unit].count - 1 - index) * sizeof *place);
    *place = range;
}

Origin source_map_add_data(SourceMap *map, Arena *arena, Position position) {
    const uint32_t count = map->units[UNIT_DATA].count;
    if (count) {
        const Position last = map->units[UNIT_DATA].items[count - 1].site.position;
        if (same_line(last, position)) return origin_at(UNIT_DATA, count - 1);
    }
    LIST_PUSH(arena, map->units[UNIT_DATA], (SourceRange){count, {position}});
    return origin_at(UNIT_DATA, count);
}

SourceSite source_map_find_site(const SourceMap *map, Origin origin) {
    const uint32_t count = ranges_up_to(map, origin);
    return count ? map->units[origin_unit(origin)].items[count - 1].site : (SourceSite){};
}
