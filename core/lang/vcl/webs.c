// Gives each separate lifetime of an alias a variable of its own, so that reusing a name ties
// nothing together. Writes belong to one lifetime if some read may see both.
#include "lang/vcl/ir.h"

typedef struct {
    uint32_t parent;
    uint32_t variable; // as written, and then as renamed
    bool is_tied;      // it must stay in the real register that it names
    bool is_renamed;
} Node;

typedef struct {
    Vcl *vcl;
    LIST(Node) nodes;
    uint32_t *first_live_in; // for each block, the node of its first live variable
    uint32_t (*holder)[4];   // the node that each field of each variable has now
    uint32_t variable_count;
    LIST(uint32_t *) operands; // they hold a node until the end
} Webs;

static uint32_t add_node(Webs *webs, uint32_t variable, bool is_tied) {
    const bool is_private = variable < FIRST_ALIAS && !(webs->vcl->pool & VAR_BIT(variable));
    LIST_PUSH(
        webs->vcl->arena, webs->nodes,
        (Node){webs->nodes.count, variable, is_private || (is_tied && variable < FIRST_ALIAS)});
    return webs->nodes.count - 1;
}

static uint32_t root_of(Webs *webs, uint32_t node) {
    Node *nodes = webs->nodes.items;
    while (nodes[node].parent != node) node = nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
}

static void join(Webs *webs, uint32_t a, uint32_t b) {
    a = root_of(webs, a);
    b = root_of(webs, b);
    webs->nodes.items[a].parent = b;
    webs->nodes.items[b].is_tied |= webs->nodes.items[a].is_tied;
}

// An integer is live in all its fields or none, so one node does for it.
static uint32_t tracked_fields(const Webs *webs, uint32_t variable, uint32_t fields) {
    const VuFile file = webs->vcl->variables.items[variable].file;
    return file == VU_VF ? fields : file == VU_VI ? fields & 1 : 0;
}

typedef enum { CREATE, ENTER, LEAVE } Crossing;

// Goes through the fields that are live into a block, which have consecutive nodes.
static void cross_edge(Webs *webs, uint32_t b, Crossing crossing) {
    const VclBlock *block = &webs->vcl->blocks.items[b];
    if (crossing == CREATE) webs->first_live_in[b] = webs->nodes.count;
    for (uint32_t variable = 1, node = webs->first_live_in[b]; variable < webs->variable_count;
         variable++)
        for (uint32_t rest = block->live_in[variable]
                                 ? tracked_fields(webs, variable, block->live_in[variable])
                                 : 0;
             rest; rest &= rest - 1, node++) {
            uint32_t *holder = &webs->holder[variable][__builtin_ctz(rest)];
            if (crossing == CREATE) add_node(webs, variable, block->is_entry);
            else if (crossing == ENTER) *holder = node;
            else join(webs, *holder, node);
        }
}

static void join_fields(Webs *webs, uint32_t node, uint32_t variable, uint32_t fields) {
    for (uint32_t rest = tracked_fields(webs, variable, fields); rest; rest &= rest - 1)
        join(webs, webs->holder[variable][__builtin_ctz(rest)], node);
}

static void follow_op(Webs *webs, VclOp *op) {
    const VclEffects effects = vcl_effects(op);
    const bool steps = vcl_is_step(op);
    uint32_t nodes[VU_OPERANDS] = {};
    EACH_EFFECT (effect, effects) {
        if (effect->operand < 0) continue;
        uint32_t *node = &nodes[effect->operand];
        if (!*node)
            *node = add_node(webs, effect->variable,
                             op->instruction.opcode->operands[effect->operand] == VU_VI01_OUT);
        if (!effect->writes) join_fields(webs, *node, effect->variable, effect->fields);
        else
            for (uint32_t rest = effect->fields; rest; rest &= rest - 1)
                webs->holder[effect->variable][__builtin_ctz(rest)] = *node;
    }
    // A step keeps its pointer's variable, so that loads and stores can move across it.
    if (steps) join(webs, nodes[0], nodes[1]);
    for (uint32_t i = 0; i < VU_OPERANDS; i++) {
        if (!nodes[i]) continue;
        op->instruction.registers[i] = nodes[i];
        LIST_PUSH(webs->vcl->arena, webs->operands, &op->instruction.registers[i]);
    }
}

static void follow_block(Webs *webs, uint32_t b) {
    const VclBlock *block = &webs->vcl->blocks.items[b];
    cross_edge(webs, b, ENTER);
    for (uint32_t i = 0; i < block->ops.count; i++) follow_op(webs, &block->ops.items[i]);
    for (uint32_t i = 0; i < block->successors.count; i++)
        cross_edge(webs, block->successors.items[i], LEAVE);
    for (uint64_t rest = block->live_at_stop; rest; rest &= rest - 1) {
        const uint32_t variable = (uint32_t)__builtin_ctzll(rest);
        join_fields(webs, add_node(webs, variable, true), variable, VU_XYZW);
    }
}

static uint32_t variable_of(Webs *webs, uint32_t node) {
    Vcl *vcl = webs->vcl;
    Node *root = &webs->nodes.items[root_of(webs, node)];
    if (root->is_tied || root->is_renamed) return root->variable;
    VclVariable lifetime = vcl->variables.items[root->variable];
    lifetime.number = 0;
    LIST_PUSH(vcl->arena, vcl->variables, lifetime);
    root->is_renamed = true;
    return root->variable = vcl->variables.count - 1;
}

void vcl_split_lifetimes(Vcl *vcl) {
    // A raw block's reads can see older values than the line before wrote.
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        if (vcl->blocks.items[b].is_raw) return;
    Webs webs = {vcl, .first_live_in = NEW_ARRAY(vcl->arena, uint32_t, vcl->blocks.count),
                 .holder = arena_alloc_array(vcl->arena, vcl->variables.count, sizeof *webs.holder),
                 .variable_count = vcl->variables.count};
    // Node 0 stands for none.
    add_node(&webs, 0, false);
    for (uint32_t b = 0; b < vcl->blocks.count; b++) cross_edge(&webs, b, CREATE);
    for (uint32_t b = 0; b < vcl->blocks.count; b++) follow_block(&webs, b);
    for (uint32_t i = 0; i < webs.operands.count; i++)
        *webs.operands.items[i] = variable_of(&webs, *webs.operands.items[i]);
}
