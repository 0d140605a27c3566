#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

static void strings(void) {
    char text[32] = "a,b;;c", *end;
    assert(!strcmp(strtok(text, ",;"), "a") && *strtok(NULL, ",;") == 'b' &&
           *strtok(NULL, ";") == 'c' && !strtok(NULL, ";"));
    strncat(strcpy(text, "ab"), "cdef", 3);
    assert(!strcmp(memmove(text + 1, text, 6), "abcde") && strrchr(text, 'a') == text + 1 &&
           strstr(text, "cd") == text + 3);
    assert(strcmp("\xff", "a") > 0 && !strcasecmp("aB", "Ab") && strcspn("abc", "c") == 2 &&
           toupper('q') == 'Q' && !isalpha(EOF));
    assert(strtol(" -0x1fz", &end, 0) == -31 && *end == 'z' &&
           strtol("99999999999", NULL, 10) == LONG_MAX && errno == ERANGE);
    assert(strtod("1.5e3x", &end) == 1500 && *end == 'x' && strtoull("-1", NULL, 10) == UINT64_MAX);
    static const char *const out_of_range[] = {"1e999", "-0.01e-999", "0xap-9999"};
    static const char *const in_range[] = {"inf", " -0.0e5", "0x0p1", "e", "1e300"};
    for (int i = 0; i < 3; i++) errno = 0, strtod(out_of_range[i], NULL), assert(errno == ERANGE);
    for (int i = 0; i < 5; i++) errno = 0, strtod(in_range[i], NULL), assert(!errno);
    assert(isinf(strtof("1e39", NULL)) && errno == ERANGE);
    assert(snprintf(text, 4, "%s%" PRId64, "ab", INT64_C(-12345678901)) == 14 &&
           !strcmp(text, "ab-"));
    int number, taken;
    double real;
    assert(sscanf("v 012 2.5 abc]", "v %i%lf %[a-b]%*c%n", &number, &real, text, &taken) == 3);
    assert(number == 10 && real == 2.5 && !strcmp(text, "ab") && taken == 13 &&
           sscanf(" ", "%d", &number) == EOF);
}

static void files(void) {
    char line[16];
    int number;
    FILE *file = fopen("notes", "w");
    fprintf(file, "one\n%d", 2);
    fclose(file);
    fputs("3 x", file = fopen("notes", "a"));
    fclose(file);
    file = fopen("notes", "r");
    assert(!strcmp(fgets(line, sizeof line, file), "one\n") && fscanf(file, "%d ", &number) == 1 &&
           number == 23);
    assert(ungetc(getc(file), file) == 'x' && fread(line, 1, 9, file) == 1 && feof(file));
    assert(!fseek(file, -1, SEEK_END) && fscanf(file, "%c", line) == 1 && !feof(file));
    assert(!fseek(file, -1, SEEK_END) && fscanf(file, "%s", line) == 1 && feof(file));
    assert(!fseek(file, -3, SEEK_END) && getc(file) == '3' && ungetc('7', file) == '7' &&
           fscanf(file, "%d", &number) == 1 && number == 7);
    assert(!fseek(file, -3, SEEK_END) && getc(file) == '3');
    assert(!fseek(file, -3, SEEK_END) && ftell(file) == 5 && !remove("notes") &&
           !fopen("notes", "r"));
}

// Blocks are filled, resized and freed at random, and must keep their bytes.
static void heap(void) {
    struct {
        char *bytes;
        int size;
    } blocks[32] = {0};
    for (int turn = 0; turn < 2000; turn++) {
        const int i = rand() % 32, size = 1 + rand() % (turn % 8 ? 200 : 60000);
        char *old = blocks[i].bytes;
        assert(!old || (old[0] == i && old[blocks[i].size - 1] == i));
        if (turn % 3) free(old);
        char *bytes = turn % 3 == 0   ? realloc(old, size)
                      : turn % 3 == 1 ? malloc(size)
                                      : memalign(128, size);
        assert(bytes && (uintptr_t)bytes % (turn % 3 == 2 ? 128 : 8) == 0 &&
               (turn % 3 || !old || *bytes == i));
        blocks[i].bytes = memset(bytes, i, blocks[i].size = size);
    }
    for (int i = 0; i < 32; i++) free(blocks[i].bytes);
    assert(malloc(700000) && !malloc(-100) && !calloc(1 << 16, 1 << 16));
}

int main(void) {
    assert(rand() == 1804289383 && rand() == 846930886);
    srand(4000000000);
    assert(rand() == 1111130805);
    int items[] = {31, 12, 30, 5, 11}, key = 7;
    qsort(items, 5, sizeof key, by_tens);
    assert(!memcmp(items, (int[]){5, 12, 11, 31, 30}, sizeof items) &&
           bsearch(&key, items, 5, sizeof key, by_tens) == items);
    assert(frexp(24, &key) == 0.75 && key == 5 && remainder(7, 2) == -1 && lround(-2.5) == -3 &&
           isnan(sqrt(-1)));
    assert(tgamma(6) == 120 && fabs(tgamma(0.5) - sqrt(M_PI)) < 1e-13 &&
           fabs(erf(1.5) - 0.9661051464753108) < 1e-15);
    assert(__builtin_clz(1) == 31 && __builtin_bswap32(0x12345678) == 0x78563412 &&
           __builtin_abs(-2) == 2);
    strings();
    files();
    heap();
}
