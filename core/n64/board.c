#include "n64/board.h"

#include "n64/gbi/gbi.h"

static void power_on(Machine *machine) {
    machine->frame_rate = 60;
    gbi_attach(machine, rdp_attach(machine));
}

const Board n64_board = {.name = "n64", .power_on = power_on};
