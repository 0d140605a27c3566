// This is needed before an assembler can run, so it goes by the look of the text.
#include "sketch/includes.h"

#include "base/bits.h"

typedef enum { UNNAMED, NAMED_IN_COMMENT, INCLUDED } Mention;

// The path after the word "include" at `at`, if that is what is there.
static Str included_path(Str text, uint32_t at, bool needs_quotes) {
    const uint32_t length = strlen("include");
    if (text.length - at < length || !str_is_any_case(str_slice(text, at, at + length), "include"))
        return STR("");
    const char *start = text.chars + at + length;
    start += strspn(start, " \t\u00a0");
    if (*start && strchr("\"'<", *start))
        return (Str){start + 1, (uint32_t)strcspn(start + 1, "\"'>\r\n")};
    return (Str){start, needs_quotes ? 0 : (uint32_t)strcspn(start, " \t;\r\n")};
}

static void note_mentions(Build *build, const File *file, uint8_t *mentions) {
    const char *chars = file->text.chars;
    bool in_comment = false;
    for (uint32_t at = 0; at < file->text.length; at++) {
        const char c = chars[at];
        if (c == ';' || (c == '/' && chars[at + 1] == '/')) in_comment = true;
        if (c == '\n' || c == '\r') in_comment = false;
        const Str path =
            ascii_lower(c) == 'i' ? included_path(file->text, at, in_comment) : STR("");
        const File *named = path.length ? build_find_file(build, file, path) : nullptr;
        if (named && named != file)
            mentions[named->id] =
                MAX(mentions[named->id], in_comment ? NAMED_IN_COMMENT : INCLUDED);
        at += path.length;
    }
}

static bool may_be_assembly(const File *file) {
    static const char *const others[] = {".c", ".md", ".txt", ".json", ".png"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (str_ends_with_any_case(file->name, str_from(others[i]))) return false;
    return !file->is_sdk || !str_ends_with_any_case(file->name, STR(".h"));
}

FileList outermost_files(Build *build, FileList files) {
    if (files.count < 2) return files;
    uint8_t *mentions = arena_alloc(build->scratch, build->program->files.count);
    for (uint32_t id = 1; id < build->program->files.count; id++)
        if (may_be_assembly(build_file(build, id)))
            note_mentions(build, build_file(build, id), mentions);
    FileList found = {};
    for (Mention mention = UNNAMED; mention < INCLUDED && !found.count; mention++)
        for (uint32_t i = 0; i < files.count; i++)
            if (mentions[files.items[i]->id] == mention)
                LIST_PUSH(build->scratch, found, files.items[i]);
    if (found.count) return found;
    build_error(build, file_start(files.items[0]),
                "this file and its fellows all include each other, so none is the start");
    return (FileList){files.items, 1};
}
