// Moves the cursor through a frame's instructions, and on into the frames around it.
#include "debug/debugger.h"

int32_t mc_debugger_cursor(const mc_debugger *debugger) {
    return debugger->cursor;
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
    const RecordedStep *from = start >= 0 && start < count ? &record->steps.items[start] : nullptr;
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
    const uint32_t first_frame = debugger->machine->program->prelude.program ? 0 : 1;
    if (backwards ? frame <= first_frame : debugger->machine->state.failed) {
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
    json_bool(&debugger->json, nullptr, arrived);
}

const char *mc_debugger_move(mc_debugger *debugger, mc_move move, bool backwards) {
    return answer(debugger, make_move, &(Motion){move, backwards});
}

static void place_cursor(Debugger *debugger, const void *argument) {
    const int32_t step = *(const int32_t *)argument;
    const bool exists =
        step >= 0 && (uint32_t)step < record_of(debugger, RECORD_STEPS)->steps.count;
    debugger->cursor = exists ? step : NO_INDEX;
    json_bool(&debugger->json, nullptr, exists);
}

const char *mc_debugger_set_cursor(mc_debugger *debugger, int32_t step) {
    return answer(debugger, place_cursor, &step);
}
