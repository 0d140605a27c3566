// The bytes and origins of static data.
#include "lang/c/compiler.h"
#include "lang/c/operators.h"
#include "lang/c/vm/wide.h"

enum { FOLDING_LIMIT = BUDGET(50000000) };

static Wide evaluate(Compiler *compiler, const Node *node);

// Any value but a 128-bit one is a CValue.
static CValue narrow(Wide value) {
    return (CValue){.u64 = (uint64_t)value};
}

static bool holds(Compiler *compiler, Node *node) {
    return evaluate(compiler, new_cast(compiler, node, basic_type(TYPE_BOOL, true)));
}

static Wide evaluate_cast(Compiler *compiler, const Node *node) {
    const Type *from = node->a->type, *to = node->type;
    const Wide value = evaluate(compiler, node->a);
    if (from->kind == TYPE_INT128) return to->kind == TYPE_INT128 ? value : (uint64_t)value;
    if (to->kind == TYPE_INT128) return widen(narrow(value).u64, !from->is_unsigned);
    return fold_cast(narrow(value), from, to).u64;
}

static Wide evaluate_binary(Compiler *compiler, const Node *node) {
    if (node->op == TOKEN_AND) return holds(compiler, node->a) && holds(compiler, node->b);
    if (node->op == TOKEN_OR) return holds(compiler, node->a) || holds(compiler, node->b);
    const Type *type = node->a->type;
    Class class = class_of(type);
    Wide a = evaluate(compiler, node->a), b = evaluate(compiler, node->b);
    bool is_defined = true;
    if (class == CLASS_MEMORY) {
        is_defined = wide_operation(wide_instruction(node->op), !type->is_unsigned, a, b, &a);
        if (is_defined && !is_comparison(node->op)) return a;
        class = CLASS_I32;
        b = 0;
    }
    CValue result = {};
    if (!is_defined || !fold_binary(node->op, class, narrow(a), narrow(b), &result))
        error_at(compiler->build, node->site, "this is a division by zero");
    return result.u64;
}

static void spend(Compiler *compiler, Site site, uint32_t work) {
    compiler->folding_work += work;
    if (compiler->folding_work > FOLDING_LIMIT)
        give_up(compiler, site, "the number of operations in initialisers", FOLDING_LIMIT);
}

static Wide evaluate(Compiler *compiler, const Node *node) {
    spend(compiler, node->site, 1);
    if (compiler->has_given_up) return 0;
    switch (node->kind) {
    case NODE_VARIABLE: return node->object->stores.items->value.u64;
    case NODE_ADDRESS: return address_of_object(compiler, node->a->object, node->site);
    case NODE_CAST: return evaluate_cast(compiler, node);
    case NODE_BINARY: return evaluate_binary(compiler, node);
    case NODE_CONDITIONAL: return evaluate(compiler, holds(compiler, node->a) ? node->b : node->c);
    default: return node->value.u64;
    }
}

static void write_store(Compiler *compiler, const Store *store, uint8_t *at) {
    const bool big_endian = compiler->target->big_endian;
    const uint32_t size = size_of(store->type);
    if (!is_scalar(store->type)) {
        if (store->node) memcpy(at, store->node->object->bytes, size);
        else memset(at, 0, size);
        return;
    }
    const Wide value = store->node ? evaluate(compiler, store->node) : store->value.u64;
    const Member *field = store->bit_field;
    if (!field) {
        store_wide(at, size, big_endian, value);
        return;
    }
    const Wide mask = (((Wide)1 << field->width) - 1) << field->shift;
    const Wide rest = load_wide(at, field->container, big_endian) & ~mask;
    store_wide(at, field->container, big_endian, rest | (value << field->shift & mask));
}

static void set_origins(Build *build, Origin *origins, uint32_t offset, uint32_t size,
                        Position position) {
    const Origin origin = source_map_add_data(&build->program->source_map, build->kept, position);
    for (uint32_t word = offset / 4; word * 4 < offset + size; word++) origins[word] = origin;
}

void add_data(Compiler *compiler, const Object *object) {
    Build *build = compiler->build;
    const uint32_t size = object_size(object);
    if (!object->bytes && !object->stores.count) return;
    uint8_t *bytes = arena_alloc(build->kept, size);
    Origin *origins = NEW_ARRAY(build->kept, Origin, size / 4 + 2);
    if (object->bytes) memcpy(bytes, object->bytes, size);
    set_origins(build, origins, 0, size, object->site.position);
    for (uint32_t i = 0; i < object->stores.count && !compiler->has_given_up; i++) {
        const Store *store = &object->stores.items[i];
        const uint32_t length = store->bit_field ? 1 : size_of(store->type);
        spend(compiler, object->site, length / 16);
        write_store(compiler, store, bytes + store->offset);
        set_origins(build, origins, store->offset, length, store->position);
    }
    const CTarget *target = compiler->target;
    LIST_PUSH(build->kept, build->program->images,
              (Image){target->memory, object->where - target->base, size, bytes, origins});
}
