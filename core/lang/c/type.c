#include "lang/c/type.h"

#include "lang/c/tree.h"

// clang-format off
#define BOTH_SIGNS(kind) {{kind}, {kind, .is_unsigned = true}}
static const Type basic_types[][2] = {
    BOTH_SIGNS(TYPE_VOID), BOTH_SIGNS(TYPE_BOOL), BOTH_SIGNS(TYPE_CHAR), BOTH_SIGNS(TYPE_SHORT),
    BOTH_SIGNS(TYPE_INT), BOTH_SIGNS(TYPE_LONG), BOTH_SIGNS(TYPE_LONG_LONG), BOTH_SIGNS(TYPE_INT128),
    BOTH_SIGNS(TYPE_FLOAT), BOTH_SIGNS(TYPE_DOUBLE), BOTH_SIGNS(TYPE_LONG_DOUBLE),
};
// clang-format on

const Type *basic_type(TypeKind kind, bool is_unsigned) {
    return &basic_types[kind][is_unsigned || kind == TYPE_BOOL];
}

const Type *char_type() {
    static const Type plain = {TYPE_CHAR, .is_plain_char = true};
    return &plain;
}

const Type *integer_of_size(uint32_t size, bool is_unsigned) {
    TypeKind kind = TYPE_CHAR;
    while (kind < TYPE_INT128 && size_of(basic_type(kind, false)) < size) kind++;
    return basic_type(kind, is_unsigned);
}

Type *copy_type(Arena *arena, const Type *type) {
    return arena_copy(arena, type, sizeof *type);
}

Type *derived_type(Arena *arena, TypeKind kind, const Type *base) {
    return copy_type(arena,
                     &(Type){kind, .is_unsigned = kind == TYPE_POINTER, .is_guess = base->is_guess,
                             .depth = base->depth + 1, .base = base});
}

const Type *pointer_to(Arena *arena, const Type *base) {
    return derived_type(arena, TYPE_POINTER, base);
}

const Type *array_of(Arena *arena, const Type *element, int32_t length) {
    Type *array = derived_type(arena, TYPE_ARRAY, element);
    array->length = length;
    return array;
}

const Type *qualified(Arena *arena, const Type *type, uint32_t qualifiers) {
    if (!(qualifiers & ~type->qualifiers)) return type;
    Type *copy = copy_type(arena, type);
    if (type->kind == TYPE_ARRAY) copy->base = qualified(arena, type->base, qualifiers);
    else copy->qualifiers |= qualifiers;
    return copy;
}

const Type *unqualified(Arena *arena, const Type *type) {
    if (!type->qualifiers) return type;
    Type *copy = copy_type(arena, type);
    copy->qualifiers = 0;
    return copy;
}

bool is_complete(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->length >= 0;
    if (type->kind == TYPE_RECORD) return type->record->is_complete;
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}

uint32_t size_of(const Type *type) {
    static const uint8_t sizes[] = {1, 1, 1, 2, 4, 4, 8, 16, 4, 8, 8, 4, 0, 1};
    if (type->kind == TYPE_ARRAY) return (uint32_t)MAX(type->length, 0) * size_of(type->base);
    return type->kind == TYPE_RECORD ? type->record->size : sizes[type->kind];
}

uint32_t alignment_of(const Type *type) {
    if (type->alignment) return type->alignment;
    if (type->kind == TYPE_ARRAY) return alignment_of(type->base);
    return type->kind == TYPE_RECORD ? MAX(type->record->alignment, 1) : size_of(type);
}

Class class_of(const Type *type) {
    switch (type->kind) {
    case TYPE_LONG_LONG: return type->is_unsigned ? CLASS_U64 : CLASS_I64;
    case TYPE_FLOAT: return CLASS_F32;
    case TYPE_DOUBLE:
    case TYPE_LONG_DOUBLE: return CLASS_F64;
    case TYPE_INT128:
    case TYPE_ARRAY:
    case TYPE_FUNCTION:
    case TYPE_RECORD: return CLASS_MEMORY;
    default: return type->is_unsigned ? CLASS_U32 : CLASS_I32;
    }
}

const Type *promoted(const Type *type) {
    if (!is_arithmetic(type) || type->is_guess) return type;
    return type->kind < TYPE_INT ? INT_TYPE : basic_type(type->kind, type->is_unsigned);
}

const Type *common_type(const Type *a, const Type *b) {
    a = promoted(a);
    b = promoted(b);
    const Type *high = a->kind > b->kind ? a : b, *low = high == a ? b : a;
    if (is_floating(high) || !low->is_unsigned || size_of(high) > size_of(low)) return high;
    return basic_type(high->kind, true);
}

// Comparing function types can branch at each level, so the work is bounded.
static bool compatible_within(const Type *a, const Type *b, uint32_t *work) {
    if (a == b || a->is_guess || b->is_guess || !*work) return true;
    --*work;
    if (a->kind != b->kind || a->is_unsigned != b->is_unsigned ||
        a->is_plain_char != b->is_plain_char)
        return false;
    if (a->record && b->record) return a->record == b->record;
    if (!a->base) return true;
    if (a->kind != TYPE_FUNCTION && a->base->qualifiers != b->base->qualifiers) return false;
    if (!compatible_within(a->base, b->base, work)) return false;
    if (a->kind == TYPE_ARRAY)
        return a->length == b->length || a->length < 0 || b->length < 0 || a->size_variable ||
               b->size_variable;
    const Signature *x = a->signature, *y = b->signature;
    if (!x || !x->has_prototype || !y->has_prototype) return true;
    if (x->parameters.count != y->parameters.count || x->is_variadic != y->is_variadic)
        return false;
    for (uint32_t i = 0; i < x->parameters.count; i++)
        if (!compatible_within(x->parameters.items[i]->type, y->parameters.items[i]->type, work))
            return false;
    return true;
}

bool compatible(const Type *a, const Type *b) {
    uint32_t work = 10000;
    return compatible_within(a, b, &work);
}

bool same_members(const Record *a, const Record *b) {
    if (a->keyword != b->keyword || a->size != b->size || a->members.count != b->members.count)
        return false;
    for (uint32_t i = 0; i < a->members.count; i++) {
        const Member *x = &a->members.items[i], *y = &b->members.items[i];
        if (x->name != y->name || x->offset != y->offset || x->width != y->width ||
            size_of(x->type) != size_of(y->type) || class_of(x->type) != class_of(y->type))
            return false;
    }
    return true;
}

// Takes the smallest aligned integer that holds the field and lies within its record. A packed
// field may have none, and then takes just the bytes that it touches.
static void choose_container(Member *field, uint32_t record_size, bool big_endian) {
    uint32_t skipped = field->shift;
    field->container = (skipped + field->width + 7) / 8;
    for (uint32_t bytes = 1; bytes <= 8; bytes *= 2) {
        const uint32_t before = field->offset % bytes;
        if (before + field->container > bytes || field->offset - before + bytes > record_size)
            continue;
        field->offset -= before;
        field->container = bytes;
        skipped += 8 * before;
        break;
    }
    field->shift = big_endian ? 8 * field->container - skipped - field->width : skipped;
}

static uint64_t align_bit(uint64_t bit, uint32_t bytes) {
    return (bit + 8ULL * bytes - 1) & ~(8ULL * bytes - 1);
}

bool lay_out(Record *record, uint32_t packing, bool big_endian) {
    uint64_t bit = 0, end = 0;
    record->alignment = MAX(record->alignment, 1);
    for (uint32_t i = 0; i < record->members.count; i++) {
        Member *member = &record->members.items[i];
        const uint32_t natural = alignment_of(member->type), size = size_of(member->type);
        uint32_t alignment = MAX(member->is_packed ? 1 : natural, member->alignment);
        if (packing) alignment = MIN(alignment, packing);
        if (record->keyword == KEYWORD_UNION) bit = 0;
        if (member->is_bit_field) {
            if (member->alignment)
                bit = align_bit(bit, packing ? MIN(member->alignment, packing) : member->alignment);
            const bool straddles = bit % (8ULL * natural) + member->width > 8ULL * size;
            if (!member->width || (straddles && !member->is_packed && !packing))
                bit = align_bit(bit, natural);
            member->offset = (uint32_t)(bit / 8);
            member->shift = bit % 8;
            bit += member->width;
            // In GCC, #pragma pack overrules the attribute here.
            if (packing) alignment = MAX(alignment, MIN(natural, packing));
        } else {
            bit = align_bit(bit, alignment);
            member->offset = (uint32_t)(bit / 8);
            bit += 8ULL * size;
        }
        if (member->name || !member->is_bit_field)
            record->alignment = MAX(record->alignment, alignment);
        end = MAX(end, bit);
    }
    if (end / 8 > OBJECT_SIZE_LIMIT) return false;
    record->size = (uint32_t)(align_bit(end, record->alignment) / 8);
    for (uint32_t i = 0; i < record->members.count; i++)
        if (record->members.items[i].is_bit_field)
            choose_container(&record->members.items[i], record->size, big_endian);
    return record->is_complete = true;
}

const Member *find_member(const Record *record, const Name *name) {
    for (uint32_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (member->name == name) return member;
        if (!member->name && !member->is_bit_field && find_member(member->type->record, name))
            return member;
    }
    return nullptr;
}

const char *path_to_member(Arena *arena, const Record *record, const Name *name) {
    if (find_member(record, name)) return name->text.chars;
    for (uint32_t i = 0; i < MIN(record->members.count, 16); i++) {
        const Member *member = &record->members.items[i];
        if (member->name && member->type->kind == TYPE_RECORD &&
            find_member(member->type->record, name))
            return str_format(arena, "%s.%s", member->name->text.chars, name->text.chars).chars;
    }
    return nullptr;
}

uint32_t conversion_steps(const Type *from, const Type *to, Op *steps) {
    const Class source = class_of(from), target = class_of(to);
    uint32_t count = 0;
    if (is_floating(to)) {
        if (!is_floating(from))
            steps[count++] = (target == CLASS_F32 ? OP_I32_TO_F32 : OP_I32_TO_F64) + source;
        else if (source != target)
            steps[count++] = target == CLASS_F32 ? OP_F64_TO_F32 : OP_F32_TO_F64;
        return count;
    }
    const uint32_t size = size_of(to);
    if (is_floating(from)) {
        // An unsigned int goes by way of 64 bits, so that a negative value wraps as people expect.
        const int width = target == CLASS_U64 ? 2 : size == 8 || (size == 4 && to->is_unsigned);
        steps[count++] = (source == CLASS_F32 ? OP_F32_TO_I32 : OP_F64_TO_I32) + width;
    } else if (size == 8 && size_of(from) < 8) {
        steps[count++] = from->is_unsigned ? OP_U32_TO_64 : OP_I32_TO_64;
    }
    const bool fits = from->is_unsigned == to->is_unsigned
                          ? size_of(from) <= size
                          : from->is_unsigned && size_of(from) < size;
    if (size < 4 && !fits) steps[count++] = (size == 1 ? OP_TO_I8 : OP_TO_I16) + to->is_unsigned;
    return count;
}

static void add_specifiers(Text *text, const Type *type) {
    static const char *const names[] = {"void",  "_Bool",  "char",       "short",
                                        "int",   "long",   "long long",  "__int128",
                                        "float", "double", "long double"};
    if (type->qualifiers & QUALIFIER_CONST) text_add(text, STR("const "));
    if (type->alias) {
        text_add(text, type->alias->text);
    } else if (type->record) {
        text_add(text, token_text(&(Token){type->record->keyword}));
        text_format(text, " %s", type->record->tag ? type->record->tag->text.chars : "{...}");
    } else {
        if (type->is_unsigned && type->kind != TYPE_BOOL) text_add(text, STR("unsigned "));
        else if (type->kind == TYPE_CHAR && !type->is_plain_char) text_add(text, STR("signed "));
        text_add(text, str_from(names[type->kind]));
    }
}

const char *type_name(Arena *arena, const Type *type) {
    const char *inner = "";
    for (; type->base && !type->alias; type = type->base) {
        if (!is_pointer(type) && *inner == '*') inner = str_format(arena, "(%s)", inner).chars;
        if (is_pointer(type)) inner = str_format(arena, "*%s", inner).chars;
        else if (type->kind == TYPE_FUNCTION) inner = str_format(arena, "%s()", inner).chars;
        else if (type->length < 0 || type->size_variable)
            inner = str_format(arena, "%s[]", inner).chars;
        else inner = str_format(arena, "%s[%d]", inner, type->length).chars;
    }
    Text text = {.arena = arena};
    add_specifiers(&text, type);
    if (*inner) text_format(&text, *inner == '[' ? "%s" : " %s", inner);
    return text.chars;
}
