// <math.h>: the special cases of each function, around the kernels of precise.h.
#include "lang/c/vm/precise.h"
#include "lang/c/vm/state.h"

enum { EXACT_WORK = 4, QUICK_WORK = 12, PRECISE_WORK = 80, EXP_LIMIT = 800 };

static double exp_of(Pair x, int32_t extra_exponent) {
    if (!(fabs(x.high) < EXP_LIMIT)) return x.high < 0 ? 0 : x.high * INFINITY;
    int32_t exponent;
    const Pair part = pair_exp_parts(x, &exponent);
    return ldexp(pair_add(part, pair(1)).high, exponent + extra_exponent);
}

// For |x| up to 50.
static Pair exp_less_one(double x) {
    int32_t exponent;
    const Pair part = pair_exp_parts(pair(x), &exponent);
    const double scale = ldexp(1, exponent);
    return pair_add(pair_scale(part, scale), pair_add(pair(scale), pair(-1)));
}

static double log_of(Pair x, Pair base) {
    if (x.high > 0 && isfinite(x.high)) return pair_divide(pair_log(x), base).high;
    return x.high == 0 ? -INFINITY : x.high > 0 ? x.high : NAN;
}

static double power(double x, double y) {
    if (y == 0 || x == 1 || (x == -1 && isinf(y))) return 1;
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y))) return NAN;
    if (y == 2) return x * x;
    const double sign = signbit(x) && y == floor(y) && y / 2 != floor(y / 2) ? -1 : 1;
    if (x == -1) return sign;
    if (x == 0 || isinf(x) || fabs(y) > 0x1p70)
        return sign * ((fabs(x) > 1) == (y > 0) ? INFINITY : 0);
    return sign * exp_of(pair_multiply(pair_log(pair(fabs(x))), pair(y)), 0);
}

static double angle(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    if (isinf(x) || isinf(y)) return angle(copysign(isinf(y) != 0, y), copysign(isinf(x) != 0, x));
    if (y == 0) return signbit(x) ? copysign(M_PI, y) : y;
    if (x > 0 && fabs(y) < x * 0x1p-60) return y / x;
    const int exponent = ilogb(fmax(fabs(x), fabs(y)));
    return copysign(pair_angle(pair(ldexp(fabs(y), -exponent)), pair(ldexp(x, -exponent))).high, y);
}

// The other side of a right triangle whose hypotenuse is 1.
static Pair other_side(double x) {
    return pair_sqrt(pair_multiply(pair_add(pair(1), pair(x)), pair_add(pair(1), pair(-x))));
}

static double hypotenuse(double x, double y) {
    if (isinf(x) || isinf(y)) return INFINITY;
    if (x == 0 || y == 0 || isnan(x) || isnan(y)) return fabs(x) + fabs(y);
    const int exponent = ilogb(fmax(fabs(x), fabs(y)));
    const Pair a = pair(ldexp(x, -exponent)), b = pair(ldexp(y, -exponent));
    return ldexp(pair_sqrt(pair_add(pair_multiply(a, a), pair_multiply(b, b))).high, exponent);
}

// With u for exp(x) - 1, sinh is (u + u / (u + 1)) / 2, and cosh is 1 + (u - u / (u + 1)) / 2.
static double hyperbolic(double x, bool is_cosh) {
    if (!(x < 40)) return exp_of(pair(x), -1);
    const Pair u = exp_less_one(x), ratio = pair_divide(u, pair_add(u, pair(1)));
    return pair_add(pair(2 * is_cosh), pair_add(u, pair_scale(ratio, is_cosh ? -1 : 1))).high / 2;
}

static double hyperbolic_tangent(double x) {
    const Pair u = exp_less_one(2 * fmin(x, 25));
    return pair_divide(u, pair_add(u, pair(2))).high;
}

// Near 0, many functions round to their argument.
static bool is_plain(double x) {
    return !(fabs(x) >= 0x1p-60);
}

static double sine(Vm *vm, double x, uint32_t quarters, bool is_single) {
    if (!isfinite(x)) return NAN;
    if (is_plain(x)) return quarters ? 1 : x;
    if (is_single && fabs(x) < QUICK_SINE_LIMIT) return quick_sine(x, quarters);
    vm_charge(vm, PRECISE_WORK);
    return pair_sine(x, quarters).high;
}

static double tangent(double x) {
    return isinf(x) ? NAN : is_plain(x) ? x : pair_divide(pair_sine(x, 0), pair_sine(x, 1)).high;
}

static double cube_root(double x) {
    return x == 0 || !isfinite(x)
               ? x
               : copysign(exp_of(pair_divide(pair_log(pair(fabs(x))), pair(3)), 0), x);
}

// Its time grows with the distance between the exponents.
static double modulo(Vm *vm, double x, double y) {
    if (!(fabs(x) < fabs(y) * 0x1p32)) vm_charge(vm, 2048);
    return fmod(x, y);
}

// clang-format off
// name, how many arguments, the work, the value from x and y. Each has a twin for floats.
#define FUNCTIONS(X) \
    X(fabs, 1, EXACT_WORK, fabs(x)) \
    X(sqrt, 1, EXACT_WORK, sqrt(x)) \
    X(floor, 1, EXACT_WORK, floor(x)) \
    X(ceil, 1, EXACT_WORK, ceil(x)) \
    X(trunc, 1, EXACT_WORK, trunc(x)) \
    X(rint, 1, EXACT_WORK, rint(x)) \
    X(round, 1, EXACT_WORK, round(x)) \
    X(fmod, 2, QUICK_WORK, modulo(vm, x, y)) \
    X(fmin, 2, EXACT_WORK, y < x || isnan(x) ? y : x) \
    X(fmax, 2, EXACT_WORK, y > x || isnan(x) ? y : x) \
    X(sin, 1, QUICK_WORK, sine(vm, x, 0, is_single)) \
    X(cos, 1, QUICK_WORK, sine(vm, x, 1, is_single)) \
    X(tan, 1, 2 * PRECISE_WORK, tangent(x)) \
    X(asin, 1, 2 * PRECISE_WORK, is_plain(x) ? x : fabs(x) > 1 ? NAN : copysign(pair_angle(pair(fabs(x)), other_side(x)).high, x)) \
    X(acos, 1, 2 * PRECISE_WORK, fabs(x) <= 1 ? pair_angle(other_side(x), pair(x)).high : NAN) \
    X(atan, 1, PRECISE_WORK, angle(x, 1)) \
    X(atan2, 2, PRECISE_WORK, angle(x, y)) \
    X(sinh, 1, 2 * PRECISE_WORK, is_plain(x) ? x : copysign(hyperbolic(fabs(x), false), x)) \
    X(cosh, 1, 2 * PRECISE_WORK, hyperbolic(fabs(x), true)) \
    X(tanh, 1, 2 * PRECISE_WORK, is_plain(x) ? x : copysign(hyperbolic_tangent(fabs(x)), x)) \
    X(exp, 1, PRECISE_WORK, exp_of(pair(x), 0)) \
    X(exp2, 1, PRECISE_WORK, exp_of(fabs(x) < 0x1p20 ? pair_multiply(pair(x), PAIR_LN2) : pair(x), 0)) \
    X(expm1, 1, PRECISE_WORK, is_plain(x) ? x : fabs(x) < 50 ? exp_less_one(x).high : exp_of(pair(x), 0) - 1) \
    X(log, 1, PRECISE_WORK, log_of(pair(x), pair(1))) \
    X(log2, 1, PRECISE_WORK, log_of(pair(x), PAIR_LN2)) \
    X(log10, 1, PRECISE_WORK, log_of(pair(x), PAIR_LN10)) \
    X(log1p, 1, PRECISE_WORK, is_plain(x) || x == INFINITY ? x : log_of(pair_add(pair(x), pair(1)), pair(1))) \
    X(pow, 2, 2 * PRECISE_WORK, power(x, y)) \
    X(cbrt, 1, 2 * PRECISE_WORK, cube_root(x)) \
    X(hypot, 2, PRECISE_WORK, hypotenuse(x, y))
// clang-format on

#define DEFINE(name, count, work, value)                                              \
    static NOINLINE CValue name##_of_size(Vm *vm, const CValue *in, bool is_single) { \
        const double x = is_single ? in[0].f32 : in[0].f64;                           \
        [[maybe_unused]] const double y = is_single ? in[1].f32 : in[1].f64;          \
        vm_charge(vm, work);                                                          \
        return result_of_size(value, is_single);                                      \
    }                                                                                 \
    NATIVE(name##_double) {                                                           \
        return name##_of_size(vm, in, false);                                         \
    }                                                                                 \
    NATIVE(name##_float) {                                                            \
        return name##_of_size(vm, in, true);                                          \
    }

static CValue result_of_size(double value, bool is_single) {
    if (is_single) return (CValue){.u64 = float_to_bits(tidy_f32((float)value))};
    return (CValue){.f64 = tidy_f64(value)};
}

FUNCTIONS(DEFINE)

NATIVE(scale) {
    return result_of_size(ldexp(in[0].f64, in[1].i32), false);
}

NATIVE(multiply_add) {
    vm_charge(vm, QUICK_WORK);
    return result_of_size(fma(in[0].f64, in[1].f64, in[2].f64), false);
}

#define ROW(name, count, ...)                            \
    {#name, (count) == 1 ? "dd" : "ddd", name##_double}, \
        {#name "f", (count) == 1 ? "ff" : "fff", name##_float},

const CHostFunction vm_math_functions[] = {
    FUNCTIONS(ROW){"ldexp", "ddi", scale},
    {"fma", "dddd", multiply_add},
    {},
};
