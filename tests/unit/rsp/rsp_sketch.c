#include "rsp_sketch.h"

const char *rsp_source(const char *data, const char *code) {
    return str_format(test_arena(),
                      ".include \"microcade.inc\" :: .create \"d\", 0 :: %s :: .close :: .create "
                      "\"c\", 0x1000\n%s\nbreak\n.close\n",
                      data, code)
        .chars;
}

const char *rsp_diagnostics(const char *source) {
    mc_program *program = BUILD_FILES("main.rsp", source);
    mc_machine *machine = mc_machine_start(program, true);
    if (machine) mc_machine_run_frame(machine);
    const Str all = str_format(test_arena(), "%s%s", program_diagnostics(program),
                               machine ? machine_diagnostics(machine) : "");
    mc_machine_free(machine);
    mc_program_free(program);
    return all.chars;
}

mc_machine *rsp_run_source(const char *source) {
    mc_machine *machine = start_machine(BUILD_FILES("main.rsp", source));
    run_frames(machine, 1);
    assert_string_equal(machine_diagnostics(machine), "");
    return machine;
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
