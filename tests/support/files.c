#include "support/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <zlib.h>

Str read_file(Arena *arena, const char *path) {
    gzFile file = gzopen(path, "rb");
    if (!file) return (Str){};
    Text content = {.arena = arena};
    char piece[1 << 16];
    int size = 0;
    while ((size = gzread(file, piece, sizeof piece)) > 0)
        text_add(&content, (Str){piece, (uint32_t)size});
    return gzclose(file) == Z_OK && size == 0 ? text_str(&content) : (Str){};
}

static void add_files(Arena *arena, Str path, PathList *found) {
    struct dirent **entries = nullptr;
    const int count = scandir(path.chars, &entries, nullptr, alphasort);
    if (count < 0) LIST_PUSH(arena, *found, path);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            add_files(arena, str_format(arena, "%s/%s", path.chars, entries[i]->d_name), found);
        free(entries[i]);
    }
    free(entries);
}

PathList list_files(Arena *arena, const char *path) {
    PathList found = {};
    add_files(arena, str_copy(arena, str_from(path)), &found);
    return found;
}
