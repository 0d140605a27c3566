// Characters that pasting brings into code: those that only look like plain ones, and those that
// cannot be seen.
#pragma once

#include "base/text.h"

typedef struct {
    uint32_t length; // in bytes; 0 if there is no stray
    bool is_blank;   // a kind of space, which does as well as a plain one
    char plain;      // what it looks like; 0 if it cannot be seen
} Stray;

// Whether a stray can start with this byte.
static inline bool may_be_stray(char c) {
    return (uint8_t)c >= 0x7f || (c < ' ' && (c < '\t' || c > '\r'));
}

// The one at `at` in `text`.
Stray find_stray(Str text, uint32_t at);
// Names the stray that `text` starts with, which is no blank, and says what to do.
const char *stray_message(Arena *arena, Str text);
