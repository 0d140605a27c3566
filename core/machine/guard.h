// Every call from outside into a machine's chips goes through here.
#pragma once

#include "machine/machine.h"

// Runs `work`. If the machine's arena runs out on the way, fails the machine and returns false.
bool machine_guard(Machine *machine, void (*work)(Machine *machine, void *argument),
                   void *argument);
