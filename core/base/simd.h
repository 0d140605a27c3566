// 128-bit vectors for WebAssembly and for native builds.
//
// C's own operators work lane by lane, a comparison gives all ones or zero in each lane, and
// SHUFFLE picks lanes by constant indices. What C cannot say is a row below, which gives the
// operation for WebAssembly, for SSE4.1, and as its meaning for lane i.
#pragma once

#include "base/bits.h"

typedef int8_t i8x16 __attribute__((vector_size(16)));
typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef int16_t i16x8 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));
typedef float f32x4 __attribute__((vector_size(16)));
typedef double f64x2 __attribute__((vector_size(16)));

#define SHUFFLE __builtin_shufflevector
#define CONVERT __builtin_convertvector
// Bits of `yes` where `mask` has ones, and of `no` elsewhere.
#define SELECT(mask, yes, no) ((typeof(yes))select_bits((u32x4)(mask), (u32x4)(yes), (u32x4)(no)))

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef v128_t HostVector;
#define SIMD_BODY(Out, wasm, sse, lane) return (Out)(wasm)
#elif defined(__SSE4_1__)
#include <smmintrin.h>
typedef __m128i HostVector;
#define SIMD_BODY(Out, wasm, sse, lane) return (Out)(sse)
#else
typedef u32x4 HostVector;
#define SIMD_BODY(Out, wasm, sse, lane)                                                          \
    Out out;                                                                                     \
    for (int i = 0; i < (int)(sizeof out / sizeof out[0]); i++) out[i] = (typeof(out[0]))(lane); \
    return out
#endif

// In a row, `a` and `b` are the operands, and `x` and `y` are the same in the host's type.
#define SIMD_UNARY(Out, name, In, wasm, sse, lane)           \
    ALWAYS_INLINE Out name(In a) {                           \
        [[maybe_unused]] const HostVector x = (HostVector)a; \
        SIMD_BODY(Out, wasm, sse, lane);                     \
    }
#define SIMD_BINARY(Out, name, In, wasm, sse, lane)                             \
    ALWAYS_INLINE Out name(In a, In b) {                                        \
        [[maybe_unused]] const HostVector x = (HostVector)a, y = (HostVector)b; \
        SIMD_BODY(Out, wasm, sse, lane);                                        \
    }

// clang-format off
SIMD_BINARY(u8x16, max_u8, u8x16, wasm_u8x16_max(x, y), _mm_max_epu8(x, y), MAX(a[i], b[i]))
SIMD_BINARY(i16x8, min_i16, i16x8, wasm_i16x8_min(x, y), _mm_min_epi16(x, y), MIN(a[i], b[i]))
SIMD_BINARY(i16x8, max_i16, i16x8, wasm_i16x8_max(x, y), _mm_max_epi16(x, y), MAX(a[i], b[i]))
SIMD_BINARY(i32x4, min_i32, i32x4, wasm_i32x4_min(x, y), _mm_min_epi32(x, y), MIN(a[i], b[i]))
SIMD_BINARY(i32x4, max_i32, i32x4, wasm_i32x4_max(x, y), _mm_max_epi32(x, y), MAX(a[i], b[i]))
SIMD_BINARY(u32x4, min_u32, u32x4, wasm_u32x4_min(x, y), _mm_min_epu32(x, y), MIN(a[i], b[i]))
SIMD_BINARY(u32x4, max_u32, u32x4, wasm_u32x4_max(x, y), _mm_max_epu32(x, y), MAX(a[i], b[i]))

SIMD_BINARY(u8x16, add_saturate_u8, u8x16, wasm_u8x16_add_sat(x, y), _mm_adds_epu8(x, y), MIN(a[i] + b[i], 255))
SIMD_BINARY(i16x8, add_saturate_i16, i16x8, wasm_i16x8_add_sat(x, y), _mm_adds_epi16(x, y), clamp(a[i] + b[i], INT16_MIN, INT16_MAX))
SIMD_BINARY(i16x8, sub_saturate_i16, i16x8, wasm_i16x8_sub_sat(x, y), _mm_subs_epi16(x, y), clamp(a[i] - b[i], INT16_MIN, INT16_MAX))
SIMD_BINARY(u16x8, sub_saturate_u16, u16x8, wasm_u16x8_sub_sat(x, y), _mm_subs_epu16(x, y), MAX(a[i] - b[i], 0))

// The lanes of a, then those of b, saturated to half their width.
SIMD_BINARY(u8x16, narrow_to_u8, i16x8, wasm_u8x16_narrow_i16x8(x, y), _mm_packus_epi16(x, y), clamp((i < 8 ? a : b)[i % 8], 0, 255))
SIMD_BINARY(i8x16, narrow_to_i8, i16x8, wasm_i8x16_narrow_i16x8(x, y), _mm_packs_epi16(x, y), clamp((i < 8 ? a : b)[i % 8], -128, 127))
SIMD_BINARY(i16x8, narrow_to_i16, i32x4, wasm_i16x8_narrow_i32x4(x, y), _mm_packs_epi32(x, y), clamp((i < 4 ? a : b)[i % 4], INT16_MIN, INT16_MAX))
SIMD_BINARY(u16x8, narrow_to_u16, i32x4, wasm_u16x8_narrow_i32x4(x, y), _mm_packus_epi32(x, y), clamp((i < 4 ? a : b)[i % 4], 0, UINT16_MAX))

SIMD_UNARY(u16x8, widen_low_u8, u8x16, wasm_u16x8_extend_low_u8x16(x), _mm_cvtepu8_epi16(x), a[i])
SIMD_UNARY(i32x4, widen_low_i16, i16x8, wasm_i32x4_extend_low_i16x8(x), _mm_cvtepi16_epi32(x), a[i])
SIMD_UNARY(i32x4, widen_high_i16, i16x8, wasm_i32x4_extend_high_i16x8(x), _mm_cvtepi16_epi32(_mm_srli_si128(x, 8)), a[i + 4])
SIMD_UNARY(u32x4, widen_low_u16, u16x8, wasm_u32x4_extend_low_u16x8(x), _mm_cvtepu16_epi32(x), a[i])
SIMD_UNARY(u32x4, widen_high_u16, u16x8, wasm_u32x4_extend_high_u16x8(x), _mm_unpackhi_epi16(x, _mm_setzero_si128()), a[i + 4])

// The sum of each pair of neighbouring products.
SIMD_BINARY(i32x4, dot_i16, i16x8, wasm_i32x4_dot_i16x8(x, y), _mm_madd_epi16(x, y), (int64_t)a[2 * i] * b[2 * i] + (int64_t)a[2 * i + 1] * b[2 * i + 1])
// A rounded product of 1.15 fractions. The hosts differ when both are -32768, so avoid that.
SIMD_BINARY(i16x8, mul_q15, i16x8, wasm_i16x8_q15mulr_sat(x, y), _mm_mulhrs_epi16(x, y), (a[i] * b[i] + 0x4000) >> 15)
// The bytes of a that b names. An index is 0 to 15, or 128 and up for a zero.
SIMD_BINARY(u8x16, pick_bytes, u8x16, wasm_i8x16_swizzle(x, y), _mm_shuffle_epi8(x, y), b[i] < 16 ? a[b[i]] : 0)

SIMD_UNARY(f64x2, widen_low_f32, f32x4, wasm_f64x2_promote_low_f32x4(x), _mm_cvtps_pd((__m128)x), a[i])
SIMD_UNARY(f64x2, widen_high_f32, f32x4, wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(x, x, 1, 1)), _mm_cvtps_pd(_mm_movehl_ps((__m128)x, (__m128)x)), a[i + 2])
SIMD_UNARY(f64x2, widen_low_to_f64, i32x4, wasm_f64x2_convert_low_i32x4(x), _mm_cvtepi32_pd(x), a[i])
SIMD_BINARY(f32x4, narrow_to_f32, f64x2, wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(x), wasm_f32x4_demote_f64x2_zero(y), 0, 2), _mm_movelh_ps(_mm_cvtpd_ps((__m128d)x), _mm_cvtpd_ps((__m128d)y)), (i < 2 ? a : b)[i % 2])
// clang-format on

ALWAYS_INLINE u32x4 select_bits(u32x4 mask, u32x4 yes, u32x4 no) {
    return (yes & mask) | (no & ~mask);
}

// Bit i is the top bit of byte i.
ALWAYS_INLINE uint32_t top_bits_i8(i8x16 a) {
#if defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)a);
#elif defined(__SSE4_1__)
    return (uint32_t)_mm_movemask_epi8((__m128i)a);
#else
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++) bits |= (uint32_t)(a[i] < 0) << i;
    return bits;
#endif
}

#define ANY_BIT(vector) any_bit((u64x2)(vector))
ALWAYS_INLINE bool any_bit(u64x2 a) {
#if defined(__wasm_simd128__)
    return wasm_v128_any_true((v128_t)a);
#elif defined(__SSE4_1__)
    return !_mm_testz_si128((__m128i)a, (__m128i)a);
#else
    return (a[0] | a[1]) != 0;
#endif
}

// Neither needs alignment.
#define LOAD_VECTOR(Type, at) ((Type)load_vector(at))
#define STORE_VECTOR(at, vector) store_vector(at, (u8x16)(vector))

ALWAYS_INLINE u8x16 load_vector(const void *at) {
    u8x16 vector;
    memcpy(&vector, at, sizeof vector);
    return vector;
}

// The size is a multiple of 16. Emscripten's memcmp takes a word at a time.
static inline bool same_vectors(const void *a, const void *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(u8x16))
        if (ANY_BIT(load_vector((const uint8_t *)a + at) ^ load_vector((const uint8_t *)b + at)))
            return false;
    return true;
}

ALWAYS_INLINE void store_vector(void *at, u8x16 vector) {
    memcpy(at, &vector, sizeof vector);
}

ALWAYS_INLINE i16x8 splat_i16(int value) {
    return (i16x8){} + (int16_t)value;
}

ALWAYS_INLINE i32x4 splat_i32(int32_t value) {
    return (i32x4){value, value, value, value};
}

ALWAYS_INLINE f32x4 splat_f32(float value) {
    return (f32x4){value, value, value, value};
}
