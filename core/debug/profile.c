// Where a frame's cycles went.
#include "base/map.h"
#include "debug/answer.h"

// The steps that ran one instruction just after another. A frame has far fewer of these than steps.
typedef struct {
    Origin from, to;
    uint32_t count, cycles, stalls;
} Passage;

typedef struct {
    Position line;
    Unit unit;
    uint32_t entries, openings, cycles, stalls;
    const Passage *last_charged, *last_opening;
} LineCost;

typedef struct {
    Map by_key;
    LIST(void *) items;
} Tally;

// Finds the item that starts with the same eight bytes as `blank`, or adds a copy of that.
static void *tally_item(Tally *tally, const void *blank, size_t size) {
    enum { KEY_BYTES = 8 };
    void *item = map_get(&tally->by_key, (Str){blank, KEY_BYTES});
    if (item) return item;
    item = arena_copy(tally->by_key.arena, blank, size);
    map_put(&tally->by_key, (Str){item, KEY_BYTES}, item);
    LIST_PUSH(tally->by_key.arena, tally->items, item);
    return item;
}

static Tally count_passages(Arena *arena, const FrameRecord *record) {
    Tally passages = {{.arena = arena}};
    for (uint32_t i = 0; i < record->steps.count; i++) {
        const RecordedStep *step = &record->steps.items[i];
        const Passage blank = {i ? step[-1].instruction : ORIGIN_NONE, step->instruction};
        Passage *passage = tally_item(&passages, &blank, sizeof blank);
        passage->count++;
        passage->cycles += step->cycles;
        passage->stalls += step->stall;
    }
    return passages;
}

typedef struct {
    Tally lines;
    SourceSite *openers; // for each call of a macro, the place within it that ran first
} Costs;

static bool opens_call(Costs *costs, uint32_t call, SourceSite innermost) {
    SourceSite *opener = &costs->openers[call - 1];
    if (!opener->call) *opener = innermost;
    return opener->call == innermost.call && same_line(opener->position, innermost.position);
}

// VCL mixes a macro's instructions with others, so one run of a call may enter it many times. A
// macro that starts with a loop opens many times.
static uint32_t runs_of(const LineCost *cost) {
    return cost->unit == UNIT_VU1 && cost->openings ? MIN(cost->entries, cost->openings)
                                                    : cost->entries;
}

// Charges the line of `origin`, and each line that calls a macro on the way there.
static void charge(const Debugger *debugger, Costs *costs, const Passage *passage, Origin origin) {
    const SourceMap *map = &debugger->machine->program->source_map;
    const SourceSite innermost = source_map_find_site(map, origin);
    uint32_t call = 0;
    for (SourceSite site = innermost; site.position.file;
         call = site.call, site = source_map_caller(map, site)) {
        const LineCost blank = {{site.position.file, .line = site.position.line},
                                origin_unit(origin)};
        LineCost *cost = tally_item(&costs->lines, &blank, sizeof blank);
        if (call && cost->last_opening != passage && opens_call(costs, call, innermost)) {
            cost->last_opening = passage;
            cost->openings += passage->count;
        }
        if (cost->last_charged == passage) continue;
        cost->last_charged = passage;
        if (enters_line(debugger, passage->from, passage->to, cost->line))
            cost->entries += passage->count;
        cost->cycles += passage->cycles;
        cost->stalls += passage->stalls;
    }
}

static void write_line_costs(Debugger *debugger, const FrameRecord *record) {
    Json *json = &debugger->json;
    const Tally passages = count_passages(&debugger->scratch, record);
    const uint32_t calls = debugger->machine->program->source_map.calls.count;
    Costs costs = {{{.arena = &debugger->scratch}},
                   NEW_ARRAY(&debugger->scratch, SourceSite, calls)};
    for (uint32_t i = 0; i < passages.items.count; i++) {
        const Passage *passage = passages.items.items[i];
        if (origin_unit(passage->to) == UNIT_VU1)
            charge(debugger, &costs, passage, passage->to + 4);
        charge(debugger, &costs, passage, passage->to);
    }
    json_open(json, "lines", '[');
    for (uint32_t i = 0; i < costs.lines.items.count; i++) {
        const LineCost *cost = costs.lines.items.items[i];
        json_open(json, nullptr, '{');
        answer_line(debugger, "line", cost->line);
        json_int(json, "runs", runs_of(cost));
        // C runs on no console's processor, so it has no cycles.
        if (cost->unit != UNIT_C) json_int(json, "cycles", cost->cycles);
        json_int(json, "stalls", cost->stalls);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_profile(Debugger *debugger, const void *) {
    const FrameRecord *record = record_of(debugger, RECORD_SHAPES);
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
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
    return answer(debugger, write_profile, nullptr);
}
