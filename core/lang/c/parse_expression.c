// Expressions, from the comma down to calls and subscripts.
#include "lang/c/operators.h"
#include "lang/c/parser.h"

enum { ARGUMENT_LIMIT = 127 };

static Node *parse_unary(Parser *p);

// The size assignments since `outer` was put aside, and then `node`.
static Node *after_sizes(Parser *p, Nodes outer, Node *node) {
    Node *sizes = p->context.sizes.first;
    p->context.sizes = outer;
    if (!sizes) return node;
    Node *block = new_node(p->compiler, NODE_BLOCK, VOID_TYPE, node->site, sizes, nullptr);
    return new_node(p->compiler, NODE_COMMA, node->type, node->site, block, node);
}

static Nodes put_sizes_aside(Parser *p) {
    const Nodes outer = p->context.sizes;
    p->context.sizes = (Nodes){};
    return outer;
}

static Node *parse_argument(Parser *p, const Signature *signature, uint32_t index) {
    Node *argument = value_of(p, parse_assignment(p));
    const Type *type = argument->type;
    if (signature->has_prototype && index < signature->parameters.count)
        type = signature->parameters.items[index]->type;
    else type = type->kind == TYPE_FLOAT ? basic_type(TYPE_DOUBLE, false) : promoted(type);
    if (!is_complete(type)) fail(p, argument->site, "`%s` has no value to pass", name_of(p, type));
    return convert(p, argument, type, nullptr);
}

// callee ( [assignment {, assignment}] )
static Node *parse_call(Parser *p, Node *callee) {
    advance(p);
    const Site site = callee->site;
    const char *name = callee->kind == NODE_VARIABLE && callee->object->name
                           ? callee->object->name->text.chars
                           : "this";
    callee = value_of(p, callee);
    if (!is_pointer(callee->type) || !callee->type->base->signature)
        fail(p, site, "`%s` is not a function, but `%s`", name, name_of(p, callee->type));
    const Type *type = callee->type->base;
    const Signature *signature = type->signature;
    Node *call = new_node(p->compiler, NODE_CALL, type->base, site, callee, nullptr);
    Nodes arguments = {};
    uint32_t count = 0;
    for (bool more = p->token.kind != ')'; more; more = accept(p, ',')) {
        append(&arguments, parse_argument(p, signature, count++));
        call->depth = MAX(call->depth, arguments.last->depth + 1);
    }
    if (p->token.kind != ')') fail_expecting(p, "`,` or `)`");
    advance(p);
    const uint32_t wanted = signature->parameters.count;
    if (signature->has_prototype && (count < wanted || (count > wanted && !signature->is_variadic)))
        fail(p, site, "`%s` takes %s%u argument%s, but is given %u", name,
             signature->is_variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s", count);
    if (count > ARGUMENT_LIMIT)
        fail(p, site, "the number of arguments passes the limit of %d", ARGUMENT_LIMIT);
    call->b = arguments.first;
    return call;
}

static Node *new_increment(Parser *p, Token op, Node *target) {
    return new_update(p, op.kind == TOKEN_INCREMENT ? '+' : '-', target,
                      new_integer(p->compiler, INT_TYPE, 1, op.site), op.site);
}

static Node *parse_subscript(Parser *p, Node *array) {
    const Site start = array->site, site = advance(p).site;
    Node *index = value_of(p, parse_expression(p));
    expect(p, ']');
    array = value_of(p, array);
    if (!is_pointer(array->type) && !is_pointer(index->type))
        fail(p, site, "only an array or a pointer can have an [index], not `%s`",
             name_of(p, array->type));
    return new_indirect(p, new_binary(p, '+', array, index, site), start);
}

static Node *parse_member(Parser *p, Node *node) {
    const Token op = advance(p), name = expect(p, TOKEN_NAME);
    const bool points = is_pointer(node->type) || node->type->kind == TYPE_ARRAY;
    if (op.kind == '.' && points && node->type->base->kind == TYPE_RECORD)
        fail(p, op.site, "this is `%s`, so write -> in place of the dot", name_of(p, node->type));
    if (op.kind == TOKEN_ARROW && node->type->kind == TYPE_RECORD)
        fail(p, op.site, "this is `%s` and no pointer, so write a dot in place of ->",
             name_of(p, node->type));
    return new_member(p, op.kind == '.' ? node : new_indirect(p, node, node->site), &name);
}

// node { ( arguments ) | [ expression ] | . NAME | -> NAME | ++ | -- }
static Node *parse_postfixes(Parser *p, Node *node) {
    for (;;) {
        switch (p->token.kind) {
        case '(': node = parse_call(p, node); break;
        case '[': node = parse_subscript(p, node); break;
        case '.':
        case TOKEN_ARROW: node = parse_member(p, node); break;
        case TOKEN_INCREMENT:
        case TOKEN_DECREMENT:
            node = new_increment(p, advance(p), node);
            node->op = true;
            break;
        default: return node;
        }
    }
}

static Node *parse_compound_literal(Parser *p, const Type *type, Site site) {
    const bool is_static = !p->function || p->context.in_static_initialiser;
    Object *object = (is_static ? new_object : new_local)(p, nullptr, type, site);
    object->is_defined = true;
    Nodes statements = {};
    parse_initialiser(p, object, &statements);
    Node *variable = new_variable(p, object, site);
    if (is_static) return variable;
    Node *address = address_of(p, variable, site);
    Node *filled =
        new_node(p->compiler, NODE_COMMA, address->type, site, statements.first, address);
    filled->is_literal = true;
    return new_indirect(p, filled, site);
}

static bool starts_parenthesised_type(Parser *p) {
    return p->token.kind == '(' && starts_type(p, look_ahead(p));
}

// ( type-name ) unary | ( type-name ) { initialiser } postfixes
static Node *parse_cast(Parser *p) {
    const Site site = advance(p).site;
    const Nodes outer = put_sizes_aside(p);
    const Type *type = parse_type_name(p);
    expect(p, ')');
    if (p->token.kind != '{')
        return after_sizes(p, outer, explicit_cast(p, parse_unary(p), type, site));
    p->context.sizes = outer;
    return parse_postfixes(p, parse_compound_literal(p, type, site));
}

// (sizeof | _Alignof) (unary | ( type-name ))
static Node *parse_sizeof(Parser *p) {
    const Token keyword = advance(p);
    const Nodes outer = put_sizes_aside(p);
    const Type *type;
    uint32_t alignment = 0;
    if (starts_parenthesised_type(p)) {
        advance(p);
        type = parse_type_name(p);
        expect(p, ')');
        if (p->token.kind == '{')
            type = parse_postfixes(p, parse_compound_literal(p, type, keyword.site))->type;
    } else {
        const Node *operand = parse_unary(p);
        if (operand->kind == NODE_INDIRECT && operand->member)
            fail(p, keyword.site, "a bit-field has no size in bytes");
        if (operand->kind == NODE_VARIABLE) alignment = operand->object->alignment;
        type = operand->type;
    }
    return after_sizes(p, outer,
                       keyword.kind == KEYWORD_SIZEOF
                           ? size_node(p, type, keyword.site)
                           : new_integer(p->compiler, UNSIGNED_TYPE,
                                         MAX(alignment, alignment_of(type)), keyword.site));
}

// Each of these is a binary operation with a constant.
static Node *new_arithmetic_prefix(Parser *p, Token op, Node *operand) {
    operand = value_of(p, operand);
    const Type *type = operand->type;
    if (op.kind == '~'   ? !is_integer(type)
        : op.kind == '!' ? !is_scalar(type)
                         : !is_arithmetic(type))
        fail(p, op.site, "`%c` cannot be used on `%s`", op.kind, name_of(p, type));
    if (op.kind == '+') return explicit_cast(p, operand, promoted(type), op.site);
    Node *constant = new_integer(p->compiler, INT_TYPE, op.kind == '!' ? 0 : UINT64_MAX, op.site);
    return new_binary(p,
                      op.kind == '!'   ? TOKEN_EQ
                      : op.kind == '~' ? '^'
                                       : '*',
                      operand, constant, op.site);
}

static Node *parse_prefixed(Parser *p) {
    const Token op = advance(p);
    if (op.kind == TOKEN_AND) return parse_label_address(p);
    Node *operand = parse_unary(p);
    switch (op.kind) {
    case '&': return address_of(p, operand, op.site);
    case '*': return new_indirect(p, operand, op.site);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: return new_increment(p, op, operand);
    default: return new_arithmetic_prefix(p, op, operand);
    }
}

static Node *parse_unary(Parser *p) {
    nest(p, BRACKET_WEIGHT);
    Node *node;
    switch (p->token.kind) {
    case KEYWORD_SIZEOF:
    case KEYWORD_ALIGNOF: node = parse_sizeof(p); break;
    case '&':
    case '*':
    case '+':
    case '-':
    case '~':
    case '!':
    case TOKEN_AND:
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: node = parse_prefixed(p); break;
    default:
        node = starts_parenthesised_type(p) ? parse_cast(p) : parse_postfixes(p, parse_primary(p));
    }
    unnest(p, BRACKET_WEIGHT);
    return node;
}

static Node *parse_binary(Parser *p, int lowest) {
    Node *left = parse_unary(p);
    for (int precedence; (precedence = precedence_of(p->token.kind)) >= lowest;) {
        const Token op = advance(p);
        nest(p, STATEMENT_WEIGHT);
        left = new_binary(p, op.kind, left, parse_binary(p, precedence + 1), op.site);
        unnest(p, STATEMENT_WEIGHT);
    }
    return left;
}

// For a ?: b. Makes `*test` keep its value, and returns that.
static Node *keep_value(Parser *p, Node **test, Site site) {
    Node *value = *test = value_of(p, *test);
    if (value->is_link_constant || !p->function) return value;
    Object *kept = new_local(p, nullptr, unqualified(p->arena, condition_of(p, value)->type), site);
    *test = new_assignment(p, new_variable(p, kept, site), value, site);
    return new_variable(p, kept, site);
}

// binary [? [expression] : conditional]
static Node *parse_conditional(Parser *p) {
    Node *test = parse_binary(p, 1);
    const Site site = p->token.site;
    if (!accept(p, '?')) return test;
    nest(p, STATEMENT_WEIGHT);
    Node *yes = p->token.kind == ':' ? keep_value(p, &test, site) : parse_expression(p);
    expect(p, ':');
    Node *no = parse_conditional(p);
    unnest(p, STATEMENT_WEIGHT);
    return new_conditional(p, test, yes, no, site);
}

// conditional [(= | += | ...) assignment]
Node *parse_assignment(Parser *p) {
    static const uint8_t operators[] = {TOKEN_SHL, TOKEN_SHR, '+', '-', '*',
                                        '/',       '%',       '&', '|', '^'};
    Node *target = parse_conditional(p);
    const int kind = p->token.kind;
    if (kind != '=' && (kind < TOKEN_SHL_ASSIGN || kind > TOKEN_XOR_ASSIGN)) return target;
    const Site site = advance(p).site;
    nest(p, STATEMENT_WEIGHT);
    Node *value = parse_assignment(p);
    unnest(p, STATEMENT_WEIGHT);
    if (kind == '=') return new_assignment(p, target, value, site);
    return new_update(p, operators[kind - TOKEN_SHL_ASSIGN], target, value, site);
}

// assignment {, assignment}
Node *parse_expression(Parser *p) {
    Node *node = parse_assignment(p);
    while (accept(p, ',')) {
        Node *right = value_of(p, parse_assignment(p));
        // A macro may check its arguments to the left of a comma, and still be a constant.
        const bool is_idle = node->is_link_constant && right->is_link_constant;
        node = is_idle ? right
                       : new_node(p->compiler, NODE_COMMA, right->type, right->site, node, right);
        if (node->depth > TREE_DEPTH_LIMIT)
            cpp_give_up(&p->cpp, node->site, "the depth of this expression", TREE_DEPTH_LIMIT);
    }
    return node;
}

int64_t parse_constant(Parser *p, const char *what) {
    const Site site = p->token.site;
    const Node *node = parse_conditional(p);
    if (node->type->is_guess) abandon(p);
    if (!is_constant(node) || !is_integer(node->type))
        fail(p, site, "%s must be a constant integer", what);
    return integer_value(node);
}
