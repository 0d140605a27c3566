// The GIF turns packets of quadwords into writes to the GS's registers.
//
//     Gs *gs = gs_attach(machine);
//     Gif *gif = gif_attach(machine, gs);
//     GifProgress sent = gif_send(gif, GIF_PATH_XGKICK, memory, quadword, count, kick);
#pragma once

#include "ps2/gs/gs.h"

typedef struct Gif Gif;

typedef enum { GIF_PATH_XGKICK, GIF_PATH_VIF, GIF_PATH_DMA, GIF_PATH_COUNT } GifPath;
typedef enum { GIF_PACKED, GIF_REGLIST, GIF_IMAGE } GifMode;

typedef struct {
    uint32_t loops, register_count;
    bool ends_packet, writes_prim;
    uint32_t prim;
    GifMode mode;
    uint64_t registers; // four bits each, the first lowest
    uint32_t quadwords; // of data after the tag
} GifTag;

typedef struct {
    uint32_t taken;
    bool ended; // the last quadword taken ended a packet
} GifProgress;

// Adds the port "gif", which feeds the DMA path.
Gif *gif_attach(Machine *machine, Gs *gs);

// Sends up to `count` quadwords from quadword `first`, and stops early at the end of a packet or
// when the machine fails. The range must lie inside the memory. A packet may come in any pieces.
// Errors and notes that belong to no quadword's writer go to `issuer`.
GifProgress gif_send(Gif *gif, GifPath path, const Memory *memory, uint32_t first, uint32_t count,
                     Origin issuer);

static inline GifTag gif_decode_tag(const uint8_t quadword[16]) {
    const uint64_t low = load_le64(quadword);
    GifTag tag = {
        .loops = GS_GET(low, TAG, NLOOP),
        .register_count = GS_GET(low, TAG, NREG) ? GS_GET(low, TAG, NREG) : 16,
        .ends_packet = GS_GET(low, TAG, EOP),
        .prim = GS_GET(low, TAG, PRIM),
        .mode = (GifMode)MIN(GS_GET(low, TAG, FLG), GIF_IMAGE),
        .registers = load_le64(quadword + 8),
    };
    const uint32_t writes = tag.loops * tag.register_count;
    tag.writes_prim = GS_GET(low, TAG, PRE) && tag.mode == GIF_PACKED && tag.loops;
    if (tag.mode == GIF_IMAGE) tag.quadwords = tag.loops;
    else tag.quadwords = tag.mode == GIF_PACKED ? writes : (writes + 1) / 2;
    return tag;
}
