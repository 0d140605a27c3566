// The ports through which the 68000 reaches the VDP and its three memories.
#include "md/vdp/chip.h"

enum {
    PORT_CONTROL = 4,
    PORT_COUNTERS = 8,
    PORT_SOUND = 16,
    COLOUR_BITS = 0xeee,
    SCROLL_BITS = 0x7ff
};

static NOINLINE void record_store(Vdp *vdp, Memory *memory, uint32_t address, uint32_t size,
                                  Origin origin) {
    if (memory->origins) memory->origins[address / 2] = origin;
    if (!probe_wants(vdp->machine->probe, EVENT_STORE)) return;
    const StoreEvent store = {m68k_author(vdp->cpu), memory->name, address, size};
    probe_report(vdp->machine->probe, &(Event){EVENT_STORE, .store = store});
}

static void wrote(Vdp *vdp, Memory *memory, uint32_t address, uint32_t size, Origin origin) {
    memory->dirty[address >> PAGE_SHIFT] = DIRTY_ALL;
    if (UNLIKELY(origin || vdp->machine->probe)) record_store(vdp, memory, address, size, origin);
}

// The range lies within one word.
static void vram_changed(Vdp *vdp, uint32_t address, uint32_t size, Origin origin) {
    const uint32_t offset = address - vdp_sprite_table(vdp);
    vdp->tile_written_at[address / TILE_BYTES] = ++vdp->vram_clock;
    if (offset < vdp_table_length(vdp) * SPRITE_BYTES && offset % SPRITE_BYTES < 4) {
        uint8_t *cached = vdp->state.sprite_cache[offset / SPRITE_BYTES] + offset % SPRITE_BYTES;
        for (uint32_t i = 0; i < size; i++) cached[i] = vdp->vram->bytes[address + i];
        vdp->has_sprite_lists = false;
    }
    wrote(vdp, vdp->vram, address, size, origin);
}

void vdp_store_byte(Vdp *vdp, uint32_t address, uint8_t byte, Origin origin) {
    vdp->vram->bytes[address] = byte;
    vram_changed(vdp, address, 1, origin);
}

void vdp_store_word(Vdp *vdp, uint32_t word, Origin origin) {
    VdpState *state = &vdp->state;
    const uint32_t address = state->address, code = state->code & 15, entry = address & 0x7e;
    state->address += state->registers[REG_STEP];
    if (code == CODE_VRAM_WRITE) {
        store_be16(vdp->vram->bytes + (address & ~1U),
                   address & 1 ? __builtin_bswap16(word) : word);
        vram_changed(vdp, address & ~1U, 2, origin);
    } else if (code == CODE_CRAM_WRITE) {
        store_be16(vdp->cram->bytes + entry, word & COLOUR_BITS);
        wrote(vdp, vdp->cram, entry, 2, origin);
    } else if (code == CODE_VSRAM_WRITE && entry < VSRAM_BYTES) {
        store_be16(vdp->vsram->bytes + entry, word & SCROLL_BITS);
        wrote(vdp, vdp->vsram, entry, 2, origin);
    }
}

static uint32_t read_data(Vdp *vdp) {
    VdpState *state = &vdp->state;
    const uint32_t address = state->address, code = state->code & 15, entry = address & 0x7e;
    if (vdp->gives_notes) vdp_check_data_read(vdp);
    state->is_half_written = false;
    state->address += state->registers[REG_STEP];
    if (code == CODE_CRAM_READ) return load_be16(vdp->cram->bytes + entry);
    if (code == CODE_VSRAM_READ)
        return load_be16(vdp->vsram->bytes + (entry < VSRAM_BYTES ? entry : 0));
    return code == CODE_VRAM_READ ? vram_word(vdp, address) : 0;
}

static uint32_t clocks_into_line(const Vdp *vdp) {
    const int64_t clocks =
        (int64_t)(m68k_clock(vdp->cpu) * CLOCKS_PER_CYCLE - vdp->state.line_start);
    return (uint32_t)MAX(0, MIN(clocks, CLOCKS_PER_LINE - 1));
}

// The H counter takes even steps here; a console's are slower around the sync in H40.
static uint32_t h_counter(const Vdp *vdp) {
    const bool is_h40 = vdp_is_h40(vdp);
    const uint32_t steps = is_h40 ? 210 : 171, first = is_h40 ? 0xa5 : 0x85,
                   last = is_h40 ? 0xb6 : 0x93;
    const uint32_t count = first + clocks_into_line(vdp) * steps / CLOCKS_PER_LINE;
    return (count <= last ? count : count + 256 - steps) & 0xff;
}

static uint32_t read_counters(const Vdp *vdp) {
    const uint32_t line = vdp->state.line;
    return ((line <= 0xea ? line : line + 256 - VDP_LINES) & 0xff) << 8 | h_counter(vdp);
}

static uint32_t read_status(Vdp *vdp) {
    VdpState *state = &vdp->state;
    const uint32_t clocks = clocks_into_line(vdp);
    uint32_t status = STATUS_FIFO_EMPTY | state->status;
    if ((state->line >= VDP_SHOWN_LINES && state->line < VDP_LINES - 1) ||
        !vdp_is_on(vdp, REG_MODE_2, MODE_2_DISPLAY))
        status |= STATUS_V_BLANK;
    if (clocks >= 228 && clocks < 872) status |= STATUS_H_BLANK;
    if (m68k_clock(vdp->cpu) * CLOCKS_PER_CYCLE < state->busy_until) status |= STATUS_BUSY;
    state->status &= ~(STATUS_OVERFLOW | STATUS_COLLISION);
    state->is_half_written = false;
    return status;
}

uint32_t vdp_read(Vdp *vdp, uint32_t port) {
    if (port < PORT_CONTROL) return read_data(vdp);
    if (port < PORT_COUNTERS) return read_status(vdp);
    if (port >= PORT_SOUND) return 0;
    return vdp_is_on(vdp, REG_MODE_1, MODE_1_FREEZE) ? vdp->state.frozen_counters
                                                     : read_counters(vdp);
}

static void report_command(Vdp *vdp, const char *name, uint32_t words, uint32_t size,
                           Origin origin) {
    uint8_t bytes[4];
    store_be32(bytes, words);
    const CommandEvent command = {"vdp",
                                  name,
                                  .bytes = bytes + 4 - size,
                                  .size = size,
                                  .origin = origin,
                                  .issuer = m68k_author(vdp->cpu)};
    probe_report(vdp->machine->probe, &(Event){EVENT_COMMAND, .command = command});
}

static const char *name_of_access(uint32_t code) {
    if (code & CODE_DMA) return "DMA";
    switch (code & 15) {
    case CODE_VRAM_READ: return "read VRAM";
    case CODE_VRAM_WRITE: return "write VRAM";
    case CODE_CRAM_READ: return "read CRAM";
    case CODE_CRAM_WRITE: return "write CRAM";
    case CODE_VSRAM_READ: return "read VSRAM";
    case CODE_VSRAM_WRITE: return "write VSRAM";
    default: return "unknown access";
    }
}

static void write_register(Vdp *vdp, uint32_t word, Origin origin) {
    const uint32_t number = word >> 8 & 31;
    if (probe_wants(vdp->machine->probe, EVENT_COMMAND))
        report_command(vdp, vdp_register_name(number), word, 2, origin);
    if (number >= VDP_REGISTERS) return;
    if (number == REG_MODE_1 && !vdp_is_on(vdp, REG_MODE_1, MODE_1_FREEZE))
        vdp->state.frozen_counters = read_counters(vdp);
    vdp->state.registers[number] = (uint8_t)word;
    vdp->state.register_origins[number] = origin;
    if (number <= REG_MODE_2) vdp_update_interrupts(vdp);
    if (number == REG_MODE_4) vdp->has_sprite_lists = false;
}

static void write_control(Vdp *vdp, uint32_t word, Origin origin) {
    VdpState *state = &vdp->state;
    if (!state->is_half_written) {
        state->first_word = word;
        state->address = (state->address & 0xc000) | (word & 0x3fff);
        state->code = (state->code & 0x3c) | word >> 14;
        if (word >> 14 == 2) write_register(vdp, word, origin);
        else state->is_half_written = true;
        return;
    }
    state->is_half_written = state->fill_waits = false;
    state->address = (state->address & 0x3fff) | word << 14;
    state->code = (state->code & 3) | (word >> 2 & 0x3c);
    if (probe_wants(vdp->machine->probe, EVENT_COMMAND))
        report_command(vdp, name_of_access(state->code), (uint32_t)state->first_word << 16 | word,
                       4, origin);
    if (state->code & CODE_DMA) vdp_start_dma(vdp);
}

void vdp_write(Vdp *vdp, uint32_t port, uint32_t word, Origin origin) {
    if (port >= PORT_CONTROL) {
        if (port < PORT_COUNTERS) write_control(vdp, word, origin);
        return;
    }
    if (vdp->gives_notes) vdp_check_data_write(vdp, word);
    vdp->state.is_half_written = false;
    vdp_store_word(vdp, word, origin);
    if (vdp->state.fill_waits) vdp_fill(vdp, word, origin);
}
