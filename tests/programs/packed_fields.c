// Packed bit-fields that touch from one to nine bytes, checked bit by bit.
#include <assert.h>
#include <string.h>

#define IS_BIG (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define PATTERN 0xb5c3a69d17e24f8bULL
#define CUT(type, value, width) ((type)((value) << (64 - (width))) >> (64 - (width)))

// Whether the bytes are those of `value` after `skipped` bits, amid bits that are all `other`.
static int holds(const void *record, int size, int skipped, int width, unsigned long long value,
                 int other) {
    const unsigned char *bytes = record;
    for (int bit = 0; bit < 8 * size; bit++) {
        const int place = IS_BIG ? skipped + width - 1 - bit : bit - skipped;
        const int wanted = place >= 0 && place < width ? value >> place & 1 : other;
        if ((bytes[bit / 8] >> (IS_BIG ? 7 - bit % 8 : bit % 8) & 1) != wanted) return 0;
    }
    return 1;
}

#define CHECK(type, wide, skipped, width)                                                  \
    {                                                                                      \
        static struct __attribute__((packed)) {                                            \
            int : skipped;                                                                 \
            type field : width;                                                            \
        } record = {CUT(wide, PATTERN, width)};                                            \
        assert(holds(&record, sizeof record, skipped, width, PATTERN, 0));                 \
        assert(record.field == CUT(wide, PATTERN, width));                                 \
        memset(&record, 0xff, sizeof record);                                              \
        assert((record.field = CUT(wide, ~PATTERN, width)) == CUT(wide, ~PATTERN, width)); \
        assert(holds(&record, sizeof record, skipped, width, ~PATTERN, 1));                \
        assert(record.field == CUT(wide, ~PATTERN, width));                                \
        record.field ^= -1;                                                                \
        assert(holds(&record, sizeof record, skipped, width, PATTERN, 1));                 \
    }

#define BOTH_SIGNS(type, skipped, width)          \
    CHECK(signed type, long long, skipped, width) \
    CHECK(unsigned type, unsigned long long, skipped, width)

#define AT_SOME_BITS(type, width) \
    BOTH_SIGNS(type, 0, width)    \
    BOTH_SIGNS(type, 1, width) BOTH_SIGNS(type, 7, width) BOTH_SIGNS(type, 11, width)

int main(void) {
    AT_SOME_BITS(char, 5)
    AT_SOME_BITS(short, 16)
    AT_SOME_BITS(int, 17)
    AT_SOME_BITS(int, 31)
    AT_SOME_BITS(int, 32)
    AT_SOME_BITS(long long, 20)
    AT_SOME_BITS(long long, 40)
    AT_SOME_BITS(long long, 49)
    AT_SOME_BITS(long long, 58)
    AT_SOME_BITS(long long, 64)
}
