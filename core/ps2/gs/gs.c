// The GS's registers, and what a write to each sets going.
#include "ps2/gs/notes.h"
#include "ps2/gs/uploads.h"

enum { STATUS_SIGNAL = 1, STATUS_FINISH = 2, PRIM_BITS = 0x7ff };

bool gs_spend(Gs *gs, uint32_t work) {
    gs->state.work = MIN(gs->state.work + work, WORK_LIMIT);
    if (LIKELY(gs->state.work < WORK_LIMIT)) return true;
    machine_fail(gs->machine, gs->issuer,
                 "this frame draws too much: the limit is about 300 million textured pixels or "
                 "1,200 million plain ones, many times what a real GS draws in a frame");
    return false;
}

static void leave_mode(Gs *gs) {
    gs_flush(gs);
    gs->mode.ready = false;
}

static void set_mode_register(Gs *gs, uint32_t address, uint64_t value) {
    if (gs->state.registers[address] != value) leave_mode(gs);
    gs_keep(gs, address, value);
}

// With MTBA, mipmaps 1 to 3 follow the texture, each a square.
static uint64_t following_mipmaps(uint64_t tex0) {
    const uint32_t bits = psm_bits(GS_GET(tex0, TEX0, PSM));
    uint32_t block = GS_GET(tex0, TEX0, TBP0), size = 1U << MIN(GS_GET(tex0, TEX0, TW), 10);
    uint64_t miptbp = 0;
    for (uint32_t level = 0; level < 3; level++) {
        block += MAX(1, size * size * (bits == 24 ? 32 : bits) / 2048);
        size /= 2;
        miptbp |= (GS_PUT(MIPTBP1, TBP1, block) | GS_PUT(MIPTBP1, TBW1, MAX(1, size / 64)))
                  << level * GS_LOW_MIPTBP1_TBP2;
    }
    return miptbp;
}

static void write_tex0(Gs *gs, uint32_t context, uint64_t value) {
    set_mode_register(gs, GS_TEX0_1 + context, value);
    palette_load(gs, value);
    if (GS_GET(gs->state.registers[GS_TEX1_1 + context], TEX1, MTBA))
        set_mode_register(gs, GS_MIPTBP1_1 + context, following_mipmaps(value));
}

static void write_tex2(Gs *gs, uint32_t context, uint64_t value) {
    const uint64_t changed = GS_PUT(TEX2, PSM, ~0U) | ~0ULL << GS_LOW_TEX2_CBP;
    const uint64_t tex0 = (gs->state.registers[GS_TEX0_1 + context] & ~changed) | (value & changed);
    set_mode_register(gs, GS_TEX0_1 + context, tex0);
    palette_load(gs, tex0);
}

static void write_vertex_with_fog(Gs *gs, uint64_t value, bool draws) {
    const uint64_t fog = value & GS_PUT(XYZF, F, ~0U);
    gs->state.registers[GS_FOG] = fog;
    gs_vertex(gs, value ^ fog, draws);
}

static uint32_t with_new_id(uint32_t id, uint64_t value) {
    const uint32_t mask = GS_GET(value, SIGNAL, IDMSK);
    return (id & ~mask) | (GS_GET(value, SIGNAL, ID) & mask);
}

// For registers that have no say in the mode.
static void act_on(Gs *gs, uint32_t address, uint64_t value) {
    GsState *state = &gs->state;
    gs_keep(gs, address, value);
    switch (address) {
    case GS_TEX2_1:
    case GS_TEX2_2: write_tex2(gs, address - GS_TEX2_1, value); break;
    case GS_TEXFLUSH: notes_textures_flushed(gs); break;
    case GS_TRXDIR:
        leave_mode(gs);
        transfer_start(gs);
        break;
    case GS_HWREG: gs_upload(gs, (const uint8_t *)&value, sizeof value); break;
    case GS_SIGNAL:
        state->signal_id = with_new_id(state->signal_id, value);
        state->status |= STATUS_SIGNAL;
        break;
    case GS_FINISH: state->status |= STATUS_FINISH; break;
    case GS_LABEL: state->label_id = with_new_id(state->label_id, value); break;
    default: break;
    }
}

void gs_write(Gs *gs, uint32_t address, uint64_t value) {
    switch (address) {
    case GS_PRIM:
        notes_prim_written(gs);
        gs->state.queued = 0;
        set_mode_register(gs, address, value & PRIM_BITS);
        break;
    case GS_RGBAQ:
    case GS_ST:
    case GS_UV:
    case GS_FOG: gs_keep(gs, address, value); break;
    case GS_XYZ2:
    case GS_XYZ3: gs_vertex(gs, value, address == GS_XYZ2); break;
    case GS_XYZF2:
    case GS_XYZF3: write_vertex_with_fog(gs, value, address == GS_XYZF2); break;
    case GS_TEX0_1:
    case GS_TEX0_2: write_tex0(gs, address - GS_TEX0_1, value); break;
    default:
        if (!gs_register_info(address)) notes_unknown_register(gs, address);
        else if (address >= GS_BITBLTBUF || address == GS_TEXFLUSH || address == GS_TEXCLUT ||
                 address == GS_TEX2_1 || address == GS_TEX2_2)
            act_on(gs, address, value);
        else set_mode_register(gs, address, value);
    }
}

// Decoding textures counts as work, so each frame starts with none, as it does when it is run
// again from a snapshot.
static void forget_derived(void *chip) {
    Gs *gs = chip;
    gs->batch.count = gs->estimated = 0;
    gs->mode.ready = false;
    texture_cache_empty(&gs->textures);
}

void gs_begin_frame(Gs *gs) {
    gs_flush(gs);
    forget_derived(gs);
    gs->state.work = gs->state.writes = 0;
    gs->state.estimate = (Estimate){.page = ~0U, .cell = ~0U};
}

static mc_value get_register(void *chip, uint32_t address) {
    const uint64_t value = ((const Gs *)chip)->state.registers[address];
    return (mc_value){{(uint32_t)value, (uint32_t)(value >> 32)}};
}

static void set_register(void *chip, uint32_t address, mc_value value) {
    Gs *gs = chip;
    gs->state.registers[address] = load_le64(value.words);
    gs->state.queued = 0;
    gs->mode.ready = false;
}

static const char *register_name(Machine *machine, const char *name) {
    Text text = {.arena = &machine->arena};
    text_add(&text, STR("gs."));
    while (*name) text_add_char(&text, ascii_lower(*name++));
    return text.chars;
}

static void add_word(Machine *machine, const char *name, uint32_t *word) {
    machine_add_register(machine, (Register){name, 32, word, sizeof *word});
}

static void add_registers(Machine *machine, Gs *gs) {
    for (uint32_t address = 0; address < GS_REGISTER_LIMIT; address++) {
        const GsRegisterInfo *info = gs_register_info(address);
        if (!info) continue;
        machine_add_register(machine,
                             (Register){register_name(machine, info->name), 64, .get = get_register,
                                        .set = set_register, .chip = gs, .index = address});
    }
    add_word(machine, "gs.csr", &gs->state.status);
    add_word(machine, "gs.sigid", &gs->state.signal_id);
    add_word(machine, "gs.lblid", &gs->state.label_id);
    if (!machine->keep_origins) return;
    add_word(machine, "gs.cycles", &gs->state.estimate.cycles);
    add_word(machine, "gs.page_changes", &gs->state.estimate.page_changes);
}

Gs *gs_attach(Machine *machine) {
    Gs *gs = NEW(&machine->arena, Gs);
    gs->machine = machine;
    gs->vram = machine_add_memory(machine, (Memory){"gs.vram", VRAM_BYTES});
    gs->readback =
        machine_add_memory(machine, (Memory){"gs.readback", VRAM_BYTES, .on_demand = true});
    if (machine->keep_origins) uploads_attach(gs);
    gs->state.registers[GS_PRMODECONT] = GS_PUT(PRMODECONT, AC, 1);
    swizzle_fill(gs->swizzles);
    machine_add_state(machine, (StateBlock){&gs->state, sizeof gs->state, forget_derived, gs});
    add_registers(machine, gs);
    return gs;
}
