#include "ps2/board.h"

#include "ps2/gif/gif.h"

static void power_on(Machine *machine) {
    machine->frame_rate = 60000.0 / 1001;
    gif_attach(machine, gs_attach(machine));
}

const Board ps2_board = {
    .name = "ps2",
    .buttons = {"select", "l3", "r3", "start", "up", "right", "down", "left", "l2", "r2", "l1",
                "r1", "triangle", "circle", "cross", "square"},
    .power_on = power_on,
};
