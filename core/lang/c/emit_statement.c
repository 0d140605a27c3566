// Code for statements and functions.
#include "lang/c/emit.h"
#include "lang/c/operators.h"

enum { VARIABLE_REGISTER_LIMIT = WINDOW_LIMIT / 2, SMALLEST_TABLE = 4, TABLE_SPARSENESS = 4 };

static void emit_statement(Emitter *e, const Node *node);

// The debugger stops here. All that a macro gives is one statement.
static void mark_statement(Emitter *e, Site site) {
    CProgram *program = e->compiler->program;
    const bool repeats = site.macro && !memcmp(&site.position, &e->statement, sizeof(Position));
    const uint32_t count = program->statements.count;
    e->site = site;
    e->statement = site.position;
    if (e->function->is_sdk || repeats ||
        (count && program->statements.items[count - 1] == next_instruction(e)))
        return;
    LIST_PUSH(e->compiler->build->kept, program->statements, next_instruction(e));
}

static void give_home(Emitter *e, Object *variable) {
    if (variable->type->size_variable) variable->home = HOME_POINTED_TO;
    else if (in_memory(variable->type) || variable->is_addressed ||
             e->top >= VARIABLE_REGISTER_LIMIT)
        variable->home = HOME_FRAME;
    else variable->home = HOME_REGISTER;
    if (variable->home != HOME_FRAME) {
        variable->where = new_register(e);
        return;
    }
    const uint32_t guard = e->function->is_sdk ? 0 : guard_size(variable);
    variable->where =
        new_frame_slot(e, size_of(variable->type) + guard, object_alignment(variable)).offset;
    if (!guard) return;
    add_guard(e->compiler, variable)->start = next_instruction(e);
    emit(e, OP_GUARD, 0, FRAME_REGISTER, 0)->number = e->compiler->program->guards.count - 1;
}

static void describe_variables(Emitter *e, const Object *variable) {
    for (; variable && !e->function->is_sdk; variable = variable->next)
        if (variable->name && variable->live_from && !variable->site.macro)
            add_debug_variable(e->compiler, variable, next_instruction(e));
}

static void emit_items(Emitter *e, const Node *block) {
    CProgram *program = e->compiler->program;
    const uint32_t first_guard = program->guards.count;
    for (Object *variable = block->object; variable; variable = variable->next)
        if (variable->is_local && variable->home == HOME_STATIC) give_home(e, variable);
    const uint32_t end_of_guards = program->guards.count;
    for (const Node *item = block->a; item; item = item->next) emit_statement(e, item);
    for (uint32_t i = first_guard; i < end_of_guards; i++)
        program->guards.items[i].end = next_instruction(e);
}

Reg emit_block(Emitter *e, const Node *block, Reg wanted) {
    const Reg result = block->b ? result_register(e, e->top, wanted) : ZERO_REGISTER, mark = e->top;
    const uint32_t frame_top = e->frame_top;
    emit_items(e, block);
    if (block->b) emit_value(e, block->b, result);
    else e->frame_top = frame_top;
    describe_variables(e, block->object);
    e->top = mark;
    return result;
}

static void emit_if(Emitter *e, const Node *node) {
    const uint32_t end = add_label(e);
    for (; node && node->kind == NODE_IF; node = node->c) {
        const uint32_t otherwise = add_label(e);
        mark_statement(e, node->site);
        emit_branch(e, node->a, false, otherwise);
        emit_statement(e, node->b);
        if (node->c) emit_jump(e, end);
        place_label(e, otherwise);
    }
    if (node) emit_statement(e, node);
    place_label(e, end);
}

// The test is at the bottom, so that each turn takes one jump.
static void emit_loop(Emitter *e, const Node *node) {
    const uint32_t body = add_label(e), test = add_label(e);
    e->site = node->site;
    if (!node->op && node->a) {
        if (node->c) mark_statement(e, node->site);
        emit_jump(e, test);
    }
    place_label(e, body);
    emit_statement(e, node->b);
    place_label(e, node->label + 1);
    mark_statement(e, node->site);
    if (node->c) emit_effects(e, node->c);
    place_label(e, test);
    e->site = node->site;
    if (node->a) emit_branch(e, node->a, true, body);
    else emit_jump(e, body);
    place_label(e, node->label);
}

typedef struct {
    Reg value;
    Class class;
    uint64_t bias;
    uint32_t otherwise;
} Choice;

static void emit_table(Emitter *e, const Choice *choice, const Case *cases, uint32_t length) {
    const uint64_t lowest = cases->low;
    Instruction *table = emit(e, OP_SWITCH, 0, choice->value, 0);
    table->number = (uint32_t)lowest;
    table->extra = (int32_t)length;
    for (uint32_t i = 0; i < length; i++) {
        cases += lowest + i > cases->high;
        emit_jump(e, lowest + i >= cases->low ? cases->label : choice->otherwise);
    }
    emit_jump(e, choice->otherwise);
}

// A binary search, down to runs that are dense enough for a table.
static void emit_cases(Emitter *e, const Choice *choice, const Case *cases, uint32_t count) {
    const uint64_t span = cases[count - 1].high - cases->low;
    if (count >= SMALLEST_TABLE && span / TABLE_SPARSENESS < count && !is_64_bits(choice->class)) {
        emit_table(e, choice, cases, (uint32_t)span + 1);
    } else if (count == 1) {
        if (span)
            emit_constant_test(e, '<', choice->class, choice->value, cases->low ^ choice->bias,
                               true, choice->otherwise);
        emit_constant_test(e, span ? TOKEN_LE : TOKEN_EQ, choice->class, choice->value,
                           cases->high ^ choice->bias, true, cases->label);
        emit_jump(e, choice->otherwise);
    } else {
        const uint32_t half = count / 2, upper = add_label(e);
        emit_constant_test(e, '<', choice->class, choice->value, cases[half].low ^ choice->bias,
                           false, upper);
        emit_cases(e, choice, cases, half);
        place_label(e, upper);
        emit_cases(e, choice, cases + half, count - half);
    }
}

static void emit_switch(Emitter *e, const Node *node) {
    const Cases *cases = node->cases;
    const Reg mark = e->top;
    mark_statement(e, node->site);
    const Choice choice = {emit_value(e, node->a, ANY_REGISTER), class_of(cases->type), cases->bias,
                           cases->default_label ? cases->default_label : cases->end_label};
    if (cases->list.count) emit_cases(e, &choice, cases->list.items, cases->list.count);
    else emit_jump(e, choice.otherwise);
    e->top = mark;
    emit_statement(e, node->b);
    place_label(e, cases->end_label);
}

static void emit_return(Emitter *e, const Node *value, Site site) {
    mark_statement(e, site);
    const Reg result = value ? emit_value(e, value, ANY_REGISTER) : ZERO_REGISTER;
    e->site = site;
    emit(e, value && !is_64_bits(class_of(value->type)) ? OP_RETURN_32 : OP_RETURN_64, 0, result,
         0);
}

static void emit_statement(Emitter *e, const Node *node) {
    const Reg mark = e->top;
    const uint32_t frame_top = e->frame_top;
    switch (node->kind) {
    case NODE_STATEMENT:
        if (!node->a) break;
        mark_statement(e, node->site);
        emit_effects(e, node->a);
        break;
    case NODE_DECLARE:
        node->object->live_from = next_instruction(e);
        if (!node->object->is_local) address_of_object(e->compiler, node->object, node->site);
        break;
    case NODE_IF: emit_if(e, node); break;
    case NODE_LOOP: emit_loop(e, node); break;
    case NODE_SWITCH: emit_switch(e, node); break;
    case NODE_LABEL: place_label(e, node->label); break;
    case NODE_GOTO:
        mark_statement(e, node->site);
        emit_jump(e, node->label);
        break;
    case NODE_RETURN: emit_return(e, node->a, node->site); break;
    default: emit_effects(e, node);
    }
    e->top = mark;
    e->frame_top = frame_top;
}

static void take_parameters(Emitter *e, const Signature *signature) {
    const uint32_t count = signature->parameters.count;
    for (uint32_t i = 0; i < count; i++) new_register(e);
    if (signature->is_variadic) e->variadic = new_register(e);
    for (uint32_t i = 0; i < count; i++) {
        Object *parameter = signature->parameters.items[i];
        const Reg argument = FIRST_ARGUMENT + i * REGISTER_BYTES;
        parameter->live_from = next_instruction(e);
        parameter->home = HOME_REGISTER;
        parameter->where = argument;
        if (!in_memory(parameter->type) && !parameter->is_addressed) continue;
        give_home(e, parameter);
        emit_store(e, place_at(FRAME_REGISTER, parameter->where), parameter->type, nullptr,
                   argument);
    }
}

void emit_function(Compiler *compiler, Object *function) {
    Emitter e = {compiler,
                 function,
                 function->site,
                 .top = FIRST_ARGUMENT,
                 .window_size = FIRST_ARGUMENT,
                 .frame_alignment = STACK_ALIGNMENT};
    const uint32_t entry = next_instruction(&e);
    while (e.labels.count <= function->label_count) add_label(&e);
    take_parameters(&e, function->type->signature);
    emit_items(&e, function->body);
    emit_return(&e, nullptr, function->end);
    describe_variables(&e, function->body->object);
    resolve_jumps(&e, entry);
    // Every call takes some of the stack, as it would on a console.
    compiler->program->routines.items[function->where] = (Routine){
        nullptr,           entry,         next_instruction(&e), MAX(e.frame_size, STACK_ALIGNMENT),
        e.frame_alignment, e.window_size, function->is_sdk};
}
