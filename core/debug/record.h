// All that happened in one frame, kept in brief, so that many questions need only one replay.
#pragma once

#include "machine/machine.h"

enum { COMMAND_BYTES = 16, NO_INDEX = -1 };

typedef struct {
    Origin instruction;
    uint16_t cycles; // with its stall
    uint8_t stall, call_depth;
} RecordedStep;

typedef struct {
    CommandEvent event; // `bytes` is nullptr, and the first of them are below
    uint8_t bytes[COMMAND_BYTES];
    int32_t parent; // the command that made it, or NO_INDEX
    uint32_t primitives_before;
} RecordedCommand;

typedef struct {
    PrimitiveEvent event;
    int32_t command;
    uint32_t steps_before;
    // Its fragments: those drawn, those of them that changed the pixel, and those that still show.
    uint32_t drawn, changed, visible;
    const char *rejected; // why the last rejected one was
    uint32_t colour_sums[3];
} RecordedShape;

// Who wrote what differs from pixel to pixel of a shape, such as a texel.
typedef struct {
    Origin origins[PROBE_PIXEL_INPUTS];
} PixelWriters;

// A fragment that was drawn into the picture. `shape` and `writers` are indices.
typedef struct {
    uint32_t pixel, colour, shape, writers;
} Dab;

// Each has all of the one before. Fragments cost far more than the rest.
typedef enum { RECORD_NOTHING, RECORD_STEPS, RECORD_SHAPES, RECORD_FRAGMENTS } RecordDetail;

typedef struct {
    Arena arena;
    RecordDetail detail;
    bool is_cut_short;
    uint32_t width, height, image;
    LIST(RecordedStep) steps;
    LIST(RecordedCommand) commands;
    LIST(RecordedShape) shapes;
    LIST(Dab) dabs;
    LIST(PixelWriters) pixel_writers;
    uint32_t *top_shapes; // for each pixel, 1 more than the last shape that drew it
    uint64_t cycles[UNIT_COUNT];
} FrameRecord;

// A command that was read from no memory was made by the one before, if that is of another stream.
static inline bool command_is_made_by(const CommandEvent *event, const CommandEvent *earlier) {
    return !event->memory && earlier->memory && strcmp(event->stream, earlier->stream) != 0;
}

static inline RecordedCommand command_from(const CommandEvent *event) {
    RecordedCommand command = {*event, .parent = NO_INDEX};
    command.event.bytes = nullptr;
    command.event.size = MIN(event->size, COMMAND_BYTES);
    if (event->size) memcpy(command.bytes, event->bytes, command.event.size);
    return command;
}
