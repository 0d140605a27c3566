#include "bench.h"

#include <stdlib.h>

static void power_on(Machine *machine) {
    Bench *bench = machine->wiring = NEW(&machine->arena, Bench);
    bench->machine = machine;
    bench->gs = gs_attach(machine);
    bench->gif = gif_attach(machine, bench->gs);
    bench->screen = screen_attach(machine, bench->gs);
    bench->memory =
        machine_add_memory(machine, (Memory){"packet", 16 * PACKET_LIMIT, .origin_shift = 2});
}

static void start(Machine *machine) {
    screen_begin_frame(((Bench *)machine->wiring)->screen, false, 0);
}

Bench *bench_new() {
    static const Board board = {"gs", .power_on = power_on, .start = start};
    Program *program = calloc(1, sizeof *program);
    Arena *arena = &program->arena;
    LIST_PUSH(arena, program->files, (File){});
    LIST_PUSH(arena, program->files, (File){1, .name = STR("packet"), .text = STR("")});
    for (uint32_t i = 0; i < PACKET_LIMIT; i++)
        source_map_add_data(&program->source_map, arena, (Position){1, 1, i + 1});
    source_map_add(&program->source_map, arena, origin_at(UNIT_VU1, 0),
                   (SourceSite){{1, 1, KICK_LINE}});
    return machine_new(&board, program, true)->wiring;
}

void bench_free(Bench *bench) {
    mc_machine_free(bench->machine);
}

void put(Bench *bench, uint64_t low, uint64_t high) {
    assert_true(bench->count < PACKET_LIMIT);
    const uint32_t address = 16 * bench->count;
    store_le64(bench->memory->bytes + address, low);
    store_le64(bench->memory->bytes + address + 8, high);
    memory_wrote(bench->memory, address, 16, origin_at(UNIT_DATA, bench->count++));
}

void put_words(Bench *bench, uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
    put(bench, x | (uint64_t)y << 32, z | (uint64_t)w << 32);
}

void put_tag(Bench *bench, GifMode mode, uint32_t loops, uint32_t count, uint64_t registers) {
    put(bench, GS_PUT(TAG, NLOOP, loops) | GS_PUT(TAG, FLG, mode) | GS_PUT(TAG, NREG, count),
        registers);
}

void put_write(Bench *bench, uint32_t address, uint64_t value) {
    put_tag(bench, GIF_PACKED, 1, 1, GIF_AD);
    put(bench, value, address);
}

void put_vertex(Bench *bench, int32_t x, int32_t y, uint32_t z) {
    put_tag(bench, GIF_PACKED, 1, 1, GIF_XYZ2);
    put_words(bench, 16 * 1728 + x, 16 * 1936 + y, z, 0);
}

void put_sprite(Bench *bench, uint32_t mode, uint32_t colour, Box pixels, uint32_t z) {
    put_write(bench, GS_PRIM, GS_SPRITE | mode);
    put_write(bench, GS_RGBAQ, colour | GS_PUT(RGBAQ, Q, ONE));
    put_write(bench, GS_UV, 0);
    put_vertex(bench, 16 * pixels.left, 16 * pixels.top, z);
    put_write(bench, GS_UV,
              GS_PUT(UV, U, 16 * (pixels.right - pixels.left)) |
                  GS_PUT(UV, V, 16 * (pixels.bottom - pixels.top)));
    put_vertex(bench, 16 * pixels.right, 16 * pixels.bottom, z);
}

void put_upload(Bench *bench, uint32_t block, Psm psm, uint32_t width, uint32_t height,
                const void *pixels) {
    const uint32_t quadwords = width * height * psm_bits(psm) / 128;
    put_write(bench, GS_BITBLTBUF,
              GS_PUT(BITBLTBUF, DBP, block) | GS_PUT(BITBLTBUF, DBW, 2) |
                  GS_PUT(BITBLTBUF, DPSM, psm));
    put_write(bench, GS_TRXPOS, 0);
    put_write(bench, GS_TRXREG, GS_PUT(TRXREG, RRW, width) | GS_PUT(TRXREG, RRH, height));
    put_write(bench, GS_TRXDIR, 0);
    put_tag(bench, GIF_IMAGE, quadwords, 0, 0);
    for (const uint8_t *at = pixels, *end = at + 16 * quadwords; at < end; at += 16)
        put(bench, load_le64(at), load_le64(at + 8));
}

void send_in_pieces(Bench *bench, uint32_t piece) {
    for (uint32_t sent = 0; sent < bench->count && !bench->machine->state.failed;)
        sent += gif_send(bench->gif, GIF_PATH_XGKICK, bench->memory, sent,
                         MIN(piece, bench->count - sent), origin_at(UNIT_VU1, 0))
                    .taken;
    bench->count = 0;
}

void send_packet(Bench *bench) {
    send_in_pieces(bench, PACKET_LIMIT);
}

static uint32_t stored_at(Bench *bench, uint32_t page, Psm psm, uint32_t x, uint32_t y) {
    send_packet(bench);
    const Buffer buffer = buffer_at(bench->gs->swizzles, page * BLOCKS_PER_PAGE, 10, psm);
    return buffer_read(&buffer, bench->gs->vram->bytes, x, y);
}

uint32_t colour_at(Bench *bench, uint32_t x, uint32_t y) {
    return stored_at(bench, 0, PSM_CT32, x, y);
}

uint32_t depth_at(Bench *bench, uint32_t x, uint32_t y) {
    return stored_at(bench, 140, PSM_Z + PSM_CT24, x, y);
}
