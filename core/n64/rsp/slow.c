// What the inner loop leaves out: rare instructions, and anything that calls beyond the RSP.
#include "n64/rsp/chip.h"

enum { QUANTISED = 0xfff0, ODD_BIT = 32 };

static int64_t accumulator_lane(const Accumulator *acc, uint32_t n) {
    return (int64_t)(n < 4 ? acc->high.first : acc->high.last)[n % 4] * 0x10000 |
           (uint16_t)acc->low[n];
}

static int64_t mpeg_lane(const RspInstruction *in, int64_t acc, int64_t s, int64_t t) {
    if (in->mnemonic == RSP_VMULQ) return (s * t + (s * t < 0 ? 31 : 0)) * 0x10000;
    if (in->mnemonic != RSP_VMACQ)
        return (acc < 0) == (in->mnemonic == RSP_VRNDN) ? acc + t * (in->rd % 2 ? 0x10000 : 1)
                                                        : acc;
    const int64_t high = acc >> 16;
    if (high & ODD_BIT) return acc;
    return acc + (high < 0 ? ODD_BIT : high >= ODD_BIT ? -ODD_BIT : 0) * 0x10000;
}

static void do_mpeg_operation(RspState *state, const RspInstruction *in) {
    Accumulator *acc = &state->acc;
    for (uint32_t n = 0; n < RSP_LANES; n++) {
        const int64_t value = mpeg_lane(in, accumulator_lane(acc, n), state->v[in->rd][n],
                                        state->v[in->rt][rsp_chosen_lane(in->element, n)]);
        (*(n < 4 ? &acc->high.first : &acc->high.last))[n % 4] = (int32_t)(value >> 16);
        acc->low[n] = (int16_t)value;
    }
    const bool rounds = in->mnemonic == RSP_VRNDP || in->mnemonic == RSP_VRNDN;
    state->v[in->sa] =
        rounds ? signed_result(*acc) : wide_clamp(wide_shift(acc->high, 1)) & splat_i16(QUANTISED);
}

static void do_move(Rsp *rsp, const RspOp *op, const RspInstruction *in) {
    RspState *state = &rsp->state;
    uint32_t *rt = &state->r[in->rt];
    uint8_t *upper = rsp_vector_byte(&state->v[in->rd], in->element);
    uint8_t *lower = rsp_vector_byte(&state->v[in->rd], in->element + 1);
    const uint64_t cycle = state->cycles + (rsp->clock + op->cost) % COST_INSTRUCTION;
    switch (in->mnemonic) {
    case RSP_MFC0: *rt = rsp_read_control(rsp, in->rd % RSP_CONTROLS, cycle); break;
    case RSP_MTC0:
        rsp_write_control(rsp, in->rd % RSP_CONTROLS, *rt, rsp_instruction_origin(rsp, op->pc));
        break;
    case RSP_MFC2: *rt = (uint32_t)(int16_t)(*upper << 8 | *lower); break;
    default:
        *upper = *rt >> 8;
        if (in->element < 15) *lower = *rt;
    }
    state->r[0] = 0;
}

void rsp_do_slowly(Rsp *rsp, const RspOp *op) {
    const RspInstruction in = rsp_fetch(rsp->imem->bytes, op->pc);
    if (op->kind == OP_NOTE) rsp_note_instruction(rsp, op->pc, op->element);
    else if (op->kind == OP_PAST_END) rsp_ran_past_end(rsp);
    else if (op->kind == OP_CHECK || op->kind == OP_STORED) rsp_watch_transfer(rsp, op->pc, &in);
    else if (in.opcode->unit) rsp_transfer(rsp, &in);
    else if (in.opcode->group == RSP_VECTOR) do_mpeg_operation(&rsp->state, &in);
    else if (in.opcode->traits & RSP_MOVES) do_move(rsp, op, &in);
    else if (in.mnemonic == RSP_BREAK) rsp->state.status |= STATUS_HALT | STATUS_BROKE;
}
