// The preprocessors of VU source, as one: gasp's macros and vclpp's first, then C's directives.
#include "lang/c/preprocess.h"
#include "lang/vu/assembly.h"

// What a keyword does, and for the assignments also the kind of symbol that they make.
enum {
    TEST_VALUE,
    TEST_DEFINED,
    TEST_UNDEFINED,
    BARE_PARAMETERS,
    CONSTANT,
    HEX_CONSTANT,
    VARIABLE,
    TEXT,
    SYMBOL,
    C_INCLUDE,
    IGNORED
};

// Several times what the two memories can hold.
enum { LINE_LIMIT = 20000 };

typedef struct {
    const File *file;
    AsmLines lines;
    Map texts; // of .assignc
    bool is_assigning, uses_c;
} Source;

// clang-format off
static const AsmKeyword keywords[] = {
    {".macro", ASM_MACRO}, {".endm", ASM_END_BLOCK}, {".exitm", ASM_EXIT_MACRO},
    {"#macro", ASM_MACRO, BARE_PARAMETERS}, {"#endmacro", ASM_END_BLOCK},
    {".aif", ASM_IF}, {".aelse", ASM_ELSE}, {".aendi", ASM_END_IF},
    {".if", ASM_IF}, {".ifdef", ASM_IF, TEST_DEFINED}, {".ifndef", ASM_IF, TEST_UNDEFINED},
    {".elseif", ASM_ELSE_IF}, {".else", ASM_ELSE}, {".endif", ASM_END_IF},
    {".arepeat", ASM_REPEAT}, {".aendr", ASM_END_BLOCK}, {".rept", ASM_REPEAT}, {".endr", ASM_END_BLOCK},
    {".awhile", ASM_WHILE}, {".aendw", ASM_END_BLOCK}, {".include", ASM_INCLUDE}, {".end", ASM_END},
    {".assign", ASM_PLAIN, CONSTANT}, {".equ", ASM_PLAIN, CONSTANT}, {".set", ASM_PLAIN, CONSTANT},
    {".assigna", ASM_PLAIN, VARIABLE}, {".assignc", ASM_PLAIN, TEXT}, {"=", ASM_PLAIN, SYMBOL},
    {"#include", ASM_PLAIN, C_INCLUDE}, {"#vuprog", ASM_PLAIN, IGNORED}, {"#endvuprog", ASM_PLAIN, IGNORED},
    {},
};

const AsmRadix vu_radixes[] = {{"0x", 16}, {"0b", 2}, {"h'", 16}, {"b'", 2}, {"q'", 8}, {"d'", 10}, {}};

static const AsmOperator comparisons[] = {
    {"eq", ASM_EQUAL, 6}, {"ne", ASM_UNEQUAL, 6}, {"lt", ASM_LESS, 7}, {"le", ASM_LESS_OR_EQUAL, 7},
    {"gt", ASM_GREATER, 7}, {"ge", ASM_GREATER_OR_EQUAL, 7},
};
// clang-format on

static Str take_word(AsmScanner *scanner) {
    if (asm_next(scanner) != '=') return asm_name(scanner);
    scanner->at++;
    return str_slice(scanner->line.text, scanner->at - 1, scanner->at);
}

// Whether what follows makes the name before it the thing that is defined.
static bool defines_name(AsmScanner after_name) {
    const AsmKeyword *keyword = asm_keyword(after_name.as, take_word(&after_name));
    return keyword &&
           (keyword->role == ASM_MACRO || (keyword->code >= CONSTANT && keyword->code <= SYMBOL));
}

// Listings from web pages lose their columns, so only a colon or a definition makes a label.
static void split(AsmStatement *statement) {
    AsmScanner *line = &statement->operands;
    statement->word = asm_name(line);
    if (statement->word.length && (asm_accept(line, ":") || defines_name(*line))) {
        statement->label = statement->word;
        statement->word = take_word(line);
    }
    const Str rest = asm_rest(line);
    if (rest.length >= 2 && rest.chars[0] == '{' && rest.chars[rest.length - 1] == '}') {
        line->end = line->at + rest.length - 1;
        line->at++;
    }
}

static bool test(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Str first, second;
    if (statement->keyword->code != TEST_VALUE)
        return !asm_defined(operands->as, asm_name(operands)) ==
               (statement->keyword->code == TEST_UNDEFINED);
    if (!asm_string(operands, &first)) {
        const AsmValue value = asm_expression(operands);
        return asm_expect_end(operands) && asm_real(value) != 0;
    }
    const bool wants_equal = asm_accept(operands, "eq") || asm_accept(operands, "==");
    if ((wants_equal || asm_accept(operands, "ne") || asm_accept(operands, "!=")) &&
        asm_string(operands, &second))
        return asm_expect_end(operands) && str_equal(first, second) == wants_equal;
    asm_expected(operands, "EQ or NE, and a second string");
    return false;
}

static void read_parameters(AsmMacro *macro, AsmStatement *definition) {
    macro->has_bare_parameters = definition->keyword->code == BARE_PARAMETERS;
    asm_read_parameters(macro, definition);
}

static void add_value(Text *out, const AsmSymbol *symbol) {
    const AsmValue value = symbol->value;
    if (value.is_real) text_format(out, "%.16e", value.real);
    else if (symbol->kind == HEX_CONSTANT) text_format(out, "0x%llx", (long long)value.integer);
    else text_format(out, "%lld", (long long)value.integer);
}

static bool substitute_variable(AsmScanner *scanner, Text *out) {
    const Source *source = scanner->as->user;
    scanner->at += 2;
    const Str name = asm_name_here(scanner), *text = map_get(&source->texts, name);
    const AsmSymbol *symbol = asm_defined(scanner->as, name);
    if (text) text_add(out, *text);
    else if (symbol) add_value(out, symbol);
    else asm_error(scanner, "no .assigna or .assignc has set `%.*s`", STR_ARG(name));
    scanner->at += asm_peek(scanner, 0) == '\'';
    return true;
}

static bool substitute(AsmScanner *scanner, bool, Text *out) {
    if (asm_peek(scanner, 0) == '\\')
        return asm_peek(scanner, 1) == '&' && substitute_variable(scanner, out);
    const char before = asm_before(scanner);
    const AsmSymbol *symbol = asm_defined(scanner->as, asm_name_here(scanner));
    if (!symbol || symbol->kind > HEX_CONSTANT || before == '.' || defines_name(*scanner))
        return false;
    // These take the name itself.
    AsmScanner line = asm_scan(scanner->as, scanner->line);
    if (asm_accept(&line, ".ifdef") || asm_accept(&line, ".ifndef")) return false;
    asm_spend(scanner->as, line.at);
    add_value(out, symbol);
    return true;
}

// A constant may use labels and C's macros. It is then left for the assembler to work out.
static bool term(AsmScanner *scanner, AsmValue *value) {
    const Source *source = scanner->as->user;
    if (asm_peek(scanner, 0) == '.') return false;
    const Str name = asm_name(scanner);
    *value = (AsmValue){.is_unknown = true};
    return source->is_assigning && name.length && asm_peek(scanner, 0) != '\'' &&
           !asm_defined(scanner->as, name);
}

// False if the line must be passed on.
static bool assign(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Source *source = operands->as->user;
    uint32_t kind = statement->label.length ? statement->keyword->code : SYMBOL;
    const Str name = statement->label.length ? statement->label : asm_name(operands);
    if (!statement->label.length && !asm_accept(operands, ",")) return false;
    if (kind == TEXT) {
        Str *text = NEW(operands->as->arena, Str);
        if (!asm_string(operands, text)) asm_expected(operands, "a string in double quotes");
        map_put(&source->texts, name, text);
        return true;
    }
    AsmScanner start = *operands;
    if (kind == CONSTANT && asm_next(&start) == '0' && ascii_lower(asm_peek(&start, 1)) == 'x')
        kind = HEX_CONSTANT;
    source->is_assigning = kind != VARIABLE;
    const AsmValue value = asm_expression(operands);
    source->is_assigning = false;
    if (value.is_unknown) return kind == VARIABLE;
    if (!asm_expect_end(operands)) return true;
    asm_define(operands, name, value, true)->kind = kind;
    return kind != SYMBOL;
}

// A header goes to the C preprocessor, but any other file may hold macros. False for a header.
static bool include_macros(AsmScanner *operands) {
    Build *build = operands->as->build;
    const File *file =
        build_find_file(build, build_file(build, operands->line.position.file), asm_path(operands));
    if (!file || str_ends_with_any_case(file->name, STR(".h"))) return false;
    asm_include(operands->as, file);
    return true;
}

static bool is_dealt_with(AsmStatement *statement) {
    if (!statement->keyword) return false;
    if (statement->keyword->code == C_INCLUDE) return include_macros(&statement->operands);
    return statement->keyword->code == IGNORED || assign(statement);
}

static void expand(Asm *as) {
    Source *source = as->user;
    source->lines.count = 0;
    source->texts = (Map){as->arena};
    asm_include(as, source->file);
    for (AsmStatement statement; asm_next_statement(as, &statement);) {
        AsmLine line = statement.operands.line;
        if (is_dealt_with(&statement)) continue;
        // A label before a macro call is passed on without the call.
        const Str label = statement.label;
        if (!statement.word.length && label.length && asm_at_end(&statement.operands))
            line.text =
                str_format(as->arena, "%.*s:", (int)(label.chars + label.length - line.text.chars),
                           line.text.chars);
        source->uses_c |= statement.word.length && statement.word.chars[0] == '#';
        LIST_PUSH(as->arena, source->lines, line);
        if (source->lines.count <= LINE_LIMIT) continue;
        const AsmScanner at = asm_scan(as, line);
        asm_error(&at, "with its macros expanded, the source passes the limit of %d lines here",
                  LINE_LIMIT);
        return;
    }
}

// By file id. A header that is shared with a C program gives only its macros.
static const bool *find_c_headers(Asm *as, CppLines lines) {
    static const char *const c_words[] = {"typedef", "struct", "union", "enum", "extern",
                                          "static",  "const",  "void",  "int",  "float"};
    bool *is_c = NEW_ARRAY(as->arena, bool, as->build->program->files.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        const CppLine *line = &lines.items[i];
        AsmScanner scanner = asm_scan(as, (AsmLine){line->text, line->position});
        if (!str_ends_with_any_case(build_file(as->build, line->position.file)->name, STR(".h")))
            continue;
        for (size_t word = 0; word < COUNT_OF(c_words); word++)
            is_c[line->position.file] |= asm_accept(&scanner, c_words[word]);
    }
    return is_c;
}

static AsmLines run_c_preprocessor(Asm *as, AsmLines lines) {
    CppLine *plain = NEW_ARRAY(as->arena, CppLine, lines.count);
    bool *is_own =
        NEW_ARRAY(as->arena, bool, as->build->program->files.count); // and not from #include
    for (uint32_t i = 0; i < lines.count; i++) {
        plain[i] = (CppLine){lines.items[i].text, lines.items[i].position};
        is_own[lines.items[i].position.file] = true;
    }
    const CppLines output = preprocess_lines(as->build, plain, lines.count, (CppOptions){';'});
    const bool *is_c = find_c_headers(as, output);
    AsmLines result = {};
    for (uint32_t i = 0, next = 0; i < output.count; i++) {
        AsmLine line = {output.items[i].text, output.items[i].position};
        if (is_c[line.position.file]) continue;
        if (!is_own[line.position.file]) {
            asm_add_line(as, &result, line.text, line.position);
            continue;
        }
        // Lines keep their order, so each finds again the macro calls that it came through.
        uint32_t match = next;
        while (match < lines.count && !same_line(lines.items[match].position, line.position))
            match++;
        if (match < lines.count) line.call = lines.items[match].call, next = match + 1;
        LIST_PUSH(as->arena, result, line);
    }
    asm_report(as);
    return result;
}

static const AsmOperator *operators_with_comparisons(Arena *arena) {
    LIST(AsmOperator) all = {};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) LIST_PUSH(arena, all, comparisons[i]);
    for (const AsmOperator *op = asm_c_operators; op->text; op++) LIST_PUSH(arena, all, *op);
    LIST_PUSH(arena, all, (AsmOperator){});
    return all.items;
}

AsmLines vu_preprocess(Build *build, const File *file, Map *constants) {
    static const char *const comments[] = {";", "//", nullptr};
    const AsmSyntax syntax = {
        .comments = comments,
        .has_block_comments = true,
        .quotes = "\"",
        .name_starts = ".#",
        .keywords = keywords,
        .split = split,
        .test = test,
        .has_backslash_parameters = true,
        .has_named_arguments = true,
        .blanks_part_arguments = true,
        .read_parameters = read_parameters,
        .substitute = substitute,
        .substitutes_everywhere = true,
        .operators = operators_with_comparisons(build->scratch),
        .radixes = vu_radixes,
        .has_reals = true,
        .term = term,
    };
    Source source = {file};
    Asm *as = asm_new(build, &syntax, &source);
    if (!asm_run_passes(as, expand)) return (AsmLines){};
    *constants = as->symbols;
    return source.uses_c ? run_c_preprocessor(as, source.lines) : source.lines;
}
