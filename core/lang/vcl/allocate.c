// Gives each variable a register. Two can share one while they are live in different fields.
#include "lang/vcl/ir.h"

static uint32_t pool_of(const Vcl *vcl, VuFile file) {
    return file == VU_VF ? (uint32_t)vcl->pool : (uint32_t)(vcl->pool >> VAR_VI) & 0xffff;
}

static bool competes(const Vcl *vcl, uint32_t variable, VuFile file) {
    return vcl->variables.items[variable].file == file &&
           (variable >= FIRST_ALIAS || vcl->pool & VAR_BIT(variable));
}

typedef struct {
    uint32_t count;
    uint32_t end; // the operations before the point
} Peak;

static Peak find_peak(const Vcl *vcl, const VclOps *ops, const uint8_t *live_out, VuFile file,
                      uint8_t *live) {
    Peak peak = {};
    uint8_t *rivals = arena_alloc(vcl->arena, vcl->live_size);
    for (uint32_t variable = 1; variable < vcl->variables.count; variable++)
        rivals[variable] = competes(vcl, variable, file) ? VU_XYZW : 0;
    memcpy(live, live_out, vcl->live_size);
    for (uint32_t end = ops->count; end; end = vcl_step_back(ops, end, live)) {
        uint32_t count = 0;
        for (uint32_t at = 0; at < vcl->live_size; at += sizeof(u8x16))
            count += (uint32_t)__builtin_popcount(
                top_bits_i8((load_vector(live + at) & load_vector(rivals + at)) != 0));
        if (count >= peak.count) peak = (Peak){count, end};
    }
    return peak;
}

bool vcl_is_crowded(const Vcl *vcl, const VclOps *ops, const uint8_t *live_out,
                    const VclBlock *baseline, uint32_t spare) {
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    for (VuFile file = VU_VF; file <= VU_VI; file++) {
        const uint32_t needed = find_peak(vcl, ops, live_out, file, live).count;
        if (needed + spare > (uint32_t)__builtin_popcount(pool_of(vcl, file)) &&
            needed > find_peak(vcl, &baseline->ops, baseline->live_out, file, live).count)
            return true;
    }
    return false;
}

static void report_peak(const Vcl *vcl, const VclBlock *block, Peak peak, VuFile file,
                        uint8_t *live) {
    Text names = {.arena = vcl->arena};
    memcpy(live, block->live_out, vcl->live_size);
    for (uint32_t end = block->ops.count; end > peak.end;)
        end = vcl_step_back(&block->ops, end, live);
    for (uint32_t variable = 1; variable < vcl->variables.count && names.length < 2000; variable++)
        if (live[variable] && competes(vcl, variable, file))
            text_format(&names, "%s%.*s", names.length ? ", " : "",
                        STR_ARG(vcl->variables.items[variable].name));
    asm_error(&block->ops.items[peak.end - 1].at,
              "%u %s are live after this line, and they do not fit in the %d registers: %s. Store "
              "some in memory, or load them nearer to their use",
              peak.count, file == VU_VF ? "floats" : "integers",
              __builtin_popcount(pool_of(vcl, file)), text_str(&names).chars);
}

void vcl_report_crowding(const Vcl *vcl, VuFile file) {
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    const VclBlock *worst = nullptr;
    Peak highest = {};
    for (const VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++) {
        const Peak peak = find_peak(vcl, &block->ops, block->live_out, file, live);
        if (peak.end && (!worst || peak.count > highest.count)) worst = block, highest = peak;
    }
    if (worst) report_peak(vcl, worst, highest, file, live);
}

typedef struct {
    Vcl *vcl;
    uint32_t row;
    uint8_t *clashes; // a bit for each two variables
    bool *is_used;
} Graph;

static void add_clash(Graph *graph, uint32_t a, uint32_t b) {
    const VclVariable *variables = graph->vcl->variables.items;
    if (a == b || variables[a].file != variables[b].file) return;
    graph->clashes[a * graph->row + b / 8] |= 1 << b % 8;
    graph->clashes[b * graph->row + a / 8] |= 1 << a % 8;
}

// What an operation writes clashes with what is live after its pair.
static void add_clashes(Graph *graph, const VclOp *op, const uint8_t *live) {
    const VclEffects effects = vcl_effects(op);
    EACH_EFFECT (effect, effects) {
        if (effect->operand < 0) continue;
        graph->is_used[effect->variable] = true;
        for (uint32_t other = 1; effect->writes && other < graph->vcl->variables.count; other++)
            if (live[other] & effect->fields) add_clash(graph, effect->variable, other);
    }
}

static void build_graph(Graph *graph) {
    const Vcl *vcl = graph->vcl;
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    for (const VclBlock *block = vcl->blocks.items; block < vcl->blocks.items + vcl->blocks.count;
         block++) {
        memcpy(live, block->live_out, vcl->live_size);
        for (uint32_t end = block->ops.count; end; end = vcl_step_back(&block->ops, end, live)) {
            const VclOp *op = &block->ops.items[end - 1];
            add_clashes(graph, op, live);
            if (end == 1 || op[-1].pair != op->pair) continue;
            add_clashes(graph, op - 1, live);
            add_clash(graph, vu_float_written(&op->instruction),
                      vu_float_written(&op[-1].instruction));
        }
    }
}

static void assign(const Graph *graph, uint32_t variable, uint32_t number, uint32_t *options) {
    graph->vcl->variables.items[variable].number = number;
    for (uint32_t other = FIRST_ALIAS; other < graph->vcl->variables.count; other++)
        if (graph->clashes[variable * graph->row + other / 8] >> other % 8 & 1)
            options[other] &= ~(1U << number);
}

// The variable with the fewest registers left to choose from; 0 if all have one.
static uint32_t most_pressed(const Graph *graph, const uint32_t *options) {
    uint32_t found = 0;
    for (uint32_t variable = FIRST_ALIAS; variable < graph->vcl->variables.count; variable++)
        if (graph->is_used[variable] && !graph->vcl->variables.items[variable].number &&
            (!found || __builtin_popcount(options[variable]) < __builtin_popcount(options[found])))
            found = variable;
    return found;
}

VuFile vcl_allocate(Vcl *vcl, bool spreads) {
    const uint32_t count = vcl->variables.count, row = (count + 7) / 8;
    Graph graph = {vcl, row, arena_alloc_array(vcl->arena, count, row),
                   NEW_ARRAY(vcl->arena, bool, count)};
    uint32_t *options = NEW_ARRAY(vcl->arena, uint32_t, count), taken[VU_FILES] = {};
    VclVariable *variables = vcl->variables.items;
    build_graph(&graph);
    for (uint32_t variable = FIRST_ALIAS; variable < count; variable++) {
        variables[variable].number = 0;
        options[variable] = pool_of(vcl, variables[variable].file);
    }
    for (uint32_t real = 1; real < VAR_ACC; real++) {
        assign(&graph, real, variables[real].number, options);
        taken[variables[real].file] |= (uint32_t)graph.is_used[real] << variables[real].number;
    }
    for (uint32_t variable; (variable = most_pressed(&graph, options));) {
        const VuFile file = variables[variable].file;
        uint32_t choice = options[variable];
        if (!choice) return file;
        if (spreads && choice & ~taken[file]) choice &= ~taken[file];
        if (choice >> variables[variable].hint & 1) choice = 1U << variables[variable].hint;
        assign(&graph, variable, (uint32_t)__builtin_ctz(choice), options);
        taken[file] |= choice & -choice;
    }
    return VU_NO_FILE;
}
