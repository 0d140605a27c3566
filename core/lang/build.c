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

void build_add_diagnostics(Build *build, const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *each = &diagnostics->list.items[i];
        (each->severity == SEVERITY_ERROR ? build_error : build_warning)(
            build, each->position, "%.*s", STR_ARG(each->message));
    }
}

void build_add_files_ending(Build *build, Str extension, FileList *list) {
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = build_file(build, id);
        if (!file->is_sdk && str_ends_with_any_case(file->name, extension))
            LIST_PUSH(build->scratch, *list, file);
    }
}

FileList build_files_ending(Build *build, Str extension) {
    FileList found = {};
    build_add_files_ending(build, extension, &found);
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

static const FileIndex *index_of(Build *build) {
    FileIndex *index = &build->index;
    if (index->own.arena) return index;
    *index = (FileIndex){{build->scratch}, {build->scratch, true}, {build->scratch, true}};
    // Of names that differ only in case, the first is put last.
    for (uint32_t id = build->program->files.count; --id;) {
        File *file = &build->program->files.items[id];
        map_put(file->is_sdk ? &index->ours : &index->own_in_any_case, file->name, file);
        if (!file->is_sdk) map_put(&index->own, file->name, file);
    }
    return index;
}

static const File *find_own_file(Build *build, Str name) {
    const FileIndex *index = index_of(build);
    const File *exact = map_get(&index->own, name);
    return exact ? exact : map_get(&index->own_in_any_case, name);
}

const File *build_find_file(Build *build, const File *from, Str path) {
    const Str folder = from ? str_slice(from->name, 0, folder_length(from->name)) : STR("");
    const Str beside = join_path(build->scratch, folder, path);
    const Str from_top = folder.length ? join_path(build->scratch, STR(""), path) : beside;
    const File *found = find_own_file(build, beside);
    if (!found) found = find_own_file(build, from_top);
    if (!found) found = build_find_sdk_file(build, beside);
    return found ? found : build_find_sdk_file(build, from_top);
}

const File *build_find_sdk_file(Build *build, Str name) {
    return map_get(&index_of(build)->ours, name);
}

const Setting *build_setting(const Build *build, Str key) {
    for (uint32_t i = 0; i < build->setting_count; i++)
        if (str_equal(build->settings[i].key, key)) return &build->settings[i];
    return nullptr;
}

Position build_setting_position(Build *build, const Setting *setting) {
    const File *file = build_find_file(build, nullptr, STR("sketch.json"));
    return file ? (Position){.file = file->id, .line = setting->line, .column = 1} : (Position){};
}

void build_add_symbol(Build *build, Symbol symbol) {
    symbol.name = str_copy(build->kept, symbol.name);
    LIST_PUSH(build->kept, build->program->symbols, symbol);
}

void build_add_export(Build *build, Str name, const void *bytes, uint32_t size) {
    const mc_file file = {str_copy(build->kept, name).chars, {bytes, size}};
    LIST_PUSH(build->kept, build->program->exports, file);
}
