// Read before every C file.
#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __has_include __has_include
#define __STDC_HOSTED__ 1
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_COMPLEX__ 1
#define __STDC_NO_THREADS__ 1
#define __MICROCADE__ 1
#define __GNUC__ 4
#define __GNUC_MINOR__ 9
#define __GNUC_PATCHLEVEL__ 0
#define __mips__ 1
#define __ILP32__ 1

// A build gives the same bytes whenever it is made.
#define __DATE__ "Jan  1 2000"
#define __TIME__ "00:00:00"

#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#ifdef __MIPSEB__
#define __BYTE_ORDER__ __ORDER_BIG_ENDIAN__
#else
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#endif

#define __CHAR_BIT__ 8
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 2147483647L
#define __LONG_LONG_MAX__ 9223372036854775807LL
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 4
#define __SIZEOF_POINTER__ 4
#define __SIZEOF_LONG_LONG__ 8
#define __INT8_TYPE__ signed char
#define __UINT8_TYPE__ unsigned char
#define __INT16_TYPE__ short
#define __UINT16_TYPE__ unsigned short
#define __INT32_TYPE__ int
#define __UINT32_TYPE__ unsigned int
#define __INT64_TYPE__ long long
#define __UINT64_TYPE__ unsigned long long
#define __SIZE_TYPE__ unsigned int
#define __PTRDIFF_TYPE__ int
#define __WCHAR_TYPE__ int
#define __INTPTR_TYPE__ int
#define __UINTPTR_TYPE__ unsigned int

#define __FUNCTION__ __func__
#define __PRETTY_FUNCTION__ __func__
#define __int128_t __int128
#define __uint128_t unsigned __int128
#define __has_attribute(name) 0
#define __has_builtin(name) 0
#define _Pragma(text)

#define __builtin_expect(value, expected) ((long)(value))
#define __builtin_prefetch(...) ((void)(__VA_ARGS__))
#define __builtin_unreachable() __microcade_fail("this was marked as unreachable")
#define __builtin_trap() __microcade_fail("the program has reached __builtin_trap()")
#define __overflows(exact, result)        \
    ({                                    \
        __int128 __exact = (exact);       \
        (*(result) = __exact) != __exact; \
    })
#define __builtin_add_overflow(a, b, result) __overflows((__int128)(a) + (b), result)
#define __builtin_sub_overflow(a, b, result) __overflows((__int128)(a) - (b), result)
#define __builtin_mul_overflow(a, b, result) __overflows((__int128)(a) * (b), result)
#define __builtin_inff() (1.0f / 0.0f)
#define __builtin_inf() (1.0 / 0.0)
#define __builtin_nanf(text) (0.0f / 0.0f)
#define __builtin_nan(text) (0.0 / 0.0)

// Each unnamed argument takes a multiple of 8 bytes.
typedef char *__builtin_va_list;
#define __va_size(type) ((sizeof(type) + 7) & ~7u)
#define __builtin_va_start(list, ...) ((void)((list) = __builtin_variadic()))
#define __builtin_va_arg(list, type) \
    (*(__typeof__(type) *)(((list) += __va_size(type)) - __va_size(type)))
#define __builtin_va_copy(to, from) ((void)((to) = (from)))
#define __builtin_va_end(list) ((void)(list))
