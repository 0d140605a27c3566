#include "sketch/ps2_data.h"

#include "harness.h"

#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n#include <gifpacket.h>\n"

static uint32_t line_of(const Build *build, Origin origin) {
    return source_map_find(&build->program->source_map, origin).line;
}

static const char *errors_of(const char *source) {
    Build *build = START_BUILD("main.c", source);
    ps2_build_data(build);
    return program_diagnostics(build->program);
}

TEST(the_written_file_is_the_data_and_keeps_its_origins) {
    Build *build =
        START_BUILD("main.c",
                    HEADERS "int words[3] = {1};\nint main(int argc, char **argv) {\n"
                            "words[1] = fgetc(fopen(\"Art\\\\A.bin\", \"rb\"));\n"
                            "FILE *out = fopen(argc > 1 ? argv[1] : \"out.dat\", \"wb\");\n"
                            "fwrite(words, 4, 2, out); puts(argv[0]); }",
                    "art/a.bin", "A");
    const Ps2Data data = ps2_build_data(build);
    assert_string_equal(program_diagnostics(build->program), "");
    assert_int_equal(data.size, 8);
    assert_memory_equal(data.bytes, "\1\0\0\0A\0\0\0\0", 9);
    assert_int_equal(line_of(build, data.origins[0]), 4);
    assert_int_equal(line_of(build, data.origins[1]), 6);
    assert_string_equal(build->program->output.chars, "main\n");
    assert_int_equal(build->program->images.count, 0);
}

TEST(without_a_file_the_data_is_the_buffer_wherever_that_lies) {
    static const char *const buffers[] = {
        "static qword_t memory[4]; static int after = 1;", "qword_t memory[4], after = {1};",
        "qword_t *memory = malloc(64); *(int *)malloc(5 << 20) = 1;"};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        Build *build = START_BUILD(
            "main.c",
            str_format(test_arena(),
                       HEADERS
                       "int main(void) { %s gifpacket_t p; gifpacket_init(&p, memory);\n"
                       "gifpacket_addints(&p, 1, 2, 3, 4); gifpacket_name(&p, \"Second\");\n"
                       "gifpacket_addints(&p, 5, 6, 7, 0); }",
                       buffers[i])
                .chars);
        const Ps2Data data = ps2_build_data(build);
        assert_int_equal(data.size, 32);
        assert_int_equal(load_le32(data.bytes + 20), 6);
        assert_int_equal(line_of(build, data.origins[5]), 6);
        const Symbol *name = program_find_symbol(build->program, STR("Second"));
        assert_string_equal(name->memory, "vu1.data");
        assert_int_equal(name->address, 16);
    }
}

TEST(a_program_that_gives_no_usable_data_says_why) {
    assert_contains(errors_of("int f(void) {}"), "1:1: error: the C of a PS2 sketch is a program");
    assert_contains(errors_of("int main(void) {\nreturn 2; }"),
                    "2:1: error: the program ends with the status 2");
    assert_contains(
        errors_of(HEADERS "int main(void) { fopen(\"a\", \"w\");\nfopen(\"b\", \"w\"); }"),
        "5:1: error: `b` is a second file");
    assert_contains(
        errors_of(HEADERS "int main(void) { fprintf(fopen(\"a\", \"w\"), \"%16385d\", 1); }"),
        "`a` has 16385 bytes");
    assert_contains(
        errors_of(
            HEADERS
            "qword_t m[2000];\nint main(void) { __microcade_vu_data(m);\nm[1024].i32[0] = 1; }"),
        "6:1: error: this writes 16388 bytes");
}

TEST(fopen_reaches_only_the_sketch) {
    assert_string_equal(errors_of(HEADERS "int main(void) { return fopen(\"/etc/passwd\", \"r\") "
                                          "|| fopen(\"../main.c\", \"r\") ||\n"
                                          "fopen(\"/main.c\", \"r\") || fopen(\"stdio.h\", \"r\") "
                                          "|| !fopen(\"./main.c\", \"r\"); }"),
                        "");
}

TEST(exit_handlers_run_when_main_returns) {
    assert_contains(
        errors_of(HEADERS "void end(void) { _Exit(4); } int main(void) { atexit(end); }"),
        "status 4");
}

TEST(the_variables_of_c_are_no_names_for_the_vu) {
    const char *c =
        HEADERS "int unnamed[4], named[4];\nint main(void) { __microcade_vu_name(\"named\", 7); }";
    mc_program *program = BUILD_FILES("main.c", c, "main.vcl", "sq vf00, unnamed(vi00)");
    assert_contains(program_diagnostics(program), "main.vcl:1:10: error: `unnamed` is not defined");
    mc_program_free(program);
    program = BUILD_FILES("main.c", c, "main.vcl", "sq vf00, named(vi00)");
    mc_symbol symbol;
    assert_true(mc_program_symbol(program, "named", &symbol));
    assert_string_equal(symbol.memory, "vu1.data");
    assert_int_equal(symbol.address, 7 * 16);
    mc_program_free(program);
}

RUN_TESTS(T(the_variables_of_c_are_no_names_for_the_vu),
          T(the_written_file_is_the_data_and_keeps_its_origins),
          T(without_a_file_the_data_is_the_buffer_wherever_that_lies),
          T(a_program_that_gives_no_usable_data_says_why), T(fopen_reaches_only_the_sketch),
          T(exit_handlers_run_when_main_returns))
