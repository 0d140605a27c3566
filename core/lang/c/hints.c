#include "lang/c/hints.h"

enum { LONGEST_NAME = 64 };

// Edits cost 2, with a swap of neighbours as one edit. A change of case costs next to nothing.
static uint32_t edit_distance(Str a, Str b) {
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (uint32_t i = 0; i <= a.length; i++)
        for (uint32_t j = 0; j <= b.length; j++) {
            int best = (int)(2 * (i + j));
            if (i && j) {
                const char x = ascii_lower(a.chars[i - 1]), y = ascii_lower(b.chars[j - 1]);
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 2;
                best = MIN(best, cost[i - 1][j - 1] + (x == y ? 0 : 2));
                if (i > 1 && j > 1 && x == ascii_lower(b.chars[j - 2]) &&
                    y == ascii_lower(a.chars[i - 2]))
                    best = MIN(best, cost[i - 2][j - 2] + 2);
            }
            cost[i][j] = (uint8_t)best;
        }
    return cost[a.length][b.length];
}

Nearest nearest_start(Str written) {
    return (Nearest){written, .distance = 2 * MIN(written.length / 3, 3)};
}

void nearest_try(Nearest *nearest, Str candidate) {
    const Str written = nearest->written;
    const uint32_t longer = MAX(written.length, candidate.length);
    const uint32_t gap = longer - MIN(written.length, candidate.length);
    if (longer > LONGEST_NAME || 2 * gap > nearest->distance || str_equal(written, candidate))
        return;
    const uint32_t distance = edit_distance(written, candidate);
    // Ties go by spelling, since the order of candidates depends on the cache.
    const bool wins_tie = !nearest->best.length || strcmp(candidate.chars, nearest->best.chars) < 0;
    if (distance < nearest->distance || (distance == nearest->distance && wins_tie))
        *nearest = (Nearest){written, candidate, distance};
}

const char *nearest_hint(Build *build, const Nearest *nearest) {
    if (!nearest->best.length) return "";
    return str_format(build->scratch, "; did you mean '%s'?", nearest->best.chars).chars;
}

const char *suggest_file(Build *build, Str path) {
    static const char *const hosted[] = {"time.h", "signal.h", "threads.h", "pthread.h",
                                         "locale.h"};
    for (size_t i = 0; i < COUNT_OF(hosted); i++)
        if (str_equal(path, str_from(hosted[i])))
            return "; a sketch has no operating system, and gives the same result on every run";
    Nearest nearest = nearest_start(path);
    nearest.distance = MIN(nearest.distance, 4);
    for (uint32_t id = 1; id < build->program->files.count; id++)
        nearest_try(&nearest, build_file(build, id)->name);
    return nearest_hint(build, &nearest);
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

const char *suggest_header(Build *build, const CTarget *target, const Name *name) {
    for (uint32_t id = 1; id < build->program->files.count; id++) {
        const File *file = build_file(build, id);
        if (!file->is_sdk || !str_ends_with_any_case(file->name, STR(".h")) ||
            !strstr(file->text.chars, name->text.chars) ||
            !declares(lex_file(build, file, (Dialect){0}), name))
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
    Nearest nearest = nearest_start(name->text);
#define X(kind, text) text,
    static const char *const keywords[] = {C_KEYWORDS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(keywords); i++) nearest_try(&nearest, str_from(keywords[i]));
    for (uint32_t page = 0; page < cpp->meaning_pages.count; page++)
        for (uint32_t i = 0; cpp->meaning_pages.items[page] && i < MEANING_PAGE; i++) {
            const Meaning *meaning = &cpp->meaning_pages.items[page][i];
            if (meaning->bindings[0] || meaning->sdk_bindings[0] ||
                (meaning->definition && meaning->definition->macro))
                nearest_try(&nearest, meaning->name->text);
        }
    return nearest_hint(cpp->build, &nearest);
}

typedef struct {
    uint16_t first, last;
    char plain;
    const char *name;
} Lookalike;

static const Lookalike *find_lookalike(uint32_t code) {
    static const Lookalike lookalikes[] = {
        {0x2018, 0x201b, '\'', "a curly quote"},
        {0x201c, 0x201f, '"', "a curly quote"},
        {0x2212, 0x2212, '-', "a Unicode minus"},
        {0x2010, 0x2015, '-', "a dash"},
        {0xd7, 0xd7, '*', "a multiplication sign"},
        {0xf7, 0xf7, '/', "a division sign"},
        {0xff1b, 0xff1b, ';', "a full-width semicolon"},
        {0xff0c, 0xff0c, ',', "a full-width comma"},
        {0xff08, 0xff08, '(', "a full-width parenthesis"},
        {0xff09, 0xff09, ')', "a full-width parenthesis"},
    };
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (code >= lookalikes[i].first && code <= lookalikes[i].last) return &lookalikes[i];
    return NULL;
}

char stray_lookalike(const Token *token) {
    Str text = token_text(token);
    const Lookalike *lookalike = find_lookalike(take_character(&text));
    return lookalike ? lookalike->plain : '\0';
}

bool report_stray(Build *build, const Token *token) {
    if (token->kind != TOKEN_OTHER) return false;
    const Str text = token_text(token);
    Str rest = text;
    const uint32_t code = take_character(&rest);
    const Lookalike *lookalike = find_lookalike(code);
    if (lookalike)
        error_at(build, token->site, "%.*s is %s (U+%04X); type %c in its place", STR_ARG(text),
                 lookalike->name, code, lookalike->plain);
    else if (code == '"' || code == '\'')
        error_at(build, token->site, "this %c has no closing %c on its line", (int)code, (int)code);
    else if (code > ' ' && code < 127)
        error_at(build, token->site, "C has no '%c' here", (int)code);
    else error_at(build, token->site, "C has no character U+%04X; delete it", code);
    return true;
}
