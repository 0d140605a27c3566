// The RSP's divider: about 2^31 / x, from a table of 512 entries.
#pragma once

#include <stdint.h>

// An entry of the table, which leaves out a leading 1.
static inline uint32_t rsp_reciprocal_entry(uint32_t index) {
    return index ? (uint32_t)(((1ULL << 34) / (512 + index) + 1) >> 8) & 0xffff : 0xffff;
}

// The 32-bit result of vrcp, or of vrcpl for a wide input.
static inline int32_t rsp_reciprocal(int32_t x) {
    if (x == 0) return INT32_MAX;
    if (x == INT16_MIN) return -0x10000;
    const uint32_t magnitude = (uint32_t)(x > 0 ? x : x > INT16_MIN ? -x : ~x);
    const int top = 31 - __builtin_clz(magnitude);
    const uint32_t index = (uint32_t)((uint64_t)magnitude << 9 >> top) & 511;
    const int32_t result = (int32_t)((0x10000 + rsp_reciprocal_entry(index)) << 14 >> top);
    return x < 0 ? ~result : result;
}
