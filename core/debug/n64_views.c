// What the debugger shows of the N64.
#include "debug/answer.h"
#include "lang/rsp/rsp_program.h"
#include "n64/board.h"
#include "n64/gbi/microcode.h"
#include "n64/rdp/texels.h"

enum { RCP_CYCLES_PER_SECOND = 62500000, PIXELS = N64_WIDTH * N64_HEIGHT };

static Rdp *rdp_of(const Machine *machine) {
    return machine_chip_with(machine, "rdp");
}

static const GbiState *gbi_of(const Machine *machine) {
    return &((const Gbi *)machine_chip_with(machine, "f3dex2"))->state;
}

static uint32_t shown_image(Machine *machine) {
    return MIN(machine_word(machine, "vi.origin"), RDRAM_BYTES - 2 * PIXELS);
}

static Origin pixel_writer(Machine *machine, uint32_t x, uint32_t y) {
    return memory_origin(rdp_of(machine)->rdram, shown_image(machine) + 2 * (y * N64_WIDTH + x));
}

// ---- Commands

static void decode_rdp_word(Json *json, uint64_t word) {
    const RdpFieldInfo *info;
    for (uint32_t i = 0; (info = rdp_field_info(i)); i++) {
        if (info->layout != rdp_layout(rdp_opcode(word))) continue;
        const uint32_t value = rdp_field(word, info->field);
        const int32_t quarters =
            strstr(info->description, "s11.2") ? sign_extend(value, 14) : (int32_t)value;
        if (strstr(info->description, ".2."))
            answer_field(json, info->name, info->description, "%g", quarters / 4.0);
        else
            answer_field(json, info->name, info->description, info->field >> 8 > 16 ? "0x%x" : "%u",
                         value);
    }
}

static void decode_texture_steps(Json *json, uint64_t word) {
    answer_field(json, "S", "At the top left, in texels", "%g", (int16_t)(word >> 48) / 32.0);
    answer_field(json, "T", "At the top left, in texels", "%g", (int16_t)(word >> 32) / 32.0);
    answer_field(json, "DsDx", "Texels for each pixel across", "%g",
                 (int16_t)(word >> 16) / 1024.0);
    answer_field(json, "DtDy", "Texels for each pixel down", "%g", (int16_t)word / 1024.0);
}

static void decode_triangle(Json *json, uint32_t word) {
    answer_field(json, "vertices", "Places in the vertex buffer", "%u, %u, %u",
                 bit_field(word, 17, 7), bit_field(word, 9, 7), bit_field(word, 1, 7));
}

static void decode_gbi_word(Json *json, GbiCommand command, uint32_t w0, uint32_t w1) {
    const GbiCommandInfo *info = gbi_command_info(command);
    answer_field(json, "macro", info->description, "%s", info->macro);
    if (command == GBI_TRI1 || command == GBI_TRI2 || command == GBI_QUAD) {
        decode_triangle(json, w0);
        if (command != GBI_TRI1) decode_triangle(json, w1);
        return;
    }
    if (command == GBI_VTX) {
        answer_field(json, "count", "How many vertices", "%u", bit_field(w0, 12, 8));
        answer_field(json, "first", "Their first place in the buffer", "%u",
                     bit_field(w0, 1, 7) - bit_field(w0, 12, 8));
    } else if (command == GBI_SETOTHERMODE_L || command == GBI_SETOTHERMODE_H) {
        answer_field(json, "shift", "The lowest bit that changes", "%d",
                     31 - (int)bit_field(w0, 8, 8) - (int)(w0 & 255));
        answer_field(json, "length", "How many bits change", "%u", (w0 & 255) + 1);
    } else if (w0 & ~info->mask) {
        answer_field(json, "argument", "The rest of the first word", "0x%x", w0 & ~info->mask);
    }
    answer_field(json, "word 2", "An address, or the value to set", "0x%08x", w1);
}

static void decode_command(Json *json, const CommandEvent *event) {
    const uint64_t word = load_be64(event->bytes);
    const GbiCommand command =
        strcmp(event->stream, "gbi") == 0 ? (GbiCommand)event->form : GBI_RDP;
    if (command == GBI_RDP || command == GBI_TEXRECT) decode_rdp_word(json, word);
    else decode_gbi_word(json, command, word >> 32, (uint32_t)word);
    if (event->size > 8 && rdp_is_textured_rectangle(rdp_opcode(word)))
        decode_texture_steps(json, load_be64(event->bytes + 8));
}

// ---- Equations

// The first six inputs are the same for every part of the combiner.
static const char *combiner_input(uint32_t number, const char *others) {
    static const char *const common[] = {"COMBINED",  "TEXEL0", "TEXEL1",
                                         "PRIMITIVE", "SHADE",  "ENVIRONMENT"};
    if (number < COUNT_OF(common)) return common[number];
    for (number -= COUNT_OF(common); number && *others; number--) others += strlen(others) + 1;
    return *others ? others : "0";
}

static void explain_combiner(Json *json, uint64_t word, uint32_t cycle, const char *name) {
#define INPUT(part, others) \
    combiner_input(rdp_field(word, cycle ? part##_1 : part##_0), others "\0")
    const uint32_t alpha_c = rdp_field(word, cycle ? ALPHA_C_1 : ALPHA_C_0);
    answer_field(json, name, "Set Combine", "(%s − %s) × %s + %s", INPUT(COLOR_A, "1\0NOISE"),
                 INPUT(COLOR_B, "CENTER\0K4"),
                 INPUT(COLOR_C,
                       "SCALE\0COMBINED_ALPHA\0TEXEL0_ALPHA\0TEXEL1_ALPHA\0PRIMITIVE_ALPHA\0"
                       "SHADE_ALPHA\0ENV_ALPHA\0LOD_FRACTION\0PRIM_LOD_FRAC\0K5"),
                 INPUT(COLOR_D, "1"));
    answer_field(json, str_format(json->text.arena, "%s alpha", name).chars, "Set Combine",
                 "(%s − %s) × %s + %s", INPUT(ALPHA_A, "1"), INPUT(ALPHA_B, "1"),
                 alpha_c ? INPUT(ALPHA_C, "PRIM_LOD_FRAC") : "LOD_FRACTION", INPUT(ALPHA_D, "1"));
#undef INPUT
}

static void explain_blender(Json *json, const Rdp *rdp, uint32_t cycle, const char *name) {
    static const char *const colours[] = {"IN", "MEMORY", "BLEND", "FOG"};
    static const char *const first[] = {"IN alpha", "FOG alpha", "SHADE alpha", "0"};
    static const char *const second[] = {"(1 − A)", "MEMORY coverage", "1", "0"};
    const bool is_last = cycle || rdp_mode(rdp, MODE_CYCLE_TYPE) == CYCLE_ONE;
    const bool always = !is_last || rdp_mode(rdp, MODE_FORCE_BLEND);
    const char *kept = colours[rdp_mode(rdp, cycle ? MODE_P_1 : MODE_P_0)];
    if (!always && !rdp_mode(rdp, MODE_ANTIALIAS)) {
        answer_field(json, name, "The render mode", "%s", kept);
        return;
    }
    answer_field(json, name, "The render mode", "%s × %s + %s × %s%s", kept,
                 first[rdp_mode(rdp, cycle ? MODE_A_1 : MODE_A_0)],
                 colours[rdp_mode(rdp, cycle ? MODE_M_1 : MODE_M_0)],
                 second[rdp_mode(rdp, cycle ? MODE_B_1 : MODE_B_0)],
                 always ? "" : ", at edges only");
}

static void explain_modes(Json *json, Machine *machine) {
    static const char *const types[] = {"one cycle", "two cycles", "copy", "fill"};
    const Rdp *rdp = rdp_of(machine);
    const uint32_t type = rdp_mode(rdp, MODE_CYCLE_TYPE);
    answer_field(json, "cycle type", nullptr, "%s", types[type]);
    if (type >= CYCLE_COPY) return;
    if (type == CYCLE_TWO)
        explain_combiner(json, rdp->state.last[RDP_SET_COMBINE], 0, "first combiner");
    explain_combiner(json, rdp->state.last[RDP_SET_COMBINE], 1, "combiner");
    explain_blender(json, rdp, 0, type == CYCLE_TWO ? "first blender" : "blender");
    if (type == CYCLE_TWO) explain_blender(json, rdp, 1, "blender");
}

// ---- The RSP

static void disassemble(Text *text, Machine *machine, Origin instruction) {
    const uint32_t pc = origin_address(instruction) & RSP_PC_MASK;
    rsp_disassemble(text, load_be32(machine_find_memory(machine, "rsp.imem")->bytes + pc), pc);
}

static void name_register(Json *json, Str name, bool is_vector, uint32_t number) {
    answer_variable(json, name,
                    str_format(json->text.arena, "rsp.%c%u", is_vector ? 'v' : 'r', number).chars,
                    is_vector ? 0xf : 1);
}

static void name_registers(Json *json, Machine *machine, Origin instruction) {
    const RspAliases *aliases = &((const N64Program *)machine->program->details)->aliases;
    const uint32_t bank = origin_address(instruction) / RSP_MEMORY_BYTES;
    for (const RspAlias *alias = aliases->items; alias < aliases->items + aliases->count; alias++)
        if (bank - alias->first_bank < alias->banks)
            name_register(json, alias->name, alias->is_vector, alias->number);
    for (uint32_t i = 1; i < RSP_REGISTERS; i++)
        name_register(json, str_from(rsp_scalar_names[i]), false, i);
}

// ---- Time and space

static void budgets(Debugger *debugger, const FrameRecord *record) {
    const double limit = RCP_CYCLES_PER_SECOND / debugger->machine->frame_rate;
    if (record->cycles[UNIT_RSP])
        answer_budget(debugger, "RSP", record->cycles[UNIT_RSP], limit, false);
    answer_budget(debugger, "RDP", rdp_of(debugger->machine)->state.cycles, limit, true);
}

// The projection may hold the camera too, so its columns are the view's axes, scaled by the lens.
static void write_scene(Json *json, Machine *machine) {
    static const int columns[] = {0, 1, 3};
    const GbiState *gbi = gbi_of(machine);
    double axes[3][3], lengths[3];
    for (int axis = 0; axis < 3; axis++) {
        double square = 0;
        for (int i = 0; i < 3; i++) {
            axes[axis][i] = gbi->projection.rows[i][columns[axis]];
            square += axes[axis][i] * axes[axis][i];
        }
        lengths[axis] = __builtin_sqrt(square);
    }
    if (!(lengths[0] * lengths[1] * lengths[2] > 0)) return;
    json_open(json, "lens", '[');
    for (int axis = 0; axis < 2; axis++) json_real(json, nullptr, lengths[2] / lengths[axis]);
    json_close(json, ']');
    json_open(json, "lights", '[');
    for (uint32_t number = 0; number < gbi->geometry.light_count; number++) {
        const uint8_t *light = gbi->geometry.lights + (FIRST_LIGHT + number) * LIGHT_BYTES;
        const int8_t *to = (const int8_t *)light + LIGHT_DIRECTION;
        json_open(json, nullptr, '{');
        json_open(json, "colour", '[');
        for (int i = 0; i < 3; i++) json_int(json, nullptr, light[LIGHT_COLOR + i]);
        json_close(json, ']');
        json_open(json, "direction", '[');
        for (int i = 0; i < 3; i++)
            json_real(json, nullptr,
                      (axes[i][0] * to[0] + axes[i][1] * to[1] + axes[i][2] * to[2]) / lengths[i] /
                          127);
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
}

// ---- Inspectors

static const char *const format_names[] = {"RGBA", "YUV", "CI", "IA", "I", "I", "I", "I"};

static uint32_t tile_length(uint64_t area, RdpField low, RdpField high) {
    return (((rdp_field(area, high) >> 2) - (rdp_field(area, low) >> 2)) & 0x3ff) + 1;
}

static void inspect_tile(Debugger *debugger, TexelCache *cache, Rdp *rdp, uint32_t number) {
    const RdpTile *tile = &rdp->state.tiles[number];
    const uint32_t width = tile_length(tile->area, AREA_SL, AREA_SH);
    const uint32_t height = MIN(tile_length(tile->area, AREA_TL, AREA_TH), MOST_TEXELS / width);
    const Sampler *sampler = find_sampler(cache, rdp, number);
    uint32_t *pixels = answer_picture(debugger, width, height, "Tile %u", number);
    for (uint32_t i = 0; i < width * height; i++) {
        const Row row = texel_row(sampler, wrap_texel(&sampler->t, splat_i16((int)(i / width))));
        pixels[i] = sampler->texels[texel_index(
            sampler, row, wrap_texel(&sampler->s, splat_i16((int)(i % width))))[0]];
    }
}

static void inspect_tmem(Debugger *debugger) {
    // Texels are decoded by a copy of the RDP, since copy mode would leave them raw.
    Rdp *rdp = arena_copy(&debugger->scratch, rdp_of(debugger->machine), sizeof *rdp);
    TexelCache *cache = NEW(&debugger->scratch, TexelCache);
    rdp->state.last[RDP_SET_OTHER_MODES] &= ~rdp_put(MODE_CYCLE_TYPE, 3);
    answer_table(debugger, "Tiles", "Tile\tFormat\tSize\tTMEM word\tWords a row\tPalette");
    for (uint32_t i = 0; i < RDP_TILES; i++) {
        const RdpTile *tile = &rdp->state.tiles[i];
        if (!tile->setting) continue;
        answer_row(debugger, line_of(debugger, tile->origin), "%u\t%s%u\t%u×%u\t%u\t%u\t%u", i,
                   format_names[rdp_field(tile->setting, TILE_FORMAT)],
                   4U << rdp_field(tile->setting, TILE_SIZE),
                   tile_length(tile->area, AREA_SL, AREA_SH),
                   tile_length(tile->area, AREA_TL, AREA_TH), rdp_field(tile->setting, TILE_TMEM),
                   rdp_field(tile->setting, TILE_LINE), rdp_field(tile->setting, TILE_PALETTE));
    }
    answer_table_end(debugger);
    for (uint32_t i = 0; i < RDP_TILES; i++)
        if (rdp_field(rdp->state.tiles[i].setting, TILE_LINE))
            inspect_tile(debugger, cache, rdp, i);
    uint32_t *pixels = answer_picture(debugger, 64, TMEM_BYTES / 128, "All of TMEM, as RGBA16");
    for (uint32_t i = 0; i < TMEM_BYTES / 2; i += LANES) {
        Colors colors = rgba16_colors(swap_bytes_16(LOAD_VECTOR(i16x8, rdp->tmem->bytes + 2 * i)));
        colors.blue_alpha |= ~255;
        store_colors(pixels + i, colors);
    }
}

static void inspect_images(Debugger *debugger) {
    const Rdp *rdp = rdp_of(debugger->machine);
    const uint32_t depth = MIN(rdp_field(rdp->state.last[RDP_SET_DEPTH_IMAGE], IMAGE_ADDRESS),
                               RDRAM_BYTES - 2 * PIXELS);
    const uint32_t colour = shown_image(debugger->machine);
    uint32_t *pixels = answer_picture(debugger, N64_WIDTH, N64_HEIGHT, "Depth; nearer is brighter");
    for (uint32_t i = 0; i < PIXELS; i++)
        pixels[i] = (uint16_t)~load_be16(rdp->rdram->bytes + depth + 2 * i) >> 2;
    shade_depths(pixels, PIXELS);
    pixels = answer_picture(debugger, N64_WIDTH, N64_HEIGHT, "Coverage; white is a whole pixel");
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t top_bit = rdp->rdram->bytes[colour + 2 * i + 1] & 1;
        pixels[i] =
            grey_pixel((((rdp->hidden->bytes[colour / 2 + i] & 3) ^ top_bit * 7) + 1) * 255 / 8);
    }
}

static void inspect_modes(Debugger *debugger) {
    const RdpState *state = &rdp_of(debugger->machine)->state;
    answer_modes(debugger);
    answer_table(debugger, "The last of each setting", "Command\tFields that are not 0");
    for (uint32_t opcode = RDP_SET_KEY_GB; opcode < RDP_OPCODES; opcode++) {
        if (!state->origins[opcode] || strncmp(rdp_command_info(opcode).name ?: "", "Set", 3) != 0)
            continue;
        Text fields = {.arena = &debugger->scratch};
        const RdpFieldInfo *info;
        for (uint32_t i = 0; (info = rdp_field_info(i)); i++)
            if (info->layout == rdp_layout(opcode) && rdp_field(state->last[opcode], info->field))
                text_format(&fields, info->field >> 8 > 16 ? "%s=0x%x " : "%s=%u ", info->name,
                            rdp_field(state->last[opcode], info->field));
        answer_row(debugger, line_of(debugger, state->origins[opcode]), "%s\t%s",
                   rdp_command_info(opcode).name, text_str(&fields).chars);
    }
    answer_table_end(debugger);
}

static void inspect_matrix(Debugger *debugger, const char *title, const Matrix *matrix) {
    answer_table(debugger, title, "x\ty\tz\tw");
    for (int i = 0; i < 4; i++) {
        const double *row = matrix->rows[i];
        answer_row(debugger, (Position){}, "%.4f\t%.4f\t%.4f\t%.4f", row[0], row[1], row[2],
                   row[3]);
    }
    answer_table_end(debugger);
}

static void inspect_geometry(Debugger *debugger) {
    const GbiState *gbi = gbi_of(debugger->machine);
    inspect_matrix(debugger, "Projection", &gbi->projection);
    inspect_matrix(debugger, "Model view", &gbi->model_view);
    answer_table(debugger, "Vertex buffer", "Place\tScreen x\ty\tz\tw\tColour");
    for (uint32_t i = 0; i < VERTEX_SLOTS; i++) {
        const Vertex *vertex = &gbi->geometry.vertices[i];
        if (!vertex->is_loaded) continue;
        answer_row(debugger, line_of(debugger, vertex->origin),
                   "%u\t%g\t%g\t%.1f\t%.2f\t%.0f, %.0f, %.0f, %.0f", i, vertex->x / 4.0,
                   vertex->y / 4.0, vertex->z, vertex->clip[3], vertex->color[0], vertex->color[1],
                   vertex->color[2], vertex->color[3]);
    }
    answer_table_end(debugger);
}

static const Inspector inspectors[] = {
    {"TMEM", inspect_tmem},
    {"Modes", inspect_modes},
    {"Depth and coverage", inspect_images},
    {"Matrices and vertices", inspect_geometry},
    {},
};

const ConsoleViews n64_views = {
    .shown_image = shown_image,
    .pixel_writer = pixel_writer,
    .decode_command = decode_command,
    .explain_modes = explain_modes,
    .disassemble = disassemble,
    .name_registers = name_registers,
    .budgets = budgets,
    .scene = write_scene,
    .inspectors = inspectors,
};
