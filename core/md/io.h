// What the 68000 finds from A00000 up: the Z80's side, the pads and the version register.
#pragma once

#include "md/m68k/m68k.h"

enum { IO_START = 0xa00000, IO_END = 0xa20000 };

typedef struct Io Io;

Io *io_attach(Machine *machine, M68k *cpu);
uint32_t io_read(Io *io, uint32_t address, uint32_t size);
void io_write(Io *io, uint32_t address, uint32_t size, uint32_t value);
