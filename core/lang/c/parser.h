// The parser: recursive descent from the preprocessor's tokens to a typed tree.
//
// A mistake that leaves no sensible tree jumps to the nearest statement or declaration, which skips
// to its own end and goes on.
#pragma once

#include "lang/c/compiler.h"

typedef enum { SPACE_ORDINARY, SPACE_TAG } Space;
typedef enum { BINDING_OBJECT, BINDING_TYPE, BINDING_CONSTANT } BindingKind;

// At file scope, the SDK's names lie beneath the sketch's, so that the sketch's own win while the
// SDK's functions still see theirs.
typedef struct Binding Binding;
struct Binding {
    BindingKind kind;
    const Type *type;
    Object *object;
    int64_t value;
    Position position;
    uint32_t depth;
    Binding **slot, *shadowed, *previous;
};

typedef struct Scope Scope;
struct Scope {
    Scope *outer;
    uint32_t depth;
    Binding *bindings;
    Object *objects;
    Object *last_array; // of variable length
};

typedef struct {
    const Name *name;
    uint32_t number;
    bool is_defined, is_addressed;
    Site site;
} Label;

typedef struct {
    Node *first, *last;
} Nodes;

// What an error puts back.
typedef struct {
    jmp_buf *recovery;
    Scope *scope;
    Cases *cases;
    uint32_t break_label, continue_label, nesting;
    bool in_static_initialiser;
    Nodes sizes; // assignments to the size variables of the types that are being read
} Context;

struct Parser {
    Compiler *compiler;
    Build *build;
    Arena *arena;
    Cpp cpp;
    Token token, ahead, previous;
    bool has_ahead;
    uint32_t braces, parentheses;
    Position last_error;
    Context context;
    Scope file_scope;

    Object *function;
    Map labels;
    LIST(Label *) label_list;
    LIST(Cases *) computed_gotos;
    uint32_t lasting_nodes; // grows whenever a node is kept outside the expression that made it
};

typedef struct {
    uint32_t alignment, mode_size;
    bool is_packed;
} Attributes;

typedef struct {
    const Type *type; // null for __auto_type
    int storage;      // a keyword, or 0
    bool is_inline;
    Attributes attributes;
} Specifiers;

typedef struct {
    const Type *type;
    const Name *name; // null if it is abstract
    Site site;
    Attributes attributes;
} Declarator;

// ---- parser.c

Token advance(Parser *p);
const Token *look_ahead(Parser *p);
Token expect(Parser *p, int kind);
[[noreturn]] void fail_expecting(Parser *p, const char *what);
void skip_parentheses(Parser *p);

static inline bool accept(Parser *p, int kind) {
    if (p->token.kind != kind) return false;
    advance(p);
    return true;
}

PRINTF_LIKE(3) void complain(Parser *p, Site site, const char *format, ...);
[[noreturn]] PRINTF_LIKE(3) void fail(Parser *p, Site site, const char *format, ...);
[[noreturn]] void abandon(Parser *p);
// Calls `item` until the token is `end`, and recovers from errors in each.
void parse_items(Parser *p, int end, void (*item)(Parser *p, void *list), void *list);
// Bounds recursion. Brackets weigh more than statements, as they take more of the stack.
enum { STATEMENT_WEIGHT = 1, BRACKET_WEIGHT = 4 };
void nest(Parser *p, uint32_t weight);
void unnest(Parser *p, uint32_t weight);

bool in_sdk(const Parser *p, Position position);
void open_scope(Parser *p);
// Returns the scope's variables.
Object *close_scope(Parser *p);
Binding *find_binding(Parser *p, Space space, const Token *name);
// What a new declaration of the name would meet in its own scope, or nullptr.
Binding *find_rival(Parser *p, Space space, const Name *name, Site site);
Binding *bind_name(Parser *p, Space space, const Name *name, Site site, Binding binding);
Object *new_object(Parser *p, const Name *name, const Type *type, Site site);
Object *new_local(Parser *p, const Name *name, const Type *type, Site site);
void append(Nodes *list, Node *node);
const char *name_of(Parser *p, const Type *type);
const char *place_of(Parser *p, Position position);

// ---- parse_specifiers.c, parse_record.c and parse_declarator.c

bool starts_type(Parser *p, const Token *token);
// Whether it looks like a declaration with a type that nothing has declared.
bool starts_unknown_type(Parser *p);
Specifiers parse_specifiers(Parser *p);
void parse_attributes(Parser *p, Attributes *attributes);
const Type *parse_tagged_type(Parser *p);
Declarator parse_declarator(Parser *p, const Specifiers *specifiers);
const Type *parse_type_name(Parser *p);
const Type *parameter_type(Parser *p, const Type *type);

// ---- parse_declaration.c, parse_initialiser.c and parse_statement.c

void parse_declaration(Parser *p, Nodes *statements);
void parse_static_assert(Parser *p);
// For a local, adds the assignments to `statements`.
void parse_initialiser(Parser *p, Object *object, Nodes *statements);
Node *parse_block(Parser *p, bool gives_value);
Node *parse_label_address(Parser *p);
void parse_function_body(Parser *p, Object *function);
Node *new_statement(Parser *p, Node *expression, Site site);

// ---- parse_expression.c and parse_primary.c

Node *parse_expression(Parser *p);
Node *parse_assignment(Parser *p);
int64_t parse_constant(Parser *p, const char *what);
Node *parse_primary(Parser *p);
// The bytes of neighbouring strings, as a variable.
Node *parse_string(Parser *p);

// ---- typing.c

// As an operand: arrays and functions become pointers, and narrow bit-fields ints.
Node *value_of(Parser *p, Node *node);
Node *condition_of(Parser *p, Node *node);
Node *address_of(Parser *p, Node *node, Site site);
Node *size_node(Parser *p, const Type *type, Site site);
Node *new_variable(Parser *p, Object *object, Site site);
Node *new_indirect(Parser *p, Node *pointer, Site site);
// The part of a record or array that lies `offset` bytes in.
Node *new_part(Parser *p, Node *whole, uint32_t offset, const Type *type, const Member *bit_field);
Node *new_member(Parser *p, Node *record, const Token *name);
Node *new_binary(Parser *p, int op, Node *a, Node *b, Site site);
Node *new_conditional(Parser *p, Node *test, Node *yes, Node *no, Site site);
Node *explicit_cast(Parser *p, Node *node, const Type *type, Site site);
// Converts as an assignment does. `bit_field` may be nullptr.
Node *convert(Parser *p, Node *node, const Type *type, const Member *bit_field);
Node *new_assignment(Parser *p, Node *target, Node *value, Site site);
Node *new_update(Parser *p, int op, Node *target, Node *operand, Site site);
