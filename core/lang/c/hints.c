#include "lang/c/hints.h"

#include "lang/strays.h"

const char *suggest_include(Build *build, Str path) {
    static const char *const hosted[] = {"time.h", "signal.h", "threads.h", "pthread.h",
                                         "locale.h"};
    for (size_t i = 0; i < COUNT_OF(hosted); i++)
        if (str_equal(path, str_from(hosted[i])))
            return "; a sketch has no operating system, and gives the same result on every run";
    return suggest_file(build, path);
}

// Whether a header defines the name as a macro, or has it at the end of a declaration's specifiers.
static bool declares(Tokens tokens, const Name *name) {
    uint32_t depth = 0;
    bool in_enum = false;
    for (const Token *at = tokens.items; at->kind; at++) {
        if (at->kind == TOKEN_DIRECTIVE) {
            if (at->span > 2 && at[2].name == name && str_equal(token_text(at + 1), STR("define")))
                return true;
            at += at->span - 1;
        } else if (at->kind == TOKEN_NAME) {
            in_enum |= at->name->keyword == KEYWORD_ENUM;
            if (at->name == name && depth <= in_enum && at[1].kind != TOKEN_NAME &&
                at[1].kind != '*')
                return true;
        } else {
            depth += (at->kind == '(' || at->kind == '{') - (at->kind == ')' || at->kind == '}');
            in_enum &= at->kind != ';';
        }
    }
    return false;
}

static const char *suggest_header(Build *build, const CTarget *target, const Name *name) {
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = build_file(build, id);
        if (!file->is_sdk || !str_ends_with_any_case(file->name, STR(".h")) ||
            !strstr(file->text.chars, name->text.chars) ||
            !declares(lex_file(build, file, (Dialect){}), name))
            continue;
        const bool is_inner =
            strchr(file->name.chars, '/') && !str_starts_with(file->name, STR("sys/"));
        return str_format(build->scratch, "; add #include <%s>",
                          is_inner && target->main_header ? target->main_header : file->name.chars)
            .chars;
    }
    return "";
}

const char *suggest_name(Cpp *cpp, const CTarget *target, const Name *name) {
    if (cpp->shared->hints++ >= 2 * DIAGNOSTIC_LIMIT) return "";
    const Definition *macro = cpp_find_macro(cpp, name);
    if (macro) return macro->macro->takes_arguments ? "; it is a macro that needs (arguments)" : "";
    const char *header = suggest_header(cpp->build, target, name);
    if (*header) return header;
    Suggestion nearest = {name->text};
#define X(kind, text) text,
    static const char *const keywords[] = {C_KEYWORDS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&nearest, str_from(keywords[i]));
    for (uint32_t page = 0; page < cpp->meaning_pages.count; page++)
        for (uint32_t i = 0; cpp->meaning_pages.items[page] && i < MEANING_PAGE; i++) {
            const Meaning *meaning = &cpp->meaning_pages.items[page][i];
            if (meaning->bindings[0] || meaning->sdk_bindings[0] ||
                (meaning->definition && meaning->definition->macro))
                suggestion_offer(&nearest, meaning->name->text);
        }
    return did_you_mean(cpp->build->scratch, &nearest);
}

bool report_stray(Build *build, const Token *token) {
    if (token->kind != TOKEN_OTHER) return false;
    const Str text = token_text(token);
    Str rest = text;
    const uint32_t code = str_take_character(&rest);
    if (find_stray(text, 0).length)
        error_at(build, token->site, "%s", stray_message(build->scratch, text));
    else if (code == '"' || code == '\'')
        error_at(build, token->site, "this %c has no closing %c on its line", (int)code, (int)code);
    else if (code > ' ' && code < 127)
        error_at(build, token->site, "C has no `%c` here", (int)code);
    else error_at(build, token->site, "C has no character U+%04X; delete it", code);
    return true;
}
