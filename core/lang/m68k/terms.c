// The terms of expressions: the address, nameless labels, strings and functions.
#include "lang/m68k/assembler.h"

enum { ARGUMENT_LIMIT = 16, FUNCTION_CALL_LIMIT = 1000000, BYTES_PER_CALL = 32 };

static const AsmValue unknown = {.is_unknown = true};

// As a number, a string is its first four characters.
static AsmValue string_value(Assembler *m, Str text) {
    Str *kept = map_get(&m->strings, text);
    if (!kept) {
        kept = NEW(m->arena, Str);
        *kept = str_copy(m->arena, text);
        map_put(&m->strings, *kept, kept);
    }
    uint32_t packed = 0;
    for (uint32_t i = 0; i < text.length && i < 4; i++)
        packed = packed << 8 | m->pass.options.charset[(uint8_t)text.chars[i]];
    return (AsmValue){packed, .text = kept};
}

void m68k_add_value_text(Text *out, AsmValue value) {
    if (value.text) text_add(out, *value.text);
    else if (value.is_real) text_format(out, "%.15g", value.real);
    else text_format(out, "%llX", (unsigned long long)value.integer);
}

// In AS a string may hold \{expression}.
static AsmValue read_string(AsmScanner *scanner, uint32_t length) {
    Assembler *m = assembler_of(scanner);
    Text text = {.arena = m->arena};
    const char quote = asm_peek(scanner, 0);
    const uint32_t end = scanner->at + length - 1;
    Text plain = {.arena = m->arena};
    text_add_char(&plain, quote);
    for (scanner->at++; scanner->at <= end; scanner->at++) {
        const bool is_escape = m->dialect == DIALECT_AS && asm_peek(scanner, 0) == '\\';
        const bool inserts = is_escape && asm_peek(scanner, 1) == '{';
        if (!inserts && scanner->at < end) {
            if (is_escape) text_add_char(&plain, scanner->line.text.chars[scanner->at++]);
            text_add_char(&plain, asm_peek(scanner, 0));
            continue;
        }
        Str bytes = STR("");
        text_add_char(&plain, quote);
        AsmScanner part = asm_scan(m->as, (AsmLine){text_str(&plain)});
        asm_string(&part, &bytes);
        text_add(&text, bytes);
        plain.length = 1;
        if (!inserts) continue;
        AsmScanner inner = {m->as, scanner->line, scanner->at + 2, end};
        m68k_add_value_text(&text, asm_expression(&inner));
        scanner->at = (asm_expect(&inner, "}") ? inner.at : end) - 1;
        if (text.length > ASM_LINE_BYTES) {
            asm_error(scanner, "this string grows past the limit of %d bytes", ASM_LINE_BYTES);
            scanner->at = end + 1;
            return unknown;
        }
    }
    return string_value(m, text_str(&text));
}

static bool read_nameless(AsmScanner *scanner, AsmValue *value) {
    const AsmScanner start = *scanner;
    const char sign = asm_peek(scanner, 0);
    int32_t count = 0;
    for (; asm_peek(scanner, 0) == sign; scanner->at++) count++;
    const char next = asm_next(scanner);
    if (next && next != ')' && next != ',' && !(sign == '+' && next == '-')) return false;
    *value = m68k_nameless_value(&start, sign == '+' ? count : -count);
    return true;
}

static bool may_work(const AsmScanner *at, uint32_t count) {
    uint32_t *calls = &assembler_of(at)->pass.function_calls;
    if (*calls > FUNCTION_CALL_LIMIT) return false;
    *calls += count;
    if (*calls > FUNCTION_CALL_LIMIT)
        asm_error(at,
                  "functions are called more than the limit of %d times, or fewer for long texts; "
                  "does one use itself?",
                  FUNCTION_CALL_LIMIT);
    return *calls <= FUNCTION_CALL_LIMIT;
}

// Errors in text that is kept elsewhere are put at the place that uses it.
static AsmValue evaluate_text(const AsmScanner *at, Str text) {
    if (!may_work(at, 1 + text.length / BYTES_PER_CALL)) return unknown;
    const uint32_t errors = at->as->diagnostics.error_count;
    AsmScanner scanner = asm_scan(at->as, (AsmLine){text, asm_position(at), at->line.call});
    const AsmValue value = asm_expression(&scanner);
    return errors == at->as->diagnostics.error_count && asm_expect_end(&scanner) ? value : unknown;
}

static AsmValue call_function(const AsmScanner *at, const Function *function,
                              const AsmValue *values) {
    Binding *binding = &assembler_of(at)->pass.binding;
    const Binding outer = *binding;
    *binding = (Binding){function, values};
    const AsmValue value = evaluate_text(at, function->body);
    *binding = outer;
    return value;
}

static Str text_of(const AsmScanner *at, AsmValue value) {
    if (!value.text) asm_error(at, "this function needs a string in quotes");
    return value.text ? *value.text : STR("");
}

static AsmValue change_case(const AsmScanner *at, Str text, bool to_lower) {
    char *chars = arena_copy(at->as->arena, text.chars, text.length);
    for (uint32_t i = 0; i < text.length; i++) {
        chars[i] = ascii_lower(chars[i]);
        if (!to_lower && chars[i] >= 'a' && chars[i] <= 'z') chars[i] -= 'a' - 'A';
    }
    return string_value(assembler_of(at), (Str){chars, text.length});
}

// A length of 0 takes the rest.
static AsmValue substring(const AsmScanner *at, Str text, int64_t start, int64_t length) {
    start = MAX(0, MIN(start, text.length));
    const int64_t end = length > 0 && length < text.length - start ? start + length : text.length;
    return string_value(assembler_of(at), str_slice(text, (uint32_t)start, (uint32_t)end));
}

static AsmValue find_text(Str text, Str part) {
    for (uint32_t i = 0; i <= text.length; i++)
        if (str_starts_with(str_slice(text, i, text.length), part)) return (AsmValue){i};
    return (AsmValue){-1};
}

static AsmValue truth(const AsmScanner *at, bool holds) {
    return (AsmValue){holds * (at->as->syntax->true_is_minus_one ? -1 : 1)};
}

static AsmValue rounded_down(AsmValue value) {
    if (!value.is_real) return value;
    return (AsmValue){__builtin_fabs(value.real) < 0x1p62 ? (int64_t)__builtin_floor(value.real)
                                                          : 0};
}

// clang-format off
typedef enum { STRLEN, LOWSTRING, UPSTRING, VAL, INT, ABS, STRCMP, STRSTR, SUBSTR, BUILTIN_COUNT } Builtin;
static const char *const builtin_names[] = {
    "strlen", "lowstring", "upstring", "val", "int", "abs", "strcmp", "strstr", "substr"};
// clang-format on

// In calls of a function. A search may compare its part at every place.
static uint32_t work_of(Str text, const Str *part) {
    const uint64_t comparisons = part ? 1 + part->length / BYTES_PER_CALL : 1;
    return (uint32_t)(text.length * comparisons / BYTES_PER_CALL);
}

static AsmValue call_builtin(const AsmScanner *at, Builtin builtin, const AsmValue *values) {
    if (builtin == INT) return rounded_down(values[0]);
    if (builtin == ABS) return asm_absolute(values[0]);
    const Str text = text_of(at, values[0]);
    if (!may_work(at, work_of(text, builtin == STRSTR ? values[1].text : nullptr))) return unknown;
    switch (builtin) {
    case STRLEN: return (AsmValue){text.length};
    case VAL: return evaluate_text(at, text);
    case STRCMP: return truth(at, str_equal(text, text_of(at, values[1])));
    case STRSTR: return find_text(text, text_of(at, values[1]));
    case SUBSTR: return substring(at, text, values[1].integer, values[2].integer);
    default: return change_case(at, text, builtin == LOWSTRING);
    }
}

// arguments: ( expression {, expression} )
static bool read_arguments(AsmScanner *scanner, Str name, uint32_t wanted, AsmValue *values) {
    const AsmScanner start = *scanner;
    uint32_t count = 0;
    bool is_known = asm_accept(scanner, "(");
    do {
        values[count] = asm_expression(scanner);
        is_known &= !values[count++].is_unknown;
    } while (count < ARGUMENT_LIMIT && asm_accept(scanner, ","));
    if (!asm_expect(scanner, ")")) return false;
    if (count != wanted)
        asm_error(&start, "`%.*s` takes %u arguments, not %u", STR_ARG(name), wanted, count);
    return is_known && count == wanted;
}

// def() and defined() see earlier lines, and exists() the whole sketch.
static bool read_name_test(AsmScanner *scanner, Str name, AsmValue *value) {
    const bool looks_ahead = str_equal(name, STR("exists"));
    if (!looks_ahead && !str_is_any_case(name, "def") && !str_is_any_case(name, "defined"))
        return false;
    asm_accept(scanner, "(");
    const Str asked = m68k_take_name(scanner);
    *value = truth(scanner, looks_ahead ? m68k_find(scanner, asked) != nullptr
                                        : m68k_is_defined(scanner, asked));
    asm_expect(scanner, ")");
    return true;
}

static bool read_call(AsmScanner *scanner, const AsmScanner *start, Str name, AsmValue *value) {
    const Function *function = map_get(&assembler_of(scanner)->pass.functions, name);
    AsmValue values[ARGUMENT_LIMIT];
    Builtin builtin = 0;
    while (builtin < BUILTIN_COUNT && !str_is_any_case(name, builtin_names[builtin])) builtin++;
    if (!function && builtin == BUILTIN_COUNT) return read_name_test(scanner, name, value);
    const uint32_t wanted =
        function ? function->parameters.count : 1U + (builtin >= STRCMP) + (builtin >= SUBSTR);
    if (!read_arguments(scanner, name, wanted, values)) *value = unknown;
    else
        *value = function ? call_function(start, function, values)
                          : call_builtin(start, builtin, values);
    return true;
}

static bool find_builtin_name(const AsmScanner *at, Str name, AsmValue *value) {
    const Assembler *m = assembler_of(at);
    const struct {
        const char *name;
        int64_t value;
    } names[] = {{"__rs", m->pass.rs}, {"MOMPASS", m->as->pass},
                 {"MOMCPU", 0x68000},  {"MOMLINE", at->line.position.line},
                 {"TRUE", 1},          {"FALSE", 0}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is_any_case(name, names[i].name) && !m68k_find(at, name)) {
            *value = (AsmValue){names[i].value};
            return true;
        }
    return false;
}

static AsmValue value_of_name(const AsmScanner *at, Str name) {
    const Assembler *m = assembler_of(at);
    const Binding *binding = &m->pass.binding;
    AsmValue value;
    for (uint32_t i = 0; binding->function && i < binding->function->parameters.count; i++)
        if (str_equal(binding->function->parameters.items[i], name)) return binding->values[i];
    return find_builtin_name(at, name, &value) ? value : m68k_name_value(at, name);
}

static AsmValue read_placeholder(AsmScanner *scanner) {
    const AsmScanner start = *scanner;
    while (scanner->at < scanner->end && scanner->line.text.chars[scanner->at++] != ']') continue;
    const Str text = str_slice(start.line.text, start.at, scanner->at);
    asm_error(
        &start,
        "`%.*s` is a placeholder for you to fill in: write %s in its place, without the brackets",
        STR_ARG(text),
        str_is_any_case(text, "[ID]") ? "the object's number in Obj_Index (the first entry is 1)"
                                      : "a number or a name");
    return unknown;
}

bool m68k_term(AsmScanner *scanner, AsmValue *value) {
    const Assembler *m = assembler_of(scanner);
    const AsmScanner start = *scanner;
    const char c = asm_peek(scanner, 0), next = asm_peek(scanner, 1);
    const uint32_t quoted = asm_quoted_length(scanner);
    if (c == '+' || c == '-') return read_nameless(scanner, value);
    if (c == '@' && next >= '0' && next <= '7' && m->dialect == DIALECT_AS) return false;
    if (quoted) {
        *value = read_string(scanner, quoted);
    } else if (c == '[') {
        *value = read_placeholder(scanner);
    } else if (c == '*') {
        scanner->at++;
        *value = (AsmValue){m->pass.line_address};
    } else {
        const Str name = m68k_take_name(scanner);
        if (!name.length) return false;
        if (asm_next(scanner) != '(' || !read_call(scanner, &start, name, value))
            *value = value_of_name(&start, name);
    }
    return true;
}
