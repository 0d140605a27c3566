#include "fuzz/targets.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/bits.h"
#include "microcade.h"

enum { STEP_LIMIT = 200, WORK_STEP_LIMIT = 4 };

static void require(bool holds) {
    if (!holds) abort();
}

static void run_program(mc_program *program, bool runs_frame) {
    mc_diagnostic diagnostic;
    bool has_error = false;
    for (uint32_t i = 0; mc_program_diagnostic(program, i, &diagnostic); i++)
        has_error |= diagnostic.is_error;
    require(has_error != mc_program_ok(program));
    mc_machine *machine = runs_frame ? mc_machine_start(program, true) : nullptr;
    if (machine && mc_machine_run_frame(machine)) mc_machine_picture(machine);
    for (uint32_t i = 0; machine && mc_machine_diagnostic(machine, i, &diagnostic);) i++;
    mc_machine_free(machine);
}

// The cache lasts, as it does in the editor.
static void run_source(const FuzzTarget *target, Str input) {
    static const char idle[] = "nop[e] nop\nnop nop\n";
    static mc_cache *cache;
    if (!cache) cache = mc_cache_new();
    mc_sketch *sketch = mc_sketch_new();
    mc_sketch_set(sketch, "console", target->console, 1);
    mc_sketch_add_file(sketch, target->file, input.chars, input.length);
    // On the PS2, C runs as the sketch is built.
    const bool is_generator = strcmp(target->name, "c") == 0;
    if (is_generator) mc_sketch_add_file(sketch, "idle.vsm", idle, sizeof idle - 1);
    mc_program *program = mc_build(sketch, 1, cache);
    run_program(program, !is_generator);
    mc_program_free(program);
    mc_sketch_free(sketch);
}

// Without its right checksum, a link would be refused before any of it was read.
static bool open_link(mc_sketch *sketch, Str input) {
    if (input.length < 4) return !mc_link_unpack(sketch, input.chars, input.length);
    uint8_t *link = memcpy(malloc(input.length), input.chars, input.length);
    store_be32(link + input.length - 4, (uint32_t)crc32(0, link, input.length - 4) & ~2U);
    const char *fault = mc_link_unpack(sketch, link, input.length);
    free(link);
    return !fault;
}

// Whatever a link opens to must pack into a link that opens to the same.
static void run_link(const FuzzTarget *, Str input) {
    mc_sketch *first = mc_sketch_new(), *second = mc_sketch_new();
    const mc_bytes link = open_link(first, input) ? mc_link_pack(first) : (mc_bytes){};
    require(!link.size || !mc_link_unpack(second, link.bytes, link.size));
    mc_file a, b;
    for (uint32_t i = 0; link.size && mc_sketch_file(first, i, &a); i++) {
        bool is_found = false;
        for (uint32_t j = 0; !is_found && mc_sketch_file(second, j, &b); j++)
            is_found = strcmp(a.name, b.name) == 0;
        require(is_found && str_equal((Str){(const char *)a.content.bytes, a.content.size},
                                      (Str){(const char *)b.content.bytes, b.content.size}));
    }
    mc_sketch_free(first);
    mc_sketch_free(second);
}

static void take_step(const FuzzTarget *target, mc_machine *machine, Step step, Str bytes) {
    uint32_t size;
    mc_value value = {};
    const char *name;
    switch (step.kind % STEP_KINDS) {
    case STEP_FEED: mc_machine_feed(machine, target->port, bytes.chars, bytes.length); break;
    case STEP_RUN:
        mc_machine_run(machine, target->port, MIN(step.number, target->longest_run));
        break;
    case STEP_LOAD:
        name = mc_machine_memory_name(machine, step.index % 8, &size);
        if (name) mc_machine_load(machine, name, step.number % size, bytes.chars, bytes.length);
        break;
    default:
        memcpy(&value, bytes.chars, MIN(bytes.length, sizeof value));
        name = mc_machine_register_name(machine, step.index % 512, &size);
        if (name) mc_machine_set(machine, name, value);
    }
}

static void run_chip(const FuzzTarget *target, Str input) {
    mc_machine *machine = mc_machine_power_on(target->console);
    Step step;
    for (uint32_t steps = 0, work = 0;
         input.length >= sizeof step && steps < STEP_LIMIT && work < WORK_STEP_LIMIT; steps++) {
        memcpy(&step, input.chars, sizeof step);
        const uint32_t end = MIN(sizeof step + step.length, input.length);
        take_step(target, machine, step, str_slice(input, sizeof step, end));
        work += step.kind % STEP_KINDS <= STEP_RUN;
        input = str_slice(input, end, input.length);
    }
    mc_machine_free(machine);
}

const FuzzTarget fuzz_targets[] = {
    {"c", run_source, "ps2", "main.c"},
    {"n64-c", run_source, "n64", "main.c"},
    {"vcl", run_source, "ps2", "main.vcl"},
    {"vsm", run_source, "ps2", "main.vsm"},
    {"rsp-asm", run_source, "n64", "main.rsp"},
    {"m68k-asm", run_source, "md", "main.asm"},
    {"link", run_link},
    {"gif", run_chip, "ps2", nullptr, "gif", "gs"},
    {"vu1", run_chip, "ps2", nullptr, "vu1", "vu1", 5000},
    {"rdp", run_chip, "n64", nullptr, "rdp", "rdp"},
    {"f3dex2", run_chip, "n64", nullptr, "f3dex2", "f3dex2", UINT32_MAX},
    {"s2dex2", run_chip, "n64", nullptr, "s2dex2", "s2dex2", UINT32_MAX},
    {"rsp", run_chip, "n64", nullptr, "rsp", "rsp", 5000},
    {"m68k", run_chip, "md", nullptr, "m68k", "m68000", 500},
    {"vdp", run_chip, "md", nullptr, "frames", "vdp", 2},
    {},
};
