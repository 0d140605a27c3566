// Reads one operand. Its shape is found from its end, since an offset may itself have brackets.
#include "lang/m68k/assembler.h"

enum { NO_REGISTER = -1, PC = 16 };

static int32_t builtin_register(Str name) {
    if (name.length != 2) return NO_REGISTER;
    const char kind = ascii_lower(name.chars[0]), digit = name.chars[1];
    if (digit >= '0' && digit <= '7' && (kind == 'd' || kind == 'a'))
        return (kind == 'a' ? M68K_A0 : 0) + digit - '0';
    return str_is_any_case(name, "sp") ? M68K_SP : NO_REGISTER;
}

static uint32_t named_registers(const AsmScanner *at, Str name) {
    const int32_t number = builtin_register(name);
    if (number != NO_REGISTER) return 1U << number;
    const AsmSymbol *symbol = assembler_of(at)->has_register_names ? m68k_find(at, name) : nullptr;
    return symbol && symbol->kind == KIND_REGISTERS ? (uint32_t)symbol->value.integer : 0;
}

// list: range {/ range}; range: register [- register]
uint32_t m68k_registers(AsmScanner text) {
    uint32_t list = 0;
    do {
        const uint32_t first = named_registers(&text, asm_name(&text));
        const uint32_t last =
            first && asm_accept(&text, "-") ? named_registers(&text, asm_name(&text)) : first;
        if (!last) return 0;
        list |= first == last ? first : 2 * MAX(first, last) - MIN(first, last);
    } while (asm_accept(&text, "/"));
    return asm_at_end(&text) ? list : 0;
}

static bool is_only(AsmScanner text, const char *word) {
    return asm_accept(&text, word) && asm_at_end(&text);
}

static int32_t one_register(AsmScanner text) {
    const uint32_t list = m68k_registers(text);
    if (list) return list & (list - 1) ? NO_REGISTER : __builtin_ctz(list);
    return is_only(text, "pc") ? PC : NO_REGISTER;
}

static char last_char(AsmScanner *text) {
    const Str rest = asm_rest(text);
    text->end = text->at + rest.length;
    return rest.length ? rest.chars[rest.length - 1] : '\0';
}

// Cuts off .w or .l, and returns its bytes; 0 if there is neither.
static uint32_t cut_size(AsmScanner *text) {
    const char letter = ascii_lower(last_char(text));
    if (text->end - text->at < 3 || text->line.text.chars[text->end - 2] != '.' ||
        (letter != 'w' && letter != 'l'))
        return 0;
    text->end -= 2;
    return letter == 'w' ? 2 : 4;
}

static void report_rest(AsmScanner *text) {
    const Str rest = asm_rest(text);
    asm_error(text,
              "unexpected `%.*s`; operands are parted by a comma, and a comment starts with ;",
              STR_ARG(rest));
}

static AsmValue whole_expression(AsmScanner text) {
    const uint32_t errors = text.as->diagnostics.error_count;
    const AsmValue value = asm_expression(&text);
    if (errors != text.as->diagnostics.error_count || asm_at_end(&text)) return value;
    report_rest(&text);
    return (AsmValue){.is_unknown = true};
}

// Parts "before(inside)". False if the text does not end in a bracket.
static bool part_at_bracket(AsmScanner text, AsmScanner *before, AsmScanner *inside) {
    if (last_char(&text) != ')') return false;
    for (uint32_t at = text.end, depth = 0; at-- > text.at;) {
        const char c = text.line.text.chars[at];
        depth += (c == ')') - (c == '(');
        if (depth) continue;
        *before = (AsmScanner){text.as, text.line, text.at, at};
        *inside = (AsmScanner){text.as, text.line, at + 1, text.end - 1};
        return true;
    }
    return false;
}

static void read_index(Operand *result, AsmScanner text) {
    result->operand.has_long_index = cut_size(&text) == 4;
    const int32_t index = one_register(text);
    if (index == NO_REGISTER || index == PC) asm_expected(&text, "an index register, such as d0.w");
    else result->operand.index = (uint8_t)index;
}

// indirect: [offset] (base [, index]) | (offset, base [, index])
static bool read_indirect(Operand *result, AsmScanner offset, AsmScanner inside) {
    AsmScanner first = asm_operand(&inside);
    int32_t base = one_register(first);
    if (base == NO_REGISTER && asm_at_end(&offset) && asm_accept(&inside, ",")) {
        offset = first;
        base = one_register(first = asm_operand(&inside));
    }
    if (base == NO_REGISTER) return false;
    if (base < M68K_A0)
        asm_error(&first,
                  "only an address register can point at memory; copy d%d to one with movea", base);
    const bool is_indexed = asm_accept(&inside, ","), has_offset = !asm_at_end(&offset);
    if (is_indexed) read_index(result, inside);
    cut_size(&offset);
    if (base == PC) result->operand.mode = is_indexed ? MODE_PC_INDEX : MODE_PC;
    else if (is_indexed) result->operand.mode = MODE_INDEX;
    else
        result->operand.mode = !has_offset            ? MODE_INDIRECT
                               : is_only(offset, "-") ? MODE_PRE
                                                      : MODE_OFFSET;
    result->operand.reg = base & 15;
    assembler_of(&inside)->pass.is_near |= result->operand.mode == MODE_PC_INDEX;
    if (has_offset && result->operand.mode != MODE_PRE) result->value = whole_expression(offset);
    else if (base == PC) result->value.integer = address_of(assembler_of(&inside)) + 2;
    return true;
}

static bool read_postincrement(Operand *result, AsmScanner text) {
    AsmScanner before, inside;
    if (last_char(&text) != '+') return false;
    text.end--;
    if (!part_at_bracket(text, &before, &inside) || !asm_at_end(&before) ||
        !read_indirect(result, before, inside))
        return false;
    if (result->operand.mode != MODE_INDIRECT)
        asm_error(&text, "only a plain (An) can have a + after it");
    result->operand.mode = MODE_POST;
    return true;
}

// Reports and cuts off words that follow the operand after a blank, as ASM68K's comments may.
static void cut_stray_words(AsmScanner *text) {
    AsmScanner scanner = *text;
    for (char last = ' '; !asm_at_end(&scanner);) {
        const char c = asm_peek(&scanner, 0);
        if ((uint8_t)asm_before(&scanner) <= ' ' &&
            (last == ')' || asm_is(text->as, last, ASM_NAME_PART)) && c != '.' &&
            asm_is(text->as, c, ASM_NAME_PART)) {
            report_rest(&scanner);
            text->end = scanner.at;
            return;
        }
        asm_step(&scanner);
        last = c;
    }
}

Operand m68k_operand(AsmScanner text) {
    asm_next(&text);
    cut_stray_words(&text);
    Operand result = {.at = text};
    AsmScanner before, inside;
    const uint32_t list = m68k_registers(text);
    if (asm_accept(&text, "#")) {
        result.operand.mode = MODE_IMMEDIATE;
        result.value = whole_expression(text);
    } else if (list) {
        const uint32_t first = __builtin_ctz(list);
        result.operand = (M68kOperand){list & (list - 1) ? MODE_LIST
                                       : first < M68K_A0 ? MODE_D
                                                         : MODE_A,
                                       first};
        result.value.integer = list;
    } else if (is_only(text, "sr") || is_only(text, "ccr") || is_only(text, "usp")) {
        result.operand.mode = is_only(text, "sr")    ? MODE_SR
                              : is_only(text, "ccr") ? MODE_CCR
                                                     : MODE_USP;
    } else if (!read_postincrement(&result, text) && !(part_at_bracket(text, &before, &inside) &&
                                                       read_indirect(&result, before, inside))) {
        const uint32_t size = cut_size(&text);
        result.operand.mode = size == 2 ? MODE_SHORT : MODE_LONG;
        result.is_bare = !size;
        result.value = whole_expression(text);
    }
    return result;
}
