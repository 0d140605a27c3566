// The RSP from outside: its names, and the loop that goes from block to block.
#include "n64/rsp/chip.h"

// The inner loop returns this often, so that an engine can swap in faster code for it, and so that
// the cycles fit in their half of the clock.
enum { SLICE_INSTRUCTIONS = 8192 };

static bool is_exit(const RspOp *op) {
    return op->kind >= OP_GO ||
           (op->kind < RSP_MNEMONICS && rsp_opcodes[op->kind].traits & RSP_BRANCHES);
}

// Runs a block, and follows links until `instructions` have run. Returns the last way out.
static RspOp *run_slice(Rsp *rsp, RspOp *op, uint32_t instructions) {
    RspState *state = &rsp->state;
    rsp->clock = 0;
    for (; !is_exit(op = rsp_execute(rsp, op, instructions * COST_INSTRUCTION)); op++) {
        rsp_do_slowly(rsp, op);
        if (!rsp_is_running(rsp) || rsp->code_has_changed) instructions = 0;
    }
    state->cycles += rsp->clock % COST_INSTRUCTION;
    state->instructions += rsp->clock / COST_INSTRUCTION;
    state->place = rsp->blocks->keys[op->immediate].place;
    if (op->kind == OP_TARGET)
        *(state->place.arrival == AFTER_TAKEN ? &state->place.target : &state->place.pc) = op->pc;
    return op;
}

void rsp_run(Rsp *rsp, uint32_t count) {
    Probe *stepper = probe_wants(rsp->machine->probe, EVENT_STEP) ? rsp->machine->probe : nullptr;
    memory_mark(rsp->dmem, 0, RSP_MEMORY_BYTES);
    for (RspOp *exit = nullptr; count && rsp_is_running(rsp);
         count -= rsp->clock / COST_INSTRUCTION) {
        const uint32_t unreported = stepper ? MIN(count, stepper->steps_to_skip) : count;
        if (!unreported) rsp_report_step(rsp);
        if (rsp->code_has_changed || !exit) {
            rsp_prepare_blocks(rsp);
            exit = nullptr;
        }
        const bool is_single = unreported < BLOCK_INSTRUCTIONS;
        const uint32_t generation = rsp->blocks->generation;
        RspOp *block = rsp_block_at(rsp, is_single);
        if (exit && !is_single && generation == rsp->blocks->generation) exit->d = block;
        exit = run_slice(rsp, block,
                         is_single ? 0 : MIN(unreported - BLOCK_INSTRUCTIONS, SLICE_INSTRUCTIONS));
        if (stepper && unreported) stepper->steps_to_skip -= rsp->clock / COST_INSTRUCTION;
    }
}

static void go_to(RspPlace *place, uint32_t pc) {
    *place = (RspPlace){.pc = pc & RSP_PC_MASK};
}

void rsp_resume_at(Rsp *rsp, uint32_t pc) {
    go_to(&rsp->state.place, pc);
    rsp->state.status &= ~(STATUS_HALT | STATUS_BROKE);
    rsp->calls.depth = 0;
}

void rsp_begin_frame(Rsp *rsp) {
    rsp->state.instructions = rsp->state.dma_work = 0;
}

static void run_port(void *chip, uint32_t count) {
    Rsp *rsp = chip;
    rsp_begin_frame(rsp);
    rdp_begin_frame(rsp->rdp);
    rsp->state.status &= ~(STATUS_HALT | STATUS_BROKE);
    rsp_run(rsp, count);
}

// Lane 0 is the most significant part of a named register.
static mc_value value_of(i16x8 lanes) {
    mc_value value;
    STORE_VECTOR(value.words, SHUFFLE(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0));
    return value;
}

static i16x8 lanes_of(mc_value value) {
    const i16x8 lanes = LOAD_VECTOR(i16x8, value.words);
    return SHUFFLE(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0);
}

static mc_value get_vector(void *state, uint32_t number) {
    return value_of(((RspState *)state)->v[number]);
}

static void set_vector(void *state, uint32_t number, mc_value value) {
    ((RspState *)state)->v[number] = lanes_of(value);
}

static mc_value get_slice(void *state, uint32_t slice) {
    return value_of(accumulator_slice(((RspState *)state)->acc, slice));
}

static void set_slice(void *state, uint32_t slice, mc_value value) {
    Accumulator *acc = &((RspState *)state)->acc;
    if (slice == SLICE_HIGH) acc->high = wide_join(lanes_of(value), lower_halves(acc->high));
    else if (slice == SLICE_MIDDLE) acc->high = wide_join(upper_halves(acc->high), lanes_of(value));
    else acc->low = lanes_of(value);
}

static mc_value get_flags(void *state, uint32_t number) {
    return (mc_value){{read_flags(&((RspState *)state)->flags, number)}};
}

static void set_flags(void *state, uint32_t number, mc_value value) {
    write_flags(&((RspState *)state)->flags, number, value.words[0]);
}

static mc_value get_pc(void *state, uint32_t) {
    return (mc_value){{((RspState *)state)->place.pc}};
}

static void set_pc(void *state, uint32_t, mc_value value) {
    go_to(&((RspState *)state)->place, value.words[0]);
}

static mc_value get_control(void *state, uint32_t number) {
    return (mc_value){{rsp_control_value(state, number)}};
}

static mc_value get_zero(void *, uint32_t) {
    return (mc_value){};
}

static void add_registers(Machine *machine, Rsp *rsp) {
    RspState *state = &rsp->state;
    const Register single[] = {
        {"rsp.acc.h", 128, nullptr, 0, get_slice, set_slice, state, SLICE_HIGH},
        {"rsp.acc.m", 128, nullptr, 0, get_slice, set_slice, state, SLICE_MIDDLE},
        {"rsp.acc.l", 128, nullptr, 0, get_slice, set_slice, state, SLICE_LOW},
        {"rsp.vco", 16, nullptr, 0, get_flags, set_flags, state, 0},
        {"rsp.vcc", 16, nullptr, 0, get_flags, set_flags, state, 1},
        {"rsp.vce", 8, nullptr, 0, get_flags, set_flags, state, 2},
        {"rsp.pc", 12, nullptr, 0, get_pc, set_pc, state},
        {"rsp.status", 15, nullptr, 0, get_control, nullptr, state, SP_STATUS},
        {"rsp.mem_addr", 13, nullptr, 0, get_control, nullptr, state, SP_MEM_ADDR},
        {"rsp.dram_addr", 24, nullptr, 0, get_control, nullptr, state, SP_DRAM_ADDR},
        {"rsp.dpc_start", 24, nullptr, 0, get_control, nullptr, state, DPC_START},
        {"rsp.dpc_end", 24, nullptr, 0, get_control, nullptr, state, DPC_END},
        {"rsp.dpc_status", 11, nullptr, 0, get_control, nullptr, state, DPC_STATUS},
        {"rsp.cycles", 64, &state->cycles, sizeof state->cycles},
    };
    machine_add_register(machine, (Register){"rsp.r0", 32, .get = get_zero});
    machine_add_registers(machine, (Register){"rsp.r", 32, &state->r[1], 4, .index = 1},
                          RSP_REGISTERS - 1);
    machine_add_registers(machine,
                          (Register){"rsp.v", 128, nullptr, 0, get_vector, set_vector, state},
                          RSP_REGISTERS);
    for (size_t i = 0; i < COUNT_OF(single); i++) machine_add_register(machine, single[i]);
    for (uint32_t i = 0; i < RSP_REGISTERS; i++) {
        rsp->register_names[0][i] = str_format(&machine->arena, "r%u", i).chars;
        rsp->register_names[1][i] = str_format(&machine->arena, "v%u", i).chars;
    }
}

static void restored(void *chip) {
    ((Rsp *)chip)->code_has_changed = true;
}

static void code_loaded(void *chip, uint32_t, uint32_t) {
    restored(chip);
}

Rsp *rsp_attach(Machine *machine, Rdp *rdp) {
    Rsp *rsp = NEW(&machine->arena, Rsp);
    rsp->machine = machine;
    rsp->rdp = rdp;
    rsp->imem = machine_add_memory(
        machine, (Memory){"rsp.imem", RSP_MEMORY_BYTES, 2, .loaded = code_loaded, .chip = rsp});
    rsp->dmem = machine_add_memory(machine, (Memory){"rsp.dmem", RSP_MEMORY_BYTES, 2});
    machine_add_state(machine, (StateBlock){&rsp->state, sizeof rsp->state, restored, rsp});
    add_registers(machine, rsp);
    machine_add_port(machine, (Port){"rsp", .run = run_port, .chip = rsp});
    return rsp;
}
