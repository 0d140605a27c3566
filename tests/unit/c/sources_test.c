// What all four languages do alike: stray characters, and the files that they include.
#include "support/unit.h"

// `start` and `end` make a whole source of a line that takes a number.
static const struct {
    const char *file, *start, *end, *comment;
} languages[] = {
    {"main.c", "int draw(int gdl) {\nreturn ", "; }", "//"},
    {"main.vcl", "sq vf00, 0(vi00)\nloi ", "", ";"},
    {"main.rsp", "break\nli t0, ", "", ";"},
    {"main.rsp", "#include <rsp.inc>\nli t0, ", "", "#"},
    {"main.asm", " dc.l 0,8\n dc.w ", "", ";"},
};

static const char *errors_of(mc_program *program) {
    const char *errors = program_diagnostics(program);
    mc_program_free(program);
    return errors;
}

static const char *errors_with(size_t i, const char *number, const char *comment) {
    const Str source = str_format(test_arena(), "%s%s%s %s %s\n", languages[i].start, number,
                                  languages[i].end, languages[i].comment, comment);
    return errors_of(BUILD_FILES(languages[i].file, source.chars));
}

TEST(a_character_that_cannot_be_seen_is_named) {
    static const char *const cases[][2] = {
        {"\033[01;35m12\033[0m", "error: this is a terminal's colour code"},
        {"12\033", "error: this is an escape character (U+001B); delete it"},
        {"\00112", "error: this is a control character (U+0001)"},
        {"12\177", "error: this is a control character (U+007F)"},
        {"12\xc2\x85", "error: this is a control character (U+0085)"},
        {"1\u00ad2", "error: this is a soft hyphen (U+00AD)"},
        {"1\u200b2", "error: this is a zero-width space (U+200B)"},
        {"1\ufeff2", "error: this is a byte order mark (U+FEFF)"},
        {"12\u2028", "error: this is a Unicode line break (U+2028)"},
        {"12\u2060", "error: this is an invisible character (U+2060)"},
        {"12\u3164", "error: this is a Hangul filler (U+3164)"},
        {"12\U000e0041", "error: this is an invisible character (U+E0041)"},
    };
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (size_t n = 0; n < COUNT_OF(cases); n++) {
            const char *errors = errors_with(i, cases[n][0], "");
            assert_contains(errors, cases[n][1]);
            assert_ptr_equal(strstr(errors, ":2:"), strchr(errors, ':'));
            assert_string_equal(errors_with(i, "12", cases[n][0]), "");
        }
}

TEST(any_kind_of_space_is_a_space) {
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        assert_string_equal(errors_with(i, "\u2004\u200b 12\u205f\u200b\f\x1a", ""), "");
}

TEST(a_stray_is_named_in_directives_and_headers_too) {
    static const char *const lines[] = {"#if 1\u00ad\n#endif", "#ifdef A\u00ad\n#endif",
                                        "#define A\u00adB 1",  "#define F(a\u00ad) a",
                                        "#\u00addefine A",     "#include <std\u00adio.h>"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(errors_of(BUILD_FILES("main.c", lines[i])), "U+00AD");
    assert_contains(errors_of(BUILD_FILES("main.vcl", "#include \"a.h\"", "a.h", "loi 1\u00ad2")),
                    "a.h:1:6: error: this is a soft hyphen");
    assert_string_equal(
        errors_of(BUILD_FILES("main.vcl", "#include \"a.h\"", "a.h", "sq vf00, 0(vi00) ; store")),
        "");
}

TEST(a_missing_file_brings_the_nearest_name) {
    static const char *const cases[][2] = {{"main.c", "#include \"prat.inc\""},
                                           {"main.vcl", ".include \"prat.inc\""},
                                           {"main.rsp", ".incbin \"prat.inc\""},
                                           {"main.asm", " incbin prat.inc"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(errors_of(BUILD_FILES(cases[i][0], cases[i][1], "part.inc", "")),
                        "did you mean `part.inc`?");
}

TEST(a_file_that_is_included_in_any_way_is_no_second_start) {
    assert_string_equal(
        errors_of(BUILD_FILES("DATA.C", "int data = 1;", "MAIN.C",
                              "#include \"DATA.C\"\nint draw(int gdl) { return gdl; }")),
        "");
    assert_string_equal(
        errors_of(BUILD_FILES("data.c", "int data = 1;", "main.c",
                              "#include <data.c>\nint draw(int gdl) { return gdl; }")),
        "");
    assert_string_equal(
        errors_of(BUILD_FILES("a.rsp", "nop", "b.rsp", ".INCLUDE \"A.rsp\"\nbreak")), "");
    assert_string_equal(
        errors_of(BUILD_FILES("a.vcl", "sq vf00, 0(vi00)", "b.vcl", ".INCLUDE a.vcl")), "");
    assert_string_equal(errors_of(BUILD_FILES("a.asm", " nop", "b.asm", " dc.l 0,8\n include c.inc",
                                              "c.inc", " include a.asm")),
                        "");
}

TEST(files_that_all_include_each_other_are_an_error_in_one_of_them) {
    static const char *const names[][2] = {
        {"a.vcl", "b.vcl"}, {"a.rsp", "b.rsp"}, {"a.asm", "b.asm"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *a = names[i][0], *b = names[i][1];
        assert_contains(
            errors_of(
                BUILD_FILES(a, FORMAT(" .include \"%s\"", b), b, FORMAT(" .include \"%s\"", a))),
            FORMAT("%s:1:1: error: this file and its fellows all include each other", a));
    }
}

TEST(a_line_that_is_slow_to_look_through_counts_as_work) {
    static const char *const cases[][3] = {{"main.vcl", "a .equ 1", ".int"},
                                           {"main.rsp", "a equ 1", ".dw"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text source = {.arena = test_arena()};
        text_format(&source, "%s\n%20000s a", cases[i][1], cases[i][2]);
        for (int n = 0; n < 2000; n++) text_add(&source, STR("+a"));
        assert_contains(errors_of(BUILD_FILES(cases[i][0], text_str(&source).chars)), "limit");
    }
}

RUN_TESTS(T(files_that_all_include_each_other_are_an_error_in_one_of_them),
          T(a_line_that_is_slow_to_look_through_counts_as_work),
          T(a_character_that_cannot_be_seen_is_named), T(any_kind_of_space_is_a_space),
          T(a_stray_is_named_in_directives_and_headers_too),
          T(a_missing_file_brings_the_nearest_name),
          T(a_file_that_is_included_in_any_way_is_no_second_start))
