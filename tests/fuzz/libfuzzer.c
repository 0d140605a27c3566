// The fuzzer, which `npm run fuzz` builds and runs. Its target is named by FUZZ_TARGET, and its
// first argument is the folder of its corpus, or an input to run again.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"

static const FuzzTarget *target = fuzz_targets;

static void write_seeds(const char *folder) {
    Arena arena = {};
    const Seeds seeds = fuzz_seeds(&arena, target);
    for (uint32_t i = 0; i < seeds.count; i++) {
        FILE *file = fopen(str_format(&arena, "%s/seed-%u", folder, i).chars, "wb");
        if (!file) break;
        fwrite(seeds.items[i].chars, 1, seeds.items[i].length, file);
        fclose(file);
    }
    arena_free(&arena);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    const char *name = getenv("FUZZ_TARGET");
    while (target->name && (!name || strcmp(target->name, name) != 0)) target++;
    if (!target->name || *count < 2) {
        fputs("The targets are:", stderr);
        for (target = fuzz_targets; target->name; target++) fprintf(stderr, " %s", target->name);
        fputs("\n", stderr);
        exit(2);
    }
    write_seeds((*arguments)[1]);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run(target, (Str){(const char *)bytes, (uint32_t)size});
    return 0;
}
