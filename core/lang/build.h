// What every compiler and assembler works in: the sketch's files, and the program being made.
//
// Bad input is reported and skipped. If an arena runs out, the whole build ends with an error, so
// nothing here returns nullptr for want of memory.
#pragma once

#include "base/map.h"
#include "machine/program.h"

typedef struct {
    Str key, value;
    uint32_t line;
} Setting;

// What outlives a build. A compiler keeps its saved state under a key of its own.
struct mc_cache {
    Arena arena;
    Map saved;
};

// Text that takes the place of a part of a file when that is exported.
typedef struct {
    Position position;
    Str place, text;
} Replacement;

// From names to files. It is made when a file is first sought.
typedef struct {
    Map own, own_in_any_case, ours;
} FileIndex;

typedef struct {
    Program *program;
    Arena *kept;    // the program's arena
    Arena *scratch; // freed when the build ends
    mc_cache *cache;
    const Setting *settings;
    uint32_t setting_count;
    FileIndex index;
    Position reading; // what is blamed if memory runs out
    LIST(Replacement) replacements;
    LIST(Str) blobs; // bytes that a macro hands to C without spelling them out
} Build;

typedef LIST(const File *) FileList;

PRINTF_LIKE(3) void build_error(Build *build, Position position, const char *format, ...);
PRINTF_LIKE(3) void build_warning(Build *build, Position position, const char *format, ...);

// Copies errors and warnings that were gathered elsewhere.
void build_add_diagnostics(Build *build, const Diagnostics *diagnostics);

static inline bool build_failed(const Build *build) {
    return build->program->diagnostics.error_count != 0;
}

static inline const File *build_file(const Build *build, uint16_t id) {
    return &build->program->files.items[id];
}

static inline Position file_start(const File *file) {
    return (Position){.file = file->id, .line = 1, .column = 1};
}

// The sketch's own files whose names end in `extension`, in any case, sorted by name.
FileList build_files_ending(Build *build, Str extension);
// The same, added to a list.
void build_add_files_ending(Build *build, Str extension, FileList *list);

// The file that `from` means by `path`, or nullptr. It looks beside `from`, which may be nullptr,
// then from the top of the sketch, then among our own files. Case and the kind of slash do not
// matter. A file of the sketch replaces one of ours that has the same name.
const File *build_find_file(Build *build, const File *from, Str path);

// One of our own files, whatever the sketch has, or nullptr.
const File *build_find_sdk_file(Build *build, Str name);

// Null if sketch.json does not have it.
const Setting *build_setting(const Build *build, Str key);
Position build_setting_position(Build *build, const Setting *setting);

// These copy the name, but not the bytes, which must be in `kept`.
void build_add_symbol(Build *build, Symbol symbol);
void build_add_export(Build *build, Str name, const void *bytes, uint32_t size);
