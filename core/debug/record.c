#include "debug/debugger.h"

enum {
    STEP_LIMIT = 1 << 22,
    COMMAND_LIMIT = 1 << 18,
    SHAPE_LIMIT = 1 << 16,
    DAB_LIMIT = 1 << 22,
    WRITERS_LIMIT = 1 << 20
};

typedef struct {
    int32_t command, parent, shape;
    uint32_t *canvas;
    // Each processor's last step, whose length shows when the next begins.
    struct {
        bool has_run;
        uint32_t index;
        uint64_t cycle;
    } last[UNIT_COUNT];
    uint32_t step_count;
} Recorder;

static bool has_room(FrameRecord *record, uint32_t count, uint32_t limit) {
    record->is_cut_short |= count == limit;
    return count < limit;
}

static void record_step(FrameRecord *record, Recorder *recorder, const StepEvent *step) {
    const Unit unit = origin_unit(step->instruction);
    const uint32_t index = recorder->step_count++;
    // The last step of all is known only to take its stall and one more cycle.
    uint64_t added = step->stall + 1;
    if (recorder->last[unit].has_run && step->cycle >= recorder->last[unit].cycle) {
        const uint64_t unseen = step->cycle - recorder->last[unit].cycle;
        added += unseen;
        if (recorder->last[unit].index < record->steps.count) {
            uint16_t *cycles = &record->steps.items[recorder->last[unit].index].cycles;
            *cycles = (uint16_t)MIN(*cycles + unseen, UINT16_MAX);
        }
    } else if (recorder->last[unit].has_run && step->cycle + 1 == recorder->last[unit].cycle) {
        // It is issued together with the step before.
        added--;
    }
    record->cycles[unit] += added;
    recorder->last[unit].has_run = true;
    recorder->last[unit].index = index;
    recorder->last[unit].cycle = step->cycle + step->stall + 1;
    if (!has_room(record, record->steps.count, STEP_LIMIT)) return;
    LIST_PUSH(&record->arena, record->steps,
              (RecordedStep){
                  step->instruction, (uint16_t)MIN(MIN(added, step->stall + 1), UINT16_MAX),
                  (uint8_t)MIN(step->stall, UINT8_MAX), (uint8_t)MIN(step->call_depth, UINT8_MAX)});
}

static void record_command(FrameRecord *record, Recorder *recorder, const CommandEvent *event) {
    const bool is_made = recorder->parent != NO_INDEX &&
                         command_is_made_by(event, &record->commands.items[recorder->parent].event);
    recorder->command = NO_INDEX;
    if (!has_room(record, record->commands.count, COMMAND_LIMIT)) return;
    RecordedCommand command = command_from(event);
    if (is_made) command.parent = recorder->parent;
    command.primitives_before = record->shapes.count;
    recorder->command = (int32_t)record->commands.count;
    if (!is_made) recorder->parent = recorder->command;
    LIST_PUSH(&record->arena, record->commands, command);
}

static void record_shape(FrameRecord *record, Recorder *recorder, const PrimitiveEvent *event) {
    recorder->shape = NO_INDEX;
    if (!has_room(record, record->shapes.count, SHAPE_LIMIT)) return;
    recorder->shape = (int32_t)record->shapes.count;
    LIST_PUSH(&record->arena, record->shapes,
              (RecordedShape){*event, recorder->command, recorder->step_count});
}

// Neighbours mostly share theirs.
static uint32_t record_writers(FrameRecord *record, const FragmentEvent *fragment) {
    const uint32_t count = record->pixel_writers.count;
    PixelWriters writers = {};
    bool is_new = !count;
    for (uint32_t i = 0; i < PROBE_PIXEL_INPUTS; i++) {
        if (i < fragment->input_count) writers.origins[i] = fragment->inputs[i].origin;
        is_new = is_new || writers.origins[i] != record->pixel_writers.items[count - 1].origins[i];
    }
    if (is_new && has_room(record, count, WRITERS_LIMIT))
        LIST_PUSH(&record->arena, record->pixel_writers, writers);
    return record->pixel_writers.count - 1;
}

static void record_fragment(Debugger *debugger, Recorder *recorder, const FragmentEvent *fragment) {
    FrameRecord *record = &debugger->record;
    if (recorder->shape == NO_INDEX) return;
    RecordedShape *shape = &record->shapes.items[recorder->shape];
    if (fragment->rejected) {
        shape->rejected = fragment->rejected;
        return;
    }
    shape->drawn++;
    for (int i = 0; i < 3; i++) shape->colour_sums[i] += fragment->colour[i];
    if (debugger->views->shown_image && shape->event.image != record->image) return;
    const Dab dab = {(uint32_t)fragment->y * record->width + (uint32_t)fragment->x,
                     load_le32(fragment->colour), (uint32_t)recorder->shape,
                     record_writers(record, fragment)};
    shape->changed += recorder->canvas[dab.pixel] != dab.colour;
    recorder->canvas[dab.pixel] = dab.colour;
    record->top_shapes[dab.pixel] = dab.shape + 1;
    if (has_room(record, record->dabs.count, DAB_LIMIT))
        LIST_PUSH(&record->arena, record->dabs, dab);
}

static void listen(Probe *probe, const Event *event) {
    Debugger *debugger = debugger_of(probe);
    Recorder *recorder = debugger->listening;
    switch (event->kind) {
    case EVENT_STEP: record_step(&debugger->record, recorder, &event->step); break;
    case EVENT_COMMAND: record_command(&debugger->record, recorder, &event->command); break;
    case EVENT_PRIMITIVE: record_shape(&debugger->record, recorder, &event->primitive); break;
    default: record_fragment(debugger, recorder, &event->fragment);
    }
}

const FrameRecord *record_of(Debugger *debugger, RecordDetail wanted) {
    FrameRecord *record = &debugger->record;
    if (record->detail >= wanted) return record;
    arena_free(&record->arena);
    *record = (FrameRecord){record->arena};
    const uint32_t events = EVENT_STEP |
                            (wanted >= RECORD_SHAPES ? EVENT_COMMAND | EVENT_PRIMITIVE : 0) |
                            (wanted == RECORD_FRAGMENTS ? EVENT_FRAGMENT : 0);
    const mc_picture picture = mc_machine_picture(debugger->machine);
    const uint32_t pixels = picture.width * picture.height;
    record->width = picture.width;
    record->height = picture.height;
    if (debugger->views->shown_image)
        record->image = debugger->views->shown_image(debugger->machine);
    record->top_shapes = NEW_ARRAY(&record->arena, uint32_t, pixels + 1);
    Recorder recorder = {NO_INDEX, NO_INDEX, NO_INDEX,
                         NEW_ARRAY(&debugger->scratch, uint32_t, pixels + 1)};
    replay(debugger, (Probe){events, 0, 0, (int32_t)picture.width, (int32_t)picture.height, listen},
           &recorder);
    for (uint32_t i = 0; i < pixels; i++)
        if (record->top_shapes[i]) record->shapes.items[record->top_shapes[i] - 1].visible++;
    if (debugger->views->discount_waiting)
        debugger->views->discount_waiting(debugger->machine, record);
    record->detail = wanted;
    return record;
}
