// How the debugger watches a frame as it is run again.
//
// A chip tests `probe_wants` once for each run or primitive, and reports only what was asked for.
// Reporting changes no result. Events speak of addresses and origins, never of lines.
#pragma once

#include <stddef.h>

#include "base/origin.h"

typedef enum {
    EVENT_STEP = 1 << 0,      // a processor is about to run an instruction
    EVENT_STORE = 1 << 1,     // it has written memory
    EVENT_COMMAND = 1 << 2,   // a chip takes a GIF quadword, display list command or RDP command
    EVENT_PRIMITIVE = 1 << 3, // a shape is about to be drawn, or has been dropped
    EVENT_FRAGMENT = 1 << 4,  // a shape has touched a pixel inside the probe's window
} EventKind;

typedef struct {
    Origin instruction;
    uint64_t cycle; // the processor's clock before any stall
    // Cycles that the instruction waits, the register that it waits for, and who writes that.
    uint32_t stall;
    const char *stall_register;
    Origin stall_cause;
    uint32_t call_depth;
} StepEvent;

typedef struct {
    Origin instruction;
    const char *memory;
    uint32_t address, size;
} StoreEvent;

typedef struct {
    const char *stream; // "gif", "gbi", "rdp"
    const char *name;   // the command or register, as the manual calls it
    // Where it was read. `memory` is nullptr for one that another command made.
    const char *memory;
    uint32_t address;
    const uint8_t *bytes;
    uint32_t size;
    Origin origin; // who wrote it
    Origin issuer; // who sent it, such as the XGKICK
    uint32_t form; // what else it takes to decode the bytes, in the chip's own terms
} CommandEvent;

// In pixels of the image being drawn.
typedef struct {
    float x, y, z;
    float w; // its distance from the eye, or 0 if the chip does not know
} ProbeVertex;

// Something besides its command that made a primitive what it is: "sprite", "colour", "texture".
typedef struct {
    const char *role;
    const char *memory;
    uint32_t address;
    Origin origin;
    uint8_t size;   // of a structure whose later fields may have other writers, or 0
    uint8_t vertex; // the one that it belongs to, from 1, or 0
} ProbeInput;

enum { PROBE_VERTICES = 4, PROBE_INPUTS = 20, PROBE_STAGES = 10, PROBE_PIXEL_INPUTS = 5 };

// It belongs to the last command of each stream.
typedef struct {
    const char *shape;   // "triangle", "sprite"
    const char *dropped; // Null, or why it draws nothing: "culled", "ADC set", "off screen"
    uint32_t image;      // byte address of the colour image
    uint32_t vertex_count, input_count;
    ProbeVertex vertices[PROBE_VERTICES];
    ProbeInput inputs[PROBE_INPUTS];
} PrimitiveEvent;

static inline void primitive_add_input(PrimitiveEvent *event, ProbeInput input) {
    if (event->input_count < PROBE_INPUTS) event->inputs[event->input_count++] = input;
}

// One step of a pixel's arithmetic: "texel", "shade", "combiner", "memory", "blend", "depth".
typedef struct {
    const char *name;
    uint32_t count;
    int64_t values[4];
} ProbeStage;

// It belongs to the last primitive.
typedef struct {
    int32_t x, y;
    const char *rejected; // Null, or the test that failed
    uint8_t colour[4];    // the pixel afterwards, as the picture would show it
    uint32_t stage_count;
    ProbeStage stages[PROBE_STAGES];
    // What differs from pixel to pixel of one primitive, such as a plane's "name" and "tile".
    uint32_t input_count;
    ProbeInput inputs[PROBE_PIXEL_INPUTS];
} FragmentEvent;

typedef struct {
    EventKind kind;
    union {
        StepEvent step;
        StoreEvent store;
        CommandEvent command;
        PrimitiveEvent primitive;
        FragmentEvent fragment;
    };
} Event;

// The listener may read registers and memories, so a chip brings them up to date before a step.
typedef struct Probe Probe;
struct Probe {
    uint32_t wanted;                  // EventKind bits
    int32_t left, top, right, bottom; // the window for fragments; right and bottom are outside
    void (*listen)(Probe *probe, const Event *event);
    // The next so many are not reported. A chip may run them at full speed, and count them off.
    uint32_t steps_to_skip;
};

static inline bool probe_wants(const Probe *probe, uint32_t kinds) {
    return probe && probe->wanted & kinds;
}

static inline bool probe_covers(const Probe *probe, int32_t x, int32_t y) {
    return x >= probe->left && x < probe->right && y >= probe->top && y < probe->bottom;
}

static inline void probe_report(Probe *probe, const Event *event) {
    if (probe_wants(probe, event->kind)) probe->listen(probe, event);
}

// A frame has up to millions of steps, and clearing a whole Event would be most of their cost.
static inline void probe_report_step(Probe *probe, StepEvent step) {
    if (probe && probe->steps_to_skip) {
        probe->steps_to_skip--;
        return;
    }
    Event event;
    event.kind = EVENT_STEP;
    event.step = step;
    probe_report(probe, &event);
}
