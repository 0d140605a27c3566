#include <stdlib.h>

// Each number is the sum of those 31 and 3 before it.
enum { LONG_LAG = 31, SHORT_LAG = 3 };
static unsigned history[LONG_LAG], *newer, *older;

int rand(void) {
    if (!newer) srand(__microcade_seed());
    const unsigned sum = *newer += *older;
    if (++newer == history + LONG_LAG) newer = history;
    if (++older == history + LONG_LAG) older = history;
    return sum >> 1;
}

void srand(unsigned seed) {
    int value = history[0] = seed ? seed : 1;
    for (int i = 1; i < LONG_LAG; i++) {
        value = value * 16807LL % RAND_MAX;
        history[i] = value += value < 0 ? RAND_MAX : 0;
    }
    older = history;
    newer = history + SHORT_LAG;
    for (int i = 0; i < 10 * LONG_LAG; i++) rand();
}

long random(void) {
    return rand();
}

void srandom(unsigned seed) {
    srand(seed);
}

static unsigned long long state48;

double drand48(void) {
    state48 = (state48 * 0x5deece66d + 11) % (1ULL << 48);
    return state48 * 0x1p-48;
}

long lrand48(void) {
    return drand48() * 0x1p31;
}

void srand48(long seed) {
    state48 = (unsigned long long)(unsigned)seed << 16 | 0x330e;
}
