// Reports a frame's drawing to the probe.
//
// The chip draws line by line, but each sprite and plane should be one primitive. So fragments are
// collected as lines are drawn, and all is reported from back to front when the frame ends.
#include "md/vdp/chip.h"

typedef enum { SHAPE_BACKDROP, SHAPE_B, SHAPE_A, SHAPE_WINDOW, SHAPE_SPRITES } ShapeKind;

// clang-format off
typedef enum {
    FATE_DRAWN, FATE_SPRITE_LIMIT, FATE_CELL_LIMIT, FATE_MASKED, // as Loss
    FATE_TRANSPARENT, FATE_BEHIND, FATE_BEHIND_SPRITE, FATE_BLANKED, FATE_COUNT
} Fate;
// clang-format on

static const char *const fates[FATE_COUNT] = {
    [FATE_SPRITE_LIMIT] = "over the line's sprite limit",
    [FATE_CELL_LIMIT] = "over the line's pixel limit",
    [FATE_MASKED] = "masked",
    [FATE_TRANSPARENT] = "transparent",
    [FATE_BEHIND] = "behind a plane",
    [FATE_BEHIND_SPRITE] = "behind an earlier sprite",
    [FATE_BLANKED] = "left column blanked",
};

typedef enum { READ_NAME, READ_TILE, READ_H_SCROLL, READ_V_SCROLL, READ_COLOUR, READ_COUNT } Read;

typedef struct {
    uint32_t next; // in the same shape; 0 at the end
    uint16_t x, y, name, addresses[READ_COUNT];
    uint8_t reads; // a bit for each Read
    uint8_t fate, texel, finished;
    uint32_t colour;
    Origin origins[READ_COUNT];
} Fragment;

// A sprite that is rewritten during the frame becomes another shape.
typedef struct {
    bool is_used, has_drawn;
    Loss loss;
    Sprite sprite;
    uint32_t first, last; // fragments
    uint8_t bytes[SPRITE_BYTES];
    CommandEvent command;
    PrimitiveEvent primitive;
} Shape;

enum { SHAPE_LIMIT = 1024 };

struct Trace {
    LIST(Shape) shapes;
    LIST(Fragment) fragments;
    uint16_t sprite_shapes[VDP_SPRITES]; // the latest of each entry; 0 if it has none
    uint32_t colours[VDP_SHOWN_LINES][VDP_WIDEST];
};

void vdp_trace_begin(Vdp *vdp) {
    Arena *arena = &vdp->machine->arena;
    if (!probe_wants(vdp->machine->probe, EVENT_COMMAND | EVENT_PRIMITIVE | EVENT_FRAGMENT)) return;
    if (!vdp->spare_trace) vdp->spare_trace = NEW(arena, Trace);
    Trace *trace = vdp->trace = vdp->spare_trace;
    trace->shapes.count = trace->fragments.count = 0;
    memset(trace->sprite_shapes, 0, sizeof trace->sprite_shapes);
    for (int i = 0; i < SHAPE_SPRITES; i++) LIST_PUSH(arena, trace->shapes, (Shape){});
    LIST_PUSH(arena, trace->fragments, (Fragment){});
}

// ---- Shapes

static void set_corners(PrimitiveEvent *event, int32_t x, int32_t y, uint32_t width,
                        uint32_t height) {
    event->vertex_count = 2;
    event->vertices[0] = (ProbeVertex){(float)x, (float)y};
    event->vertices[1] = (ProbeVertex){(float)x + (float)width, (float)y + (float)height};
}

static void add_vram_input(const Vdp *vdp, PrimitiveEvent *event, const char *role,
                           uint32_t address) {
    primitive_add_input(
        event, (ProbeInput){role, vdp->vram->name, address, memory_origin(vdp->vram, address)});
}

static void use_layer(Vdp *vdp, ShapeKind kind) {
    static const struct {
        const char *name;
        VdpRegister number;
    } layers[] = {{"backdrop", REG_BACKDROP},
                  {"plane B", REG_PLANE_B},
                  {"plane A", REG_PLANE_A},
                  {"window", REG_WINDOW}};
    Shape *shape = &vdp->trace->shapes.items[kind];
    if (shape->is_used) return;
    const VdpRegister number = layers[kind].number;
    const Origin origin = vdp->state.register_origins[number];
    shape->is_used = shape->has_drawn = true;
    store_be16(shape->bytes, 0x8000 | number << 8 | vdp->state.registers[number]);
    shape->command =
        (CommandEvent){"vdp", layers[kind].name, .size = 2, .origin = origin, .issuer = origin};
    shape->primitive = (PrimitiveEvent){layers[kind].name, .input_count = 1,
                                        .inputs = {{vdp_register_name(number), .origin = origin}}};
    set_corners(&shape->primitive, 0, 0, vdp_width(vdp), VDP_SHOWN_LINES);
}

static Shape *add_sprite_shape(Vdp *vdp, const Sprite *sprite) {
    Trace *trace = vdp->trace;
    const uint32_t entry = vdp_sprite_table(vdp) + sprite->number * SPRITE_BYTES;
    const Origin origin = memory_origin(vdp->vram, entry + 6);
    Shape shape = {.sprite = *sprite,
                   .command = {"vdp", "sprite entry", vdp->vram->name, entry, nullptr, SPRITE_BYTES,
                               origin, origin},
                   .primitive = {"sprite"}};
    memcpy(shape.bytes, vdp->vram->bytes + entry, SPRITE_BYTES);
    set_corners(&shape.primitive, sprite->x, sprite->y, 8 * sprite->columns, 8 * sprite->rows);
    add_vram_input(vdp, &shape.primitive, "x", entry + 6);
    add_vram_input(vdp, &shape.primitive, "y", entry);
    add_vram_input(vdp, &shape.primitive, "name", entry + 4);
    shape.is_used = !vdp->witness.describe ||
                    vdp->witness.describe(vdp->witness.board, sprite->number, &shape.primitive);
    trace->sprite_shapes[sprite->number] = (uint16_t)trace->shapes.count;
    LIST_PUSH(&vdp->machine->arena, trace->shapes, shape);
    return &trace->shapes.items[trace->shapes.count - 1];
}

// Gives every entry a shape, in the order of the links, so that those which draw nothing have one.
static void add_table(Vdp *vdp) {
    if (!vdp->has_sprite_lists) vdp_list_sprites(vdp);
    for (uint32_t i = 0; i < vdp->linked_count + vdp_table_length(vdp); i++) {
        const bool is_linked = i < vdp->linked_count;
        const Sprite sprite = vdp_sprite(vdp, is_linked ? vdp->linked[i] : i - vdp->linked_count);
        const bool is_blank = sprite.y == -SPRITE_MARGIN && !sprite.link;
        if (is_blank || vdp->trace->sprite_shapes[sprite.number]) continue;
        add_sprite_shape(vdp, &sprite)->primitive.dropped =
            !is_linked                                    ? "unlinked"
            : !vdp_is_on(vdp, REG_MODE_2, MODE_2_DISPLAY) ? "display off"
                                                          : "off screen";
    }
}

static Shape *shape_of(Vdp *vdp, const Sprite *sprite) {
    Trace *trace = vdp->trace;
    if (trace->shapes.count == SHAPE_SPRITES) add_table(vdp);
    const uint32_t index = trace->sprite_shapes[sprite->number];
    Shape *shape = &trace->shapes.items[index];
    if (index &&
        (trace->shapes.count > SHAPE_LIMIT || !memcmp(&shape->sprite, sprite, sizeof *sprite)))
        return shape;
    return add_sprite_shape(vdp, sprite);
}

// ---- Fragments

static Span watched_span(const Vdp *vdp, uint32_t y) {
    const Probe *probe = vdp->machine->probe;
    const int32_t width = (int32_t)vdp_width(vdp);
    if (!probe_wants(probe, EVENT_FRAGMENT) || !probe_covers(probe, probe->left, (int32_t)y))
        return (Span){};
    return (Span){clamp(probe->left, 0, width), clamp(probe->right, 0, width)};
}

static Fragment *add_fragment(Vdp *vdp, Shape *shape, uint32_t x, uint32_t y, uint8_t texel) {
    Trace *trace = vdp->trace;
    const uint32_t index = trace->fragments.count;
    LIST_PUSH(&vdp->machine->arena, trace->fragments, (Fragment){.x = x, .y = y, .texel = texel});
    *(shape->last ? &trace->fragments.items[shape->last].next : &shape->first) = index;
    shape->last = index;
    return &trace->fragments.items[index];
}

static void add_read(Fragment *fragment, Read read, const Memory *memory, uint32_t address) {
    fragment->reads |= 1 << read;
    fragment->addresses[read] = (uint16_t)address;
    fragment->origins[read] = memory_origin(memory, (uint16_t)address);
}

static bool is_blanked(const Vdp *vdp, uint32_t x) {
    return x < 8 && vdp_is_on(vdp, REG_MODE_1, MODE_1_BLANK_LEFT);
}

static void draw(Vdp *vdp, Fragment *fragment, uint8_t finished) {
    fragment->finished = finished;
    fragment->colour = vdp_colour(vdp->cram->bytes, finished);
    add_read(fragment, READ_COLOUR, vdp->cram, 2 * (finished & PIXEL_ENTRY));
}

// Draws a layer's pixel over those that are further back in the order, or finds why it is not.
static void settle(Vdp *vdp, Fragment *fragment, uint8_t a, uint8_t b, uint8_t sprite) {
    const uint8_t texel = fragment->texel;
    if (fragment->fate) return;
    if (!(texel & PIXEL_OPAQUE)) fragment->fate = FATE_TRANSPARENT;
    else if (is_blanked(vdp, fragment->x)) fragment->fate = FATE_BLANKED;
    else if ((texel | PIXEL_ENTRY) < MAX(a, b)) fragment->fate = FATE_BEHIND;
    else draw(vdp, fragment, vdp_mix(vdp, (u8x16){a}, (u8x16){b}, (u8x16){sprite})[0]);
}

void vdp_trace_sprite(Vdp *vdp, const Sprite *sprite, uint32_t y, uint32_t cells, Loss loss) {
    Shape *shape = shape_of(vdp, sprite);
    const Span span = watched_span(vdp, y);
    const int32_t width = (int32_t)vdp_width(vdp);
    if (sprite->x <= -8 * (int32_t)sprite->columns || sprite->x >= width) return;
    shape->is_used = true;
    shape->has_drawn |= cells != 0;
    if (loss) shape->loss = loss;
    u8x16 pixels[2];
    vdp_sprite_pixels(vdp, sprite, y, pixels);
    for (uint32_t i = 0; i < 8 * sprite->columns; i++) {
        const uint32_t x = sprite->x + i, at = LINE_MARGIN + x;
        if (x < span.left || x >= span.right) continue;
        Fragment *fragment = add_fragment(vdp, shape, x, y, pixels[i / 16][i % 16]);
        const uint32_t within = (sprite->name & NAME_FLIP_X ? ~i : i) % 8;
        fragment->name = sprite->name;
        add_read(fragment, READ_TILE, vdp->vram,
                 vdp_sprite_row_address(sprite, i / 8, y) + within / 2);
        if (i >= 8 * cells) fragment->fate = loss;
        else if (fragment->texel && vdp->sprites[at]) fragment->fate = FATE_BEHIND_SPRITE;
        settle(vdp, fragment, vdp->a[at], vdp->b[at], fragment->texel);
    }
}

static void add_plane_reads(Vdp *vdp, Fragment *fragment, PlaneKind kind, Span window) {
    const PlaneShape shape = vdp_plane_shape(vdp, kind);
    uint32_t x = fragment->x, y = fragment->y;
    if (kind != PLANE_WINDOW) {
        const uint32_t h_address = vdp_h_scroll_address(vdp, kind, y),
                       h = vram_word(vdp, h_address);
        if (kind == PLANE_A && !window.left && window.right && x < window.right + (h & 15)) x += 16;
        const int32_t column =
            vdp_is_on(vdp, REG_MODE_3, MODE_3_COLUMNS) ? MIN((int32_t)(x - (h & 15)) >> 4, 19) : 0;
        add_read(fragment, READ_H_SCROLL, vdp->vram, h_address);
        add_read(fragment, READ_V_SCROLL, vdp->vsram, vdp_v_scroll_address(vdp, kind, column));
        x -= h;
        y += vdp_v_scroll(vdp, kind, column);
    }
    const uint32_t address =
        shape.base + 2 * (y / 8 % shape.rows * shape.columns + x / 8 % shape.columns);
    const uint32_t name = fragment->name = vram_word(vdp, address);
    add_read(fragment, READ_NAME, vdp->vram, address);
    add_read(fragment, READ_TILE, vdp->vram,
             (name & NAME_TILE) * TILE_BYTES + (name & NAME_FLIP_Y ? ~y : y) % 8 * 4 +
                 (name & NAME_FLIP_X ? ~x : x) % 8 / 2);
}

// What is left of a plane's pixel without its colour: whether it lifts the shadow.
static uint8_t cleared(uint8_t pixel) {
    return pixel >= PIXEL_HIGH || pixel == PIXEL_CLEAR_HIGH ? PIXEL_CLEAR_HIGH : 0;
}

static void add_plane_fragments(Vdp *vdp, uint32_t x, uint32_t y, Span window) {
    Shape *shapes = vdp->trace->shapes.items;
    const uint8_t a = vdp->a[LINE_MARGIN + x], b = vdp->b[LINE_MARGIN + x];
    const bool in_window = x >= window.left && x < window.right;
    Fragment *fragment = add_fragment(vdp, &shapes[SHAPE_B], x, y, b);
    add_plane_reads(vdp, fragment, PLANE_B, window);
    settle(vdp, fragment, cleared(a), b, 0);
    fragment = add_fragment(vdp, &shapes[in_window ? SHAPE_WINDOW : SHAPE_A], x, y, a);
    add_plane_reads(vdp, fragment, in_window ? PLANE_WINDOW : PLANE_A, window);
    settle(vdp, fragment, a, b, 0);
}

void vdp_trace_line(Vdp *vdp, uint32_t y) {
    const bool is_on = vdp_is_on(vdp, REG_MODE_2, MODE_2_DISPLAY);
    const Span span = watched_span(vdp, y), window = vdp_window_span(vdp, y);
    const uint8_t backdrop = vdp->state.registers[REG_BACKDROP] & PIXEL_ENTRY;
    if (vdp->trace->shapes.count == SHAPE_SPRITES) add_table(vdp);
    use_layer(vdp, SHAPE_BACKDROP);
    if (is_on) use_layer(vdp, SHAPE_B);
    if (is_on && window.right - window.left < vdp_width(vdp)) use_layer(vdp, SHAPE_A);
    if (is_on && window.right > window.left) use_layer(vdp, SHAPE_WINDOW);
    for (uint32_t x = span.left; x < span.right; x++) {
        const u8x16 a = {cleared(vdp->a[LINE_MARGIN + x])}, b = {cleared(vdp->b[LINE_MARGIN + x])};
        draw(vdp, add_fragment(vdp, vdp->trace->shapes.items, x, y, backdrop),
             is_on && !is_blanked(vdp, x) ? vdp_mix(vdp, a, b, (u8x16){})[0] : backdrop);
        if (is_on) add_plane_fragments(vdp, x, y, window);
    }
}

// ---- Reports

// "name" is the tile, palette, flips and priority; "texel" the tile's pixel; "colour" the CRAM
// entry that is shown; and "brightness" is -1 for shadow and 1 for highlight.
static void add_stages(FragmentEvent *event, const Fragment *fragment) {
    const uint32_t name = fragment->name, finished = fragment->finished;
    ProbeStage *stage = event->stages;
    if (fragment->reads & 1 << READ_TILE) {
        *stage++ = (ProbeStage){"name",
                                4,
                                {fragment->addresses[READ_TILE] / TILE_BYTES, name >> 13 & 3,
                                 name >> 11 & 3, name >> 15}};
        *stage++ =
            (ProbeStage){"texel", 1, {fragment->texel & PIXEL_OPAQUE ? fragment->texel & 15 : 0}};
    }
    if (!fragment->fate) *stage++ = (ProbeStage){"colour", 1, {finished & PIXEL_ENTRY}};
    if (finished > PIXEL_ENTRY)
        *stage++ = (ProbeStage){"brightness", 1, {finished & PIXEL_SHADOW ? -1 : 1}};
    event->stage_count = (uint32_t)(stage - event->stages);
}

static void report_fragment(Vdp *vdp, const Fragment *fragment) {
    static const char *const roles[] = {"name", "tile", "horizontal scroll", "vertical scroll",
                                        "colour"};
    uint32_t *colour = &vdp->trace->colours[fragment->y][fragment->x];
    Event event = {EVENT_FRAGMENT, .fragment = {fragment->x, fragment->y, fates[fragment->fate]}};
    if (!fragment->fate) *colour = fragment->colour;
    store_le32(event.fragment.colour, *colour);
    add_stages(&event.fragment, fragment);
    for (Read read = 0; read < READ_COUNT; read++) {
        const Memory *memory = read == READ_COLOUR     ? vdp->cram
                               : read == READ_V_SCROLL ? vdp->vsram
                                                       : vdp->vram;
        if (fragment->reads >> read & 1)
            event.fragment.inputs[event.fragment.input_count++] = (ProbeInput){
                roles[read], memory->name, fragment->addresses[read], fragment->origins[read]};
    }
    probe_report(vdp->machine->probe, &event);
}

void vdp_trace_end(Vdp *vdp) {
    Trace *trace = vdp->trace;
    for (Shape *shape = trace->shapes.items; shape < trace->shapes.items + trace->shapes.count;
         shape++) {
        if (!shape->is_used) continue;
        if (shape->has_drawn || shape->loss)
            shape->primitive.dropped = shape->has_drawn ? nullptr : fates[shape->loss];
        else if (!shape->primitive.dropped) shape->primitive.dropped = "off screen";
        shape->command.bytes = shape->bytes;
        probe_report(vdp->machine->probe, &(Event){EVENT_COMMAND, .command = shape->command});
        probe_report(vdp->machine->probe, &(Event){EVENT_PRIMITIVE, .primitive = shape->primitive});
        for (uint32_t i = shape->first; i; i = trace->fragments.items[i].next)
            report_fragment(vdp, &trace->fragments.items[i]);
    }
    vdp->trace = nullptr;
}
