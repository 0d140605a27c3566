// What was meant: by a mistyped name, or by a character that only looks like a plain one.
#pragma once

#include "base/map.h"

// Start one as `(Suggestion){name}`, and offer it the names that exist.
typedef struct {
    Str wanted, best;
    uint32_t distance, tries;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Str name);
void suggestion_offer_keys(Suggestion *suggestion, const Map *map);
// "; did you mean `name`?", or "".
const char *did_you_mean(Arena *arena, const Suggestion *suggestion);

// What word processors and web pages put in place of plain characters.
typedef struct {
    const char *bytes;
    const char *name, *plain; // both NULL for a kind of space, which needs no message
} Lookalike;

// The one that `text` starts with, or NULL.
const Lookalike *find_lookalike(Str text);
