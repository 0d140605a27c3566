// Run-time errors and hardware notes.
#include "machine/machine.h"

static Position position_of(const Machine *machine, Origin origin) {
    return machine->program ? source_map_find(&machine->program->source_map, origin) : (Position){};
}

void machine_fail(Machine *machine, Origin origin, const char *format, ...) {
    if (machine->state.failed) return;
    machine->state.failed = true;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&machine->diagnostics, &machine->arena, SEVERITY_ERROR,
                    position_of(machine, origin), format, arguments);
    va_end(arguments);
}

static bool is_allowed(const Program *program, Str name) {
    const Str list = program->allowed_notes;
    for (uint32_t start = 0, end = 0; start < list.length; start = end + 1) {
        end = start + (uint32_t)strcspn(list.chars + start, " ,");
        if (str_equal(str_slice(list, start, end), name)) return true;
    }
    return false;
}

void machine_note(Machine *machine, const char *name, Origin origin, const char *format, ...) {
    if (!machine->program || machine->notes.count == DIAGNOSTIC_LIMIT) return;
    if (is_allowed(machine->program, str_from(name))) return;
    const Position position = position_of(machine, origin);
    for (uint32_t i = 0; i < machine->notes.count; i++) {
        const GivenNote *given = &machine->notes.items[i];
        if (same_line(given->position, position) && strcmp(given->name, name) == 0) return;
    }
    LIST_PUSH(&machine->arena, machine->notes, (GivenNote){name, position});
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(&machine->diagnostics, &machine->arena, SEVERITY_WARNING, position, format,
                    arguments);
    va_end(arguments);
}

bool mc_machine_diagnostic(const mc_machine *machine, uint32_t index, mc_diagnostic *diagnostic) {
    return program_diagnostic(machine->program, &machine->diagnostics, index, diagnostic);
}
