// Code for expressions: for their values, for their effects alone, and as conditions.
#include "lang/c/emit.h"
#include "lang/c/operators.h"

static Reg new_wide(Emitter *e) {
    return emit_address(e, new_frame_slot(e, WIDE_BYTES, WIDE_BYTES), e->top, new_register(e));
}

static Reg emit_wide(Emitter *e, WideOp op, const Type *type, Reg a, Reg b, Reg c) {
    Instruction *instruction = emit(e, OP_WIDE, a, b, c);
    instruction->number = op;
    instruction->extra = !type->is_unsigned;
    return a;
}

static Reg emit_cast(Emitter *e, const Node *node, Reg wanted) {
    const Type *from = node->a->type, *to = node->type;
    if (to->kind == TYPE_VOID) {
        emit_effects(e, node->a);
        return ZERO_REGISTER;
    }
    Op steps[2];
    const bool is_wide = in_memory(from) || in_memory(to);
    const uint32_t count =
        is_wide ? in_memory(from) != in_memory(to) : conversion_steps(from, to, steps);
    if (!count) return emit_value(e, node->a, wanted);
    const Reg mark = e->top, value = emit_value(e, node->a, ANY_REGISTER);
    if (in_memory(to))
        return emit_move(e, to, emit_wide(e, WIDE_WIDEN, from, new_wide(e), value, 0), wanted);
    const Reg result = result_register(e, mark, wanted);
    if (is_wide) return emit_wide(e, WIDE_NARROW, from, result, value, 0);
    for (uint32_t i = 0; i < count; i++) emit(e, steps[i], result, i ? result : value, 0);
    return result;
}

static bool is_test(const Node *node) {
    return node->kind == NODE_BINARY &&
           (is_comparison(node->op) || node->op == TOKEN_AND || node->op == TOKEN_OR);
}

static Reg emit_truth(Emitter *e, const Node *node, Reg wanted) {
    const uint32_t no = add_label(e), end = add_label(e);
    emit_branch(e, node, false, no);
    const Reg result = emit_constant(e, 1, wanted);
    emit_jump(e, end);
    place_label(e, no);
    emit_constant(e, 0, result);
    place_label(e, end);
    return result;
}

static Reg emit_binary(Emitter *e, const Node *node, Reg wanted) {
    if (is_test(node)) return emit_truth(e, node, wanted);
    const Class class = class_of(node->type);
    const Reg mark = e->top;
    if (node->op == '+' && is_pointer(node->type))
        return emit_address(e, emit_pointer(e, node), mark, wanted);
    const Reg a = emit_value(e, node->a, ANY_REGISTER);
    uint64_t constant;
    const bool is_known = class != CLASS_MEMORY && known_value(e, node->b, &constant);
    const Reg b = is_known ? 0 : emit_value(e, node->b, ANY_REGISTER);
    e->site = node->site;
    if (class == CLASS_MEMORY)
        return emit_move(e, node->type,
                         emit_wide(e, wide_instruction(node->op), node->type, new_wide(e), a, b),
                         wanted);
    const Reg result = result_register(e, mark, wanted);
    if (is_known) return emit_with_constant(e, node->op, class, result, a, constant);
    emit(e, binary_instruction(node->op, class, &(bool){}), result, a, b);
    return result;
}

static Reg emit_conditional(Emitter *e, const Node *node, Reg wanted) {
    const uint32_t no = add_label(e), end = add_label(e);
    emit_branch(e, node->a, false, no);
    const Reg result = result_register(e, e->top, wanted), mark = e->top;
    emit_value(e, node->b, result);
    e->top = mark;
    emit_jump(e, end);
    place_label(e, no);
    emit_value(e, node->c, result);
    e->top = mark;
    place_label(e, end);
    return result;
}

// An array of variable length lies below the one before it, so a loop uses its place again.
static Reg emit_allocation(Emitter *e, const Node *node, Reg wanted) {
    const Reg mark = e->top, size = emit_value(e, node->a, ANY_REGISTER);
    const Object *array = node->object;
    const Reg result = result_register(e, mark, array ? array->where : wanted);
    const Reg end = array && array->outer_array ? array->outer_array->where : FRAME_REGISTER;
    e->site = node->site;
    emit(e, OP_ALLOCATE, result, size, end)->number = array && !e->function->uses_alloca;
    return result;
}

static Reg emit_lvalue(Emitter *e, const Node *node, Reg wanted) {
    if (is_in_register(node)) return emit_move(e, node->type, node->object->where, wanted);
    const Reg mark = e->top;
    const Place place = emit_location(e, node);
    e->site = node->site;
    return emit_load(e, place, node->type, bit_field_of(node), mark, wanted);
}

Reg emit_value(Emitter *e, const Node *node, Reg wanted) {
    const Reg mark = e->top;
    if (e->compiler->has_given_up) return ZERO_REGISTER;
    switch (node->kind) {
    case NODE_CONSTANT: return emit_constant(e, node->value.u64, wanted);
    case NODE_VARIABLE:
    case NODE_INDIRECT: return emit_lvalue(e, node, wanted);
    case NODE_ADDRESS: return emit_address(e, emit_location(e, node->a), mark, wanted);
    case NODE_CAST: return emit_cast(e, node, wanted);
    case NODE_BINARY: return emit_binary(e, node, wanted);
    case NODE_CONDITIONAL: return emit_conditional(e, node, wanted);
    case NODE_COMMA: emit_effects(e, node->a); return emit_value(e, node->b, wanted);
    case NODE_ASSIGN: return emit_assignment(e, node, true, wanted);
    case NODE_UPDATE: return emit_update(e, node, true, wanted);
    case NODE_OLD: return emit_move(e, node->type, e->old, wanted);
    case NODE_OPERAND: return emit_move(e, node->type, e->operand, wanted);
    case NODE_VARIADIC: return emit_move(e, node->type, e->variadic, wanted);
    case NODE_CALL: return emit_call(e, node, wanted);
    case NODE_ALLOCATE: return emit_allocation(e, node, wanted);
    case NODE_CLEAR:
        e->site = node->site;
        emit(e, OP_CLEAR, emit_value(e, node->a, ANY_REGISTER), 0, 0)->number = node->value.u32;
        return ZERO_REGISTER;
    default: return emit_block(e, node, wanted);
    }
}

void emit_effects(Emitter *e, const Node *node) {
    const Reg mark = e->top;
    for (; node->kind == NODE_COMMA; node = node->b) emit_effects(e, node->a);
    if (node->kind == NODE_ASSIGN) emit_assignment(e, node, false, ANY_REGISTER);
    else if (node->kind == NODE_UPDATE) emit_update(e, node, false, ANY_REGISTER);
    else if (!is_constant(node)) emit_value(e, node, ANY_REGISTER);
    e->top = mark;
}

static void emit_logical(Emitter *e, const Node *node, bool when, uint32_t label) {
    const bool decides = node->op == TOKEN_OR;
    const uint32_t after = add_label(e);
    emit_branch(e, node->a, decides, when == decides ? label : after);
    emit_branch(e, node->b, when, label);
    place_label(e, after);
}

static void emit_comparison(Emitter *e, const Node *node, bool when, uint32_t label) {
    const Class class = class_of(node->a->type);
    const bool is_equality = node->op == TOKEN_EQ || node->op == TOKEN_NE;
    if (is_equality && is_test(skip_idle_casts(node->a)) && is_constant(node->b) &&
        !node->b->value.u64) {
        emit_branch(e, node->a, when == (node->op == TOKEN_NE), label);
        return;
    }
    const Reg a = emit_value(e, node->a, ANY_REGISTER);
    uint64_t constant;
    if (class == CLASS_MEMORY) {
        const Reg b = emit_value(e, node->b, ANY_REGISTER);
        const Reg order = emit_wide(e, WIDE_COMPARE, node->a->type, new_register(e), a, b);
        emit_constant_test(e, node->op, CLASS_I32, order, 0, when, label);
    } else if (known_value(e, node->b, &constant)) {
        emit_constant_test(e, node->op, class, a, constant, when, label);
    } else {
        emit_test(e, node->op, class, a, emit_value(e, node->b, ANY_REGISTER), when, label);
    }
}

void emit_branch(Emitter *e, const Node *node, bool when, uint32_t label) {
    const Reg mark = e->top;
    node = skip_idle_casts(node);
    if (!is_test(node)) node = new_cast(e->compiler, (Node *)node, basic_type(TYPE_BOOL, true));
    if (is_constant(node)) {
        if (node->value.u32 == when) emit_jump(e, label);
    } else if (!is_test(node)) {
        emit_constant_test(e, TOKEN_NE, CLASS_U32, emit_value(e, node, ANY_REGISTER), 0, when,
                           label);
    } else if (is_comparison(node->op)) {
        emit_comparison(e, node, when, label);
    } else {
        emit_logical(e, node, when, label);
    }
    e->top = mark;
}
