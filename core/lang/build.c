#include "lang/build.h"

#include <string.h>

void build_error(Build *build, Position position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&build->program->diagnostics, build->kept, SEVERITY_ERROR, position, format,
                    arguments);
    va_end(arguments);
}

void build_warning(Build *build, Position position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&build->program->diagnostics, build->kept, SEVERITY_WARNING, position, format,
                    arguments);
    va_end(arguments);
}

FileList build_files_ending(Build *build, Str extension) {
    FileList found = {0};
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = &build->program->files.items[id];
        if (!file->is_sdk && str_ends_with_any_case(file->name, extension))
            LIST_PUSH(build->scratch, found, file);
    }
    return found;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// The length of the folders at the start of `path`, with the slash after them.
static uint32_t folder_length(Str path) {
    uint32_t length = path.length;
    while (length && !is_slash(path.chars[length - 1])) length--;
    return length;
}

// Resolves "." and "..". A path that leaves the sketch gives the empty name, which no file has.
static Str join_path(Arena *arena, Str folder, Str path) {
    Text joined = {.arena = arena};
    text_add(&joined, folder);
    for (uint32_t start = 0, end = 0; start < path.length; start = end + 1) {
        for (end = start; end < path.length && !is_slash(path.chars[end]);) end++;
        const Str part = str_slice(path, start, end);
        if (str_equal(part, STR(".."))) {
            if (!joined.length) return STR("");
            joined.length = folder_length((Str){joined.chars, joined.length - 1});
        } else if (part.length && !str_equal(part, STR("."))) {
            text_add(&joined, part);
            if (end < path.length) text_add_char(&joined, '/');
        }
    }
    return text_str(&joined);
}

static const File *find_named(const Build *build, Str name, bool is_sdk) {
    const File *in_other_case = NULL;
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = &build->program->files.items[id];
        if (file->is_sdk != is_sdk || !str_equal_any_case(file->name, name)) continue;
        if (str_equal(file->name, name)) return file;
        if (!in_other_case) in_other_case = file;
    }
    return in_other_case;
}

const File *build_find_file(Build *build, const File *from, Str path) {
    const Str folder = from ? str_slice(from->name, 0, folder_length(from->name)) : STR("");
    const Str names[] = {join_path(build->scratch, folder, path),
                         join_path(build->scratch, STR(""), path)};
    const File *found = NULL;
    for (int i = 0; i < 4 && !found; i++) found = find_named(build, names[i % 2], i >= 2);
    return found;
}

const File *build_find_sdk_file(const Build *build, Str name) {
    return find_named(build, name, true);
}

const Setting *build_setting(const Build *build, Str key) {
    for (uint32_t i = 0; i < build->setting_count; i++)
        if (str_equal(build->settings[i].key, key)) return &build->settings[i];
    return NULL;
}

Position build_setting_position(Build *build, const Setting *setting) {
    const File *file = build_find_file(build, NULL, STR("sketch.json"));
    return file ? (Position){.file = file->id, .line = setting->line, .column = 1} : (Position){0};
}

void build_add_symbol(Build *build, Symbol symbol) {
    symbol.name = str_copy(build->kept, symbol.name);
    LIST_PUSH(build->kept, build->program->symbols, symbol);
}

void build_add_export(Build *build, Str name, const void *bytes, uint32_t size) {
    const mc_file file = {str_copy(build->kept, name).chars, {bytes, size}};
    LIST_PUSH(build->kept, build->program->exports, file);
}
