// Declarators: the pointers, arrays and parameter lists around a name.
#include "lang/c/parser.h"

enum { TYPE_DEPTH_LIMIT = 32, PARAMETER_LIMIT = 127 };

// One step from a type to a pointer to it, an array of it, or a function that returns it.
typedef struct Step Step;
struct Step {
    TypeKind kind;
    uint32_t qualifiers;
    Node *length;
    Signature *signature;
    Site site;
    Step *next; // to apply after this one
};

static Step *new_step(Parser *p, TypeKind kind, Step *next) {
    return arena_copy(p->arena, &(Step){kind, .site = p->previous.site, .next = next},
                      sizeof(Step));
}

static uint32_t parse_qualifiers(Parser *p, Attributes *attributes) {
    for (uint32_t qualifiers = 0;;) {
        parse_attributes(p, attributes);
        if (accept(p, KEYWORD_CONST)) qualifiers |= QUALIFIER_CONST;
        else if (accept(p, KEYWORD_VOLATILE)) qualifiers |= QUALIFIER_VOLATILE;
        else if (!accept(p, KEYWORD_RESTRICT) && !accept(p, KEYWORD_ATOMIC) &&
                 !accept(p, KEYWORD_STATIC))
            return qualifiers;
    }
}

const Type *parameter_type(Parser *p, const Type *type) {
    if (type->kind == TYPE_ARRAY) return pointer_to(p->arena, type->base);
    return type->kind == TYPE_FUNCTION ? pointer_to(p->arena, type) : type;
}

static void parse_parameter(Parser *p, Signature *signature) {
    Declarator declarator = {INT_TYPE, .site = p->token.site};
    if (signature->has_prototype) {
        if (!starts_type(p, &p->token) && !starts_unknown_type(p))
            fail_expecting(p, "the type of a parameter");
        const Specifiers specifiers = parse_specifiers(p);
        declarator = parse_declarator(p, &specifiers);
    } else {
        declarator.name = expect(p, TOKEN_NAME).name;
    }
    const Name *name = declarator.name;
    if (declarator.type->kind == TYPE_VOID) {
        if (!name && !signature->parameters.count && p->token.kind == ')') return;
        fail(p, declarator.site, "a parameter cannot be void");
    }
    if (signature->parameters.count == PARAMETER_LIMIT)
        fail(p, declarator.site, "the number of parameters passes the limit of %d",
             PARAMETER_LIMIT);
    Object *parameter = new_local(p, name, parameter_type(p, declarator.type), declarator.site);
    LIST_PUSH(p->arena, signature->parameters, parameter);
    if (!name) return;
    if (find_rival(p, SPACE_ORDINARY, name, declarator.site))
        complain(p, declarator.site, "there is already a parameter `%s`", name->text.chars);
    bind_name(p, SPACE_ORDINARY, name, declarator.site, (Binding){.object = parameter});
}

// [parameter {, parameter} [, ...]] ) | NAME {, NAME} )
static Signature *parse_signature(Parser *p) {
    Signature *signature = NEW(p->arena, Signature);
    if (accept(p, ')')) return signature;
    signature->has_prototype =
        starts_type(p, &p->token) || starts_unknown_type(p) || p->token.kind != TOKEN_NAME;
    const Nodes outer_sizes = p->context.sizes;
    p->context.sizes = (Nodes){};
    open_scope(p);
    do {
        signature->is_variadic = accept(p, TOKEN_ELLIPSIS);
        if (!signature->is_variadic) parse_parameter(p, signature);
    } while (!signature->is_variadic && accept(p, ','));
    signature->objects = close_scope(p);
    signature->sizes = p->context.sizes.first;
    p->context.sizes = outer_sizes;
    expect(p, ')');
    return signature;
}

// { [ length ] | ( parameters ) }. The last to be written is the first to apply.
static Step *parse_suffixes(Parser *p, Step *steps) {
    for (;;) {
        if (accept(p, '(')) {
            steps = new_step(p, TYPE_FUNCTION, steps);
            steps->signature = parse_signature(p);
        } else if (accept(p, '[')) {
            steps = new_step(p, TYPE_ARRAY, steps);
            parse_qualifiers(p, &(Attributes){});
            if (p->token.kind == '*' && look_ahead(p)->kind == ']') advance(p);
            if (p->token.kind != ']') steps->length = value_of(p, parse_assignment(p));
            expect(p, ']');
        } else {
            return steps;
        }
    }
}

static bool starts_inner_declarator(Parser *p) {
    if (p->token.kind != '(') return false;
    const Token *next = look_ahead(p);
    if (next->kind == KEYWORD_ATTRIBUTE) return true;
    return next->kind != ')' && next->kind != TOKEN_ELLIPSIS && !starts_type(p, next);
}

// { * qualifiers } [NAME | ( declarator )] suffixes
static Step *parse_steps(Parser *p, Declarator *declarator) {
    nest(p, BRACKET_WEIGHT);
    parse_attributes(p, &declarator->attributes);
    Step *steps = nullptr;
    if (accept(p, '*')) {
        steps = new_step(p, TYPE_POINTER, nullptr);
        steps->qualifiers = parse_qualifiers(p, &declarator->attributes);
        steps->next = parse_steps(p, declarator);
    } else {
        if (starts_inner_declarator(p)) {
            advance(p);
            steps = parse_steps(p, declarator);
            expect(p, ')');
        } else if (p->token.kind == TOKEN_NAME) {
            declarator->site = p->token.site;
            declarator->name = advance(p).name;
        }
        steps = parse_suffixes(p, steps);
    }
    unnest(p, BRACKET_WEIGHT);
    return steps;
}

static const Type *variable_array_of(Parser *p, const Type *element, Node *length) {
    const Site site = length->site;
    if (!p->context.scope->depth)
        fail(
            p, site,
            "outside a function, an array's length must be a constant; use #define or enum for it");
    Type *array = derived_type(p->arena, TYPE_ARRAY, element);
    array->size_variable = new_local(p, nullptr, UNSIGNED_TYPE, site);
    Node *size = new_binary(p, '*', length, size_node(p, element, site), site);
    append(&p->context.sizes, new_assignment(p, new_variable(p, array->size_variable, site),
                                             new_cast(p->compiler, size, UNSIGNED_TYPE), site));
    return array;
}

static const Type *apply_array(Parser *p, const Type *element, const Step *step) {
    if (!is_complete(element))
        fail(p, step->site, "an array cannot hold `%s`, which has no size", name_of(p, element));
    Node *length = step->length;
    if (!length) return array_of(p->arena, element, -1);
    if (!is_integer(length->type))
        fail(p, length->site, "an array's length must be an integer, not `%s`",
             name_of(p, length->type));
    if (!is_constant(length) || element->size_variable)
        return variable_array_of(p, element, length);
    const int64_t count = integer_value(length);
    if (count < 0) fail(p, length->site, "an array's length cannot be negative");
    if (count > OBJECT_SIZE_LIMIT / MAX(size_of(element), 1))
        fail(p, length->site, "this array passes the limit of 1 GiB");
    return array_of(p->arena, element, (int32_t)count);
}

static const Type *apply(Parser *p, const Type *type, const Step *step) {
    if (type->depth >= TYPE_DEPTH_LIMIT)
        fail(p, step->site, "this type passes the limit of %d levels", TYPE_DEPTH_LIMIT);
    if (step->kind == TYPE_ARRAY) return apply_array(p, type, step);
    if (step->kind == TYPE_FUNCTION && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION))
        fail(p, step->site, "a function cannot return an array or a function; return a pointer");
    Type *derived =
        derived_type(p->arena, step->kind, step->signature ? unqualified(p->arena, type) : type);
    derived->qualifiers = step->qualifiers;
    derived->signature = step->signature;
    for (uint32_t i = 0; step->signature && i < step->signature->parameters.count; i++)
        derived->depth = MAX(derived->depth, step->signature->parameters.items[i]->type->depth + 1);
    return derived;
}

Declarator parse_declarator(Parser *p, const Specifiers *specifiers) {
    if (!specifiers->type) fail(p, p->token.site, "__auto_type needs a plain name and a value");
    Declarator declarator = {specifiers->type, .site = p->token.site, specifiers->attributes};
    const Step *steps = parse_steps(p, &declarator);
    if (declarator.name && accept(p, KEYWORD_ASM)) skip_parentheses(p);
    parse_attributes(p, &declarator.attributes);
    const Type *base = declarator.type;
    if (declarator.attributes.mode_size && is_integer(base))
        declarator.type =
            qualified(p->arena, integer_of_size(declarator.attributes.mode_size, base->is_unsigned),
                      base->qualifiers);
    for (; steps; steps = steps->next) declarator.type = apply(p, declarator.type, steps);
    return declarator;
}

const Type *parse_type_name(Parser *p) {
    if (!starts_type(p, &p->token) && !starts_unknown_type(p)) fail_expecting(p, "a type");
    const Specifiers specifiers = parse_specifiers(p);
    const Declarator declarator = parse_declarator(p, &specifiers);
    if (declarator.name)
        fail(p, declarator.site,
             "expected `)` before `%s`; a call takes only values, so leave their types out",
             declarator.name->text.chars);
    return declarator.type;
}
