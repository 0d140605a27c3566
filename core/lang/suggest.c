#include "lang/suggest.h"

#include "base/bits.h"
#include "lang/strays.h"

enum { LONGEST_NAME = 48, TRY_LIMIT = 4000 };

// Insertions, deletions, replacements and swaps of neighbours, whatever the case.
static uint32_t edit_distance(Str a, Str b) {
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (uint32_t i = 0; i <= a.length; i++)
        for (uint32_t j = 0; j <= b.length; j++) {
            cost[i][j] = i + j;
            if (!i || !j) continue;
            const char x = ascii_lower(a.chars[i - 1]), y = ascii_lower(b.chars[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (x != y));
            if (i > 1 && j > 1 && x == ascii_lower(b.chars[j - 2]) &&
                y == ascii_lower(a.chars[i - 2]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a.length][b.length];
}

// Ties go to the first in the alphabet, since the order of offers may depend on the cache.
static bool is_better(const Suggestion *suggestion, Str name, uint32_t distance) {
    const Str best = suggestion->best;
    if (!best.length || distance != suggestion->distance)
        return !best.length || distance < suggestion->distance;
    return str_compare(name, best) < 0;
}

void suggestion_offer(Suggestion *suggestion, Str name) {
    const Str wanted = suggestion->wanted;
    const uint32_t allowed = MIN(wanted.length / 3, 2), longer = MAX(name.length, wanted.length);
    if (longer > LONGEST_NAME || longer - MIN(name.length, wanted.length) > allowed ||
        str_equal(name, wanted) || suggestion->tries++ > TRY_LIMIT)
        return;
    const uint32_t distance = edit_distance(wanted, name);
    if (distance <= allowed && is_better(suggestion, name, distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

void suggestion_offer_keys(Suggestion *suggestion, const Map *map) {
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value) suggestion_offer(suggestion, map->entries[i].key);
}

const char *did_you_mean(Arena *arena, const Suggestion *suggestion) {
    if (!suggestion->best.length) return "";
    return str_format(arena, "; did you mean `%.*s`?", STR_ARG(suggestion->best)).chars;
}

const char *suggest_file(Build *build, Str path) {
    for (uint32_t at = 0; at < path.length; at++) {
        const Stray stray = find_stray(path, at);
        if (stray.length && !stray.is_blank && !stray.plain)
            return str_format(build->scratch, "; the name holds the invisible character U+%04X",
                              str_take_character(&(Str){path.chars + at, path.length - at}))
                .chars;
    }
    Suggestion nearest = {path};
    for (uint32_t id = 1; id < build->program->files.count; id++)
        suggestion_offer(&nearest, build_file(build, id)->name);
    return did_you_mean(build->scratch, &nearest);
}
