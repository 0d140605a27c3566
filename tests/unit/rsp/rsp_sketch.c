#include "rsp_sketch.h"

const char *rsp_source(const char *data, const char *code) {
    return FORMAT(".include \"microcade.inc\" :: .create \"d\", 0 :: %s :: .close :: .create "
                  "\"c\", 0x1000\n%s\nbreak\n.close\n",
                  data, code);
}

const char *rsp_diagnostics(const char *source) {
    return diagnostics_of_build_and_run(BUILD_FILES("main.rsp", source), 1);
}

mc_machine *rsp_run_source(const char *source) {
    return run_quietly(BUILD_FILES("main.rsp", source), 1);
}

const char *rsp_export(const char *source, const char *ending) {
    mc_program *program = BUILD_FILES("main.rsp", source);
    assert_string_equal(program_diagnostics(program), "");
    Text words = {.arena = test_arena()};
    mc_file file;
    for (uint32_t i = 0; mc_program_export(program, i, &file); i++) {
        if (!str_ends_with_any_case(str_from(file.name), str_from(ending))) continue;
        for (uint32_t at = 0; at < file.content.size; at++)
            text_format(&words, at % 4 == 3 ? "%02x " : "%02x", file.content.bytes[at]);
    }
    mc_program_free(program);
    return text_str(&words).chars;
}
