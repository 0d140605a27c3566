#include "lang/vcl/region.h"

static uint32_t base_of(const VclOp *op) {
    return op->instruction.registers[1];
}

// The variable that the operation steps by a constant, or 0.
static uint32_t stepped_by(const VclOp *op, int32_t *amount) {
    *amount = vcl_is_step(op) ? vcl_constant(op) : vu_operand(op->instruction.opcode, 1)->step;
    return *amount || vcl_is_step(op) ? base_of(op) : 0;
}

// What is known of an integer variable at a point in the block. A root is the variable that held
// the value when the block began, or a later number for the operation that made it.
typedef struct {
    uint32_t root;
    int32_t offset;
    bool is_replaced; // by something other than a step
} Value;

static Value value_of(const Value *values, uint32_t variable) {
    return values[variable].root || values[variable].is_replaced ? values[variable]
                                                                 : (Value){variable};
}

static void follow_values(const VclRegion *region, uint32_t index, Value *values) {
    const VclOp *op = &region->ops[index];
    int32_t amount;
    const uint32_t stepped = stepped_by(op, &amount);
    EACH_EFFECT (effect, region->effects[index]) {
        if (!effect->writes) continue;
        Value value = {region->vcl->variables.count + index};
        if (effect->variable == stepped || vcl_adds_constant(op)) {
            value = value_of(values, base_of(op));
            value.offset += vcl_adds_constant(op) ? vcl_constant(op) : amount;
        }
        value.is_replaced = values[effect->variable].is_replaced || effect->variable != stepped;
        values[effect->variable] = value;
    }
}

static void find_addresses(VclRegion *region) {
    const Vcl *vcl = region->vcl;
    Value *values = NEW_ARRAY(vcl->arena, Value, vcl->variables.count);
    for (uint32_t i = 0; i < region->count; i++) {
        const VclOp *op = &region->ops[i];
        if (vu_address_operand(op->instruction.opcode) >= 0) {
            const Value base = value_of(values, base_of(op));
            region->addresses[i] =
                (VclAddress){true, base.root,
                             base.offset + op->instruction.immediate +
                                 MIN(vu_operand(op->instruction.opcode, 1)->step, 0)};
        }
        follow_values(region, i, values);
    }
    for (uint32_t i = 0; i < region->count; i++) {
        VclAddress *address = &region->addresses[i];
        if (!address->is_access || address->root >= vcl->variables.count) continue;
        const Value at_end = value_of(values, address->root);
        address->has_stride = at_end.root == address->root;
        address->stride = at_end.offset;
        address->is_flexible =
            vcl_has_offset(&region->ops[i]) && !values[base_of(&region->ops[i])].is_replaced;
    }
}

static bool are_kin(const VclRegion *region, uint32_t a, uint32_t b) {
    const VclOp *first = &region->ops[a], *second = &region->ops[b];
    const VclVariable *variables = region->vcl->variables.items;
    return region->addresses[a].root == region->addresses[b].root ||
           variables[base_of(first)].source == variables[base_of(second)].source ||
           (first->tag.length && str_equal_any_case(first->tag, second->tag));
}

// Accesses are of one family if they share a pointer's name or value, or a tag.
static void find_families(VclRegion *region) {
    VclAddress *addresses = region->addresses;
    for (uint32_t b = 0; b < region->count; b++) {
        if (!addresses[b].is_access) continue;
        addresses[b].family = b + 1;
        for (uint32_t a = 0; a < b; a++) {
            const uint32_t joined = addresses[a].family;
            if (!joined || joined == b + 1 || !are_kin(region, a, b)) continue;
            for (uint32_t i = 0; i < b; i++)
                if (addresses[i].family == joined) addresses[i].family = b + 1;
        }
    }
}

// MAX of a value with itself is a MOVE for the upper half.
static void balance_halves(VclRegion *region) {
    int32_t excess = 0;
    for (uint32_t i = 0; i < region->count; i++) excess += vcl_is_upper(&region->ops[i]) ? -1 : 1;
    for (uint32_t i = 0; i < region->count && excess > 1; i++) {
        VuInstruction *instruction = &region->ops[i].instruction;
        if (vu_action(instruction) != VU_MOVE) continue;
        instruction->opcode = vu_find_opcode("max", true);
        instruction->registers[2] = instruction->registers[1];
        excess -= 2;
    }
}

static bool is_unread_flag(const VclOp *writer, uint32_t variable) {
    return variable >= VAR_MAC && variable < FIRST_ALIAS &&
           !(writer->live_flags & VAR_BIT(variable));
}

// Variable 0 has no effects, so its bit stands for data memory.
static VclFootprint footprint_of(const VclOp *op, const VclEffects *effects) {
    const bool orders_memory = vu_is_store(vcl_action(op)) || vcl_action(op) == VU_XGKICK;
    VclFootprint footprint = {vu_address_operand(op->instruction.opcode) >= 0, orders_memory,
                              orders_memory};
    EACH_EFFECT (effect, *effects) {
        const uint64_t bit = VAR_BIT(effect->variable % 64);
        *(effect->writes ? &footprint.written : &footprint.read) |= bit;
        if (effect->writes && !is_unread_flag(op, effect->variable)) footprint.kept |= bit;
    }
    return footprint;
}

VclRegion vcl_region(Vcl *vcl, const VclBlock *block, bool trusts) {
    const uint32_t count = block->ops.count;
    VclRegion region = {vcl,
                        block,
                        count,
                        NEW_ARRAY(vcl->arena, VclOp, count),
                        NEW_ARRAY(vcl->arena, VclEffects, count),
                        NEW_ARRAY(vcl->arena, VclAddress, count),
                        NEW_ARRAY(vcl->arena, VclFootprint, count)};
    for (uint32_t i = 0; i < count; i++) region.ops[i] = block->ops.items[i];
    balance_halves(&region);
    for (uint32_t i = 0; i < count; i++) {
        region.effects[i] = vcl_effects(&region.ops[i]);
        region.footprints[i] = footprint_of(&region.ops[i], &region.effects[i]);
    }
    find_addresses(&region);
    if (trusts) find_families(&region);
    return region;
}

bool vcl_may_overlap(const VclRegion *region, uint32_t a, uint32_t b, uint32_t turns) {
    const VclOp *first = &region->ops[a], *second = &region->ops[b];
    const VclAddress *x = &region->addresses[a], *y = &region->addresses[b];
    if (!x->is_access || !y->is_access || x->family != y->family ||
        !(first->instruction.dest & second->instruction.dest) ||
        !(vu_is_store(vcl_action(first)) || vu_is_store(vcl_action(second))))
        return false;
    if (x->root != y->root || (turns && !x->has_stride)) return true;
    return (x->offset - y->offset - (int32_t)turns * x->stride) % VU_QUADWORDS == 0;
}

int32_t vcl_latency(const VclOp *writer, const VclOp *reader, uint32_t variable) {
    const VuAction reading = reader ? vcl_action(reader) : VU_NOP;
    if (variable == VAR_R || variable == VAR_ACC) return 1;
    // These shift or gather in the order of issue.
    if ((variable == VAR_CLIP && reading == VU_CLIP) ||
        (variable == VAR_STICKY && vu_sets_flags(reading)))
        return 1;
    if (variable == VAR_MAC || variable == VAR_STICKY) return VU_LATENCY;
    if (variable == vu_late_integer(&writer->instruction))
        return vu_is_conditional(reading) ? 2 : 1;
    return writer->instruction.opcode->latency;
}

int32_t vcl_busy_cycles(const VclOp *op) {
    return op->instruction.opcode->latency - vu_uses_efu(vcl_action(op));
}

static int32_t order_of_effects(const VclRegion *region, const VclOp *a, const VclEffect *first,
                                const VclOp *b, const VclEffect *second) {
    const uint32_t variable = first->variable;
    if (first->writes && !second->writes) return vcl_latency(a, b, variable);
    const bool lands_late = variable >= VAR_Q && variable <= VAR_MAC;
    if (!first->writes)
        return region->is_exact && lands_late && vcl_action(a) != VU_CLIP
                   ? 1 - vcl_latency(b, nullptr, variable)
                   : 0;
    if (variable == VAR_Q || variable == VAR_P) return vcl_busy_cycles(a);
    // Flags that nobody reads may be set in any order.
    if (is_unread_flag(b, variable)) return VCL_UNORDERED;
    return vcl_action(a) == VU_ILW ? VU_LATENCY : 1;
}

static bool must_follow_kick(const VclOp *a, const VclOp *b) {
    return vcl_action(a) == VU_XGKICK && (vcl_action(b) == VU_XGKICK || vu_is_store(vcl_action(b)));
}

static bool is_ignored(const VclRegion *region, uint32_t index, const VclEffect *effect) {
    if (effect->variable < FIRST_ALIAS && region->unordered & VAR_BIT(effect->variable))
        return true;
    return effect->operand == 1 && region->addresses[index].is_flexible;
}

int32_t vcl_order(const VclRegion *region, uint32_t a, uint32_t b, uint32_t turns) {
    const VclFootprint *before = &region->footprints[a], *after = &region->footprints[b];
    if (!(before->written & (after->read | after->kept)) && !(before->read & after->written))
        return VCL_UNORDERED;
    const VclOp *first = &region->ops[a], *second = &region->ops[b];
    int32_t cycles = VCL_UNORDERED;
    if (vcl_may_overlap(region, a, b, turns) || must_follow_kick(first, second) ||
        must_follow_kick(second, first))
        cycles = 1;
    EACH_EFFECT (x, region->effects[a])
        EACH_EFFECT (y, region->effects[b])
            if (x->variable == y->variable && x->fields & y->fields && (x->writes || y->writes) &&
                !is_ignored(region, a, x) && !is_ignored(region, b, y) &&
                !(turns && region->has_copies_to_spare && !x->writes && vcl_is_local(region, x)))
                cycles = MAX(cycles, order_of_effects(region, first, x, second, y));
    return cycles;
}

VclOp vcl_take(const VclRegion *region, uint32_t index, uint32_t turn, int32_t *stepped) {
    VclOp op = region->ops[index];
    const VclAddress *address = &region->addresses[index];
    int32_t amount;
    const uint32_t pointer = stepped_by(&op, &amount);
    if (pointer) stepped[pointer] += amount;
    if (address->is_flexible)
        vcl_set_offset(&op,
                       address->offset + (int32_t)turn * address->stride - stepped[base_of(&op)]);
    return op;
}
