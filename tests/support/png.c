#include "support/png.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/bits.h"
#include "support/files.h"

enum { SIGNATURE = 8, HEADER = 16, HEADER_END = 33, CHUNK_FRAME = 12, RGB = 2, RGBA = 6 };

static int predict(int filter, int left, int up, int corner) {
    if (filter < 4) return (int[]){0, left, up, (left + up) / 2}[filter];
    const int to_left = abs(up - corner), to_up = abs(left - corner);
    const int to_corner = abs(left + up - 2 * corner);
    if (to_left <= to_up && to_left <= to_corner) return left;
    return to_up <= to_corner ? up : corner;
}

static Str image_data(Arena *arena, Str file) {
    Text data = {.arena = arena};
    for (uint32_t at = SIGNATURE; file.length - at >= CHUNK_FRAME;) {
        const uint32_t size = load_be32(file.chars + at);
        if (size > file.length - at - CHUNK_FRAME) break;
        if (memcmp(file.chars + at + 4, "IDAT", 4) == 0)
            text_add(&data, str_slice(file, at + 8, at + 8 + size));
        at += size + CHUNK_FRAME;
    }
    return text_str(&data);
}

mc_picture read_png(Arena *arena, const char *path) {
    const Str file = read_file(arena, path);
    if (file.length < HEADER_END) return (mc_picture){};
    const char *header = file.chars + HEADER;
    if (header[8] != 8 || (header[9] != RGB && header[9] != RGBA) || header[12])
        return (mc_picture){};
    const uint32_t width = load_be32(header), height = load_be32(header + 4);
    const size_t channels = header[9] == RGB ? 3 : 4, stride = 1 + width * channels;

    const Str packed = image_data(arena, file);
    uLongf size = stride * height;
    const uint8_t *rows = arena_alloc(arena, size);
    if (uncompress((Bytef *)rows, &size, (const Bytef *)packed.chars, packed.length) != Z_OK)
        return (mc_picture){};

    const ptrdiff_t up = -4 * (ptrdiff_t)width;
    uint8_t *pixels = NEW_ARRAY(arena, uint8_t, (size_t)width * height * 4), *out = pixels;
    for (uint32_t y = 0; y < height; y++, rows += stride)
        for (uint32_t x = 0; x < width; x++, out += 4) {
            out[3] = 255;
            for (ptrdiff_t c = 0; c < (ptrdiff_t)channels; c++)
                out[c] = rows[1 + x * channels + c] + predict(rows[0], x ? out[c - 4] : 0,
                                                              y ? out[c + up] : 0,
                                                              x && y ? out[c + up - 4] : 0);
        }
    return (mc_picture){width, height, pixels};
}

uint32_t count_outliers(mc_picture a, mc_picture b, uint32_t delta) {
    uint32_t outliers = 0;
    for (size_t at = 0; at < (size_t)a.width * a.height * 4; at += 4) {
        uint32_t worst = 0;
        for (int c = 0; c < 3; c++)
            worst = MAX(worst, (uint32_t)abs(a.pixels[at + c] - b.pixels[at + c]));
        outliers += worst > delta;
    }
    return outliers;
}
