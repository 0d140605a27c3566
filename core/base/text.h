// Slices of text, and text that grows in an arena.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Borrowed bytes, with no terminator. Print one with "%.*s" and STR_ARG.
typedef struct {
    const char *chars;
    uint32_t length;
} Str;

#define STR(literal) ((Str){literal, sizeof(literal) - 1})
#define STR_ARG(str) (int)(str).length, (str).chars

static inline char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + 'a' - 'A') : c;
}

Str str_from(const char *terminated);
// The copy is followed by a terminator.
Str str_copy(Arena *arena, Str str);
Str str_slice(Str str, uint32_t start, uint32_t end);
bool str_equal(Str a, Str b);
bool str_equal_any_case(Str a, Str b);
bool str_starts_with(Str str, Str prefix);
bool str_ends_with_any_case(Str str, Str suffix);
PRINTF_LIKE(2) Str str_format(Arena *arena, const char *format, ...);

// Start one as `(Text){.arena = arena}`. Once it holds anything, a terminator follows.
typedef struct {
    Arena *arena;
    char *chars;
    uint32_t length, capacity;
} Text;

void text_add(Text *text, Str str);
void text_add_char(Text *text, char c);
PRINTF_LIKE(2) void text_format(Text *text, const char *format, ...);
void text_vformat(Text *text, const char *format, va_list arguments);
// Always terminated.
Str text_str(const Text *text);
