#pragma once

#include <stdio.h>

// A file's bytes, which a zero follows. A PS2 sketch's build reads the first four fields.
typedef struct Content {
    struct Content *next;
    char *name, *bytes;
    size_t size, capacity;
} Content;

// Without content, what is written is printed, and there is nothing to read.
struct __FILE {
    Content *content;
    size_t position;
    int pushed_back; // one more than the character, or 0
    char can_read, can_write, appends, has_ended, has_failed;
};

#define WITH_ARGUMENTS(call)     \
    va_list arguments;           \
    va_start(arguments, format); \
    return call
