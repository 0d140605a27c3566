// Symbols, and the passes that run until they settle.
#include "lang/asm/reader.h"
#include "lang/strays.h"

static void mark_bytes(Asm *as, const char *bytes, uint32_t kinds) {
    for (; bytes && *bytes; bytes++) as->byte_kinds[(uint8_t)*bytes] |= kinds;
}

static void sort_bytes(Asm *as) {
    const AsmSyntax *syntax = as->syntax;
    for (uint32_t byte = 0; byte < COUNT_OF(as->byte_kinds); byte++) {
        if (byte >= 0x80 || ascii_is_word_part((char)byte))
            as->byte_kinds[byte] = ASM_WORD_PART | ASM_NAME_PART;
        if (may_be_stray((char)byte)) as->byte_kinds[byte] |= ASM_SPLITS_LINE;
    }
    mark_bytes(as, syntax->name_parts, ASM_NAME_PART);
    mark_bytes(as, syntax->name_starts, ASM_NAME_MARK);
    mark_bytes(as, syntax->quotes, ASM_QUOTE | ASM_SPLITS_LINE);
    mark_bytes(as, syntax->separator, ASM_SPLITS_LINE);
    mark_bytes(as, syntax->has_block_comments ? "/" : nullptr, ASM_SPLITS_LINE);
    for (const char *const *comment = syntax->comments; comment && *comment; comment++)
        mark_bytes(as, *comment, ASM_SPLITS_LINE);
}

Asm *asm_new(Build *build, const AsmSyntax *syntax, void *user) {
    Arena *arena = build->scratch;
    const Map symbols = {arena, syntax->symbols_ignore_case};
    Asm *as = NEW(arena, Asm);
    *as = (Asm){build, arena, syntax, user, symbols, symbols, {arena, true}};
    sort_bytes(as);
    as->reader = NEW(arena, AsmReader);
    as->reader->files = NEW_ARRAY(arena, AsmLines, build->program->files.count);
    as->reader->keywords = (Map){arena, true};
    for (const AsmKeyword *keyword = syntax->keywords; keyword && keyword->name; keyword++)
        map_put(&as->reader->keywords, str_from(keyword->name), (void *)keyword);
    return as;
}

static void begin_pass(Asm *as) {
    AsmReader *reader = as->reader;
    as->pass++;
    as->is_unsettled = false;
    as->diagnostics = (Diagnostics){};
    as->macros = (Map){as->arena, true};
    reader->frame_count = reader->conditional_count = 0;
    reader->lines_read = reader->bytes_read = reader->lines_repeated = reader->calls = 0;
}

// A symbol that the last pass defined and this one did not must not be seen again.
static void forget_lost_symbols(Asm *as) {
    for (uint32_t i = 0; i < as->symbols.capacity; i++) {
        AsmSymbol *symbol = as->symbols.entries[i].value;
        if (!symbol || !symbol->defined_in || symbol->defined_in == as->pass) continue;
        symbol->defined_in = 0;
        symbol->value = (AsmValue){.is_unknown = true};
        as->is_unsettled |= symbol->read_in == as->pass;
    }
}

// Symbols that are defined by one another never get a value.
static void report_circles(Asm *as) {
    for (uint32_t i = 0; i < as->symbols.capacity; i++) {
        const AsmSymbol *symbol = as->symbols.entries[i].value;
        if (symbol && symbol->defined_in && symbol->value.is_unknown)
            build_error(as->build, symbol->position, "the value of `%.*s` depends on itself",
                        STR_ARG(symbol->name));
    }
}

void asm_report(Asm *as) {
    build_add_diagnostics(as->build, &as->reader->line_errors);
    build_add_diagnostics(as->build, &as->diagnostics);
}

bool asm_run_passes(Asm *as, void (*pass)(Asm *as)) {
    const uint32_t errors_before = as->build->program->diagnostics.error_count;
    SourceMap *map = &as->build->program->source_map;
    const uint32_t calls_before = map->calls.count;
    uint32_t lines_read = 0;
    do {
        map->calls.count = calls_before;
        begin_pass(as);
        pass(as);
        forget_lost_symbols(as);
        lines_read += as->reader->lines_read;
    } while (as->is_unsettled && !as->reader->has_given_up && as->pass < ASM_PASS_LIMIT &&
             lines_read < 4 * ASM_LINE_LIMIT);
    as->build->reading = (Position){};
    asm_report(as);
    if (as->diagnostics.error_count || as->reader->line_errors.error_count) return false;
    if (as->is_unsettled)
        build_error(as->build, as->unsettled_at,
                    "this still changes after %u passes, because it depends on code that depends "
                    "on it",
                    as->pass);
    else report_circles(as);
    return as->build->program->diagnostics.error_count == errors_before;
}

static AsmSymbol *find_or_add(Asm *as, Map *map, Str name) {
    AsmSymbol *symbol = map_get(map, name);
    if (symbol) return symbol;
    symbol = NEW(as->arena, AsmSymbol);
    symbol->name = name;
    symbol->value.is_unknown = true;
    map_put(map, name, symbol);
    return symbol;
}

static bool same_value(AsmValue a, AsmValue b) {
    return a.integer == b.integer && a.is_real == b.is_real && a.is_unknown == b.is_unknown &&
           load_le64(&a.real) == load_le64(&b.real);
}

AsmSymbol *asm_define(const AsmScanner *at, Str name, AsmValue value, bool is_variable) {
    Asm *as = at->as;
    AsmSymbol *symbol = find_or_add(as, &as->symbols, name);
    const bool is_again = symbol->defined_in == as->pass;
    if (is_again && !(is_variable && symbol->is_variable)) {
        asm_error(at, "`%.*s` is already defined, at %s:%u", STR_ARG(name),
                  build_file(as->build, symbol->position.file)->name.chars, symbol->position.line);
        return symbol;
    }
    // An earlier line has used another value. For a variable that is the last of the pass before.
    const bool is_news = is_variable ? !symbol->defined_in : !same_value(symbol->value, value);
    if (!is_again && symbol->read_in == as->pass && (is_news || !symbol->defined_in)) {
        as->is_unsettled = true;
        as->unsettled_at = asm_position(at);
    }
    symbol->value = value;
    symbol->position = asm_position(at);
    symbol->is_variable = is_variable;
    symbol->defined_in = as->pass;
    return symbol;
}

void asm_predefine(Asm *as, Str name, int64_t value) {
    find_or_add(as, &as->predefined, name)->value = (AsmValue){value};
}

const AsmSymbol *asm_defined(const Asm *as, Str name) {
    const AsmSymbol *symbol = map_get(&as->symbols, name);
    return symbol && symbol->defined_in == as->pass ? symbol : map_get(&as->predefined, name);
}

static void report_unknown(const AsmScanner *at, Str name) {
    const Asm *as = at->as;
    Suggestion suggestion = {name};
    // In the first pass most unknown names are only defined later.
    if (as->pass > 1 && asm_shows_errors(as)) {
        for (uint32_t i = 0; i < as->symbols.capacity; i++) {
            const AsmSymbol *symbol = as->symbols.entries[i].value;
            if (symbol && symbol->defined_in) suggestion_offer(&suggestion, symbol->name);
        }
        suggestion_offer_keys(&suggestion, &as->predefined);
    }
    asm_error(at, "`%.*s` is not defined%s", STR_ARG(name), did_you_mean(as->arena, &suggestion));
}

AsmValue asm_symbol_value(const AsmScanner *at, Str name) {
    Asm *as = at->as;
    AsmSymbol *symbol = find_or_add(as, &as->symbols, name);
    symbol->read_in = as->pass;
    if (symbol->defined_in) return symbol->value;
    const AsmSymbol *predefined = map_get(&as->predefined, name);
    if (predefined) return predefined->value;
    as->is_unsettled |= as->pass == 1;
    report_unknown(at, name);
    return symbol->value;
}

void asm_offer_words(Suggestion *suggestion, const Asm *as) {
    for (const AsmKeyword *keyword = as->syntax->keywords; keyword && keyword->name; keyword++)
        suggestion_offer(suggestion, str_from(keyword->name));
    suggestion_offer_keys(suggestion, &as->macros);
}
