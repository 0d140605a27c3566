// Small VU sketches from strings.
#pragma once

#include "support/unit.h"

// After one frame, which must give no warning. The caller frees it.
mc_machine *run_source(const char *name, const char *source);
// What the build says, and then what two frames say.
const char *diagnostics_of(const char *name, const char *source);
// Fails the test if the build says anything. The result is terminated.
Str export_of(mc_program *program, const char *extension);
uint32_t data_word(mc_machine *machine, uint32_t quadword, uint32_t field);
// `count` copies of `text`.
const char *repeated(const char *text, uint32_t count);
