// What can be fuzzed. Every target takes any bytes, and goes through microcade.h alone.
#pragma once

#include "base/text.h"

typedef struct FuzzTarget FuzzTarget;

struct FuzzTarget {
    const char *name;
    void (*run)(const FuzzTarget *target, Str input);
    const char *console;
    // For a language: the sketch's file. For a chip: its port, its vector suite and the longest
    // run.
    const char *file, *port, *suite;
    uint32_t longest_run;
};

// Ends with a nullptr name.
extern const FuzzTarget fuzz_targets[];

// A chip's input is a script of steps, each with this header and then `length` bytes.
typedef enum { STEP_FEED, STEP_RUN, STEP_LOAD, STEP_SET, STEP_KINDS } StepKind;

typedef struct {
    uint16_t kind, length;
    uint32_t index;  // of the memory or register
    uint32_t number; // the address, or the count of a run
} Step;

typedef LIST(Str) Seeds;

// Inputs to start from: the project's own sources, and cases of the vector suites if they are
// there.
Seeds fuzz_seeds(Arena *arena, const FuzzTarget *target);
