// Labels of every scope, and the terms that expressions have besides numbers and names.
#include "lang/rsp/assembler.h"

enum { ARMIPS_VERSION = 110 };

static bool defines(AsmMacro *macro, Asm *as, Str name) {
    if (!macro->labels.arena) {
        macro->labels = (Map){as->arena, true};
        for (uint32_t i = 0; i < macro->body.count; i++) {
            AsmScanner line = asm_scan(as, macro->body.items[i]);
            const Str first = asm_name(&line);
            if (asm_accept(&line, ":")) map_put(&macro->labels, first, macro);
        }
    }
    return map_get(&macro->labels, name);
}

// "@@name" belongs to the macro call that defines it, or else to the label before it.
static Str full_name(const AsmScanner *at, Str name) {
    Asm *as = at->as;
    if (!str_starts_with(name, STR("@@"))) return name;
    for (const AsmCall *call = at->line.call; call; call = call->line.call)
        if (defines((AsmMacro *)call->macro, as, name))
            return str_format(as->arena, "%.*s of call %u", STR_ARG(name), call->number);
    return str_format(as->arena, "%.*s after %.*s", STR_ARG(name),
                      STR_ARG(assembler_of(at)->pass.scope));
}

// "1:" may be defined many times. Our own macros have numbers of their own.
static Str numbered_name(const AsmScanner *at, Str digits, bool is_next, bool defines_it) {
    Asm *as = at->as;
    Map *numbered = &assembler_of(at)->pass.numbered;
    const bool is_ours = build_file(as->build, at->line.position.file)->is_sdk;
    const Str key = str_format(as->arena, "%s%.*s", is_ours ? "our " : "", STR_ARG(digits));
    uint32_t *count = map_get(numbered, key);
    if (!count) map_put(numbered, key, count = NEW(as->arena, uint32_t));
    const Str name = str_format(as->arena, "%s: (number %u)", key.chars, *count + is_next);
    *count += defines_it;
    return name;
}

bool rsp_is_unclaimed(const AsmScanner *at, Str name) {
    const Equate *equate = map_get(&assembler_of(at)->pass.texts, name);
    if (equate)
        asm_error(at, "`%.*s` is already defined, at %s:%u%s", STR_ARG(equate->name),
                  build_file(at->as->build, equate->position.file)->name.chars,
                  equate->position.line,
                  str_equal(equate->name, name)
                      ? ""
                      : "; armips takes capitals and small letters for the same");
    return !equate;
}

void rsp_check_spelling(const AsmScanner *at, Str written, Str defined) {
    const AsmSymbol *variable =
        str_equal(written, defined) ? nullptr : map_get(&at->as->predefined, written);
    if (variable && variable->kind == KIND_FROM_C && str_equal(variable->name, written))
        asm_warning(at,
                    "this means `%.*s`, not the C variable, as armips takes capitals and small "
                    "letters for the same; rename one",
                    STR_ARG(defined));
}

void rsp_add_label(const AsmScanner *at, Str name) {
    RspAssembler *rsp = assembler_of(at);
    const AsmScanner place = asm_at(at, name);
    if (!rsp_is_unclaimed(&place, name)) return;
    const bool is_numbered = ascii_is_digit(name.chars[0]);
    const Str full = is_numbered ? numbered_name(at, name, true, true) : full_name(at, name);
    if (!is_numbered && full.chars == name.chars) rsp->pass.scope = name;
    LIST_PUSH(at->as->arena, rsp->pass.labels, (PendingLabel){full, place});
    if (!rsp->is_gnu) rsp_settle_labels(rsp);
}

void rsp_settle_labels(RspAssembler *rsp) {
    for (uint32_t i = 0; i < rsp->pass.labels.count; i++) {
        const PendingLabel *label = &rsp->pass.labels.items[i];
        const Section *section = rsp_section(&label->at);
        asm_define(&label->at, label->name, (AsmValue){rsp_address(&label->at)}, false)->kind =
            (uint32_t)(section - rsp->sections) + 1;
        int64_t *offset = map_get(&rsp->label_offsets, label->name);
        if (!offset)
            map_put(&rsp->label_offsets, label->name, offset = NEW(rsp->as->arena, int64_t));
        if (*offset != section->offset) rsp->as->is_unsettled = true;
        *offset = section->offset;
    }
    rsp->pass.labels.count = 0;
}

static AsmValue symbol_value(const AsmScanner *at, Str name) {
    RspAssembler *rsp = assembler_of(at);
    const Equate *later =
        map_get(&rsp->pass.texts, name) ? nullptr : map_get(&rsp->earlier_texts, name);
    if (later && !asm_defined(at->as, name)) {
        asm_error(at, "`%.*s` gets its meaning only at line %u; an equ must come before its uses",
                  STR_ARG(name), later->position.line);
        return (AsmValue){.is_unknown = true};
    }
    const AsmValue value = asm_symbol_value(at, name);
    const AsmSymbol *symbol = map_get(&at->as->symbols, name);
    if (symbol->defined_in) rsp_check_spelling(at, name, symbol->name);
    else symbol = map_get(&at->as->predefined, name);
    if (symbol && symbol->kind == KIND_FROM_C) rsp->pass.used_c = true;
    else if (symbol && symbol->kind) {
        rsp->pass.used_label = true;
        if (rsp->pass.section) rsp->pass.section->references |= 1ULL << (symbol->kind - 1);
    }
    return value;
}

static AsmValue offset_of_label(AsmScanner *scanner) {
    const AsmScanner start = *scanner;
    const Str name = full_name(scanner, asm_name(scanner));
    if (!name.length) return (AsmValue){rsp_section(scanner)->offset};
    const int64_t *offset = map_get(&assembler_of(scanner)->label_offsets, name);
    if (symbol_value(&start, name).is_unknown) return (AsmValue){.is_unknown = true};
    if (!offset) asm_error(&start, "orga() takes a label");
    return (AsmValue){offset ? *offset : 0};
}

static AsmValue extreme(AsmScanner *scanner, bool is_greatest) {
    AsmValue best = asm_expression(scanner);
    while (asm_accept(scanner, ",")) {
        const AsmValue next = asm_expression(scanner);
        if (next.is_unknown ||
            (!best.is_unknown && (asm_real(next) > asm_real(best)) == is_greatest))
            best = next;
    }
    return best;
}

typedef enum {
    LO,
    HI,
    ABS,
    INT,
    ROUND,
    MAXIMUM,
    MINIMUM,
    ORG,
    ORGA,
    HEADER,
    DEFINED,
    VERSION
} Function;

static AsmValue convert(AsmValue value, Function function) {
    const double nearby = value.real + (function != ROUND ? 0 : value.real < 0 ? -0.5 : 0.5);
    const bool fits = nearby > (double)INT64_MIN && nearby < (double)INT64_MAX;
    const uint64_t bits = !value.is_real ? value.integer : fits ? (int64_t)nearby : 0;
    AsmValue result = {(int64_t)bits, .is_unknown = value.is_unknown};
    if (function == LO) result.integer = (int16_t)bits;
    if (function == HI) result.integer = (uint16_t)((bits + 0x8000) >> 16);
    return result;
}

static AsmValue call(AsmScanner *scanner, Function function) {
    switch (function) {
    case ABS: return asm_absolute(asm_expression(scanner));
    case MAXIMUM:
    case MINIMUM: return extreme(scanner, function == MAXIMUM);
    case ORG:
        return asm_next(scanner) == ')' ? (AsmValue){rsp_address(scanner)}
                                        : asm_expression(scanner);
    case ORGA: return offset_of_label(scanner);
    case HEADER: return (AsmValue){rsp_section(scanner)->header};
    case DEFINED: return (AsmValue){asm_defined(scanner->as, asm_name(scanner)) != nullptr};
    case VERSION: return (AsmValue){ARMIPS_VERSION};
    default: return convert(asm_expression(scanner), function);
    }
}

// function: ["%"] name "(" arguments ")". A label may have the same name, as in "max(t0)".
static bool take_function(AsmScanner *scanner, AsmValue *value) {
    static const char *const names[] = {"lo",  "hi",  "abs",  "int",        "round",   "max",
                                        "min", "org", "orga", "headersize", "defined", "version"};
    AsmScanner trial = *scanner;
    const bool is_marked = asm_accept(&trial, "%");
    const Str name = asm_name(&trial);
    if (!asm_accept(&trial, "(")) return false;
    AsmScanner inside = trial;
    uint8_t base;
    if (!is_marked && rsp_take_scalar(&inside, &base)) return false;
    for (Function function = 0; function < COUNT_OF(names); function++) {
        if (!str_is_any_case(name, names[function])) continue;
        *scanner = trial;
        *value = call(scanner, function);
        asm_expect(scanner, ")");
        return true;
    }
    return false;
}

// In armips "1b" is also a binary number, unless there is such a label.
static bool take_numbered(AsmScanner *scanner, AsmValue *value) {
    const RspAssembler *rsp = assembler_of(scanner);
    uint32_t length = 0;
    while (ascii_is_digit(asm_peek(scanner, length))) length++;
    const char direction = asm_peek(scanner, length);
    if (!length || (direction != 'b' && direction != 'f') ||
        asm_is(scanner->as, asm_peek(scanner, length + 1), ASM_NAME_PART))
        return false;
    const Str digits = str_slice(scanner->line.text, scanner->at, scanner->at + length);
    const Str name = numbered_name(scanner, digits, direction == 'f', false);
    if (direction == 'b' && !rsp->is_gnu && !asm_defined(scanner->as, name)) return false;
    *value = symbol_value(scanner, name);
    scanner->at += length + 1;
    return true;
}

bool rsp_term(AsmScanner *scanner, AsmValue *value) {
    if (take_numbered(scanner, value) || take_function(scanner, value)) return true;
    const AsmScanner start = *scanner;
    if (asm_peek(scanner, 0) == '.' && ascii_is_digit(asm_peek(scanner, 1))) return false;
    const Str name = asm_name(scanner);
    if (!name.length) return false;
    *value = str_equal(name, STR(".")) ? (AsmValue){rsp_address(scanner)}
                                       : symbol_value(&start, full_name(&start, name));
    return true;
}
