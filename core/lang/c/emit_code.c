// Instructions, registers, frame slots and labels.
#include "lang/c/emit.h"
#include "lang/c/operators.h"

enum { CODE_LIMIT = 1000000 };

static void map_to_source(Emitter *e) {
    Compiler *compiler = e->compiler;
    const Position position = e->site.position;
    if (e->function->is_sdk || !memcmp(&position, &compiler->last_position, sizeof position))
        return;
    compiler->last_position = position;
    source_map_add(&compiler->build->program->source_map, compiler->build->kept,
                   origin_at(UNIT_C, next_instruction(e)), (SourceSite){position});
}

Instruction *emit(Emitter *e, Op op, Reg a, Reg b, Reg c) {
    CProgram *program = e->compiler->program;
    if (program->code.count == CODE_LIMIT)
        give_up(e->compiler, e->site, "the number of instructions in the program", CODE_LIMIT);
    map_to_source(e);
    LIST_PUSH(e->compiler->build->kept, program->code, (Instruction){op, a, b, c});
    return &program->code.items[program->code.count - 1];
}

Reg new_register(Emitter *e) {
    if (e->top >= WINDOW_LIMIT)
        give_up(e->compiler, e->site, "the number of values that this expression holds at once",
                WINDOW_LIMIT / REGISTER_BYTES);
    e->top += REGISTER_BYTES;
    e->window_size = MAX(e->window_size, e->top);
    return e->top - REGISTER_BYTES;
}

Reg result_register(Emitter *e, Reg mark, Reg wanted) {
    e->top = mark;
    return wanted ? wanted : new_register(e);
}

// A frame that is too large for the stack is an error when the function is called.
Place new_frame_slot(Emitter *e, uint32_t size, uint32_t alignment) {
    const uint32_t offset = align_up(e->frame_top, MAX(alignment, 4));
    e->frame_top = MIN(offset + size, OBJECT_SIZE_LIMIT);
    e->frame_size = MAX(e->frame_size, e->frame_top);
    e->frame_alignment = MAX(e->frame_alignment, alignment);
    return place_at(FRAME_REGISTER, offset);
}

Reg emit_constant(Emitter *e, uint64_t value, Reg wanted) {
    if (!value && !wanted) return ZERO_REGISTER;
    const Reg result = result_register(e, e->top, wanted);
    emit(e, OP_CONSTANT, result, 0, 0)->constant.u64 = value;
    return result;
}

Reg emit_move(Emitter *e, const Type *type, Reg from, Reg wanted) {
    if (!wanted || wanted == from) return from;
    emit(e, is_64_bits(class_of(type)) ? OP_MOVE_64 : OP_MOVE_32, wanted, from, 0);
    return wanted;
}

Reg emit_with_constant(Emitter *e, int op, Class class, Reg a, Reg b, uint64_t constant) {
    emit(e, binary_instruction(op, class, &(bool){}) + 1, a, b, 0)->constant.u64 = constant;
    return a;
}

uint32_t add_label(Emitter *e) {
    LIST_PUSH(e->compiler->arena, e->labels, 0);
    return e->labels.count - 1;
}

void place_label(Emitter *e, uint32_t label) {
    e->labels.items[label] = next_instruction(e);
}

void emit_jump(Emitter *e, uint32_t label) {
    emit(e, OP_JUMP, 0, 0, 0)->extra = (int32_t)label;
}

void emit_test(Emitter *e, int op, Class class, Reg a, Reg b, bool when, uint32_t label) {
    bool is_negated;
    const Op test = binary_instruction(op, class, &is_negated);
    emit(e, test, when != is_negated, a, b)->extra = (int32_t)label;
}

void emit_constant_test(Emitter *e, int op, Class class, Reg a, uint64_t b, bool when,
                        uint32_t label) {
    const Reg mark = e->top;
    emit_test(e, op, class, a, is_64_bits(class) ? emit_constant(e, b, ANY_REGISTER) : 0, when,
              label);
    e->top = mark;
    if (is_64_bits(class)) return;
    Instruction *test = &e->compiler->program->code.items[next_instruction(e) - 1];
    test->op++;
    test->number = (uint32_t)b;
}

// A jump to a label that is never reached, such as one in an operand of sizeof, goes nowhere.
void resolve_jumps(Emitter *e, uint32_t first) {
    for (uint32_t i = first; i < next_instruction(e); i++) {
        Instruction *at = &e->compiler->program->code.items[i];
        if (at->op != OP_JUMP && (at->op < OP_EQ_32 || at->op > OP_GE_F64)) continue;
        const uint32_t target = e->labels.items[at->extra];
        at->extra = target ? (int32_t)(target - i) : 1;
    }
}
