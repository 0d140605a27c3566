// Macros: their definitions, their arguments, and how those go into a line as text.
#include "lang/asm/reader.h"

enum { PARAMETER_LIMIT = 256, REPEAT_LIMIT = ASM_LINE_LIMIT / 4 };

static bool is_operator(char c) {
    return c && strchr("+-*/%&|^<>=!([", c);
}

// Where a blank ends the argument: between two things that no operator joins.
static uint32_t end_at_blank(AsmScanner operand) {
    char last = '+';
    for (int32_t depth = 0; operand.at < operand.end;) {
        const uint32_t before = operand.at;
        const char c = asm_next(&operand);
        if (c && operand.at > before && !depth && !is_operator(last) && !is_operator(c))
            return before;
        depth += (c == '(' || c == '[') - (c == ')' || c == ']');
        asm_step(&operand);
        last = c;
    }
    return operand.end;
}

AsmScanner asm_list_item(AsmScanner *list) {
    AsmScanner item = asm_operand(list);
    if (list->as->syntax->blanks_part_arguments) list->at = item.end = end_at_blank(item);
    asm_accept(list, ",");
    return item;
}

// parameters: { name [= default] }
void asm_read_parameters(AsmMacro *macro, AsmStatement *definition) {
    AsmScanner *list = &definition->operands;
    while (!asm_at_end(list)) {
        AsmScanner item = asm_list_item(list);
        const Str name = asm_name(&item);
        if (!name.length) asm_expected(&item, "the name of a parameter");
        else if (!asm_accept(&item, "=")) asm_expect_end(&item);
        LIST_PUSH(list->as->arena, macro->parameters, name);
        LIST_PUSH(list->as->arena, macro->defaults, asm_rest(&item));
    }
}

void asm_define_macro(AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Asm *as = operands->as;
    AsmMacro *macro = NEW(as->arena, AsmMacro);
    macro->name = statement->label.length ? statement->label : asm_name(operands);
    if (!macro->name.length) asm_expected(operands, "the macro's name");
    if (!asm_accept(operands, ",")) asm_accept(operands, ":");
    (as->syntax->read_parameters ? as->syntax->read_parameters : asm_read_parameters)(macro,
                                                                                      statement);
    macro->body = asm_take_block(statement);
    if (macro->parameters.count > PARAMETER_LIMIT)
        asm_error(operands, "a macro may have at most %d parameters", PARAMETER_LIMIT);
    else if (macro->name.length) map_put(&as->macros, macro->name, macro);
}

// An exact match wins over one in another case.
static int32_t find_parameter(const AsmMacro *macro, Str name, bool any_case) {
    int32_t found = -1;
    for (uint32_t i = 0; name.length && i < macro->parameters.count; i++) {
        if (str_equal(macro->parameters.items[i], name)) return (int32_t)i;
        if (any_case && str_equal_any_case(macro->parameters.items[i], name)) found = (int32_t)i;
    }
    return found;
}

static Str argument_at(const AsmCall *call, int32_t parameter) {
    if (parameter < 0) return (Str){};
    const uint32_t index = (uint32_t)parameter + call->shifted;
    if (index < call->arguments.count && call->arguments.items[index].length)
        return call->arguments.items[index];
    return index < call->macro->defaults.count ? call->macro->defaults.items[index] : STR("");
}

Str asm_argument(const AsmCall *call, Str parameter) {
    return argument_at(call, find_parameter(call->macro, parameter, true));
}

static void read_arguments(AsmCall *call, AsmScanner *list) {
    Asm *as = list->as;
    for (uint32_t position = 0; !asm_at_end(list);) {
        AsmScanner item = asm_list_item(list), after_name = item;
        const int32_t named = find_parameter(call->macro, asm_name(&after_name), true);
        const bool is_named = as->syntax->has_named_arguments && named >= 0 &&
                              asm_accept(&after_name, "=") && asm_peek(&after_name, 0) != '=';
        const uint32_t index = is_named ? (uint32_t)named : position++;
        while (call->arguments.count <= index) LIST_PUSH(as->arena, call->arguments, STR(""));
        call->arguments.items[index] = asm_rest(is_named ? &after_name : &item);
    }
}

void asm_call(const AsmMacro *macro, AsmStatement *statement) {
    AsmScanner *operands = &statement->operands;
    Asm *as = operands->as;
    AsmCall *call = NEW(as->arena, AsmCall);
    *call = (AsmCall){macro,
                      operands->line,
                      .label = statement->label,
                      .suffix = statement->suffix,
                      .all_arguments = asm_rest(operands),
                      .number = as->reader->calls++};
    read_arguments(call, operands);
    if (as->syntax->called) as->syntax->called(as, call);
    const AsmScanner at = asm_at(operands, statement->word);
    SourceMap *map = &as->build->program->source_map;
    LIST_PUSH(as->build->kept, map->calls, asm_site(&at));
    call->mapped = map->calls.count;
    asm_push_frame(as, (AsmFrame){macro->body, .call = call, .is_macro = true}, &at);
}

void asm_repeat(AsmStatement *opener, AsmMacro *macro, uint32_t count, Str *arguments) {
    Asm *as = opener->operands.as;
    AsmReader *reader = as->reader;
    const AsmLines body = macro->body = asm_take_block(opener);
    if (!count || !body.count) return;
    if (reader->lines_repeated + (uint64_t)count * body.count > REPEAT_LIMIT) {
        asm_error(&opener->operands, "loops expand to more than the limit of %d lines",
                  REPEAT_LIMIT);
        return;
    }
    reader->lines_repeated += count * body.count;
    AsmLines lines = {NEW_ARRAY(as->arena, AsmLine, count * body.count)};
    for (uint32_t turn = 0; turn < count; turn++) {
        AsmCall *call = NEW(as->arena, AsmCall);
        *call = (AsmCall){macro, opener->operands.line, .number = reader->calls++};
        if (arguments) call->arguments = (AsmWords){arguments + turn, 1};
        if (as->syntax->called) as->syntax->called(as, call);
        for (uint32_t i = 0; i < body.count; i++)
            lines.items[lines.count++] =
                (AsmLine){body.items[i].text, body.items[i].position, call};
    }
    asm_push_lines(as, lines);
}

static bool substitute_parameter(AsmScanner *scanner, bool in_string, Text *out) {
    const AsmSyntax *syntax = scanner->as->syntax;
    const AsmCall *call = scanner->line.call;
    const bool is_marked = asm_peek(scanner, 0) == '\\';
    if (!call || (is_marked && !syntax->has_backslash_parameters)) return false;
    if (is_marked && asm_peek(scanner, 1) == '@') {
        text_format(out, "%u", call->number);
        scanner->at += 2;
        return true;
    }
    // "\()" ends a name and adds nothing.
    if (is_marked && asm_peek(scanner, 1) == '(' && asm_peek(scanner, 2) == ')') {
        scanner->at += 3;
        return true;
    }
    if (!is_marked &&
        (in_string || !(syntax->has_bare_parameters || call->macro->has_bare_parameters)))
        return false;
    scanner->at += is_marked;
    // The dialect's own bytes do not count, so "\size.w" works in any.
    const Str name = asm_take(scanner, ASM_WORD_PART);
    const bool any_case = is_marked || syntax->symbols_ignore_case;
    const Str argument = argument_at(call, find_parameter(call->macro, name, any_case));
    if (argument.chars) text_add(out, argument);
    return argument.chars != nullptr;
}

static bool substitute_here(AsmScanner *scanner, bool in_string, Text *out) {
    const AsmSyntax *syntax = scanner->as->syntax;
    const uint32_t start = scanner->at;
    if (syntax->substitute && syntax->substitute(scanner, in_string, out)) return true;
    scanner->at = start;
    if (substitute_parameter(scanner, in_string, out)) return true;
    scanner->at = start;
    return false;
}

AsmLine asm_substitute(Asm *as, AsmLine line) {
    const bool tries_words = line.call || as->syntax->substitutes_everywhere;
    if (!tries_words && !memchr(line.text.chars, '\\', line.text.length)) return line;
    AsmScanner scanner = asm_scan(as, line);
    Text out = {.arena = as->arena}, *piece = &as->reader->piece;
    uint32_t copied = 0, string_end = 0;
    while (scanner.at < scanner.end && out.length <= ASM_LINE_BYTES) {
        const uint32_t start = scanner.at;
        const char c = asm_peek(&scanner, 0);
        if (start >= string_end && asm_is(as, c, ASM_QUOTE))
            string_end = start + asm_quoted_length(&scanner);
        if (c != '\\' && !(tries_words && asm_is(as, c, ASM_NAME_PART))) {
            scanner.at++;
            continue;
        }
        *piece = (Text){as->arena, piece->chars, 0, piece->capacity};
        if (substitute_here(&scanner, start < string_end, piece)) {
            text_add(&out, str_slice(line.text, copied, start));
            text_add(&out, text_str(piece));
            copied = scanner.at;
        } else if (!asm_take(&scanner, ASM_WORD_PART).length) {
            scanner.at++;
        }
    }
    if (!copied) return line;
    text_add(&out, str_slice(line.text, copied, line.text.length));
    line.text = text_str(&out);
    return line;
}
