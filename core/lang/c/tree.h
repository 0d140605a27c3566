// The typed tree that the parser gives the code generator. Conversions are explicit, constants are
// folded, and members and subscripts have become arithmetic on addresses.
#pragma once

#include "lang/c/type.h"

// The passes over a tree recurse.
enum { TREE_DEPTH_LIMIT = 1000 };

typedef enum {
    NODE_CONSTANT,    // value
    NODE_VARIABLE,    // object
    NODE_INDIRECT,    // *a, or the bit-field `member` of the integer there
    NODE_ADDRESS,     // of a: a variable, or any value that lies in memory
    NODE_CAST,        // a
    NODE_BINARY,      // a op b, with && and ||
    NODE_CONDITIONAL, // a ? b : c
    NODE_COMMA,       // a, b
    NODE_ASSIGN,      // a = b
    NODE_UPDATE,      // a = b, where b is made of NODE_OLD and NODE_OPERAND; `op` if postfix
    NODE_OLD,         // the value of the update's a
    NODE_OPERAND,     // the value of the update's c
    NODE_CALL,        // a(the list b)
    NODE_CLEAR,       // zeroes value.u32 bytes at a
    NODE_ALLOCATE,    // a bytes of stack, for the array `object` if there is one
    NODE_VARIADIC,    // the address of the unnamed arguments

    NODE_BLOCK,     // the list a, then the value of b if there is one; `object` lists its variables
    NODE_STATEMENT, // the expression a
    NODE_DECLARE,   // `object` comes into scope
    NODE_IF,        // if (a) b else c
    NODE_LOOP,      // for (; a; c) b, tested last if `op`; break is `label`, and continue the next
    NODE_SWITCH,    // switch (a) b, with `cases`
    NODE_LABEL,     // label
    NODE_GOTO,      // label
    NODE_RETURN,    // a, which may be nullptr
} NodeKind;

typedef struct {
    uint64_t low, high; // biased, so that they order as unsigned numbers
    uint32_t label;
    Site site;
} Case;

typedef struct {
    LIST(Case) list; // sorted
    uint64_t bias;
    uint32_t default_label, end_label;
    const Type *type;
} Cases;

struct Node {
    uint8_t kind, op;
    bool is_link_constant; // its value is known once data has addresses
    bool is_rvalue;        // though its kind is that of an lvalue
    bool is_literal;       // a comma: the block that fills a compound literal, and its address
    uint16_t depth;
    const Type *type;
    Site site;
    Node *a, *b, *c, *next;
    union {
        CValue value;
        Object *object;
        const Member *member;
        Cases *cases;
        uint32_t label;
    };
};

// A part of an initialiser. With no `node` it is `value`, or zeroes if it is no scalar.
typedef struct {
    uint32_t offset;
    const Type *type;
    const Member *bit_field;
    Node *node;
    CValue value;
    Position position;
} Store;

typedef LIST(Store) Stores;

// A variable, function or string.
struct Object {
    const Name *name; // null if the compiler made it
    const Type *type;
    Site site;
    uint32_t alignment, size; // the size only if an initialiser made it larger than the type's
    bool is_local, is_external, is_defined, is_initialised, is_inline, is_sdk, is_addressed;
    Object *next; // in its scope

    Stores stores;
    const uint8_t *bytes; // of a string or a blob
    Object *outer_array;  // the variable-length array that was declared last before this one
    Object *sdk_namesake; // what a declaration means if the sketch has no definition for it

    Node *body;
    Site end; // its closing brace
    uint32_t label_count;
    bool uses_alloca;
    struct Parser *parser; // set while the body waits to be read
    struct {
        const Token *tokens;
        uint32_t time;
    } skipped;
    const CHostFunction *native;

    // Set by the linker and the code generator.
    Object *definition;
    bool is_placed;
    Home home;
    uint32_t where, live_from; // a function is `where` in the list of routines
};

static inline bool is_function(const Object *object) {
    return object->type->kind == TYPE_FUNCTION;
}

static inline uint32_t object_size(const Object *object) {
    return MAX(object->size, size_of(object->type));
}

static inline uint32_t object_alignment(const Object *object) {
    return MAX(object->alignment, alignment_of(object->type));
}

static inline const Member *bit_field_of(const Node *node) {
    return node->kind == NODE_INDIRECT ? node->member : nullptr;
}

static inline bool is_constant(const Node *node) {
    return node->kind == NODE_CONSTANT;
}
