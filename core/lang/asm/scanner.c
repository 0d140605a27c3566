// Reads the parts of a line.
#include "lang/asm/asm.h"

char asm_next(AsmScanner *scanner) {
    for (; scanner->at < scanner->end; scanner->at++)
        if ((uint8_t)scanner->line.text.chars[scanner->at] > ' ')
            return scanner->line.text.chars[scanner->at];
    return '\0';
}

bool asm_at_end(AsmScanner *scanner) {
    return !asm_next(scanner);
}

static bool is_letter(const Asm *as, char c) {
    return asm_is(as, c, ASM_WORD_PART) && !ascii_is_digit(c);
}

Str asm_take(AsmScanner *scanner, uint32_t kind) {
    const uint32_t start = scanner->at;
    uint32_t at = start;
    while (at < scanner->end && asm_is(scanner->as, scanner->line.text.chars[at], kind)) at++;
    scanner->at = at;
    return str_slice(scanner->line.text, start, at);
}

Str asm_name_here(AsmScanner *scanner) {
    const uint32_t start = scanner->at;
    if (is_letter(scanner->as, asm_peek(scanner, 0)) || asm_take(scanner, ASM_NAME_MARK).length)
        asm_take(scanner, ASM_NAME_PART);
    return str_slice(scanner->line.text, start, scanner->at);
}

Str asm_name(AsmScanner *scanner) {
    asm_next(scanner);
    return asm_name_here(scanner);
}

bool asm_accept(AsmScanner *scanner, const char *text) {
    const Asm *as = scanner->as;
    if (ascii_lower(asm_next(scanner)) != ascii_lower(*text)) return false;
    uint32_t length = 1;
    for (; text[length]; length++)
        if (ascii_lower(asm_peek(scanner, length)) != ascii_lower(text[length])) return false;
    if ((is_letter(as, text[0]) || is_letter(as, text[length - 1])) &&
        asm_is(as, text[length - 1], ASM_NAME_PART) &&
        asm_is(as, asm_peek(scanner, length), ASM_NAME_PART))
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

uint32_t asm_quoted_length(const AsmScanner *scanner) {
    const char quote = asm_peek(scanner, 0);
    const bool has_escapes = scanner->as->syntax->has_escapes;
    // If an escaped quote could open a string, each of a row of them would search the line.
    if (!asm_is(scanner->as, quote, ASM_QUOTE) || (has_escapes && asm_before(scanner) == '\\'))
        return 0;
    for (uint32_t i = 1; scanner->at + i < scanner->end; i++) {
        const char c = asm_peek(scanner, i);
        if (has_escapes ? c == '\\' : c == quote && asm_peek(scanner, i + 1) == quote) i++;
        else if (c == quote) return i + 1;
    }
    return 0;
}

// Takes what follows a backslash. A number is octal to GNU, and to the others if it starts with 0.
static char take_escape(const AsmSyntax *syntax, Str *text) {
    const char c = *text->chars;
    if (ascii_is_digit(c) && (c < '8' || !syntax->zero_starts_octal))
        return (char)str_take_digits(text, syntax->zero_starts_octal || c == '0' ? 8 : 10, 3);
    *text = str_slice(*text, 1, text->length);
    return c == 'x' ? (char)str_take_digits(text, 16, 2) : ascii_escape(c);
}

bool asm_string(AsmScanner *scanner, Str *bytes) {
    const AsmSyntax *syntax = scanner->as->syntax;
    const char quote = asm_next(scanner);
    const uint32_t length = asm_quoted_length(scanner);
    if (!length) return false;
    Text text = {.arena = scanner->as->arena};
    for (Str rest = str_slice(scanner->line.text, scanner->at + 1, scanner->at + length - 1);
         rest.length;) {
        const char c = *rest.chars;
        rest = str_slice(rest, c == quote ? 2 : 1, rest.length);
        text_add_char(&text, c == '\\' && syntax->has_escapes ? take_escape(syntax, &rest) : c);
    }
    scanner->at += length;
    *bytes = text_str(&text);
    return true;
}

AsmScanner asm_operand(AsmScanner *scanner) {
    asm_next(scanner);
    AsmScanner operand = *scanner;
    for (int32_t depth = 0; scanner->at < scanner->end; asm_step(scanner)) {
        const char c = asm_peek(scanner, 0);
        if (c == ',' && depth <= 0) break;
        if (c == '(' || c == '[' || c == '{') depth++;
        if (c == ')' || c == ']' || c == '}') depth--;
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
