// A short seeded pass over every fuzz target. The sanitizers and the targets' own checks judge it.
#include "fuzz/targets.h"
#include "support/unit.h"

enum { INPUTS_OF_A_TARGET = 60, LONGEST_SPLICE = 24 };

// Flips a bit, or puts a piece of the input in another place.
static Str mutate(Arena *arena, Str input, uint64_t *seed) {
    if (!input.length) return input;
    const uint32_t at = random_below(seed, input.length), from = random_below(seed, input.length);
    const uint32_t length =
        random_below(seed, MIN(LONGEST_SPLICE, input.length - MAX(at, from)) + 1);
    const uint32_t kind = random_below(seed, 4);
    Text text = {.arena = arena};
    text_add(&text, str_slice(input, 0, at));
    if (kind == 0) text_add_char(&text, (char)(input.chars[at] ^ 1 << from % 8));
    else if (kind < 3) text_add(&text, str_slice(input, from, from + length));
    text_add(&text, str_slice(input, at + (kind == 0 ? 1 : kind == 1 ? 0 : length), input.length));
    return text_str(&text);
}

static void fuzz(void **state) {
    const FuzzTarget *target = *state;
    Arena arena = {};
    uint64_t seed = 1;
    const Seeds seeds = fuzz_seeds(&arena, target);
    for (uint32_t i = 0; i < INPUTS_OF_A_TARGET; i++) {
        Str input = seeds.items[random_below(&seed, seeds.count)];
        for (uint32_t changes = 1 + i % 4; changes--;) input = mutate(&arena, input, &seed);
        target->run(target, input);
    }
    arena_free(&arena);
}

// Each is named for its target, a dot and its fault.
TEST(inputs_that_once_found_a_fault_are_harmless) {
    const PathList paths = list_files(test_arena(), PROJECT_DIR "/tests/fuzz/inputs");
    for (uint32_t i = 0; i < paths.count; i++) {
        const Str name = str_from(strrchr(paths.items[i].chars, '/') + 1);
        const FuzzTarget *target = fuzz_targets;
        while (target->name &&
               !str_starts_with(name, str_format(test_arena(), "%s.", target->name)))
            target++;
        assert_non_null(target->name);
        target->run(target, read_file(test_arena(), paths.items[i].chars));
    }
}

int main() {
    LIST(struct CMUnitTest) tests = {};
    LIST_PUSH(test_arena(), tests,
              (struct CMUnitTest)T(inputs_that_once_found_a_fault_are_harmless));
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        LIST_PUSH(test_arena(), tests,
                  (struct CMUnitTest){target->name, fuzz, .initial_state = (void *)target});
    return _cmocka_run_group_tests("fuzz", tests.items, tests.count, nullptr, nullptr);
}
