// Wide strings hold Unicode. Their input and output need locales, and are left out.
#pragma once

#include <stddef.h>

typedef unsigned int wint_t;

#define WEOF 0xffffffffu
#define WCHAR_MIN (-WCHAR_MAX - 1)
#define WCHAR_MAX 2147483647

static inline size_t wcslen(const wchar_t *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

static inline wchar_t *wcscpy(wchar_t *to, const wchar_t *from) {
    return __builtin_memcpy(to, from, (wcslen(from) + 1) * sizeof *from);
}

static inline int wcscmp(const wchar_t *a, const wchar_t *b) {
    while (*a && *a == *b) a++, b++;
    return (*a > *b) - (*a < *b);
}
