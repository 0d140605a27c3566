// The Mega Drive's video chip in mode 5, on an NTSC console. It draws whole lines and has no FIFO.
// It also keeps the console's time: it runs the 68000 for the length of each line.
#pragma once

#include "md/m68k/m68k.h"

typedef struct Vdp Vdp;

enum {
    MASTER_CLOCKS_PER_SECOND = 53693175,
    CLOCKS_PER_LINE = 3420,
    CLOCKS_PER_CYCLE = 7,
    VDP_LINES = 262,
    VDP_SHOWN_LINES = 224,
    VDP_WIDEST = 320,
    VDP_SPRITES = 80,
    VDP_REGISTERS = 24,
};

// Lets a board that knows more about the sprites say so. Either function may be nullptr.
typedef struct {
    void *board;
    // Adds inputs to the report of a table entry, or returns false if the entry is only filler.
    bool (*describe)(void *board, uint32_t sprite, PrimitiveEvent *event);
    // In a machine that keeps origins: a DMA has read the 68000's bus from here.
    void (*transferred)(void *board, uint32_t address);
} VdpWitness;

Vdp *vdp_attach(Machine *machine, M68k *cpu);
void vdp_set_witness(Vdp *vdp, VdpWitness witness);

// Runs from the start of the vertical blank to the end of the last shown line. A frame that is not
// `shown` draws nothing.
void vdp_run_frame(Vdp *vdp, bool is_shown);
mc_picture vdp_picture(Vdp *vdp);

// `port` is the address less C00000. The chip takes and gives only words.
uint32_t vdp_read(Vdp *vdp, uint32_t port);
void vdp_write(Vdp *vdp, uint32_t port, uint32_t word, Origin origin);
void vdp_acknowledge(Vdp *vdp, uint32_t level);

// What a register is for, in a few words.
const char *vdp_register_name(uint32_t number);
