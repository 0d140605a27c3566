// The chain from a primitive back to the lines that made it.
#include "debug/answer.h"

static bool is_known(const Debugger *debugger, const Sources *sources, uint32_t first,
                     Position line) {
    for (uint32_t i = first; i < sources->count; i++)
        if (same_line(line, line_of(debugger, sources->items[i].origin))) return true;
    return false;
}

// An event names the writer of a structure's first field. Other lines may have written the rest.
static void add_with_later_fields(const Debugger *debugger, Sources *sources, ProbeInput input) {
    if (sources->count == COUNT_OF(sources->items) || !(input.origin || input.memory)) return;
    const uint32_t first = sources->count++;
    sources->items[first] = input;
    const Memory *memory =
        input.size && input.memory ? machine_find_memory(debugger->machine, input.memory) : nullptr;
    if (!memory || input.address >= memory->size) return;
    const Origin present = memory_origin(memory, input.address);
    // The memory has been used for something else since.
    if (present && present != input.origin) return;
    Origin previous = input.origin;
    for (uint32_t at = input.address; at < MIN(input.address + input.size, memory->size); at += 4) {
        const Origin origin = memory_origin(memory, at);
        if (origin == previous || sources->count == COUNT_OF(sources->items)) continue;
        const Position line = line_of(debugger, previous = origin);
        if (line.file && !is_known(debugger, sources, first, line))
            sources->items[sources->count++] =
                (ProbeInput){input.role, input.memory, at, origin, .vertex = input.vertex};
    }
}

void find_sources(const Debugger *debugger, Sources *sources, const PrimitiveEvent *primitive,
                  const RecordedCommand *command) {
    sources->count = 0;
    if (command) {
        const CommandEvent *event = &command->event;
        add_with_later_fields(debugger, sources,
                              (ProbeInput){event->name, event->memory, event->address,
                                           event->origin, (uint8_t)event->size});
    }
    for (uint32_t i = 0; i < primitive->input_count; i++)
        add_with_later_fields(debugger, sources, primitive->inputs[i]);
}

static void write_source(Debugger *debugger, ProbeInput input) {
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    json_string(json, "role", input.role);
    if (input.vertex) json_int(json, "vertex", input.vertex);
    answer_place(debugger, input.memory, input.address);
    answer_origin(debugger, "line", input.origin);
    json_close(json, '}');
}

// Whether one of the command's writers is told anyway, as the command or as an input.
static bool is_told(const Sources *sources, uint32_t index, const CommandEvent *command) {
    const ProbeInput *source = &sources->items[index];
    if (source->role != command->name) return false;
    for (const ProbeInput *later = source + 1; later < sources->items + sources->count; later++)
        if (later->origin == source->origin && later->address == source->address) return true;
    return index == 0;
}

void answer_sources(Debugger *debugger, const PrimitiveEvent *primitive,
                    const RecordedCommand *command, const FragmentEvent *fragment) {
    Json *json = &debugger->json;
    json_open(json, "vertices", '[');
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        json_open(json, nullptr, '[');
        json_real(json, nullptr, primitive->vertices[i].x);
        json_real(json, nullptr, primitive->vertices[i].y);
        json_real(json, nullptr, primitive->vertices[i].z);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "sources", '[');
    for (uint32_t i = 0; fragment && i < fragment->input_count; i++)
        write_source(debugger, fragment->inputs[i]);
    Sources sources;
    find_sources(debugger, &sources, primitive, command);
    for (uint32_t i = 0; i < sources.count; i++)
        if (!command || !is_told(&sources, i, &command->event))
            write_source(debugger, sources.items[i]);
    json_close(json, ']');
}

void answer_recorded_command(Debugger *debugger, const RecordedCommand *command) {
    CommandEvent event = command->event;
    event.bytes = command->bytes;
    json_open(&debugger->json, nullptr, '{');
    answer_command(debugger, &event);
    json_close(&debugger->json, '}');
}
