// Text to preprocessing tokens.
#include "lang/c/token.h"
#include "lang/strays.h"

typedef struct {
    Build *build;
    Arena *arena;
    Dialect dialect;
    const char *start, *end; // a terminator follows the end
    const char *at, *line_start;
    uint16_t file;
    uint32_t line, splices_passed;
    LIST(const char *) splices; // where a backslash and its line end were taken out
} Lexer;

static bool is_plain_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r' && c != '\n');
}

// The length of the blank at `at` in `text`, or 0.
static uint32_t blank_length(Str text, const char *at) {
    if (!may_be_stray(*at)) return is_plain_blank(*at);
    const Stray stray = find_stray(text, (uint32_t)(at - text.chars));
    return stray.is_blank ? stray.length : 0;
}

static Str whole_text(const Lexer *lexer) {
    return (Str){lexer->start, (uint32_t)(lexer->end - lexer->start)};
}

// In Shift-JIS, the second byte of a character can be that of a backslash.
static bool ends_foreign_comment(const char *start, const char *backslash) {
    if (backslash == start || !(backslash[-1] & 0x80)) return false;
    for (const char *at = backslash - 1; at > start && *at != '\n'; at--)
        if (at[0] == '/' && at[-1] == '/') return true;
    return false;
}

// Old Macs end lines with a carriage return alone.
static Str with_line_feeds(Arena *arena, Str text) {
    if (memchr(text.chars, '\n', text.length) || !memchr(text.chars, '\r', text.length))
        return text;
    char *copy = arena_copy(arena, text.chars, text.length + 1);
    for (uint32_t i = 0; i < text.length; i++)
        if (copy[i] == '\r') copy[i] = '\n';
    return (Str){copy, text.length};
}

static void join_lines(Lexer *lexer, Str text) {
    char *joined = arena_alloc(lexer->arena, (size_t)text.length + 4), *to = joined;
    for (const char *from = text.chars, *end = from + text.length; from < end;) {
        const char *slash = memchr(from, '\\', (size_t)(end - from));
        const size_t plain = (size_t)((slash ? slash + 1 : end) - from);
        memcpy(to, from, plain);
        to += plain;
        from += plain;
        const char *after = from;
        while (after < end && blank_length(text, after)) after += blank_length(text, after);
        if (!slash || after >= end || *after != '\n') continue;
        if (ends_foreign_comment(text.chars, slash)) continue;
        *--to = '\0';
        from = after + 1;
        LIST_PUSH(lexer->build->scratch, lexer->splices, to);
    }
    lexer->start = lexer->at = lexer->line_start = joined;
    lexer->end = to;
}

static Position position_here(Lexer *lexer) {
    for (; lexer->splices_passed < lexer->splices.count; lexer->splices_passed++, lexer->line++) {
        const char *splice = lexer->splices.items[lexer->splices_passed];
        if (splice > lexer->at) break;
        lexer->line_start = MAX(lexer->line_start, splice);
    }
    return (Position){lexer->file, MIN(lexer->at - lexer->line_start + 1, UINT16_MAX), lexer->line};
}

static void pass_line_end(Lexer *lexer) {
    lexer->line++;
    lexer->line_start = ++lexer->at;
}

static void skip_to_line_end(Lexer *lexer) {
    const char *at = lexer->at;
    while (at < lexer->end && *at != '\n' && *at != '\r') at++;
    lexer->at = at;
}

static void skip_block_comment(Lexer *lexer) {
    const Position start = position_here(lexer);
    for (lexer->at += 2; lexer->at < lexer->end;) {
        if (lexer->at[0] == '*' && lexer->at[1] == '/') {
            lexer->at += 2;
            return;
        }
        if (*lexer->at == '\n') pass_line_end(lexer);
        else lexer->at++;
    }
    build_error(lexer->build, start, "this comment has no closing */");
}

static void skip_space(Lexer *lexer, Token *token) {
    for (; lexer->at < lexer->end; token->after_space = true) {
        const char *at = lexer->at;
        const uint32_t blank = blank_length(whole_text(lexer), at);
        if (blank) {
            lexer->at += blank;
        } else if (*at == '\n') {
            pass_line_end(lexer);
            token->starts_line = true;
        } else if (at[0] == '/' && at[1] == '*') {
            skip_block_comment(lexer);
        } else if (at[0] == '/' && at[1] == '/') {
            skip_to_line_end(lexer);
        } else {
            return;
        }
    }
}

// Letters with accents, and those of other scripts, count. Punctuation and symbols do not.
static uint32_t wide_letter_length(const char *at) {
    const Str text = {at, 4};
    Str rest = text;
    const uint32_t code = str_take_character(&rest);
    const bool is_letter = (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
    return is_letter && rest.length < 3 && !find_stray(text, 0).length ? 4 - rest.length : 0;
}

static const char *after_letters(const char *at) {
    for (;;) {
        while (ascii_is_word_part(*at) || *at == '$') at++;
        const uint32_t length = *at & 0x80 ? wide_letter_length(at) : 0;
        if (!length) return at;
        at += length;
    }
}

static const char *after_number(const char *at) {
    for (;; at++) {
        at = after_letters(at);
        if (*at == '.') continue;
        if ((*at != '+' && *at != '-') || ((at[-1] | 32) != 'e' && (at[-1] | 32) != 'p')) return at;
    }
}

// Null if the line ends first. A quote after a backslash opens nothing, or each of a row of them
// would search the rest of the line.
static const char *after_quoted(const Lexer *lexer, const char *quote) {
    if (quote > lexer->start && quote[-1] == '\\') return nullptr;
    for (const char *at = quote + 1; at < lexer->end && *at != '\n'; at++) {
        if (*at == *quote) return at + 1;
        if (*at == '\\' && at[1] != '\n') at++;
        // An assembler's lone apostrophe must not swallow the line up to the next one.
        else if (lexer->dialect.is_assembly && *quote == '\'' && at > quote + 1) break;
    }
    return nullptr;
}

static uint8_t scan_other(Lexer *lexer) {
    Str rest = {lexer->at, (uint32_t)(lexer->end - lexer->at)};
    const uint32_t stray = find_stray(rest, 0).length;
    str_take_character(&rest);
    lexer->at = stray ? lexer->at + stray : rest.chars;
    return TOKEN_OTHER;
}

static uint8_t scan_punctuator(Lexer *lexer) {
#define X(name, text) {text, TOKEN_##name},
    static const struct {
        char text[4];
        uint8_t kind;
    } longer[] = {C_PUNCTUATORS(X){"<:", '['}, {":>", ']'}, {"<%", '{'}, {"%>", '}'}, {"%:", '#'}};
#undef X
    const char *at = lexer->at;
    const size_t count = COUNT_OF(longer) - (lexer->dialect.is_assembly ? 5 : 0);
    const bool may_be_longer = at[1] && strchr(".<>=&|+-#:%", at[1]);
    for (size_t i = 0; may_be_longer && i < count; i++) {
        const char *text = longer[i].text;
        if (at[0] != text[0] || at[1] != text[1] || (text[2] && at[2] != text[2])) continue;
        lexer->at += text[2] ? 3 : 2;
        return longer[i].kind;
    }
    if (!*at || !strchr("(),;[]{}.&*+-~!/%<>^|?:=#", *at)) return scan_other(lexer);
    return (uint8_t)*lexer->at++;
}

static uint8_t scan(Lexer *lexer) {
    const char *at = lexer->at;
    if (*at && *at == lexer->dialect.comment) {
        skip_to_line_end(lexer);
        return TOKEN_OTHER;
    }
    if (*at == '\\' && lexer->dialect.is_assembly) {
        lexer->at = after_letters(at + 1);
        return TOKEN_OTHER;
    }
    if (ascii_is_digit(at[0]) || (at[0] == '.' && ascii_is_digit(at[1]))) {
        lexer->at = after_number(at);
        return TOKEN_NUMBER;
    }
    const bool is_prefix = *at == 'L' || *at == 'u' || *at == 'U';
    const char *quote = at + is_prefix + (at[0] == 'u' && at[1] == '8');
    const char *end = *quote == '"' || *quote == '\'' ? after_quoted(lexer, quote) : nullptr;
    lexer->at = end ? end : after_letters(at);
    if (end) return *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return lexer->at > at ? TOKEN_NAME : scan_punctuator(lexer);
}

static Token next_token(Lexer *lexer, bool is_first) {
    Token token = {.starts_line = is_first};
    skip_space(lexer, &token);
    token.site.position = position_here(lexer);
    if (lexer->at >= lexer->end) return (Token){.starts_line = true, .site = token.site};
    const char *start = lexer->at;
    token.kind = scan(lexer);
    const Str text = {start, (uint32_t)(lexer->at - start)};
    if (token.kind == TOKEN_NAME) {
        token.name = intern(lexer->build, text);
    } else if (token.kind <= TOKEN_OTHER) {
        token.chars = text.chars;
        token.length = text.length;
    } else if (token.kind == '#' && token.starts_line) {
        token.kind = TOKEN_DIRECTIVE;
    }
    return token;
}

static void measure_spans(Tokens tokens) {
    uint32_t depth = 0, opening = 0;
    for (uint32_t i = 0; i < tokens.count; i++) {
        Token *token = &tokens.items[i];
        if (token->kind == TOKEN_DIRECTIVE) {
            for (token->span = 1; !token[token->span].starts_line;) token->span++;
            i += token->span - 1;
            depth = 0;
        } else if (token->kind == '{' && !depth++) {
            opening = i;
        } else if (token->kind == '}' && depth && !--depth) {
            tokens.items[opening].span = i - opening;
        }
    }
}

Tokens lex(Build *build, Arena *arena, Str text, uint16_t file, Dialect dialect) {
    Lexer lexer = {build, arena, dialect, .file = file, .line = 1};
    join_lines(&lexer, with_line_feeds(arena, text));
    Tokens tokens = {.capacity = text.length / 4 + 2};
    tokens.items = NEW_ARRAY(arena, Token, tokens.capacity);
    do LIST_PUSH(arena, tokens, next_token(&lexer, !tokens.count));
    while (tokens.items[tokens.count - 1].kind != TOKEN_END);
    measure_spans(tokens);
    return tokens;
}

Tokens lex_file(Build *build, const File *file, Dialect dialect) {
    if (!file->is_sdk || dialect.is_assembly)
        return lex(build, build->scratch, file->text, file->id, dialect);
    mc_cache *cache = build->cache;
    // Our files' texts are static, so the address tells the files of two consoles apart.
    const Str key = str_format(build->scratch, "c tokens %u %p", file->id, file->text.chars);
    const Tokens *saved = map_get(&cache->saved, key);
    if (saved) return *saved;
    const Tokens tokens = lex(build, &cache->arena, file->text, file->id, dialect);
    map_put(&cache->saved, str_copy(&cache->arena, key),
            arena_copy(&cache->arena, &tokens, sizeof tokens));
    return tokens;
}
