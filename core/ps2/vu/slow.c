// Runs the inner loop, and does the operations that are too rare or too long to belong in it.
#include "ps2/vu/chip.h"

enum { R_BITS = 0x7fffff, FLOAT_ONE = 0x3f800000 };

static uint32_t mac_of(VuResult result, u32x4 lanes) {
    const i32x4 in_dest = (i32x4)lanes, zero = (result.value & 0x7f800000) == 0;
    return top_bits_i8(
        narrow_to_i8(narrow_to_i16(zero & in_dest, (i32x4)result.value & in_dest),
                     narrow_to_i16((i32x4)result.under & in_dest, (i32x4)result.over & in_dest)));
}

static void calculate(Vu *vu, const VuOp *op) {
    const VuArithmetic job = vu_arithmetic(vu, op, op->kind);
    const VuAction action = job.action;
    const bool subtracts = action == VU_MSUB, accumulates = subtracts || action == VU_MADD;
    const VuResult first = action == VU_ADD   ? vu_add(job.a, job.b)
                           : action == VU_SUB ? vu_add(job.a, job.b ^ vu_constants.sign)
                                              : vu_multiply(job.a, job.b);
    const VuResult result =
        accumulates ? vu_accumulate(vu->state.vf[VF_ACC], first, subtracts) : first;
    vu_write_lanes(vu, op, result.value);
    vu_record_flags(&vu->state, op, mac_of(result, vu_lanes(vu, op)),
                    mac_of(first, vu_lanes(vu, op)));
}

static void divide(Vu *vu, const VuOp *op) {
    uint32_t flags = 0, result = STATE_AT(uint32_t, vu, op->t);
    if (op->kind != OP_DIV) result = vu_square_root(result, &flags);
    if (op->kind != OP_SQRT) result = vu_divide(STATE_AT(uint32_t, vu, op->s), result, &flags);
    vu->state.next_q = result;
    vu->state.next_divide_flags = flags;
}

// FSSET's bits 6 to 9 are the sticky flags of the flag word. The other two land by themselves.
static void set_sticky_flags(VuState *state, uint32_t status) {
    state->flags &= 0xffff;
    for (uint32_t group = 0; group < 4; group++)
        state->flags |= (status >> (6 + group) & 1) << (STICKY_SHIFT + 4 * group);
    history_push(&state->flag_history, state->flags);
}

static void give_random(Vu *vu, const VuOp *op) {
    uint32_t *r = &vu->state.r;
    if (op->kind == OP_RNEXT) *r = (*r << 1 | ((*r >> 4 ^ *r >> 22) & 1)) & R_BITS;
    vu_write_lanes(vu, op, (u32x4)splat_i32((int32_t)(FLOAT_ONE | *r)));
}

static void do_slowly(Vu *vu, VuOp *op, uint32_t cycle) {
    VuState *state = &vu->state;
    const uint32_t immediate = (uint32_t)op->immediate;
    const uint8_t *source = (const uint8_t *)state + op->s;
    const VuOpKind kind =
        op->kind < OP_FIRST_COUPLE ? op->kind : OP_LQ + (op->kind - OP_FIRST_COUPLE) / BRIEF_KINDS;
    switch (kind) {
    case OP_ADD ... OP_OPMSUB: calculate(vu, op); break;
    case OP_SQ ... OP_ISW:
        vu_watched_store(vu, op, vu_address(vu, op), vu_stored_value(vu, op, kind), cycle);
        break;
    case OP_AWAIT_KICK: vu->kick_wait = vu_finish_kick(vu, cycle); break;
    case OP_DIV:
    case OP_SQRT:
    case OP_RSQRT: divide(vu, op); break;
    case OP_EFU:
        state->next_p = vu_elementary_function(immediate, LOAD_VECTOR(u32x4, source));
        break;
    case OP_RNEXT:
    case OP_RGET: give_random(vu, op); break;
    case OP_RINIT: state->r = load_le32(source) & R_BITS; break;
    case OP_RXOR: state->r ^= load_le32(source) & R_BITS; break;
    case OP_FSSET: set_sticky_flags(state, immediate); break;
    case OP_LAND_FSSET:
        state->divide_flags = (state->divide_flags & 0x30) | (immediate & 0xc00);
        break;
    case OP_XGKICK: vu_start_kick(vu, op->pc, load_le32(source) % VU_QUADWORDS, cycle); break;
    case OP_STEP: vu_report_step(vu, op, cycle); break;
    case OP_NOTE:
        vu_give_note(vu, op);
        op->kind = OP_NOTHING;
        break;
    case OP_ENTER_LOOP:
    case OP_END_TURN:
    case OP_CHECK_PROMISE: vu_follow_promise(vu, op); break;
    default: break;
    }
}

VuOp *vu_execute(Vu *vu, VuOp *op, uint32_t until) {
    for (;; op++) {
        op = vu_run_quickly(vu, op, until);
        const uint32_t cycle = vu->state.cycles + op->cycle;
        do_slowly(vu, op, cycle);
        const bool is_exit = op->kind >= OP_IBEQ && op->kind <= OP_STOP;
        if (is_exit || (op->kind == OP_AWAIT_KICK && vu->kick_wait)) {
            vu->state.cycles = cycle;
            return op;
        }
    }
}
