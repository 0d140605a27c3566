// Runs N64 sketches that are written in a test.
#pragma once

#include "machine/machine.h"
#include "support/unit.h"

// The line that `body` is on.
#define BODY_LINE "main.c:3:"

// A sketch with `declarations` on line 2, and `body` in `Gfx *draw(Gfx *g)` on line 3. They may use
// what rig.c declares: a red 16 by 16 SPRITE at (10, 20), and a blue TRIANGLE as tall as the
// screen.
mc_program *build_n64_sketch(const char *declarations, const char *body);
mc_machine *start_n64(const char *declarations, const char *body);
// What one frame of it reports.
const char *n64_diagnostics(const char *declarations, const char *body);

// A probe that keeps the primitives and fragments that it hears of.
typedef struct {
    Probe probe;
    LIST(PrimitiveEvent) primitives;
    LIST(FragmentEvent) fragments;
} Recorder;

void start_recording(Recorder *recorder, mc_machine *machine, int32_t x, int32_t y);
