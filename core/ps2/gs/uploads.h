// Who uploaded each pixel of GS memory, in a machine that keeps origins.
//
// Drawing would be slow if it kept origins too. So a copy is kept of what was uploaded, and a pixel
// that no longer equals its copy has been drawn over.
#pragma once

#include "ps2/gs/chip.h"

// The origins are ORIGIN_NONE for a pixel that no upload has left.
typedef struct {
    uint32_t address; // in bytes
    // Who wrote the pixel before it was sent, who said where it goes, and who sent it.
    Origin writer, director, issuer;
} Uploaded;

// Sets `gs->uploads`.
void uploads_attach(Gs *gs);
// Follows the write of a pixel.
void uploads_add(Gs *gs, const Buffer *buffer, uint32_t x, uint32_t y, Uploaded source);
Uploaded uploads_find(const Gs *gs, const Buffer *buffer, uint32_t x, uint32_t y);
// Who said that the last upload into a block goes there, or ORIGIN_NONE.
Origin uploads_director(const Gs *gs, uint32_t block);

// `place` is an entry's first halfword in the palette buffer.
void uploads_add_entry(Gs *gs, uint32_t place, Uploaded source);
Uploaded uploads_find_entry(const Gs *gs, uint32_t place);
