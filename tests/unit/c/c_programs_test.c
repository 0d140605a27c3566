// Runs each program of tests/programs in both byte orders. They check themselves with assert.
#include "harness.h"

TEST(every_program_passes_in_both_byte_orders) {
    const PathList paths = list_files(test_arena(), PROJECT_DIR "/tests/programs");
    assert_true(paths.count > 0);
    for (uint32_t i = 0; i < 2 * paths.count; i++) {
        const char *path = paths.items[i / 2].chars;
        const Str source = str_copy(test_arena(), read_file(test_arena(), path));
        assert_string_equal(outcome_of(START_BUILD(strrchr(path, '/') + 1, source.chars), i % 2),
                            "");
    }
}

TEST(files_share_external_names_and_keep_static_ones) {
    Build *build = START_BUILD(
        "a.c",
        "#include \"both.h\"\nstatic int own = 1; int shared;\n"
        "int main(void) { shared = 5; printf(\"%d %d %d\", own, other(), twice(table[1])); }",
        "b.c",
        "#include \"both.h\"\nstatic int own = 2; int shared, table[] = {7, 8};\n"
        "int other(void) { return twice(own) + shared; }",
        "both.h",
        "#include <stdio.h>\nextern int table[]; int other(void);\n"
        "inline int twice(int x) { return 2 * x; }");
    assert_string_equal(outcome_of(build, false), "1 9 16");
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): sources of several lines
TEST(a_sketch_may_reuse_the_names_of_the_library) {
    Build *build =
        START_BUILD("main.c",
                    "#include <stdio.h>\n#include <math.h>\n#include \"math.h\"\n"
                    "int fwrite = 3, rand(void) { return 4; }\n"
                    "int main(void) { printf(\"%d %d %g\", fwrite, rand(), sqrt(OWN)); }",
                    "math.h", "#define OWN 25");
    assert_string_equal(outcome_of(build, false), "3 4 5");
}

TEST(old_style_calls_get_the_types_of_the_definition) {
    const char *outcome = OUTCOME("int half(x) float x; { return x / 2; }\n"
                                  "int main() { printf(\"%d %g\", half(9), sqrt(16)); }");
    assert_contains(outcome, "2:14: warning: `printf` is not declared; add #include <stdio.h>");
    assert_contains(outcome, "\n4 4");
}

TEST(a_c_file_that_is_included_is_not_compiled_twice) {
    Build *build = START_BUILD(
        "art.inc.c", "1, 2, 3", "apart.c", "int apart = 6;", "main.c",
        "char art[] = {\n#include \"art.inc.c\"\n};\n#if 0\n#include \"apart.c\"\n#endif\n"
        "extern int apart; int main(void) { return apart - 2 * art[2]; }");
    assert_string_equal(outcome_of(build, false), "");
}

// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(the_sketchs_macros_leave_our_headers_alone) {
    assert_string_equal(
        OUTCOME("#define size 8\n#define count 2\n#include <stdlib.h>\n#include <gifpacket.h>\n"
                "int main(void) { return !calloc(count, size); }"),
        "");
}

TEST(text_as_people_save_it_means_the_same) {
    assert_string_equal(OUTCOME("#define A \\\r0\r// old\rint main(void) { return A; }"), "");
    assert_string_equal(OUTCOME("int main(void) { int a = 1; // \x95\\\r\na = 0;\r\nreturn a; }"),
                        "");
    assert_string_equal(
        OUTCOME("#include\xc2\xa0<stdio.h>\r\n#define TWO \\\r\n 2\r\n// \xe9\x82\r\n"
                "int\xc2\xa0main(void) {\r\n\xc2\xa0 printf(\"%d\", TWO);\r\n}"),
        "2");
}

RUN_TESTS(T(every_program_passes_in_both_byte_orders),
          T(files_share_external_names_and_keep_static_ones),
          T(a_sketch_may_reuse_the_names_of_the_library),
          T(old_style_calls_get_the_types_of_the_definition),
          T(a_c_file_that_is_included_is_not_compiled_twice),
          T(the_sketchs_macros_leave_our_headers_alone), T(text_as_people_save_it_means_the_same))
