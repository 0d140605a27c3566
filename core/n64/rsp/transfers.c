// Every load and store, byte by byte, with its odd alignments. The inner loop has faster forms of
// the common ones, and comes here for the rest and for those that wrap round the end of DMEM.
#include "n64/rsp/chip.h"

typedef struct {
    uint8_t *dmem;
    uint32_t address, element, unit;
    i16x8 *registers;
    uint32_t number;
} Transfer;

static uint8_t *memory_at(const Transfer *t, uint32_t offset) {
    return &t->dmem[(t->address + offset) & RSP_ADDRESS_MASK];
}

// Offsets wrap inside 16 bytes that start at the last multiple of 8.
static uint8_t *window_at(const Transfer *t, uint32_t offset) {
    const uint32_t misalignment = t->address % 8;
    return memory_at(t, (misalignment + offset) % 16 - misalignment);
}

static uint8_t *register_byte(const Transfer *t, uint32_t index) {
    return rsp_vector_byte(&t->registers[t->number], index);
}

static uint8_t *diagonal_byte(const Transfer *t, uint32_t index) {
    return rsp_vector_byte(&t->registers[(t->number & ~7) + (t->element / 2 + index / 2) % 8],
                           index);
}

static uint16_t lane(const Transfer *t, uint32_t index) {
    return (uint16_t)t->registers[t->number][index % RSP_LANES];
}

// Where the bytes of a plain transfer start, in memory and in the register.
typedef struct {
    uint32_t offset, first, count;
} Span;

static Span span_of(const Transfer *t, RspMnemonic mnemonic) {
    const uint32_t past = t->address % 16;
    if (mnemonic == RSP_LRV || mnemonic == RSP_SRV)
        return (Span){-past, t->element + 16 - past, past};
    return (Span){0, t->element, mnemonic == RSP_LQV || mnemonic == RSP_SQV ? 16 - past : t->unit};
}

static void load_spaced(const Transfer *t, uint32_t step, uint32_t shift) {
    for (uint32_t n = 0; n < RSP_LANES; n++)
        t->registers[t->number][n] = (int16_t)(*window_at(t, step * n - t->element) << shift);
}

static void load_fourths(const Transfer *t) {
    const uint32_t e = t->element;
    const uint32_t offsets[RSP_LANES] = {e, 4 - e, 8 - e, 12 - e, 8 - e, 12 - e, -e, 4 - e};
    i16x8 lanes = {};
    for (uint32_t n = 0; n < RSP_LANES; n++) lanes[n] = (int16_t)(*window_at(t, offsets[n]) << 7);
    for (uint32_t i = e; i < MIN(e + 8, 16); i++)
        *register_byte(t, i) = *rsp_vector_byte(&lanes, i);
}

static void load_vector_bytes(const Transfer *t, RspMnemonic mnemonic) {
    const Span span = span_of(t, mnemonic);
    switch (mnemonic) {
    case RSP_LPV: load_spaced(t, 1, 8); break;
    case RSP_LUV: load_spaced(t, 1, 7); break;
    case RSP_LHV: load_spaced(t, 2, 7); break;
    case RSP_LFV: load_fourths(t); break;
    case RSP_LWV: break;
    case RSP_LTV:
        for (uint32_t i = 0; i < 16; i++)
            *diagonal_byte(t, i) =
                *window_at(t, (t->address & 8) - t->address % 8 + t->element + i);
        break;
    default:
        for (uint32_t i = 0; i < span.count && span.first + i < 16; i++)
            *register_byte(t, span.first + i) = *memory_at(t, span.offset + i);
    }
}

static void store_fourths(const Transfer *t) {
    static const int8_t first_lanes[16] = {0, 6, -1, -1, 1, 7, -1, -1, 4, -1, -1, 3, 5, -1, -1, 0};
    const int first = (int)first_lanes[t->element];
    for (int i = 0; i < 4; i++)
        *window_at(t, 4 * i) = first < 0 ? 0 : lane(t, (first & 4) + (first + i) % 4) >> 7;
}

static void store_vector_bytes(const Transfer *t, RspMnemonic mnemonic) {
    const Span span = span_of(t, mnemonic);
    const uint32_t e = t->element;
    switch (mnemonic) {
    case RSP_SPV:
    case RSP_SUV:
        for (uint32_t i = 0; i < 8; i++)
            *memory_at(t, i) =
                lane(t, e + i) >> (((e + i) % 16 < 8) == (mnemonic == RSP_SPV) ? 8 : 7);
        break;
    case RSP_SHV:
        for (uint32_t i = 0; i < 16; i += 2)
            *window_at(t, i) = *register_byte(t, e + i) << 1 | *register_byte(t, e + i + 1) >> 7;
        break;
    case RSP_SFV: store_fourths(t); break;
    case RSP_SWV:
        for (uint32_t i = 0; i < 16; i++) *window_at(t, i) = *register_byte(t, e + i);
        break;
    case RSP_STV:
        for (uint32_t i = 0; i < 16; i++) *window_at(t, i) = *diagonal_byte(t, i);
        break;
    default:
        for (uint32_t i = 0; i < span.count; i++)
            *memory_at(t, span.offset + i) = *register_byte(t, span.first + i);
    }
}

static void transfer_scalar(const Transfer *t, const RspInstruction *in, uint32_t *r) {
    if (in->opcode->traits & RSP_STORES) {
        for (uint32_t i = 0; i < t->unit; i++)
            *memory_at(t, i) = r[in->rt] >> 8 * (t->unit - 1 - i);
        return;
    }
    uint32_t value = 0;
    for (uint32_t i = 0; i < t->unit; i++) value = value << 8 | *memory_at(t, i);
    if (in->mnemonic == RSP_LB || in->mnemonic == RSP_LH) value = sign_extend(value, 8 * t->unit);
    if (in->rt) r[in->rt] = value;
}

static Transfer transfer_of(Rsp *rsp, const RspInstruction *in) {
    return (Transfer){rsp->dmem->bytes, rsp->state.r[in->rs] + (uint32_t)in->immediate,
                      in->element,      in->opcode->unit,
                      rsp->state.v,     in->rt};
}

void rsp_transfer(Rsp *rsp, const RspInstruction *instruction) {
    const Transfer t = transfer_of(rsp, instruction);
    if (instruction->opcode->group == RSP_LWC2) load_vector_bytes(&t, instruction->mnemonic);
    else if (instruction->opcode->group == RSP_SWC2) store_vector_bytes(&t, instruction->mnemonic);
    else transfer_scalar(&t, instruction, rsp->state.r);
}

RspRange rsp_transfer_range(Rsp *rsp, const RspInstruction *instruction) {
    const Transfer t = transfer_of(rsp, instruction);
    const RspOpcode *opcode = instruction->opcode;
    Span span = span_of(&t, instruction->mnemonic);
    if (opcode->group != RSP_PRIMARY && opcode->number >= rsp_opcodes[RSP_LHV].number)
        span.offset = -(t.address % 8);
    return (RspRange){(t.address + span.offset) & RSP_ADDRESS_MASK, span.count};
}
