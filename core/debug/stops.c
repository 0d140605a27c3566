// Breakpoints and watchpoints, and the searches for them in both directions.
#include "debug/debugger.h"

// How many frames one search for a stop goes through.
enum { SEARCH_FRAMES = 600 };

void mc_debugger_clear_stops(mc_debugger *debugger) {
    debugger->stop_count = 0;
}

static bool add_stop(Debugger *debugger, Stop stop) {
    if (debugger->stop_count == STOP_LIMIT || !(stop.line.file || stop.memory)) return false;
    debugger->stops[debugger->stop_count++] = stop;
    return true;
}

bool mc_debugger_break_at(mc_debugger *debugger, const char *file, uint32_t line) {
    return add_stop(debugger, (Stop){line_named(debugger, file, line)});
}

bool mc_debugger_watch(mc_debugger *debugger, const char *memory, uint32_t address, uint32_t size) {
    return add_stop(debugger,
                    (Stop){{}, machine_find_memory(debugger->machine, memory), address, size});
}

// Finds the first and the last stop among the steps between two others.
typedef struct {
    int32_t after, before;
    int32_t step, first, last;
    Origin previous;
} Search;

static bool meets(const Debugger *debugger, const Search *search, const Stop *stop,
                  const Event *event) {
    if (event->kind == EVENT_STEP)
        return !stop->memory &&
               enters_line(debugger, search->previous, event->step.instruction, stop->line);
    const StoreEvent *store = &event->store;
    return stop->memory && store->address < stop->address + stop->size &&
           stop->address < store->address + store->size &&
           strcmp(store->memory, stop->memory->name) == 0;
}

static void listen_for_stops(Probe *probe, const Event *event) {
    const Debugger *debugger = debugger_of(probe);
    Search *search = debugger->listening;
    search->step += event->kind == EVENT_STEP;
    if (search->step > search->after && search->step < search->before)
        for (uint32_t i = 0; i < debugger->stop_count; i++) {
            if (!meets(debugger, search, &debugger->stops[i], event)) continue;
            if (search->first == NO_INDEX) search->first = search->step;
            search->last = search->step;
        }
    if (event->kind == EVENT_STEP) search->previous = event->step.instruction;
}

static const Probe stop_probe = {EVENT_STEP | EVENT_STORE, .listen = listen_for_stops};

static Search search_between(int32_t after, int32_t before) {
    return (Search){after, before, NO_INDEX, NO_INDEX, NO_INDEX};
}

// Searches the frame in question.
static Search replay_between(Debugger *debugger, int32_t after, int32_t before) {
    Search search = search_between(after, before);
    replay(debugger, stop_probe, &search);
    return search;
}

static bool advance_to_stop(Debugger *debugger) {
    Search search = search_between(NO_INDEX, INT32_MAX);
    forget_frame(debugger);
    const bool finished = advance_watched(debugger, stop_probe, &search);
    debugger->cursor = search.first;
    return finished;
}

// With no cursor, a machine that has yet to run stands before frame 0 and not after it.
static bool stops_in_prelude(Debugger *debugger) {
    if (frame_in_question(debugger) || debugger->cursor != NO_INDEX) return false;
    debugger->cursor = replay_between(debugger, NO_INDEX, INT32_MAX).first;
    return debugger->cursor != NO_INDEX;
}

bool run_frame_to_stop(Debugger *debugger) {
    return stops_in_prelude(debugger) || advance_to_stop(debugger);
}

bool run_on_to_stop(Debugger *debugger) {
    if (stops_in_prelude(debugger)) return true;
    if (debugger->cursor != NO_INDEX)
        debugger->cursor = replay_between(debugger, debugger->cursor, INT32_MAX).first;
    for (int i = 0;
         debugger->cursor == NO_INDEX && i < SEARCH_FRAMES && !debugger->machine->state.failed; i++)
        advance_to_stop(debugger);
    return debugger->cursor != NO_INDEX;
}

// FNV-1a of the watched bytes and who wrote them.
static uint64_t watched_digest(const Debugger *debugger) {
    uint64_t digest = 0xcbf29ce484222325;
    for (const Stop *stop = debugger->stops; stop < debugger->stops + debugger->stop_count;
         stop++) {
        const Memory *memory = stop->memory;
        for (uint32_t at = stop->address;
             memory && memory->bytes && at < memory->size && at - stop->address < stop->size; at++)
            digest = (digest ^ ((uint64_t)memory_origin(memory, at) << 8 | memory->bytes[at])) *
                     0x100000001b3;
    }
    return digest;
}

// Searches from each snapshot up to the next, the latest first.
static bool find_recent_stop(Debugger *debugger, uint32_t *frame, int32_t *step) {
    const Machine *machine = debugger->machine;
    const uint32_t earliest = *frame > SEARCH_FRAMES ? *frame - SEARCH_FRAMES : 0;
    for (uint32_t end = *frame - 1; end > earliest && *step == NO_INDEX;) {
        timeline_skip_to(&debugger->timeline, end - 1);
        const uint32_t start = machine->state.frame;
        while (machine->state.frame < end) {
            Search search = search_between(NO_INDEX, INT32_MAX);
            advance_watched(debugger, stop_probe, &search);
            if (search.last == NO_INDEX) continue;
            *frame = machine->state.frame;
            *step = search.last;
        }
        end = start;
    }
    return *step != NO_INDEX;
}

// Much is done only once, at the start, so that is searched however far back it lies. But a write
// there is not the last if what is watched has changed since.
static void find_stop_at_start(Debugger *debugger, uint32_t *frame, int32_t *step) {
    timeline_go_to(&debugger->timeline, *frame - 1);
    const uint64_t latest = watched_digest(debugger);
    for (uint32_t early = MIN(*frame, 2); early-- && *step == NO_INDEX;) {
        timeline_go_to(&debugger->timeline, early);
        if (watched_digest(debugger) != latest) return;
        *step = replay_between(debugger, NO_INDEX, INT32_MAX).last;
        if (*step != NO_INDEX) *frame = early;
    }
}

bool run_back_to_stop(Debugger *debugger) {
    uint32_t frame = frame_in_question(debugger);
    const int32_t cursor = debugger->cursor;
    int32_t step = replay_between(debugger, NO_INDEX, cursor == NO_INDEX ? INT32_MAX : cursor).last;
    if (frame && step == NO_INDEX) {
        const uint32_t printed = debugger->machine->output.length;
        if (!find_recent_stop(debugger, &frame, &step)) find_stop_at_start(debugger, &frame, &step);
        mc_debugger_seek(debugger, frame, UINT32_MAX);
        debugger->machine->output.length = printed;
    }
    debugger->cursor = step == NO_INDEX ? cursor : step;
    return step != NO_INDEX;
}
