#include "lang/c/vm/wide.h"

Wide load_wide(const uint8_t *at, uint32_t size, bool big_endian) {
    Wide value = 0;
    for (uint32_t i = 0; i < size; i++) value = value << 8 | at[big_endian ? i : size - 1 - i];
    return value;
}

void store_wide(uint8_t *at, uint32_t size, bool big_endian, Wide value) {
    for (uint32_t i = 0; i < size; i++, value >>= 8)
        at[big_endian ? size - 1 - i : i] = (uint8_t)value;
}

static Wide divide(WideOp op, bool is_signed, Wide x, Wide y) {
    const bool x_negative = is_signed && x >> 127, y_negative = is_signed && y >> 127;
    const Wide size = (x_negative ? -x : x) / (y_negative ? -y : y);
    const Wide quotient = x_negative != y_negative ? -size : size;
    return op == WIDE_DIV ? quotient : x - quotient * y;
}

bool wide_operation(WideOp op, bool is_signed, Wide x, Wide y, Wide *result) {
    const Wide sign = (Wide)is_signed << 127;
    switch (op) {
    case WIDE_ADD: *result = x + y; break;
    case WIDE_SUB: *result = x - y; break;
    case WIDE_MUL: *result = x * y; break;
    case WIDE_AND: *result = x & y; break;
    case WIDE_OR: *result = x | y; break;
    case WIDE_XOR: *result = x ^ y; break;
    case WIDE_SHL: *result = x << (y & 127); break;
    case WIDE_SHR: *result = x & sign ? ~(~x >> (y & 127)) : x >> (y & 127); break;
    case WIDE_COMPARE:
        *result = (Wide)(((x ^ sign) > (y ^ sign)) - ((x ^ sign) < (y ^ sign)));
        break;
    default:
        if (!y) return false;
        *result = divide(op, is_signed, x, y);
    }
    return true;
}
