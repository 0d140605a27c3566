// Spends fewer instructions on stepping pointers.
#include "lang/vcl/ir.h"

static uint32_t result_of(const VclOp *op) {
    return op->instruction.registers[0];
}

typedef enum { UNTOUCHED, AS_BASE, OTHERWISE } Use;

static Use use_of(const VclOp *op, uint32_t variable) {
    const VclEffects effects = vcl_effects(op);
    Use use = UNTOUCHED;
    EACH_EFFECT (effect, effects)
        if (effect->variable == variable)
            use = MAX(use, effect->operand == 1 && vcl_has_offset(op) ? AS_BASE : OTHERWISE);
    return use;
}

static void remove_op(VclOps *ops, uint32_t index) {
    memmove(ops->items + index, ops->items + index + 1, (--ops->count - index) * sizeof(VclOp));
}

// Folds a step into the last addition of a constant to the same variable, if only loads and stores
// have used the variable between the two.
static bool fold_step(VclOps *ops, uint32_t index) {
    const VclOp *step = &ops->items[index];
    const uint32_t variable = result_of(step);
    uint32_t first = index;
    while (first && use_of(&ops->items[first - 1], variable) != OTHERWISE) first--;
    VclOp *earlier = first ? &ops->items[first - 1] : nullptr;
    if (!earlier || !vcl_adds_constant(earlier) || result_of(earlier) != variable) return false;
    VuInstruction merged = earlier->instruction;
    if (!vu_choose_integer_add(&merged, (uint16_t)(vcl_constant(earlier) + vcl_constant(step))))
        return false;
    earlier->instruction = merged;
    for (VclOp *op = earlier + 1; op < step; op++)
        if (use_of(op, variable) == AS_BASE)
            vcl_set_offset(op, op->instruction.immediate - vcl_constant(step));
    remove_op(ops, index);
    return true;
}

void vcl_fold_steps_of(VclOps *ops) {
    for (uint32_t i = 0; i < ops->count;)
        if (!vcl_is_step(&ops->items[i]) || !fold_step(ops, i)) i++;
}

void vcl_fold_steps(Vcl *vcl) {
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        if (!vcl->blocks.items[b].is_raw) vcl_fold_steps_of(&vcl->blocks.items[b].ops);
}

// A variable that one line sets to a constant more than another, and one line of a loop steps.
typedef struct {
    const VclOp *start, *step;
    const VclBlock *start_block;
    bool is_only_base; // nothing uses it but that loop's loads and stores
} Pointer;

static bool find_pointer(const Vcl *vcl, const VclBlock *loop, const VclOp *step,
                         Pointer *pointer) {
    const uint32_t variable = result_of(step);
    *pointer = (Pointer){.step = step, .is_only_base = true};
    if (!vcl_is_step(step) || variable < FIRST_ALIAS) return false;
    for (const VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++)
        for (uint32_t i = 0; i < block->ops.count; i++) {
            const VclOp *op = &block->ops.items[i];
            const VclEffects effects = vcl_effects(op);
            EACH_EFFECT (effect, effects) {
                if (effect->variable != variable || op == step) continue;
                if (!effect->writes)
                    pointer->is_only_base &= block == loop && use_of(op, variable) == AS_BASE;
                else if (pointer->start || block == loop || !vcl_adds_constant(op) ||
                         vcl_is_step(op))
                    return false;
                else pointer->start = op, pointer->start_block = block;
            }
        }
    return pointer->start != nullptr;
}

// Whether the two always differ by the same amount when a turn of the loop begins.
static bool move_together(const Pointer *a, const Pointer *b) {
    const uint32_t origin = a->start->instruction.registers[1];
    if (a->start_block != b->start_block || origin != b->start->instruction.registers[1] ||
        vcl_constant(a->step) != vcl_constant(b->step))
        return false;
    for (const VclOp *op = MIN(a->start, b->start); op < MAX(a->start, b->start); op++) {
        const VclEffects effects = vcl_effects(op);
        EACH_EFFECT (effect, effects)
            if (effect->writes && effect->variable == origin) return false;
    }
    return true;
}

static void replace_pointer(VclBlock *loop, const Pointer *gone, const Pointer *kept) {
    const int32_t stride = vcl_constant(kept->step),
                  apart = vcl_constant(gone->start) - vcl_constant(kept->start);
    for (VclOp *op = loop->ops.items; op < loop->ops.items + loop->ops.count; op++) {
        if (use_of(op, result_of(gone->step)) != AS_BASE) continue;
        vcl_set_offset(op, op->instruction.immediate + apart +
                               stride * ((op > gone->step) - (op > kept->step)));
        op->instruction.registers[1] = result_of(kept->step);
    }
}

// The step of a pointer that has been replaced is left for vcl_prune.
static void merge_in_loop(Vcl *vcl, VclBlock *loop) {
    enum { POINTER_LIMIT = 8 };
    Pointer pointers[POINTER_LIMIT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < loop->ops.count && count < POINTER_LIMIT; i++)
        count += find_pointer(vcl, loop, &loop->ops.items[i], &pointers[count]);
    for (Pointer *gone = pointers; gone < pointers + count; gone++)
        for (const Pointer *kept = pointers;
             gone->is_only_base && gone->step && kept < pointers + count; kept++) {
            if (kept == gone || !kept->step || !move_together(gone, kept)) continue;
            replace_pointer(loop, gone, kept);
            gone->step = nullptr;
        }
}

void vcl_merge_pointers(Vcl *vcl) {
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        if (vcl_is_simple_loop(vcl, b)) merge_in_loop(vcl, &vcl->blocks.items[b]);
}
