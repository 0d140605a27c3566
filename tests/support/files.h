// Files on disk, for tests.
#pragma once

#include "base/text.h"

typedef LIST(Str) PathList;

// The file's bytes, gunzipped if need be, and terminated. `chars` is nullptr if it cannot be read.
Str read_file(Arena *arena, const char *path);
// The file at `path`, or every file below it, sorted.
PathList list_files(Arena *arena, const char *path);
