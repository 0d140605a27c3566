// S2DEX2's backgrounds. The image is a ring of bytes, which goes through TMEM a strip at a time.
#include "n64/gbi/microcode.h"
#include "n64/reciprocal.h"

enum { TMEM_WORDS = TMEM_BYTES / 8, WIDEST_IMAGE = 1024, UNSCALED = 1024 };

typedef struct {
    int32_t from, length; // of the frame, in quarter pixels
    int32_t scale;
    int32_t image_length, start; // in 32nds of a texel
} BackgroundAxis;

typedef struct {
    Gbi *gbi;
    const PrimitiveEvent *shape;
    bool copies, flipped, filtered;
    BackgroundAxis x, y;
    int64_t y_origin;
    uint32_t address, size;
    // A word of TMEM holds 8 bytes of the image, or 16 if 32-bit texels take both halves.
    int32_t word_bytes, row_bytes, rows;
    int32_t words, capacity; // of TMEM: for each row, and in all
} Background;

// About 2^26 / scale.
static int64_t inverse_of(int32_t scale) {
    return (rsp_reciprocal(scale) >> 5) + 1;
}

static BackgroundAxis read_axis(const Background *background, Record record, int axis) {
    const Record fields = record_part(record, NEXT_AXIS * (uint32_t)axis);
    const int32_t whole = background->copies || axis ? ~3 : ~0;
    const bool flipped = background->flipped && !axis;
    const int32_t extent = record_u16(fields, BG_IMAGE_EXTENT);
    const int32_t scale =
        background->copies ? UNSCALED : record_u16(record, BG_SCALE + 2 * (uint32_t)axis);
    int32_t from = record_s16(fields, BG_FRAME_AT), length = record_u16(fields, BG_FRAME_EXTENT);
    int32_t start = record_u16(fields, BG_IMAGE_AT);
    if (background->copies) {
        from &= ~3, length &= ~3, start &= ~31;
    } else {
        const int32_t excess =
            (int32_t)MAX(length - (((extent * inverse_of(scale) >> 16) - 1) & ~3), 0);
        length -= excess;
        if (flipped) from += excess;
    }
    const int32_t near_cut = MAX(scissor_near(background->gbi, axis) - from, 0);
    const int32_t far_cut = MAX(from + length - scissor_far(background->gbi, axis), 0);
    start += (int32_t)((int64_t)scale * (flipped ? far_cut : near_cut) >> 7);
    return (BackgroundAxis){(from + near_cut) & whole, (length - near_cut - far_cut) & whole, scale,
                            8 * extent, start};
}

// Running off the right edge continues on the next row.
static void wrap_start(Background *background) {
    const int32_t rows_down = background->x.start / background->x.image_length;
    background->x.start %= background->x.image_length;
    background->y.start += 32 * rows_down;
    const int32_t turns = background->y.start / background->y.image_length;
    background->y.start %= background->y.image_length;
    background->y_origin += 32 * rows_down - turns * background->y.image_length;
}

static uint64_t load_size(const Background *background) {
    return rdp_put(IMAGE_SIZE, MAX(background->size, SIZE_16));
}

// A word of TMEM is always four texels of the size that is loaded.
static void load_words(const Background *background, uint32_t address, int32_t stride, int32_t tmem,
                       int32_t line, int32_t words, int32_t rows) {
    Gbi *gbi = background->gbi;
    gbi_send(gbi, rdp_word(RDP_SET_TEXTURE_IMAGE) | load_size(background) |
                      rdp_put(IMAGE_WIDTH, (uint32_t)(4 * stride / background->word_bytes - 1)) |
                      rdp_put(IMAGE_ADDRESS, address));
    gbi_send(gbi, rdp_word(RDP_SET_TILE) | load_size(background) | rdp_put(TILE_NUMBER, LOAD_TILE) |
                      rdp_put(TILE_LINE, (uint32_t)line) | rdp_put(TILE_TMEM, (uint32_t)tmem));
    gbi_send(gbi, rdp_word(RDP_SYNC_LOAD));
    gbi_send(gbi, rdp_word(RDP_LOAD_TILE) | rdp_put(AREA_TILE, LOAD_TILE) |
                      rdp_put(AREA_SH, (uint32_t)(4 * words - 1) << 2) |
                      rdp_put(AREA_TH, (uint32_t)(rows - 1) << 2));
}

// A load swaps only its own odd rows, so a lone odd row is loaded on top of a row of anything.
static void load_lone_row(const Background *background, int32_t offset, int32_t row) {
    const int32_t ring = background->row_bytes * background->rows, unit = background->word_bytes,
                  odd = row & 1;
    for (int32_t done = 0; done < background->words && !background->gbi->machine->state.failed;) {
        const int32_t words =
            MIN(MIN(background->words - done, (ring - offset + unit - 1) / unit), WIDEST_IMAGE / 4);
        load_words(background, background->address + (uint32_t)(offset - odd * unit), unit,
                   row * background->words + done, 0, words, 1 + odd);
        offset = (offset + words * unit) % ring;
        done += words;
    }
}

static void load_strip(const Background *background, int64_t first_row, int32_t first_byte,
                       int32_t count) {
    const int32_t stride = background->row_bytes, ring = stride * background->rows;
    const int32_t length = background->words * background->word_bytes;
    const bool fits = 4 * MAX(stride, length) <= WIDEST_IMAGE * background->word_bytes;
    for (int32_t row = 0; row < count;) {
        const int32_t image_row =
            (int32_t)(((first_row + row) % background->rows + background->rows) % background->rows);
        const int32_t offset = (image_row * stride + first_byte) % ring;
        if (row & 1 || !fits || offset + length > ring) {
            load_lone_row(background, offset, row++);
            continue;
        }
        const int32_t rows = MIN(count - row, (ring - offset - length) / stride + 1);
        load_words(background, background->address + (uint32_t)offset, stride,
                   row * background->words, background->words, background->words, rows);
        row += rows;
    }
}

// Draws `height` lines from line `y`. The first shows `t` 1024ths of a texel below `image_row`.
static void draw_strip(const Background *background, int32_t y, int32_t height, int64_t image_row,
                       int32_t t) {
    const BackgroundAxis *x = &background->x;
    const int32_t per_word = 64 * background->word_bytes >> background->size;
    const int64_t rows =
        ((t + (int64_t)(height - 1) * background->y.scale) >> 10) + 1 + background->filtered;
    load_strip(background, image_row, x->start / per_word * background->word_bytes,
               (int32_t)MIN(rows, background->capacity / background->words));
    // The tile mirrors, so a flipped row can count up from below zero.
    const int32_t s = x->start % per_word, inside = background->copies ? 4 : 0;
    const Extent across = {x->from, x->from + x->length - inside,
                           background->flipped ? -(s + (x->scale * x->length >> 7)) : s,
                           background->copies ? 4 * UNSCALED : x->scale};
    const Extent down = {4 * y, 4 * (y + height) - inside, t >> 5, background->y.scale};
    gbi_send_rectangle(background->gbi, 0, across, down, background->shape);
}

static void draw_copied_strips(const Background *background) {
    const int32_t lines = background->capacity / background->words;
    const int32_t top = background->y.from / 4, height = background->y.length / 4;
    for (int32_t done = 0; done < height; done += lines)
        draw_strip(background, top + done, MIN(lines, height - done),
                   (background->y.start >> 5) + done, 0);
}

static int64_t divide_down(int64_t value, int64_t divisor) {
    return (value - (value < 0 ? divisor - 1 : 0)) / divisor;
}

// Strips are counted from imageYorig, so that their seams stay put while the image scrolls.
// `step`, `top` and `sum` are in 1024ths of a line of the screen.
static void draw_scaled_strips(const Background *background, int64_t lines) {
    const BackgroundAxis *y = &background->y;
    const int64_t step = MAX(lines * inverse_of(y->scale) >> 6, 1);
    const int64_t top = ((y->start - background->y_origin) * inverse_of(y->scale) >> 11) & ~1023;
    const int64_t strip = divide_down(top, step), done = top - (strip * step & ~1023);
    int64_t sum = step + (strip * step & 1023) - done,
            row = (background->y_origin >> 5) + strip * lines;
    int32_t t = (int32_t)((done >> 10) * y->scale & 0x3fffffe0);
    for (int32_t line = y->from / 4, end = line + y->length / 4;
         line < end && !background->gbi->machine->state.failed;) {
        const int32_t height = (int32_t)MIN(sum >> 10, end - line);
        if (height > 0) draw_strip(background, line, height, row, t), line += height;
        sum = (sum & 1023) + step, row += lines, t = 0;
        background->gbi->state.work++;
    }
}

static void set_tile(const Background *background, Record record) {
    Gbi *gbi = background->gbi;
    gbi_send(gbi, rdp_word(RDP_SYNC_TILE));
    gbi_send(gbi, rdp_word(RDP_SET_TILE) | rdp_put(TILE_FORMAT, record.bytes[BG_FORMAT]) |
                      rdp_put(TILE_SIZE, background->size) |
                      rdp_put(TILE_LINE, (uint32_t)background->words) |
                      rdp_put(TILE_PALETTE, (uint32_t)record_u16(record, BG_PALETTE)) |
                      rdp_put(TILE_MIRROR_S, 1) | rdp_put(TILE_MASK_S, 15) |
                      rdp_put(TILE_MIRROR_T, 1) | rdp_put(TILE_MASK_T, 15));
    gbi_send(gbi, rdp_word(RDP_SET_TILE_SIZE));
}

static void measure_rows(Background *background, Record record) {
    const BackgroundAxis *x = &background->x;
    const bool split = background->size == SIZE_32;
    background->word_bytes = split ? 16 : 8;
    background->row_bytes = (x->image_length >> (9 - background->size)) * 8;
    background->rows = background->y.image_length >> 5;
    background->capacity =
        split || record.bytes[BG_FORMAT] == FORMAT_CI ? TMEM_WORDS / 2 : TMEM_WORDS;
    const int32_t per_word = 64 * background->word_bytes >> background->size;
    const int64_t shown =
        32 * background->filtered + ((int64_t)x->scale * record_u16(record, BG_FRAME_EXTENT) >> 7);
    const int64_t width = background->copies ? 8 * x->length : MIN(shown, x->image_length);
    background->words = (int32_t)((MAX(width, 0) + per_word - 1) / per_word + 1);
}

static void draw_strips(Background *background, Record record) {
    const int64_t lines =
        ((int64_t)rsp_reciprocal(background->words) * background->capacity >> 31) -
        background->filtered;
    if (lines < 1) {
        GBI_FAIL(background->gbi,
                 "a row of this background needs %d bytes of TMEM, which is too wide; make the "
                 "frame narrower or the texels smaller",
                 background->words * background->word_bytes);
        return;
    }
    wrap_start(background);
    set_tile(background, record);
    if (background->copies) draw_copied_strips(background);
    else draw_scaled_strips(background, lines);
    gbi_send(background->gbi, rdp_word(RDP_SYNC_PIPE));
}

void draw_background(Gbi *gbi, Record record, bool copies) {
    const PrimitiveEvent shape = {"background", .input_count = 1,
                                  .inputs = {record_input(gbi, "background", record, BG_BYTES)}};
    Background background = {gbi,
                             gbi_is_watched(gbi) ? &shape : nullptr,
                             copies,
                             .flipped = record_u16(record, BG_FLIP) & 1,
                             .filtered = !copies && gbi->state.objects.mode & OBJECT_BILERP,
                             .y_origin = (int32_t)record_u32(record, BG_ORIGIN),
                             .size = record.bytes[BG_SIZE] & 3U};
    background.x = read_axis(&background, record, 0);
    background.y = read_axis(&background, record, 1);
    measure_rows(&background, record);
    const bool has_area =
        background.row_bytes && background.rows && background.x.scale && background.y.scale;
    if (!has_area || background.x.length <= 0 || background.y.length <= 0)
        gbi_report_dropped(gbi, background.shape, has_area ? "off screen" : "no area");
    else if (gbi_resolve(gbi, record_u32(record, BG_IMAGE),
                         (uint32_t)(background.row_bytes * background.rows), &background.address))
        draw_strips(&background, record);
}
