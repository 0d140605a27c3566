// Bit fields, and loads and stores in either byte order. The host is little-endian.
#pragma once

#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))

// A fuzzer makes many endless loops, and must not wait for each.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define BUDGET(work) ((work) / 128)
#else
#define BUDGET(work) (work)
#endif

// The `width` bits (1 to 32) of `word` from bit `low` up.
static inline uint32_t bit_field(uint64_t word, unsigned low, unsigned width) {
    return (uint32_t)(word >> low & ((1ULL << width) - 1));
}

static inline int32_t sign_extend(uint32_t value, unsigned width) {
    return (int32_t)(value << (32 - width)) >> (32 - width);
}

static inline int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return MAX(low, MIN(value, high));
}

// Defines load_le16, load_be16, store_le16 and store_be16, and the same for 32 and 64 bits.
#define BYTE_ORDER_ACCESS(bits)                                         \
    static inline uint##bits##_t load_le##bits(const void *at) {        \
        uint##bits##_t value;                                           \
        memcpy(&value, at, sizeof value);                               \
        return value;                                                   \
    }                                                                   \
    static inline uint##bits##_t load_be##bits(const void *at) {        \
        return __builtin_bswap##bits(load_le##bits(at));                \
    }                                                                   \
    static inline void store_le##bits(void *at, uint##bits##_t value) { \
        memcpy(at, &value, sizeof value);                               \
    }                                                                   \
    static inline void store_be##bits(void *at, uint##bits##_t value) { \
        store_le##bits(at, __builtin_bswap##bits(value));               \
    }
BYTE_ORDER_ACCESS(16)
BYTE_ORDER_ACCESS(32)
BYTE_ORDER_ACCESS(64)

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t float_to_bits(float value) {
    return load_le32(&value);
}
