// What the VU tells others as it runs: origins, the probe's events, and hardware notes.
#include "ps2/vu/chip.h"

static const char *name_of_register(Vu *vu, VuFile file, uint32_t number) {
    if (file != VU_VF && file != VU_VI) return vu_file_names[file];
    return vu->register_names[file == VU_VI][number];
}

void vu_watched_store(Vu *vu, const VuOp *op, uint32_t address, u32x4 value, uint32_t cycle) {
    const Origin origin = vu_origin(op->pc, false);
    const u32x4 lanes = vu_lanes(vu, op);
    const uint32_t start = address * VU_QUADWORD_BYTES;
    if (vu->kick.is_active) vu_kick_before_store(vu, op->pc, address, cycle);
    if (address && address == vu->expected.reserved)
        machine_note(vu->machine, "store-over-harness", origin,
                     "this store changes quadword %u, which the harness fills with the pad and a "
                     "random number before each frame; keep your data below it",
                     address);
    uint8_t *bytes = vu->data->bytes + start;
    STORE_VECTOR(bytes, SELECT(lanes, value, LOAD_VECTOR(u32x4, bytes)));
    memory_mark(vu->data, start, VU_QUADWORD_BYTES);
    if (vu->data->origins) {
        Origin *origins = vu->data->origins + address * 4;
        STORE_VECTOR(origins, SELECT(lanes, (u32x4){} + origin, LOAD_VECTOR(u32x4, origins)));
    }
    if (!probe_wants(vu->machine->probe, EVENT_STORE)) return;
    // One event for each run of neighbouring fields.
    for (uint32_t first = 0, end = 0; first < 4; first = ++end) {
        while (end < 4 && lanes[end]) end++;
        const StoreEvent store = {origin, vu->data->name, start + 4 * first, 4 * (end - first)};
        if (store.size) probe_report(vu->machine->probe, &(Event){EVENT_STORE, .store = store});
    }
}

static const VuPair *pair_at(Vu *vu, uint32_t pc) {
    if (!vu->decoded) vu->decoded = NEW_ARRAY(&vu->machine->arena, VuDecoded, VU_PAIRS);
    VuDecoded *decoded = &vu->decoded[pc];
    const uint64_t words = load_le64(vu->code->bytes + pc * VU_PAIR_BYTES);
    if (!decoded->is_known || decoded->words != words)
        *decoded = (VuDecoded){true, words, vu_decode(words)};
    return &decoded->pair;
}

// A call or return takes effect after its delay slot.
static void follow_calls(Vu *vu, const VuInstruction *lower) {
    vu->call_depth = vu->next_call_depth;
    if (!vu_is_branch(vu_action(lower))) return;
    if (vu_operand(lower->opcode, 0)->writes) vu->next_call_depth++;
    else if (vu_action(lower) == VU_JR && vu->next_call_depth) vu->next_call_depth--;
}

void vu_report_step(Vu *vu, const VuOp *op, uint32_t cycle) {
    const VuPair *pair = pair_at(vu, op->pc);
    StepEvent step = {vu_origin(op->pc, false), .stall = op->lanes, .call_depth = vu->call_depth};
    if (step.stall) {
        const VuFile file = op->d >> 8;
        const uint32_t number = op->d & 0xff, cause = (uint32_t)op->immediate;
        const VuPair *writer = pair_at(vu, cause);
        step.stall_register = name_of_register(vu, file, number);
        step.stall_cause =
            vu_origin(cause, file == VU_VF && vu_float_written(&writer->upper) == number);
    }
    if (vu->unreported_wait) {
        step.stall += vu->unreported_wait;
        step.stall_register = "xgkick";
        step.stall_cause = vu_origin(vu->kick.pc, false);
        vu->unreported_wait = 0;
    }
    step.cycle = vu->state.clock + cycle - step.stall;
    vu_kick_catch_up(vu, cycle);
    vu->unseen_flags = op->s;
    vu->unseen_clips = op->t;
    probe_report_step(vu->machine->probe, step);
    vu->unseen_flags = vu->unseen_clips = 0;
    follow_calls(vu, &pair->lower);
}

static void note_early_read(Machine *machine, Origin origin, VuFile file) {
    if (file == VU_Q)
        machine_note(machine, "q-read-early", origin,
                     "Q is read before the divide has finished, so this sees the old Q; put waitq "
                     "in the lower half of this pair");
    else if (file == VU_P)
        machine_note(machine, "p-read-early", origin,
                     "P is read before the function has finished, so this sees the old P; put "
                     "waitp in the pair before");
    else
        machine_note(machine, "flags-read-early", origin,
                     "flags arrive 4 cycles after the instruction that sets them, so this sees the "
                     "old %s flags; leave three pairs between the two",
                     vu_file_names[file]);
}

void vu_give_note(Vu *vu, const VuOp *op) {
    Machine *machine = vu->machine;
    const Origin origin = vu_origin(op->pc, op->t);
    switch ((VuNote)op->d) {
    case NOTE_STALE_BRANCH:
        machine_note(machine, "stale-branch", origin,
                     "vi%02d is written in the pair just before this branch, which therefore tests "
                     "its old value; put another pair between the two",
                     op->immediate);
        break;
    case NOTE_EARLY_READ: note_early_read(machine, origin, (VuFile)op->immediate); break;
    case NOTE_SAME_TARGET:
        machine_note(machine, "halves-write-one-register", origin,
                     "both halves of this pair write vf%02d, so the lower half's result is lost, "
                     "even in other fields; move one of them to another pair",
                     op->immediate);
        break;
    case NOTE_UNDEFINED:
        machine_note(machine, "undefined-instruction", origin,
                     "pair %u holds a word that is no instruction; it does nothing here, but what "
                     "a console does is not known",
                     op->pc);
        break;
    case NOTE_BRANCH_IN_SLOT:
        machine_note(machine, "branch-in-delay-slot", origin,
                     "this branch is in the delay slot of another; if both are taken, only one "
                     "pair runs at the first target, so put a pair between the two");
        break;
    case NOTE_PAST_THE_END:
        machine_note(machine, "past-the-end", origin,
                     "the VU has run past the end of the program; end it with [E] on a pair, and "
                     "one more pair after that");
        break;
    }
}
