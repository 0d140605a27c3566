#include "support/sketch_folder.h"

#include <string.h>

#include "support/files.h"
#include "support/png.h"

mc_sketch *read_sketch_folder(Arena *arena, const char *folder) {
    mc_sketch *sketch = mc_sketch_new();
    const PathList paths = list_files(arena, folder);
    for (uint32_t i = 0; i < paths.count; i++) {
        const Str path = paths.items[i], bytes = read_file(arena, path.chars);
        if (!bytes.chars || !mc_sketch_add_file(sketch, path.chars + strlen(folder) + 1,
                                                bytes.chars, bytes.length)) {
            mc_sketch_free(sketch);
            return nullptr;
        }
        if (!str_ends_with_any_case(path, STR(".png"))) continue;
        const mc_picture picture = read_png(arena, path.chars);
        if (picture.pixels)
            mc_sketch_set_picture(sketch, picture.pixels, picture.width, picture.height);
    }
    return sketch;
}
