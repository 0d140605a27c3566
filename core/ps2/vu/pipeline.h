// What is in flight in VU1's pipelines, and how long a pair must wait for it. None of this depends
// on data, so it is worked out once for each block.
#pragma once

#include "ps2/vu/isa.h"

// What the pair of one cycle set going. These structs have no padding, as they are hashed.
typedef struct {
    uint8_t vf[2], fields[2];
    uint8_t loaded_vi, late_vi;
    uint8_t flag_writes, clip_writes;
    uint16_t fsset; // its bits, with bit 0 set to say that there is one
    uint16_t pc;
} VuIssued;

typedef struct {
    VuIssued recent[VU_LATENCY]; // newest first
    uint8_t q_wait, p_wait;      // cycles until the result lands; 0 if none is on its way
    uint16_t q_pc, p_pc;
} VuPipeline;

typedef struct {
    uint32_t cycles;
    VuFile file;
    uint32_t number;
    uint32_t cause; // the pair that it waits for
} VuStall;

typedef struct {
    uint32_t files; // a bit for each VuFile
    uint32_t fsset;
} VuLanded;

VuStall vu_pipeline_stall(const VuPipeline *pipeline, const VuPair *pair);
// Lets a cycle pass in which no pair issues.
VuLanded vu_pipeline_wait(VuPipeline *pipeline);
// Issues a pair that need not wait, and lets its cycle pass. Late writes are remembered only for
// the integer registers in `watched`.
VuLanded vu_pipeline_issue(VuPipeline *pipeline, const VuPair *pair, uint32_t pc, uint32_t watched);
// How many writes to the MAC and status flags, or to clip, have yet to land.
uint32_t vu_flags_in_flight(const VuPipeline *pipeline);
uint32_t vu_clips_in_flight(const VuPipeline *pipeline);
// 0 if a branch sees the register as it is. Else it sees the value from before the nth latest of
// the remembered late writes.
uint32_t vu_stale_writes(const VuPipeline *pipeline, uint32_t vi);
// The VF that the instruction writes, or 0.
uint32_t vu_float_written(const VuInstruction *instruction);
