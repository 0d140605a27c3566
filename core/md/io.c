#include "md/io.h"

enum {
    Z80_RAM_BYTES = 0x2000,
    Z80_RAM_END = 0xa04000,
    PORTS = 0xa10000,
    BUS_REQUEST = 0xa11100,
    Z80_RESET = 0xa11200,
    VERSION = 0xa0, // overseas, NTSC, no expansion unit and no lock
    PORT_COUNT = 3,
    SELECT_LINE = 0x40,
};

struct Io {
    struct {
        uint8_t data[PORT_COUNT], directions[PORT_COUNT];
        uint8_t second_pad;
        bool has_bus, z80_runs;
    } state;
    Machine *machine;
    M68k *cpu;
    Memory *z80_ram;
};

Io *io_attach(Machine *machine, M68k *cpu) {
    Io *io = NEW(&machine->arena, Io);
    io->machine = machine;
    io->cpu = cpu;
    io->z80_ram = machine_add_memory(machine, (Memory){"z80.ram", Z80_RAM_BYTES});
    machine_add_state(machine, (StateBlock){&io->state, sizeof io->state});
    machine_add_register(machine, (Register){"pad1", 8, &machine->state.pad, 1});
    machine_add_register(machine, (Register){"pad2", 8, &io->state.second_pad, 1});
    return io;
}

// `held` is Start, A, C, B, right, left, down, up. A pressed button reads 0.
static uint32_t pad_lines(uint32_t held, bool is_selected) {
    return is_selected ? SELECT_LINE | (~held & 0x3f) : (~held >> 2 & 0x30) | (~held & 3);
}

static uint32_t read_port(const Io *io, uint32_t port) {
    const uint32_t data = io->state.data[port], outputs = io->state.directions[port] | 0x80;
    const uint32_t held = port ? io->state.second_pad : io->machine->state.pad;
    const uint32_t lines = port < 2 ? pad_lines(held, (data | ~outputs) & SELECT_LINE) : 0x7f;
    if (io->machine->keep_origins && !(outputs & SELECT_LINE) && data & SELECT_LINE)
        machine_note(io->machine, "pad-direction", m68k_author(io->cpu),
                     "the pad's select line is not an output, so Start and A cannot be read; first "
                     "write $40 to $%06X",
                     PORTS + 9 + 2 * port);
    return (data & outputs) | (lines & ~outputs);
}

static uint32_t read_register(const Io *io, uint32_t number) {
    if (number == 0) return VERSION;
    if (number <= PORT_COUNT) return read_port(io, number - 1);
    return number <= 2 * PORT_COUNT ? io->state.directions[number - 1 - PORT_COUNT] : 0;
}

static void check_z80_bus(const Io *io) {
    if (io->machine->keep_origins && !io->state.has_bus)
        machine_note(io->machine, "z80-bus", m68k_author(io->cpu),
                     "the 68000 cannot reach the Z80's side without its bus; write $100 to $A11100 "
                     "and to $A11200, and wait until bit 0 of $A11100 is clear");
}

// The Z80's side and the ports are a byte wide: a word reads as one byte twice.
uint32_t io_read(Io *io, uint32_t address, uint32_t size) {
    uint32_t byte = 0;
    if (address < PORTS) check_z80_bus(io);
    if (address < Z80_RAM_END) byte = io->z80_ram->bytes[address % Z80_RAM_BYTES];
    else if (address - PORTS < 0x20) byte = read_register(io, (address - PORTS) / 2);
    else if (address == BUS_REQUEST)
        return !(io->state.has_bus && io->state.z80_runs) << (8 * size - 8);
    return size == 2 ? byte * 0x101 : byte;
}

void io_write(Io *io, uint32_t address, uint32_t size, uint32_t value) {
    const uint8_t high = value >> (8 * size - 8);
    const uint32_t number = (address - PORTS) / 2 - 1;
    if (address < PORTS) check_z80_bus(io);
    if (address < Z80_RAM_END) {
        io->z80_ram->bytes[address % Z80_RAM_BYTES] = high;
        memory_mark(io->z80_ram, address % Z80_RAM_BYTES, 1);
    } else if (number < PORT_COUNT) {
        io->state.data[number] = (uint8_t)value;
    } else if (number < 2 * PORT_COUNT) {
        io->state.directions[number - PORT_COUNT] = (uint8_t)value;
    } else if (address == BUS_REQUEST) {
        io->state.has_bus = high & 1;
    } else if (address == Z80_RESET) {
        io->state.z80_runs = high & 1;
    }
}
