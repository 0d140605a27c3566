// Properties of random packets. GS_ROUNDS in the environment makes a longer run.
#include <stdlib.h>

#include "bench.h"

static uint32_t random_psm(uint64_t *seed) {
    uint32_t psm = random_below(seed, 64);
    while (!psm_bits(psm) && random_below(seed, 64)) psm = random_below(seed, 64);
    return psm;
}

// Buffers lie on a few pages around the end of memory, so that they overlap and wrap.
static uint32_t random_page(uint64_t *seed) {
    return (506 + random_below(seed, 16)) % 512;
}

static uint64_t random_tex0(uint64_t *seed) {
    const uint32_t sizes = random_below(seed, 40) ? 7 : 16;
    return GS_PUT(TEX0, TBP0, 32 * random_page(seed) + random_below(seed, 3)) |
           GS_PUT(TEX0, TBW, random_below(seed, 4)) | GS_PUT(TEX0, PSM, random_psm(seed)) |
           GS_PUT(TEX0, TW, random_below(seed, sizes)) |
           GS_PUT(TEX0, TH, random_below(seed, sizes)) | GS_PUT(TEX0, CBP, 32 * random_page(seed)) |
           (random_64(seed) & ~GS_PUT(TEX0, CBP, ~0U) & ~0ULL << GS_LOW_TEX0_TCC);
}

// Mostly values with which something is drawn.
static uint64_t likely_value(uint64_t *seed, uint32_t address) {
    const uint64_t any = random_64(seed);
    switch (address) {
    case GS_TEX0_1: return random_tex0(seed);
    case GS_TEX1_1: return (any & UINT32_MAX) | GS_PUT(TEX1, K, random_below(seed, 64) - 16);
    case GS_CLAMP_1: return any & 0x3c0f03c0ffULL;
    case GS_FRAME_1:
        return random_page(seed) | (any & GS_PUT(FRAME, FBW, 3)) |
               GS_PUT(FRAME, PSM, random_psm(seed)) | (any % 4 ? 0 : any << 32);
    case GS_ZBUF_1: return random_page(seed) | (any & ~0xffffULL);
    case GS_TEST_1:
        return (any % 2 ? any : 0) | GS_PUT(TEST, ZTE, 1) | (any & 2 ? 1 << 17 : 1 << 18);
    case GS_SCISSOR_1: return (any & 0x003f0007003f0007) | 0x0020000000200000;
    case GS_TRXREG: return any & 0x3f0000003f;
    case GS_BITBLTBUF: return (any & 0x3f0300ff3f0300ff);
    case GS_XYOFFSET_1:
        return GS_PUT(XYOFFSET, OFX, 16 * 1728 + any % 16) | GS_PUT(XYOFFSET, OFY, 16 * 1936);
    default: return any;
    }
}

static uint32_t random_float(uint64_t *seed) {
    if (!random_below(seed, 12))
        return random_next(seed) | (random_below(seed, 2) ? 0x7f800000 : 0);
    return float_to_bits((float)random_below(seed, 64) / 16 - 0.5F);
}

static void put_random_shapes(Bench *bench, uint64_t *seed) {
    const uint32_t spread = random_below(seed, 8) ? 16U << random_below(seed, 8) : 65536;
    put_write(bench, GS_PRIM,
              random_next(seed) & ~(random_below(seed, 4) ? FLAG(AA1) | FLAG(CTXT) : 0));
    for (uint32_t i = random_below(seed, 12); i; i--) {
        uint32_t stq[3];
        for (int n = 0; n < 3; n++) stq[n] = random_float(seed);
        put_tag(bench, GIF_PACKED, 1, 4, GIF_ST | GIF_RGBAQ << 4 | GIF_UV << 8 | GIF_FOG << 12);
        put_words(bench, stq[0], stq[1], stq[2], 0);
        for (int n = 0; n < 3; n++) {
            const uint64_t low = random_64(seed);
            put(bench, low, random_64(seed));
        }
        const int32_t x = (int32_t)random_below(seed, spread),
                      y = (int32_t)random_below(seed, spread);
        put_vertex(bench, 300 + x - (int32_t)spread / 2, 300 + y - (int32_t)spread / 2,
                   random_next(seed));
    }
}

static void put_random_packet(Bench *bench, uint64_t seed) {
    static const uint8_t addresses[] = {
        GS_SCISSOR_1, GS_FRAME_1,   GS_ZBUF_1,  GS_TEX0_1,    GS_TEX1_1,  GS_CLAMP_1, GS_TEST_1,
        GS_ALPHA_1,   GS_MIPTBP1_1, GS_TEX2_1,  GS_TEXA,      GS_DTHE,    GS_DIMX,    GS_COLCLAMP,
        GS_PABE,      GS_FBA_1,     GS_SCANMSK, GS_FOGCOL,    GS_TEXCLUT, GS_TRXREG,  GS_BITBLTBUF,
        GS_TRXPOS,    GS_TRXDIR,    GS_HWREG,   GS_XYOFFSET_1};
    put_write(bench, GS_SCISSOR_2, likely_value(&seed, GS_SCISSOR_1));
    for (uint32_t i = 0; i < 160; i++) {
        const uint32_t address = addresses[i < 7 ? i : random_below(&seed, COUNT_OF(addresses))];
        put_write(bench, address, likely_value(&seed, address));
        if (i % 4 == 3) put_random_shapes(bench, &seed);
    }
}

static uint32_t rounds(uint32_t usual) {
    return (uint32_t)from_environment("GS_ROUNDS", usual);
}

static Bench *noisy_bench() {
    Bench *bench = bench_new();
    uint64_t seed = 7;
    for (uint32_t i = 0; i < VRAM_BYTES; i += 4)
        store_le32(bench->gs->vram->bytes + i, random_next(&seed));
    memory_mark(bench->gs->vram, 0, VRAM_BYTES);
    return bench;
}

static void run_frame(Bench *bench, uint64_t seed, uint32_t piece) {
    screen_begin_frame(bench->screen, false, 1);
    put_random_packet(bench, seed);
    send_in_pieces(bench, piece);
    assert_false(bench->machine->state.failed);
}

static void assert_same(const Bench *a, const Bench *b) {
    assert_true(memcmp(a->gs->vram->bytes, b->gs->vram->bytes, VRAM_BYTES) == 0);
    assert_memory_equal(&a->gs->state.estimate, &b->gs->state.estimate, sizeof(Estimate));
}

typedef struct {
    Probe probe;
    uint32_t fragments;
} Counter;

static void count_fragment(Probe *probe, const Event *event) {
    ((Counter *)probe)->fragments += event->kind == EVENT_FRAGMENT;
}

TEST(neither_a_probe_nor_the_size_of_the_pieces_changes_a_byte) {
    Bench *plain = noisy_bench(), *probed = noisy_bench(), *pieces = noisy_bench();
    Counter counter = {{~0U, 16, 16, 24, 24, count_fragment}};
    probed->machine->probe = &counter.probe;
    for (uint32_t seed = 1; seed <= rounds(200); seed++) {
        run_frame(plain, seed, PACKET_LIMIT);
        run_frame(probed, seed, PACKET_LIMIT);
        run_frame(pieces, seed, seed % 7 + 1);
        assert_same(plain, probed);
        assert_same(plain, pieces);
    }
    assert_true(counter.fragments > 5000);
    bench_free(plain), bench_free(probed), bench_free(pieces);
}

TEST(a_frame_run_again_from_a_snapshot_gives_the_same_bytes) {
    Bench *straight = noisy_bench(), *rewound = noisy_bench();
    for (uint32_t seed = 1; seed <= rounds(80); seed++) {
        mc_snapshot *snapshot = mc_snapshot_take(rewound->machine);
        run_frame(rewound, ~(uint64_t)seed, PACKET_LIMIT);
        mc_snapshot_restore(rewound->machine, snapshot);
        mc_snapshot_free(snapshot);
        run_frame(rewound, seed << 8, PACKET_LIMIT);
        run_frame(straight, seed << 8, PACKET_LIMIT);
        assert_same(straight, rewound);
        assert_int_equal(straight->gs->state.work, rewound->gs->state.work);
    }
    bench_free(straight), bench_free(rewound);
}

// The sanitizers are the judges here. A short budget keeps huge shapes quick.
TEST(any_bytes_are_safe) {
    Bench *bench = bench_new();
    uint64_t seed = 9;
    uint32_t over_budget = 0;
    mc_snapshot *start = mc_snapshot_take(bench->machine);
    for (uint32_t round = 0; round < rounds(1000); round++) {
        bench->machine->state.failed = false;
        bench->gs->state.work = WORK_LIMIT - 200000;
        for (uint32_t i = 0; i < 400; i++) {
            const uint64_t value = random_64(&seed);
            const uint32_t address = random_below(&seed, i % 2 ? GS_TEX0_1 : GS_REGISTER_LIMIT + 2);
            if (round % 8) put_write(bench, address, value);
            else put(bench, value & ~0x7ff0ULL, random_64(&seed));
        }
        send_packet(bench);
        over_budget += bench->machine->state.failed;
        if (round % 8 == 0) mc_snapshot_restore(bench->machine, start);
    }
    assert_true(over_budget > 0);
    mc_snapshot_free(start);
    bench_free(bench);
}

RUN_TESTS(T(neither_a_probe_nor_the_size_of_the_pieces_changes_a_byte),
          T(a_frame_run_again_from_a_snapshot_gives_the_same_bytes), T(any_bytes_are_safe))
