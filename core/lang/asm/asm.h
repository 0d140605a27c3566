// What the assemblers share: lines, macros, conditionals, repetition, includes, symbols and
// expressions. A dialect is an AsmSyntax, which is tables and a few hooks.
//
//     static void assemble(Asm *as) { // one pass; `as->user` is the assembler's own state
//         asm_include(as, main_file);
//         for (AsmStatement statement; asm_next_statement(as, &statement);) ...
//     }
//     asm_run_passes(asm_new(build, &syntax, &state), assemble);
//
// Passes repeat until the symbols settle, and only the last one's errors are reported.
#pragma once

#include "base/bits.h"
#include "lang/build.h"
#include "lang/suggest.h"

enum {
    ASM_NESTING_LIMIT = 200,   // includes, macros, repeats and conditionals; brackets likewise
    ASM_LINE_LIMIT = 1000000,  // lines read in a pass, with macros and repeats expanded
    ASM_TEXT_LIMIT = 32 << 20, // and their bytes
    ASM_LINE_BYTES = 1 << 16,  // one line, once expanded
    ASM_PASS_LIMIT = 30,
};

typedef struct Asm Asm;
typedef struct AsmCall AsmCall;

// The text has no comment and no line end. A no-break space has become blanks, byte for byte.
typedef struct {
    Str text;
    Position position;   // of its first byte
    const AsmCall *call; // null outside macros
} AsmLine;

typedef LIST(AsmLine) AsmLines;
typedef LIST(Str) AsmWords;

// Reads a line from `at` up to `end`.
typedef struct {
    Asm *as;
    AsmLine line;
    uint32_t at, end;
} AsmScanner;

// ---- Statements

typedef enum {
    ASM_PLAIN, // the assembler's own business
    ASM_IF,
    ASM_ELSE_IF,
    ASM_ELSE,
    ASM_END_IF,
    // These three run to the matching ASM_END_BLOCK. So does ASM_BLOCK, which is handed to the
    // assembler; that calls asm_take_block.
    ASM_MACRO,
    ASM_REPEAT,
    ASM_WHILE,
    ASM_BLOCK,
    ASM_END_BLOCK,
    ASM_EXIT_MACRO,
    ASM_INCLUDE,
    ASM_END,
} AsmRole;

// The name is in lower case, and matches in any. `code` is for the dialect to tell keywords apart.
typedef struct {
    const char *name;
    AsmRole role;
    uint32_t code;
} AsmKeyword;

// Any part may be empty. `label` and `word` are slices of the line.
typedef struct {
    Str label, word;
    Str suffix;      // such as the size of "move.w", for a macro call to keep
    bool is_builtin; // no macro may stand in for the word
    const AsmKeyword *keyword;
    AsmScanner operands;
} AsmStatement;

typedef struct {
    Str name;
    AsmWords parameters, defaults;
    AsmLines body;
    bool has_bare_parameters; // whatever the dialect says
    bool takes_label;         // the label of a call is an argument, and is not defined
    uint32_t flags;           // for the dialect
    Map labels;               // likewise
} AsmMacro;

struct AsmCall {
    const AsmMacro *macro;
    AsmLine line;       // the calling line, whose `call` goes on up the chain
    AsmWords arguments; // by position, and as many as were given
    Str label, suffix, all_arguments;
    uint32_t number;  // counts the calls of a pass from 0
    uint32_t mapped;  // what a SourceSite inside the macro has as its `call`
    uint32_t shifted; // arguments that the dialect has dropped from the front
    void *user;
};

// ---- Values

typedef struct {
    int64_t integer;
    double real;
    bool is_real;
    bool is_unknown; // after an error, or before a later line has defined a symbol; it reads 0
    const Str *text; // of a string value, terminated; comparisons use it, and arithmetic drops it
} AsmValue;

typedef struct {
    Str name;
    AsmValue value;
    Position position;
    bool is_variable;
    uint32_t defined_in, read_in; // passes, from 1
    uint32_t kind;                // for the dialect
} AsmSymbol;

// clang-format off
typedef enum {
    ASM_ADD, ASM_SUBTRACT, ASM_MULTIPLY, ASM_DIVIDE, ASM_REMAINDER, ASM_POWER,
    ASM_SHIFT_LEFT, ASM_SHIFT_RIGHT, ASM_AND, ASM_OR, ASM_XOR, ASM_BOTH, ASM_EITHER,
    ASM_EQUAL, ASM_UNEQUAL, ASM_LESS, ASM_LESS_OR_EQUAL, ASM_GREATER, ASM_GREATER_OR_EQUAL,
    // These come before their operand.
    ASM_PLUS, ASM_NEGATE, ASM_INVERT, ASM_NOT,
} AsmOperation;
// clang-format on

// A higher precedence binds tighter, from 1 up. An operator made of letters is a whole word.
typedef struct {
    const char *text;
    AsmOperation operation;
    uint32_t precedence;
} AsmOperator;

// "0x", "$", "H'", "%"; or as a suffix, "h". Case does not matter.
typedef struct {
    const char *text;
    uint32_t base;
    bool is_suffix;
} AsmRadix;

// ---- Dialects

// Tables end with a row of zeros. Any hook may be nullptr but `split`.
typedef struct {
    // Lines
    const char *const *comments; // what starts a comment to the end of the line; ends with nullptr
    char first_column_comment;
    bool has_block_comments;
    const char *quotes;    // a quote with no partner on its line is an ordinary character
    bool has_escapes;      // backslashes in strings; without them, a doubled quote stands for one
    const char *separator; // joins statements on one line; or nullptr
    // Whether a line's last byte joins the next line to it; or nullptr.
    bool (*is_continued)(Str line);
    const char *name_starts; // what may start a name besides letters and '_'; or nullptr
    const char *name_parts;  // what may go on with one besides those and digits; or nullptr

    // Statements
    const AsmKeyword *keywords;
    // Finds the label and the word, and leaves `operands` after them. It must report no errors.
    void (*split)(AsmStatement *statement);
    // The test of an ASM_IF, ASM_ELSE_IF or ASM_WHILE. Without the hook, an expression that is not
    // 0.
    bool (*test)(AsmStatement *statement);

    // Macros. A definition is named by its label, or else by its first operand.
    bool has_backslash_parameters; // \name, and \@ for the call's number
    bool has_bare_parameters;      // name, as a whole word outside strings
    bool has_named_arguments;      // name=value in a call
    bool blanks_part_arguments;    // as commas do
    // Reads the parameter list, in place of asm_read_parameters.
    void (*read_parameters)(AsmMacro *macro, AsmStatement *definition);
    // Sees a call before its lines are read.
    void (*called)(Asm *as, AsmCall *call);
    // Tried first at each backslash and at the start of each word, in every line that is about to
    // be assembled. If it takes some text, it adds the replacement to `out` and returns true.
    bool (*substitute)(AsmScanner *scanner, bool in_string, Text *out);
    bool substitutes_everywhere; // without it, words are tried only in macros

    // Expressions
    const AsmOperator *operators;
    const AsmRadix *radixes;
    bool zero_starts_octal, has_reals;
    bool has_choice;        // condition ? a : b
    bool true_is_minus_one; // from a comparison
    bool wraps_at_32_bits;  // results are signed 32-bit numbers
    bool symbols_ignore_case;
    // Tried first for each term: for `*`, local labels, functions. Returns false to decline.
    bool (*term)(AsmScanner *scanner, AsmValue *value);
} AsmSyntax;

extern const AsmOperator asm_c_operators[];

// What a byte can be in a dialect.
enum {
    ASM_WORD_PART = 1, // a letter, a digit or '_'. Bytes past ASCII count as letters.
    ASM_NAME_PART = 2, // those, and the dialect's own
    ASM_NAME_MARK = 4, // one of its `name_starts`
    ASM_QUOTE = 8,
    ASM_SPLITS_LINE = 16, // it may start a comment, a separator, a string or a stray
};

struct Asm {
    Build *build;
    Arena *arena; // the build's scratch
    const AsmSyntax *syntax;
    void *user;
    Map symbols;    // to AsmSymbol
    Map predefined; // the same; the source may define these names anew
    Map macros;     // to AsmMacro; case does not matter
    uint32_t pass;
    bool is_unsettled; // set it to ask for another pass
    Position unsettled_at;
    Diagnostics diagnostics; // of this pass
    struct AsmReader *reader;
    uint8_t byte_kinds[256];
};

static inline bool asm_is(const Asm *as, char c, uint32_t kinds) {
    return as->byte_kinds[(uint8_t)c] & kinds;
}

// False once so many errors have been found that no more are shown, and hints would be wasted.
static inline bool asm_shows_errors(const Asm *as) {
    return as->diagnostics.error_count < DIAGNOSTIC_LIMIT;
}

Asm *asm_new(Build *build, const AsmSyntax *syntax, void *user);
// False if there were errors.
bool asm_run_passes(Asm *as, void (*pass)(Asm *as));

// Hands the build the errors that have been found so far.
void asm_report(Asm *as);

// ---- lines.c

// Takes comments out and splits at separators. Curly quotes and the like in code are errors.
AsmLines asm_split_lines(Asm *as, const File *file);
// The same for a line that has come through a preprocessor.
void asm_add_line(Asm *as, AsmLines *lines, Str text, Position position);

// ---- reader.c. What is pushed last is read first.

void asm_include(Asm *as, const File *file);
void asm_push_lines(Asm *as, AsmLines lines);
// The next statement that is ASM_PLAIN or ASM_BLOCK. A label before a macro call, an include or the
// like comes first as a statement of its own.
bool asm_next_statement(Asm *as, AsmStatement *statement);
// The lines up to the end of the block that `opener` starts.
AsmLines asm_take_block(AsmStatement *opener);
// The next line as it is written. False at the end of the source.
bool asm_take_line(Asm *as, AsmLine *line);
// Counts other work against ASM_TEXT_LIMIT, as so many bytes read.
void asm_spend(Asm *as, uint32_t bytes);
// Null if the word is no keyword.
const AsmKeyword *asm_keyword(const Asm *as, Str word);

// ---- macros.c

// Takes one of a macro call's arguments, and the comma after it.
AsmScanner asm_list_item(AsmScanner *list);
// Reads "a, b=7".
void asm_read_parameters(AsmMacro *macro, AsmStatement *definition);
// The argument for a parameter, or its default. `chars` is nullptr if there is no such parameter.
Str asm_argument(const AsmCall *call, Str parameter);
// Reads the block that `opener` starts `count` times, each as a call of `macro`, whose body it
// sets. `arguments` has one for each turn, or is nullptr.
void asm_repeat(AsmStatement *opener, AsmMacro *macro, uint32_t count, Str *arguments);

// ---- scanner.c

static inline AsmScanner asm_scan(Asm *as, AsmLine line) {
    return (AsmScanner){as, line, 0, line.text.length};
}

// The byte `ahead` of the scanner, blank or not; 0 past the end.
static inline char asm_peek(const AsmScanner *scanner, uint32_t ahead) {
    return scanner->at + ahead < scanner->end ? scanner->line.text.chars[scanner->at + ahead]
                                              : '\0';
}

// The byte before the scanner; a blank at the start of the line.
static inline char asm_before(const AsmScanner *scanner) {
    return scanner->at ? scanner->line.text.chars[scanner->at - 1] : ' ';
}

// These take what starts just here: the bytes of one kind, and a name.
Str asm_take(AsmScanner *scanner, uint32_t kind);
Str asm_name_here(AsmScanner *scanner);
// The length of the string that starts just here, with its quotes; 0 if none does.
uint32_t asm_quoted_length(const AsmScanner *scanner);

// Passes over a whole string, or else one byte.
static inline void asm_step(AsmScanner *scanner) {
    const bool is_quote = asm_is(scanner->as, asm_peek(scanner, 0), ASM_QUOTE);
    const uint32_t quoted = is_quote ? asm_quoted_length(scanner) : 0;
    scanner->at += MAX(quoted, 1);
}

// The rest skip blanks first.

// The next byte, which it does not take.
char asm_next(AsmScanner *scanner);
bool asm_at_end(AsmScanner *scanner);
// Takes `text` in any case. If it ends like a name, it must be the whole name.
bool asm_accept(AsmScanner *scanner, const char *text);
// These two report an error if they return false.
bool asm_expect(AsmScanner *scanner, const char *text);
bool asm_expect_end(AsmScanner *scanner);
// Empty if no name is next.
Str asm_name(AsmScanner *scanner);
// Takes a quoted string, and gives its bytes. False if none is next.
bool asm_string(AsmScanner *scanner, Str *bytes);
// What is left, without blanks at either end. It is not taken.
Str asm_rest(AsmScanner *scanner);
// Takes the text up to the next comma outside brackets and quotes, but not the comma.
AsmScanner asm_operand(AsmScanner *scanner);
// The scanner, moved to a slice of its line: for an error at that place.
AsmScanner asm_at(const AsmScanner *scanner, Str slice);

// ---- files.c

// Takes a file's path, in quotes or not. A backslash in it is no escape.
Str asm_path(AsmScanner *scanner);
// Takes a path, and gives its file; or nullptr, after an error.
const File *asm_file(AsmScanner *scanner);
// Takes "path [, start [, length]]", and gives those bytes; none after an error.
Str asm_file_part(AsmScanner *scanner);

// ---- messages.c

// The scanner's place. Inside one of our own macros, that of the user's call.
Position asm_position(const AsmScanner *scanner);
// The same, with the calls that led there, for the source map.
SourceSite asm_site(const AsmScanner *scanner);
// These name the macros that the line came through.
PRINTF_LIKE(2) void asm_error(const AsmScanner *scanner, const char *format, ...);
PRINTF_LIKE(2) void asm_warning(const AsmScanner *scanner, const char *format, ...);
// "expected WHAT, but found ...".
void asm_expected(AsmScanner *scanner, const char *what);

// ---- expression.c

// Takes as much as is an expression.
AsmValue asm_expression(AsmScanner *scanner);
// An expression that must be an integer from `low` to `high`. If it is not, gives an error that
// starts with `what` and returns a number in the range.
int64_t asm_integer(AsmScanner *scanner, int64_t low, int64_t high, const char *what);

AsmValue asm_absolute(AsmValue value);

static inline double asm_real(AsmValue value) {
    return value.is_real ? value.real : (double)value.integer;
}

// ---- symbols.c

// Only a variable may be defined twice in a pass. `at` is for errors.
AsmSymbol *asm_define(const AsmScanner *at, Str name, AsmValue value, bool is_variable);
void asm_predefine(Asm *as, Str name, int64_t value);
// With the value from the last pass, if a later line defines it. An unknown name is an error.
AsmValue asm_symbol_value(const AsmScanner *at, Str name);
// Null unless an earlier line of this pass has defined it, or it is predefined.
const AsmSymbol *asm_defined(const Asm *as, Str name);

// Offers the keywords and macros.
void asm_offer_words(Suggestion *suggestion, const Asm *as);
