#include "base/text.h"

#include <stdio.h>
#include <string.h>

char ascii_escape(char c) {
    static const char letters[] = "abefnrtv", values[] = "\a\b\033\f\n\r\t\v";
    const char *letter = strchr(letters, c);
    return letter ? values[letter - letters] : c;
}

Str str_from(const char *terminated) {
    return (Str){terminated, (uint32_t)strlen(terminated)};
}

Str str_copy(Arena *arena, Str str) {
    char *copy = arena_alloc(arena, (size_t)str.length + 1);
    if (str.length) memcpy(copy, str.chars, str.length);
    return (Str){copy, str.length};
}

bool str_equal(Str a, Str b) {
    return a.length == b.length && (!a.length || memcmp(a.chars, b.chars, a.length) == 0);
}

int str_compare(Str a, Str b) {
    const uint32_t shorter = a.length < b.length ? a.length : b.length;
    const int order = shorter ? memcmp(a.chars, b.chars, shorter) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool str_equal_any_case(Str a, Str b) {
    if (a.length != b.length) return false;
    for (uint32_t i = 0; i < a.length; i++)
        if (ascii_lower(a.chars[i]) != ascii_lower(b.chars[i])) return false;
    return true;
}

bool str_is_any_case(Str str, const char *word) {
    for (uint32_t i = 0; i < str.length; i++)
        if (!word[i] || ascii_lower(str.chars[i]) != ascii_lower(word[i])) return false;
    return !word[str.length];
}

bool str_starts_with(Str str, Str prefix) {
    return str.length >= prefix.length && str_equal(str_slice(str, 0, prefix.length), prefix);
}

bool str_ends_with_any_case(Str str, Str suffix) {
    return str.length >= suffix.length &&
           str_equal_any_case(str_slice(str, str.length - suffix.length, str.length), suffix);
}

Str str_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_str(&text);
}

Str str_cut(Str str, uint32_t most) {
    if (str.length <= most) return str;
    while (most && (str.chars[most] & 0xc0) == 0x80) most--;
    return str_slice(str, 0, most);
}

uint32_t str_take_character(Str *text) {
    const uint8_t *bytes = (const uint8_t *)text->chars;
    uint32_t length = bytes[0] < 0xc2 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & 0x7f >> length;
    for (uint32_t i = 1; i < length; i++) {
        if (i == text->length || (bytes[i] & 0xc0) != 0x80) length = 1;
        else code = code << 6 | (bytes[i] & 0x3f);
    }
    *text = str_slice(*text, length, text->length);
    return length == 1 ? bytes[0] : code;
}

uint32_t str_take_digits(Str *text, uint32_t base, uint32_t most) {
    uint32_t value = 0;
    for (; most-- && text->length && digit_value(*text->chars) < base;
         text->chars++, text->length--)
        value = value * base + digit_value(*text->chars);
    return value;
}

char *text_extend(Text *text, uint32_t length) {
    const size_t needed = (size_t)text->length + length + 1;
    if (needed > text->capacity) {
        const size_t capacity = needed + text->length + 16;
        char *moved = arena_alloc(text->arena, capacity);
        if (text->length) memcpy(moved, text->chars, text->length);
        text->chars = moved;
        text->capacity = (uint32_t)capacity;
    }
    text->length += length;
    text->chars[text->length] = '\0';
    return text->chars + text->length - length;
}

void text_add(Text *text, Str str) {
    if (str.length) memcpy(text_extend(text, str.length), str.chars, str.length);
}

void text_add_char(Text *text, char c) {
    *text_extend(text, 1) = c;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(nullptr, 0, format, measured);
    va_end(measured);
    if (length > 0)
        vsnprintf(text_extend(text, (uint32_t)length), (size_t)length + 1, format, arguments);
}

Str text_str(const Text *text) {
    return text->length ? (Str){text->chars, text->length} : STR("");
}
