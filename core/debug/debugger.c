#include "debug/debugger.h"

#include <stdlib.h>

mc_debugger *debugger_new(Machine *machine, const ConsoleViews *views) {
    Debugger *debugger = machine ? calloc(1, sizeof *debugger) : nullptr;
    if (!debugger) {
        mc_machine_free(machine);
        return nullptr;
    }
    debugger->machine = machine;
    debugger->views = views;
    debugger->cursor = NO_INDEX;
    debugger->arena.escape = debugger->scratch.escape = &debugger->escape;
    debugger->record.arena.escape = &debugger->escape;
    if (timeline_start(&debugger->timeline, machine, &debugger->arena)) return debugger;
    mc_debugger_free(debugger);
    return nullptr;
}

void mc_debugger_free(mc_debugger *debugger) {
    if (!debugger) return;
    timeline_free(&debugger->timeline);
    mc_machine_free(debugger->machine);
    arena_free(&debugger->record.arena);
    arena_free(&debugger->scratch);
    arena_free(&debugger->arena);
    free(debugger);
}

mc_machine *mc_debugger_machine(mc_debugger *debugger) {
    return debugger->machine;
}

void forget_frame(Debugger *debugger) {
    arena_free(&debugger->record.arena);
    debugger->record = (FrameRecord){debugger->record.arena};
    debugger->cursor = NO_INDEX;
}

bool mc_debugger_run_frame(mc_debugger *debugger) {
    if (debugger->machine->state.failed || setjmp(debugger->escape)) return false;
    timeline_press(&debugger->timeline, debugger->machine->state.pad);
    if (debugger->stop_count) return run_frame_to_stop(debugger);
    forget_frame(debugger);
    return timeline_advance(&debugger->timeline);
}

bool mc_debugger_seek(mc_debugger *debugger, uint32_t frame, uint32_t most_frames) {
    const Machine *machine = debugger->machine;
    forget_frame(debugger);
    timeline_skip_to(&debugger->timeline, frame);
    for (; most_frames && machine->state.frame < frame; most_frames--) {
        // The next question will be about the last of these frames.
        if (machine->state.frame + 1 == frame) timeline_keep(&debugger->timeline);
        if (!timeline_advance(&debugger->timeline)) return false;
    }
    return true;
}

bool advance_watched(Debugger *debugger, Probe probe, void *listening) {
    debugger->probe = probe;
    debugger->listening = listening;
    debugger->machine->probe = &debugger->probe;
    const bool finished = timeline_advance(&debugger->timeline);
    debugger->machine->probe = nullptr;
    return finished;
}

void replay(Debugger *debugger, Probe probe, void *listening) {
    Machine *machine = debugger->machine;
    const uint32_t frame = frame_in_question(debugger), pad = machine->state.pad;
    if (!frame) {
        debugger->probe = probe;
        debugger->listening = listening;
        replay_prelude(debugger);
        return;
    }
    // What the frames print has been heard once already.
    const Text output = machine->output;
    machine->output = (Text){.arena = &debugger->scratch};
    timeline_go_to(&debugger->timeline, frame - 1);
    timeline_keep(&debugger->timeline);
    advance_watched(debugger, probe, listening);
    machine->output = output;
    machine->state.pad = pad;
}

typedef struct {
    Answer *write;
    const void *argument;
} Visit;

static void visit_cursor(Probe *probe, const Event *) {
    Debugger *debugger = debugger_of(probe);
    const Visit *visit = debugger->listening;
    probe->steps_to_skip = UINT32_MAX;
    visit->write(debugger, visit->argument);
}

void at_cursor(Debugger *debugger, Answer *write, const void *argument) {
    const Probe probe = {EVENT_STEP, .listen = visit_cursor, (uint32_t)debugger->cursor};
    if (debugger->cursor == NO_INDEX) write(debugger, argument);
    else replay(debugger, probe, &(Visit){write, argument});
}

const char *answer(Debugger *debugger, Answer *write, const void *argument) {
    Machine *machine = debugger->machine;
    arena_free(&debugger->scratch);
    debugger->json = (Json){{.arena = &debugger->scratch}};
    memset(&debugger->pictures, 0, sizeof debugger->pictures);
    if (setjmp(debugger->escape)) {
        // A frame may have been left halfway, so the machine cannot go on.
        end_prelude(debugger);
        machine->probe = nullptr;
        machine->output = (Text){.arena = &machine->arena};
        machine->state.failed = true;
        forget_frame(debugger);
        return nullptr;
    }
    write(debugger, argument);
    return text_str(&debugger->json.text).chars;
}

mc_picture mc_debugger_picture(const mc_debugger *debugger, uint32_t index) {
    return index < debugger->pictures.count ? debugger->pictures.items[index] : (mc_picture){};
}
