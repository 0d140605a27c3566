#include "ps2/board.h"

#include "ps2/screen.h"

// A program may take several frames' time, as on a console, but not this long.
enum { CYCLE_BUDGET = BUDGET(30000000) };

typedef struct {
    Vu *vu;
    Screen *screen;
    Memory *code, *data;
    const Ps2Details *details;
    uint32_t start; // where the next frame starts; the only state
} Wiring;

static void power_on(Machine *machine) {
    Wiring *wiring = machine->wiring = NEW(&machine->arena, Wiring);
    Gs *gs = gs_attach(machine);
    wiring->screen = screen_attach(machine, gs);
    wiring->vu = vu_attach(machine, gif_attach(machine, gs));
    wiring->code = machine_find_memory(machine, "vu1.code");
    wiring->data = machine_find_memory(machine, "vu1.data");
    wiring->details = NEW(&machine->arena, Ps2Details);
    machine_add_state(machine, (StateBlock){&wiring->start, sizeof wiring->start});
    machine->frame_rate = 60000.0 / 1001;
}

static void start(Machine *machine) {
    Wiring *wiring = machine->wiring;
    wiring->details = machine->program->details;
    vu_expect(wiring->vu, wiring->details->expected);
    if (wiring->details->is_pal) machine->frame_rate = 50;
}

// SplitMix64, cut to the 31 bits of rand().
static uint32_t random_word(uint32_t seed, uint32_t frame) {
    uint64_t mixed = ((uint64_t)seed << 32 | frame) * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (mixed ^ mixed >> 31) & INT32_MAX;
}

static void write_harness_quadword(Machine *machine, uint32_t drawn) {
    const Wiring *wiring = machine->wiring;
    const bool is_pal = wiring->details->is_pal;
    const uint32_t address = PS2_HARNESS_QUADWORD * VU_QUADWORD_BYTES;
    const uint32_t words[] = {screen_buffer_page(is_pal, !drawn), screen_buffer_page(is_pal, drawn),
                              random_word(machine->program->seed, machine->state.frame),
                              machine->state.pad & 0xffff};
    memcpy(wiring->data->bytes + address, words, sizeof words);
    memory_wrote(wiring->data, address, sizeof words, ORIGIN_BOARD);
}

static bool only_zeros_from(const Memory *code, uint32_t pair) {
    for (uint32_t at = pair * VU_PAIR_BYTES; at < code->size; at += VU_PAIR_BYTES)
        if (load_le64(code->bytes + at)) return false;
    return true;
}

static uint32_t next_start(const Wiring *wiring, uint32_t after_stop) {
    const Ps2Start rule = wiring->details->start;
    if (rule == PS2_START_AUTO) return only_zeros_from(wiring->code, after_stop) ? 0 : after_stop;
    return rule == PS2_START_RESUME ? after_stop : 0;
}

static void run_frame(Machine *machine) {
    Wiring *wiring = machine->wiring;
    const uint32_t drawn = machine->state.frame & 1;
    screen_begin_frame(wiring->screen, wiring->details->is_pal, drawn);
    write_harness_quadword(machine, drawn);
    const VuRun run = vu_run(wiring->vu, wiring->start, CYCLE_BUDGET);
    const uint32_t cycles_in_frame = (uint32_t)(VU_CYCLES_PER_SECOND / machine->frame_rate);
    wiring->start = next_start(wiring, run.next);
    if (!run.stopped)
        machine_fail(machine, run.last,
                     "this loop does not end: VU1 has used its budget of %d million cycles in one "
                     "frame. Each frame must reach a stop (--cont or --exit in VCL, [E] in a .vsm)",
                     CYCLE_BUDGET / 1000000);
    else if (run.cycles > cycles_in_frame && !machine->state.failed)
        machine_note(machine, "slow-frame", run.last,
                     "VU1 took %u cycles to get here, and a frame has %u, so a console would drop "
                     "frames; do less in each",
                     run.cycles, cycles_in_frame);
}

static mc_picture picture(Machine *machine) {
    const Wiring *wiring = machine->wiring;
    return screen_picture(wiring->screen, wiring->details->is_pal, ~machine->state.frame & 1);
}

const Board ps2_board = {
    .name = "ps2",
    .buttons = {"select", "l3", "r3", "start", "up", "right", "down", "left", "l2", "r2", "l1",
                "r1", "triangle", "circle", "cross", "square"},
    .power_on = power_on,
    .start = start,
    .run_frame = run_frame,
    .picture = picture,
};
