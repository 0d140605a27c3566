// Reads the parts of a line, and reports errors at them.
#include "lang/asm/asm.h"

enum { CALLS_NAMED = 3, QUOTED_BYTES = 24 };

AsmScanner asm_scan(Asm *as, AsmLine line) {
    return (AsmScanner){as, line, 0, line.text.length};
}

char asm_peek(const AsmScanner *scanner, uint32_t ahead) {
    return scanner->at + ahead < scanner->end ? scanner->line.text.chars[scanner->at + ahead]
                                              : '\0';
}

char asm_next(AsmScanner *scanner) {
    while (scanner->at < scanner->end && (uint8_t)asm_peek(scanner, 0) <= ' ') scanner->at++;
    return asm_peek(scanner, 0);
}

bool asm_at_end(AsmScanner *scanner) {
    return !asm_next(scanner);
}

static bool is_among(const char *set, char c) {
    return set && c && strchr(set, c);
}

// Bytes past ASCII count as letters, so that names may have accents.
static bool is_letter(char c) {
    return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || c == '_' || c & 0x80;
}

bool asm_is_name_part(const AsmSyntax *syntax, char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || is_among(syntax->name_parts, c);
}

Str asm_name_here(AsmScanner *scanner) {
    const AsmSyntax *syntax = scanner->as->syntax;
    const uint32_t start = scanner->at;
    while (is_among(syntax->name_starts, asm_peek(scanner, 0))) scanner->at++;
    if (scanner->at > start || is_letter(asm_peek(scanner, 0)))
        while (asm_is_name_part(syntax, asm_peek(scanner, 0))) scanner->at++;
    return str_slice(scanner->line.text, start, scanner->at);
}

Str asm_name(AsmScanner *scanner) {
    asm_next(scanner);
    return asm_name_here(scanner);
}

bool asm_accept(AsmScanner *scanner, const char *text) {
    const AsmSyntax *syntax = scanner->as->syntax;
    uint32_t length = 0;
    asm_next(scanner);
    for (; text[length]; length++)
        if (ascii_lower(asm_peek(scanner, length)) != ascii_lower(text[length])) return false;
    if (length && (is_letter(text[0]) || is_letter(text[length - 1])) &&
        asm_is_name_part(syntax, text[length - 1]) &&
        asm_is_name_part(syntax, asm_peek(scanner, length)))
        return false;
    scanner->at += length;
    return true;
}

Str asm_rest(AsmScanner *scanner) {
    uint32_t end = scanner->end;
    asm_next(scanner);
    while (end > scanner->at && (uint8_t)scanner->line.text.chars[end - 1] <= ' ') end--;
    return str_slice(scanner->line.text, scanner->at, end);
}

// The start of what is left, cut between characters.
static Str excerpt(AsmScanner *scanner) {
    const Str rest = asm_rest(scanner);
    uint32_t length = MIN(rest.length, QUOTED_BYTES);
    while (length && length < rest.length && (rest.chars[length] & 0xc0) == 0x80) length--;
    return str_slice(rest, 0, length);
}

void asm_expected(AsmScanner *scanner, const char *what) {
    const Str found = excerpt(scanner);
    if (found.length) asm_error(scanner, "expected %s, but found `%.*s`", what, STR_ARG(found));
    else asm_error(scanner, "expected %s here", what);
}

bool asm_expect(AsmScanner *scanner, const char *text) {
    if (asm_accept(scanner, text)) return true;
    asm_expected(scanner, str_format(scanner->as->arena, "`%s`", text).chars);
    return false;
}

bool asm_expect_end(AsmScanner *scanner) {
    if (asm_at_end(scanner)) return true;
    const Str found = excerpt(scanner);
    asm_error(scanner, "unexpected `%.*s`", STR_ARG(found));
    return false;
}

uint32_t asm_quoted_length(const AsmSyntax *syntax, Str text, uint32_t at) {
    if (at >= text.length || !is_among(syntax->quotes, text.chars[at])) return 0;
    for (uint32_t i = at + 1; i < text.length; i++) {
        const bool is_quote = text.chars[i] == text.chars[at];
        const bool is_doubled =
            is_quote && i + 1 < text.length && text.chars[i + 1] == text.chars[at];
        if (syntax->has_escapes ? text.chars[i] == '\\' : is_doubled) i++;
        else if (is_quote) return i + 1 - at;
    }
    return 0;
}

static char escaped(char c) {
    static const char letters[] = "abefnrtv0", bytes[] = "\a\b\033\f\n\r\t\v";
    return is_among(letters, c) ? bytes[strchr(letters, c) - letters] : c;
}

static uint32_t quoted_here(const AsmScanner *scanner) {
    const Str text = str_slice(scanner->line.text, 0, scanner->end);
    return asm_quoted_length(scanner->as->syntax, text, scanner->at);
}

bool asm_string(AsmScanner *scanner, Str *bytes) {
    const char quote = asm_next(scanner);
    const uint32_t length = quoted_here(scanner);
    if (!length) return false;
    const char escape = scanner->as->syntax->has_escapes ? '\\' : quote;
    Text text = {.arena = scanner->as->arena};
    for (uint32_t i = 1; i < length - 1; i++) {
        const char c = asm_peek(scanner, i);
        text_add_char(&text, c == escape ? escaped(asm_peek(scanner, ++i)) : c);
    }
    scanner->at += length;
    *bytes = text_str(&text);
    return true;
}

AsmScanner asm_operand(AsmScanner *scanner) {
    asm_next(scanner);
    AsmScanner operand = *scanner;
    for (int32_t depth = 0; scanner->at < scanner->end;
         scanner->at += MAX(quoted_here(scanner), 1)) {
        const char c = asm_peek(scanner, 0);
        if (c == ',' && depth <= 0) break;
        depth += is_among("([{", c) - is_among(")]}", c);
    }
    operand.end = scanner->at;
    return operand;
}

AsmScanner asm_at(const AsmScanner *scanner, Str slice) {
    AsmScanner moved = *scanner;
    const uintptr_t offset = (uintptr_t)slice.chars - (uintptr_t)scanner->line.text.chars;
    if (offset <= scanner->line.text.length) moved.at = (uint32_t)offset;
    moved.end = MAX(moved.end, moved.at);
    return moved;
}

// The innermost place in the chain of calls that the user wrote.
static AsmScanner in_own_source(AsmScanner scanner) {
    while (scanner.line.call && build_file(scanner.as->build, scanner.line.position.file)->is_sdk)
        scanner = asm_scan(scanner.as, scanner.line.call->line);
    return scanner;
}

Position asm_position(const AsmScanner *scanner) {
    AsmScanner own = in_own_source(*scanner);
    asm_next(&own);
    own.line.position.column = MIN(own.line.position.column + own.at, UINT16_MAX);
    return own.line.position;
}

static void add_calls(Text *message, const AsmScanner *scanner) {
    uint32_t count = 0;
    for (const AsmCall *call = scanner->line.call; call; call = call->line.call, count++) {
        const Position from = call->line.position;
        if (count >= CALLS_NAMED && call->line.call) continue;
        text_format(message, "%s macro `%.*s`, called at %s:%u", count ? "; in" : " (in",
                    STR_ARG(call->macro->name),
                    build_file(scanner->as->build, from.file)->name.chars, from.line);
    }
    if (count) text_add_char(message, ')');
}

PRINTF_LIKE(3)
static void add(const AsmScanner *scanner, Severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&scanner->as->diagnostics, scanner->as->arena, severity, asm_position(scanner),
                    format, arguments);
    va_end(arguments);
}

static void report(const AsmScanner *scanner, Severity severity, const char *format,
                   va_list arguments) {
    Text message = {.arena = scanner->as->arena};
    if (scanner->as->diagnostics.error_count < DIAGNOSTIC_LIMIT) {
        text_vformat(&message, format, arguments);
        add_calls(&message, scanner);
        add(scanner, severity, "%s", text_str(&message).chars);
    } else {
        scanner->as->diagnostics.error_count += severity == SEVERITY_ERROR;
    }
}

void asm_error(const AsmScanner *scanner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(scanner, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
}

void asm_warning(const AsmScanner *scanner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(scanner, SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}
