// Runs the passes, and answers questions about the program.
#include "lang/c/compiler.h"

static void list_libraries(Compiler *compiler) {
    Build *build = compiler->build;
    for (const char *const *name = compiler->target->libraries; name && *name; name++)
        LIST_PUSH(compiler->arena, compiler->unread_libraries,
                  build_find_sdk_file(build, str_from(*name)));
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = build_file(build, id);
        if (file->is_sdk && str_starts_with(file->name, STR("libc/")))
            LIST_PUSH(compiler->arena, compiler->unread_libraries, file);
    }
}

static bool may_name_c_file(Str text) {
    for (const char *dot = text.chars; (dot = strchr(dot, '.')); dot++)
        if (ascii_lower(dot[1]) == 'c' && (dot[2] == '"' || dot[2] == '>')) return true;
    return false;
}

// By id, whether any of the files has an #include that names it.
static const bool *find_named_files(Compiler *compiler, FileList files) {
    Build *build = compiler->build;
    bool *is_named = NEW_ARRAY(compiler->arena, bool, build->program->files.count);
    for (uint32_t i = 0; i < files.count; i++) {
        const File *file = files.items[i];
        if (!may_name_c_file(file->text)) continue;
        for (const Token *at = lex_file(build, file, (Dialect){}).items; at->kind; at++) {
            if (at->kind != TOKEN_DIRECTIVE || at->span < 3) continue;
            if (at[2].kind != TOKEN_STRING && at[2].kind != '<') continue;
            Text path = {.arena = compiler->arena};
            tokens_text(&path, at + 2, at->span - 2);
            if (path.length < 2) continue;
            const File *named =
                build_find_file(build, file, str_slice(text_str(&path), 1, path.length - 1));
            if (named) is_named[named->id] = true;
        }
    }
    return is_named;
}

// A .c file that another includes, such as the texels of a picture, is not compiled by itself too.
static void parse_files(Compiler *compiler, FileList files) {
    FileList sources = build_files_ending(compiler->build, STR(".h"));
    for (uint32_t i = 0; i < files.count; i++) LIST_PUSH(compiler->arena, sources, files.items[i]);
    const bool *is_named = find_named_files(compiler, sources);
    for (uint32_t i = 0; i < 2 * files.count && !compiler->has_given_up; i++) {
        const File *file = files.items[i % files.count];
        const Tokens *read = compiler->cpp.file_tokens;
        if (is_named[file->id] == (i >= files.count) && !(read && read[file->id].count))
            parse_unit(compiler, file);
    }
}

static void add_symbol(Compiler *compiler, Object *object) {
    Build *build = compiler->build;
    CProgram *program = compiler->program;
    CSymbol symbol = {str_copy(build->kept, object->name->text), object->site.position,
                      address_of_object(compiler, object, object->site)};
    if (is_function(object)) {
        symbol.parameter_count = object->type->signature->parameters.count;
        symbol.returns_value = object->type->base->kind != TYPE_VOID;
        LIST_PUSH(build->kept, program->functions, symbol);
        return;
    }
    symbol.size = object_size(object);
    LIST_PUSH(build->kept, program->variables, symbol);
    if (object->is_sdk) return;
    add_debug_variable(compiler, object, 0);
    build_add_symbol(build, (Symbol){symbol.name, compiler->target->memory,
                                     symbol.address - program->base, symbol.size, symbol.position});
}

static void add_names(Compiler *compiler) {
    Arena *kept = compiler->build->kept;
    CProgram *program = compiler->program;
    for (uint32_t i = 0; i < compiler->definitions.count; i++)
        if (compiler->definitions.items[i]->is_placed)
            add_symbol(compiler, compiler->definitions.items[i]);
    for (uint32_t i = 0; i < compiler->placed.count; i++) {
        Object *object = compiler->placed.items[i];
        if (!object->is_sdk || !object->name) continue;
        if (!object->native && str_starts_with(object->name->text, STR("__microcade_")))
            add_symbol(compiler, object);
    }
    for (uint32_t i = 0; i < compiler->cpp.used_macros.count; i++) {
        const Macro *macro = compiler->cpp.used_macros.items[i];
        const File *file = build_file(compiler->build, macro->file);
        LIST_PUSH(
            kept, program->used_macros,
            (UsedMacro){str_copy(kept, macro->name->text), file->is_sdk ? file->name : STR("")});
    }
}

const CProgram *c_compile(Build *build, const CTarget *target, FileList files) {
    CProgram *program = NEW(build->kept, CProgram);
    *program = (CProgram){target->big_endian, target->base, target->alias_bits};
    Arena *arena = build->scratch;
    Compiler compiler = {build,
                         arena,
                         target,
                         program,
                         .externals.arena = arena,
                         .natives.arena = arena,
                         .not_in_library.arena = arena,
                         .debug_types.arena = arena,
                         .data_end = target->start};
    list_libraries(&compiler);
    // The first instruction stands for the call from outside.
    LIST_PUSH(build->kept, program->code, (Instruction){OP_CALL});
    parse_files(&compiler, files);
    link_program(&compiler);
    if (build_failed(build)) return nullptr;
    add_names(&compiler);
    build->reading = (Position){};
    const uint32_t data_end = target->base + align_up(compiler.data_end, STACK_ALIGNMENT),
                   end = target->base + target->end;
    program->stack_start = target->heap_is_last ? data_end : end - target->stack_size;
    program->stack_end = program->stack_start + target->stack_size;
    program->heap_start = target->heap_is_last ? program->stack_end : data_end;
    program->heap_end = target->heap_is_last ? end : program->stack_start;
    return program;
}

static const CSymbol *find_symbol(CSymbols symbols, const char *name) {
    for (uint32_t i = 0; i < symbols.count; i++)
        if (str_equal(symbols.items[i].name, str_from(name))) return &symbols.items[i];
    return nullptr;
}

const CSymbol *c_find_function(const CProgram *program, const char *name) {
    return find_symbol(program->functions, name);
}

const CSymbol *c_find_variable(const CProgram *program, const char *name) {
    return find_symbol(program->variables, name);
}

uint32_t c_memory_needed(const CProgram *program) {
    return program->stack_end - program->base;
}

bool c_used_macro(const CProgram *program, const char *name) {
    for (uint32_t i = 0; i < program->used_macros.count; i++)
        if (str_equal(program->used_macros.items[i].name, str_from(name))) return true;
    return false;
}

bool c_used_macro_of(const CProgram *program, const char *header, const char *prefix) {
    for (uint32_t i = 0; i < program->used_macros.count; i++) {
        const UsedMacro *macro = &program->used_macros.items[i];
        if (str_equal(macro->header, str_from(header)) &&
            str_starts_with(macro->name, str_from(prefix)))
            return true;
    }
    return false;
}
