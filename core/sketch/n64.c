#include "sketch/n64.h"

#include "sketch/c_pictures.h"
#include "sketch/n64_microcode.h"

static const char *const libraries[] = {"gu.c", "gu_fixed.c", "os.c", nullptr};

static const CHostMacro macros[] = {
    PICTURE_MACROS,
    {"_MC_RSP_INDEX", expand_microcode_index},
    {"MC_RSP_SYMBOL", expand_microcode_symbol},
    {"MC_RSP_DATA", expand_microcode_data},
    {},
};

static const CTarget plain_target = {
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
    .macros = macros,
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

// A list stays with one kind of microcode: ours, written in C, or the sketch's, on the RSP.
static void check_replacements(Build *build, const N64Program *program) {
    const Position entry = (program->draw ? program->draw : program->scene)->position;
    if (!program->f3dex2 != !program->s2dex2 && c_used_macro(program->code, "gsSPLoadUcodeEx"))
        build_error(build, entry,
                    "to use gSPLoadUcode with your own %s, the sketch needs its own %s too",
                    program->f3dex2 ? "F3DEX2" : "S2DEX2", program->f3dex2 ? "S2DEX2" : "F3DEX2");
    if (n64_list_microcode(program) && c_used_macro(program->code, "gsMCRunTask"))
        build_error(build, entry,
                    "only the built-in F3DEX2 and S2DEX2 know gMCRunTask, and this sketch has its "
                    "own; call mc_run_task");
}

// A real SDK has every other header.
static void export_board_header(Build *build) {
    const File *header = build_find_file(build, nullptr, STR("microcade.h"));
    if (header->is_sdk)
        build_add_export(build, header->name, header->text.chars, header->text.length);
}

static void compile(Build *build, N64Program *program, const CTarget *target, FileList files) {
    const CProgram *code = program->code = c_compile(build, target, files);
    if (!code) return;
    program->init = c_find_function(code, "init");
    program->draw = c_find_function(code, "draw");
    program->scene = c_find_variable(code, "scene");
    program->starts_in_2d = starts_in_2d(code);
    check_entries(build, program, files.items[0]);
    if (!build_failed(build)) check_replacements(build, program);
    export_c_sources(build);
    export_board_header(build);
}

void n64_build(Build *build) {
    const FileList files = build_files_ending(build, STR(".c"));
    N64Program *program = NEW(build->kept, N64Program);
    CTarget target = plain_target;
    Microcodes *microcodes = prepare_microcodes(build, program, &target, files.count);
    if (files.count) compile(build, program, &target, files);
    else if (!program->microcode_count && !build_failed(build))
        build_error(build, (Position){}, "an N64 sketch needs a .c file or an .rsp file");
    finish_microcodes(microcodes);
    build->program->details = program;
}
