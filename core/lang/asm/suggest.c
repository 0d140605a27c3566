// Finds the name that a mistyped one was meant to be.
#include "lang/asm/asm.h"

enum { LONGEST_NAME = 48 };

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

void asm_offer(AsmSuggestion *suggestion, Str name) {
    const Str wanted = suggestion->wanted;
    const uint32_t allowed = MIN(wanted.length / 3, 2), longer = MAX(name.length, wanted.length);
    if (longer > LONGEST_NAME || longer - MIN(name.length, wanted.length) > allowed ||
        str_equal(name, wanted))
        return;
    const uint32_t distance = edit_distance(wanted, name);
    if (distance <= allowed && (!suggestion->best.length || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

void asm_offer_keys(AsmSuggestion *suggestion, const Map *map) {
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value) asm_offer(suggestion, map->entries[i].key);
}

void asm_offer_words(AsmSuggestion *suggestion, const Asm *as) {
    for (const AsmKeyword *keyword = as->syntax->keywords; keyword && keyword->name; keyword++)
        asm_offer(suggestion, str_from(keyword->name));
    asm_offer_keys(suggestion, &as->macros);
}

const char *asm_did_you_mean(Arena *arena, const AsmSuggestion *suggestion) {
    if (!suggestion->best.length) return "";
    return str_format(arena, "; did you mean `%.*s`?", STR_ARG(suggestion->best)).chars;
}
