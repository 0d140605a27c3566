// Memories, their symbols, and the console's own inspectors, as they are at the cursor.
#include "debug/answer.h"

enum { ROW_BYTES = 16, ROW_LIMIT = 1024 };

typedef struct {
    const char *name;
    uint32_t address, rows;
} MemoryWindow;

static void write_memory_row(Debugger *debugger, const Memory *memory, uint32_t address) {
    Json *json = &debugger->json;
    const uint32_t end = MIN(address + ROW_BYTES, memory->size);
    json_open(json, nullptr, '{');
    answer_place(debugger, memory->name, address);
    json_open(json, "bytes", '[');
    for (uint32_t at = address; at < end; at++)
        json_int(json, nullptr, memory->bytes ? memory->bytes[at] : 0);
    json_close(json, ']');
    json_open(json, "writers", '[');
    for (uint32_t at = address; at < end; at += 4) {
        json_open(json, nullptr, '{');
        answer_origin(debugger, "line", memory_origin(memory, at));
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_memory_rows(Debugger *debugger, const void *argument) {
    const MemoryWindow *window = argument;
    const Memory *memory = machine_find_memory(debugger->machine, window->name);
    uint32_t address = window->address / ROW_BYTES * ROW_BYTES;
    json_open(&debugger->json, nullptr, '[');
    for (uint32_t row = 0; memory && row < window->rows && address < memory->size;
         row++, address += ROW_BYTES)
        write_memory_row(debugger, memory, address);
    json_close(&debugger->json, ']');
}

static void write_memory(Debugger *debugger, const void *window) {
    at_cursor(debugger, write_memory_rows, window);
}

const char *mc_debugger_memory(mc_debugger *debugger, const char *name, uint32_t address,
                               uint32_t rows) {
    return answer(debugger, write_memory, &(MemoryWindow){name, address, MIN(rows, ROW_LIMIT)});
}

static void write_symbols(Debugger *debugger, const void *) {
    const Program *program = debugger->machine->program;
    Json *json = &debugger->json;
    json_open(json, nullptr, '[');
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        if (!symbol->memory || !machine_find_memory(debugger->machine, symbol->memory)) continue;
        json_open(json, nullptr, '{');
        json_str(json, "name", symbol->name);
        json_string(json, "memory", symbol->memory);
        json_int(json, "address", symbol->address);
        answer_line(debugger, "line", symbol->position);
        json_close(json, '}');
    }
    json_close(json, ']');
}

const char *mc_debugger_symbols(mc_debugger *debugger) {
    return answer(debugger, write_symbols, nullptr);
}

static void write_inspector(Debugger *debugger, const void *title) {
    json_open(&debugger->json, nullptr, '[');
    for (const Inspector *inspector = debugger->views->inspectors; inspector->title; inspector++) {
        if (!title) json_string(&debugger->json, nullptr, inspector->title);
        else if (strcmp(inspector->title, title) == 0) inspector->write(debugger);
    }
    json_close(&debugger->json, ']');
}

static void record_and_inspect(Debugger *debugger, const void *title) {
    // No replay can start inside another, so the record comes first.
    record_of(debugger, RECORD_SHAPES);
    at_cursor(debugger, write_inspector, title);
}

const char *mc_debugger_inspect(mc_debugger *debugger, const char *title) {
    return answer(debugger, title ? record_and_inspect : write_inspector, title);
}
