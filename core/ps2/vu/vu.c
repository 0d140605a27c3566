// VU1 from outside: its names, and the loop that goes from block to block.
#include "ps2/vu/chip.h"

// The inner loop returns this often, so that an engine can swap in faster code for it.
enum { SLICE_CYCLES = 4096 };
// Waiting this long leaves nothing in flight.
enum { LONGEST_LATENCY = 54 };
// Only code that is made to defeat the cache fills it this often in one run.
enum { REFILL_LIMIT = 200 };
// How long to watch a program that has run out of cycles, to find the loop that it is caught in.
enum { WATCH_CYCLES = 500000 };

static VuOp *follow_exit(Vu *vu, VuOp *exit) {
    if (exit->immediate) return (VuOp *)((uint8_t *)exit + exit->immediate);
    VuPlace place = vu->cache.places[exit->d];
    if (exit->kind == OP_JR) place.next = exit->t = vu->jump_target;
    if (exit->kind == OP_AWAIT_KICK) {
        vu->state.cycles += vu->kick_wait;
        vu->unreported_wait = exit->s + vu->kick_wait;
        place.held = MIN(vu->kick_wait, LONGEST_LATENCY);
    }
    const uint32_t generation = vu->cache.generation;
    VuOp *block = vu_block_at(vu, &place);
    if (generation == vu->cache.generation && exit->kind != OP_AWAIT_KICK)
        exit->immediate = (int32_t)((uint8_t *)block - (uint8_t *)exit);
    return block;
}

// The outermost loop is the one whose backward branch comes last.
static uint32_t find_endless_loop(Vu *vu, VuOp *exit) {
    const uint32_t until = vu->state.cycles + WATCH_CYCLES;
    const uint32_t last_generation = vu->cache.generation + REFILL_LIMIT;
    uint32_t found = exit->pc, lowest_target = VU_PAIRS;
    while (exit->kind != OP_STOP && vu->state.cycles < until &&
           vu->cache.generation != last_generation) {
        const uint32_t target = vu->cache.places[exit->d].next;
        const bool outer = target < lowest_target || (target == lowest_target && exit->pc > found);
        if (exit->kind != OP_JR && target <= exit->pc && outer) {
            found = exit->pc;
            lowest_target = target;
        }
        exit = vu_execute(vu, follow_exit(vu, exit), 0);
    }
    return found;
}

static void begin_run(Vu *vu) {
    vu_prepare_blocks(vu);
    vu->state.clock += vu->state.cycles;
    vu->state.cycles = vu->kick.due = vu->unreported_wait = vu->call_depth = vu->next_call_depth =
        0;
    // For the stores that nobody watches, which then need not.
    memory_mark(vu->data, 0, VU_MEMORY_BYTES);
    vu_update_watch(vu);
}

VuRun vu_run(Vu *vu, uint32_t start, uint32_t budget) {
    begin_run(vu);
    const uint32_t last_generation = vu->cache.generation + REFILL_LIMIT;
    const VuPlace first = {.pc = start % VU_PAIRS, .next = (start + 1) % VU_PAIRS};
    VuOp *exit = vu_execute(vu, vu_block_at(vu, &first), SLICE_CYCLES);
    while (exit->kind != OP_STOP && vu->state.cycles < budget && !vu->machine->state.failed &&
           vu->cache.generation != last_generation)
        exit = vu_execute(vu, follow_exit(vu, exit), vu->state.cycles + SLICE_CYCLES);
    const VuPlace place = vu->cache.places[exit->d];
    VuRun run = {exit->kind == OP_STOP && vu->state.cycles <= budget, vu->state.cycles, place.pc,
                 vu_origin(place.e_bit, true)};
    if (!run.stopped) run.last = vu_origin(find_endless_loop(vu, exit), false);
    vu_finish_kick(vu, 0);
    return run;
}

static void run_from_start(void *chip, uint32_t cycles) {
    Vu *vu = chip;
    const VuRun run = vu_run(vu, 0, MIN(cycles, INT32_MAX));
    if (!run.stopped)
        machine_fail(vu->machine, run.last, "VU1 ran for more than %u cycles", cycles);
}

void vu_expect(Vu *vu, VuExpectations expectations) {
    vu->expected = expectations;
    vu->cache.is_valid = false;
    if (expectations.promises) vu->promises = vu_promises_new(&vu->machine->arena);
}

static mc_value get_flags(void *chip, uint32_t file) {
    const Vu *vu = chip;
    const uint32_t flags = history_back(&vu->state.flag_history, vu->unseen_flags);
    if (file == VU_MAC) return (mc_value){{vu_mac(flags)}};
    if (file == VU_STATUS) return (mc_value){{vu_status(&vu->state, flags)}};
    return (mc_value){{history_back(&vu->state.clip_history, vu->unseen_clips)}};
}

static void set_clip(void *chip, uint32_t, mc_value value) {
    history_push(&((Vu *)chip)->state.clip_history, value.words[0]);
}

static void add_registers(Machine *machine, Vu *vu) {
    VuState *state = &vu->state;
    const Register single[] = {
        {"vu1.acc", 128, &state->vf[VF_ACC], 16},
        {"vu1.i", 32, &state->i, 4},
        {"vu1.q", 32, &state->q, 4},
        {"vu1.p", 32, &state->p, 4},
        {"vu1.r", 23, &state->r, 4},
        {"vu1.mac", 16, .get = get_flags, .chip = vu, .index = VU_MAC},
        {"vu1.status", 12, .get = get_flags, .chip = vu, .index = VU_STATUS},
        {"vu1.clip", 24, .get = get_flags, .set = set_clip, .chip = vu, .index = VU_CLIP_FLAGS},
        {"vu1.cycles", 32, &state->cycles, 4},
    };
    machine_add_registers(machine, (Register){"vu1.vf", 128, &state->vf[1], 16, .index = 1},
                          VU_FLOAT_REGISTERS - 1);
    machine_add_registers(machine, (Register){"vu1.vi", 16, &state->vi[1], 4, .index = 1},
                          VU_INTEGER_REGISTERS - 1);
    for (size_t i = 0; i < COUNT_OF(single); i++) machine_add_register(machine, single[i]);
    for (uint32_t i = 0; i < VU_FLOAT_REGISTERS; i++) {
        vu->register_names[0][i] = str_format(&machine->arena, "vf%02u", i).chars;
        vu->register_names[1][i] = str_format(&machine->arena, "vi%02u", i).chars;
    }
}

static void restored(void *chip) {
    ((Vu *)chip)->cache.is_valid = false;
}

static void code_loaded(void *chip, uint32_t, uint32_t) {
    restored(chip);
}

Vu *vu_attach(Machine *machine, Gif *gif) {
    Vu *vu = NEW(&machine->arena, Vu);
    vu->machine = machine;
    vu->gif = gif;
    vu->constants = vu_constants;
    vu->state.vf[0][3] = float_to_bits(1);
    vu->code = machine_add_memory(
        machine, (Memory){"vu1.code", VU_MEMORY_BYTES, .loaded = code_loaded, .chip = vu});
    vu->data =
        machine_add_memory(machine, (Memory){"vu1.data", VU_MEMORY_BYTES, .origin_shift = 2});
    machine_add_state(machine, (StateBlock){&vu->state, sizeof vu->state, restored, vu});
    add_registers(machine, vu);
    machine_add_port(machine, (Port){"vu1", .run = run_from_start, .chip = vu});
    return vu;
}
