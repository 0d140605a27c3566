// The debugger answers a question about a frame by running that frame again with a probe.
//
// Between questions the machine is at the end of a frame. The frame in question is the one that
// led there: the last that finished, or the one that failed.
#pragma once

#include "debug/timeline.h"
#include "debug/views.h"

enum { STOP_LIMIT = 256 };

// A breakpoint has a line, and a watchpoint has a memory.
typedef struct {
    Position line;
    const Memory *memory;
    uint32_t address, size;
} Stop;

struct mc_debugger {
    Probe probe; // first, so that a listener can find the rest
    void *listening;
    Machine *machine;
    Machine *prelude_machine; // while frame 0 is replayed
    const ConsoleViews *views;
    Arena arena;
    jmp_buf escape;
    Timeline timeline;
    FrameRecord record;
    // The step that is about to run, or NO_INDEX at the frame's end.
    int32_t cursor;
    Stop stops[STOP_LIMIT];
    uint32_t stop_count;

    // The answer that is being written, or was last.
    Arena scratch;
    Json json;
    LIST(mc_picture) pictures;
};

typedef void Listener(Probe *probe, const Event *event);
// `argument` is whatever the question needs.
typedef void Answer(Debugger *debugger, const void *argument);

static inline Debugger *debugger_of(Probe *probe) {
    return (Debugger *)probe;
}

// Counts from 1. Frame 0 is the program's prelude, and is empty if it has none.
static inline uint32_t frame_in_question(const Debugger *debugger) {
    return debugger->machine->state.frame + debugger->machine->state.failed;
}

// debugger.c. Takes over the machine, which may be nullptr.
Debugger *debugger_new(Machine *machine, const ConsoleViews *views);
// Returns what `write` puts into the JSON, or nullptr if memory runs out.
const char *answer(Debugger *debugger, Answer *write, const void *argument);
// The machine has come to another frame.
void forget_frame(Debugger *debugger);
// Runs the next frame with `probe`, whose listener finds `listening` in the debugger.
bool advance_watched(Debugger *debugger, Probe probe, void *listening);
// The same for the frame in question.
void replay(Debugger *debugger, Probe probe, void *listening);
// Calls `write` while the machine is as it was at the cursor.
void at_cursor(Debugger *debugger, Answer *write, const void *argument);

// prelude.c. Reports to the debugger's probe. The machine must be before its first frame.
void replay_prelude(Debugger *debugger);
void end_prelude(Debugger *debugger);

// record.c
// It has at least the wanted detail. Asking for more than before makes it anew.
const FrameRecord *record_of(Debugger *debugger, RecordDetail wanted);

// stops.c. Runs the next frame, or else frame 0 if it has a stop, and puts the cursor at the first.
bool run_frame_to_stop(Debugger *debugger);
// These return whether they found one.
bool run_on_to_stop(Debugger *debugger);
bool run_back_to_stop(Debugger *debugger);

// lines.c
Position line_of(const Debugger *debugger, Origin origin);
bool is_sketch_line(const Debugger *debugger, Position position);
// Whether the origin stands on the line, or in a macro that the line calls.
bool is_at_line(const Debugger *debugger, Origin origin, Position line);
// An instruction's line. A VU pair has two.
typedef struct {
    Position first, second;
} StepLines;
StepLines lines_of_step(const Debugger *debugger, Origin instruction);
// Whether instruction `to` starts a run of the line, and does not merely go on with it.
bool enters_line(const Debugger *debugger, Origin from, Origin to, Position line);
// No place, if the program has no file of that name.
Position line_named(const Debugger *debugger, const char *file, uint32_t line);
