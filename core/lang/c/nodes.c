// Makes nodes, and folds those that are constant.
#include "lang/c/compiler.h"
#include "lang/c/operators.h"

enum { NODE_BLOCK_LENGTH = 128 };

Node *new_node(Compiler *compiler, NodeKind kind, const Type *type, Site site, Node *a, Node *b) {
    const uint32_t index = compiler->node_count++, block = index / NODE_BLOCK_LENGTH;
    if (block == compiler->node_blocks.count)
        LIST_PUSH(compiler->arena, compiler->node_blocks,
                  NEW_ARRAY(compiler->arena, Node, NODE_BLOCK_LENGTH));
    Node *node = compiler->node_blocks.items[block] + index % NODE_BLOCK_LENGTH;
    *node = (Node){kind, .type = type, .site = site, .a = a, .b = b};
    node->depth = MIN(MAX(a ? a->depth : 0, b ? b->depth : 0) + 1, UINT16_MAX - 1);
    return node;
}

Node *new_integer(Compiler *compiler, const Type *type, uint64_t value, Site site) {
    Node *node = new_node(compiler, NODE_CONSTANT, type, site, nullptr, nullptr);
    node->value.u64 = size_of(type) < 8 ? (uint32_t)value : value;
    node->is_link_constant = true;
    return node;
}

int64_t integer_value(const Node *constant) {
    return class_of(constant->type) == CLASS_I32 ? constant->value.i32 : constant->value.i64;
}

CValue fold_cast(CValue value, const Type *from, const Type *to) {
    Op steps[2];
    const uint32_t count = conversion_steps(from, to, steps);
    for (uint32_t i = 0; i < count; i++) value = fold_unary(steps[i], value);
    if (size_of(to) < 8) value.u64 = value.u32;
    return value;
}

Node *new_cast(Compiler *compiler, Node *node, const Type *type) {
    const Type *from = node->type;
    if (from == type) return node;
    if (type->kind == TYPE_BOOL && from->kind != TYPE_BOOL) {
        Node *zero = new_cast(compiler, new_integer(compiler, INT_TYPE, 0, node->site), from);
        return new_operation(compiler, TOKEN_NE, type, node, zero, node->site);
    }
    if ((from->kind == TYPE_INT128 && is_floating(type)) ||
        (is_floating(from) && type->kind == TYPE_INT128))
        error_at(compiler->build, node->site,
                 "128-bit integers and floats do not convert; cast to `long long` first");
    // 128-bit integers meet the others only by way of 64 bits.
    if ((from->kind == TYPE_INT128) != (type->kind == TYPE_INT128) && type->kind != TYPE_VOID &&
        from->kind != TYPE_LONG_LONG && type->kind != TYPE_LONG_LONG)
        node = new_cast(compiler, node, basic_type(TYPE_LONG_LONG, from->is_unsigned));
    if (is_constant(node) && is_scalar(type) && type->kind != TYPE_INT128)
        return new_integer(compiler, type, fold_cast(node->value, node->type, type).u64,
                           node->site);
    Node *cast = new_node(compiler, NODE_CAST, type, node->site, node, nullptr);
    cast->is_link_constant = node->is_link_constant;
    return cast;
}

static bool is_identity(int op, const Node *constant) {
    if (op == '*' || op == '/') return constant->value.u64 == 1;
    return !constant->value.u64 && (op == '+' || op == '|' || op == '^' || is_shift(op));
}

// Integer arithmetic with a constant on the right.
static Node *simplify(Compiler *compiler, int op, const Type *type, Node *a, Node *b, Site site) {
    const uint64_t value = b->value.u64;
    if (op == '-')
        return new_operation(compiler, '+', type, a, new_integer(compiler, b->type, -value, site),
                             site);
    if (is_identity(op, b) && a->kind != NODE_VARIABLE && a->kind != NODE_INDIRECT)
        return new_cast(compiler, a, type);
    if (is_identity(op, b)) {
        Node *same = new_node(compiler, NODE_CAST, type, site, a, nullptr);
        same->is_link_constant = a->is_link_constant;
        return same;
    }
    if (type->is_unsigned && value && !(value & (value - 1)) && (op == '/' || op == '%')) {
        b = new_integer(compiler, b->type, op == '%' ? value - 1 : (uint64_t)__builtin_ctzll(value),
                        site);
        return new_operation(compiler, op == '%' ? '&' : TOKEN_SHR, type, a, b, site);
    }
    if ((op == '+' || op == '|' || op == '&') && a->kind == NODE_BINARY && a->op == op &&
        is_constant(a->b))
        return new_operation(compiler, op, type, a->a,
                             new_operation(compiler, op, b->type, a->b, b, site), site);
    return nullptr;
}

Node *new_operation(Compiler *compiler, int op, const Type *type, Node *a, Node *b, Site site) {
    const Class class = class_of(a->type);
    const bool is_logical = op == TOKEN_AND || op == TOKEN_OR;
    CValue result;
    if (is_constant(a) && is_constant(b) && !is_logical &&
        fold_binary(op, class, a->value, b->value, &result))
        return new_integer(compiler, type, result.u64, a->site);
    const bool commutes = op == '+' || op == '*' || op == '&' || op == '|' || op == '^' ||
                          op == TOKEN_EQ || op == TOKEN_NE;
    if (is_constant(a) && !is_constant(b) && commutes)
        return new_operation(compiler, op, type, b, a, site);
    Node *node = class < CLASS_F32 && is_constant(b) && !is_logical
                     ? simplify(compiler, op, type, a, b, site)
                     : nullptr;
    if (node) return node;
    node = new_node(compiler, NODE_BINARY, type, site, a, b);
    node->op = op;
    node->is_link_constant = a->is_link_constant && b->is_link_constant;
    return node;
}
