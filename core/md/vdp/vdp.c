// How the VDP is attached, and its timing.
#include "md/vdp/chip.h"

enum { V_INT_CLOCK_H40 = 788, V_INT_CLOCK_H32 = 770, V_INT_LEVEL = 6, H_INT_LEVEL = 4 };

const char *vdp_register_name(uint32_t number) {
    static const char *const names[VDP_REGISTERS] = {
        [REG_MODE_1] = "mode 1",
        [REG_MODE_2] = "mode 2",
        [REG_PLANE_A] = "plane A address",
        [REG_WINDOW] = "window address",
        [REG_PLANE_B] = "plane B address",
        [REG_SPRITES] = "sprite table address",
        [REG_BACKDROP] = "backdrop colour",
        [REG_H_INT] = "H-int counter",
        [REG_MODE_3] = "mode 3",
        [REG_MODE_4] = "mode 4",
        [REG_H_SCROLL] = "scroll table address",
        [REG_STEP] = "address step",
        [REG_PLANE_SIZE] = "plane size",
        [REG_WINDOW_X] = "window column",
        [REG_WINDOW_Y] = "window row",
        [REG_DMA_LENGTH] = "DMA length, low",
        [REG_DMA_LENGTH + 1] = "DMA length, high",
        [REG_DMA_SOURCE] = "DMA source, low",
        [REG_DMA_SOURCE + 1] = "DMA source, middle",
        [REG_DMA_KIND] = "DMA source, high",
    };
    return number < VDP_REGISTERS && names[number] ? names[number] : "unused register";
}

static void restored(void *chip) {
    Vdp *vdp = chip;
    vdp_forget_planes(vdp);
    vdp->has_sprite_lists = false;
}

static void vram_loaded(void *chip, uint32_t address, uint32_t size) {
    Vdp *vdp = chip;
    for (uint32_t at = address; at < address + size; at++)
        vdp_store_byte(vdp, at, vdp->vram->bytes[at], memory_origin(vdp->vram, at));
}

static mc_value get_line(void *chip, uint32_t) {
    return (mc_value){{((const Vdp *)chip)->state.line}};
}

Vdp *vdp_attach(Machine *machine, M68k *cpu) {
    Vdp *vdp = NEW(&machine->arena, Vdp);
    VdpState *state = &vdp->state;
    vdp->machine = machine;
    vdp->cpu = cpu;
    vdp->gives_notes = machine->keep_origins;
    vdp->vram_clock = 1;
    vdp->vram = machine_add_memory(
        machine, (Memory){"vram", TILES * TILE_BYTES, 1, .loaded = vram_loaded, .chip = vdp});
    vdp->cram = machine_add_memory(machine, (Memory){"cram", CRAM_BYTES, 1});
    vdp->vsram = machine_add_memory(machine, (Memory){"vsram", VSRAM_BYTES, 1});
    vdp->screen =
        machine_add_memory(machine, (Memory){"screen", VDP_SHOWN_LINES * sizeof(ScreenLine)});
    state->line = VDP_SHOWN_LINES;
    machine_add_state(machine, (StateBlock){state, sizeof *state, restored, vdp});
    for (uint32_t i = 0; i < VDP_REGISTERS; i++)
        machine_add_register(machine, (Register){str_format(&machine->arena, "vdp.r%u", i).chars, 8,
                                                 &state->registers[i], 1});
    machine_add_register(machine, (Register){"vdp.address", 16, &state->address, 2});
    machine_add_register(machine, (Register){"vdp.code", 6, &state->code, 1});
    machine_add_register(machine, (Register){"vdp.status", 8, &state->status, 1});
    machine_add_register(machine, (Register){"vdp.line", 9, .get = get_line, .chip = vdp});
    return vdp;
}

void vdp_set_witness(Vdp *vdp, VdpWitness witness) {
    vdp->witness = witness;
}

void vdp_update_interrupts(Vdp *vdp) {
    const bool v_int = vdp->state.status & STATUS_V_INT && vdp_is_on(vdp, REG_MODE_2, MODE_2_V_INT);
    const bool h_int = vdp->state.has_h_int && vdp_is_on(vdp, REG_MODE_1, MODE_1_H_INT);
    m68k_request(vdp->cpu, v_int ? V_INT_LEVEL : h_int ? H_INT_LEVEL : 0);
}

void vdp_acknowledge(Vdp *vdp, uint32_t level) {
    if (level == V_INT_LEVEL) vdp->state.status &= ~STATUS_V_INT;
    else vdp->state.has_h_int = false;
    vdp_update_interrupts(vdp);
}

static void count_line(Vdp *vdp) {
    VdpState *state = &vdp->state;
    const bool counts = state->line <= VDP_SHOWN_LINES;
    if (counts && state->h_int_counter--) return;
    state->h_int_counter = state->registers[REG_H_INT];
    if (!counts || state->has_h_int) return;
    state->has_h_int = true;
    vdp_update_interrupts(vdp);
}

static void run_cpu_to(Vdp *vdp, uint32_t clock) {
    m68k_run_until(vdp->cpu, (vdp->state.line_start + clock) / CLOCKS_PER_CYCLE);
}

static void run_line(Vdp *vdp, bool is_shown) {
    VdpState *state = &vdp->state;
    if (is_shown && state->line < VDP_SHOWN_LINES) vdp_draw_line(vdp, state->line);
    count_line(vdp);
    if (state->line == VDP_SHOWN_LINES) {
        run_cpu_to(vdp, vdp_is_h40(vdp) ? V_INT_CLOCK_H40 : V_INT_CLOCK_H32);
        state->status |= STATUS_V_INT;
        vdp_update_interrupts(vdp);
    }
    run_cpu_to(vdp, CLOCKS_PER_LINE);
    state->line_start += CLOCKS_PER_LINE;
    state->line = (state->line + 1) % VDP_LINES;
}

void vdp_run_frame(Vdp *vdp, bool is_shown) {
    m68k_prepare(vdp->cpu);
    vdp->has_sprite_lists = false; // the host may have set a register
    vdp->trace = nullptr;
    if (is_shown) vdp_trace_begin(vdp);
    if (is_shown) memory_mark(vdp->screen, 0, vdp->screen->size);
    for (uint32_t i = 0; i < VDP_LINES && !vdp->machine->state.failed; i++) run_line(vdp, is_shown);
    if (vdp->trace) vdp_trace_end(vdp);
}
