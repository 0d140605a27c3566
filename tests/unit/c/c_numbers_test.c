// The library's printf and maths against the host's, on seeded random numbers.
#include <math.h>
#include <stdio.h>

#include "harness.h"
#include "lang/c/vm/state.h"

static double random_bits(uint64_t *seed) {
    const uint64_t high = random_next(seed);
    return (CValue){.u64 = high << 32 | random_next(seed)}.f64;
}

// Of any size, of an everyday size, or a short binary fraction, which makes ties.
static double random_double(uint64_t *seed) {
    const uint32_t kind = random_below(seed, 4);
    if (kind == 0) return ((int)random_below(seed, 2001) - 1000) / 16.0;
    const double any = random_bits(seed);
    return kind == 1 || !isfinite(any)
               ? any
               : ldexp(frexp(any, &(int){}), (int)random_below(seed, 12) - 5);
}

TEST(printf_gives_the_hosts_text) {
    static const char *const flags[] = {"", "", "-", "+", " ", "#", "0", "+0", "-#"};
    uint64_t seed = 1;
    Text source = {.arena = test_arena()}, expected = source;
    text_add(&source, STR("#include <stdio.h>\nint main(void) {\n"));
    for (int i = 0; i < 3000; i++) {
        const char style = "efgEGadiuxXo"[random_below(&seed, 12)];
        const bool is_float = strchr("efgEGa", style),
                   is_long = !is_float && random_below(&seed, 2);
        Text format = {.arena = test_arena()};
        text_format(&format, "%%%s%u", flags[random_below(&seed, COUNT_OF(flags))],
                    1 + random_below(&seed, 14));
        if (random_below(&seed, 3))
            text_format(&format, ".%u", random_below(&seed, i % 9 ? 5 : 40));
        text_format(&format, "%s%c|", is_long ? "ll" : is_float || i % 3 ? "" : "hh", style);
        const double real = random_double(&seed);
        const long long integer =
            (CValue){.f64 = random_bits(&seed)}.i64 >> random_below(&seed, 64);
        if (is_float && isnan(real)) continue;
        if (is_float) text_format(&expected, format.chars, real);
        else if (is_long) text_format(&expected, format.chars, integer);
        else text_format(&expected, format.chars, (int)integer);
        if (is_float) text_format(&source, "printf(\"%s\", %a);\n", format.chars, real);
        else
            text_format(&source, "printf(\"%s\", (%s)%#llxULL);\n", format.chars,
                        is_long ? "long long" : "int", integer);
    }
    text_add_char(&source, '}');
    assert_string_equal(OUTCOME(source.chars), expected.chars);
}

typedef struct {
    const char *name;
    long double (*one)(long double);
    long double (*two)(long double, long double);
} Reference;

// The host's long double functions are good to a few of their 64 or more bits, so a result that is
// rounded correctly lies within half of its last place, and a little, of theirs.
static void check(Vm *vm, const Reference *reference, double x, double y, bool is_single) {
    if (is_single) x = (float)x, y = (float)y;
    const Str name = str_format(test_arena(), "%s%s", reference->name, is_single ? "f" : "");
    const CValue in[] = {is_single ? (CValue){.f32 = (float)x} : (CValue){.f64 = x},
                         is_single ? (CValue){.f32 = (float)y} : (CValue){.f64 = y}};
    const CValue out = vm_find_native(name)->call(vm, in);
    const long double exact = reference->one ? reference->one(x) : reference->two(x, y);
    const double ours = is_single ? out.f32 : out.f64,
                 nearest = is_single ? (float)exact : (double)exact;
    if (isnan(nearest) ? isnan(ours) : ours == nearest && signbit(ours) == signbit(nearest)) return;
    // A subnormal double is rounded twice.
    const long double allowed =
        fabs(nearest) < 0x1p-1022 ? 0x1p-1074 : 0.502L * fabs(ours - nearest);
    if (!(fabsl(ours - exact) <= allowed) || ours == nearest || isinf(ours - nearest))
        fail_msg("%s(%a, %a) is %a, not %a", name.chars, x, y, ours, nearest);
}

TEST(maths_is_rounded_correctly) {
#define ONE(name) {#name, name##l}
#define TWO(name)               \
    {                           \
        #name, nullptr, name##l \
    }
    static const Reference references[] = {
        ONE(sin),  ONE(cos),  ONE(tan),   ONE(asin),  ONE(acos), ONE(atan),  ONE(sinh),  ONE(cosh),
        ONE(tanh), ONE(exp),  ONE(exp2),  ONE(expm1), ONE(log),  ONE(log2),  ONE(log10), ONE(log1p),
        ONE(cbrt), ONE(sqrt), ONE(round), TWO(atan2), TWO(pow),  TWO(hypot), TWO(fmod)};
    static const double edges[] = {0,         -0.0,       1,        -1,        0.5,  2,
                                   -3,        10,         1000,     709.5,     -745, M_PI,
                                   0x1p-1074, 0x1.fp1023, INFINITY, -INFINITY, NAN};
    Vm vm = {.fuel = INT64_MAX};
    uint64_t seed = 2;
    for (const Reference *reference = references; reference < references + COUNT_OF(references);
         reference++) {
        for (size_t i = 0; i < 2 * COUNT_OF(edges) * COUNT_OF(edges); i++)
            check(&vm, reference, edges[i / 2 % COUNT_OF(edges)], edges[i / 2 / COUNT_OF(edges)],
                  i % 2);
        for (int i = 0; i < 4000; i++) {
            const double x = random_double(&seed);
            check(&vm, reference, x, random_double(&seed), i % 2);
        }
    }
}

RUN_TESTS(T(printf_gives_the_hosts_text), T(maths_is_rounded_correctly))
