// Chooses a schedule for each block: pipelined for a loop that gains by it, and else straight.
#include "lang/vcl/region.h"

static bool has_kick(const VclBlock *block) {
    for (uint32_t i = 0; i < block->ops.count; i++)
        if (vcl_action(&block->ops.items[i]) == VU_XGKICK) return true;
    return false;
}

static void schedule_block(Vcl *vcl, uint32_t b, VclEffort effort) {
    VclBlock *block = &vcl->blocks.items[b], straight;
    const VclRegion region = vcl_region(vcl, block, false);
    uint32_t window = effort.reorders ? VCL_BLOCK_OPS : 0, cycles;
    do cycles = vcl_schedule_straight(&region, window, &straight);
    while ((window /= 2) &&
           vcl_is_crowded(vcl, &straight.ops, block->live_out, block, effort.spare_registers));
    // A kick can stall for any time.
    if (effort.pipelines && vcl->search_left && vcl_is_simple_loop(vcl, b) && !has_kick(block) &&
        vcl_pipeline(vcl, b, cycles, effort.spare_registers))
        return;
    block->ops = straight.ops;
    block->pairs = straight.pairs;
}

// Pushes back a branch that opens a block which this one leads to, if it would see a stale value.
static void protect_branches(Vcl *vcl, const VclBlock *from, uint32_t variable, bool *is_seen,
                             uint32_t *queue) {
    memset(is_seen, 0, vcl->blocks.count);
    for (uint32_t count = 0, next = 0;;) {
        for (uint32_t i = 0; from && i < from->successors.count; i++) {
            if (!is_seen[from->successors.items[i]]) queue[count++] = from->successors.items[i];
            is_seen[from->successors.items[i]] = true;
        }
        if (next == count) return;
        VclBlock *block = &vcl->blocks.items[queue[next++]];
        const VclOp *branch = vcl_branch(block);
        from = block->pairs ? nullptr : block;
        if (!branch || branch->pair || !vu_is_conditional(vcl_action(branch)) ||
            (branch->instruction.registers[0] != variable &&
             branch->instruction.registers[1] != variable))
            continue;
        block->pairs++;
        for (uint32_t i = 0; i < block->ops.count; i++) block->ops.items[i].pair++;
    }
}

void vcl_schedule(Vcl *vcl, VclEffort effort) {
    for (uint32_t b = 0; b < vcl->blocks.count; b++) {
        VclBlock *block = &vcl->blocks.items[b];
        if (block->is_raw) continue;
        if (block->ops.count || block->stop) schedule_block(vcl, b, effort);
        else block->pairs = 0;
    }
    bool *is_seen = NEW_ARRAY(vcl->arena, bool, vcl->blocks.count);
    uint32_t *queue = NEW_ARRAY(vcl->arena, uint32_t, vcl->blocks.count);
    for (const VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++)
        for (uint32_t i = block->ops.count;
             !block->is_raw && i-- && block->ops.items[i].pair + 1 == block->pairs;) {
            const uint32_t late = vu_late_integer(&block->ops.items[i].instruction);
            if (late) protect_branches(vcl, block, late, is_seen, queue);
        }
}
