#include "lang/c/preprocess.h"

#include "harness.h"

// Each line is given as "LINE:text".
static const char *preprocessed(Build *build, char comment) {
    const CppLines lines = preprocess_file(build, build_find_file(build, nullptr, STR("main")),
                                           (CppOptions){comment, "#define ONE 1\n"});
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < lines.count; i++)
        text_format(&text, "%u:%.*s\n", lines.items[i].position.line, STR_ARG(lines.items[i].text));
    text_format(&text, "%s", program_diagnostics(build->program));
    return text_str(&text).chars;
}

#define assert_gives(source, result) \
    assert_string_equal(preprocessed(START_BUILD("main", source), ';'), result)

TEST(assembly_keeps_its_columns_and_marks) {
    assert_gives("  lq.xy  a, 0(vi00) ; don't ONE\r\n\n# it's odd\nvor $v01, \\to, ONE /* c */",
                 "1:  lq.xy  a, 0(vi00) ; don't ONE\n3:# it's odd\n4:vor $v01, \\to, 1\n");
    assert_gives("\xc2\xa0nop\\\n 2\nend", "1:  nop 2\n3:end\n");
}

TEST(macros_expand_as_the_standard_says) {
    assert_gives("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "3:2*9*g\n");
    assert_gives("#define s(x) #x\n#define j(a, b) a##b\ns(a  \"\\n\") j(O, NE) j(,) j(,2)",
                 "3:\"a \\\"\\\\n\\\"\" 1            2\n");
    assert_gives("#define p(f, ...) q(f, ##__VA_ARGS__ __VA_OPT__(!))\np(1)\np(1,2)",
                 "2:q(1)\n3:q(1,2!)\n");
}

TEST(conditions_choose_lines) {
    assert_gives("#if ONE - 2 > 0u && !defined X\na\n#elif 1 / 0\nb\n#else\nc\n#endif", "2:a\n");
    assert_gives("#ifdef ONE\na", "2:a\nmain:1:1: error: this #if has no #endif\n");
}

TEST(includes_stay_inside_the_sketch) {
    assert_string_equal(
        preprocessed(START_BUILD("main", "#include \"Sub\\A.h\"\nA", "sub/a.h", "#define A 5"), 0),
        "2:5\n");
    assert_gives("#include \"../main\"", "main:1:10: error: there is no file `../main`\n");
    assert_contains(preprocessed(START_BUILD("main", "#include \"main\""), 0),
                    "the depth of includes passes the limit of 64");
}

TEST(a_line_directive_holds_for_the_rest_of_its_own_file) {
    assert_string_equal(
        preprocessed(START_BUILD("main", "#line 20 \"m\"\n#include \"a.h\"\n__LINE__ __FILE__",
                                 "a.h", "__LINE__\n#line 70 \"x\"\n#line 90\n__LINE__ __FILE__"),
                     0),
        "1:1\n4:90       \"x\"\n3:21       \"m\"\n");
}

RUN_TESTS(T(a_line_directive_holds_for_the_rest_of_its_own_file),
          T(assembly_keeps_its_columns_and_marks), T(macros_expand_as_the_standard_says),
          T(conditions_choose_lines), T(includes_stay_inside_the_sketch))
