// Drawing, against the rules worked out one pixel at a time.
#include <math.h>
#include <stdlib.h>

#include "bench.h"

enum { SIDE = 48, WHITE = 0x00ffffff };

static int32_t random_position(uint64_t *seed, int32_t centre, uint32_t spread) {
    const int32_t position = centre + (int32_t)random_below(seed, spread) - (int32_t)spread / 2;
    return random_below(seed, 2) ? position & -16 : position;
}

// Twice the area of the triangle that an edge makes with a point.
static int64_t turn(const int32_t *a, const int32_t *b, int32_t x, int32_t y) {
    return (int64_t)(b[0] - a[0]) * (y - a[1]) - (int64_t)(x - a[0]) * (b[1] - a[1]);
}

// A sample on an edge counts as lying a little to the right, and far less below.
static bool find_weights(int32_t corners[3][2], int32_t x, int32_t y, double weights[3]) {
    const int64_t area = turn(corners[0], corners[1], corners[2][0], corners[2][1]);
    for (int i = 0; i < 3 && area; i++) {
        const int32_t *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
        const int64_t here = turn(a, b, x, y);
        const int64_t nudged = here ? here : a[1] != b[1] ? a[1] - b[1] : b[0] - a[0];
        if ((nudged > 0) != (area > 0)) return false;
        weights[i] = (double)here / (double)area;
    }
    return area != 0;
}

static void assert_near(uint32_t found, const double weights[3], const uint32_t values[3],
                        uint32_t mask) {
    double wanted = 0;
    for (int i = 0; i < 3; i++) wanted += weights[i] * (values[i] & mask);
    assert_true(fabs((found & mask) - floor(wanted + 1e-6)) <= 1);
}

TEST(triangles_cover_and_shade_the_right_pixels) {
    static const uint32_t spreads[] = {40, 250, 900, 50000};
    Bench *bench = bench_new();
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        int32_t corners[3][2];
        uint32_t reds[3], depths[3];
        put_write(bench, GS_TEST_1, GS_PUT(TEST, ZTE, 1) | GS_PUT(TEST, ZTST, DEPTH_ALWAYS));
        put_write(bench, GS_SCISSOR_1,
                  GS_PUT(SCISSOR, SCAX1, SIDE - 1) | GS_PUT(SCISSOR, SCAY1, SIDE - 1));
        put_sprite(bench, 0, 0, (Box){0, 0, SIDE, SIDE}, 0);
        put_write(bench, GS_PRIM, GS_TRIANGLE | FLAG(IIP));
        for (int i = 0; i < 3; i++) {
            for (int axis = 0; axis < 2; axis++)
                corners[i][axis] = random_position(&seed, round % 7 * 128, spreads[round % 4]);
            reds[i] = random_below(&seed, 256), depths[i] = random_below(&seed, 1 << 24);
            put_write(bench, GS_RGBAQ, reds[i] | 0x55 << 8);
            put_vertex(bench, corners[i][0], corners[i][1], depths[i]);
        }
        for (int32_t y = 0; y < SIDE + 2; y++)
            for (int32_t x = 0; x < SIDE + 2; x++) {
                double weights[3];
                const bool in =
                    x < SIDE && y < SIDE && find_weights(corners, 16 * x, 16 * y, weights);
                assert_int_equal(colour_at(bench, x, y) >> 8, in ? 0x55 : 0);
                if (in) assert_near(colour_at(bench, x, y), weights, reds, 255);
                if (in) assert_near(depth_at(bench, x, y), weights, depths, ~0U);
            }
    }
    bench_free(bench);
}

TEST(every_blend_follows_the_equation) {
    Bench *bench = bench_new();
    uint64_t seed = 2;
    for (uint32_t form = 0; form < 81 * 8; form++) {
        const uint32_t a = form % 3, b = form / 3 % 3, c = form / 9 % 3, d = form / 27 % 3;
        const uint32_t source = random_next(&seed), old = random_next(&seed);
        const int32_t factors[] = {source >> 24, old >> 24, random_below(&seed, 256)};
        const bool clamps = form / 81 % 2;
        put_write(bench, GS_COLCLAMP, clamps);
        put_write(bench, GS_ALPHA_1, a | b << 2 | c << 4 | d << 6 | GS_PUT(ALPHA, FIX, factors[2]));
        put_sprite(bench, 0, old, (Box){0, 0, 2, 2}, 0);
        put_sprite(bench, FLAG(ABE), source, (Box){1, 1, 2, 2}, 0);
        uint32_t wanted = source & ALPHA_BITS;
        for (int shift = 0; shift < 24; shift += 8) {
            const int32_t in[] = {source >> shift & 255, old >> shift & 255, 0};
            const int32_t mixed = ((in[a] - in[b]) * factors[c] >> 7) + in[d];
            wanted |= (uint32_t)(clamps ? clamp(mixed, 0, 255) : mixed & 255) << shift;
        }
        assert_int_equal(colour_at(bench, 1, 1), wanted);
        assert_int_equal(colour_at(bench, 0, 1), old);
    }
    bench_free(bench);
}

static int32_t wrapped(Wrap wrap, int32_t i) {
    if (wrap == WRAP_REGION_REPEAT) return (i & 5) | 8;
    if (wrap == WRAP_REGION_CLAMP) return clamp(i, 5, 8);
    return wrap == WRAP_CLAMP ? clamp(i, 0, 15) : i & 15;
}

static int32_t bilinear(const uint32_t texels[16][16], Wrap wrap, int32_t u, int32_t v) {
    int32_t rows[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t *row = texels[wrapped(wrap, (v >> 4) + i)];
        const int32_t a = row[wrapped(wrap, u >> 4)] & 255,
                      b = row[wrapped(wrap, (u >> 4) + 1)] & 255;
        rows[i] = a + ((b - a) * (u & 15) >> 4);
    }
    return rows[0] + ((rows[1] - rows[0]) * (v & 15) >> 4);
}

static void put_textured_corner(Bench *bench, int32_t x, int32_t y, int32_t step) {
    put_write(bench, GS_UV, GS_PUT(UV, U, 3 + step * x) | GS_PUT(UV, V, 5 + step * y));
    put_vertex(bench, 16 * x, 16 * y, 0);
}

TEST(bilinear_sprites_and_triangles_wrap_each_texel) {
    uint32_t texels[16][16];
    uint64_t seed = 3;
    for (int i = 0; i < 256; i++) texels[i / 16][i % 16] = random_next(&seed);
    Bench *bench = bench_new();
    put_upload(bench, FREE_BLOCK, PSM_CT32, 16, 16, texels);
    put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 4));
    put_write(bench, GS_TEX1_1, GS_PUT(TEX1, MMAG, 1));
    for (uint32_t round = 0; round < 24; round++) {
        const Wrap wrap = (Wrap)(round % 4);
        const int32_t step = (int32_t[]){7, 16, 27}[round / 4 % 3];
        const bool sprite = round < 12;
        put_write(bench, GS_CLAMP_1,
                  wrap | wrap << 2 | GS_PUT(CLAMP, MINU, 5) | GS_PUT(CLAMP, MAXU, 8) |
                      GS_PUT(CLAMP, MINV, 5) | GS_PUT(CLAMP, MAXV, 8));
        put_write(bench, GS_PRIM, (sprite ? GS_SPRITE : GS_TRIANGLE_STRIP) | FLAG(TME) | FLAG(FST));
        for (int i = 0; i < 4; i += sprite ? 3 : 1)
            put_textured_corner(bench, i % 2 * SIDE, i / 2 * SIDE, step);
        for (int32_t y = 0; y < SIDE; y++)
            for (int32_t x = 0; x < SIDE; x++)
                assert_int_equal(colour_at(bench, x, y) & 255,
                                 bilinear(texels, wrap, step * x - 5, step * y - 3));
    }
    bench_free(bench);
}

TEST(the_swizzle_matches_known_addresses) {
    Swizzle swizzles[LAYOUT_COUNT];
    swizzle_fill(swizzles);
    const Buffer ct32 = buffer_at(swizzles, 0, 1, PSM_CT32), z32 = buffer_at(swizzles, 0, 1, PSM_Z);
    const Buffer t8 = buffer_at(swizzles, 0, 2, PSM_T8), t4 = buffer_at(swizzles, 0, 2, PSM_T4);
    const uint32_t blocks[] = {0, 1, 4, 5, 16, 17}, bytes[] = {33, 37, 49, 53, 1, 5};
    const uint32_t nibbles[] = {65, 73, 97, 105, 1, 9};
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(buffer_address(&ct32, 8 * i, 0) / BLOCK_NIBBLES, blocks[i]);
        assert_int_equal(buffer_address(&z32, 8 * i, 0) / BLOCK_NIBBLES, blocks[i] ^ 24);
        assert_int_equal(buffer_address(&t8, i, 2) / 2, bytes[i]);
        assert_int_equal(buffer_address(&t4, i, 2), nibbles[i]);
    }
}

TEST(a_palette_loads_when_tex0_is_written_and_then_stays) {
    uint32_t palette[256];
    uint8_t indices[256];
    for (uint32_t i = 0; i < 256; i++) palette[i] = 0x80000000 | i, indices[i] = (uint8_t)i;
    Bench *bench = bench_new();
    put_upload(bench, FREE_BLOCK, PSM_T8, 16, 16, indices);
    put_upload(bench, FREE_BLOCK + 64, PSM_CT32, 16, 16, palette);
    put_write(bench, GS_TEX0_1,
              tex0_for(FREE_BLOCK, PSM_T8, 4) | GS_PUT(TEX0, CBP, FREE_BLOCK + 64) |
                  GS_PUT(TEX0, CLD, 1));
    put_upload(bench, FREE_BLOCK + 64, PSM_CT32, 8, 8, indices);
    put_sprite(bench, FLAG(TME) | FLAG(FST), 0, (Box){0, 0, 16, 16}, 0);
    for (uint32_t i = 0; i < 256; i++)
        assert_int_equal(colour_at(bench, i % 16, i / 16),
                         0x80000000 | (i & 0xe7) | (i & 8) << 1 | (i & 16) >> 1);
    bench_free(bench);
}

TEST(a_texture_shows_what_was_just_drawn_into_it) {
    Bench *bench = bench_new();
    put_write(bench, GS_TEX0_1, tex0_for(0, PSM_CT32, 3));
    for (int32_t i = 1; i <= 3; i++) {
        put_sprite(bench, 0, i, (Box){0, 0, 8, 8}, 0);
        put_sprite(bench, FLAG(TME) | FLAG(FST), 0, (Box){100 * i, 0, 100 * i + 8, 8}, 0);
    }
    for (uint32_t i = 1; i <= 3; i++) assert_int_equal(colour_at(bench, 100 * i + 7, 7), i);
    bench_free(bench);
}

TEST(trilinear_mixes_the_mipmaps_that_follow_the_texture) {
    static uint32_t level[32 * 32];
    Bench *bench = bench_new();
    for (uint32_t i = 0; i < 32 * 32; i++) level[i] = 160;
    put_upload(bench, FREE_BLOCK + 16, PSM_CT32, 16, 16, level);
    put_write(bench, GS_TEX1_1,
              GS_PUT(TEX1, LCM, 1) | GS_PUT(TEX1, MXL, 1) | GS_PUT(TEX1, MMIN, 5) |
                  GS_PUT(TEX1, MTBA, 1) | GS_PUT(TEX1, K, 4));
    put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 5));
    put_sprite(bench, FLAG(TME) | FLAG(FST), 0, (Box){0, 0, 8, 8}, 0);
    assert_int_equal(colour_at(bench, 4, 4), 40);
    bench_free(bench);
}

TEST(fog_and_the_tests_come_in_order) {
    Bench *bench = bench_new();
    put_write(bench, GS_FOGCOL, 200);
    put_write(bench, GS_FOG, GS_PUT(FOG, F, 64));
    put_sprite(bench, FLAG(FGE), 100, (Box){0, 0, 4, 1}, 50);
    put_sprite(bench, 0, 1, (Box){0, 0, 1, 1}, 49);
    put_sprite(bench, 0, 2, (Box){1, 0, 2, 1}, 1 << 25);
    put_write(bench, GS_TEST_1,
              GS_PUT(TEST, ATE, 1) | GS_PUT(TEST, AFAIL, FAIL_DEPTH_ONLY) | GS_PUT(TEST, ZTE, 1) |
                  GS_PUT(TEST, ZTST, DEPTH_GREATER));
    put_sprite(bench, 0, 3, (Box){2, 0, 3, 1}, 60);
    put_write(bench, GS_TEST_1, 0);
    put_sprite(bench, 0, 4, (Box){3, 0, 4, 1}, 7);
    const uint32_t colours[] = {175, 2, 175, 4}, depths[] = {50, 0xffffff, 60, 50};
    for (uint32_t x = 0; x < 4; x++) {
        assert_int_equal(colour_at(bench, x, 0), colours[x]);
        assert_int_equal(depth_at(bench, x, 0), depths[x]);
    }
    bench_free(bench);
}

TEST(points_round_up_and_lines_leave_out_their_end) {
    Bench *bench = bench_new();
    put_write(bench, GS_RGBAQ, WHITE);
    put_write(bench, GS_PRIM, GS_POINT);
    put_vertex(bench, 8, 7, 0);
    put_write(bench, GS_PRIM, GS_LINE);
    put_vertex(bench, 16 * 9, 32, 0);
    put_vertex(bench, 16 * 5, 32, 0);
    for (uint32_t x = 0; x < 12; x++) {
        assert_int_equal(colour_at(bench, x, 0), x == 1 ? WHITE : 0);
        assert_int_equal(colour_at(bench, x, 2), x > 5 && x <= 9 ? WHITE : 0);
    }
    bench_free(bench);
}

TEST(depth_does_not_wrap_before_the_start_of_a_line) {
    Bench *bench = bench_new();
    put_write(bench, GS_PRIM, GS_LINE);
    put_vertex(bench, 3, 0, 0);
    put_vertex(bench, 163, 0, 1600);
    assert_int_equal(depth_at(bench, 0, 0), 0);
    assert_int_equal(depth_at(bench, 1, 0), 130);
    bench_free(bench);
}

TEST(aa1_blends_edges_by_their_coverage) {
    Bench *bench = bench_new();
    put_write(bench, GS_RGBAQ, 200);
    put_write(bench, GS_PRIM, GS_LINE | FLAG(AA1));
    put_vertex(bench, 0, 4, 0);
    put_vertex(bench, 160, 4, 0);
    put_write(bench, GS_PRIM, GS_TRIANGLE | FLAG(AA1));
    put_vertex(bench, 0, 164, 9);
    put_vertex(bench, 320, 164, 9);
    put_vertex(bench, 0, 480, 9);
    assert_int_equal(colour_at(bench, 5, 0), 96U << 24 | 150);
    assert_int_equal(colour_at(bench, 5, 1), 32U << 24 | 50);
    assert_int_equal(colour_at(bench, 5, 10), 96U << 24 | 150);
    assert_int_equal(colour_at(bench, 5, 11), 128U << 24 | 200);
    assert_int_equal(depth_at(bench, 5, 10), 0);
    bench_free(bench);
}

TEST(pixels_come_back_as_they_were_sent_and_copied) {
    static const Psm formats[] = {PSM_CT32, PSM_CT24, PSM_CT16S, PSM_T8, PSM_T4, PSM_T4HH};
    uint8_t sent[16 * 8 * 4];
    uint64_t seed = 4;
    Bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (size_t n = 0; n < sizeof sent; n++) sent[n] = (uint8_t)random_next(&seed);
        const uint64_t buffers =
            FREE_BLOCK | GS_PUT(BITBLTBUF, SBW, 2) | GS_PUT(BITBLTBUF, SPSM, formats[i]);
        put_upload(bench, FREE_BLOCK, formats[i], 16, 8, sent);
        put_write(bench, GS_BITBLTBUF, buffers | buffers << 32);
        put_write(bench, GS_TRXPOS, GS_PUT(TRXPOS, DSAX, 8) | GS_PUT(TRXPOS, DIR, 2));
        put_write(bench, GS_TRXDIR, 2);
        put_write(bench, GS_TRXPOS, GS_PUT(TRXPOS, SSAX, 8));
        put_write(bench, GS_TRXDIR, 1);
        send_in_pieces(bench, 1);
        assert_memory_equal(get_memory(bench->machine, "gs.readback"), sent,
                            16 * psm_bits(formats[i]));
    }
    bench_free(bench);
}

RUN_TESTS(T(triangles_cover_and_shade_the_right_pixels), T(every_blend_follows_the_equation),
          T(bilinear_sprites_and_triangles_wrap_each_texel), T(the_swizzle_matches_known_addresses),
          T(a_palette_loads_when_tex0_is_written_and_then_stays),
          T(a_texture_shows_what_was_just_drawn_into_it),
          T(trilinear_mixes_the_mipmaps_that_follow_the_texture),
          T(fog_and_the_tests_come_in_order), T(points_round_up_and_lines_leave_out_their_end),
          T(depth_does_not_wrap_before_the_start_of_a_line), T(aa1_blends_edges_by_their_coverage),
          T(pixels_come_back_as_they_were_sent_and_copied))
