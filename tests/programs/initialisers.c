#include <assert.h>
#include <string.h>
#include <wchar.h>

typedef struct {
    int a, b[2];
    char name[4];
} Item;
typedef struct {
} Empty;

int numbers[] = {1, [4] = 5, 6, [1 ... 2] = 9};
Item items[] = {1, 2, 3, "ab", {.b[1] = 7, "wxyz"}, [3].a = 4};
int *pointers[] = {numbers + 4, &items[1].b[1], (int[]){8, 9} + 1};
const char *const words[] = {"one", "two" + 1};
unsigned masked = (unsigned)numbers & 0xffff;
struct {
    int count;
    short rest[];
} flexible = {2, {10, 20}};
struct {
    int count;
    struct {
        int a : 4, b : 12, c;
    } rest[];
} braced = {2, {{1, 2}, {3, 4}}}, unbraced = {1, 5}, designated = {.rest[1].a = 6}, last = {-1};
struct {
    int count;
    char text[];
} worded = {1, "seven"}, braced_word = {-1, {"eight"}};
struct {
    char before;
    Empty empty;
    char after;
} around = {1, (Empty){}, 2};
typedef union {
    int whole;
    char bytes[4];
} Either;
Either changed = {-1, .bytes[1] = 2, .bytes[2] = 3};
Either ranged[3] = {[0 ... 2].bytes[0] = 1, [1].bytes[1] = 2, [0].whole = -1, [0].bytes[3] = 4};
static const float half = 0.5f;
float quarter = half * half;
int tentative[], tentative[2];
void *self = &self;

static int next(void) {
    static int count = 10;
    return count++;
}

#if !defined(__has_include) || !__has_include(<assert.h>) || __has_include("absent.h")
#error
#endif
static char *const first_name = "name";
static const void *same_name = first_name;

int main(void) {
    assert(same_name == first_name);
    assert(sizeof numbers == 24 && numbers[2] == 9 && numbers[3] == 0 && numbers[5] == 6);
    assert(sizeof items == 64 && items[0].b[1] == 3 && !memcmp(items[1].name, "wxyz", 4) &&
           items[3].a == 4);
    assert(*pointers[0] == 5 && *pointers[1] == 7 && *pointers[2] == 9 && !strcmp(words[1], "wo"));
    assert(masked == (unsigned)numbers % 0x10000 && flexible.rest[1] == 20 && around.after == 2);
    assert(braced.rest[1].a == 3 && braced.rest[1].b == 4 && !braced.rest[1].c);
    assert(unbraced.rest[0].a == 5 && !unbraced.rest[0].c && designated.rest[1].a == 6 &&
           !designated.rest[1].c && last.count == -1);
    assert(!strcmp(worded.text, "seven") && !strcmp(braced_word.text, "eight"));
    assert(!memcmp(&changed, "\0\2\3", 4) && !memcmp(ranged, "\0\0\0\4\1\2\0\0\1\0\0", 12));
    assert(!memcmp(&(Either){.whole = -1, .bytes[0] = 5}, "\5\0\0", 4));
    assert(quarter == 0.25 && self == &self && sizeof tentative == 8);
    for (int i = 0; i < 2; i++) {
        Item local = {next(), .name = "x"};
        char text[8] = "hi";
        assert(local.a == 10 + i && !local.b[1] && !local.name[3] && !text[7]);
        local.b[1] = local.name[3] = text[7] = 1;
    }
    assert(wcslen(L"a€") == 2 && L"a€"[1] == 0x20ac && sizeof "€" == 4 &&
           u"\U0001f600"[1] == 0xde00);
}
