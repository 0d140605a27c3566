// Watches the object engine in a machine that keeps origins: gives its hardware notes, and
// remembers which object, child and piece each sprite came from.
#include "md/engine_layout.h"
#include "md/wiring.h"

enum { A0 = M68K_A0, A1, A6 = M68K_A0 + 6, D7 = 7 };

// Addresses are in RAM, but for the piece's.
typedef struct {
    uint16_t slot, child, frame;
    uint32_t piece;
    Origin made_by, queued_by, child_by, frame_by, piece_by;
} SpriteSource;

typedef enum {
    FATE_EMPTY,
    FATE_DRAWN,
    FATE_NEVER_QUEUED,
    FATE_CULLED,
    FATE_BLANK,
    FATE_QUEUE_FULL,
    FATE_BUFFER_FULL
} Fate;

// One run of BuildSprites.
typedef struct {
    uint32_t count;
    SpriteSource sprites[VDP_SPRITES];
    uint8_t fates[SLOT_COUNT];
    Origin blamed[SLOT_COUNT];
} Batch;

struct Objects {
    struct {
        Batch built, shown;
        Origin made_by[SLOT_COUNT], queued_by[SLOT_COUNT], refused_at[SLOT_COUNT];
        uint32_t a0, d7; // at the call of an object
        Origin object;   // its entry in Obj_Index
        bool is_building;
    } state;
    Wiring *wiring;
    const uint32_t *places;
};

static uint32_t ram_place(const Objects *objects, EnginePlace place) {
    return (uint16_t)objects->places[place];
}

static const uint8_t *ram_at(const Objects *objects, uint32_t address) {
    return objects->wiring->ram->bytes + (uint16_t)address;
}

static Origin ram_origin(const Objects *objects, uint32_t address) {
    return memory_origin(objects->wiring->ram, (uint16_t)address);
}

static uint32_t cpu_register(const Objects *objects, uint32_t number) {
    return m68k_register(objects->wiring->cpu, number);
}

static uint32_t slot_number(const Objects *objects, uint32_t address) {
    return (uint16_t)(address - ram_place(objects, ENGINE_SLOTS)) / SLOT_BYTES % SLOT_COUNT;
}

static uint32_t slot_address(const Objects *objects, uint32_t number) {
    return ram_place(objects, ENGINE_SLOTS) + number * SLOT_BYTES;
}

static bool has_sub_sprites(const Objects *objects, uint32_t slot) {
    return *ram_at(objects, slot + SLOT_RENDER) & RENDER_SUB_SPRITES;
}

// ---- Sprites

// By the contract of BuildSprites, a0 is the object and a1 is the piece; with sub
// sprites, a6 is just past the child, or has not yet been set.
static void record_sprite(Objects *objects, uint32_t number) {
    const uint32_t slot = (uint16_t)cpu_register(objects, A0), piece = cpu_register(objects, A1);
    const uint32_t child = (uint16_t)(cpu_register(objects, A6) - CHILD_BYTES);
    const bool has_children = has_sub_sprites(objects, slot);
    const bool is_child = has_children && *ram_at(objects, slot + SLOT_RENDER) & RENDER_SEEN &&
                          child - slot - SLOT_CHILDREN < CHILD_LIMIT * CHILD_BYTES;
    const uint32_t frame =
        is_child ? child + CHILD_FRAME : slot + (has_children ? SLOT_MAIN_FRAME : SLOT_FRAME);
    const Origin piece_by = m68k_peek_origin(objects->wiring->cpu, piece);
    Batch *batch = &objects->state.built;
    batch->sprites[number] = (SpriteSource){
        .slot = slot,
        .child = is_child ? child : 0,
        .frame = frame,
        .piece = piece & M68K_ADDRESS_MASK,
        .made_by = objects->state.made_by[slot_number(objects, slot)],
        .queued_by = objects->state.queued_by[slot_number(objects, slot)],
        .child_by = ram_origin(objects, child),
        .frame_by = ram_origin(objects, frame),
        .piece_by = piece_by ? piece_by : ram_origin(objects, slot + SLOT_MAPPINGS),
    };
    batch->count = number + 1;
    batch->fates[slot_number(objects, slot)] = FATE_DRAWN;
}

static void id_stored(Objects *objects, uint32_t address, uint32_t size) {
    // The ID shares its word, and so its origin, with flags that change all the time.
    objects->state.made_by[slot_number(objects, address)] = ram_origin(objects, address);
    const uint8_t *id = ram_at(objects, address);
    if (size > 1 && !id[0] && id[1])
        machine_note(objects->wiring->machine, "id-as-word", m68k_author(objects->wiring->cpu),
                     "obID is a byte, so this word puts 0 there, which leaves the slot empty, and "
                     "%u in obRender; use move.b",
                     id[1]);
}

void objects_stored(Objects *objects, uint32_t address, uint32_t size) {
    const uint32_t in_queues = (uint16_t)address - ram_place(objects, ENGINE_QUEUES);
    const uint32_t in_buffer = (uint16_t)address - ram_place(objects, ENGINE_SPRITE_BUFFER);
    const uint32_t in_slots = (uint16_t)address - ram_place(objects, ENGINE_SLOTS);
    if (in_slots < SLOT_COUNT * SLOT_BYTES && in_slots % SLOT_BYTES == SLOT_ID)
        id_stored(objects, address, size);
    if (size == 2 && in_queues < QUEUE_COUNT * QUEUE_BYTES && in_queues % QUEUE_BYTES) {
        const uint32_t slot = load_be16(ram_at(objects, address));
        if (slot)
            objects->state.queued_by[slot_number(objects, slot)] =
                m68k_author(objects->wiring->cpu);
    }
    // The size is stored as a byte, which tells a piece from the long that ends the list.
    if (objects->state.is_building && size == 1 && in_buffer < VDP_SPRITES * 8 &&
        in_buffer % 8 == 2)
        record_sprite(objects, in_buffer / 8);
}

static void transferred(void *board, uint32_t address) {
    Objects *objects = board;
    if (address == objects->places[ENGINE_SPRITE_BUFFER])
        objects->state.shown = objects->state.built;
}

static void add_input(PrimitiveEvent *event, const char *role, uint32_t address, Origin origin) {
    const bool is_rom = address < MD_ROM_LIMIT;
    primitive_add_input(event, (ProbeInput){role, is_rom ? "rom" : "ram",
                                            is_rom ? address : (uint16_t)address, origin});
}

static bool describe(void *board, uint32_t sprite, PrimitiveEvent *event) {
    const Batch *shown = &((const Objects *)board)->state.shown;
    if (sprite >= shown->count) return false;
    const SpriteSource *source = &shown->sprites[sprite];
    add_input(event, "queued", MD_RAM_START + source->slot, source->queued_by);
    add_input(event, "object", MD_RAM_START + source->slot, source->made_by);
    if (source->child) add_input(event, "child", MD_RAM_START + source->child, source->child_by);
    add_input(event, "frame", MD_RAM_START + source->frame, source->frame_by);
    add_input(event, "mappings", source->piece, source->piece_by);
    return true;
}

void objects_report(Objects *objects) {
    static const char *const reasons[] = {[FATE_NEVER_QUEUED] = "never queued",
                                          [FATE_CULLED] = "culled",
                                          [FATE_BLANK] = "its frame has no pieces",
                                          [FATE_QUEUE_FULL] = "its queue was full",
                                          [FATE_BUFFER_FULL] = "over the frame's sprite limit"};
    Probe *probe = objects->wiring->machine->probe;
    const Batch *shown = &objects->state.shown;
    for (uint32_t i = 0; i < SLOT_COUNT && probe; i++) {
        if (!reasons[shown->fates[i]]) continue;
        const uint32_t slot = slot_address(objects, i);
        const Origin origin = shown->blamed[i];
        const CommandEvent command = {"vdp",      "object", "ram", slot, ram_at(objects, slot),
                                      SLOT_BYTES, origin,   origin};
        Event event = {EVENT_PRIMITIVE, .primitive = {"object", reasons[shown->fates[i]]}};
        add_input(&event.primitive, "object", MD_RAM_START + slot, origin);
        probe_report(probe, &(Event){EVENT_COMMAND, .command = command});
        probe_report(probe, &event);
    }
}

// ---- Notes

// A table of offsets has no length, but it ends where the first thing after it starts.
static uint32_t frame_count(const M68k *cpu, uint32_t table, uint32_t wanted) {
    uint32_t count = 256;
    for (uint32_t i = 0; i <= wanted && i < count; i++) {
        const int32_t offset = (int16_t)m68k_peek(cpu, table + 2 * i, 2);
        if (offset > 0) count = MIN(count, (uint32_t)offset / 2);
    }
    return count;
}

static void check_frame(Objects *objects, uint32_t slot, uint32_t field) {
    const uint32_t frame = *ram_at(objects, slot + field);
    const uint32_t count =
        frame_count(objects->wiring->cpu, load_be32(ram_at(objects, slot + SLOT_MAPPINGS)), frame);
    if (frame >= count)
        machine_note(objects->wiring->machine, "no-such-frame", ram_origin(objects, slot + field),
                     "frame %u is past the end of the object's mappings, which have %u, so other "
                     "data is drawn as pieces; frames count from 0",
                     frame, count);
}

static void check_queued_object(Objects *objects, uint32_t slot, Origin queued_by) {
    Machine *machine = objects->wiring->machine;
    const uint32_t children = *ram_at(objects, slot + SLOT_CHILD_COUNT);
    if (!load_be32(ram_at(objects, slot + SLOT_MAPPINGS))) {
        machine_note(machine, "no-mappings", queued_by,
                     "this queues an object that has no mappings; first set obMap, as in "
                     "move.l #Map_Thing,obMap(a0)");
    } else if (!has_sub_sprites(objects, slot)) {
        if (!(*ram_at(objects, slot + SLOT_RENDER) & RENDER_ONE_PIECE))
            check_frame(objects, slot, SLOT_FRAME);
    } else if (children > CHILD_LIMIT) {
        machine_note(machine, "ninth-child", ram_origin(objects, slot + SLOT_CHILD_COUNT),
                     "a slot has room for 8 children, and this object has %u, so the rest lie in "
                     "the next object's slot; use a second object for them",
                     children);
    } else {
        check_frame(objects, slot, SLOT_MAIN_FRAME);
        for (uint32_t i = 0; i < children; i++)
            check_frame(objects, slot, SLOT_CHILDREN + i * CHILD_BYTES + CHILD_FRAME);
    }
}

static void begin_build(Objects *objects) {
    Batch *batch = &objects->state.built;
    objects->state.is_building = true;
    batch->count = 0;
    for (uint32_t i = 0; i < SLOT_COUNT; i++) {
        const uint32_t slot = slot_address(objects, i);
        const Origin queued = objects->state.queued_by[i], refused = objects->state.refused_at[i];
        batch->blamed[i] = queued ? queued : refused ? refused : objects->state.made_by[i];
        batch->fates[i] = !*ram_at(objects, slot) ? FATE_EMPTY
                          : queued                ? FATE_CULLED
                          : refused               ? FATE_QUEUE_FULL
                                                  : FATE_NEVER_QUEUED;
        if (batch->fates[i] == FATE_CULLED) check_queued_object(objects, slot, queued);
    }
}

static void end_build(Objects *objects) {
    Batch *batch = &objects->state.built;
    objects->state.is_building = false;
    for (uint32_t i = 0; i < SLOT_COUNT; i++)
        if (batch->fates[i] == FATE_CULLED &&
            *ram_at(objects, slot_address(objects, i) + SLOT_RENDER) & RENDER_SEEN)
            batch->fates[i] = FATE_BLANK;
    memset(objects->state.queued_by, 0, sizeof objects->state.queued_by);
    memset(objects->state.refused_at, 0, sizeof objects->state.refused_at);
}

static void call_object(Objects *objects) {
    const uint32_t slot = objects->state.a0 = cpu_register(objects, A0),
                   id = *ram_at(objects, slot);
    const uint32_t entry = objects->places[ENGINE_INDEX] + 4 * (id - 1);
    objects->state.d7 = cpu_register(objects, D7);
    objects->state.object = m68k_peek_origin(objects->wiring->cpu, entry);
    if (entry >= objects->places[ENGINE_INDEX_END])
        machine_note(objects->wiring->machine, "no-such-object",
                     objects->state.made_by[slot_number(objects, slot)],
                     "object ID %u has no entry in Obj_Index, which has %u; ID 1 is its first", id,
                     (objects->places[ENGINE_INDEX_END] - objects->places[ENGINE_INDEX]) / 4);
}

static void object_returned(Objects *objects) {
    const bool keeps_a0 = cpu_register(objects, A0) == objects->state.a0;
    if (!keeps_a0 || (uint16_t)(cpu_register(objects, D7) ^ objects->state.d7))
        machine_note(objects->wiring->machine, "register-not-kept", objects->state.object,
                     "this object returns with %s changed, so other objects are skipped or run "
                     "twice; the engine keeps the slot in a0 and its count in d7",
                     keeps_a0 ? "d7" : "a0");
}

// `field` is the first byte past the main sprite's that the routine uses, or 0 if it uses those.
static void check_overlay(Objects *objects, uint32_t field, const char *advice) {
    const uint32_t slot = cpu_register(objects, A0),
                   children = *ram_at(objects, slot + SLOT_CHILD_COUNT);
    if (has_sub_sprites(objects, slot) && field < SLOT_CHILDREN + children * CHILD_BYTES)
        machine_note(objects->wiring->machine, "overlaid-field", m68k_author(objects->wiring->cpu),
                     "this object has sub sprites, whose data lies over %s", advice);
}

static void lose_object(Objects *objects, EnginePlace place) {
    Machine *machine = objects->wiring->machine;
    const uint32_t number = slot_number(objects, cpu_register(objects, A0));
    if (place == ENGINE_QUEUE_FULL) {
        objects->state.refused_at[number] = m68k_author(objects->wiring->cpu);
        machine_note(machine, "queue-full", objects->state.refused_at[number],
                     "this object is not drawn, because its queue already holds 63; give some "
                     "objects another priority, or use sub sprites");
        return;
    }
    objects->state.built.fates[number] = FATE_BUFFER_FULL;
    machine_note(machine, "frame-sprite-limit", objects->state.queued_by[number],
                 "pieces of this object are not drawn, because the frame already has its 80 "
                 "sprites; use fewer and larger pieces");
}

static EnginePlace place_at(const Objects *objects, uint32_t address) {
    EnginePlace place = ENGINE_CALL;
    while (place < ENGINE_PLACES && (objects->places[place] != address || !address)) place++;
    return place;
}

bool objects_is_landmark(const Objects *objects, uint32_t address) {
    return place_at(objects, address) < ENGINE_PLACES;
}

void objects_arrived(Objects *objects, uint32_t address) {
    const EnginePlace place = place_at(objects, address);
    switch (place) {
    case ENGINE_CALL: call_object(objects); break;
    case ENGINE_RETURNED: object_returned(objects); break;
    case ENGINE_BUILD: begin_build(objects); break;
    case ENGINE_BUILT: end_build(objects); break;
    case ENGINE_QUEUE_FULL:
    case ENGINE_BUFFER_FULL: lose_object(objects, place); break;
    case ENGINE_DISPLAY:
        check_overlay(objects, 0x18,
                      "its priority; put the priority times $80 in d0, and call DisplaySprite3");
        break;
    case ENGINE_MOVE:
    case ENGINE_FALL:
        check_overlay(
            objects, 0,
            "its velocity and the fractions of its position; let another object do the moving");
        break;
    case ENGINE_ANIMATE:
        check_overlay(objects, SLOT_FRAME,
                      "its animation's fields; let another object animate, and copy its frame");
        break;
    default: break;
    }
}

Objects *objects_attach(Wiring *wiring) {
    Objects *objects = NEW(&wiring->machine->arena, Objects);
    objects->wiring = wiring;
    objects->places = wiring->details->places;
    machine_add_state(wiring->machine, (StateBlock){&objects->state, sizeof objects->state});
    vdp_set_witness(wiring->vdp, (VdpWitness){objects, describe, transferred});
    return objects;
}
