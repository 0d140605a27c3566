#include "debug/answer.h"

static void open_line(Debugger *debugger, const char *key, Position position) {
    Json *json = &debugger->json;
    json_open(json, key, '{');
    json_str(json, "file", debugger->machine->program->files.items[position.file].name);
    json_int(json, "line", MAX(position.line, 1));
}

void answer_line(Debugger *debugger, const char *key, Position position) {
    if (!position.file) return;
    open_line(debugger, key, position);
    json_close(&debugger->json, '}');
}

void answer_origin(Debugger *debugger, const char *key, Origin origin) {
    const SourceMap *map = &debugger->machine->program->source_map;
    const SourceSite site = source_map_find_site(map, origin);
    if (!site.position.file) return;
    open_line(debugger, key, site.position);
    SourceSite outermost = source_map_caller(map, site);
    while (outermost.call) outermost = source_map_caller(map, outermost);
    answer_line(debugger, "calledAt", outermost.position);
    json_close(&debugger->json, '}');
}

// Null if no symbol holds the address. Of two at one address, the first is often another's end.
static const Symbol *symbol_at(const Debugger *debugger, const char *memory, uint32_t address) {
    const Program *program = debugger->machine->program;
    const Symbol *best = nullptr;
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        if (address - symbol->address < MAX(symbol->size, 1) && symbol->memory &&
            strcmp(symbol->memory, memory) == 0 && (!best || symbol->address >= best->address))
            best = symbol;
    }
    return best;
}

void answer_place(Debugger *debugger, const char *memory, uint32_t address) {
    if (!memory) return;
    Json *json = &debugger->json;
    json_string(json, "memory", memory);
    json_int(json, "address", address);
    const Symbol *symbol = symbol_at(debugger, memory, address);
    if (!symbol) return;
    // VU code counts quadwords.
    const uint32_t offset = (address - symbol->address) / (strcmp(memory, "vu1.data") ? 1 : 16);
    if (offset) json_format(json, "symbol", "%.*s+%u", STR_ARG(symbol->name), offset);
    else json_str(json, "symbol", symbol->name);
}

void answer_command(Debugger *debugger, const CommandEvent *command) {
    Json *json = &debugger->json;
    json_string(json, "stream", command->stream);
    json_string(json, "name", command->name);
    answer_place(debugger, command->memory, command->address);
    answer_origin(debugger, "line", command->origin);
    answer_origin(debugger, "issuer", command->issuer);
    json_open(json, "fields", '[');
    if (command->size && debugger->views->decode_command)
        debugger->views->decode_command(json, command);
    json_close(json, ']');
}

void answer_field(Json *json, const char *name, const char *about, const char *format, ...) {
    FORMAT_ARGUMENTS(value, json->text.arena, format);
    json_open(json, nullptr, '{');
    json_string(json, "name", name);
    json_str(json, "value", text_str(&value));
    json_string(json, "about", about);
    json_close(json, '}');
}

void answer_variable(Json *json, Str name, const char *home, uint32_t word_mask) {
    json_open(json, nullptr, '{');
    json_str(json, "name", name);
    json_string(json, "register", home);
    json_int(json, "words", word_mask);
    json_close(json, '}');
}

void answer_budget(Debugger *debugger, const char *name, uint64_t used, double limit,
                   bool is_estimate) {
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    json_string(json, "name", name);
    json_int(json, "cycles", (int64_t)used);
    json_int(json, "limit", (int64_t)limit);
    json_bool(json, "isEstimate", is_estimate);
    json_close(json, '}');
}

uint32_t *answer_pixels(Debugger *debugger, const char *key, uint32_t width, uint32_t height) {
    uint32_t *pixels = NEW_ARRAY(&debugger->scratch, uint32_t, (size_t)width *height + 1);
    json_int(&debugger->json, key, debugger->pictures.count);
    LIST_PUSH(&debugger->scratch, debugger->pictures,
              (mc_picture){width, height, (uint8_t *)pixels});
    return pixels;
}

uint32_t *answer_picture(Debugger *debugger, uint32_t width, uint32_t height, const char *title,
                         ...) {
    FORMAT_ARGUMENTS(text, &debugger->scratch, title);
    json_open(&debugger->json, nullptr, '{');
    json_str(&debugger->json, "title", text_str(&text));
    uint32_t *pixels = answer_pixels(debugger, "picture", width, height);
    json_close(&debugger->json, '}');
    return pixels;
}

static void write_cells(Json *json, const char *key, const char *text) {
    json_open(json, key, '[');
    for (;; text++) {
        const Str cell = {text, (uint32_t)strcspn(text, "\t")};
        json_str(json, nullptr, cell);
        text += cell.length;
        if (!*text) break;
    }
    json_close(json, ']');
}

void answer_table(Debugger *debugger, const char *title, const char *columns) {
    json_open(&debugger->json, nullptr, '{');
    json_string(&debugger->json, "title", title);
    write_cells(&debugger->json, "columns", columns);
    json_open(&debugger->json, "rows", '[');
}

void answer_row(Debugger *debugger, Position line, const char *format, ...) {
    FORMAT_ARGUMENTS(text, &debugger->scratch, format);
    json_open(&debugger->json, nullptr, '{');
    write_cells(&debugger->json, "cells", text_str(&text).chars);
    answer_line(debugger, "line", line);
    json_close(&debugger->json, '}');
}

void answer_table_end(Debugger *debugger) {
    json_close(&debugger->json, ']');
    json_close(&debugger->json, '}');
}

void answer_modes(Debugger *debugger) {
    json_open(&debugger->json, nullptr, '{');
    json_string(&debugger->json, "title", "Equations");
    json_open(&debugger->json, "fields", '[');
    debugger->views->explain_modes(&debugger->json, debugger->machine);
    answer_table_end(debugger);
}

void shade_depths(uint32_t *pixels, uint32_t count) {
    enum { DIMMEST = 48 };
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (pixels[i]) least = MIN(least, pixels[i]);
        most = MAX(most, pixels[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        pixels[i] =
            grey_pixel(!pixels[i] ? 0
                                  : 255 - (uint32_t)((uint64_t)(most - pixels[i]) *
                                                     (255 - DIMMEST) / MAX(most - least, 1)));
}
