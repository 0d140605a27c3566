// When an initialiser turns to another member of a union, what it gave the earlier one is dropped.
// Choices travel in the list of stores, so that a range repeats them too.
#pragma once

#include "lang/c/tree.h"

// Marks that the stores after it go to the member at `index`.
Store union_choice(const Type *type, uint32_t offset, uint32_t index, Position position);
// Turns each mark that changes a union's member into a store of zeroes, and removes the others.
void settle_union_choices(Arena *arena, Stores *stores);
