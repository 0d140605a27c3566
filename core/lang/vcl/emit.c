// Lays the scheduled blocks out as words, with what the debugger needs to read them.
#include "lang/vcl/ir.h"

// The harness starts again from 0 only after a stop at the very end, so any other exit jumps there.
enum { RESTART_PAIRS = 2 };

static bool restarts(const Vcl *vcl, uint32_t b) {
    if (vcl->blocks.items[b].stop != VCL_EXITS) return false;
    while (++b < vcl->blocks.count)
        if (vcl->blocks.items[b].pairs) return true;
    return false;
}

// The first pair of each block, and then the length of the code.
static uint32_t *lay_out(const Vcl *vcl) {
    uint32_t *starts = NEW_ARRAY(vcl->arena, uint32_t, vcl->blocks.count + 1);
    for (uint32_t b = 0; b < vcl->blocks.count; b++)
        starts[b + 1] =
            starts[b] + vcl->blocks.items[b].pairs + (restarts(vcl, b) ? RESTART_PAIRS : 0);
    return starts;
}

uint32_t vcl_length(const Vcl *vcl) {
    return lay_out(vcl)[vcl->blocks.count];
}

typedef struct {
    const Vcl *vcl;
    VuProgram *program;
    const uint32_t *starts;
    VuPromise *promises;
    SourceSite last; // for a pair that does nothing
} Emitter;

static VuInstruction with_registers(const Emitter *e, const VclOp *op) {
    VuInstruction instruction = op->instruction;
    const VuAction action = vcl_action(op);
    for (uint32_t i = 0; i < VU_OPERANDS; i++)
        instruction.registers[i] = e->vcl->variables.items[instruction.registers[i]].number;
    if (vu_is_branch(action) && action != VU_JR)
        instruction.immediate = (int32_t)(e->starts[op->target] - e->program->pairs - 1);
    else if (op->label.name.length) instruction.immediate = (int32_t)e->starts[op->target];
    return instruction;
}

// `ops` holds the pair's `count` operations.
static void emit_pair(Emitter *e, const VclOp *ops, uint32_t count, uint32_t bits,
                      const AsmScanner *line) {
    VuPair pair = {.bits = bits};
    if (count || line) e->last = asm_site(count ? &ops->at : line);
    SourceSite upper = line ? asm_site(line) : e->last, lower = e->last;
    for (uint32_t i = 0; i < count; i++) {
        const VclOp *op = &ops[i];
        *(vcl_is_upper(op) ? &pair.upper : &pair.lower) = with_registers(e, op);
        *(vcl_is_upper(op) ? &upper : &lower) = asm_site(&op->at);
        pair.bits |= op->bits;
        if (vcl_is_upper(op) ||
            !(op->promise.base || op->promise.enters_loop || op->promise.ends_turn))
            continue;
        e->promises[e->program->pairs] = op->promise;
        e->program->promises = e->promises;
    }
    vu_add_pair(e->vcl->build, e->program, vu_encode(&pair), upper, lower);
}

static void emit_block(Emitter *e, uint32_t b) {
    const VclBlock *block = &e->vcl->blocks.items[b];
    if (block->ops.count) e->last = asm_site(&block->ops.items[0].at);
    for (uint32_t pair = 0, first = 0, end = 0; pair < block->pairs; pair++, first = end) {
        const bool stops = block->stop && pair + 2 == block->pairs;
        while (end < block->ops.count && block->ops.items[end].pair == pair) end++;
        emit_pair(e, end > first ? &block->ops.items[first] : nullptr, end - first,
                  stops ? VU_BIT_E : 0, stops ? &block->stop_line : nullptr);
    }
    if (!restarts(e->vcl, b)) return;
    const VclOp jump = vcl_new_op("b", &block->stop_line);
    emit_pair(e, &jump, 1, 0, nullptr);
    emit_pair(e, nullptr, 0, 0, nullptr);
}

typedef struct {
    const Vcl *vcl;
    VuAliases *ranges;
    uint32_t *latest; // for each variable, 1 more than the index of its last range
    Str *names;       // in the kept arena, by the variable as written
} Ranges;

// Pairs are given from the last to the first.
static void note_alias(Ranges *r, uint32_t variable, uint32_t fields, uint32_t first,
                       uint32_t last) {
    const VclVariable *alias = &r->vcl->variables.items[variable];
    VuAliasRange *range =
        r->latest[variable] ? &r->ranges->items[r->latest[variable] - 1] : nullptr;
    if (range && range->fields == fields && range->first == last + 1) {
        range->first = first;
        return;
    }
    Arena *kept = r->vcl->build->kept;
    if (!r->names[alias->source].length) r->names[alias->source] = str_copy(kept, alias->name);
    LIST_PUSH(
        kept, *r->ranges,
        (VuAliasRange){r->names[alias->source], alias->file, alias->number, fields, first, last});
    r->latest[variable] = r->ranges->count;
}

static bool has_register_to_itself(const Vcl *vcl, uint32_t variable) {
    const VclVariable *variables = vcl->variables.items;
    for (uint32_t other = FIRST_ALIAS; other < vcl->variables.count; other++)
        if (other != variable && variables[other].file == variables[variable].file &&
            variables[other].number == variables[variable].number)
            return false;
    return variables[variable].number != 0;
}

static void list_aliases(const Emitter *e, bool shows_all) {
    const Vcl *vcl = e->vcl;
    const uint32_t count = vcl->variables.count;
    Ranges ranges = {vcl, &e->program->aliases, NEW_ARRAY(vcl->arena, uint32_t, count),
                     NEW_ARRAY(vcl->arena, Str, count)};
    bool *is_everywhere = NEW_ARRAY(vcl->arena, bool, count);
    uint8_t *live = arena_alloc(vcl->arena, vcl->live_size);
    for (uint32_t variable = FIRST_ALIAS; shows_all && variable < count; variable++) {
        is_everywhere[variable] = has_register_to_itself(vcl, variable);
        if (is_everywhere[variable])
            note_alias(&ranges, variable, VU_XYZW, 0, e->program->pairs - 1);
    }
    for (uint32_t b = vcl->blocks.count; b--;) {
        const VclBlock *block = &vcl->blocks.items[b];
        memcpy(live, block->live_out, vcl->live_size);
        for (uint32_t pair = block->pairs, end = block->ops.count; pair--;) {
            if (end && block->ops.items[end - 1].pair == pair)
                end = vcl_step_back(&block->ops, end, live);
            for (uint32_t variable = FIRST_ALIAS; variable < count; variable++)
                if (live[variable] && !is_everywhere[variable])
                    note_alias(&ranges, variable, live[variable], e->starts[b] + pair,
                               e->starts[b] + pair);
        }
    }
}

// The labels by which a console's program finds the code.
static void name_ends(const Emitter *e) {
    const Vcl *vcl = e->vcl;
    build_add_symbol(
        vcl->build,
        (Symbol){str_format(vcl->arena, "%.*s_CodeStart", STR_ARG(vcl->name)), "vu1.code"});
    build_add_symbol(vcl->build,
                     (Symbol){str_format(vcl->arena, "%.*s_CodeEnd", STR_ARG(vcl->name)),
                              "vu1.code", e->program->pairs * VU_PAIR_BYTES});
}

void vcl_emit(const Vcl *vcl, bool shows_all_aliases) {
    Emitter e = {vcl, vcl->assembly.program, lay_out(vcl),
                 NEW_ARRAY(vcl->build->kept, VuPromise, VU_PAIRS)};
    for (uint32_t b = 0; b < vcl->blocks.count; b++) emit_block(&e, b);
    for (uint32_t i = 0; i < vcl->labels.count; i++) {
        const VclLabel *label = &vcl->labels.items[i];
        build_add_symbol(vcl->build, (Symbol){label->label.name, "vu1.code",
                                              e.starts[label->block] * VU_PAIR_BYTES, 0,
                                              asm_position(&label->label.at)});
    }
    if (vcl->name.length) name_ends(&e);
    list_aliases(&e, shows_all_aliases);
}
