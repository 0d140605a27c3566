#include "sketch/c_pictures.h"

#include <stdlib.h>

#include "base/simd.h"
#include "lang/stock.h"
#include "lang/suggest.h"
#include "machine/machine.h"
#include "sketch/ps2_data.h"
#include "sketch/texels.h"

enum { TMEM_BYTES = 4096, PICTURE_BYTE_LIMIT = 4 << 20, WORDS_IN_A_LINE = 4 };

// What the tags and registers that send a texture and its palette take of VU1's data memory.
enum { TRANSFER_BYTES = 512 };

typedef struct {
    Build *build;
    Position position;
    bool for_gs;
    Str name;
    mc_picture picture;
    const TexelFormat *format;
    Texels texels;
} Asset;

static bool has_format(const Asset *asset, const TexelFormat *format) {
    return !asset->for_gs || format->psm >= 0;
}

// A PS2 sketch may give the GS's own name, which arrives here as its number.
static const TexelFormat *find_format(const Asset *asset, Str word) {
    Text names = {.arena = asset->build->scratch};
    const bool is_number = asset->for_gs && ascii_is_digit(*word.chars);
    for (const TexelFormat *format = texel_formats; format->name; format++) {
        if (!has_format(asset, format)) continue;
        if (is_number ? strtol(word.chars, nullptr, 0) == format->psm
                      : str_is_any_case(word, format->name))
            return format;
        text_format(&names, "%s%s", names.length ? ", " : "", format->name);
    }
    build_error(asset->build, asset->position, "a picture's format must be one of %s", names.chars);
    return nullptr;
}

static mc_picture find_picture(const Asset *asset, Str quoted) {
    Build *build = asset->build;
    const Str path = str_slice(quoted, 1, quoted.length - 1);
    const File *file = build_find_file(build, build_file(build, asset->position.file), path);
    const mc_picture picture = file ? picture_of(build, file) : (mc_picture){};
    if (!file)
        build_error(build, asset->position, "the sketch has no file %s%s", quoted.chars,
                    suggest_file(build, path));
    else if (!picture.pixels)
        build_error(build, asset->position, "%s is no picture; save it as a PNG", quoted.chars);
    return picture;
}

// The bytes that a texture's texels may take.
static uint32_t room_for(const Asset *asset, const TexelFormat *format) {
    if (!asset->for_gs) return format->kind == TEXELS_CI ? TMEM_BYTES / 2 : TMEM_BYTES;
    return PS2_DATA_BYTES - TRANSFER_BYTES - (format->kind == TEXELS_CI ? 4U << format->bits : 0);
}

static uint64_t row_bytes(const Asset *asset, const TexelFormat *format) {
    return (uint64_t)padded_width(format, asset->picture.width, asset->for_gs) * format->bits / 8;
}

static bool holds_colours(const Asset *asset, const TexelFormat *format) {
    return format->kind != TEXELS_CI || asset->texels.colour_count <= 1U << format->bits;
}

static bool fits(const Asset *asset, const TexelFormat *format, bool is_texture) {
    return holds_colours(asset, format) &&
           (!is_texture ||
            row_bytes(asset, format) * asset->picture.height <= room_for(asset, format));
}

static const char *formats_that_fit(const Asset *asset, bool is_texture) {
    Text names = {.arena = asset->build->scratch};
    const bool wants_colour = asset->format->kind <= TEXELS_CI;
    for (const TexelFormat *format = texel_formats; format->name; format++)
        if (has_format(asset, format) && (format->kind <= TEXELS_CI) == wants_colour &&
            fits(asset, format, is_texture))
            text_format(&names, "%s%s", names.length ? " or " : "it would fit as ", format->name);
    if (names.length) text_add(&names, STR("; or "));
    return text_str(&names).chars;
}

static void report_misfit(const Asset *asset, bool is_texture) {
    const TexelFormat *format = asset->format;
    const uint32_t count = asset->texels.colour_count, room = room_for(asset, format);
    const uint32_t row = (uint32_t)row_bytes(asset, format);
    if (!holds_colours(asset, format))
        build_error(asset->build, asset->position,
                    "this picture has %s%u colours, with transparent as one, and %s holds %u: "
                    "%ssave it with fewer",
                    count == COLOUR_COUNT_LIMIT ? "at least " : "", count, format->name,
                    1U << format->bits, formats_that_fit(asset, is_texture));
    else
        build_error(asset->build, asset->position,
                    "as %s this %u by %u picture takes %u bytes, and %s has room for %u%s, which "
                    "is %u of its rows: %s%s",
                    format->name, asset->picture.width, asset->picture.height,
                    row * asset->picture.height, asset->for_gs ? "VU1's data memory" : "TMEM", room,
                    format->kind == TEXELS_CI ? " beside the palette" : "", room / row,
                    formats_that_fit(asset, true),
                    asset->for_gs ? "use MC_PICTURE, and send a part"
                                  : "use MC_PICTURE, and draw it as a background or in parts");
}

// The big-endian words and the closing brace. Each build writes them out, so their room is taken
// at once.
static void add_words(Text *text, const uint8_t *bytes, uint32_t count) {
    static const char line_start[] = "\n   ", word[] = " 0x0000000000000000,";
    const uint32_t lines = (count + WORDS_IN_A_LINE - 1) / WORDS_IN_A_LINE;
    char *at = text_extend(text, lines * strlen(line_start) + count * strlen(word) + 2);
    for (uint32_t i = 0; i < count; i++, bytes += 8) {
        if (i % WORDS_IN_A_LINE == 0)
            at = (char *)memcpy(at, line_start, strlen(line_start)) + strlen(line_start);
        const u8x16 highest_first = (u8x16)(u64x2){load_le64(bytes)};
        const u8x16 nibbles = SHUFFLE(highest_first >> 4, highest_first & 15, 0, 16, 1, 17, 2, 18,
                                      3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        memcpy(at, word, strlen(word));
        STORE_VECTOR(at + 3, pick_bytes(load_vector("0123456789abcdef"), nibbles));
        at += strlen(word);
    }
    at[0] = '\n';
    at[1] = '}';
}

// The GS reads a palette of 256 with bits 3 and 4 of the index swapped.
static void write_palette(Text *text, const Asset *asset) {
    const uint32_t count = asset->for_gs ? 1U << asset->format->bits : asset->texels.colour_count;
    text_format(text, "static unsigned %s %s_palette[%u] __attribute__((aligned(16))) = {",
                asset->for_gs ? "int" : "short", asset->name.chars, 1U << asset->format->bits);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index =
            asset->for_gs && count == 256 ? (i & 0xe7) | (i & 8) << 1 | (i & 16) >> 1 : i;
        text_format(text, "%s 0x%0*x,", i % 8 ? "" : "\n   ", asset->for_gs ? 8 : 4,
                    asset->texels.palette[index]);
    }
    text_add(text, STR("\n};\n"));
}

// The user's semicolon ends the last declaration. The compiler takes the texels as they are.
static Str write_arrays(const Asset *asset, bool for_export) {
    const Texels *texels = &asset->texels;
    const TexelFormat *format = asset->format;
    const char *name = asset->name.chars;
    Text text = {.arena = asset->build->scratch};
    text_format(&text, "enum { %s_width = %u, %s_height = %u, ", name, texels->width, name,
                texels->height);
    if (format->kind == TEXELS_CI)
        text_format(&text, "%s_colors = %u, ", name, texels->colour_count);
    if (asset->for_gs) text_format(&text, "%s_psm = %d };\n", name, format->psm);
    else
        text_format(&text, "%s_fmt = %d, %s_siz = %d };\n", name, format->kind, name,
                    __builtin_ctz(format->bits) - 2);
    if (format->kind == TEXELS_CI) write_palette(&text, asset);
    text_format(&text, "static unsigned long long %s[%u] __attribute__((aligned(16))) = ", name,
                texels->size / 8);
    if (!for_export) {
        text_format(&text, "__builtin_blob(%u)", asset->build->blobs.count);
        LIST_PUSH(asset->build->scratch, asset->build->blobs,
                  (Str){(const char *)texels->bytes, texels->size});
        return text_str(&text);
    }
    text_add_char(&text, '{');
    add_words(&text, texels->bytes, texels->size / 8);
    return text_str(&text);
}

// Calls mostly come in order, so the search goes on from the last.
static const char *text_at(const Build *build, Position position) {
    const uint32_t count = build->replacements.count;
    const Replacement *last = count ? &build->replacements.items[count - 1] : nullptr;
    const bool goes_on =
        last && last->position.file == position.file && last->position.line <= position.line;
    const char *text = build_file(build, position.file)->text.chars;
    const char *at = goes_on ? last->place.chars - (last->position.column - 1) : text;
    // As to the lexer, a carriage return ends a line only in a file with no line feed.
    const char *line_end = strchr(text, '\n') ? "\n" : "\r";
    for (uint32_t line = goes_on ? last->position.line : 1; line < position.line && *at; line++) {
        at += strcspn(at, line_end);
        at += *at != 0;
    }
    return at + strnlen(at, position.column - 1U);
}

// Where the call stands in its file. Empty if another macro has made it.
static Str call_text(const Build *build, Position position) {
    const char *start = text_at(build, position);
    const char *quote = strchr(start, '"'), *end = quote ? strchr(quote + 1, '"') : nullptr;
    if (end) end = strchr(end, ')');
    const bool is_direct =
        end && (strncmp(start, "MC_PICTURE", 10) == 0 || strncmp(start, "MC_TEXTURE", 10) == 0);
    return is_direct ? (Str){start, (uint32_t)(end + 1 - start)} : STR("");
}

static bool convert(Asset *asset, const Str *arguments, uint32_t count, bool is_texture) {
    Build *build = asset->build;
    const Str call = call_text(build, asset->position);
    if (count != 3 || !arguments[0].length || arguments[1].length < 2 ||
        *arguments[1].chars != '"' || !call.length) {
        build_error(build, asset->position,
                    "write this as in %s(ship, \"ship.png\", RGBA16), and not inside another macro",
                    is_texture ? "MC_TEXTURE" : "MC_PICTURE");
        return false;
    }
    asset->picture = find_picture(asset, arguments[1]);
    asset->format = find_format(asset, arguments[2]);
    if (!asset->picture.pixels || !asset->format) return false;
    if (row_bytes(asset, asset->format) * asset->picture.height > PICTURE_BYTE_LIMIT) {
        build_error(build, asset->position, "as %s this picture passes the limit of %d MiB",
                    asset->format->name, PICTURE_BYTE_LIMIT >> 20);
        return false;
    }
    make_texels(build->scratch, asset->picture, asset->format, asset->for_gs, &asset->texels);
    if (!fits(asset, asset->format, is_texture)) report_misfit(asset, is_texture);
    return fits(asset, asset->format, is_texture);
}

// After an error every name is still defined, so that one error is all that is reported.
static Str expand(Build *build, Position position, const Str *arguments, uint32_t count,
                  bool is_texture) {
    Asset asset = {build, position, strcmp(build->program->board->name, "ps2") == 0,
                   count ? arguments[0] : STR("")};
    if (build->program->diagnostics.error_count < DIAGNOSTIC_LIMIT &&
        convert(&asset, arguments, count, is_texture)) {
        // A PS2 sketch exports no C.
        const Replacement replacement = {position, call_text(build, position),
                                         asset.for_gs ? STR("") : write_arrays(&asset, true)};
        LIST_PUSH(build->scratch, build->replacements, replacement);
        return write_arrays(&asset, false);
    }
    static const TexelFormat stand_in = {"", TEXELS_CI, 4};
    asset.format = &stand_in;
    asset.texels = (Texels){16, 1, arena_alloc(build->scratch, 8), 8, 1};
    return asset.name.length ? write_arrays(&asset, false) : STR("");
}

Str expand_picture(Build *build, Position position, const Str *arguments, uint32_t count) {
    return expand(build, position, arguments, count, false);
}

Str expand_texture(Build *build, Position position, const Str *arguments, uint32_t count) {
    return expand(build, position, arguments, count, true);
}

static int compare_places(const void *a, const void *b) {
    const Replacement *x = a, *y = b;
    if (x->position.file != y->position.file) return x->position.file - y->position.file;
    return (x->place.chars > y->place.chars) - (x->place.chars < y->place.chars);
}

// A header that several files include is expanded once for each, so each place is taken once.
static Str with_arrays(Build *build, const File *file) {
    Text text = {.arena = build->kept};
    const char *at = file->text.chars;
    for (uint32_t i = 0; i < build->replacements.count; i++) {
        const Replacement *next = &build->replacements.items[i];
        if (next->position.file != file->id || next->place.chars < at) continue;
        text_add(&text, (Str){at, (uint32_t)(next->place.chars - at)});
        text_add(&text, next->text);
        at = next->place.chars + next->place.length;
    }
    if (!text.length) return file->bytes;
    text_add(&text, str_slice(file->text, (uint32_t)(at - file->text.chars), file->text.length));
    return text_str(&text);
}

void export_c_sources(Build *build) {
    if (build->replacements.count)
        qsort(build->replacements.items, build->replacements.count, sizeof(Replacement),
              compare_places);
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = build_file(build, id);
        if (file->is_sdk || !(str_ends_with_any_case(file->name, STR(".c")) ||
                              str_ends_with_any_case(file->name, STR(".h"))))
            continue;
        const Str text = with_arrays(build, file);
        build_add_export(build, file->name, text.chars, text.length);
    }
}
