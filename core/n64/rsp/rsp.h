// The Reality Signal Processor: a scalar unit, an eight-lane vector unit, and DMA.
//
//     Rsp *rsp = rsp_attach(machine, rdp);
//     rsp_begin_frame(rsp);
//     rsp_run_task(rsp, &microcode, (RspTask){list, size, buffers, origin});
//
// It adds the memories "rsp.imem" and "rsp.dmem", the registers "rsp.r0", "rsp.v0" and so on, and
// the port "rsp", which runs on from "rsp.pc" for a number of instructions.
#pragma once

#include "n64/rdp/rdp.h"
#include "n64/rsp/isa.h"

typedef struct Rsp Rsp;

// Instructions in one frame. A console manages one or two million.
enum { RSP_WORK_LIMIT = BUDGET(32000000) };

// Code is told apart by its bank, since several programs and overlays share IMEM's addresses.
// Bank 0 is for code that has no source.
static inline Origin rsp_origin(uint32_t bank, uint32_t pc) {
    return origin_at(UNIT_RSP, bank * RSP_MEMORY_BYTES + pc);
}

// Two images in RDRAM. Zeros follow the text as far as IMEM reaches.
typedef struct {
    uint32_t text, data, data_size;
    uint32_t start; // where the text goes in IMEM, and starts to run
    uint32_t bank;
} RspMicrocode;

// Room in RDRAM for a matrix stack, a yield and RDP commands, as Nintendo's microcodes expect.
enum { RSP_TASK_BUFFER_BYTES = 0x11000 };

typedef struct {
    uint32_t data, data_size, buffers;
    Origin issuer;
} RspTask;

Rsp *rsp_attach(Machine *machine, Rdp *rdp);
// Restarts the budget.
void rsp_begin_frame(Rsp *rsp);

// These run to the microcode's break, or fail the machine. A task gets its data loaded afresh, the
// usual record at the end of DMEM, and its own data's address and size in a0 and a1.
void rsp_run_task(Rsp *rsp, const RspMicrocode *microcode, RspTask task);
// DMEM and the registers stay as they are, but for the first time.
void rsp_run_alone(Rsp *rsp, const RspMicrocode *microcode, bool is_first);
