#include "help/help.h"

#include <stdlib.h>

#include "base/bits.h"
#include "microcade.h"

static const struct {
    const char *name;
    void (*list)(Text *table);
} languages[] = {
    {"vu", help_vu},
    {"rsp", help_rsp},
    {"m68k", help_m68k},
};

void help_add(Text *table, Str name, Str syntax, Str description) {
    text_format(table, "%.*s\t%.*s\t%.*s\n", STR_ARG(name), STR_ARG(syntax), STR_ARG(description));
}

static char *write_table(Arena *arena, const char *language) {
    if (setjmp(*arena->escape)) return nullptr;
    Text table = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strcmp(languages[i].name, language) == 0) languages[i].list(&table);
    char *copy = malloc(table.length + 1);
    return copy ? memcpy(copy, text_str(&table).chars, table.length + 1) : nullptr;
}

char *mc_help(const char *language) {
    jmp_buf escape;
    Arena arena = {.escape = &escape};
    char *table = write_table(&arena, language);
    arena_free(&arena);
    return table;
}
