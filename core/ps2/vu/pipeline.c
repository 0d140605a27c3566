#include "ps2/vu/pipeline.h"

enum { IN_FLIGHT = VU_LATENCY - 1 };

uint32_t vu_float_written(const VuInstruction *instruction) {
    if (!instruction->opcode) return 0;
    const VuOperandInfo *first = vu_operand(instruction->opcode, 0);
    return first->file == VU_VF && first->writes ? instruction->registers[0] : 0;
}

static void wait_for(VuStall *stall, VuStall other) {
    if (other.cycles > stall->cycles) *stall = other;
}

static bool is_writing(const VuIssued *issued, VuFile file, uint32_t number, uint32_t fields) {
    if (file == VU_VI) return issued->loaded_vi == number;
    return file == VU_VF && ((issued->vf[0] == number && issued->fields[0] & fields) ||
                             (issued->vf[1] == number && issued->fields[1] & fields));
}

static void wait_for_operands(const VuPipeline *pipeline, const VuInstruction *half,
                              VuStall *stall) {
    for (uint32_t i = 0; half->opcode && i < VU_OPERANDS; i++) {
        const VuOperandInfo *info = vu_operand(half->opcode, i);
        const uint32_t number = half->registers[i];
        for (uint32_t age = 0; info->reads && number && age < IN_FLIGHT; age++) {
            const VuIssued *issued = &pipeline->recent[age];
            if (is_writing(issued, info->file, number, vu_operand_fields(half, i)))
                wait_for(stall, (VuStall){IN_FLIGHT - age, info->file, number, issued->pc});
        }
    }
}

VuStall vu_pipeline_stall(const VuPipeline *pipeline, const VuPair *pair) {
    VuStall stall = {};
    wait_for_operands(pipeline, &pair->upper, &stall);
    wait_for_operands(pipeline, &pair->lower, &stall);
    if (vu_uses_divider(vu_action(&pair->lower)))
        wait_for(&stall, (VuStall){pipeline->q_wait, VU_Q, 0, pipeline->q_pc});
    if (vu_uses_efu(vu_action(&pair->lower)) && pipeline->p_wait)
        wait_for(&stall, (VuStall){pipeline->p_wait - 1U, VU_P, 0, pipeline->p_pc});
    return stall;
}

static VuLanded pass_cycle(VuPipeline *pipeline, VuIssued issued) {
    const VuIssued oldest = pipeline->recent[IN_FLIGHT - 1];
    VuLanded landed = {.fsset = oldest.fsset};
    if (oldest.flag_writes) landed.files |= 1 << VU_MAC | 1 << VU_STATUS;
    if (oldest.clip_writes) landed.files |= 1 << VU_CLIP_FLAGS;
    memmove(pipeline->recent + 1, pipeline->recent, (IN_FLIGHT - 1) * sizeof(VuIssued));
    pipeline->recent[0] = issued;
    // Only the branch rule looks this far back.
    pipeline->recent[IN_FLIGHT] = (VuIssued){.late_vi = oldest.late_vi};
    if (pipeline->q_wait && !--pipeline->q_wait) {
        landed.files |= 1 << VU_Q;
        pipeline->q_pc = 0;
    }
    if (pipeline->p_wait && !--pipeline->p_wait) {
        landed.files |= 1 << VU_P;
        pipeline->p_pc = 0;
    }
    return landed;
}

VuLanded vu_pipeline_wait(VuPipeline *pipeline) {
    return pass_cycle(pipeline, (VuIssued){});
}

static VuIssued effects_of(const VuPair *pair, uint32_t pc, uint32_t watched) {
    const VuAction upper = vu_action(&pair->upper), lower = vu_action(&pair->lower);
    const uint32_t late = vu_late_integer(&pair->lower);
    VuIssued issued = {
        .vf = {vu_float_written(&pair->upper), vu_float_written(&pair->lower)},
        .loaded_vi = lower == VU_ILW ? pair->lower.registers[0] : 0,
        .late_vi = watched >> late & 1 ? late : 0,
        .flag_writes = vu_sets_flags(upper) + (lower == VU_FSSET),
        .clip_writes = (upper == VU_CLIP) + (lower == VU_FCSET),
        .fsset = lower == VU_FSSET ? pair->lower.immediate | 1 : 0,
    };
    if (issued.vf[0]) issued.fields[0] = pair->upper.dest;
    if (issued.vf[1]) issued.fields[1] = pair->lower.dest;
    if (issued.vf[0] || issued.vf[1] || issued.loaded_vi) issued.pc = pc;
    return issued;
}

VuLanded vu_pipeline_issue(VuPipeline *pipeline, const VuPair *pair, uint32_t pc,
                           uint32_t watched) {
    const VuAction lower = vu_action(&pair->lower);
    if (vu_uses_divider(lower) && lower != VU_WAITQ) {
        pipeline->q_wait = pair->lower.opcode->latency;
        pipeline->q_pc = pc;
    }
    if (vu_uses_efu(lower) && lower != VU_WAITP) {
        pipeline->p_wait = pair->lower.opcode->latency;
        pipeline->p_pc = pc;
    }
    return pass_cycle(pipeline, effects_of(pair, pc, watched));
}

uint32_t vu_flags_in_flight(const VuPipeline *pipeline) {
    uint32_t count = 0;
    for (uint32_t age = 0; age < IN_FLIGHT; age++) count += pipeline->recent[age].flag_writes;
    return count;
}

uint32_t vu_clips_in_flight(const VuPipeline *pipeline) {
    uint32_t count = 0;
    for (uint32_t age = 0; age < IN_FLIGHT; age++) count += pipeline->recent[age].clip_writes;
    return count;
}

uint32_t vu_stale_writes(const VuPipeline *pipeline, uint32_t vi) {
    if (!vi || pipeline->recent[0].late_vi != vi) return 0;
    uint32_t writes = 0, to_earliest = 0;
    for (uint32_t age = 0; age < VU_LATENCY; age++) {
        writes += pipeline->recent[age].late_vi != 0;
        if (pipeline->recent[age].late_vi == vi) to_earliest = writes;
    }
    return to_earliest;
}
