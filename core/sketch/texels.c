#include "sketch/texels.h"

#include "base/bits.h"

const TexelFormat texel_formats[] = {
    {"RGBA32", TEXELS_RGBA, 32, 0}, {"RGBA16", TEXELS_RGBA, 16, 2},
    {"IA16", TEXELS_IA, 16, -1},    {"CI8", TEXELS_CI, 8, 0x13},
    {"IA8", TEXELS_IA, 8, -1},      {"I8", TEXELS_I, 8, -1},
    {"CI4", TEXELS_CI, 4, 0x14},    {"IA4", TEXELS_IA, 4, -1},
    {"I4", TEXELS_I, 4, -1},        {},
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
    Texels *texels;
    const TexelFormat *format;
    bool for_gs;
    uint32_t colours[SLOTS];
    uint16_t numbers[SLOTS]; // one more than the index, or 0
} Converter;

static uint32_t slot_of(const Converter *c, uint32_t colour) {
    uint32_t slot = colour * 0x9e3779b1U >> 20;
    while (c->numbers[slot] && c->colours[slot] != colour) slot = (slot + 1) % SLOTS;
    return slot;
}

// Colours are numbered as they are met. All that are wholly transparent are one.
static uint32_t index_of(Converter *c, const uint8_t *pixel) {
    Texels *texels = c->texels;
    const uint32_t colour =
        pixel[3] < (c->for_gs ? 1 : 128) ? 0 : colour_of(pixel, c->for_gs ? 32 : 16, c->for_gs);
    const uint32_t slot = slot_of(c, colour);
    if (!c->numbers[slot] && texels->colour_count < COLOUR_COUNT_LIMIT) {
        if (texels->colour_count < COUNT_OF(texels->palette))
            texels->palette[texels->colour_count] = colour;
        c->colours[slot] = colour;
        c->numbers[slot] = (uint16_t)++texels->colour_count;
    }
    return (c->numbers[slot] - 1U) & 0xff;
}

// With its first byte lowest. Colours are counted in any format, to say which others would do.
static uint32_t texel_of(Converter *c, const uint8_t *pixel) {
    const TexelFormat *format = c->format;
    const uint32_t index = index_of(c, pixel);
    const uint32_t texel = format->kind == TEXELS_CI     ? index
                           : format->kind == TEXELS_RGBA ? colour_of(pixel, format->bits, c->for_gs)
                                                         : grey_of(pixel, format);
    return c->for_gs || format->bits <= 8 ? texel : __builtin_bswap32(texel) >> (32 - format->bits);
}

// Pictures have long runs of one colour, which need converting only once.
static void put_pixels(Converter *c, uint32_t place, const uint8_t *pixels, uint32_t count) {
    uint8_t *bytes = c->texels->bytes;
    const uint32_t bits = c->format->bits, high_half = c->for_gs;
    for (uint32_t i = 0, texel = 0; i < count; i++, place++, pixels += 4) {
        if (!i || load_le32(pixels) != load_le32(pixels - 4)) texel = texel_of(c, pixels);
        if (bits == 32) store_le32(bytes + 4 * place, texel);
        else if (bits == 16) store_le16(bytes + 2 * place, (uint16_t)texel);
        else if (bits == 8) bytes[place] = (uint8_t)texel;
        else bytes[place / 2] |= (uint8_t)((texel & 15) << (place % 2 == high_half ? 4 : 0));
    }
}

void make_texels(Arena *arena, mc_picture picture, const TexelFormat *format, bool for_gs,
                 Texels *texels) {
    static const uint8_t transparent[4];
    const uint32_t width = padded_width(format, picture.width, for_gs),
                   size = (width * picture.height * format->bits / 8 + 15) / 16 * 16;
    *texels = (Texels){width, picture.height, arena_alloc(arena, size), size};
    Converter c = {texels, format, for_gs};
    for (uint32_t y = 0; y < picture.height; y++)
        put_pixels(&c, y * width, picture.pixels + 4 * y * picture.width, picture.width);
    // A palette that is full, and has nothing transparent, is padded with each row's last pixel.
    const bool is_full = format->kind == TEXELS_CI && texels->colour_count >= 1U << format->bits &&
                         !c.numbers[slot_of(&c, 0)];
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = picture.width; x < width; x++)
            put_pixels(&c, y * width + x,
                       is_full ? picture.pixels + 4 * ((y + 1) * picture.width - 1) : transparent,
                       1);
}
