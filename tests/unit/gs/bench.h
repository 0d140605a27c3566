// A GIF and a GS with the harness's screen, and packets to send them.
#pragma once

#include "ps2/gif/gif.h"
#include "ps2/gs/chip.h"
#include "ps2/screen.h"
#include "support/unit.h"

// Quadword n of a packet is written by line n + 1 of "packet", and it is sent by KICK_LINE.
enum { PACKET_LIMIT = 4096, KICK_LINE = 9999 };
enum { FREE_BLOCK = 280 * BLOCKS_PER_PAGE, ONE = 0x3f800000 };

typedef struct {
    Machine *machine;
    Gs *gs;
    Gif *gif;
    Screen *screen;
    Memory *memory;
    uint32_t count; // quadwords that have yet to be sent
} Bench;

// A frame has begun in buffer 0.
Bench *bench_new();
void bench_free(Bench *bench);

void put(Bench *bench, uint64_t low, uint64_t high);
void put_words(Bench *bench, uint32_t x, uint32_t y, uint32_t z, uint32_t w);
void put_tag(Bench *bench, GifMode mode, uint32_t loops, uint32_t count, uint64_t registers);
// These add a tag of their own.
void put_write(Bench *bench, uint32_t address, uint64_t value);
// In sixteenths of a pixel of the screen.
void put_vertex(Bench *bench, int32_t x, int32_t y, uint32_t z);
void put_sprite(Bench *bench, uint32_t mode, uint32_t colour, Box pixels, uint32_t z);
// The size must be a whole number of quadwords.
void put_upload(Bench *bench, uint32_t block, Psm psm, uint32_t width, uint32_t height,
                const void *pixels);
// Sends what has been put, at most `piece` quadwords at a time.
void send_in_pieces(Bench *bench, uint32_t piece);
void send_packet(Bench *bench);

// These send what has been put. A colour has red in its low byte and alpha in its high one.
uint32_t colour_at(Bench *bench, uint32_t x, uint32_t y);
uint32_t depth_at(Bench *bench, uint32_t x, uint32_t y);

static inline uint64_t tex0_for(uint32_t block, Psm psm, uint32_t size_shift) {
    return GS_PUT(TEX0, TBP0, block) | GS_PUT(TEX0, TBW, 2) | GS_PUT(TEX0, PSM, psm) |
           GS_PUT(TEX0, TW, size_shift) | GS_PUT(TEX0, TH, size_shift) | GS_PUT(TEX0, TCC, 1) |
           GS_PUT(TEX0, TFX, TFX_DECAL);
}

#define FLAG(name) ((uint32_t)GS_PUT(PRIM, name, 1))
