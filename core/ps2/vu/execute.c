// The inner loop: runs the operations of linked blocks.
#include "ps2/vu/chip.h"

#define VF(offset) STATE_AT(u32x4, vu, offset)
#define WORD(offset) STATE_AT(uint32_t, vu, offset)
#define ONE(offset) vu_in_all_lanes(vu, offset)

enum { INTEGER = 0xffff, CLIP = 0xffffff };

// The zero and sign flags of two results, a byte for each.
ALWAYS_INLINE uint32_t zero_and_sign(const VuConstants *k, u32x4 a, u32x4 b, u32x4 lanes) {
    const i16x8 first = narrow_to_i16(((i32x4)k->one > (i32x4)(a & k->magnitude)) & (i32x4)lanes,
                                      (i32x4)(a & lanes));
    const i16x8 second = narrow_to_i16(((i32x4)k->one > (i32x4)(b & k->magnitude)) & (i32x4)lanes,
                                       (i32x4)(b & lanes));
    return top_bits_i8(narrow_to_i8(first, second));
}

// False if the operands are out of the host's range.
ALWAYS_INLINE bool calculate(Vu *vu, const VuOp *op, VuOpKind kind) {
    const VuArithmetic job = vu_arithmetic(vu, op, kind);
    const VuAction action = job.action;
    const u32x4 a = job.a, b = job.b;
    const VuConstants *k = &vu->constants;
    const u32x4 lanes = vu_lanes(vu, op);
    const bool accumulates = action == VU_MADD || action == VU_MSUB;
    // Adding the zero turns -0 into 0.
    const u32x4 same = action == VU_ADD ? (u32x4)((f32x4)a + 0.0F) : a;
    const VuQuick first = job.is_neutral     ? vu_quick_copy(k, same, lanes)
                          : action == VU_ADD ? vu_quick_add(k, a, b, lanes, VF(op->d))
                          : action == VU_SUB ? vu_quick_add(k, a, b ^ k->sign, lanes, VF(op->d))
                                             : vu_quick_multiply(k, a, b, lanes, false, job.is_one);
    VuQuick result = first;
    if (accumulates) {
        const u32x4 term = action == VU_MSUB ? first.value ^ k->sign : first.value;
        result = vu_quick_add(k, vu->state.vf[VF_ACC], term, lanes, VF(op->d));
        result.out_of_range |= first.out_of_range;
    } else if (action == VU_MUL || job.is_neutral) {
        result.out_of_range |= is_huge(k, first.value & k->magnitude & lanes);
        result.value = SELECT(lanes, result.value, VF(op->d));
    }
    if (UNLIKELY(ANY_BIT(result.out_of_range))) return false;
    VF(op->d) = result.value;
    if (UNLIKELY((uint32_t)op->immediate & ~vu->state.flags)) {
        const uint32_t both = zero_and_sign(k, result.value, first.value, lanes);
        vu_record_flags(&vu->state, op, both & 0xff, both >> 8);
    }
    return true;
}

ALWAYS_INLINE bool store(Vu *vu, const VuOp *op, u32x4 *data, VuOpKind kind) {
    const uint32_t address = vu_address(vu, op);
    if (UNLIKELY(address >= vu->watched_from)) return false;
    const u32x4 value = vu_stored_value(vu, op, kind);
    data[address] = kind == OP_SQ_ALL ? value : SELECT(vu_lanes(vu, op), value, data[address]);
    return true;
}

// False if it is a store that is watched.
ALWAYS_INLINE bool do_brief(Vu *vu, const VuOp *op, u32x4 *data, uint32_t number) {
    // clang-format off
    switch (OP_LQ + number) {
    case OP_SQ ... OP_ISW: return store(vu, op, data, OP_LQ + number);
    case OP_LQ:     vu_write_lanes(vu, op, data[vu_address(vu, op)]); break;
    case OP_LQ_ALL: VF(op->d) = data[vu_address(vu, op)]; break;
    case OP_ILW:    WORD(op->d) = load_le16((uint8_t *)&data[vu_address(vu, op)] + op->s); break;
    case OP_IADD:   WORD(op->d) = (WORD(op->s) + WORD(op->t)) & INTEGER; break;
    case OP_ISUB:   WORD(op->d) = (WORD(op->s) - WORD(op->t)) & INTEGER; break;
    case OP_IAND:   WORD(op->d) = WORD(op->s) & WORD(op->t); break;
    case OP_IOR:    WORD(op->d) = WORD(op->s) | WORD(op->t); break;
    default:        WORD(op->d) = (WORD(op->s) + (uint32_t)op->immediate) & INTEGER; break;
    }
    // clang-format on
    return true;
}

#define EACH_BRIEF(F, m) \
    F(m, 0) F(m, 1) F(m, 2) F(m, 3) F(m, 4) F(m, 5) F(m, 6) F(m, 7) F(m, 8) F(m, 9) F(m, 10)
static_assert(BRIEF_KINDS == 11, "the inner loop has a case for each couple");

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

// Clang would keep both pointers, and reach the fields through the old one.
ALWAYS_INLINE VuOp *next_op(VuOp *op) {
    op++;
    __asm__("" : "+r"(op));
    return op;
}

VuOp *vu_run_quickly(Vu *vu, VuOp *op, uint32_t until) {
    VuState *state = &vu->state;
    u32x4 *data = (u32x4 *)vu->data->bytes;
    uint32_t cycle = state->cycles;
    op--;
    // An operation that goes on to the next one continues, and one that leaves its block breaks.
    for (;;) {
        op = next_op(op);
        // clang-format off
#define TRY(quickly) if (quickly) continue; goto hand_over
#define ARITHMETIC(kind) case kind: TRY(calculate(vu, op, kind));
#define ALONE(unused, n) case OP_LQ + (n): TRY(do_brief(vu, op, data, n));
#define COUPLE(m, n) case COUPLE_KIND(m, n): TRY(do_brief(vu, op, data, m) && do_brief(vu, ++op, data, n));
#define COUPLES(m) EACH_BRIEF(COUPLE, m)
#define SCALE float_from_bits((uint32_t)op->immediate)
#define SEEN(history) history_back(&state->history, op->s)
        switch (op->kind) {
        ARITHMETIC(OP_ADD)  ARITHMETIC(OP_ADD_ONE)  ARITHMETIC(OP_ADD_ZERO)
        ARITHMETIC(OP_SUB)  ARITHMETIC(OP_SUB_ONE)
        ARITHMETIC(OP_MUL)  ARITHMETIC(OP_MUL_ONE)  ARITHMETIC(OP_MUL_UNIT)  ARITHMETIC(OP_OPMULA)
        ARITHMETIC(OP_MADD) ARITHMETIC(OP_MADD_ONE) ARITHMETIC(OP_MADD_UNIT)
        ARITHMETIC(OP_MSUB) ARITHMETIC(OP_MSUB_ONE) ARITHMETIC(OP_OPMSUB)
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

        EACH_BRIEF(ALONE, 0)
        COUPLES(0) COUPLES(1) COUPLES(2) COUPLES(3) COUPLES(4) COUPLES(5)
        COUPLES(6) COUPLES(7) COUPLES(8) COUPLES(9) COUPLES(10)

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
        default: goto hand_over;
        }
        if (UNLIKELY(!op->immediate || cycle + op->cycle >= until)) break;
        cycle += op->cycle;
        op = (VuOp *)((uint8_t *)op + op->immediate) - 1;
    }
hand_over:
    state->cycles = cycle;
    return op;
}
