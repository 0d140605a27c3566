#include "vu_sketch.h"

mc_machine *run_source(const char *name, const char *source) {
    return run_quietly(BUILD_FILES(name, source), 1);
}

const char *diagnostics_of(const char *name, const char *source) {
    return diagnostics_of_build_and_run(BUILD_FILES(name, source), 2);
}

Str export_of(mc_program *program, const char *extension) {
    Str found = {};
    mc_file file;
    assert_string_equal(program_diagnostics(program), "");
    for (uint32_t i = 0; mc_program_export(program, i, &file); i++)
        if (str_ends_with_any_case(str_from(file.name), str_from(extension)))
            found =
                str_copy(test_arena(), (Str){(const char *)file.content.bytes, file.content.size});
    mc_program_free(program);
    assert_non_null(found.chars);
    return found;
}

uint32_t data_word(mc_machine *machine, uint32_t quadword, uint32_t field) {
    return load_le32(get_memory(machine, "vu1.data") + (size_t)quadword * 16 + (size_t)field * 4);
}

const char *repeated(const char *text, uint32_t count) {
    Text all = {.arena = test_arena()};
    while (count--) text_add(&all, str_from(text));
    return text_str(&all).chars;
}
