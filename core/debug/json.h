// Writes the debugger's answers. Each value takes a key inside an object, and nullptr inside an
// array.
#pragma once

#include "base/text.h"

// Declares `text`, and fills it from a function's variable arguments.
#define FORMAT_ARGUMENTS(text, in_arena, format) \
    Text text = {.arena = in_arena};             \
    va_list arguments;                           \
    va_start(arguments, format);                 \
    text_vformat(&(text), format, arguments);    \
    va_end(arguments)

typedef struct {
    Text text;
    bool needs_comma;
} Json;

// `bracket` is '{' or '[', and then '}' or ']'.
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

void json_int(Json *json, const char *key, int64_t value);
// What is not finite becomes 0.
void json_real(Json *json, const char *key, double value);
void json_bool(Json *json, const char *key, bool value);
void json_str(Json *json, const char *key, Str value);
// Writes nothing for nullptr.
void json_string(Json *json, const char *key, const char *value);
PRINTF_LIKE(3) void json_format(Json *json, const char *key, const char *format, ...);
