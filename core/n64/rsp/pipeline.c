#include "n64/rsp/pipeline.h"

RspInstruction rsp_fetch(const uint8_t *imem, uint32_t pc) {
    return rsp_decode(load_be32(imem + (pc & RSP_PC_MASK)));
}

// One instruction or a pair.
typedef struct {
    uint32_t vectors_read, scalars_read, vectors_written, scalars_loaded, traits;
} Group;

static void join(Group *group, const RspInstruction *instruction) {
    const RspUse use = rsp_use(instruction);
    group->vectors_read |= use.read.vectors;
    group->scalars_read |= use.read.scalars;
    group->vectors_written |= use.written.vectors;
    if (instruction->opcode->traits & RSP_LOADS) group->scalars_loaded |= use.written.scalars;
    group->traits |= instruction->opcode->traits;
}

static void tick(RspPlace *place, Group group) {
    place->vectors[2] = place->vectors[1];
    place->vectors[1] = place->vectors[0];
    place->vectors[0] = group.vectors_written;
    place->scalars[1] = place->scalars[0];
    place->scalars[0] = group.scalars_loaded;
    place->loads = (place->loads << 1 | ((group.traits & RSP_LOADS) != 0)) & 3;
}

// The hardware takes some fields for register numbers, although they are none.
static uint32_t seems_to_use(const RspInstruction *first, const RspInstruction *second) {
    if (second->opcode->operands[0] == ARG_LANE_OUT) return 1U << second->rd;
    const bool is_fooled = first->mnemonic == RSP_MTC2 || first->mnemonic == RSP_LTV;
    return second->mnemonic == RSP_VNOP && is_fooled ? 1U << second->sa : 0;
}

static bool pairs(const RspPlace *place, const RspInstruction *first,
                  const RspInstruction *second) {
    if ((first->opcode->group == RSP_VECTOR) == (second->opcode->group == RSP_VECTOR)) return false;
    if (first->opcode->traits & RSP_BRANCHES || first->mnemonic == RSP_BREAK) return false;
    if (place->arrival == AFTER_TAKEN || place->arrival == AFTER_UNTAKEN) return false;
    if (place->arrival == AFTER_JUMP && place->pc % 8) return false;
    const RspRegisters written = rsp_use(first).written;
    const RspUse use = rsp_use(second);
    const uint32_t vectors = use.read.vectors | use.written.vectors | seems_to_use(first, second);
    return !(written.vectors & vectors) && !(written.flags & (use.read.flags | use.written.flags));
}

static RspIssue issue_group(RspPlace *place, Group group) {
    for (RspIssue issue = {1};; issue.cycles++, issue.stall++) {
        const uint32_t vectors =
            group.vectors_read & (place->vectors[0] | place->vectors[1] | place->vectors[2]);
        const uint32_t scalars = group.scalars_read & (place->scalars[0] | place->scalars[1]);
        if (!vectors && !scalars && !(group.traits & RSP_STORES && place->loads & 2)) {
            tick(place, group);
            return issue;
        }
        issue.awaited_vectors = vectors;
        issue.awaited_scalars = scalars;
        tick(place, (Group){});
    }
}

RspIssue rsp_issue(RspPlace *place, const uint8_t *imem) {
    const RspInstruction first = rsp_fetch(imem, place->pc);
    RspArrival next = first.opcode->traits & RSP_BRANCHES ? AFTER_UNTAKEN : AFTER_PLAIN;
    RspIssue issue = {};
    if (place->arrival != AFTER_PARTNER) {
        const RspInstruction second = rsp_fetch(imem, place->pc + 4);
        Group group = {};
        join(&group, &first);
        if (pairs(place, &first, &second)) {
            join(&group, &second);
            next = AFTER_PARTNER;
        }
        issue = issue_group(place, group);
    }
    place->pc = (place->pc + 4) & RSP_PC_MASK;
    if (place->arrival == AFTER_TAKEN) {
        tick(place, (Group){});
        issue.cycles++;
        place->pc = place->target;
        place->target = 0;
        if (next == AFTER_PLAIN) next = AFTER_JUMP;
    }
    place->arrival = next;
    return issue;
}
