// Names, spellings, and messages about tokens.
#include "lang/c/token.h"

#define X(name, text) text,
static const char *const spellings[] = {C_PUNCTUATORS(X) C_KEYWORDS(X)};
#undef X

static uint8_t find_keyword(Str text) {
    Str bare = text;
    if (text.chars[0] < '_') return 0;
    if (str_starts_with(text, STR("__")) && text.length > 4) {
        const bool is_closed = str_ends_with_any_case(text, STR("__"));
        bare = str_slice(text, 2, text.length - (is_closed ? 2 : 0));
        if (str_equal(bare, STR("alignof"))) return KEYWORD_ALIGNOF;
        if (str_equal(bare, STR("attribute"))) return KEYWORD_ATTRIBUTE;
    }
    for (int kind = KEYWORD_VOID; kind <= KEYWORD_EXTENSION; kind++) {
        const char *word = spellings[kind - TOKEN_ELLIPSIS];
        if (word[0] != text.chars[0] && word[0] != bare.chars[0]) continue;
        if (str_equal(text, str_from(word)) || str_equal(bare, str_from(word))) return kind;
    }
    return 0;
}

// The cache's own table holds the names. No other key there is an identifier.
const Name *intern(Build *build, Str text) {
    mc_cache *cache = build->cache;
    Name *name = map_get(&cache->saved, text);
    if (name) return name;
    name = NEW(&cache->arena, Name);
    *name = (Name){str_copy(&cache->arena, text), cache->saved.count, find_keyword(text)};
    map_put(&cache->saved, name->text, name);
    return name;
}

Str token_text(const Token *token) {
    static const char singles[] = "[](){}.&*+-~!/%<>^|?:;=,#";
    const int kind = token->kind;
    if (kind == TOKEN_END) return STR("");
    if (kind == TOKEN_DIRECTIVE) return STR("#");
    if (kind == TOKEN_NAME || kind == TOKEN_PARAMETER) return token->name->text;
    if (kind <= TOKEN_OTHER) return (Str){token->chars, token->length};
    if (kind <= TOKEN_LAST_ASCII) return (Str){strchr(singles, kind), 1};
    return str_from(spellings[kind - TOKEN_ELLIPSIS]);
}

void tokens_text(Text *text, const Token *tokens, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i && tokens[i].after_space) text_add_char(text, ' ');
        text_add(text, token_text(&tokens[i]));
    }
}

void report_at(Build *build, Severity severity, Site site, const char *format, va_list arguments) {
    if (severity == SEVERITY_WARNING && build_file(build, site.position.file)->is_sdk) return;
    Text message = {.arena = build->scratch};
    text_vformat(&message, format, arguments);
    if (site.macro) text_format(&message, " (in the macro `%s`)", site.macro->text.chars);
    (severity == SEVERITY_ERROR ? build_error : build_warning)(build, site.position, "%s",
                                                               text_str(&message).chars);
}

void error_at(Build *build, Site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(build, SEVERITY_ERROR, site, format, arguments);
    va_end(arguments);
}

void warning_at(Build *build, Site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(build, SEVERITY_WARNING, site, format, arguments);
    va_end(arguments);
}
