// Runs the passes, with ever less boldness until the code fits the registers and the memory.
#include "lang/vcl/vcl.h"

#include "lang/vcl/ir.h"

// It keeps a build to some tens of milliseconds.
enum { SEARCH_BUDGET = 60000 };

static const VclEffort efforts[] = {
    {true, true, 0}, {true, true, 2}, {true, false, 2}, {true, false, 32}, {false}};

// A copy that a pass can change.
static Vcl copy_of(const Vcl *vcl) {
    Vcl copy = *vcl;
    copy.variables.items =
        arena_copy(vcl->arena, vcl->variables.items, vcl->variables.count * sizeof(VclVariable));
    copy.variables.capacity = vcl->variables.count;
    copy.blocks.items =
        arena_copy(vcl->arena, vcl->blocks.items, vcl->blocks.count * sizeof(VclBlock));
    for (VclBlock *block = copy.blocks.items; block < copy.blocks.items + copy.blocks.count;
         block++) {
        if (block->ops.count)
            block->ops.items =
                arena_copy(vcl->arena, block->ops.items, block->ops.count * sizeof(VclOp));
        block->ops.capacity = block->ops.count;
    }
    return copy;
}

typedef struct {
    VuFile short_of; // the registers that ran out
    uint32_t length;
    uint32_t search_left;
} Outcome;

static bool try_effort(const Vcl *source, VclEffort effort, bool shows_all_aliases,
                       Outcome *outcome) {
    Vcl vcl = copy_of(source);
    vcl.search_left = outcome->search_left;
    vcl_schedule(&vcl, effort);
    *outcome = (Outcome){.length = vcl_length(&vcl), .search_left = vcl.search_left};
    if (outcome->length > VU_PAIRS) return false;
    vcl_find_liveness(&vcl);
    outcome->short_of = vcl_allocate(&vcl, shows_all_aliases);
    if (!outcome->short_of) vcl_emit(&vcl, shows_all_aliases);
    return !outcome->short_of;
}

static void report_length(const Vcl *vcl, const File *file, uint32_t length) {
    build_error(vcl->build, file_start(file),
                "the code comes to %u pairs, but VU1 holds %d; use loops or subroutines in place "
                "of repeated macros",
                length, VU_PAIRS);
}

static void compile_fast(Vcl *vcl, const File *file, bool in_order) {
    Outcome outcome = {.search_left = SEARCH_BUDGET};
    uint32_t shortest = UINT32_MAX;
    VuFile short_of = VU_NO_FILE;
    if (!in_order) vcl_fold_steps(vcl);
    vcl_split_lifetimes(vcl);
    if (!in_order) vcl_merge_pointers(vcl);
    vcl_prune(vcl);
    for (size_t i = in_order ? COUNT_OF(efforts) - 1 : 0; i < COUNT_OF(efforts); i++) {
        if (try_effort(vcl, efforts[i], false, &outcome)) return;
        shortest = MIN(shortest, outcome.length);
        if (outcome.short_of) short_of = outcome.short_of;
    }
    if (short_of) vcl_report_crowding(vcl, short_of);
    else report_length(vcl, file, shortest);
}

static void compile(Vcl *as_written, const File *file, bool in_order) {
    Vcl pruned = copy_of(as_written);
    vcl_prune(&pruned);
    vcl_report_unset_reads(&pruned, as_written);
    if (as_written->assembly.as->diagnostics.error_count) return;
    if (in_order) {
        vcl_find_liveness(as_written);
        if (try_effort(as_written, (VclEffort){false}, true, &(Outcome){})) return;
    }
    compile_fast(&pruned, file, in_order);
}

void vcl_compile(Build *build, const File *file, bool in_order, VuProgram *program) {
    Vcl vcl = {{.program = program}, build, build->scratch};
    if (!vcl_parse(&vcl, file)) return;
    if (vcl_connect(&vcl)) compile(&vcl, file, in_order);
    asm_report(vcl.assembly.as);
}
