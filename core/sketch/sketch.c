#include "sketch/sketch.h"

#include <stdlib.h>

// Files are held as saved and as decoded, and a picture is larger than its file.
enum { SKETCH_MEMORY_LIMIT = 5 * SKETCH_BYTE_LIMIT };

mc_sketch *mc_sketch_new(void) {
    Sketch *sketch = calloc(1, sizeof *sketch);
    if (sketch) sketch->arena = (Arena){.limit = SKETCH_MEMORY_LIMIT, .escape = &sketch->escape};
    return sketch;
}

void mc_sketch_free(mc_sketch *sketch) {
    if (sketch) arena_free(&sketch->arena);
    free(sketch);
}

bool mc_sketch_add_file(mc_sketch *sketch, const char *name, const void *bytes, uint32_t size) {
    if (sketch->files.count == SKETCH_FILE_LIMIT || size > SKETCH_BYTE_LIMIT - sketch->size)
        return false;
    if (setjmp(sketch->escape)) return false;
    const Str content = str_copy(&sketch->arena, (Str){bytes, size});
    const Str kept_name = str_copy(&sketch->arena, str_from(name));
    LIST_PUSH(&sketch->arena, sketch->files,
              (File){.name = kept_name, .bytes = content, .text = content});
    sketch->size += size;
    return true;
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
