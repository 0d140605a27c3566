#include "lang/c/union_choices.h"

#include "base/map.h"

Store union_choice(const Type *type, uint32_t offset, uint32_t index, Position position) {
    return (Store){offset, type, .value.u32 = index + 1, position};
}

static const Member *chosen_by(const Store *store) {
    if (!is_union(store->type) || store->node || !store->value.u32) return nullptr;
    return &store->type->record->members.items[store->value.u32 - 1];
}

// What a value with no designator goes to.
static const Member *first_member(const Record *record) {
    const Member *member = record->members.items;
    while (!member->name && member->is_bit_field) member++;
    return member;
}

// Returns the member that was chosen before.
static const Member *choose(Map *choices, const Store *store, const Member *member) {
    const uintptr_t place[] = {store->offset, (uintptr_t)store->type->record};
    const Str key = {(const char *)place, sizeof place};
    const Member *known = map_get(choices, key);
    const Member *before = known ? known : first_member(store->type->record);
    if (member != before) map_put(choices, str_copy(choices->arena, key), (void *)member);
    return before;
}

void settle_union_choices(Arena *arena, Stores *stores) {
    Map choices = {.arena = arena};
    uint32_t count = 0, untouched_from = 0;
    for (uint32_t i = 0; i < stores->count; i++) {
        Store store = stores->items[i];
        const Member *member = chosen_by(&store);
        if (member) {
            if (choose(&choices, &store, member) == member || store.offset >= untouched_from)
                continue;
            store.value = (CValue){};
        }
        untouched_from = MAX(untouched_from, store.offset + size_of(store.type));
        stores->items[count++] = store;
    }
    stores->count = count;
}
