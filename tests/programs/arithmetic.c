// Each case runs once on constants, which the compiler folds, and once on variables.
#include <assert.h>
#include <limits.h>
#include <stdint.h>

#define BOTH(Type, a, op, b, result)                \
    do {                                            \
        volatile Type x = a, y = b;                 \
        assert(((Type)(a)op(Type)(b)) == (result)); \
        assert((x op y) == (result));               \
        assert((x op(Type)(b)) == (result));        \
    } while (0)

#define CAST(From, value, To, result)                               \
    do {                                                            \
        volatile From x = value;                                    \
        assert((To)(From)(value) == (result) && (To)x == (result)); \
    } while (0)

static void wide(void) {
    typedef unsigned quad __attribute__((mode(TI)));
    static quad made = (quad)3 << 100 | 5;
    quad x = made, old = x++;
    __int128 negative = -7;
    assert(sizeof x == 16 && old >> 100 == 3 && (int)x == 6 && x > old && x - old == 1);
    assert(x * 4 / 2 % made == 2 && negative / 2 == -3 && negative >> 90 == -1 && negative < 0);
    assert((uint64_t)((quad)UINT64_MAX * UINT64_MAX >> 64) == UINT64_MAX - 1 && !(x ^ x) && x);
}

int main(void) {
    BOTH(int, -7, /, 2, -3);
    BOTH(int, -7, %, 4, -3);
    BOTH(int, -8, >>, 1, -4);
    BOTH(unsigned, -8, /, 4, 0x3ffffffe);
    BOTH(unsigned, 1, <, -1, 1);
    BOTH(uint8_t, 200, +, 100, 300);
    BOTH(int64_t, -(1LL << 40), /, 3, -366503875925);
    BOTH(uint64_t, UINT64_MAX, %, 10, 5);
    BOTH(uint64_t, 1ULL << 63, >=, 1, 1);
    BOTH(float, 16777216, +, 1, 16777216);
    BOTH(double, 0.1, +, 0.2, 0.30000000000000004);
    BOTH(double, 0.0 / 0.0, >=, 0, 0);
    BOTH(float, 0.0 / 0.0, !=, 0, 1);
    CAST(int, 0x1280, int8_t, -128);
    CAST(int8_t, -1, uint16_t, 0xffff);
    CAST(int, -1, uint64_t, UINT64_MAX);
    CAST(uint64_t, 0x100000000, _Bool, 1);
    CAST(uint64_t, 0x100000002, unsigned, 2);
    CAST(uint64_t, UINT64_MAX, float, 0x1p64f);
    CAST(double, -2.9, int, -2);
    CAST(double, 4e9, unsigned, 4000000000);
    CAST(float, 0.25, _Bool, 1);

    // C leaves these undefined. Here every host gives the same.
    BOTH(int, INT_MIN, /, -1, INT_MIN);
    BOTH(int, 1, <<, 33, 2);
    CAST(float, 1e30, int, INT_MAX);
    CAST(double, 0.0 / 0.0, int, 0);

    uint8_t small = 250;
    int64_t large = 1LL << 32;
    _Bool flag = 0;
    assert((small += 10) == 4 && (small *= 1.5) == 6 && small-- == 6 && --small == 4);
    assert(!(int)large && large && (int)large + 1LL == 1 && (flag += 2) == 1);
    assert(-1 > 0u && -1 < 0x7fffffffL && sizeof(4294967295) == 8 && sizeof(0xffffffff) == 4);
    assert(1 / -(double)flag == -1 && 1 / -0.0 < 0 && '\377' == -1 && 0b101 == 5);
    assert(__builtin_add_overflow(200, 100, &small) && small == 44 &&
           !__builtin_mul_overflow(-2, 3, &large));
    wide();
}
