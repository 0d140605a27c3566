// The RDP's front end: gathers commands, keeps their state, and counts what they cost.
#include "n64/rdp/checks.h"
#include "n64/rdp/pipeline.h"

enum { SYNC_LOAD_CYCLES = 25, SYNC_TILE_CYCLES = 33, SYNC_PIPE_CYCLES = 50, ATOMIC_CYCLES = 35 };

// Preparing for a primitive can cost us as much as drawing this many pixels.
enum { PRIMITIVE_WORK = 256 };

static uint32_t bytes_moved_per_pixel(const Rdp *rdp) {
    const uint32_t color = 1U << rdp_field(rdp->state.last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE) >> 1;
    if (rdp_mode(rdp, MODE_CYCLE_TYPE) >= CYCLE_COPY) return color;
    return color * (1 + rdp_mode(rdp, MODE_IMAGE_READ)) +
           2 * (rdp_mode(rdp, MODE_Z_COMPARE) + rdp_mode(rdp, MODE_Z_UPDATE));
}

static void draw(Rdp *rdp, const uint64_t *words, const RdpSource *source) {
    Pipeline *pipeline = rdp->pipeline;
    RdpState *state = &rdp->state;
    Primitive primitive;
    decode_primitive(&primitive, rdp, words, source->origin);
    pipeline->primitive = &primitive;
    pipeline->is_watched = probe_wants(rdp->machine->probe, EVENT_FRAGMENT);
    if (probe_wants(rdp->machine->probe, EVENT_PRIMITIVE)) report_primitive(pipeline, source);
    if (rdp_field(state->last[RDP_SET_COLOR_IMAGE], IMAGE_SIZE) != SIZE_4) {
        const bool plain = rdp_mode(rdp, MODE_CYCLE_TYPE) >= CYCLE_COPY;
        const uint32_t pixels = plain ? draw_fill_or_copy(pipeline) : draw_spans(pipeline);
        state->memory_bytes += pixels * bytes_moved_per_pixel(rdp);
    }
    pipeline->primitive = nullptr;
    const int32_t lines_above =
        (int32_t)rdp_field(state->last[RDP_SET_SCISSOR], SCISSOR_Y0) - primitive.top;
    state->cycles += (uint32_t)MAX(lines_above, 0) / 4 + ATOMIC_CYCLES * rdp_mode(rdp, MODE_ATOMIC);
    state->extra_work += PRIMITIVE_WORK;
}

// Writing what a tile already holds, as sprite lists do all the time, keeps its sampler.
static void change_tile(Rdp *rdp, uint64_t word, Origin origin) {
    const uint32_t number = rdp_field(word, TILE_NUMBER);
    RdpTile *tile = &rdp->state.tiles[number];
    uint64_t *part = rdp_opcode(word) == RDP_SET_TILE ? &tile->setting : &tile->area;
    if (*part != word) rdp->pipeline->texels.ready &= ~(1U << number);
    *part = word;
    if (part == &tile->setting) tile->origin = origin;
}

static void execute(Rdp *rdp, const uint64_t *words, const RdpSource *source) {
    RdpState *state = &rdp->state;
    const RdpOpcode opcode = (RdpOpcode)rdp_opcode(words[0]);
    const bool changes = state->last[opcode] != words[0];
    state->last[opcode] = words[0];
    state->origins[opcode] = source->origin;
    state->cycles += rdp_command_words(opcode);
    switch (rdp_layout(opcode)) {
    case RDP_TRIANGLE:
    case RDP_TEXTURE_RECTANGLE: draw(rdp, words, source); break;
    case RDP_SET_TILE: change_tile(rdp, words[0], source->origin); break;
    case RDP_LOAD_TLUT:
        change_tile(rdp, words[0], source->origin);
        if (opcode != RDP_SET_TILE_SIZE) run_load(rdp, words[0]);
        break;
    case RDP_SYNC_LOAD: state->cycles += SYNC_LOAD_CYCLES; break;
    case RDP_SYNC_TILE: state->cycles += SYNC_TILE_CYCLES; break;
    case RDP_SYNC_PIPE: state->cycles += SYNC_PIPE_CYCLES; break;
    case RDP_SYNC_FULL: state->interrupt = true; break;
    default:
        if (changes) pipeline_update(rdp->pipeline, opcode);
    }
}

static void report_command(const Rdp *rdp, const uint64_t *words, const RdpSource *source) {
    const uint32_t opcode = rdp_opcode(words[0]), count = rdp_command_words(opcode);
    const char *name = rdp_command_info(opcode).name;
    uint8_t bytes[8 * RDP_LONGEST_COMMAND];
    for (uint32_t i = 0; i < count; i++) store_be64(bytes + 8 * i, words[i]);
    probe_report(rdp->machine->probe,
                 &(Event){EVENT_COMMAND, .command = {"rdp", name ? name : "unknown", source->memory,
                                                     source->address, bytes, 8 * count,
                                                     source->origin, source->issuer}});
}

void rdp_run(Rdp *rdp, const uint64_t *words, const RdpSource *source) {
    Machine *machine = rdp->machine;
    if (machine->state.failed) return;
    if (probe_wants(machine->probe, EVENT_COMMAND)) report_command(rdp, words, source);
    if (machine->program) check_rdp_command(rdp, words, source);
    execute(rdp, words, source);
    if (rdp->state.cycles + rdp->state.extra_work > RDP_WORK_LIMIT)
        machine_fail(machine, source->origin,
                     "the RDP has used up its budget of %d million cycles in one frame; a console "
                     "has about one million",
                     RDP_WORK_LIMIT / 1000000);
}

static void read_words(uint64_t *words, const uint8_t *bytes, uint32_t count) {
    for (uint32_t i = 0; i + 2 <= count; i += 2) {
        const u8x16 pair = load_vector(bytes + 8 * i);
        STORE_VECTOR(words + i,
                     SHUFFLE(pair, pair, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
    }
    if (count % 2) words[count - 1] = load_be64(bytes + 8 * (count - 1));
}

// Takes words up to the end of one command, and runs that if it is whole. Returns the bytes taken.
static uint32_t take_command(Rdp *rdp, const uint8_t *bytes, uint32_t size, RdpSource source) {
    RdpState *state = &rdp->state;
    if (!state->pending_words) {
        state->pending_length = rdp_command_words(bytes[0] % RDP_OPCODES);
        state->pending_address = source.address;
        state->pending_origin = source.origin;
    }
    const uint32_t count = MIN(state->pending_length - state->pending_words, size / 8);
    read_words(state->pending + state->pending_words, bytes, count);
    state->pending_words = (state->pending_words + count) % state->pending_length;
    source.address = state->pending_address;
    source.origin = state->pending_origin ? state->pending_origin : source.issuer;
    if (!state->pending_words) rdp_run(rdp, state->pending, &source);
    return 8 * count;
}

void rdp_feed(Rdp *rdp, const Memory *memory, uint32_t address, uint32_t size, Origin issuer) {
    for (uint32_t at = address, end = address + size; at + 8 <= end && !rdp->machine->state.failed;)
        at += take_command(rdp, memory->bytes + at, end - at,
                           (RdpSource){memory->name, at, memory_origin(memory, at), issuer});
}

void rdp_begin_frame(Rdp *rdp) {
    rdp->state.cycles = rdp->state.memory_bytes = rdp->state.extra_work = 0;
    // The frame before has long been finished.
    rdp->state.busy = (RdpBusy){};
    rdp->state.checked_kind = 0;
    rdp->state.has_lit = false;
    rdp->state.shade_waster = ORIGIN_NONE;
}

void rdp_forget_hidden_bits(Rdp *rdp, uint32_t address, uint32_t size) {
    const uint32_t end = (address + size + 1) / 2;
    // Looking first keeps pages that the RDP has never drawn on out of snapshots.
    for (uint32_t i = address / 2; i < end; i++) {
        if (!rdp->hidden->bytes[i]) continue;
        rdp->hidden->bytes[i] = 0;
        memory_mark(rdp->hidden, i, 1);
    }
}

static void feed_port(void *chip, const uint8_t *bytes, uint32_t size) {
    rdp_begin_frame(chip);
    for (uint32_t at = 0; at + 8 <= size;)
        at += take_command(chip, bytes + at, size - at, (RdpSource){});
}

static void rdram_loaded(void *chip, uint32_t address, uint32_t size) {
    rdp_forget_hidden_bits(chip, address, size);
}

static void tmem_loaded(void *chip, uint32_t address, uint32_t size) {
    forget_texels(&((Rdp *)chip)->pipeline->texels, tmem_blocks(address, size));
}

static void restored(void *chip) {
    pipeline_forget(((Rdp *)chip)->pipeline);
}

static void add_register(Machine *machine, const char *name, void *storage, uint32_t bytes) {
    machine_add_register(machine, (Register){name, 8 * bytes, storage, bytes});
}

static mc_value get_last(void *chip, uint32_t opcode) {
    const uint64_t word = ((Rdp *)chip)->state.last[opcode];
    return (mc_value){{(uint32_t)word, (uint32_t)(word >> 32)}};
}

static void add_registers(Rdp *rdp) {
    static const struct {
        const char *name;
        RdpOpcode opcode;
    } settings[] = {
        {"rdp.other_modes", RDP_SET_OTHER_MODES}, {"rdp.combine", RDP_SET_COMBINE},
        {"rdp.scissor", RDP_SET_SCISSOR},         {"rdp.color_image", RDP_SET_COLOR_IMAGE},
        {"rdp.depth_image", RDP_SET_DEPTH_IMAGE}, {"rdp.texture_image", RDP_SET_TEXTURE_IMAGE},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        machine_add_register(rdp->machine, (Register){settings[i].name, 64, .get = get_last,
                                                      .chip = rdp, .index = settings[i].opcode});
    add_register(rdp->machine, "rdp.cycles", &rdp->state.cycles, sizeof rdp->state.cycles);
    add_register(rdp->machine, "rdp.memory_bytes", &rdp->state.memory_bytes,
                 sizeof rdp->state.memory_bytes);
}

Rdp *rdp_attach(Machine *machine) {
    Rdp *rdp = NEW(&machine->arena, Rdp);
    rdp->machine = machine;
    rdp->rdram = machine_add_memory(
        machine, (Memory){"rdram", RDRAM_BYTES, 2, .loaded = rdram_loaded, .chip = rdp});
    rdp->hidden = machine_add_memory(machine, (Memory){"rdram.hidden", RDRAM_BYTES / 2});
    rdp->tmem = machine_add_memory(
        machine, (Memory){"rdp.tmem", TMEM_BYTES, 3, .loaded = tmem_loaded, .chip = rdp});
    rdp->pipeline = NEW(&machine->arena, Pipeline);
    pipeline_init(rdp->pipeline, rdp);
    machine_add_state(machine, (StateBlock){&rdp->state, sizeof rdp->state, restored, rdp});
    machine_add_port(machine, (Port){"rdp", feed_port, .chip = rdp});
    add_registers(rdp);
    return rdp;
}
