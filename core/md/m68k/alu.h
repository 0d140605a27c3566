// The 68000's arithmetic. Each function is inlined with a constant action and size where that pays.
//
// Values are moved to the top of 32 bits, so that one carry and one sign bit serve every size.
#pragma once

#include "md/m68k/chip.h"

ALWAYS_INLINE uint32_t size_mask(uint32_t size) {
    return ~0U >> (32 - 8 * size);
}

ALWAYS_INLINE bool holds(const Flags *flags, M68kCondition condition) {
    bool is_met = true;
    switch (condition & ~1U) {
    case IF_HI: is_met = !flags->c & (flags->not_zero != 0); break;
    case IF_CC: is_met = !flags->c; break;
    case IF_NE: is_met = flags->not_zero; break;
    case IF_VC: is_met = (int32_t)flags->v >= 0; break;
    case IF_PL: is_met = (int32_t)flags->n >= 0; break;
    case IF_GE: is_met = (int32_t)(flags->n ^ flags->v) >= 0; break;
    case IF_GT: is_met = ((int32_t)(flags->n ^ flags->v) >= 0) & (flags->not_zero != 0); break;
    default: break;
    }
    return is_met ^ (condition & 1);
}

ALWAYS_INLINE uint32_t logic(Flags *flags, uint32_t size, uint32_t result) {
    flags->n = flags->not_zero = result << (32 - 8 * size);
    flags->v = flags->c = 0;
    return result;
}

ALWAYS_INLINE uint32_t add(Flags *flags, uint32_t size, uint32_t a, uint32_t b) {
    const uint32_t top_a = a << (32 - 8 * size), top_b = b << (32 - 8 * size), sum = top_a + top_b;
    flags->n = flags->not_zero = sum;
    flags->v = (top_a ^ sum) & (top_b ^ sum);
    flags->x = flags->c = sum < top_a;
    return a + b;
}

ALWAYS_INLINE uint32_t subtract(Flags *flags, uint32_t size, uint32_t a, uint32_t b, bool sets_x) {
    const uint32_t top_a = a << (32 - 8 * size), top_b = b << (32 - 8 * size);
    flags->n = flags->not_zero = top_a - top_b;
    flags->v = (top_a ^ top_b) & (top_a ^ (top_a - top_b));
    flags->c = top_a < top_b;
    if (sets_x) flags->x = top_a < top_b;
    return a - b;
}

// The flags of the instructions that chain through X, which only ever clear Z.
ALWAYS_INLINE uint32_t chain(Flags *flags, uint32_t size, uint32_t result, uint32_t v, bool carry) {
    flags->n = result << (32 - 8 * size);
    flags->not_zero |= flags->n;
    flags->v = v << (32 - 8 * size);
    flags->x = flags->c = carry;
    return result;
}

ALWAYS_INLINE uint32_t add_extended(Flags *flags, uint32_t size, uint32_t a, uint32_t b) {
    const uint64_t sum = (uint64_t)(a & size_mask(size)) + (b & size_mask(size)) + flags->x;
    return chain(flags, size, sum, (a ^ sum) & (b ^ sum), sum >> 8 * size);
}

ALWAYS_INLINE uint32_t subtract_extended(Flags *flags, uint32_t size, uint32_t a, uint32_t b) {
    const uint64_t rest = (uint64_t)(a & size_mask(size)) - (b & size_mask(size)) - flags->x;
    return chain(flags, size, rest, (a ^ b) & (a ^ rest), rest >> 8 * size);
}

static inline uint32_t add_decimal(Flags *flags, uint8_t a, uint8_t b) {
    const uint32_t sum = a + b + flags->x;
    const uint32_t result =
        sum + ((a & 15) + (b & 15) + flags->x > 9 ? 6 : 0) + (sum > 0x99 ? 0x60 : 0);
    return chain(flags, 1, result, ~sum & result, sum > 0x99);
}

static inline uint32_t subtract_decimal(Flags *flags, uint8_t a, uint8_t b) {
    const int32_t x = (int32_t)flags->x, rest = a - b - x;
    const int32_t adjusted = rest - ((a & 15) - (b & 15) - x < 0 ? 6 : 0);
    const uint32_t result = adjusted - (rest < 0 ? 0x60 : 0);
    return chain(flags, 1, result, rest & ~result, adjusted < 0);
}

// The low `bits` bits of `value`, rotated left by 0 to `bits`.
ALWAYS_INLINE uint64_t rotated(uint64_t value, uint32_t bits, uint32_t count) {
    return value << count | value >> (bits - count);
}

ALWAYS_INLINE uint32_t shift(Flags *flags, M68kAction action, uint32_t size, uint32_t operand,
                             uint32_t count) {
    const uint32_t bits = 8 * size;
    const uint64_t value = operand & size_mask(size);
    const int64_t signed_value = sign_extend(operand, bits);
    const bool through_x = action == DO_ROXL || action == DO_ROXR;
    if (UNLIKELY(!count) && !through_x) return logic(flags, size, operand);
    uint64_t result, carry;
    if (action == DO_ASL || action == DO_LSL) {
        result = value << count;
        carry = result >> bits;
    } else if (action == DO_ASR || action == DO_LSR) {
        carry = (action == DO_ASR ? signed_value : (int64_t)value) >> (count - 1);
        result = (int64_t)carry >> 1;
    } else if (through_x) {
        const uint32_t turn = count % (bits + 1);
        result = rotated(value | (uint64_t)flags->x << bits, bits + 1,
                         action == DO_ROXL ? turn : bits + 1 - turn);
        carry = result >> bits;
    } else {
        result = rotated(value, bits, (action == DO_ROL ? count : -count) & (bits - 1));
        carry = action == DO_ROL ? result : result >> (bits - 1);
    }
    logic(flags, size, result);
    flags->c = carry & 1;
    if (action != DO_ROL && action != DO_ROR) flags->x = carry & 1;
    if (action == DO_ASL)
        flags->v = (uint32_t)((int64_t)sign_extend(result, bits) >> count != signed_value) << 31;
    return result;
}

ALWAYS_INLINE uint32_t change_bit(Flags *flags, M68kAction action, uint32_t size, uint32_t value,
                                  uint32_t number, int32_t *left) {
    const uint32_t bit = 1U << (number & (8 * size - 1));
    flags->not_zero = value & bit;
    if (action != DO_BTST && bit > 0xffff) *left -= 2;
    return action == DO_BCHG ? value ^ bit : action == DO_BCLR ? value & ~bit : value | bit;
}

ALWAYS_INLINE bool writes_target(M68kAction action) {
    return action != DO_CMP && action != DO_CMPA && action != DO_TST && action != DO_BTST;
}

// The size of what is written, which may be more than was read.
ALWAYS_INLINE uint32_t result_size(M68kAction action, uint32_t size) {
    const bool is_whole = (action >= DO_MOVEA && action <= DO_CMPA) || action == DO_SWAP ||
                          action == DO_MULU || action == DO_MULS;
    return is_whole ? 4 : size;
}

// The target's new value, with any bits above its size. Cycles that depend on the data are taken
// from `left`.
ALWAYS_INLINE uint32_t m68k_calculate(M68k *cpu, const Op *op, M68kAction action, uint32_t size,
                                      uint32_t target, uint32_t source, int32_t *left) {
    Flags *flags = &cpu->state.flags;
    const uint32_t extended = sign_extend(source, 8 * size);
    switch (action) {
    case DO_MOVE: return logic(flags, size, source);
    case DO_ADD: return add(flags, size, target, source);
    case DO_SUB: return subtract(flags, size, target, source, true);
    case DO_AND: return logic(flags, size, target & source);
    case DO_OR: return logic(flags, size, target | source);
    case DO_EOR: return logic(flags, size, target ^ source);
    case DO_CMP: return subtract(flags, size, target, source, false);
    case DO_MOVEA: return extended;
    case DO_ADDA: return target + extended;
    case DO_SUBA: return target - extended;
    case DO_CMPA: return subtract(flags, 4, target, extended, false);
    case DO_CLR: return logic(flags, size, 0);
    case DO_NEG: return subtract(flags, size, 0, target, true);
    case DO_NOT: return logic(flags, size, ~target);
    case DO_TST: return logic(flags, size, target);
    case DO_EXT: return logic(flags, size, sign_extend(target, 4 * size));
    case DO_SWAP: return logic(flags, 4, target << 16 | target >> 16);
    case DO_BTST:
    case DO_BCHG:
    case DO_BCLR:
    case DO_BSET: return change_bit(flags, action, size, target, source, left);
    case DO_MULU:
        *left -= 2 * __builtin_popcount(source & 0xffff);
        return logic(flags, 4, (target & 0xffff) * (source & 0xffff));
    case DO_MULS:
        *left -= 2 * __builtin_popcount((source ^ source << 1) & 0xffff);
        return logic(flags, 4, (int16_t)target * (int16_t)source);
    case DO_ADDX: return add_extended(flags, size, target, source);
    case DO_SUBX: return subtract_extended(flags, size, target, source);
    case DO_NEGX: return subtract_extended(flags, size, 0, target);
    case DO_ABCD: return add_decimal(flags, target, source);
    case DO_SBCD: return subtract_decimal(flags, target, source);
    case DO_NBCD: return subtract_decimal(flags, 0, target);
    case DO_SCC:
        if (!holds(flags, op->condition)) return 0;
        if (op->target_mode == MODE_D) *left -= 2;
        return 0xff;
    case DO_TAS: return logic(flags, 1, target) | 0x80;
    case DO_FROM_SR: return m68k_status(cpu);
    default:
        *left -= 2 * (int32_t)(source & 63);
        return shift(flags, action, size, target, source & 63);
    }
}
