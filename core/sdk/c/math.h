// Every host gives the same bits. A long double is a double.
#pragma once

typedef float float_t;
typedef double double_t;

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_inf()
#define HUGE_VALF INFINITY
#define HUGE_VALL HUGE_VAL

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
int __classify(double x, double least_normal);
int signbit(double x);
#define fpclassify(x) __classify(x, sizeof(x) == 4 ? 0x1p-126 : 0x1p-1022)
#define isnan(x) (fpclassify(x) == FP_NAN)
#define isinf(x) (fpclassify(x) == FP_INFINITE)
#define isfinite(x) (fpclassify(x) > FP_INFINITE)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
#define islessgreater(x, y) (fabs((x) - (y)) > 0)
#define isunordered(x, y) (isnan(x) || isnan(y))

double sin(double), cos(double), tan(double), asin(double), acos(double), atan(double),
    atan2(double y, double x);
double sinh(double), cosh(double), tanh(double), asinh(double), acosh(double), atanh(double);
double exp(double), exp2(double), expm1(double), log(double), log2(double), log10(double),
    log1p(double);
double sqrt(double), cbrt(double), pow(double, double), hypot(double, double);
double erf(double), erfc(double), tgamma(double), lgamma(double);
double fabs(double), floor(double), ceil(double), trunc(double), round(double), rint(double),
    nearbyint(double);
double fmod(double, double), remainder(double, double), remquo(double, double, int *),
    modf(double, double *);
double fmin(double, double), fmax(double, double), fdim(double, double),
    fma(double, double, double);
double frexp(double, int *), ldexp(double, int), scalbn(double, int), logb(double);
double copysign(double, double), nextafter(double, double), nan(const char *);
void sincos(double, double *sine, double *cosine);

float sinf(float), cosf(float), tanf(float), asinf(float), acosf(float), atanf(float),
    atan2f(float y, float x);
float sinhf(float), coshf(float), tanhf(float), asinhf(float), acoshf(float), atanhf(float);
float expf(float), exp2f(float), expm1f(float), logf(float), log2f(float), log10f(float),
    log1pf(float);
float sqrtf(float), cbrtf(float), powf(float, float), hypotf(float, float);
float erff(float), erfcf(float), tgammaf(float), lgammaf(float);
float fabsf(float), floorf(float), ceilf(float), truncf(float), roundf(float), rintf(float),
    nearbyintf(float);
float fmodf(float, float), remainderf(float, float), remquof(float, float, int *),
    modff(float, float *);
float fminf(float, float), fmaxf(float, float), fdimf(float, float), fmaf(float, float, float);
float frexpf(float, int *), ldexpf(float, int), scalbnf(float, int), logbf(float);
float copysignf(float, float), nextafterf(float, float), nanf(const char *);
void sincosf(float, float *sine, float *cosine);

int ilogb(double), ilogbf(float);
long lround(double), lroundf(float), lrint(double), lrintf(float);
long long llround(double), llroundf(float), llrint(double), llrintf(float);

#define sinl sin
#define cosl cos
#define tanl tan
#define asinl asin
#define acosl acos
#define atanl atan
#define atan2l atan2
#define expl exp
#define logl log
#define log2l log2
#define log10l log10
#define sqrtl sqrt
#define powl pow
#define fabsl fabs
#define floorl floor
#define ceill ceil
#define truncl trunc
#define roundl round
#define fmodl fmod
#define frexpl frexp
#define ldexpl ldexp
