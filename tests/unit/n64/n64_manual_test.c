// Each code block of the three manual pages is pasted, unchanged, into a starter. It works, or its
// message has the fix.
#include "rig.h"

// The lines from the one that starts with `first` to the next that starts with `last`.
static const char *block_of(const char *page, const char *first, const char *last) {
    const Str text = read_file(test_arena(), shared_path(FORMAT("manuals/%s.txt", page)));
    const char *start = strstr(text.chars, FORMAT("\n%s", first));
    const char *end = start ? strstr(start, FORMAT("\n%s", last)) : nullptr;
    assert_non_null(end);
    return str_copy(test_arena(),
                    (Str){start, (uint32_t)(end + 1 + strcspn(end + 1, "\n") - start)})
        .chars;
}

// The diagnostics of the build and of some frames. Without any, the picture must not be black.
static const char *paste(const char *declarations, const char *statements) {
    const Str source = str_format(test_arena(),
                                  "#include <microcade.h>\n%s\n"
                                  "MC_TEXTURE(atlas, \"stock/atlas.png\", "
                                  "RGBA16);\nMC_PICTURE(lake, \"stock/background.png\", RGBA16);\n"
                                  "uObjTxtr load = {MC_LOAD(atlas, 0)};\nuObjSprite sprite = "
                                  "{MC_SPRITE(atlas)}, *sp = &sprite;\n"
                                  "uObjBg background = {MC_BACKGROUND(lake)}, *bg = &background;\n"
                                  "Light light, *l = &light;\nint dx = -32, dy = 0;\n"
                                  "Gfx *draw(Gfx *gdl) {\n%s\n"
                                  "gSPBgRect1Cyc(gdl++, bg); gSPObjLoadTxtr(gdl++, &load); "
                                  "gSPObjRectangle(gdl++, sp);\nreturn gdl;\n}\n",
                                  declarations, statements);
    mc_program *program = BUILD_FILES("main.c", source.chars);
    mc_machine *machine = mc_machine_start(program, true);
    for (int frame = 0; machine && frame < 2; frame++) mc_machine_run_frame(machine);
    const Str said = str_format(test_arena(), "%s%s", program_diagnostics(program),
                                machine ? machine_diagnostics(machine) : "");
    if (!said.length) assert_int_not_equal(get_pixel(machine, 8, 8), 0);
    mc_machine_free(machine);
    mc_program_free(program);
    return said.chars;
}

#define LIGHT "gSPLight"
#define BACKGROUND "gSPBgRect1Cyc"
#define RECTANGLE "gSPObjRectangle"

TEST(structures_may_be_declared_again) {
    assert_string_equal(paste(block_of(LIGHT, "typedef struct", "} Light;"), ""), "");
    assert_string_equal(paste(block_of(BACKGROUND, "typedef\tstruct", "} uObjBg;"), ""), "");
    // The page gives imagePal 16 bits, where it has 8.
    assert_contains(
        paste(block_of(RECTANGLE, "typedef struct", "} uObjSprite;"), ""),
        "this `uObjSprite_t` has 26 bytes, but the one in <PR/gs2dex.h> has 24; delete this one");
}

TEST(a_synopsis_is_told_to_drop_its_types) {
    const char *const blocks[] = {block_of(LIGHT, "#include", "gsSPLight"),
                                  block_of(BACKGROUND, "#include", "gsSPBg"),
                                  block_of(RECTANGLE, "#include", "gsSPObj"),
                                  block_of(RECTANGLE, "GS_PIX2TMEM(u16", "GS_PIX2TMEM(u16")};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_contains(paste("", blocks[i]), "a call takes only values, so leave their types out");
        assert_contains(paste(blocks[i], ""),
                        i < 3 ? "a statement must be inside a function" : "error");
    }
}

TEST(the_sub_texture_example_is_led_to_working_code) {
    const char *formula = paste("", block_of(RECTANGLE, "imageW = Sub", "imageStride"));
    assert_contains(formula, "the macro `GS_PIX2TMEM` takes 2 arguments, but is given 1");
    const char *parts = paste("", block_of(RECTANGLE, "Sub-texture A", "Sub-texture D"));
    assert_contains(parts, "`imageAdrs` is not declared; it is a member, as in `sp->s.imageAdrs`");
    assert_contains(paste("", "sp->s.imageW = 32; sp->s.imageH = 32;"), "<< 5");
    assert_string_equal(paste("", "sp->s.imageW = 32 << 5; sp->s.imageH = 32 << 5;"), "");
}

TEST(the_scrolling_code_is_told_of_its_brace_and_its_unsigned_tests) {
    const char *code = block_of(BACKGROUND, "/* Add scroll", "  bg->s.imageYorig -= bg->s.imageH");
    assert_contains(paste("", code), "this `{` has no closing `}`");
    const char *closed = paste("", FORMAT("%s }", code));
    assert_contains(closed,
                    "`u16` is unsigned, so this is never below 0; cast it to a signed type");
    assert_contains(closed, "<< 3");
}

RUN_TESTS(T(structures_may_be_declared_again), T(a_synopsis_is_told_to_drop_its_types),
          T(the_sub_texture_example_is_led_to_working_code),
          T(the_scrolling_code_is_told_of_its_brace_and_its_unsigned_tests))
