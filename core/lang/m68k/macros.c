// How arguments go into a macro's lines.
//
// Both dialects replace a parameter's bare name. In AS's style that also happens inside strings and
// beside underscores, and every label is private to the call. A macro has that style if it says
// {INTLABEL}, or if it or the sketch leans to AS and it has no backslash parameters.
#include "lang/m68k/assembler.h"

static Str take_word(AsmScanner *scanner) {
    return asm_take(scanner, ASM_WORD_PART);
}

static bool is_ours(const Asm *as, Position position) {
    return build_file(as->build, position.file)->is_sdk;
}

// parameter: name [= default] | * | {OPTION}
static void read_parameter(AsmMacro *macro, AsmScanner item) {
    if (asm_accept(&item, "*")) {
        macro->takes_label = true;
    } else if (asm_accept(&item, "{")) {
        macro->flags |= MACRO_AS_STYLE;
        if (asm_accept(&item, "intlabel")) macro->takes_label = true;
        if (asm_accept(&item, "globalsymbols")) macro->flags |= MACRO_GLOBAL;
    } else {
        asm_read_parameters(macro, &(AsmStatement){.operands = item});
    }
}

void m68k_read_parameters(AsmMacro *macro, AsmStatement *definition) {
    Asm *as = definition->operands.as;
    AsmScanner list = definition->operands;
    while (!asm_at_end(&list)) {
        read_parameter(macro, asm_operand(&list));
        // A list that ends in a comma goes on in the next line.
        AsmLine next;
        if (asm_accept(&list, ",") && asm_at_end(&list) && asm_take_line(as, &next))
            list = asm_scan(as, next);
    }
    // A macro of the sketch replaces ours, whichever comes first.
    const AsmMacro *earlier = map_get(&as->macros, macro->name);
    if (is_ours(as, definition->operands.line.position)) macro->flags |= MACRO_OURS;
    if (earlier && macro->flags & ~earlier->flags & MACRO_OURS) macro->name.length = 0;
}

// Both dialects have \name\, but only ASM68K leaves out the second backslash.
static bool has_open_backslash(AsmScanner line) {
    while (!asm_at_end(&line)) {
        const bool is_backslash = asm_peek(&line, 0) == '\\';
        asm_step(&line);
        if (is_backslash && (!take_word(&line).length || asm_peek(&line, 0) != '\\')) return true;
        line.at += is_backslash;
    }
    return false;
}

static void examine(Asm *as, AsmMacro *macro) {
    bool has_backslashes = false, leans_to_as = ((Assembler *)as->user)->dialect == DIALECT_AS;
    for (uint32_t i = 0; i < macro->body.count; i++) {
        AsmStatement statement = {.operands = asm_scan(as, macro->body.items[i])};
        has_backslashes |= has_open_backslash(statement.operands);
        m68k_split(&statement);
        leans_to_as |= m68k_tests_plain_string(statement);
        if (statement.label.length == 1 && strchr("+-/", statement.label.chars[0]))
            macro->flags |= MACRO_HAS_NAMELESS;
    }
    if (leans_to_as && !has_backslashes) macro->flags |= MACRO_AS_STYLE;
    macro->flags |= MACRO_EXAMINED;
}

void m68k_called(Asm *as, AsmCall *call) {
    call->user =
        arena_copy(as->arena, &(CallState){.locals = {as->arena, true}}, sizeof(CallState));
    if (!(call->macro->flags & MACRO_EXAMINED)) examine(as, (AsmMacro *)call->macro);
}

// ---- Substitution

static uint32_t argument_count(const AsmCall *call) {
    return call->arguments.count - MIN(call->shifted, call->arguments.count);
}

static void add_all_arguments(Text *out, const AsmCall *call) {
    if (!call->shifted) text_add(out, call->all_arguments);
    for (uint32_t i = call->shifted; call->shifted && i < call->arguments.count; i++)
        text_format(out, "%s%.*s", i > call->shifted ? "," : "", STR_ARG(call->arguments.items[i]));
}

static bool has_parameter(const AsmMacro *macro, Str name) {
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        if (str_equal(macro->parameters.items[i], name)) return true;
    return false;
}

static bool add_parameter(Text *out, const AsmCall *call, Str name, bool any_case) {
    const Str argument = asm_argument(call, name);
    if (argument.chars && (any_case || has_parameter(call->macro, name))) text_add(out, argument);
    else if (call->macro->flags & MACRO_LOOP) return false;
    else if (str_equal(name, STR("ATTRIBUTE"))) text_add(out, call->suffix);
    else if (str_equal(name, STR("ALLARGS"))) add_all_arguments(out, call);
    else if (str_equal(name, STR("ARGCOUNT")) || str_is_any_case(name, "narg"))
        text_format(out, "%u", argument_count(call));
    else return false;
    return true;
}

// Replaces the parts of a word between its underscores.
static bool add_parts(Text *out, const AsmCall *call, Str word) {
    const Str marker = STR("__LABEL__");
    const bool takes_parts = !(call->macro->flags & MACRO_OURS); // ours read alike in both dialects
    bool has_replaced = false;
    for (uint32_t start = 0, end; start < word.length; start = end) {
        if (call->macro->takes_label &&
            str_starts_with(str_slice(word, start, word.length), marker)) {
            text_add(out, call->label);
            end = start + marker.length;
            has_replaced = true;
            continue;
        }
        for (end = start + 1;
             word.chars[start] != '_' && end < word.length && word.chars[end] != '_';)
            end++;
        if (takes_parts && add_parameter(out, call, str_slice(word, start, end), false))
            has_replaced = true;
        else text_add(out, str_slice(word, start, end));
    }
    return has_replaced;
}

static bool substitute_word(AsmScanner *scanner, bool in_string, Text *out) {
    const AsmCall *call = scanner->line.call;
    const char before = asm_before(scanner);
    const Str word = take_word(scanner);
    // A size or a hexadecimal number is never a parameter, whatever those are called.
    if (!word.length || before == '$' || (before == '.' && word.length == 1)) return false;
    if (call->macro->flags & MACRO_AS_STYLE)
        return add_parameter(out, call, word, false) ||
               (memchr(word.chars, '_', word.length) && add_parts(out, call, word));
    return !in_string && before != '@' && (before != '.' || str_equal(word, STR("ATTRIBUTE"))) &&
           add_parameter(out, call, word, !(call->macro->flags & MACRO_OURS));
}

// \#name and \$name give a symbol's value, and \name the text of an equs.
static bool substitute_symbol(AsmScanner *scanner, Text *out) {
    const char form = asm_peek(scanner, 0);
    const bool is_number = form == '#' || form == '$';
    scanner->at += is_number;
    const Str word = take_word(scanner);
    const Str argument = scanner->line.call ? asm_argument(scanner->line.call, word) : (Str){};
    const Str name = argument.chars ? argument : word;
    const AsmSymbol *symbol = m68k_find(scanner, name);
    if (!symbol || !(is_number || symbol->value.text)) return false;
    const AsmValue value = m68k_name_value(scanner, name);
    if (form == '#') text_format(out, "%lld", (long long)value.integer);
    else if (form == '$') text_format(out, "%X", (uint32_t)value.integer);
    else m68k_add_value_text(out, value);
    return true;
}

static bool substitute_argument(AsmScanner *scanner, const AsmCall *call, Text *out) {
    const char c = asm_peek(scanner, 0);
    if (c == '@' || c == '*' ||
        (c == '_' && !asm_is(scanner->as, asm_peek(scanner, 1), ASM_WORD_PART))) {
        scanner->at++;
        if (c == '@') text_format(out, "_%u", call->number);
        else if (c == '*') text_add(out, call->label);
        else add_all_arguments(out, call);
        return true;
    }
    if (!ascii_is_digit(c)) return add_parameter(out, call, take_word(scanner), true);
    uint32_t number = 0;
    for (; ascii_is_digit(asm_peek(scanner, 0)) && number < 1000; scanner->at++)
        number = 10 * number + (uint32_t)(asm_peek(scanner, 0) - '0');
    if (!number) text_add(out, call->suffix);
    else if (number <= argument_count(call))
        text_add(out, call->arguments.items[call->shifted + number - 1]);
    return true;
}

static bool substitute_marked(AsmScanner *scanner, bool in_string, Text *out) {
    const AsmCall *call = scanner->line.call;
    const uint32_t start = ++scanner->at;
    // In a string of AS, a backslash starts an escape, unless it is \name\.
    if (scanner->as->syntax->has_escapes && (!call || call->macro->flags & MACRO_AS_STYLE) &&
        in_string) {
        if (!take_word(scanner).length || asm_peek(scanner, 0) != '\\') return false;
        scanner->at = start;
    }
    if (!call || !substitute_argument(scanner, call, out)) {
        scanner->at = start;
        if (!substitute_symbol(scanner, out)) return false;
    }
    // A second backslash ends the name, unless it starts something like \1 or \@.
    const char after = asm_peek(scanner, 1);
    const bool starts_another =
        after && strchr("@#$*0123456789", after) && !(call && call->macro->flags & MACRO_AS_STYLE);
    if (asm_peek(scanner, 0) == '\\' && !starts_another) scanner->at++;
    return true;
}

bool m68k_substitute(AsmScanner *scanner, bool in_string, Text *out) {
    return (asm_peek(scanner, 0) == '\\' ? substitute_marked : substitute_word)(scanner, in_string,
                                                                                out);
}

// ---- Directives

static AsmWords loop_items(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Arena *arena = operands->as->arena;
    AsmWords items = {};
    if (key_of(statement) == KEY_IRPC) {
        const AsmValue value = asm_expression(operands);
        for (uint32_t i = 0; value.text && i < value.text->length; i++)
            LIST_PUSH(arena, items, str_slice(*value.text, i, i + 1));
    }
    while (key_of(statement) == KEY_IRP && !asm_at_end(operands)) {
        AsmScanner item = asm_operand(operands);
        LIST_PUSH(arena, items, asm_rest(&item));
        asm_accept(operands, ",");
    }
    return items;
}

// Each turn is a call of a macro that has the loop's variable as its parameter.
static void repeat(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    AsmMacro *macro = NEW(operands->as->arena, AsmMacro);
    *macro = (AsmMacro){statement->word, .flags = MACRO_AS_STYLE | MACRO_LOOP};
    if (key_of(statement) != KEY_REPT) read_parameter(macro, asm_operand(operands));
    asm_accept(operands, ",");
    const AsmWords items = loop_items(statement);
    const int64_t count = key_of(statement) == KEY_REPT
                              ? asm_integer(operands, INT32_MIN, ASM_LINE_LIMIT, "the count")
                              : items.count;
    asm_repeat(statement, macro, (uint32_t)MAX(count, 0), items.items);
}

static void define_short_macro(AsmStatement *statement) {
    Asm *as = statement->operands.as;
    AsmMacro *macro = NEW(as->arena, AsmMacro);
    AsmLine line;
    macro->name = statement->label;
    m68k_read_parameters(macro, statement);
    if (asm_take_line(as, &line)) LIST_PUSH(as->arena, macro->body, line);
    if (macro->name.length) map_put(&as->macros, macro->name, macro);
}

static void declare_locals(AsmScanner *names, CallState *state) {
    do map_put(&state->locals, asm_name(names), state);
    while (asm_accept(names, ","));
}

void m68k_macro_directive(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    AsmCall *call = (AsmCall *)operands->line.call;
    const Key key = key_of(statement);
    if (key == KEY_MACROS) define_short_macro(statement);
    else if (key != KEY_SHIFT && key != KEY_LOCAL) repeat(statement);
    else if (!call) asm_error(operands, "`%.*s` belongs inside a macro", STR_ARG(statement->word));
    else if (key == KEY_SHIFT) call->shifted++;
    else declare_locals(operands, call->user);
}
