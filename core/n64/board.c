#include "n64/board.h"

#include "n64/gbi/gbi.h"
#include "n64/rsp/rsp.h"

static void power_on(Machine *machine) {
    machine->frame_rate = 60;
    Rdp *rdp = rdp_attach(machine);
    gbi_attach(machine, rdp);
    rsp_attach(machine, rdp);
}

const Board n64_board = {.name = "n64", .power_on = power_on};
