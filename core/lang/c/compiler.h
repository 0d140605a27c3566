// What the compiler's passes share.
//
//     lexer -> cpp_* -> parse_* (with typing) -> link (with data and emit_*) -> vm/
#pragma once

#include "lang/c/cpp.h"
#include "lang/c/tree.h"

typedef struct Parser Parser;
typedef LIST(Object *) Objects;

// A call of a function that nothing had declared, and what may have been meant.
typedef struct {
    Object *function;
    Parser *parser;
} ImplicitCall;

typedef struct {
    Build *build;
    Arena *arena;
    const CTarget *target;
    CProgram *program;
    CppShared cpp;
    bool has_given_up;

    Map externals, natives; // from names to objects
    Map not_in_library;
    Objects definitions; // the sketch's own, in order
    LIST(ImplicitCall) implicit_calls;
    FileList unread_libraries;

    // Nodes come from blocks, so that those of a constant in a long initialiser can be used again.
    LIST(Node *) node_blocks;
    uint32_t node_count;

    Objects placed; // everything that has an address, in order
    uint32_t data_end, folding_work;
    Position last_position; // of the source map
    Map debug_types;
} Compiler;

// ---- parse_declaration.c

void parse_unit(Compiler *compiler, const File *file);
// Reads the body of one of the SDK's functions, which is put off until it is needed.
void parse_skipped_body(Object *function);
const char *suggest_in_unit(Parser *parser, const Name *name);

// ---- nodes.c

Node *new_node(Compiler *compiler, NodeKind kind, const Type *type, Site site, Node *a, Node *b);
Node *new_integer(Compiler *compiler, const Type *type, uint64_t value, Site site);
// Converts between scalars, or to void, without asking whether C allows it.
Node *new_cast(Compiler *compiler, Node *node, const Type *type);
// The operands must have been converted already.
Node *new_operation(Compiler *compiler, int op, const Type *type, Node *a, Node *b, Site site);
int64_t integer_value(const Node *constant);
CValue fold_cast(CValue value, const Type *from, const Type *to);

// ---- link.c

// The board's, the VM's or the SDK's function of this name, or nullptr.
Object *find_in_library(Compiler *compiler, const Name *name, Site site);
// A pointer to a function or to static data. Whatever is asked for becomes part of the program.
uint32_t address_of_object(Compiler *compiler, Object *object, Site site);
void link_program(Compiler *compiler);
// Reports that a limit has been passed, and stops the work.
void give_up(Compiler *compiler, Site site, const char *what, uint32_t limit);

// ---- data.c

// Adds the Image of a static object that has its address.
void add_data(Compiler *compiler, const Object *object);

// ---- emit_statement.c

void emit_function(Compiler *compiler, Object *function);

// ---- debug_info.c

// A global if `end` is 0.
void add_debug_variable(Compiler *compiler, const Object *object, uint32_t end);
// The bytes to leave free after an object. If they are not 0, add_guard follows once it has a
// place.
uint32_t guard_size(const Object *object);
Guard *add_guard(Compiler *compiler, const Object *object);
