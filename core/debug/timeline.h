// A machine's past: every change of the pad, and snapshots that are dense near the present and
// sparse far from it. Any frame is reached by running on from the snapshot before it.
#pragma once

#include "machine/machine.h"

enum { KEYFRAME_LIMIT = 160 };

typedef struct {
    uint32_t frame;
    mc_snapshot *snapshot;
    size_t bytes; // that it does not share with the one before
} Keyframe;

typedef struct {
    uint32_t frame, buttons;
} Press;

typedef struct {
    Machine *machine;
    Arena *arena;
    LIST(Press) presses;
    Keyframe keyframes[KEYFRAME_LIMIT + 1];
    uint32_t keyframe_count;
} Timeline;

// The machine must be before its first frame. False if memory runs out.
bool timeline_start(Timeline *timeline, Machine *machine, Arena *arena);
void timeline_free(Timeline *timeline);

// Says what is held in the frame that comes next. If that is news, what came after is forgotten.
void timeline_press(Timeline *timeline, uint32_t buttons);
// Runs one frame with the buttons that were held in it.
bool timeline_advance(Timeline *timeline);
// Keeps a snapshot of the present, until nearer ones need its room.
void timeline_keep(Timeline *timeline);
// Goes as near to `frame` as a snapshot leads without passing it, unless the machine is nearer.
void timeline_skip_to(Timeline *timeline, uint32_t frame);
// Goes to `frame`, or as far as the sketch comes.
void timeline_go_to(Timeline *timeline, uint32_t frame);
