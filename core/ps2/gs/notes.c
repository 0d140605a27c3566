#include "ps2/gs/notes.h"

// A note goes to the line that wrote the data, or else to the one that sent it.
#define NOTE(gs, name, origin, ...) \
    machine_note((gs)->machine, name, (origin) ? (origin) : (gs)->issuer, __VA_ARGS__)

enum { BLOCK_SIDE = 8 }; // no format's block is narrower or lower

Origin notes_culprit(const Gs *gs) {
    return gs->source.origin ? gs->source.origin : gs->issuer;
}

static Origin writer_of(const Gs *gs, uint32_t address) {
    const Origin origin = gs->state.sources[address].origin;
    return origin == ORIGIN_BOARD ? ORIGIN_NONE : origin;
}

void notes_unknown_register(Gs *gs, uint32_t address) {
    NOTE(gs, "gs-unknown-register", gs->source.origin,
         "the GS has no register 0x%02x, so this write is lost. An A+D quadword holds the value in "
         "its low 64 bits and the register's address in its high 64",
         address);
}

void notes_prim_written(Gs *gs) {
    const uint32_t type = GS_GET(gs->state.registers[GS_PRIM], PRIM, PRIM);
    if (!gs->state.queued || (type != GS_TRIANGLE && type != GS_LINE && type != GS_SPRITE)) return;
    NOTE(gs, "gs-unfinished-shape", writer_of(gs, GS_PRIM),
         "these vertices end in the middle of a %s, and the next write to PRIM drops the last %u. "
         "NLOOP counts vertices: make it a multiple of %d",
         type == GS_TRIANGLE ? "triangle"
         : type == GS_LINE   ? "line"
                             : "sprite",
         gs->state.queued, type == GS_TRIANGLE ? 3 : 2);
}

static void check_format(Gs *gs, uint32_t address, uint32_t psm, uint32_t least_bits) {
    if (psm_bits(psm) >= least_bits) return;
    NOTE(gs, "gs-bad-format", writer_of(gs, address),
         "0x%02x is not a pixel format that %s can have. Use one of the PSM names, such as %s", psm,
         gs_register_info(address)->name,
         address == GS_ZBUF_1 || address == GS_ZBUF_2 ? "PSMZ24" : "PSMCT32");
}

static void check_buffers(Gs *gs) {
    const Mode *mode = &gs->mode;
    const uint32_t frame = GS_FRAME_1 + mode->context, zbuf = GS_ZBUF_1 + mode->context;
    const uint32_t test = GS_TEST_1 + mode->context;
    const uint64_t *registers = gs->state.registers;
    check_format(gs, frame, GS_GET(registers[frame], FRAME, PSM), 16);
    if (!GS_GET(registers[test], TEST, ZTE))
        NOTE(gs, "gs-depth-off", writer_of(gs, test),
             "TEST has ZTE 0, which a real GS does not allow. To draw without a depth test, set "
             "ZTE 1 and ZTST 1 (always), and ZMSK in ZBUF to leave depth as it is");
    if (mode->test.depth == DEPTH_NEVER)
        NOTE(
            gs, "gs-depth-never", writer_of(gs, test),
            "TEST has ZTST 0 (never), so nothing is drawn. Use 1 (always) or 2 (greater or equal)");
    if (!mode->test.uses_depth) return;
    check_format(gs, zbuf, PSM_Z + GS_GET(registers[zbuf], ZBUF, PSM), 16);
    // The scissor is often larger than the image, so only the first pixel is sure to be in use.
    const PageRange start = buffer_pages(&mode->frame->buffer, 0, 0, 0, 0);
    if (mode->test.writes_depth && mode->blend.written &&
        mode->depth->buffer.base <= mode->frame->buffer.base &&
        pages_overlap(start, surface_pages(gs, mode->depth)))
        NOTE(gs, "gs-frame-over-depth",
             writer_of(gs, frame) ? writer_of(gs, frame) : writer_of(gs, zbuf),
             "the frame at page %u lies inside the depth buffer at page %u, so colour and depth "
             "overwrite each other. FBP and ZBP count pages of 64 by 32 pixels: move one of them",
             GS_GET(registers[frame], FRAME, FBP), GS_GET(registers[zbuf], ZBUF, ZBP));
}

static void check_texture(Gs *gs) {
    const uint32_t address = GS_TEX0_1 + gs->mode.context;
    const uint64_t tex0 = gs->state.registers[address];
    const uint32_t block = GS_GET(tex0, TEX0, TBP0);
    if (!tex0)
        NOTE(gs, "gs-no-texture", writer_of(gs, GS_PRIM),
             "PRIM asks for a texture, but %s has not been written. Set it first, or clear TME",
             gs_register_info(address)->name);
    check_format(gs, address, GS_GET(tex0, TEX0, PSM), 4);
    if (GS_GET(tex0, TEX0, TW) > 10 || GS_GET(tex0, TEX0, TH) > 10)
        NOTE(gs, "gs-texture-size", writer_of(gs, address),
             "TW and TH are powers of two, and at most 10: for a side of 64 texels, write 6");
    if (gs->state.unflushed[block / 64] >> block % 64 & 1)
        NOTE(gs, "gs-no-texflush", writer_of(gs, address),
             "this texture has been uploaded since the last TEXFLUSH, so a real GS may draw with "
             "its old texels. Write TEXFLUSH after the upload");
}

void notes_mode(Gs *gs) {
    if (!gs->machine->program) return;
    check_buffers(gs);
    if (gs->mode.textured) check_texture(gs);
    if (GS_GET(gs->state.registers[GS_PRIM], PRIM, PRIM) > GS_SPRITE)
        NOTE(gs, "gs-reserved-shape", writer_of(gs, GS_PRIM),
             "PRIM has type 7, which draws nothing. A sprite is 6");
}

// A position on the screen, in whole pixels where the GS wants sixteenths.
static bool lacks_fraction_bits(const Gs *gs, const Vertex *vertex) {
    const Box scissor = gs->mode.scissor;
    const int32_t x = vertex->x - gs->mode.offset_x / 16, y = vertex->y - gs->mode.offset_y / 16;
    return x >= scissor.left && x <= scissor.right && y >= scissor.top && y <= scissor.bottom;
}

void notes_shape(Gs *gs, Outcome outcome) {
    const Vertex *last = &gs->state.queue[gs->state.queued - 1];
    if (outcome == DROPPED_OFF_SCREEN && gs->state.queued > 1 &&
        gs->mode.offset_x > 16 * gs->mode.scissor.right && lacks_fraction_bits(gs, last) &&
        lacks_fraction_bits(gs, gs->state.queue))
        NOTE(gs, "gs-whole-pixels", gs->source.origin,
             "the vertex (%d, %d) is far off the screen, because X and Y count sixteenths of a "
             "pixel. Shift them left by 4, or convert them with ftoi4",
             last->x, last->y);
    if (outcome == DRAWN && gs->mode.textured && !gs->mode.texture.uses_uv &&
        !GS_GET(last->rgbaq, RGBAQ, Q) && !GS_GET(gs->state.queue[0].rgbaq, RGBAQ, Q))
        NOTE(gs, "gs-zero-q", writer_of(gs, GS_RGBAQ),
             "Q is 0, and the GS divides S and T by it. Send 1.0 (or 1 / w) as the third word of "
             "ST, or set FST in PRIM to use UV");
}

void notes_transfer(Gs *gs, const Buffer *destination, Box box) {
    if (!gs->machine->program) return;
    check_format(gs, GS_BITBLTBUF, GS_GET(gs->state.registers[GS_BITBLTBUF], BITBLTBUF, DPSM), 4);
    gs->state.any_unflushed = true;
    for (int32_t y = box.top & -BLOCK_SIDE; y < box.bottom; y += BLOCK_SIDE)
        for (int32_t x = box.left & -BLOCK_SIDE; x < box.right; x += BLOCK_SIDE) {
            const uint32_t block = buffer_address(destination, x, y) / BLOCK_NIBBLES;
            gs->state.unflushed[block / 64] |= 1ULL << block % 64;
        }
}

void notes_pixels_without_transfer(Gs *gs) {
    NOTE(gs, "gs-no-transfer", gs->source.origin,
         "these pixels are lost, because no upload has been started. Write BITBLTBUF, TRXPOS and "
         "TRXREG, then 0 to TRXDIR, before the IMAGE tag");
}

void notes_textures_flushed(Gs *gs) {
    if (gs->state.any_unflushed) memset(gs->state.unflushed, 0, sizeof gs->state.unflushed);
    gs->state.any_unflushed = false;
}
