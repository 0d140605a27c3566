#include "base/map.h"
#include "base/simd.h"
#include "support/unit.h"

TEST(an_arena_escapes_at_its_limit) {
    static jmp_buf escape;
    static Arena arena = {.limit = 1 << 20, .escape = &escape};
    static uint32_t pieces;
    if (!setjmp(escape))
        for (;; pieces++) assert_int_equal((uintptr_t)arena_alloc(&arena, 1000) % 16, 0);
    assert_true(pieces > 1000 && pieces < 1049);
    arena_free(&arena);
}

TEST(a_map_agrees_with_an_array) {
    enum { KEYS = 500 };
    Map map = {.arena = test_arena(), .any_case = true};
    int targets[3], *expected[KEYS] = {};
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        const uint32_t put = random_below(&seed, KEYS), get = random_below(&seed, KEYS);
        expected[put] = round % 4 == 3 ? nullptr : &targets[round % 4];
        map_put(&map, str_format(test_arena(), "key%u", put), expected[put]);
        assert_ptr_equal(map_get(&map, str_format(test_arena(), "KEY%u", get)), expected[get]);
    }
}

TEST(text_grows_and_stays_terminated) {
    Text text = {.arena = test_arena()};
    assert_string_equal(text_str(&text).chars, "");
    for (int i = 0; i < 1000; i++) text_format(&text, "%03d", i);
    assert_int_equal(strlen(text.chars), 3000);
    assert_string_equal(text.chars + 2994, "998999");
}

TEST(vectors_saturate_and_select) {
    const u8x16 bytes = narrow_to_u8((i16x8){-1, 0, 255, 256}, splat_i16(7));
    assert_memory_equal(&bytes, "\0\0\xff\xff\0\0\0\0\7\7\7\7\7\7\7\7", 16);
    const i32x4 lanes = {1, -2, 3, -4}, magnitudes = SELECT(lanes < 0, -lanes, lanes);
    assert_memory_equal(&magnitudes, ((int32_t[]){1, 2, 3, 4}), 16);
    assert_int_equal(top_bits_i8((i8x16)lanes), 0xf0f0);
}

RUN_TESTS(T(an_arena_escapes_at_its_limit), T(a_map_agrees_with_an_array),
          T(text_grows_and_stays_terminated), T(vectors_saturate_and_select))
