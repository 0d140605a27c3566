// The RSP's divider: about 2^31 / x or 2^31 / sqrt(x), from tables of 512 entries.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { RSP_DIVIDER_ENTRIES = 512 };

// An entry of a table, which leaves out a leading 1.
static inline uint32_t rsp_reciprocal_entry(uint32_t index) {
    return index ? (uint32_t)(((1ULL << 34) / (512 + index) + 1) >> 8) & 0xffff : 0xffff;
}

static inline uint32_t rsp_root_entry(uint32_t index) {
    const uint64_t square = ((1ULL << 44) - 1) / ((512 + index) >> (index & 1));
    return (uint32_t)__builtin_sqrt((double)square) >> 1 & 0xffff;
}

// A reciprocal needs no `table`, but is faster with one.
static inline int32_t rsp_divide(int32_t x, bool is_root, const uint16_t *table) {
    if (x == 0) return INT32_MAX;
    if (x == INT16_MIN) return -0x10000;
    const uint32_t magnitude = (uint32_t)(x > 0 ? x : x > INT16_MIN ? -x : ~x);
    const int top = 31 - __builtin_clz(magnitude);
    uint32_t index = (uint32_t)((uint64_t)magnitude << 9 >> top) & 511;
    if (is_root) index = (index & 510) | (~top & 1);
    const uint32_t entry = table ? table[index] : rsp_reciprocal_entry(index);
    const int32_t result = (int32_t)((0x10000 + entry) << 14 >> (top >> is_root));
    return x < 0 ? ~result : result;
}

// The 32-bit result of vrcp, or of vrcpl for a wide input.
static inline int32_t rsp_reciprocal(int32_t x) {
    return rsp_divide(x, false, nullptr);
}
