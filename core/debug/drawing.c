// Questions about what a frame drew, and what it did not.
#include "debug/answer.h"

enum { ABSENCE_LIMIT = 200 };

// The one that was read from memory, or nullptr.
static const RecordedCommand *command_of(const FrameRecord *record, const RecordedShape *shape) {
    if (shape->command == NO_INDEX) return nullptr;
    const RecordedCommand *command = &record->commands.items[shape->command];
    return command->parent == NO_INDEX ? command : &record->commands.items[command->parent];
}

static bool is_of_board(const FrameRecord *record, const RecordedShape *shape) {
    const RecordedCommand *command = command_of(record, shape);
    return command && command->event.origin == ORIGIN_BOARD;
}

// The most telling of the sketch's lines that had a part in it, or no place.
static Position line_of_shape(const Debugger *debugger, const RecordedShape *shape) {
    const RecordedCommand *command = command_of(&debugger->record, shape);
    if (is_of_board(&debugger->record, shape)) return (Position){};
    Position line = line_of(debugger, command ? command->event.origin : ORIGIN_NONE);
    for (uint32_t i = 0; i < shape->event.input_count && !is_sketch_line(debugger, line); i++)
        line = line_of(debugger, shape->event.inputs[i].origin);
    if (command && !is_sketch_line(debugger, line)) line = line_of(debugger, command->event.issuer);
    return is_sketch_line(debugger, line) ? line : (Position){};
}

static bool comes_from(const Debugger *debugger, const RecordedShape *shape, Position line) {
    const RecordedCommand *command = command_of(&debugger->record, shape);
    if (is_of_board(&debugger->record, shape)) return false;
    Sources sources;
    find_sources(debugger, &sources, &shape->event, command);
    for (uint32_t i = 0; i < sources.count; i++)
        if (is_at_line(debugger, sources.items[i].origin, line)) return true;
    return command && is_at_line(debugger, command->event.issuer, line);
}

// A flag for each of the record's pixel writers.
static const bool *writers_at_line(Debugger *debugger, Position line) {
    const FrameRecord *record = &debugger->record;
    bool *flags = NEW_ARRAY(&debugger->scratch, bool, record->pixel_writers.count);
    for (uint32_t slot = 0; slot < PROBE_PIXEL_INPUTS; slot++) {
        Origin last = ORIGIN_NONE;
        bool is_at = false;
        for (uint32_t i = 0; i < record->pixel_writers.count; i++) {
            const Origin origin = record->pixel_writers.items[i].origins[slot];
            if (origin != last) is_at = is_at_line(debugger, last = origin, line);
            flags[i] |= is_at;
        }
    }
    return flags;
}

static const uint32_t SHOWN = 0xffffffff, DRAWN_OVER = 0x80ffffff;

static void write_line_pixels(Debugger *debugger, const void *argument) {
    const Position *line = argument;
    const FrameRecord *record = record_of(debugger, RECORD_FRAGMENTS);
    bool *is_lit = NEW_ARRAY(&debugger->scratch, bool, record->shapes.count + 1);
    uint32_t shapes = 0, shown = 0;
    for (uint32_t i = 0; line->file && i < record->shapes.count; i++)
        shapes += is_lit[i] = comes_from(debugger, &record->shapes.items[i], *line);
    const bool *has_written = writers_at_line(debugger, *line);
    json_open(&debugger->json, nullptr, '{');
    uint32_t *mask = answer_pixels(debugger, "picture", record->width, record->height);
    for (uint32_t i = 0; line->file && i < record->dabs.count; i++) {
        const Dab *dab = &record->dabs.items[i];
        if (is_lit[dab->shape] || has_written[dab->writers]) mask[dab->pixel] = SHOWN;
        else if (mask[dab->pixel]) mask[dab->pixel] = DRAWN_OVER;
    }
    for (uint32_t i = 0; line->file && i < record->width * record->height; i++) {
        if (debugger->views->pixel_writer && !mask[i]) {
            const Origin writer = debugger->views->pixel_writer(
                debugger->machine, i % record->width, i / record->width);
            if (is_at_line(debugger, writer, *line)) mask[i] = SHOWN;
        }
        shown += mask[i] == SHOWN;
    }
    json_int(&debugger->json, "primitives", shapes);
    json_int(&debugger->json, "pixels", shown);
    json_close(&debugger->json, '}');
}

const char *mc_debugger_line_pixels(mc_debugger *debugger, const char *file, uint32_t line) {
    const Position position = line_named(debugger, file, line);
    return answer(debugger, write_line_pixels, &position);
}

static const char *why_absent(const Debugger *debugger, const RecordedShape *shape) {
    const ConsoleViews *views = debugger->views;
    if (views->is_unused && views->is_unused(debugger->machine, shape->event.shape)) return nullptr;
    if (shape->event.dropped) return shape->event.dropped;
    if (!shape->drawn && !shape->rejected) return "covers no pixel of the picture";
    if (!shape->drawn) {
        if (strstr(shape->rejected, "depth")) return "behind";
        return strncmp(shape->rejected, "alpha", 5) == 0 ? "transparent" : shape->rejected;
    }
    if (views->shown_image && shape->event.image != debugger->record.image) return nullptr;
    if (!shape->changed) return "transparent, or the colour of what was there";
    return shape->visible ? nullptr : "drawn over";
}

typedef struct {
    const RecordedShape *first;
    const char *reason;
    Position line;
    uint32_t count;
} Absence;

static bool is_alike(const Absence *a, const Absence *b) {
    return same_line(a->line, b->line) && strcmp(a->reason, b->reason) == 0 &&
           strcmp(a->first->event.shape, b->first->event.shape) == 0;
}

static void write_absence(Debugger *debugger, const Absence *absence) {
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    json_string(json, "shape", absence->first->event.shape);
    json_string(json, "reason", absence->reason);
    answer_line(debugger, "line", absence->line);
    json_int(json, "count", absence->count);
    const RecordedCommand *commands = debugger->record.commands.items;
    json_open(json, "commands", '[');
    for (int32_t i = absence->first->command; i != NO_INDEX; i = commands[i].parent)
        answer_recorded_command(debugger, &commands[i]);
    json_close(json, ']');
    answer_sources(debugger, &absence->first->event, command_of(&debugger->record, absence->first),
                   nullptr);
    json_close(json, '}');
}

static void write_absences(Debugger *debugger, const void *) {
    const FrameRecord *record = record_of(debugger, RECORD_FRAGMENTS);
    Absence groups[ABSENCE_LIMIT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->shapes.count; i++) {
        const RecordedShape *shape = &record->shapes.items[i];
        Absence absence = {shape, why_absent(debugger, shape)};
        if (absence.reason) absence.line = line_of_shape(debugger, shape);
        if (!absence.line.file) continue;
        Absence *group = groups;
        while (group < groups + count && !is_alike(group, &absence)) group++;
        if (group == groups + ABSENCE_LIMIT) continue;
        if (group == groups + count) groups[count++] = absence;
        group->count++;
    }
    json_open(&debugger->json, nullptr, '[');
    for (const Absence *group = groups; group < groups + count; group++)
        write_absence(debugger, group);
    json_close(&debugger->json, ']');
}

const char *mc_debugger_absences(mc_debugger *debugger) {
    return answer(debugger, write_absences, nullptr);
}

typedef struct {
    mc_scrub by;
    uint32_t count;
} Scrub;

static uint32_t shapes_in(const FrameRecord *record, const Scrub *scrub) {
    if (scrub->by == MC_BY_PRIMITIVE) return scrub->count;
    if (scrub->by == MC_BY_COMMAND && scrub->count < record->commands.count)
        return record->commands.items[scrub->count].primitives_before;
    uint32_t count = record->shapes.count;
    while (scrub->by == MC_BY_STEP && count &&
           record->shapes.items[count - 1].steps_before > scrub->count)
        count--;
    return count;
}

// What is still to come shows faintly, or stepping through a frame's code would be done in the
// dark.
static void draw_ghost(Debugger *debugger, uint32_t *pixels) {
    const mc_picture finished = mc_machine_picture(debugger->machine);
    for (uint32_t i = 0; i < finished.width * finished.height; i++)
        pixels[i] |= load_le32(finished.pixels + 4 * i) >> 2 & 0x3f3f3f;
}

static void write_partial_picture(Debugger *debugger, const void *argument) {
    const Scrub *scrub = argument;
    const FrameRecord *record = record_of(debugger, RECORD_FRAGMENTS);
    const uint32_t shapes = shapes_in(record, scrub);
    const uint32_t rows =
        scrub->by == MC_BY_SCANLINE ? MIN(scrub->count, record->height) : record->height;
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    uint32_t *pixels = answer_pixels(debugger, "picture", record->width, record->height);
    for (uint32_t i = 0; i < record->width * record->height; i++) pixels[i] = grey_pixel(0);
    const bool has_ghost = scrub->by == MC_BY_STEP;
    if (has_ghost) draw_ghost(debugger, pixels);
    for (const Dab *dab = record->dabs.items; dab < record->dabs.items + record->dabs.count; dab++)
        if (dab->shape < shapes && dab->pixel < rows * record->width &&
            !(has_ghost && is_of_board(record, &record->shapes.items[dab->shape])))
            pixels[dab->pixel] = dab->colour;
    if (scrub->by == MC_BY_PRIMITIVE && shapes && shapes <= record->shapes.count)
        answer_line(debugger, "line", line_of_shape(debugger, &record->shapes.items[shapes - 1]));
    if (scrub->by == MC_BY_COMMAND && scrub->count && scrub->count <= record->commands.count)
        answer_origin(debugger, "line", record->commands.items[scrub->count - 1].event.origin);
    json_close(json, '}');
}

const char *mc_debugger_partial_picture(mc_debugger *debugger, mc_scrub by, uint32_t count) {
    return answer(debugger, write_partial_picture, &(Scrub){by, count});
}

typedef struct {
    uint32_t first, count;
} Range;

static void write_commands(Debugger *debugger, const void *argument) {
    const Range *range = argument;
    const FrameRecord *record = record_of(debugger, RECORD_SHAPES);
    Json *json = &debugger->json;
    json_open(json, nullptr, '[');
    for (uint32_t i = range->first; i < record->commands.count && i - range->first < range->count;
         i++)
        answer_recorded_command(debugger, &record->commands.items[i]);
    json_close(json, ']');
}

const char *mc_debugger_commands(mc_debugger *debugger, uint32_t first, uint32_t count) {
    return answer(debugger, write_commands, &(Range){first, count});
}

static void write_solid(Json *json, const RecordedShape *shape) {
    json_open(json, nullptr, '{');
    json_bool(json, "isDrawn", shape->drawn != 0);
    json_open(json, "colour", '[');
    for (int i = 0; i < 3; i++)
        json_int(json, nullptr, shape->colour_sums[i] / MAX(shape->drawn, 1));
    json_close(json, ']');
    json_open(json, "vertices", '[');
    for (uint32_t i = 0; i < shape->event.vertex_count; i++) {
        const ProbeVertex *vertex = &shape->event.vertices[i];
        const float parts[] = {vertex->x, vertex->y, vertex->z, vertex->w};
        json_open(json, nullptr, '[');
        for (size_t part = 0; part < COUNT_OF(parts); part++) json_real(json, nullptr, parts[part]);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_geometry(Debugger *debugger, const void *) {
    const FrameRecord *record = record_of(debugger, RECORD_FRAGMENTS);
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    json_int(json, "width", record->width);
    json_int(json, "height", record->height);
    json_open(json, "primitives", '[');
    for (uint32_t i = 0; i < record->shapes.count; i++) {
        const RecordedShape *shape = &record->shapes.items[i];
        const bool is_shown = !debugger->views->shown_image || shape->event.image == record->image;
        if (is_shown && line_of_shape(debugger, shape).file) write_solid(json, shape);
    }
    json_close(json, ']');
    if (debugger->views->scene) debugger->views->scene(json, debugger->machine);
    json_close(json, '}');
}

const char *mc_debugger_geometry(mc_debugger *debugger) {
    return answer(debugger, write_geometry, nullptr);
}
