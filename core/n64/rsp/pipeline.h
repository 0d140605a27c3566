// When instructions issue: pairs and stalls. This follows ares, and has not been compared with a
// console. Timing depends only on the path through the code, so it is worked out once for a block.
#pragma once

#include "n64/rsp/isa.h"

enum { RSP_VECTOR_WAIT = 3, RSP_LOAD_WAIT = 2 };

typedef enum {
    AFTER_PLAIN,
    AFTER_PARTNER, // it is the second of a pair, and has issued already
    AFTER_UNTAKEN, // it is in a delay slot
    AFTER_TAKEN,
    AFTER_JUMP, // it is the target of a taken branch
} RspArrival;

// The next instruction, and everything that decides when it issues. It has no padding.
typedef struct {
    // What was written in the last cycles, the latest first.
    uint32_t vectors[RSP_VECTOR_WAIT], scalars[RSP_LOAD_WAIT];
    uint16_t pc;
    uint16_t target; // for AFTER_TAKEN
    uint16_t arrival;
    uint16_t loads; // a bit for each of the last two cycles that had one
} RspPlace;

typedef struct {
    uint32_t cycles, stall;
    // What the stall ends with: one of these registers, or else a load two cycles before a store.
    uint32_t awaited_vectors, awaited_scalars;
} RspIssue;

RspInstruction rsp_fetch(const uint8_t *imem, uint32_t pc);
// Issues the instruction at `place`, and moves on. A branch counts as not taken.
RspIssue rsp_issue(RspPlace *place, const uint8_t *imem);

// Call after issuing a branch.
static inline RspPlace rsp_take_branch(RspPlace place, uint32_t target) {
    place.arrival = AFTER_TAKEN;
    place.target = target;
    return place;
}
