// Pipelines a loop: tries forms of its body at ever longer intervals, until one has a schedule.
#include "lang/vcl/region.h"

// Each stage adds a turn's length to the code, and to the time of a short loop.
enum { UNMARKED_STAGES = 3 };
// Results from before a loop may be on their way for this long.
enum { SETTLING_PAIRS = VU_LATENCY - 1 };

typedef struct {
    VclBlock prologue, kernel;
} Pipelined;

static bool reads_late_values(const VclRegion *region) {
    for (uint32_t i = 0; i < region->count; i++)
        EACH_EFFECT (effect, region->effects[i])
            if (!effect->writes && effect->variable >= VAR_Q && effect->variable < FIRST_ALIAS)
                return true;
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
static Pipelined overlap_turns(const VclRegion *region, const int16_t *cycles, int32_t interval) {
    Arena *arena = region->vcl->arena;
    int32_t *stepped = NEW_ARRAY(arena, int32_t, region->vcl->variables.count), first = -interval;
    const bool is_timed = reads_late_values(region), promises = relies_on_promise(region);
    Pipelined loop = {};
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
static bool is_crowded(const VclRegion *region, const VclBlock *kernel, const VclBlock *as_written,
                       uint32_t spare) {
    const Vcl *vcl = region->vcl;
    uint8_t *live = arena_copy(vcl->arena, region->live_after, vcl->live_size);
    for (uint32_t end = kernel->ops.count; end;) end = vcl_step_back(&kernel->ops, end, live);
    for (uint32_t i = 0; i < vcl->live_size; i++) live[i] |= region->live_after[i];
    return vcl_is_crowded(vcl, &kernel->ops, live, as_written, spare);
}

// One way to write the loop's body.
typedef struct {
    VclBlock block;
    VclRegion region;
    VclModulo *modulo;
    uint32_t bound;
} Form;

// The forms of one body. The ideal one is only for finding out where copies are needed.
typedef struct {
    const Form *plain, *ideal;
} Body;

typedef struct {
    Vcl *vcl;
    VclBlock *loop;
    uint32_t limit, spare;
    Body bodies[2];
    uint32_t body_count;
    Pipelined found;
} Search;

static Form *new_form(const Search *search, VclOps ops, bool is_ideal) {
    Form *form = NEW(search->vcl->arena, Form);
    const bool is_marked = search->loop->is_marked;
    form->block = *search->loop;
    form->block.ops = ops;
    form->region = vcl_region(search->vcl, &form->block, is_marked);
    form->region.live_after = search->loop[1].live_in;
    form->region.has_copies_to_spare = is_ideal;
    form->modulo = vcl_modulo_new(&form->region, is_marked ? VCL_STAGE_LIMIT : UNMARKED_STAGES);
    // A try finds out soon enough whether the order allows its own interval.
    form->bound =
        is_ideal ? vcl_modulo_bound(form->modulo, search->limit) : vcl_modulo_room(form->modulo);
    return form;
}

// A loop that does not ask for speed gets only the quicker of the two tries.
static bool try_form(Search *search, const Form *form, uint32_t interval) {
    for (int tries = 0; interval >= form->bound && tries <= search->loop->is_marked; tries++) {
        const int16_t *cycles = vcl_modulo_try(form->modulo, interval, !tries);
        if (!cycles) continue;
        const Pipelined loop = overlap_turns(&form->region, cycles, (int32_t)interval);
        if (is_crowded(&form->region, &loop.kernel, search->loop, search->spare)) continue;
        search->found = loop;
        return true;
    }
    return false;
}

// A value that only just lasts long enough leaves the scheduler no play, so more copies may help.
static bool try_body(Search *search, const Body *body, uint32_t interval) {
    Vcl *vcl = search->vcl;
    const uint32_t variables = vcl->variables.count;
    uint32_t tried = body->plain->block.ops.count;
    if (try_form(search, body->plain, interval)) return true;
    for (uint32_t quarters = 0; interval >= body->ideal->bound && quarters < 3; quarters++) {
        const VclOps ops = vcl_with_copies(&body->ideal->region, body->ideal->modulo, interval,
                                           quarters * interval / 4);
        if (ops.count > tried && try_form(search, new_form(search, ops, false), interval))
            return true;
        tried = ops.count;
        vcl->variables.count = variables;
    }
    return false;
}

static bool try_interval(Search *search, uint32_t interval) {
    for (uint32_t i = 0; i < search->body_count && search->vcl->search_left; i++)
        if (try_body(search, &search->bodies[i], interval)) return true;
    return false;
}

// Most loops reach their bound, or nearly. Failing is slow, so for the rest it first asks for a
// small gain, and then halves the range.
static bool search_intervals(Search *search) {
    const VclOps bodies[] = {search->loop->ops, vcl_with_plain_loads(search->vcl, search->loop)};
    uint32_t low = search->limit, high = search->limit - 1 - search->limit / 16;
    for (uint32_t i = 0; i < COUNT_OF(bodies) && bodies[i].count; i++) {
        search->bodies[search->body_count++] =
            (Body){new_form(search, bodies[i], false), new_form(search, bodies[i], true)};
        low = MIN(low, search->bodies[i].ideal->bound);
    }
    if (low > high) return false;
    if (try_interval(search, low) || (low < high && try_interval(search, ++low))) return true;
    if (low == high || !try_interval(search, high)) return false;
    while (high - low > 1 + low / 32) {
        const uint32_t middle = (low + high) / 2;
        *(try_interval(search, middle) ? &high : &low) = middle;
    }
    return true;
}

bool vcl_pipeline(Vcl *vcl, uint32_t b, uint32_t limit, uint32_t spare) {
    VclBlock *block = &vcl->blocks.items[b];
    Search search = {vcl, block, limit, spare};
    if (!search_intervals(&search)) return false;
    block[-1].ops = search.found.prologue.ops;
    block[-1].pairs = search.found.prologue.pairs;
    block->ops = search.found.kernel.ops;
    block->pairs = search.found.kernel.pairs;
    vcl_branch(block)->target = b;
    block->successors.items = arena_copy(vcl->arena, (uint32_t[]){b, b + 1}, 2 * sizeof b);
    return true;
}
