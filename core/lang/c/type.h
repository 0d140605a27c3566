// C's types, laid out as GCC does for 32-bit MIPS. A long double is a double.
#pragma once

#include "lang/c/token.h"
#include "lang/c/vm/bytecode.h"

// The arithmetic types are in order of rank.
typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SHORT,
    TYPE_INT,
    TYPE_LONG,
    TYPE_LONG_LONG,
    TYPE_INT128,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG_DOUBLE,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, OBJECT_SIZE_LIMIT = 1 << 30 };

typedef struct Type Type;
typedef struct Object Object;
typedef struct Node Node;

typedef struct {
    const Name *name; // null for padding, and for a record whose members count as the outer one's
    const Type *type;
    uint32_t offset, alignment;
    bool is_bit_field, is_packed;
    // A bit-field is `width` bits from `shift` up, in an integer of `container` bytes at `offset`.
    uint8_t width, shift, container;
} Member;

// What a tag names: a structure, union or enumeration.
typedef struct {
    const Name *tag;
    uint8_t keyword;
    bool is_complete, is_being_defined;
    uint32_t size, alignment, depth;
    uint32_t searched; // how many members it has, with those of its nameless records
    LIST(Member) members;
    const DebugMember *debug_members;
} Record;

typedef struct {
    LIST(Object *) parameters;
    bool is_variadic, has_prototype;
    // For a definition: all that the parameter list declared, and what sizes its arrays.
    Object *objects;
    Node *sizes;
} Signature;

struct Type {
    uint8_t kind, qualifiers;
    bool is_unsigned, is_plain_char;
    bool is_guess; // stands in for a type that was misspelt, so errors about it are not reported
    uint16_t depth;
    uint32_t alignment; // 0 unless an attribute sets it
    int32_t length;     // of an array; -1 if unknown
    const Type *base;   // what is pointed to, held or returned
    Record *record;
    Signature *signature;
    Object *size_variable; // holds the size in bytes of an array whose length is not constant
    const Name *alias;     // the typedef that it came by
};

const Type *basic_type(TypeKind kind, bool is_unsigned);
#define VOID_TYPE basic_type(TYPE_VOID, false)
#define INT_TYPE basic_type(TYPE_INT, false)
#define UNSIGNED_TYPE basic_type(TYPE_INT, true)
const Type *char_type();
const Type *integer_of_size(uint32_t size, bool is_unsigned);

Type *copy_type(Arena *arena, const Type *type);
Type *derived_type(Arena *arena, TypeKind kind, const Type *base);
const Type *pointer_to(Arena *arena, const Type *base);
const Type *array_of(Arena *arena, const Type *element, int32_t length);
const Type *qualified(Arena *arena, const Type *type, uint32_t qualifiers);
const Type *unqualified(Arena *arena, const Type *type);

static inline bool is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_INT128;
}

static inline bool is_floating(const Type *type) {
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool is_arithmetic(const Type *type) {
    return is_integer(type) || is_floating(type);
}

static inline bool is_pointer(const Type *type) {
    return type->kind == TYPE_POINTER;
}

static inline bool is_scalar(const Type *type) {
    return is_arithmetic(type) || is_pointer(type);
}

static inline bool is_union(const Type *type) {
    return type->kind == TYPE_RECORD && type->record->keyword == KEYWORD_UNION;
}

static inline uint32_t align_up(uint32_t value, uint32_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

bool is_complete(const Type *type);
uint32_t size_of(const Type *type);
uint32_t alignment_of(const Type *type);
Class class_of(const Type *type);
const Type *promoted(const Type *type);
const Type *common_type(const Type *a, const Type *b);

// The outermost qualifiers do not count.
bool compatible(const Type *a, const Type *b);
// Whether two records were written alike.
bool same_members(const Record *a, const Record *b);
// `packing` is that of #pragma pack, or 0. False if the record is too large.
bool lay_out(Record *record, uint32_t packing, bool big_endian);
// The member of that name, or the nameless one that holds it, or nullptr.
const Member *find_member(const Record *record, const Name *name);

// For hints: the name, or one level down as in "s.objX". Null if it is neither.
const char *path_to_member(Arena *arena, const Record *record, const Name *name);

// The instructions that convert between two scalars in registers. Returns how many: up to 2.
uint32_t conversion_steps(const Type *from, const Type *to, Op *steps);
// As a cast would spell it.
const char *type_name(Arena *arena, const Type *type);
