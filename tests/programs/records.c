// Layout as GCC gives it for MIPS, in the byte order of the target.
#include <assert.h>
#include <stddef.h>
#include <string.h>

#define IS_BIG (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef struct {
    char c;
    long long wide;
    short list[3];
} Mixed;
typedef struct {
    unsigned a : 4, b : 12;
    int c : 5, : 0;
    long long d : 40;
    _Bool e : 1;
} Bits;
typedef struct __attribute__((packed)) {
    char c;
    int i;
    unsigned across : 31, next : 30;
} Packed;
typedef struct {
    int kind;
    union {
        int whole;
        struct {
            short first, second;
        };
    };
} Nested;

#pragma pack(push, 2)
typedef struct {
    char c;
    int i;
} Tight;
typedef struct __attribute__((packed)) {
    int a : 17;
} BothWays;
#pragma pack(pop)

static Mixed changed(Mixed copy, int by) {
    copy.list[2] += by;
    return copy;
}

int main(void) {
    static_assert(sizeof(Mixed) == 24 && offsetof(Mixed, list[1]) == 18 && _Alignof(double) == 8,
                  "");
    static_assert(sizeof(Bits) == 16 && sizeof(Packed) == 13 && sizeof(Tight) == 6, "");

    static_assert(sizeof(BothWays) == 4, "");
    static_assert(sizeof(struct {
                      int a;
                      long long b : 16 __attribute__((aligned(2)));
                  }) == 8,
                  "");

    static Bits fixed = {1, 0x234, -3, -5, 2};
    Bits bits = {1, 0x234, -3, -5, 2};
    assert(!memcmp(&fixed, IS_BIG ? "\x12\x34\xe8" : "\x41\x23\x1d", 3) &&
           !memcmp(&fixed, &bits, 3));
    assert(bits.c == -3 && bits.d == -5 && bits.e == 1 && bits.a - 2 < 0);
    assert((bits.a += 15) == 0 && bits.b++ == 0x234 && (bits.c += 20) == -15 && bits.b == 0x235);

    Packed packed = {1, 2, 0x7ffffffe, 3};
    packed.next--;
    assert(packed.i == 2 && packed.across == 0x7ffffffe && packed.next == 2);

    Nested nested = {.whole = 0x10002};
    assert(nested.first == (IS_BIG ? 1 : 2));
    const union {
        float f;
        unsigned char bytes[4];
    } one = {1};
    assert(one.bytes[IS_BIG ? 0 : 3] == 0x3f);

    Mixed a = {1, 2, {3, 4, 5}}, b, c;
    b = c = changed(changed(a, 1), 10);
    assert(a.list[2] == 5 && b.list[2] == 16 && (a.c ? c : a).list[2] == 16 &&
           changed(a, 2).list[2] == 7);

    typedef struct {
        int x, y;
    } Point;
    Point point = {1, 2};
    point = (Point){point.y, point.x};
    assert(point.x == 2 && point.y == 1);
    point = (Point){.y = 9};
    assert(point.x == 0 && point.y == 9);

    _Alignas(64) char aligned[3];
    assert((size_t)aligned % 64 == 0);
}
