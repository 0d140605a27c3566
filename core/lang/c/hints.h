// Hints for messages. Each is "" or starts with "; ", to follow the message.
#pragma once

#include "lang/c/cpp.h"
#include "lang/suggest.h"

const char *suggest_include(Build *build, Str path);
// The #include that would declare the name, or else a near name that the unit knows.
const char *suggest_name(Cpp *cpp, const CTarget *target, const Name *name);

// Reports a TOKEN_OTHER, and returns false for any other token.
bool report_stray(Build *build, const Token *token);
