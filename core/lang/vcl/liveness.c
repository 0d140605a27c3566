// What each operation reads and writes, and which fields of which variables are still needed where.
#include "lang/vcl/ir.h"

enum { MAC_IN_STATUS = 0x00f, STICKY_IN_STATUS = 0x3c0, DIVIDE_IN_STATUS = 0xc30, CLIP_BITS = 6 };

static void add(VclEffects *effects, uint32_t variable, uint32_t fields, int32_t operand,
                bool writes) {
    if (variable && fields)
        effects->items[effects->count++] = (VclEffect){variable, fields, operand, writes};
}

static void add_operands(VclEffects *effects, const VuInstruction *instruction, bool writes) {
    static const uint8_t specials[VU_FILES] = {
        [VU_ACC] = VAR_ACC, [VU_I] = VAR_I, [VU_Q] = VAR_Q, [VU_P] = VAR_P, [VU_R] = VAR_R};
    for (uint32_t i = 0; i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(instruction->opcode, i);
        if (!(writes ? info->writes : info->reads)) continue;
        const bool has_fields = info->file == VU_VF || info->file == VU_ACC;
        const uint32_t fields = has_fields ? vu_operand_fields(instruction, i) : VU_XYZW;
        if (specials[info->file]) add(effects, specials[info->file], fields, -1, writes);
        else add(effects, instruction->registers[i], fields, (int32_t)i, writes);
    }
}

// The bits of a flag register on which the result depends.
static uint32_t bits_tested(const VuInstruction *instruction) {
    switch (vu_action(instruction)) {
    case VU_FLAGS_AND:
    case VU_FCAND: return (uint32_t)instruction->immediate;
    case VU_FLAGS_OR:
    case VU_FCOR: return ~(uint32_t)instruction->immediate;
    case VU_FCGET: return 0xfff;
    default: return ~0U;
    }
}

static void add_unnamed_reads(VclEffects *effects, const VclOp *op) {
    const VuInstruction *instruction = &op->instruction;
    const VuFile file = instruction->opcode->also_reads;
    if (file == VU_ACC) add(effects, VAR_ACC, instruction->dest, -1, false);
    if (file == VU_R) add(effects, VAR_R, VU_XYZW, -1, false);
    if (file == VU_MAC) add(effects, VAR_MAC, VU_XYZW, -1, false);
    if (file == VU_STATUS) {
        const uint32_t tested = bits_tested(instruction);
        add(effects, VAR_MAC, tested & MAC_IN_STATUS ? VU_XYZW : 0, -1, false);
        add(effects, VAR_STICKY, tested & STICKY_IN_STATUS ? VU_XYZW : 0, -1, false);
        add(effects, VAR_DIVIDE, tested & DIVIDE_IN_STATUS ? VU_XYZW : 0, -1, false);
    }
    if (file == VU_CLIP_FLAGS) {
        uint32_t groups = 0;
        for (uint32_t i = 0; i < 4; i++)
            groups |= (bit_field(bits_tested(instruction), CLIP_BITS * i, CLIP_BITS) != 0) << i;
        add(effects, VAR_CLIP, vcl_action(op) == VU_CLIP ? op->live_clip >> 1 : groups, -1, false);
    }
    // Sticky flags gather, so whoever needs them needs the older ones too.
    if (op->live_flags & VAR_BIT(VAR_STICKY) && vcl_action(op) != VU_FSSET)
        add(effects, VAR_STICKY, VU_XYZW, -1, false);
    if (op->live_flags & VAR_BIT(VAR_DIVIDE)) add(effects, VAR_DIVIDE, VU_XYZW, -1, false);
}

static uint64_t unnamed_writes(VuAction action) {
    if (vu_sets_flags(action)) return VAR_BIT(VAR_MAC) | VAR_BIT(VAR_STICKY);
    if (vu_uses_divider(action) && action != VU_WAITQ) return VAR_BIT(VAR_DIVIDE);
    if (action == VU_FSSET) return VAR_BIT(VAR_STICKY) | VAR_BIT(VAR_DIVIDE);
    if (action == VU_CLIP || action == VU_FCSET) return VAR_BIT(VAR_CLIP);
    return action == VU_LOI ? VAR_BIT(VAR_I) : action == VU_RNEXT ? VAR_BIT(VAR_R) : 0;
}

VclEffects vcl_effects(const VclOp *op) {
    VclEffects effects;
    effects.count = 0;
    add_operands(&effects, &op->instruction, false);
    add_unnamed_reads(&effects, op);
    add_operands(&effects, &op->instruction, true);
    for (uint64_t rest = unnamed_writes(vcl_action(op)); rest; rest &= rest - 1)
        add(&effects, (uint32_t)__builtin_ctzll(rest), VU_XYZW, -1, true);
    return effects;
}

uint32_t vcl_step_back(const VclOps *ops, uint32_t end, uint8_t *live) {
    const bool is_shared = end > 1 && ops->items[end - 2].pair == ops->items[end - 1].pair;
    const uint32_t first = end - 1 - is_shared;
    VclEffects effects[2];
    for (uint32_t i = first; i < end; i++) {
        effects[i - first] = vcl_effects(&ops->items[i]);
        // In a raw block, the value before a write that lands late may still be read.
        EACH_EFFECT (effect, effects[i - first])
            if (effect->writes && !(ops->items[i].is_raw && effect->variable >= VAR_Q &&
                                    effect->variable < FIRST_ALIAS))
                live[effect->variable] &= ~effect->fields;
    }
    for (uint32_t i = first; i < end; i++)
        EACH_EFFECT (effect, effects[i - first])
            if (!effect->writes) live[effect->variable] |= effect->fields;
    return first;
}

static void note_live_flags(VclOp *op, const uint8_t *live) {
    op->live_flags = 0;
    op->live_clip = live[VAR_CLIP];
    for (uint32_t variable = VAR_MAC; variable < FIRST_ALIAS; variable++)
        if (live[variable]) op->live_flags |= unnamed_writes(vcl_action(op)) & VAR_BIT(variable);
}

// Narrows the operation to the fields that are used. False if nothing of it is.
static bool trim(VclOp *op, const uint8_t *live) {
    VuInstruction *instruction = &op->instruction;
    const VuAction action = vcl_action(op);
    if (op->is_raw || vu_is_store(action) || vu_is_branch(action) || action == VU_XGKICK)
        return true;
    const VclEffects effects = vcl_effects(op);
    uint32_t used_fields = 0;
    bool is_used = false;
    EACH_EFFECT (effect, effects) {
        if (!effect->writes) continue;
        is_used |= (live[effect->variable] & effect->fields) != 0;
        if (effect->operand == 0 || effect->variable == VAR_ACC)
            used_fields = live[effect->variable] & effect->fields;
    }
    if (!op->live_flags && used_fields && instruction->opcode->dest == VU_ANY_DEST)
        instruction->dest = used_fields;
    if (vu_sets_flags(action) && !used_fields) instruction->registers[0] = 0;
    return is_used;
}

typedef enum { KEEP_ALL, SKIP_UNUSED, DELETE_UNUSED } Treatment;

static void walk_back(VclOps *ops, uint8_t *live, Treatment treatment) {
    uint32_t kept = ops->count;
    for (uint32_t end = ops->count; end;) {
        VclOp *op = &ops->items[end - 1];
        const bool is_shared = end > 1 && op[-1].pair == op->pair;
        note_live_flags(op, live);
        if (is_shared) note_live_flags(op - 1, live);
        if (treatment == KEEP_ALL || op->is_raw) {
            end = kept = vcl_step_back(ops, end, live);
            continue;
        }
        VclOp trimmed = *op;
        end--;
        if (!trim(&trimmed, live)) continue;
        vcl_step_back(&(VclOps){&trimmed, 1}, 1, live);
        if (treatment == DELETE_UNUSED) ops->items[--kept] = trimmed;
    }
    if (treatment != DELETE_UNUSED || !kept) return;
    ops->items += kept;
    ops->count -= kept;
    ops->capacity -= kept;
}

static void clear_sets(Vcl *vcl) {
    const uint32_t size = (vcl->variables.count + VCL_COPY_LIMIT + 15) & ~15U;
    for (VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++) {
        block->live_in = arena_alloc(vcl->arena, size);
        block->live_out = arena_alloc(vcl->arena, size);
    }
    vcl->live_size = size;
}

// Registers last from frame to frame, so one that is read at the start is needed at an exit.
static uint64_t carried_over(const Vcl *vcl) {
    uint64_t carried = 0;
    for (uint32_t variable = 1; variable < FIRST_ALIAS; variable++)
        if (vcl->blocks.items[0].live_in[variable]) carried |= VAR_BIT(variable);
    return carried & ~vcl->inputs &
           (VAR_BIT(VAR_ACC) - 1 + VAR_BIT(VAR_R) + VAR_BIT(VAR_STICKY) + VAR_BIT(VAR_DIVIDE));
}

static void gather_live_out(const Vcl *vcl, VclBlock *block) {
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const uint8_t *next = vcl->blocks.items[block->successors.items[i]].live_in;
        for (uint32_t at = 0; at < vcl->live_size; at += sizeof(u8x16))
            STORE_VECTOR(block->live_out + at,
                         load_vector(block->live_out + at) | load_vector(next + at));
    }
    if (block->stop == VCL_EXITS) block->live_at_stop |= carried_over(vcl);
    for (uint64_t rest = block->live_at_stop; rest; rest &= rest - 1)
        block->live_out[__builtin_ctzll(rest)] = VU_XYZW;
}

static void solve(Vcl *vcl, Treatment treatment) {
    clear_sets(vcl);
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    // When each block was last worked out, and when its result last changed.
    uint32_t *seen = NEW_ARRAY(vcl->arena, uint32_t, vcl->blocks.count), now = 0;
    uint32_t *changed = NEW_ARRAY(vcl->arena, uint32_t, vcl->blocks.count);
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        for (uint32_t b = vcl->blocks.count; b--;) {
            VclBlock *block = &vcl->blocks.items[b];
            bool is_stale = !seen[b] || (block->stop && changed[0] >= seen[b]);
            for (uint32_t i = 0; i < block->successors.count; i++)
                is_stale |= changed[block->successors.items[i]] >= seen[b];
            if (!is_stale) continue;
            seen[b] = ++now;
            gather_live_out(vcl, block);
            walk_back(&block->ops, memcpy(live, block->live_out, vcl->live_size), treatment);
            if (!memcmp(live, block->live_in, vcl->live_size)) continue;
            memcpy(block->live_in, live, vcl->live_size);
            changed[b] = now;
            is_settled = false;
        }
    }
}

void vcl_find_liveness(Vcl *vcl) {
    solve(vcl, KEEP_ALL);
}

void vcl_prune(Vcl *vcl) {
    solve(vcl, SKIP_UNUSED);
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    for (VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++)
        walk_back(&block->ops, memcpy(live, block->live_out, vcl->live_size), DELETE_UNUSED);
}
