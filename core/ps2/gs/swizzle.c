#include "ps2/gs/swizzle.h"

// The bit of x or y that each bit of a pixel's address takes, from the top of the page down.
// TWIST is x2 XOR y1 XOR y2.
enum { X0 = 1, X1 = 2, X2 = 4, X3 = 8, X4 = 16, X5 = 32, X6 = 64 };
enum { Y0 = X0 << 8, Y1 = X1 << 8, Y2 = X2 << 8, Y3 = X3 << 8, Y4 = X4 << 8, Y5 = X5 << 8 };
enum { Y6 = X6 << 8, TWIST = X2 | Y1 | Y2, ADDRESS_BITS = 14 };

static const struct {
    uint8_t bits, width_shift, height_shift;
    uint16_t sources[ADDRESS_BITS];
} layouts[LAYOUT_COUNT] = {
    [LAYOUT_32] = {32, 6, 5, {X5, Y4, X4, Y3, X3, Y2, Y1, X2, X1, Y0, X0}},
    [LAYOUT_16] = {16, 6, 6, {Y5, X5, Y4, X4, Y3, Y2, Y1, X2, X1, Y0, X0, X3}},
    [LAYOUT_16S] = {16, 6, 6, {X5, Y4, Y5, X4, Y3, Y2, Y1, X2, X1, Y0, X0, X3}},
    [LAYOUT_8] = {8, 7, 6, {X6, Y5, X5, Y4, X4, Y3, Y2, TWIST, X1, Y0, X0, X3, Y1}},
    [LAYOUT_4] = {4, 7, 7, {Y6, X6, Y5, X5, Y4, Y3, Y2, TWIST, X1, Y0, X0, X4, X3, Y1}},
};

static const struct {
    uint8_t bits, layout, nibble; // the last is where in a 32-bit cell the pixel starts
} formats[64] = {
    [PSM_CT32] = {32, LAYOUT_32},   [PSM_Z + PSM_CT32] = {32, LAYOUT_32},
    [PSM_CT24] = {24, LAYOUT_32},   [PSM_Z + PSM_CT24] = {24, LAYOUT_32},
    [PSM_CT16] = {16, LAYOUT_16},   [PSM_Z + PSM_CT16] = {16, LAYOUT_16},
    [PSM_CT16S] = {16, LAYOUT_16S}, [PSM_Z + PSM_CT16S] = {16, LAYOUT_16S},
    [PSM_T8] = {8, LAYOUT_8},       [PSM_T4] = {4, LAYOUT_4},
    [PSM_T8H] = {8, LAYOUT_32, 6},  [PSM_T4HL] = {4, LAYOUT_32, 6},
    [PSM_T4HH] = {4, LAYOUT_32, 7},
};

static uint16_t shuffle_bits(const uint16_t *sources, uint32_t coordinates) {
    uint32_t address = 0;
    for (int i = 0; i < ADDRESS_BITS; i++)
        address = address << 1 | (uint32_t)__builtin_parity(sources[i] & coordinates);
    return (uint16_t)address;
}

void swizzle_fill(Swizzle swizzles[LAYOUT_COUNT]) {
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        Swizzle *swizzle = &swizzles[layout];
        swizzle->width_shift = layouts[layout].width_shift;
        swizzle->height_shift = layouts[layout].height_shift;
        for (uint32_t i = 0; i < COUNT_OF(swizzle->columns); i++) {
            swizzle->columns[i] = shuffle_bits(layouts[layout].sources, i * X0);
            swizzle->rows[i] = shuffle_bits(layouts[layout].sources, i * Y0);
        }
        const uint32_t pixel_nibbles = layouts[layout].bits / 4;
        swizzle->run_bits = pixel_nibbles - 1;
        for (uint32_t x = 0; x < 8 / pixel_nibbles; x++) swizzle->run_bits |= swizzle->columns[x];
    }
}

uint32_t psm_bits(uint32_t psm) {
    return formats[psm].bits;
}

Buffer buffer_at(const Swizzle swizzles[LAYOUT_COUNT], uint32_t block, uint32_t width,
                 uint32_t psm) {
    if (!psm_bits(psm)) psm = PSM_CT32;
    const Swizzle *swizzle = &swizzles[formats[psm].layout];
    return (Buffer){
        .swizzle = swizzle,
        .base = block * BLOCK_NIBBLES,
        .page_row = (width * 64 >> swizzle->width_shift) * PAGE_NIBBLES,
        .flip = (psm >= PSM_Z ? 24 * BLOCK_NIBBLES : 0) | formats[psm].nibble,
        .bits = formats[psm].bits,
    };
}

PageRange buffer_pages(const Buffer *buffer, uint32_t left, uint32_t top, uint32_t right,
                       uint32_t bottom) {
    const uint32_t first = buffer_page_start(buffer, left, top) / 2 / PAGE_BYTES;
    const uint32_t end = buffer_page_start(buffer, right, bottom) + PAGE_NIBBLES;
    const uint32_t count = (end - 1) / 2 / PAGE_BYTES + 1 - first;
    return (PageRange){first % VRAM_PAGES, MIN(count, VRAM_PAGES)};
}
