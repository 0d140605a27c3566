// Statements and function bodies. Labels are numbered from 1 in each function.
#include <stdlib.h>

#include "lang/c/parser.h"

static Node *parse_statement(Parser *p);

static Node *new_control(Parser *p, NodeKind kind, Site site, uint32_t label) {
    Node *node = new_node(p->compiler, kind, VOID_TYPE, site, nullptr, nullptr);
    node->label = label;
    return node;
}

Node *new_statement(Parser *p, Node *expression, Site site) {
    return new_node(p->compiler, NODE_STATEMENT, VOID_TYPE, site, expression, nullptr);
}

static uint32_t new_label(Parser *p) {
    return ++p->function->label_count;
}

static Label *named_label(Parser *p, const Token *name) {
    Label *label = map_get(&p->labels, name->name->text);
    if (label) return label;
    label =
        arena_copy(p->arena, &(Label){name->name, new_label(p), .site = name->site}, sizeof *label);
    map_put(&p->labels, name->name->text, label);
    LIST_PUSH(p->arena, p->label_list, label);
    return label;
}

static Node *parse_test(Parser *p) {
    expect(p, '(');
    Node *test = condition_of(p, parse_expression(p));
    expect(p, ')');
    return test;
}

// if ( expression ) statement [else statement]. A chain of them does not nest.
static Node *parse_if(Parser *p) {
    Node *first = nullptr;
    for (Node **link = &first;; link = &(*link)->c) {
        Node *node = *link = new_control(p, NODE_IF, advance(p).site, 0);
        node->a = parse_test(p);
        node->b = parse_statement(p);
        if (!accept(p, KEYWORD_ELSE)) return first;
        if (p->token.kind == KEYWORD_IF) continue;
        node->c = parse_statement(p);
        return first;
    }
}

static void parse_loop_body(Parser *p, Node *loop) {
    const Context outer = p->context;
    p->context.break_label = loop->label = new_label(p);
    p->context.continue_label = new_label(p);
    loop->b = parse_statement(p);
    p->context = outer;
}

// while ( expression ) statement | do statement while ( expression ) ;
static Node *parse_while(Parser *p) {
    const Token keyword = advance(p);
    Node *loop = new_control(p, NODE_LOOP, keyword.site, 0);
    loop->op = keyword.kind == KEYWORD_DO;
    if (!loop->op) loop->a = parse_test(p);
    parse_loop_body(p, loop);
    if (!loop->op) return loop;
    loop->site = expect(p, KEYWORD_WHILE).site;
    loop->a = parse_test(p);
    expect(p, ';');
    return loop;
}

static bool starts_declaration(Parser *p) {
    if (p->token.kind == TOKEN_NAME && look_ahead(p)->kind == ':') return false;
    return starts_type(p, &p->token) || p->token.kind == KEYWORD_STATIC_ASSERT ||
           starts_unknown_type(p);
}

static Node *parse_expression_statement(Parser *p) {
    const Site site = p->token.site;
    if (accept(p, ';')) return new_control(p, NODE_BLOCK, site, 0);
    Node *statement = new_statement(p, parse_expression(p), site);
    expect(p, ';');
    return statement;
}

static Node *close_block(Parser *p, Nodes statements, Site site) {
    Node *block = new_node(p->compiler, NODE_BLOCK, VOID_TYPE, site, nullptr, nullptr);
    block->a = statements.first;
    block->object = close_scope(p);
    return block;
}

// for ( declaration-or-statement [expression] ; [expression] ) statement
static Node *parse_for(Parser *p) {
    Node *loop = new_control(p, NODE_LOOP, advance(p).site, 0);
    Nodes statements = {};
    expect(p, '(');
    open_scope(p);
    if (starts_declaration(p)) parse_declaration(p, &statements);
    else append(&statements, parse_expression_statement(p));
    if (p->token.kind != ';') loop->a = condition_of(p, parse_expression(p));
    expect(p, ';');
    if (p->token.kind != ')') loop->c = parse_expression(p);
    expect(p, ')');
    parse_loop_body(p, loop);
    append(&statements, loop);
    return close_block(p, statements, loop->site);
}

static int compare_cases(const void *a, const void *b) {
    const Case *x = a, *y = b;
    return x->low != y->low ? (x->low > y->low) - (x->low < y->low) : (int)x->label - (int)y->label;
}

static void sort_cases(Parser *p, Cases *cases) {
    if (cases->list.count) qsort(cases->list.items, cases->list.count, sizeof(Case), compare_cases);
    for (uint32_t i = 1; i < cases->list.count; i++) {
        const Case *later = &cases->list.items[i], *earlier = later - 1;
        if (later->low <= earlier->high)
            complain(p, later->site, "this case is already handled, at %s",
                     place_of(p, earlier->site.position));
    }
}

// switch ( expression ) statement
static Node *parse_switch(Parser *p) {
    Node *node = new_control(p, NODE_SWITCH, advance(p).site, 0);
    expect(p, '(');
    Node *value = value_of(p, parse_expression(p));
    expect(p, ')');
    if (!is_integer(value->type) || value->type->kind == TYPE_INT128)
        fail(p, value->site, "a switch needs an integer of up to 64 bits, not `%s`",
             name_of(p, value->type));
    Cases *cases = node->cases = NEW(p->arena, Cases);
    cases->type = promoted(value->type);
    cases->bias = cases->type->is_unsigned ? 0 : 1ULL << 63;
    node->a = new_cast(p->compiler, value, cases->type);
    const Context outer = p->context;
    p->context.cases = cases;
    p->context.break_label = cases->end_label = new_label(p);
    node->b = parse_statement(p);
    p->context = outer;
    sort_cases(p, cases);
    return node;
}

static uint64_t parse_case_value(Parser *p, const Cases *cases) {
    const uint64_t value = (uint64_t)parse_constant(p, "a case");
    return (uint64_t)integer_value(new_integer(p->compiler, cases->type, value, p->token.site)) ^
           cases->bias;
}

// case constant [... constant] | default
static uint32_t parse_case(Parser *p) {
    const Token keyword = advance(p);
    Cases *cases = p->context.cases;
    if (!cases) fail(p, keyword.site, "`%s` must be inside a switch", keyword.name->text.chars);
    Case entry = {.label = new_label(p), .site = keyword.site};
    if (keyword.kind == KEYWORD_DEFAULT) {
        if (cases->default_label) complain(p, keyword.site, "this switch already has a default");
        return cases->default_label = entry.label;
    }
    entry.low = parse_case_value(p, cases);
    entry.high = accept(p, TOKEN_ELLIPSIS) ? parse_case_value(p, cases) : entry.low;
    if (entry.low <= entry.high) LIST_PUSH(p->arena, cases->list, entry);
    return entry.label;
}

static uint32_t parse_named_label(Parser *p) {
    const Token name = advance(p);
    Label *label = named_label(p, &name);
    if (label->is_defined)
        complain(p, name.site, "there is already a label `%s`", name.name->text.chars);
    label->is_defined = true;
    return label->number;
}

static void parse_labels(Parser *p, Nodes *statements) {
    for (;;) {
        const Site site = p->token.site;
        const bool is_case = p->token.kind == KEYWORD_CASE || p->token.kind == KEYWORD_DEFAULT;
        if (!is_case && (p->token.kind != TOKEN_NAME || look_ahead(p)->kind != ':')) return;
        append(statements,
               new_control(p, NODE_LABEL, site, is_case ? parse_case(p) : parse_named_label(p)));
        expect(p, ':');
    }
}

// && NAME. The address of a label is its number.
Node *parse_label_address(Parser *p) {
    const Token name = expect(p, TOKEN_NAME);
    if (!p->function)
        fail(p, name.site, "the address of a label can be taken only in its function");
    Label *label = named_label(p, &name);
    label->is_addressed = true;
    return new_integer(p->compiler, pointer_to(p->arena, VOID_TYPE), label->number, name.site);
}

// expression ; after "goto *". It is a switch among the labels whose addresses are taken.
static Node *parse_computed_goto(Parser *p, Site site) {
    Node *node = new_control(p, NODE_SWITCH, site, 0);
    node->a = convert(p, parse_expression(p), pointer_to(p->arena, VOID_TYPE), nullptr);
    node->b = new_control(p, NODE_BLOCK, site, 0);
    node->cases = NEW(p->arena, Cases);
    *node->cases = (Cases){.end_label = new_label(p), .type = UNSIGNED_TYPE};
    LIST_PUSH(p->arena, p->computed_gotos, node->cases);
    expect(p, ';');
    return node;
}

static void check_labels(Parser *p) {
    Cases addressed = {};
    for (uint32_t i = 0; i < p->label_list.count; i++) {
        const Label *label = p->label_list.items[i];
        if (!label->is_defined)
            complain(p, label->site, "there is no label `%s`", label->name->text.chars);
        if (label->is_addressed)
            LIST_PUSH(p->arena, addressed.list,
                      (Case){label->number, label->number, label->number});
    }
    for (uint32_t i = 0; i < p->computed_gotos.count; i++)
        p->computed_gotos.items[i]->list = addressed.list;
}

// goto NAME ; | break ; | continue ;
static Node *parse_jump(Parser *p) {
    const Token keyword = advance(p);
    uint32_t label =
        keyword.kind == KEYWORD_BREAK ? p->context.break_label : p->context.continue_label;
    if (keyword.kind == KEYWORD_GOTO) {
        if (accept(p, '*')) return parse_computed_goto(p, keyword.site);
        const Token name = expect(p, TOKEN_NAME);
        label = named_label(p, &name)->number;
    }
    if (!label) fail(p, keyword.site, "`%s` must be inside a loop", keyword.name->text.chars);
    expect(p, ';');
    return new_control(p, NODE_GOTO, keyword.site, label);
}

// return [expression] ;
static Node *parse_return(Parser *p) {
    Node *node = new_control(p, NODE_RETURN, advance(p).site, 0);
    const Type *type = p->function->type->base;
    const char *name = p->function->name->text.chars;
    if (p->token.kind != ';') node->a = parse_expression(p);
    if (type->kind == TYPE_VOID) {
        if (node->a && node->a->type->kind != TYPE_VOID)
            warning_at(p->build, node->site, "`%s` is void, so this value is lost", name);
    } else if (node->a) {
        node->a = convert(p, node->a, type, nullptr);
    } else {
        warning_at(p->build, node->site, "`%s` should return a value of type `%s`", name,
                   name_of(p, type));
    }
    expect(p, ';');
    return node;
}

// An empty one is a barrier for an optimiser, and means nothing here.
static Node *parse_asm(Parser *p) {
    const Site site = advance(p).site;
    accept(p, KEYWORD_VOLATILE);
    if (look_ahead(p)->kind != TOKEN_STRING || look_ahead(p)->length > 2)
        fail(p, site, "C here runs on a virtual machine, which has no inline assembly");
    skip_parentheses(p);
    return parse_expression_statement(p);
}

static Node *parse_unlabelled(Parser *p) {
    switch (p->token.kind) {
    case '{': return parse_block(p, false);
    case KEYWORD_IF: return parse_if(p);
    case KEYWORD_WHILE:
    case KEYWORD_DO: return parse_while(p);
    case KEYWORD_FOR: return parse_for(p);
    case KEYWORD_SWITCH: return parse_switch(p);
    case KEYWORD_GOTO:
    case KEYWORD_BREAK:
    case KEYWORD_CONTINUE: return parse_jump(p);
    case KEYWORD_RETURN: return parse_return(p);
    case KEYWORD_ASM: return parse_asm(p);
    case KEYWORD_ELSE:
        fail(p, p->token.site, "this `else` has no `if`; look for a stray `;` before it");
    default: return parse_expression_statement(p);
    }
}

static Node *parse_statement(Parser *p) {
    nest(p, STATEMENT_WEIGHT);
    Nodes statements = {};
    parse_labels(p, &statements);
    parse_attributes(p, &(Attributes){});
    append(&statements, parse_unlabelled(p));
    unnest(p, STATEMENT_WEIGHT);
    if (statements.first == statements.last) return statements.first;
    return new_node(p->compiler, NODE_BLOCK, VOID_TYPE, statements.first->site, statements.first,
                    nullptr);
}

static void parse_block_item(Parser *p, void *statements) {
    parse_labels(p, statements);
    if (p->token.kind == '}') return;
    if (starts_declaration(p)) parse_declaration(p, statements);
    else append(statements, parse_statement(p));
}

// Returns the closing brace's site.
static Site parse_block_items(Parser *p, Nodes *statements) {
    const Site site = expect(p, '{').site;
    parse_items(p, '}', parse_block_item, statements);
    if (!p->token.kind) fail(p, site, "this `{` has no closing `}`");
    return advance(p).site;
}

// With `gives_value`, the last statement is the value of the block.
Node *parse_block(Parser *p, bool gives_value) {
    const Site site = p->token.site;
    Nodes statements = {};
    nest(p, STATEMENT_WEIGHT);
    open_scope(p);
    parse_block_items(p, &statements);
    unnest(p, STATEMENT_WEIGHT);
    Node *block = close_block(p, statements, site), *last = statements.last;
    if (gives_value && last && last->kind == NODE_STATEMENT && last->a->type->kind != TYPE_VOID) {
        block->b = value_of(p, last->a);
        block->type = block->b->type;
        last->a = nullptr;
    }
    return block;
}

static void declare_parameters(Parser *p, const Object *function) {
    const Signature *signature = function->type->signature;
    p->context.scope->objects = signature->objects;
    for (uint32_t i = 0; i < signature->parameters.count; i++) {
        Object *parameter = signature->parameters.items[i];
        if (!is_complete(parameter->type))
            complain(p, parameter->site, "a parameter cannot be `%s`, which has no size",
                     name_of(p, parameter->type));
        if (parameter->name)
            bind_name(p, SPACE_ORDINARY, parameter->name, parameter->site,
                      (Binding){.object = parameter});
    }
}

void parse_function_body(Parser *p, Object *function) {
    p->function = function;
    p->labels = (Map){.arena = p->arena};
    p->label_list.count = p->computed_gotos.count = 0;
    open_scope(p);
    declare_parameters(p, function);
    Nodes statements = {};
    append(&statements, function->type->signature->sizes);
    function->end = parse_block_items(p, &statements);
    function->body = close_block(p, statements, function->site);
    check_labels(p);
    p->function = nullptr;
}
