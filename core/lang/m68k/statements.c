// Cuts lines into statements, and runs the passes.
#include "lang/m68k/assembler.h"

enum { HEADER_BYTES = 0x200 };

// A label's text may still hold macro parameters and {expressions}, so it runs to the next blank.
static Str take_label_text(AsmScanner *scanner) {
    const uint32_t start = scanner->at;
    for (int32_t depth = 0; scanner->at < scanner->end; scanner->at++) {
        const char c = asm_peek(scanner, 0);
        if (depth <= 0 && ((uint8_t)c <= ' ' || c == ':' || c == '=')) break;
        depth += (c == '{') - (c == '}');
    }
    return str_slice(scanner->line.text, start, scanner->at);
}

// word: [!] name [. size] | = | :=
static void take_word(AsmStatement *statement) {
    AsmScanner *scanner = &statement->operands;
    const char first = asm_next(scanner);
    statement->is_builtin = first == '!';
    scanner->at += statement->is_builtin;
    const uint32_t start = scanner->at;
    if (first == '=' || (first == ':' && asm_peek(scanner, 1) == '='))
        scanner->at += 1 + (first == ':');
    else asm_name_here(scanner);
    statement->word = str_slice(scanner->line.text, start, scanner->at);
    for (uint32_t i = 1; i < statement->word.length; i++)
        if (statement->word.chars[i] == '.') {
            statement->suffix = str_slice(statement->word, i + 1, statement->word.length);
            statement->word.length = i;
        }
    statement->keyword = asm_keyword(scanner->as, statement->word);
}

static bool is_builtin_word(const AsmStatement *statement) {
    return statement->keyword ||
           map_get(&assembler_of(&statement->operands)->mnemonics, statement->word);
}

static bool is_known_word(const AsmStatement *statement) {
    return is_builtin_word(statement) || map_get(&statement->operands.as->macros, statement->word);
}

static bool names_its_label(const AsmStatement *statement) {
    return key_of(statement) >= KEY_EQU && key_of(statement) <= KEY_MACROS;
}

// For a line whose first word has no colon. Column 1 holds labels, but pasting moves things, so the
// words decide where they leave no doubt.
static bool starts_with_label(const AsmStatement *first, const AsmStatement *second,
                              bool is_indented) {
    if (key_of(second) == KEY_ASSIGN || (key_of(second) == KEY_SET && second->word.chars[0] == ':'))
        return true;
    const bool can_have_label = names_its_label(second) || key_of(second) == KEY_DC ||
                                (is_builtin_word(second) && !second->keyword);
    if (is_indented) return can_have_label && !is_known_word(first);
    if (!is_builtin_word(first)) return true;
    AsmScanner rest = first->operands;
    const AsmRole role = first->keyword ? first->keyword->role : ASM_PLAIN;
    if (asm_at_end(&rest)) return role == ASM_PLAIN || role == ASM_END;
    return !first->suffix.length && is_known_word(second);
}

static void split(AsmStatement *statement) {
    AsmScanner *scanner = &statement->operands;
    asm_next(scanner);
    const bool is_indented = scanner->at > 0;
    AsmStatement first = *statement, second = *statement;
    second.label = take_label_text(&second.operands);
    bool is_label = second.label.length == 1 && strchr("+-/", second.label.chars[0]);
    while (asm_next(&second.operands) == ':' && asm_peek(&second.operands, 1) != '=') {
        second.operands.at++;
        is_label = true;
    }
    take_word(&second);
    if (!is_label) take_word(&first);
    *statement = is_label || starts_with_label(&first, &second, is_indented) ? second : first;
}

static bool includes_engine(const AsmStatement *statement) {
    if (!statement->keyword || statement->keyword->role != ASM_INCLUDE) return false;
    AsmScanner operands = statement->operands;
    return str_equal_any_case(asm_path(&operands), STR("engine.asm"));
}

void m68k_split(AsmStatement *statement) {
    split(statement);
    if (includes_engine(statement))
        assembler_of(&statement->operands)->engine_include = asm_position(&statement->operands);
}

static bool matches_case(AsmScanner *operands) {
    bool matches = false;
    const AsmValue switched = assembler_of(operands)->pass.switched;
    do {
        const AsmValue value = asm_expression(operands);
        matches |= value.text && switched.text ? value.text == switched.text
                                               : value.integer == switched.integer;
    } while (asm_accept(operands, ","));
    return matches;
}

static bool evaluate_test(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    const Key key = key_of(statement);
    if (key == KEY_IFDEF || key == KEY_IFNDEF)
        return m68k_is_defined(operands, m68k_take_name(operands)) == (key == KEY_IFDEF);
    if (key == KEY_CASE) return matches_case(operands);
    // AS takes a bare elseif for else.
    if (statement->keyword->role == ASM_ELSE_IF && asm_at_end(operands)) return true;
    const AsmValue value = asm_expression(operands);
    if (key == KEY_SWITCH) assembler_of(operands)->pass.switched = value;
    return key != KEY_SWITCH && (asm_real(value) != 0) != (key == KEY_IFEQ);
}

bool m68k_test(AsmStatement *statement) {
    Assembler *m = assembler_of(&statement->operands);
    m->pass.line_address = address_of(m);
    const bool holds = evaluate_test(statement);
    return asm_expect_end(&statement->operands) && holds;
}

static void report_unknown_word(AsmStatement *statement) {
    const Assembler *m = assembler_of(&statement->operands);
    AsmScanner at = asm_at(&statement->operands, statement->word);
    Suggestion suggestion = {statement->word};
    if (asm_shows_errors(m->as)) {
        suggestion_offer_keys(&suggestion, &m->mnemonics);
        asm_offer_words(&suggestion, m->as);
    }
    const char *advice = did_you_mean(m->arena, &suggestion);
    if (statement->label.length && map_get(&m->as->macros, statement->label))
        advice = "; a word in column 1 is a label, so indent the call";
    else if (!*advice && !statement->label.length && asm_at_end(&statement->operands))
        advice = "; if it is a label, put a colon after it";
    asm_error(&at, "`%.*s` is no instruction, directive or macro%s", STR_ARG(statement->word),
              advice);
}

static void check_lone_label(AsmStatement *statement) {
    const Assembler *m = assembler_of(&statement->operands);
    const AsmScanner at = asm_at(&statement->operands, statement->label);
    if (!asm_at_end(&statement->operands)) asm_expected(&statement->operands, "an instruction");
    else if (statement->label.length == at.line.text.length &&
             (map_get(&m->mnemonics, statement->label) ||
              map_get(&m->as->macros, statement->label) ||
              str_is_any_case(statement->label, "even")))
        asm_warning(&at, "`%.*s` is in column 1, so it is a label and does nothing; indent it",
                    STR_ARG(statement->label));
}

static void assemble_statement(Assembler *m, AsmStatement *statement) {
    const AsmScanner label = asm_at(&statement->operands, statement->label);
    m->pass.line_address = address_of(m);
    if (names_its_label(statement)) {
        m68k_naming_directive(statement);
        return;
    }
    if (statement->label.length) m68k_place_label(&label, statement->label);
    if (!statement->word.length) check_lone_label(statement);
    else if (statement->keyword) m68k_directive(statement);
    else if (!m68k_instruction(statement) && !m68k_use_structure(statement))
        report_unknown_word(statement);
}

static bool uses_engine(const Assembler *m) {
    uint32_t start;
    return m->engine_include.file && m68k_find_name(&m->result, STR("Engine_Start"), &start);
}

static void begin_pass(Assembler *m) {
    const bool is_as = m->dialect == DIALECT_AS;
    // The engine puts its header at 0, wherever it is included.
    m->pass = (Pass){
        .offset = uses_engine(m) ? HEADER_BYTES : 0,
        .enum_step = 1,
        .options = {true, .short_branches = is_as, .short_addresses = is_as, .zero_offsets = is_as},
        .functions = {m->arena, true},
        .structures = {m->arena},
        .messages = {m->arena}};
    for (uint32_t c = 0; c < 256; c++) m->pass.options.charset[c] = (uint8_t)c;
    if (m->bytes) memset(m->bytes, 0, m->result.size);
    m->result.size = m->result.pieces.count = 0;
    // Which name a line means may depend on a later line, so one pass is never enough.
    m->as->is_unsettled = m->as->pass == 1;
}

static void run_pass(Asm *as) {
    Assembler *m = as->user;
    begin_pass(m);
    asm_include(as, m->root);
    for (AsmStatement statement; asm_next_statement(as, &statement);)
        assemble_statement(m, &statement);
    m68k_settle(m, false);
    if (m->pass.structure) asm_error(&m->pass.structure->at, "this `struct` has no `endstruct`");
}

M68kAssembly m68k_assemble(Build *build, const File *root) {
    Arena *arena = build->scratch;
    Assembler *m = NEW(arena, Assembler);
    *m = (Assembler){.arena = arena,
                     .root = root,
                     .mnemonics = {arena, true},
                     .folded = {arena, true},
                     .private_names = {arena, true},
                     .strings = {arena},
                     .pictures = {arena},
                     .key = {arena}};
    m->result.assembler = m;
    m68k_list_mnemonics(m);
    m68k_choose_dialect(m, build);
    m->as = asm_new(build, m68k_syntax(arena, m->dialect), m);
    if (!asm_run_passes(m->as, run_pass)) return m->result;
    m->result.bytes = m->bytes ? m->bytes : arena_alloc(arena, 1);
    if (uses_engine(m)) m->result.engine_include = m->engine_include;
    m68k_add_symbols(m);
    if (m->pass.messages.length) text_add(&build->program->output, text_str(&m->pass.messages));
    return m->result;
}
