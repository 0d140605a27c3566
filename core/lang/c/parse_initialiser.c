// Initialisers. One becomes a list of stores: data for a static object, assignments for a local.
#include "lang/c/parser.h"
#include "lang/c/union_choices.h"

enum { LEVEL_LIMIT = 64, RANGE_LIMIT = 8 };

typedef struct {
    Parser *p;
    bool is_static, has_designators;
    Stores stores;
    uint32_t end; // of the last element that was given to an array with no length
} Initialiser;

typedef struct {
    const Type *type;
    uint32_t offset;
    const Member *bit_field;
} Slot;

typedef struct {
    const Type *type;
    uint32_t offset, index;
} Level;

typedef struct {
    uint32_t count, stride;
} Range;

// Where the next value goes, inside one pair of braces. Deeper levels have no braces of their own.
typedef struct {
    Level levels[LEVEL_LIMIT];
    Range ranges[RANGE_LIMIT];
    uint32_t depth, range_count;
} Cursor;

static uint32_t parse_braces(Initialiser *init, Slot slot);

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

static Level *top(Cursor *cursor) {
    return &cursor->levels[cursor->depth - 1];
}

static uint32_t capacity_of(const Type *type) {
    if (type->kind == TYPE_RECORD) return type->record->members.count;
    if (type->kind != TYPE_ARRAY) return 1;
    return type->length < 0 ? OBJECT_SIZE_LIMIT / MAX(size_of(type->base), 1)
                            : (uint32_t)type->length;
}

// Until a designator comes, every union has its first member.
static void mark_union_choices(Initialiser *init, const Cursor *cursor, Position position) {
    for (uint32_t i = 0; init->has_designators && i < cursor->depth; i++) {
        const Level *level = &cursor->levels[i];
        if (is_union(level->type))
            LIST_PUSH(init->p->arena, init->stores,
                      union_choice(level->type, level->offset, level->index, position));
    }
}

// Passes over padding. False if the level is full.
static bool has_room(Level *level) {
    for (; level->index < capacity_of(level->type); level->index++) {
        if (level->type->kind != TYPE_RECORD) return true;
        const Member *member = &level->type->record->members.items[level->index];
        if (member->name || !member->is_bit_field) return true;
    }
    return false;
}

static void step(Level *level) {
    level->index = is_union(level->type) ? UINT32_MAX : level->index + 1;
}

static Slot slot_of(const Level *level) {
    const Type *type = level->type;
    if (type->kind == TYPE_ARRAY)
        return (Slot){type->base, level->offset + level->index * size_of(type->base)};
    const Member *member = &type->record->members.items[level->index];
    return (Slot){member->type, level->offset + member->offset,
                  member->is_bit_field ? member : nullptr};
}

static void descend(Parser *p, Cursor *cursor) {
    if (cursor->depth == LEVEL_LIMIT)
        fail(p, p->token.site, "this initialiser passes the limit of %d levels", LEVEL_LIMIT);
    const Slot slot = slot_of(top(cursor));
    cursor->levels[cursor->depth++] = (Level){slot.type, slot.offset};
}

static void designate_member(Parser *p, Cursor *cursor, const Token *name) {
    const Type *type = top(cursor)->type;
    if (type->kind != TYPE_RECORD || !find_member(type->record, name->name))
        new_member(p, new_node(p->compiler, NODE_OLD, type, name->site, nullptr, nullptr), name);
    for (;; descend(p, cursor)) {
        const Record *record = top(cursor)->type->record;
        const Member *member = find_member(record, name->name);
        top(cursor)->index = (uint32_t)(member - record->members.items);
        if (member->name) return;
    }
}

// constant [... constant] ]
static void designate_elements(Parser *p, Cursor *cursor) {
    const Site site = p->token.site;
    const Type *type = top(cursor)->type;
    if (type->kind != TYPE_ARRAY) fail(p, site, "`%s` is not an array", name_of(p, type));
    const int64_t first = parse_constant(p, "an index");
    const int64_t last = accept(p, TOKEN_ELLIPSIS) ? parse_constant(p, "an index") : first;
    expect(p, ']');
    if (first < 0 || last < first || last >= capacity_of(type) ||
        cursor->range_count == RANGE_LIMIT)
        fail(p, site, "this index is outside `%s`", name_of(p, type));
    top(cursor)->index = (uint32_t)last;
    if (last > first)
        cursor->ranges[cursor->range_count++] =
            (Range){(uint32_t)(last - first), size_of(type->base)};
}

// { . NAME | [ index ] } = | NAME :
static bool parse_designators(Parser *p, Cursor *cursor) {
    const bool is_old_style = p->token.kind == TOKEN_NAME && look_ahead(p)->kind == ':';
    if (p->token.kind != '.' && p->token.kind != '[' && !is_old_style) return false;
    for (cursor->depth = 1;; descend(p, cursor)) {
        if (accept(p, '[')) {
            designate_elements(p, cursor);
        } else {
            accept(p, '.');
            const Token name = expect(p, TOKEN_NAME);
            designate_member(p, cursor, &name);
        }
        if (p->token.kind != '.' && p->token.kind != '[') break;
    }
    accept(p, is_old_style ? ':' : '=');
    return true;
}

static void reach_elements(Initialiser *init, const Type *type, uint32_t offset, uint32_t count) {
    if (type->kind == TYPE_ARRAY && type->length < 0)
        init->end = MAX(init->end, offset + count * size_of(type->base));
}

static void add_store(Initialiser *init, Slot slot, Node *node, Position position) {
    Store store = {slot.offset, slot.type, slot.bit_field, node, .position = position};
    if (node && is_constant(node)) {
        store.value = node->value;
        store.node = nullptr;
    }
    init->p->lasting_nodes += store.node != nullptr;
    LIST_PUSH(init->p->arena, init->stores, store);
}

static bool is_string_for(const Node *value, const Type *type) {
    return value->kind == NODE_VARIABLE && value->object->bytes && type->kind == TYPE_ARRAY &&
           is_integer(type->base) && size_of(type->base) == size_of(value->type->base);
}

// Returns the string's length, with its terminator.
static uint32_t store_string(Initialiser *init, Slot slot, Node *string) {
    const uint32_t length = (uint32_t)string->type->length, room = capacity_of(slot.type);
    if (length - 1 > room)
        warning_at(init->p->build, string->site,
                   "this string has %u characters, and the array has room for %u", length - 1,
                   room);
    if (init->has_designators) add_store(init, slot, nullptr, string->site.position);
    reach_elements(init, slot.type, slot.offset, length);
    slot.type = array_of(init->p->arena, slot.type->base, (int32_t)MIN(length, room));
    add_store(init, slot, string, string->site.position);
    return length;
}

static void copy_stores(Initialiser *init, const Stores *from, uint32_t first, uint32_t end,
                        uint32_t shift) {
    for (uint32_t i = first; i < end; i++) {
        Store store = from->items[i];
        store.offset += shift;
        LIST_PUSH(init->p->arena, init->stores, store);
    }
}

// The compound literal or constant variable, if any, whose initialiser gives this value.
static const Object *copied_object(const Node *value) {
    while (value->kind == NODE_CAST && is_pointer(value->type) && is_pointer(value->a->type))
        value = value->a;
    if (value->kind != NODE_VARIABLE) return nullptr;
    const Object *object = value->object;
    const bool is_fixed = object->stores.count && object->type->qualifiers & QUALIFIER_CONST;
    return (object->name ? is_fixed : !object->is_local) ? object : nullptr;
}

static void store_value(Initialiser *init, Slot slot, Node *value, Position position) {
    Parser *p = init->p;
    if (slot.type->kind == TYPE_ARRAY)
        fail(p, value->site, "an array's initialiser needs { braces }");
    value = convert(p, value, slot.type, slot.bit_field);
    const Object *source = copied_object(value);
    if (!init->is_static || value->is_link_constant) add_store(init, slot, value, position);
    else if (source) copy_stores(init, &source->stores, 0, source->stores.count, slot.offset);
    else if (!slot.type->is_guess)
        complain(p, value->site,
                 "a static or global variable must start with a constant; assign this value in a "
                 "function");
}

// A value without braces goes to the first scalar at the cursor, unless it fills something larger.
static uint32_t parse_value(Initialiser *init, Cursor *cursor) {
    Parser *p = init->p;
    const uint32_t node_count = p->compiler->node_count, lasting_nodes = p->lasting_nodes;
    const Position position = p->token.site.position;
    Node *value = parse_assignment(p);
    Level *outermost = cursor->levels;
    if (cursor->depth == 1 && !outermost->index && is_string_for(value, outermost->type)) {
        outermost->index = capacity_of(outermost->type);
        return store_string(init, (Slot){outermost->type, outermost->offset}, value);
    }
    Slot slot = slot_of(top(cursor));
    for (; is_aggregate(slot.type) && !is_string_for(value, slot.type);
         slot = slot_of(top(cursor))) {
        if (slot.type->kind == TYPE_RECORD && slot.type->record == value->type->record) break;
        descend(p, cursor);
        if (!has_room(top(cursor)))
            fail(p, value->site, "`%s` has no room for a value", name_of(p, slot.type));
    }
    mark_union_choices(init, cursor, position);
    if (is_string_for(value, slot.type)) store_string(init, slot, value);
    else store_value(init, slot, value, position);
    if (lasting_nodes == p->lasting_nodes) p->compiler->node_count = node_count;
    return outermost->index + 1;
}

static void repeat_over_ranges(Initialiser *init, Cursor *cursor, uint32_t first) {
    while (cursor->range_count) {
        const Range range = cursor->ranges[--cursor->range_count];
        const uint32_t end = init->stores.count;
        for (uint32_t i = 1; first < end && i <= range.count; i++)
            copy_stores(init, &init->stores, first, end, 0 - i * range.stride);
    }
}

static uint32_t parse_element(Initialiser *init, Cursor *cursor) {
    Parser *p = init->p;
    if (parse_designators(p, cursor)) init->has_designators = true;
    while (!has_room(top(cursor))) {
        if (cursor->depth == 1)
            fail(p, p->token.site, "there are too many values for `%s`",
                 name_of(p, top(cursor)->type));
        cursor->depth--;
        step(top(cursor));
    }
    const uint32_t first = init->stores.count;
    uint32_t length = cursor->levels->index + 1;
    if (p->token.kind == '{') {
        mark_union_choices(init, cursor, p->token.site.position);
        parse_braces(init, slot_of(top(cursor)));
    } else {
        length = parse_value(init, cursor);
    }
    for (uint32_t i = 0; i < cursor->depth; i++) {
        const Level *level = &cursor->levels[i];
        reach_elements(init, level->type, level->offset, i ? level->index + 1 : length);
    }
    repeat_over_ranges(init, cursor, first);
    step(top(cursor));
    return length;
}

static void parse_scalar_braces(Initialiser *init, Slot slot) {
    Parser *p = init->p;
    const Position position = p->token.site.position;
    if (slot.type->is_guess) abandon(p);
    if (p->token.kind == '{') parse_braces(init, slot);
    else if (p->token.kind == '}')
        store_value(init, slot, new_integer(p->compiler, INT_TYPE, 0, p->token.site), position);
    else store_value(init, slot, parse_assignment(p), position);
    if (accept(p, ',') && p->token.kind != '}')
        fail(p, p->token.site, "there are too many values for `%s`", name_of(p, slot.type));
}

// { [element {, element} [,]] }. Returns how many elements of an array it reaches.
static uint32_t parse_braces(Initialiser *init, Slot slot) {
    Parser *p = init->p;
    nest(p, BRACKET_WEIGHT);
    const Site site = expect(p, '{').site;
    uint32_t length = 0;
    if (is_aggregate(slot.type)) {
        if (init->has_designators) add_store(init, slot, nullptr, site.position);
        Cursor cursor;
        cursor.levels[0] = (Level){slot.type, slot.offset};
        cursor.depth = 1;
        cursor.range_count = 0;
        while (p->token.kind != '}') {
            const uint32_t reach = parse_element(init, &cursor);
            length = MAX(length, reach);
            if (!accept(p, ',') && p->token.kind != '}') fail_expecting(p, "`,` or `}`");
        }
    } else {
        parse_scalar_braces(init, slot);
    }
    expect(p, '}');
    unnest(p, BRACKET_WEIGHT);
    return length;
}

static Node *assignment_for(Parser *p, Object *object, const Store *store) {
    const Site site = {store->position};
    Node *target = new_variable(p, object, site);
    if (is_aggregate(object->type))
        target = new_part(p, target, store->offset, store->type, store->bit_field);
    if (store->node || is_scalar(store->type)) {
        Node *value = store->node ? store->node
                                  : new_integer(p->compiler, store->type, store->value.u64, site);
        return new_node(p->compiler, NODE_ASSIGN, store->type, site, target, value);
    }
    Node *clear =
        new_node(p->compiler, NODE_CLEAR, VOID_TYPE, site, address_of(p, target, site), nullptr);
    clear->value.u32 = size_of(store->type);
    return clear;
}

static void assign_stores(Parser *p, Object *object, Stores stores, Nodes *statements) {
    Nodes assignments = {};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < stores.count && stores.items[i].offset == filled; i++)
        filled += stores.items[i].bit_field ? 0 : size_of(stores.items[i].type);
    if (is_aggregate(object->type) && filled < size_of(object->type))
        append(&assignments,
               assignment_for(p, object,
                              &(Store){0, object->type, .position = object->site.position}));
    for (uint32_t i = 0; i < stores.count; i++)
        append(&assignments, assignment_for(p, object, &stores.items[i]));
    Node *block =
        new_node(p->compiler, NODE_BLOCK, VOID_TYPE, object->site, assignments.first, nullptr);
    for (const Node *part = block->a; part; part = part->next)
        block->depth = MAX(block->depth, part->depth + 1);
    append(statements, object->name ? new_statement(p, block, object->site) : block);
}

// __builtin_blob ( constant )
static void parse_blob(Parser *p, Object *object) {
    const Site site = advance(p).site;
    expect(p, '(');
    const uint64_t number = (uint64_t)parse_constant(p, "the number of a blob");
    expect(p, ')');
    if (object->is_local || number >= p->build->blobs.count ||
        p->build->blobs.items[number].length != size_of(object->type))
        fail(p, site, "there is no blob for this variable");
    object->bytes = (const uint8_t *)p->build->blobs.items[number].chars;
}

void parse_initialiser(Parser *p, Object *object, Nodes *statements) {
    if (p->token.kind == TOKEN_NAME && str_equal(p->token.name->text, STR("__builtin_blob"))) {
        parse_blob(p, object);
        return;
    }
    const Slot whole = {object->type};
    if (whole.type->size_variable || (whole.type->kind != TYPE_ARRAY && !is_complete(whole.type)))
        fail(p, object->site, "`%s` has no known size", name_of(p, whole.type));
    Initialiser init = {p, !object->is_local};
    const bool was_static = p->context.in_static_initialiser;
    p->context.in_static_initialiser = init.is_static;
    uint32_t length = 0;
    // An array whose initialiser has an error is left with some length, to spare more errors.
    if (!is_complete(whole.type)) object->type = array_of(p->arena, whole.type->base, 1);
    if (p->token.kind == '{') {
        length = parse_braces(&init, whole);
    } else {
        Node *value = parse_assignment(p);
        if (is_string_for(value, whole.type)) length = store_string(&init, whole, value);
        else store_value(&init, whole, value, object->site.position);
    }
    p->context.in_static_initialiser = was_static;
    settle_union_choices(p->arena, &init.stores);
    if (!is_complete(whole.type))
        object->type = array_of(p->arena, whole.type->base, (int32_t)length);
    if (!object->is_local) {
        object->stores = init.stores;
        object->size = MAX(object->size, init.end);
    } else if (init.end > size_of(object->type)) {
        complain(p, object->site,
                 "only a static variable can give values to an array member with no length");
    } else {
        assign_stores(p, object, init.stores, statements);
    }
}
