// Integers of up to 128 bits, for the virtual machine and for static data.
#pragma once

#include "lang/c/vm/bytecode.h"

typedef unsigned __int128 Wide;

static inline Wide widen(uint64_t value, bool is_signed) {
    return is_signed ? (Wide)(int64_t)value : value;
}

Wide load_wide(const uint8_t *at, uint32_t size, bool big_endian);
void store_wide(uint8_t *at, uint32_t size, bool big_endian, Wide value);
// For the operations up to WIDE_COMPARE. False for a division by zero.
bool wide_operation(WideOp op, bool is_signed, Wide x, Wide y, Wide *result);
