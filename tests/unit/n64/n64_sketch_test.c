// Whole sketches: the board's contract, both microcodes, and errors at the user's line.
#include "rig.h"

static void check_reference(const char *name, uint32_t frames, uint32_t delta, uint32_t outliers) {
    mc_sketch *sketch = read_sketch(shared_path(FORMAT("sketches/%s", name)));
    mc_machine *machine = start_machine(mc_build(sketch, 1, nullptr));
    const Str expected = str_format(test_arena(), "sketches/expected/%s-frame%u.png", name, frames);
    run_frames(machine, frames);
    assert_true(count_outliers(mc_machine_picture(machine),
                               read_png(test_arena(), shared_path(expected.chars)),
                               delta) <= outliers);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
    mc_sketch_free(sketch);
}

TEST(reference_sketches_give_their_pictures_and_no_notes) {
    check_reference("sprite-atlas", 10, 0, 0);
    check_reference("scrolling-background", 40, 0, 0);
    check_reference("lit-ball", 12, 16, 320 * 240 / 100);
}

TEST(examples_draw_and_get_no_notes) {
    const PathList paths = list_files(test_arena(), PROJECT_DIR "/examples/sketches");
    uint32_t count = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        const Str path = paths.items[i];
        if (!strstr(path.chars, "/sketches/n64-") || !str_ends_with_any_case(path, STR("/main.c")))
            continue;
        mc_sketch *sketch =
            read_sketch(str_copy(test_arena(), str_slice(path, 0, path.length - 7)).chars);
        mc_machine *machine = start_machine(mc_build(sketch, 1, nullptr));
        run_frames(machine, 3);
        assert_string_equal(machine_diagnostics(machine), "");
        const mc_picture black = {320, 240, arena_alloc(test_arena(), 4 * 320 * 240)};
        assert_true(count_outliers(mc_machine_picture(machine), black, 0) > 3000);
        mc_machine_free(machine);
        mc_sketch_free(sketch);
        count++;
    }
    assert_true(count > 0);
}

TEST(a_static_scene_draws_translucent_palette_sprites) {
    mc_machine *machine = start_machine(BUILD_FILES(
        "main.c",
        "#include <ultra64.h>\n"
        "u64 texels[] = {0x0111111122222222, 0x1111111122222222};\n"
        "_Alignas(8) u16 colours[] = {0, 0xf801, 0x003f};\n"
        "uObjTxtr palette = {.tlut = {G_OBJLT_TLUT, (u64 *)colours, GS_PAL_HEAD(48), "
        "GS_PAL_NUM(3), 0, 0, -1}};\n"
        "uObjTxSprite first = {{.block = {G_OBJLT_TXTRBLOCK, texels, 0, 1, GS_TB_TLINE(16, "
        "G_IM_SIZ_4b), 0, -1}},\n"
        "    {{0, 1024, 16 << 5, 0, 0, 1024, 2 << 5, 0, 1, 0, G_IM_FMT_CI, G_IM_SIZ_4b, 3}}};\n"
        "uObjSprite second = {{32, 1024, 16 << 5, 0, 0, 1024, 2 << 5, 0, 1, 0, G_IM_FMT_CI, "
        "G_IM_SIZ_4b, 3}};\n"
        "Gfx scene[] = {gsDPSetTextureLUT(G_TT_RGBA16), gsSPObjLoadTxtr(&palette), "
        "gsSPObjLoadTxRect(&first),\n"
        "    gsDPPipeSync(), gsDPSetCombineMode(G_CC_MODULATEIA_PRIM, G_CC_MODULATEIA_PRIM),\n"
        "    gsDPSetPrimColor(0, 0, 255, 255, 255, 129), gsSPObjRectangle(&second), "
        "gsSPEndDisplayList()};\n"));
    run_frames(machine, 2);
    assert_int_equal(get_pixel(machine, 0, 0), 0);
    assert_int_equal(get_pixel(machine, 1, 0), 0xff0000);
    assert_int_equal(get_pixel(machine, 8, 0), 0x0000ff);
    assert_int_equal(get_pixel(machine, 9, 0), 0x7b007b);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(microcodes_take_turns_within_a_frame) {
    mc_machine *machine = start_n64(
        "",
        "gSPLoadUcodeL(g++, gspS2DEX2_fifo); gDPSetTexturePersp(g++, G_TP_NONE);"
        "gDPSetCombineMode(g++, G_CC_DECALRGBA, G_CC_DECALRGBA); gSPBgRect1Cyc(g++, &background);"
        "gSPLoadUcodeL(g++, gspF3DEX2_fifo); gDPSetCombineMode(g++, G_CC_SHADE, G_CC_SHADE); "
        "PLAIN_TRIANGLES; TRIANGLE;"
        "gSPLoadUcodeL(g++, gspS2DEX2_fifo); gDPPipeSync(g++); gDPSetCombineMode(g++, "
        "G_CC_DECALRGBA, G_CC_DECALRGBA);"
        "sprite.s.objX = 600; SPRITE");
    run_frames(machine, 2);
    assert_int_equal(get_pixel(machine, 5, 5), 0xff0000);
    assert_int_equal(get_pixel(machine, 160, 120), 0x00007b);
    assert_int_equal(get_pixel(machine, 160, 30), 0xff0000);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(a_light_turns_only_after_the_count_is_set) {
    static const char turn[] = "Light away = {{{255}, 0, {255}, 0, {0, 0, -127}}};";
#define LIT_THEN(change)                                                                \
    "PLAIN_TRIANGLES; gSPSetGeometryMode(g++, G_LIGHTING); gSPSetLights1(g++, light); " \
    "TRIANGLE;" change "; TRIANGLE"
    mc_machine *stale = start_n64(turn, LIT_THEN("gSPLight(g++, &away, 1)"));
    mc_machine *fresh = start_n64(turn, LIT_THEN("gSPLight(g++, &away, 1); gSPNumLights(g++, 1)"));
    run_frames(stale, 1);
    run_frames(fresh, 1);
    assert_int_equal(get_pixel(stale, 160, 120), 0xff0042);
    assert_int_equal(get_pixel(fresh, 160, 120), 0x000042);
    assert_contains(machine_diagnostics(stale), "add gSPNumLights");
    assert_string_equal(machine_diagnostics(fresh), "");
    mc_machine_free(stale);
    mc_machine_free(fresh);
}

TEST(backgrounds_wrap_onto_the_next_row) {
    static const char *const draws[] = {"gSPBgRect1Cyc(g++, &background)",
                                        "guS2DInitBg(&background); gDPSetCycleType(g++, "
                                        "G_CYC_COPY); gSPBgRectCopy(g++, &background)"};
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        mc_machine *machine =
            start_n64("void init(void) { texture[0] = 0x07c1; background.s.imageX = 13 << 5; "
                      "background.s.imageY = 10 << 5; }",
                      draws[i]);
        run_frames(machine, 1);
        for (uint32_t y = 0; y < 15; y++)
            for (uint32_t x = 0; x < 15; x++)
                assert_int_equal(get_pixel(machine, x, y), x == 3 && y == 5 ? 0x00ff00 : 0xff0000);
        assert_string_equal(machine_diagnostics(machine), "");
        mc_machine_free(machine);
    }
}

TEST(the_frame_number_and_the_pad_reach_the_sketch) {
    mc_machine *machine =
        start_n64("", "osSyncPrintf(\"%u:%d \", mc_frame(), mc_pad() == (A_BUTTON | L_JPAD))");
    assert_string_equal(mc_machine_button(machine, 15), "a");
    assert_string_equal(mc_machine_button(machine, 9), "left");
    run_frames(machine, 1);
    mc_machine_set_pad(machine, 1 << 15 | 1 << 9);
    run_frames(machine, 1);
    assert_string_equal((const char *)mc_machine_take_output(machine).bytes, "0:0 1:1 ");
    mc_machine_free(machine);
}

TEST(macros_step_the_pointer_once_for_each_command) {
    mc_machine *machine = start_n64("Gfx list[9], *next = list;",
                                    "gDPLoadTextureBlock(next++, 0x1230, G_IM_FMT_RGBA, "
                                    "G_IM_SIZ_16b, 32, 32, 0, G_TX_WRAP, G_TX_CLAMP, 5, 5, 0, 0);"
                                    "gSPVertex(next++, 0x4560, 4, 2);"
                                    "for (Gfx *at = list; at < next; at++) osSyncPrintf(\"%08x%08x "
                                    "\", at->words.w0, at->words.w1)");
    run_frames(machine, 1);
    assert_string_equal(
        (const char *)mc_machine_take_output(machine).bytes,
        "fd10000000001230 f510000007094050 e600000000000000 f3000000073ff100 e700000000000000 "
        "f510100000094050 f20000000007c07c 0100400c00004560 ");
    mc_machine_free(machine);
}

TEST(wrong_constants_are_errors_at_the_users_line) {
    static const char *const cases[][2] = {
        {"gSPVertex(g++, corners, 33, 0)", "32 slots"},
        {"gSP1Triangle(g++, 0, 1, 32, 0)", "from 0 to 31"},
        {"gDPSetCycleType(g++, G_TF_BILERP)", "G_CYC_1CYCLE"},
        {"gSPLight(g++, &light.l[0], 0)", "from 1 to 8"},
        {"gSPObjRenderMode(g++, G_RM_SPRITE)", "G_OBJRM_"},
        {"gDPLoadTextureBlock(g++, texture, G_IM_FMT_RGBA, G_IM_SIZ_16b, 64, 64, 0, 0, 0, 0, 0, 0, "
         "0)",
         "4096 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mc_program *program = build_n64_sketch("", cases[i][0]);
        assert_contains(program_diagnostics(program), BODY_LINE);
        assert_contains(program_diagnostics(program), cases[i][1]);
        mc_program_free(program);
    }
}

TEST(bad_lists_are_errors_at_the_line_that_wrote_them) {
    static const char *const cases[][4] = {
        {"Gfx part[] = {gsDPPipeSync()};", "gSPDisplayList(g++, part)",
         "main.c:2:", "'part' never ends"},
        {"Gfx part[] = {gsSPBranchList(part)};", "gSPDisplayList(g++, part)",
         "main.c:2:", "budget"},
        {"Gfx part[] = {gsSPDisplayList(part)};", "gSPDisplayList(g++, part)",
         "main.c:2:", "limit of 18"},
        {"Gfx part[] = {{{0x77000000, 0}}};", "gSPDisplayList(g++, part)",
         "main.c:2:", "no display list command"},
        {"", "gSPObjRectangle(g++, NULL)", BODY_LINE, "null"},
        {"", "gSPMatrix(g++, 0x06000100, G_MTX_LOAD)", BODY_LINE, "segment 6"},
        {"", "gSPVertex(g++, 0x80900000, 3, 0)", BODY_LINE, "RDRAM"},
        {"", "TRIANGLE; SPRITE", BODY_LINE, "gSPLoadUcodeL(gdl++, gspS2DEX2_fifo)"},
        {"Mtx m;", "for (int i = 0; i < 40; i++) gSPMatrix(g++, &m, G_MTX_PUSH)", BODY_LINE,
         "matrix stack"},
        {"", "g = NULL", BODY_LINE, "return gdl;"},
        {"", "for (;;) gDPNoOp(g++)", BODY_LINE, "error"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = n64_diagnostics(cases[i][0], cases[i][1]);
        assert_contains(text, cases[i][2]);
        assert_contains(text, cases[i][3]);
    }
}

TEST(a_sketch_with_nothing_to_draw_is_told_so) {
    mc_program *program =
        BUILD_FILES("main.c", "#include <ultra64.h>\nint main(void) { return 0; }\n");
    assert_contains(program_diagnostics(program), "main.c:2:5: error: there is nothing to draw");
    mc_program_free(program);
}

TEST(dropped_triangles_say_why_and_name_their_vertices) {
    mc_machine *machine = start_n64(
        "Vtx far[3] = {{{{5, 0}}}, {{{6, 0}}}, {{{5, 1}}}};",
        "PLAIN_TRIANGLES; TRIANGLE; gSP1Triangle(g++, 0, 2, 1, 0); gSP1Triangle(g++, 0, 0, 1, 0);"
        "gSPVertex(g++, far, 3, 0); gSP1Triangle(g++, 0, 1, 2, 0)");
    Recorder recorder;
    start_recording(&recorder, machine, 160, 120);
    run_frames(machine, 1);
    const PrimitiveEvent *triangles = recorder.primitives.items + 2; // after the board's two clears
    assert_int_equal(recorder.primitives.count, 6);
    assert_null(triangles[0].dropped);
    assert_string_equal(triangles[1].dropped, "culled");
    assert_string_equal(triangles[2].dropped, "no area");
    assert_string_equal(triangles[3].dropped, "clipped: right of the view");
    assert_int_equal(source_line(machine, triangles[3].inputs[1].origin), 2);
    assert_int_equal(recorder.fragments.count, 3);
    assert_int_equal(load_be32(recorder.fragments.items[2].colour) >> 8,
                     get_pixel(machine, 160, 120));
    mc_machine_free(machine);
}

RUN_TESTS(T(reference_sketches_give_their_pictures_and_no_notes), T(examples_draw_and_get_no_notes),
          T(a_static_scene_draws_translucent_palette_sprites),
          T(microcodes_take_turns_within_a_frame), T(a_light_turns_only_after_the_count_is_set),
          T(backgrounds_wrap_onto_the_next_row), T(the_frame_number_and_the_pad_reach_the_sketch),
          T(macros_step_the_pointer_once_for_each_command),
          T(wrong_constants_are_errors_at_the_users_line),
          T(bad_lists_are_errors_at_the_line_that_wrote_them),
          T(a_sketch_with_nothing_to_draw_is_told_so),
          T(dropped_triangles_say_why_and_name_their_vertices))
