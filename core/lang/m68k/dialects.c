// The tables of the two dialects, and how a sketch shows which it leans to.
#include "lang/m68k/assembler.h"

// clang-format off
static const AsmKeyword keywords[] = {
    {"rept", ASM_REPEAT, KEY_REPT}, {"while", ASM_WHILE}, {"irp", ASM_BLOCK, KEY_IRP}, {"irpc", ASM_BLOCK, KEY_IRPC},
    {"macro", ASM_MACRO, KEY_MACRO}, {"macros", .code = KEY_MACROS}, {"shift", .code = KEY_SHIFT}, {"local", .code = KEY_LOCAL},
    {"endm", ASM_END_BLOCK}, {"endr", ASM_END_BLOCK}, {"endw", ASM_END_BLOCK},
    {"mexit", ASM_EXIT_MACRO}, {"exitm", ASM_EXIT_MACRO}, {"include", ASM_INCLUDE}, {"end", ASM_END},
    {"if", ASM_IF}, {"ifne", ASM_IF}, {"ifeq", ASM_IF, KEY_IFEQ},
    {"ifdef", ASM_IF, KEY_IFDEF}, {"ifd", ASM_IF, KEY_IFDEF}, {"ifndef", ASM_IF, KEY_IFNDEF}, {"ifnd", ASM_IF, KEY_IFNDEF},
    {"elseif", ASM_ELSE_IF}, {"else", ASM_ELSE}, {"endif", ASM_END_IF}, {"endc", ASM_END_IF},
    {"switch", ASM_IF, KEY_SWITCH}, {"case", ASM_ELSE_IF, KEY_CASE}, {"elsecase", ASM_ELSE}, {"endcase", ASM_END_IF},
    {"equ", .code = KEY_EQU}, {"=", .code = KEY_ASSIGN}, {":=", .code = KEY_SET}, {"set", .code = KEY_SET}, {"eval", .code = KEY_SET},
    {"equs", .code = KEY_EQUS}, {"equr", .code = KEY_REG}, {"reg", .code = KEY_REG}, {"label", .code = KEY_LABEL},
    {"rs", .code = KEY_RS}, {"rsreset", .code = KEY_RSRESET}, {"rsset", .code = KEY_RSSET},
    {"function", .code = KEY_FUNCTION}, {"struct", .code = KEY_STRUCT}, {"endstruct", .code = KEY_END_STRUCT},
    {"enum", .code = KEY_ENUM}, {"nextenum", .code = KEY_NEXTENUM}, {"enumconf", .code = KEY_ENUMCONF},
    {"dc", .code = KEY_DC}, {"dcb", .code = KEY_DCB}, {"ds", .code = KEY_DS},
    {"incbin", .code = KEY_INCBIN}, {"binclude", .code = KEY_INCBIN},
    {"incsprite", .code = KEY_INCSPRITE}, {"incplane", .code = KEY_INCPLANE},
    {"even", .code = KEY_EVEN}, {"align", .code = KEY_ALIGN}, {"cnop", .code = KEY_CNOP}, {"org", .code = KEY_ORG},
    {"phase", .code = KEY_PHASE}, {"obj", .code = KEY_PHASE}, {"dephase", .code = KEY_DEPHASE}, {"objend", .code = KEY_DEPHASE},
    {"charset", .code = KEY_CHARSET}, {"save", .code = KEY_SAVE}, {"restore", .code = KEY_RESTORE},
    {"pusho", .code = KEY_SAVE}, {"popo", .code = KEY_RESTORE}, {"pushv", .code = KEY_PUSHV}, {"popv", .code = KEY_POPV},
    {"opt", .code = KEY_OPT}, {"padding", .code = KEY_PADDING}, {"cpu", .code = KEY_CPU},
    {"supmode", .code = KEY_IGNORED}, {"listing", .code = KEY_IGNORED}, {"page", .code = KEY_IGNORED},
    {"list", .code = KEY_IGNORED}, {"nolist", .code = KEY_IGNORED}, {"shared", .code = KEY_IGNORED},
    {"message", .code = KEY_MESSAGE}, {"warning", .code = KEY_WARNING}, {"error", .code = KEY_ERROR},
    {"fatal", .code = KEY_ERROR}, {"fail", .code = KEY_ERROR}, {"inform", .code = KEY_INFORM},
    {},
};

// In neither dialect do the operators bind as they do in C.
static const AsmOperator asm68k_operators[] = {
    {"||", ASM_EITHER, 1}, {"&&", ASM_BOTH, 2},
    {"=", ASM_EQUAL, 3}, {"==", ASM_EQUAL, 3}, {"<>", ASM_UNEQUAL, 3}, {"!=", ASM_UNEQUAL, 3},
    {"<", ASM_LESS, 4}, {"<=", ASM_LESS_OR_EQUAL, 4}, {">", ASM_GREATER, 4}, {">=", ASM_GREATER_OR_EQUAL, 4},
    {"+", ASM_ADD, 5}, {"-", ASM_SUBTRACT, 5},
    {"*", ASM_MULTIPLY, 6}, {"/", ASM_DIVIDE, 6}, {"%", ASM_REMAINDER, 6}, {"#", ASM_REMAINDER, 6},
    {"&", ASM_AND, 7}, {"|", ASM_OR, 7}, {"!", ASM_OR, 7}, {"^", ASM_XOR, 7},
    {"<<", ASM_SHIFT_LEFT, 8}, {">>", ASM_SHIFT_RIGHT, 8},
    {"+", ASM_PLUS, 9}, {"-", ASM_NEGATE, 9}, {"~", ASM_INVERT, 9}, {"~~", ASM_NOT, 9},
    {},
};

static const AsmOperator as_operators[] = {
    {"=", ASM_EQUAL, 1}, {"==", ASM_EQUAL, 1}, {"<>", ASM_UNEQUAL, 1}, {"!=", ASM_UNEQUAL, 1},
    {"<", ASM_LESS, 1}, {"<=", ASM_LESS_OR_EQUAL, 1}, {">", ASM_GREATER, 1}, {">=", ASM_GREATER_OR_EQUAL, 1},
    {"||", ASM_EITHER, 2}, {"&&", ASM_BOTH, 3},
    {"+", ASM_ADD, 4}, {"-", ASM_SUBTRACT, 4}, {"+", ASM_PLUS, 4}, {"-", ASM_NEGATE, 5},
    {"*", ASM_MULTIPLY, 5}, {"/", ASM_DIVIDE, 5}, {"#", ASM_REMAINDER, 5}, {"%", ASM_REMAINDER, 5},
    {"^", ASM_POWER, 6}, {"!", ASM_XOR, 7}, {"|", ASM_OR, 8}, {"&", ASM_AND, 9},
    {"<<", ASM_SHIFT_LEFT, 10}, {">>", ASM_SHIFT_RIGHT, 10},
    {"~", ASM_INVERT, 11}, {"~~", ASM_NOT, 11},
    {},
};
// clang-format on

static const AsmRadix radixes[] = {{"@", 8}, {"$", 16}, {"%", 2}, {"0x", 16}, {"h", 16, true}, {}};
static const char *const comments[] = {";", nullptr};

// AS's mark is a backslash, unless that closes a \name\. ASM68K's is an ampersand.
static bool is_continued(Str line) {
    const char last = line.chars[line.length - 1];
    return last == '&' ||
           (last == '\\' && line.length > 1 && strchr(" \t,", line.chars[line.length - 2]));
}

const AsmSyntax *m68k_syntax(Arena *arena, Dialect dialect) {
    const bool is_as = dialect == DIALECT_AS;
    AsmKeyword *own_keywords = arena_copy(arena, keywords, sizeof keywords);
    // In AS each turn of a rept is like a macro call, with labels of its own.
    if (is_as) own_keywords[0].role = ASM_BLOCK;
    const AsmSyntax syntax = {
        .comments = comments,
        .first_column_comment = '*',
        .quotes = "\"'",
        .has_escapes = is_as,
        .is_continued = is_continued,
        .name_starts = ".@",
        .name_parts = ".?",
        .keywords = own_keywords,
        .split = m68k_split,
        .test = m68k_test,
        .has_named_arguments = dialect != DIALECT_ASM68K,
        .read_parameters = m68k_read_parameters,
        .called = m68k_called,
        .substitute = m68k_substitute,
        .operators = is_as ? as_operators : asm68k_operators,
        .radixes = radixes + !is_as,
        .has_reals = is_as,
        .true_is_minus_one = !is_as,
        .wraps_at_32_bits = dialect == DIALECT_ASM68K,
        .term = m68k_term,
    };
    return arena_copy(arena, &syntax, sizeof syntax);
}

// ---- Signs

// A setting such as `opt` or `cpu` outweighs any number of habits.
enum { HABIT = 1, SETTING = 1 << 20 };

// Positive for AS. All but the first few must be a line's directive.
static const struct {
    const char *word;
    int32_t weight;
} signs[] = {
    {"ATTRIBUTE", HABIT}, {"ALLARGS", HABIT},   {"ARGCOUNT", HABIT}, {"MOMPASS", HABIT},
    {"INTLABEL", HABIT},  {"narg", -HABIT},     {"__rs", -HABIT},    {"cpu", SETTING},
    {"padding", SETTING}, {"supmode", SETTING}, {"opt", -SETTING},   {"binclude", HABIT},
    {"function", HABIT},  {"phase", HABIT},     {"struct", HABIT},   {"enum", HABIT},
    {"irp", HABIT},       {"irpc", HABIT},      {"exitm", HABIT},    {"charset", HABIT},
    {"ifdef", HABIT},     {"ifndef", HABIT},    {"switch", HABIT},   {"eval", HABIT},
    {"message", HABIT},   {"fatal", HABIT},     {"incbin", -HABIT},  {"rsset", -HABIT},
    {"rsreset", -HABIT},  {"rs", -HABIT},       {"dcb", -HABIT},     {"endc", -HABIT},
    {"endr", -HABIT},     {"endw", -HABIT},     {"equs", -HABIT},    {"equr", -HABIT},
    {"inform", -HABIT},   {"mexit", -HABIT},    {"obj", -HABIT},     {"macros", -HABIT},
};
enum { SIGNS_ANYWHERE = 7 };

static int32_t weight_of_word(Str word, bool is_directive) {
    for (size_t i = 0; i < (is_directive ? COUNT_OF(signs) : SIGNS_ANYWHERE); i++)
        if (ascii_lower(word.chars[0]) == ascii_lower(signs[i].word[0]) &&
            (is_directive && i >= SIGNS_ANYWHERE ? str_equal_any_case
                                                 : str_equal)(word, str_from(signs[i].word)))
            return signs[i].weight;
    return 0;
}

bool m68k_tests_plain_string(AsmStatement statement) {
    AsmScanner *rest = &statement.operands;
    if (!str_is_any_case(statement.word, "if")) return false;
    while (asm_accept(rest, "(")) continue;
    return asm_next(rest) == '"' && !memchr(rest->line.text.chars, '\\', rest->line.text.length);
}

static int32_t weight_of_line(Asm *as, AsmLine line) {
    AsmStatement statement = {.operands = asm_scan(as, line)};
    m68k_split(&statement);
    const char label = statement.label.length ? statement.label.chars[0] : ' ';
    int32_t weight = statement.word.length ? weight_of_word(statement.word, true) : 0;
    if (label == '+' || label == '-' || label == '/' || str_equal(statement.word, STR(":=")))
        weight += HABIT;
    if (label == '@') weight -= HABIT;
    if (statement.suffix.length > 1) weight += weight_of_word(statement.suffix, false);
    AsmScanner *rest = &statement.operands;
    if (asm_next(rest) == '[' || m68k_tests_plain_string(statement)) weight += HABIT;
    while (!asm_at_end(rest)) {
        const uint32_t quoted = asm_quoted_length(rest);
        const Str word = asm_name_here(rest);
        if (word.length) weight += weight_of_word(word, false);
        else if (!quoted && asm_peek(rest, 0) == '\\') weight -= HABIT;
        if (!word.length) rest->at += MAX(quoted, 1);
    }
    return weight;
}

static bool may_be_source(const File *file) {
    static const char *const kinds[] = {".asm", ".inc", ".s", ".i", ".68k"};
    for (size_t i = 0; i < COUNT_OF(kinds) && !file->is_sdk; i++)
        if (str_ends_with_any_case(file->name, str_from(kinds[i]))) return true;
    return false;
}

static int64_t weight_of_sketch(Assembler *m, Build *build) {
    Asm *as = asm_new(build, m68k_syntax(m->arena, DIALECT_EITHER), m);
    int64_t weight = 0;
    for (uint32_t id = 1;
         id < build->program->files.count && weight < SETTING / 2 && weight > -SETTING / 2; id++) {
        if (!may_be_source(build_file(build, id))) continue;
        const AsmLines lines = asm_split_lines(as, build_file(build, id));
        for (uint32_t i = 0; i < lines.count; i++) weight += weight_of_line(as, lines.items[i]);
    }
    return weight;
}

static int64_t weight_of_setting(Build *build, const Setting *setting) {
    if (str_is_any_case(setting->value, "as")) return SETTING;
    if (!str_is_any_case(setting->value, "asm68k"))
        build_error(build, build_setting_position(build, setting),
                    "\"dialect\" must be \"as\" or \"asm68k\"");
    return -SETTING;
}

void m68k_choose_dialect(Assembler *m, Build *build) {
    const Setting *setting = build_setting(build, STR("dialect"));
    const int64_t weight = setting ? weight_of_setting(build, setting) : weight_of_sketch(m, build);
    m->dialect = weight > 0 ? DIALECT_AS : weight < 0 ? DIALECT_ASM68K : DIALECT_EITHER;
    m->assignments_end_scope = weight > SETTING / 2;
}
