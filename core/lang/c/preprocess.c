#include "lang/c/preprocess.h"

#include "lang/c/cpp.h"

static bool is_word(const Token *token) {
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER;
}

static void add_token(Text *line, Position start, const Token *token, const Token *previous) {
    const Position position = token->site.position;
    const bool is_first = !line->length;
    if (!is_first && (token->after_space || (is_word(previous) && is_word(token))))
        text_add_char(line, ' ');
    if ((is_first || token->after_space) && position.line == start.line)
        while (line->length + start.column < position.column) text_add_char(line, ' ');
    text_add(line, token_text(token));
}

// `columns` gives the column at which each line of the input starts, if that is not 1.
static CppLines read_lines(Cpp *cpp, CppOptions options, const Map *columns) {
    Arena *arena = cpp->build->scratch;
    cpp_push_text(cpp, options.predefined);
    CppLines lines = {};
    for (Token token = cpp_next(cpp), previous = token; token.kind;) {
        Position start = token.site.position;
        start.column = 0;
        const Position *given =
            columns ? map_get(columns, (Str){(char *)&start, sizeof start}) : nullptr;
        start.column = given ? MIN(given->column, token.site.position.column) : 1;
        Text line = {.arena = arena};
        do {
            add_token(&line, start, &token, &previous);
            previous = token;
            token = cpp_next(cpp);
        } while (!token.starts_line);
        LIST_PUSH(arena, lines, (CppLine){text_str(&line), start});
    }
    cpp->build->reading = (Position){};
    return lines;
}

CppLines preprocess_file(Build *build, const File *file, CppOptions options) {
    Cpp cpp;
    CppShared shared = {};
    cpp_start(&cpp, build, &shared, (Dialect){true, options.comment});
    cpp_push_file(&cpp, file);
    return read_lines(&cpp, options, nullptr);
}

CppLines preprocess_lines(Build *build, const CppLine *lines, uint32_t count, CppOptions options) {
    if (!count) return (CppLines){};
    Cpp cpp;
    CppShared shared = {};
    cpp_start(&cpp, build, &shared, (Dialect){true, options.comment});
    Text text = {.arena = build->scratch};
    Map columns = {.arena = build->scratch};
    for (uint32_t i = 0; i < count; i++) {
        text_add(&text, lines[i].text);
        text_add_char(&text, '\n');
        if (lines[i].position.column <= 1) continue;
        const Position key = {.file = lines[i].position.file, .line = lines[i].position.line};
        map_put(&columns, (Str){arena_copy(build->scratch, &key, sizeof key), sizeof key},
                (void *)&lines[i].position);
    }
    const uint16_t file = lines->position.file;
    const Tokens tokens = lex(build, build->scratch, text_str(&text), file, cpp.dialect);
    for (uint32_t i = 0; i < tokens.count; i++) {
        Position *position = &tokens.items[i].site.position;
        Position given = lines[MIN(position->line, count) - 1].position;
        given.column = MAX(given.column, 1) + position->column - 1;
        *position = given;
    }
    cpp_push_tokens(&cpp, tokens, build_file(build, file));
    return read_lines(&cpp, options, &columns);
}
