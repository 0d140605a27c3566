// Why is this pixel this colour?
#include "debug/answer.h"

// Of a pixel that is drawn more often, the last fragments are told.
enum { FRAGMENT_LIMIT = 256 };

typedef struct {
    uint32_t x, y;
} Pixel;

typedef struct {
    uint32_t image, skipped, count, colour;
    PrimitiveEvent primitive;
    // The command that the primitive belongs to, and the one that made that.
    RecordedCommand commands[2];
    uint32_t command_count;
} Picker;

static void write_colour(Json *json, uint32_t colour) {
    json_open(json, "colour", '[');
    for (int i = 0; i < 3; i++) json_int(json, nullptr, bit_field(colour, 8 * i, 8));
    json_close(json, ']');
}

static void write_stages(Json *json, const FragmentEvent *fragment) {
    json_open(json, "stages", '[');
    for (const ProbeStage *stage = fragment->stages;
         stage < fragment->stages + fragment->stage_count; stage++) {
        json_open(json, nullptr, '{');
        json_string(json, "name", stage->name);
        json_open(json, "values", '[');
        for (uint32_t i = 0; i < stage->count; i++) json_int(json, nullptr, stage->values[i]);
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_fragment(Debugger *debugger, const Picker *picker,
                           const FragmentEvent *fragment) {
    Json *json = &debugger->json;
    json_open(json, nullptr, '{');
    json_string(json, "shape", picker->primitive.shape);
    json_string(json, "rejected", fragment->rejected);
    write_colour(json, load_le32(fragment->colour));
    write_stages(json, fragment);
    json_open(json, "equations", '[');
    if (fragment->stage_count && debugger->views->explain_modes)
        debugger->views->explain_modes(json, debugger->machine);
    json_close(json, ']');
    json_open(json, "commands", '[');
    for (uint32_t i = picker->command_count; i--;)
        answer_recorded_command(debugger, &picker->commands[i]);
    json_close(json, ']');
    answer_sources(debugger, &picker->primitive, picker->command_count ? picker->commands : nullptr,
                   fragment);
    json_close(json, '}');
}

static void listen(Probe *probe, const Event *event) {
    Debugger *debugger = debugger_of(probe);
    Picker *picker = debugger->listening;
    if (event->kind == EVENT_PRIMITIVE) {
        picker->primitive = event->primitive;
    } else if (event->kind == EVENT_COMMAND) {
        const bool has_parent = command_is_made_by(&event->command, &picker->commands[0].event);
        picker->commands[has_parent] = command_from(&event->command);
        picker->command_count = 1 + has_parent;
    } else if (!debugger->views->shown_image || picker->primitive.image == picker->image) {
        picker->colour = load_le32(event->fragment.colour);
        if (picker->count++ >= picker->skipped && picker->count <= picker->skipped + FRAGMENT_LIMIT)
            write_fragment(debugger, picker, &event->fragment);
    }
}

// A store, a DMA or a transfer has come after any primitive.
static void write_direct_write(Debugger *debugger, const Pixel *pixel, uint32_t colour) {
    Picker picker = {.primitive = {"direct write"}};
    if (debugger->views->pixel_writer) {
        const Origin writer = debugger->views->pixel_writer(debugger->machine, pixel->x, pixel->y);
        picker.primitive.inputs[picker.primitive.input_count++] =
            (ProbeInput){"write", .origin = writer};
    }
    FragmentEvent fragment = {};
    store_le32(fragment.colour, colour);
    write_fragment(debugger, &picker, &fragment);
}

static Picker follow_pixel(Debugger *debugger, const Pixel *pixel, uint32_t skipped) {
    const ConsoleViews *views = debugger->views;
    const int32_t x = (int32_t)pixel->x, y = (int32_t)pixel->y;
    Picker picker = {views->shown_image ? views->shown_image(debugger->machine) : 0, skipped};
    replay(debugger,
           (Probe){EVENT_COMMAND | EVENT_PRIMITIVE | EVENT_FRAGMENT, x, y, x + 1, y + 1, listen},
           &picker);
    return picker;
}

static void write_pick(Debugger *debugger, const void *argument) {
    const Pixel *pixel = argument;
    const mc_picture picture = mc_machine_picture(debugger->machine);
    Json *json = &debugger->json;
    if (pixel->x >= picture.width || pixel->y >= picture.height) return;
    const uint32_t colour = load_le32(picture.pixels + 4 * (pixel->y * picture.width + pixel->x));
    json_open(json, nullptr, '{');
    json_int(json, "x", pixel->x);
    json_int(json, "y", pixel->y);
    json_int(json, "frame", frame_in_question(debugger));
    write_colour(json, colour);
    json_open(json, "fragments", '[');
    const uint32_t start = json->text.length;
    Picker picker = follow_pixel(debugger, pixel, 0);
    if (picker.count > FRAGMENT_LIMIT) {
        json->text.length = start;
        json->needs_comma = false;
        picker = follow_pixel(debugger, pixel, picker.count - FRAGMENT_LIMIT);
    }
    if (!picker.count || picker.colour != colour) write_direct_write(debugger, pixel, colour);
    json_close(json, ']');
    json_int(json, "earlier", picker.skipped);
    json_close(json, '}');
}

const char *mc_debugger_pick(mc_debugger *debugger, uint32_t x, uint32_t y) {
    return answer(debugger, write_pick, &(Pixel){x, y});
}
