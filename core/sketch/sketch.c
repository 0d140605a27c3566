#include "sketch/sketch.h"

#include <stdlib.h>
#include <string.h>

// Files are held as saved and as decoded, and a picture is larger than its file.
enum { SKETCH_MEMORY_LIMIT = 6 * SKETCH_BYTE_LIMIT };

mc_sketch *mc_sketch_new() {
    Sketch *sketch = calloc(1, sizeof *sketch);
    if (sketch) sketch->arena = (Arena){.limit = SKETCH_MEMORY_LIMIT, .escape = &sketch->escape};
    return sketch;
}

void mc_sketch_free(mc_sketch *sketch) {
    if (sketch) arena_free(&sketch->arena);
    free(sketch);
}

static const char *part_fault(Str part) {
    if (!part.length || str_equal(part, STR(".")) || str_equal(part, STR("..")))
        return "a file name must be a path inside the sketch, such as main.c or art/ship.png";
    for (uint32_t i = 0; i < part.length; i++)
        if ((uint8_t)part.chars[i] < ' ' || part.chars[i] == '\\' || part.chars[i] == ':')
            return "a file name cannot hold a colon, a backslash or a control character";
    return nullptr;
}

static bool is_folder_of(Str folder, Str name) {
    return name.length > folder.length && name.chars[folder.length] == '/' &&
           str_starts_with(name, folder);
}

const char *mc_sketch_name_fault(const mc_sketch *sketch, const char *name) {
    const Str whole = str_from(name);
    if (whole.length > SKETCH_NAME_LIMIT) return "a file name is limited to 255 bytes";
    for (uint32_t start = 0, end = 0; start <= whole.length; start = end + 1) {
        end = start + (uint32_t)strcspn(name + start, "/");
        const char *fault = part_fault(str_slice(whole, start, end));
        if (fault) return fault;
    }
    for (uint32_t i = 0; i < sketch->files.count; i++) {
        const Str other = sketch->files.items[i].name;
        if (str_equal(other, whole) || is_folder_of(other, whole) || is_folder_of(whole, other))
            return "the sketch has a file or folder of this name already";
    }
    return nullptr;
}

bool sketch_add_file(Sketch *sketch, Str name, Str bytes) {
    if (sketch->files.count == SKETCH_FILE_LIMIT || bytes.length > SKETCH_BYTE_LIMIT - sketch->size)
        return false;
    const Str content = str_copy(&sketch->arena, bytes);
    LIST_PUSH(&sketch->arena, sketch->files,
              (File){.name = str_copy(&sketch->arena, name), .bytes = content, .text = content});
    sketch->size += bytes.length;
    return true;
}

bool mc_sketch_add_file(mc_sketch *sketch, const char *name, const void *bytes, uint32_t size) {
    if (mc_sketch_name_fault(sketch, name)) return false;
    if (setjmp(sketch->escape)) return false;
    return sketch_add_file(sketch, str_from(name), (Str){bytes, size});
}

bool mc_sketch_set_text(mc_sketch *sketch, const char *text, uint32_t size) {
    if (!sketch->files.count) return false;
    if (setjmp(sketch->escape)) return false;
    File *file = &sketch->files.items[sketch->files.count - 1];
    const Str decoded = {text, size};
    if (!str_equal(decoded, file->text)) file->text = str_copy(&sketch->arena, decoded);
    return true;
}

bool mc_sketch_set_picture(mc_sketch *sketch, const uint8_t *pixels, uint32_t width,
                           uint32_t height) {
    if (!sketch->files.count || (uint64_t)width * height > SKETCH_MEMORY_LIMIT / 4) return false;
    if (setjmp(sketch->escape)) return false;
    sketch->files.items[sketch->files.count - 1].picture =
        (mc_picture){width, height, arena_copy(&sketch->arena, pixels, (size_t)width * height * 4)};
    return true;
}

bool mc_sketch_set(mc_sketch *sketch, const char *key, const char *value, uint32_t line) {
    if (setjmp(sketch->escape)) return false;
    const Setting setting = {str_copy(&sketch->arena, str_from(key)),
                             str_copy(&sketch->arena, str_from(value)), line};
    LIST_PUSH(&sketch->arena, sketch->settings, setting);
    return true;
}

bool mc_sketch_file(const mc_sketch *sketch, uint32_t index, mc_file *file) {
    if (index >= sketch->files.count) return false;
    const File *found = &sketch->files.items[index];
    *file =
        (mc_file){found->name.chars, {(const uint8_t *)found->bytes.chars, found->bytes.length}};
    return true;
}
