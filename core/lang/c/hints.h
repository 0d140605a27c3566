// Hints for messages. Each is "" or starts with "; ", to follow the message.
#pragma once

#include "lang/c/cpp.h"

// A search for the spelling that was most likely meant.
typedef struct {
    Str written, best;
    uint32_t distance;
} Nearest;

Nearest nearest_start(Str written);
void nearest_try(Nearest *nearest, Str candidate);
const char *nearest_hint(Build *build, const Nearest *nearest);

const char *suggest_file(Build *build, Str path);
// The #include that would declare the name.
const char *suggest_header(Build *build, const CTarget *target, const Name *name);
// That, or else a near name that the unit knows.
const char *suggest_name(Cpp *cpp, const CTarget *target, const Name *name);

// Reports a TOKEN_OTHER, and returns false for any other token.
bool report_stray(Build *build, const Token *token);
// The ASCII character that a stray one looks like, or 0.
char stray_lookalike(const Token *token);
