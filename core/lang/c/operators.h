// C's binary operators, named by their tokens: the instruction for each, and its value on
// constants.
#pragma once

#include "lang/c/token.h"
#include "lang/c/vm/bytecode.h"

// From 1 for || to 10 for *, and 0 for a token that is no binary operator.
int precedence_of(int token);

static inline bool is_shift(int op) {
    return op == TOKEN_SHL || op == TOKEN_SHR;
}

static inline bool is_comparison(int op) {
    return op == '<' || op == '>' || (op >= TOKEN_EQ && op <= TOKEN_GE);
}

static inline bool is_64_bits(Class class) {
    return class == CLASS_I64 || class == CLASS_U64 || class == CLASS_F64;
}

// For a comparison, `*is_negated` says whether the instruction tests its opposite.
Op binary_instruction(int op, Class class, bool *is_negated);
WideOp wide_instruction(int op);

// False for a division by zero. The bits of a result above its class are zero.
bool fold_binary(int op, Class class, CValue a, CValue b, CValue *result);
CValue fold_unary(Op op, CValue a);
