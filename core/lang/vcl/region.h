// A block as the schedulers see it: its operations, and what must keep its order among them.
#pragma once

#include "lang/vcl/ir.h"

enum { VCL_UNORDERED = -1000, VCL_STAGE_LIMIT = 8 };

// A load's or store's address, as an unknown `root` plus an offset.
typedef struct {
    uint32_t root;
    int32_t offset;
    bool has_stride; // the root goes up by `stride` with each turn of a loop
    int32_t stride;
    // The block only ever steps its pointer, so it may cross the steps if its offset makes up.
    bool is_flexible;
    uint8_t family; // accesses of different families are promised not to overlap
} VclAddress;

typedef struct {
    Vcl *vcl;
    const VclBlock *block;
    uint32_t count;
    VclOp *ops;
    VclEffects *effects;
    VclAddress *addresses;
    // In a pipelined loop nothing stalls, so a result may be read after the next is on its way.
    bool is_exact;
    const uint8_t *live_after; // the loop has ended
    uint64_t unordered;        // variables whose order the scheduler sees to by itself
} VclRegion;

// region.c. With `trusts`, the block is a loop whose --LoopCS is taken at its word.
VclRegion vcl_region(Vcl *vcl, const VclBlock *block, bool trusts);
// The cycles by which operation `b`, `turns` turns of the loop later, must follow `a`; or
// VCL_UNORDERED.
int32_t vcl_order(const VclRegion *region, uint32_t a, uint32_t b, uint32_t turns);
bool vcl_may_overlap(const VclRegion *region, uint32_t a, uint32_t b, uint32_t turns);
// The cycles from a write until a read can see it.
int32_t vcl_latency(const VclOp *writer, const VclOp *reader, uint32_t variable);
// The cycles for which it keeps the divider or the EFU from the next operation.
int32_t vcl_busy_cycles(const VclOp *op);
// Copies out an operation of the given turn. They must be taken in the order in which they will
// run, as `stepped` follows the pointers; it has a zero for each variable at first.
VclOp vcl_take(const VclRegion *region, uint32_t index, uint32_t turn, int32_t *stepped);

// straight.c: schedules the block by itself, and returns about the cycles that it will take. No
// operation goes `window` places ahead of its turn; with 0, each has a pair to itself.
uint32_t vcl_schedule_straight(const VclRegion *region, uint32_t window, VclBlock *result);

// modulo.c: looks for a schedule in which a turn starts every `interval` cycles and lasts at most
// `stages` of those. The last cycle of a turn is -1, and the branch is at -2.
typedef struct VclModulo VclModulo;
VclModulo *vcl_modulo_new(VclRegion *region, uint32_t stages);
// No shorter interval can work. It is `limit` if none below that can.
uint32_t vcl_modulo_bound(VclModulo *modulo, uint32_t limit);
// NULL if this try fails. The next may not.
const int32_t *vcl_modulo_try(VclModulo *modulo, uint32_t interval);
