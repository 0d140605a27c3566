// Keeps what the debugger needs to show variables and to guard arrays, after the compiler's own
// types are gone.
#include "lang/c/compiler.h"

static const DebugType *describe_type(Compiler *compiler, const Type *type);

static const DebugMember *describe_members(Compiler *compiler, Record *record) {
    if (record->debug_members) return record->debug_members;
    Arena *kept = compiler->build->kept;
    DebugMember *members = NEW_ARRAY(kept, DebugMember, record->members.count);
    for (uint32_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (!member->name && member->is_bit_field) continue;
        members[i] = (DebugMember){member->name ? str_copy(kept, member->name->text) : STR(""),
                                   describe_type(compiler, member->type),
                                   member->offset,
                                   member->container,
                                   member->shift,
                                   member->width};
    }
    return record->debug_members = members;
}

static Show show_of(const Type *type) {
    if (type->kind == TYPE_RECORD) return SHOW_RECORD;
    if (type->size_variable || is_pointer(type)) return SHOW_POINTER;
    if (type->kind == TYPE_ARRAY) return SHOW_ARRAY;
    return is_floating(type) ? SHOW_FLOAT : type->is_unsigned ? SHOW_UNSIGNED : SHOW_SIGNED;
}

static const DebugType *describe_type(Compiler *compiler, const Type *type) {
    DebugType *described = map_get(&compiler->debug_types, (Str){(const char *)&type, sizeof type});
    if (described) return described;
    Arena *kept = compiler->build->kept;
    described = NEW(kept, DebugType);
    *described = (DebugType){str_copy(kept, str_from(type_name(compiler->arena, type))),
                             show_of(type), type->size_variable ? 4 : size_of(type)};
    if (described->show == SHOW_ARRAY) {
        described->count = MAX(type->length, 0);
        described->element = describe_type(compiler, type->base);
    } else if (described->show == SHOW_RECORD) {
        described->count = type->record->members.count;
        described->members = describe_members(compiler, type->record);
    }
    map_put(&compiler->debug_types,
            (Str){arena_copy(compiler->arena, &type, sizeof type), sizeof type}, described);
    return described;
}

void add_debug_variable(Compiler *compiler, const Object *object, uint32_t end) {
    Arena *kept = compiler->build->kept;
    const Home home = object->home == HOME_POINTED_TO ? HOME_REGISTER : object->home;
    const DebugVariable variable = {str_copy(kept, object->name->text),
                                    describe_type(compiler, object->type),
                                    home,
                                    object->where,
                                    object->live_from,
                                    end};
    LIST_PUSH(kept, compiler->program->debug_variables, variable);
}

// It holds the first element that is out of bounds, whichever of its fields is written.
uint32_t guard_size(const Object *object) {
    enum { MOST = 256 };
    if (object->is_sdk || !object->name || object->type->kind != TYPE_ARRAY) return 0;
    return align_up(MIN(size_of(object->type->base), MOST), 16);
}

Guard *add_guard(Compiler *compiler, const Object *object) {
    Arena *kept = compiler->build->kept;
    CProgram *program = compiler->program;
    const uint32_t size = object_size(object);
    LIST_PUSH(kept, program->guards,
              (Guard){str_copy(kept, object->name->text), size / size_of(object->type->base),
                      object->where + align_up(size, 4), guard_size(object) - 4 * (size % 4 != 0)});
    return &program->guards.items[program->guards.count - 1];
}
