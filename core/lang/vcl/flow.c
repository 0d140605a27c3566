// Where control can go from each block.
#include "lang/vcl/ir.h"

static bool is_call(const VclOp *branch) {
    return branch && vu_operand(branch->instruction.opcode, 0)->writes;
}

static void report_missing_label(const Vcl *vcl, const Map *labels, const VuLabel *wanted) {
    Suggestion suggestion = {wanted->name};
    suggestion_offer_keys(&suggestion, labels);
    if (asm_defined(vcl->assembly.as, wanted->name))
        asm_error(&wanted->at,
                  "`%.*s` is a constant or labels data, but a branch needs a label of code",
                  STR_ARG(wanted->name));
    else
        asm_error(&wanted->at, "there is no label `%.*s`%s", STR_ARG(wanted->name),
                  did_you_mean(vcl->arena, &suggestion));
}

static void resolve_labels(Vcl *vcl) {
    Map labels = {vcl->arena, true};
    for (VclLabel *label = vcl->labels.items;
         label && label < vcl->labels.items + vcl->labels.count; label++) {
        const VclLabel *earlier = map_get(&labels, label->label.name);
        if (earlier)
            asm_error(&label->label.at,
                      "the label `%.*s` is already on line %u; case does not count, and in a macro "
                      "`\\@` makes a label new each time",
                      STR_ARG(label->label.name), asm_position(&earlier->label.at).line);
        map_put(&labels, label->label.name, label);
    }
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        for (uint32_t i = 0; i < vcl->blocks.items[b].ops.count; i++) {
            VclOp *op = &vcl->blocks.items[b].ops.items[i];
            if (!op->label.name.length) continue;
            const VclLabel *label = map_get(&labels, op->label.name);
            if (!label) report_missing_label(vcl, &labels, &op->label);
            op->target = label ? label->block : 0;
            vcl->blocks.items[op->target].is_address_taken |= !vu_is_branch(vcl_action(op));
        }
}

static void link_blocks(Vcl *vcl, uint32_t from, uint32_t to) {
    VclBlock *block = &vcl->blocks.items[from];
    for (uint32_t i = 0; i < block->successors.count; i++)
        if (block->successors.items[i] == to) return;
    LIST_PUSH(vcl->arena, block->successors, to);
}

static void link_plainly(Vcl *vcl, uint32_t b) {
    const VclBlock *block = &vcl->blocks.items[b];
    const VclOp *branch = vcl_branch(block);
    const VuAction action = branch ? vcl_action(branch) : VU_NOP;
    if (branch && action != VU_JR) link_blocks(vcl, b, branch->target);
    if ((!branch || vu_is_conditional(action)) && block->stop != VCL_EXITS)
        link_blocks(vcl, b, b + 1);
    for (uint32_t to = 0; action == VU_JR && to < vcl->blocks.count; to++)
        if (vcl->blocks.items[to].is_address_taken)
            LIST_PUSH(vcl->arena, vcl->blocks.items[b].successors, to);
}

typedef struct {
    bool *is_seen;
    uint32_t *blocks, count;
} Walk;

static void visit(Walk *walk, uint32_t block) {
    if (!walk->is_seen[block]) walk->blocks[walk->count++] = block;
    walk->is_seen[block] = true;
}

static void visit_successors(Walk *walk, const VclBlock *block) {
    for (uint32_t i = 0; i < block->successors.count; i++) visit(walk, block->successors.items[i]);
}

// Any JR in the routine that a call enters may return to that call. Inner calls are skipped.
static void link_returns(Vcl *vcl, uint32_t call, Walk *walk) {
    memset(walk->is_seen, 0, vcl->blocks.count);
    walk->count = 0;
    visit_successors(walk, &vcl->blocks.items[call]);
    for (uint32_t i = 0; i < walk->count; i++) {
        const uint32_t b = walk->blocks[i];
        const VclOp *branch = vcl_branch(&vcl->blocks.items[b]);
        if (is_call(branch)) {
            visit(walk, b + 1);
        } else if (branch && vcl_action(branch) == VU_JR) {
            link_blocks(vcl, b, call + 1);
            for (uint32_t to = 0; to < vcl->blocks.count; to++)
                if (vcl->blocks.items[to].is_address_taken) visit(walk, to);
        } else {
            visit_successors(walk, &vcl->blocks.items[b]);
        }
    }
}

static void empty_unreached_blocks(Vcl *vcl, Walk *walk) {
    memset(walk->is_seen, 0, vcl->blocks.count);
    walk->count = 0;
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        if (vcl->blocks.items[b].is_entry) visit(walk, b);
    for (uint32_t i = 0; i < walk->count; i++)
        visit_successors(walk, &vcl->blocks.items[walk->blocks[i]]);
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        if (!walk->is_seen[b]) vcl->blocks.items[b] = (VclBlock){};
}

bool vcl_connect(Vcl *vcl) {
    const uint32_t count = vcl->blocks.count;
    Walk walk = {NEW_ARRAY(vcl->arena, bool, count), NEW_ARRAY(vcl->arena, uint32_t, count)};
    resolve_labels(vcl);
    if (vcl->assembly.as->diagnostics.error_count) return false;
    for (uint32_t b = 0; b < count; b++) link_plainly(vcl, b);
    for (uint32_t b = 0; b < count; b++) {
        if (!is_call(vcl_branch(&vcl->blocks.items[b]))) continue;
        vcl->has_calls = true;
        link_returns(vcl, b, &walk);
    }
    empty_unreached_blocks(vcl, &walk);
    return true;
}

bool vcl_is_simple_loop(const Vcl *vcl, uint32_t block) {
    const VclBlock *blocks = vcl->blocks.items;
    const VclOp *branch = vcl_branch(&blocks[block]);
    if (!branch || !vu_is_conditional(vcl_action(branch)) || blocks[block].is_raw ||
        branch->target >= block)
        return false;
    for (uint32_t b = branch->target; b < block; b++)
        if (blocks[b].ops.count || blocks[b].stop) return false;
    return !blocks[block].is_entry;
}
