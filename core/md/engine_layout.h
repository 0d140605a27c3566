// The layout of the object engine's slots and queues, as core/sdk/md/engine has it.
#pragma once

enum {
    SLOT_COUNT = 128,
    SLOT_BYTES = 0x40,
    SLOT_ID = 0,
    SLOT_RENDER = 1,
    SLOT_MAPPINGS = 4,
    SLOT_X = 8,
    SLOT_MAIN_FRAME = 0xb,
    SLOT_Y = 0xc,
    SLOT_CHILD_COUNT = 0xf,
    SLOT_CHILDREN = 0x10,
    SLOT_FRAME = 0x1a,
    SLOT_ROUTINE = 0x24,

    CHILD_BYTES = 6,
    CHILD_FRAME = 5,
    CHILD_LIMIT = 8,

    RENDER_ONE_PIECE = 0x20,
    RENDER_SUB_SPRITES = 0x40,
    RENDER_SEEN = 0x80,

    QUEUE_COUNT = 8,
    QUEUE_BYTES = 0x80,
};
