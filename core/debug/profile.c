// Where a frame's cycles went.
#include "base/map.h"
#include "debug/answer.h"

typedef struct {
    Position line;
    Unit unit;
    uint32_t runs, cycles, stalls;
} LineCost;

typedef struct {
    Map by_line;
    LIST(LineCost *) costs;
} Profile;

static void charge(Arena *arena, Profile *profile, Position line, const RecordedStep *step,
                   bool enters) {
    if (!line.file) return;
    line.column = 0;
    LineCost *cost = map_get(&profile->by_line, (Str){(const char *)&line, sizeof line});
    if (!cost) {
        cost = arena_copy(arena, &(LineCost){line, origin_unit(step->instruction)}, sizeof *cost);
        map_put(&profile->by_line, (Str){(const char *)&cost->line, sizeof line}, cost);
        LIST_PUSH(arena, profile->costs, cost);
    }
    cost->runs += enters;
    cost->cycles += step->cycles;
    cost->stalls += step->stall;
}

static void write_line_costs(Debugger *debugger, const FrameRecord *record) {
    Json *json = &debugger->json;
    Profile profile = {{.arena = &debugger->scratch}};
    Origin previous = ORIGIN_NONE;
    for (uint32_t i = 0; i < record->steps.count; i++) {
        const RecordedStep *step = &record->steps.items[i];
        const StepLines lines = lines_of_step(debugger, step->instruction);
        charge(&debugger->scratch, &profile, lines.first, step,
               enters_line(debugger, previous, step->instruction, lines.first));
        charge(&debugger->scratch, &profile, lines.second, step, true);
        previous = step->instruction;
    }
    json_open(json, "lines", '[');
    for (uint32_t i = 0; i < profile.costs.count; i++) {
        const LineCost *cost = profile.costs.items[i];
        json_open(json, NULL, '{');
        answer_line(debugger, "line", cost->line);
        json_int(json, "runs", cost->runs);
        // C runs on no console's processor, so it has no cycles.
        if (cost->unit != UNIT_C) json_int(json, "cycles", cost->cycles);
        json_int(json, "stalls", cost->stalls);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_profile(Debugger *debugger, const void *unused) {
    (void)unused;
    const FrameRecord *record = record_of(debugger, RECORD_SHAPES);
    Json *json = &debugger->json;
    json_open(json, NULL, '{');
    json_int(json, "steps", record->steps.count);
    json_int(json, "commands", record->commands.count);
    json_int(json, "primitives", record->shapes.count);
    json_int(json, "scanlines", record->height);
    json_bool(json, "isCutShort", record->is_cut_short);
    json_open(json, "budgets", '[');
    debugger->views->budgets(debugger, record);
    json_close(json, ']');
    write_line_costs(debugger, record);
    json_close(json, '}');
}

const char *mc_debugger_profile(mc_debugger *debugger) {
    return answer(debugger, write_profile, NULL);
}
