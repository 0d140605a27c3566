#include "lang/strays.h"

#include "base/bits.h"

enum { END_OF_DOS_FILE = 0x1a, ESCAPE = 0x1b, ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };

// A range of characters. Without a name they are spaces, and without `plain` invisible.
typedef struct {
    uint32_t first, last;
    const char *name, *plain;
} Kind;

// The first that fits counts.
static const Kind kinds[] = {
    {END_OF_DOS_FILE, END_OF_DOS_FILE},
    {0x00a0, 0x00a0},
    {0x1680, 0x1680},
    {0x2000, 0x200a},
    {0x202f, 0x202f},
    {0x205f, 0x205f},
    {0x3000, 0x3000},

    {0x2018, 0x2019, "a curly quote", "'"},
    {0x201c, 0x201d, "a curly quote", "\""},
    {0x2212, 0x2212, "a Unicode minus", "-"},
    {0x2010, 0x2010, "a Unicode hyphen", "-"},
    {0x2011, 0x2011, "a no-break hyphen", "-"},
    {0x2013, 0x2013, "an en dash", "- or --"},
    {0x2014, 0x2014, "an em dash", "- or --"},
    {0x00d7, 0x00d7, "a multiplication sign", "*"},
    {0x00f7, 0x00f7, "a division sign", "/"},
    {0xff1b, 0xff1b, "a full-width semicolon", ";"},
    {0xff0c, 0xff0c, "a full-width comma", ","},
    {0xff08, 0xff08, "a full-width parenthesis", "("},
    {0xff09, 0xff09, "a full-width parenthesis", ")"},

    {0x0000, 0x0000, "a null character"},
    {ESCAPE, ESCAPE, "an escape character"},
    {0x0001, 0x001f, "a control character"},
    {0x007f, 0x009f, "a control character"},
    {0x00ad, 0x00ad, "a soft hyphen"},
    {ZERO_WIDTH_SPACE, ZERO_WIDTH_SPACE, "a zero-width space"},
    {BYTE_ORDER_MARK, BYTE_ORDER_MARK, "a byte order mark"},
    {0x2028, 0x2029, "a Unicode line break"},
    {0x061c, 0x061c, "a mark of text direction"},
    {0x200e, 0x200f, "a mark of text direction"},
    {0x202a, 0x202e, "a mark of text direction"},
    {0x2066, 0x2069, "a mark of text direction"},
    {0xfe00, 0xfe0f, "a variation selector"},
    {0x115f, 0x1160, "a Hangul filler"},
    {0x3164, 0x3164, "a Hangul filler"},
    {0xffa0, 0xffa0, "a Hangul filler"},
    {0x034f, 0x034f, "an invisible character"},
    {0x17b4, 0x17b5, "an invisible character"},
    {0x180b, 0x180f, "an invisible character"},
    {0x200c, 0x200d, "an invisible character"},
    {0x2060, 0x206f, "an invisible character"},
    {0xfff0, 0xfffc, "an invisible character"},
    {0xe0000, 0xe0fff, "an invisible character"},
};

// The length of ESC [ numbers letter at the start of `text`, or 0.
static uint32_t terminal_code_length(Str text) {
    if (!str_starts_with(text, STR("\033["))) return 0;
    uint32_t end = 2;
    while (end < text.length && (ascii_is_digit(text.chars[end]) || text.chars[end] == ';')) end++;
    return end < text.length && ascii_is_letter(text.chars[end]) ? end + 1 : 0;
}

static bool joins_word(char c) {
    return ascii_is_word_part(c) || c == '.';
}

static bool splits_word(Str text, uint32_t start, uint32_t end) {
    return start && end < text.length && joins_word(text.chars[start - 1]) &&
           joins_word(text.chars[end]);
}

static const Kind *kind_of(uint32_t code) {
    for (const Kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        if (code >= kind->first && code <= kind->last) return kind;
    return nullptr;
}

Stray find_stray(Str text, uint32_t at) {
    Str rest = str_slice(text, at, text.length);
    if (!rest.length || !may_be_stray(*rest.chars)) return (Stray){};
    if (terminal_code_length(rest)) return (Stray){terminal_code_length(rest)};
    const uint32_t code = str_take_character(&rest), end = text.length - rest.length;
    const Kind *kind = kind_of(code);
    const bool is_other_encoding = code >= 0x80 && end == at + 1;
    if (!kind || is_other_encoding) return (Stray){};
    const bool has_no_width = code == ZERO_WIDTH_SPACE || code == BYTE_ORDER_MARK;
    return (Stray){end - at, !kind->name || (has_no_width && !splits_word(text, at, end)),
                   kind->plain ? *kind->plain : '\0'};
}

const char *stray_message(Arena *arena, Str text) {
    if (terminal_code_length(text))
        return "this is a terminal's colour code, which starts with ESC (U+001B); delete it, or "
               "copy the text again without its colours";
    const uint32_t code = str_take_character(&text);
    const Kind *kind = kind_of(code);
    const char *advice = kind->plain ? str_format(arena, "type %s in its place", kind->plain).chars
                         : code      ? "delete it"
                                     : "delete it, or if the file is in UTF-16, save it as UTF-8";
    return str_format(arena, "this is %s (U+%04X); %s", kind->name, code, advice).chars;
}
