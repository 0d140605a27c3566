// Tells the probe about shapes and fragments, by looking at the batch between its stages.
#pragma once

#include "ps2/gs/raster.h"

// Comes before a vertex joins the queue.
void trace_vertex(Gs *gs);
// A shape is reported just before its first stamps are drawn, or at its end if it has none.
void trace_begin_shape(Gs *gs, uint32_t type);
void trace_end_shape(Gs *gs, Outcome outcome);

// Null if the batch has no pixel that the probe wants. The rest do nothing when given nullptr.
Trace *trace_batch(Gs *gs);
void trace_colours(Trace *trace, const char *stage, const Pixels *colours);
void trace_texels(Trace *trace);
void trace_depth(Trace *trace);
void trace_memory(Trace *trace);
// Blames `test` for the pixels that have dropped out since the last test.
void trace_test(Trace *trace, const char *test);
void trace_report(Trace *trace);
