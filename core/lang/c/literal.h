// The values of numbers, characters and strings.
#pragma once

#include "lang/c/c.h"
#include "lang/c/token.h"

typedef struct {
    CValue value; // a u64, or an f32 or f64
    bool is_floating, is_single, is_unsigned, is_decimal;
    uint32_t longs; // how many L's follow it
} Number;

typedef LIST(uint32_t) CodeUnits;

// A bad number is reported, and is 0.
Number read_number(Build *build, const Token *token);
int32_t read_character(Build *build, const Token *token);
// The bytes in each unit of a string or character: 1, 2 or 4.
uint32_t literal_width(const Token *token);
void read_units(Build *build, const Token *token, uint32_t width, CodeUnits *units);
