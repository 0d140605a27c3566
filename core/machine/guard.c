#include "machine/guard.h"

bool machine_guard(Machine *machine, void (*work)(Machine *machine, void *argument),
                   void *argument) {
    if (setjmp(machine->escape)) {
        machine->state.failed = true;
        // The message needs memory too. Should that fail as well, the failure stands without it.
        if (setjmp(machine->escape)) return false;
        machine->arena.limit = 0;
        machine->state.failed = false;
        machine_fail(machine, ORIGIN_NONE, "the machine has run out of memory");
        return false;
    }
    work(machine, argument);
    return true;
}
