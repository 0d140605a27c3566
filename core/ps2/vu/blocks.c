// Keeps translated blocks by their place, and studies the code as a whole for what they may skip.
#include "ps2/vu/chip.h"

// How many pairs are searched for a reader of the flags.
enum { LOOK_AHEAD = 32 };

static VuPair pair_at(const Vu *vu, uint32_t pc) {
    const uint64_t words = load_le64(vu->code->bytes + pc % VU_PAIRS * VU_PAIR_BYTES);
    return words ? vu_decode(words) : (VuPair){};
}

static VuInstruction lower_at(const Vu *vu, uint32_t pc) {
    return pair_at(vu, pc).lower;
}

static bool reads_flags(const VuInstruction *half) {
    const VuFile file = half->opcode ? half->opcode->also_reads : VU_NO_FILE;
    return file == VU_MAC || file == VU_STATUS;
}

// `age` counts the pairs from the first that sets flags. A stall only makes those land sooner.
static bool may_read_old_flags(const Vu *vu, uint32_t pc, uint32_t next, uint32_t age,
                               uint32_t *pairs_left) {
    for (; age < VU_LATENCY; pc = next++) {
        if (!*pairs_left) return true;
        --*pairs_left;
        const VuPair pair = pair_at(vu, pc);
        const VuAction lower = vu_action(&pair.lower);
        if (reads_flags(&pair.lower) || lower == VU_FSSET || lower == VU_JR || pair.bits & VU_BIT_E)
            return true;
        age += age || vu_sets_flags(vu_action(&pair.upper));
        const uint32_t target = pc + 1 + (uint32_t)pair.lower.immediate;
        if (vu_is_branch(lower) && may_read_old_flags(vu, next, target, age, pairs_left))
            return true;
    }
    return false;
}

bool vu_flags_matter_at(const Vu *vu, const VuPlace *place) {
    uint32_t pairs_left = LOOK_AHEAD;
    return place->phase != RUNNING ||
           may_read_old_flags(vu, place->pc, place->next, 0, &pairs_left);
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
        cache->reads_flags |= reads_flags(&half);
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
    static_assert(sizeof *place % sizeof(uint64_t) == 0, "a place is hashed by words");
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
