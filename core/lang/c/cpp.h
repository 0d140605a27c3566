// The preprocessor: a stream of tokens with directives obeyed and macros expanded.
#pragma once

#include "lang/c/c.h"
#include "lang/c/token.h"

typedef struct Cpp Cpp;

struct Macro {
    const Name *name;
    uint16_t file;
    bool takes_arguments, is_variadic;
    bool has_optional_part; // __VA_OPT__
    uint32_t parameter_count, length;
    const Token *body;
    // In place of a body: the text of a macro such as __LINE__, or one of the console's.
    Str (*compute)(Cpp *cpp, Position position);
    const CHostMacro *host;
};

// A #define or #undef. Earlier ones are kept, so that text which was put off can be read later with
// the macros that it had.
typedef struct Definition Definition;
struct Definition {
    const Macro *macro; // null after #undef
    Definition *earlier;
    uint32_t time;
    bool is_expanding, was_used;
};

// What a name means in one translation unit. The bindings are the parser's.
typedef struct {
    const Name *name;
    Definition *definition;
    struct Binding *bindings[2], *sdk_bindings[2];
    bool was_reported;
} Meaning;

enum { MEANING_PAGE = 128 };

// Tokens that are being read: a file, an expansion, or an argument.
typedef struct {
    const Token *at, *end;
    const File *file;
    Definition *definition;
    Tokens buffer;       // goes back to the pool afterwards
    bool is_closed;      // reading stops at its end
    uint32_t conditions; // how many were open when the file began
} Source;

typedef struct {
    Site site;
    bool was_taken, has_else;
} Condition;

typedef struct {
    const Name *name;
    const Macro *macro;
} PushedMacro;

// What a #line says of the rest of its file.
typedef struct {
    Position after;
    uint32_t shift;
    Str file_name;
} Renumbering;

// What the translation units of a build share.
typedef struct {
    uint32_t work, hints;
    LIST(Tokens) spare_buffers;
    LIST(const Macro *) used_macros;
    Tokens *file_tokens; // by id
} CppShared;

struct Cpp {
    Build *build;
    CppShared *shared;
    Dialect dialect;
    LIST(Meaning *) meaning_pages;
    LIST(Source) sources;
    LIST(Condition) conditions;
    LIST(const File *) included_once;
    LIST(PushedMacro) pushed_macros;
    LIST(uint32_t) pushed_packings;
    uint32_t packing; // from #pragma pack, or 0
    uint32_t time, as_of, nesting, counter;
    LIST(Renumbering) renumberings;
    bool in_condition, has_given_up;
    Token end; // what follows the last
};

// A block of a file that has been passed over.
typedef struct {
    const Token *tokens;
    uint32_t time;
} SkippedBlock;

void cpp_start(Cpp *cpp, Build *build, CppShared *shared, Dialect dialect);
// Each of these is read before what was pushed earlier.
void cpp_push_file(Cpp *cpp, const File *file);
void cpp_push_text(Cpp *cpp, const char *text);
void cpp_push_tokens(Cpp *cpp, Tokens tokens, const File *file);
Token cpp_next(Cpp *cpp);

Meaning *cpp_meaning(Cpp *cpp, const Name *name);
// Null if the name is no macro.
Definition *cpp_find_macro(Cpp *cpp, const Name *name);
void cpp_set_macro(Cpp *cpp, const Name *name, const Macro *macro);

// If the last token was a { straight from a file, passes over the rest of its block.
bool cpp_skip_block(Cpp *cpp, SkippedBlock *block);
// Once the unit has been read to its end, reads a skipped block, braces and all.
void cpp_resume_block(Cpp *cpp, SkippedBlock block);

// ---- Between the preprocessor's own files

// Obeys the directive at the front of the innermost source. False if it is an assembler's line.
bool cpp_directive(Cpp *cpp);
void cpp_close_conditions(Cpp *cpp, uint32_t remaining);
void cpp_define(Cpp *cpp, Token *directive, bool may_save);
Renumbering cpp_renumbering(Cpp *cpp, Position position);
bool cpp_condition(Cpp *cpp, const Token *directive);
// The result belongs to the caller until it is released.
Tokens cpp_expand_all(Cpp *cpp, const Token *tokens, uint32_t count);
void cpp_release(Cpp *cpp, Tokens buffer);
// Reports that a limit has been passed, and ends the stream.
void cpp_give_up(Cpp *cpp, Site site, const char *what, uint32_t limit);
// False once the build has read too many tokens.
bool cpp_spend(Cpp *cpp, Site site, uint32_t work);
