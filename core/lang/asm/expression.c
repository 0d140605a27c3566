// Expressions, by a dialect's tables of operators and number forms.
#include <stdckdint.h>
#include <stdlib.h>

#include "lang/asm/reader.h"

// clang-format off
const AsmOperator asm_c_operators[] = {
    {"||", ASM_EITHER, 1}, {"&&", ASM_BOTH, 2}, {"|", ASM_OR, 3}, {"^", ASM_XOR, 4}, {"&", ASM_AND, 5},
    {"==", ASM_EQUAL, 6}, {"!=", ASM_UNEQUAL, 6},
    {"<", ASM_LESS, 7}, {"<=", ASM_LESS_OR_EQUAL, 7}, {">", ASM_GREATER, 7}, {">=", ASM_GREATER_OR_EQUAL, 7},
    {"<<", ASM_SHIFT_LEFT, 8}, {">>", ASM_SHIFT_RIGHT, 8}, {"+", ASM_ADD, 9}, {"-", ASM_SUBTRACT, 9},
    {"*", ASM_MULTIPLY, 10}, {"/", ASM_DIVIDE, 10}, {"%", ASM_REMAINDER, 10},
    {"+", ASM_PLUS, 11}, {"-", ASM_NEGATE, 11}, {"~", ASM_INVERT, 11}, {"!", ASM_NOT, 11},
    {},
};
// clang-format on

static const AsmValue unknown = {.is_unknown = true};

static AsmValue integer_value(const AsmScanner *scanner, uint64_t bits) {
    return (AsmValue){scanner->as->syntax->wraps_at_32_bits ? (int32_t)bits : (int64_t)bits};
}

static uint32_t count_digits(const AsmScanner *scanner, uint32_t from, uint32_t base) {
    uint32_t end = from;
    while (digit_value(asm_peek(scanner, end)) < base) end++;
    return end - from;
}

static bool has_ahead(const AsmScanner *scanner, uint32_t ahead, const char *text) {
    for (; *text; text++, ahead++)
        if (ascii_lower(asm_peek(scanner, ahead)) != ascii_lower(*text)) return false;
    return true;
}

// The scanner is at a prefix of `before` bytes. The digits are followed by a suffix of `after`.
static AsmValue read_digits(AsmScanner *scanner, uint32_t base, uint32_t before, uint32_t after) {
    const uint32_t end = before + count_digits(scanner, before, 36);
    const AsmScanner start = *scanner;
    uint64_t value = 0;
    bool overflows = false, is_valid = true;
    for (uint32_t i = before; i < end - after; i++) {
        const uint32_t digit = digit_value(asm_peek(scanner, i));
        is_valid &= digit < base;
        overflows |= ckd_mul(&value, value, base);
        overflows |= ckd_add(&value, value, digit);
    }
    scanner->at += end;
    const bool is_narrow = scanner->as->syntax->wraps_at_32_bits;
    const Str text = str_slice(start.line.text, start.at, start.at + MIN(end, 40));
    if (!is_valid) asm_error(&start, "`%.*s` is not a number in base %u", STR_ARG(text), base);
    else if (overflows || (is_narrow && value >> 32))
        asm_error(&start, "`%.*s` does not fit in %d bits", STR_ARG(text), is_narrow ? 32 : 64);
    else return integer_value(scanner, value);
    return unknown;
}

// real: digits [. digits] [e [sign] digits] [f], with a point or an exponent
static bool read_real(AsmScanner *scanner, AsmValue *value) {
    const uint32_t whole = count_digits(scanner, 0, 10);
    uint32_t end = whole;
    if (asm_peek(scanner, end) == '.') end += 1 + count_digits(scanner, end + 1, 10);
    if (!whole && end <= 1) return false;
    const uint32_t power =
        end + 1 + (has_ahead(scanner, end, "e-") || has_ahead(scanner, end, "e+"));
    if (has_ahead(scanner, end, "e") && count_digits(scanner, power, 10))
        end = power + count_digits(scanner, power, 10);
    if (end == whole) return false;
    const Str text = str_slice(scanner->line.text, scanner->at, scanner->at + end);
    *value = (AsmValue){.real = strtod(str_copy(scanner->as->arena, text).chars, nullptr),
                        .is_real = true};
    scanner->at += end + has_ahead(scanner, end, "f");
    return true;
}

static bool read_number(AsmScanner *scanner, AsmValue *value) {
    const AsmSyntax *syntax = scanner->as->syntax;
    const bool is_digit = ascii_is_digit(asm_next(scanner));
    const uint32_t run = count_digits(scanner, 0, 36);
    for (const AsmRadix *radix = syntax->radixes; radix && radix->text; radix++) {
        const uint32_t length = (uint32_t)strlen(radix->text);
        if (radix->is_suffix
                ? is_digit && run > length && has_ahead(scanner, run - length, radix->text)
                : has_ahead(scanner, 0, radix->text) &&
                      count_digits(scanner, length, radix->base)) {
            *value = read_digits(scanner, radix->base, radix->is_suffix ? 0 : length,
                                 radix->is_suffix ? length : 0);
            return true;
        }
    }
    if (syntax->has_reals && read_real(scanner, value)) return true;
    const bool is_octal = syntax->zero_starts_octal && asm_peek(scanner, 0) == '0';
    if (is_digit) *value = read_digits(scanner, is_octal ? 8 : 10, 0, 0);
    return is_digit;
}

// A string is a number with its first character highest.
static bool read_characters(AsmScanner *scanner, AsmValue *value) {
    const AsmScanner start = *scanner;
    const uint32_t limit = scanner->as->syntax->wraps_at_32_bits ? 4 : 8;
    Str bytes;
    if (!asm_string(scanner, &bytes)) return false;
    uint64_t packed = 0;
    for (uint32_t i = 0; i < bytes.length; i++) packed = packed << 8 | (uint8_t)bytes.chars[i];
    *value = bytes.length <= limit ? integer_value(scanner, packed) : unknown;
    if (value->is_unknown) asm_error(&start, "a number holds at most %u characters", limit);
    return true;
}

// The longest that is next. It is not taken.
static const AsmOperator *find_operator(AsmScanner *scanner, bool is_prefix) {
    const char first = ascii_lower(asm_next(scanner));
    const AsmOperator *found = nullptr;
    if (!first || first == ',' || first == ')') return nullptr;
    for (const AsmOperator *op = scanner->as->syntax->operators; op->text; op++) {
        if (op->text[0] != first || (op->operation >= ASM_PLUS) != is_prefix) continue;
        AsmScanner trial = *scanner;
        if (asm_accept(&trial, op->text) && (!found || strlen(op->text) > strlen(found->text)))
            found = op;
    }
    return found;
}

static uint64_t power_of(uint64_t base, int64_t exponent) {
    uint64_t result = exponent >= 0;
    for (; exponent > 0; exponent >>= 1, base *= base)
        if (exponent & 1) result *= base;
    return result;
}

// A prefix operator has its operand in `b`.
static uint64_t calculate(AsmOperation operation, int64_t a, int64_t b) {
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (operation) {
    case ASM_PLUS:
    case ASM_ADD: return x + y;
    case ASM_NEGATE:
    case ASM_SUBTRACT: return x - y;
    case ASM_MULTIPLY: return x * y;
    case ASM_DIVIDE: return b == -1 ? -x : (uint64_t)(a / b);
    case ASM_REMAINDER: return b == -1 ? 0 : (uint64_t)(a % b);
    case ASM_POWER: return power_of(x, b);
    case ASM_SHIFT_LEFT: return y < 64 ? x << y : 0;
    case ASM_SHIFT_RIGHT: return (uint64_t)(a >> MIN(y, 63));
    case ASM_AND: return x & y;
    case ASM_OR: return x | y;
    case ASM_XOR: return x ^ y;
    default: return ~y;
    }
}

static bool is_comparison(AsmOperation operation) {
    return operation >= ASM_EQUAL && operation <= ASM_GREATER_OR_EQUAL;
}

static bool is_logical(AsmOperation operation) {
    return operation == ASM_BOTH || operation == ASM_EITHER || operation == ASM_NOT;
}

static int order_of(AsmValue a, AsmValue b) {
    const double x = asm_real(a), y = asm_real(b);
    if (a.text && b.text) return strcmp(a.text->chars, b.text->chars);
    return a.is_real || b.is_real ? (x > y) - (x < y)
                                  : (a.integer > b.integer) - (a.integer < b.integer);
}

static bool holds(AsmOperation operation, AsmValue a, AsmValue b) {
    const double x = asm_real(a), y = asm_real(b);
    const int order = order_of(a, b);
    switch (operation) {
    case ASM_BOTH: return x != 0 && y != 0;
    case ASM_EITHER: return x != 0 || y != 0;
    case ASM_EQUAL: return order == 0;
    case ASM_UNEQUAL: return order != 0;
    case ASM_LESS: return order < 0;
    case ASM_LESS_OR_EQUAL: return order <= 0;
    case ASM_GREATER: return order > 0;
    case ASM_GREATER_OR_EQUAL: return order >= 0;
    default: return y == 0;
    }
}

static AsmValue calculate_real(const AsmScanner *at, const AsmOperator *op, double a, double b) {
    AsmValue result = {.is_real = true};
    switch (op->operation) {
    case ASM_ADD: result.real = a + b; break;
    case ASM_SUBTRACT: result.real = a - b; break;
    case ASM_MULTIPLY: result.real = a * b; break;
    case ASM_DIVIDE: result.real = a / b; break;
    case ASM_PLUS: result.real = b; break;
    case ASM_NEGATE: result.real = -b; break;
    default: asm_error(at, "`%s` needs whole numbers", op->text); return unknown;
    }
    return result;
}

static AsmValue apply(const AsmScanner *at, const AsmOperator *op, AsmValue a, AsmValue b) {
    const AsmOperation operation = op->operation;
    if (a.is_unknown || b.is_unknown) return unknown;
    if (is_comparison(operation) && at->as->syntax->true_is_minus_one)
        return (AsmValue){-holds(operation, a, b)};
    if (is_comparison(operation) || is_logical(operation))
        return (AsmValue){holds(operation, a, b)};
    if ((operation == ASM_DIVIDE || operation == ASM_REMAINDER) && asm_real(b) == 0) {
        asm_error(at, "division by zero");
        return unknown;
    }
    if (a.is_real || b.is_real) return calculate_real(at, op, asm_real(a), asm_real(b));
    return integer_value(at, calculate(operation, a.integer, b.integer));
}

static AsmValue read_above(AsmScanner *scanner, uint32_t precedence);

// term: number | string | name | ( expression ) | prefix term
static AsmValue read_term(AsmScanner *scanner) {
    const AsmSyntax *syntax = scanner->as->syntax;
    AsmValue value = unknown;
    asm_next(scanner);
    const AsmScanner start = *scanner;
    if (syntax->term && syntax->term(scanner, &value)) return value;
    *scanner = start;
    if (read_number(scanner, &value) || read_characters(scanner, &value)) return value;
    const AsmOperator *prefix = find_operator(scanner, true);
    if (prefix && asm_accept(scanner, prefix->text))
        return apply(&start, prefix, (AsmValue){}, read_above(scanner, prefix->precedence));
    if (asm_accept(scanner, "(")) {
        value = read_above(scanner, 0);
        return asm_expect(scanner, ")") ? value : unknown;
    }
    const Str name = asm_name(scanner);
    if (name.length) return asm_symbol_value(&start, name);
    asm_expected(scanner, "a number or a name");
    return unknown;
}

// choice: expression : expression
static AsmValue read_choice(AsmScanner *scanner, AsmValue condition) {
    const AsmValue yes = read_above(scanner, 0);
    const AsmValue no = asm_expect(scanner, ":") ? read_above(scanner, 0) : unknown;
    if (condition.is_unknown) return unknown;
    return asm_real(condition) != 0 ? yes : no;
}

// expression: term { operator term }, with operators that bind tighter than `precedence`
static AsmValue read_above(AsmScanner *scanner, uint32_t precedence) {
    AsmReader *reader = scanner->as->reader;
    if (reader->expression_depth == ASM_NESTING_LIMIT) {
        asm_error(scanner, "this expression nests deeper than the limit of %d", ASM_NESTING_LIMIT);
        scanner->at = scanner->end;
        return unknown;
    }
    reader->expression_depth++;
    AsmValue value = read_term(scanner);
    for (const AsmOperator *op;
         (op = find_operator(scanner, false)) && op->precedence > precedence;) {
        const AsmScanner at = *scanner;
        asm_accept(scanner, op->text);
        value = apply(&at, op, value, read_above(scanner, op->precedence));
    }
    if (!precedence && scanner->as->syntax->has_choice && asm_accept(scanner, "?"))
        value = read_choice(scanner, value);
    reader->expression_depth--;
    return value;
}

AsmValue asm_expression(AsmScanner *scanner) {
    return read_above(scanner, 0);
}

int64_t asm_integer(AsmScanner *scanner, int64_t low, int64_t high, const char *what) {
    const AsmScanner start = *scanner;
    const AsmValue value = asm_expression(scanner);
    if (value.is_real) asm_error(&start, "%s must be a whole number", what);
    else if (!value.is_unknown && (value.integer < low || value.integer > high))
        asm_error(&start, "%s must be from %lld to %lld, but is %lld", what, (long long)low,
                  (long long)high, (long long)value.integer);
    return MAX(low, MIN(value.integer, high));
}

AsmValue asm_absolute(AsmValue value) {
    value.real = __builtin_fabs(value.real);
    if (value.integer < 0) value.integer = (int64_t)(0 - (uint64_t)value.integer);
    return value;
}
