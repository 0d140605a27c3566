// A block as the schedulers see it: its operations, and what must keep its order among them.
#pragma once

#include "lang/vcl/ir.h"

enum { VCL_UNORDERED = -1000, VCL_STAGE_LIMIT = 8 };

// A load's or store's address, as an unknown `root` plus an offset.
typedef struct {
    bool is_access; // the operation has an address
    uint32_t root;
    int32_t offset;
    bool has_stride; // the root goes up by `stride` with each turn of a loop
    int32_t stride;
    // The block only ever steps its pointer, so it may cross the steps if its offset makes up.
    bool is_flexible;
    uint8_t family; // accesses of different families are promised not to overlap
} VclAddress;

// A bit for each variable, modulo 64: enough to see at a glance that most operations share none.
typedef struct {
    uint64_t read, written;
    uint64_t kept; // of those written, all but flags that nobody reads
} VclFootprint;

typedef struct {
    Vcl *vcl;
    const VclBlock *block;
    uint32_t count;
    VclOp *ops;
    VclEffects *effects;
    VclAddress *addresses;
    VclFootprint *footprints;
    // In a pipelined loop nothing stalls, so a result may be read after the next is on its way.
    bool is_exact;
    bool has_copies_to_spare;  // so a value need not be read before the next turn replaces it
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

// Whether the fields belong to an alias, and no turn of the loop hands them to the next.
static inline bool vcl_is_local(const VclRegion *region, const VclEffect *effect) {
    return effect->variable >= FIRST_ALIAS &&
           !(region->block->live_in[effect->variable] & effect->fields);
}

// straight.c: schedules the block by itself, and returns about the cycles that it will take. No
// operation goes `window` places ahead of its turn; with 0, each has a pair to itself.
uint32_t vcl_schedule_straight(const VclRegion *region, uint32_t window, VclBlock *result);

// modulo.c: looks for a schedule in which a turn starts every `interval` cycles and lasts at most
// `stages` of those. The last cycle of a turn is -1, and the branch is at -2.
typedef struct VclModulo VclModulo;
VclModulo *vcl_modulo_new(VclRegion *region, uint32_t stages);
// No shorter interval leaves the units and the single registers time for their work.
uint32_t vcl_modulo_room(const VclModulo *modulo);
// No shorter interval can work, for that or for the order. It is `limit` if none below that can.
uint32_t vcl_modulo_bound(VclModulo *modulo, uint32_t limit);
// Null if this try fails. The next may not. Going backwards is quick, but suits few tight loops.
const int16_t *vcl_modulo_try(VclModulo *modulo, uint32_t interval, bool goes_backwards);
// Works out the distances for an interval. False if it is too short.
bool vcl_modulo_measure(VclModulo *modulo, uint32_t interval);
// The least cycles from one operation to another of the same turn.
int32_t vcl_modulo_distance(const VclModulo *modulo, uint32_t from, uint32_t to);

// copies.c: the body with copies of the values that would not last, with `play` cycles to spare.
VclOps vcl_with_copies(const VclRegion *region, VclModulo *modulo, uint32_t interval,
                       uint32_t play);
// The body with each LQI and LQD as a load and a step, which can go to different stages. It is
// empty if the loop has none.
VclOps vcl_with_plain_loads(const Vcl *vcl, const VclBlock *loop);

// loops.c: false unless it finds a schedule that takes fewer than `limit` cycles a turn.
bool vcl_pipeline(Vcl *vcl, uint32_t block, uint32_t limit, uint32_t spare);
