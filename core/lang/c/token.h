// Tokens, and the names in them. Names and the tokens of our own files live in the build's cache.
#pragma once

#include "base/bits.h"
#include "lang/build.h"

// clang-format off
// Longest first. A punctuator of one character is its own kind.
#define C_PUNCTUATORS(X) \
    X(ELLIPSIS, "...") X(SHL_ASSIGN, "<<=") X(SHR_ASSIGN, ">>=") X(ADD_ASSIGN, "+=") \
    X(SUB_ASSIGN, "-=") X(MUL_ASSIGN, "*=") X(DIV_ASSIGN, "/=") X(MOD_ASSIGN, "%=") \
    X(AND_ASSIGN, "&=") X(OR_ASSIGN, "|=") X(XOR_ASSIGN, "^=") X(SHL, "<<") X(SHR, ">>") \
    X(EQ, "==") X(NE, "!=") X(LE, "<=") X(GE, ">=") X(AND, "&&") X(OR, "||") X(INCREMENT, "++") \
    X(DECREMENT, "--") X(ARROW, "->") X(PASTE, "##")

// Each also has the spellings __word and __word__. Those from VOID to ALIGNAS start a declaration.
#define C_KEYWORDS(X) \
    X(VOID, "void") X(BOOL, "_Bool") X(CHAR, "char") X(SHORT, "short") X(INT, "int") \
    X(LONG, "long") X(FLOAT, "float") X(DOUBLE, "double") X(SIGNED, "signed") \
    X(UNSIGNED, "unsigned") X(INT128, "__int128") X(STRUCT, "struct") X(UNION, "union") \
    X(ENUM, "enum") X(TYPEOF, "typeof") X(AUTO_TYPE, "__auto_type") X(CONST, "const") \
    X(VOLATILE, "volatile") X(RESTRICT, "restrict") X(ATOMIC, "_Atomic") X(TYPEDEF, "typedef") \
    X(EXTERN, "extern") X(STATIC, "static") X(AUTO, "auto") X(REGISTER, "register") \
    X(THREAD_LOCAL, "_Thread_local") X(INLINE, "inline") X(NORETURN, "_Noreturn") \
    X(ATTRIBUTE, "__attribute") X(ALIGNAS, "_Alignas") \
    X(IF, "if") X(ELSE, "else") X(WHILE, "while") X(DO, "do") X(FOR, "for") X(SWITCH, "switch") \
    X(CASE, "case") X(DEFAULT, "default") X(BREAK, "break") X(CONTINUE, "continue") \
    X(GOTO, "goto") X(RETURN, "return") X(SIZEOF, "sizeof") X(ALIGNOF, "_Alignof") \
    X(GENERIC, "_Generic") X(STATIC_ASSERT, "_Static_assert") X(ASM, "asm") \
    X(EXTENSION, "__extension__")

typedef enum {
    TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_CHARACTER,
    TOKEN_OTHER,     // a character that C does not have, or an assembler's comment
    TOKEN_DIRECTIVE, // the # that starts a line
    TOKEN_PARAMETER, // in the body of a macro
    TOKEN_LAST_ASCII = 127,
#define X(name, text) TOKEN_##name,
    C_PUNCTUATORS(X)
#undef X
#define X(name, text) KEYWORD_##name,
    C_KEYWORDS(X)
#undef X
} TokenKind;
// clang-format on

// There is one for each spelling, so names compare by address.
typedef struct {
    Str text;        // terminated
    uint32_t number; // small, but not the same from build to build
    uint8_t keyword;
} Name;

// Where to report something. Whatever a macro's body gave stands where the macro was used.
typedef struct {
    Position position;
    const Name *macro; // the outermost, or nullptr
} Site;

typedef struct Macro Macro;

typedef struct {
    uint8_t kind;
    bool starts_line, after_space, never_expands;
    union {
        uint32_t length;    // of `chars`
        uint32_t parameter; // its index
        // From a directive to the next line, or from a { to its } if no directive is between them.
        uint32_t span;
    };
    union {
        const Name *name;
        const char *chars;
        const Macro *defined; // what a #define in one of our files came to, once it has been read
    };
    Site site;
} Token;

typedef LIST(Token) Tokens;

typedef struct {
    bool is_assembly;
    char comment;
} Dialect;

const Name *intern(Build *build, Str text);
Str token_text(const Token *token);
// Adds the spellings of the tokens, with a space wherever the source had one.
void tokens_text(Text *text, const Token *tokens, uint32_t count);

// The list ends with a TOKEN_END.
Tokens lex(Build *build, Arena *arena, Str text, uint16_t file, Dialect dialect);
Tokens lex_file(Build *build, const File *file, Dialect dialect);

void report_at(Build *build, Severity severity, Site site, const char *format, va_list arguments);
PRINTF_LIKE(3) void error_at(Build *build, Site site, const char *format, ...);
// Says nothing about our own files.
PRINTF_LIKE(3) void warning_at(Build *build, Site site, const char *format, ...);
