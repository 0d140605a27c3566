// The bytes of a link:
//
//     version, part..., checksum
//     part = dictionary number..., 0, raw deflate of file...
//     file = name, 0, size in 7-bit groups from the lowest, bytes
//
// A part is deflated against its dictionaries, joined. The checksum is the CRC-32 of all that comes
// before it.
#include <zlib.h>

#include "base/bits.h"
#include "sketch/link_dictionaries.h"
#include "sketch/sketch.h"

enum {
    LINK_VERSION = 1,
    CHECKSUM_BYTES = 4,
    UNPACKED_LIMIT = SKETCH_BYTE_LIMIT + SKETCH_FILE_LIMIT * (SKETCH_NAME_LIMIT + 6),
    PIECE = 1 << 14,
    WINDOW = 1 << MAX_WBITS,
    MATCH_MARGIN = 1 << 10, // zlib does not look quite as far back as the window goes
};

static const char damaged[] =
    "this link is cut short or damaged; ask for it again, and copy all of it";
static const char too_new[] = "this link is damaged, or was made by a newer version of Microcade";
static const char too_large[] = "this link holds more than the limit of 2,000 files or 32 MiB";
static const char bad_name[] = "this link holds a file whose name is not allowed";

// Bit 1 is cleared so that the link's text never ends in '-' or '_', which chat programs leave off.
static uint32_t checksum(Str bytes) {
    return (uint32_t)crc32(0, (const Bytef *)bytes.chars, bytes.length) & ~2U;
}

static void *zlib_allocate(void *arena, uInt count, uInt size) {
    return arena_alloc_array(arena, count, size);
}

static void zlib_keep(void *, void *) {
}

static z_stream stream_over(Arena *arena, Str input) {
    return (z_stream){.next_in = (const Bytef *)input.chars,
                      .avail_in = input.length,
                      .zalloc = zlib_allocate,
                      .zfree = zlib_keep,
                      .opaque = arena};
}

static void add_file(Text *plain, const File *file) {
    text_add(plain, (Str){file->name.chars, file->name.length + 1});
    uint32_t size = file->bytes.length;
    for (; size >= 0x80; size >>= 7) text_add_char(plain, (char)(size | 0x80));
    text_add_char(plain, (char)size);
    text_add(plain, file->bytes);
}

// What deflate's window holds of some dictionaries. `chars` is nullptr if one is unknown.
static Str join_dictionaries(Str numbers, char window[WINDOW]) {
    uint32_t start = WINDOW;
    for (uint32_t i = numbers.length; i--;) {
        const Str dictionary = link_dictionary((uint8_t)numbers.chars[i]);
        if (!dictionary.chars) return dictionary;
        const uint32_t length = MIN(dictionary.length, start);
        start -= length;
        memcpy(window + start, dictionary.chars + dictionary.length - length, length);
    }
    return (Str){window + start, WINDOW - start};
}

static void add_part(Text *link, Str numbers, Str plain) {
    char window[WINDOW];
    const Str dictionary = join_dictionaries(numbers, window);
    z_stream stream = stream_over(link->arena, plain);
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    deflateSetDictionary(&stream, (const Bytef *)dictionary.chars, dictionary.length);
    stream.avail_out = (uInt)deflateBound(&stream, plain.length);
    const char *packed = (char *)(stream.next_out = arena_alloc(link->arena, stream.avail_out));
    deflate(&stream, Z_FINISH);
    text_add(link, (Str){numbers.chars, numbers.length + 1});
    text_add(link, (Str){packed, (uint32_t)stream.total_out});
}

// Neighbours share a part, as long as the original of each edited file stays inside the window.
// Returns the first file that is left.
static uint32_t pack_part(Text *link, const Sketch *sketch, const char *console, uint32_t next) {
    const File *files = sketch->files.items;
    const uint8_t language = link_dictionary_of_language(console, files[next].name);
    Text numbers = {.arena = link->arena}, plain = {.arena = link->arena};
    uint32_t reach = link_dictionary(language).length;
    for (; next < sketch->files.count; next++) {
        const uint8_t original = link_dictionary_of_file(files[next].name);
        reach += link_dictionary(original).length;
        if (plain.length &&
            (link_dictionary_of_language(console, files[next].name) != language ||
             (original && reach + plain.length + files[next].bytes.length > WINDOW)))
            break;
        if (original) text_add_char(&numbers, (char)original);
        add_file(&plain, &files[next]);
    }
    // It is matched most often, and what is nearer costs less.
    if (language && reach < WINDOW - MATCH_MARGIN) text_add_char(&numbers, (char)language);
    add_part(link, text_str(&numbers), text_str(&plain));
    return next;
}

static mc_bytes pack(Sketch *sketch, const char *console) {
    Text link = {.arena = &sketch->arena};
    text_add_char(&link, LINK_VERSION);
    for (uint32_t next = 0; next < sketch->files.count;)
        next = pack_part(&link, sketch, console, next);
    char sum[CHECKSUM_BYTES];
    store_be32(sum, checksum(text_str(&link)));
    text_add(&link, (Str){sum, CHECKSUM_BYTES});
    return (mc_bytes){(const uint8_t *)link.chars, link.length};
}

mc_bytes mc_link_pack(mc_sketch *sketch) {
    mc_diagnostic why_not;
    const char *console = mc_sketch_console(sketch, &why_not);
    if (setjmp(sketch->escape)) return (mc_bytes){};
    return pack(sketch, console);
}

// Inflates every part onto the end of `plain`, and returns nullptr or what is wrong.
static const char *inflate_parts(Text *plain, Str parts) {
    z_stream stream = stream_over(plain->arena, parts);
    inflateInit2(&stream, -MAX_WBITS);
    for (uint32_t count = 0; stream.avail_in; count++) {
        const Bytef *end = memchr(stream.next_in, 0, MIN(stream.avail_in, UINT8_MAX));
        if (!end || count == SKETCH_FILE_LIMIT) return damaged;
        const Str numbers = {(const char *)stream.next_in, (uint32_t)(end - stream.next_in)};
        stream.avail_in -= numbers.length + 1;
        stream.next_in = end + 1;
        char window[WINDOW];
        const Str dictionary = join_dictionaries(numbers, window);
        if (!dictionary.chars) return too_new;
        inflateReset(&stream);
        inflateSetDictionary(&stream, (const Bytef *)dictionary.chars, dictionary.length);
        for (int status = Z_OK; status != Z_STREAM_END;) {
            char piece[PIECE];
            stream.next_out = (Bytef *)piece;
            stream.avail_out = PIECE;
            status = inflate(&stream, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END) return damaged;
            if (plain->length + PIECE - stream.avail_out > UNPACKED_LIMIT) return too_large;
            text_add(plain, (Str){piece, PIECE - stream.avail_out});
        }
    }
    return nullptr;
}

// Moves the first file of `plain`, which is terminated, into the sketch.
static const char *take_file(Sketch *sketch, Str *plain) {
    const Str name = str_from(plain->chars);
    uint32_t at = name.length + 1, size = 0;
    for (uint32_t shift = 0, more = 1; more; shift += 7) {
        if (at >= plain->length || shift > 21) return damaged;
        more = plain->chars[at] & 0x80;
        size |= (uint32_t)(plain->chars[at++] & 0x7f) << shift;
    }
    if (size > plain->length - at) return damaged;
    if (mc_sketch_name_fault(sketch, name.chars)) return bad_name;
    if (!sketch_add_file(sketch, name, str_slice(*plain, at, at + size))) return too_large;
    *plain = str_slice(*plain, at + size, plain->length);
    return nullptr;
}

static const char *unpack(Sketch *sketch, Str link) {
    if (link.length <= CHECKSUM_BYTES) return damaged;
    if (link.chars[0] != LINK_VERSION) return too_new;
    const Str summed = str_slice(link, 0, link.length - CHECKSUM_BYTES);
    if (checksum(summed) != load_be32(link.chars + summed.length)) return damaged;

    Text inflated = {.arena = &sketch->arena};
    const char *fault = inflate_parts(&inflated, str_slice(summed, 1, summed.length));
    for (Str plain = text_str(&inflated); plain.length && !fault;)
        fault = take_file(sketch, &plain);
    return fault;
}

static const char *try_unpack(Sketch *sketch, Str link) {
    if (setjmp(sketch->escape)) return too_large;
    return unpack(sketch, link);
}

const char *mc_link_unpack(mc_sketch *sketch, const void *bytes, uint32_t size) {
    const char *fault = try_unpack(sketch, (Str){bytes, size});
    if (fault) sketch->files.count = sketch->size = 0;
    return fault;
}
