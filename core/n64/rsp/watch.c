// What the RSP tells the debugger: origins, steps with their stalls, and stores.
#include "n64/rsp/chip.h"

enum { SCALARS, VECTORS };

void rsp_report_store(Rsp *rsp, Origin origin, const Memory *memory, uint32_t address,
                      uint32_t size) {
    if (size && probe_wants(rsp->machine->probe, EVENT_STORE))
        probe_report(rsp->machine->probe,
                     &(Event){EVENT_STORE, .store = {origin, memory->name, address, size}});
}

static void stored(Rsp *rsp, Origin origin, uint32_t address, uint32_t size) {
    memory_wrote(rsp->dmem, address, size, origin);
    rsp_report_store(rsp, origin, rsp->dmem, address, size);
}

void rsp_watch_transfer(Rsp *rsp, uint32_t pc, const RspInstruction *instruction) {
    const Origin origin = rsp_instruction_origin(rsp, pc);
    const RspRange range = rsp_transfer_range(rsp, instruction);
    rsp_check_transfer(rsp, instruction, range, origin);
    if (!(instruction->opcode->traits & RSP_STORES)) return;
    const uint32_t before_end = MIN(range.size, RSP_MEMORY_BYTES - range.start);
    stored(rsp, origin, range.start, before_end);
    stored(rsp, origin, 0, range.size - before_end);
}

static void explain_stall(const Rsp *rsp, RspIssue issue, StepEvent *step) {
    const uint32_t awaited = issue.awaited_vectors ? issue.awaited_vectors : issue.awaited_scalars;
    const int file = issue.awaited_vectors ? VECTORS : SCALARS;
    step->stall_register = awaited ? rsp->register_names[file][__builtin_ctz(awaited)] : "dmem";
    step->stall_cause = awaited ? rsp->writers[file][__builtin_ctz(awaited)] : rsp->last_load;
}

// Loops come to an instruction in the same way again and again, so it is worked out once.
static const RspKnownStep *next_step(Rsp *rsp) {
    if (!rsp->known_steps)
        rsp->known_steps = NEW_ARRAY(&rsp->machine->arena, RspKnownStep, RSP_MEMORY_BYTES / 4);
    const uint8_t *imem = rsp->imem->bytes;
    RspPlace place = rsp->state.place;
    const uint32_t word = load_be32(imem + (place.pc & RSP_PC_MASK));
    const uint32_t partner = load_be32(imem + ((place.pc + 4) & RSP_PC_MASK));
    RspKnownStep *known = &rsp->known_steps[(place.pc & RSP_PC_MASK) / 4];
    if (known->words[0] == word && known->words[1] == partner &&
        !memcmp(&known->place, &place, sizeof place))
        return known;
    const RspInstruction in = rsp_decode(word);
    *known = (RspKnownStep){rsp->state.place,
                            {word, partner},
                            rsp_issue(&place, imem),
                            rsp_use(&in).written,
                            in.opcode->traits & RSP_LOADS};
    return known;
}

static void follow(Rsp *rsp, const RspKnownStep *step, Origin origin) {
    for (uint32_t rest = step->loads ? step->written.scalars : 0; rest; rest &= rest - 1)
        rsp->writers[SCALARS][__builtin_ctz(rest)] = origin;
    for (uint32_t rest = step->written.vectors; rest; rest &= rest - 1)
        rsp->writers[VECTORS][__builtin_ctz(rest)] = origin;
    if (step->loads) rsp->last_load = origin;
}

// A call or a return takes effect after its delay slot. Microcode often keeps a return address in
// another register than ra, so a return is known by where it goes.
static void follow_calls(Rsp *rsp, const RspPlace *place) {
    RspCalls *calls = &rsp->calls;
    if (place->arrival != AFTER_TAKEN) return;
    const RspInstruction branch = rsp_fetch(rsp->imem->bytes, place->pc - 4U);
    if (rsp_use(&branch).written.scalars) {
        if (calls->depth < COUNT_OF(calls->returns))
            calls->returns[calls->depth++] = (place->pc + 4) & RSP_PC_MASK;
        return;
    }
    for (uint32_t depth = calls->depth; depth--;)
        if (calls->returns[depth] == place->target) {
            calls->depth = depth;
            return;
        }
}

void rsp_report_step(Rsp *rsp) {
    const RspKnownStep *known = next_step(rsp);
    const RspPlace *place = &known->place;
    StepEvent step = {rsp_instruction_origin(rsp, place->pc), rsp->state.cycles,
                      .call_depth = rsp->calls.depth};
    // The second of a pair shares the cycle that the first has taken.
    if (place->arrival == AFTER_PARTNER) step.cycle--;
    follow_calls(rsp, place);
    step.stall = known->issue.stall;
    if (step.stall) explain_stall(rsp, known->issue, &step);
    probe_report_step(rsp->machine->probe, step);
    follow(rsp, known, step.instruction);
}
