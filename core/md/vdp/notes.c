// Hardware notes: what a console would punish in silence.
#include "md/vdp/chip.h"

static Origin entry_origin(const Vdp *vdp, uint32_t number, uint32_t offset) {
    return memory_origin(vdp->vram, vdp_sprite_table(vdp) + number * SPRITE_BYTES + offset);
}

void vdp_check_data_write(Vdp *vdp, uint32_t word) {
    const VdpState *state = &vdp->state;
    const uint32_t code = state->code & 15;
    Machine *machine = vdp->machine;
    const Origin author = m68k_author(vdp->cpu);
    if (code != CODE_VRAM_WRITE && code != CODE_CRAM_WRITE && code != CODE_VSRAM_WRITE)
        machine_note(machine, "data-without-command", author,
                     "the VDP drops this write, because its last command was not one to write; "
                     "setting a register also cancels a command, so send the address after that");
    else if (code == CODE_VRAM_WRITE && state->address & 1 && word >> 8 != (word & 0xff) &&
             !state->fill_waits)
        machine_note(machine, "odd-vram-address", author,
                     "this word goes to the odd VRAM address $%04X, which swaps its bytes; make "
                     "the address and the step in register 15 even",
                     state->address);
    else if (code == CODE_VSRAM_WRITE && (state->address & 0x7e) >= VSRAM_BYTES && word)
        machine_note(machine, "past-vsram", author,
                     "VSRAM has 40 words, so this write to word %u is lost",
                     state->address / 2 & 63);
    if (m68k_clock(vdp->cpu) * CLOCKS_PER_CYCLE < state->busy_until)
        machine_note(machine, "write-during-dma", author,
                     "a DMA fill or copy is still running, and on a console this write would "
                     "corrupt it; first wait until bit 1 of the status is clear");
}

void vdp_check_data_read(Vdp *vdp) {
    const uint32_t code = vdp->state.code & 15;
    if (code != CODE_VRAM_READ && code != CODE_CRAM_READ && code != CODE_VSRAM_READ)
        machine_note(vdp->machine, "read-without-command", m68k_author(vdp->cpu),
                     "this reads the data port with no command to read, which hangs a console; "
                     "clr and st read before they write, so use move in their place");
}

void vdp_check_dma(Vdp *vdp, uint32_t source, uint32_t length) {
    Machine *machine = vdp->machine;
    const Origin author = m68k_author(vdp->cpu);
    const bool is_transfer = source <= M68K_ADDRESS_MASK;
    if (!vdp_is_on(vdp, REG_MODE_2, MODE_2_DMA))
        machine_note(machine, "dma-disabled", author,
                     "this command asks for DMA, but nothing moves; set bit 4 of register 1 first");
    else if (is_transfer && length > 0xffff)
        machine_note(machine, "dma-length-zero", author,
                     "the DMA length is 0, which means 65,536 words; each DMA counts registers 19 "
                     "and 20 down to 0, so set them every time");
    else if (is_transfer && source < 0xe00000 && (source & 0x1ffff) + 2 * length > 0x20000)
        machine_note(machine, "dma-wraps", author,
                     "this DMA from $%06X crosses a 128 KiB boundary, and goes on from $%06X; "
                     "align the data, or split the transfer",
                     source, source & ~0x1ffffU);
}

static void check_modes(Vdp *vdp) {
    const VdpState *state = &vdp->state;
    const uint32_t across = state->registers[REG_PLANE_SIZE] & 3,
                   down = state->registers[REG_PLANE_SIZE] >> 4 & 3;
    if ((state->registers[REG_MODE_2] & (MODE_2_MODE_5 | MODE_2_240_LINES)) != MODE_2_MODE_5)
        machine_note(vdp->machine, "display-mode", state->register_origins[REG_MODE_2],
                     "an NTSC console shows no such picture with $%02X in register 1; set bit 2 "
                     "(Mega Drive mode) and clear bit 3 (240 lines)",
                     state->registers[REG_MODE_2]);
    if (vdp_is_on(vdp, REG_MODE_4, MODE_4_INTERLACE))
        machine_note(vdp->machine, "interlace", state->register_origins[REG_MODE_4],
                     "bit 1 of register 12 turns on interlace, which Microcade does not draw, so a "
                     "console's picture will differ");
    if (across == 2 || down == 2 || (across + 1) * (down + 1) > 4)
        machine_note(vdp->machine, "plane-size", state->register_origins[REG_PLANE_SIZE],
                     "$%02X in register 16 is no plane size; each side is 32, 64 or 128 cells "
                     "(0, 1 or 3), and a plane has at most 4,096",
                     state->registers[REG_PLANE_SIZE]);
}

static void check_links(Vdp *vdp) {
    const uint32_t length = vdp_table_length(vdp);
    bool is_listed[VDP_SPRITES] = {false};
    for (uint32_t i = 0; i < vdp->linked_count; i++) {
        const uint32_t number = vdp->linked[i], link = vdp_sprite(vdp, number).link;
        const uint8_t *entry = vdp->vram->bytes + vdp_sprite_table(vdp) + number * SPRITE_BYTES;
        is_listed[number] = true;
        if (link && link < length && is_listed[link]) {
            machine_note(vdp->machine, "sprite-link-loop", entry_origin(vdp, number, 2),
                         "sprite %u links back to sprite %u, so the list runs in a circle and uses "
                         "up its lines' limits; give the last sprite the link 0",
                         number, link);
            return;
        }
        if (load_le32(entry) != load_le32(vdp->state.sprite_cache[number])) {
            machine_note(vdp->machine, "stale-sprite-cache",
                         vdp->state.register_origins[REG_SPRITES],
                         "the VDP keeps its own copy of each sprite's y, size and link, and moving "
                         "the table does not reload it; write the table after setting register 5");
            return;
        }
    }
}

void vdp_check_frame(Vdp *vdp) {
    check_modes(vdp);
    if (!vdp->has_sprite_lists) vdp_list_sprites(vdp);
    check_links(vdp);
}

// A sprite that is lost while it is off the screen harms nobody.
void vdp_note_loss(Vdp *vdp, const Sprite *sprite, uint32_t y, Loss loss) {
    const uint32_t width = vdp_width(vdp);
    if (sprite->x <= -8 * (int32_t)sprite->columns || sprite->x >= (int32_t)width) return;
    const Origin origin = entry_origin(vdp, sprite->number, 0);
    if (loss == LOSS_SPRITE_LIMIT)
        machine_note(vdp->machine, "sprite-limit", origin,
                     "sprite %u is dropped from line %u, because a line shows only its first %u "
                     "sprites, on screen or not; spread them out, or use fewer and larger ones",
                     sprite->number, y, width / 16);
    else if (loss == LOSS_CELL_LIMIT)
        machine_note(vdp->machine, "sprite-pixel-limit", origin,
                     "sprite %u is cut short on line %u, because a line takes only %u pixels of "
                     "sprites, transparent ones too; spread them out, or use narrower ones",
                     sprite->number, y, width);
    else
        machine_note(vdp->machine, "sprite-masked", origin,
                     "sprite %u is hidden on line %u by an earlier one whose x is 0; to put a "
                     "sprite out of sight, set its y to 0 instead",
                     sprite->number, y);
}
