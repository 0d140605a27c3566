// Finds the name that a mistyped one may have meant.
#pragma once

#include "lang/build.h"

// Start one as `(Suggestion){name}`, and offer it the names that exist.
typedef struct {
    Str wanted, best;
    uint32_t distance, tries;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Str name);
void suggestion_offer_keys(Suggestion *suggestion, const Map *map);
// "; did you mean `name`?", or "".
const char *did_you_mean(Arena *arena, const Suggestion *suggestion);
// The same, for a path that no file has.
const char *suggest_file(Build *build, Str path);
