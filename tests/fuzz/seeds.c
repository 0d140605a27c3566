#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/bits.h"
#include "fuzz/targets.h"
#include "microcade.h"
#include "support/files.h"

enum { CASES_OF_A_GROUP = 2, SEED_LIMIT = 32 << 10, WORDS = 4 };

static PathList files_in(Arena *arena, const char *folder) {
    const char *path = str_format(arena, "%s/%s", PROJECT_DIR, folder).chars;
    return access(path, R_OK) == 0 ? list_files(arena, path) : (PathList){};
}

static Str as_link(Arena *arena, Str path, Str content) {
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_add_file(sketch, strrchr(path.chars, '/') + 1, content.chars, content.length);
    mc_sketch_add_file(sketch, "art/a.bin", "\0\1", 2);
    const mc_bytes link = mc_link_pack(sketch);
    const Str copy = str_copy(arena, (Str){(const char *)link.bytes, link.size});
    mc_sketch_free(sketch);
    return copy;
}

static void add_sources(Arena *arena, const FuzzTarget *target, Seeds *seeds) {
    static const char *const folders[] = {"examples", "tests/programs", "tests/fuzz/inputs",
                                          "../shared/sketches"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const PathList paths = files_in(arena, folders[i]);
        for (uint32_t j = 0; j < paths.count; j++) {
            const Str path = paths.items[j];
            if (target->file && !str_ends_with_any_case(path, str_from(strchr(target->file, '.'))))
                continue;
            const Str content = read_file(arena, path.chars);
            if (content.length < SEED_LIMIT)
                LIST_PUSH(arena, *seeds, target->file ? content : as_link(arena, path, content));
        }
    }
}

static Str from_hex(Arena *arena, const char *digits, bool is_number) {
    const uint32_t count = (uint32_t)strlen(digits), size = (count + 1) / 2;
    char *bytes = arena_alloc(arena, size);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t nibble = is_number ? count - 1 - i : i ^ 1;
        bytes[nibble / 2] |=
            (char)((digits[i] <= '9' ? digits[i] - '0' : digits[i] - 'a' + 10) << nibble % 2 * 4);
    }
    return (Str){bytes, size};
}

static uint32_t index_of(const char *(*list)(const mc_machine *, uint32_t, uint32_t *),
                         const mc_machine *machine, const char *name) {
    uint32_t index = 0, size;
    while (list(machine, index, &size) && strcmp(list(machine, index, &size), name) != 0) index++;
    return index;
}

// Turns a line of a vector file into a step, if it is one.
static void add_step(Text *script, const mc_machine *machine, const char *folder,
                     char *const *words) {
    Arena *arena = script->arena;
    const bool is_file = strstr(words[0], "-file");
    const char *last = words[3] ? words[3] : words[2];
    Step step = {STEP_RUN, .number = (uint32_t)strtoul(words[2], nullptr, 16)};
    if (strstr(words[0], "feed")) step.kind = STEP_FEED;
    else if (strstr(words[0], "load")) step.kind = STEP_LOAD;
    else if (strcmp(words[0], "set") == 0) step.kind = STEP_SET;
    else if (strcmp(words[0], "run") != 0) return;
    step.index = index_of(step.kind == STEP_SET ? mc_machine_register_name : mc_machine_memory_name,
                          machine, words[1]);
    Str bytes =
        is_file ? read_file(arena, str_format(arena, "%s/%s/%s", PROJECT_DIR, folder, last).chars)
                : from_hex(arena, last, step.kind == STEP_SET);
    bytes.length = step.length = MIN(bytes.length, SEED_LIMIT / 2);
    text_add(script, (Str){(const char *)&step, sizeof step});
    text_add(script, bytes);
}

static void add_cases(Arena *arena, const mc_machine *machine, const char *folder, Str path,
                      Seeds *seeds) {
    Arena own = {};
    char *rest = (char *)read_file(&own, path.chars).chars;
    Text script = {.arena = &own};
    for (uint32_t cases = 0; cases < CASES_OF_A_GROUP && rest;) {
        char *line = strsep(&rest, "\n"), *words[WORDS];
        for (int i = 0; i < WORDS; i++) words[i] = strsep(&line, " ");
        if (words[2] && *words[0] != '#') add_step(&script, machine, folder, words);
        if (!script.length || (rest && strcmp(words[0], "case") != 0)) continue;
        if (script.length < SEED_LIMIT)
            LIST_PUSH(arena, *seeds, str_copy(arena, text_str(&script)));
        script.length = 0;
        cases++;
    }
    arena_free(&own);
}

// Noise in each memory, then on the port, then a run.
static Str noise(Arena *arena) {
    Text script = {.arena = arena};
    uint32_t state = 1;
    for (uint32_t i = 0; i < 8; i++) {
        const Step step = {i < 6    ? STEP_LOAD
                           : i == 6 ? STEP_FEED
                                    : STEP_RUN,
                           256, i, i < 6 ? 0 : 64};
        text_add(&script, (Str){(const char *)&step, sizeof step});
        for (uint32_t j = 0; j < step.length; j++)
            text_add_char(&script, (char)((state = state * 69069 + 1) >> 24));
    }
    return text_str(&script);
}

Seeds fuzz_seeds(Arena *arena, const FuzzTarget *target) {
    Seeds seeds = {};
    LIST_PUSH(arena, seeds, target->port ? noise(arena) : STR("\n"));
    if (!target->port) {
        add_sources(arena, target, &seeds);
        return seeds;
    }
    const char *folder = str_format(arena, "../shared/vectors/%s", target->suite).chars;
    const PathList paths = files_in(arena, folder);
    mc_machine *machine = mc_machine_power_on(target->console);
    for (uint32_t i = 0; i < paths.count; i++)
        if (str_ends_with_any_case(paths.items[i], STR(".vec.gz")))
            add_cases(arena, machine, folder, paths.items[i], &seeds);
    mc_machine_free(machine);
    return seeds;
}
