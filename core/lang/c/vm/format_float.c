#include <math.h>
#include <stdio.h>

#include "base/bits.h"
#include "lang/c/vm/format.h"

enum { LIMB = 1000000000, LIMB_DIGITS = 9, LIMBS = 90, FRACTION_BITS = 52, BIAS = 1023 };

// The value 0.digits times 10 to the power `point`.
typedef struct {
    uint8_t digits[LIMBS * LIMB_DIGITS];
    int32_t count, point;
} Decimal;

// Gives the 53-bit integer, and the power of two of its top bit.
static uint64_t split(double value, int32_t *exponent) {
    const uint64_t bits = load_le64(&value), fraction = bits & ((1ULL << FRACTION_BITS) - 1);
    const int32_t field = (int32_t)bit_field(bits, FRACTION_BITS, 11);
    *exponent = field ? field - BIAS : fraction ? 1 - BIAS : 0;
    return fraction | (uint64_t)(field != 0) << FRACTION_BITS;
}

// Halving is multiplying by five and moving the point, so every digit is exact.
static void to_decimal(double value, Decimal *decimal) {
    int32_t exponent, used = 2;
    const uint64_t integer = split(value, &exponent);
    uint32_t limbs[LIMBS] = {integer % LIMB, (uint32_t)(integer / LIMB)};
    exponent -= FRACTION_BITS;
    for (int32_t left = MAX(exponent, -exponent); left;) {
        uint64_t factor = 1, carry = 0;
        for (; left && factor < LIMB / 5; left--) factor *= exponent < 0 ? 5 : 2;
        for (int32_t i = 0; i < used || carry; i++) {
            carry += limbs[i] * factor;
            limbs[i] = carry % LIMB;
            carry /= LIMB;
            used = MAX(used, i + 1);
        }
    }
    decimal->count = 0;
    while (used--)
        for (uint32_t unit = LIMB / 10; unit; unit /= 10) {
            const uint8_t digit = limbs[used] / unit % 10;
            if (digit || decimal->count) decimal->digits[decimal->count++] = digit;
        }
    decimal->point = integer ? decimal->count + MIN(exponent, 0) : 1;
}

// Rounds to `kept` digits, with ties to even, and drops the zeroes at the end.
static void round_to(Decimal *decimal, int32_t kept) {
    uint8_t *digits = decimal->digits;
    while (decimal->count && !digits[decimal->count - 1]) decimal->count--;
    if (kept >= decimal->count) return;
    const bool breaks_tie = kept + 1 < decimal->count || (kept > 0 && digits[kept - 1] % 2);
    const bool rises = kept >= 0 && digits[kept] + breaks_tie > 5;
    decimal->count = MAX(kept, 0);
    while (decimal->count && digits[decimal->count - 1] == (rises ? 9 : 0)) decimal->count--;
    if (!rises) return;
    if (decimal->count) {
        digits[decimal->count - 1]++;
    } else {
        digits[decimal->count++] = 1;
        decimal->point++;
    }
}

static char *put_digits(char *at, const Decimal *decimal, int32_t point, int32_t precision,
                        bool keeps_point) {
    for (int32_t i = MIN(point - 1, 0); i < point + precision; i++) {
        *at++ = (char)('0' + (i >= 0 && i < decimal->count ? decimal->digits[i] : 0));
        if (i == point - 1 && (precision || keeps_point)) *at++ = '.';
    }
    return at;
}

static char *put_hexadecimal(char *at, double value, int32_t precision, bool keeps_point) {
    enum { DIGITS = FRACTION_BITS / 4 };
    int32_t exponent;
    uint64_t bits = split(value, &exponent);
    if (precision < 0) precision = DIGITS - __builtin_ctzll(bits | 1ULL << FRACTION_BITS) / 4;
    const int32_t dropped = 4 * (DIGITS - precision);
    if (dropped > 0) bits += (1ULL << (dropped - 1)) - 1 + (bits >> dropped & 1);
    for (int32_t i = 0; i <= precision; i++) {
        *at++ = "0123456789abcdef"[i <= DIGITS ? bits >> 4 * (DIGITS - i) & 15 : 0];
        if (!i && (precision || keeps_point)) *at++ = '.';
    }
    return at + snprintf(at, sizeof "p+1000", "p%+d", exponent);
}

static char *put_decimal(char *at, double value, char style, int32_t precision, bool keeps_point) {
    Decimal decimal;
    to_decimal(value, &decimal);
    if (style == 'g') precision = MAX(precision, 1);
    round_to(&decimal, precision + (style == 'f' ? decimal.point : style == 'e'));
    const bool is_fixed =
        style == 'g' ? decimal.point > -4 && decimal.point <= precision : style == 'f';
    const int32_t point = is_fixed ? decimal.point : 1;
    if (style == 'g') precision = MAX((keeps_point ? precision : decimal.count) - point, 0);
    at = put_digits(at, &decimal, point, precision, keeps_point);
    return is_fixed ? at : at + snprintf(at, sizeof "e+1000", "e%+03d", decimal.point - 1);
}

Str format_float(char buffer[FLOAT_TEXT_LIMIT], double value, char style, int32_t precision,
                 bool keeps_point) {
    if (!isfinite(value)) return (Str){memcpy(buffer, isnan(value) ? "nan" : "inf", 4), 3};
    const char *end = style == 'a' ? put_hexadecimal(buffer, value, precision, keeps_point)
                                   : put_decimal(buffer, value, style,
                                                 precision < 0 ? 6 : precision, keeps_point);
    return (Str){buffer, (uint32_t)(end - buffer)};
}
