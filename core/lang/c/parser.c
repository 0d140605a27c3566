// The parser's tokens, errors and scopes.
#include "lang/c/parser.h"

#include "lang/c/hints.h"
#include "lang/strays.h"

enum { NESTING_LIMIT = 1000 };

static Token read_token(Parser *p) {
    for (;;) {
        Token token = cpp_next(&p->cpp);
        if (token.kind == TOKEN_NAME && token.name->keyword) token.kind = token.name->keyword;
        if (token.kind == KEYWORD_EXTENSION) continue;
        if (token.kind != TOKEN_OTHER) return token;
        report_stray(p->build, &token);
        p->last_error = token.site.position;
        // Going on as if it had been mended spares more errors.
        const Stray stray = find_stray(token_text(&token), 0);
        if (stray.length && !stray.plain) continue;
        if (stray.plain && !strchr("\"'", stray.plain)) token.kind = (uint8_t)stray.plain;
        return token;
    }
}

Token advance(Parser *p) {
    const int kind = p->token.kind;
    p->braces += (kind == '{') - (kind == '}');
    p->parentheses += (kind == '(') - (kind == ')');
    p->previous = p->token;
    p->token = p->has_ahead ? p->ahead : read_token(p);
    p->has_ahead = false;
    return p->previous;
}

const Token *look_ahead(Parser *p) {
    if (!p->has_ahead) p->ahead = read_token(p);
    p->has_ahead = true;
    return &p->ahead;
}

// One error for each line is enough: the rest are mostly its echoes.
static void report(Parser *p, Site site, const char *format, va_list arguments) {
    const Position at = site.position, last = p->last_error;
    if (p->cpp.has_given_up || (last.line && same_line(at, last))) return;
    p->last_error = at;
    report_at(p->build, SEVERITY_ERROR, site, format, arguments);
    p->cpp.has_given_up = p->build->program->diagnostics.error_count >= DIAGNOSTIC_LIMIT;
}

void complain(Parser *p, Site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(p, site, format, arguments);
    va_end(arguments);
}

void abandon(Parser *p) {
    longjmp(*p->context.recovery, 1);
}

void fail(Parser *p, Site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(p, site, format, arguments);
    va_end(arguments);
    abandon(p);
}

void fail_expecting(Parser *p, const char *what) {
    if (!p->token.kind) fail(p, p->token.site, "expected %s before the end of the file", what);
    fail(p, p->token.site, "expected %s before `%.*s`", what, STR_ARG(token_text(&p->token)));
}

Token expect(Parser *p, int kind) {
    if (p->token.kind == kind) return advance(p);
    Site after = p->previous.site;
    if (kind == ';' && after.position.line != p->token.site.position.line) {
        if (!after.macro) after.position.column += token_text(&p->previous).length;
        complain(p, after, "a `;` is missing at the end of this line");
        return p->previous;
    }
    if (kind == TOKEN_NAME) fail_expecting(p, "a name");
    fail_expecting(p, str_format(p->arena, "`%.*s`", STR_ARG(token_text(&(Token){kind}))).chars);
}

void skip_parentheses(Parser *p) {
    const uint32_t outer = p->parentheses;
    expect(p, '(');
    while (p->token.kind && p->parentheses != outer) advance(p);
}

// Skips the rest of the statement or declaration in which an error was found.
static void recover(Parser *p, uint32_t braces, uint32_t parentheses) {
    while (p->token.kind && (p->token.kind != '}' || p->braces != braces || !braces)) {
        const Token token = advance(p);
        if (p->braces == UINT32_MAX) p->braces = 0;
        if (p->braces != braces || p->token.kind == KEYWORD_ELSE) continue;
        const bool is_new_line = p->token.site.position.line != token.site.position.line;
        if (token.kind == ';' && (p->parentheses == parentheses || is_new_line)) break;
        if (token.kind == '}' && is_new_line) break;
    }
    p->parentheses = parentheses;
}

static NOINLINE bool try_item(Parser *p, void (*item)(Parser *p, void *list), void *list) {
    jmp_buf recovery;
    p->context.recovery = &recovery;
    if (setjmp(recovery)) return false;
    item(p, list);
    return true;
}

void parse_items(Parser *p, int end, void (*item)(Parser *p, void *list), void *list) {
    const uint32_t braces = p->braces, parentheses = p->parentheses;
    while (p->token.kind && p->token.kind != end) {
        const Context context = p->context;
        if (!try_item(p, item, list)) {
            while (p->context.scope != context.scope) close_scope(p);
            p->context = context;
            recover(p, braces, parentheses);
        }
        p->context.recovery = context.recovery;
    }
}

void nest(Parser *p, uint32_t weight) {
    p->context.nesting += weight;
    if (p->context.nesting <= NESTING_LIMIT) return;
    cpp_give_up(&p->cpp, p->token.site,
                weight == STATEMENT_WEIGHT ? "the nesting of statements"
                                           : "the nesting of brackets",
                NESTING_LIMIT / weight);
    abandon(p);
}

void unnest(Parser *p, uint32_t weight) {
    p->context.nesting -= weight;
}

bool in_sdk(const Parser *p, Position position) {
    return build_file(p->build, position.file)->is_sdk;
}

void open_scope(Parser *p) {
    Scope *outer = p->context.scope, *scope = NEW(p->arena, Scope);
    *scope = (Scope){outer, outer->depth + 1, .last_array = outer->last_array};
    p->context.scope = scope;
}

Object *close_scope(Parser *p) {
    const Scope *scope = p->context.scope;
    for (const Binding *binding = scope->bindings; binding; binding = binding->previous)
        *binding->slot = binding->shadowed;
    p->context.scope = scope->outer;
    return scope->objects;
}

Binding *find_binding(Parser *p, Space space, const Token *name) {
    const Meaning *meaning = cpp_meaning(&p->cpp, name->name);
    Binding *own = meaning->bindings[space], *sdk = meaning->sdk_bindings[space];
    return own && (own->depth || !sdk || !in_sdk(p, name->site.position)) ? own : sdk;
}

static Binding **slot_for(Parser *p, Space space, const Name *name, Site site) {
    Meaning *meaning = cpp_meaning(&p->cpp, name);
    const bool is_sdk = !p->context.scope->depth && in_sdk(p, site.position);
    return is_sdk ? &meaning->sdk_bindings[space] : &meaning->bindings[space];
}

Binding *find_rival(Parser *p, Space space, const Name *name, Site site) {
    Binding *binding = *slot_for(p, space, name, site);
    return binding && binding->depth == p->context.scope->depth ? binding : nullptr;
}

Binding *bind_name(Parser *p, Space space, const Name *name, Site site, Binding binding) {
    Scope *scope = p->context.scope;
    binding.slot = slot_for(p, space, name, site);
    binding.shadowed = *binding.slot;
    binding.previous = scope->bindings;
    binding.depth = scope->depth;
    binding.position = site.position;
    return scope->bindings = *binding.slot = arena_copy(p->arena, &binding, sizeof binding);
}

Object *new_object(Parser *p, const Name *name, const Type *type, Site site) {
    Object *object = NEW(p->arena, Object);
    *object = (Object){name, type, site, .is_sdk = in_sdk(p, site.position)};
    p->lasting_nodes++;
    return object;
}

Object *new_local(Parser *p, const Name *name, const Type *type, Site site) {
    Object *object = new_object(p, name, type, site);
    object->is_local = true;
    object->next = p->context.scope->objects;
    return p->context.scope->objects = object;
}

void append(Nodes *list, Node *node) {
    if (!node) return;
    *(list->last ? &list->last->next : &list->first) = node;
    for (list->last = node; list->last->next;) list->last = list->last->next;
}

const char *name_of(Parser *p, const Type *type) {
    if (type->is_guess && build_failed(p->build)) abandon(p);
    return type_name(p->arena, type);
}

const char *place_of(Parser *p, Position position) {
    return str_format(p->arena, "%s:%u", build_file(p->build, position.file)->name.chars,
                      position.line)
        .chars;
}

// A variable in scope that has the name as a member, or one level further down. Null if none has.
static const char *suggest_owner(Parser *p, const Name *name) {
    enum { SEARCH_LIMIT = 200 };
    uint32_t searched = 0;
    for (const Scope *scope = p->context.scope; scope; scope = scope->outer)
        for (const Binding *at = scope->bindings; at && searched < SEARCH_LIMIT;
             at = at->previous) {
            if (!at->object || at->object->is_sdk) continue;
            const Type *type = at->object->type, *whole = is_pointer(type) ? type->base : type;
            const char *path = whole->kind == TYPE_RECORD
                                   ? path_to_member(p->arena, whole->record, name)
                                   : nullptr;
            if (path)
                return str_format(p->arena, "; it is a member, as in `%s%s%s`",
                                  at->object->name->text.chars, is_pointer(type) ? "->" : ".", path)
                    .chars;
            searched++;
        }
    return nullptr;
}

const char *suggest_in_unit(Parser *parser, const Name *name) {
    const char *owner =
        parser->cpp.shared->hints < 2 * DIAGNOSTIC_LIMIT ? suggest_owner(parser, name) : nullptr;
    parser->cpp.shared->hints += owner != nullptr;
    return owner ? owner : suggest_name(&parser->cpp, parser->compiler->target, name);
}
