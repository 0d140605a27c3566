// Moves the cursor through a frame's instructions, and on into the frames around it.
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
                    (Stop){{0}, machine_find_memory(debugger->machine, memory), address, size});
}

int32_t mc_debugger_cursor(const mc_debugger *debugger) {
    return debugger->cursor;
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

bool advance_to_stop(Debugger *debugger) {
    Search search = search_between(NO_INDEX, INT32_MAX);
    const bool finished = advance_watched(debugger, stop_probe, &search);
    debugger->cursor = search.first;
    return finished;
}

static bool run_on_to_stop(Debugger *debugger) {
    if (debugger->cursor != NO_INDEX) {
        Search search = search_between(debugger->cursor, INT32_MAX);
        replay(debugger, stop_probe, &search);
        debugger->cursor = search.first;
    }
    for (int i = 0; debugger->cursor == NO_INDEX && i < SEARCH_FRAMES; i++) {
        if (debugger->machine->state.failed) break;
        forget_frame(debugger);
        advance_to_stop(debugger);
    }
    return debugger->cursor != NO_INDEX;
}

// Searches from each snapshot up to the next, the latest first.
static bool find_earlier_stop(Debugger *debugger, uint32_t *frame, int32_t *step) {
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

static bool run_back_to_stop(Debugger *debugger) {
    uint32_t frame = frame_in_question(debugger);
    const int32_t cursor = debugger->cursor;
    Search search = search_between(NO_INDEX, cursor == NO_INDEX ? INT32_MAX : cursor);
    replay(debugger, stop_probe, &search);
    int32_t step = search.last;
    if (frame && step == NO_INDEX) {
        const uint32_t printed = debugger->machine->output.length;
        find_earlier_stop(debugger, &frame, &step);
        mc_debugger_seek(debugger, frame, UINT32_MAX);
        debugger->machine->output.length = printed;
    }
    debugger->cursor = step == NO_INDEX ? cursor : step;
    return step != NO_INDEX;
}

// Whether a move of this kind may end at a step, having begun at `from`.
static bool is_landing(const Debugger *debugger, mc_move move, const RecordedStep *from,
                       int32_t index) {
    const RecordedStep *step = &debugger->record.steps.items[index];
    if (move == MC_MOVE_INSTRUCTION) return true;
    const Position line = lines_of_step(debugger, step->instruction).first;
    const bool is_same_unit =
        from && origin_unit(step->instruction) == origin_unit(from->instruction);
    if (!is_sketch_line(debugger, line)) return false;
    if (is_same_unit && move == MC_MOVE_OUT) return step->call_depth < from->call_depth;
    if (is_same_unit && move == MC_MOVE_OVER && step->call_depth > from->call_depth) return false;
    return !index || step[-1].call_depth != step->call_depth ||
           enters_line(debugger, step[-1].instruction, step->instruction, line);
}

static bool move_inside_frame(Debugger *debugger, mc_move move, int32_t direction, int32_t start) {
    const FrameRecord *record = &debugger->record;
    const int32_t count = (int32_t)record->steps.count;
    const RecordedStep *from = start >= 0 && start < count ? &record->steps.items[start] : NULL;
    for (int32_t index = start + direction; index >= 0 && index < count; index += direction)
        if (is_landing(debugger, move, from, index)) {
            debugger->cursor = index;
            return true;
        }
    return false;
}

static bool move_by_steps(Debugger *debugger, mc_move move, bool backwards) {
    const int32_t direction = backwards ? -1 : 1;
    const uint32_t frame = frame_in_question(debugger);
    int32_t count = (int32_t)record_of(debugger, RECORD_STEPS)->steps.count;
    if (move_inside_frame(debugger, move, direction,
                          debugger->cursor == NO_INDEX ? count : MIN(debugger->cursor, count)))
        return true;
    if (backwards ? frame <= 1 : debugger->machine->state.failed) {
        if (!backwards) debugger->cursor = NO_INDEX;
        return false;
    }
    mc_debugger_seek(debugger, frame + (uint32_t)direction, UINT32_MAX);
    count = (int32_t)record_of(debugger, RECORD_STEPS)->steps.count;
    return move_inside_frame(debugger, move, direction, backwards ? count : -1);
}

typedef struct {
    mc_move move;
    bool backwards;
} Motion;

static void make_move(Debugger *debugger, const void *argument) {
    const Motion *motion = argument;
    bool arrived;
    if (motion->move != MC_MOVE_STOP)
        arrived = move_by_steps(debugger, motion->move, motion->backwards);
    else if (!debugger->stop_count) arrived = false;
    else arrived = motion->backwards ? run_back_to_stop(debugger) : run_on_to_stop(debugger);
    json_bool(&debugger->json, NULL, arrived);
}

const char *mc_debugger_move(mc_debugger *debugger, mc_move move, bool backwards) {
    return answer(debugger, make_move, &(Motion){move, backwards});
}

static void place_cursor(Debugger *debugger, const void *argument) {
    const int32_t step = *(const int32_t *)argument;
    const bool exists =
        step >= 0 && (uint32_t)step < record_of(debugger, RECORD_STEPS)->steps.count;
    debugger->cursor = exists ? step : NO_INDEX;
    json_bool(&debugger->json, NULL, exists);
}

const char *mc_debugger_set_cursor(mc_debugger *debugger, int32_t step) {
    return answer(debugger, place_cursor, &step);
}
