// Where a word of memory came from. Chips pass origins along without knowing what they mean; a
// program's source map turns one into a line.
#pragma once

#include <stdint.h>

typedef enum {
    UNIT_NONE,  // nothing has written the word
    UNIT_BOARD, // the board itself, such as the commands that clear the screen
    UNIT_DATA,  // a declaration in the source; the address is a number from the source map
    UNIT_C,     // an instruction of the C virtual machine
    UNIT_VU1,   // this and the rest: the instruction at a byte address
    UNIT_RSP,
    UNIT_M68K,
    UNIT_COUNT
} Unit;

typedef uint32_t Origin;

enum { ORIGIN_NONE = 0, ORIGIN_ADDRESS_BITS = 28, ORIGIN_BOARD = UNIT_BOARD << 28 };

static inline Origin origin_at(Unit unit, uint32_t address) {
    return (uint32_t)unit << ORIGIN_ADDRESS_BITS | address;
}

static inline Unit origin_unit(Origin origin) {
    return (Unit)(origin >> ORIGIN_ADDRESS_BITS);
}

static inline uint32_t origin_address(Origin origin) {
    return origin & ((1U << ORIGIN_ADDRESS_BITS) - 1);
}
