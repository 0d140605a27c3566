#include "debug/timeline.h"

enum { KEYFRAME_INTERVAL = 8, DENSE_FRAMES = 3600, KEYFRAME_BYTE_LIMIT = 96 << 20 };

// How many keyframes are at or before `frame`.
static uint32_t keyframes_up_to(const Timeline *timeline, uint32_t frame) {
    uint32_t count = timeline->keyframe_count;
    while (count && timeline->keyframes[count - 1].frame > frame) count--;
    return count;
}

static void measure(Timeline *timeline, uint32_t index) {
    if (!index || index >= timeline->keyframe_count) return;
    Keyframe *keyframe = &timeline->keyframes[index];
    keyframe->bytes =
        snapshot_own_bytes(timeline->machine, keyframe->snapshot, keyframe[-1].snapshot);
}

static void drop(Timeline *timeline, uint32_t index) {
    Keyframe *keyframe = &timeline->keyframes[index];
    mc_snapshot_free(keyframe->snapshot);
    memmove(keyframe, keyframe + 1, (--timeline->keyframe_count - index) * sizeof *keyframe);
    measure(timeline, index);
}

// The gap that losing a keyframe would leave, against what will do so near to the present.
static double worth(const Timeline *timeline, uint32_t index) {
    const Keyframe *keyframe = &timeline->keyframes[index];
    const bool is_last = index + 1 == timeline->keyframe_count;
    const double start = keyframe[-1].frame, end = keyframe[is_last ? 0 : 1].frame;
    const double now = timeline->machine->state.frame;
    const double distance = MAX(MAX(start - now, now - end), 0);
    const double tolerance = distance < DENSE_FRAMES ? __builtin_sqrt(distance) : distance;
    return (end - start) / (tolerance + 0.01);
}

static bool is_crowded(const Timeline *timeline) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < timeline->keyframe_count; i++) bytes += timeline->keyframes[i].bytes;
    return timeline->keyframe_count > KEYFRAME_LIMIT || bytes > KEYFRAME_BYTE_LIMIT;
}

static void thin_out(Timeline *timeline) {
    while (is_crowded(timeline)) {
        uint32_t least = 1;
        for (uint32_t i = 2; i < timeline->keyframe_count; i++)
            if (worth(timeline, i) < worth(timeline, least)) least = i;
        drop(timeline, least);
    }
}

void timeline_keep(Timeline *timeline) {
    Machine *machine = timeline->machine;
    const uint32_t frame = machine->state.frame, index = keyframes_up_to(timeline, frame);
    Keyframe *place = &timeline->keyframes[index];
    if (machine->state.failed || (index && place[-1].frame == frame)) return;
    mc_snapshot *snapshot = mc_snapshot_take(machine);
    if (!snapshot) return;
    memmove(place + 1, place, (timeline->keyframe_count++ - index) * sizeof *place);
    *place = (Keyframe){frame, snapshot};
    measure(timeline, index);
    measure(timeline, index + 1);
    thin_out(timeline);
}

bool timeline_start(Timeline *timeline, Machine *machine, Arena *arena) {
    *timeline = (Timeline){machine, arena};
    timeline_keep(timeline);
    return timeline->keyframe_count == 1;
}

void timeline_free(Timeline *timeline) {
    while (timeline->keyframe_count) drop(timeline, timeline->keyframe_count - 1);
}

static uint32_t buttons_at(const Timeline *timeline, uint32_t frame) {
    uint32_t count = timeline->presses.count;
    while (count && timeline->presses.items[count - 1].frame > frame) count--;
    return count ? timeline->presses.items[count - 1].buttons : 0;
}

void timeline_press(Timeline *timeline, uint32_t buttons) {
    const uint32_t frame = timeline->machine->state.frame;
    if (buttons == buttons_at(timeline, frame)) return;
    while (timeline->presses.count &&
           timeline->presses.items[timeline->presses.count - 1].frame >= frame)
        timeline->presses.count--;
    while (timeline->keyframes[timeline->keyframe_count - 1].frame > frame)
        drop(timeline, timeline->keyframe_count - 1);
    LIST_PUSH(timeline->arena, timeline->presses, (Press){frame, buttons});
}

bool timeline_advance(Timeline *timeline) {
    Machine *machine = timeline->machine;
    machine->state.pad = buttons_at(timeline, machine->state.frame);
    if (!mc_machine_run_frame(machine)) return false;
    if (machine->state.frame % KEYFRAME_INTERVAL == 0) timeline_keep(timeline);
    return true;
}

// The error belongs to a frame that now lies ahead. Running that again brings it back.
static void forget_errors(Diagnostics *diagnostics) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity != SEVERITY_ERROR)
            diagnostics->list.items[kept++] = diagnostics->list.items[i];
    diagnostics->list.count = kept;
    diagnostics->error_count = 0;
}

void timeline_skip_to(Timeline *timeline, uint32_t frame) {
    Machine *machine = timeline->machine;
    const Keyframe *nearest = &timeline->keyframes[keyframes_up_to(timeline, frame) - 1];
    const uint32_t now = machine->state.frame;
    if (now + machine->state.failed <= frame && now >= nearest->frame) return;
    mc_snapshot_restore(machine, nearest->snapshot);
    forget_errors(&machine->diagnostics);
}

void timeline_go_to(Timeline *timeline, uint32_t frame) {
    timeline_skip_to(timeline, frame);
    while (timeline->machine->state.frame < frame && timeline_advance(timeline)) continue;
}
