// Schedules a block by itself: pairs by priority, then the waits that the hardware does not do,
// then the branch and its delay slot.
//
// The blocks before it may leave stalls that are not known here. So a result that lands late is
// always read before the next is set going, and then a stall can do no harm.
#include "lang/vcl/region.h"

enum { UPPER, LOWER };

// Either half may be nullptr.
typedef struct {
    VclOp *half[2];
} Pair;

typedef struct {
    const VclRegion *region;
    Arena *arena;
    LIST(Pair) pairs;
} Schedule;

typedef struct {
    int32_t height; // cycles from it to the end of the block
    int32_t earliest;
    uint32_t waits_for; // how many operations
    bool is_placed;
} Node;

static void insert_pair(Schedule *s, uint32_t at, Pair pair) {
    LIST_PUSH(s->arena, s->pairs, pair);
    memmove(s->pairs.items + at + 1, s->pairs.items + at, (s->pairs.count - 1 - at) * sizeof pair);
    s->pairs.items[at] = pair;
}

// When both halves write one register, the lower's result is lost.
static bool fits(const Pair *pair, const VclOp *op) {
    const VclOp *other = pair->half[vcl_is_upper(op) ? LOWER : UPPER];
    const uint32_t written = vu_float_written(&op->instruction);
    return !pair->half[vcl_is_upper(op) ? UPPER : LOWER] &&
           !(other && written && written == vu_float_written(&other->instruction));
}

// `order` gets the cycles between each two operations.
static Node *weigh(const VclRegion *region, int16_t *order) {
    const uint32_t count = region->count;
    Node *nodes = NEW_ARRAY(region->vcl->arena, Node, count);
    for (uint32_t a = count; a--;) {
        nodes[a].height = vu_is_branch(vcl_action(&region->ops[a])) ? 2 : 1;
        for (uint32_t b = a + 1; b < count; b++) {
            const int32_t cycles = order[a * count + b] = vcl_order(region, a, b, 0);
            if (cycles == VCL_UNORDERED) continue;
            nodes[a].height = MAX(nodes[a].height, cycles + nodes[b].height);
            nodes[b].waits_for++;
        }
    }
    return nodes;
}

// Places all but the branch. No operation goes more than `window` places ahead of its turn.
static uint32_t pair_by_priority(Schedule *s, uint32_t body, uint32_t window) {
    const VclRegion *region = s->region;
    int16_t *order = NEW_ARRAY(s->arena, int16_t, region->count * region->count);
    int32_t *stepped = NEW_ARRAY(s->arena, int32_t, region->vcl->variables.count), cycle = 0;
    Node *nodes = weigh(region, order);
    for (uint32_t first = 0; first < body; cycle++) {
        Pair pair = {};
        for (int picks = 0; picks < 2; picks++) {
            uint32_t best = body;
            for (uint32_t i = first; i < MIN(body, first + window); i++)
                if (!nodes[i].is_placed && !nodes[i].waits_for && nodes[i].earliest <= cycle &&
                    fits(&pair, &region->ops[i]) &&
                    (best == body || nodes[i].height > nodes[best].height))
                    best = i;
            if (best == body) break;
            VclOp *op = NEW(s->arena, VclOp);
            *op = vcl_take(region, best, 0, stepped);
            pair.half[vcl_is_upper(op) ? UPPER : LOWER] = op;
            nodes[best].is_placed = true;
            for (uint32_t b = best + 1; b < region->count; b++) {
                const int32_t cycles = order[best * region->count + b];
                nodes[b].waits_for -= cycles != VCL_UNORDERED;
                nodes[b].earliest = MAX(nodes[b].earliest, cycle + cycles);
            }
        }
        // An empty cycle needs no pair where the hardware stalls by itself.
        if (pair.half[UPPER] || pair.half[LOWER]) LIST_PUSH(s->arena, s->pairs, pair);
        while (first < body && nodes[first].is_placed) first++;
    }
    return (uint32_t)MAX(cycle, body < region->count ? nodes[body].earliest + 2 : 0);
}

// The operation of the pair that writes, or reads, any of those fields.
static const VclOp *find_effect(const Pair *pair, uint32_t variable, uint32_t fields, bool writes) {
    for (int half = UPPER; half <= LOWER; half++) {
        if (!pair->half[half]) continue;
        const VclEffects effects = vcl_effects(pair->half[half]);
        EACH_EFFECT (effect, effects)
            if (effect->variable == variable && effect->fields & fields && effect->writes == writes)
                return pair->half[half];
    }
    return nullptr;
}

static bool stalls_for(const Pair *reader, const Pair *writer) {
    for (int half = UPPER; half <= LOWER; half++) {
        const VclOp *op = writer->half[half];
        if (!op) continue;
        const uint32_t vf = vu_float_written(&op->instruction);
        if (vf && find_effect(reader, vf, op->instruction.dest, false)) return true;
        if (vcl_action(op) == VU_ILW &&
            find_effect(reader, op->instruction.registers[0], VU_XYZW, false))
            return true;
    }
    return false;
}

// The fewest cycles that can lie between the issue of two pairs. `to` may be the end of the block.
static int32_t least_cycles(const Schedule *s, uint32_t from, uint32_t to) {
    int32_t times[VU_LATENCY] = {};
    for (uint32_t at = from + 1; at <= to; at++) {
        memmove(times + 1, times, (VU_LATENCY - 1) * sizeof *times);
        times[0]++;
        for (uint32_t back = 1; at < s->pairs.count && back < VU_LATENCY && back <= at - from;
             back++)
            if (stalls_for(&s->pairs.items[at], &s->pairs.items[at - back]))
                times[0] = MAX(times[0], times[back] + VU_LATENCY);
    }
    return times[0];
}

static VuAction lower_action(const Pair *pair) {
    return pair->half[LOWER] ? vcl_action(pair->half[LOWER]) : VU_NOP;
}

// The operation whose write to `variable` would not have landed by pair `at`, or nullptr.
static const VclOp *still_landing(const Schedule *s, uint32_t at, uint32_t variable,
                                  const VclOp *reader) {
    enum { LONGEST = 54 };
    bool divider_is_done =
        at < s->pairs.count && vu_uses_divider(lower_action(&s->pairs.items[at]));
    for (uint32_t from = at; from-- && at - from <= LONGEST;) {
        const Pair *pair = &s->pairs.items[from];
        const VclOp *writer = find_effect(pair, variable, VU_XYZW, true);
        if (writer && divider_is_done && vu_uses_divider(vcl_action(writer))) return nullptr;
        if (writer)
            return least_cycles(s, from, at) < vcl_latency(writer, reader, variable) ? writer
                                                                                     : nullptr;
        if (variable == VAR_P && lower_action(pair) == VU_WAITP) return nullptr;
        divider_is_done |= lower_action(pair) == VU_WAITQ;
    }
    return nullptr;
}

// Returns how many pairs it has put in before pair `at`.
static uint32_t wait_for(Schedule *s, uint32_t at, uint32_t variable, const VclOp *reader) {
    uint32_t added = 0;
    for (const VclOp *writer; (writer = still_landing(s, at + added, variable, reader));) {
        const VuAction action = vcl_action(writer);
        VclOp *wait = NEW(s->arena, VclOp);
        *wait = vcl_new_op(vu_uses_divider(action) ? "waitq"
                           : vu_uses_efu(action)   ? "waitp"
                                                   : "nop",
                           reader ? &reader->at : &writer->at);
        if (reader && vcl_action(wait) == VU_WAITQ && !s->pairs.items[at + added].half[LOWER])
            s->pairs.items[at + added].half[LOWER] = wait;
        else insert_pair(s, at + added++, (Pair){{nullptr, wait}});
    }
    return added;
}

static void add_waits(Schedule *s) {
    for (uint32_t at = 0; at < s->pairs.count; at++)
        for (int half = UPPER; half <= LOWER; half++) {
            const VclOp *op = s->pairs.items[at].half[half];
            const VclEffects effects = op ? vcl_effects(op) : (VclEffects){};
            EACH_EFFECT (effect, effects)
                if (!effect->writes && effect->variable >= VAR_Q && effect->variable < FIRST_ALIAS)
                    at += wait_for(s, at, effect->variable, op);
        }
    // What the next block may read must have landed, as it does by itself at a stop.
    const VclBlock *block = s->region->block;
    for (uint32_t variable = VAR_Q; variable < FIRST_ALIAS && !block->stop; variable++)
        if (block->live_out[variable]) wait_for(s, s->pairs.count, variable, nullptr);
}

// Whether the pair may issue `after` pairs later than the branch, which may be 0 or -1.
static bool may_stand_by(const Pair *pair, const VclOp *branch, int32_t after) {
    const VclEffects effects = vcl_effects(branch);
    EACH_EFFECT (effect, effects) {
        const VclOp *writer = find_effect(pair, effect->variable, VU_XYZW, true);
        if (after >= 0 &&
            (writer || (effect->writes && find_effect(pair, effect->variable, VU_XYZW, false))))
            return false;
        if (writer && vu_is_conditional(vcl_action(branch)) &&
            vu_late_integer(&writer->instruction) == effect->variable)
            return false;
    }
    return true;
}

// Tries the branch in pair `at`, or in a new pair before it.
static bool try_branch(Schedule *s, VclOp *branch, uint32_t at, bool is_new) {
    const Pair *pairs = s->pairs.items;
    if (at > s->pairs.count || (!is_new && pairs[at].half[LOWER]) ||
        (at && !may_stand_by(&pairs[at - 1], branch, -1)))
        return false;
    for (uint32_t i = at; i < s->pairs.count; i++)
        if (!may_stand_by(&pairs[i], branch, 0)) return false;
    if (is_new) insert_pair(s, at, (Pair){});
    s->pairs.items[at].half[LOWER] = branch;
    if (at + 1 == s->pairs.count) LIST_PUSH(s->arena, s->pairs, (Pair){});
    return true;
}

static void place_branch(Schedule *s, VclOp *branch, bool fills_slot) {
    const uint32_t count = s->pairs.count;
    if (fills_slot && count >= 2 && try_branch(s, branch, count - 2, false)) return;
    if (fills_slot && count >= 1 &&
        (try_branch(s, branch, count - 1, true) || try_branch(s, branch, count - 1, false)))
        return;
    while (!try_branch(s, branch, s->pairs.count, true)) LIST_PUSH(s->arena, s->pairs, (Pair){});
}

// The E bit goes on the last pair but one, and a kick in those two is not safe on a console.
static void make_room_to_stop(Schedule *s, bool shares) {
    uint32_t length = shares ? 2 : s->pairs.count + 2;
    for (uint32_t at = 0; at < s->pairs.count; at++)
        if (lower_action(&s->pairs.items[at]) == VU_XGKICK) length = MAX(length, at + 3);
    while (s->pairs.count < length) LIST_PUSH(s->arena, s->pairs, (Pair){});
}

uint32_t vcl_schedule_straight(const VclRegion *region, uint32_t window, VclBlock *result) {
    Schedule s = {region, region->vcl->arena};
    const bool branches = vcl_branch(region->block) != nullptr;
    const uint32_t body = region->count - branches;
    uint32_t cycles = 0;
    if (window) cycles = pair_by_priority(&s, body, window);
    for (uint32_t i = 0; !window && i < body; i++) {
        Pair alone = {};
        alone.half[vcl_is_upper(&region->block->ops.items[i]) ? UPPER : LOWER] =
            &region->block->ops.items[i];
        LIST_PUSH(s.arena, s.pairs, alone);
    }
    add_waits(&s);
    if (branches) place_branch(&s, &region->ops[body], window);
    if (region->block->stop) make_room_to_stop(&s, window);
    result->ops = (VclOps){};
    result->pairs = s.pairs.count;
    for (uint32_t i = 0; i < 2 * s.pairs.count; i++) {
        if (!s.pairs.items[i / 2].half[i % 2]) continue;
        LIST_PUSH(s.arena, result->ops, *s.pairs.items[i / 2].half[i % 2]);
        result->ops.items[result->ops.count - 1].pair = i / 2;
    }
    return MAX(cycles, s.pairs.count);
}
