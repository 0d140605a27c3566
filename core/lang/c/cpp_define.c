// #define, and the macros that the preprocessor has from the start.
#include "lang/c/cpp.h"
#include "lang/c/hints.h"
#include "lang/strays.h"

enum { PARAMETER_LIMIT = 256 };

typedef struct {
    const Name *names[PARAMETER_LIMIT];
} Parameters;

void cpp_set_macro(Cpp *cpp, const Name *name, const Macro *macro) {
    Meaning *meaning = cpp_meaning(cpp, name);
    Definition *definition = NEW(cpp->build->scratch, Definition);
    *definition = (Definition){macro, meaning->definition, ++cpp->time};
    meaning->definition = definition;
}

// ( [NAME {, NAME}] [[,] ...] ). Returns the token after them, or nullptr after an error.
static const Token *read_parameters(Cpp *cpp, const Token *at, const Token *end, Macro *macro,
                                    Parameters *parameters) {
    const Site site = at[-1].site;
    macro->takes_arguments = true;
    if (at + 1 < end && at[1].kind == ')') return at + 2;
    while (++at < end && macro->parameter_count < PARAMETER_LIMIT) {
        if (at->kind != TOKEN_NAME && at->kind != TOKEN_ELLIPSIS) break;
        parameters->names[macro->parameter_count++] =
            at->kind == TOKEN_NAME ? at++->name : intern(cpp->build, STR("__VA_ARGS__"));
        macro->is_variadic = at < end && at->kind == TOKEN_ELLIPSIS;
        at += macro->is_variadic;
        if (at < end && at->kind == ')') return at + 1;
        if (at == end || at->kind != ',' || macro->is_variadic) break;
    }
    if (at == end || !report_stray(cpp->build, at))
        error_at(cpp->build, site, "a macro's parameters must be names, as in (a, b)");
    return nullptr;
}

static const char *fault_in_body(const Cpp *cpp, const Macro *macro) {
    for (uint32_t i = 0; i < macro->length; i++) {
        const bool is_last = i + 1 == macro->length;
        if (macro->body[i].kind == TOKEN_PASTE && (!i || is_last))
            return "## needs a token on each side";
        if (macro->body[i].kind == '#' && macro->takes_arguments && !cpp->dialect.is_assembly &&
            (is_last || macro->body[i + 1].kind != TOKEN_PARAMETER))
            return "# must be followed by a parameter of the macro";
    }
    return nullptr;
}

static const Macro *read_macro(Cpp *cpp, const Token *directive, Arena *arena) {
    const Token *name = directive + 2, *end = directive + directive->span, *at = name + 1;
    if (name >= end || name->kind != TOKEN_NAME) {
        if (name >= end || !report_stray(cpp->build, name))
            error_at(cpp->build, directive->site, "#define needs a name");
        return nullptr;
    }
    Macro macro = {name->name, name->site.position.file};
    Parameters parameters;
    if (at < end && at->kind == '(' && !at->after_space)
        at = read_parameters(cpp, at, end, &macro, &parameters);
    else if (at < end && !at->after_space && find_stray(token_text(at), 0).length)
        report_stray(cpp->build, at);
    if (!at) return nullptr;
    if (at < end && end[-1].kind == TOKEN_OTHER && end[-1].chars[0] == cpp->dialect.comment) end--;
    macro.length = (uint32_t)(end - at);
    Token *body = arena_copy(arena, at, macro.length * sizeof *at);
    for (Token *token = body; token < body + macro.length; token++)
        for (uint32_t i = 0; token->kind == TOKEN_NAME && i < macro.parameter_count; i++)
            if (token->name == parameters.names[i]) {
                token->kind = TOKEN_PARAMETER;
                token->parameter = i;
            }
    macro.body = body;
    for (uint32_t i = 0; macro.is_variadic && i < macro.length; i++)
        macro.has_optional_part |= str_equal(token_text(&body[i]), STR("__VA_OPT__"));
    const char *fault = fault_in_body(cpp, &macro);
    if (fault) error_at(cpp->build, name->site, "%s", fault);
    return fault ? nullptr : arena_copy(arena, &macro, sizeof macro);
}

static bool same_macro(const Macro *a, const Macro *b) {
    if (a->length != b->length || a->parameter_count != b->parameter_count) return false;
    for (uint32_t i = 0; i < a->length; i++)
        if (!str_equal(token_text(&a->body[i]), token_text(&b->body[i]))) return false;
    return true;
}

void cpp_define(Cpp *cpp, Token *directive, bool may_save) {
    Build *build = cpp->build;
    const Macro *macro = directive->defined;
    if (!macro)
        macro = read_macro(cpp, directive, may_save ? &build->cache->arena : build->scratch);
    if (!macro) return;
    if (may_save) directive->defined = macro;
    const Definition *old = may_save ? nullptr : cpp_find_macro(cpp, macro->name);
    const File *old_file = old && old->macro->file ? build_file(build, old->macro->file) : nullptr;
    if (old_file && !old_file->is_sdk && !same_macro(old->macro, macro))
        warning_at(build, directive[2].site, "`%s` is defined again, differently; #undef it first",
                   macro->name->text.chars);
    cpp_set_macro(cpp, macro->name, macro);
}

static Str compute_line(Cpp *cpp, Position position) {
    return str_format(cpp->build->scratch, "%u",
                      position.line + cpp_renumbering(cpp, position).shift);
}

static Str compute_file(Cpp *cpp, Position position) {
    const Str given = cpp_renumbering(cpp, position).file_name;
    if (given.length) return given;
    return str_format(cpp->build->scratch, "\"%s\"",
                      build_file(cpp->build, position.file)->name.chars);
}

static Str compute_counter(Cpp *cpp, Position) {
    return str_format(cpp->build->scratch, "%u", cpp->counter++);
}

static void add_computed(Cpp *cpp, const char *text, Str (*compute)(Cpp *, Position)) {
    Macro *macro = NEW(cpp->build->scratch, Macro);
    *macro = (Macro){intern(cpp->build, str_from(text)), .compute = compute};
    cpp_set_macro(cpp, macro->name, macro);
}

void cpp_start(Cpp *cpp, Build *build, CppShared *shared, Dialect dialect) {
    *cpp = (Cpp){build, shared, dialect, .as_of = UINT32_MAX, .end.starts_line = true};
    if (!shared->file_tokens)
        shared->file_tokens = NEW_ARRAY(build->scratch, Tokens, build->program->files.count);
    add_computed(cpp, "__LINE__", compute_line);
    add_computed(cpp, "__FILE__", compute_file);
    add_computed(cpp, "__COUNTER__", compute_counter);
}
