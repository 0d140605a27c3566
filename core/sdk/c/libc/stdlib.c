#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void (*handlers[32])(void), (*run_handlers)(void);
static int handler_count;

void __microcade_at_exit(void) {
    while (handler_count) handlers[--handler_count]();
}

int atexit(void (*handler)(void)) {
    if (handler_count == sizeof handlers / sizeof *handlers) return -1;
    handlers[handler_count++] = handler;
    run_handlers = __microcade_at_exit;
    return 0;
}

void exit(int status) {
    if (run_handlers) run_handlers();
    _Exit(status);
}

void abort(void) {
    __microcade_fail("the program has called abort()");
}

char *getenv(const char *name) {
    return NULL;
}

static int digit_value(int c) {
    return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : INT_MAX;
}

// A value beyond `most`, or below the least signed one, stops there.
static unsigned long long read_integer(const char *text, char **end, int base,
                                       unsigned long long most, int is_signed) {
    const char *at = text;
    while (isspace(*at)) at++;
    const int is_negative = *at == '-';
    at += is_negative || *at == '+';
    if ((!base || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2]))
        at += 2, base = 16;
    if (!base) base = *at == '0' ? 8 : 10;
    most += is_signed && is_negative;
    unsigned long long value = 0;
    int overflows = 0;
    for (int digit; (digit = digit_value(*at)) < base; text = ++at) {
        overflows |= value > (most - digit) / base;
        value = value * base + digit;
    }
    if (end) *end = (char *)text;
    if (overflows) errno = ERANGE, value = most;
    return is_negative && (is_signed || !overflows) ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return read_integer(text, end, base, LONG_MAX, 1);
}

unsigned long strtoul(const char *text, char **end, int base) {
    return read_integer(text, end, base, ULONG_MAX, 0);
}

long long strtoll(const char *text, char **end, int base) {
    return read_integer(text, end, base, LLONG_MAX, 1);
}

unsigned long long strtoull(const char *text, char **end, int base) {
    return read_integer(text, end, base, ULLONG_MAX, 0);
}

static double read_real(const char *text, char **end, int is_float) {
    char *after;
    const double value = __microcade_read_number((char *)text, &after, is_float);
    const double size = value < 0 ? -value : value;
    if (end) *end = after;
    if (size > DBL_MAX || size < (is_float ? FLT_MIN : DBL_MIN)) {
        // Zero and infinity are in range where they are what was written.
        while (text < after && (isspace(*text) || strchr("+-0.xX", *text))) text++;
        const int is_hex =
            text < after && (memchr(text, 'p', after - text) || memchr(text, 'P', after - text));
        if (text < after && (is_hex ? isxdigit(*text) : isdigit(*text))) errno = ERANGE;
    }
    return value;
}
float strtof(const char *text, char **end) {
    return read_real(text, end, 1);
}
double strtod(const char *text, char **end) {
    return read_real(text, end, 0);
}
int atoi(const char *text) {
    return strtol(text, NULL, 10);
}
long atol(const char *text) {
    return strtol(text, NULL, 10);
}
long long atoll(const char *text) {
    return strtoll(text, NULL, 10);
}
double atof(const char *text) {
    return strtod(text, NULL);
}

int abs(int value) {
    return value < 0 ? -value : value;
}
long labs(long value) {
    return value < 0 ? -value : value;
}
long long llabs(long long value) {
    return value < 0 ? -value : value;
}
div_t div(int a, int b) {
    return (div_t){a / b, a % b};
}
ldiv_t ldiv(long a, long b) {
    return div(a, b);
}
lldiv_t lldiv(long long a, long long b) {
    return (lldiv_t){a / b, a % b};
}

static void merge_sort(char *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *), char *spare) {
    if (count < 2) return;
    const size_t half = count / 2 * size;
    char *right = items + half, *end = items + count * size;
    merge_sort(items, count / 2, size, compare, spare);
    merge_sort(right, count - count / 2, size, compare, spare);
    memcpy(spare, items, half);
    for (char *left = spare; left < spare + half; items += size)
        if (right < end && compare(left, right) > 0) memcpy(items, right, size), right += size;
        else memcpy(items, left, size), left += size;
}

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    void *spare = malloc(count / 2 * size);
    merge_sort(items, count, size, compare, spare ? spare : alloca(count / 2 * size));
    free(spare);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *)) {
    while (count) {
        const char *middle = (const char *)items + count / 2 * size;
        const int order = compare(key, middle);
        if (!order) return (void *)middle;
        if (order > 0) items = middle + size, count--;
        count /= 2;
    }
    return NULL;
}
