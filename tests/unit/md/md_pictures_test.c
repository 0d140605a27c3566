// incsprite and incplane: what is drawn is the picture.
#include "lang/stock.h"
#include "md_rig.h"

typedef struct {
    uint32_t width, height;
    uint32_t *pixels;
} Drawing;

static const uint8_t levels[] = {0, 52, 87, 116, 144, 172, 206, 255};

// Colour 0 is transparent, and the others differ.
static uint32_t colour(uint32_t index) {
    return index ? 0xff000000 | levels[index & 7] | levels[index >> 3 & 7] << 8 | levels[7] << 16
                 : 0;
}

// Its right half mirrors its left.
static Drawing random_drawing(uint64_t *seed, uint32_t width, uint32_t height) {
    const Drawing drawing = {width, height, NEW_ARRAY(test_arena(), uint32_t, width *height)};
    for (uint32_t y = 1; y < height; y++)
        for (uint32_t x = 1; x < (width + 1) / 2; x++)
            drawing.pixels[y * width + x] = drawing.pixels[y * width + width - 1 - x] =
                colour(random_below(seed, 16));
    return drawing;
}

static mc_program *build_with(Drawing drawing, const char *source) {
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_add_file(sketch, "main.asm", source, (uint32_t)strlen(source));
    mc_sketch_add_file(sketch, "a.png", "", 0);
    mc_sketch_set_picture(sketch, (const uint8_t *)drawing.pixels, drawing.width, drawing.height);
    mc_program *program = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    return program;
}

// Gives the number of tiles, which the sketch leaves at the start of RAM.
static uint32_t check_shown(mc_program *program, Drawing drawing, uint32_t left, uint32_t top) {
    mc_machine *machine = start_machine(program);
    run_frames(machine, 1);
    const uint32_t *shown = (const uint32_t *)mc_machine_picture(machine).pixels,
                   tiles = word_at(machine, "ram", 0);
    for (uint32_t i = 0; i < drawing.width * drawing.height; i++)
        assert_int_equal(shown[(top + i / drawing.width) * 320 + left + i % drawing.width],
                         drawing.pixels[i] ? drawing.pixels[i] : shown[0]);
    mc_machine_free(machine);
    return tiles;
}

#define LOADS                                                                         \
    " include \"engine.asm\"\nInit: move.w #P_TileCount,$FF0000\n lea P,a1\n move.w " \
    "#make_art_tile(1,2,0),d0\n jsr LoadPicture\n"

static mc_program *build_sprite(Drawing drawing, uint32_t version, uint32_t frame,
                                const char *size) {
    return build_with(drawing,
                      FORMAT("SonicMappingsVer = %u\n" LOADS
                             " lea (v_player).w,a1\n move.w #$104,(a1)\n move.w d0,obGfx(a1)\n"
                             " move.l #P_Map,obMap(a1)\n move.w #160,obX(a1)\n move.w "
                             "#112,obY(a1)\n move.b #%u,obFrame(a1)\n rts\n"
                             "Obj_Index: dc.l DisplaySprite\nP: incsprite \"a.png\"%s",
                             version, frame, size));
}

TEST(a_sprite_of_any_size_is_drawn_as_it_is) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 12; round++) {
        const Drawing drawing =
            random_drawing(&seed, 3 + random_below(&seed, 110), 2 + random_below(&seed, 90));
        check_shown(build_sprite(drawing, 1 + round % 2, 0, ""), drawing, 160 - drawing.width / 2,
                    112 - drawing.height / 2);
    }
}

TEST(flipped_pieces_and_frames_share_tiles) {
    uint64_t seed = 3;
    const Drawing whole = random_drawing(&seed, 52, 17);
    assert_int_equal(check_shown(build_sprite(whole, 1, 0, ""), whole, 160 - 26, 112 - 8), 4 * 2);
    const Drawing right = {26, 17, NEW_ARRAY(test_arena(), uint32_t, 26 * 17)};
    for (uint32_t y = 0; y < 17; y++)
        memcpy(right.pixels + 26 * y, whole.pixels + 52 * y + 26, 26 * sizeof *right.pixels);
    assert_int_equal(check_shown(build_sprite(whole, 1, 1, ",26,17"), right, 160 - 13, 112 - 8),
                     4 * 2);
}

TEST(a_plane_is_drawn_as_it_is) {
    uint64_t seed = 4;
    const Drawing drawing = random_drawing(&seed, 64, 21);
    mc_program *program = build_with(
        drawing,
        LOADS " move.w #vram_bg+128+4,d1\n jmp DrawPicture\nObj_Index:\nP: incplane \"a.png\"");
    assert_int_equal(check_shown(program, drawing, 16, 8), 4 * 3);
}

TEST(every_stock_picture_converts) {
    assert_non_null(stock_picture_name(0));
    for (uint32_t i = 0; stock_picture_name(i); i++) {
        mc_program *program = build_rom(FORMAT("P: incplane \"%s\"", stock_picture_name(i)));
        assert_true(load_be16(rom_of(program).bytes + CODE_START) > 0);
        mc_program_free(program);
    }
}

TEST(too_many_colours_are_located) {
    uint64_t seed = 5;
    const Drawing drawing = random_drawing(&seed, 32, 32);
    drawing.pixels[9 * 32 + 5] = 0xff0000ff;
    mc_program *program = build_sprite(drawing, 1, 0, "");
    assert_string_equal(program_diagnostics(program),
                        "main.asm:16:14: error: this picture has 16 of the console's colours, and "
                        "a palette holds 15 besides "
                        "transparent. The rarest: #FF0000 at (5, 9), in 1 pixel\n");
    mc_program_free(program);
    program = build_sprite(drawing, 1, 0, ",24,32");
    assert_contains(program_diagnostics(program), "no whole number of frames of 24 by 32");
    mc_program_free(program);
}

RUN_TESTS(T(a_sprite_of_any_size_is_drawn_as_it_is), T(flipped_pieces_and_frames_share_tiles),
          T(a_plane_is_drawn_as_it_is), T(every_stock_picture_converts),
          T(too_many_colours_are_located))
