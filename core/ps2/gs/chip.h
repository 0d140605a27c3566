// What the parts of the GS share.
#pragma once

#include "ps2/gs/batch.h"
#include "ps2/gs/mode.h"

// A frame's budget, and what things cost. A unit is a few nanoseconds of the host's time.
enum {
    WORK_LIMIT = 300 * 1000 * 1000,
    WORK_PIXEL = 1, // of a transfer or a decoded texture
    WORK_TILE_CHECK = 2,
    WORK_ROW = 2,
    WORK_STAMP = 2,
    WORK_STAGE = 2, // each that a stamp goes through besides
    WORK_TEXTURE = 6,
    WORK_MIPMAPS = 32,
    WORK_SHAPE = 30,
    WORK_MODE = 400,
};

enum { PALETTE_HALFWORDS = 512, QUADWORD = 16 };

// The quadword that a register was written from.
typedef struct {
    Origin origin;
    uint32_t address;
} Source;

typedef struct {
    int32_t x, y; // in sixteenths of a pixel, with XYOFFSET yet to be taken off
    uint32_t z, fog;
    uint64_t rgbaq, st;
    uint32_t uv;
} Vertex;

typedef struct {
    uint64_t buffers, corners; // BITBLTBUF and TRXPOS as they were at the start
    uint32_t width, height, x, y;
    uint64_t spare; // bits that have yet to make a whole pixel
    uint32_t spare_count;
} Upload;

// What a real GS would spend on this frame.
typedef struct {
    uint32_t cycles, page_changes;
    uint32_t page, cell, cells; // the last page and cell drawn, and the cells of this shape
} Estimate;

typedef struct {
    uint64_t registers[GS_REGISTER_LIMIT];
    Source sources[GS_REGISTER_LIMIT];
    Vertex queue[3];
    uint32_t queued;
    uint32_t writes; // since the last shape
    uint16_t palette[PALETTE_HALFWORDS];
    uint32_t palette_blocks[2]; // CBP0 and CBP1
    Upload upload;
    uint32_t status, signal_id, label_id;
    uint32_t work;
    Estimate estimate;
    // For hardware notes: the blocks that transfers have written since TEXFLUSH, a bit each.
    uint64_t unflushed[VRAM_BYTES / 256 / 64];
    bool any_unflushed;
} GsState;

typedef struct Trace Trace;

struct Gs {
    GsState state;
    Machine *machine;
    Memory *vram, *readback;
    Memory *uploads; // null in a machine that only plays
    // Whoever writes registers says here where the values come from, and who sent them.
    Source source;
    const Memory *source_memory; // null for what comes from outside the machine
    Origin issuer;

    Mode mode;
    Batch batch;
    uint32_t estimated; // stamps of the batch that the estimate has seen
    Trace *trace;
    TextureCache textures;
    Surface frames[2], depths[2];
    Swizzle swizzles[LAYOUT_COUNT];
};

// A register of the mode's context, named by its address in context 1.
static inline uint64_t context_register(const Gs *gs, uint32_t address) {
    return gs->state.registers[address + gs->mode.context];
}

// PRIM, with the bits that PRMODE may stand in for.
static inline uint32_t prim_in_force(const GsState *state) {
    const uint32_t prim = (uint32_t)state->registers[GS_PRIM];
    if (GS_GET(state->registers[GS_PRMODECONT], PRMODECONT, AC)) return prim;
    return GS_GET(prim, PRIM, PRIM) | ((uint32_t)state->registers[GS_PRMODE] & ~7U);
}

// A write that only describes the next vertex.
static inline void gs_keep(Gs *gs, uint32_t address, uint64_t value) {
    gs->state.registers[address] = value;
    gs->state.sources[address] = gs->source;
    gs->state.writes++;
}

// gs.c. False once the frame's budget is spent, which fails the machine.
bool gs_spend(Gs *gs, uint32_t work);

// primitive.c. `position` is laid out as XYZ2.
void gs_vertex(Gs *gs, uint64_t position, bool draws);

// mode.c
void mode_resolve(Gs *gs);
PageRange surface_pages(const Gs *gs, const Surface *surface);
void texture_mode_resolve(Gs *gs, uint32_t prim);

// transfer.c
void transfer_start(Gs *gs);

// palette.c
void palette_load(Gs *gs, uint64_t tex0);
// Where an entry starts in the palette buffer.
uint32_t palette_place(uint64_t tex0, uint32_t entry);
void palette_expand(const Gs *gs, uint64_t tex0, const TextureKey *key, uint32_t *colours);

// The stages, in pixel_tests.c, shade.c, sample.c and blend.c. Each runs over the whole batch.
void stage_depth(Gs *gs, bool late, bool drops_hidden);
void stage_shade(Gs *gs);
void stage_sample(Gs *gs, Pixels *texels);
void stage_texture_function(Gs *gs);
void stage_fog(Gs *gs);
void stage_coverage(Gs *gs);
void stage_alpha_test(Gs *gs);
void stage_destination_test(Gs *gs);
void stage_write(Gs *gs);

// estimate.c. Only a machine that is being debugged keeps estimates.
void estimate_stamps(Gs *gs);
void estimate_shape(Gs *gs);
