#include "lang/c/operators.h"

typedef struct {
    uint8_t precedence, wide;
    uint8_t ops[CLASS_MEMORY];
} Operator;

// clang-format off
#define ANY_SIGN(name) OP_##name##_32, OP_##name##_32, OP_##name##_64, OP_##name##_64
#define BY_SIGN(name) OP_##name##_I32, OP_##name##_U32, OP_##name##_I64, OP_##name##_U64
#define FLOATS(name) OP_##name##_F32, OP_##name##_F64

static const Operator operators[] = {
    ['+'] = {9, WIDE_ADD, {ANY_SIGN(ADD), FLOATS(ADD)}},
    ['-'] = {9, WIDE_SUB, {ANY_SIGN(SUB), FLOATS(SUB)}},
    ['*'] = {10, WIDE_MUL, {ANY_SIGN(MUL), FLOATS(MUL)}},
    ['/'] = {10, WIDE_DIV, {BY_SIGN(DIV), FLOATS(DIV)}},
    ['%'] = {10, WIDE_MOD, {BY_SIGN(MOD)}},
    [TOKEN_SHL] = {8, WIDE_SHL, {ANY_SIGN(SHL)}},
    [TOKEN_SHR] = {8, WIDE_SHR, {BY_SIGN(SHR)}},
    ['&'] = {5, WIDE_AND, {ANY_SIGN(AND)}},
    ['^'] = {4, WIDE_XOR, {ANY_SIGN(XOR)}},
    ['|'] = {3, WIDE_OR, {ANY_SIGN(OR)}},
    ['<'] = {7, WIDE_COMPARE, {BY_SIGN(LT), FLOATS(LT)}},
    ['>'] = {7, WIDE_COMPARE, {BY_SIGN(LE), FLOATS(GT)}},
    [TOKEN_LE] = {7, WIDE_COMPARE, {BY_SIGN(LE), FLOATS(LE)}},
    [TOKEN_GE] = {7, WIDE_COMPARE, {BY_SIGN(LT), FLOATS(GE)}},
    [TOKEN_EQ] = {6, WIDE_COMPARE, {ANY_SIGN(EQ), FLOATS(EQ)}},
    [TOKEN_NE] = {6, WIDE_COMPARE, {ANY_SIGN(EQ), FLOATS(EQ)}},
    [TOKEN_AND] = {2},
    [TOKEN_OR] = {1},
};
// clang-format on

int precedence_of(int token) {
    return token < (int)COUNT_OF(operators) ? operators[token].precedence : 0;
}

Op binary_instruction(int op, Class class, bool *is_negated) {
    *is_negated = op == TOKEN_NE || (class < CLASS_F32 && (op == '>' || op == TOKEN_GE));
    return operators[op].ops[class];
}

WideOp wide_instruction(int op) {
    return operators[op].wide;
}

bool fold_binary(int op, Class class, CValue a, CValue b, CValue *result) {
    bool is_negated;
    *result = (CValue){};
    switch (binary_instruction(op, class, &is_negated)) {
#define BINARY(name, to, from, divides, value)       \
    case OP_##name: {                                \
        const typeof(a.from) x = a.from, y = b.from; \
        if ((divides) && !y) return false;           \
        result->to = value;                          \
        return true;                                 \
    }
#define TEST(name, from, test) BINARY(name, u32, from, false, (test) != is_negated)
        VM_BINARY_OPS(BINARY)
        VM_TESTS(TEST)
    default: return false;
    }
}

CValue fold_unary(Op op, CValue a) {
    CValue result = {};
    switch (op) {
#define UNARY(name, to, from, value)     \
    case OP_##name: {                    \
        const typeof(a.from) x = a.from; \
        result.to = value;               \
        break;                           \
    }
        VM_UNARY_OPS(UNARY)
    default: break;
    }
    return result;
}
