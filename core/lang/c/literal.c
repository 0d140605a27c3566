#include "lang/c/literal.h"

#include <stdlib.h>

// Every C library that we build with rounds these correctly, so hosts agree.
static bool read_floating(Build *build, Str text, Number *number) {
    const char *terminated = str_copy(build->scratch, text).chars;
    char *end;
    *number = (Number){{.f64 = strtod(terminated, &end)}, .is_floating = true};
    number->is_single = ascii_lower(*end) == 'f';
    number->longs = ascii_lower(*end) == 'l';
    if (number->is_single)
        number->value = (CValue){.u64 = float_to_bits(strtof(terminated, nullptr))};
    return !end[number->is_single + number->longs];
}

Number read_number(Build *build, const Token *token) {
    const Str text = token_text(token);
    const char *at = text.chars, *end = at + text.length;
    const int prefix = text.length > 2 && *at == '0' ? ascii_lower(at[1]) : 0;
    const uint32_t base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : *at == '0' ? 8 : 10;
    const char *digits = at += base == 16 || base == 2 ? 2 : 0;
    Number number = {.is_decimal = base == 10};
    bool overflows = false, is_valid = true;
    for (; at < end && digit_value(*at) < MAX(base, 10); at++) {
        is_valid &= digit_value(*at) < base;
        overflows |=
            number.value.u64 >> 60 && number.value.u64 > (UINT64_MAX - digit_value(*at)) / base;
        number.value.u64 = number.value.u64 * base + digit_value(*at);
    }
    if (at < end && (*at == '.' || ascii_lower(*at) == (base == 16 ? 'p' : 'e'))) {
        is_valid = read_floating(build, text, &number);
    } else {
        is_valid &= at > digits;
        for (; at < end; at++) {
            if (ascii_lower(*at) == 'u' && !number.is_unsigned) number.is_unsigned = true;
            else is_valid &= ascii_lower(*at) == 'l' && ++number.longs <= 2;
        }
    }
    if (is_valid && (number.is_floating || !overflows)) return number;
    const char *why =
        is_valid ? "does not fit in 64 bits"
        : base == 8 && text.length > 1 && digit_value(text.chars[1]) < 10 && !number.is_floating
            ? "is not a number: one that starts with 0 is octal"
            : "is not a number";
    error_at(build, token->site, "`%.*s` %s", STR_ARG(text), why);
    return (Number){};
}

uint32_t literal_width(const Token *token) {
    if (token->chars[0] == 'L' || token->chars[0] == 'U') return 4;
    return token->chars[0] == 'u' && token->chars[1] != '8' ? 2 : 1;
}

static void add_character(Arena *arena, CodeUnits *units, uint32_t code, uint32_t width) {
    if (width == 2 && code > 0xffff) {
        LIST_PUSH(arena, *units, 0xd800 + ((code - 0x10000) >> 10));
        code = 0xdc00 + (code & 0x3ff);
    }
    const uint32_t more = width > 1 ? 0 : (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    LIST_PUSH(arena, *units, more ? (0xff80U >> more & 0xff) | code >> 6 * more : code);
    for (uint32_t i = more; i--;) LIST_PUSH(arena, *units, 0x80 | (code >> 6 * i & 0x3f));
}

static void read_escape(Arena *arena, Str *text, uint32_t width, CodeUnits *units) {
    if (digit_value(*text->chars) < 8) {
        LIST_PUSH(arena, *units, str_take_digits(text, 8, 3));
        return;
    }
    const uint32_t c = str_take_character(text);
    if (c == 'x') LIST_PUSH(arena, *units, str_take_digits(text, 16, UINT32_MAX));
    else if (c == 'u' || c == 'U')
        add_character(arena, units, str_take_digits(text, 16, c == 'u' ? 4 : 8), width);
    else add_character(arena, units, c < 128 ? (uint32_t)ascii_escape((char)c) : c, width);
}

void read_units(Build *build, const Token *token, uint32_t width, CodeUnits *units) {
    uint32_t quote = 0;
    while (token->chars[quote] != token->chars[token->length - 1]) quote++;
    for (Str text = str_slice(token_text(token), quote + 1, token->length - 1); text.length;) {
        Str first = str_slice(text, 0, 1);
        const uint32_t unit = str_take_character(width == 1 ? &first : &text);
        if (width == 1) text = str_slice(text, 1, text.length);
        if (unit == '\\' && text.length) read_escape(build->scratch, &text, width, units);
        else add_character(build->scratch, units, unit, width == 1 ? 4 : width);
    }
}

int32_t read_character(Build *build, const Token *token) {
    CodeUnits units = {};
    read_units(build, token, literal_width(token), &units);
    if (!units.count) {
        error_at(build, token->site, "there is no character between these quotes");
        return 0;
    }
    if (literal_width(token) > 1) return (int32_t)units.items[0];
    if (units.count > 4)
        error_at(build, token->site,
                 "single quotes hold one character; use \"double quotes\" for text");
    uint32_t value = 0;
    for (uint32_t i = 0; i < units.count; i++) value = value << 8 | (units.items[i] & 0xff);
    return units.count == 1 ? (int8_t)value : (int32_t)value;
}
