// Operands that name files.
#include "lang/asm/asm.h"

Str asm_path(AsmScanner *scanner) {
    const Str rest = asm_rest(scanner);
    const char opening = asm_peek(scanner, 0);
    const bool is_quoted = opening == '"' || opening == '\'' || opening == '<';
    const char *closing =
        is_quoted ? memchr(rest.chars + 1, opening == '<' ? '>' : opening, rest.length - 1)
                  : nullptr;
    if (!closing) {
        AsmScanner operand = asm_operand(scanner);
        return asm_rest(&operand);
    }
    const uint32_t end = (uint32_t)(closing - rest.chars);
    scanner->at += end + 1;
    return str_slice(rest, 1, end);
}

const File *asm_file(AsmScanner *scanner) {
    Build *build = scanner->as->build;
    const AsmScanner start = *scanner;
    const Str path = asm_path(scanner);
    const File *file = build_find_file(build, build_file(build, asm_position(&start).file), path);
    if (file) return file;
    asm_error(&start, "the sketch has no file \"%.*s\"%s", STR_ARG(path),
              asm_shows_errors(scanner->as) ? suggest_file(build, path) : "");
    return nullptr;
}

Str asm_file_part(AsmScanner *scanner) {
    const File *file = asm_file(scanner);
    if (!file) return STR("");
    const uint32_t size = file->bytes.length;
    const uint32_t start =
        asm_accept(scanner, ",") ? (uint32_t)asm_integer(scanner, 0, size, "the start") : 0;
    const uint32_t length = asm_accept(scanner, ",")
                                ? (uint32_t)asm_integer(scanner, 0, size - start, "the length")
                                : size - start;
    return str_slice(file->bytes, start, start + length);
}
