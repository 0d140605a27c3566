// Whole PS2 sketches: the reference ones, our examples, settings, exports and contest entries.
#include <zlib.h>

#include "vu_sketch.h"

enum { CIRCLE = 0x2000, CROSS = 0x4000, STAR_BYTES = 486 * 16, MEMORY_BYTES = 16384 };

static mc_program *build_sketch(mc_sketch *sketch) {
    mc_program *program = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    return program;
}

static mc_program *build_with(const char *name, const char *source, const char *key,
                              const char *value) {
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_add_file(sketch, name, source, (uint32_t)strlen(source));
    mc_sketch_set(sketch, key, value, 1);
    return build_sketch(sketch);
}

static uint32_t crc_of(const void *bytes, uint32_t size) {
    return (uint32_t)crc32(0, bytes, size);
}

static uint32_t crc_of_stars(mc_machine *machine) {
    return crc_of(get_memory(machine, "vu1.data"), STAR_BYTES);
}

static uint32_t crc_of_picture(mc_machine *machine) {
    const mc_picture picture = mc_machine_picture(machine);
    return crc_of(picture.pixels, picture.width * picture.height * 4);
}

static void check_starfield(const char *folder) {
    const mc_picture expected =
        read_png(test_arena(), shared_path("sketches/expected/starfield-frame60.png"));
    const Str data = export_of(build_sketch(read_sketch(shared_path(folder))), ".dat");
    assert_int_equal(crc_of(data.chars, data.length), 0x18abcbf4);
    mc_machine *machine = start_machine(build_sketch(read_sketch(shared_path(folder))));
    run_frames(machine, 1);
    assert_int_equal(crc_of_stars(machine), 0x219bbb2b);
    // Sony's VCL takes 13 cycles a star.
    assert_true(get_register(machine, "vu1.cycles") < 200 * 13);
    run_frames(machine, 59);
    assert_int_equal(crc_of_stars(machine), 0xb8314177);
    assert_int_equal(count_outliers(mc_machine_picture(machine), expected, 2), 0);
    run_frames(machine, 240);
    assert_int_equal(crc_of_stars(machine), 0x9bc44adc);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(the_starfield_runs_unchanged) {
    check_starfield("sketches/starfield");
}

TEST(the_starfield_with_the_pad_runs_unchanged_and_circle_stops_it) {
    check_starfield("sketches/starfield-pad");
    mc_machine *machine =
        start_machine(build_sketch(read_sketch(shared_path("sketches/starfield-pad"))));
    const uint32_t as_written = crc_of_stars(machine);
    mc_machine_set_pad(machine, CIRCLE);
    run_frames(machine, 3);
    assert_int_equal(crc_of_stars(machine), as_written);
    assert_int_not_equal(get_pixel(machine, 190, 100), 0);
    mc_machine_free(machine);
}

static bool moves(mc_machine *machine, uint32_t pad) {
    const uint32_t before = crc_of_picture(machine);
    mc_machine_set_pad(machine, pad);
    run_frames(machine, 2);
    return crc_of_picture(machine) != before;
}

TEST(the_examples_move_until_their_buttons_are_held) {
    mc_machine *logo =
        start_machine(build_sketch(read_sketch(PROJECT_DIR "/examples/sketches/ps2-logo")));
    mc_machine *mesh =
        start_machine(build_sketch(read_sketch(PROJECT_DIR "/examples/sketches/ps2-mesh")));
    run_frames(logo, 1);
    run_frames(mesh, 1);
    assert_true(moves(logo, CIRCLE) && moves(logo, CROSS) && !moves(logo, CIRCLE | CROSS));
    assert_true(moves(mesh, 0) && !moves(mesh, CROSS));
    assert_string_equal(machine_diagnostics(logo), "");
    assert_string_equal(machine_diagnostics(mesh), "");
    mc_machine_free(logo);
    mc_machine_free(mesh);
}

static const char sliding_square[] =
    ".giftag sprite, rgbaq, xyz2\n.rgba 9,9,9\n.xyz 0,0\n.rgba 200,100,50\n.xyz 8,8\n"
    "ilw.x right,4(vi00)\nFrame: iaddiu right,right,160\nisw.x right,4(vi00)\n"
    "xgkick vi00\n--cont\nb Frame\n";

TEST(exports_run_as_a_contest_entry_and_as_assembly) {
    const Str data = export_of(BUILD_FILES("demo.vcl", sliding_square), "demo.dat");
    mc_machine *original = start_machine(BUILD_FILES("demo.vcl", sliding_square));
    run_frames(original, 3);
    assert_int_equal(data.length, MEMORY_BYTES);
    assert_int_equal(get_pixel(original, 37, 7), 0xc86432);
    assert_int_equal(get_pixel(original, 38, 7), 0);
    for (int is_binary = 0; is_binary < 2; is_binary++) {
        const char *name = is_binary ? "demo.bin" : "demo.vsm";
        const Str code = export_of(BUILD_FILES("demo.vcl", sliding_square), name);
        mc_sketch *sketch = mc_sketch_new();
        mc_sketch_add_file(sketch, name, code.chars, code.length);
        mc_sketch_add_file(sketch, "demo.dat", data.chars, is_binary ? 80 : data.length);
        mc_machine *copy = start_machine(build_sketch(sketch));
        run_frames(copy, 3);
        assert_int_equal(crc_of_picture(copy), crc_of_picture(original));
        assert_string_equal(machine_diagnostics(copy), "");
        mc_machine_free(copy);
    }
    mc_machine_free(original);
}

TEST(pal_has_more_lines_and_fewer_frames) {
    for (int is_pal = 0; is_pal < 2; is_pal++) {
        mc_machine *machine =
            start_machine(build_with("main.vcl", sliding_square, "video", is_pal ? "PAL" : "ntsc"));
        run_frames(machine, 1);
        assert_int_equal(mc_machine_picture(machine).height, is_pal ? 256 : 224);
        assert_int_equal((int)(mc_machine_frame_rate(machine) * 100), is_pal ? 5000 : 5994);
        assert_int_equal(get_pixel(machine, 0, 0), 0xc86432);
        assert_int_equal(data_word(machine, 1023, 0), is_pal ? 80 : 70);
        assert_int_equal(data_word(machine, 1023, 1), 0);
        mc_machine_free(machine);
    }
}

TEST(the_start_setting_says_where_the_second_frame_begins) {
    const char *source =
        "nop[e] iaddiu vi01,vi01,1\nnop nop\nnop[e] iaddiu vi01,vi01,16\nnop nop\n";
    for (int restarts = 0; restarts < 2; restarts++) {
        mc_machine *machine =
            start_machine(build_with("main.vsm", source, "start", restarts ? "restart" : "auto"));
        run_frames(machine, 3);
        assert_int_equal(get_register(machine, "vu1.vi1"), restarts ? 3 : 18);
        mc_machine_free(machine);
    }
}

static void assert_refused(mc_program *program, const char *message) {
    assert_false(mc_program_ok(program));
    assert_contains(program_diagnostics(program), message);
    mc_program_free(program);
}

TEST(a_sketch_that_makes_no_sense_says_why) {
    assert_refused(BUILD_FILES("a.vcl", "xgkick vi00", "b.vcl", "xgkick vi00"),
                   "both this and a.vcl");
    assert_refused(BUILD_FILES("a.vcl", "xgkick vi00", "a.dat", repeated("1234", 4097)),
                   "holds 16384");
    assert_refused(BUILD_FILES("a.bin", "123456789", "a.dat", ""), "pairs of 8 bytes");
    assert_refused(build_with("a.vcl", "xgkick vi00", "video", "secam"),
                   "must be \"ntsc\" or \"pal\"");
}

RUN_TESTS(T(the_starfield_runs_unchanged),
          T(the_starfield_with_the_pad_runs_unchanged_and_circle_stops_it),
          T(the_examples_move_until_their_buttons_are_held),
          T(exports_run_as_a_contest_entry_and_as_assembly), T(pal_has_more_lines_and_fewer_frames),
          T(the_start_setting_says_where_the_second_frame_begins),
          T(a_sketch_that_makes_no_sense_says_why))
