// The 68000's view of memory, where it is not plain.
#include "md/m68k/chip.h"

enum { ILLEGAL_WORD = 0x4afc };

static const Bank *bank_at(const M68k *cpu, uint32_t address) {
    return &cpu->banks[address >> 16 & 0xff];
}

void m68k_connect(M68k *cpu, M68kBus bus) {
    cpu->bus = bus;
    m68k_map(cpu, 0, M68K_BANKS, nullptr, false);
}

void m68k_map(M68k *cpu, uint32_t first_bank, uint32_t bank_count, Memory *memory,
              bool is_writable) {
    for (uint32_t i = 0; i < bank_count; i++) {
        const uint32_t start = memory ? i * M68K_BANK_BYTES % memory->size : 0;
        cpu->banks[first_bank + i] = (Bank){memory, start, is_writable};
        cpu->readable[first_bank + i] = memory ? memory->bytes + start : nullptr;
        cpu->writable[first_bank + i] = nullptr;
    }
    m68k_forget_code(cpu);
}

uint32_t m68k_peek(const M68k *cpu, uint32_t address, uint32_t size) {
    uint32_t value = 0;
    if (m68k_read_quickly(cpu, address, size, &value) || size == 1) return value;
    return m68k_peek(cpu, address, size / 2) << 4 * size |
           m68k_peek(cpu, address + size / 2, size / 2);
}

Origin m68k_peek_origin(const M68k *cpu, uint32_t address) {
    const Bank *bank = bank_at(cpu, address);
    return bank->memory ? memory_origin(bank->memory, bank->start + (uint16_t)address)
                        : ORIGIN_NONE;
}

// Where there is no memory, a console would hang or run noise. We run an illegal instruction.
void m68k_fetch(const M68k *cpu, uint32_t address, uint8_t bytes[M68K_LONGEST]) {
    const uint8_t *bank = cpu->readable[address >> 16 & 0xff];
    if (bank && (uint16_t)address <= M68K_BANK_BYTES - M68K_LONGEST) {
        memcpy(bytes, bank + (uint16_t)address, M68K_LONGEST);
        return;
    }
    for (uint32_t i = 0; i < M68K_LONGEST; i += 2)
        store_be16(bytes + i, bank ? m68k_peek(cpu, address + i, 2) : ILLEGAL_WORD);
}

M68kInstruction m68k_instruction_at(const M68k *cpu, uint32_t address) {
    uint8_t bytes[M68K_LONGEST];
    m68k_fetch(cpu, address, bytes);
    return m68k_decode(bytes, address);
}

uint32_t m68k_read_slowly(M68k *cpu, uint32_t address, uint32_t size) {
    if (size == 4) {
        const uint32_t high = m68k_read(cpu, address, 2);
        return high << 16 | m68k_read(cpu, address + 2, 2);
    }
    cpu->idle_op = nullptr;
    return cpu->bus.read(cpu->bus.board, address & M68K_ADDRESS_MASK, size);
}

static void write_watched(M68k *cpu, const Bank *bank, uint32_t address, uint32_t size,
                          Origin origin) {
    Machine *machine = cpu->machine;
    const uint32_t offset = bank->start + (uint16_t)address;
    memory_wrote(bank->memory, offset, size, origin);
    if (machine->keep_origins && cpu->bus.stored) cpu->bus.stored(cpu->bus.board, address, size);
    if (!probe_wants(machine->probe, EVENT_STORE)) return;
    const StoreEvent store = {m68k_author(cpu), bank->memory->name, offset, size};
    probe_report(machine->probe, &(Event){EVENT_STORE, .store = store});
}

static void write_part(M68k *cpu, uint32_t address, uint32_t size, uint32_t value, Origin carried) {
    const Bank *bank = bank_at(cpu, address);
    const Origin origin = carried || !cpu->is_watched ? carried : m68k_author(cpu);
    address &= M68K_ADDRESS_MASK;
    if (!bank->is_writable) {
        cpu->bus.write(cpu->bus.board, address, size, size == 1 ? value & 0xff : value & 0xffff,
                       origin);
        return;
    }
    uint8_t *bytes = bank->memory->bytes + bank->start;
    store_sized(bytes + (uint16_t)address, size, value);
    if (cpu->is_watched) {
        write_watched(cpu, bank, address, size, origin);
    } else {
        memory_mark(bank->memory, bank->start, M68K_BANK_BYTES);
        cpu->writable[address >> 16] = bytes;
    }
}

void m68k_write_slowly(M68k *cpu, uint32_t address, uint32_t size, uint32_t value) {
    if (size < 4) {
        write_part(cpu, address, size, value, cpu->carried[0]);
        return;
    }
    const Op *op = cpu->current;
    const bool low_first = op && op->action == DO_MOVE && op->target_mode == MODE_PRE;
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t half = i ^ low_first;
        write_part(cpu, address + 2 * half, 2, half ? value : value >> 16, cpu->carried[half]);
    }
}
