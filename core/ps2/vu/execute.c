// The inner loop: runs the operations of linked blocks.
#include "ps2/vu/chip.h"

#define VF(offset) STATE_AT(u32x4, vu, offset)
#define WORD(offset) STATE_AT(uint32_t, vu, offset)
#define ONE(offset) opaque((u32x4)splat_i32((int32_t)WORD(offset)))

enum { INTEGER = 0xffff, CLIP = 0xffffff };

// The zero and sign flags of two results, a byte for each.
ALWAYS_INLINE uint32_t zero_and_sign(u32x4 a, u32x4 b, u32x4 lanes) {
    const i16x8 first = narrow_to_i16((a + a == 0) & (i32x4)lanes, (i32x4)(a & lanes));
    const i16x8 second = narrow_to_i16((b + b == 0) & (i32x4)lanes, (i32x4)(b & lanes));
    return top_bits_i8(narrow_to_i8(first, second));
}

ALWAYS_INLINE void calculate(Vu *vu, const VuOp *op, VuAction action, u32x4 a, u32x4 b) {
    const VuConstants *k = &vu->constants;
    const u32x4 lanes = vu_lanes(vu, op), old = VF(op->d);
    const VuQuick first = action == VU_ADD   ? vu_quick_add(k, a, b, lanes, old)
                          : action == VU_SUB ? vu_quick_add(k, a, b ^ k->sign, lanes, old)
                                             : vu_quick_multiply(k, a, b, lanes, false);
    VuQuick result = first;
    if (action == VU_MADD || action == VU_MSUB) {
        const u32x4 term = action == VU_MSUB ? first.value ^ k->sign : first.value;
        result = vu_quick_add(k, vu->state.vf[VF_ACC], term, lanes, old);
        result.out_of_range |= first.out_of_range;
    }
    if (action == VU_MUL) result.out_of_range |= is_huge(k, first.value & k->magnitude & lanes);
    if (UNLIKELY(ANY_BIT(result.out_of_range))) {
        vu_calculate_slowly(vu, op, a, b);
        return;
    }
    VF(op->d) = action == VU_MUL ? SELECT(lanes, result.value, old) : result.value;
    if ((uint32_t)op->immediate & ~vu->state.flags) {
        const uint32_t both = zero_and_sign(result.value, first.value, lanes);
        vu_record_flags(&vu->state, both & 0xff, both >> 8);
    }
}

ALWAYS_INLINE void cross(Vu *vu, const VuOp *op, VuAction action) {
    const u32x4 a = VF(op->s), b = VF(op->t);
    calculate(vu, op, action, SHUFFLE(a, a, 1, 2, 0, 3), SHUFFLE(b, b, 2, 0, 1, 3));
}

ALWAYS_INLINE void store(Vu *vu, const VuOp *op, u32x4 *data, u32x4 value, bool is_whole,
                         uint32_t cycle) {
    const uint32_t address = vu_address(vu, op);
    if (UNLIKELY(address >= vu->watched_from))
        vu_watched_store(vu, op, address, value, cycle + op->cycle);
    else data[address] = is_whole ? value : SELECT(vu_lanes(vu, op), value, data[address]);
}

ALWAYS_INLINE void clip(Vu *vu, const VuOp *op) {
    const uint32_t flags = vu_clip_flags(&vu->constants, VF(op->s), ONE(op->t));
    VuHistory *history = &vu->state.clip_history;
    history_push(history, (history_back(history, 0) << 6 | flags) & CLIP);
}

ALWAYS_INLINE void land_q(VuState *state) {
    const uint32_t flags = state->next_divide_flags;
    state->q = state->next_q;
    state->divide_flags = (state->divide_flags & 0xc00) | flags | flags << 6;
}

ALWAYS_INLINE u32x4 turned(u32x4 a) {
    return SHUFFLE(a, a, 1, 2, 3, 0);
}

VuOp *vu_execute(Vu *vu, VuOp *op, uint32_t until) {
    VuState *state = &vu->state;
    u32x4 *data = (u32x4 *)vu->data->bytes;
    uint32_t cycle = state->cycles;
    op--;
    // An operation that goes on to the next one continues, and one that leaves its block breaks.
    for (;;) {
        op++;
        // clang-format off
#define SCALE float_from_bits((uint32_t)op->immediate)
#define SEEN(history) history_back(&state->history, op->s)
        switch ((VuOpKind)op->kind) {
        case OP_ADD:      calculate(vu, op, VU_ADD, VF(op->s), VF(op->t)); continue;
        case OP_ADD_ONE:  calculate(vu, op, VU_ADD, VF(op->s), ONE(op->t)); continue;
        case OP_SUB:      calculate(vu, op, VU_SUB, VF(op->s), VF(op->t)); continue;
        case OP_SUB_ONE:  calculate(vu, op, VU_SUB, VF(op->s), ONE(op->t)); continue;
        case OP_MUL:      calculate(vu, op, VU_MUL, VF(op->s), VF(op->t)); continue;
        case OP_MUL_ONE:  calculate(vu, op, VU_MUL, VF(op->s), ONE(op->t)); continue;
        case OP_MADD:     calculate(vu, op, VU_MADD, VF(op->s), VF(op->t)); continue;
        case OP_MADD_ONE: calculate(vu, op, VU_MADD, VF(op->s), ONE(op->t)); continue;
        case OP_MSUB:     calculate(vu, op, VU_MSUB, VF(op->s), VF(op->t)); continue;
        case OP_MSUB_ONE: calculate(vu, op, VU_MSUB, VF(op->s), ONE(op->t)); continue;
        case OP_OPMULA:   cross(vu, op, VU_MUL); continue;
        case OP_OPMSUB:   cross(vu, op, VU_MSUB); continue;
        case OP_MAX:      vu_write_lanes(vu, op, vu_maximum(VF(op->s), VF(op->t))); continue;
        case OP_MAX_ONE:  vu_write_lanes(vu, op, vu_maximum(VF(op->s), ONE(op->t))); continue;
        case OP_MINI:     vu_write_lanes(vu, op, vu_minimum(VF(op->s), VF(op->t))); continue;
        case OP_MINI_ONE: vu_write_lanes(vu, op, vu_minimum(VF(op->s), ONE(op->t))); continue;
        case OP_ABS:      vu_write_lanes(vu, op, VF(op->s) & vu->constants.magnitude); continue;
        case OP_ITOF:     vu_write_lanes(vu, op, vu_to_floats(&vu->constants, VF(op->s), SCALE)); continue;
        case OP_FTOI:     vu_write_lanes(vu, op, vu_to_integers(&vu->constants, VF(op->s), SCALE)); continue;
        case OP_CLIP:     clip(vu, op); continue;

        case OP_MOVE:   vu_write_lanes(vu, op, VF(op->s)); continue;
        case OP_MR32:   vu_write_lanes(vu, op, turned(VF(op->s))); continue;
        case OP_MFIR:   vu_write_lanes(vu, op, (u32x4)splat_i32((int16_t)WORD(op->s))); continue;
        case OP_MFP:    vu_write_lanes(vu, op, ONE(op->s)); continue;
        case OP_MTIR:   WORD(op->d) = WORD(op->s) & INTEGER; continue;
        case OP_SET:    WORD(op->d) = (uint32_t)op->immediate; continue;
        case OP_LQ:     vu_write_lanes(vu, op, data[vu_address(vu, op)]); continue;
        case OP_LQ_ALL: VF(op->d) = data[vu_address(vu, op)]; continue;
        case OP_ILW:    WORD(op->d) = load_le16((uint8_t *)&data[vu_address(vu, op)] + op->s); continue;
        case OP_SQ:     store(vu, op, data, VF(op->s), false, cycle); continue;
        case OP_SQ_ALL: store(vu, op, data, VF(op->s), true, cycle); continue;
        case OP_ISW:    store(vu, op, data, ONE(op->s), false, cycle); continue;

        case OP_IADD:  WORD(op->d) = (WORD(op->s) + WORD(op->t)) & INTEGER; continue;
        case OP_ISUB:  WORD(op->d) = (WORD(op->s) - WORD(op->t)) & INTEGER; continue;
        case OP_IAND:  WORD(op->d) = WORD(op->s) & WORD(op->t); continue;
        case OP_IOR:   WORD(op->d) = WORD(op->s) | WORD(op->t); continue;
        case OP_IADDI: WORD(op->d) = (WORD(op->s) + (uint32_t)op->immediate) & INTEGER; continue;
        case OP_EQUAL: WORD(op->d) = WORD(op->s) == WORD(op->t); continue;

        case OP_READ_MAC:    WORD(op->d) = vu_mac(SEEN(flag_history)); continue;
        case OP_READ_STATUS: WORD(op->d) = vu_status(state, SEEN(flag_history)); continue;
        case OP_FCEQ:  WORD(op->d) = SEEN(clip_history) == (uint32_t)op->immediate; continue;
        case OP_FCAND: WORD(op->d) = (SEEN(clip_history) & (uint32_t)op->immediate) != 0; continue;
        case OP_FCOR:  WORD(op->d) = (SEEN(clip_history) | (uint32_t)op->immediate) == CLIP; continue;
        case OP_FCGET: WORD(op->d) = SEEN(clip_history) & 0xfff; continue;
        case OP_FCSET: history_push(&state->clip_history, (uint32_t)op->immediate); continue;
        case OP_SAVE_INTEGER: history_push(&state->old_integers, WORD(op->s)); continue;
        case OP_OLD_INTEGER:  WORD(op->d) = SEEN(old_integers); continue;
        case OP_LAND_Q: land_q(state); continue;
        case OP_LAND_P: state->p = state->next_p; continue;

        case OP_IBEQ:  if (WORD(op->s) == WORD(op->t)) break; continue;
        case OP_IBNE:  if (WORD(op->s) != WORD(op->t)) break; continue;
        case OP_IBLTZ: if ((int16_t)WORD(op->s) < 0) break; continue;
        case OP_IBGTZ: if ((int16_t)WORD(op->s) > 0) break; continue;
        case OP_IBLEZ: if ((int16_t)WORD(op->s) <= 0) break; continue;
        case OP_IBGEZ: if ((int16_t)WORD(op->s) >= 0) break; continue;
        case OP_GO:
        case OP_STOP: break;
        // clang-format on
        case OP_JR:
            // The link is for the target in `t`.
            vu->jump_target = WORD(op->s) % VU_PAIRS;
            if (vu->jump_target != op->t) op->immediate = 0;
            break;
        case OP_AWAIT_KICK:
            vu->kick_wait = vu_finish_kick(vu, cycle + op->cycle);
            if (vu->kick_wait) break;
            continue;
        default: vu_do_slowly(vu, op, cycle + op->cycle); continue;
        }
        cycle += op->cycle;
        if (UNLIKELY(!op->immediate || cycle >= until)) break;
        op = (VuOp *)((uint8_t *)op + op->immediate) - 1;
    }
    state->cycles = cycle;
    return op;
}
