#include "sketch/texels.h"

#include "base/bits.h"

const TexelFormat texel_formats[] = {
    {"RGBA32", TEXELS_RGBA, 32, 0}, {"RGBA16", TEXELS_RGBA, 16, 2},
    {"IA16", TEXELS_IA, 16, -1},    {"CI8", TEXELS_CI, 8, 0x13},
    {"IA8", TEXELS_IA, 8, -1},      {"I8", TEXELS_I, 8, -1},
    {"CI4", TEXELS_CI, 4, 0x14},    {"IA4", TEXELS_IA, 4, -1},
    {"I4", TEXELS_I, 4, -1},        {0},
};

uint32_t padded_width(const TexelFormat *format, uint32_t width, bool for_gs) {
    const uint32_t unit = for_gs ? MAX(8 / format->bits, 1) : 64 / MIN(format->bits, 16);
    return (width + unit - 1) / unit * unit;
}

static uint32_t narrowed(uint32_t value, uint32_t bits) {
    return (value * ((1U << bits) - 1) + 127) / 255;
}

// On the GS, an alpha of 0x80 is opaque.
static uint32_t colour_of(const uint8_t *pixel, uint32_t bits, bool for_gs) {
    const uint32_t red = pixel[0] >> 3, green = pixel[1] >> 3, blue = pixel[2] >> 3,
                   alpha = pixel[3] >> 7;
    if (bits == 32)
        return for_gs ? (load_le32(pixel) & 0xffffff) | (pixel[3] + 1U) / 2 << 24
                      : load_be32(pixel);
    return for_gs ? alpha << 15 | blue << 10 | green << 5 | red
                  : red << 11 | green << 6 | blue << 1 | alpha;
}

// The RDP uses an I texel as the alpha too, so what is transparent is dark.
static uint32_t grey_of(const uint8_t *pixel, const TexelFormat *format) {
    const uint32_t grey = (77U * pixel[0] + 150U * pixel[1] + 29U * pixel[2] + 128) >> 8;
    if (format->kind == TEXELS_I) return narrowed(grey * pixel[3] / 255, format->bits);
    const uint32_t alpha_bits = format->bits == 4 ? 1 : format->bits / 2;
    return narrowed(grey, format->bits - alpha_bits) << alpha_bits | narrowed(pixel[3], alpha_bits);
}

enum { SLOTS = 4096 };

typedef struct {
    uint32_t colours[SLOTS];
    uint16_t numbers[SLOTS]; // one more than the index, or 0
    uint32_t last_pixel, last_texel;
} Indexer;

static uint32_t slot_of(const Indexer *indexer, uint32_t colour) {
    uint32_t slot = colour * 0x9e3779b1U >> 20;
    while (indexer->numbers[slot] && indexer->colours[slot] != colour) slot = (slot + 1) % SLOTS;
    return slot;
}

// Colours are numbered as they are met. All that are wholly transparent are one.
static uint32_t index_of(Indexer *indexer, Texels *texels, const uint8_t *pixel, bool for_gs) {
    const uint32_t colour =
        pixel[3] < (for_gs ? 1 : 128) ? 0 : colour_of(pixel, for_gs ? 32 : 16, for_gs);
    const uint32_t slot = slot_of(indexer, colour);
    if (!indexer->numbers[slot] && texels->colour_count < COLOUR_COUNT_LIMIT) {
        if (texels->colour_count < COUNT_OF(texels->palette))
            texels->palette[texels->colour_count] = colour;
        indexer->colours[slot] = colour;
        indexer->numbers[slot] = (uint16_t)++texels->colour_count;
    }
    return (indexer->numbers[slot] - 1U) & 0xff;
}

static void put_texel(uint8_t *bytes, uint32_t index, uint32_t bits, bool for_gs, uint32_t value) {
    if (bits == 4) bytes[index / 2] |= (uint8_t)((value & 15) << (index % 2 == for_gs ? 4 : 0));
    for (uint32_t i = 0, size = bits / 8; i < size; i++)
        bytes[index * size + (for_gs ? i : size - 1 - i)] = (uint8_t)(value >> 8 * i);
}

// Pictures have long runs of one colour, so the last pixel's texel is kept.
static void put_pixel(Indexer *indexer, Texels *texels, const TexelFormat *format, bool for_gs,
                      uint32_t place, const uint8_t *pixel) {
    if (!place || load_le32(pixel) != indexer->last_pixel) {
        const uint32_t index = index_of(indexer, texels, pixel, for_gs);
        indexer->last_pixel = load_le32(pixel);
        indexer->last_texel = format->kind == TEXELS_CI     ? index
                              : format->kind == TEXELS_RGBA ? colour_of(pixel, format->bits, for_gs)
                                                            : grey_of(pixel, format);
    }
    put_texel(texels->bytes, place, format->bits, for_gs, indexer->last_texel);
}

void make_texels(Arena *arena, mc_picture picture, const TexelFormat *format, bool for_gs,
                 Texels *texels) {
    static const uint8_t transparent[4];
    const uint32_t width = padded_width(format, picture.width, for_gs),
                   size = (width * picture.height * format->bits / 8 + 15) / 16 * 16;
    *texels = (Texels){width, picture.height, arena_alloc(arena, size), size};
    Indexer *indexer = NEW(arena, Indexer);
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < picture.width; x++)
            put_pixel(indexer, texels, format, for_gs, y * width + x,
                      picture.pixels + 4 * (y * picture.width + x));
    // A palette that is full, and has nothing transparent, is padded with each row's last pixel.
    const bool is_full = format->kind == TEXELS_CI && texels->colour_count >= 1U << format->bits &&
                         !indexer->numbers[slot_of(indexer, 0)];
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = picture.width; x < width; x++)
            put_pixel(indexer, texels, format, for_gs, y * width + x,
                      is_full ? picture.pixels + 4 * ((y + 1) * picture.width - 1) : transparent);
}
