// incsprite and incplane: a picture as a palette, tiles, and mappings or a plane's names.
//
// The label is that of a record, which the engine's LoadPicture and DrawPicture take:
//     dc.w tiles, columns, rows; then NAME_Palette, NAME_Tiles and NAME_Map
#include "lang/m68k/assembler.h"
#include "lang/stock.h"

enum {
    COLOURS = 512,
    PALETTE_COLOURS = 15,
    COLOURS_NAMED = 5,
    TILE_LIMIT = 2048,
    FLIP_X = 0x800,
    FLIP_Y = 0x1000,
    PIECE_SIDE = 32,
    FRAME_SIDE_LIMIT = 240,
    FRAME_LIMIT = 256,
    PICTURE_SIDE_LIMIT = 4096,
    PIXEL_LIMIT = 20000000,
};

typedef struct {
    int32_t left, top, right, bottom;
} Box;

typedef struct {
    Assembler *m;
    const AsmScanner *at;
    int32_t width, height;
    uint8_t *indices; // into the palette; 0 is transparent
    uint16_t palette[PALETTE_COLOURS + 1];
    Map blocks; // from pixels to the tile word that shows them
    Text tiles, map;
    uint32_t tile_count, columns, rows;
    bool has_word_counts;
} Picture;

static void add_word(Text *text, uint32_t word) {
    text_add(text, (Str){(char[]){(char)(word >> 8), (char)word}, 2});
}

// ---- Colours

// Tools write a component's eight values either as the DAC's levels, or evenly spaced. These limits
// read both, and give anything else a near value.
static uint32_t component_of(uint8_t byte) {
    static const uint8_t limits[] = {18, 58, 92, 122, 156, 188, 222};
    uint32_t value = 0;
    while (value < COUNT_OF(limits) && byte >= limits[value]) value++;
    return value;
}

typedef struct {
    uint32_t count, first; // pixels
    uint8_t index;
} Use;

static void report_colours(const Picture *picture, const uint8_t *pixels, Use *uses,
                           uint32_t count) {
    Text places = {.arena = picture->m->arena};
    for (uint32_t i = 0; i < MIN(count - PALETTE_COLOURS, COLOURS_NAMED); i++) {
        Use *rarest = nullptr;
        for (Use *use = uses; use < uses + COLOURS; use++)
            if (use->count && (!rarest || use->count < rarest->count)) rarest = use;
        if (!rarest) break;
        text_format(&places, "%s#%06X at (%u, %u), in %u pixel%s", i ? "; " : "",
                    load_be32(pixels + 4 * rarest->first) >> 8, rarest->first % picture->width,
                    rarest->first / picture->width, rarest->count, rarest->count > 1 ? "s" : "");
        rarest->count = 0;
    }
    asm_error(picture->at,
              "this picture has %u of the console's colours, and a palette holds %d besides "
              "transparent. The rarest: %s",
              count, PALETTE_COLOURS, text_str(&places).chars);
}

static bool index_colours(Picture *picture, const uint8_t *pixels) {
    Use uses[COLOURS] = {};
    const uint32_t size = (uint32_t)(picture->width * picture->height);
    uint32_t count = 0;
    picture->indices = arena_alloc(picture->m->arena, size);
    uint8_t components[256];
    for (uint32_t byte = 0; byte < COUNT_OF(components); byte++)
        components[byte] = component_of(byte);
    for (uint32_t i = 0; i < size; i++) {
        const uint8_t *pixel = pixels + 4 * i;
        if (pixel[3] < 128) continue;
        const uint32_t r = components[pixel[0]], g = components[pixel[1]], b = components[pixel[2]];
        Use *use = &uses[b << 6 | g << 3 | r];
        if (!use->count++) {
            *use = (Use){1, i, (uint8_t)++count};
            if (count <= PALETTE_COLOURS)
                picture->palette[count] = (uint16_t)(b << 9 | g << 5 | r << 1);
        }
        picture->indices[i] = use->index;
    }
    if (count > PALETTE_COLOURS) report_colours(picture, pixels, uses, count);
    return count <= PALETTE_COLOURS;
}

// ---- Tiles

// Transparent outside the picture.
static uint8_t index_at(const Picture *picture, int32_t x, int32_t y) {
    return x < picture->width && y < picture->height ? picture->indices[y * picture->width + x] : 0;
}

static int32_t in_whole_cells(int32_t pixels) {
    return (pixels + 7) / 8 * 8;
}

// The box as tiles, column by column, after a byte for their height. Bit 0 of `flips` is x. What
// fills up the last cells is on the right and below, flipped or not.
static Str read_block(const Picture *picture, Box box, uint32_t flips, char *bytes) {
    const int32_t width = box.right - box.left, height = box.bottom - box.top;
    const uint32_t size = (uint32_t)(1 + in_whole_cells(width) * in_whole_cells(height) / 2);
    memset(bytes, 0, size);
    bytes[0] = (char)in_whole_cells(height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++) {
            const uint8_t index = index_at(picture, flips & 1 ? box.right - 1 - x : box.left + x,
                                           flips & 2 ? box.bottom - 1 - y : box.top + y);
            bytes[1 + (x / 8 * bytes[0] + y) * 4 + x % 8 / 2] |= (char)(index << (x & 1 ? 0 : 4));
        }
    return (Str){bytes, size};
}

// The tile word for a box. Tiles are added only if no earlier box is the same, flipped or not.
static uint32_t tile_word(Picture *picture, Box box) {
    char bytes[1 + PIECE_SIDE * PIECE_SIDE / 2];
    for (uint32_t flips = 0; flips < 4; flips++) {
        const uint32_t *first = map_get(&picture->blocks, read_block(picture, box, flips, bytes));
        if (first) return *first | (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0);
    }
    const uint32_t first = picture->tile_count;
    const Str block = str_copy(picture->m->arena, read_block(picture, box, 0, bytes));
    map_put(&picture->blocks, block, arena_copy(picture->m->arena, &first, sizeof first));
    text_add(&picture->tiles, str_slice(block, 1, block.length));
    picture->tile_count += block.length / 32;
    return first;
}

static void make_plane(Picture *picture) {
    picture->columns = (uint32_t)(picture->width + 7) / 8;
    picture->rows = (uint32_t)(picture->height + 7) / 8;
    for (int32_t y = 0; y < picture->height && picture->tile_count <= TILE_LIMIT; y += 8)
        for (int32_t x = 0; x < picture->width; x += 8)
            add_word(&picture->map, tile_word(picture, (Box){x, y, x + 8, y + 8}));
}

// ---- Sprites

// Empty if the box has only transparent pixels.
static Box trimmed(const Picture *picture, Box box) {
    Box used = {box.right, box.bottom, box.left, box.top};
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left; x < box.right; x++)
            if (index_at(picture, x, y))
                used = (Box){MIN(used.left, x), MIN(used.top, y), MAX(used.right, x + 1),
                             MAX(used.bottom, y + 1)};
    return used;
}

static void add_piece(Picture *picture, Text *pieces, Box box, Box frame) {
    const uint32_t word = tile_word(picture, box);
    const int32_t width = in_whole_cells(box.right - box.left),
                  height = in_whole_cells(box.bottom - box.top);
    const int32_t x =
        (word & FLIP_X ? box.right - width : box.left) - (frame.left + frame.right) / 2;
    const int32_t y =
        (word & FLIP_Y ? box.bottom - height : box.top) - (frame.top + frame.bottom) / 2;
    add_word(pieces, (y & 0xff) << 8 | (width / 8 - 1) << 2 | (height / 8 - 1));
    add_word(pieces, word);
    if (picture->has_word_counts)
        add_word(pieces, (word & (FLIP_X | FLIP_Y)) | word % TILE_LIMIT / 2);
    if (picture->has_word_counts) add_word(pieces, (uint32_t)x);
    else text_add_char(pieces, (char)x);
}

// The parts are as nearly equal as can be, so that the halves of a symmetrical sprite match.
static int32_t cut_at(int32_t start, int32_t end, int32_t part, int32_t parts) {
    return start + (end - start) * part / parts;
}

static void add_frame(Picture *picture, Text *frames, Box frame) {
    const Box used = trimmed(picture, frame);
    const int32_t across = (used.right - used.left + PIECE_SIDE - 1) / PIECE_SIDE;
    const int32_t down = (used.bottom - used.top + PIECE_SIDE - 1) / PIECE_SIDE;
    if (picture->has_word_counts) text_add_char(frames, 0);
    const uint32_t count_at = frames->length;
    text_add_char(frames, 0);
    for (int32_t row = 0; row < down; row++)
        for (int32_t column = 0; column < across; column++) {
            const Box box =
                trimmed(picture, (Box){cut_at(used.left, used.right, column, across),
                                       cut_at(used.top, used.bottom, row, down),
                                       cut_at(used.left, used.right, column + 1, across),
                                       cut_at(used.top, used.bottom, row + 1, down)});
            if (box.left >= box.right) continue;
            add_piece(picture, frames, box, frame);
            frames->chars[count_at]++;
        }
}

static void make_sprite(Picture *picture, int32_t width, int32_t height) {
    Text frames = {.arena = picture->m->arena};
    picture->columns = (uint32_t)(picture->width / width * (picture->height / height));
    for (int32_t y = 0; y < picture->height; y += height)
        for (int32_t x = 0; x < picture->width; x += width) {
            add_word(&picture->map, 2 * picture->columns + frames.length);
            add_frame(picture, &frames, (Box){x, y, x + width, y + height});
        }
    text_add(&picture->map, text_str(&frames));
    if (picture->map.length & 1) text_add_char(&picture->map, 0);
}

// ---- The directives

// A frame's size of 0 means a plane. Null after an error.
static const Picture *convert(const AsmScanner *at, mc_picture source, int32_t width,
                              int32_t height, bool has_word_counts) {
    Assembler *m = assembler_of(at);
    Picture *picture = NEW(m->arena, Picture);
    *picture = (Picture){m,
                         at,
                         (int32_t)source.width,
                         (int32_t)source.height,
                         .blocks = {m->arena},
                         .tiles = {m->arena},
                         .map = {m->arena},
                         .has_word_counts = has_word_counts};
    if (source.width > PICTURE_SIDE_LIMIT || source.height > PICTURE_SIDE_LIMIT)
        asm_error(at, "this picture is larger than the limit of %d pixels each way",
                  PICTURE_SIDE_LIMIT);
    else if (width > FRAME_SIDE_LIMIT || height > FRAME_SIDE_LIMIT)
        asm_error(at,
                  "a frame has a limit of %d pixels each way; give the width and height of one "
                  "frame after the file",
                  FRAME_SIDE_LIMIT);
    else if (width && (source.width % width || source.height % height))
        asm_error(at, "the picture is %u by %u, which is no whole number of frames of %d by %d",
                  source.width, source.height, width, height);
    else if (width && source.width / width * (source.height / height) > FRAME_LIMIT)
        asm_error(at, "this makes more than the limit of %d frames", FRAME_LIMIT);
    else if (index_colours(picture, source.pixels)) {
        if (width) make_sprite(picture, width, height);
        else make_plane(picture);
        if (picture->tile_count <= TILE_LIMIT) return picture;
        asm_error(at, "this picture needs more than the limit of %d tiles, which is all of VRAM",
                  TILE_LIMIT);
    }
    return nullptr;
}

static void define(const AsmStatement *statement, const char *ending, int64_t value,
                   NameKind kind) {
    const AsmScanner at = asm_at(&statement->operands, statement->label);
    m68k_define(&at, str_format(at.as->arena, "%.*s_%s", STR_ARG(statement->label), ending),
                (AsmValue){value}, kind);
}

static void put_part(const AsmStatement *statement, const char *ending, const Text *bytes) {
    const AsmScanner at = asm_at(&statement->operands, statement->word);
    if (ending) define(statement, ending, address_of(assembler_of(&at)), KIND_LABEL);
    uint8_t *out = bytes->length ? m68k_put(&at, bytes->length) : nullptr;
    if (out) memcpy(out, bytes->chars, bytes->length);
}

static void put_picture(const AsmStatement *statement, const Picture *picture) {
    Text sizes = {.arena = statement->operands.as->arena}, palette = sizes;
    add_word(&sizes, picture->tile_count);
    add_word(&sizes, picture->columns);
    add_word(&sizes, picture->rows);
    for (size_t i = 0; i < COUNT_OF(picture->palette); i++) add_word(&palette, picture->palette[i]);
    put_part(statement, nullptr, &sizes);
    put_part(statement, "Palette", &palette);
    put_part(statement, "Tiles", &picture->tiles);
    put_part(statement, "Map", &picture->map);
    define(statement, "TileCount", picture->tile_count, KIND_CONSTANT);
    define(statement, key_of(statement) == KEY_INCPLANE ? "Columns" : "Frames", picture->columns,
           KIND_CONSTANT);
    if (key_of(statement) == KEY_INCPLANE) define(statement, "Rows", picture->rows, KIND_CONSTANT);
}

// incplane: file; incsprite: file [, width, height]
static const Picture *take_picture(AsmStatement *statement, const AsmScanner *at) {
    AsmScanner *operands = &statement->operands;
    Assembler *m = assembler_of(operands);
    const File *file = asm_file(operands);
    if (!file) return nullptr;
    const mc_picture source = picture_of(at->as->build, file);
    if (!source.pixels) {
        asm_error(at, "%s is no picture; save it as a PNG", file->name.chars);
        return nullptr;
    }
    const bool is_sprite = key_of(statement) == KEY_INCSPRITE;
    int32_t width = is_sprite ? (int32_t)source.width : 0,
            height = is_sprite ? (int32_t)source.height : 0;
    if (is_sprite && asm_accept(operands, ",")) {
        width = (int32_t)asm_integer(operands, 1, FRAME_SIDE_LIMIT, "a frame's width");
        if (asm_expect(operands, ","))
            height = (int32_t)asm_integer(operands, 1, FRAME_SIDE_LIMIT, "a frame's height");
    }
    const AsmSymbol *version = m68k_find(at, STR("SonicMappingsVer"));
    const bool has_word_counts =
        version && m68k_name_value(at, STR("SonicMappingsVer")).integer == 2;
    const Str key = str_format(m->arena, "%u %d %d %d", file->id, width, height, has_word_counts);
    const Picture *picture = map_get(&m->pictures, key);
    if (picture) return picture;
    m->pass.pixels_converted += (uint64_t)source.width * source.height;
    if (m->pass.pixels_converted > PIXEL_LIMIT)
        asm_error(at, "the sketch's pictures have more than the limit of %d million pixels",
                  PIXEL_LIMIT / 1000000);
    else
        map_put(&m->pictures, key,
                (void *)(picture = convert(at, source, width, height, has_word_counts)));
    return picture;
}

void m68k_include_picture(AsmStatement *statement) {
    const AsmScanner at = statement->operands;
    if (!statement->label.length) {
        asm_error(&at, "`%.*s` needs a label before it, on the same line",
                  STR_ARG(statement->word));
        return;
    }
    // After an error its names are still defined, so that one error is all that is reported.
    const Picture *picture = take_picture(statement, &at);
    put_picture(statement, picture ? picture : &(Picture){});
}
