// What the debugger shows of the Mega Drive.
#include "debug/answer.h"
#include "lang/m68k/m68k_asm.h"
#include "md/engine_layout.h"
#include "md/vdp/chip.h"
#include "md/wiring.h"

static const Wiring *wiring_of(const Machine *machine) {
    return machine->wiring;
}

static void decode_name(Json *json, uint32_t name) {
    answer_field(json, "tile", "The first of its tiles", "$%X", name & NAME_TILE);
    answer_field(json, "palette", nullptr, "%u", bit_field(name, 13, 2));
    answer_field(json, "flip", nullptr, "%s",
                 (const char *[]){"none", "x", "y", "x and y"}[bit_field(name, 11, 2)]);
    answer_field(json, "priority", "1 is in front of all that has 0", "%u", bit_field(name, 15, 1));
}

static void decode_command(Json *json, const CommandEvent *command) {
    const uint8_t *bytes = command->bytes;
    if (command->size == SPRITE_BYTES) {
        answer_field(json, "x", "On the screen", "%d",
                     (load_be16(bytes + 6) & 0x1ff) - SPRITE_MARGIN);
        answer_field(json, "y", "On the screen", "%d", (load_be16(bytes) & 0x1ff) - SPRITE_MARGIN);
        answer_field(json, "size", "In tiles", "%u×%u", bit_field(bytes[2], 2, 2) + 1,
                     (bytes[2] & 3) + 1);
        answer_field(json, "link", "The next entry; 0 ends the list", "%u", bytes[3] & 0x7f);
        decode_name(json, load_be16(bytes + 4));
    } else if (command->size == 2 && !command->memory && bytes[0] >> 5 == 4 &&
               (bytes[0] & 31) < VDP_REGISTERS) {
        answer_field(json, "register", vdp_register_name(bytes[0] & 31), "%u", bytes[0] & 31);
        answer_field(json, "value", nullptr, "$%02X", bytes[1]);
    } else if (command->size == 4) {
        answer_field(json, "address", nullptr, "$%04X",
                     (load_be16(bytes) & 0x3fff) | (bytes[3] & 3) << 14);
        answer_field(json, "code", "Which memory, which way, and whether by DMA", "$%02X",
                     bytes[0] >> 6 | (bytes[3] >> 2 & 0x3c));
    } else if (strcmp(command->name, "object") == 0) {
        answer_field(json, "ID", "Its place in Obj_Index", "%u", bytes[SLOT_ID]);
        answer_field(json, "obRender", nullptr, "$%02X", bytes[SLOT_RENDER]);
        answer_field(json, "obX", nullptr, "%d", (int16_t)load_be16(bytes + SLOT_X));
        answer_field(json, "obY", nullptr, "%d", (int16_t)load_be16(bytes + SLOT_Y));
    }
}

static bool is_unused(Machine *machine, const char *shape) {
    static const char *const names[PLANE_COUNT] = {"plane A", "plane B", "window"};
    const Vdp *vdp = wiring_of(machine)->vdp;
    for (PlaneKind kind = 0; kind < PLANE_COUNT; kind++) {
        if (strcmp(shape, names[kind]) != 0) continue;
        const PlaneShape plane = vdp_plane_shape(vdp, kind);
        uint32_t bits = 0;
        for (uint32_t i = 0; i < plane.columns * plane.rows; i++)
            bits |= vram_word(vdp, plane.base + 2 * i);
        return !bits;
    }
    return strcmp(shape, "backdrop") == 0;
}

// ---- The 68000

static void disassemble(Text *text, Machine *machine, Origin instruction) {
    const uint32_t address = origin_address(instruction);
    uint8_t bytes[M68K_LONGEST];
    uint32_t length;
    for (uint32_t i = 0; i < M68K_LONGEST; i++)
        bytes[i] = (uint8_t)m68k_peek(wiring_of(machine)->cpu, address + i, 1);
    text_add(text, m68k_disassemble(text->arena, bytes, address, &length));
}

// Time in a stop, or in a loop that only waits, is time to spare.
static void discount_waiting(Machine *machine, FrameRecord *record) {
    const M68k *cpu = wiring_of(machine)->cpu;
    for (uint32_t i = 0, head = 0, idle_bytes = 0; i < record->steps.count; i++) {
        RecordedStep *step = &record->steps.items[i];
        const uint32_t address = origin_address(step->instruction);
        if (address - head >= idle_bytes) {
            const M68kInstruction instruction = m68k_instruction_at(cpu, address);
            const M68kIdleLoop loop = m68k_idle_loop(cpu, instruction);
            if (loop.bytes) head = address, idle_bytes = loop.bytes;
            else if (!instruction.opcode || instruction.opcode->action != DO_STOP) continue;
        }
        step->cycles = 0;
    }
}

static void budgets(Debugger *debugger, const FrameRecord *record) {
    uint64_t busy = 0;
    for (uint32_t i = 0; i < record->steps.count; i++) busy += record->steps.items[i].cycles;
    answer_budget(debugger, "68000", busy, (double)VDP_LINES * CLOCKS_PER_LINE / CLOCKS_PER_CYCLE,
                  false);
}

// ---- Inspectors

static void draw_tile(const Vdp *vdp, uint32_t name, uint32_t *pixels, uint32_t stride) {
    const uint8_t *tile = vdp->vram->bytes + (name & NAME_TILE) * TILE_BYTES;
    for (uint32_t y = 0; y < 8; y++)
        for (uint32_t x = 0; x < 8; x++) {
            const uint32_t row = load_be32(tile + 4 * (name & NAME_FLIP_Y ? 7 - y : y));
            const uint32_t texel = bit_field(row, 4 * (name & NAME_FLIP_X ? x : 7 - x), 4);
            if (texel)
                pixels[y * stride + x] = vdp_colour(vdp->cram->bytes, (name >> 9 & 0x30) | texel);
        }
}

static void inspect_tiles(Debugger *debugger) {
    enum { COLUMNS = 64, WIDTH = 8 * COLUMNS };
    const Vdp *vdp = wiring_of(debugger->machine)->vdp;
    uint32_t *pixels = answer_picture(debugger, 16, 4, "Palettes");
    for (uint32_t i = 0; i < CRAM_BYTES / 2; i++) pixels[i] = vdp_colour(vdp->cram->bytes, i);
    for (uint32_t palette = 0; palette < 4; palette++) {
        pixels = answer_picture(debugger, WIDTH, 8 * TILES / COLUMNS,
                                "Tiles in palette %u, $40 to a row", palette);
        for (uint32_t i = 0; i < TILES; i++)
            draw_tile(vdp, palette << 13 | i, pixels + 8 * (i / COLUMNS * WIDTH + i % COLUMNS),
                      WIDTH);
    }
}

static void inspect_planes(Debugger *debugger) {
    static const char *const names[] = {"Plane A", "Plane B", "Window"};
    const Vdp *vdp = wiring_of(debugger->machine)->vdp;
    for (PlaneKind kind = 0; kind < PLANE_COUNT; kind++) {
        const PlaneShape shape = vdp_plane_shape(vdp, kind);
        const uint32_t width = 8 * shape.columns;
        uint32_t *pixels = answer_picture(debugger, width, 8 * shape.rows, "%s, at $%04X",
                                          names[kind], shape.base);
        for (uint32_t i = 0; i < shape.columns * shape.rows; i++)
            draw_tile(vdp, vram_word(vdp, shape.base + 2 * i),
                      pixels + 8 * (i / shape.columns * width + i % shape.columns), width);
    }
}

// A bar for each line: its sprites above, and its sprite pixels below, red past the limit.
static void draw_loads(Debugger *debugger, const Vdp *vdp) {
    enum { HEIGHT = 48, LIMIT_HEIGHT = 32 };
    const uint32_t limits[] = {vdp_width(vdp) / 16, vdp_width(vdp) / 8};
    uint32_t cells[VDP_SHOWN_LINES] = {};
    for (uint32_t y = 0; y < VDP_SHOWN_LINES; y++)
        for (uint32_t i = 0; i < vdp->line_counts[y]; i++)
            cells[y] += vdp_sprite(vdp, vdp->line_sprites[y][i]).columns;
    for (int kind = 0; kind < 2; kind++) {
        uint32_t *pixels = answer_picture(debugger, VDP_SHOWN_LINES, HEIGHT,
                                          "%s on each line, from the top; the limit is %u",
                                          kind ? "Sprite tiles" : "Sprites", limits[kind]);
        for (uint32_t i = 0; i < VDP_SHOWN_LINES * HEIGHT; i++) {
            const uint32_t level = HEIGHT - i / VDP_SHOWN_LINES, y = i % VDP_SHOWN_LINES;
            const uint32_t load = kind ? cells[y] : vdp->line_counts[y];
            if (load * LIMIT_HEIGHT >= level * limits[kind])
                pixels[i] = level > LIMIT_HEIGHT ? 0xff5a46e6 : 0xffaedc4f;
            else pixels[i] = grey_pixel(level == LIMIT_HEIGHT ? 0x90 : 0x18);
        }
    }
}

static void inspect_sprites(Debugger *debugger) {
    Vdp *vdp = wiring_of(debugger->machine)->vdp;
    vdp_list_sprites(vdp);
    draw_loads(debugger, vdp);
    answer_table(debugger, "The sprite list, in the order of its links",
                 "Entry\tx\ty\tSize\tTile\tPalette\tPriority");
    for (uint32_t i = 0; i < vdp->linked_count; i++) {
        const Sprite sprite = vdp_sprite(vdp, vdp->linked[i]);
        const uint32_t entry = vdp_sprite_table(vdp) + sprite.number * SPRITE_BYTES;
        answer_row(debugger, line_of(debugger, memory_origin(vdp->vram, (uint16_t)(entry + 6))),
                   "%u\t%d\t%d\t%u×%u\t$%X\t%u\t%u", sprite.number, sprite.x, sprite.y,
                   sprite.columns, sprite.rows, sprite.name & NAME_TILE,
                   bit_field(sprite.name, 13, 2), sprite.name >> 15);
    }
    answer_table_end(debugger);
}

static void inspect_slot(Debugger *debugger, const Memory *ram, uint32_t number, uint32_t address) {
    const uint8_t *slot = ram->bytes + address;
    const bool has_children = slot[SLOT_RENDER] & RENDER_SUB_SPRITES;
    answer_row(debugger, line_of(debugger, memory_origin(ram, address)),
               "%u\t$%04X\t%u\t%d\t%d\t%u\t%u\t$%02X", number, address, slot[SLOT_ID],
               (int16_t)load_be16(slot + SLOT_X), (int16_t)load_be16(slot + SLOT_Y),
               slot[has_children ? SLOT_MAIN_FRAME : SLOT_FRAME], slot[SLOT_ROUTINE],
               slot[SLOT_RENDER]);
    for (uint32_t i = 0; has_children && i < MIN(slot[SLOT_CHILD_COUNT], CHILD_LIMIT); i++) {
        const uint32_t child = address + SLOT_CHILDREN + i * CHILD_BYTES;
        answer_row(debugger, line_of(debugger, memory_origin(ram, child)),
                   "↳ child %u\t$%04X\t\t%d\t%d\t%u\t\t", i + 1, child,
                   (int16_t)load_be16(ram->bytes + child),
                   (int16_t)load_be16(ram->bytes + child + 2), ram->bytes[child + CHILD_FRAME]);
    }
}

static void inspect_objects(Debugger *debugger) {
    const Wiring *wiring = wiring_of(debugger->machine);
    const uint32_t first = (uint16_t)wiring->details->places[ENGINE_SLOTS];
    answer_table(debugger, "The engine's slots that are in use",
                 "Slot\tAddress\tObject\tx\ty\tFrame\tRoutine\tRender");
    for (uint32_t i = 0; wiring->details->has_engine && i < SLOT_COUNT; i++) {
        const uint32_t address = first + i * SLOT_BYTES;
        if (address + SLOT_BYTES <= MD_RAM_BYTES && wiring->ram->bytes[address + SLOT_ID])
            inspect_slot(debugger, wiring->ram, i, address);
    }
    answer_table_end(debugger);
}

static void inspect_registers(Debugger *debugger) {
    const VdpState *state = &wiring_of(debugger->machine)->vdp->state;
    answer_table(debugger, "VDP registers", "Number\tUse\tValue");
    for (uint32_t i = 0; i < VDP_REGISTERS; i++)
        answer_row(debugger, line_of(debugger, state->register_origins[i]), "%u\t%s\t$%02X", i,
                   vdp_register_name(i), state->registers[i]);
    answer_table_end(debugger);
}

static const Inspector inspectors[] = {
    {"Sprites", inspect_sprites}, {"Objects", inspect_objects},         {"Tiles", inspect_tiles},
    {"Planes", inspect_planes},   {"VDP registers", inspect_registers}, {},
};

const ConsoleViews md_views = {
    .decode_command = decode_command,
    .disassemble = disassemble,
    .is_unused = is_unused,
    .discount_waiting = discount_waiting,
    .budgets = budgets,
    .inspectors = inspectors,
};
