// The RDP and the microcodes on a bare board: worked examples, and properties of random commands.
#include <zlib.h>

#include "n64/gbi/gbi.h"
#include "n64/reciprocal.h"
#include "rig.h"

enum {
    COLOR = 0x10000,
    DEPTH = 0x20000,
    TEXTURE = 0x30000,
    LIST_AT = 0x40000,
    WIDTH = 64,
    HEIGHT = 48
};
enum { ROUNDS = 100 };

#define FEED(machine, ...) \
    feed(machine, (const uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / 8)

static bool feed(mc_machine *machine, const uint64_t *words, size_t count) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[8];
        store_be64(bytes, words[i]);
        ok &= mc_machine_feed(machine, "rdp", bytes, sizeof bytes);
    }
    return ok;
}

static uint64_t corners(RdpOpcode opcode, uint32_t x0, uint32_t y0, uint32_t x1, uint32_t y1) {
    return rdp_word(opcode) | rdp_put(RECT_X0, x0) | rdp_put(RECT_Y0, y0) | rdp_put(RECT_X1, x1) |
           rdp_put(RECT_Y1, y1);
}

static mc_machine *start_rdp(uint32_t size) {
    mc_machine *machine = mc_machine_power_on("n64");
    FEED(machine,
         rdp_word(RDP_SET_COLOR_IMAGE) | rdp_put(IMAGE_SIZE, size) |
             rdp_put(IMAGE_WIDTH, WIDTH - 1) | COLOR,
         rdp_word(RDP_SET_DEPTH_IMAGE) | DEPTH,
         rdp_word(RDP_SET_SCISSOR) | rdp_put(SCISSOR_X1, 4 * WIDTH) |
             rdp_put(SCISSOR_Y1, 4 * HEIGHT));
    return machine;
}

static uint32_t pixel_32(mc_machine *machine, uint32_t x, uint32_t y) {
    return load_be32(get_memory(machine, "rdram") + COLOR + 4 * (y * WIDTH + x));
}

#define NO_DITHER (rdp_word(RDP_SET_OTHER_MODES) | 0x0cf0ULL << 32)
#define COMBINE_PRIMITIVE 0xfcfffffffffdf6fbU
#define COMBINE_TEXEL 0xfcfffffffffcf279U

TEST(the_divider_gives_the_known_reciprocals) {
    assert_int_equal(rsp_reciprocal(1), 0x7fffc000);
    assert_int_equal(rsp_reciprocal(3), 0x2aaaa000);
    assert_int_equal((uint32_t)rsp_reciprocal(-1), 0x80003fff);
}

TEST(fill_mode_includes_the_last_row_and_column_and_counts_cycles) {
    mc_machine *machine = start_rdp(SIZE_32);
    FEED(machine, NO_DITHER | rdp_put(MODE_CYCLE_TYPE, CYCLE_FILL),
         rdp_word(RDP_SET_FILL_COLOR) | 0x11223344, corners(RDP_FILL_RECTANGLE, 8, 4, 44, 12));
    assert_int_equal(pixel_32(machine, 11, 3), 0x11223344);
    assert_int_equal(pixel_32(machine, 12, 3) | pixel_32(machine, 11, 4) | pixel_32(machine, 1, 1),
                     0);
    assert_int_equal(get_register(machine, "rdp.cycles"), 1 + 3 * (10 / 2 + 1));
    mc_machine_free(machine);
}

TEST(a_half_covered_pixel_keeps_its_coverage) {
    mc_machine *machine = start_rdp(SIZE_32);
    FEED(machine, NO_DITHER | rdp_put(MODE_ANTIALIAS, 1), COMBINE_PRIMITIVE,
         rdp_word(RDP_SET_PRIM_COLOR) | 0x102030ff, corners(RDP_FILL_RECTANGLE, 2, 0, 8, 4));
    assert_int_equal(pixel_32(machine, 0, 0), 0x10203000 | (4 - 1) << 5);
    assert_int_equal(pixel_32(machine, 1, 0), 0x10203000 | (8 - 1) << 5);
    mc_machine_free(machine);
}

TEST(the_filter_mixes_three_texels_and_sees_a_new_load) {
    mc_machine *machine = start_rdp(SIZE_32);
    FEED(machine, NO_DITHER | rdp_put(MODE_SAMPLE_2X2, 1), COMBINE_TEXEL,
         rdp_word(RDP_SET_TEXTURE_IMAGE) | rdp_put(IMAGE_SIZE, SIZE_8) | rdp_put(IMAGE_WIDTH, 7) |
             TEXTURE,
         rdp_word(RDP_SET_TILE) | rdp_put(TILE_FORMAT, FORMAT_I) | rdp_put(TILE_SIZE, SIZE_8) |
             rdp_put(TILE_LINE, 1));
    for (uint8_t across = 64; across <= 128; across += 64) {
        const uint8_t texels[16] = {0, across, [8] = 32, 255};
        mc_machine_load(machine, "rdram", TEXTURE, texels, sizeof texels);
        FEED(machine, rdp_word(RDP_LOAD_TILE) | rdp_put(AREA_SH, 28) | rdp_put(AREA_TH, 4),
             corners(RDP_TEXTURE_RECTANGLE, 0, 0, 4, 4), 0x0008000800000000U);
        assert_int_equal(pixel_32(machine, 0, 0) >> 24, across / 4 + 32 / 4);
    }
    mc_machine_free(machine);
}

TEST(an_edge_between_rows_filters_with_the_row_beyond) {
    mc_machine *machine = start_rdp(SIZE_32);
    mc_machine_load(machine, "rdp.tmem", 8 * 8 + 4, (uint8_t[]){128}, 1);
    FEED(machine, NO_DITHER | rdp_put(MODE_SAMPLE_2X2, 1), COMBINE_TEXEL,
         rdp_word(RDP_SET_TILE) | rdp_put(TILE_FORMAT, FORMAT_I) | rdp_put(TILE_SIZE, SIZE_8) |
             rdp_put(TILE_LINE, 8),
         rdp_word(RDP_SET_TILE_SIZE) | rdp_put(AREA_TH, 3),
         corners(RDP_TEXTURE_RECTANGLE, 0, 0, 4, 4), 0x0000001000000000U);
    assert_int_equal(pixel_32(machine, 0, 0) >> 24, 64);
    mc_machine_free(machine);
}

TEST(the_nearer_of_two_depths_wins_at_every_exponent) {
    mc_machine *machine = start_rdp(SIZE_32);
    const uint64_t modes = NO_DITHER | rdp_put(MODE_Z_FROM_PRIM, 1) | rdp_put(MODE_Z_UPDATE, 1);
    const uint64_t pixel = corners(RDP_FILL_RECTANGLE, 0, 0, 4, 4),
                   depth = rdp_word(RDP_SET_PRIM_DEPTH);
    for (uint32_t distance = 0x6000; distance >= 0x60; distance /= 2)
        for (int32_t change = -8; change <= 8; change += 16) {
            const uint32_t z = 0x8000 - distance;
            FEED(machine, modes, COMBINE_PRIMITIVE, depth | rdp_put(PRIM_Z, z),
                 rdp_word(RDP_SET_PRIM_COLOR) | 0x01000000, pixel,
                 modes | rdp_put(MODE_Z_COMPARE, 1), depth | rdp_put(PRIM_Z, z + (uint32_t)change),
                 rdp_word(RDP_SET_PRIM_COLOR) | 0x02000000, pixel);
            assert_int_equal(pixel_32(machine, 0, 0) >> 24, change < 0 ? 2 : 1);
        }
    mc_machine_free(machine);
}

TEST(too_much_drawing_runs_out_of_budget) {
    mc_machine *machine = start_rdp(SIZE_16);
    uint8_t *commands = arena_alloc(test_arena(), 8 * RDP_WORK_LIMIT / 100);
    for (uint32_t i = 0; i < RDP_WORK_LIMIT / 100; i++)
        store_be64(commands + 8 * i, rdp_word(RDP_FILL_RECTANGLE));
    assert_false(mc_machine_feed(machine, "rdp", commands, 8 * RDP_WORK_LIMIT / 100));
    assert_contains(machine_diagnostics(machine), "budget");
    mc_machine_free(machine);
}

static void load_noise(mc_machine *machine, uint32_t address, uint32_t size, uint64_t *seed) {
    uint8_t *bytes = arena_alloc(test_arena(), size);
    for (uint32_t i = 0; i < size; i++) bytes[i] = (uint8_t)random_next(seed);
    mc_machine_load(machine, "rdram", address, bytes, size);
}

// Any state, but the images and the scissor stay, and shapes are mostly inside them.
static void feed_random_command(mc_machine *machine, uint64_t *seed) {
    const uint32_t opcode = random_below(seed, 3) ? RDP_TEXTURE_RECTANGLE + random_below(seed, 25)
                                                  : RDP_TRIANGLE + random_below(seed, 8);
    uint64_t words[RDP_LONGEST_COMMAND];
    for (size_t i = 0; i < COUNT_OF(words); i++) words[i] = random_64(seed);
    words[0] = rdp_word(opcode) | words[0] >> 8;
    if (opcode == RDP_SET_SCISSOR) return;
    if (rdp_layout(opcode) == RDP_LOAD_TLUT) words[0] &= 0xff01f01f070ff07fU;
    if (rdp_layout(opcode) == RDP_TEXTURE_RECTANGLE) words[0] &= 0xff0ff0ff0703f03fU;
    if (rdp_is_triangle(opcode)) {
        words[0] &= 0xffff00ff007f003fU;
        for (int i = 1; i <= 3; i++)
            words[i] = (words[i] & 0x003fffff00000000U) | (uint32_t)((int32_t)words[i] >> 14);
    }
    feed(machine, words, rdp_command_words(opcode));
}

static uint32_t draw_at_random(mc_machine *machine, uint64_t seed) {
    for (int i = 0; i < 150; i++) feed_random_command(machine, &seed);
    return (uint32_t)crc32(0, get_memory(machine, "rdram") + COLOR, TEXTURE - COLOR);
}

TEST(a_probed_replay_draws_the_same_and_ends_in_the_pixel) {
    uint32_t fragments = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;
        mc_machine *machine = start_rdp(round % 2 ? SIZE_32 : SIZE_16);
        load_noise(machine, DEPTH, 0x18000, &seed);
        FEED(machine, rdp_word(RDP_SET_TEXTURE_IMAGE) | rdp_put(IMAGE_SIZE, SIZE_16) |
                          rdp_put(IMAGE_WIDTH, 63) | TEXTURE);
        draw_at_random(machine, ~round);
        mc_snapshot *before = mc_snapshot_take(machine);
        const uint32_t plain = draw_at_random(machine, seed);
        mc_snapshot_restore(machine, before);
        Recorder recorder;
        start_recording(&recorder, machine, 20, 20);
        assert_int_equal(draw_at_random(machine, seed), plain);
        if (recorder.fragments.count && round % 2)
            assert_int_equal(
                load_be32(recorder.fragments.items[recorder.fragments.count - 1].colour) >> 8,
                pixel_32(machine, 20, 20) >> 8);
        fragments += recorder.fragments.count;
        mc_snapshot_free(before);
        mc_machine_free(machine);
    }
    assert_true(fragments > 100);
}

// The sanitizers judge these two. Restoring must also undo every write, so each marks its pages.
static void assert_restores_to_zero(mc_machine *machine, mc_snapshot *empty) {
    static const uint8_t zeros[RDRAM_BYTES];
    mc_snapshot_restore(machine, empty);
    assert_int_equal(memcmp(get_memory(machine, "rdram"), zeros, RDRAM_BYTES), 0);
    assert_int_equal(memcmp(get_memory(machine, "rdram.hidden"), zeros, RDRAM_BYTES / 2), 0);
}

TEST(any_rdp_words_are_safe) {
    mc_machine *machine = mc_machine_power_on("n64");
    mc_snapshot *empty = mc_snapshot_take(machine);
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;
        for (int i = 0; i < 1500; i++) {
            uint64_t word = random_64(&seed);
            if (rdp_layout(rdp_opcode(word)) == RDP_SET_TEXTURE_IMAGE && word & 1 << 24)
                word = (word | 0x7f0000) & ~0x800000ULL;
            if (rdp_opcode(word) == RDP_SET_SCISSOR) word &= 0xff03f01f033ff0ffU;
            feed(machine, &word, 1);
        }
        assert_restores_to_zero(machine, empty);
    }
    mc_snapshot_free(empty);
    mc_machine_free(machine);
}

static uint64_t random_list_command(Microcode microcode, uint64_t *seed) {
    const GbiCommand command = (GbiCommand)random_below(seed, GBI_UNKNOWN);
    const GbiCommandInfo *info = gbi_command_info(command);
    uint32_t loose = random_next(seed) & ~info->mask;
    if (!(info->microcodes & microcode) || command == GBI_DL || command == GBI_ENDDL ||
        command == GBI_SEGMENT)
        return 0;
    if (command == GBI_VTX) loose = 0x20040;
    if (command >= GBI_TRI1 && command <= GBI_QUAD)
        return (uint64_t)(info->word | (loose & 0x3e3e3e)) << 32;
    if (command == GBI_RDP && (loose >> 24) >= 0x1d) return 0;
    return (uint64_t)(info->word | loose) << 32 | (TEXTURE + random_below(seed, 0x3000));
}

TEST(any_display_list_is_safe) {
    mc_machine *machine = mc_machine_power_on("n64");
    mc_snapshot *empty = mc_snapshot_take(machine);
    for (uint64_t round = 0; round < 20 * ROUNDS; round++) {
        const Microcode microcode = round % 2 ? S2DEX2 : F3DEX2;
        uint64_t seed = round;
        uint8_t list[8 * 40], data[0x4000];
        // Small numbers, with a pointer's worth of zeros here and there, get furthest.
        for (size_t i = 0; i < sizeof data; i++)
            data[i] =
                (uint8_t)(random_next(&seed) >> (i % 2 || round % 8 < 2 ? 0 : 29 + i % 4 / 2));
        for (size_t i = 0; i < sizeof list; i += 8)
            store_be64(list + i, random_list_command(microcode, &seed));
        store_be64(list, 0xff10003f00010000U);
        store_be64(list + 8, 0xed000000001000c0U);
        store_be64(list + sizeof list - 8, 0xdfULL << 56);
        mc_machine_load(machine, "rdram", TEXTURE, data, sizeof data);
        mc_machine_load(machine, "rdram", LIST_AT, list, sizeof list);
        if (!mc_machine_run(machine, microcode == S2DEX2 ? "s2dex2" : "f3dex2", LIST_AT))
            assert_contains(machine_diagnostics(machine), "error");
        if (round % 50) mc_snapshot_restore(machine, empty);
        else assert_restores_to_zero(machine, empty);
    }
    mc_snapshot_free(empty);
    mc_machine_free(machine);
}

RUN_TESTS(T(the_divider_gives_the_known_reciprocals),
          T(fill_mode_includes_the_last_row_and_column_and_counts_cycles),
          T(a_half_covered_pixel_keeps_its_coverage),
          T(the_filter_mixes_three_texels_and_sees_a_new_load),
          T(an_edge_between_rows_filters_with_the_row_beyond),
          T(the_nearer_of_two_depths_wins_at_every_exponent),
          T(too_much_drawing_runs_out_of_budget),
          T(a_probed_replay_draws_the_same_and_ends_in_the_pixel), T(any_rdp_words_are_safe),
          T(any_display_list_is_safe))
