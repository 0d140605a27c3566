// The rules of C's operators: which operands they take, how those are converted, and what results.
#include "lang/c/hints.h"
#include "lang/c/operators.h"
#include "lang/c/parser.h"

static bool is_lvalue(const Node *node) {
    return (node->kind == NODE_VARIABLE || node->kind == NODE_INDIRECT) && !node->is_rvalue;
}

static void check_depth(Parser *p, const Node *node) {
    if (node->depth <= TREE_DEPTH_LIMIT) return;
    cpp_give_up(&p->cpp, node->site, "the depth of this expression", TREE_DEPTH_LIMIT);
    abandon(p);
}

// A pointer of the given type to any value that lies in memory.
static Node *locate(Parser *p, Node *node, const Type *type) {
    if (node->kind == NODE_INDIRECT) return new_cast(p->compiler, node->a, type);
    Node *address = new_node(p->compiler, NODE_ADDRESS, type, node->site, node, nullptr);
    if (node->kind != NODE_VARIABLE) return address;
    node->object->is_addressed = true;
    address->is_link_constant = !node->object->is_local;
    return address;
}

Node *value_of(Parser *p, Node *node) {
    const Type *type = node->type;
    check_depth(p, node);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        return locate(p, node, parameter_type(p, type));
    const Member *field = bit_field_of(node);
    if (field && field->width < 32) return new_cast(p->compiler, node, INT_TYPE);
    if (field && field->width == 32)
        return new_cast(p->compiler, node, integer_of_size(4, type->is_unsigned));
    return node;
}

Node *condition_of(Parser *p, Node *node) {
    node = value_of(p, node);
    if (!is_scalar(node->type))
        fail(p, node->site, "`%s` is neither true nor false", name_of(p, node->type));
    return node;
}

Node *address_of(Parser *p, Node *node, Site site) {
    if (!is_lvalue(node)) fail(p, site, "only a variable or a part of one has an address");
    if (bit_field_of(node)) fail(p, site, "a bit-field has no address");
    return locate(p, node, pointer_to(p->arena, node->type));
}

Node *size_node(Parser *p, const Type *type, Site site) {
    if (type->size_variable) return new_variable(p, type->size_variable, site);
    if (!is_complete(type) && type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION)
        fail(p, site, "the size of `%s` is not known here", name_of(p, type));
    return new_integer(p->compiler, UNSIGNED_TYPE, size_of(type), site);
}

Node *new_variable(Parser *p, Object *object, Site site) {
    Node *node = new_node(p->compiler, NODE_VARIABLE, object->type, site, nullptr, nullptr);
    node->object = object;
    // As in GCC, a constant variable can give its value to the initialiser of another.
    node->is_link_constant = object->type->qualifiers == QUALIFIER_CONST &&
                             is_arithmetic(object->type) && object->stores.count == 1 &&
                             !object->stores.items->node;
    return node;
}

Node *new_indirect(Parser *p, Node *pointer, Site site) {
    pointer = value_of(p, pointer);
    if (!is_pointer(pointer->type))
        fail(p, site, "`%s` is not a pointer", name_of(p, pointer->type));
    return new_node(p->compiler, NODE_INDIRECT, pointer->type->base, site, pointer, nullptr);
}

Node *new_part(Parser *p, Node *whole, uint32_t offset, const Type *type, const Member *bit_field) {
    const Site site = whole->site;
    const Type *pointer = pointer_to(p->arena, type);
    Node *start = whole->kind == NODE_INDIRECT ? whole->a : locate(p, whole, pointer);
    Node *address = new_operation(p->compiler, '+', pointer, start,
                                  new_integer(p->compiler, UNSIGNED_TYPE, offset, site), site);
    Node *part = new_indirect(p, address, site);
    part->member = bit_field;
    part->is_rvalue = !is_lvalue(whole);
    return part;
}

// Also finds a member that lies one level down, such as the `objX` of `sprite.s.objX`.
static const char *suggest_member(Parser *p, const Record *record, const Name *name) {
    const char *path = path_to_member(p->arena, record, name);
    Suggestion nearest = {name->text, str_from(path ? path : "")};
    for (uint32_t i = 0; !path && i < record->members.count; i++)
        if (record->members.items[i].name)
            suggestion_offer(&nearest, record->members.items[i].name->text);
    return did_you_mean(p->arena, &nearest);
}

Node *new_member(Parser *p, Node *record, const Token *name) {
    const Type *type = record->type;
    const bool is_record = type->kind == TYPE_RECORD;
    if (is_record && !is_complete(type))
        fail(p, name->site, "the members of `%s` are not known here", name_of(p, type));
    const Member *member = is_record ? find_member(type->record, name->name) : nullptr;
    if (!member)
        fail(p, name->site, "`%s` has no member `%s`%s", name_of(p, type), name->name->text.chars,
             is_record ? suggest_member(p, type->record, name->name) : "");
    Node *part =
        new_part(p, record, member->offset, qualified(p->arena, member->type, type->qualifiers),
                 member->is_bit_field ? member : nullptr);
    return member->name ? part : new_member(p, part, name);
}

static bool is_true(const Node *constant) {
    const Class class = class_of(constant->type);
    return class == CLASS_F32   ? constant->value.f32 != 0
           : class == CLASS_F64 ? constant->value.f64 != 0
                                : constant->value.u64 != 0;
}

static Node *new_logical(Parser *p, int op, Node *a, Node *b, Site site) {
    if (!is_constant(a)) return new_operation(p->compiler, op, INT_TYPE, a, b, site);
    if (is_true(a) == (op == TOKEN_OR)) return new_integer(p->compiler, INT_TYPE, is_true(a), site);
    return new_cast(p->compiler, new_cast(p->compiler, b, basic_type(TYPE_BOOL, true)), INT_TYPE);
}

static Node *new_pointer_step(Parser *p, int op, Node *pointer, Node *count, Site site) {
    Compiler *compiler = p->compiler;
    Node *size = size_node(p, pointer->type->base, site);
    Node *bytes = new_operation(compiler, '*', UNSIGNED_TYPE,
                                new_cast(compiler, count, UNSIGNED_TYPE), size, site);
    return new_operation(compiler, op, unqualified(p->arena, pointer->type), pointer, bytes, site);
}

static Node *new_pointer_difference(Parser *p, Node *a, Node *b, Site site) {
    Node *bytes = new_operation(p->compiler, '-', INT_TYPE, a, b, site);
    Node *size = new_cast(p->compiler, size_node(p, a->type->base, site), INT_TYPE);
    return new_operation(p->compiler, '/', INT_TYPE, bytes, size, site);
}

static void check_sign_test(Parser *p, int op, const Node *a, const Node *b, Site site) {
    if (op != '<' || site.macro || is_constant(a) || !is_constant(b) || !is_integer(b->type) ||
        b->value.u64)
        return;
    if (a->kind == NODE_CAST && bit_field_of(a->a)) a = a->a;
    if (is_integer(a->type) && a->type->is_unsigned && !a->type->record)
        warning_at(p->build, site,
                   "`%s` is unsigned, so this is never below 0; cast it to a signed type, or test "
                   "before subtracting",
                   name_of(p, a->type));
}

Node *new_binary(Parser *p, int op, Node *a, Node *b, Site site) {
    Compiler *compiler = p->compiler;
    a = value_of(p, a);
    b = value_of(p, b);
    const Type *x = a->type, *y = b->type;
    const bool needs_integers = op == '%' || op == '&' || op == '|' || op == '^' || is_shift(op);
    check_sign_test(p, op, a, b, site);
    if (op == TOKEN_AND || op == TOKEN_OR)
        return new_logical(p, op, condition_of(p, a), condition_of(p, b), site);
    if (needs_integers ? is_integer(x) && is_integer(y) : is_arithmetic(x) && is_arithmetic(y)) {
        const Type *type = is_shift(op) ? promoted(x) : common_type(x, y);
        b = new_cast(compiler, b, is_shift(op) && type->kind == TYPE_INT128 ? INT_TYPE : type);
        return new_operation(compiler, op, is_comparison(op) ? INT_TYPE : type,
                             new_cast(compiler, a, type), b, site);
    }
    if (is_comparison(op) && is_scalar(x) && is_scalar(y) && !is_floating(x) && !is_floating(y))
        return new_operation(compiler, op, INT_TYPE, new_cast(compiler, a, UNSIGNED_TYPE),
                             new_cast(compiler, b, UNSIGNED_TYPE), site);
    if ((op == '+' || op == '-') && is_pointer(x) && is_integer(y))
        return new_pointer_step(p, op, a, b, site);
    if (op == '+' && is_integer(x) && is_pointer(y)) return new_pointer_step(p, op, b, a, site);
    if (op == '-' && is_pointer(x) && is_pointer(y)) return new_pointer_difference(p, a, b, site);
    fail(p, site, "`%.*s` cannot be used on `%s` and `%s`%s", STR_ARG(token_text(&(Token){op})),
         name_of(p, x), name_of(p, y),
         is_arithmetic(x) && is_arithmetic(y) ? "; cast to an integer first" : "");
}

static bool is_null(const Node *node) {
    return is_constant(node) && !node->value.u64 &&
           (is_integer(node->type) ||
            (is_pointer(node->type) && node->type->base->kind == TYPE_VOID));
}

static const Type *merged_type(Parser *p, const Node *a, const Node *b, Site site) {
    const Type *x = a->type, *y = b->type;
    if (is_arithmetic(x) && is_arithmetic(y)) return common_type(x, y);
    if (x->kind == TYPE_VOID || y->kind == TYPE_VOID) return VOID_TYPE;
    if (is_pointer(x) && (is_integer(y) || is_null(b))) return x;
    if (is_pointer(y) && (is_integer(x) || is_null(a))) return y;
    if (is_pointer(x) && is_pointer(y)) {
        const Type *base = y->base->kind == TYPE_VOID ? y->base : x->base;
        return pointer_to(p->arena,
                          qualified(p->arena, base, x->base->qualifiers | y->base->qualifiers));
    }
    if (x->kind == TYPE_RECORD && x->record == y->record) return x;
    fail(p, site, "the two sides of ?: are `%s` and `%s`, which do not go together", name_of(p, x),
         name_of(p, y));
}

Node *new_conditional(Parser *p, Node *test, Node *yes, Node *no, Site site) {
    test = condition_of(p, test);
    yes = value_of(p, yes);
    no = value_of(p, no);
    const Type *type = merged_type(p, yes, no, site);
    if (type->kind != TYPE_RECORD) {
        yes = new_cast(p->compiler, yes, type);
        no = new_cast(p->compiler, no, type);
    }
    Node *chosen = !is_constant(test) ? nullptr : is_true(test) ? yes : no;
    if (chosen && chosen->is_link_constant) return chosen;
    Node *node = new_node(p->compiler, NODE_CONDITIONAL, type, site, test, yes);
    node->c = no;
    node->depth = MAX(node->depth, no->depth + 1);
    node->is_link_constant =
        test->is_link_constant && yes->is_link_constant && no->is_link_constant;
    return node;
}

// Null if the union has no member of the value's type.
static Node *cast_to_union(Parser *p, Node *value, const Type *type, Site site) {
    for (uint32_t i = 0; i < type->record->members.count; i++) {
        const Member *member = &type->record->members.items[i];
        if (member->is_bit_field || !compatible(member->type, value->type) || !is_complete(type))
            continue;
        Object *holder = new_local(p, nullptr, type, site);
        Node *part = new_part(p, new_variable(p, holder, site), 0, member->type, nullptr);
        Node *assignment = new_node(p->compiler, NODE_ASSIGN, member->type, site, part, value);
        return new_node(p->compiler, NODE_COMMA, type, site, assignment,
                        new_variable(p, holder, site));
    }
    return nullptr;
}

Node *explicit_cast(Parser *p, Node *node, const Type *type, Site site) {
    node = value_of(p, node);
    const Type *from = node->type;
    const bool mixes =
        (is_pointer(from) && is_floating(type)) || (is_floating(from) && is_pointer(type));
    const bool is_same_record = type->kind == TYPE_RECORD && type->record == from->record;
    if (is_same_record) return node;
    Node *as_union = is_union(type) && p->function ? cast_to_union(p, node, type, site) : nullptr;
    if (as_union) return as_union;
    if (type->kind != TYPE_VOID && (!is_scalar(type) || !is_scalar(from) || mixes))
        fail(p, node->site.macro ? site : node->site, "`%s` cannot be cast to `%s`%s",
             name_of(p, from), name_of(p, type),
             from->kind == TYPE_RECORD && is_lvalue(node) ? "; put & before it for its address"
                                                          : "");
    Node *cast = new_cast(p->compiler, node, unqualified(p->arena, type));
    cast->is_rvalue = true;
    return cast;
}

// A constant fits if it would as either a signed or an unsigned number.
static void check_fit(Parser *p, const Node *node, const Type *type, const Member *bit_field) {
    if (!is_constant(node) || !is_integer(node->type) || !is_integer(type) ||
        type->kind == TYPE_BOOL)
        return;
    const uint32_t width = bit_field ? bit_field->width : 8 * size_of(type);
    if (width >= 8 * size_of(node->type)) return;
    const int64_t value = size_of(node->type) <= 4 ? node->value.i32 : node->value.i64;
    if (value >> width == 0 || value >> width == -1) return;
    warning_at(p->build, node->site,
               "%lld does not fit in the %u bit%s of this `%s`, and is cut to its low bits",
               (long long)integer_value(node), width, width == 1 ? "" : "s", name_of(p, type));
}

static bool pointers_agree(const Type *a, const Type *b) {
    if (a->kind == TYPE_VOID || b->kind == TYPE_VOID || compatible(a, b)) return true;
    if (a->base && a->kind == b->kind) return pointers_agree(a->base, b->base);
    if (a->kind == TYPE_RECORD && b->kind == TYPE_RECORD) return same_members(a->record, b->record);
    return is_integer(a) && is_integer(b) && size_of(a) == size_of(b);
}

Node *convert(Parser *p, Node *node, const Type *type, const Member *bit_field) {
    node = value_of(p, node);
    const Type *from = node->type;
    if (type->kind == TYPE_RECORD && from->record == type->record && is_complete(type)) return node;
    if (!is_scalar(type) || !is_scalar(from) || (is_pointer(from) && is_floating(type)) ||
        (is_floating(from) && is_pointer(type)))
        fail(p, node->site, "this is `%s`, where `%s` is needed%s", name_of(p, from),
             name_of(p, type),
             is_pointer(type) && from->kind == TYPE_RECORD ? "; put & before it for its address"
                                                           : "");
    const bool agrees =
        is_pointer(type) ? is_pointer(from) ? pointers_agree(type->base, from->base) : is_null(node)
                         : !is_pointer(from) || type->kind == TYPE_BOOL;
    if (!agrees && !from->is_guess && !type->is_guess)
        warning_at(p->build, node->site,
                   "this is `%s`, where `%s` is needed; add a cast if that is meant",
                   name_of(p, from), name_of(p, type));
    check_fit(p, node, type, bit_field);
    return new_cast(p->compiler, node, type);
}

static void check_assignable(Parser *p, const Node *target, Site site) {
    const Type *type = target->type;
    if (type->is_guess) abandon(p);
    if (!is_lvalue(target) || type->kind == TYPE_FUNCTION)
        fail(p, site, "only a variable or a part of one can be changed");
    if (type->kind == TYPE_ARRAY)
        fail(p, site, "an array cannot be assigned; use memcpy or a loop");
    if (type->qualifiers & QUALIFIER_CONST)
        fail(p, site, "this is `%s`, so it cannot be changed", name_of(p, type));
}

// The value of an assignment to a narrow bit-field is an int.
static const Type *assigned_type(const Node *target) {
    const Member *field = bit_field_of(target);
    return field && field->width < 32 ? INT_TYPE : target->type;
}

Node *new_assignment(Parser *p, Node *target, Node *value, Site site) {
    check_assignable(p, target, site);
    value = convert(p, value, target->type, bit_field_of(target));
    return new_node(p->compiler, NODE_ASSIGN, assigned_type(target), site, target, value);
}

Node *new_update(Parser *p, int op, Node *target, Node *operand, Site site) {
    Compiler *compiler = p->compiler;
    check_assignable(p, target, site);
    operand = value_of(p, operand);
    const Member *field = bit_field_of(target);
    Node *old = new_node(compiler, NODE_OLD, target->type, site, nullptr, nullptr);
    if (field && field->width < 32) old = new_cast(compiler, old, INT_TYPE);
    Node *right = is_constant(operand)
                      ? operand
                      : new_node(compiler, NODE_OPERAND, operand->type, site, nullptr, nullptr);
    Node *value = convert(p, new_binary(p, op, old, right, site), target->type, nullptr);
    Node *update = new_node(compiler, NODE_UPDATE, assigned_type(target), site, target, value);
    update->c = right == operand ? nullptr : operand;
    update->depth = MAX(update->depth, operand->depth + 1);
    return update;
}
