// The code generator: one pass from a function's tree to instructions.
//
// Temporaries are a stack of registers. A value is made in the register that is `wanted`, or in any
// if that is ANY_REGISTER; only its last step writes there, so `x = f(x)` needs no copy.
#pragma once

#include "lang/c/compiler.h"

typedef uint32_t Reg;

// No value is ever wanted in the frame pointer.
enum { ANY_REGISTER = FRAME_REGISTER, WINDOW_LIMIT = WINDOW_BYTES - 1024 };

typedef struct {
    Compiler *compiler;
    Object *function;
    Site site;          // of the instructions that are being added
    Position statement; // the last that was marked
    Reg top, window_size, variadic;
    Reg old, operand; // of the innermost update
    uint32_t frame_top, frame_size, frame_alignment;
    LIST(uint32_t) labels; // the instruction at each
} Emitter;

// The address base + index * scale + offset.
typedef struct {
    Reg base, index;
    uint32_t scale, offset;
} Place;

static inline bool in_memory(const Type *type) {
    return class_of(type) == CLASS_MEMORY;
}

static inline bool is_in_register(const Node *node) {
    return node->kind == NODE_VARIABLE && node->object->is_local &&
           node->object->home == HOME_REGISTER;
}

static inline Place place_at(Reg base, uint32_t offset) {
    return (Place){base, ZERO_REGISTER, 0, offset};
}

// ---- emit_code.c

static inline uint32_t next_instruction(const Emitter *e) {
    return e->compiler->program->code.count;
}

// The result is for setting the remaining fields, and lasts until the next is added.
Instruction *emit(Emitter *e, Op op, Reg a, Reg b, Reg c);
Reg new_register(Emitter *e);
// Frees the temporaries from `mark` up, and gives the register for a result.
Reg result_register(Emitter *e, Reg mark, Reg wanted);
Place new_frame_slot(Emitter *e, uint32_t size, uint32_t alignment);
Reg emit_constant(Emitter *e, uint64_t value, Reg wanted);
// Does nothing for ANY_REGISTER.
Reg emit_move(Emitter *e, const Type *type, Reg from, Reg wanted);
Reg emit_with_constant(Emitter *e, int op, Class class, Reg a, Reg b, uint64_t constant);

uint32_t add_label(Emitter *e);
void place_label(Emitter *e, uint32_t label);
void emit_jump(Emitter *e, uint32_t label);
// These jump if the comparison's result is `when`.
void emit_test(Emitter *e, int op, Class class, Reg a, Reg b, bool when, uint32_t label);
void emit_constant_test(Emitter *e, int op, Class class, Reg a, uint64_t b, bool when,
                        uint32_t label);
// Turns the labels in the jumps from `first` on into distances.
void resolve_jumps(Emitter *e, uint32_t first);

// ---- emit_memory.c

// Passes over casts that change no bits.
const Node *skip_idle_casts(const Node *node);
// Whether the node is a number or a static address, which this then gives.
bool known_value(Emitter *e, const Node *node, uint64_t *value);
// Where a pointer points.
Place emit_pointer(Emitter *e, const Node *node);
// Where an lvalue, or a value that is in memory, lies.
Place emit_location(Emitter *e, const Node *node);
Reg emit_address(Emitter *e, Place place, Reg mark, Reg wanted);
// `field` may be nullptr. Loading what stays in memory gives its address.
Reg emit_load(Emitter *e, Place place, const Type *type, const Member *field, Reg mark, Reg wanted);
void emit_store(Emitter *e, Place place, const Type *type, const Member *field, Reg value);
// Copies a value that is in memory to a new slot of the frame.
Reg emit_copy(Emitter *e, const Type *type, Reg address, Reg mark, Reg wanted);
Reg emit_assignment(Emitter *e, const Node *node, bool is_used, Reg wanted);
Reg emit_update(Emitter *e, const Node *node, bool is_used, Reg wanted);

// ---- emit_expression.c, emit_call.c and emit_statement.c

Reg emit_value(Emitter *e, const Node *node, Reg wanted);
void emit_effects(Emitter *e, const Node *node);
void emit_branch(Emitter *e, const Node *node, bool when, uint32_t label);
Reg emit_call(Emitter *e, const Node *node, Reg wanted);
Reg emit_block(Emitter *e, const Node *block, Reg wanted);
