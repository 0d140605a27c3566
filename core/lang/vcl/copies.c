// Rewrites a loop's body so that its turns can overlap further.
//
// Each turn writes the same registers, so a value is gone one interval after it is made. A reader
// that must come later than that is given a copy.
#include "lang/vcl/region.h"

enum { LONGEST_CHAIN = 3 };

static void add_op(Arena *arena, VclOps *ops, VclOp op) {
    op.pair = ops->count;
    LIST_PUSH(arena, *ops, op);
}

static bool writes(const VclOp *op, uint32_t variable, uint32_t fields) {
    const VclEffects effects = vcl_effects(op);
    EACH_EFFECT (effect, effects)
        if (effect->writes && effect->variable == variable && effect->fields & fields) return true;
    return false;
}

typedef struct {
    Vcl *vcl;
    VclOps ops;
    uint32_t first_copy; // of the variables
} Copier;

// A variable that holds those fields of `variable` at the end of the operations so far.
static uint32_t copy_of(Copier *c, uint32_t variable, uint32_t fields, const AsmScanner *at) {
    Vcl *vcl = c->vcl;
    VclVariable copy = vcl->variables.items[variable];
    const uint32_t dest = copy.file == VU_VF ? fields : 0;
    for (uint32_t i = c->ops.count; i-- && !writes(&c->ops.items[i], variable, VU_XYZW);) {
        VuInstruction *earlier = &c->ops.items[i].instruction;
        if (earlier->registers[1] != variable || earlier->registers[0] < c->first_copy ||
            !writes(&c->ops.items[i], earlier->registers[0], VU_XYZW))
            continue;
        earlier->dest |= dest;
        return earlier->registers[0];
    }
    if (vcl->variables.count == vcl->live_size) return variable;
    VclOp op = vcl_new_op(dest ? "move" : "iaddiu", at);
    op.instruction.dest = dest;
    op.instruction.registers[0] = vcl->variables.count;
    op.instruction.registers[1] = variable;
    copy.hint = 0;
    LIST_PUSH(vcl->arena, vcl->variables, copy);
    add_op(vcl->arena, &c->ops, op);
    return op.instruction.registers[0];
}

// The cycles for which the value must last until the reader takes it.
static int32_t least_lifetime(const VclRegion *region, const VclModulo *modulo, uint32_t reader,
                              const VclEffect *read) {
    int32_t longest = 0;
    for (uint32_t i = 0; i < reader; i++)
        EACH_EFFECT (effect, region->effects[i])
            if (effect->writes && effect->variable == read->variable &&
                effect->fields & read->fields)
                longest = MAX(longest, vcl_modulo_distance(modulo, i, reader));
    return longest;
}

VclOps vcl_with_copies(const VclRegion *region, VclModulo *modulo, uint32_t interval,
                       uint32_t play) {
    const VclBlock *block = region->block;
    Copier c = {region->vcl, .first_copy = region->vcl->variables.count};
    if (!vcl_modulo_measure(modulo, interval)) return block->ops;
    for (uint32_t i = 0; i < region->count; i++) {
        VclOp op = block->ops.items[i];
        const VclEffects effects = vcl_effects(&op);
        EACH_EFFECT (read, effects) {
            if (read->writes || read->operand < 0 || !vcl_is_local(region, read) ||
                vu_operand(op.instruction.opcode, (uint32_t)read->operand)->writes)
                continue;
            const int32_t lifetime = least_lifetime(region, modulo, i, read);
            // A copy takes this long itself.
            const int32_t copies =
                lifetime < 2 * VU_LATENCY ? 0 : (lifetime + (int32_t)play - 1) / (int32_t)interval;
            uint32_t *operand = &op.instruction.registers[read->operand];
            for (int32_t n = 0; n < MIN(copies, LONGEST_CHAIN); n++)
                *operand = copy_of(&c, *operand, read->fields, &op.at);
        }
        add_op(c.vcl->arena, &c.ops, op);
    }
    return c.ops;
}

VclOps vcl_with_plain_loads(const Vcl *vcl, const VclBlock *loop) {
    VclOps ops = {};
    for (const VclOp *op = loop->ops.items; op < loop->ops.items + loop->ops.count; op++) {
        const int32_t amount = (int32_t)vu_operand(op->instruction.opcode, 1)->step;
        VclOp load = *op, step = vcl_new_op("iaddi", &op->at);
        if (vcl_action(op) != VU_LQ || !amount || !op->instruction.registers[1]) {
            add_op(vcl->arena, &ops, load);
            continue;
        }
        load.instruction.opcode = vu_find_opcode("lq", false);
        load.instruction.immediate = MIN(amount, 0);
        step.instruction.registers[0] = step.instruction.registers[1] =
            op->instruction.registers[1];
        step.instruction.immediate = amount;
        add_op(vcl->arena, &ops, load);
        add_op(vcl->arena, &ops, step);
    }
    if (ops.count == loop->ops.count) return (VclOps){};
    vcl_fold_steps_of(&ops);
    return ops;
}
