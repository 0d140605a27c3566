// From origins to lines.
#include "debug/debugger.h"

Position line_of(const Debugger *debugger, Origin origin) {
    return source_map_find(&debugger->machine->program->source_map, origin);
}

bool is_sketch_line(const Debugger *debugger, Position position) {
    return position.file && !debugger->machine->program->files.items[position.file].is_sdk;
}

StepLines lines_of_step(const Debugger *debugger, Origin instruction) {
    const Position lower = line_of(debugger, instruction);
    if (origin_unit(instruction) != UNIT_VU1) return (StepLines){lower};
    const Position upper = line_of(debugger, instruction + 4);
    return !upper.file || same_line(upper, lower) ? (StepLines){lower} : (StepLines){upper, lower};
}

Position line_named(const Debugger *debugger, const char *file, uint32_t line) {
    const Program *program = debugger->machine->program;
    // The sketch's files come last, and replace ours.
    for (uint32_t id = program->files.count - 1; id; id--)
        if (str_equal(program->files.items[id].name, str_from(file)))
            return (Position){.file = (uint16_t)id, .line = line};
    return (Position){0};
}

static bool has_line(StepLines lines, Position line) {
    return line.file && (same_line(lines.first, line) || same_line(lines.second, line));
}

bool enters_line(const Debugger *debugger, Origin from, Origin to, Position line) {
    const bool runs_on = to > from && origin_unit(to) == origin_unit(from);
    return has_line(lines_of_step(debugger, to), line) &&
           !(runs_on && has_line(lines_of_step(debugger, from), line));
}
