#include "support/unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "support/sketch_folder.h"

Arena *test_arena() {
    static Arena arena;
    return &arena;
}

const char *replaced(const char *text, const char *old, const char *new_text) {
    assert_contains(text, old);
    const char *at = strstr(text, old);
    return FORMAT("%.*s%s%s", (int)(at - text), text, new_text, at + strlen(old));
}

mc_program *build_files(const char *const *names_and_texts) {
    mc_sketch *sketch = mc_sketch_new();
    for (const char *const *file = names_and_texts; *file; file += 2)
        assert_true(mc_sketch_add_file(sketch, file[0], file[1], (uint32_t)strlen(file[1])));
    mc_program *program = mc_build(sketch, 1, nullptr);
    mc_sketch_free(sketch);
    return program;
}

mc_sketch *read_sketch(const char *folder) {
    mc_sketch *sketch = read_sketch_folder(test_arena(), folder);
    assert_non_null(sketch);
    return sketch;
}

const char *shared_path(const char *path) {
    if (access(PROJECT_DIR "/../shared", R_OK) != 0) skip();
    return str_format(test_arena(), "%s/../shared/%s", PROJECT_DIR, path).chars;
}

static void add_line(Text *text, const mc_diagnostic *diagnostic) {
    text_format(text, "%s:%u:%u: %s: %s\n", diagnostic->position.file, diagnostic->position.line,
                diagnostic->position.column, diagnostic->is_error ? "error" : "warning",
                diagnostic->message);
}

const char *program_diagnostics(const mc_program *program) {
    Text text = {.arena = test_arena()};
    mc_diagnostic found;
    for (uint32_t i = 0; mc_program_diagnostic(program, i, &found); i++) add_line(&text, &found);
    return text_str(&text).chars;
}

const char *machine_diagnostics(const mc_machine *machine) {
    Text text = {.arena = test_arena()};
    mc_diagnostic found;
    for (uint32_t i = 0; mc_machine_diagnostic(machine, i, &found); i++) add_line(&text, &found);
    return text_str(&text).chars;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" is not in:\n%s", part, text);
}

mc_machine *start_machine(mc_program *program) {
    assert_string_equal(program_diagnostics(program), "");
    mc_machine *machine = mc_machine_start(program, true);
    assert_non_null(machine);
    mc_program_free(program);
    return machine;
}

void run_frames(mc_machine *machine, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!mc_machine_run_frame(machine)) fail_msg("%s", machine_diagnostics(machine));
}

mc_machine *run_quietly(mc_program *program, uint32_t frames) {
    mc_machine *machine = start_machine(program);
    run_frames(machine, frames);
    assert_string_equal(machine_diagnostics(machine), "");
    return machine;
}

const char *diagnostics_of_run(mc_program *program, uint32_t frames) {
    mc_machine *machine = start_machine(program);
    for (uint32_t i = 0; i < frames; i++) mc_machine_run_frame(machine);
    const char *diagnostics = machine_diagnostics(machine);
    mc_machine_free(machine);
    return diagnostics;
}

const char *diagnostics_of_build_and_run(mc_program *program, uint32_t frames) {
    mc_machine *machine = mc_machine_start(program, true);
    for (uint32_t i = 0; machine && i < frames; i++) mc_machine_run_frame(machine);
    const char *text =
        FORMAT("%s%s", program_diagnostics(program), machine ? machine_diagnostics(machine) : "");
    mc_machine_free(machine);
    mc_program_free(program);
    return text;
}

uint32_t source_line(const mc_machine *machine, Origin origin) {
    return source_map_find(&machine->program->source_map, origin).line;
}

uint32_t get_register(mc_machine *machine, const char *name) {
    mc_value value;
    assert_true(mc_machine_get(machine, name, &value));
    return value.words[0];
}

const uint8_t *get_memory(mc_machine *machine, const char *name) {
    mc_bytes content;
    assert_true(mc_machine_memory(machine, name, &content));
    return content.bytes;
}

uint32_t get_pixel(mc_machine *machine, uint32_t x, uint32_t y) {
    const mc_picture picture = mc_machine_picture(machine);
    assert_true(x < picture.width && y < picture.height);
    return load_be32(picture.pixels + 4 * ((size_t)y * picture.width + x)) >> 8;
}

// The high half of Knuth's 64-bit linear congruential generator.
uint32_t random_next(uint64_t *seed) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*seed >> 32);
}

uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)((uint64_t)random_next(seed) * limit >> 32);
}

uint64_t random_64(uint64_t *seed) {
    const uint64_t high = random_next(seed);
    return high << 32 | random_next(seed);
}

uint64_t from_environment(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, nullptr, 10) : otherwise;
}
