// Checks a compiler's promise that a loop's pointers do not reach the same words.
//
// A pipelined loop loads for turns that may never come, so an access is judged at the end of the
// turn that it belongs to.
#include "ps2/vu/chip.h"

enum { SEVERAL_BASES = 0xff, WAITING_LIMIT = 2048 };

// Which bases have touched a word in one run of a loop.
typedef struct {
    uint32_t run;
    uint8_t reader, writer;
} Touch;

typedef struct {
    uint16_t pc, address;
    uint8_t fields, turns_ahead;
    bool is_store;
} Access;

struct VuPromises {
    uint32_t run, waiting_count;
    Access waiting[WAITING_LIMIT];
    Touch touches[VU_QUADWORDS][4];
};

VuPromises *vu_promises_new(Arena *arena) {
    return NEW(arena, VuPromises);
}

static void judge(Vu *vu, const Access *access) {
    const uint32_t base = vu->expected.promises[access->pc].base;
    for (uint32_t field = 0; field < 4; field++) {
        Touch *touch = &vu->promises->touches[access->address][field];
        if (!(access->fields >> field & 1)) continue;
        if (touch->run != vu->promises->run) *touch = (Touch){vu->promises->run};
        if ((touch->writer && touch->writer != base) ||
            (access->is_store && touch->reader && touch->reader != base))
            machine_note(vu->machine, "loopcs-overlap", vu_origin(access->pc, false),
                         "quadword %u is reached through two different pointers in a loop marked "
                         "--LoopCS, where such loads and stores may change places; use one "
                         "pointer, give them the same tag as in 0(p):buffer, or remove --LoopCS",
                         access->address);
        if (access->is_store) touch->writer = base;
        else touch->reader = touch->reader && touch->reader != base ? SEVERAL_BASES : base;
    }
}

static void end_turn(Vu *vu) {
    VuPromises *promises = vu->promises;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < promises->waiting_count; i++) {
        Access access = promises->waiting[i];
        if (access.turns_ahead--) promises->waiting[kept++] = access;
        else judge(vu, &access);
    }
    promises->waiting_count = kept;
}

void vu_follow_promise(Vu *vu, const VuOp *op) {
    VuPromises *promises = vu->promises;
    if (op->kind == OP_ENTER_LOOP) {
        promises->run++;
        promises->waiting_count = 0;
    } else if (op->kind == OP_END_TURN) {
        end_turn(vu);
    } else if (promises->waiting_count < WAITING_LIMIT) {
        promises->waiting[promises->waiting_count++] =
            (Access){op->pc, vu_address(vu, op), op->lanes / sizeof(u32x4),
                     vu->expected.promises[op->pc].turns_ahead, op->d};
    }
}
