#include "md/wiring.h"

enum {
    RAM_FIRST_BANK = 0xe0,
    VDP_START = 0xc00000,
    VDP_PORTS = 0x1f,
    START_FRAMES = 300, // the engine's start, with the sketch's Init, may take this long
    LATE_FRAMES = 300,
    SLOW_FRAMES = 10, // loading something may cost a few
};

static bool is_vdp(uint32_t address) {
    return (address & 0xe700e0) == VDP_START;
}

static void note_nothing_there(const Wiring *wiring, uint32_t address) {
    if (wiring->machine->keep_origins)
        machine_note(wiring->machine, "no-such-address", m68k_author(wiring->cpu),
                     "nothing answers at $%06X, and a console would hang here; RAM is from "
                     "$FF0000 up",
                     address);
}

static uint32_t read_bus(void *board, uint32_t address, uint32_t size) {
    const Wiring *wiring = board;
    if (is_vdp(address)) {
        const uint32_t word = vdp_read(wiring->vdp, address & VDP_PORTS);
        return size == 2 ? word : address & 1 ? word & 0xff : word >> 8;
    }
    if (address >= IO_START && address < IO_END) return io_read(wiring->io, address, size);
    if (address >= 2 * MD_ROM_LIMIT) note_nothing_there(wiring, address);
    return 0;
}

static void write_bus(void *board, uint32_t address, uint32_t size, uint32_t value, Origin origin) {
    const Wiring *wiring = board;
    if (is_vdp(address))
        vdp_write(wiring->vdp, address & VDP_PORTS, size == 2 ? value : value * 0x101, origin);
    else if (address >= IO_START && address < IO_END) io_write(wiring->io, address, size, value);
    else if (address >= 2 * MD_ROM_LIMIT) note_nothing_there(wiring, address);
    else if (wiring->machine->keep_origins)
        machine_note(wiring->machine, "write-to-rom", m68k_author(wiring->cpu),
                     "this writes to $%06X, in the cartridge, where it is lost; keep variables in "
                     "RAM, from $FF0000 up, and check that the pointer has been set",
                     address);
}

static void acknowledge(void *board, uint32_t level) {
    vdp_acknowledge(((Wiring *)board)->vdp, level);
}

static bool is_lost_tas(const M68kInstruction *instruction) {
    return instruction->opcode->action == DO_TAS && instruction->operands[0].mode != MODE_D;
}

static bool is_landmark(void *board, const M68kInstruction *instruction) {
    const Objects *objects = ((Wiring *)board)->objects;
    return is_lost_tas(instruction) ||
           (objects && objects_is_landmark(objects, instruction->address));
}

static void arrived(void *board, const M68kInstruction *instruction) {
    const Wiring *wiring = board;
    if (wiring->objects) objects_arrived(wiring->objects, instruction->address);
    if (is_lost_tas(instruction))
        machine_note(wiring->machine, "tas", m68k_author(wiring->cpu),
                     "a Mega Drive drops the write of tas, so only the flags change; use bset #7");
}

static void stored(void *board, uint32_t address, uint32_t size) {
    Objects *objects = ((Wiring *)board)->objects;
    if (objects) objects_stored(objects, address, size);
}

static void wire_console(Wiring *wiring) {
    M68k *cpu = wiring->cpu;
    machine_need_memory(wiring->machine, wiring->rom);
    m68k_connect(cpu, (M68kBus){wiring, read_bus, write_bus, acknowledge, md_explain_exception,
                                .drops_tas_writes = true, is_landmark, arrived, stored});
    m68k_map(cpu, 0, wiring->rom->size / M68K_BANK_BYTES, wiring->rom, false);
    m68k_map(cpu, RAM_FIRST_BANK, M68K_BANKS - RAM_FIRST_BANK, wiring->ram, true);
}

// Without a program, the CPU can also be run by itself, on 16 MiB of plain RAM.
static void run_bare_cpu(void *board, uint32_t count) {
    Wiring *wiring = board;
    const uint64_t start = m68k_clock(wiring->cpu);
    machine_need_memory(wiring->machine, wiring->bare_bus);
    m68k_connect(wiring->cpu, (M68kBus){});
    m68k_map(wiring->cpu, 0, M68K_BANKS, wiring->bare_bus, true);
    for (uint32_t i = 0; i < count; i++) m68k_run_until(wiring->cpu, m68k_clock(wiring->cpu) + 1);
    wiring->state.bare_cycles = (uint32_t)(m68k_clock(wiring->cpu) - start);
}

static void run_bare_frames(void *board, uint32_t count) {
    Wiring *wiring = board;
    wire_console(wiring);
    if (!wiring->state.has_started) m68k_reset(wiring->cpu);
    wiring->state.has_started = true;
    for (uint32_t i = 0; i < count; i++) vdp_run_frame(wiring->vdp, true);
}

static void rom_loaded(void *cpu, uint32_t, uint32_t) {
    m68k_forget_code(cpu);
}

static uint32_t rom_size(const Program *program) {
    if (!program) return MD_ROM_LIMIT;
    return (program->images.items[0].size + M68K_BANK_BYTES - 1) / M68K_BANK_BYTES *
           M68K_BANK_BYTES;
}

static void power_on(Machine *machine) {
    Wiring *wiring = machine->wiring = NEW(&machine->arena, Wiring);
    wiring->machine = machine;
    wiring->cpu = m68k_attach(machine);
    wiring->rom = machine_add_memory(
        machine, (Memory){"rom", rom_size(machine->program), 1, true, rom_loaded, wiring->cpu});
    wiring->ram = machine_add_memory(machine, (Memory){"ram", MD_RAM_BYTES, 1});
    wiring->vdp = vdp_attach(machine, wiring->cpu);
    wiring->io = io_attach(machine, wiring->cpu);
    machine_add_state(machine, (StateBlock){&wiring->state, sizeof wiring->state});
    machine->frame_rate = (double)MASTER_CLOCKS_PER_SECOND / (CLOCKS_PER_LINE * VDP_LINES);
    if (machine->program) return;
    wiring->bare_bus =
        machine_add_memory(machine, (Memory){"m68k.bus", M68K_ADDRESS_MASK + 1, .on_demand = true});
    machine_add_register(machine, (Register){"m68k.cycles", 32, &wiring->state.bare_cycles, 4});
    machine_add_port(machine, (Port){"m68k", .run = run_bare_cpu, .chip = wiring});
    machine_add_port(machine, (Port){"frames", .run = run_bare_frames, .chip = wiring});
}

static void start(Machine *machine) {
    Wiring *wiring = machine->wiring;
    wiring->details = machine->program->details;
    if (wiring->details->has_engine && machine->keep_origins)
        wiring->objects = objects_attach(wiring);
    wire_console(wiring);
    m68k_set_fallback_origin(wiring->cpu, wiring->details->engine_origin);
    m68k_reset(wiring->cpu);
}

static bool engine_waits(const Wiring *wiring) {
    return m68k_peek(wiring->cpu, wiring->details->places[ENGINE_WAITING], 1);
}

static void fail_as_stuck(const Wiring *wiring, uint32_t frames) {
    machine_fail(wiring->machine, m68k_author(wiring->cpu),
                 "this loop does not end: the engine has waited its limit of %u frames for it. "
                 "Init and each object must return with rts",
                 frames);
}

// Frame 1 is the first that shows what objects have queued.
static void start_engine(Wiring *wiring) {
    for (uint32_t i = 0; i < START_FRAMES && !engine_waits(wiring); i++)
        vdp_run_frame(wiring->vdp, false);
    if (!engine_waits(wiring)) fail_as_stuck(wiring, START_FRAMES);
}

static void check_engine(Wiring *wiring) {
    const bool catches_up = engine_waits(wiring) && wiring->state.late_frames;
    if (catches_up && ++wiring->state.slow_frames == SLOW_FRAMES && wiring->objects)
        machine_note(wiring->machine, "slow-frame", wiring->details->engine_origin,
                     "the objects have taken longer than a frame's 128,000 cycles %d times, so a "
                     "console would slow down; do less in each",
                     SLOW_FRAMES);
    wiring->state.late_frames = engine_waits(wiring) ? 0 : wiring->state.late_frames + 1;
    if (wiring->state.late_frames == LATE_FRAMES) fail_as_stuck(wiring, LATE_FRAMES);
}

static void run_frame(Machine *machine) {
    Wiring *wiring = machine->wiring;
    const bool has_engine = wiring->details->has_engine;
    if (has_engine && !wiring->state.has_started) start_engine(wiring);
    wiring->state.has_started = true;
    vdp_run_frame(wiring->vdp, true);
    if (wiring->objects) objects_report(wiring->objects);
    if (has_engine) check_engine(wiring);
}

static mc_picture picture(Machine *machine) {
    return vdp_picture(((Wiring *)machine->wiring)->vdp);
}

const Board md_board = {
    .name = "md",
    .buttons = {"up", "down", "left", "right", "b", "c", "a", "start"},
    .power_on = power_on,
    .start = start,
    .run_frame = run_frame,
    .picture = picture,
};
