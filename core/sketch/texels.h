// A picture's pixels as the texels and palette of an N64 or a PS2.
#pragma once

#include "base/text.h"
#include "microcade.h"

// As the RDP numbers them.
typedef enum { TEXELS_RGBA, TEXELS_CI = 2, TEXELS_IA, TEXELS_I } TexelKind;

typedef struct {
    const char *name;
    TexelKind kind;
    uint32_t bits;
    int32_t psm; // the GS's number for it, or -1 if it has none
} TexelFormat;

// Largest first. Ends with a nullptr name.
extern const TexelFormat texel_formats[];

typedef struct {
    uint32_t width, height; // the width is padded with transparent texels
    uint8_t *bytes;         // in the console's order
    uint32_t size;
    // How many colours the picture has, in a palette's format.
    uint32_t colour_count;
    uint32_t palette[256];
} Texels;

// The RDP takes rows of whole 64-bit words.
uint32_t padded_width(const TexelFormat *format, uint32_t width, bool for_gs);
// Counts colours up to `COLOUR_COUNT_LIMIT`.
enum { COLOUR_COUNT_LIMIT = 1000 };
void make_texels(Arena *arena, mc_picture picture, const TexelFormat *format, bool for_gs,
                 Texels *texels);
