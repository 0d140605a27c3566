#include "harness.h"

static void add_file(Program *program, const char *name, Str text, bool is_sdk) {
    const File file = {program->files.count, is_sdk, str_from(name), text, text};
    LIST_PUSH(test_arena(), program->files, file);
}

Build *start_build(const char *const *names_and_texts) {
    static mc_cache cache;
    static jmp_buf unused;
    cache.saved.arena = &cache.arena;
    cache.arena.escape = &unused;
    Arena *arena = test_arena();
    Program *program = NEW(arena, Program);
    *program = (Program){.users = 1, .seed = 1, .output.arena = arena};
    add_file(program, "", STR(""), false);
    mc_file own;
    for (uint32_t i = 0; mc_sdk_file("ps2", i, &own); i++)
        add_file(program, own.name, (Str){(const char *)own.content.bytes, own.content.size}, true);
    for (; *names_and_texts; names_and_texts += 2)
        add_file(program, names_and_texts[0], str_from(names_and_texts[1]), false);
    return arena_copy(arena, &(Build){program, arena, arena, &cache}, sizeof(Build));
}
