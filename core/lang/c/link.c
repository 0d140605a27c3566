// Finds what each name means across files, and gathers all that the program reaches.
#include "lang/c/compiler.h"
#include "lang/c/hints.h"

// DMA needs this of textures and lists, and a sketch should not break when a variable is added.
enum { DATA_ALIGNMENT = 8 };

enum { UNKNOWN_NAME_LIMIT = 10000 };

void give_up(Compiler *compiler, Site site, const char *what, uint32_t limit) {
    if (!compiler->has_given_up)
        error_at(compiler->build, site, "%s passes the limit of %u", what, limit);
    compiler->has_given_up = true;
}

static const Type *type_of_letter(Compiler *compiler, char letter) {
    switch (letter) {
    case 'v': return VOID_TYPE;
    case 'u': return UNSIGNED_TYPE;
    case 'p': return pointer_to(compiler->arena, VOID_TYPE);
    case 'l': return basic_type(TYPE_LONG_LONG, false);
    case 'f': return basic_type(TYPE_FLOAT, false);
    case 'd': return basic_type(TYPE_DOUBLE, false);
    default: return INT_TYPE;
    }
}

static Object *find_native(Compiler *compiler, const Name *name) {
    Object *object = map_get(&compiler->natives, name->text);
    if (object) return object;
    const CHostFunction *native = find_host_function(compiler->target->functions, name->text);
    if (!native) native = vm_find_native(name->text);
    if (!native) return nullptr;
    Arena *arena = compiler->arena;
    Type *type = derived_type(arena, TYPE_FUNCTION, type_of_letter(compiler, *native->signature));
    type->signature = NEW(arena, Signature);
    type->signature->has_prototype = true;
    for (const char *letter = native->signature + 1; *letter; letter++) {
        Object *parameter = NEW(arena, Object);
        parameter->type = type_of_letter(compiler, *letter);
        LIST_PUSH(arena, type->signature->parameters, parameter);
    }
    object = arena_copy(arena,
                        &(Object){name, type, .is_defined = true, .is_sdk = true, .native = native},
                        sizeof *object);
    map_put(&compiler->natives, name->text, object);
    return object;
}

// Definitions start at the margin, so a search of those lines spares reading most libraries.
static bool may_define(const File *library, const Name *name) {
    const char *text = library->text.chars;
    for (const char *at = text; (at = strstr(at, name->text.chars)); at++) {
        const char *line = at;
        while (line > text && line[-1] != '\n') line--;
        if (*line != ' ' && *line != '/' && strchr("([ ;,", at[name->text.length])) return true;
    }
    return false;
}

static Object *find_external(Compiler *compiler, const Name *name, Site site) {
    Object *found = map_get(&compiler->externals, name->text);
    if (found || map_get(&compiler->not_in_library, name->text)) return found;
    if (compiler->not_in_library.count == UNKNOWN_NAME_LIMIT) {
        give_up(compiler, site, "the number of names that are used but not declared",
                UNKNOWN_NAME_LIMIT);
        return nullptr;
    }
    found = find_native(compiler, name);
    for (uint32_t i = 0; !found && i < compiler->unread_libraries.count; i++) {
        const File *library = compiler->unread_libraries.items[i];
        if (!library || !may_define(library, name)) continue;
        compiler->unread_libraries.items[i] = nullptr;
        parse_unit(compiler, library);
        found = map_get(&compiler->externals, name->text);
    }
    if (!found) map_put(&compiler->not_in_library, name->text, (void *)name);
    return found;
}

Object *find_in_library(Compiler *compiler, const Name *name, Site site) {
    Object *found = find_external(compiler, name, site);
    return found && found->is_sdk && is_function(found) ? found : nullptr;
}

static Object *find_definition(Compiler *compiler, Object *object) {
    const bool is_own = !object->is_external || object->is_sdk || object->is_inline;
    if (object->is_defined && is_own) return object;
    Object *found =
        object->is_external ? find_external(compiler, object->name, object->site) : nullptr;
    if (!found && object->sdk_namesake && object->sdk_namesake->is_defined)
        return object->sdk_namesake;
    return found;
}

// Null, after an error at `site`, if there is none.
static Object *definition_of(Compiler *compiler, Object *object, Site site) {
    if (object->definition) return object->definition;
    Object *found = find_definition(compiler, object);
    if (!found)
        error_at(compiler->build, site, "`%s` is declared, but no file defines it",
                 object->name->text.chars);
    else if (is_function(found) != is_function(object))
        error_at(compiler->build, object->is_sdk && !found->is_sdk ? found->site : site,
                 "`%s` is a function in one file and a variable in another; rename one",
                 object->name->text.chars);
    else object->definition = found;
    return object->definition;
}

static void place_data(Compiler *compiler, Object *object) {
    const CTarget *target = compiler->target;
    const uint32_t limit = target->end - target->stack_size;
    // `int list[];` at file scope has one element.
    if (object->type->kind == TYPE_ARRAY && !is_complete(object->type))
        object->size = size_of(object->type->base);
    else if (!is_complete(object->type))
        error_at(compiler->build, object->site, "this variable's type has no size");
    const uint32_t size = object_size(object);
    const uint32_t offset =
        align_up(compiler->data_end,
                 MAX(object_alignment(object), size >= DATA_ALIGNMENT ? DATA_ALIGNMENT : 4));
    const uint32_t guard = guard_size(object);
    if (offset + size + guard > limit)
        give_up(compiler, object->site, "with this, the number of bytes in static variables",
                limit - target->start);
    else compiler->data_end = offset + MAX(size, 1) + guard;
    object->where = target->base + offset;
    if (guard) add_guard(compiler, object);
}

uint32_t address_of_object(Compiler *compiler, Object *object, Site site) {
    object = definition_of(compiler, object, site);
    if (!object) return 0;
    CProgram *program = compiler->program;
    if (!object->is_placed) {
        object->is_placed = true;
        LIST_PUSH(compiler->arena, compiler->placed, object);
        if (is_function(object)) {
            object->where = program->routines.count;
            LIST_PUSH(compiler->build->kept, program->routines, (Routine){object->native});
        } else {
            place_data(compiler, object);
        }
    }
    return is_function(object) ? program->base + FUNCTION_SPACE + FUNCTION_SPACING * object->where
                               : object->where;
}

static void check_implicit_call(Compiler *compiler, ImplicitCall call) {
    const Name *name = call.function->name;
    const Site site = call.function->site;
    const Object *found = find_external(compiler, name, site);
    const char *hint = found && !found->is_sdk ? "; declare it before this line"
                                               : suggest_in_unit(call.parser, name);
    if (!found)
        error_at(compiler->build, site, "there is no function `%s`%s", name->text.chars, hint);
    else warning_at(compiler->build, site, "`%s` is not declared%s", name->text.chars, hint);
}

void link_program(Compiler *compiler) {
    for (uint32_t i = 0; i < compiler->implicit_calls.count && !compiler->has_given_up &&
                         compiler->build->program->diagnostics.error_count < DIAGNOSTIC_LIMIT;
         i++)
        check_implicit_call(compiler, compiler->implicit_calls.items[i]);
    if (build_failed(compiler->build)) return;
    for (uint32_t i = 0; i < compiler->definitions.count; i++) {
        Object *object = compiler->definitions.items[i];
        if (!object->is_inline || object->is_external)
            address_of_object(compiler, object, object->site);
    }
    for (uint32_t i = 0; i < compiler->placed.count && !compiler->has_given_up; i++) {
        Object *object = compiler->placed.items[i];
        if (!is_function(object)) add_data(compiler, object);
        if (!is_function(object) || object->native) continue;
        const uint32_t errors = compiler->build->program->diagnostics.error_count;
        if (object->parser) parse_skipped_body(object);
        if (errors == compiler->build->program->diagnostics.error_count)
            emit_function(compiler, object);
    }
}
