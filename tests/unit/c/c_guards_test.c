// Stores past the end of an array or a block are noted, and no others.
#include "harness.h"

static const char *notes_of(const char *body) {
    const Str source = str_format(
        test_arena(),
        "#include <stdlib.h>\n#include <string.h>\ntypedef struct { int x, y[9]; } Big;\n"
        "void put(int *p, int i) { p[i] = 1; }\nint before[4], after[4]; Big bigs[2];\n"
        "int main(void) {\n%s; }",
        body);
    mc_machine *machine = start_c(START_BUILD("main.c", source.chars), true, true);
    run_frames(machine, 1);
    const char *notes = machine_diagnostics(machine);
    mc_machine_free(machine);
    return notes;
}

TEST(one_too_far_is_noted_at_its_line) {
    static const struct {
        const char *body;
        int last, line;
        const char *words;
    } cases[] = {
        {"before[%d] = 1", 3, 7, "`before[4]`"},
        {"bigs[%d].y[8] = 1", 1, 7, "`bigs[2]`"},
        {"bigs[%d] = bigs[0]", 1, 7, "`bigs[2]`"},
        {"static struct __attribute__((packed)) { long long a : 40; } tight[4]; tight[%d].a = 1", 3,
         7, "`tight[4]`"},
        {"memset(before, 0, %d)", 16, 7, "`before[4]`"},
        {"memcpy(before, bigs, %d)", 16, 7, "`before[4]`"},
        {"static int own[3]; put(own, %d)", 2, 4, "`own[3]`"},
        {"int local[3], next[3]; put(next, 0); put(local, %d)", 2, 4, "`local[3]`"},
        {"for (int i = 0; i < 2; i++) { int inner[5]; inner[%d] = 1; }", 4, 7, "`inner[5]`"},
        {"int *p = malloc(32), *q = malloc(32); free(q); put(p, %d)", 7, 4, "has 32 bytes"},
        {"put(realloc(malloc(16), 64), %d)", 15, 4, "has 64 bytes"},
        {"put(malloc(10 * sizeof(int)), %d)", 9, 4, "has 40 bytes"},
        {"put(calloc(5, sizeof(int)), %d)", 4, 4, "has 20 bytes"},
        {"put(realloc(malloc(99), 24), %d)", 5, 4, "has 24 bytes"},
        {"put(realloc(malloc(4), 12), %d)", 2, 4, "has 12 bytes"},
        {"put(aligned_alloc(256, 36), %d)", 8, 4, "has 36 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *body =
            replaced(cases[i].body, "%d", str_format(test_arena(), "%d", cases[i].last).chars);
        assert_string_equal(notes_of(body), "");
        const char *notes = notes_of(
            replaced(cases[i].body, "%d", str_format(test_arena(), "%d", cases[i].last + 1).chars));
        assert_contains(notes, str_format(test_arena(), "main.c:%d:", cases[i].line).chars);
        assert_contains(notes, cases[i].words);
    }
}

TEST(the_marks_of_what_is_gone_count_for_nothing) {
    assert_string_equal(notes_of("{ int a[2]; put(a, 0); } { int b[99]; memset(b, 0, sizeof b); }"),
                        "");
    assert_string_equal(notes_of("free(malloc(16)); memset(malloc(99), 0, 99)"), "");
    assert_string_equal(notes_of("memcpy(bigs, before, 32); memset(bigs, 0, sizeof bigs)"), "");
    assert_string_equal(notes_of("char *all[64] = {0};\n"
                                 "for (int i = 0; i < 2000; i++) { char **p = all + rand() % 64; "
                                 "int size = rand() % 300;\n"
                                 "if (i % 3) *p = realloc(*p, size); else free(*p), *p = "
                                 "aligned_alloc(i % 2 ? 64 : 16, size);\n"
                                 "memset(*p, 1, size); }"),
                        "");
}

RUN_TESTS(T(one_too_far_is_noted_at_its_line), T(the_marks_of_what_is_gone_count_for_nothing))
