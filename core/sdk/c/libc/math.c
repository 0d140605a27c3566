// The rarer functions of <math.h>, from those that the virtual machine has.
#include <limits.h>
#include <math.h>

typedef union {
    double number;
    long long bits;
} Double;

int __classify(double x, double least_normal) {
    x = fabs(x);
    return x != x             ? FP_NAN
           : x == INFINITY    ? FP_INFINITE
           : !x               ? FP_ZERO
           : x < least_normal ? FP_SUBNORMAL
                              : FP_NORMAL;
}

int signbit(double x) {
    return (Double){x}.bits < 0;
}
double copysign(double x, double y) {
    return signbit(y) ? -fabs(x) : fabs(x);
}
double fdim(double x, double y) {
    return x <= y ? 0 : x - y;
}
double nearbyint(double x) {
    return rint(x);
}
double scalbn(double x, int exponent) {
    return ldexp(x, exponent);
}
double nan(const char *tag) {
    return NAN;
}
long lround(double x) {
    return round(x);
}
long lrint(double x) {
    return rint(x);
}
long long llround(double x) {
    return round(x);
}
long long llrint(double x) {
    return rint(x);
}
void sincos(double x, double *sine, double *cosine) {
    *sine = sin(x), *cosine = cos(x);
}

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - *whole, x);
}

int ilogb(double x) {
    if (!x || !isfinite(x)) return isinf(x) ? INT_MAX : INT_MIN;
    return isnormal(x) ? ((Double){x}.bits >> 52 & 0x7ff) - 1023 : ilogb(x * 0x1p64) - 64;
}

double logb(double x) {
    return !x ? -INFINITY : isfinite(x) ? ilogb(x) : fabs(x);
}

double frexp(double x, int *exponent) {
    *exponent = x && isfinite(x) ? ilogb(x) + 1 : 0;
    return ldexp(x, -*exponent);
}

double nextafter(double x, double y) {
    if (x == y || isunordered(x, y)) return x == y ? y : NAN;
    return x ? (Double){.bits = (Double){x}.bits + ((x < y) == (x > 0) ? 1 : -1)}.number
             : copysign(0x1p-1074, y);
}

float nextafterf(float x, float y) {
    if (x == y || isunordered(x, y)) return x == y ? y : NAN;
    union {
        float number;
        int bits;
    } next = {x};
    next.bits += (x < y) == (x > 0) ? 1 : -1;
    return x ? next.number : copysign(0x1p-149, y);
}

double remquo(double x, double y, int *quotient) {
    const double size = fabs(y);
    double rest = fmod(fabs(x), 8 * size);
    int count = 0;
    for (int part = 4; part; part /= 2)
        if (rest >= part * size) rest -= part * size, count += part;
    if (rest > size - rest || (rest == size - rest && count % 2)) rest -= size, count++;
    *quotient = signbit(x) == signbit(y) ? count : -count;
    return signbit(x) ? -rest : rest;
}

double remainder(double x, double y) {
    return remquo(x, y, &(int){0});
}

double asinh(double x) {
    const double size = fabs(x);
    return copysign(size > 0x1p28 ? log(size) + M_LN2 : log1p(size + x * x / (1 + hypot(x, 1))), x);
}

double acosh(double x) {
    return x < 1 ? NAN : x > 0x1p28 ? log(x) + M_LN2 : log1p(x - 1 + sqrt((x - 1) * (x + 1)));
}

double atanh(double x) {
    return copysign(log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x);
}

// A series near 0, and a continued fraction further out.
double erf(double x) {
    if (!(fabs(x) < 1)) return copysign(1 - erfc(fabs(x)), x);
    double sum = 1;
    for (int n = 41; n > 1; n -= 2) sum = 1 + sum * 2 * x * x / n;
    return M_2_SQRTPI * x * exp(-x * x) * sum;
}

double erfc(double x) {
    if (x < 1) return 1 - erf(x);
    double fraction = x;
    for (int n = 20 + 200 / x; n > 0; n--) fraction = x + n / (2 * fraction);
    return exp(-x * x) * M_2_SQRTPI / 2 / fraction;
}

// What Stirling's series adds to (x - 1/2) log x - x, for x from 16 up.
static double stirling(double x) {
    const double y = 1 / (x * x);
    return 0.91893853320467274178 +
           (1 / 12.0 - y * (1 / 360.0 - y * (1 / 1260.0 - y * (1 / 1680.0 - y / 1188)))) / x;
}

double tgamma(double x) {
    if (!x || !(x < 172)) return x ? x * INFINITY : 1 / x;
    if (x < 0) return x == floor(x) ? NAN : M_PI / (sin(M_PI * remainder(x, 2)) * tgamma(1 - x));
    double product = 1;
    if (x == floor(x)) {
        while (--x > 1) product *= x;
        return product;
    }
    for (; x < 16; x++) product *= x;
    const double root = pow(x, (x - 0.5) / 2);
    return root * exp(-x) * exp(stirling(x)) / product * root;
}

double lgamma(double x) {
    if (isinf(x) || (x <= 0 && x == floor(x))) return INFINITY;
    if (x < -16) return log(M_PI / fabs(sin(M_PI * remainder(x, 2)))) - lgamma(1 - x);
    return x < 16 ? log(fabs(tgamma(x))) : (x - 0.5) * log(x) - x + stirling(x);
}

float asinhf(float x) {
    return asinh(x);
}
float acoshf(float x) {
    return acosh(x);
}
float atanhf(float x) {
    return atanh(x);
}
float erff(float x) {
    return erf(x);
}
float erfcf(float x) {
    return erfc(x);
}
float tgammaf(float x) {
    return tgamma(x);
}
float lgammaf(float x) {
    return lgamma(x);
}
float nearbyintf(float x) {
    return rint(x);
}
float logbf(float x) {
    return logb(x);
}
float nanf(const char *tag) {
    return NAN;
}
float remainderf(float x, float y) {
    return remainder(x, y);
}
float remquof(float x, float y, int *quotient) {
    return remquo(x, y, quotient);
}
float fdimf(float x, float y) {
    return fdim(x, y);
}
float copysignf(float x, float y) {
    return copysign(x, y);
}
float fmaf(float x, float y, float z) {
    return fma(x, y, z);
}
float frexpf(float x, int *exponent) {
    return frexp(x, exponent);
}
float ldexpf(float x, int exponent) {
    return ldexp(x, exponent);
}
float scalbnf(float x, int exponent) {
    return ldexp(x, exponent);
}
float modff(float x, float *whole) {
    return *whole = trunc(x), modf(x, &(double){0});
}
void sincosf(float x, float *sine, float *cosine) {
    *sine = sinf(x), *cosine = cosf(x);
}
int ilogbf(float x) {
    return ilogb(x);
}
long lroundf(float x) {
    return round(x);
}
long lrintf(float x) {
    return rint(x);
}
long long llroundf(float x) {
    return round(x);
}
long long llrintf(float x) {
    return rint(x);
}
