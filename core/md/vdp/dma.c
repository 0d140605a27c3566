// DMA. The data all moves at once; then the 68000 waits, or the busy bit stays set, for as long as
// a console would take.
#include "md/vdp/chip.h"

enum { KIND_FILL = 2, KIND_COPY = 3 };

static uint32_t register_pair(const Vdp *vdp, VdpRegister low) {
    return load_le16(vdp->state.registers + low);
}

static uint32_t length_of(const Vdp *vdp) {
    return ((register_pair(vdp, REG_DMA_LENGTH) - 1) & 0xffff) + 1;
}

// The master clocks that `slots` accesses take, from now. `spare` is how many of each line's cannot
// be used.
static uint32_t duration(const Vdp *vdp, uint32_t slots, uint32_t spare) {
    const bool is_on = vdp_is_on(vdp, REG_MODE_2, MODE_2_DISPLAY), is_h40 = vdp_is_h40(vdp);
    for (uint32_t lines = 0;; lines++) {
        const bool is_shown = is_on && (vdp->state.line + lines) % VDP_LINES < VDP_SHOWN_LINES;
        const uint32_t rate = (is_shown ? (is_h40 ? 18 : 16) : (is_h40 ? 204 : 166)) - spare;
        if (slots <= rate) return lines * CLOCKS_PER_LINE + slots * CLOCKS_PER_LINE / rate;
        slots -= rate;
    }
}

static void finish(Vdp *vdp, uint32_t length) {
    store_le16(vdp->state.registers + REG_DMA_SOURCE, register_pair(vdp, REG_DMA_SOURCE) + length);
    store_le16(vdp->state.registers + REG_DMA_LENGTH, 0);
}

static void stay_busy(Vdp *vdp, uint32_t clocks) {
    vdp->state.busy_until = m68k_clock(vdp->cpu) * CLOCKS_PER_CYCLE + clocks;
}

static void transfer(Vdp *vdp, uint32_t bank, uint32_t source, uint32_t length) {
    const Origin issuer = vdp->machine->keep_origins ? m68k_author(vdp->cpu) : ORIGIN_NONE;
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t address = bank | (uint16_t)(source + i) << 1;
        const Origin origin = issuer ? m68k_peek_origin(vdp->cpu, address) : ORIGIN_NONE;
        vdp_store_word(vdp, m68k_peek(vdp->cpu, address, 2), origin ? origin : issuer);
    }
    if (issuer && vdp->witness.transferred)
        vdp->witness.transferred(vdp->witness.board, bank | source << 1);
    const uint32_t slots = (vdp->state.code & 15) == CODE_VRAM_WRITE ? 2 * length : length;
    m68k_wait(vdp->cpu, duration(vdp, slots, 0) / CLOCKS_PER_CYCLE);
}

static void copy(Vdp *vdp, uint32_t source, uint32_t length) {
    VdpState *state = &vdp->state;
    for (uint32_t i = 0; i < length; i++, state->address += state->registers[REG_STEP]) {
        const uint32_t from = (uint16_t)(source + i) ^ 1;
        vdp_store_byte(vdp, state->address ^ 1, vdp->vram->bytes[from],
                       memory_origin(vdp->vram, from));
    }
    stay_busy(vdp, duration(vdp, 2 * length, 0));
}

void vdp_start_dma(Vdp *vdp) {
    const uint32_t high = vdp->state.registers[REG_DMA_KIND], length = length_of(vdp);
    const uint32_t source = register_pair(vdp, REG_DMA_SOURCE);
    if (vdp->gives_notes) vdp_check_dma(vdp, high << 17 | source << 1, length);
    if (!vdp_is_on(vdp, REG_MODE_2, MODE_2_DMA)) return;
    vdp->state.fill_waits = high >> 6 == KIND_FILL;
    if (vdp->state.fill_waits) return;
    if (high >> 6 == KIND_COPY) copy(vdp, source, length);
    else transfer(vdp, high << 17, source, length);
    finish(vdp, length);
}

void vdp_fill(Vdp *vdp, uint32_t word, Origin origin) {
    VdpState *state = &vdp->state;
    const uint32_t length = length_of(vdp);
    state->fill_waits = false;
    for (uint32_t i = 0; i < length; i++) {
        if ((state->code & 15) != CODE_VRAM_WRITE) {
            vdp_store_word(vdp, word, origin);
            continue;
        }
        vdp_store_byte(vdp, state->address ^ 1, word >> 8, origin);
        state->address += state->registers[REG_STEP];
    }
    stay_busy(vdp, duration(vdp, length, 1));
    finish(vdp, length);
}
