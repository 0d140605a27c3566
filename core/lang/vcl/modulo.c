// Modulo scheduling: finds a cycle for each operation of a loop such that turns can overlap.
//
// The branch is in a turn's last stage, so the earlier stages of the next turns run before it is
// known that they should. They may only load and calculate. In return the loop needs no epilogue,
// and is right for any number of turns.
//
// Order is kept by the longest path between each two operations. What only one can have at a time
// is kept in a table with a row for each resource: the two halves, the divider, the EFU, and the
// registers of which there is one (ACC by field, I, Q, P, MAC), from a write to its last read.
// Operations are placed from the last line to the first, or else tightest first, and where one
// finds no room it throws others out.
#include "lang/vcl/region.h"

// clang-format off
enum { UPPER_HALF, LOWER_HALF, DIVIDER, EFU, ACC_FIELDS, REGISTER_I = ACC_FIELDS + 4, REGISTER_Q, REGISTER_P, FLAGS,
       SHARED_TARGETS, RESOURCES = SHARED_TARGETS + 16 };
// clang-format on

enum { NO_PATH = -20000, NOWHERE = -30000, INTERVAL_LIMIT = 400, BRANCH_CYCLE = -2, FREE = -1 };
enum { SHORTEST_INTERVAL = 3 };
// A try gives up after so many placings for each operation, and some more.
enum { PLACINGS_EACH = 3, SPARE_PLACINGS = 600 };
// Going backwards, an operation that is thrown out this often will never settle.
enum { THROW_LIMIT = 6 };
// How far beyond the best cycles the search looks.
enum { REACH = 3 };

typedef LIST(uint16_t) Indices;

typedef struct {
    uint16_t from, to;
    int16_t cycles, turns;
} Edge;

// From `start` cycles after `owner` issues, for `length` cycles or until the last of its readers.
typedef struct {
    uint32_t resource, owner;
    int32_t start, length;
    Indices readers;
} Hold;

typedef struct {
    Indices holds; // those that it owns or reads
    Indices sources, users;
    uint32_t throws; // how often it has been thrown out
    uint32_t mark;
} Node;

struct VclModulo {
    VclRegion *region;
    Arena *arena;
    uint32_t count, branch, stages;
    Node *nodes;
    LIST(Edge) edges;
    LIST(Hold) holds;

    int32_t interval;
    uint32_t row;          // the length of a row of `paths`
    int16_t *paths;        // the least cycles from each operation to each other
    int16_t *returns;      // the same, to each from each other
    int16_t *early, *late; // what the operations that are placed allow for each
    int16_t *table;        // the hold that has each resource in each cycle
    int16_t *cycles;       // of each operation, or NOWHERE
    Indices victims;
    uint32_t marks;
    bool goes_backwards; // in this try
    uint64_t seed;
};

// ---- The problem

static void add_edge(VclModulo *m, uint32_t from, uint32_t to, int32_t cycles, int32_t turns) {
    if (cycles != VCL_UNORDERED) LIST_PUSH(m->arena, m->edges, (Edge){from, to, cycles, turns});
}

static uint32_t add_hold(VclModulo *m, uint32_t resource, uint32_t owner, int32_t start,
                         int32_t length) {
    LIST_PUSH(m->arena, m->nodes[owner].holds, m->holds.count);
    LIST_PUSH(m->arena, m->holds, (Hold){resource, owner, start, length});
    return m->holds.count - 1;
}

// Each value that a single register takes has it from when it lands until its last read.
static void hold_register(VclModulo *m, uint32_t variable, uint32_t field, uint32_t resource) {
    uint32_t latest = 0;
    for (uint32_t i = 0; i < m->count; i++)
        EACH_EFFECT (effect, m->region->effects[i]) {
            if (effect->variable != variable || !(effect->fields & field)) continue;
            if (effect->writes) {
                latest =
                    add_hold(m, resource, i, vcl_latency(&m->region->ops[i], nullptr, variable), 1);
                continue;
            }
            Hold *hold = &m->holds.items[latest];
            LIST_PUSH(m->arena, hold->readers, i);
            LIST_PUSH(m->arena, m->nodes[i].holds, latest);
            add_edge(m, hold->owner, i, hold->start, 0);
            add_edge(m, i, hold->owner, 1 - hold->start, 1);
        }
}

static bool is_read(const VclRegion *region, uint32_t variable) {
    for (uint32_t i = 0; i < region->count; i++)
        EACH_EFFECT (effect, region->effects[i])
            if (effect->variable == variable && !effect->writes) return true;
    return false;
}

// A register whose values all begin and end within a turn may take them in any order.
static void hold_registers(VclModulo *m) {
    static const uint8_t singles[][2] = {{VAR_ACC, ACC_FIELDS},
                                         {VAR_I, REGISTER_I},
                                         {VAR_Q, REGISTER_Q},
                                         {VAR_P, REGISTER_P},
                                         {VAR_MAC, FLAGS}};
    const VclBlock *block = m->region->block;
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        const uint32_t variable = singles[i][0];
        if (block->live_in[variable] || block->live_out[variable] || !is_read(m->region, variable))
            continue;
        m->region->unordered |= VAR_BIT(variable);
        for (uint32_t field = 0; field < (variable == VAR_ACC ? 4 : 1); field++)
            hold_register(m, variable, 1 << field, singles[i][1] + field);
    }
}

// The two halves of a pair must not write the same register.
static void hold_units(VclModulo *m, uint32_t index) {
    const VclOp *ops = m->region->ops, *op = &ops[index];
    const uint32_t written = vu_float_written(&op->instruction);
    add_hold(m, vcl_is_upper(op) ? UPPER_HALF : LOWER_HALF, index, 0, 1);
    if (vu_uses_divider(vcl_action(op))) add_hold(m, DIVIDER, index, 0, vcl_busy_cycles(op));
    if (vu_uses_efu(vcl_action(op))) add_hold(m, EFU, index, 0, vcl_busy_cycles(op));
    for (uint32_t i = 0; written && i < m->count; i++) {
        if (vu_float_written(&ops[i].instruction) != written ||
            vcl_is_upper(&ops[i]) == vcl_is_upper(op))
            continue;
        add_hold(m, SHARED_TARGETS + written % (RESOURCES - SHARED_TARGETS), index, 0, 1);
        break;
    }
}

// An operation whose work is seen after the loop belongs in the last stage, and must land in time.
static void bound_by_branch(VclModulo *m, uint32_t index) {
    const VclOp *op = &m->region->ops[index];
    bool is_seen = vu_is_store(vcl_action(op));
    int32_t landing = 1;
    EACH_EFFECT (effect, m->region->effects[index]) {
        if (!effect->writes || !(m->region->live_after[effect->variable] & effect->fields))
            continue;
        is_seen = true;
        if (vcl_action(op) == VU_ILW ||
            (effect->variable >= VAR_Q && effect->variable < FIRST_ALIAS))
            landing = MAX(landing, vcl_latency(op, nullptr, effect->variable));
    }
    add_edge(m, index, m->branch, landing + BRANCH_CYCLE, 0);
    add_edge(m, m->branch, index, -BRANCH_CYCLE, is_seen ? 1 : (int32_t)m->stages);
}

static void order_two(VclModulo *m, uint32_t a, uint32_t b) {
    if (a < b) add_edge(m, a, b, vcl_order(m->region, a, b, 0), 0);
    add_edge(m, a, b, vcl_order(m->region, a, b, 1), 1);
    for (uint32_t turns = 2; m->region->addresses[a].is_access && turns <= m->stages; turns++)
        if (vcl_may_overlap(m->region, a, b, turns)) {
            add_edge(m, a, b, 1, (int32_t)turns);
            break;
        }
}

static void spend(VclModulo *m, uint32_t work) {
    m->region->vcl->search_left -= MIN(work, m->region->vcl->search_left);
}

VclModulo *vcl_modulo_new(VclRegion *region, uint32_t stages) {
    Arena *arena = region->vcl->arena;
    const uint32_t count = region->count, row = (count + 7) & ~7U;
    VclModulo *m = NEW(arena, VclModulo);
    *m = (VclModulo){region,
                     arena,
                     count,
                     count - 1,
                     stages,
                     NEW_ARRAY(arena, Node, count),
                     .row = row,
                     .paths = NEW_ARRAY(arena, int16_t, count *row),
                     .table = NEW_ARRAY(arena, int16_t, RESOURCES *INTERVAL_LIMIT),
                     .returns = NEW_ARRAY(arena, int16_t, count *row),
                     .early = NEW_ARRAY(arena, int16_t, row),
                     .late = NEW_ARRAY(arena, int16_t, row),
                     .cycles = NEW_ARRAY(arena, int16_t, row),
                     .victims = {.items = NEW_ARRAY(arena, uint16_t, row)}};
    spend(m, count * count / 8);
    region->is_exact = true;
    hold_registers(m);
    for (uint32_t a = 0; a < count; a++) {
        hold_units(m, a);
        if (a != m->branch) bound_by_branch(m, a);
        for (uint32_t b = 0; b < count; b++) order_two(m, a, b);
    }
    for (const Edge *edge = m->edges.items; edge && edge < m->edges.items + m->edges.count;
         edge++) {
        if (edge->turns || edge->cycles < 1 || edge->to == m->branch) continue;
        LIST_PUSH(arena, m->nodes[edge->from].users, edge->to);
        LIST_PUSH(arena, m->nodes[edge->to].sources, edge->from);
    }
    return m;
}

static int16_t *path(const VclModulo *m, uint32_t from, uint32_t to) {
    return &m->paths[from * m->row + to];
}

// A step of Floyd and Warshall's method.
static bool add_paths_through(VclModulo *m, uint32_t via) {
    const uint32_t count = m->count, length = m->row;
    const int16_t *onward = path(m, via, 0);
    int16_t *row = m->paths;
    for (uint32_t from = 0; from < count; from++, row += length) {
        if (row[via] <= NO_PATH / 2) continue;
        const i16x8 first_leg = splat_i16(row[via]);
        for (uint32_t to = 0; to < length; to += 8) {
            const i16x8 through = add_saturate_i16(first_leg, LOAD_VECTOR(i16x8, onward + to));
            STORE_VECTOR(row + to, max_i16(through, LOAD_VECTOR(i16x8, row + to)));
        }
        if (row[from] > 0) return false;
    }
    return true;
}

// False if some operation would have to follow itself.
static bool find_paths(VclModulo *m, int32_t interval) {
    m->interval = 0;
    spend(m, m->count * m->count * m->count / 1024);
    for (uint32_t i = 0; i < m->count * m->row; i++) m->paths[i] = NO_PATH;
    for (const Edge *edge = m->edges.items; edge && edge < m->edges.items + m->edges.count; edge++)
        *path(m, edge->from, edge->to) =
            MAX(*path(m, edge->from, edge->to), edge->cycles - edge->turns * interval);
    for (uint32_t via = 0; via < m->count; via++)
        if (!add_paths_through(m, via)) return false;
    for (uint32_t from = 0; from < m->count; from++)
        for (uint32_t to = 0; to < m->count; to++)
            m->returns[to * m->row + from] = *path(m, from, to);
    m->interval = interval;
    return true;
}

bool vcl_modulo_measure(VclModulo *m, uint32_t interval) {
    return interval < INTERVAL_LIMIT &&
           (m->interval == (int32_t)interval || find_paths(m, (int32_t)interval));
}

int32_t vcl_modulo_distance(const VclModulo *m, uint32_t from, uint32_t to) {
    return *path(m, from, to);
}

uint32_t vcl_modulo_room(const VclModulo *m) {
    uint32_t use[RESOURCES] = {}, most = SHORTEST_INTERVAL;
    for (const Hold *hold = m->holds.items; hold < m->holds.items + m->holds.count; hold++) {
        use[hold->resource] += (uint32_t)hold->length;
        most = MAX(most, use[hold->resource]);
    }
    return most;
}

uint32_t vcl_modulo_bound(VclModulo *m, uint32_t limit) {
    uint32_t low = vcl_modulo_room(m), high = MIN(limit, INTERVAL_LIMIT);
    for (uint32_t guess = low; low < high; guess = (low + high) / 2)
        if (find_paths(m, (int32_t)guess)) high = guess;
        else low = guess + 1;
    return low >= MIN(limit, INTERVAL_LIMIT) ? limit : low;
}

// ---- The search

static uint32_t random_below(VclModulo *m, uint32_t limit) {
    m->seed = m->seed * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)((m->seed >> 32) * limit >> 32);
}

static bool is_placed(const VclModulo *m, uint32_t op) {
    return m->cycles[op] != NOWHERE;
}

ALWAYS_INLINE void add_victim(VclModulo *m, uint32_t op) {
    if (m->nodes[op].mark != m->marks) m->victims.items[m->victims.count++] = op;
    m->nodes[op].mark = m->marks;
}

// Readers that stayed would make the hold just as long when its owner came back.
ALWAYS_INLINE void add_holders(VclModulo *m, const Hold *hold, uint32_t intruder) {
    add_victim(m, hold->owner);
    for (uint32_t i = 0; m->goes_backwards && hold->readers.count > 1 && i < hold->readers.count;
         i++) {
        const uint32_t reader = hold->readers.items[i];
        if (is_placed(m, reader) && reader != intruder) add_victim(m, reader);
    }
}

typedef enum { ERASE, PAINT, FIND_VICTIMS, FIND_ANY } Sweep;

// Goes over the cells of the holds that an operation has a part in. True if FIND_ANY meets
// one that another has.
ALWAYS_INLINE bool sweep_holds(VclModulo *m, uint32_t op, Sweep sweep) {
    const Indices holds = m->nodes[op].holds;
    for (uint32_t i = 0; i < holds.count; i++) {
        const Hold *hold = &m->holds.items[holds.items[i]];
        if (!is_placed(m, hold->owner)) continue;
        const int32_t first = m->cycles[hold->owner] + hold->start;
        int32_t length = hold->length, slot = (first + VCL_STAGE_LIMIT * m->interval) % m->interval;
        for (uint32_t r = 0; r < hold->readers.count; r++)
            length = MAX(length, m->cycles[hold->readers.items[r]] - first + 1);
        for (int16_t *row = m->table + hold->resource * m->interval; length--;
             slot = slot + 1 == m->interval ? 0 : slot + 1) {
            if (sweep <= PAINT) row[slot] = sweep == PAINT ? holds.items[i] : FREE;
            if (sweep <= PAINT || row[slot] == FREE || row[slot] == holds.items[i]) continue;
            if (sweep == FIND_ANY) return true;
            add_holders(m, &m->holds.items[row[slot]], op);
        }
    }
    return false;
}

static void set_cycle(VclModulo *m, uint32_t op, int32_t cycle) {
    sweep_holds(m, op, ERASE);
    m->cycles[op] = cycle;
    sweep_holds(m, op, PAINT);
}

static i16x8 eight_at(const int16_t *values, uint32_t index) {
    return LOAD_VECTOR(i16x8, values + index);
}

static void narrow_windows(VclModulo *m, uint32_t placed) {
    const int16_t *after = path(m, placed, 0), *before = &m->returns[placed * m->row];
    const i16x8 cycle = splat_i16(m->cycles[placed]);
    for (uint32_t op = 0; op < m->count; op += 8) {
        STORE_VECTOR(m->early + op, max_i16(eight_at(m->early, op), cycle + eight_at(after, op)));
        STORE_VECTOR(m->late + op, min_i16(eight_at(m->late, op), cycle - eight_at(before, op)));
    }
}

static void find_windows(VclModulo *m) {
    for (uint32_t op = 0; op < m->count; op++) m->early[op] = NOWHERE, m->late[op] = 0;
    for (uint32_t op = 0; op < m->count; op++)
        if (is_placed(m, op)) narrow_windows(m, op);
}

static void find_victims_of_order(VclModulo *m, uint32_t op, int32_t cycle) {
    const int16_t *after = path(m, op, 0), *before = &m->returns[op * m->row];
    for (uint32_t first = 0; first < m->count; first += 8) {
        const i16x8 cycles = eight_at(m->cycles, first), ahead = cycles - splat_i16(cycle);
        const i16x8 clashes = (cycles != NOWHERE) & ((ahead < eight_at(after, first)) |
                                                     (-ahead < eight_at(before, first)));
        for (uint32_t rest = top_bits_i8(narrow_to_i8(clashes, (i16x8){})); rest; rest &= rest - 1)
            add_victim(m, first + (uint32_t)__builtin_ctz(rest));
    }
}

// What it costs to put the operation in that cycle; `victims` gets those that would have to go.
static uint32_t find_victims(VclModulo *m, uint32_t op, int32_t cycle) {
    m->marks++;
    m->victims.count = 0;
    if (cycle < m->early[op] || cycle > m->late[op]) find_victims_of_order(m, op, cycle);
    m->cycles[op] = cycle;
    sweep_holds(m, op, FIND_VICTIMS);
    m->cycles[op] = NOWHERE;
    uint32_t cost = 0;
    for (uint32_t i = 0; i < m->victims.count; i++)
        cost +=
            m->victims.items[i] == m->branch ? 1 << 20 : 2 + m->nodes[m->victims.items[i]].throws;
    return cost;
}

// The same as finding no victim, but it stops at the first.
static bool has_room(VclModulo *m, uint32_t op, int32_t cycle) {
    if (cycle < m->early[op] || cycle > m->late[op]) return !find_victims(m, op, cycle);
    m->cycles[op] = cycle;
    const bool is_taken = sweep_holds(m, op, FIND_ANY);
    m->cycles[op] = NOWHERE;
    return !is_taken;
}

static bool any_placed(const VclModulo *m, Indices ops) {
    for (uint32_t i = 0; i < ops.count; i++)
        if (is_placed(m, ops.items[i])) return true;
    return false;
}

// Whether it would complete a hold: 1 as its owner, -1 as a reader.
static int32_t open_hold(const VclModulo *m, uint32_t op) {
    const Indices holds = m->nodes[op].holds;
    int32_t side = 0;
    for (uint32_t i = 0; i < holds.count; i++) {
        const Hold *hold = &m->holds.items[holds.items[i]];
        if (hold->owner == op && any_placed(m, hold->readers)) return 1;
        if (hold->owner != op && is_placed(m, hold->owner)) side = -1;
    }
    return side;
}

// The lowest goes first.
static int32_t score_of(VclModulo *m, uint32_t op) {
    const Node *node = &m->nodes[op];
    const int32_t score = (int32_t)random_below(m, 4) - (open_hold(m, op) ? 1 << 20 : 0);
    if (!m->goes_backwards) return score + m->late[op] - m->early[op];
    // A divide goes with its first reader, before the others can spread out.
    const bool is_urgent = score < 0 && vu_uses_divider(vcl_action(&m->region->ops[op]));
    for (uint32_t i = 0; !is_urgent && i < node->users.count; i++)
        if (!is_placed(m, node->users.items[i])) return score + (1 << 21);
    return score - (int32_t)op;
}

// `count` if all are placed.
static uint32_t pick_op(VclModulo *m) {
    uint32_t best = m->count;
    int32_t best_score = INT32_MAX;
    for (uint32_t op = 0; op < m->count; op++) {
        const int32_t score = is_placed(m, op) ? INT32_MAX : score_of(m, op);
        if (score < best_score) best = op, best_score = score;
    }
    return best;
}

// The hold that it reads, if that has no owner yet.
static const Hold *unowned_hold(const VclModulo *m, uint32_t op) {
    const Indices holds = m->nodes[op].holds;
    for (uint32_t i = 0; i < holds.count; i++) {
        const Hold *hold = &m->holds.items[holds.items[i]];
        if (hold->owner != op && !is_placed(m, hold->owner)) return hold;
    }
    return nullptr;
}

// Whether there is room for it, and before it for a chain such as MULA, MADDA that leads to it.
static bool chain_fits(VclModulo *m, uint32_t op, int32_t cycle) {
    if (!has_room(m, op, cycle)) return false;
    const Hold *hold = unowned_hold(m, op);
    if (!hold) return true;
    int32_t at = MIN(m->late[hold->owner], cycle - *path(m, hold->owner, op));
    const int32_t lowest = MAX(m->early[hold->owner], at - REACH);
    set_cycle(m, op, cycle);
    while (at >= lowest && !has_room(m, hold->owner, at)) at--;
    const bool fits = at >= lowest && chain_fits(m, hold->owner, at);
    set_cycle(m, op, NOWHERE);
    return fits;
}

// One of several readers that went later than this would hold the register for nothing.
static int32_t latest_useful(const VclModulo *m, uint32_t op) {
    const Hold *hold = m->goes_backwards ? unowned_hold(m, op) : nullptr;
    if (!hold || hold->readers.count == 1) return m->late[op];
    return MAX(m->early[op], MIN(m->late[op], m->late[hold->owner] + hold->start + 2));
}

// The cycle that keeps values alive for the shortest time, or else the one that disturbs least.
static int32_t pick_cycle(VclModulo *m, uint32_t op) {
    const Node *node = &m->nodes[op];
    const int32_t side = open_hold(m, op), latest = latest_useful(m, op);
    const int32_t width = MIN(latest - m->early[op] + 1, m->interval);
    const bool goes_early = side || m->goes_backwards
                                ? side < 0
                                : any_placed(m, node->sources) && !any_placed(m, node->users);
    const int32_t start = goes_early ? m->early[op] : latest, step = goes_early ? 1 : -1;
    for (int32_t i = 0; i < width; i++)
        if (chain_fits(m, op, start + i * step)) return start + i * step;
    const int32_t lowest = BRANCH_CYCLE + *path(m, m->branch, op),
                  highest = BRANCH_CYCLE - *path(m, op, m->branch);
    int32_t best = NOWHERE;
    uint32_t best_cost = 1 << 20;
    for (int32_t i = -REACH; i < width + REACH; i++) {
        const int32_t cycle = start + i * step;
        if (cycle < lowest || cycle > highest) continue;
        const uint32_t cost = 2 * find_victims(m, op, cycle) + random_below(m, 4);
        if (cost < best_cost) best = cycle, best_cost = cost;
    }
    return best;
}

static void place(VclModulo *m, uint32_t op, int32_t cycle) {
    const bool disturbs = find_victims(m, op, cycle);
    for (uint32_t i = 0; i < m->victims.count; i++) {
        set_cycle(m, m->victims.items[i], NOWHERE);
        m->nodes[m->victims.items[i]].throws++;
    }
    set_cycle(m, op, cycle);
    if (disturbs) find_windows(m);
    else narrow_windows(m, op);
}

const int16_t *vcl_modulo_try(VclModulo *m, uint32_t interval, bool goes_backwards) {
    if (!vcl_modulo_measure(m, interval)) return nullptr;
    m->goes_backwards = goes_backwards;
    memset(m->table, FREE, RESOURCES * interval * sizeof *m->table);
    for (uint32_t op = 0; op < m->row; op++) m->cycles[op] = NOWHERE;
    for (uint32_t op = 0; op < m->count; op++) m->nodes[op].throws = 0;
    set_cycle(m, m->branch, BRANCH_CYCLE);
    find_windows(m);
    for (uint32_t left =
             PLACINGS_EACH * m->count + (goes_backwards ? SPARE_PLACINGS / 3 : SPARE_PLACINGS);
         left && m->region->vcl->search_left; left--) {
        const uint32_t op = pick_op(m);
        if (op == m->count) return m->cycles;
        if (goes_backwards && m->nodes[op].throws > THROW_LIMIT) break;
        const int32_t cycle = pick_cycle(m, op);
        if (cycle == NOWHERE) break;
        place(m, op, cycle);
        spend(m, 1 + m->count / 32);
    }
    return nullptr;
}
