// Runs display lists: the flow from list to list, and the commands that both microcodes have.
#include "n64/gbi/checks.h"

#define FIRST_OTHER_MODES 0xef080cff00000000U

static ListPosition list_at(const Gbi *gbi, uint32_t address) {
    const Symbol *variable = gbi_variable_at(gbi, address);
    return (ListPosition){address, variable ? variable->address + variable->size : RDRAM_BYTES};
}

void gbi_go_to_list(Gbi *gbi, uint32_t pointer, bool returns) {
    GbiState *state = &gbi->state;
    const Record list = gbi_fetch(gbi, pointer, 8);
    if (returns && state->depth == LIST_DEPTH)
        GBI_FAIL(gbi, "display lists are nested past the limit of %d; does one call itself?",
                 LIST_DEPTH);
    if (gbi->machine->state.failed) return;
    if (returns) state->callers[state->depth++] = state->list;
    state->list = list_at(gbi, list.address);
}

void gbi_end_list(Gbi *gbi) {
    if (gbi->state.depth) gbi->state.list = gbi->state.callers[--gbi->state.depth];
    else gbi->state.has_ended = true;
}

static void start_microcode(Gbi *gbi, Microcode microcode) {
    gbi->state.microcode = microcode;
    f3dex2_start(gbi);
    s2dex2_start(gbi);
}

// The segments, both stacks, the matrices, the viewport, the other modes and the scissor stay.
static void load_microcode(Gbi *gbi, uint32_t pointer) {
    const uint32_t address = pointer & 0xfffff8;
    const uint64_t signature = address < RDRAM_BYTES ? load_be64(gbi->rdram->bytes + address) : 0;
    if (signature == F3DEX2_SIGNATURE) start_microcode(gbi, F3DEX2);
    else if (signature == S2DEX2_SIGNATURE) start_microcode(gbi, S2DEX2);
    else GBI_FAIL(gbi, "gSPLoadUcode can change only to gspF3DEX2_fifo or gspS2DEX2_fifo");
    gbi->state.work += VERTEX_SLOTS;
}

// All of `bits` is ORed in, even what lies outside the field.
static void set_other_mode(Gbi *gbi, uint32_t w0, uint32_t bits, uint32_t word_shift) {
    const uint32_t field = (uint32_t)(INT32_MIN >> (w0 & 31)) >> (w0 >> 8 & 31);
    uint64_t *modes = &gbi->state.other_modes;
    *modes = (*modes & ~((uint64_t)field << word_shift)) | (uint64_t)bits << word_shift;
    *modes = (*modes << 8 >> 8) | rdp_word(RDP_SET_OTHER_MODES);
    gbi_send(gbi, *modes);
}

static void pass_on(Gbi *gbi, uint64_t word) {
    const uint32_t opcode = rdp_opcode(word);
    if (rdp_layout(opcode) == RDP_SET_TEXTURE_IMAGE) {
        uint32_t address;
        if (!gbi_resolve(gbi, (uint32_t)word, 1, &address)) return;
        word = word >> 32 << 32 | address;
    }
    if (opcode == RDP_SET_SCISSOR) gbi->state.scissor = word;
    if (opcode == RDP_SET_OTHER_MODES) gbi->state.other_modes = word;
    gbi_send(gbi, word);
}

static void finish_rectangle(Gbi *gbi, uint32_t steps) {
    const uint64_t words[] = {gbi->state.held_rectangle,
                              (uint64_t)gbi->state.held_word << 32 | steps};
    if (words[0]) gbi_send_primitive(gbi, words, nullptr);
    else GBI_FAIL(gbi, "this is the end of a texture rectangle whose first command is missing");
}

// The command before holds the pointer to the task's data.
static void run_task(Gbi *gbi, uint32_t microcode, uint32_t size) {
    uint32_t data = 0;
    if (!gbi->state.held_word || gbi_resolve(gbi, gbi->state.held_word, size, &data))
        gbi->run_task(gbi->board, microcode, data, size, gbi->state.origin);
}

static void set_segment(GbiState *state, uint32_t segment, uint32_t base) {
    state->segments[segment] = base;
    state->segments_set |= 1U << segment;
}

static void refuse_command(Gbi *gbi, uint64_t word) {
    const bool in_2d = gbi->state.microcode == S2DEX2;
    if (gbi->state.command == GBI_UNKNOWN)
        GBI_FAIL(gbi,
                 "%08x %08x is no display list command; is this a list, and does it end with "
                 "gSPEndDisplayList?",
                 (uint32_t)(word >> 32), (uint32_t)word);
    else
        GBI_FAIL(gbi,
                 "%s is a command of %s, but %s is running; put gSPLoadUcodeL(gdl++, gsp%s_fifo) "
                 "before it",
                 gbi_macro(gbi), in_2d ? "F3DEX2" : "S2DEX2", in_2d ? "S2DEX2" : "F3DEX2",
                 in_2d ? "F3DEX2" : "S2DEX2");
}

static void run_command(Gbi *gbi, uint64_t word) {
    GbiState *state = &gbi->state;
    const uint32_t w0 = (uint32_t)(word >> 32), w1 = (uint32_t)word;
    switch (state->command) {
    case GBI_DL: gbi_go_to_list(gbi, w1, !(w0 & 0xff0000)); break;
    case GBI_ENDDL: gbi_end_list(gbi); break;
    case GBI_SEGMENT: set_segment(state, w0 / 4 % SEGMENTS, w1); break;
    case GBI_LOAD_UCODE: load_microcode(gbi, w1); break;
    case GBI_SETOTHERMODE_H: set_other_mode(gbi, w0, w1, 32); break;
    case GBI_SETOTHERMODE_L: set_other_mode(gbi, w0, w1, 0); break;
    case GBI_TEXRECT: state->held_rectangle = word; break;
    case GBI_RDPHALF_1: state->held_word = w1; break;
    case GBI_RDPHALF_2: finish_rectangle(gbi, w1); break;
    case GBI_RUN_TASK: run_task(gbi, w0 & 0xff, w1); break;
    case GBI_NOOP:
    case GBI_RDP: pass_on(gbi, word); break;
    default:
        if (gbi_command_info(state->command)->microcodes == S2DEX2) s2dex2_run(gbi, w0, w1);
        else f3dex2_run(gbi, w0, w1);
    }
}

static void report_command(const Gbi *gbi, uint32_t address) {
    const GbiState *state = &gbi->state;
    const uint8_t *bytes = gbi->rdram->bytes + address;
    const char *name = state->command == GBI_RDP ? rdp_command_info(bytes[0] % RDP_OPCODES).name
                                                 : gbi_command_info(state->command)->name;
    probe_report(
        gbi->machine->probe,
        &(Event){EVENT_COMMAND, .command = {"gbi", name, gbi->rdram->name, address, bytes, 8,
                                            state->origin, state->issuer, state->command}});
}

static void step(Gbi *gbi) {
    GbiState *state = &gbi->state;
    const uint32_t address = state->list.next;
    const uint64_t previous = state->word,
                   word = state->word = load_be64(gbi->rdram->bytes + address);
    const Origin origin = memory_origin(gbi->rdram, address);
    state->issuer = state->depth
                        ? memory_origin(gbi->rdram, state->callers[state->depth - 1].next - 8)
                        : ORIGIN_BOARD;
    // Memory that nobody wrote is the fault of whatever led there.
    if (origin) state->origin = origin;
    state->command = gbi_decode(state->microcode, (uint32_t)(word >> 32));
    state->list.next += 8;
    if (probe_wants(gbi->machine->probe, EVENT_COMMAND)) report_command(gbi, address);
    if (!(gbi_command_info(state->command)->microcodes & state->microcode)) {
        refuse_command(gbi, word);
        return;
    }
    if (gbi->machine->program) check_gbi_command(gbi, previous);
    run_command(gbi, word);
}

static void fail_to_end(Gbi *gbi) {
    const Symbol *variable = gbi_variable_at(gbi, gbi->state.list.end - 1);
    if (gbi->state.work > GBI_WORK_LIMIT)
        GBI_FAIL(gbi,
                 "the display list has not ended within its budget of %d commands and vertices in "
                 "one frame",
                 GBI_WORK_LIMIT);
    else if (variable)
        GBI_FAIL(gbi,
                 "the display list in '%.*s' never ends; add gsSPEndDisplayList() or "
                 "gSPEndDisplayList after this command",
                 STR_ARG(variable->name));
    else GBI_FAIL(gbi, "the display list never ends; add gSPEndDisplayList after this command");
}

void gbi_run_task(Gbi *gbi, Microcode microcode, uint32_t address) {
    GbiState *state = &gbi->state;
    *state = (GbiState){.list = list_at(gbi, address & 0xfffff8),
                        .other_modes = FIRST_OTHER_MODES,
                        .scissor = rdp_put(SCISSOR_X1, 4 * 320) | rdp_put(SCISSOR_Y1, 4 * 240)};
    start_microcode(gbi, microcode);
    while (!state->has_ended && !gbi->machine->state.failed) {
        if (state->list.next + 8 > state->list.end || ++state->work > GBI_WORK_LIMIT)
            fail_to_end(gbi);
        else step(gbi);
    }
}

static void run_alone(Gbi *gbi, Microcode microcode, uint32_t address) {
    rdp_begin_frame(gbi->rdp);
    gbi_run_task(gbi, microcode, address);
}

static void run_f3dex2(void *chip, uint32_t address) {
    run_alone(chip, F3DEX2, address);
}

static void run_s2dex2(void *chip, uint32_t address) {
    run_alone(chip, S2DEX2, address);
}

Gbi *gbi_attach(Machine *machine, Rdp *rdp) {
    Gbi *gbi = NEW(&machine->arena, Gbi);
    gbi->machine = machine;
    gbi->rdp = rdp;
    gbi->rdram = rdp->rdram;
    gbi_index_variables(gbi);
    machine_add_state(machine, (StateBlock){&gbi->state, sizeof gbi->state});
    machine_add_port(machine, (Port){"f3dex2", .run = run_f3dex2, .chip = gbi});
    machine_add_port(machine, (Port){"s2dex2", .run = run_s2dex2, .chip = gbi});
    return gbi;
}
