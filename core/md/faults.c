// Turns the 68000's exceptions into errors at a line, where a console would only freeze.
#include "md/engine_layout.h"
#include "md/wiring.h"

// Whether a word is being read from the start of a frame of the current object's mappings.
static bool reads_piece_count(const Wiring *wiring, const M68kException *exception) {
    const M68k *cpu = wiring->cpu;
    if (!wiring->details->has_engine || exception->is_write || exception->is_jump) return false;
    const uint32_t table = m68k_peek(cpu, m68k_register(cpu, M68K_A0) + SLOT_MAPPINGS, 4);
    for (uint32_t frame = 0; frame < 256; frame++)
        if (table + (int16_t)m68k_peek(cpu, table + 2 * frame, 2) == exception->address)
            return true;
    return false;
}

static const char *address_advice(const Wiring *wiring, const M68kException *exception) {
    if (exception->is_jump)
        return "Code lies at even addresses: put `even` after an odd number of bytes, and check "
               "the jump table's index or that pushes and pops match";
    if (!reads_piece_count(wiring, exception))
        return "Words and longs must lie at even addresses: put `even` before the data, or use .b";
    if (wiring->details->mappings_version == 1)
        return "This is the piece count of a mappings frame, which is a byte in Sonic 1's format "
               "and a word in Sonic 2's. Read it with move.b, and make the add.w and subq.w around "
               "it .b too; or put `SonicMappingsVer = 2` before the engine's include";
    return "This is the piece count of a mappings frame, which is a word in Sonic 2's format and a "
           "byte in Sonic 1's. These mappings look like Sonic 1's, so remove "
           "`SonicMappingsVer = 2`";
}

static const char *cause_of(const Wiring *wiring, const M68kException *exception) {
    switch (exception->vector) {
    case VECTOR_ZERO_DIVIDE: return "division by zero; test the divisor first";
    case VECTOR_CHK: return "chk has found the register out of range";
    case VECTOR_TRAPV: return "trapv has found an overflow";
    case VECTOR_PRIVILEGE:
        return "this instruction needs supervisor mode; keep bit 13 of sr set, as in #$2700";
    case VECTOR_TRACE: return "bit 15 of sr has turned tracing on";
    case VECTOR_ILLEGAL:
    case VECTOR_LINE_A:
    case VECTOR_LINE_F:
        return str_format(&wiring->machine->arena,
                          "illegal instruction at $%06X: the CPU has left the code; look for a "
                          "missing rts, or a jump table that is too short",
                          exception->instruction & M68K_ADDRESS_MASK)
            .chars;
    default: return "this trap has no handler";
    }
}

// Bus errors cannot happen, so where a ROM sends those is where it sends what it has no use for.
static bool goes_to_catch_all(const Wiring *wiring, M68kVector vector) {
    return m68k_peek(wiring->cpu, 4 * vector, 4) == m68k_peek(wiring->cpu, 4 * VECTOR_BUS_ERROR, 4);
}

// A whole ROM may return from its catch-all, but not to an instruction that cannot run.
static bool is_fatal(const Wiring *wiring, M68kVector vector) {
    if (!m68k_peek(wiring->cpu, 4 * vector, 4)) return true;
    if (vector == VECTOR_ADDRESS_ERROR && wiring->details->has_source) return true;
    const bool resumes = vector >= VECTOR_TRAPS || vector == VECTOR_TRACE ||
                         (vector >= VECTOR_ZERO_DIVIDE && vector <= VECTOR_TRAPV);
    return goes_to_catch_all(wiring, vector) && (wiring->details->has_engine || !resumes);
}

void md_explain_exception(void *board, const M68kException *exception) {
    const Wiring *wiring = board;
    Machine *machine = wiring->machine;
    const Origin origin = m68k_author(wiring->cpu);
    if (!machine->program) return;
    if (!is_fatal(wiring, exception->vector)) {
        if (machine->keep_origins && goes_to_catch_all(wiring, exception->vector))
            machine_note(machine, "stray-exception", origin, "%s", cause_of(wiring, exception));
        return;
    }
    if (exception->vector != VECTOR_ADDRESS_ERROR) {
        machine_fail(machine, origin, "%s", cause_of(wiring, exception));
        return;
    }
    machine_fail(machine, origin, "address error: %s the odd address $%06X. %s",
                 exception->is_jump    ? "a jump to"
                 : exception->is_write ? "a write to"
                                       : "a read from",
                 exception->address & M68K_ADDRESS_MASK, address_advice(wiring, exception));
}
