// The colour and depth images: between RDRAM and a batch's planes.
#include "n64/rdp/pipeline.h"
#include "n64/rdp/walker.h"

typedef enum { PIXELS_I8, PIXELS_RGBA16, PIXELS_IA16, PIXELS_RGBA32 } PixelKind;

static PixelKind pixel_kind(uint64_t image) {
    const uint32_t size = rdp_field(image, IMAGE_SIZE);
    if (size != SIZE_16) return size == SIZE_32 ? PIXELS_RGBA32 : PIXELS_I8;
    return rdp_field(image, IMAGE_FORMAT) == FORMAT_RGBA ? PIXELS_RGBA16 : PIXELS_IA16;
}

ALWAYS_INLINE void read_raw(Pipeline *pipeline, uint64_t image, uint32_t size, PlaneId plane) {
    const uint32_t address = image_address(image, size);
    const uint8_t *bytes = pipeline->rdp->rdram->bytes + address;
    const uint8_t *hidden = pipeline->rdp->hidden->bytes + address / 2;
    int16_t *firsts = lanes_of(pipeline, plane), *seconds = lanes_of(pipeline, plane + 1);
    EACH_CHUNK(chunk, pipeline) {
        const uint8_t *at = bytes + (chunk->pixel << (size - SIZE_8));
        i16x8 first = size == SIZE_8 ? load_bytes_widened(at) : LOAD_VECTOR(i16x8, at), second = {};
        if (size == SIZE_16) second = load_bytes_widened(hidden + chunk->pixel);
        if (size == SIZE_32) unzip_16((u32x4)first, LOAD_VECTOR(u32x4, at + 16), &first, &second);
        const uint32_t lane = chunk->at;
        STORE_VECTOR(firsts + lane, first);
        STORE_VECTOR(seconds + lane, second);
    }
}

ALWAYS_INLINE void read_colors(Pipeline *pipeline, uint64_t image, uint32_t size, PixelKind kind) {
    read_raw(pipeline, image, size, PLANE_RAW_COLOR);
    EACH_GROUP(g, pipeline) {
        const i16x8 first = pipeline->planes[PLANE_RAW_COLOR][g];
        const i16x8 second = pipeline->planes[PLANE_RAW_COLOR + 1][g];
        i16x8 red = first & 255, green = red, blue = red, coverage = splat_i16(7);
        if (kind == PIXELS_RGBA16) {
            const i16x8 pixel = swap_bytes_16(first);
            red = first & 0xf8, green = pixel >> 3 & 0xf8, blue = shift_left(pixel, 2) & 0xf8;
            coverage = (second & 3) ^ (pixel & 1) * 7;
        } else if (kind == PIXELS_IA16) {
            coverage = shift_right_unsigned(first, 13);
        } else if (kind == PIXELS_RGBA32) {
            green = shift_right_unsigned(first, 8), blue = second & 255;
            coverage = shift_right_unsigned(second, 13);
        }
        pipeline->planes[PLANE_MEMORY][g] = red;
        pipeline->planes[PLANE_MEMORY + 1][g] = green;
        pipeline->planes[PLANE_MEMORY + 2][g] = blue;
        pipeline->planes[PLANE_MEMORY_COVERAGE][g] = coverage;
    }
}

void read_images(Pipeline *pipeline) {
    const uint64_t *last = pipeline->rdp->state.last, image = last[RDP_SET_COLOR_IMAGE];
    if (plan_mode(pipeline, MODE_Z_COMPARE))
        read_raw(pipeline, last[RDP_SET_DEPTH_IMAGE], SIZE_16, PLANE_RAW_DEPTH);
    if (!plan_mode(pipeline, MODE_IMAGE_READ)) return;
    switch (pixel_kind(image)) {
    case PIXELS_I8: read_colors(pipeline, image, SIZE_8, PIXELS_I8); break;
    case PIXELS_RGBA16: read_colors(pipeline, image, SIZE_16, PIXELS_RGBA16); break;
    case PIXELS_IA16: read_colors(pipeline, image, SIZE_16, PIXELS_IA16); break;
    case PIXELS_RGBA32: read_colors(pipeline, image, SIZE_32, PIXELS_RGBA32); break;
    }
}

ALWAYS_INLINE i16x8 written_lanes(Pipeline *pipeline, const Chunk *chunk) {
    return LOAD_VECTOR(i16x8, lanes_of(pipeline, PLANE_WRITE) + chunk->at) &
           first_lanes(chunk->count);
}

static void set_origins(Pipeline *pipeline, uint32_t address, uint32_t shift) {
    Origin *origins = pipeline->rdp->rdram->origins;
    const Origin origin = pipeline->primitive->origin;
    EACH_CHUNK(chunk, pipeline) {
        // Two bits for each pixel.
        const uint32_t written = top_bits_i8((i8x16)written_lanes(pipeline, chunk));
        if (!written) continue;
        const uint32_t first = chunk->pixel + (uint32_t)__builtin_ctz(written) / 2;
        const uint32_t last = chunk->pixel + (31 - (uint32_t)__builtin_clz(written)) / 2;
        const uint32_t last_word = (address + (last << shift)) / 4;
        for (uint32_t word = (address + (first << shift)) / 4; word <= last_word; word++)
            origins[word] = origin;
    }
}

static void mark_written(Pipeline *pipeline, uint32_t address, uint32_t size) {
    const Rdp *rdp = pipeline->rdp;
    const Chunk *last = &pipeline->chunks[pipeline->chunk_count - 1];
    if (!last->count) last--;
    const uint32_t shift = size - SIZE_8, start = address + (pipeline->chunks[0].pixel << shift);
    const uint32_t length = address + ((last->pixel + last->count) << shift) - start;
    memory_mark(rdp->rdram, start, length);
    if (size == SIZE_16) memory_mark(rdp->hidden, start / 2, length / 2);
    if (rdp->rdram->origins) set_origins(pipeline, address, shift);
}

ALWAYS_INLINE void write_raw(Pipeline *pipeline, uint64_t image, uint32_t size, PlaneId plane) {
    const uint32_t address = image_address(image, size);
    uint8_t *bytes = pipeline->rdp->rdram->bytes + address;
    uint8_t *hidden = pipeline->rdp->hidden->bytes + address / 2;
    EACH_CHUNK(chunk, pipeline) {
        const i16x8 mask = written_lanes(pipeline, chunk);
        const i16x8 first = LOAD_VECTOR(i16x8, lanes_of(pipeline, plane) + chunk->at);
        const i16x8 second = LOAD_VECTOR(i16x8, lanes_of(pipeline, plane + 1) + chunk->at);
        const uint32_t pixel = chunk->pixel;
        uint8_t *at = bytes + (pixel << (size - SIZE_8));
        if (size == SIZE_8) {
            store_bytes_masked(at,
                               (address + pixel) & 1 ? SELECT(odd_lanes(), first, second)
                                                     : SELECT(odd_lanes(), second, first),
                               mask);
        } else if (size == SIZE_16) {
            store_masked(at, first, mask);
            store_bytes_masked(hidden + pixel, second, mask);
        } else {
            store_masked(at, zip_low_16(first, second), zip_low_16(mask, mask));
            store_masked(at + 16, zip_high_16(first, second), zip_high_16(mask, mask));
        }
    }
    mark_written(pipeline, address, size);
}

ALWAYS_INLINE i16x8 dithered(i16x8 color, i16x8 entry) {
    return SELECT((color & 7) > entry, min_i16((color | 7) + 1, splat_i16(255)), color);
}

ALWAYS_INLINE i16x8 coverage_to_store(const Pipeline *pipeline, uint32_t g, uint32_t store) {
    enum { STORE_CLAMP, STORE_WRAP, STORE_FULL };
    if (store == STORE_FULL) return splat_i16(7);
    const i16x8 old = pipeline->planes[pipeline->plan.memory_coverage][g];
    const i16x8 coverage = pipeline->planes[PLANE_COVERAGE][g];
    if (store != STORE_CLAMP) return store == STORE_WRAP ? (coverage + old) & 7 : old;
    const i16x8 sum = coverage + (old | ~pipeline->planes[PLANE_BLENDS][g]);
    return (sum | shift_left(sum, 12) >> 15) & 7;
}

ALWAYS_INLINE void write_colors(Pipeline *pipeline, uint64_t image, uint32_t size, PixelKind kind) {
    const uint8_t *blended = pipeline->plan.blended;
    const i16x8 *reds = pipeline->planes[blended[0]], *greens = pipeline->planes[blended[1]];
    const i16x8 *blues = pipeline->planes[blended[2]];
    const uint32_t store = plan_mode(pipeline, MODE_COVERAGE_STORE);
    const bool dithers = pipeline->plan.has_color_dither;
    EACH_GROUP(g, pipeline) {
        i16x8 red = reds[g], green = greens[g], blue = blues[g];
        if (dithers) {
            const i16x8 entry = pipeline->planes[PLANE_COLOR_DITHER][g];
            red = dithered(red, entry), green = dithered(green, entry),
            blue = dithered(blue, entry);
        }
        const i16x8 coverage = coverage_to_store(pipeline, g, store);
        i16x8 first = red, second = green;
        if (kind == PIXELS_RGBA16) {
            const i16x8 top_bit = coverage >> 2;
            first = swap_bytes_16(shift_left(red >> 3, 11) | shift_left(green >> 3, 6) |
                                  shift_left(blue >> 3, 1) | top_bit);
            second = coverage ^ top_bit * 7;
        } else if (kind == PIXELS_IA16) {
            first = red | shift_left(coverage, 13), second = splat_i16(0);
        } else if (kind == PIXELS_RGBA32) {
            first = red | shift_left(green, 8), second = blue | shift_left(coverage, 13);
        }
        pipeline->planes[PLANE_RAW_COLOR][g] = first;
        pipeline->planes[PLANE_RAW_COLOR + 1][g] = second;
    }
    write_raw(pipeline, image, size, PLANE_RAW_COLOR);
}

void write_images(Pipeline *pipeline) {
    const uint64_t *last = pipeline->rdp->state.last, image = last[RDP_SET_COLOR_IMAGE];
    switch (pixel_kind(image)) {
    case PIXELS_I8: write_colors(pipeline, image, SIZE_8, PIXELS_I8); break;
    case PIXELS_RGBA16: write_colors(pipeline, image, SIZE_16, PIXELS_RGBA16); break;
    case PIXELS_IA16: write_colors(pipeline, image, SIZE_16, PIXELS_IA16); break;
    case PIXELS_RGBA32: write_colors(pipeline, image, SIZE_32, PIXELS_RGBA32); break;
    }
    if (plan_mode(pipeline, MODE_Z_UPDATE))
        write_raw(pipeline, last[RDP_SET_DEPTH_IMAGE], SIZE_16, PLANE_RAW_DEPTH);
}

void rdp_show_pixels(const Rdp *rdp, uint64_t image, uint32_t first, uint32_t count,
                     uint8_t *rgba) {
    const PixelKind kind = pixel_kind(image);
    const uint32_t size = MAX(rdp_field(image, IMAGE_SIZE), SIZE_8);
    for (uint32_t done = 0; done < count; done += LANES) {
        const uint32_t address = image_address(image, size) + ((first + done) << (size - SIZE_8));
        const uint8_t *at = rdp->rdram->bytes + MIN(address, RDRAM_BYTES);
        const i16x8 raw = size == SIZE_8 ? load_bytes_widened(at) : LOAD_VECTOR(i16x8, at);
        Colors colors = grey_colors(raw & 255, raw & 255);
        if (kind == PIXELS_RGBA16) colors = rgba16_colors(swap_bytes_16(raw));
        if (kind == PIXELS_RGBA32)
            unzip_16((u32x4)raw, LOAD_VECTOR(u32x4, at + 16), &colors.red_green,
                     &colors.blue_alpha);
        colors.blue_alpha |= ~255;
        uint32_t shown[LANES];
        store_colors(shown, colors);
        if (count - done >= LANES) memcpy(rgba + 4 * done, shown, sizeof shown);
        else memcpy(rgba + 4 * done, shown, 4 * (count - done));
    }
}
