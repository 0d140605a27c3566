#include "harness.h"

static void add_file(Program *program, const char *name, Str text, bool is_sdk) {
    const File file = {program->files.count, is_sdk, str_from(name), text, text};
    LIST_PUSH(test_arena(), program->files, file);
}

Build *start_build(const char *const *names_and_texts) {
    static mc_cache cache;
    static jmp_buf unused;
    cache.saved.arena = &cache.arena;
    cache.arena.escape = &unused;
    Arena *arena = test_arena();
    Program *program = NEW(arena, Program);
    *program = (Program){.users = 1, .seed = 1, .output.arena = arena};
    add_file(program, "", STR(""), false);
    mc_file own;
    for (uint32_t i = 0; mc_sdk_file("ps2", i, &own); i++)
        add_file(program, own.name, (Str){(const char *)own.content.bytes, own.content.size}, true);
    for (; *names_and_texts; names_and_texts += 2)
        add_file(program, names_and_texts[0], str_from(names_and_texts[1]), false);
    return arena_copy(arena, &(Build){program, arena, arena, &cache}, sizeof(Build));
}

enum { MEMORY_BYTES = 1 << 20 };

static void power_on(Machine *machine) {
    machine_add_memory(machine, (Memory){"ram", MEMORY_BYTES, .origin_shift = 2});
}

static void start(Machine *machine) {
    vm_attach(machine, machine->memories.items[0], machine->program->details, nullptr);
}

static void run_frame(Machine *machine) {
    Vm *vm = vm_of(machine);
    CValue result;
    if (!vm_call(vm, c_find_function(machine->program->details, "main"), nullptr, 0, TEST_BUDGET,
                 &result))
        vm_exited(vm, &result.i32);
    if (result.i32) machine_fail(machine, vm_origin(vm), "status %d", result.i32);
}

Machine *start_c(Build *build, bool big_endian, bool keep_origins) {
    static const Board board = {"c", .power_on = power_on, .start = start, .run_frame = run_frame};
    const CTarget target = {big_endian, "ram",        TEST_BASE,       0x20000000,
                            16,         MEMORY_BYTES, MEMORY_BYTES / 4};
    build->program->details = c_compile(build, &target, build_files_ending(build, STR(".c")));
    return build->program->details ? machine_new(&board, build->program, keep_origins) : nullptr;
}

const char *outcome_of(Build *build, bool big_endian) {
    Machine *machine = start_c(build, big_endian, big_endian);
    if (!machine) return program_diagnostics(build->program);
    mc_machine_run_frame(machine);
    const Str text = str_format(test_arena(), "%s%s%s", program_diagnostics(build->program),
                                machine_diagnostics(machine), text_str(&machine->output).chars);
    mc_machine_free(machine);
    return text.chars;
}

uint32_t offset_of(const Machine *machine, const char *name) {
    return c_find_variable(machine->program->details, name)->address - TEST_BASE;
}
