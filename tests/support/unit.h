// What unit tests share: cmocka, sketches from strings or folders, and seeded random numbers.
#pragma once

// cmocka needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/bits.h"
#include "machine/machine.h"
#include "microcade.h"
#include "support/files.h"
#include "support/png.h"

#define TEST(name) static void name([[maybe_unused]] void **state)
#define RUN_TESTS(...)                                          \
    int main() {                                                \
        const struct CMUnitTest tests[] = {__VA_ARGS__};        \
        return cmocka_run_group_tests(tests, nullptr, nullptr); \
    }
#define T cmocka_unit_test

// Lives until the test program ends.
Arena *test_arena();
#define FORMAT(...) str_format(test_arena(), __VA_ARGS__).chars
// Changes the first `old` in `text`, and fails if there is none.
const char *replaced(const char *text, const char *old, const char *new_text);

// Takes a file's name, its text, the next file's name, and so on.
#define BUILD_FILES(...) build_files((const char *const[]){__VA_ARGS__, nullptr})
mc_program *build_files(const char *const *names_and_texts);
mc_sketch *read_sketch(const char *folder);
// A path below ../shared. Skips the test if that folder is not there.
const char *shared_path(const char *path);

// One "FILE:LINE:COLUMN: error: text" line for each.
const char *program_diagnostics(const mc_program *program);
const char *machine_diagnostics(const mc_machine *machine);
void assert_contains(const char *text, const char *part);

// Fails the test on any diagnostic. The machine keeps origins, and owns the program.
mc_machine *start_machine(mc_program *program);
void run_frames(mc_machine *machine, uint32_t count);
// Starts it and runs it, and fails the test on any diagnostic.
mc_machine *run_quietly(mc_program *program, uint32_t frames);
// These run it even to a failure, and free it. The first fails the test if the build says anything.
const char *diagnostics_of_run(mc_program *program, uint32_t frames);
const char *diagnostics_of_build_and_run(mc_program *program, uint32_t frames);
uint32_t source_line(const mc_machine *machine, Origin origin);
uint32_t get_register(mc_machine *machine, const char *name);
const uint8_t *get_memory(mc_machine *machine, const char *name);
// As 0xRRGGBB.
uint32_t get_pixel(mc_machine *machine, uint32_t x, uint32_t y);

uint32_t random_next(uint64_t *seed);
uint32_t random_below(uint64_t *seed, uint32_t limit);
uint64_t random_64(uint64_t *seed);
// A number from the environment, with which a random test is run for longer by hand.
uint64_t from_environment(const char *name, uint64_t otherwise);
