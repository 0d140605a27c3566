// What the board's files share.
#pragma once

#include "md/board.h"
#include "md/io.h"
#include "md/vdp/vdp.h"

typedef struct Objects Objects;

typedef struct {
    struct {
        bool has_started;
        uint32_t late_frames; // since the engine last finished one
        uint32_t slow_frames; // how often it has been late
        uint32_t bare_cycles;
    } state;
    Machine *machine;
    M68k *cpu;
    Vdp *vdp;
    Io *io;
    Memory *rom, *ram, *bare_bus;
    const MdDetails *details;
    Objects *objects; // null unless the engine is watched
} Wiring;

// ---- faults.c

void md_explain_exception(void *board, const M68kException *exception);

// ---- objects.c

Objects *objects_attach(Wiring *wiring);
bool objects_is_landmark(const Objects *objects, uint32_t address);
void objects_arrived(Objects *objects, uint32_t address);
void objects_stored(Objects *objects, uint32_t address, uint32_t size);
// Reports the objects that drew nothing in the frame that has just been shown.
void objects_report(Objects *objects);
