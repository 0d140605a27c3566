// Each hardware note, from a packet with the mistake and from the same packet without it.
#include "bench.h"

static const Box square = {0, 0, 8, 8};

static void unknown_register(Bench *bench, bool wrong) {
    put_write(bench, wrong ? 0x30 : GS_FOGCOL, 0);
}

static void unfinished_shape(Bench *bench, bool wrong) {
    put_write(bench, GS_PRIM, GS_TRIANGLE);
    for (int i = 0; i < 3 + wrong; i++) put_vertex(bench, 64 * i, 64 * (i % 2), 0);
    put_write(bench, GS_PRIM, GS_POINT);
}

static void reserved_shape(Bench *bench, bool wrong) {
    put_sprite(bench, wrong, 0, square, 0);
}

static void bad_format(Bench *bench, bool wrong) {
    put_write(bench, GS_FRAME_1,
              GS_PUT(FRAME, FBW, 10) | GS_PUT(FRAME, PSM, wrong ? PSM_T8 : PSM_CT24));
    put_sprite(bench, 0, 0, square, 0);
}

static void depth_off(Bench *bench, bool wrong) {
    put_write(bench, GS_TEST_1, GS_PUT(TEST, ZTE, !wrong) | GS_PUT(TEST, ZTST, DEPTH_ALWAYS));
    put_sprite(bench, 0, 0, square, 0);
}

static void depth_never(Bench *bench, bool wrong) {
    put_write(bench, GS_TEST_1, GS_PUT(TEST, ZTE, 1) | GS_PUT(TEST, ZTST, !wrong));
    put_sprite(bench, 0, 0, square, 0);
}

static void frame_over_depth(Bench *bench, bool wrong) {
    put_write(bench, GS_FRAME_1, GS_PUT(FRAME, FBW, 10) | (wrong ? 209 : 210));
    put_sprite(bench, 0, 0, square, 0);
}

static void no_texture(Bench *bench, bool wrong) {
    put_write(bench, GS_PRIM, GS_POINT | FLAG(TME) | FLAG(FST));
    if (!wrong) put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 3));
    put_vertex(bench, 0, 0, 0);
}

static void texture_size(Bench *bench, bool wrong) {
    put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 10 + wrong));
    put_sprite(bench, FLAG(TME) | FLAG(FST), 0, square, 0);
}

static void no_texflush(Bench *bench, bool wrong) {
    put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 3));
    put_upload(bench, FREE_BLOCK, PSM_CT32, 8, 8, (uint32_t[64]){});
    if (!wrong) put_write(bench, GS_TEXFLUSH, 0);
    put_upload(bench, FREE_BLOCK + 1, PSM_CT32, 8, 8, (uint32_t[64]){});
    put_sprite(bench, FLAG(TME) | FLAG(FST), 0, square, 0);
}

static void no_transfer(Bench *bench, bool wrong) {
    put_tag(bench, GIF_IMAGE, wrong, 0, 0);
    if (wrong) put(bench, 0, 0);
}

static void whole_pixels(Bench *bench, bool wrong) {
    put_write(bench, GS_PRIM, GS_SPRITE);
    for (uint32_t i = 0; i < 2; i++)
        put_write(bench, GS_XYZ2,
                  GS_PUT(XYZ, X, (wrong ? 2048 : 9000) + 50 * i) | GS_PUT(XYZ, Y, 2048 + 50 * i));
}

static void zero_q(Bench *bench, bool wrong) {
    put_write(bench, GS_RGBAQ, GS_PUT(RGBAQ, Q, wrong ? 0 : ONE));
    put_write(bench, GS_TEX0_1, tex0_for(FREE_BLOCK, PSM_CT32, 3));
    put_write(bench, GS_PRIM, GS_POINT | FLAG(TME));
    put_vertex(bench, 0, 0, 0);
}

static void q_order(Bench *bench, bool wrong) {
    put_tag(bench, GIF_PACKED, 1, 3, GIF_PRIM | GIF_RGBAQ << 4 | GIF_ST << 8);
    put(bench, FLAG(TME), 0);
    put(bench, 0, 0);
    put_words(bench, 0, 0, float_to_bits(wrong ? 0.5F : 1), 0);
}

static void float_position(Bench *bench, bool wrong) {
    put_tag(bench, GIF_PACKED, 1, 1, GIF_XYZ2);
    put_words(bench, wrong ? float_to_bits(2048) : (uint32_t)-5, float_to_bits(2048), 0, 0);
}

static void float_colour(Bench *bench, bool wrong) {
    put_tag(bench, GIF_PACKED, 1, 1, GIF_RGBAQ);
    put_words(bench, wrong ? float_to_bits(255) : 647, 0, wrong ? 0 : (uint32_t)-1, 0);
}

TEST(a_note_comes_at_the_line_of_a_mistake_and_only_then) {
    static const struct {
        void (*put)(Bench *bench, bool wrong);
        const char *note;
    } cases[] = {
        {unknown_register, "2:1: warning: the GS has no register 0x30"},
        {unfinished_shape, "2:1: warning: these vertices end in the middle of a triangle"},
        {reserved_shape, "2:1: warning: PRIM has type 7"},
        {bad_format, "2:1: warning: 0x13 is not a pixel format that FRAME_1 can have"},
        {depth_off, "2:1: warning: TEST has ZTE 0"},
        {depth_never, "2:1: warning: TEST has ZTST 0"},
        {frame_over_depth, "2:1: warning: the frame at page 209 lies inside the depth buffer"},
        {no_texture, "2:1: warning: PRIM asks for a texture"},
        {texture_size, "2:1: warning: TW and TH are powers of two"},
        {no_texflush, "2:1: warning: this texture has been uploaded since the last TEXFLUSH"},
        {no_transfer, "2:1: warning: these pixels are lost"},
        {whole_pixels, "6:1: warning: the vertex (2098, 2098) is far off the screen"},
        {zero_q, "2:1: warning: Q is 0"},
        {q_order, "1:1: warning: this tag lists RGBAQ before ST"},
        {float_position, "2:1: warning: this vertex is the floats (2048, 2048)"},
        {float_colour, "2:1: warning: this colour is the floats (255, 0, 0)"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        Bench *bench = bench_new();
        cases[i / 2].put(bench, i % 2);
        send_packet(bench);
        const char *notes = machine_diagnostics(bench->machine);
        if (i % 2) assert_contains(notes, cases[i / 2].note);
        else assert_string_equal(notes, "");
        assert_int_equal(bench->machine->diagnostics.list.count, i % 2);
        bench_free(bench);
    }
}

RUN_TESTS(T(a_note_comes_at_the_line_of_a_mistake_and_only_then))
