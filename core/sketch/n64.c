#include "sketch/n64.h"

#include "n64/board.h"

static const char *const libraries[] = {"gu.c", "gu_fixed.c", "os.c", NULL};

static const CTarget target = {
    .big_endian = true,
    .memory = "rdram",
    .base = N64_KSEG0,
    .alias_bits = 0x20000000,
    .start = N64_PROGRAM_START,
    .end = N64_PROGRAM_END,
    .stack_size = N64_PROGRAM_END - N64_STACK_START,
    .predefined = "#define _LANGUAGE_C 1\n#define _MIPS_SZLONG 32\n#define _MIPS_SZINT 32\n",
    .main_header = "ultra64.h",
    .libraries = libraries,
    .functions = n64_functions,
};

static bool starts_in_2d(const CProgram *code) {
    return c_used_macro_of(code, "PR/gs2dex.h", "g") && !c_used_macro(code, "gsSPVertex");
}

static void check_entries(Build *build, const N64Program *program, const File *first) {
    const CSymbol *main = c_find_function(program->code, "main");
    if (!program->draw && !program->scene)
        build_error(build, main ? main->position : file_start(first),
                    "there is nothing to draw; define `Gfx *draw(Gfx *gdl)` or `Gfx scene[]`%s",
                    main ? ", since an N64 sketch has no main" : "");
    if (program->draw && (program->draw->parameter_count != 1 || !program->draw->returns_value))
        build_error(build, program->draw->position,
                    "declare it as `Gfx *draw(Gfx *gdl)`, and end it with `return gdl;`");
    if (program->init && program->init->parameter_count)
        build_error(build, program->init->position, "declare it as `void init(void)`");
}

void n64_build(Build *build) {
    const FileList files = build_files_ending(build, STR(".c"));
    if (!files.count) {
        build_error(build, (Position){0}, "an N64 sketch needs a .c file");
        return;
    }
    const CProgram *code = c_compile(build, &target, files);
    if (!code) return;
    N64Program *program = NEW(build->kept, N64Program);
    *program = (N64Program){code, c_find_function(code, "init"), c_find_function(code, "draw"),
                            c_find_variable(code, "scene"), starts_in_2d(code)};
    check_entries(build, program, files.items[0]);
    build->program->details = program;
}
