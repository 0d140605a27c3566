#include "ps2/gs/uploads.h"

// A source has one writer for each 32 bits, which are a run of pixels in a row. The swizzle
// scatters a run over its block, so writers are kept by run and not by address.
typedef struct {
    uint8_t bytes[BLOCK_BYTES];
    Origin writers[BLOCK_BYTES / 4];
    uint32_t run_bits; // of the format that they were uploaded in
    Origin director, issuer;
} Block;

typedef struct {
    Uploaded entries[PALETTE_HALFWORDS];
    Block blocks[VRAM_BYTES / BLOCK_BYTES];
} Uploads;

void uploads_attach(Gs *gs) {
    gs->uploads = machine_add_memory(gs->machine, (Memory){"gs.uploads", sizeof(Uploads),
                                                           .on_demand = true, .is_private = true});
}

static Uploads *uploads_to_write(Gs *gs) {
    machine_need_memory(gs->machine, gs->uploads);
    return (Uploads *)gs->uploads->bytes;
}

static void mark(Gs *gs, const void *part, uint32_t size) {
    memory_mark(gs->uploads, (uint32_t)((const uint8_t *)part - gs->uploads->bytes), size);
}

// Null until something has been uploaded.
static const Uploads *uploads_to_read(const Gs *gs) {
    return gs->uploads ? (const Uploads *)gs->uploads->bytes : nullptr;
}

// The bits of a block's address that are not run bits, moved together.
static uint32_t run_number(const Block *block, uint32_t nibble) {
    uint32_t number = 0;
    for (uint32_t bit = BLOCK_NIBBLES / 2; bit; bit /= 2)
        if (!(block->run_bits & bit)) number = 2 * number + !!(nibble & bit);
    return number;
}

void uploads_add(Gs *gs, const Buffer *buffer, uint32_t x, uint32_t y, Uploaded source) {
    const uint32_t address = buffer_address(buffer, x, y), word = address / 8 * 4;
    Block *block = &uploads_to_write(gs)->blocks[address / BLOCK_NIBBLES];
    if (block->run_bits != buffer->swizzle->run_bits)
        *block = (Block){.run_bits = buffer->swizzle->run_bits};
    memcpy(block->bytes + word % BLOCK_BYTES, gs->vram->bytes + word, 4);
    block->writers[run_number(block, address)] = source.writer;
    block->director = source.director;
    block->issuer = source.issuer;
    mark(gs, block, sizeof *block);
}

Uploaded uploads_find(const Gs *gs, const Buffer *buffer, uint32_t x, uint32_t y) {
    const uint32_t address = buffer_address(buffer, x, y);
    const Uploads *uploads = uploads_to_read(gs);
    const Block *block = uploads ? &uploads->blocks[address / BLOCK_NIBBLES] : nullptr;
    const bool is_uploaded = block && block->run_bits &&
                             read_nibbles(block->bytes, address % BLOCK_NIBBLES, buffer->bits) ==
                                 read_nibbles(gs->vram->bytes, address, buffer->bits);
    if (!is_uploaded) return (Uploaded){address / 2};
    return (Uploaded){address / 2, block->writers[run_number(block, address)], block->director,
                      block->issuer};
}

Origin uploads_director(const Gs *gs, uint32_t block) {
    const Uploads *uploads = uploads_to_read(gs);
    return uploads ? uploads->blocks[block].director : ORIGIN_NONE;
}

void uploads_add_entry(Gs *gs, uint32_t place, Uploaded source) {
    Uploaded *entry = &uploads_to_write(gs)->entries[place];
    *entry = source;
    mark(gs, entry, sizeof *entry);
}

Uploaded uploads_find_entry(const Gs *gs, uint32_t place) {
    const Uploads *uploads = uploads_to_read(gs);
    return uploads ? uploads->entries[place] : (Uploaded){};
}
