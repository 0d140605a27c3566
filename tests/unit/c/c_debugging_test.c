// What the virtual machine gives the debugger: origins, events, variables and snapshots.
#include "harness.h"

static uint32_t line_of(const Machine *machine, Origin origin) {
    return source_map_find(&machine->program->source_map, origin).line;
}

static uint32_t writer_of(Machine *machine, const char *name, uint32_t word) {
    return line_of(machine,
                   memory_origin(machine->memories.items[0], offset_of(machine, name) + 4 * word));
}

TEST(origins_follow_copies_and_belong_to_the_users_line) {
    Machine *machine = start_c(
        START_BUILD("main.c", "#include <string.h>\n#include <stdio.h>\n#define SET(x) (x) = 1\n"
                              "struct { int a, b, c; } first = {1,\n"
                              "2}, second, third; char text[8];\n"
                              "int main(void) {\n"
                              "SET(first.c);\n"
                              "second = first; memcpy(&third, &second, 12);\n"
                              "sprintf(text, \"%d\", 5); }"),
        true, true);
    run_frames(machine, 1);
    assert_int_equal(writer_of(machine, "third", 0), 4);
    assert_int_equal(writer_of(machine, "third", 1), 5);
    assert_int_equal(writer_of(machine, "third", 2), 7);
    assert_int_equal(writer_of(machine, "text", 0), 9);
    assert_int_equal(writer_of(machine, "text", 1), 0);
    mc_machine_free(machine);
}

typedef struct {
    Probe probe;
    Machine *machine;
    Text log;
} Watcher;

static void listen(Probe *probe, const Event *event) {
    Watcher *watcher = (Watcher *)probe;
    if (event->kind == EVENT_STORE) {
        if (event->store.address == offset_of(watcher->machine, "total"))
            text_add(&watcher->log, STR("store "));
        return;
    }
    const uint32_t line = line_of(watcher->machine, event->step.instruction);
    text_format(&watcher->log, "%u@%u ", line, event->step.call_depth);
    const VmVariables variables = vm_variables(vm_of(watcher->machine), test_arena());
    for (uint32_t i = 0; line == 9 && i < variables.count; i++)
        text_format(&watcher->log, "[%s %s = %s] ", variables.items[i].type.chars,
                    variables.items[i].name.chars, variables.items[i].value.chars);
}

TEST(a_probe_sees_statements_stores_and_variables) {
    Watcher watcher = {{EVENT_STEP | EVENT_STORE, .listen = listen}, .log.arena = test_arena()};
    watcher.machine =
        start_c(START_BUILD("main.c", "#include <stdlib.h>\nshort total;\n"
                                      "void add(int x) { total += abs(x); }\n"
                                      "int main(void) {\n"
                                      "for (int i = 0; i < 2; i++)\n"
                                      "add(-3);\n"
                                      "float f = -0.1f;\n"
                                      "struct __attribute__((packed)) { int b : 3; long long w : "
                                      "64; char c[2]; } s = {-2, -7, {1}};\n"
                                      "return 0;\n"
                                      "int later; }"),
                true, false);
    watcher.machine->probe = &watcher.probe;
    run_frames(watcher.machine, 1);
    assert_string_equal(
        watcher.log.chars,
        "5@0 5@0 6@0 3@1 store 3@1 5@0 6@0 3@1 store 3@1 5@0 7@0 8@0 9@0 "
        "[struct {...} s = {b = -2, w = -7, c = {1, 0}}] [float f = -0.1] [short total = 6] ");
    mc_machine_free(watcher.machine);
}

TEST(a_snapshot_holds_all_that_the_program_knows) {
    Machine *machine = start_c(
        START_BUILD(
            "main.c",
            "#include <stdio.h>\n#include <stdlib.h>\n"
            "struct __attribute__((packed, aligned(4096))) { char gap[4094]; int across; } s;\n"
            "int main(void) { int unset; printf(\"%d %p %d %d\", rand(), malloc(9), unset, "
            "s.across); unset = s.across += 0x01010101; }"),
        false, false);
    run_frames(machine, 1);
    mc_snapshot *snapshot = mc_snapshot_take(machine);
    Str printed[2];
    for (int i = 0; i < 2; i++) {
        mc_snapshot_restore(machine, snapshot);
        mc_machine_take_output(machine);
        run_frames(machine, 2);
        printed[i] = str_copy(test_arena(), text_str(&machine->output));
    }
    assert_string_equal(printed[0].chars, printed[1].chars);
    assert_contains(printed[0].chars, "846930886 ");
    mc_snapshot_free(snapshot);
    mc_machine_free(machine);
}

RUN_TESTS(T(origins_follow_copies_and_belong_to_the_users_line),
          T(a_probe_sees_statements_stores_and_variables),
          T(a_snapshot_holds_all_that_the_program_knows))
