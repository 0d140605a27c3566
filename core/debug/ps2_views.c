// What the debugger shows of the PS2.
#include "debug/answer.h"
#include "lang/vu/vu_program.h"
#include "ps2/board.h"
#include "ps2/gs/uploads.h"
#include "ps2/screen.h"

enum { GS_CYCLES_PER_SECOND = VU_CYCLES_PER_SECOND / 2 };

static Gs *gs_of(const Machine *machine) {
    return machine_chip_with(machine, "gs.prim");
}

static const Ps2Details *details_of(const Machine *machine) {
    return machine->program->details;
}

static uint32_t shown_image(Machine *machine) {
    return screen_buffer_page(details_of(machine)->is_pal, ~machine->state.frame & 1) *
           GS_PAGE_BYTES;
}

static Origin pixel_writer(Machine *machine, uint32_t x, uint32_t y) {
    const Gs *gs = gs_of(machine);
    const Buffer frame =
        buffer_at(gs->swizzles, shown_image(machine) / BLOCK_BYTES, SCREEN_WIDTH / 64, PSM_CT32);
    return uploads_find(gs, &frame, x, y).writer;
}

// ---- GIF quadwords

static void decode_layout(Json *json, const char *layout, uint64_t value) {
    const GsFieldInfo *field;
    for (uint32_t i = 0; (field = gs_field_info(layout, i)); i++) {
        const uint32_t bits = bit_field(value, field->low, field->width);
        if (strncmp(field->description, "A float", 7) == 0)
            answer_field(json, field->name, field->description, "%g", float_from_bits(bits));
        else if (strncmp(field->description, "Sixteenths", 10) == 0)
            answer_field(json, field->name, field->description, "%u (%g)", bits, bits / 16.0);
        else answer_field(json, field->name, field->description, "%u", bits);
    }
}

static void decode_register(Json *json, uint32_t address, const uint8_t *bytes) {
    const GsRegisterInfo *info = gs_register_info(address);
    if (info) decode_layout(json, info->layout, load_le64(bytes));
}

static void decode_tag(Json *json, const uint8_t *bytes) {
    const GifTag tag = gif_decode_tag(bytes);
    Text list = {.arena = json->text.arena};
    decode_layout(json, "TAG", load_le64(bytes));
    for (uint32_t i = 0; i < tag.register_count && tag.mode != GIF_IMAGE; i++) {
        const GsRegisterInfo *info = gif_descriptor_info(bit_field(tag.registers, 4 * i, 4));
        text_format(&list, "%s%s", i ? ", " : "", info ? info->name : "reserved");
    }
    if (list.length)
        answer_field(json, "REGS", "What each turn of the loop writes", "%s", list.chars);
    if (tag.writes_prim) decode_layout(json, "PRIM", tag.prim);
}

static void decode_packed(Json *json, uint32_t descriptor, const uint8_t *bytes) {
    const uint32_t x = load_le32(bytes), y = load_le32(bytes + 4);
    const uint32_t z = load_le32(bytes + 8), w = load_le32(bytes + 12);
    const uint64_t position = GS_PUT(XYZ, X, x) | GS_PUT(XYZ, Y, y);
    switch (descriptor) {
    case GIF_RGBAQ:
        for (int i = 0; i < 4; i++) {
            const GsFieldInfo *field = gs_field_info("RGBAQ", i);
            answer_field(json, field->name, field->description, "%u", bytes[4 * i]);
        }
        return;
    case GIF_ST:
        decode_layout(json, "ST", load_le64(bytes));
        answer_field(json, "Q", "Kept for the next RGBAQ", "%g", float_from_bits(z));
        return;
    case GIF_UV: decode_layout(json, "UV", GS_PUT(UV, U, x) | GS_PUT(UV, V, y)); return;
    case GIF_FOG: decode_layout(json, "FOG", GS_PUT(FOG, F, w >> 4)); return;
    case GIF_AD: decode_register(json, bytes[8], bytes); return;
    case GIF_XYZF2:
        decode_layout(json, "XYZF", position | GS_PUT(XYZF, Z, z >> 4) | GS_PUT(XYZF, F, w >> 4));
        break;
    case GIF_XYZ2: decode_layout(json, "XYZ", position | GS_PUT(XYZ, Z, z)); break;
    default: decode_register(json, descriptor, bytes); return;
    }
    answer_field(json, "ADC", "1 queues the vertex and draws nothing", "%u", bit_field(w, 15, 1));
}

static void decode_command(Json *json, const CommandEvent *command) {
    const uint32_t first = command->form & 15, second = command->form >> 4 & 15;
    if (strcmp(command->name, "GIFtag") == 0) {
        decode_tag(json, command->bytes);
    } else if (command->form >> 8 == GIF_PACKED) {
        decode_packed(json, first, command->bytes);
    } else if (command->form >> 8 == GIF_REGLIST) {
        decode_register(json, first, command->bytes);
        answer_field(json, "then", "The quadword's other half", "%s",
                     gif_descriptor_info(second) ? gif_descriptor_info(second)->name : "reserved");
        decode_register(json, second, command->bytes + 8);
    }
}

// ---- Equations

static const char *format_name(uint32_t psm) {
    static const char *const names[64] = {[PSM_CT32] = "PSMCT32",
                                          [PSM_CT24] = "PSMCT24",
                                          [PSM_CT16] = "PSMCT16",
                                          [PSM_CT16S] = "PSMCT16S",
                                          [PSM_T8] = "PSMT8",
                                          [PSM_T4] = "PSMT4",
                                          [PSM_T8H] = "PSMT8H",
                                          [PSM_T4HL] = "PSMT4HL",
                                          [PSM_T4HH] = "PSMT4HH",
                                          [PSM_Z | PSM_CT32] = "PSMZ32",
                                          [PSM_Z | PSM_CT24] = "PSMZ24",
                                          [PSM_Z | PSM_CT16] = "PSMZ16",
                                          [PSM_Z | PSM_CT16S] = "PSMZ16S"};
    return names[psm] ?: "no known format";
}

static void explain_blend(Json *json, uint64_t alpha) {
    static const char *const colours[] = {"source", "memory", "0", "0"};
    const uint32_t weight = GS_GET(alpha, ALPHA, C);
    const Str fixed = str_format(json->text.arena, "%u", GS_GET(alpha, ALPHA, FIX));
    answer_field(json, "blend", "ALPHA", "(%s − %s) × %s / 128 + %s",
                 colours[GS_GET(alpha, ALPHA, A)], colours[GS_GET(alpha, ALPHA, B)],
                 weight == 0   ? "source alpha"
                 : weight == 1 ? "memory alpha"
                               : fixed.chars,
                 colours[GS_GET(alpha, ALPHA, D)]);
}

static void explain_modes(Json *json, Machine *machine) {
    static const char *const functions[] = {"texel × shade / 128", "texel",
                                            "texel × shade / 128 + shade alpha",
                                            "texel × shade / 128 + shade alpha"};
    static const char *const alpha_tests[] = {"never", "always", "<", "≤", "=", "≥", ">", "≠"};
    static const char *const depth_tests[] = {"never", "always", "depth ≥ memory",
                                              "depth > memory"};
    const GsState *state = &gs_of(machine)->state;
    const uint32_t prim = prim_in_force(state);
    const uint64_t *context = state->registers + GS_GET(prim, PRIM, CTXT),
                   test = context[GS_TEST_1];
    if (GS_GET(prim, PRIM, TME)) {
        const uint64_t tex0 = context[GS_TEX0_1];
        answer_field(json, "texture", "TEX0", "%s, %u×%u at block %u, rows of %u",
                     format_name(GS_GET(tex0, TEX0, PSM)), 1U << GS_GET(tex0, TEX0, TW),
                     1U << GS_GET(tex0, TEX0, TH), GS_GET(tex0, TEX0, TBP0),
                     64 * GS_GET(tex0, TEX0, TBW));
        if (psm_bits(GS_GET(tex0, TEX0, PSM)) <= 8)
            answer_field(json, "palette", "TEX0's CPSM and CBP", "%s at block %u",
                         format_name(GS_GET(tex0, TEX0, CPSM)), GS_GET(tex0, TEX0, CBP));
        answer_field(json, "texture function", "TEX0's TFX", "%s",
                     functions[GS_GET(tex0, TEX0, TFX)]);
    }
    if (GS_GET(prim, PRIM, FGE))
        answer_field(json, "fog", "FOGCOL", "(colour × F + FOGCOL × (255 − F)) / 256");
    if (GS_GET(test, TEST, ATE) && GS_GET(test, TEST, ATST) < 2)
        answer_field(json, "alpha test", "TEST", "%s", alpha_tests[GS_GET(test, TEST, ATST)]);
    else if (GS_GET(test, TEST, ATE))
        answer_field(json, "alpha test", "TEST", "alpha %s %u",
                     alpha_tests[GS_GET(test, TEST, ATST)], GS_GET(test, TEST, AREF));
    answer_field(json, "depth test", "TEST", "%s", depth_tests[GS_GET(test, TEST, ZTST)]);
    if (GS_GET(prim, PRIM, ABE)) explain_blend(json, context[GS_ALPHA_1]);
}

// ---- VU1

static void disassemble(Text *text, Machine *machine, Origin instruction) {
    const Memory *code = machine_find_memory(machine, "vu1.code");
    const VuPair pair = vu_decode(
        load_le64(code->bytes + origin_address(instruction) / VU_PAIR_BYTES * VU_PAIR_BYTES));
    vu_format_half(text, &pair.upper, pair.bits, nullptr);
    text_add_char(text, '\t');
    vu_format_half(text, &pair.lower, 0, nullptr);
}

static void name_registers(Json *json, Machine *machine, Origin instruction) {
    const VuAliases *aliases = &details_of(machine)->aliases;
    const uint32_t pair = origin_address(instruction) / VU_PAIR_BYTES;
    for (const VuAliasRange *alias = aliases->items; alias < aliases->items + aliases->count;
         alias++) {
        if (pair < alias->first || pair > alias->last) continue;
        const bool is_float = alias->file == VU_VF;
        uint32_t words = !is_float;
        for (int i = 0; is_float && i < 4; i++) words |= !!(alias->fields & VU_X >> i) << i;
        answer_variable(
            json, alias->name,
            str_format(json->text.arena, "vu1.v%c%u", is_float ? 'f' : 'i', alias->number).chars,
            words);
    }
}

static void budgets(Debugger *debugger, const FrameRecord *record) {
    Machine *machine = debugger->machine;
    answer_budget(debugger, "VU1", record->cycles[UNIT_VU1],
                  VU_CYCLES_PER_SECOND / machine->frame_rate, false);
    answer_budget(debugger, "GS", machine_word(machine, "gs.cycles"),
                  GS_CYCLES_PER_SECOND / machine->frame_rate, true);
}

// ---- Inspectors

enum { ROW_LIMIT = 500 };

static void inspect_packets(Debugger *debugger) {
    static const char *const modes[] = {"PACKED", "REGLIST", "IMAGE"};
    const FrameRecord *record = &debugger->record;
    const Program *program = debugger->machine->program;
    uint32_t *map = answer_picture(debugger, 64, VU_QUADWORDS / 64,
                                   "Data memory, 64 quadwords a row: tags are yellow, their data "
                                   "blue, and what else is written grey");
    const Memory *data = machine_find_memory(debugger->machine, "vu1.data");
    for (uint32_t i = 0; i < VU_QUADWORDS; i++)
        map[i] = grey_pixel(memory_origin(data, i * VU_QUADWORD_BYTES) ? 0x70 : 0x18);
    answer_table(debugger, "Tags that were sent", "Quadwords\tMode\tLoops\tEnds the packet");
    for (uint32_t i = 0, rows = 0; i < record->commands.count; i++) {
        const RecordedCommand *command = &record->commands.items[i];
        const uint32_t at = command->event.address / VU_QUADWORD_BYTES;
        const bool is_tag = strcmp(command->event.name, "GIFtag") == 0;
        if (command->event.memory) map[at % VU_QUADWORDS] = is_tag ? 0xff61c2f2 : 0xffe08a5b;
        if (!is_tag || rows++ >= ROW_LIMIT) continue;
        const GifTag tag = gif_decode_tag(command->bytes);
        answer_row(debugger, line_of(debugger, command->event.origin), "%u to %u\t%s\t%u\t%s", at,
                   at + tag.quadwords, modes[tag.mode], tag.loops, tag.ends_packet ? "yes" : "no");
    }
    answer_table_end(debugger);
    answer_table(debugger, "Names", "Name\tQuadword");
    for (const Symbol *symbol = program->symbols.items;
         symbol < program->symbols.items + program->symbols.count; symbol++)
        if (strcmp(symbol->memory, data->name) == 0)
            answer_row(debugger, symbol->position, "%.*s\t%u", STR_ARG(symbol->name),
                       symbol->address / VU_QUADWORD_BYTES);
    answer_table_end(debugger);
}

static void inspect_texture(Debugger *debugger, const Gs *gs, uint32_t context) {
    const uint64_t tex0 = gs->state.registers[GS_TEX0_1 + context];
    if (!tex0) return;
    const uint32_t width = MIN(1U << GS_GET(tex0, TEX0, TW), TEXTURE_LIMIT);
    const uint32_t height = MIN(1U << GS_GET(tex0, TEX0, TH), TEXTURE_LIMIT);
    const Buffer buffer = buffer_at(gs->swizzles, GS_GET(tex0, TEX0, TBP0), GS_GET(tex0, TEX0, TBW),
                                    GS_GET(tex0, TEX0, PSM));
    const TextureKey key = {};
    uint32_t palette[PALETTE_LIMIT];
    palette_expand(gs, tex0, &key, palette);
    uint32_t *pixels =
        answer_picture(debugger, width, height, "Context %u's texture, %u×%u at block %u",
                       context + 1, width, height, GS_GET(tex0, TEX0, TBP0));
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t stored = buffer_read(&buffer, gs->vram->bytes, i % width, i / width);
        pixels[i] = ALPHA_BITS |
                    (buffer.bits <= 8 ? palette[stored]
                                      : texels_expanded(&key, splat_u32(stored), buffer.bits)[0]);
    }
}

static void inspect_depth(Debugger *debugger, const Gs *gs) {
    const uint64_t zbuf = gs->state.registers[GS_ZBUF_1];
    const uint32_t count = SCREEN_WIDTH * screen_height(details_of(debugger->machine)->is_pal);
    const Buffer buffer = buffer_at(gs->swizzles, GS_GET(zbuf, ZBUF, ZBP) * BLOCKS_PER_PAGE,
                                    SCREEN_WIDTH / 64, GS_GET(zbuf, ZBUF, PSM) | PSM_Z);
    uint32_t *pixels =
        answer_picture(debugger, SCREEN_WIDTH, count / SCREEN_WIDTH, "Depth; nearer is brighter");
    for (uint32_t i = 0; i < count; i++)
        pixels[i] = buffer_read(&buffer, gs->vram->bytes, i % SCREEN_WIDTH, i / SCREEN_WIDTH);
    shade_depths(pixels, count);
}

static void inspect_uploads(Debugger *debugger, const Gs *gs) {
    enum { BLOCKS = VRAM_BYTES / BLOCK_BYTES };
    answer_table(debugger, "The last upload into each block", "Blocks");
    for (uint32_t first = 0, last = 0, rows = 0; first < BLOCKS && rows < ROW_LIMIT;
         first = ++last) {
        const Origin director = uploads_director(gs, first);
        if (!director) continue;
        while (last + 1 < BLOCKS && uploads_director(gs, last + 1) == director) last++;
        answer_row(debugger, line_of(debugger, director), first == last ? "%u" : "%u to %u", first,
                   last);
        rows++;
    }
    answer_table_end(debugger);
}

static void inspect_gs_memory(Debugger *debugger) {
    enum { ROWS = VRAM_BYTES / 4 / SCREEN_WIDTH / 32 * 32 };
    const Gs *gs = gs_of(debugger->machine);
    inspect_texture(debugger, gs, 0);
    inspect_texture(debugger, gs, 1);
    inspect_uploads(debugger, gs);
    inspect_depth(debugger, gs);
    const Buffer buffer = buffer_at(gs->swizzles, 0, SCREEN_WIDTH / 64, PSM_CT32);
    uint32_t *pixels =
        answer_picture(debugger, SCREEN_WIDTH, ROWS, "GS memory as one 32-bit image");
    for (uint32_t i = 0; i < SCREEN_WIDTH * ROWS; i++)
        pixels[i] =
            ALPHA_BITS | buffer_read(&buffer, gs->vram->bytes, i % SCREEN_WIDTH, i / SCREEN_WIDTH);
}

static void inspect_gs_registers(Debugger *debugger) {
    const GsState *state = &gs_of(debugger->machine)->state;
    answer_modes(debugger);
    answer_table(debugger, "Registers that have been written", "Register\tFields");
    for (uint32_t address = 0; address < GS_REGISTER_LIMIT; address++) {
        const GsRegisterInfo *info = gs_register_info(address);
        if (!info || !state->sources[address].origin) continue;
        Text fields = {.arena = &debugger->scratch};
        const GsFieldInfo *field;
        for (uint32_t i = 0; (field = gs_field_info(info->layout, i)); i++)
            text_format(&fields, "%s=%u ", field->name,
                        bit_field(state->registers[address], field->low, field->width));
        answer_row(debugger, line_of(debugger, state->sources[address].origin), "%s\t%s",
                   info->name, text_str(&fields).chars);
    }
    answer_table_end(debugger);
}

static const Inspector inspectors[] = {
    {"Packets", inspect_packets},
    {"GS registers", inspect_gs_registers},
    {"GS memory", inspect_gs_memory},
    {},
};

const ConsoleViews ps2_views = {
    .shown_image = shown_image,
    .pixel_writer = pixel_writer,
    .decode_command = decode_command,
    .explain_modes = explain_modes,
    .disassemble = disassemble,
    .name_registers = name_registers,
    .budgets = budgets,
    .inspectors = inspectors,
};
