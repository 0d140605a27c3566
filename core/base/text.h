// Slices of text, and text that grows in an arena.
#pragma once

#include <stdarg.h>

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

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

static inline bool ascii_is_word_part(char c) {
    return ascii_is_letter(c) || ascii_is_digit(c) || c == '_';
}

// Letters go on from 10. Anything else is 36, which no base has.
static inline uint32_t digit_value(char c) {
    return ascii_is_digit(c)    ? (uint32_t)(c - '0')
           : ascii_is_letter(c) ? (uint32_t)((c | 32) - 'a' + 10)
                                : 36;
}

static inline Str str_slice(Str str, uint32_t start, uint32_t end) {
    return (Str){start ? str.chars + start : str.chars, end - start};
}

// The character that a backslash makes of this one: a line feed of 'n', and of most themselves.
char ascii_escape(char c);

Str str_from(const char *terminated);
// The copy is followed by a terminator.
Str str_copy(Arena *arena, Str str);
bool str_equal(Str a, Str b);
// By bytes, as strcmp does.
int str_compare(Str a, Str b);
bool str_equal_any_case(Str a, Str b);
// The same for a terminated word.
bool str_is_any_case(Str str, const char *word);
bool str_starts_with(Str str, Str prefix);
bool str_ends_with_any_case(Str str, Str suffix);
PRINTF_LIKE(2) Str str_format(Arena *arena, const char *format, ...);
// At most so many bytes of UTF-8, ending between characters.
Str str_cut(Str str, uint32_t most);
// Takes one character of UTF-8, or one byte of anything else, from the start of `text`.
uint32_t str_take_character(Str *text);
// Takes as many digits of the base as there are, up to `most`, and gives their value.
uint32_t str_take_digits(Str *text, uint32_t base, uint32_t most);

// Start one as `(Text){.arena = arena}`. Once it holds anything, a terminator follows.
typedef struct {
    Arena *arena;
    char *chars;
    uint32_t length, capacity;
} Text;

// Adds `length` characters for the caller to fill in, and returns their place.
char *text_extend(Text *text, uint32_t length);
void text_add(Text *text, Str str);
void text_add_char(Text *text, char c);
PRINTF_LIKE(2) void text_format(Text *text, const char *format, ...);
void text_vformat(Text *text, const char *format, va_list arguments);
// Always terminated.
Str text_str(const Text *text);
