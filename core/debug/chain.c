// The chain from a primitive back to the lines that made it.
#include "debug/answer.h"

static void add_writers(const Debugger *debugger, OtherWriters *writers, ProbeInput input,
                        uint32_t size) {
    const Memory *memory =
        input.memory ? machine_find_memory(debugger->machine, input.memory) : NULL;
    if (!memory || input.address >= memory->size) return;
    const uint32_t count_before = writers->count, end = MIN(input.address + size, memory->size);
    bool is_current = false;
    for (uint32_t at = input.address; at < end; at += 2) {
        const Origin origin = memory_origin(memory, at);
        is_current |= origin == input.origin;
        if (origin == input.origin || writers->count == COUNT_OF(writers->items)) continue;
        const Position line = line_of(debugger, origin);
        bool is_new = line.file && !same_line(line, line_of(debugger, input.origin));
        for (uint32_t i = 0; is_new && i < writers->count; i++)
            is_new = !same_line(line, line_of(debugger, writers->items[i].origin));
        if (is_new)
            writers->items[writers->count++] = (ProbeInput){input.role, input.memory, at, origin};
    }
    // The memory has been used for something else since.
    if (!is_current) writers->count = count_before;
}

OtherWriters other_writers(const Debugger *debugger, const PrimitiveEvent *primitive,
                           const RecordedCommand *command) {
    OtherWriters writers = {0};
    for (uint32_t i = 0; debugger->views->input_bytes && i < primitive->input_count; i++) {
        const uint32_t size = debugger->views->input_bytes(&primitive->inputs[i]);
        if (size) add_writers(debugger, &writers, primitive->inputs[i], size);
    }
    if (!command) return writers;
    const CommandEvent *event = &command->event;
    add_writers(debugger, &writers,
                (ProbeInput){event->name, event->memory, event->address, event->origin},
                event->size);
    return writers;
}

static bool is_input(const PrimitiveEvent *primitive, Origin origin) {
    for (uint32_t i = 0; i < primitive->input_count; i++)
        if (primitive->inputs[i].origin == origin) return true;
    return false;
}

static void write_link(Debugger *debugger, ProbeInput input) {
    if (!input.origin && !input.memory) return;
    Json *json = &debugger->json;
    json_open(json, NULL, '{');
    json_string(json, "role", input.role);
    answer_place(debugger, input.memory, input.address);
    answer_origin(debugger, "line", input.origin);
    json_close(json, '}');
}

// Whether a vertex's line adds anything to the links before it.
static bool is_news(const PrimitiveEvent *primitive, uint32_t vertex) {
    const Origin origin = primitive->vertices[vertex].origin;
    return !is_input(primitive, origin) &&
           (!vertex || origin != primitive->vertices[vertex - 1].origin);
}

void answer_sources(Debugger *debugger, const PrimitiveEvent *primitive,
                    const RecordedCommand *command, const FragmentEvent *fragment) {
    static const char *const roles[] = {"vertex 1", "vertex 2", "vertex 3", "vertex 4"};
    Json *json = &debugger->json;
    json_open(json, "vertices", '[');
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        json_open(json, NULL, '[');
        json_real(json, NULL, primitive->vertices[i].x);
        json_real(json, NULL, primitive->vertices[i].y);
        json_real(json, NULL, primitive->vertices[i].z);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "sources", '[');
    for (uint32_t i = 0; fragment && i < fragment->input_count; i++)
        write_link(debugger, fragment->inputs[i]);
    for (uint32_t i = 0; i < primitive->input_count; i++)
        write_link(debugger, primitive->inputs[i]);
    const OtherWriters others = other_writers(debugger, primitive, command);
    for (uint32_t i = 0; i < others.count; i++)
        if (!is_input(primitive, others.items[i].origin)) write_link(debugger, others.items[i]);
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        if (is_news(primitive, i))
            write_link(debugger, (ProbeInput){roles[i], .origin = primitive->vertices[i].origin});
    json_close(json, ']');
}

void answer_recorded_command(Debugger *debugger, const RecordedCommand *command) {
    CommandEvent event = command->event;
    event.bytes = command->bytes;
    json_open(&debugger->json, NULL, '{');
    answer_command(debugger, &event);
    json_close(&debugger->json, '}');
}
