// Keeps translated blocks, by their place and the content of IMEM.
#include "n64/rsp/chip.h"

static void drop_blocks(RspBlocks *blocks) {
    // Index 0 marks a free slot.
    blocks->op_count = blocks->key_count = 1;
    blocks->generation++;
    memset(blocks->slots, 0, sizeof blocks->slots);
}

static void fill_tables(RspTables *tables) {
    enum { KEEP = 0x80 };
    for (uint32_t byte = 0; byte < 16; byte++) {
        const uint32_t at = rsp_host_byte(byte), lane = byte / 2;
        for (uint32_t first = 0; first <= 16; first++) {
            tables->leading[first][byte] = byte < first ? 0xff : 0;
            for (uint32_t count = 0; count <= 16; count++)
                tables->loads[first][count][at] = byte - first < count ? byte - first : KEEP;
        }
        for (uint32_t e = 0; e < 16; e++) {
            tables->lanes[e][byte] = 2 * rsp_chosen_lane(e, lane) + byte % 2;
            tables->stores[e][byte] = rsp_host_byte(e + byte);
            tables->packed[e][at] = byte % 2 ? KEEP : (e + lane) & 15;
        }
        tables->one_lane[lane][lane] = -1;
    }
    for (uint32_t i = 0; i < RSP_DIVIDER_ENTRIES; i++) {
        tables->divider[0][i] = rsp_reciprocal_entry(i);
        tables->divider[1][i] = rsp_root_entry(i);
    }
}

static uint32_t find_version(RspBlocks *blocks, const uint8_t *imem) {
    for (uint32_t i = 0; i < blocks->version_count; i++)
        if (same_vectors(blocks->versions[i], imem, RSP_MEMORY_BYTES)) return i;
    if (blocks->version_count == CODE_VERSIONS) {
        drop_blocks(blocks);
        blocks->version_count = 0;
    }
    memcpy(blocks->versions[blocks->version_count], imem, RSP_MEMORY_BYTES);
    blocks->rests[blocks->version_count] = (RspRests){};
    return blocks->version_count++;
}

void rsp_prepare_blocks(Rsp *rsp) {
    if (!rsp->blocks) {
        rsp->blocks = NEW(&rsp->machine->arena, RspBlocks);
        rsp->code_has_changed = true;
        drop_blocks(rsp->blocks);
        fill_tables(&rsp->tables);
    }
    RspBlocks *blocks = rsp->blocks;
    const bool reports_stores = probe_wants(rsp->machine->probe, EVENT_STORE);
    rsp->is_watching = rsp->dmem->origins || reports_stores;
    if (blocks->reports_stores != reports_stores) drop_blocks(blocks);
    blocks->reports_stores = reports_stores;
    if (rsp->code_has_changed) blocks->version = find_version(blocks, rsp->imem->bytes);
    rsp->code_has_changed = false;
}

static RspBlock *find_slot(RspBlocks *blocks, const RspBlockKey *key) {
    static_assert(sizeof *key % sizeof(uint64_t) == 0, "a key is hashed by words");
    uint64_t hash = 0;
    for (size_t at = 0; at < sizeof *key; at += sizeof hash)
        hash = (hash ^ hash >> 29 ^ load_le64((const uint8_t *)key + at)) * 0x9e3779b97f4a7c15;
    // Each block takes two keys or more, so half of the slots stay free.
    for (uint32_t i = hash >> 48;; i++) {
        RspBlock *slot = &blocks->slots[i % BLOCK_SLOTS];
        if (!slot->key || !memcmp(&blocks->keys[slot->key], key, sizeof *key)) return slot;
    }
}

RspOp *rsp_block_at(Rsp *rsp, bool is_single) {
    RspBlocks *blocks = rsp->blocks;
    const RspBlockKey key = {rsp->state.place, blocks->version, is_single};
    RspBlock *slot = find_slot(blocks, &key);
    if (slot->key) return &blocks->ops[slot->first_op];
    if (blocks->op_count + BLOCK_OPS > OP_LIMIT ||
        blocks->key_count + BLOCK_INSTRUCTIONS + 2 > PLACE_LIMIT) {
        drop_blocks(blocks);
        slot = find_slot(blocks, &key);
    }
    *slot = (RspBlock){blocks->key_count++, blocks->op_count};
    blocks->keys[slot->key] = key;
    rsp_translate(rsp, &key);
    return &blocks->ops[slot->first_op];
}
