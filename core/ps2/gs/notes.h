// Hardware notes: mistakes that a real GS punishes in silence.
#pragma once

#include "ps2/gs/raster.h"

// Who wrote the quadword that is being taken, or else who sent it.
Origin notes_culprit(const Gs *gs);

void notes_unknown_register(Gs *gs, uint32_t address);
void notes_prim_written(Gs *gs);
void notes_mode(Gs *gs);
void notes_shape(Gs *gs, Outcome outcome);
void notes_transfer(Gs *gs, const Buffer *destination, Box box);
void notes_pixels_without_transfer(Gs *gs);
void notes_textures_flushed(Gs *gs);
