// A free run works out only the flags that are read, and a stepped run works out all. They agree.
#include "machine/machine.h"
#include "vu_sketch.h"

enum { PAIRS = 40, PROGRAMS = 400 };

#define ANY(seed, ...) \
    ((const char *[]){__VA_ARGS__})[random_below(seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char *random_upper(uint64_t *seed) {
    if (random_below(seed, 3) == 0) return "nop";
    return FORMAT("%s.%s vf0%u,vf0%u,vf00w", ANY(seed, "addw", "subw", "mulw", "msubw"),
                  ANY(seed, "x", "y", "z", "w", "xw", "yz", "xyz", "xyzw"),
                  1 + random_below(seed, 8), random_below(seed, 4));
}

static const char *random_lower(uint64_t *seed, uint32_t pc, bool reads_flags) {
    const uint32_t result = 2 + random_below(seed, 14), target = pc + 2 + random_below(seed, 6);
    switch (random_below(seed, 20)) {
    case 0: return reads_flags ? FORMAT("fmor vi%02u,vi00", result) : "nop";
    case 1: return reads_flags ? FORMAT("fsor vi%02u,0", result) : "nop";
    case 2: return random_below(seed, 3) ? "nop" : "fsset 0";
    case 3:
    case 4:
    case 5:
        return FORMAT("%s vi%02u,vi00,at%u", ANY(seed, "ibeq", "ibeq", "ibne"), result,
                      MIN(target, PAIRS));
    default: return "nop";
    }
}

static const char *random_program(uint64_t *seed) {
    Text text = {test_arena()};
    const bool reads_flags = random_below(seed, 4);
    for (uint32_t pc = 0; pc < PAIRS; pc++)
        text_format(&text, "at%u:\n %s  %s\n", pc, random_upper(seed),
                    pc + 2 < PAIRS ? random_lower(seed, pc, reads_flags) : "nop");
    text_format(&text, "at%u:\n nop  nop\n nop[e]  nop\n nop  nop\n", PAIRS);
    return text_str(&text).chars;
}

static void ignore(Probe *, const Event *) {
}

static const char *outcome(mc_machine *machine, uint32_t events) {
    Probe probe = {events, .listen = ignore};
    machine->probe = &probe;
    assert_true(mc_machine_run(machine, "vu1", 1000));
    machine->probe = nullptr;
    Text text = {test_arena()};
    for (uint32_t i = 2; i < 16; i++)
        text_format(&text, "%x ", (uint32_t)get_register(machine, FORMAT("vu1.vi%u", i)));
    text_format(&text, "%x %x", (uint32_t)get_register(machine, "vu1.mac"),
                (uint32_t)get_register(machine, "vu1.status"));
    return text_str(&text).chars;
}

TEST(skipping_unread_flags_changes_nothing) {
    uint64_t seed = 1;
    mc_machine *machine = mc_machine_power_on("ps2");
    mc_snapshot *powered_on = mc_snapshot_take(machine);
    for (uint32_t i = 0; i < PROGRAMS; i++) {
        const char *source = random_program(&seed), *outcomes[2];
        mc_machine *built = start_machine(BUILD_FILES("main.vsm", source));
        for (uint32_t stepped = 0; stepped < 2; stepped++) {
            mc_snapshot_restore(machine, powered_on);
            assert_true(mc_machine_load(machine, "vu1.code", 0, get_memory(built, "vu1.code"),
                                        (PAIRS + 3) * 8));
            outcomes[stepped] = outcome(machine, stepped ? EVENT_STEP : 0);
        }
        mc_machine_free(built);
        if (strcmp(outcomes[0], outcomes[1]) != 0)
            fail_msg("%s\n%s\n%s", source, outcomes[0], outcomes[1]);
    }
    mc_snapshot_free(powered_on);
    mc_machine_free(machine);
}

RUN_TESTS(T(skipping_unread_flags_changes_nothing))
