// GCC's built-in functions on bits.

int __builtin_popcountll(unsigned long long value) {
    int count = 0;
    for (; value; value &= value - 1) count++;
    return count;
}

int __builtin_clzll(unsigned long long value) {
    int count = 64;
    for (; value; value >>= 1) count--;
    return count;
}

int __builtin_ctzll(unsigned long long value) {
    return __builtin_popcountll(~value & (value - 1));
}
int __builtin_popcount(unsigned value) {
    return __builtin_popcountll(value);
}
int __builtin_popcountl(unsigned long value) {
    return __builtin_popcountll(value);
}
int __builtin_parity(unsigned value) {
    return __builtin_popcountll(value) & 1;
}
int __builtin_parityll(unsigned long long value) {
    return __builtin_popcountll(value) & 1;
}
int __builtin_clz(unsigned value) {
    return __builtin_clzll(value) - 32;
}
int __builtin_clzl(unsigned long value) {
    return __builtin_clz(value);
}
int __builtin_ctz(unsigned value) {
    return __builtin_popcount(~value & (value - 1));
}
int __builtin_ctzl(unsigned long value) {
    return __builtin_ctz(value);
}
int __builtin_ffs(int value) {
    return value ? __builtin_ctz(value) + 1 : 0;
}
unsigned short __builtin_bswap16(unsigned short value) {
    return value << 8 | value >> 8;
}

unsigned __builtin_bswap32(unsigned value) {
    return (unsigned)__builtin_bswap16(value) << 16 | __builtin_bswap16(value >> 16);
}

unsigned long long __builtin_bswap64(unsigned long long value) {
    return (unsigned long long)__builtin_bswap32(value) << 32 | __builtin_bswap32(value >> 32);
}
