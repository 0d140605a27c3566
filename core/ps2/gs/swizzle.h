// Where a pixel lies in GS memory. Addresses here count nibbles, the size of the smallest pixel.
#pragma once

#include "machine/memory.h"

enum {
    VRAM_BYTES = 4 << 20,
    VRAM_PAGES = VRAM_BYTES / PAGE_BYTES, // of the dirty map; a page of the GS is two of them
    BLOCK_NIBBLES = 512,
    BLOCK_BYTES = BLOCK_NIBBLES / 2,
    BLOCKS_PER_PAGE = 32,
    PAGE_NIBBLES = BLOCKS_PER_PAGE * BLOCK_NIBBLES,
    GS_PAGE_BYTES = PAGE_NIBBLES / 2,
    NIBBLE_MASK = 2 * VRAM_BYTES - 1,
    COORDINATE_LIMIT = 2048,
};

typedef enum {
    PSM_CT32 = 0x00,
    PSM_CT24 = 0x01,
    PSM_CT16 = 0x02,
    PSM_CT16S = 0x0a,
    PSM_T8 = 0x13,
    PSM_T4 = 0x14,
    PSM_T8H = 0x1b,
    PSM_T4HL = 0x24,
    PSM_T4HH = 0x2c,
    PSM_Z = 0x30, // added to a colour format
} Psm;

typedef enum { LAYOUT_32, LAYOUT_16, LAYOUT_16S, LAYOUT_8, LAYOUT_4, LAYOUT_COUNT } Layout;

// A pixel's place in its page is its column's entry XOR its row's.
typedef struct {
    uint16_t columns[128], rows[128];
    uint32_t width_shift, height_shift; // of a page
    uint32_t run_bits; // of an address: those that differ among 32 bits of pixels in a row
} Swizzle;

// A picture in GS memory.
typedef struct {
    const Swizzle *swizzle;
    uint32_t base, page_row; // the first address, and the step to the next row of pages
    uint32_t flip;           // depth formats order their blocks differently
    uint32_t bits;
} Buffer;

// The pages of the dirty map from `first` on. It may wrap around the end of memory.
typedef struct {
    uint32_t first, count;
} PageRange;

void swizzle_fill(Swizzle swizzles[LAYOUT_COUNT]);
// 0 if the GS has no such format.
uint32_t psm_bits(uint32_t psm);
// An unknown format acts as CT32.
Buffer buffer_at(const Swizzle swizzles[LAYOUT_COUNT], uint32_t block, uint32_t width,
                 uint32_t psm);
// Covers the GS pages of a rectangle, whose right and bottom edges are inside.
PageRange buffer_pages(const Buffer *buffer, uint32_t left, uint32_t top, uint32_t right,
                       uint32_t bottom);

static inline bool pages_overlap(PageRange a, PageRange b) {
    return (b.first - a.first) % VRAM_PAGES < a.count || (a.first - b.first) % VRAM_PAGES < b.count;
}

static inline uint32_t buffer_page_start(const Buffer *buffer, uint32_t x, uint32_t y) {
    return buffer->base + (y >> buffer->swizzle->height_shift) * buffer->page_row +
           (x >> buffer->swizzle->width_shift) * PAGE_NIBBLES;
}

static inline uint32_t buffer_address(const Buffer *buffer, uint32_t x, uint32_t y) {
    const uint32_t in_page = buffer->swizzle->columns[x % 128] ^ buffer->swizzle->rows[y % 128];
    return (buffer_page_start(buffer, x, y) + (in_page ^ buffer->flip)) & NIBBLE_MASK;
}

static inline uint32_t read_nibbles(const uint8_t *vram, uint32_t address, uint32_t bits) {
    return bit_field(load_le32(vram + address / 2), address % 2 * 4, bits);
}

static inline uint32_t buffer_read(const Buffer *buffer, const uint8_t *vram, uint32_t x,
                                   uint32_t y) {
    return read_nibbles(vram, buffer_address(buffer, x, y), buffer->bits);
}

static inline void buffer_write(const Buffer *buffer, Memory *vram, uint32_t x, uint32_t y,
                                uint32_t value) {
    const uint32_t address = buffer_address(buffer, x, y), shift = address % 2 * 4;
    uint8_t *at = vram->bytes + address / 2;
    vram->dirty[address / 2 / PAGE_BYTES] = DIRTY_ALL;
    switch (buffer->bits) {
    case 32: store_le32(at, value); break;
    case 24: store_le32(at, (value & 0xffffff) | (uint32_t)at[3] << 24); break;
    case 16: store_le16(at, (uint16_t)value); break;
    case 8: *at = (uint8_t)value; break;
    default: *at = (uint8_t)((*at & 0xf0 >> shift) | (value & 15) << shift);
    }
}
