#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

static int classify(long long x) {
    switch ((int)x) {
    case -2: return 1;
    case 0: x += 2; // falls through
    case 1: return x + 10;
    case 3 ... 5: return 3;
    case 6: break;
    case 1000: return 4;
    default: return -1;
    }
    switch (x << 32) {
    case 6LL << 32: return 5;
    }
    return 0;
}

typedef struct {
    char bytes[11];
} Odd;

static double total(const char *kinds, ...) {
    va_list arguments;
    va_start(arguments, kinds);
    double sum = 0;
    for (; *kinds; kinds++)
        sum += *kinds == 'i'   ? va_arg(arguments, int)
               : *kinds == 'd' ? va_arg(arguments, double)
               : *kinds == 'l' ? va_arg(arguments, long long)
                               : va_arg(arguments, Odd).bytes[10];
    va_end(arguments);
    return sum;
}

static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static int depth(int n) {
    return n ? 1 + depth(n - 1) : 0;
}

static int corner(int rows, int columns, int grid[rows][columns]) {
    return grid[rows - 1][columns - 1] + sizeof *grid;
}

static void variable_arrays(void) {
    // These would fill the stack if each turn took a new place.
    for (int i = 0, n = 30; i < 1000; i++) {
        int grid[n][n + 1];
        char line[n];
        grid[n - 1][n] = i;
        line[0] = 1;
        assert(corner(n, n + 1, grid) == i + 124 && sizeof grid == 3720 && line[0]);
    }
}

static int threaded(const char *code) {
    static void *const steps[] = {&&end, &&add, &&twice};
    int value = 0;
    goto *steps[*code++];
add:
    value++;
    goto *steps[*code++];
twice:
    value *= 2;
    goto *steps[*code++];
end:
    return value;
}

static jmp_buf place;

static void dive(int n) {
    if (!n) longjmp(place, 7);
    dive(n - 1);
}

#define LARGER(a, b)         \
    ({                       \
        __auto_type x = (a); \
        typeof(b) y = (b);   \
        x > y ? x : y;       \
    })

int main(void) {
    assert(classify(-2) == 1 && classify(0) == 12 && classify(2) == -1 && classify(4) == 3);
    assert(classify(6) == 5 && classify(1000) == 4 && classify(-3) == -1 && classify(7) == -1);
    double (*pointer)(const char *, ...) = total;
    assert(pointer("iodl", (char)1, (Odd){{[10] = 2}}, 0.5f, 1LL << 40) == 0x1p40 + 3.5);
    int (*const table[])(int) = {fibonacci, abs, depth};
    assert(table[0](15) == 610 && (*table[1])(-3) == 3 && table[2](10000) == 10000);
    assert(LARGER(1, 2) + LARGER(4.5, 3) == 6.5 && (0 ?: 5) == 5 && threaded("\1\2\1\2") == 6);
    assert(_Generic(1.0f, double: 1, float: 2, default: 3) == 2);
    typedef union {
        int i;
        float f;
    } Either;
    assert(((Either)1.0f).i == 0x3f800000);

    int count = 0;
    for (int i = 0; i < 9; i++) {
        if (i % 2) continue;
        do {
            if (++count > 100 || i == 6) goto out;
        } while (count % 3);
    }
out:
    assert(count == 10);
    variable_arrays();
    char *first = alloca(5), *second = alloca(5);
    assert(abs(first - second) >= 5);
    switch (setjmp(place)) {
    case 0: dive(5); abort();
    case 7: return 0;
    }
    return 1;
}
