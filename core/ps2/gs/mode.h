// What the registers say about drawing, worked out once after each change.
#pragma once

#include "ps2/gs/texture_cache.h"

typedef enum { DEPTH_NEVER, DEPTH_ALWAYS, DEPTH_GEQUAL, DEPTH_GREATER } DepthTest;
typedef enum { FAIL_KEEP, FAIL_FRAME_ONLY, FAIL_DEPTH_ONLY, FAIL_RGB_ONLY } AlphaFail;
typedef enum { TFX_MODULATE, TFX_DECAL, TFX_HIGHLIGHT, TFX_HIGHLIGHT2 } TextureFunction;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_REGION_CLAMP, WRAP_REGION_REPEAT } Wrap;
typedef enum { BLEND_SOURCE, BLEND_DESTINATION, BLEND_FIXED } BlendInput;
typedef enum { MIPMAP_NONE, MIPMAP_NEAREST, MIPMAP_LINEAR } Mipmap;

// Pixels, with the right and bottom edges outside.
typedef struct {
    int32_t left, top, right, bottom;
} Box;

// An axis that does not repeat keeps to the texels from `low` to `high`.
typedef struct {
    bool repeats;
    int32_t low, high;
} Limits;

typedef struct {
    TextureKey key;
    Limits u, v;
} Level;

typedef struct {
    TextureFunction function;
    bool has_alpha, uses_uv, perspective;
    bool upright;        // U depends on X alone and V on Y alone, as in a sprite
    float width, height; // in sixteenths of a texel
    bool enlarges_smoothly, shrinks_smoothly;
    // Whether it matters if a pixel enlarges or shrinks the texture, and by how much.
    bool uses_lod;
    Mipmap mipmap;
    float lod_scale, lod_bias; // in sixteenths of a level
    uint32_t last_level;
    Level levels[LEVEL_LIMIT];
    uint32_t palette[PALETTE_LIMIT];
} TextureMode;

// (A - B) * C + D, with the colours given as so many times the source and the destination.
typedef struct {
    int16_t difference_source, difference_destination, added_source, added_destination;
    BlendInput factor;
} Equation;

typedef struct {
    bool on, per_pixel, clamps, dithers;
    Equation equation;
    int16_t fixed_factor;
    uint32_t set_bits;                 // FBA
    uint32_t written, written_on_fail; // bits of a 32-bit colour
    i16x8 dither[2];                   // for even and odd rows of stamps
} BlendMode;

typedef struct {
    // Alpha passes if it lies from `low` to `high`, or with `inverted` if it does not.
    bool alpha, inverted;
    int16_t low, high;
    AlphaFail on_fail;
    bool destination, destination_bit;
    DepthTest depth;
    bool writes_depth, uses_depth;
} TestMode;

typedef struct {
    bool ready;
    uint32_t context;
    int32_t offset_x, offset_y;
    Box scissor;
    i16x8 rows; // the pixels of a stamp that SCANMSK lets through
    bool gouraud, textured, fogged, smooth, lines, sloped;
    // A shape may read what the one before wrote, so no two can share a batch.
    bool one_at_a_time;
    uint32_t fog_colour, stamp_work;
    const Surface *frame, *depth;
    TestMode test;
    BlendMode blend;
    TextureMode texture;
} Mode;
