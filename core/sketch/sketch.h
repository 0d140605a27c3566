// A sketch as the host hands it over: files, and the settings of sketch.json.
#pragma once

#include "lang/build.h"

enum { SKETCH_FILE_LIMIT = 2000, SKETCH_BYTE_LIMIT = 32 << 20, SKETCH_NAME_LIMIT = 255 };

typedef struct mc_sketch {
    Arena arena;
    jmp_buf escape;
    LIST(File) files;
    LIST(Setting) settings;
    uint32_t size; // of all files together
} Sketch;

// False if the sketch would pass a limit. The caller has set `escape`.
bool sketch_add_file(Sketch *sketch, Str name, Str bytes);
// The one console that has files of this kind, or nullptr.
const char *console_of_name(Str file_name);
