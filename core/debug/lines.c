// From origins to lines.
#include "debug/debugger.h"

Position line_of(const Debugger *debugger, Origin origin) {
    return source_map_find(&debugger->machine->program->source_map, origin);
}

bool is_sketch_line(const Debugger *debugger, Position position) {
    return position.file && !debugger->machine->program->files.items[position.file].is_sdk;
}

bool is_at_line(const Debugger *debugger, Origin origin, Position line) {
    const SourceMap *map = &debugger->machine->program->source_map;
    for (SourceSite site = source_map_find_site(map, origin); site.position.file;
         site = source_map_caller(map, site))
        if (same_line(site.position, line)) return true;
    return false;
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
    return (Position){};
}

static bool is_step_at_line(const Debugger *debugger, Origin instruction, Position line) {
    return is_at_line(debugger, instruction, line) ||
           (origin_unit(instruction) == UNIT_VU1 && is_at_line(debugger, instruction + 4, line));
}

bool enters_line(const Debugger *debugger, Origin from, Origin to, Position line) {
    if (!is_step_at_line(debugger, to, line)) return false;
    if (origin_unit(to) != origin_unit(from) || !is_step_at_line(debugger, from, line)) return true;
    // A jump back starts the line again, unless it is a loop inside the macro that the line calls.
    const StepLines own = lines_of_step(debugger, to);
    return to <= from && (same_line(own.first, line) || same_line(own.second, line));
}
