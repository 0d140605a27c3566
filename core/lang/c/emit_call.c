// Code for calls.
#include "lang/c/emit.h"

enum { VARIADIC_SLOT = 8 };

static bool passes_alike(const Type *a, const Type *b) {
    if (is_scalar(a) && is_scalar(b)) return true;
    return a->kind == b->kind && size_of(a) == size_of(b);
}

static bool returns_alike(const Type *seen, const Type *defined) {
    if (seen->kind == TYPE_VOID || (defined->kind == TYPE_VOID && class_of(seen) <= CLASS_U32))
        return true;
    return passes_alike(seen, defined) && is_floating(seen) == is_floating(defined) &&
           MAX(size_of(seen), 4) == MAX(size_of(defined), 4);
}

// A declaration in another file, or one with no parameter list, can disagree with the definition.
static bool agrees_with(Emitter *e, const Node *call, const Object *function) {
    const Signature *signature = function->type->signature;
    const Node *argument = call->b;
    bool agrees = returns_alike(call->type, function->type->base);
    for (uint32_t i = 0; agrees && i < signature->parameters.count; i++) {
        agrees = argument && passes_alike(argument->type, signature->parameters.items[i]->type);
        if (agrees) argument = argument->next;
    }
    if (!agrees)
        error_at(e->compiler->build, call->site,
                 "this call does not match the definition of `%s`; declare the function as it is "
                 "defined, before the call",
                 function->name->text.chars);
    return agrees;
}

static void emit_unnamed(Emitter *e, const Node *first) {
    uint64_t size = 0;
    for (const Node *argument = first; argument; argument = argument->next)
        size += align_up(size_of(argument->type), VARIADIC_SLOT);
    const Place start = new_frame_slot(e, MIN(size, OBJECT_SIZE_LIMIT), VARIADIC_SLOT);
    const Reg mark = e->top;
    Place place = start;
    for (const Node *argument = first; argument; argument = argument->next) {
        emit_store(e, place, argument->type, nullptr, emit_value(e, argument, ANY_REGISTER));
        place.offset += align_up(size_of(argument->type), VARIADIC_SLOT);
        e->top = mark;
    }
    emit_address(e, start, mark + REGISTER_BYTES, new_register(e));
}

static void emit_arguments(Emitter *e, Node *argument, const Signature *signature) {
    for (uint32_t i = 0; argument && (i < signature->parameters.count || !signature->is_variadic);
         i++) {
        const Type *type =
            i < signature->parameters.count ? signature->parameters.items[i]->type : argument->type;
        const bool converts = is_scalar(type) && is_scalar(argument->type);
        const Reg slot = new_register(e);
        emit_value(e, converts ? new_cast(e->compiler, argument, type) : argument, slot);
        e->top = slot + REGISTER_BYTES;
        argument = argument->next;
    }
    if (signature->is_variadic) emit_unnamed(e, argument);
}

Reg emit_call(Emitter *e, const Node *node, Reg wanted) {
    const Reg mark = e->top;
    const Node *callee = node->a;
    const Object *function = nullptr;
    if (callee->kind == NODE_ADDRESS && callee->is_link_constant &&
        is_function(callee->a->object)) {
        address_of_object(e->compiler, callee->a->object, node->site);
        function = callee->a->object->definition;
        if (!function || !agrees_with(e, node, function)) return ZERO_REGISTER;
    }
    const Reg pointer = function ? 0 : emit_value(e, callee, ANY_REGISTER), window = e->top;
    for (Reg header = 0; header < FIRST_ARGUMENT; header += REGISTER_BYTES) new_register(e);
    emit_arguments(e, node->b, (function ? function->type : callee->type->base)->signature);
    const Reg result = result_register(e, mark, in_memory(node->type) ? ANY_REGISTER : wanted);
    e->site = node->site;
    emit(e, function ? OP_CALL : OP_CALL_POINTER, result, window, pointer)->number =
        function ? function->where : 0;
    return in_memory(node->type) ? emit_copy(e, node->type, result, mark, wanted) : result;
}
