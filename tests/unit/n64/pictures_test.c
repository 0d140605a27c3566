// Pictures as assets, and the stock pictures on every console.
#include "rig.h"

enum { WIDTH = 3, HEIGHT = 1 };

static mc_program *build_with_picture(const char *source, mc_picture picture) {
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_add_file(sketch, "main.c", source, (uint32_t)strlen(source));
    if (strstr(source, "main("))
        mc_sketch_add_file(sketch, "main.vsm", "nop[e] nop\nnop nop\n", 19);
    mc_sketch_add_file(sketch, "art/Dot.png", "", 0);
    mc_sketch_set_picture(sketch, picture.pixels, picture.width, picture.height);
    mc_program *program = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    return program;
}

static const mc_picture dots = {
    WIDTH, HEIGHT, (const uint8_t[]){255, 128, 0, 255, 255, 255, 255, 128, 9, 9, 9, 0}};

static const char *exported(const mc_program *program, const char *name) {
    mc_file file;
    for (uint32_t i = 0; mc_program_export(program, i, &file); i++)
        if (strcmp(file.name, name) == 0)
            return str_copy(test_arena(),
                            (Str){(const char *)file.content.bytes, file.content.size})
                .chars;
    return "";
}

TEST(each_format_is_exported_as_a_source_that_builds_alone) {
    static const char *const cases[][3] = {
        {"RGBA32", "dot_width = 4, dot_height = 1, dot_fmt = 0, dot_siz = 3",
         "0xff8000ffffffff80, 0x0909090000000000"},
        {"RGBA16", "dot_width = 4,", "0xfc01ffff08420000"},
        {"IA16", "dot_fmt = 3, dot_siz = 2", "0x98ffff8009000000"},
        {"IA8", "dot_width = 8,", "0x9ff8100000000000"},
        {"IA4", "dot_width = 16,", "0x9f00000000000000"},
        {"I8", "dot_fmt = 4, dot_siz = 1", "0x9880000000000000"},
        {"I4", "dot_siz = 0", "0x9800000000000000"},
        {"CI8", "0xfc01, 0xffff, 0x0000,", "0x0001020202020202"},
        {"CI4", "dot_colors = 3", "0x0122222222222222"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str source = str_format(
            test_arena(),
            "#include <ultra64.h>\r\n/* a */ MC_TEXTURE(dot,\r\n \"art/dot.png\", %s); // b\r\n"
            "Gfx scene[] = {gsSPEndDisplayList()};",
            cases[i][0]);
        mc_program *program = build_with_picture(source.chars, dots);
        const char *text = exported(program, "main.c");
        assert_contains(text, "/* a */ enum {");
        assert_contains(text, cases[i][1]);
        assert_contains(text, cases[i][2]);
        assert_contains(text, "}; // b");
        assert_contains(exported(program, "microcade.h"), "MC_SPRITE");
        mc_machine_free(start_machine(BUILD_FILES("main.c", text)));
        mc_program_free(program);
    }
}

TEST(the_ps2_gets_its_own_byte_order_and_alpha) {
    mc_program *program = build_with_picture(
        "#include <gifpacket.h>\n#include <stdio.h>\n"
        "MC_TEXTURE(a, \"art/dot.png\", PSMCT32); MC_TEXTURE(b, \"art/dot.png\", RGBA16); "
        "MC_TEXTURE(c, \"art/dot.png\", CI4);\n"
        "MC_TEXTURE(d, \"stock/sprites.png\", CI8); MC_TEXTURE(e, \"stock/sprites.png\", CI4);\n"
        "int main(void) { printf(\"%llx %llx %llx %x %d %d\", *a, *b, *c, c_palette[1], c_width, "
        "c_psm == PSMT4);\n"
        "return d_palette[16] != e_palette[8] || !e_palette[8]; }",
        dots);
    assert_string_equal(program_diagnostics(program), "");
    assert_string_equal((const char *)mc_program_output(program).bytes,
                        "40ffffff800080ff 421ffff821f 2210 40ffffff 4 1");
    mc_program_free(program);
}

TEST(a_picture_that_cannot_fit_says_what_would) {
    enum { SIDE = 40 };
    uint8_t pixels[4 * SIDE * SIDE];
    for (uint32_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(i / 4 % 20 * 8);
    static const char *const cases[][2] = {
        {"MC_TEXTURE(a, \"art/dot.png\", CI4)", "has 20 colours, with transparent as one, and CI4 "
                                                "holds 16: it would fit as RGBA16 or CI8; or"},
        {"MC_TEXTURE(a, \"art/dot.png\", RGBA32)",
         "takes 6400 bytes, and TMEM has room for 4096, which is 25 of its rows: it would fit as "
         "RGBA16 or CI8"},
        {"MC_TEXTURE(a, \"stock/background.png\", CI4)", "8 of its rows: use MC_PICTURE"},
        {"MC_PICTURE(a, \"art/dit.png\", CI8)", "did you mean `art/Dot.png`?"},
        {"MC_PICTURE(a, \"main.c\", CI8)", "is no picture"},
        {"MC_PICTURE(a, \"art/dot.png\", RGB)", "must be one of RGBA32, RGBA16,"},
        {"MC_PICTURE(a, \"art/dot.png\")", "write this as in MC_PICTURE(ship"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str source = str_format(
            test_arena(), "#include <microcade.h>\n%s;\nuObjTxtr load = {MC_LOAD_PALETTE(a, 0)};",
            cases[i][0]);
        mc_program *program = build_with_picture(source.chars, (mc_picture){SIDE, SIDE, pixels});
        assert_int_equal(program->diagnostics.list.count, 1);
        assert_contains(program_diagnostics(program), "main.c:2:1: error: ");
        assert_contains(program_diagnostics(program), cases[i][1]);
        mc_program_free(program);
    }
}

TEST(every_console_has_the_stock_pictures) {
    static const char *const names[] = {"atlas", "sprites", "background", "texture"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *line = FORMAT("MC_PICTURE(art, \"stock/%s.png\", CI4);", names[i]);
        const Str assembly = str_format(
            test_arena(), "\tinclude \"engine.asm\"\nObj_Index:\nArt:\tincplane \"stock/%s.png\"\n",
            names[i]);
        mc_machine_free(start_n64(line, ""));
        mc_machine_free(
            start_machine(build_with_picture(FORMAT("%s int main(void) {}", line), dots)));
        mc_machine_free(start_machine(BUILD_FILES("main.asm", assembly.chars)));
    }
}

TEST(a_palette_sprite_shows_the_pictures_colours) {
    mc_machine *machine =
        start_n64("MC_TEXTURE(art, \"stock/atlas.png\", CI4); uObjSprite shown = {MC_SPRITE(art), "
                  ".s.objX = 40, .s.imagePal = 2};"
                  "uObjTxtr loads[] = {{MC_LOAD(art, 0)}, {MC_LOAD_PALETTE(art, 2)}};",
                  "gDPSetTextureLUT(g++, G_TT_RGBA16); gSPObjLoadTxtr(g++, loads); "
                  "gSPObjLoadTxtr(g++, loads + 1); gSPObjRectangle(g++, &shown)");
    run_frames(machine, 1);
    assert_int_equal(get_pixel(machine, 10, 0), 0);
    assert_int_equal(get_pixel(machine, 14, 4), 0xde4a4a);
    assert_int_equal(get_pixel(machine, 46, 28), 0xffb500);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(pictures_are_exported_in_their_places_whatever_the_order_of_reading) {
    const char *header =
        "#ifdef SECOND\r\r\nMC_TEXTURE(a, \"stock/texture.png\", I4);\r\r\n#else\r\r\n"
        "MC_TEXTURE(b, \"stock/texture.png\", I8);\r\r\n#endif\r\r\n";
    mc_program *program = BUILD_FILES(
        "art.h", header, "a.c", "#include \"art.h\"", "b.c", "#include \"art.h\"", "main.c",
        "#define SECOND\n#include \"art.h\"\nint draw(int gdl) { return gdl; }");
    assert_string_equal(program_diagnostics(program), "");
    const char *text = exported(program, "art.h");
    assert_contains(text, "#ifdef SECOND\r\r\nenum { a_width");
    assert_contains(text, "};\r\r\n#else\r\r\nenum { b_width");
    assert_null(strstr(strstr(text, "b_width") + 1, "b_width"));
    mc_program_free(program);
}

RUN_TESTS(T(pictures_are_exported_in_their_places_whatever_the_order_of_reading),
          T(each_format_is_exported_as_a_source_that_builds_alone),
          T(the_ps2_gets_its_own_byte_order_and_alpha),
          T(a_picture_that_cannot_fit_says_what_would), T(every_console_has_the_stock_pictures),
          T(a_palette_sprite_shows_the_pictures_colours))
