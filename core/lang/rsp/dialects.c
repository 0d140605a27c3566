// The two dialects, and how to tell them apart. They differ in comments, macros' parameters,
// operators and sections. Where they do not clash, each takes the other's words too.
#include "lang/rsp/assembler.h"
#include "lang/rsp/words.h"

// clang-format off
static const AsmKeyword keywords[] = {
#define X(name, role, code, operands, help) {name, role, code},
    RSP_DIRECTIVES(X)
#undef X
    {".endmacro", ASM_END_BLOCK}, {".endm", ASM_END_BLOCK}, {".endr", ASM_END_BLOCK},
    {".exitm", ASM_EXIT_MACRO}, {".purgem", ASM_PLAIN, DO_PURGE}, {".end", ASM_END},
    {".elseif", ASM_ELSE_IF}, {".else", ASM_ELSE}, {".endif", ASM_END_IF},
    {".ifndef", ASM_IF, IS_UNDEFINED}, {".elseifdef", ASM_ELSE_IF, IS_DEFINED},
    {".elseifndef", ASM_ELSE_IF, IS_UNDEFINED},
    {".ifne", ASM_IF}, {".ifeq", ASM_IF, IS_ZERO}, {".ifgt", ASM_IF, IS_POSITIVE},
    {".ifge", ASM_IF, IS_NOT_NEGATIVE}, {".iflt", ASM_IF, IS_NEGATIVE}, {".ifle", ASM_IF, IS_NOT_POSITIVE},
    {".ifb", ASM_IF, IS_BLANK}, {".ifnb", ASM_IF, IS_NOT_BLANK},
    {".ifc", ASM_IF, IS_SAME}, {".ifnc", ASM_IF, IS_DIFFERENT},
    {".createfile", ASM_PLAIN, DO_CREATE}, {".closefile", ASM_PLAIN, DO_CLOSE},
    {".previous", ASM_PLAIN, DO_PREVIOUS}, {".endarea", ASM_PLAIN, DO_END_AREA},
    {".p2align", ASM_PLAIN, DO_ALIGN_POWER}, {".import", ASM_PLAIN, DO_INCLUDE_BYTES},
    {".halfword", ASM_PLAIN, DO_DATA + 2}, {".hword", ASM_PLAIN, DO_DATA + 2}, {".short", ASM_PLAIN, DO_DATA + 2},
    {".long", ASM_PLAIN, DO_DATA + 4}, {".int", ASM_PLAIN, DO_DATA + 4},
    {".doubleword", ASM_PLAIN, DO_DATA + 8}, {".dword", ASM_PLAIN, DO_DATA + 8},
    {".d8", ASM_PLAIN, DO_DATA + 1}, {".d16", ASM_PLAIN, DO_DATA + 2},
    {".d32", ASM_PLAIN, DO_DATA + 4}, {".d64", ASM_PLAIN, DO_DATA + 8},
    {".asciz", ASM_PLAIN, DO_STRING_ZERO}, {".string", ASM_PLAIN, DO_STRING_ZERO},
    {".zero", ASM_PLAIN, DO_BLOCK + 1},
    {".ds.b", ASM_PLAIN, DO_BLOCK + 1}, {".ds.w", ASM_PLAIN, DO_BLOCK + 2}, {".ds.l", ASM_PLAIN, DO_BLOCK + 4},
    {".dcb.b", ASM_PLAIN, DO_BLOCK + 1}, {".dcb.w", ASM_PLAIN, DO_BLOCK + 2}, {".dcb.l", ASM_PLAIN, DO_BLOCK + 4},
    {"=", ASM_PLAIN, DO_ASSIGN}, {".equ", ASM_PLAIN, DO_SET}, {".equiv", ASM_PLAIN, DO_CONSTANT},
    {".func", ASM_PLAIN, DO_FUNCTION}, {".function", ASM_PLAIN, DO_FUNCTION},
    {".endfunc"}, {".endfunction"}, {".rsp"}, {".globl"}, {".global"}, {".extern"}, {".type"}, {".size"},
    {".ent"}, {".sym"}, {".relativeinclude"}, {".erroronwarning"}, {".notice"}, {".print"},
    {},
};

// Bitwise operators bind tighter than + and -, and shifts as tightly as *.
static const AsmOperator gnu_operators[] = {
    {"||", ASM_EITHER, 1}, {"&&", ASM_BOTH, 2},
    {"==", ASM_EQUAL, 3}, {"!=", ASM_UNEQUAL, 3}, {"<>", ASM_UNEQUAL, 3}, {"<", ASM_LESS, 3},
    {"<=", ASM_LESS_OR_EQUAL, 3}, {">", ASM_GREATER, 3}, {">=", ASM_GREATER_OR_EQUAL, 3},
    {"+", ASM_ADD, 4}, {"-", ASM_SUBTRACT, 4}, {"|", ASM_OR, 5}, {"&", ASM_AND, 5}, {"^", ASM_XOR, 5},
    {"*", ASM_MULTIPLY, 6}, {"/", ASM_DIVIDE, 6}, {"%", ASM_REMAINDER, 6},
    {"<<", ASM_SHIFT_LEFT, 6}, {">>", ASM_SHIFT_RIGHT, 6},
    {"+", ASM_PLUS, 7}, {"-", ASM_NEGATE, 7}, {"~", ASM_INVERT, 7}, {"!", ASM_NOT, 7},
    {},
};

static const AsmRadix gnu_radixes[] = {{"0x", 16}, {"0b", 2}, {}};
static const AsmRadix armips_radixes[] = {{"0x", 16}, {"h", 16, true}, {"0b", 2}, {"0o", 8}, {"b", 2, true}, {}};

// What a line may start with in one dialect only.
static const char *const gnu_signs[] = {
    ".text", ".data", ".bss", ".section", ".set noreorder", ".set noat", ".set at", ".globl",
    "#include <rsp", "#include \"rsp.inc", nullptr,
};
static const char *const armips_signs[] = {".rsp", ".create", ".headersize", nullptr};
static const char *const c_directives[] = {"#include", "#define", "#if", "# include", "# define", nullptr};
// clang-format on

static bool has_line_starting(Str text, const char *const *starts) {
    for (uint32_t at = 0; at < text.length; at++) {
        while (at < text.length &&
               (text.chars[at] == ' ' || text.chars[at] == '\t' || text.chars[at] & 0x80))
            at++;
        for (const char *const *start = starts; *start; start++)
            if (text.chars[at] == **start &&
                str_starts_with(str_slice(text, at, text.length), str_from(*start)))
                return true;
        while (at < text.length && text.chars[at] != '\n' && text.chars[at] != '\r') at++;
    }
    return false;
}

bool rsp_is_gnu(Str text) {
    if (has_line_starting(text, armips_signs)) return false;
    return has_line_starting(text, gnu_signs) || strstr(text.chars, "%lo(") ||
           has_line_starting(text, (const char *const[]){"# ", nullptr});
}

bool rsp_uses_preprocessor(Str text) {
    return has_line_starting(text, c_directives);
}

// label: (name | digits) ":"
static Str take_label(AsmScanner *line) {
    AsmScanner trial = *line;
    Str name = asm_name(&trial);
    const uint32_t start = trial.at;
    while (!name.length && ascii_is_digit(asm_peek(&trial, 0))) trial.at++;
    if (!name.length) name = str_slice(trial.line.text, start, trial.at);
    if (!name.length || !asm_accept(&trial, ":")) return (Str){};
    *line = trial;
    return name;
}

static Str take_definer(AsmScanner *line) {
    asm_next(line);
    const uint32_t start = line->at;
    const bool is_one = asm_accept(line, "equ") || asm_accept(line, "=");
    return str_slice(line->line.text, start, is_one ? line->at : start);
}

// statement: [label] [word operands] | name ("equ" | "=") operands. A second label is left alone.
static void split(AsmStatement *statement) {
    AsmScanner *line = &statement->operands;
    statement->label = take_label(line);
    AsmScanner trial = *line;
    if (take_label(&trial).length) return;
    statement->word = asm_name(line);
    const Str definer = statement->label.length ? (Str){} : take_definer(line);
    if (definer.length) {
        statement->label = statement->word;
        statement->word = definer;
    }
    // libdragon's own rsp.inc has slow macros for the vector instructions that are built in here.
    const RspAssembler *rsp = assembler_of(line);
    const RspOpcode *opcode = rsp->is_gnu ? map_get(&rsp->mnemonics, statement->word) : nullptr;
    statement->is_builtin = opcode && opcode->group >= RSP_COP2;
}

static bool test(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const Directive kind = statement->keyword->code;
    if (kind == IS_BLANK || kind == IS_NOT_BLANK) return asm_at_end(operands) == (kind == IS_BLANK);
    if (kind == IS_DEFINED || kind == IS_UNDEFINED) {
        rsp_settle_labels(assembler_of(operands));
        const Str name = asm_name(operands);
        return (asm_defined(operands->as, name) ||
                map_get(&assembler_of(operands)->pass.texts, name)) == (kind == IS_DEFINED);
    }
    if (kind == IS_SAME || kind == IS_DIFFERENT) {
        AsmScanner first = asm_operand(operands);
        return asm_expect(operands, ",") &&
               str_equal(asm_rest(&first), asm_rest(operands)) == (kind == IS_SAME);
    }
    const AsmValue value = asm_expression(operands);
    const double x = asm_real(value);
    const bool holds[] = {x != 0, x == 0, x > 0, x >= 0, x < 0, x <= 0};
    return asm_expect_end(operands) && !value.is_unknown && holds[kind];
}

enum { TAKES_THE_REST = 1 };

// parameters: { name [":" ("req" | "vararg")] ["=" default] }
static void read_gnu_parameters(AsmMacro *macro, AsmStatement *definition) {
    AsmScanner *list = &definition->operands;
    char *plain = arena_copy(list->as->arena, list->line.text.chars, list->line.text.length);
    for (AsmScanner scan = *list; scan.at < scan.end; scan.at++) {
        const uint32_t start = scan.at;
        if (asm_accept(&scan, ":vararg")) macro->flags = TAKES_THE_REST;
        else if (!asm_accept(&scan, ":req")) continue;
        memset(plain + start, ' ', scan.at - start);
    }
    list->line.text.chars = plain;
    asm_read_parameters(macro, definition);
}

static void gather_the_rest(Asm *as, AsmCall *call) {
    const uint32_t last = call->macro->parameters.count - 1;
    if (call->macro->flags != TAKES_THE_REST || call->arguments.count <= last) return;
    Text rest = {.arena = as->arena};
    for (uint32_t i = last; i < call->arguments.count; i++)
        text_format(&rest, "%s%.*s", i > last ? ", " : "", STR_ARG(call->arguments.items[i]));
    call->arguments.items[last] = text_str(&rest);
    call->arguments.count = last + 1;
}

static void check_arguments(Asm *as, AsmCall *call) {
    gather_the_rest(as, call);
    const AsmMacro *macro = call->macro;
    uint32_t least = as->syntax->has_bare_parameters ? macro->parameters.count : 0;
    while (least && macro->defaults.items[least - 1].length) least--;
    if (call->arguments.count >= least && call->arguments.count <= macro->parameters.count) return;
    const AsmScanner at = asm_scan(as, call->line);
    asm_error(&at, "the macro `%.*s` takes %u argument%s, but has %u here", STR_ARG(macro->name),
              macro->parameters.count, macro->parameters.count == 1 ? "" : "s",
              call->arguments.count);
}

// Our own files mark parameters with a backslash, so that they serve both dialects.
static bool substitute(AsmScanner *scanner, bool in_string, Text *out) {
    const Map *texts = &assembler_of(scanner)->pass.texts;
    const char before = asm_before(scanner);
    if (!texts->count || before == '.' || before == '$' || in_string ||
        build_file(scanner->as->build, scanner->line.position.file)->is_sdk)
        return false;
    const uint32_t start = scanner->at;
    Str name = asm_name_here(scanner);
    // In GNU's dialect a lane may follow, as in "name.e2".
    const char *dot = name.length ? memchr(name.chars, '.', name.length) : nullptr;
    if (dot) name.length = (uint32_t)(dot - name.chars), scanner->at = start + name.length;
    const Equate *equate = map_get(texts, name);
    if (!equate || (scanner->line.call && asm_argument(scanner->line.call, name).chars))
        return false;
    AsmScanner after = *scanner, line = asm_scan(scanner->as, scanner->line);
    const Str first = asm_name(&line);
    asm_spend(scanner->as, line.at);
    const AsmKeyword *keyword = asm_keyword(scanner->as, first);
    const bool is_defined_here =
        first.chars == name.chars && (asm_accept(&after, "equ") || asm_accept(&after, ":"));
    const bool is_test = keyword && keyword->role != ASM_PLAIN &&
                         (keyword->code == IS_DEFINED || keyword->code == IS_UNDEFINED);
    if (is_test || is_defined_here || (keyword && keyword->role == ASM_MACRO)) return false;
    const AsmScanner at = asm_at(scanner, name);
    rsp_check_spelling(&at, name, equate->name);
    text_add(out, equate->text);
    return true;
}

const AsmSyntax *rsp_syntax(bool is_gnu) {
    static const char *const armips_comments[] = {";", "//", nullptr};
    static const char *const gnu_comments[] = {"#", "//", nullptr};
#define SHARED                                                                                 \
    .has_block_comments = true, .quotes = "\"'", .has_escapes = true, .keywords = keywords,    \
    .split = split, .test = test, .has_backslash_parameters = true, .called = check_arguments, \
    .substitute = substitute, .substitutes_everywhere = true, .term = rsp_term
    static const AsmSyntax armips = {
        SHARED,
        .comments = armips_comments,
        .separator = "::",
        .name_starts = ".@",
        .name_parts = "@",
        .has_bare_parameters = true,
        .operators = asm_c_operators,
        .radixes = armips_radixes,
        .has_reals = true,
        .has_choice = true,
        .symbols_ignore_case = true,
    };
    static const AsmSyntax gnu = {
        SHARED,
        .comments = gnu_comments,
        .separator = ";",
        .name_starts = ".",
        .name_parts = ".$",
        .has_named_arguments = true,
        .blanks_part_arguments = true,
        .read_parameters = read_gnu_parameters,
        .operators = gnu_operators,
        .radixes = gnu_radixes,
        .zero_starts_octal = true,
        .true_is_minus_one = true,
    };
    return is_gnu ? &gnu : &armips;
}
