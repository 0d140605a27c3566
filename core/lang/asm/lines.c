// Cuts source text into lines of code. Blanks take the place of what is removed, so columns hold.
#include "lang/asm/reader.h"
#include "lang/strays.h"

typedef struct {
    Asm *as;
    AsmLines *lines;
    bool in_comment;
    Position comment_start;
    Text joined;
} Splitter;

PRINTF_LIKE(3) static void complain(Asm *as, Position position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&as->reader->line_errors, as->arena, SEVERITY_ERROR, position, format,
                    arguments);
    va_end(arguments);
}

static Position moved(Position position, uint32_t columns) {
    position.column = MIN(position.column + columns, UINT16_MAX);
    return position;
}

static bool has_at(Str text, uint32_t at, const char *part) {
    return part && text.chars[at] == part[0] &&
           str_starts_with(str_slice(text, at, text.length), str_from(part));
}

static bool starts_comment(const AsmSyntax *syntax, Str text, uint32_t at) {
    for (const char *const *comment = syntax->comments; comment && *comment; comment++)
        if (has_at(text, at, *comment)) return true;
    return false;
}

// Blanks out a stray at `at`, and returns false if the line makes no sense without it.
static bool clean_stray(Asm *as, char *chars, Str text, uint32_t at, Position position) {
    const Stray stray = find_stray(text, at);
    if (stray.length && !stray.is_blank && as->reader->line_errors.error_count < DIAGNOSTIC_LIMIT)
        complain(as, moved(position, at), "%s",
                 stray_message(as->arena, str_slice(text, at, text.length)));
    memset(chars + at, ' ', stray.length);
    return !stray.plain;
}

// A line that has grown past the limit is left as it is, and is refused when it is read.
static bool continue_last_line(Splitter *splitter, Str text) {
    AsmLines *lines = splitter->lines;
    Str *last = lines->count ? &lines->items[lines->count - 1].text : nullptr;
    bool (*is_continued)(Str) = splitter->as->syntax->is_continued;
    if (!last || !is_continued || !is_continued(*last) || last->length > ASM_LINE_BYTES)
        return false;
    if (last->chars != splitter->joined.chars) {
        splitter->joined = (Text){splitter->as->arena};
        text_add(&splitter->joined, *last);
    }
    splitter->joined.length--;
    text_add(&splitter->joined, text);
    *last = text_str(&splitter->joined);
    return true;
}

static void add_piece(Splitter *splitter, Str text, uint32_t start, uint32_t end,
                      Position position) {
    while (end > start && (uint8_t)text.chars[end - 1] <= ' ') end--;
    const AsmLine line = {str_slice(text, start, end), moved(position, start)};
    if (end > start && !continue_last_line(splitter, line.text))
        LIST_PUSH(splitter->as->arena, *splitter->lines, line);
}

// Blanks out one step of a block comment. False if `at` is not in one.
static bool skip_comment(Splitter *splitter, char *chars, Str text, uint32_t at,
                         Position position) {
    const bool is_edge = splitter->as->syntax->has_block_comments &&
                         has_at(text, at, splitter->in_comment ? "*/" : "/*");
    if (!is_edge && !splitter->in_comment) return false;
    if (!splitter->in_comment) splitter->comment_start = moved(position, at);
    splitter->in_comment ^= is_edge;
    memset(chars + at, ' ', 1 + is_edge);
    return true;
}

// `chars` is the text, which may be changed.
static void split_line(Splitter *splitter, char *chars, uint32_t length, Position position) {
    const AsmSyntax *syntax = splitter->as->syntax;
    const Str text = {chars, length};
    uint32_t start = 0, at = 0;
    if (length > ASM_LINE_BYTES) {
        complain(splitter->as, position, "this line is longer than the limit of %d bytes",
                 ASM_LINE_BYTES);
        return;
    }
    if (length && chars[0] && chars[0] == syntax->first_column_comment) return;
    for (; at < length; at++) {
        if (!splitter->in_comment && !asm_is(splitter->as, chars[at], ASM_SPLITS_LINE)) continue;
        if (skip_comment(splitter, chars, text, at, position)) continue;
        if (starts_comment(syntax, text, at)) break;
        const uint32_t quoted = asm_quoted_length(&(AsmScanner){splitter->as, {text}, at, length});
        if (quoted) {
            at += quoted - 1;
        } else if (has_at(text, at, syntax->separator)) {
            add_piece(splitter, text, start, at, position);
            memset(chars + at, ' ', strlen(syntax->separator));
            start = at;
        } else if (!clean_stray(splitter->as, chars, text, at, position)) {
            return;
        }
    }
    add_piece(splitter, text, start, at, position);
}

void asm_add_line(Asm *as, AsmLines *lines, Str text, Position position) {
    split_line(&(Splitter){as, lines}, arena_copy(as->arena, text.chars, text.length), text.length,
               position);
}

static uint32_t line_end(Str text, uint32_t at) {
    while (at < text.length && text.chars[at] != '\n' && text.chars[at] != '\r') at++;
    return at;
}

AsmLines asm_split_lines(Asm *as, const File *file) {
    AsmLines *lines = &as->reader->files[file->id];
    if (lines->capacity) return *lines;
    Splitter splitter = {as, lines};
    char *chars = arena_copy(as->arena, file->text.chars, file->text.length + 1);
    Position position = file_start(file);
    for (uint32_t start = 0, end; start < file->text.length; start = ++end, position.line++) {
        end = line_end(file->text, start);
        split_line(&splitter, chars + start, end - start, position);
        end += chars[end] == '\r' && chars[end + 1] == '\n';
    }
    if (splitter.in_comment) complain(as, splitter.comment_start, "this comment has no closing */");
    // A file with no code is split only once too.
    lines->capacity = MAX(lines->capacity, 1);
    return *lines;
}
