// Small RSP sketches for tests.
#pragma once

#include "support/unit.h"

// A source in the dialect of armips, with microcade.inc. Its data is line 1, and its code starts in
// line 2 and is followed by a break.
const char *rsp_source(const char *data, const char *code);
// What building the source as main.rsp reports, and then running it for a frame.
const char *rsp_diagnostics(const char *source);
// A machine that has run the source for a frame, with nothing to report.
mc_machine *rsp_run_source(const char *source);
// The export whose name ends so, as hexadecimal words with a space after each.
const char *rsp_export(const char *source, const char *ending);
