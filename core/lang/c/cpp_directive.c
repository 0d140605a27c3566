// Directives other than #define: includes, conditionals and pragmas.
#include "lang/c/cpp.h"
#include "lang/c/hints.h"
#include "lang/c/literal.h"
#include "lang/strays.h"

enum { INCLUDE_DEPTH_LIMIT = 64 };

// The tokens after a directive's word.
typedef struct {
    const Token *directive, *tokens;
    uint32_t count;
    const File *file;
} Line;

void cpp_push_tokens(Cpp *cpp, Tokens tokens, const File *file) {
    const Token *end = tokens.items + tokens.count - 1;
    if (!cpp->sources.count)
        cpp->end.site.position = (tokens.count > 1 ? end - 1 : end)->site.position;
    LIST_PUSH(cpp->build->scratch, cpp->sources,
              (Source){tokens.items, end, file, .conditions = cpp->conditions.count});
}

void cpp_push_file(Cpp *cpp, const File *file) {
    Tokens *tokens = &cpp->shared->file_tokens[file->id];
    if (!tokens->count) *tokens = lex_file(cpp->build, file, cpp->dialect);
    cpp_push_tokens(cpp, *tokens, file);
}

void cpp_push_text(Cpp *cpp, const char *text) {
    Build *build = cpp->build;
    if (text)
        cpp_push_tokens(cpp, lex(build, build->scratch, str_from(text), 0, cpp->dialect),
                        build_file(build, 0));
}

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_NAME && strcmp(token->name->text.chars, word) == 0;
}

static Str line_text(Cpp *cpp, const Token *tokens, uint32_t count) {
    Text text = {.arena = cpp->build->scratch};
    tokens_text(&text, tokens, count);
    return text_str(&text);
}

// "path" or <path>, with its marks, or nothing.
static Str include_path(Cpp *cpp, Line line) {
    const bool is_plain = line.count && line.tokens->kind != TOKEN_NAME;
    const Tokens expanded = cpp_expand_all(cpp, line.tokens, is_plain ? 0 : line.count);
    const Str text = is_plain ? line_text(cpp, line.tokens, line.count)
                              : line_text(cpp, expanded.items, expanded.count);
    cpp_release(cpp, expanded);
    if (text.chars[0] != '"' && text.chars[0] != '<') return STR("");
    const char *end = strchr(text.chars + 1, text.chars[0] == '"' ? '"' : '>');
    return str_slice(text, 0, end ? (uint32_t)(end + 1 - text.chars) : 0);
}

// Our own files never get a namesake of the sketch's, and <math.h> is ours even if "math.h" is not.
static const File *find_include(Cpp *cpp, const File *from, Str path, bool is_angled) {
    const bool prefers_ours = !cpp->dialect.is_assembly && (is_angled || from->is_sdk);
    const File *ours = prefers_ours ? build_find_sdk_file(cpp->build, path) : nullptr;
    return ours ? ours : build_find_file(cpp->build, from, path);
}

static void include(Cpp *cpp, Line line) {
    Build *build = cpp->build;
    const Site site = (line.count ? line.tokens : line.directive)->site;
    const Str marked = include_path(cpp, line);
    const Str path = marked.length ? str_slice(marked, 1, marked.length - 1) : marked;
    const File *file =
        path.length ? find_include(cpp, line.file, path, *marked.chars == '<') : nullptr;
    if (!file) {
        if (path.length)
            error_at(build, site, "there is no file `%.*s`%s", STR_ARG(path),
                     suggest_include(build, path));
        else if (!line.count || !report_stray(build, line.tokens))
            error_at(build, site, "#include needs \"a file\" or <a file>");
        // Whatever the file would have declared would only bring more errors.
        cpp->has_given_up = true;
        return;
    }
    cpp_spend(cpp, site, path.length + cpp->included_once.count);
    for (uint32_t i = 0; i < cpp->included_once.count; i++)
        if (cpp->included_once.items[i] == file) return;
    if (cpp->sources.count > INCLUDE_DEPTH_LIMIT)
        cpp_give_up(cpp, site, "the depth of includes", INCLUDE_DEPTH_LIMIT);
    cpp_push_file(cpp, file);
    cpp_spend(cpp, site, cpp->shared->file_tokens[file->id].count);
}

static bool starts_condition(const Token *word) {
    return is_word(word, "if") || is_word(word, "ifdef") || is_word(word, "ifndef");
}

// Stops at the #elif, #else or #endif that ends the group.
static void skip_group(Cpp *cpp) {
    Source *source = &cpp->sources.items[cpp->sources.count - 1];
    for (uint32_t depth = 0; source->at < source->end;) {
        const Token *at = source->at, *word = at + 1;
        if (at->kind == TOKEN_DIRECTIVE && at->span > 1) {
            const bool ends = is_word(word, "endif");
            if (!depth && (ends || is_word(word, "else") || is_word(word, "elif"))) return;
            depth += starts_condition(word) - ends;
        }
        source->at += at->kind == TOKEN_DIRECTIVE ? at->span : 1;
    }
}

static const Name *macro_name(Cpp *cpp, Line line) {
    if (line.count > 1 && find_stray(token_text(line.tokens + 1), 0).length)
        report_stray(cpp->build, line.tokens + 1);
    if (line.count && line.tokens->kind == TOKEN_NAME) return line.tokens->name;
    if (line.count && report_stray(cpp->build, line.tokens)) return nullptr;
    error_at(cpp->build, line.directive->site, "#%s needs the name of a macro",
             line.directive[1].name->text.chars);
    return nullptr;
}

static void open_condition(Cpp *cpp, Line line) {
    const Token *word = line.directive + 1;
    bool holds;
    if (is_word(word, "if")) {
        holds = cpp_condition(cpp, line.directive);
    } else {
        const Name *name = macro_name(cpp, line);
        holds = name && !cpp_find_macro(cpp, name) == is_word(word, "ifndef");
    }
    LIST_PUSH(cpp->build->scratch, cpp->conditions, (Condition){line.directive->site, holds});
    if (!holds) skip_group(cpp);
}

static void continue_condition(Cpp *cpp, Line line) {
    const Token *word = line.directive + 1;
    if (cpp->conditions.count == cpp->sources.items[cpp->sources.count - 1].conditions) {
        error_at(cpp->build, line.directive->site, "this #%s has no #if", word->name->text.chars);
        return;
    }
    if (is_word(word, "endif")) {
        cpp->conditions.count--;
        return;
    }
    Condition *condition = &cpp->conditions.items[cpp->conditions.count - 1];
    if (condition->has_else)
        error_at(cpp->build, line.directive->site, "#%s cannot follow #else",
                 word->name->text.chars);
    condition->has_else = is_word(word, "else");
    if (!condition->was_taken && (condition->has_else || cpp_condition(cpp, line.directive)))
        condition->was_taken = true;
    else skip_group(cpp);
}

void cpp_close_conditions(Cpp *cpp, uint32_t remaining) {
    while (cpp->conditions.count > remaining)
        error_at(cpp->build, cpp->conditions.items[--cpp->conditions.count].site,
                 "this #if has no #endif");
}

static void define(Cpp *cpp, Line line) {
    cpp_define(cpp, (Token *)line.directive, line.file->is_sdk && !cpp->dialect.is_assembly);
}

static void undefine(Cpp *cpp, Line line) {
    const Name *name = macro_name(cpp, line);
    if (name) cpp_set_macro(cpp, name, nullptr);
}

static void complain(Cpp *cpp, Line line) {
    const Str text = line_text(cpp, line.directive + 1, line.count + 1);
    (is_word(line.directive + 1, "error") ? error_at : warning_at)(cpp->build, line.directive->site,
                                                                   "#%s", text.chars);
}

Renumbering cpp_renumbering(Cpp *cpp, Position position) {
    for (uint32_t i = cpp->renumberings.count; i-- && cpp_spend(cpp, (Site){position}, 1);) {
        const Renumbering *known = &cpp->renumberings.items[i];
        if (known->after.file == position.file && known->after.line < position.line) return *known;
    }
    return (Renumbering){};
}

// Only __LINE__ and __FILE__ follow it: messages keep to the lines that the editor shows.
static void set_line(Cpp *cpp, Line line) {
    const Tokens tokens = cpp_expand_all(cpp, line.tokens, line.count);
    const Position here = line.directive->site.position;
    if (tokens.count && tokens.items->kind == TOKEN_NUMBER) {
        const uint32_t shift = read_number(cpp->build, tokens.items).value.u32 - here.line - 1;
        const Str name =
            tokens.count > 1 ? token_text(tokens.items + 1) : cpp_renumbering(cpp, here).file_name;
        LIST_PUSH(cpp->build->scratch, cpp->renumberings, (Renumbering){here, shift, name});
    } else {
        error_at(cpp->build, line.directive->site, "#line needs a number");
    }
    cpp_release(cpp, tokens);
}

// pack ( [push | pop] [,] [NUMBER] )
static void pack(Cpp *cpp, Line line) {
    for (const Token *at = line.tokens + 1; at < line.tokens + line.count; at++) {
        if (is_word(at, "push")) LIST_PUSH(cpp->build->scratch, cpp->pushed_packings, cpp->packing);
        if (is_word(at, "pop") && cpp->pushed_packings.count)
            cpp->packing = cpp->pushed_packings.items[--cpp->pushed_packings.count];
        if (at->kind == ')' && at[-1].kind == '(') cpp->packing = 0;
        if (at->kind != TOKEN_NUMBER) continue;
        const uint32_t packing = read_number(cpp->build, at).value.u32;
        if (packing <= 16 && !(packing & (packing - 1))) cpp->packing = packing;
        else error_at(cpp->build, at->site, "#pragma pack takes 1, 2, 4, 8 or 16");
    }
}

static void push_or_pop_macro(Cpp *cpp, const Token *quoted, bool pushes) {
    const Name *name = intern(cpp->build, str_slice(token_text(quoted), 1, quoted->length - 1));
    const Definition *now = cpp_find_macro(cpp, name);
    if (pushes)
        LIST_PUSH(cpp->build->scratch, cpp->pushed_macros,
                  (PushedMacro){name, now ? now->macro : nullptr});
    cpp_spend(cpp, quoted->site, cpp->pushed_macros.count);
    for (uint32_t i = cpp->pushed_macros.count; !pushes && i--;) {
        PushedMacro *pushed = &cpp->pushed_macros.items[i];
        if (pushed->name != name) continue;
        cpp_set_macro(cpp, name, pushed->macro);
        pushed->name = nullptr;
        return;
    }
}

static void pragma(Cpp *cpp, Line line) {
    if (!line.count) return;
    if (is_word(line.tokens, "once")) LIST_PUSH(cpp->build->scratch, cpp->included_once, line.file);
    if (is_word(line.tokens, "pack")) pack(cpp, line);
    const bool pushes = is_word(line.tokens, "push_macro");
    if ((pushes || is_word(line.tokens, "pop_macro")) && line.count == 4 &&
        line.tokens[2].kind == TOKEN_STRING &&
        !memchr(line.tokens[2].chars, ' ', line.tokens[2].length))
        push_or_pop_macro(cpp, line.tokens + 2, pushes);
}

static const struct {
    const char *word;
    void (*obey)(Cpp *cpp, Line line);
} directives[] = {
    {"define", define},           {"include", include},          {"if", open_condition},
    {"ifdef", open_condition},    {"ifndef", open_condition},    {"elif", continue_condition},
    {"else", continue_condition}, {"endif", continue_condition}, {"undef", undefine},
    {"error", complain},          {"warning", complain},         {"line", set_line},
    {"pragma", pragma},
};

bool cpp_directive(Cpp *cpp) {
    Source *source = &cpp->sources.items[cpp->sources.count - 1];
    const Token *directive = source->at, *word = directive + 1;
    // In assembly, "# if it is odd" and "# else add one" are comments.
    const bool is_prose =
        cpp->dialect.is_assembly && word->after_space &&
        (directive->site.position.column > 1 || is_word(word, "line") || is_word(word, "error")) &&
        !is_word(word, "define") && cpp->conditions.count == source->conditions;
    for (size_t i = 0; directive->span > 1 && !is_prose && i < COUNT_OF(directives); i++) {
        if (!is_word(word, directives[i].word)) continue;
        source->at += directive->span;
        directives[i].obey(cpp, (Line){directive, word + 1, directive->span - 2, source->file});
        return true;
    }
    if (cpp->dialect.is_assembly) return false;
    source->at += directive->span;
    if (directive->span == 1 || word->kind == TOKEN_NUMBER) return true;
    if (report_stray(cpp->build, word)) return true;
    Suggestion nearest = {token_text(word)};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        suggestion_offer(&nearest, str_from(directives[i].word));
    error_at(cpp->build, word->site, "there is no directive #%.*s%s", STR_ARG(token_text(word)),
             did_you_mean(cpp->build->scratch, &nearest));
    return true;
}
