// The expressions of #if and #elif, in 64-bit arithmetic.
#include "lang/c/cpp.h"
#include "lang/c/hints.h"
#include "lang/c/literal.h"
#include "lang/c/operators.h"

enum { NESTING_LIMIT = 200 };

typedef struct {
    Cpp *cpp;
    const Token *at; // the tokens end with a TOKEN_END
    uint32_t nesting, unevaluated;
    const char *fault;
} Reader;

typedef struct {
    CValue value;
    bool is_unsigned;
} Operand;

static Operand conditional(Reader *reader);

static Operand signed_operand(int64_t value) {
    return (Operand){{.i64 = value}};
}

static Operand fail(Reader *reader, const char *fault) {
    if (!reader->fault) reader->fault = fault;
    return signed_operand(0);
}

static void expect(Reader *reader, int kind, const char *fault) {
    if (reader->at->kind == kind) reader->at++;
    else fail(reader, fault);
}

// __has_include ( "path" ) | __has_include ( <path> ). Any other name is 0.
static Operand name(Reader *reader, const Token *token) {
    if (!str_equal(token->name->text, STR("__has_include"))) return signed_operand(0);
    Build *build = reader->cpp->build;
    expect(reader, '(', "a `(` is missing");
    Text path = {.arena = build->scratch};
    while (reader->at->kind && reader->at->kind != ')') text_add(&path, token_text(reader->at++));
    expect(reader, ')', "a `)` is missing");
    return signed_operand(path.length > 2 &&
                          build_find_file(build, build_file(build, token->site.position.file),
                                          str_slice(text_str(&path), 1, path.length - 1)));
}

static Operand primary(Reader *reader, const Token *token) {
    Build *build = reader->cpp->build;
    if (token->kind == TOKEN_NAME) return name(reader, token);
    if (token->kind == TOKEN_CHARACTER) return signed_operand(read_character(build, token));
    if (token->kind == TOKEN_NUMBER) {
        const Number number = read_number(build, token);
        if (number.is_floating) return fail(reader, "only integers can be used");
        return (Operand){number.value, number.is_unsigned || number.value.i64 < 0};
    }
    if (token->kind != '(') return fail(reader, "a value is missing");
    const Operand inner = conditional(reader);
    expect(reader, ')', "a `)` is missing");
    return inner;
}

static Operand unary(Reader *reader) {
    const Token *token = reader->at;
    if (!token->kind || reader->fault) return fail(reader, "a value is missing");
    if (reader->nesting >= NESTING_LIMIT) return fail(reader, "nesting passes the limit of 200");
    reader->at++;
    reader->nesting++;
    const int kind = token->kind;
    const bool is_prefix = kind == '+' || kind == '-' || kind == '~' || kind == '!';
    Operand operand = is_prefix ? unary(reader) : primary(reader, token);
    if (kind == '-') operand.value.u64 = -operand.value.u64;
    if (kind == '~') operand.value.u64 = ~operand.value.u64;
    if (kind == '!') operand = signed_operand(!operand.value.u64);
    reader->nesting--;
    return operand;
}

static Operand combine(Reader *reader, int op, Operand a, Operand b) {
    if (op == TOKEN_AND) return signed_operand(a.value.u64 && b.value.u64);
    if (op == TOKEN_OR) return signed_operand(a.value.u64 || b.value.u64);
    const bool is_unsigned = a.is_unsigned || (b.is_unsigned && !is_shift(op));
    Operand result = {.is_unsigned = is_unsigned && !is_comparison(op)};
    if (!fold_binary(op, is_unsigned ? CLASS_U64 : CLASS_I64, a.value, b.value, &result.value) &&
        !reader->unevaluated)
        return fail(reader, "there is a division by zero");
    return result;
}

static Operand binary(Reader *reader, int lowest) {
    Operand left = unary(reader);
    while (precedence_of(reader->at->kind) >= lowest) {
        const int op = reader->at++->kind;
        const bool is_decided = op == (left.value.u64 ? TOKEN_OR : TOKEN_AND);
        reader->unevaluated += is_decided;
        const Operand right = binary(reader, precedence_of(op) + 1);
        reader->unevaluated -= is_decided;
        left = combine(reader, op, left, right);
    }
    return left;
}

static Operand branch(Reader *reader, bool is_taken) {
    reader->unevaluated += !is_taken;
    reader->nesting++;
    const Operand operand = conditional(reader);
    reader->nesting--;
    reader->unevaluated -= !is_taken;
    return operand;
}

static Operand conditional(Reader *reader) {
    const Operand test = binary(reader, 1);
    if (reader->fault || reader->at->kind != '?') return test;
    reader->at++;
    const Operand yes = branch(reader, test.value.u64);
    expect(reader, ':', "a `:` is missing");
    const Operand no = branch(reader, !test.value.u64);
    return (Operand){(test.value.u64 ? yes : no).value, yes.is_unsigned || no.is_unsigned};
}

static bool report_first_stray(Cpp *cpp, Tokens tokens) {
    for (const Token *token = tokens.items; token->kind; token++)
        if (token->kind == TOKEN_OTHER && *token->chars != cpp->dialect.comment)
            return report_stray(cpp->build, token);
    return false;
}

bool cpp_condition(Cpp *cpp, const Token *directive) {
    cpp->in_condition = true;
    Tokens tokens = cpp_expand_all(cpp, directive + 2, directive->span - 2);
    cpp->in_condition = false;
    LIST_PUSH(cpp->build->scratch, tokens, (Token){});
    Reader reader = {cpp, tokens.items};
    const Operand result = conditional(&reader);
    const bool at_comment =
        reader.at->kind == TOKEN_OTHER && *reader.at->chars == cpp->dialect.comment;
    if (reader.at->kind && !at_comment) fail(&reader, "an operator is missing");
    if (reader.fault && !cpp->has_given_up && !report_first_stray(cpp, tokens))
        error_at(cpp->build, directive->site, "in this condition, %s", reader.fault);
    cpp_release(cpp, tokens);
    return !reader.fault && result.value.u64;
}
