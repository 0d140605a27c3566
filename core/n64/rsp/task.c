// Starts microcode as the CPU and its loader would, and sees that it ends.
#include "n64/rsp/chip.h"

enum { TASK_RECORD = 0xfc0, GRAPHICS_TASK = 1, STACK_BYTES = 0x400, YIELD_BYTES = 0xc00 };
enum { AT = 1, A0 = 4, A1 = 5, TASK_SIGNALS = 7 << 7 };

// How long to watch a program that has run out of budget, to find the loop that it is caught in.
enum { WATCH_INSTRUCTIONS = 200000 };
// What loading a task costs us, in instructions.
enum { START_WORK = 4000 };

static Origin blame(const Rsp *rsp, uint32_t pc) {
    const Origin origin = rsp_instruction_origin(rsp, pc);
    return rsp_has_source(origin) ? origin : rsp->state.issuer;
}

void rsp_ran_past_end(Rsp *rsp) {
    if (rsp->machine->program)
        machine_fail(rsp->machine, blame(rsp, RSP_PC_MASK),
                     "the RSP has run on past the end of the code; end it with break");
}

// The outermost loop is the one whose backward branch goes farthest.
static void fail_in_loop(Rsp *rsp) {
    const RspPlace *place = &rsp->state.place;
    uint32_t found = place->pc;
    Origin origin = blame(rsp, found);
    int32_t farthest = -1;
    for (uint32_t i = 0; i < WATCH_INSTRUCTIONS && rsp_is_running(rsp); i++, rsp_run(rsp, 1)) {
        if (place->arrival != AFTER_TAKEN) continue;
        const uint32_t pc = (place->pc - 4U) & RSP_PC_MASK;
        const RspInstruction branch = rsp_fetch(rsp->imem->bytes, pc);
        // A call or a return closes a loop only if nothing else does.
        const bool is_call = rsp_use(&branch).written.scalars || branch.mnemonic == RSP_JR;
        const int32_t distance = is_call ? 0 : (int32_t)(pc - place->target) + 1;
        if (distance > farthest) farthest = distance, found = pc, origin = blame(rsp, pc);
    }
    machine_fail(rsp->machine, origin,
                 "the RSP is still in the loop at IMEM 0x%03X after its budget of %d million "
                 "instructions in one frame; a console has time for about one million",
                 found, RSP_WORK_LIMIT / 1000000);
}

static void check_ending(Rsp *rsp) {
    RdpState *rdp = &rsp->rdp->state;
    if (rdp->pending_words)
        machine_note(rsp->machine, "rsp-command-cut-short",
                     rdp->pending_origin ? rdp->pending_origin
                                         : blame(rsp, (rsp->state.place.pc - 4U) & RSP_PC_MASK),
                     "the RDP has had only %u of this command's %u bytes, so it waits for the rest "
                     "and draws nothing; check dpc_end and the opcode",
                     8 * rdp->pending_words, 8 * rdp->pending_length);
    rdp->pending_words = 0;
}

static void run(Rsp *rsp, const RspMicrocode *microcode, Origin issuer) {
    RspState *state = &rsp->state;
    memset(rsp->imem->bytes, 0, microcode->start);
    memory_wrote(rsp->imem, 0, microcode->start, ORIGIN_BOARD);
    rsp_copy_in(rsp, RSP_IMEM + microcode->start, microcode->text,
                RSP_MEMORY_BYTES - microcode->start);
    state->bank = microcode->bank;
    state->issuer = issuer;
    state->busy_kinds = 0;
    state->instructions += START_WORK;
    if (state->instructions > RSP_WORK_LIMIT)
        machine_fail(rsp->machine, issuer,
                     "this frame's tasks have used up the RSP's budget of %d million instructions",
                     RSP_WORK_LIMIT / 1000000);
    rsp_resume_at(rsp, microcode->start);
    if (rsp_is_running(rsp)) rsp_run(rsp, RSP_WORK_LIMIT - state->instructions);
    if (rsp_is_running(rsp)) fail_in_loop(rsp);
    check_ending(rsp);
}

void rsp_run_alone(Rsp *rsp, const RspMicrocode *microcode, bool is_first) {
    if (is_first) rsp_copy_in(rsp, 0, microcode->data, microcode->data_size);
    run(rsp, microcode, ORIGIN_NONE);
}

static void write_record(Rsp *rsp, const RspMicrocode *microcode, RspTask task) {
    const uint32_t yield = task.buffers + STACK_BYTES, commands = yield + YIELD_BYTES;
    // clang-format off
    const uint32_t record[] = {
        GRAPHICS_TASK, 0,
        0, 0, // the loader, which is ours
        microcode->text, RSP_MEMORY_BYTES,
        microcode->data, microcode->data_size,
        task.buffers, STACK_BYTES,
        commands, task.buffers + RSP_TASK_BUFFER_BYTES,
        task.data, task.data_size,
        yield, YIELD_BYTES,
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(record); i++)
        store_be32(rsp->dmem->bytes + TASK_RECORD + 4 * i, record[i]);
    memory_wrote(rsp->dmem, TASK_RECORD, sizeof record, task.issuer);
}

// Data that reaches into the record's place lies over it, as on a console.
void rsp_run_task(Rsp *rsp, const RspMicrocode *microcode, RspTask task) {
    RspState *state = &rsp->state;
    write_record(rsp, microcode, task);
    rsp_copy_in(rsp, 0, microcode->data, microcode->data_size);
    state->r[AT] = TASK_RECORD;
    state->r[A0] = task.data;
    state->r[A1] = task.data_size;
    state->status &= ~TASK_SIGNALS;
    run(rsp, microcode, task.issuer);
}
