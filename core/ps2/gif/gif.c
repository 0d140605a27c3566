#include "ps2/gif/gif.h"

#include "ps2/gs/notes.h"

enum { ADC_BIT = 15, FLOAT_ONE = 0x3f800000 };

// A path's place in its packet.
typedef struct {
    GifTag tag;
    uint32_t left;  // quadwords of the tag's data
    uint32_t index; // the next descriptor of the list
    uint32_t q;     // from the last ST, for the next RGBAQ
    Origin origin;  // of the tag
} Path;

struct Gif {
    Path paths[GIF_PATH_COUNT];
    Machine *machine;
    Gs *gs;
};

// Quadwords that are being sent. `memory` is nullptr if they come from outside the machine.
typedef struct {
    const Memory *memory;
    const uint8_t *bytes;
    uint32_t address, end;
} Stream;

static uint32_t descriptor_at(const GifTag *tag, uint32_t index) {
    return bit_field(tag->registers, 4 * index, 4);
}

static uint32_t next_descriptor(Path *path) {
    const uint32_t descriptor = descriptor_at(&path->tag, path->index);
    path->index = path->index + 1 == path->tag.register_count ? 0 : path->index + 1;
    return descriptor;
}

// The first place of a descriptor in the list, or the list's length.
static uint32_t place_in_list(const GifTag *tag, uint32_t descriptor) {
    uint32_t index = 0;
    while (index < tag->register_count && descriptor_at(tag, index) != descriptor) index++;
    return index;
}

// Screen positions as floats have these exponents; as integers they would be many millions.
static bool looks_like_float(uint32_t word) {
    return word >= float_to_bits(1) && word <= float_to_bits(65536);
}

static NOINLINE void note_float_position(Gs *gs, u32x4 words) {
    if (!looks_like_float(words[0]) || !looks_like_float(words[1])) return;
    machine_note(gs->machine, "gif-float-position", notes_culprit(gs),
                 "this vertex is the floats (%g, %g), but the GIF takes the low 16 bits of two "
                 "integers. Convert X and Y with ftoi4 before storing them",
                 float_from_bits(words[0]), float_from_bits(words[1]));
}

static NOINLINE void note_float_colour(Gs *gs, u32x4 words) {
    for (int i = 0; i < 3; i++)
        if (words[i] && (words[i] < float_to_bits(1.0F / 256) || words[i] > float_to_bits(1024)))
            return;
    machine_note(gs->machine, "gif-float-colour", notes_culprit(gs),
                 "this colour is the floats (%g, %g, %g), but the GIF takes the low 8 bits of "
                 "integers. Scale it to 0..255 and convert it with ftoi0",
                 float_from_bits(words[0]), float_from_bits(words[1]), float_from_bits(words[2]));
}

// The colour of one turn of the list gets the Q of the turn before.
static NOINLINE void check_q_order(Gs *gs, const Path *path) {
    const GifTag *tag = &path->tag;
    const uint32_t prim = prim_in_force(&gs->state), st = place_in_list(tag, GIF_ST);
    if (!GS_GET(prim, PRIM, TME) || GS_GET(prim, PRIM, FST)) return;
    if (place_in_list(tag, GIF_RGBAQ) > st) return;
    for (uint32_t index = st; index < tag->register_count; index++)
        if (descriptor_at(tag, index) == GIF_RGBAQ) return;
    if (place_in_list(tag, GIF_RGBAQ) == tag->register_count) return;
    machine_note(gs->machine, "gif-q-order", path->origin,
                 "this tag lists RGBAQ before ST, so each vertex gets the Q of the one before and "
                 "its texture is bent. Q reaches the GS with RGBAQ: list ST first");
}

ALWAYS_INLINE void take_position(Gs *gs, const uint8_t *bytes, bool has_fog) {
    const uint32_t x = load_le32(bytes), y = load_le32(bytes + 4);
    const uint32_t z = load_le32(bytes + 8), w = load_le32(bytes + 12);
    const bool draws = !bit_field(w, ADC_BIT, 1);
    if (UNLIKELY(x >= FLOAT_ONE) && draws) note_float_position(gs, LOAD_VECTOR(u32x4, bytes));
    if (has_fog) gs->state.registers[GS_FOG] = GS_PUT(FOG, F, w >> 4);
    gs_vertex(gs,
              GS_PUT(XYZ, X, x) | GS_PUT(XYZ, Y, y) |
                  (has_fog ? GS_PUT(XYZF, Z, z >> 4) : GS_PUT(XYZ, Z, z)),
              draws);
}

// Fields are masked, never clamped.
ALWAYS_INLINE void take_packed(Gs *gs, Path *path, const uint8_t *bytes) {
    const uint32_t descriptor = next_descriptor(path);
    switch (descriptor) {
    case GIF_RGBAQ:
        if (UNLIKELY(bytes[3] | bytes[7] | bytes[11]))
            note_float_colour(gs, LOAD_VECTOR(u32x4, bytes));
        gs_keep(gs, GS_RGBAQ,
                GS_PUT(RGBAQ, R, bytes[0]) | GS_PUT(RGBAQ, G, bytes[4]) |
                    GS_PUT(RGBAQ, B, bytes[8]) | GS_PUT(RGBAQ, A, bytes[12]) |
                    GS_PUT(RGBAQ, Q, path->q));
        break;
    case GIF_ST:
        if (UNLIKELY(path->index != 1) && load_le32(bytes + 8) != path->q && gs->machine->program)
            check_q_order(gs, path);
        path->q = load_le32(bytes + 8);
        gs_keep(gs, GS_ST, load_le64(bytes));
        break;
    case GIF_UV:
        gs_keep(gs, GS_UV, GS_PUT(UV, U, load_le32(bytes)) | GS_PUT(UV, V, load_le32(bytes + 4)));
        break;
    case GIF_XYZF2: take_position(gs, bytes, true); break;
    case GIF_XYZ2: take_position(gs, bytes, false); break;
    case GIF_FOG: gs_keep(gs, GS_FOG, GS_PUT(FOG, F, load_le32(bytes + 12) >> 4)); break;
    case GIF_AD: gs_write(gs, bytes[8], load_le64(bytes)); break;
    case GIF_NOP: break;
    default: gs_write(gs, descriptor, load_le64(bytes));
    }
}

static void take_reglist(Gs *gs, Path *path, const uint8_t *bytes) {
    const bool has_spare_half = path->left == 1 && path->tag.loops * path->tag.register_count % 2;
    for (int half = 0; half < 2 - has_spare_half; half++) {
        const uint32_t descriptor = next_descriptor(path);
        if (descriptor < GIF_AD) gs_write(gs, descriptor, load_le64(bytes + 8 * half));
    }
}

static void take_tag(Gs *gs, Path *path, const uint8_t *bytes) {
    const GifTag tag = gif_decode_tag(bytes);
    *path = (Path){tag, tag.quadwords, .q = FLOAT_ONE, .origin = notes_culprit(gs)};
    if (tag.writes_prim) gs_write(gs, GS_PRIM, tag.prim);
}

static const char *command_name(const Path *path, const uint8_t *bytes) {
    if (!path->left) return "GIFtag";
    if (path->tag.mode == GIF_IMAGE) return "IMAGE";
    const uint32_t descriptor = descriptor_at(&path->tag, path->index);
    const GsRegisterInfo *info = descriptor == GIF_AD && path->tag.mode == GIF_PACKED
                                     ? gs_register_info(bytes[8])
                                     : gif_descriptor_info(descriptor);
    return info ? info->name : "unknown";
}

// The form is the tag's mode, and then the next descriptor and this one, four bits each.
static NOINLINE void report_command(const Gs *gs, const Path *path, const uint8_t *bytes) {
    const GifTag *tag = &path->tag;
    const uint32_t next = descriptor_at(tag, (path->index + 1) % MAX(tag->register_count, 1));
    const uint32_t form = tag->mode << 8 | next << 4 | descriptor_at(tag, path->index);
    probe_report(
        gs->machine->probe,
        &(Event){EVENT_COMMAND, .command = {"gif", command_name(path, bytes),
                                            gs->source_memory ? gs->source_memory->name : nullptr,
                                            gs->source.address, bytes, QUADWORD, gs->source.origin,
                                            gs->issuer, form}});
}

ALWAYS_INLINE Source source_at(const Memory *memory, uint32_t address) {
    return (Source){memory ? memory_origin(memory, address) : ORIGIN_NONE, address};
}

// Takes up to `count` quadwords of the tag's data, and returns how many.
static NOINLINE uint32_t take_data(Gs *gs, Path *path, const Stream *stream, uint32_t count) {
    const uint8_t *bytes = stream->bytes + stream->address;
    if (path->tag.mode == GIF_IMAGE) {
        gs_upload(gs, bytes, count * QUADWORD);
        return count;
    }
    if (path->tag.mode == GIF_REGLIST) {
        take_reglist(gs, path, bytes);
        return 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        gs->source = source_at(stream->memory, stream->address + i * QUADWORD);
        take_packed(gs, path, bytes + i * QUADWORD);
    }
    return count;
}

// Returns whether it stopped at the end of a packet.
static bool send(Gif *gif, Path *path, Stream *stream) {
    // A spent budget is noticed within this many quadwords.
    enum { RUN_LIMIT = 256 };
    Gs *gs = gif->gs;
    const bool reported = probe_wants(gif->machine->probe, EVENT_COMMAND);
    gs->source_memory = stream->memory;
    while (stream->address < stream->end && !gif->machine->state.failed) {
        const uint8_t *bytes = stream->bytes + stream->address;
        uint32_t taken = 1;
        gs->source = source_at(stream->memory, stream->address);
        if (reported) report_command(gs, path, bytes);
        if (path->left) {
            const uint32_t ready = MIN(path->left, (stream->end - stream->address) / QUADWORD);
            taken = take_data(gs, path, stream, reported ? 1 : MIN(ready, RUN_LIMIT));
            path->left -= taken;
        } else {
            take_tag(gs, path, bytes);
        }
        stream->address += taken * QUADWORD;
        gs_spend(gs, taken * WORK_PIXEL);
        if (!path->left && path->tag.ends_packet) return true;
    }
    return false;
}

GifProgress gif_send(Gif *gif, GifPath path, const Memory *memory, uint32_t first, uint32_t count,
                     Origin issuer) {
    Stream stream = {memory, memory->bytes, first * QUADWORD, (first + count) * QUADWORD};
    gif->gs->issuer = issuer;
    const bool ended = send(gif, &gif->paths[path], &stream);
    gs_flush(gif->gs);
    return (GifProgress){stream.address / QUADWORD - first, ended};
}

// Each feed has a frame's budget.
static void feed(void *chip, const uint8_t *bytes, uint32_t size) {
    Gif *gif = chip;
    Stream stream = {nullptr, bytes, 0, size / QUADWORD * QUADWORD};
    gs_begin_frame(gif->gs);
    gif->gs->issuer = ORIGIN_NONE;
    while (send(gif, &gif->paths[GIF_PATH_DMA], &stream)) continue;
    gs_flush(gif->gs);
}

Gif *gif_attach(Machine *machine, Gs *gs) {
    Gif *gif = NEW(&machine->arena, Gif);
    gif->machine = machine;
    gif->gs = gs;
    machine_add_state(machine, (StateBlock){gif->paths, sizeof gif->paths});
    machine_add_port(machine, (Port){"gif", .feed = feed, .chip = gif});
    return gif;
}
