// Runs conformance vectors and times workloads.
//
//     vectors PATH...
//     vectors --time REPEATS FILE
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "support/files.h"
#include "vectors/commands.h"

enum { BOARD_LIMIT = 8 };

typedef LIST(Command) CommandList;

// Each board is powered on once, and goes back to that snapshot for every case.
typedef struct {
    mc_machine *machines[BOARD_LIMIT];
    mc_snapshot *powered_on[BOARD_LIMIT];
    uint32_t passed, failed;
    double milliseconds;
} Runner;

static Command split_words(char *line, const char *end) {
    Command command = {};
    while (line < end && command.count < WORD_LIMIT) {
        const size_t length = strcspn(line, " \r\n");
        line[length] = '\0';
        if (length) command.words[command.count++] = (Str){line, (uint32_t)length};
        line += length + 1;
    }
    return command;
}

static CommandList parse(Arena *arena, Str text) {
    CommandList commands = {};
    for (char *line = (char *)text.chars; line < text.chars + text.length;) {
        char *end = line + strcspn(line, "\n");
        const Command command = *line == '#' ? (Command){} : split_words(line, end);
        if (command.count) LIST_PUSH(arena, commands, command);
        line = end + 1;
    }
    return commands;
}

static uint32_t names_known(const mc_machine *machine, const Command *commands, uint32_t count) {
    uint32_t known = 0;
    for (; known < count; known++) {
        const char *subject = command_subject(&commands[known]);
        if (subject && !mc_machine_has(machine, subject)) break;
    }
    return known;
}

// The first board that knows every name in the case, or else the one that gets furthest.
static mc_machine *reset_board_for(Runner *runner, const Command *commands, uint32_t count) {
    uint32_t best = 0, best_known = 0;
    for (uint32_t i = 0; i < BOARD_LIMIT && mc_board_name(i); i++) {
        if (!runner->machines[i]) {
            runner->machines[i] = mc_machine_power_on(mc_board_name(i));
            runner->powered_on[i] = mc_snapshot_take(runner->machines[i]);
        }
        const uint32_t known = names_known(runner->machines[i], commands, count);
        if (known > best_known) best = i, best_known = known;
        if (known == count) break;
    }
    if (runner->machines[best])
        mc_snapshot_restore(runner->machines[best], runner->powered_on[best]);
    return runner->machines[best];
}

static Str folder_of(Str path) {
    const char *slash = strrchr(path.chars, '/');
    return slash ? str_slice(path, 0, (uint32_t)(slash - path.chars)) : STR(".");
}

static bool starts_case(const Command *command) {
    return command->count == 2 && str_equal(command->words[0], STR("case"));
}

static void run_case(Runner *runner, Str path, const Command *commands, uint32_t count) {
    Case current = {.folder = folder_of(path),
                    .machine = reset_board_for(runner, commands + 1, count - 1)};
    const char *failure = current.machine ? nullptr : "there is no board";
    if (!starts_case(commands)) failure = "a command stands before the first case";
    for (uint32_t i = 1; i < count && !failure; i++) failure = command_run(&current, &commands[i]);
    if (failure)
        printf("%s: %.80s: %s\n", path.chars, commands->words[commands->count > 1].chars, failure);
    *(failure ? &runner->failed : &runner->passed) += 1;
    runner->milliseconds += current.milliseconds;
    arena_free(&current.arena);
}

static void run_file(Runner *runner, Str path) {
    Arena arena = {};
    const Str text = read_file(&arena, path.chars);
    const CommandList commands = text.length ? parse(&arena, text) : (CommandList){};
    if (!commands.count) {
        printf("%s: cannot be read, or has no cases\n", path.chars);
        runner->failed++;
    }
    for (uint32_t start = 0, end = 0; start < commands.count; start = end) {
        for (end = start + 1; end < commands.count && !starts_case(&commands.items[end]);) end++;
        run_case(runner, path, &commands.items[start], end - start);
    }
    arena_free(&arena);
}

static void run_path(Runner *runner, const char *path) {
    Arena arena = {};
    const PathList files = list_files(&arena, path);
    for (uint32_t i = 0; i < files.count; i++)
        if (str_ends_with_any_case(files.items[i], STR(".vec.gz")) ||
            str_equal(files.items[i], str_from(path)))
            run_file(runner, files.items[i]);
    arena_free(&arena);
}

static void time_file(Runner *runner, const char *path, long repeats) {
    run_file(runner, str_from(path));
    printf("%u passed, %u failed\n", runner->passed, runner->failed);
    double best = 0;
    for (long i = 0; i < repeats && !runner->failed; i++) {
        runner->milliseconds = 0;
        run_file(runner, str_from(path));
        best = i ? MIN(best, runner->milliseconds) : runner->milliseconds;
    }
    if (!runner->failed) printf("%.3f\n", best);
}

int main(int argc, char **argv) {
    const bool timing = argc > 1 && strcmp(argv[1], "--time") == 0;
    const long repeats = timing && argc == 4 ? strtol(argv[2], nullptr, 10) : 0;
    if (argc < 2 || (timing && repeats < 1)) {
        fputs("usage: vectors PATH...\n       vectors --time REPEATS FILE\n", stderr);
        return 2;
    }
    Runner runner = {};
    if (timing) {
        time_file(&runner, argv[3], repeats);
    } else {
        for (int i = 1; i < argc; i++) run_path(&runner, argv[i]);
        printf("%u passed, %u failed\n", runner.passed, runner.failed);
    }
    for (uint32_t i = 0; i < BOARD_LIMIT; i++) {
        mc_snapshot_free(runner.powered_on[i]);
        mc_machine_free(runner.machines[i]);
    }
    return runner.failed || !runner.passed;
}
