// The Mega Drive: a 68000, the VDP and two pads. There is no sound, and the Z80 never runs.
#pragma once

#include "machine/machine.h"

extern const Board md_board;

enum { MD_ROM_LIMIT = 4 << 20, MD_RAM_BYTES = 1 << 16, MD_RAM_START = 0xff0000 };

// The places in the object engine that the board watches, for notes and for the debugger.
typedef enum {
    ENGINE_WAITING,       // RAM: a byte that is set while the engine waits for the next frame
    ENGINE_SLOTS,         // RAM
    ENGINE_QUEUES,        // RAM
    ENGINE_SPRITE_BUFFER, // RAM
    ENGINE_INDEX,         // the sketch's Obj_Index
    ENGINE_INDEX_END,
    ENGINE_CALL,     // the call of an object
    ENGINE_RETURNED, // the instruction after that
    ENGINE_BUILD,    // BuildSprites
    ENGINE_BUILT,    // it has returned
    ENGINE_QUEUE_FULL,
    ENGINE_BUFFER_FULL,
    ENGINE_DISPLAY, // these four use fields that sub sprites lie over
    ENGINE_MOVE,
    ENGINE_FALL,
    ENGINE_ANIMATE,
    ENGINE_PLACES
} EnginePlace;

// A program's `details`. In its "rom" image, the words of our own code and data have no origin.
typedef struct {
    bool has_source, has_engine;
    uint32_t mappings_version;
    Origin engine_origin;           // the line that includes the engine
    uint32_t places[ENGINE_PLACES]; // 24-bit addresses; 0 for one that the sketch has replaced
} MdDetails;
