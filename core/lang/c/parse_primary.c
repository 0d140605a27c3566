// Names, literals, parentheses and the built-in forms.
#include "lang/c/literal.h"
#include "lang/c/parser.h"

static Node *parse_number(Parser *p) {
    const Token token = advance(p);
    const Number number = read_number(p->build, &token);
    const uint64_t bits = number.value.u64;
    const Type *type = basic_type(TYPE_LONG_LONG, number.is_unsigned || number.value.i64 < 0);
    if (number.is_floating)
        type = basic_type(number.is_single ? TYPE_FLOAT : TYPE_DOUBLE + number.longs, false);
    else if (number.longs < 2 &&
             bits <= (number.is_decimal && !number.is_unsigned ? INT32_MAX : UINT32_MAX))
        type = basic_type(TYPE_INT + number.longs, number.is_unsigned || bits > INT32_MAX);
    return new_integer(p->compiler, type, bits, token.site);
}

static const Type *unit_type(const Token *literal) {
    const uint32_t width = literal_width(literal);
    return width == 1 ? char_type() : integer_of_size(width, literal->chars[0] != 'L');
}

static Node *new_string(Parser *p, const Type *unit, const void *bytes, uint32_t length,
                        Site site) {
    Object *string = new_object(p, nullptr, array_of(p->arena, unit, (int32_t)length + 1), site);
    string->bytes = bytes;
    string->is_defined = true;
    return new_variable(p, string, site);
}

Node *parse_string(Parser *p) {
    if (p->token.kind != TOKEN_STRING) fail_expecting(p, "a string");
    const Site site = p->token.site;
    const Type *unit = char_type();
    Tokens pieces = {};
    while (p->token.kind == TOKEN_STRING) {
        if (literal_width(&p->token) > 1) unit = unit_type(&p->token);
        LIST_PUSH(p->arena, pieces, advance(p));
    }
    const uint32_t width = size_of(unit), flip = p->compiler->target->big_endian ? width - 1 : 0;
    CodeUnits units = {};
    for (uint32_t i = 0; i < pieces.count; i++)
        read_units(p->build, &pieces.items[i], width, &units);
    uint8_t *bytes = arena_alloc_array(p->arena, units.count + 1, width);
    for (uint32_t i = 0; i < units.count * width; i++)
        bytes[i ^ flip] = (uint8_t)(units.items[i / width] >> i % width * 8);
    return new_string(p, unit, bytes, units.count, site);
}

// ( assignment {, (type-name | default) : assignment} )
static Node *parse_generic(Parser *p) {
    const Site site = advance(p).site;
    expect(p, '(');
    const Type *type = value_of(p, parse_assignment(p))->type;
    Node *chosen = nullptr, *otherwise = nullptr;
    while (accept(p, ',')) {
        const Type *option = accept(p, KEYWORD_DEFAULT) ? nullptr : parse_type_name(p);
        expect(p, ':');
        Node *value = parse_assignment(p);
        if (!option) otherwise = value;
        else if (!option->qualifiers && compatible(option, type)) chosen = value;
    }
    expect(p, ')');
    if (!chosen && !otherwise) fail(p, site, "_Generic has no choice for `%s`", name_of(p, type));
    return chosen ? chosen : otherwise;
}

// type-name , NAME {. NAME | [ expression ]}
static Node *parse_offsetof(Parser *p, Site site) {
    const Type *type = pointer_to(p->arena, parse_type_name(p));
    Node *node = new_indirect(p, new_integer(p->compiler, type, 0, site), site);
    expect(p, ',');
    do {
        const Token name = expect(p, TOKEN_NAME);
        node = new_member(p, node, &name);
        while (accept(p, '[')) {
            node = new_indirect(p, new_binary(p, '+', node, parse_expression(p), site), site);
            expect(p, ']');
        }
    } while (accept(p, '.'));
    return new_cast(p->compiler, address_of(p, node, site), UNSIGNED_TYPE);
}

static Node *parse_constant_p(Parser *p, Site site) {
    return new_integer(p->compiler, INT_TYPE, is_constant(parse_assignment(p)), site);
}

static Node *parse_choose_expr(Parser *p, Site) {
    const bool takes_first = parse_constant(p, "the choice");
    expect(p, ',');
    Node *first = parse_assignment(p);
    expect(p, ',');
    Node *second = parse_assignment(p);
    return takes_first ? first : second;
}

static Node *parse_types_compatible_p(Parser *p, Site site) {
    const Type *first = parse_type_name(p);
    expect(p, ',');
    return new_integer(p->compiler, INT_TYPE, compatible(first, parse_type_name(p)), site);
}

static Node *parse_alloca(Parser *p, Site site) {
    Node *size = convert(p, parse_assignment(p), UNSIGNED_TYPE, nullptr);
    if (p->function) p->function->uses_alloca = true;
    return new_node(p->compiler, NODE_ALLOCATE, pointer_to(p->arena, VOID_TYPE), site, size,
                    nullptr);
}

static Node *parse_variadic(Parser *p, Site site) {
    if (!p->function || !p->function->type->signature->is_variadic)
        fail(p, site, "va_start needs a function whose parameters end in ...");
    return new_node(p->compiler, NODE_VARIADIC, pointer_to(p->arena, char_type()), site, nullptr,
                    nullptr);
}

// Null if the name is not one. The rest of GCC's are in sys/predefined.h, or are the library's.
static Node *parse_builtin(Parser *p, const Token *name) {
    static const struct {
        const char *name;
        Node *(*parse)(Parser *p, Site site);
    } builtins[] = {
        {"__builtin_offsetof", parse_offsetof},
        {"__builtin_constant_p", parse_constant_p},
        {"__builtin_choose_expr", parse_choose_expr},
        {"__builtin_types_compatible_p", parse_types_compatible_p},
        {"__builtin_alloca", parse_alloca},
        {"alloca", parse_alloca},
        {"__builtin_variadic", parse_variadic},
    };
    const Str text = name->name->text;
    if (p->function && str_equal(text, STR("__func__")))
        return new_string(p, char_type(), p->function->name->text.chars,
                          p->function->name->text.length, name->site);
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (!str_equal(text, str_from(builtins[i].name))) continue;
        expect(p, '(');
        Node *node = builtins[i].parse(p, name->site);
        expect(p, ')');
        return node;
    }
    return nullptr;
}

// As in old C. Whether that deserves a warning or an error is known once all files have been read.
// One of the library's functions keeps its own type, and __builtin_abs is abs.
static Object *declare_implicitly(Parser *p, const Token *token) {
    const Name *name = token->name;
    const bool is_builtin = str_starts_with(name->text, STR("__"));
    p->lasting_nodes++;
    Object *own = find_in_library(p->compiler, name, token->site);
    if (!own && str_starts_with(name->text, STR("__builtin_")))
        own = find_in_library(p->compiler,
                              intern(p->build, str_slice(name->text, 10, name->text.length)),
                              token->site);
    if (own && is_builtin) return own;
    Type *type = derived_type(p->arena, TYPE_FUNCTION, own ? own->type->base : INT_TYPE);
    type->signature = NEW(p->arena, Signature);
    Object *function = new_object(p, name, type, token->site);
    function->is_external = true;
    Meaning *meaning = cpp_meaning(&p->cpp, name);
    if (!meaning->was_reported)
        LIST_PUSH(p->arena, p->compiler->implicit_calls, (ImplicitCall){function, p});
    meaning->was_reported = true;
    return function;
}

static Node *parse_name(Parser *p) {
    const Binding *binding = find_binding(p, SPACE_ORDINARY, &p->token);
    if (binding && binding->kind == BINDING_TYPE) fail_expecting(p, "a value");
    const Token name = advance(p);
    if (binding && binding->kind == BINDING_CONSTANT)
        return new_integer(p->compiler, binding->type, (uint64_t)binding->value, name.site);
    if (binding) return new_variable(p, binding->object, name.site);
    Node *builtin = parse_builtin(p, &name);
    if (builtin) return builtin;
    if (p->token.kind == '(' && (p->function || *name.name->text.chars == '_'))
        return new_variable(p, declare_implicitly(p, &name), name.site);
    Meaning *meaning = cpp_meaning(&p->cpp, name.name);
    if (meaning->was_reported && build_failed(p->build)) abandon(p);
    meaning->was_reported = true;
    fail(p, name.site, "`%s` is not declared%s", name.name->text.chars,
         suggest_in_unit(p, name.name));
}

// ( expression ) | ( { statements } )
static Node *parse_parenthesised(Parser *p) {
    advance(p);
    Node *node;
    if (p->token.kind == '{') {
        if (!p->function) fail(p, p->token.site, "({ statements }) can be used only in a function");
        p->lasting_nodes++;
        // What is inside counts towards the depth of the expression that holds it.
        nest(p, 8 * BRACKET_WEIGHT);
        node = parse_block(p, true);
        node->depth = TREE_DEPTH_LIMIT * 9 / 10;
        unnest(p, 8 * BRACKET_WEIGHT);
    } else {
        node = parse_expression(p);
    }
    expect(p, ')');
    return node;
}

Node *parse_primary(Parser *p) {
    const Token token = p->token;
    switch (token.kind) {
    case TOKEN_NAME: return parse_name(p);
    case TOKEN_NUMBER: return parse_number(p);
    case TOKEN_STRING: return parse_string(p);
    case KEYWORD_GENERIC: return parse_generic(p);
    case '(': return parse_parenthesised(p);
    case TOKEN_CHARACTER:
        advance(p);
        return new_integer(p->compiler, literal_width(&token) > 1 ? unit_type(&token) : INT_TYPE,
                           (uint64_t)read_character(p->build, &token), token.site);
    default: fail_expecting(p, "a value");
    }
}
