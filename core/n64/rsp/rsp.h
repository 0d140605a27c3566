// The Reality Signal Processor: a scalar unit, an eight-lane vector unit, and DMA.
//
//     Rsp *rsp = rsp_attach(machine, rdp);
//     rsp_begin_frame(rsp);
//     rsp_run_task(rsp, &task);
//
// It adds the memories "rsp.imem" and "rsp.dmem", the registers "rsp.r0", "rsp.v0" and so on, and
// the port "rsp", which runs on from "rsp.pc" for a number of instructions.
#pragma once

#include "n64/rdp/rdp.h"
#include "n64/rsp/isa.h"

typedef struct Rsp Rsp;

enum { RSP_CYCLES_PER_SECOND = 62500000 };
// Instructions in one frame. A console manages one or two million.
enum { RSP_WORK_LIMIT = 32000000 };

// Code is told apart by its bank, since several programs and overlays share IMEM's addresses.
// Bank 0 is for code that has no source.
static inline Origin rsp_origin(uint32_t bank, uint32_t pc) {
    return origin_at(UNIT_RSP, bank * RSP_MEMORY_BYTES + pc);
}

Rsp *rsp_attach(Machine *machine, Rdp *rdp);
// Restarts the budget.
void rsp_begin_frame(Rsp *rsp);
