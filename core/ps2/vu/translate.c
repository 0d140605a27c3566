// Turns the pairs that follow a place into a block. A block runs on through branches that are not
// taken and through forward jumps. A taken branch leaves it, for a block that starts with the delay
// slot, so a branch in a delay slot needs no rule of its own.
#include "ps2/vu/chip.h"

// `setters` is how many of the block's flag setters come before it.
typedef struct {
    VuOp *op;
    uint32_t setters;
} FlagReader;

typedef struct {
    Vu *vu;
    VuPlace place;
    uint32_t pc, cycle;
    bool in_delay_slot, has_left;
    // Flags are dead unless a reader or an exit revives them.
    VuOp *flag_setters[2 * BLOCK_PAIRS];
    FlagReader flag_readers[BLOCK_PAIRS];
    uint32_t flag_setter_count, flag_reader_count;
} Translator;

#define OFFSET(member) ((uint16_t)offsetof(VuState, member))

static uint16_t vf_slot(uint32_t slot) {
    return OFFSET(vf) + slot * sizeof(u32x4);
}

static uint16_t vi_slot(uint32_t slot) {
    return OFFSET(vi) + slot * sizeof(uint32_t);
}

static uint16_t source(const VuInstruction *half, uint32_t operand) {
    const uint32_t number = half->registers[operand];
    switch (vu_operand(half->opcode, operand)->file) {
    case VU_VF: return vf_slot(number) + half->fields[operand] * sizeof(uint32_t);
    case VU_I: return OFFSET(i);
    case VU_Q: return OFFSET(q);
    case VU_P: return OFFSET(p);
    default: return vi_slot(number);
    }
}

static uint16_t target(const VuInstruction *half, uint32_t operand) {
    const uint32_t number = half->registers[operand];
    switch (vu_operand(half->opcode, operand)->file) {
    case VU_VF: return vf_slot(number ? number : VF_SINK);
    case VU_ACC: return vf_slot(VF_ACC);
    default: return vi_slot(number ? number : VI_SINK);
    }
}

static VuOp *emit(Translator *t, VuOp op) {
    VuBlocks *cache = &t->vu->cache;
    op.pc = t->pc;
    op.cycle = t->cycle;
    cache->ops[cache->op_count] = op;
    return &cache->ops[cache->op_count++];
}

// Most instructions have the result first, and then the sources.
static VuOp plain_op(const VuInstruction *half, VuOpKind kind) {
    return (VuOp){kind,
                  half->dest * sizeof(u32x4),
                  target(half, 0),
                  source(half, 1),
                  source(half, 2),
                  half->immediate};
}

static void note(Translator *t, VuNote kind, uint32_t detail, bool is_upper) {
    if (t->vu->expected.is_hand_timed)
        emit(t, (VuOp){OP_NOTE, .d = kind, .t = is_upper, .immediate = (int32_t)detail});
}

// The setter that `newer` others follow, if it is in this block.
static VuOp *flag_setter(const Translator *t, uint32_t setters, uint32_t newer) {
    VuOp *setter = newer < setters ? t->flag_setters[setters - 1 - newer] : nullptr;
    return setter && setter->kind != OP_FSSET ? setter : nullptr;
}

static void revive_flags(Translator *t, uint32_t newer) {
    VuOp *setter = flag_setter(t, t->flag_setter_count, newer);
    if (setter) setter->immediate = NEVER_A_FLAG;
}

// Dead flags stay out of the history, so a reader has fewer steps to go back.
static void skip_dead_flags(const Translator *t, FlagReader reader) {
    for (uint32_t newer = reader.op->s; newer--;) {
        const VuOp *setter = flag_setter(t, reader.setters, newer);
        if (setter && setter->immediate != NEVER_A_FLAG) reader.op->s--;
    }
}

static void emit_exit(Translator *t, VuOp op, VuPlace place) {
    VuBlocks *cache = &t->vu->cache;
    if (t->flag_setter_count && (op.kind == OP_JR || vu_flags_matter_at(t->vu, &place))) {
        const uint32_t in_flight = cache->reads_flags ? vu_flags_in_flight(&place.pipeline) : 0;
        for (uint32_t newer = 0; newer <= in_flight; newer++) revive_flags(t, newer);
    }
    op.d = cache->place_count;
    cache->places[cache->place_count++] = place;
    emit(t, op);
}

static void land(Translator *t, VuLanded landed) {
    if (landed.files & 1 << VU_Q) emit(t, (VuOp){OP_LAND_Q});
    if (landed.files & 1 << VU_P) emit(t, (VuOp){OP_LAND_P});
    if (landed.fsset) emit(t, (VuOp){OP_LAND_FSSET, .immediate = (int32_t)landed.fsset});
    if (t->vu->expected.is_hand_timed) t->place.landed |= landed.files;
}

static void wait_cycles(Translator *t, uint32_t cycles) {
    for (uint32_t i = 0; i < cycles; i++) land(t, vu_pipeline_wait(&t->place.pipeline));
}

// The longest that anything is in flight.
static uint32_t cycles_to_drain(const VuPipeline *pipeline) {
    return MAX(VU_LATENCY, MAX(pipeline->q_wait, pipeline->p_wait));
}

// Programs load ACC by adding a zero of VF00, and add to it by multiplying with VF00's one.
static VuOpKind simplest_kind(const VuOp *op) {
    const uint16_t one = vf_slot(0) + 3 * sizeof(uint32_t);
    if (op->t == one && op->kind == OP_MUL_ONE) return OP_MUL_UNIT;
    if (op->t == one && op->kind == OP_MADD_ONE) return OP_MADD_UNIT;
    const bool skips_w = !(op->lanes / sizeof(u32x4) & VU_W);
    if (op->t < one && (op->kind == OP_ADD_ONE || (op->kind == OP_ADD && skips_w)))
        return OP_ADD_ZERO;
    return op->kind;
}

static void translate_upper(Translator *t, const VuInstruction *half) {
    static const uint8_t kinds[] = {
        [VU_ADD] = OP_ADD,   [VU_SUB] = OP_SUB,       [VU_MUL] = OP_MUL,       [VU_MADD] = OP_MADD,
        [VU_MSUB] = OP_MSUB, [VU_OPMULA] = OP_OPMULA, [VU_OPMSUB] = OP_OPMSUB, [VU_MAX] = OP_MAX,
        [VU_MINI] = OP_MINI, [VU_ABS] = OP_ABS,       [VU_ITOF] = OP_ITOF,     [VU_FTOI] = OP_FTOI,
        [VU_CLIP] = OP_CLIP,
    };
    const VuAction action = vu_action(half);
    if (action == VU_NOP) return;
    VuOp *op = emit(t, plain_op(half, kinds[action]));
    const uint32_t scale = vu_fraction_bits(half->opcode) << 23, one = float_to_bits(1);
    if (action <= VU_MINI && half->opcode->operands[2] != VU_FT) op->kind++;
    op->kind = simplest_kind(op);
    if (action == VU_ITOF) op->immediate = (int32_t)(one - scale);
    if (action == VU_FTOI) op->immediate = (int32_t)(one + scale);
    if (action == VU_CLIP) op->t = op->s, op->s = source(half, 0);
    if (!vu_sets_flags(action)) return;
    op->immediate = t->vu->cache.is_stepping ? NEVER_A_FLAG : STICKY_ZERO_AND_SIGN;
    t->flag_setters[t->flag_setter_count++] = op;
}

static void translate_access(Translator *t, const VuInstruction *half, uint16_t result) {
    const VuAction action = vu_action(half);
    const int32_t step = (int32_t)vu_operand(half->opcode, 1)->step;
    VuOp op = {.lanes = half->dest * sizeof(u32x4),
               .d = result,
               .s = source(half, 0),
               .t = source(half, 1),
               .immediate = half->immediate + MIN(step, 0)};
    const VuPromise *promises = t->vu->expected.promises;
    if (promises && promises[t->pc].base)
        emit(t, (VuOp){OP_CHECK_PROMISE, op.lanes, vu_is_store(action), 0, op.t, op.immediate});
    if (action == VU_LQ) op.kind = half->dest == VU_XYZW ? OP_LQ_ALL : OP_LQ;
    else if (action == VU_SQ) op.kind = half->dest == VU_XYZW ? OP_SQ_ALL : OP_SQ;
    else op.kind = action == VU_ILW ? OP_ILW : OP_ISW;
    if (action == VU_ILW) op.s = (__builtin_clz(half->dest | VU_W) - 28) * sizeof(uint32_t);
    emit(t, op);
    if (step) emit(t, (VuOp){OP_IADDI, .d = target(half, 1), .s = op.t, .immediate = step});
}

static void translate_flag_test(Translator *t, const VuInstruction *half, VuOpKind test) {
    const bool of_mac = half->opcode->also_reads == VU_MAC;
    const uint16_t flags = vi_slot(VI_SPARE), constant = vi_slot(VI_SECOND_SPARE);
    const uint32_t in_flight = vu_flags_in_flight(&t->place.pipeline);
    revive_flags(t, in_flight);
    VuOp *read = emit(t, (VuOp){of_mac ? OP_READ_MAC : OP_READ_STATUS, .d = flags, .s = in_flight});
    t->flag_readers[t->flag_reader_count++] = (FlagReader){read, t->flag_setter_count};
    if (!of_mac) emit(t, (VuOp){OP_SET, .d = constant, .immediate = half->immediate});
    emit(t,
         (VuOp){test, .d = target(half, 0), .s = flags, .t = of_mac ? source(half, 1) : constant});
}

static VuOpKind plain_kind(VuAction action) {
    static const uint8_t kinds[VU_XGKICK + 1] = {
        [VU_MOVE] = OP_MOVE,   [VU_MR32] = OP_MR32,   [VU_MFIR] = OP_MFIR,
        [VU_MTIR] = OP_MTIR,   [VU_MFP] = OP_MFP,     [VU_LOI] = OP_SET,
        [VU_IADD] = OP_IADD,   [VU_ISUB] = OP_ISUB,   [VU_IAND] = OP_IAND,
        [VU_IOR] = OP_IOR,     [VU_IADDI] = OP_IADDI, [VU_ISUBI] = OP_IADDI,
        [VU_FCEQ] = OP_FCEQ,   [VU_FCAND] = OP_FCAND, [VU_FCOR] = OP_FCOR,
        [VU_FCGET] = OP_FCGET, [VU_FCSET] = OP_FCSET, [VU_FSSET] = OP_FSSET,
        [VU_DIV] = OP_DIV,     [VU_SQRT] = OP_SQRT,   [VU_RSQRT] = OP_RSQRT,
        [VU_RNEXT] = OP_RNEXT, [VU_RGET] = OP_RGET,   [VU_RINIT] = OP_RINIT,
        [VU_RXOR] = OP_RXOR,   [VU_XTOP] = OP_SET,    [VU_XGKICK] = OP_XGKICK,
    };
    return vu_uses_efu(action) ? OP_EFU : kinds[action];
}

static void translate_plain(Translator *t, const VuInstruction *half, uint16_t result) {
    const VuAction action = vu_action(half);
    if (action == VU_FSSET) revive_flags(t, 0);
    // The last result is due next cycle, and this one would take its place.
    if (vu_uses_efu(action) && t->place.pipeline.p_wait) land(t, (VuLanded){1 << VU_P});
    VuOp *op = emit(t, plain_op(half, plain_kind(action)));
    op->d = action == VU_LOI ? OFFSET(i) : result;
    if (action == VU_ISUBI) op->immediate = -op->immediate;
    if (action == VU_SQRT) op->t = op->s;
    if (action == VU_XGKICK) op->s = source(half, 0);
    if (action == VU_FSSET) t->flag_setters[t->flag_setter_count++] = op;
    if (vu_uses_efu(action)) op->immediate = action;
    if (half->opcode->also_reads == VU_CLIP_FLAGS) op->s = vu_clips_in_flight(&t->place.pipeline);
}

static void translate_lower(Translator *t, const VuInstruction *half, uint16_t result) {
    const VuAction action = vu_action(half);
    const uint32_t late = vu_late_integer(half);
    if (late && t->vu->cache.stale_integers >> late & 1)
        emit(t, (VuOp){OP_SAVE_INTEGER, .s = vi_slot(late)});
    if (vu_address_operand(half->opcode) >= 0) translate_access(t, half, result);
    else if (action == VU_FLAGS_EQUAL) translate_flag_test(t, half, OP_EQUAL);
    else if (action == VU_FLAGS_AND) translate_flag_test(t, half, OP_IAND);
    else if (action == VU_FLAGS_OR) translate_flag_test(t, half, OP_IOR);
    else translate_plain(t, half, result);
}

static bool reads_register(const VuInstruction *half, VuFile file, uint32_t number) {
    for (uint32_t i = 0; half->opcode && i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(half->opcode, i);
        if (info->reads && info->file == file && half->registers[i] == number) return true;
    }
    return false;
}

// Both halves read before either writes, so their order matters, and a swap needs a spare.
static void translate_halves(Translator *t, const VuPair *pair) {
    const VuInstruction *upper = &pair->upper, *lower = &pair->lower;
    const VuAction action = vu_action(lower);
    const uint32_t by_upper = vu_float_written(upper), by_lower = vu_float_written(lower);
    if (action == VU_NOP || action == VU_WAITQ || action == VU_WAITP || vu_is_branch(action)) {
        translate_upper(t, upper);
    } else if (by_lower && by_lower == by_upper) {
        note(t, NOTE_SAME_TARGET, by_lower, false);
        translate_lower(t, lower, vf_slot(VF_SINK));
        translate_upper(t, upper);
    } else if (action != VU_LOI && !(by_lower && reads_register(upper, VU_VF, by_lower))) {
        translate_lower(t, lower, target(lower, 0));
        translate_upper(t, upper);
    } else if (!by_upper || !reads_register(lower, VU_VF, by_upper)) {
        translate_upper(t, upper);
        translate_lower(t, lower, target(lower, 0));
    } else {
        translate_lower(t, lower, vf_slot(VF_SPARE));
        translate_upper(t, upper);
        emit(t, (VuOp){OP_MOVE, lower->dest * sizeof(u32x4), target(lower, 0), vf_slot(VF_SPARE)});
    }
}

// Code that overlaps its work reads old results on purpose, but not before there has been one.
static void note_early_reads(Translator *t, const VuPair *pair) {
    const VuPipeline *pipeline = &t->place.pipeline;
    const VuFile flags = pair->lower.opcode ? pair->lower.opcode->also_reads : VU_NO_FILE;
    uint32_t early = 0;
    if (pipeline->q_wait && reads_register(&pair->upper, VU_Q, 0)) early |= 1 << VU_Q;
    if (pipeline->p_wait && reads_register(&pair->lower, VU_P, 0)) early |= 1 << VU_P;
    if ((flags == VU_MAC || flags == VU_STATUS) && vu_flags_in_flight(pipeline))
        early |= 1 << flags;
    if (flags == VU_CLIP_FLAGS && vu_clips_in_flight(pipeline)) early |= 1 << flags;
    for (uint32_t file = 0; file < VU_FILES; file++)
        if ((early & ~t->place.landed) >> file & 1) note(t, NOTE_EARLY_READ, file, file == VU_Q);
}

static void note_mistakes(Translator *t, const VuPair *pair) {
    if (!pair->upper.opcode || !pair->lower.opcode) note(t, NOTE_UNDEFINED, 0, !pair->upper.opcode);
    if (t->in_delay_slot && vu_is_branch(vu_action(&pair->lower)))
        note(t, NOTE_BRANCH_IN_SLOT, 0, false);
    if (t->pc == t->vu->expected.pairs) note(t, NOTE_PAST_THE_END, 0, false);
    note_early_reads(t, pair);
}

// Where a conditional branch finds the value that it tests.
static uint16_t tested_value(Translator *t, const VuInstruction *branch, uint32_t operand) {
    const uint32_t writes = vu_stale_writes(&t->place.pipeline, branch->registers[operand]);
    if (!writes) return source(branch, operand);
    note(t, NOTE_STALE_BRANCH, branch->registers[operand], false);
    emit(t, (VuOp){OP_OLD_INTEGER, .d = vi_slot(VI_SPARE), .s = writes - 1});
    return vi_slot(VI_SPARE);
}

// Emits what a branch does in its own cycle, and returns its exit.
static VuOp prepare_branch(Translator *t, const VuInstruction *branch) {
    const VuAction action = vu_action(branch);
    if (vu_is_conditional(action)) {
        const uint16_t first = tested_value(t, branch, 0), second = tested_value(t, branch, 1);
        return (VuOp){OP_IBEQ + (action - VU_IBEQ), .s = first, .t = second};
    }
    VuOp exit = {action == VU_JR ? OP_JR : OP_GO, .s = source(branch, 0)};
    if (!vu_operand(branch->opcode, 0)->writes) return exit;
    exit.s = vi_slot(VI_SPARE);
    if (action == VU_JR) emit(t, (VuOp){OP_IADDI, .d = exit.s, .s = source(branch, 1)});
    emit(t, (VuOp){OP_SET, .d = target(branch, 0), .immediate = (t->place.next + 1) % VU_PAIRS});
    return exit;
}

static void finish_branch(Translator *t, const VuInstruction *branch, VuOp exit) {
    VuPlace taken = t->place;
    taken.next = (t->pc + 1 + (uint32_t)branch->immediate) % VU_PAIRS;
    if (exit.kind == OP_GO && taken.next > t->pc) {
        t->place = taken;
        return;
    }
    emit_exit(t, exit, taken);
    t->has_left = exit.kind == OP_GO || exit.kind == OP_JR;
}

static void emit_step(Translator *t, VuStall stall) {
    const VuPipeline *pipeline = &t->place.pipeline;
    emit(t, (VuOp){OP_STEP, .lanes = stall.cycles, .d = stall.file << 8 | stall.number,
                   .s = vu_flags_in_flight(pipeline), .t = vu_clips_in_flight(pipeline),
                   .immediate = (int32_t)stall.cause});
}

static void advance(VuPlace *place, uint32_t bits) {
    if (place->phase == LAST_PAIR) {
        place->phase = STOPPED;
    } else if (bits & VU_BIT_E) {
        place->phase = LAST_PAIR;
        place->e_bit = place->pc;
    }
    place->pc = place->next;
    place->next = (place->next + 1) % VU_PAIRS;
}

static void translate_pair(Translator *t) {
    Vu *vu = t->vu;
    t->pc = t->place.pc;
    const VuPair pair = vu_decode(load_le64(vu->code->bytes + t->pc * VU_PAIR_BYTES));
    const VuAction lower = vu_action(&pair.lower);
    const VuStall stall = vu_pipeline_stall(&t->place.pipeline, &pair);
    wait_cycles(t, stall.cycles);
    t->cycle += stall.cycles;
    if (lower == VU_XGKICK) emit_exit(t, (VuOp){OP_AWAIT_KICK, .s = stall.cycles}, t->place);
    if (vu->cache.is_stepping) emit_step(t, stall);
    note_mistakes(t, &pair);
    translate_halves(t, &pair);
    const VuPromise *promises = vu->expected.promises;
    if (promises && promises[t->pc].enters_loop) emit(t, (VuOp){OP_ENTER_LOOP});
    if (promises && promises[(t->pc - 1) % VU_PAIRS].ends_turn) emit(t, (VuOp){OP_END_TURN});
    const VuOp exit = vu_is_branch(lower) ? prepare_branch(t, &pair.lower) : (VuOp){};
    land(t, vu_pipeline_issue(&t->place.pipeline, &pair, t->pc, vu->cache.stale_integers));
    t->cycle++;
    advance(&t->place, pair.bits);
    t->in_delay_slot = vu_is_branch(lower);
    if (t->in_delay_slot) finish_branch(t, &pair.lower, exit);
}

static void couple_brief_ops(VuOp *op, const VuOp *end) {
    for (; op + 1 < end; op++) {
        const uint32_t first = (uint32_t)(op[0].kind - OP_LQ),
                       second = (uint32_t)(op[1].kind - OP_LQ);
        if (first < BRIEF_KINDS && second < BRIEF_KINDS) (op++)->kind = COUPLE_KIND(first, second);
    }
}

void vu_translate(Vu *vu, const VuPlace *place) {
    Translator t = {vu, *place, place->pc,
                    .in_delay_slot = place->next != (place->pc + 1) % VU_PAIRS};
    VuOp *first = &vu->cache.ops[vu->cache.op_count];
    t.place.held = 0;
    wait_cycles(&t, place->held);
    for (uint32_t pairs = 0; !t.has_left; pairs++) {
        if (t.place.phase == STOPPED) {
            wait_cycles(&t, cycles_to_drain(&t.place.pipeline));
            emit_exit(&t, (VuOp){OP_STOP}, t.place);
            break;
        }
        if (pairs == BLOCK_PAIRS) {
            emit_exit(&t, (VuOp){OP_GO}, t.place);
            break;
        }
        translate_pair(&t);
    }
    for (uint32_t i = 0; i < t.flag_reader_count; i++) skip_dead_flags(&t, t.flag_readers[i]);
    couple_brief_ops(first, &vu->cache.ops[vu->cache.op_count]);
}
