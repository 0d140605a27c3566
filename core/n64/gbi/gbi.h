// F3DEX2 and S2DEX2, written in C: they read display lists from RDRAM and command the RDP.
#pragma once

#include "n64/gbi/commands.h"
#include "n64/rdp/rdp.h"

enum { SEGMENTS = 16, LIST_DEPTH = 18, MATRIX_DEPTH = 32, VERTEX_SLOTS = 32 };
enum { LIGHT_SLOTS = 10, LIGHT_BYTES = 24, FIRST_LIGHT = 2 };

// Commands and vertices in one frame. A console's RSP manages a fiftieth of this.
enum { GBI_WORK_LIMIT = BUDGET(2000000) };

// gSPLoadUcode knows these microcodes by the first eight bytes of their "code".
#define F3DEX2_SIGNATURE 0x4633444558320000U
#define S2DEX2_SIGNATURE 0x5332444558320000U

typedef struct {
    double rows[4][4];
    // For the probe: the addresses of the one that was loaded, and of its last factor or 0.
    uint32_t loaded, factor;
} Matrix;

typedef struct {
    double clip[4];
    double color[4], s, t;
    int32_t x, y; // in quarter pixels
    double z;
    uint8_t outside_view, outside_guard; // a bit for each plane
    bool is_loaded;
    uint32_t address;
    Origin origin, loader;
} Vertex;

// Loading a microcode starts this afresh.
typedef struct {
    uint32_t mode;
    uint32_t texture;       // the first word of G_TEXTURE
    uint32_t texture_scale; // and its second
    int32_t fog_multiplier, fog_offset, clip_ratio;
    Matrix product;
    bool product_is_valid, directions_are_valid;
    uint8_t lights[LIGHT_SLOTS * LIGHT_BYTES];
    uint32_t light_count;
    int32_t directions[LIGHT_SLOTS][3]; // in the model's space
    Origin turned[LIGHT_SLOTS];         // a gSPLight whose direction is not among them yet
    Vertex vertices[VERTEX_SLOTS];
} Geometry;

// And this.
typedef struct {
    uint32_t mode, status[4], tile;
    int32_t a, b, c, d, x, y, base_scale[2];
    uint32_t matrix_address, turn_address;
} Objects;

// A list that is being run. `end` is where the variable that holds it ends, if it lies in one.
typedef struct {
    uint32_t next, end;
} ListPosition;

typedef struct {
    Microcode microcode;
    ListPosition list, callers[LIST_DEPTH];
    uint32_t depth, work;
    bool has_ended;
    uint32_t segments[SEGMENTS], segments_set;
    uint64_t other_modes, scissor, held_rectangle;
    uint32_t held_word;
    Matrix projection, model_view, stack[MATRIX_DEPTH];
    uint32_t stack_depth;
    int32_t view_scale[3], view_offset[3];
    Geometry geometry;
    Objects objects;
    // The command that is running.
    uint64_t word;
    GbiCommand command;
    Origin origin, issuer;
} GbiState;

typedef struct {
    GbiState state;
    Machine *machine;
    Rdp *rdp;
    Memory *rdram;
    // The program's variables, by address.
    const Symbol **variables;
    uint32_t variable_count;
    // Where its local variables lay. The board sets these.
    uint32_t stack_start, stack_end;
    // Runs one of the sketch's microcodes on the RSP, for gMCRunTask.
    void (*run_task)(void *board, uint32_t microcode, uint32_t data, uint32_t size, Origin issuer);
    void *board;
} Gbi;

// Adds the runnable parts "f3dex2" and "s2dex2", whose count is the address of a list.
Gbi *gbi_attach(Machine *machine, Rdp *rdp);
// Starts a fresh task, and runs the list at a physical address to its end.
void gbi_run_task(Gbi *gbi, Microcode microcode, uint32_t address);
