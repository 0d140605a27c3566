// Gathers a sketch's files and ours, and hands them to the console's build.
#include <stdlib.h>

#include "lang/stock.h"
#include "sketch/consoles.h"
#include "sketch/sketch.h"

enum { MIB = 1 << 20, KEPT_LIMIT_MIB = 160, SCRATCH_LIMIT_MIB = 192, CACHE_LIMIT_MIB = 48 };

mc_cache *mc_cache_new() {
    mc_cache *cache = calloc(1, sizeof *cache);
    if (cache) cache->saved.arena = &cache->arena;
    return cache;
}

static void clear_cache(mc_cache *cache) {
    arena_free(&cache->arena);
    cache->saved = (Map){.arena = &cache->arena};
}

void mc_cache_free(mc_cache *cache) {
    if (cache) clear_cache(cache);
    free(cache);
}

static void add_file(Program *program, File file) {
    file.id = (uint16_t)program->files.count;
    LIST_PUSH(&program->arena, program->files, file);
}

static void add_sdk_files(Program *program, const Console *console) {
    for (size_t i = 0; i < COUNT_OF(console->sdk); i++)
        for (const SdkFile *file = console->sdk[i]; file && file->name; file++) {
            const Str content = {(const char *)file->bytes, file->size};
            add_file(program, (File){.is_sdk = true,
                                     .name = str_from(file->name),
                                     .bytes = content,
                                     .text = content});
        }
    for (uint32_t i = 0; stock_picture_name(i); i++)
        add_file(program, (File){.is_sdk = true,
                                 .name = str_from(stock_picture_name(i)),
                                 .bytes = STR(""),
                                 .text = STR("")});
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const File *)a)->name.chars, ((const File *)b)->name.chars);
}

// Sorted, so that the order in which a host lists a folder changes nothing.
static void add_sketch_files(Build *build, const Sketch *sketch) {
    File *sorted =
        arena_copy(build->scratch, sketch->files.items, sketch->files.count * sizeof(File));
    qsort(sorted, sketch->files.count, sizeof(File), compare_names);
    for (uint32_t i = 0; i < sketch->files.count; i++) {
        File file = sorted[i];
        const bool is_own_text = file.text.chars == file.bytes.chars;
        file.name = str_copy(build->kept, file.name);
        file.bytes = str_copy(build->kept, file.bytes);
        file.text = is_own_text ? file.bytes : str_copy(build->kept, file.text);
        if (file.picture.pixels)
            file.picture.pixels = arena_copy(build->kept, file.picture.pixels,
                                             (size_t)file.picture.width * file.picture.height * 4);
        add_file(build->program, file);
    }
}

static void build_sketch(Build *build, Sketch *sketch) {
    mc_diagnostic why_not;
    const char *name = mc_sketch_console(sketch, &why_not);
    const Console *console = name ? find_console_named(name) : nullptr;
    add_file(build->program, (File){.name = STR(""), .text = STR("")});
    if (console) add_sdk_files(build->program, console);
    add_sketch_files(build, sketch);

    if (console) {
        const Setting *allow = build_setting(build, STR("allow"));
        if (allow) build->program->allowed_notes = str_copy(build->kept, allow->value);
        build->program->board = console->board;
        console->build(build);
    } else if (name) {
        build_error(build, (Position){}, "this build of Microcade has no \"%s\" console", name);
    } else {
        const File *file = build_find_file(build, nullptr, str_from(why_not.position.file));
        const Position position = {.file = file ? file->id : 0, .line = why_not.position.line};
        build_error(build, position, "%s", why_not.message);
    }
}

// False if memory ran out.
static bool try_build(Build *build, Sketch *sketch, jmp_buf *escape) {
    if (setjmp(*escape)) return false;
    build_sketch(build, sketch);
    return true;
}

static bool report_no_memory(Build *build, jmp_buf *escape) {
    if (setjmp(*escape)) return false;
    build->kept->limit = 0;
    build_error(build, build->reading, "the sketch needs more than the limit of %d MiB to build",
                SCRATCH_LIMIT_MIB);
    return true;
}

mc_program *mc_build(mc_sketch *sketch, uint32_t seed, mc_cache *cache) {
    Program *program = calloc(1, sizeof *program);
    if (!program) return nullptr;
    jmp_buf escape;
    Arena scratch = {.limit = (size_t)SCRATCH_LIMIT_MIB * MIB, .escape = &escape};
    program->arena = (Arena){.limit = (size_t)KEPT_LIMIT_MIB * MIB, .escape = &escape};
    program->output.arena = &program->arena;
    program->users = 1;
    program->seed = seed;

    mc_cache own_cache = {.saved.arena = &own_cache.arena};
    if (!cache) cache = &own_cache;
    if (cache->arena.reserved > (size_t)CACHE_LIMIT_MIB * MIB) clear_cache(cache);
    cache->arena.escape = &escape;

    Build build = {program, &program->arena,        &scratch,
                   cache,   sketch->settings.items, sketch->settings.count};
    const bool finished = try_build(&build, sketch, &escape);
    arena_free(&scratch);
    // A build that was cut short may have left half of something in the cache.
    if (!finished || cache == &own_cache) clear_cache(cache);
    const bool usable = finished || report_no_memory(&build, &escape);
    program->arena.escape = cache->arena.escape = nullptr;
    if (usable) return program;
    mc_program_free(program);
    return nullptr;
}
