// The RDP's commands and their fields. The chip, the inspectors and the editor's help read these.
#pragma once

#include "base/bits.h"

// clang-format off
#define RDP_COMMANDS(X) /* name, opcode, the manual's name, description */ \
    X(NO_OP,             0x00, "No Op",                  "Does nothing.") \
    X(TRIANGLE,          0x08, "Triangle",               "Draws between three edges. Opcode bits 2, 1 and 0 add shade, texture and depth.") \
    X(TEXTURE_RECTANGLE, 0x24, "Texture Rectangle",      "Draws a rectangle with S across it and T down it.") \
    X(FLIPPED_RECTANGLE, 0x25, "Texture Rectangle Flip", "Draws a rectangle with T across it and S down it.") \
    X(SYNC_LOAD,         0x26, "Sync Load",              "Waits until no primitive reads TMEM.") \
    X(SYNC_PIPE,         0x27, "Sync Pipe",              "Waits until no primitive uses the modes and colours.") \
    X(SYNC_TILE,         0x28, "Sync Tile",              "Waits until no primitive uses a tile.") \
    X(SYNC_FULL,         0x29, "Sync Full",              "Waits until every pixel is in memory, and interrupts the CPU.") \
    X(SET_KEY_GB,        0x2a, "Set Key GB",             "The green and blue of the chroma key.") \
    X(SET_KEY_R,         0x2b, "Set Key R",              "The red of the chroma key.") \
    X(SET_CONVERT,       0x2c, "Set Convert",            "The factors that turn YUV into RGB.") \
    X(SET_SCISSOR,       0x2d, "Set Scissor",            "The box outside which nothing is drawn.") \
    X(SET_PRIM_DEPTH,    0x2e, "Set Prim Depth",         "One depth for whole primitives.") \
    X(SET_OTHER_MODES,   0x2f, "Set Other Modes",        "The cycle type, and how texels, depth and blending work.") \
    X(LOAD_TLUT,         0x30, "Load TLUT",              "Copies palette entries to TMEM, each four times.") \
    X(SET_TILE_SIZE,     0x32, "Set Tile Size",          "The texture coordinates of a tile's corners.") \
    X(LOAD_BLOCK,        0x33, "Load Block",             "Copies one run of the texture image to TMEM.") \
    X(LOAD_TILE,         0x34, "Load Tile",              "Copies a rectangle of the texture image to TMEM.") \
    X(SET_TILE,          0x35, "Set Tile",               "A tile's format, place in TMEM and wrapping.") \
    X(FILL_RECTANGLE,    0x36, "Fill Rectangle",         "Draws a rectangle with no texture.") \
    X(SET_FILL_COLOR,    0x37, "Set Fill Color",         "The 32 bits that fill mode writes.") \
    X(SET_FOG_COLOR,     0x38, "Set Fog Color",          "A colour for the blender.") \
    X(SET_BLEND_COLOR,   0x39, "Set Blend Color",        "A colour for the blender. Its alpha is the threshold of alpha compare.") \
    X(SET_PRIM_COLOR,    0x3a, "Set Prim Color",         "A colour for the combiner.") \
    X(SET_ENV_COLOR,     0x3b, "Set Env Color",          "A second colour for the combiner.") \
    X(SET_COMBINE,       0x3c, "Set Combine",            "The inputs of (A - B) * C + D.") \
    X(SET_TEXTURE_IMAGE, 0x3d, "Set Texture Image",      "Where loads read from.") \
    X(SET_DEPTH_IMAGE,   0x3e, "Set Depth Image",        "Where depths are kept.") \
    X(SET_COLOR_IMAGE,   0x3f, "Set Color Image",        "Where pixels are drawn.")

// A layout is named after the first command that has it: see rdp_layout.
#define RDP_FIELDS(X) /* layout, name, lowest bit, width, description */ \
    X(TRIANGLE, TRI_LEFT_MAJOR, 55, 1, "The long edge is on the left.") \
    X(TRIANGLE, TRI_MAX_LEVEL, 51, 3, "The number of mipmap levels, less one.") \
    X(TRIANGLE, TRI_TILE, 48, 3, "The first tile.") \
    X(TRIANGLE, TRI_YL, 32, 14, "The bottom, s11.2.") \
    X(TRIANGLE, TRI_YM, 16, 14, "Where the short edges meet, s11.2.") \
    X(TRIANGLE, TRI_YH, 0, 14, "The top, s11.2.") \
    X(TEXTURE_RECTANGLE, RECT_X1, 44, 12, "The right, u10.2.") \
    X(TEXTURE_RECTANGLE, RECT_Y1, 32, 12, "The bottom, u10.2.") \
    X(TEXTURE_RECTANGLE, RECT_TILE, 24, 3, "The tile.") \
    X(TEXTURE_RECTANGLE, RECT_X0, 12, 12, "The left, u10.2.") \
    X(TEXTURE_RECTANGLE, RECT_Y0, 0, 12, "The top, u10.2.") \
    X(SET_KEY_GB, KEY_WIDTH_G, 44, 12, "How far green may stray.") \
    X(SET_KEY_GB, KEY_WIDTH_B, 32, 12, "How far blue may stray.") \
    X(SET_KEY_GB, KEY_CENTER_G, 24, 8, "The green that is keyed.") \
    X(SET_KEY_GB, KEY_SCALE_G, 16, 8, "The sharpness for green.") \
    X(SET_KEY_GB, KEY_CENTER_B, 8, 8, "The blue that is keyed.") \
    X(SET_KEY_GB, KEY_SCALE_B, 0, 8, "The sharpness for blue.") \
    X(SET_KEY_R, KEY_WIDTH_R, 16, 12, "How far red may stray.") \
    X(SET_KEY_R, KEY_CENTER_R, 8, 8, "The red that is keyed.") \
    X(SET_KEY_R, KEY_SCALE_R, 0, 8, "The sharpness for red.") \
    X(SET_CONVERT, CONVERT_K0, 45, 9, "V's share of red.") \
    X(SET_CONVERT, CONVERT_K1, 36, 9, "U's share of green.") \
    X(SET_CONVERT, CONVERT_K2, 27, 9, "V's share of green.") \
    X(SET_CONVERT, CONVERT_K3, 18, 9, "U's share of blue.") \
    X(SET_CONVERT, CONVERT_K4, 9, 9, "An input for the combiner's B.") \
    X(SET_CONVERT, CONVERT_K5, 0, 9, "An input for the combiner's C.") \
    X(SET_SCISSOR, SCISSOR_X0, 44, 12, "The left, u10.2.") \
    X(SET_SCISSOR, SCISSOR_Y0, 32, 12, "The top, u10.2.") \
    X(SET_SCISSOR, SCISSOR_FIELD, 25, 1, "Draw every other line.") \
    X(SET_SCISSOR, SCISSOR_KEEP_ODD, 24, 1, "Those lines are the odd ones.") \
    X(SET_SCISSOR, SCISSOR_X1, 12, 12, "The right, u10.2.") \
    X(SET_SCISSOR, SCISSOR_Y1, 0, 12, "The bottom, u10.2.") \
    X(SET_PRIM_DEPTH, PRIM_Z, 16, 15, "The depth.") \
    X(SET_PRIM_DEPTH, PRIM_DZ, 0, 16, "Its slope, a power of two.") \
    X(SET_OTHER_MODES, MODE_ATOMIC, 55, 1, "Finish each primitive before the next.") \
    X(SET_OTHER_MODES, MODE_CYCLE_TYPE, 52, 2, "One cycle, two cycles, copy or fill.") \
    X(SET_OTHER_MODES, MODE_PERSPECTIVE, 51, 1, "Divide S and T by W.") \
    X(SET_OTHER_MODES, MODE_DETAIL, 50, 1, "The first tile is a detail texture.") \
    X(SET_OTHER_MODES, MODE_SHARPEN, 49, 1, "Extrapolate a magnified texture.") \
    X(SET_OTHER_MODES, MODE_LOD, 48, 1, "Choose tiles by level of detail.") \
    X(SET_OTHER_MODES, MODE_TLUT, 47, 1, "Texels index the palette.") \
    X(SET_OTHER_MODES, MODE_TLUT_IA, 46, 1, "Palette entries are IA16, not RGBA16.") \
    X(SET_OTHER_MODES, MODE_SAMPLE_2X2, 45, 1, "Filter between texels.") \
    X(SET_OTHER_MODES, MODE_MID_TEXEL, 44, 1, "Average four texels at their centre.") \
    X(SET_OTHER_MODES, MODE_FILTER_0, 43, 1, "Texel 0 is filtered, not converted from YUV.") \
    X(SET_OTHER_MODES, MODE_FILTER_1, 42, 1, "Texel 1 is filtered, not converted from YUV.") \
    X(SET_OTHER_MODES, MODE_CONVERT_ONE, 41, 1, "Texel 1 is texel 0, converted.") \
    X(SET_OTHER_MODES, MODE_KEY, 40, 1, "Chroma key.") \
    X(SET_OTHER_MODES, MODE_COLOR_DITHER, 38, 2, "Square, Bayer, noise or off.") \
    X(SET_OTHER_MODES, MODE_ALPHA_DITHER, 36, 2, "Pattern, inverse, noise or off.") \
    X(SET_OTHER_MODES, MODE_P_0, 30, 2, "The blender's first colour, in its first cycle.") \
    X(SET_OTHER_MODES, MODE_P_1, 28, 2, "The same in its second cycle.") \
    X(SET_OTHER_MODES, MODE_A_0, 26, 2, "That colour's weight, in the first cycle.") \
    X(SET_OTHER_MODES, MODE_A_1, 24, 2, "The same in the second cycle.") \
    X(SET_OTHER_MODES, MODE_M_0, 22, 2, "The blender's other colour, in its first cycle.") \
    X(SET_OTHER_MODES, MODE_M_1, 20, 2, "The same in its second cycle.") \
    X(SET_OTHER_MODES, MODE_B_0, 18, 2, "That colour's weight, in the first cycle.") \
    X(SET_OTHER_MODES, MODE_B_1, 16, 2, "The same in the second cycle.") \
    X(SET_OTHER_MODES, MODE_FORCE_BLEND, 14, 1, "Blend every pixel, not only edges.") \
    X(SET_OTHER_MODES, MODE_ALPHA_FROM_COVERAGE, 13, 1, "Coverage stands in for alpha.") \
    X(SET_OTHER_MODES, MODE_COVERAGE_TIMES_ALPHA, 12, 1, "Alpha thins coverage.") \
    X(SET_OTHER_MODES, MODE_Z_MODE, 10, 2, "Opaque, interpenetrating, transparent or decal.") \
    X(SET_OTHER_MODES, MODE_COVERAGE_STORE, 8, 2, "Clamp, wrap, full or save.") \
    X(SET_OTHER_MODES, MODE_COLOR_ON_COVERAGE, 7, 1, "Change the colour only when coverage overflows.") \
    X(SET_OTHER_MODES, MODE_IMAGE_READ, 6, 1, "Read the colour image.") \
    X(SET_OTHER_MODES, MODE_Z_UPDATE, 5, 1, "Write depths.") \
    X(SET_OTHER_MODES, MODE_Z_COMPARE, 4, 1, "Test depths.") \
    X(SET_OTHER_MODES, MODE_ANTIALIAS, 3, 1, "Draw and blend partly covered pixels.") \
    X(SET_OTHER_MODES, MODE_Z_FROM_PRIM, 2, 1, "Take the depth from Set Prim Depth.") \
    X(SET_OTHER_MODES, MODE_RANDOM_THRESHOLD, 1, 1, "Alpha compare tests against noise.") \
    X(SET_OTHER_MODES, MODE_ALPHA_COMPARE, 0, 1, "Drop pixels whose alpha is below the threshold.") \
    X(LOAD_TLUT, AREA_SL, 44, 12, "The first S.") \
    X(LOAD_TLUT, AREA_TL, 32, 12, "The first T.") \
    X(LOAD_TLUT, AREA_TILE, 24, 3, "The tile.") \
    X(LOAD_TLUT, AREA_SH, 12, 12, "The last S.") \
    X(LOAD_TLUT, AREA_TH, 0, 12, "The last T; for Load Block, rows for each word, u1.11.") \
    X(SET_TILE, TILE_FORMAT, 53, 3, "RGBA, YUV, CI, IA or I.") \
    X(SET_TILE, TILE_SIZE, 51, 2, "4, 8, 16 or 32 bits.") \
    X(SET_TILE, TILE_LINE, 41, 9, "Words from one row to the next.") \
    X(SET_TILE, TILE_TMEM, 32, 9, "The first word.") \
    X(SET_TILE, TILE_NUMBER, 24, 3, "The tile that is set.") \
    X(SET_TILE, TILE_PALETTE, 20, 4, "The palette of 4-bit texels.") \
    X(SET_TILE, TILE_CLAMP_T, 19, 1, "T stops at the edges.") \
    X(SET_TILE, TILE_MIRROR_T, 18, 1, "Every other repeat in T is mirrored.") \
    X(SET_TILE, TILE_MASK_T, 14, 4, "T repeats after this many bits.") \
    X(SET_TILE, TILE_SHIFT_T, 10, 4, "T is shifted right; from 11 on, left.") \
    X(SET_TILE, TILE_CLAMP_S, 9, 1, "S stops at the edges.") \
    X(SET_TILE, TILE_MIRROR_S, 8, 1, "Every other repeat in S is mirrored.") \
    X(SET_TILE, TILE_MASK_S, 4, 4, "S repeats after this many bits.") \
    X(SET_TILE, TILE_SHIFT_S, 0, 4, "S is shifted right; from 11 on, left.") \
    X(SET_FILL_COLOR, FILL_COLOR, 0, 32, "One 32-bit pixel, or two 16-bit ones.") \
    X(SET_FOG_COLOR, COLOR_MIN_LEVEL, 40, 5, "Primitive colour only: the least level of detail.") \
    X(SET_FOG_COLOR, COLOR_LOD_FRACTION, 32, 8, "Primitive colour only: an input for the combiner's C.") \
    X(SET_FOG_COLOR, COLOR_R, 24, 8, "Red.") \
    X(SET_FOG_COLOR, COLOR_G, 16, 8, "Green.") \
    X(SET_FOG_COLOR, COLOR_B, 8, 8, "Blue.") \
    X(SET_FOG_COLOR, COLOR_A, 0, 8, "Alpha.") \
    X(SET_COMBINE, COLOR_A_0, 52, 4, "Colour A, first cycle.") \
    X(SET_COMBINE, COLOR_B_0, 28, 4, "Colour B, first cycle.") \
    X(SET_COMBINE, COLOR_C_0, 47, 5, "Colour C, first cycle.") \
    X(SET_COMBINE, COLOR_D_0, 15, 3, "Colour D, first cycle.") \
    X(SET_COMBINE, ALPHA_A_0, 44, 3, "Alpha A, first cycle.") \
    X(SET_COMBINE, ALPHA_B_0, 12, 3, "Alpha B, first cycle.") \
    X(SET_COMBINE, ALPHA_C_0, 41, 3, "Alpha C, first cycle.") \
    X(SET_COMBINE, ALPHA_D_0, 9, 3, "Alpha D, first cycle.") \
    X(SET_COMBINE, COLOR_A_1, 37, 4, "Colour A, second or only cycle.") \
    X(SET_COMBINE, COLOR_B_1, 24, 4, "Colour B, second or only cycle.") \
    X(SET_COMBINE, COLOR_C_1, 32, 5, "Colour C, second or only cycle.") \
    X(SET_COMBINE, COLOR_D_1, 6, 3, "Colour D, second or only cycle.") \
    X(SET_COMBINE, ALPHA_A_1, 21, 3, "Alpha A, second or only cycle.") \
    X(SET_COMBINE, ALPHA_B_1, 3, 3, "Alpha B, second or only cycle.") \
    X(SET_COMBINE, ALPHA_C_1, 18, 3, "Alpha C, second or only cycle.") \
    X(SET_COMBINE, ALPHA_D_1, 0, 3, "Alpha D, second or only cycle.") \
    X(SET_TEXTURE_IMAGE, IMAGE_FORMAT, 53, 3, "RGBA, YUV, CI, IA or I.") \
    X(SET_TEXTURE_IMAGE, IMAGE_SIZE, 51, 2, "4, 8, 16 or 32 bits.") \
    X(SET_TEXTURE_IMAGE, IMAGE_WIDTH, 32, 10, "The width, less one.") \
    X(SET_TEXTURE_IMAGE, IMAGE_ADDRESS, 0, 24, "The address in RDRAM.")
// clang-format on

#define X(name, opcode, ...) RDP_##name = opcode,
typedef enum { RDP_COMMANDS(X) RDP_OPCODES } RdpOpcode;
#undef X

#define X(layout, name, low, width, description) name = (width) << 8 | (low),
typedef enum { RDP_FIELDS(X) } RdpField;
#undef X

enum { TRIANGLE_DEPTH = 1, TRIANGLE_TEXTURE = 2, TRIANGLE_SHADE = 4, RDP_LONGEST_COMMAND = 22 };
enum { CYCLE_ONE, CYCLE_TWO, CYCLE_COPY, CYCLE_FILL };
enum { FORMAT_RGBA, FORMAT_YUV, FORMAT_CI, FORMAT_IA, FORMAT_I };
enum { SIZE_4, SIZE_8, SIZE_16, SIZE_32 };
enum { Z_OPAQUE, Z_INTERPENETRATING, Z_TRANSPARENT, Z_DECAL };

typedef struct {
    const char *name, *description;
} RdpCommandInfo;

typedef struct {
    RdpOpcode layout;
    RdpField field;
    const char *name, *description;
} RdpFieldInfo;

// The name is nullptr for an opcode that is no command.
RdpCommandInfo rdp_command_info(uint32_t opcode);
// Null past the last.
const RdpFieldInfo *rdp_field_info(uint32_t index);
// The command whose fields this one shares.
RdpOpcode rdp_layout(uint32_t opcode);

ALWAYS_INLINE uint32_t rdp_field(uint64_t word, RdpField field) {
    return bit_field(word, field & 0xff, field >> 8);
}

// `value`, cut to the field and put in its place.
ALWAYS_INLINE uint64_t rdp_put(RdpField field, uint32_t value) {
    return (uint64_t)bit_field(value, 0, field >> 8) << (field & 0xff);
}

static inline uint64_t rdp_word(uint32_t opcode) {
    return (uint64_t)(0xc0 | opcode) << 56;
}

static inline uint32_t rdp_opcode(uint64_t word) {
    return bit_field(word, 56, 6);
}

static inline bool rdp_is_triangle(uint32_t opcode) {
    return (opcode & ~7U) == RDP_TRIANGLE;
}

static inline bool rdp_is_textured_rectangle(uint32_t opcode) {
    return opcode == RDP_TEXTURE_RECTANGLE || opcode == RDP_FLIPPED_RECTANGLE;
}

static inline uint32_t rdp_command_words(uint32_t opcode) {
    if (!rdp_is_triangle(opcode)) return rdp_is_textured_rectangle(opcode) ? 2 : 1;
    return 4 + (opcode & TRIANGLE_SHADE ? 8 : 0) + (opcode & TRIANGLE_TEXTURE ? 8 : 0) +
           (opcode & TRIANGLE_DEPTH ? 2 : 0);
}
