// The token stream, and macro expansion. A macro is switched off while its expansion is being read.
#include "lang/c/cpp.h"

enum { WORK_LIMIT = BUDGET(20000000), NESTING_LIMIT = 200, LONG_TOKEN = 32 };

// An argument is a range of the call's tokens. It is expanded when that is first needed.
typedef struct {
    uint32_t start, count;
    Tokens expanded;
    bool is_expanded;
} Argument;

typedef struct {
    const Macro *macro;
    Site site;
    Tokens tokens, result;
    LIST(Argument) arguments;
} Call;

Meaning *cpp_meaning(Cpp *cpp, const Name *name) {
    const uint32_t number = name->number / MEANING_PAGE;
    while (cpp->meaning_pages.count <= number)
        LIST_PUSH(cpp->build->scratch, cpp->meaning_pages, nullptr);
    Meaning **page = &cpp->meaning_pages.items[number];
    if (!*page) *page = NEW_ARRAY(cpp->build->scratch, Meaning, MEANING_PAGE);
    Meaning *meaning = *page + name->number % MEANING_PAGE;
    meaning->name = name;
    return meaning;
}

Definition *cpp_find_macro(Cpp *cpp, const Name *name) {
    const uint32_t number = name->number / MEANING_PAGE;
    const Meaning *page =
        number < cpp->meaning_pages.count ? cpp->meaning_pages.items[number] : nullptr;
    Definition *definition = page ? page[name->number % MEANING_PAGE].definition : nullptr;
    while (definition && definition->time > cpp->as_of) definition = definition->earlier;
    return definition && definition->macro ? definition : nullptr;
}

void cpp_give_up(Cpp *cpp, Site site, const char *what, uint32_t limit) {
    if (!cpp->has_given_up) error_at(cpp->build, site, "%s passes the limit of %u", what, limit);
    cpp->has_given_up = true;
}

bool cpp_spend(Cpp *cpp, Site site, uint32_t work) {
    cpp->shared->work += work;
    if (cpp->shared->work > WORK_LIMIT)
        cpp_give_up(cpp, site, "the number of tokens from macros and includes", WORK_LIMIT);
    return !cpp->has_given_up;
}

static Tokens take_buffer(Cpp *cpp) {
    CppShared *shared = cpp->shared;
    if (!shared->spare_buffers.count) return (Tokens){};
    return shared->spare_buffers.items[--shared->spare_buffers.count];
}

void cpp_release(Cpp *cpp, Tokens buffer) {
    buffer.count = 0;
    if (buffer.capacity) LIST_PUSH(cpp->build->scratch, cpp->shared->spare_buffers, buffer);
}

static void append(Cpp *cpp, Tokens *list, const Token *tokens, uint32_t count) {
    if (!count) return;
    while (list->capacity - list->count < count)
        list->items =
            arena_grow_list(cpp->build->scratch, list->items, &list->capacity, sizeof(Token));
    for (Token *to = list->items + list->count, *end = to + count; to < end;) *to++ = *tokens++;
    list->count += count;
}

static Source *innermost(Cpp *cpp) {
    return &cpp->sources.items[cpp->sources.count - 1];
}

static void pop_source(Cpp *cpp) {
    const Source *source = &cpp->sources.items[--cpp->sources.count];
    if (source->definition) source->definition->is_expanding = false;
    if (source->file) cpp_close_conditions(cpp, source->conditions);
    cpp_release(cpp, source->buffer);
}

// The next token before expansion, or nullptr at the end.
static const Token *peek(Cpp *cpp) {
    while (cpp->sources.count && !cpp->has_given_up) {
        const Source *source = innermost(cpp);
        if (source->at < source->end) {
            const Token *token = source->at;
            if (token->kind != TOKEN_DIRECTIVE || !source->file || !cpp_directive(cpp))
                return token;
        } else if (source->is_closed) {
            break;
        } else {
            pop_source(cpp);
        }
    }
    return nullptr;
}

static NOINLINE const Token *take_from_any_source(Cpp *cpp) {
    if (!peek(cpp)) return &cpp->end;
    Source *source = innermost(cpp);
    if (source->file && !source->file->is_sdk) cpp->build->reading = source->at->site.position;
    return source->at++;
}

// The result lasts until the next is taken. Most tokens come from the middle of an expansion.
ALWAYS_INLINE const Token *take(Cpp *cpp) {
    Source *source = cpp->sources.count && !cpp->has_given_up ? innermost(cpp) : nullptr;
    return source && !source->file && source->at < source->end ? source->at++
                                                               : take_from_any_source(cpp);
}

// How many of the tokens come before the first that expanding may change.
static uint32_t count_plain(Cpp *cpp, const Token *start, const Token *end) {
    const Token *at = start;
    while (at < end &&
           (at->kind != TOKEN_NAME || !(cpp->in_condition || cpp_find_macro(cpp, at->name))))
        at++;
    return (uint32_t)(at - start);
}

Tokens cpp_expand_all(Cpp *cpp, const Token *tokens, uint32_t count) {
    Tokens result = take_buffer(cpp);
    if (!count) return result;
    if (++cpp->nesting > NESTING_LIMIT)
        cpp_give_up(cpp, tokens->site, "the nesting of macro calls", NESTING_LIMIT);
    const uint32_t outer = cpp->sources.count;
    LIST_PUSH(cpp->build->scratch, cpp->sources,
              (Source){tokens, tokens + count, .is_closed = true});
    for (;;) {
        Source *source = innermost(cpp);
        const uint32_t plain = count_plain(cpp, source->at, source->end);
        append(cpp, &result, source->at, plain);
        source->at += plain;
        const Token token = cpp_next(cpp);
        if (!token.kind) break;
        append(cpp, &result, &token, 1);
    }
    while (cpp->sources.count > outer) pop_source(cpp);
    cpp->nesting--;
    return result;
}

static bool is_reading_rest(const Call *call) {
    return call->macro->is_variadic && call->arguments.count + 1 == call->macro->parameter_count;
}

static bool check_argument_count(Cpp *cpp, Call *call) {
    const Macro *macro = call->macro;
    if (!macro->parameter_count && call->arguments.count == 1 && !call->tokens.count) return true;
    if (is_reading_rest(call)) LIST_PUSH(cpp->build->scratch, call->arguments, (Argument){});
    if (macro->host || call->arguments.count == macro->parameter_count) return true;
    const uint32_t wanted = macro->parameter_count - macro->is_variadic;
    Site site = call->site;
    if (site.macro == macro->name) site.macro = nullptr;
    error_at(cpp->build, site, "the macro `%s` takes %s%u argument%s, but is given %u",
             macro->name->text.chars, macro->is_variadic ? "at least " : "", wanted,
             wanted == 1 ? "" : "s", call->tokens.count ? call->arguments.count : 0);
    return false;
}

static bool read_arguments(Cpp *cpp, Call *call) {
    Arena *arena = cpp->build->scratch;
    take(cpp);
    for (uint32_t depth = 0, start = 0;;) {
        const Token *token = take(cpp);
        const int kind = token->kind;
        if (!kind) {
            if (!cpp->has_given_up) error_at(cpp->build, call->site, "a closing `)` is missing");
            return false;
        }
        if (!depth && (kind == ')' || (kind == ',' && !is_reading_rest(call)))) {
            LIST_PUSH(arena, call->arguments, (Argument){start, call->tokens.count - start});
            start = call->tokens.count;
            if (kind == ')') return check_argument_count(cpp, call);
            continue;
        }
        depth += (kind == '(') - (kind == ')');
        LIST_PUSH(arena, call->tokens, *token);
        Token *kept = &call->tokens.items[call->tokens.count - 1];
        const Definition *known = kind == TOKEN_NAME ? cpp_find_macro(cpp, kept->name) : nullptr;
        if (known && known->is_expanding) kept->never_expands = true;
        kept->starts_line = false;
    }
}

static Tokens argument_tokens(Cpp *cpp, Call *call, uint32_t index, bool expand) {
    Argument *argument = &call->arguments.items[index];
    if (!argument->count) return (Tokens){};
    const Tokens written = {call->tokens.items + argument->start, argument->count};
    if (!expand) return written;
    if (!argument->is_expanded) {
        const bool is_plain =
            count_plain(cpp, written.items, written.items + written.count) == written.count;
        argument->expanded = is_plain ? written : cpp_expand_all(cpp, written.items, written.count);
    }
    argument->is_expanded = true;
    return argument->expanded;
}

static Token stringize(Cpp *cpp, Tokens tokens, Site site) {
    Text text = {.arena = cpp->build->scratch};
    text_add_char(&text, '"');
    for (uint32_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        const Str spelling = token_text(token);
        if (i && token->after_space) text_add_char(&text, ' ');
        for (uint32_t j = 0; j < spelling.length; j++) {
            const char c = spelling.chars[j];
            if (c == '"' || (c == '\\' && token->kind != TOKEN_OTHER)) text_add_char(&text, '\\');
            text_add_char(&text, c);
        }
    }
    text_add_char(&text, '"');
    return (Token){TOKEN_STRING, .length = text.length, .chars = text.chars, .site = site};
}

static void add_text(Cpp *cpp, Call *call, Str text) {
    const Tokens tokens = lex(cpp->build, cpp->build->scratch, text, 0, cpp->dialect);
    for (uint32_t i = 0; i + 1 < tokens.count; i++) {
        Token token = tokens.items[i];
        token.site = call->site;
        token.starts_line = false;
        LIST_PUSH(cpp->build->scratch, call->result, token);
    }
}

static void paste(Cpp *cpp, Call *call, const Token *right) {
    const uint32_t index = --call->result.count;
    const Token left = call->result.items[index];
    const Str text = str_format(cpp->build->scratch, "%.*s%.*s", STR_ARG(token_text(&left)),
                                STR_ARG(token_text(right)));
    if (left.kind != '/' || right->kind != '*') add_text(cpp, call, text);
    if (call->result.count != index + 1 && !cpp->dialect.is_assembly)
        error_at(cpp->build, call->site, "## makes `%s`, which is not one token", text.chars);
    if (call->result.count > index) call->result.items[index].after_space = left.after_space;
}

// A long token costs more, to whatever pastes, quotes or reads it.
static uint32_t work_of(const Token *token) {
    if (token->kind > TOKEN_OTHER) return 1;
    return 1 + (token->kind == TOKEN_NAME ? token->name->text.length : token->length) / LONG_TOKEN;
}

static void add_tokens(Cpp *cpp, Call *call, Tokens tokens, bool after_space, bool pastes) {
    uint64_t work = 0;
    for (uint32_t i = 0; i < tokens.count; i++) work += work_of(&tokens.items[i]);
    if (!tokens.count || !cpp_spend(cpp, call->site, (uint32_t)MIN(work, WORK_LIMIT + 1))) return;
    if (pastes) paste(cpp, call, tokens.items);
    append(cpp, &call->result, tokens.items + pastes, tokens.count - pastes);
    if (!pastes) call->result.items[call->result.count - tokens.count].after_space = after_space;
}

// Adds tokens of the body up to the next that stands for something else, and returns that one.
static const Token *add_plain_run(Cpp *cpp, Call *call, const Token *at, const Token *end) {
    uint32_t work = 0;
    for (; at < end && at->kind != TOKEN_PARAMETER && at->kind != TOKEN_PASTE && at->kind != '#';
         at++) {
        LIST_PUSH(cpp->build->scratch, call->result, *at);
        call->result.items[call->result.count - 1].site = call->site;
        work += work_of(at);
    }
    cpp_spend(cpp, call->site, work);
    return at;
}

// The ) that closes a __VA_OPT__ at `at`, or nullptr if there is none there.
static const Token *optional_end(const Call *call, const Token *at, const Token *end) {
    if (!call->macro->has_optional_part || at->kind != TOKEN_NAME || at + 1 == end ||
        at[1].kind != '(' || !str_equal(at->name->text, STR("__VA_OPT__")))
        return nullptr;
    for (int depth = 0; ++at < end;)
        if (!(depth += (at->kind == '(') - (at->kind == ')'))) return at;
    return nullptr;
}

static void substitute(Cpp *cpp, Call *call) {
    const Macro *macro = call->macro;
    const Token *end = macro->body + macro->length, *unwanted = nullptr;
    const uint32_t rest = macro->parameter_count - 1;
    bool pastes = false, has_left = false;
    for (const Token *at = macro->body; at < end && !cpp->has_given_up; at++) {
        if (at == unwanted) continue;
        if (at->kind == TOKEN_PASTE) {
            pastes = true;
            continue;
        }
        const Token *after_run =
            pastes || macro->has_optional_part ? at : add_plain_run(cpp, call, at, end);
        if (after_run > at) {
            at = after_run - 1;
            has_left = true;
            continue;
        }
        const Token *optional = optional_end(call, at, end);
        if (optional) {
            unwanted = optional;
            at = argument_tokens(cpp, call, rest, true).count ? at + 1 : optional;
            continue;
        }
        const bool after_space = at->after_space, has_next = at + 1 < end;
        Token single = *at;
        single.site = call->site;
        Tokens tokens = {&single, 1};
        if (at->kind == '#' && has_next && at[1].kind == TOKEN_PARAMETER) {
            at++;
            single = stringize(cpp, argument_tokens(cpp, call, at->parameter, false), call->site);
        } else if (at->kind == TOKEN_PARAMETER) {
            const bool is_pasted = pastes || (has_next && at[1].kind == TOKEN_PASTE);
            tokens = argument_tokens(cpp, call, at->parameter, !is_pasted);
            if (pastes && macro->is_variadic && at->parameter == rest && at[-2].kind == ',') {
                call->result.count -= !tokens.count && call->result.count;
                pastes = false;
            }
        }
        add_tokens(cpp, call, tokens, after_space, pastes && has_left && call->result.count);
        has_left = tokens.count || (pastes && has_left);
        pastes = false;
    }
}

static Str ask_host(Cpp *cpp, Call *call) {
    Str *texts = NEW_ARRAY(cpp->build->scratch, Str, call->arguments.count);
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Tokens tokens = argument_tokens(cpp, call, i, true);
        Text text = {.arena = cpp->build->scratch};
        tokens_text(&text, tokens.items, tokens.count);
        texts[i] = text_str(&text);
    }
    const Str text =
        call->macro->host->expand(cpp->build, call->site.position, texts, call->arguments.count);
    return cpp_spend(cpp, call->site, text.length) ? text : STR("");
}

static void expand(Cpp *cpp, const Token *name, Definition *definition) {
    Arena *arena = cpp->build->scratch;
    const Macro *macro = definition->macro;
    Argument usual_arguments[16];
    Call call = {macro, name->site, take_buffer(cpp), take_buffer(cpp),
                 .arguments = {usual_arguments, 0, COUNT_OF(usual_arguments)}};
    if (!call.site.macro) call.site.macro = macro->name;
    if (!definition->was_used) LIST_PUSH(arena, cpp->shared->used_macros, macro);
    definition->was_used = true;

    // A bad call becomes a 0, which seldom brings more errors after it.
    if (macro->takes_arguments && !read_arguments(cpp, &call)) add_text(cpp, &call, STR("0"));
    else if (macro->host) add_text(cpp, &call, ask_host(cpp, &call));
    else if (macro->compute) add_text(cpp, &call, macro->compute(cpp, call.site.position));
    else substitute(cpp, &call);

    cpp_spend(cpp, call.site, 1 + call.tokens.count);
    for (uint32_t i = 0; i < call.arguments.count; i++)
        cpp_release(cpp, call.arguments.items[i].expanded);
    cpp_release(cpp, call.tokens);
    Token *result = call.result.items;
    if (!call.result.count) {
        cpp_release(cpp, call.result);
        return;
    }
    result->after_space = name->after_space;
    // To an assembler, the column at which a line starts can matter.
    if (cpp->dialect.is_assembly) result->site.position = name->site.position;
    definition->is_expanding = true;
    LIST_PUSH(arena, cpp->sources,
              (Source){result, result + call.result.count, nullptr, definition, call.result});
}

// defined NAME | defined ( NAME )
static Token read_defined(Cpp *cpp, Site site) {
    Token name = *take(cpp);
    const bool has_parentheses = name.kind == '(';
    if (has_parentheses) name = *take(cpp);
    if (name.kind != TOKEN_NAME || (has_parentheses && take(cpp)->kind != ')'))
        error_at(cpp->build, site, "`defined` needs the name of a macro");
    const bool is_defined = name.kind == TOKEN_NAME && cpp_find_macro(cpp, name.name);
    return (Token){TOKEN_NUMBER, .length = 1, .chars = is_defined ? "1" : "0", .site = site};
}

// The sketch's `#define size 8` must not spoil a parameter in one of our headers.
static bool is_shielded(const Cpp *cpp, const Token *token, const Macro *macro) {
    const char first = *token->name->text.chars;
    return first >= 'a' && first <= 'z' && macro->file && !cpp->dialect.is_assembly &&
           build_file(cpp->build, token->site.position.file)->is_sdk &&
           !build_file(cpp->build, macro->file)->is_sdk;
}

Token cpp_next(Cpp *cpp) {
    for (bool starts_line = false;;) {
        Token token = *take(cpp);
        if (starts_line) token.starts_line = true;
        starts_line = token.starts_line;
        if (token.kind != TOKEN_NAME || token.never_expands) return token;
        if (cpp->in_condition && str_equal(token.name->text, STR("defined")))
            return read_defined(cpp, token.site);
        Definition *definition = cpp_find_macro(cpp, token.name);
        token.never_expands =
            definition && (definition->is_expanding || is_shielded(cpp, &token, definition->macro));
        if (!definition || token.never_expands) return token;
        if (definition->macro->takes_arguments) {
            const Token *next = peek(cpp);
            if (!next || next->kind != '(') return token;
        }
        expand(cpp, &token, definition);
    }
}

bool cpp_skip_block(Cpp *cpp, SkippedBlock *block) {
    if (!cpp->sources.count) return false;
    Source *source = innermost(cpp);
    if (!source->file || source->at[-1].kind != '{' || !source->at[-1].span) return false;
    *block = (SkippedBlock){source->at - 1, cpp->time};
    source->at += block->tokens->span;
    return true;
}

void cpp_resume_block(Cpp *cpp, SkippedBlock block) {
    cpp->as_of = block.time;
    LIST_PUSH(cpp->build->scratch, cpp->sources,
              (Source){block.tokens, block.tokens + block.tokens->span + 1});
}
