// Keeps translated blocks by their place, and studies the code as a whole for what they may skip.
#include "ps2/vu/chip.h"

static VuInstruction lower_at(const Vu *vu, uint32_t pc) {
    const uint64_t words = load_le64(vu->code->bytes + pc % VU_PAIRS * VU_PAIR_BYTES);
    return words ? vu_decode(words).lower : (VuInstruction){0};
}

static uint32_t integers_tested(const VuInstruction *half) {
    return vu_is_conditional(vu_action(half)) ? vu_integers_read(half) : 0;
}

// Finds whether flags are ever read, and which registers a branch could test directly after a
// write.
static void study_code(Vu *vu) {
    VuBlocks *cache = &vu->cache;
    uint32_t tested = 0, before_unknown_pair = 0;
    cache->reads_flags = false;
    cache->stale_integers = 0;
    for (uint32_t pc = 0; pc < VU_PAIRS; pc++) {
        const VuInstruction half = lower_at(vu, pc);
        if (!half.opcode) continue;
        const VuInstruction after = lower_at(vu, pc + 1);
        const uint32_t in_slot = 1U << vu_late_integer(&after);
        const VuFile flags = half.opcode->also_reads;
        cache->reads_flags |= flags == VU_MAC || flags == VU_STATUS;
        tested |= integers_tested(&half);
        cache->stale_integers |= 1U << vu_late_integer(&half) & integers_tested(&after);
        if (!vu_is_branch(vu_action(&half))) continue;
        const VuInstruction at_target = lower_at(vu, pc + 1 + (uint32_t)half.immediate);
        cache->stale_integers |= in_slot & integers_tested(&at_target);
        if (vu_action(&half) == VU_JR) before_unknown_pair |= in_slot;
        if (vu_is_branch(vu_action(&after))) before_unknown_pair = ~0U;
    }
    cache->stale_integers |= before_unknown_pair & tested;
}

static void drop_blocks(VuBlocks *cache) {
    // Index 0 marks a free slot.
    cache->op_count = cache->place_count = 1;
    cache->generation++;
    memset(cache->blocks, 0, BLOCK_SLOTS * sizeof(VuBlock));
}

void vu_prepare_blocks(Vu *vu) {
    VuBlocks *cache = &vu->cache;
    const bool is_stepping = probe_wants(vu->machine->probe, EVENT_STEP);
    if (cache->is_valid && cache->is_stepping == is_stepping) return;
    if (!cache->blocks) {
        cache->ops = NEW_ARRAY(&vu->machine->arena, VuOp, OP_LIMIT);
        cache->places = NEW_ARRAY(&vu->machine->arena, VuPlace, EXIT_LIMIT);
        cache->blocks = NEW_ARRAY(&vu->machine->arena, VuBlock, BLOCK_SLOTS);
    }
    study_code(vu);
    drop_blocks(cache);
    cache->is_valid = true;
    cache->is_stepping = is_stepping;
}

static VuBlock *find_slot(VuBlocks *cache, const VuPlace *place) {
    _Static_assert(sizeof *place % sizeof(uint64_t) == 0, "a place is hashed by words");
    uint64_t hash = 0;
    for (size_t at = 0; at < sizeof *place; at += sizeof hash)
        hash = (hash ^ hash >> 29 ^ load_le64((const uint8_t *)place + at)) * 0x9e3779b97f4a7c15;
    // Each block takes two places or more, so half of the slots stay free.
    for (uint32_t i = hash >> 48;; i++) {
        VuBlock *slot = &cache->blocks[i % BLOCK_SLOTS];
        if (!slot->place || !memcmp(&cache->places[slot->place], place, sizeof *place)) return slot;
    }
}

VuOp *vu_block_at(Vu *vu, const VuPlace *place) {
    VuBlocks *cache = &vu->cache;
    VuBlock *slot = find_slot(cache, place);
    if (slot->place) return &cache->ops[slot->first_op];
    if (cache->op_count + BLOCK_OPS > OP_LIMIT ||
        cache->place_count + BLOCK_PAIRS + 2 > EXIT_LIMIT) {
        drop_blocks(cache);
        slot = find_slot(cache, place);
    }
    *slot = (VuBlock){cache->place_count++, cache->op_count};
    cache->places[slot->place] = *place;
    vu_translate(vu, place);
    return &cache->ops[slot->first_op];
}
