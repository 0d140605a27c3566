// Chooses a schedule for each block: a pipelined one for a loop that gains by it, else a straight
// one.
#include "lang/vcl/region.h"

// Each stage adds a turn's length to the code, and to the time of a short loop.
enum { UNMARKED_STAGES = 3, TRIES_PER_INTERVAL = 4 };
// Results from before a loop may be on their way for this long.
enum { SETTLING_PAIRS = VU_LATENCY - 1 };

typedef struct {
    VclBlock prologue, kernel;
} Pipelined;

static bool reads_late_values(const VclRegion *region) {
    for (uint32_t i = 0; i < region->count; i++) EACH_EFFECT(effect, region->effects[i])
    if (!effect->writes && effect->variable >= VAR_Q && effect->variable < FIRST_ALIAS) return true;
    return false;
}

static bool relies_on_promise(const VclRegion *region) {
    for (uint32_t a = 0; a < region->count; a++)
        for (uint32_t b = 0; vu_is_store(vcl_action(&region->ops[a])) && b < region->count; b++)
            if (region->addresses[b].family &&
                region->addresses[b].family != region->addresses[a].family)
                return true;
    return false;
}

static void add_op(Arena *arena, VclBlock *block, VclOp op) {
    op.pair = block->pairs;
    LIST_PUSH(arena, block->ops, op);
}

// A loop that counts on exact timing must not begin with a stall.
static void add_lead_in(const VclRegion *region, VclBlock *prologue, bool is_timed, bool promises) {
    static const char *const waits[SETTLING_PAIRS] = {"waitq", "waitp", "nop"};
    for (uint32_t i = 0; i < (is_timed ? SETTLING_PAIRS : promises); i++, prologue->pairs++) {
        VclOp wait = vcl_new_op(is_timed ? waits[i] : "nop", &region->ops[0].at);
        wait.promise.enters_loop = promises && !i;
        add_op(region->vcl->arena, prologue, wait);
    }
}

// Lays the turns over one another: the prologue runs up to the first turn's last stage.
static Pipelined overlap_turns(const VclRegion *region, const int32_t *cycles, int32_t interval) {
    Arena *arena = region->vcl->arena;
    int32_t *stepped = NEW_ARRAY(arena, int32_t, region->vcl->variables.count), first = -interval;
    const bool is_timed = reads_late_values(region), promises = relies_on_promise(region);
    Pipelined loop = {0};
    for (uint32_t i = 0; i < region->count; i++) first = MIN(first, cycles[i]);
    add_lead_in(region, &loop.prologue, is_timed, promises);
    for (int32_t now = first; now < 0; now++) {
        VclBlock *block = now < -interval ? &loop.prologue : &loop.kernel;
        const uint32_t before = block->ops.count;
        for (uint32_t i = 0; i < region->count; i++) {
            if (now < cycles[i] || (now - cycles[i]) % interval) continue;
            const uint32_t turn = (uint32_t)((now - cycles[i]) / interval);
            VclOp op = vcl_take(region, i, turn, stepped);
            if (promises)
                op.promise = (VuPromise){region->addresses[i].family, turn,
                                         .ends_turn = i == region->count - 1};
            add_op(arena, block, op);
        }
        block->pairs += is_timed || block == &loop.kernel || block->ops.count > before;
    }
    return loop;
}

// What is live round the kernel is what its own reads need, on top of what follows the loop.
static bool is_crowded(const VclRegion *region, const VclBlock *kernel, uint32_t spare) {
    const Vcl *vcl = region->vcl;
    uint8_t *live = arena_copy(vcl->arena, region->live_after, vcl->live_size);
    for (uint32_t end = kernel->ops.count; end;) end = vcl_step_back(&kernel->ops, end, live);
    for (uint32_t i = 0; i < vcl->live_size; i++) live[i] |= region->live_after[i];
    return vcl_is_crowded(vcl, &kernel->ops, live, region->block, spare);
}

static bool has_kick(const VclBlock *block) {
    for (uint32_t i = 0; i < block->ops.count; i++)
        if (vcl_action(&block->ops.items[i]) == VU_XGKICK) return true;
    return false;
}

// False unless it finds a schedule that takes fewer than `limit` cycles a turn.
static bool pipeline(Vcl *vcl, uint32_t b, uint32_t limit, uint32_t spare) {
    VclBlock *block = &vcl->blocks.items[b];
    VclRegion region = vcl_region(vcl, block, block->is_marked);
    region.live_after = block[1].live_in;
    VclModulo *modulo =
        vcl_modulo_new(&region, block->is_marked ? VCL_STAGE_LIMIT : UNMARKED_STAGES);
    const uint32_t bound = vcl_modulo_bound(modulo, limit);
    for (uint32_t interval = bound; interval < limit && vcl->search_left;
         interval += 1 + (interval - bound) / 4)
        for (int tries = 0; tries < TRIES_PER_INTERVAL; tries++) {
            const int32_t *cycles = vcl_modulo_try(modulo, interval);
            if (!cycles) continue;
            const Pipelined loop = overlap_turns(&region, cycles, (int32_t)interval);
            if (is_crowded(&region, &loop.kernel, spare)) continue;
            block[-1].ops = loop.prologue.ops;
            block[-1].pairs = loop.prologue.pairs;
            block->ops = loop.kernel.ops;
            block->pairs = loop.kernel.pairs;
            vcl_branch(block)->target = b;
            block->successors.items = arena_copy(vcl->arena, (uint32_t[]){b, b + 1}, 2 * sizeof b);
            return true;
        }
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
        pipeline(vcl, b, cycles, effort.spare_registers))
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
        from = block->pairs ? NULL : block;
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
