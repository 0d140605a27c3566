// Microcode in a sketch: alone, as tasks from C, as images, and in the debugger.
#include "rsp_sketch.h"

// Fills a box with the colour in the first word of its data.
#define BOX                                                                   \
    ".include \"microcade.inc\"\nLEFT equ 10\n.create \"d\", 0\n"             \
    "rdp_sync_pipe :: rdp_set_other_modes RDP_FILL_MODE, 0\n"                 \
    "color: rdp_set_fill_color 0, 0, 255\n"                                   \
    "rdp_fill_rectangle LEFT, 10, 29, 29\n"                                   \
    "rdp_sync_pipe :: rdp_set_other_modes RDP_ONE_CYCLE, 0 :: end:\n.close\n" \
    ".create \"c\", 0x1000\nlast equ t0\nli last, end\nrdp_send zero, last\nbreak\n"

#define RECTANGLE(color, left)                                  \
    "gDPSetCombineMode(gdl++, G_CC_PRIMITIVE, G_CC_PRIMITIVE);" \
    "gDPSetPrimColor(gdl++, 0, 0, " color ", 255);"             \
    "gDPFillRectangle(gdl++, " left ", 0, " left " + 15, 40); gDPPipeSync(gdl++);"

static void assert_printed(mc_machine *machine, const char *expected) {
    const mc_bytes output = mc_machine_take_output(machine);
    assert_string_equal(
        str_copy(test_arena(), (Str){(const char *)output.bytes, output.size}).chars, expected);
}

TEST(a_lone_microcode_keeps_its_data_and_can_read_the_pad) {
    mc_machine *machine = rsp_run_source(
        rsp_source("count: .dw 40, 0", "lw t0, count :: addiu t0, t0, 1 :: sw t0, count\nli t0, 8 "
                                       ":: li t1, MC_INPUT :: dma_read t0, t1, 8 :: dma_wait"));
    mc_machine_set_pad(machine, 0x8000);
    run_frames(machine, 2);
    const uint8_t *dmem = get_memory(machine, "rsp.dmem");
    assert_int_equal(load_be32(dmem), 43);
    assert_int_equal(load_be64(dmem + 8), 0x200008000);
    mc_machine_free(machine);
}

TEST(a_task_draws_at_its_place_in_the_list) {
    mc_machine *machine = run_quietly(
        BUILD_FILES(
            "box.rsp", BOX, "main.c",
            "#include <microcade.h>\nGfx *draw(Gfx *gdl) {" RECTANGLE(
                "255, 0, 0",
                "0") "((u32 *)MC_RSP_DATA(box, color))[1] = 0x07c107c1; gMCRunTask(gdl++, box, "
                     "NULL, 0);" RECTANGLE("0, 0, 255",
                                           "MC_RSP_SYMBOL(box, LEFT) + 15") "return gdl; }"),
        2);
    assert_int_equal(get_pixel(machine, 5, 20), 0xff0000);
    assert_int_equal(get_pixel(machine, 12, 20), 0x00ff00);
    assert_int_equal(get_pixel(machine, 27, 20), 0x0000ff);
    mc_machine_free(machine);
}

TEST(a_task_that_runs_at_once_draws_under_the_list) {
    mc_machine *machine = run_quietly(
        BUILD_FILES(
            "box.rsp", BOX, "main.c",
            "#include <microcade.h>\nGfx *draw(Gfx *gdl) {" RECTANGLE(
                "255, 0, 0", "0") "if (mc_frame() == 0) mc_run_task(box, NULL, 0); return gdl; }"),
        1);
    assert_int_equal(get_pixel(machine, 12, 20), 0xff0000);
    assert_int_equal(get_pixel(machine, 20, 20), 0x0000ff);
    run_frames(machine, 1);
    assert_int_equal(get_pixel(machine, 20, 20), 0);
    mc_machine_free(machine);
}

TEST(c_and_microcode_use_each_others_names) {
    mc_machine *machine = run_quietly(
        BUILD_FILES("double-it.rsp",
                    "#include <rsp.inc>\n.data\n.space 16\nscratch: .space 16\n.text\nli t0, "
                    "scratch\ndma_read t0, a0, 16\ndma_wait\n"
                    "lqv $v01, 0, t0\nvaddc $v01, $v01\nsqv $v01, 0, t0\nsh a1, 14(t0)\nli t1, "
                    "doubled\ndma_write t0, t1, 16\nbreak\n",
                    "main.c",
                    "#include <microcade.h>\n#include <stdio.h>\n_Alignas(8) s16 given[8] = {21}, "
                    "doubled[8];\n"
                    "Gfx *draw(Gfx *gdl) { mc_run_task(double_it, given, sizeof given);\n"
                    "printf(\"%d %d %d\", doubled[0], doubled[7], (int)MC_RSP_SYMBOL(double_it, "
                    "scratch) & 0xfff); return gdl; }"),
        1);
    assert_printed(machine, "42 16 16");
    mc_machine_free(machine);
}

static mc_program *build_from_exports(const char *name, const char *source, const char *c) {
    mc_program *first = BUILD_FILES(name, source);
    mc_sketch *sketch = mc_sketch_new();
    mc_file file;
    for (uint32_t i = 0; mc_program_export(first, i, &file); i++)
        mc_sketch_add_file(sketch, file.name, file.content.bytes, file.content.size);
    if (c) mc_sketch_add_file(sketch, "main.c", c, strlen(c));
    mc_program *second = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    mc_program_free(first);
    return second;
}

TEST(exported_images_run_as_their_source_does) {
    static const char *const programs[] = {
        nullptr,
        "#include <microcade.h>\nGfx scene[] = {gsMCRunTask(box, NULL, 0), gsSPEndDisplayList()};"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        mc_machine *machine = run_quietly(build_from_exports("box.rsp", BOX, programs[i]), 2);
        assert_int_equal(get_pixel(machine, 20, 20), 0x0000ff);
        mc_machine_free(machine);
    }
}

// It finds the list through the task's record, and sends the RDP its first command.
TEST(a_microcode_named_for_f3dex2_gets_the_frames_list) {
    static const char source[] =
        ".create \"c\", 0x1080\nlw t0, 0x30(at)\nmtc0 t0, dpc_start\naddiu t0, t0, 8\nmtc0 t0, "
        "dpc_end\njal end\nnop\nend: break\n";
    mc_machine *machine =
        run_quietly(build_from_exports("gspF3DEX2.rsp", source,
                                       "#include <ultra64.h>\nGfx *draw(Gfx *gdl) {" RECTANGLE(
                                           "255, 0, 0", "0") "return gdl; }"),
                    1);
    assert_int_equal(get_register(machine, "rdp.scissor"), 0x005003c0);
    assert_int_equal(get_register(machine, "rsp.r31"), 0x98);
    assert_int_equal(get_pixel(machine, 5, 20), 0);
    mc_machine_free(machine);
}

TEST(mistakes_between_c_and_microcode_are_named) {
    static const struct {
        const char *name, *source, *body, *message;
    } cases[] = {
        {"box.rsp", BOX, "gMCRunTask(gdl++, bx, 0, 0);",
         "main.c:3:1: error: the sketch has no microcode 'bx'"},
        {"box.rsp", BOX, "MC_RSP_DATA(box, colour);",
         "box.rsp has no label or constant 'colour'; did you mean `color`?"},
        {"box.rsp", BOX, "MC_RSP_DATA(box, end);", "'end' is not in the data that a task loads"},
        {"box.rsp", "li t0, tabel\nbreak", "",
         "box.rsp:1:8: error: `tabel` is not defined; did you mean `table`?"},
        {"box.rsp", "TABLE equ 4\nli t0, table\nbreak", "",
         "box.rsp:2:8: warning: this means `TABLE`, not the C variable"},
        {"f3dex2.rsp", "break", "gSPLoadUcodeL(gdl++, gspS2DEX2_fifo);",
         "the sketch needs its own S2DEX2 too"},
        {"f3dex2.rsp", "break", "gMCRunTask(gdl++, f3dex2, 0, 0);", "call mc_run_task"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str c = str_format(
            test_arena(),
            "#include <microcade.h>\nint table[4]; Gfx *draw(Gfx *gdl) {\n%s return gdl; }",
            cases[i].body);
        mc_program *program = BUILD_FILES(cases[i].name, cases[i].source, "main.c", c.chars);
        assert_contains(program_diagnostics(program), cases[i].message);
        mc_program_free(program);
    }
}

TEST(without_c_one_microcode_must_be_the_main_one) {
    mc_program *program = BUILD_FILES("a.rsp", "break", "b.rsp", "break");
    assert_contains(program_diagnostics(program), "name that one main.rsp");
    mc_program_free(program);
    mc_machine *machine =
        run_quietly(BUILD_FILES("a.rsp", "li t0, 7", "b.rsp", ".include \"a.rsp\"\nbreak"), 1);
    assert_int_equal(get_register(machine, "rsp.r8"), 7);
    mc_machine_free(machine);
}

TEST(the_debugger_traces_pixels_and_names_registers) {
    mc_program *program = BUILD_FILES("box.rsp", BOX);
    mc_debugger *debugger = mc_debugger_start(program);
    assert_true(mc_debugger_run_frame(debugger));
    assert_contains(mc_debugger_pick(debugger, 20, 20), "\"file\":\"box.rsp\",\"line\":6");
    mc_debugger_set_cursor(debugger, 1);
    const char *moment = mc_debugger_moment(debugger);
    assert_contains(moment, "\"text\":\"mtc0 t0, dpc_end\"");
    assert_contains(moment, "{\"name\":\"last\",\"register\":\"rsp.r8\"");
    mc_debugger_free(debugger);
    mc_program_free(program);
}

TEST(examples_draw_and_get_no_notes) {
    static const char *const names[] = {"triangle", "plasma", "particles", "sprites", "solid"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mc_sketch *sketch = read_sketch(FORMAT(PROJECT_DIR "/examples/sketches/rsp-%s", names[i]));
        mc_machine *machine = run_quietly(mc_build(sketch, 1, nullptr), 2);
        const mc_picture black = {320, 240, arena_alloc(test_arena(), 4 * 320 * 240)};
        // The backgrounds are all darker than this.
        assert_true(count_outliers(mc_machine_picture(machine), black, 100) > 3000);
        mc_machine_free(machine);
        mc_sketch_free(sketch);
    }
}

RUN_TESTS(T(a_lone_microcode_keeps_its_data_and_can_read_the_pad),
          T(a_task_draws_at_its_place_in_the_list),
          T(a_task_that_runs_at_once_draws_under_the_list),
          T(c_and_microcode_use_each_others_names), T(exported_images_run_as_their_source_does),
          T(a_microcode_named_for_f3dex2_gets_the_frames_list),
          T(mistakes_between_c_and_microcode_are_named),
          T(without_c_one_microcode_must_be_the_main_one),
          T(the_debugger_traces_pixels_and_names_registers), T(examples_draw_and_get_no_notes))
