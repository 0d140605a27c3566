// The parts that answers are made of. wasm/api/answers.ts has their types.
#pragma once

#include "debug/debugger.h"

// These write nothing where there is no line.
void answer_line(Debugger *debugger, const char *key, Position position);
void answer_origin(Debugger *debugger, const char *key, Origin origin);

// Writes "memory", "address" and "symbol". `memory` may be nullptr.
void answer_place(Debugger *debugger, const char *memory, uint32_t address);
// Writes "stream", "name", its place, "line", "issuer" and "fields".
void answer_command(Debugger *debugger, const CommandEvent *command);
// The same, as an item of a list.
void answer_recorded_command(Debugger *debugger, const RecordedCommand *command);

typedef struct {
    ProbeInput items[3 * PROBE_INPUTS];
    uint32_t count;
} Sources;

// All who wrote a primitive's command, which may be nullptr, and then its inputs.
void find_sources(const Debugger *debugger, Sources *sources, const PrimitiveEvent *primitive,
                  const RecordedCommand *command);
// Writes "vertices" and "sources". `command` and `fragment` may be nullptr.
void answer_sources(Debugger *debugger, const PrimitiveEvent *primitive,
                    const RecordedCommand *command, const FragmentEvent *fragment);

// `about` may be nullptr.
PRINTF_LIKE(4)
void answer_field(Json *json, const char *name, const char *about, const char *format, ...);
// A name for the register called `home`, or for some of its words.
void answer_variable(Json *json, Str name, const char *home, uint32_t word_mask);
// `limit` is what a real console has in one frame.
void answer_budget(Debugger *debugger, const char *name, uint64_t used, double limit,
                   bool is_estimate);

// Returns cleared pixels to fill in. The JSON gets the picture's index.
uint32_t *answer_pixels(Debugger *debugger, const char *key, uint32_t width, uint32_t height);

// An inspector's sections. In `columns` and a row's text, tabs divide the cells.
PRINTF_LIKE(4)
uint32_t *answer_picture(Debugger *debugger, uint32_t width, uint32_t height, const char *title,
                         ...);
void answer_table(Debugger *debugger, const char *title, const char *columns);
PRINTF_LIKE(3) void answer_row(Debugger *debugger, Position line, const char *format, ...);
void answer_table_end(Debugger *debugger);
// The console's explain_modes, as a section.
void answer_modes(Debugger *debugger);

// Turns depths into greys that span the range in use. Larger is nearer, and 0 is nothing.
void shade_depths(uint32_t *pixels, uint32_t count);

static inline uint32_t grey_pixel(uint32_t level) {
    return 0xff000000 | level * 0x010101;
}
