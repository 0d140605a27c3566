// Errors and warnings, at a scanner's place.
#include "lang/asm/asm.h"

enum { CALLS_NAMED = 3, QUOTED_BYTES = 24 };

SourceSite asm_site(const AsmScanner *scanner) {
    AsmScanner own = *scanner;
    while (own.line.call && build_file(own.as->build, own.line.position.file)->is_sdk)
        own = asm_scan(own.as, own.line.call->line);
    asm_next(&own);
    own.line.position.column = MIN(own.line.position.column + own.at, UINT16_MAX);
    return (SourceSite){own.line.position, own.line.call ? own.line.call->mapped : 0};
}

Position asm_position(const AsmScanner *scanner) {
    return asm_site(scanner).position;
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
    if (asm_shows_errors(scanner->as)) {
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

void asm_expected(AsmScanner *scanner, const char *what) {
    const Str found = str_cut(asm_rest(scanner), QUOTED_BYTES);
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
    const Str found = str_cut(asm_rest(scanner), QUOTED_BYTES);
    asm_error(scanner, "unexpected `%.*s`", STR_ARG(found));
    return false;
}
