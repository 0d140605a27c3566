// XGKICK. The GIF reads a quadword every second cycle while the VU runs on. Nothing can tell until
// the VU stores, kicks again or stops, so the quadwords go in batches at those times.
#include "ps2/vu/chip.h"

enum { CYCLES_PER_QUADWORD = 2, PACKET_LIMIT = 64 * VU_QUADWORDS };

static const uint8_t *quadword_at(const Vu *vu, uint32_t address) {
    return vu->data->bytes + address % VU_QUADWORDS * VU_QUADWORD_BYTES;
}

// Colours, positions and empty memory, read as tags, ask for 16 registers and name too few.
static bool looks_like_tag(const uint8_t *quadword) {
    const GifTag tag = gif_decode_tag(quadword);
    const bool is_bare = load_le64(quadword) >> 46 == 0 && tag.registers >> 56 == 0;
    return tag.quadwords < VU_QUADWORDS && (!is_bare || (!tag.loops && tag.ends_packet));
}

static void note_bad_tag(Vu *vu) {
    const VuKick *kick = &vu->kick;
    const Origin kicker = vu_origin(kick->pc, false);
    const Origin writer = memory_origin(vu->data, kick->address * VU_QUADWORD_BYTES);
    if (kick->was_tag[kick->address / 8] >> kick->address % 8 & 1 &&
        origin_unit(writer) == UNIT_VU1)
        machine_note(vu->machine, "store-over-tag", writer,
                     "this store has overwritten the GIF tag in quadword %u; a tag's data starts "
                     "one quadword after it, so check the pointer and the offset",
                     kick->address);
    else if (!kick->sent)
        machine_note(vu->machine, "kick-of-no-tag", kicker,
                     "xgkick must point at a GIF tag, but quadword %u does not hold one; check the "
                     "address, which counts quadwords",
                     kick->address);
    else
        machine_note(vu->machine, "packet-runs-on", kicker,
                     "this packet runs on into quadword %u, which holds no GIF tag; set EOP in the "
                     "last tag, and check that NLOOP counts the vertices",
                     kick->address);
}

static void read_tag(Vu *vu) {
    VuKick *kick = &vu->kick;
    const uint8_t *quadword = quadword_at(vu, kick->address);
    kick->left = 1 + gif_decode_tag(quadword).quadwords;
    if (kick->is_astray) return;
    kick->is_astray = !looks_like_tag(quadword);
    if (kick->is_astray) note_bad_tag(vu);
    else kick->was_tag[kick->address / 8] |= 1 << kick->address % 8;
}

static void note_overtaking_stores(Vu *vu, uint32_t count) {
    const VuKick *kick = &vu->kick;
    for (uint32_t address = kick->address; address < kick->address + count; address++)
        if (kick->stores[address])
            machine_note(vu->machine, "store-into-packet",
                         vu_origin(kick->stores[address] - 1, false),
                         "this store changes quadword %u while xgkick is still sending it; the VU "
                         "runs on during a kick, so build the next packet in a second buffer",
                         address);
}

// Sends up to `count` quadwords.
static void send(Vu *vu, uint32_t count) {
    VuKick *kick = &vu->kick;
    const Origin kicker = vu_origin(kick->pc, false);
    while (count && kick->is_active) {
        if (!kick->left) read_tag(vu);
        const uint32_t piece = MIN(MIN(count, kick->left), VU_QUADWORDS - kick->address);
        if (kick->has_stores && !kick->is_astray) note_overtaking_stores(vu, piece);
        const bool ended =
            gif_send(vu->gif, GIF_PATH_XGKICK, vu->data, kick->address, piece, kicker).ended;
        kick->address = (kick->address + piece) % VU_QUADWORDS;
        kick->due += piece * CYCLES_PER_QUADWORD;
        kick->sent += piece;
        kick->left -= piece;
        count -= piece;
        if (!ended && kick->sent > PACKET_LIMIT)
            machine_fail(vu->machine, kicker,
                         "this packet never ends, which hangs a console: the GIF has read %d "
                         "quadwords and found no tag with EOP set",
                         PACKET_LIMIT);
        kick->is_active = !ended && !vu->machine->state.failed;
    }
    vu_update_watch(vu);
}

static bool is_whole_packet(const Vu *vu, uint32_t start) {
    for (uint32_t length = 0; length < VU_QUADWORDS;) {
        const GifTag tag = gif_decode_tag(quadword_at(vu, start + length));
        if (!looks_like_tag(quadword_at(vu, start + length))) return false;
        if (tag.ends_packet) return true;
        length += 1 + tag.quadwords;
    }
    return false;
}

void vu_start_kick(Vu *vu, uint32_t pc, uint32_t address, uint32_t cycle) {
    VuKick *kick = &vu->kick;
    // On a bare board the VU is being tested by itself, with anything in its memory.
    if (vu->machine->state.failed || (!vu->machine->program && !is_whole_packet(vu, address)))
        return;
    if (kick->has_stores) memset(kick->stores, 0, sizeof kick->stores);
    kick->is_active = true;
    kick->has_stores = kick->is_astray = false;
    kick->pc = pc;
    kick->address = address;
    kick->sent = kick->left = 0;
    kick->due = cycle + 1;
    vu_update_watch(vu);
}

uint32_t vu_finish_kick(Vu *vu, uint32_t cycle) {
    send(vu, UINT32_MAX);
    return vu->kick.due > cycle ? vu->kick.due - cycle : 0;
}

static uint32_t quadwords_due(const VuKick *kick, uint32_t cycle) {
    return cycle < kick->due ? 0 : (cycle - kick->due) / CYCLES_PER_QUADWORD + 1;
}

void vu_kick_catch_up(Vu *vu, uint32_t cycle) {
    send(vu, quadwords_due(&vu->kick, cycle));
}

void vu_kick_before_store(Vu *vu, uint32_t pc, uint32_t address, uint32_t cycle) {
    VuKick *kick = &vu->kick;
    if ((address - kick->address) % VU_QUADWORDS < quadwords_due(kick, cycle))
        vu_kick_catch_up(vu, cycle);
    kick->stores[address] = pc + 1;
    kick->has_stores = true;
}
