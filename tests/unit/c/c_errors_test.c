// Mistakes and limits: each gives a message at the user's line.
#include "harness.h"

#define IN_MAIN(statements) \
    "#include <stdlib.h>\n#include <stdio.h>\nint main(void) {\n" statements "\n}"

TEST(compile_errors_have_a_place_and_a_hint) {
    static const char *const cases[][2] = {
        {IN_MAIN("int count;\ncuont = 1;"),
         "5:1: error: `cuont` is not declared; did you mean `count`?"},
        {IN_MAIN("int a = 1\nreturn a;"), "4:10: error: a `;` is missing"},
        {IN_MAIN("uint8_t a;"), "4:1: error: there is no type `uint8_t`; add #include <stdint.h>"},
        {IN_MAIN("pritnf(\"\");"),
         "4:1: error: there is no function `pritnf`; did you mean `printf`?"},
        {IN_MAIN("struct { int x; } *p; p.x;"),
         "4:24: error: this is `struct {...} *`, so write ->"},
        {IN_MAIN("puts(1, 2);"), "4:1: error: `puts` takes 1 argument, but is given 2"},
        {IN_MAIN("puts(\xe2\x80\x9chi\xe2\x80\x9d);"),
         "4:6: error: this is a curly quote (U+201C); type \""},
        {IN_MAIN("return 1 \xe2\x88\x92 1;"),
         "4:10: error: this is a Unicode minus (U+2212); type -"},
        {"#define SET(p) (p)->x = 1\nint main(void) {\nint *p; SET(p); }",
         "3:9: error: `int` has no member `x` (in the macro `SET`)"},
        {"int f(void);\nint main(void) { return f(); }",
         "2:25: error: `f` is declared, but no file defines it"},
        {"int main(void) { return f(); }\ndouble f(void) { return 1; }",
         "1:25: error: this call does not match"},
        {IN_MAIN("int n = 2, a[n];\nstatic unsigned size = sizeof a;"),
         "error: a static or global variable must start with a constant"},
        {IN_MAIN("struct { int n; struct { int a : 4; } v[]; } s = {1, {{2}}};"),
         "4:46: error: only a static variable can give values"},
        {"int a = 1 / 0; int main(void) {}", "1:11: error: this is a division by zero"},
        {"#include <time.h>",
         "1:10: error: there is no file `time.h`; a sketch has no operating system"},
        {"#include \"/etc/passwd\"", "1:10: error: there is no file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_contains(OUTCOME(cases[i][0]), cases[i][1]);
}

TEST(a_long_message_ends_between_characters) {
    Text source = {.arena = test_arena()};
    text_add(&source, STR("#error \"a"));
    for (int i = 0; i < 600; i++) text_add(&source, STR("\u00e9"));
    text_add(&source, STR("\""));
    assert_contains(OUTCOME(text_str(&source).chars), "\u00e9\n");
}

TEST(one_error_does_not_hide_the_next) {
    assert_string_equal(OUTCOME("int f(void) { return a +; }\nint g(void) {\nbreak;\ngoto x; }"),
                        "main.c:1:22: error: `a` is not declared\n"
                        "main.c:3:1: error: `break` must be inside a loop\n"
                        "main.c:4:6: error: there is no label `x`\n");
}

TEST(run_time_errors_are_at_the_users_line) {
    static const char *const cases[][2] = {
        {IN_MAIN("int *p = 0;\np[1] = 1;"), "5:1: error: this uses a null pointer"},
        {IN_MAIN("int a[2], i = 1 << 24;\nreturn a[i];"), "5:8: error: this uses the address"},
        {IN_MAIN("\nputs((char *)0x7000000);"), "5:1: error: this uses the address 0x07000000"},
        {IN_MAIN("long long zero = 0;\nreturn 1 % zero;"), "5:10: error: this divides by zero"},
        {IN_MAIN("void (*f)(void) = 0;\nf();"), "5:1: error: this calls a null pointer"},
        {IN_MAIN("\nprintf(\"%ls\", L\"ab\");"), "5:1: error: printf cannot print wide text"},
        {IN_MAIN("\nmain();"), "5:1: error: the stack is past its limit of 256 KiB"},
        {IN_MAIN("int n = -1;\nchar a[n];"), "5:6: error: the stack is past its limit"},
        {IN_MAIN("void *p = malloc(1); free(p);\nfree(p);"),
         "5:1: error: this block is not from malloc"},
        {IN_MAIN("for (;;)\n*(int *)malloc(9999) = 1;"),
         "5:1: error: this uses a null pointer, after the heap passed its limit"},
        {IN_MAIN("\nexit(3);"), "5:1: error: status 3"},
        {IN_MAIN("\nfor (;;) printf(\"%9999d\", 1);"),
         "5:10: error: the program's printed output passes the limit"},
        {"#include <assert.h>\nint main(void) {\nassert(1 > 2); }",
         "3:1: error: this assertion is false: 1 > 2"},
        {"#include <setjmp.h>\njmp_buf b; void f(void) { setjmp(b); }\nint main(void) { f(); "
         "longjmp(b, 1); }",
         "3:23: error: longjmp needs"},
        {"void f(void) { for (int i = 0; i < 999; i++); }\nint main(void) {\nwhile (1)\nfor (int i "
         "= 0; i < 9; i++) f(); }",
         "3:1: error: the C program is still running here after its budget"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_contains(OUTCOME(cases[i][0]), cases[i][1]);
}

static const char *repeated(const char *start, const char *part, uint32_t count, const char *end) {
    Text text = {.arena = test_arena()};
    text_add(&text, str_from(start));
    while (count--) text_add(&text, str_from(part));
    text_add(&text, str_from(end));
    return text.chars;
}

TEST(deep_nesting_names_its_limit) {
    static const char *const cases[][2] = {
        {"int a = ", "("},
        {"int a = ", "-"},
        {"int a[] = ", "{"},
        {"int ", "*"},
        {"int ", "("},
        {"int a", "[1]"},
        {"", "struct {"},
        {"void f(void) ", "{"},
        {"void f(int a) {", "if (a) "},
        {"void f(int a) {", "a = "},
        {"void f(int a) { a", " + a"},
        {"void f(int a) { a", ", a"},
        {"void f(int a) {", "a ? a : "},
        {"void f(int a) {", "({"},
        {"void f(int a) {", "(char)"},
        {"struct s { struct s *p; } *a; void f(void) { a", "->p"},
        {"#if ", "("},
        {"int a = ", "sizeof "},
        {"", "typeof("},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(OUTCOME(repeated(cases[i][0], cases[i][1], 3000, ";")),
                        "passes the limit of");
    assert_contains(OUTCOME(repeated(repeated("#define F(x) x\n", "F(", 300, ""), ")", 300, "")),
                    "the nesting of macro calls passes");
    assert_contains(OUTCOME("char big[1 << 20];"),
                    "1:6: error: with this, the number of bytes in static variables passes");
}

TEST(long_but_flat_code_is_no_problem) {
    assert_string_equal(
        OUTCOME(repeated("int main(void) { int a = 0;", "if (a) a++; else ", 3000, "return 0; }")),
        "");
    assert_string_equal(OUTCOME(repeated("int main(void) { int a = -5000;",
                                         "{ int b = 1; a += b; }", 5000, "return a; }")),
                        "");
}

RUN_TESTS(T(a_long_message_ends_between_characters), T(compile_errors_have_a_place_and_a_hint),
          T(one_error_does_not_hide_the_next), T(run_time_errors_are_at_the_users_line),
          T(deep_nesting_names_its_limit), T(long_but_flat_code_is_no_problem))
