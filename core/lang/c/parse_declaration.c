// Declarations, function definitions and whole files.
#include "lang/c/parser.h"

static void complain_of_repeat(Parser *p, const Declarator *declarator, const char *how,
                               Position first) {
    complain(p, declarator->site, "`%s` is already %s, at %s", declarator->name->text.chars, how,
             place_of(p, first));
}

static bool same_record(const Type *a, const Type *b) {
    return a->kind == TYPE_RECORD && b->kind == TYPE_RECORD && same_members(a->record, b->record);
}

// A structure that is pasted again from a manual stays the type that it was.
static void declare_typedef(Parser *p, const Declarator *declarator) {
    const Name *name = declarator->name;
    const Binding *rival = find_rival(p, SPACE_ORDINARY, name, declarator->site);
    const Binding *known = rival ? rival : cpp_meaning(&p->cpp, name)->sdk_bindings[SPACE_ORDINARY];
    const bool is_type = known && known->kind == BINDING_TYPE;
    if (is_type && same_record(known->type, declarator->type)) {
        bind_name(p, SPACE_ORDINARY, name, declarator->site, *known);
        return;
    }
    if (rival && (!is_type || !compatible(rival->type, declarator->type)))
        complain_of_repeat(p, declarator, "declared differently", rival->position);
    else if (is_type && known->type->kind == TYPE_RECORD &&
             size_of(known->type) != size_of(declarator->type))
        warning_at(
            p->build, declarator->site,
            "this `%s` has %u bytes, but the one in <%s> has %u; delete this one to use that",
            name->text.chars, size_of(declarator->type),
            build_file(p->build, known->position.file)->name.chars, size_of(known->type));
    Type *type = copy_type(p->arena, declarator->type);
    type->alias = name;
    if (declarator->attributes.alignment) type->alignment = declarator->attributes.alignment;
    bind_name(p, SPACE_ORDINARY, name, declarator->site, (Binding){BINDING_TYPE, type});
}

// The object at file scope that a declaration with linkage repeats, or nullptr.
static Object *earlier_global(Parser *p, const Declarator *declarator) {
    const Meaning *meaning = cpp_meaning(&p->cpp, declarator->name);
    const Binding *binding =
        (in_sdk(p, declarator->site.position) ? meaning->sdk_bindings
                                              : meaning->bindings)[SPACE_ORDINARY];
    while (binding && binding->depth) binding = binding->shadowed;
    if (!binding) return nullptr;
    if (binding->kind == BINDING_OBJECT && compatible(binding->object->type, declarator->type))
        return binding->object;
    if (binding->kind == BINDING_OBJECT || !p->context.scope->depth)
        complain_of_repeat(p, declarator, "declared differently", binding->position);
    return nullptr;
}

static Object *declare_global(Parser *p, const Specifiers *specifiers,
                              const Declarator *declarator) {
    const Type *type = declarator->type;
    Object *object = earlier_global(p, declarator);
    if (!object) {
        object = new_object(p, declarator->name, type, declarator->site);
        object->is_external = specifiers->storage != KEYWORD_STATIC;
        const Binding *sdk = cpp_meaning(&p->cpp, declarator->name)->sdk_bindings[SPACE_ORDINARY];
        if (sdk) object->sdk_namesake = sdk->object;
    }
    if (type->signature ? type->signature->has_prototype && !object->is_defined : is_complete(type))
        object->type = type;
    object->alignment = MAX(object->alignment, declarator->attributes.alignment);
    object->is_inline |= specifiers->is_inline;
    bind_name(p, SPACE_ORDINARY, declarator->name, declarator->site, (Binding){.object = object});
    return object;
}

// Of two definitions in different files, one that has no initialiser or is inline gives way.
static void export(Parser *p, Object *object) {
    Map *externals = &p->compiler->externals;
    Object *other = map_get(externals, object->name->text);
    if (other == object || (other && object->is_sdk)) return;
    if (other && !other->is_sdk) {
        if (other->is_initialised && object->is_initialised && !other->is_inline &&
            !object->is_inline)
            complain(p, object->site,
                     "`%s` is already defined, at %s; make one of them static or extern",
                     object->name->text.chars, place_of(p, other->site.position));
        if (!object->is_initialised &&
            (other->is_initialised || size_of(other->type) >= size_of(object->type)))
            return;
    }
    map_put(externals, object->name->text, object);
}

static void define(Parser *p, Object *object, const Declarator *declarator, bool initialises) {
    if (initialises && object->is_initialised) {
        complain_of_repeat(p, declarator, "defined", object->site.position);
        object->stores.count = 0;
    }
    if (!object->is_defined && !object->is_sdk)
        LIST_PUSH(p->arena, p->compiler->definitions, object);
    if (initialises || !object->is_defined) object->site = declarator->site;
    object->is_defined = true;
    object->is_initialised |= initialises;
    if (object->is_external) export(p, object);
}

static void require_size(Parser *p, const Object *object) {
    if (!is_complete(object->type))
        fail(p, object->site, "`%s` cannot be `%s`, which has no size", object->name->text.chars,
             name_of(p, object->type));
}

static void declare_variable_array(Parser *p, Object *array, Nodes *statements) {
    if (!array->is_local || p->token.kind == '=')
        fail(p, array->site,
             "an array whose length is not a constant cannot be static or have an initialiser; use "
             "#define for the length");
    Node *allocation = new_node(p->compiler, NODE_ALLOCATE, VOID_TYPE, array->site,
                                size_node(p, array->type, array->site), nullptr);
    allocation->object = array;
    array->outer_array = p->context.scope->last_array;
    p->context.scope->last_array = array;
    append(statements, new_statement(p, allocation, array->site));
}

static Object *declare_local(Parser *p, int storage, const Declarator *declarator,
                             Nodes *statements) {
    const Binding *rival = find_rival(p, SPACE_ORDINARY, declarator->name, declarator->site);
    if (rival) complain_of_repeat(p, declarator, "declared", rival->position);
    Object *object = new_local(p, declarator->name, declarator->type, declarator->site);
    object->alignment = declarator->attributes.alignment;
    object->is_local = storage != KEYWORD_STATIC;
    object->is_defined = true;
    bind_name(p, SPACE_ORDINARY, declarator->name, declarator->site, (Binding){.object = object});
    Node *declaration =
        new_node(p->compiler, NODE_DECLARE, VOID_TYPE, declarator->site, nullptr, nullptr);
    declaration->object = object;
    append(statements, declaration);
    if (object->type->size_variable) declare_variable_array(p, object, statements);
    return object;
}

// __auto_type NAME = value
static void declare_inferred(Parser *p, Nodes *statements) {
    const Token name = expect(p, TOKEN_NAME);
    if (!statements) fail(p, name.site, "__auto_type can be used only in a function");
    expect(p, '=');
    Node *value = value_of(p, parse_assignment(p));
    const Declarator declarator = {unqualified(p->arena, value->type), name.name, name.site};
    Object *object = declare_local(p, 0, &declarator, statements);
    require_size(p, object);
    append(statements, new_statement(p,
                                     new_node(p->compiler, NODE_ASSIGN, value->type, name.site,
                                              new_variable(p, object, name.site), value),
                                     name.site));
}

static void declare(Parser *p, const Specifiers *specifiers, const Declarator *declarator,
                    Nodes *statements) {
    if (specifiers->storage == KEYWORD_TYPEDEF) {
        declare_typedef(p, declarator);
        return;
    }
    const bool is_extern = specifiers->storage == KEYWORD_EXTERN || declarator->type->signature;
    const bool is_global = is_extern || !statements;
    Object *object = is_global ? declare_global(p, specifiers, declarator)
                               : declare_local(p, specifiers->storage, declarator, statements);
    if (is_function(object)) return;
    const bool initialises = accept(p, '=');
    if (is_global && (initialises || !is_extern)) define(p, object, declarator, initialises);
    if (initialises) parse_initialiser(p, object, statements);
    if (initialises || !is_global) require_size(p, object);
}

// The declarations between the ) and the { of a definition in the style of K&R.
static void parse_old_parameters(Parser *p, const Signature *signature) {
    while (p->token.kind != '{') {
        if (!starts_type(p, &p->token)) fail_expecting(p, "`{`");
        const Specifiers specifiers = parse_specifiers(p);
        do {
            const Declarator declarator = parse_declarator(p, &specifiers);
            uint32_t i = 0;
            while (i < signature->parameters.count &&
                   signature->parameters.items[i]->name != declarator.name)
                i++;
            if (i == signature->parameters.count)
                fail(p, declarator.site, "this is not one of the function's parameters");
            signature->parameters.items[i]->type = parameter_type(p, declarator.type);
        } while (accept(p, ','));
        expect(p, ';');
    }
}

static void define_function(Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    const Signature *signature = declarator->type->signature;
    if (declarator->type->alias)
        fail(p, declarator->site, "a function's definition needs its own parameter list");
    if (!signature->has_prototype && signature->parameters.count) {
        warning_at(p->build, declarator->site,
                   "this is an old-style definition; put the types inside the parentheses");
        parse_old_parameters(p, signature);
    }
    Object *function = declare_global(p, specifiers, declarator);
    function->type = declarator->type;
    define(p, function, declarator, true);
    SkippedBlock block;
    if (!function->is_sdk || p->has_ahead || !cpp_skip_block(&p->cpp, &block)) {
        parse_function_body(p, function);
        return;
    }
    function->parser = p;
    function->skipped.tokens = block.tokens;
    function->skipped.time = block.time;
    p->token.kind = ';';
    advance(p);
}

static bool starts_body(Parser *p, const Type *type) {
    const Signature *signature = type->signature;
    return signature &&
           (p->token.kind == '{' || (!signature->has_prototype && signature->parameters.count &&
                                     starts_type(p, &p->token)));
}

// _Static_assert ( constant [, STRING] ) ;
void parse_static_assert(Parser *p) {
    const Site site = advance(p).site;
    expect(p, '(');
    const bool holds = parse_constant(p, "a static assertion");
    const Node *message = accept(p, ',') ? parse_string(p) : nullptr;
    expect(p, ')');
    expect(p, ';');
    if (holds) return;
    const char *text = message ? (const char *)message->object->bytes : "the condition is false";
    complain(p, site, site.macro ? "%s" : "static assertion failed: %s", text);
}

// specifiers [declarator [= initialiser] {, declarator [= initialiser]}] ;
//     | specifiers declarator body
// `statements` is nullptr at file scope.
void parse_declaration(Parser *p, Nodes *statements) {
    if (p->token.kind == KEYWORD_STATIC_ASSERT) {
        parse_static_assert(p);
        return;
    }
    const Nodes outer_sizes = p->context.sizes;
    p->context.sizes = (Nodes){};
    const Specifiers specifiers = parse_specifiers(p);
    if (!specifiers.type) declare_inferred(p, statements);
    for (bool more = specifiers.type && p->token.kind != ';'; more; more = accept(p, ',')) {
        const Declarator declarator = parse_declarator(p, &specifiers);
        if (!declarator.name) fail_expecting(p, "a name");
        if (starts_body(p, declarator.type) && specifiers.storage != KEYWORD_TYPEDEF) {
            if (statements)
                fail(p, declarator.site,
                     "a function cannot be defined inside another; a `}` may be missing before it");
            define_function(p, &specifiers, &declarator);
            return;
        }
        if (statements) append(statements, p->context.sizes.first);
        p->context.sizes = (Nodes){};
        declare(p, &specifiers, &declarator, statements);
    }
    p->context.sizes = outer_sizes;
    expect(p, ';');
}

static bool looks_like_statement(Parser *p) {
    const int kind = p->token.kind;
    if (kind == '{' || (kind >= KEYWORD_IF && kind <= KEYWORD_RETURN)) return true;
    if (kind != TOKEN_NAME || starts_type(p, &p->token)) return false;
    const int next = look_ahead(p)->kind;
    return next == '.' || next == TOKEN_ARROW ||
           (find_binding(p, SPACE_ORDINARY, &p->token) && (next == '=' || next == '['));
}

static void parse_external(Parser *p, void *) {
    p->function = nullptr;
    if (accept(p, ';')) return;
    if (p->token.kind == '}') fail(p, p->token.site, "this `}` has no `{`");
    if (looks_like_statement(p)) fail(p, p->token.site, "a statement must be inside a function");
    parse_declaration(p, nullptr);
}

static void define_host_macros(Parser *p) {
    for (const CHostMacro *host = p->compiler->target->macros; host && host->name; host++) {
        Macro *macro = NEW(p->arena, Macro);
        *macro =
            (Macro){intern(p->build, str_from(host->name)), .takes_arguments = true, .host = host};
        cpp_set_macro(&p->cpp, macro->name, macro);
    }
}

void parse_unit(Compiler *compiler, const File *file) {
    Build *build = compiler->build;
    Parser *p = NEW(compiler->arena, Parser);
    *p = (Parser){compiler, build, compiler->arena, .context.scope = &p->file_scope};
    cpp_start(&p->cpp, build, &compiler->cpp, (Dialect){});
    define_host_macros(p);
    cpp_push_file(&p->cpp, file);
    cpp_push_text(&p->cpp, compiler->target->predefined);
    cpp_push_file(&p->cpp, build_find_sdk_file(build, STR("sys/predefined.h")));
    if (compiler->target->big_endian) cpp_push_text(&p->cpp, "#define __MIPSEB__ 1\n");
    advance(p);
    parse_items(p, TOKEN_END, parse_external, nullptr);
    compiler->has_given_up |= p->cpp.has_given_up;
}

static void parse_resumed(Parser *p, void *function) {
    parse_function_body(p, function);
}

void parse_skipped_body(Object *function) {
    Parser *p = function->parser;
    function->parser = nullptr;
    cpp_resume_block(&p->cpp, (SkippedBlock){function->skipped.tokens, function->skipped.time});
    p->has_ahead = false;
    advance(p);
    parse_items(p, TOKEN_END, parse_resumed, function);
}
