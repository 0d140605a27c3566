#include "n64/board.h"

#include "n64/rdp/rdp.h"

static void power_on(Machine *machine) {
    machine->frame_rate = 60;
    rdp_attach(machine);
}

const Board n64_board = {.name = "n64", .power_on = power_on};
