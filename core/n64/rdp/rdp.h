// The Reality Display Processor: takes commands, and draws into RDRAM.
//
// Microcode written in C hands it whole commands with rdp_run. The RSP and the "rdp" port hand it
// bytes, in pieces of any number of words.
#pragma once

#include "machine/machine.h"
#include "n64/rdp/commands.h"

enum { RDRAM_BYTES = 8 << 20, TMEM_BYTES = 4096, RDP_TILES = 8 };

// About 30 frames of a console's RDP.
enum { RDP_WORK_LIMIT = BUDGET(32000000) };

typedef struct {
    uint64_t setting, area; // its Set Tile, and its Set Tile Size or load
    Origin origin;
} RdpTile;

// What the last primitives may still be using, because no sync has followed them.
typedef struct {
    bool pipe;
    uint8_t tiles;
    uint64_t tmem; // a bit for each 64 bytes
} RdpBusy;

typedef struct {
    // The last command of each kind, and who wrote it.
    uint64_t last[RDP_OPCODES];
    Origin origins[RDP_OPCODES];
    RdpTile tiles[RDP_TILES];
    // The start of a command whose end has not arrived.
    uint64_t pending[RDP_LONGEST_COMMAND];
    uint32_t pending_words, pending_length, pending_address;
    Origin pending_origin;
    uint32_t noise;
    // Since the frame began: a console's cycles without memory stalls, the bytes that it would
    // have moved, and work of ours that costs a console nothing.
    uint32_t cycles, memory_bytes, extra_work;
    bool interrupt; // set by Sync Full

    // For the hardware notes.
    RdpBusy busy;
    uint32_t checked_kind; // of primitive, if the state has been checked for it
    bool has_new_texels;   // since the last primitive or combine mode
    bool in_odd_row[TMEM_BYTES / 8];
    uint64_t loaded;     // a bit for each 64 bytes of TMEM that a load has ever written
    uint32_t image_room; // bytes from the colour image to the end of what holds it; 0 if not known
    // In this frame: whether microcode has lit vertices, and the combiner that ignored their shade.
    bool has_lit;
    Origin shade_waster;
    bool has_used_shade; // ever
} RdpState;

// Where a command comes from. `memory` is nullptr for one that microcode written in C has made.
typedef struct {
    const char *memory;
    uint32_t address;
    Origin origin, issuer;
    // What that microcode knows about the primitive, for the probe. May be nullptr.
    const PrimitiveEvent *shape;
} RdpSource;

typedef struct Pipeline Pipeline;

typedef struct {
    RdpState state;
    Machine *machine;
    Memory *rdram, *tmem;
    // RDRAM's ninth bits, a byte for each halfword. They are kept XORed with the halfword's bit 0,
    // so that zero is what a write by the CPU leaves.
    Memory *hidden;
    Pipeline *pipeline;
    // The bytes from an address to the end of the object that holds it, or 0. The board sets these.
    uint32_t (*room_at)(void *board, uint32_t address);
    void *board;
} Rdp;

// Adds "rdram" as well.
Rdp *rdp_attach(Machine *machine);
// Restarts the counters and the budget.
void rdp_begin_frame(Rdp *rdp);
// Gives the notes that only a whole frame can earn.
void rdp_end_frame(Rdp *rdp);
// Runs one whole command.
void rdp_run(Rdp *rdp, const uint64_t *words, const RdpSource *source);
// Takes `size` bytes, a multiple of 8, that lie inside `memory`.
void rdp_feed(Rdp *rdp, const Memory *memory, uint32_t address, uint32_t size, Origin issuer);
// Call after anything but the RDP has written a range of RDRAM that may hold an image.
void rdp_forget_hidden_bits(Rdp *rdp, uint32_t address, uint32_t size);
// Pixels as the screen shows them. `image` is a Set Color Image command.
void rdp_show_pixels(const Rdp *rdp, uint64_t image, uint32_t first, uint32_t count, uint8_t *rgba);

static inline uint32_t rdp_mode(const Rdp *rdp, RdpField field) {
    return rdp_field(rdp->state.last[RDP_SET_OTHER_MODES], field);
}
