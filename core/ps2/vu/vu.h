// VU1, the vector unit that feeds the GS.
//
//     Vu *vu = vu_attach(machine, gif);
//     VuRun run = vu_run(vu, 0, budget);
//
// It adds the memories "vu1.code" and "vu1.data", the registers "vu1.vf1" and so on, and the port
// "vu1", which runs from pair 0.
#pragma once

#include "ps2/gif/gif.h"
#include "ps2/vu/isa.h"

typedef struct Vu Vu;

enum { VU_CYCLES_PER_SECOND = 294912000 };

// A compiler's promise about a load or store: in one run of its loop, no word is stored through
// one `base` and touched through another. Base 0 promises nothing.
typedef struct {
    uint8_t base;
    uint8_t turns_ahead;         // it counts only if the loop goes round this many more times
    bool enters_loop, ends_turn; // a new run starts after this pair; or it has the loop's branch
} VuPromise;

// What hardware notes need to know of the program.
typedef struct {
    bool is_hand_timed;        // no compiler has seen to its latencies
    uint32_t pairs;            // its length
    const VuPromise *promises; // one for each pair, or nullptr
    uint32_t reserved;         // a quadword that it must not store to; 0 for none
} VuExpectations;

// Some fields of a VCL alias are in a register when pairs `first` to `last` are about to issue. In
// a pipelined loop, an alias can be in several at once, each for another turn.
typedef struct {
    Str name;
    uint8_t file, number, fields; // VU_VF or VU_VI
    uint16_t first, last;
} VuAliasRange;

typedef LIST(VuAliasRange) VuAliases;

typedef struct {
    bool stopped; // at an E bit, and not for want of cycles
    uint32_t cycles;
    uint32_t next; // the pair that would have come next
    Origin last;   // the E bit, or the branch that closes the loop that it is caught in
} VuRun;

Vu *vu_attach(Machine *machine, Gif *gif);
void vu_expect(Vu *vu, VuExpectations expectations);
// Runs from pair `start` to an E bit, then lets results land and the last packet go out.
VuRun vu_run(Vu *vu, uint32_t start, uint32_t budget);

// The lower half of a pair has the address of its first word, and the upper half that of its
// second.
static inline Origin vu_origin(uint32_t pair, bool is_upper) {
    return origin_at(UNIT_VU1, pair * VU_PAIR_BYTES + (is_upper ? 4 : 0));
}
