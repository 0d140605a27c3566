// Code for addresses, loads, stores and assignments.
#include "lang/c/emit.h"

enum { LITERAL_PARTS = 16 };

const Node *skip_idle_casts(const Node *node) {
    Op steps[2];
    while (node->kind == NODE_CAST && node->type->kind != TYPE_VOID && !in_memory(node->type) &&
           !in_memory(node->a->type) && size_of(node->type) >= MIN(size_of(node->a->type), 8) &&
           !conversion_steps(node->a->type, node->type, steps))
        node = node->a;
    return node;
}

static bool is_operation(const Node *node, int op) {
    return node->kind == NODE_BINARY && node->op == op && class_of(node->type) <= CLASS_U32;
}

bool known_value(Emitter *e, const Node *node, uint64_t *value) {
    node = skip_idle_casts(node);
    if (is_constant(node)) *value = node->value.u64;
    else if (node->kind == NODE_ADDRESS && node->is_link_constant)
        *value = address_of_object(e->compiler, node->a->object, node->site);
    else return false;
    return true;
}

// Takes constant terms and factors out of an index.
static void add_index(Emitter *e, Place *place, const Node *index) {
    for (place->scale = 1;; index = index->a) {
        index = skip_idle_casts(index);
        if (is_operation(index, '*') && is_constant(index->b)) place->scale *= index->b->value.u32;
        else if (is_operation(index, '+') && is_constant(index->b))
            place->offset += place->scale * index->b->value.u32;
        else break;
    }
    place->index = emit_value(e, index, ANY_REGISTER);
}

Place emit_pointer(Emitter *e, const Node *node) {
    node = skip_idle_casts(node);
    if (is_constant(node)) return place_at(ZERO_REGISTER, node->value.u32);
    if (node->kind == NODE_ADDRESS) return emit_location(e, node->a);
    if (!is_operation(node, '+')) return place_at(emit_value(e, node, ANY_REGISTER), 0);
    const Reg mark = e->top;
    Place place = emit_pointer(e, node->a);
    if (is_constant(node->b)) {
        place.offset += node->b->value.u32;
        return place;
    }
    if (place.scale) place = place_at(emit_address(e, place, mark, ANY_REGISTER), 0);
    add_index(e, &place, node->b);
    return place;
}

Place emit_location(Emitter *e, const Node *node) {
    if (node->kind == NODE_INDIRECT) return emit_pointer(e, node->a);
    if (node->kind != NODE_VARIABLE) return place_at(emit_value(e, node, ANY_REGISTER), 0);
    Object *object = node->object;
    if (!object->is_local)
        return place_at(ZERO_REGISTER, address_of_object(e->compiler, object, node->site));
    return object->home == HOME_FRAME ? place_at(FRAME_REGISTER, object->where)
                                      : place_at(object->where, 0);
}

static Reg emit_at(Emitter *e, Op op, Reg a, Place place) {
    Instruction *instruction = emit(e, op, a, place.base, place.index);
    instruction->number = place.offset;
    instruction->extra = (int32_t)place.scale;
    return a;
}

Reg emit_address(Emitter *e, Place place, Reg mark, Reg wanted) {
    if (!place.scale && !place.offset && !wanted) return place.base;
    return emit_at(e, OP_ADDRESS, result_register(e, mark, wanted), place);
}

static Op load_instruction(const Emitter *e, uint32_t size, bool is_unsigned) {
    if (size == 1) return OP_LOAD_I8 + is_unsigned;
    const Op op = size == 8     ? OP_LOAD_64
                  : size == 4   ? OP_LOAD_32
                  : is_unsigned ? OP_LOAD_U16
                                : OP_LOAD_I16;
    return op + e->compiler->target->big_endian;
}

static Op store_instruction(const Emitter *e, uint32_t size) {
    if (size == 1) return OP_STORE_8;
    return (size == 8   ? OP_STORE_64
            : size == 4 ? OP_STORE_32
                        : OP_STORE_16) +
           e->compiler->target->big_endian;
}

static Class field_class(const Member *field) {
    const bool is_wide = field->container == 8 || size_of(field->type) == 8;
    return (is_wide ? CLASS_I64 : CLASS_I32) + field->type->is_unsigned;
}

static Reg extract_field(Emitter *e, const Member *field, uint32_t shift, Reg from, Reg result) {
    const Class class = field_class(field);
    const uint32_t spare = (class >= CLASS_I64 ? 64 : 32) - field->width;
    emit_with_constant(e, TOKEN_SHL, class, result, from, spare - shift);
    return emit_with_constant(e, TOKEN_SHR, class, result, result, spare);
}

// No instruction moves 3, 5, 6, 7 or 9 bytes, so such a field is two, in integers that overlap.
typedef struct {
    Member low, high;
    Place low_place, high_place;
} Halves;

static bool needs_halves(const Member *field) {
    return field->container & (field->container - 1);
}

static Halves halves_of(const Emitter *e, const Member *field, Place place) {
    const uint32_t size = field->container == 9 ? 8 : field->container > 4 ? 4 : 2;
    const uint32_t apart = field->container - size, low_width = 8 * size - field->shift;
    Halves halves = {{.type = integer_of_size(8, true),
                      .width = low_width,
                      .shift = field->shift,
                      .container = size},
                     {.type = integer_of_size(8, field->type->is_unsigned),
                      .width = field->width - low_width,
                      .shift = 8 * (size - apart),
                      .container = size},
                     place,
                     place};
    (e->compiler->target->big_endian ? &halves.low_place : &halves.high_place)->offset += apart;
    return halves;
}

static Reg load_field(Emitter *e, Place place, const Member *field, Reg result) {
    emit_at(e, load_instruction(e, field->container, true), result, place);
    return extract_field(e, field, field->shift, result, result);
}

static Reg load_halves(Emitter *e, Halves halves, Reg mark, Reg wanted) {
    const Reg low = load_field(e, halves.low_place, &halves.low, new_register(e));
    const Reg high = load_field(e, halves.high_place, &halves.high, new_register(e));
    emit_with_constant(e, TOKEN_SHL, CLASS_U64, high, high, halves.low.width);
    const Reg result = result_register(e, mark, wanted);
    emit(e, OP_OR_64, result, low, high);
    return result;
}

Reg emit_load(Emitter *e, Place place, const Type *type, const Member *field, Reg mark,
              Reg wanted) {
    if (in_memory(type) || type->kind == TYPE_VOID) return emit_address(e, place, mark, wanted);
    if (field && needs_halves(field))
        return load_halves(e, halves_of(e, field, place), mark, wanted);
    const Reg result = result_register(e, mark, wanted);
    if (field) return load_field(e, place, field, result);
    return emit_at(e, load_instruction(e, size_of(type), type->is_unsigned), result, place);
}

static void store_field(Emitter *e, Place place, const Member *field, Reg value) {
    const Class class = field_class(field);
    const uint64_t mask = UINT64_MAX >> (64 - field->width) << field->shift;
    const Reg rest = new_register(e), bits = new_register(e);
    emit_at(e, load_instruction(e, field->container, true), rest, place);
    emit_with_constant(e, '&', class, rest, rest, ~mask);
    emit_with_constant(e, TOKEN_SHL, class, bits, value, field->shift);
    emit_with_constant(e, '&', class, bits, bits, mask);
    emit(e, class >= CLASS_I64 ? OP_OR_64 : OP_OR_32, rest, rest, bits);
    emit_at(e, store_instruction(e, field->container), rest, place);
}

static void store_halves(Emitter *e, Halves halves, Reg value) {
    const Reg high =
        emit_with_constant(e, TOKEN_SHR, CLASS_U64, new_register(e), value, halves.low.width);
    store_field(e, halves.low_place, &halves.low, value);
    store_field(e, halves.high_place, &halves.high, high);
}

void emit_store(Emitter *e, Place place, const Type *type, const Member *field, Reg value) {
    const Reg mark = e->top;
    if (field && needs_halves(field)) store_halves(e, halves_of(e, field, place), value);
    else if (field) store_field(e, place, field, value);
    else if (in_memory(type))
        emit(e, OP_COPY, emit_address(e, place, mark, ANY_REGISTER), value, 0)->number =
            size_of(type);
    else emit_at(e, store_instruction(e, size_of(type)), value, place);
    e->top = mark;
}

Reg emit_copy(Emitter *e, const Type *type, Reg address, Reg mark, Reg wanted) {
    const Place slot = new_frame_slot(e, size_of(type), alignment_of(type));
    emit_store(e, slot, type, nullptr, address);
    return emit_address(e, slot, mark, wanted);
}

// The assignments that fill a compound literal, if it has only a few scalars.
static const Node *literal_parts(const Node *value) {
    const Node *comma = value->kind == NODE_INDIRECT ? value->a : value;
    if (!comma->is_literal || value->type->kind != TYPE_RECORD ||
        value->type->record != comma->type->base->record)
        return nullptr;
    uint32_t count = 0;
    for (const Node *part = comma->a->a; part; part = part->next)
        if (part->kind != NODE_ASSIGN || in_memory(part->type) || bit_field_of(part->a) ||
            ++count > LITERAL_PARTS)
            return nullptr;
    return comma->a->a;
}

// This is what every GBI macro does, so its words go straight to the list.
static void store_literal(Emitter *e, Place place, const Object *literal, const Node *parts) {
    Reg values[LITERAL_PARTS], *value = values;
    for (const Node *part = parts; part; part = part->next)
        *value++ = emit_value(e, part->b, ANY_REGISTER);
    value = values;
    for (const Node *part = parts; part; part = part->next) {
        Place to = place;
        to.offset += emit_location(e, part->a).offset - literal->where;
        e->site = part->site;
        emit_store(e, to, part->type, nullptr, *value++);
    }
}

// The value of an assignment is what its target then holds.
static Reg assigned_value(Emitter *e, const Node *target, Place place, Reg value, Reg mark,
                          Reg wanted) {
    const Member *field = bit_field_of(target);
    if (field) return extract_field(e, field, 0, value, result_register(e, mark, wanted));
    if (in_memory(target->type)) return emit_address(e, place, mark, wanted);
    return emit_move(e, target->type, value, wanted);
}

Reg emit_assignment(Emitter *e, const Node *node, bool is_used, Reg wanted) {
    const Node *target = node->a;
    if (is_in_register(target))
        return emit_move(e, node->type, emit_value(e, node->b, target->object->where), wanted);
    const Reg mark = e->top;
    const Place place = emit_location(e, target);
    const Node *parts = literal_parts(node->b);
    Reg value = ZERO_REGISTER;
    if (parts) {
        store_literal(e, place, node->b->a->b->a->object, parts);
    } else {
        value = emit_value(e, node->b, ANY_REGISTER);
        e->site = target->site;
        emit_store(e, place, target->type, bit_field_of(target), value);
    }
    return is_used ? assigned_value(e, target, place, value, mark, wanted) : value;
}

Reg emit_update(Emitter *e, const Node *node, bool is_used, Reg wanted) {
    const Node *target = node->a;
    const Type *type = target->type;
    const bool gives_old = is_used && node->op;
    const Reg mark = e->top, operand = node->c ? emit_value(e, node->c, ANY_REGISTER) : 0;
    e->operand = operand;
    if (is_in_register(target)) {
        e->old = target->object->where;
        const Reg old = gives_old ? emit_move(e, type, e->old, new_register(e)) : e->old;
        emit_value(e, node->b, e->old);
        return emit_move(e, type, old, wanted);
    }
    const Place place = emit_location(e, target);
    e->site = target->site;
    Reg old = emit_load(e, place, type, bit_field_of(target), e->top, ANY_REGISTER);
    if (gives_old && in_memory(type)) old = emit_copy(e, type, old, e->top, ANY_REGISTER);
    e->old = old;
    e->operand = operand;
    const Reg value = emit_value(e, node->b, ANY_REGISTER);
    e->site = target->site;
    emit_store(e, place, type, bit_field_of(target), value);
    if (gives_old) return emit_move(e, type, old, wanted);
    return is_used ? assigned_value(e, target, place, value, mark, wanted) : value;
}
