// The GS's registers and the GIF's tag, field by field. The chips, the inspectors, editor help and
// the VU assembler's names all come from these lists.
//
//     GS_TEX0_1                       a register's address
//     GS_GET(value, TEX0, TBP0)       a field of a value
//     GS_PUT(TEX0, TBP0, 0x2300)      a value with that field
#pragma once

#include "base/bits.h"

// clang-format off
// A register of each context has two rows, which share a layout.
#define GS_REGISTERS(X) /* name, address, layout, description */ \
    X(PRIM,       0x00, PRIM,       "Chooses the shape and how it is drawn, and empties the vertex queue") \
    X(RGBAQ,      0x01, RGBAQ,      "The next vertex's colour, and its Q for perspective") \
    X(ST,         0x02, ST,         "The next vertex's texture coordinates, as floats that Q divides") \
    X(UV,         0x03, UV,         "The next vertex's texture coordinates, in texels") \
    X(XYZF2,      0x04, XYZF,       "Queues a vertex with fog, and draws if that completes a shape") \
    X(XYZ2,       0x05, XYZ,        "Queues a vertex, and draws if that completes a shape") \
    X(TEX0_1,     0x06, TEX0,       "Context 1's texture and palette") \
    X(TEX0_2,     0x07, TEX0,       "Context 2's texture and palette") \
    X(CLAMP_1,    0x08, CLAMP,      "What context 1 reads beyond a texture's edge") \
    X(CLAMP_2,    0x09, CLAMP,      "What context 2 reads beyond a texture's edge") \
    X(FOG,        0x0a, FOG,        "The next vertex's fog") \
    X(XYZF3,      0x0c, XYZF,       "Queues a vertex with fog, and draws nothing") \
    X(XYZ3,       0x0d, XYZ,        "Queues a vertex, and draws nothing") \
    X(TEX1_1,     0x14, TEX1,       "Context 1's texture filters and choice of mipmap") \
    X(TEX1_2,     0x15, TEX1,       "Context 2's texture filters and choice of mipmap") \
    X(TEX2_1,     0x16, TEX2,       "Changes only the format and palette of TEX0_1") \
    X(TEX2_2,     0x17, TEX2,       "Changes only the format and palette of TEX0_2") \
    X(XYOFFSET_1, 0x18, XYOFFSET,   "The vertex position of context 1's top left pixel") \
    X(XYOFFSET_2, 0x19, XYOFFSET,   "The vertex position of context 2's top left pixel") \
    X(PRMODECONT, 0x1a, PRMODECONT, "Whether PRIM or PRMODE says how shapes are drawn") \
    X(PRMODE,     0x1b, PRMODE,     "How shapes are drawn while PRMODECONT is 0") \
    X(TEXCLUT,    0x1c, TEXCLUT,    "Where a palette lies when it is one row (CSM 1)") \
    X(SCANMSK,    0x22, SCANMSK,    "Skips every other row") \
    X(MIPTBP1_1,  0x34, MIPTBP1,    "Where context 1's mipmaps 1 to 3 lie") \
    X(MIPTBP1_2,  0x35, MIPTBP1,    "Where context 2's mipmaps 1 to 3 lie") \
    X(MIPTBP2_1,  0x36, MIPTBP2,    "Where context 1's mipmaps 4 to 6 lie") \
    X(MIPTBP2_2,  0x37, MIPTBP2,    "Where context 2's mipmaps 4 to 6 lie") \
    X(TEXA,       0x3b, TEXA,       "The alpha of 16-bit and 24-bit texels") \
    X(FOGCOL,     0x3d, FOGCOL,     "The colour of fog") \
    X(TEXFLUSH,   0x3f, TEXFLUSH,   "Must be written between changing a texture and using it") \
    X(SCISSOR_1,  0x40, SCISSOR,    "The pixels that context 1 may draw") \
    X(SCISSOR_2,  0x41, SCISSOR,    "The pixels that context 2 may draw") \
    X(ALPHA_1,    0x42, ALPHA,      "Context 1's blend: (A - B) * C / 128 + D") \
    X(ALPHA_2,    0x43, ALPHA,      "Context 2's blend: (A - B) * C / 128 + D") \
    X(DIMX,       0x44, DIMX,       "The 4 by 4 dither pattern") \
    X(DTHE,       0x45, DTHE,       "Turns dither on") \
    X(COLCLAMP,   0x46, COLCLAMP,   "Whether a colour that overflows clamps or wraps") \
    X(TEST_1,     0x47, TEST,       "Context 1's alpha, destination alpha and depth tests") \
    X(TEST_2,     0x48, TEST,       "Context 2's alpha, destination alpha and depth tests") \
    X(PABE,       0x49, PABE,       "Blends only pixels whose alpha is 0x80 or more") \
    X(FBA_1,      0x4a, FBA,        "Sets the top bit of the alpha that context 1 stores") \
    X(FBA_2,      0x4b, FBA,        "Sets the top bit of the alpha that context 2 stores") \
    X(FRAME_1,    0x4c, FRAME,      "The image that context 1 draws into") \
    X(FRAME_2,    0x4d, FRAME,      "The image that context 2 draws into") \
    X(ZBUF_1,     0x4e, ZBUF,       "Context 1's depth buffer") \
    X(ZBUF_2,     0x4f, ZBUF,       "Context 2's depth buffer") \
    X(BITBLTBUF,  0x50, BITBLTBUF,  "The images that a transfer reads and writes") \
    X(TRXPOS,     0x51, TRXPOS,     "The top left corners of a transfer") \
    X(TRXREG,     0x52, TRXREG,     "The size of a transfer") \
    X(TRXDIR,     0x53, TRXDIR,     "Starts a transfer") \
    X(HWREG,      0x54, HWREG,      "Takes 64 bits of a transfer's pixels") \
    X(SIGNAL,     0x60, SIGNAL,     "Changes SIGID and signals the CPU") \
    X(FINISH,     0x61, FINISH,     "Signals the CPU when drawing has ended") \
    X(LABEL,      0x62, LABEL,      "Changes LBLID, which the CPU can read")

#define GS_MODE_FIELDS(X, layout) \
    X(layout, IIP,  3,  1, "0 flat, in the last vertex's colour; 1 Gouraud") \
    X(layout, TME,  4,  1, "Textured") \
    X(layout, FGE,  5,  1, "Fogged") \
    X(layout, ABE,  6,  1, "Blended") \
    X(layout, AA1,  7,  1, "Lines and triangles get smooth edges") \
    X(layout, FST,  8,  1, "Texture coordinates come from 0 ST and Q, 1 UV") \
    X(layout, CTXT, 9,  1, "0 context 1, 1 context 2") \
    X(layout, FIX,  10, 1, "Fixes the interpolated values")

#define GS_PALETTE_FIELDS(X, layout) \
    X(layout, CBP,  37, 14, "The palette's address, in blocks of 256 bytes") \
    X(layout, CPSM, 51, 4,  "The palette's format: 0 CT32, 2 CT16, 10 CT16S") \
    X(layout, CSM,  55, 1,  "The palette is 0 a small picture, 1 a row") \
    X(layout, CSA,  56, 5,  "The first entry in the palette buffer, divided by 16") \
    X(layout, CLD,  61, 3,  "Load the palette: 0 no, 1 yes, 2 and 3 and remember CBP, 4 and 5 if CBP is new")

#define GS_MIPMAP_FIELDS(X, layout, level, low) \
    X(layout, TBP##level, low,      14, "Mipmap " #level "'s address, in blocks of 256 bytes") \
    X(layout, TBW##level, low + 14, 6,  "Mipmap " #level "'s buffer width, divided by 64")

#define GS_DITHER_FIELDS(X, y) \
    X(DIMX, DM##y##0, 16 * y,      3, "Added in row " #y ", column 0: -4 to 3") \
    X(DIMX, DM##y##1, 16 * y + 4,  3, "Added in row " #y ", column 1: -4 to 3") \
    X(DIMX, DM##y##2, 16 * y + 8,  3, "Added in row " #y ", column 2: -4 to 3") \
    X(DIMX, DM##y##3, 16 * y + 12, 3, "Added in row " #y ", column 3: -4 to 3")

// Each layout's fields, from the lowest bit up. TAG is the low half of a GIF tag.
#define GS_FIELDS(X) /* layout, name, lowest bit, width, description */ \
    X(TAG, NLOOP, 0,  15, "Repeats of the register list, or quadwords of an image") \
    X(TAG, EOP,   15, 1,  "The packet's last tag") \
    X(TAG, PRE,   46, 1,  "Write PRIM first") \
    X(TAG, PRIM,  47, 11, "The value for the PRIM register") \
    X(TAG, FLG,   58, 2,  "0 PACKED, 1 REGLIST, 2 IMAGE") \
    X(TAG, NREG,  60, 4,  "Registers in the list; 0 means 16") \
    X(PRIM, PRIM, 0, 3, "0 point, 1 line, 2 line strip, 3 triangle, 4 strip, 5 fan, 6 sprite") \
    GS_MODE_FIELDS(X, PRIM) \
    X(RGBAQ, R, 0,  8,  "Red") \
    X(RGBAQ, G, 8,  8,  "Green") \
    X(RGBAQ, B, 16, 8,  "Blue") \
    X(RGBAQ, A, 24, 8,  "Alpha; 0x80 is 1.0") \
    X(RGBAQ, Q, 32, 32, "A float that divides S and T") \
    X(ST, S, 0,  32, "A float: 0 to 1 across the texture, times Q") \
    X(ST, T, 32, 32, "A float: 0 to 1 down the texture, times Q") \
    X(UV, U, 0,  14, "Sixteenths of a texel across") \
    X(UV, V, 16, 14, "Sixteenths of a texel down") \
    X(XYZF, X, 0,  16, "Sixteenths of a pixel across") \
    X(XYZF, Y, 16, 16, "Sixteenths of a pixel down") \
    X(XYZF, Z, 32, 24, "Depth; larger is nearer") \
    X(XYZF, F, 56, 8,  "Fog: 0 is all fog, 255 is clear") \
    X(XYZ, X, 0,  16, "Sixteenths of a pixel across") \
    X(XYZ, Y, 16, 16, "Sixteenths of a pixel down") \
    X(XYZ, Z, 32, 32, "Depth; larger is nearer") \
    X(TEX0, TBP0, 0,  14, "The texture's address, in blocks of 256 bytes") \
    X(TEX0, TBW,  14, 6,  "The buffer's width, divided by 64") \
    X(TEX0, PSM,  20, 6,  "The texture's format") \
    X(TEX0, TW,   26, 4,  "The width is 2 to this power, at most 10") \
    X(TEX0, TH,   30, 4,  "The height is 2 to this power, at most 10") \
    X(TEX0, TCC,  34, 1,  "Use the texture's alpha") \
    X(TEX0, TFX,  35, 2,  "0 modulate, 1 decal, 2 highlight, 3 highlight 2") \
    GS_PALETTE_FIELDS(X, TEX0) \
    X(CLAMP, WMS,  0,  2,  "Across: 0 repeat, 1 clamp, 2 clamp to a region, 3 repeat a region") \
    X(CLAMP, WMT,  2,  2,  "Down: 0 repeat, 1 clamp, 2 clamp to a region, 3 repeat a region") \
    X(CLAMP, MINU, 4,  10, "The region's first column, or a mask to AND") \
    X(CLAMP, MAXU, 14, 10, "The region's last column, or bits to OR") \
    X(CLAMP, MINV, 24, 10, "The region's first row, or a mask to AND") \
    X(CLAMP, MAXV, 34, 10, "The region's last row, or bits to OR") \
    X(FOG, F, 56, 8, "0 is all fog, 255 is clear") \
    X(TEX1, LCM,  0,  1,  "The level of detail is 0 worked out from Q, 1 just K") \
    X(TEX1, MXL,  2,  3,  "The last mipmap, 0 to 6") \
    X(TEX1, MMAG, 5,  1,  "When enlarged: 0 nearest, 1 bilinear") \
    X(TEX1, MMIN, 6,  3,  "When shrunk: 0 nearest, 1 bilinear, 2 to 5 with mipmaps") \
    X(TEX1, MTBA, 9,  1,  "Mipmaps 1 to 3 follow the texture in memory") \
    X(TEX1, L,    19, 2,  "Multiplies log2(1 / Q) by 2 to this power") \
    X(TEX1, K,    32, 12, "Added to the level of detail, in signed sixteenths") \
    X(TEX2, PSM, 20, 6, "The texture's format") \
    GS_PALETTE_FIELDS(X, TEX2) \
    X(XYOFFSET, OFX, 0,  16, "Taken from every X, in sixteenths") \
    X(XYOFFSET, OFY, 32, 16, "Taken from every Y, in sixteenths") \
    X(PRMODECONT, AC, 0, 1, "0 PRMODE, 1 PRIM") \
    GS_MODE_FIELDS(X, PRMODE) \
    X(TEXCLUT, CBW, 0,  6,  "The buffer's width, divided by 64") \
    X(TEXCLUT, COU, 6,  6,  "The first column, divided by 16") \
    X(TEXCLUT, COV, 12, 10, "The row") \
    X(SCANMSK, MSK, 0, 2, "0 draws all rows, 2 skips even ones, 3 skips odd ones") \
    GS_MIPMAP_FIELDS(X, MIPTBP1, 1, 0) \
    GS_MIPMAP_FIELDS(X, MIPTBP1, 2, 20) \
    GS_MIPMAP_FIELDS(X, MIPTBP1, 3, 40) \
    GS_MIPMAP_FIELDS(X, MIPTBP2, 4, 0) \
    GS_MIPMAP_FIELDS(X, MIPTBP2, 5, 20) \
    GS_MIPMAP_FIELDS(X, MIPTBP2, 6, 40) \
    X(TEXA, TA0, 0,  8, "The alpha of a 24-bit texel, or a 16-bit one whose top bit is 0") \
    X(TEXA, AEM, 15, 1, "A texel of all zero bits has alpha 0") \
    X(TEXA, TA1, 32, 8, "The alpha of a 16-bit texel whose top bit is 1") \
    X(FOGCOL, FCR, 0,  8, "Red") \
    X(FOGCOL, FCG, 8,  8, "Green") \
    X(FOGCOL, FCB, 16, 8, "Blue") \
    X(SCISSOR, SCAX0, 0,  11, "The first column") \
    X(SCISSOR, SCAX1, 16, 11, "The last column") \
    X(SCISSOR, SCAY0, 32, 11, "The first row") \
    X(SCISSOR, SCAY1, 48, 11, "The last row") \
    X(ALPHA, A,   0,  2, "0 the new colour, 1 the old colour, 2 zero") \
    X(ALPHA, B,   2,  2, "0 the new colour, 1 the old colour, 2 zero") \
    X(ALPHA, C,   4,  2, "0 the new alpha, 1 the old alpha, 2 FIX") \
    X(ALPHA, D,   6,  2, "0 the new colour, 1 the old colour, 2 zero") \
    X(ALPHA, FIX, 32, 8, "A fixed alpha; 0x80 is 1.0") \
    GS_DITHER_FIELDS(X, 0) \
    GS_DITHER_FIELDS(X, 1) \
    GS_DITHER_FIELDS(X, 2) \
    GS_DITHER_FIELDS(X, 3) \
    X(DTHE, DTHE, 0, 1, "Dither a 16-bit frame") \
    X(COLCLAMP, CLAMP, 0, 1, "0 wraps, 1 clamps") \
    X(TEST, ATE,   0,  1, "Test alpha") \
    X(TEST, ATST,  1,  3, "0 never, 1 always, 2 <, 3 <=, 4 ==, 5 >=, 6 >, 7 !=") \
    X(TEST, AREF,  4,  8, "What alpha is compared with") \
    X(TEST, AFAIL, 12, 2, "A pixel that fails writes 0 nothing, 1 colour and alpha, 2 depth, 3 colour") \
    X(TEST, DATE,  14, 1, "Test the top bit of the stored alpha") \
    X(TEST, DATM,  15, 1, "The value of that bit that passes") \
    X(TEST, ZTE,   16, 1, "Use the depth buffer; keep it 1") \
    X(TEST, ZTST,  17, 2, "0 never, 1 always, 2 >=, 3 >") \
    X(PABE, PABE, 0, 1, "Blend only where alpha is 0x80 or more") \
    X(FBA, FBA, 0, 1, "OR 0x80 into alpha") \
    X(FRAME, FBP,   0,  9,  "The image's address, in pages of 8 KiB") \
    X(FRAME, FBW,   16, 6,  "Its width, divided by 64") \
    X(FRAME, PSM,   24, 6,  "Its format") \
    X(FRAME, FBMSK, 32, 32, "A 1 keeps that bit of the old pixel") \
    X(ZBUF, ZBP,  0,  9, "The buffer's address, in pages of 8 KiB") \
    X(ZBUF, PSM,  24, 4, "0 Z32, 1 Z24, 2 Z16, 10 Z16S") \
    X(ZBUF, ZMSK, 32, 1, "Do not write depth") \
    X(BITBLTBUF, SBP,  0,  14, "The source's address, in blocks of 256 bytes") \
    X(BITBLTBUF, SBW,  16, 6,  "The source's width, divided by 64") \
    X(BITBLTBUF, SPSM, 24, 6,  "The source's format") \
    X(BITBLTBUF, DBP,  32, 14, "The destination's address, in blocks of 256 bytes") \
    X(BITBLTBUF, DBW,  48, 6,  "The destination's width, divided by 64") \
    X(BITBLTBUF, DPSM, 56, 6,  "The destination's format") \
    X(TRXPOS, SSAX, 0,  11, "The source's first column") \
    X(TRXPOS, SSAY, 16, 11, "The source's first row") \
    X(TRXPOS, DSAX, 32, 11, "The destination's first column") \
    X(TRXPOS, DSAY, 48, 11, "The destination's first row") \
    X(TRXPOS, DIR,  59, 2,  "A copy runs +1 from the bottom, +2 from the right") \
    X(TRXREG, RRW, 0,  12, "Width in pixels") \
    X(TRXREG, RRH, 32, 12, "Height in pixels") \
    X(TRXDIR, XDIR, 0, 2, "0 into GS memory, 1 out of it, 2 inside it, 3 stop") \
    X(HWREG, LOW,  0,  32, "The first four bytes") \
    X(HWREG, HIGH, 32, 32, "The next four bytes") \
    X(SIGNAL, ID,    0,  32, "The new bits") \
    X(SIGNAL, IDMSK, 32, 32, "Which bits change") \
    X(LABEL, ID,    0,  32, "The new bits") \
    X(LABEL, IDMSK, 32, 32, "Which bits change")

// What a tag's register list can name. Up to 0xd, the number is also the register's address.
#define GIF_DESCRIPTORS(X) /* name, number, what its PACKED quadword holds */ \
    X(PRIM,    0x0, "PRIM in x") \
    X(RGBAQ,   0x1, "Red, green, blue and alpha in the low 8 bits of x, y, z and w") \
    X(ST,      0x2, "The floats S, T and Q in x, y and z; the next RGBAQ takes the Q") \
    X(UV,      0x3, "U and V in x and y, in sixteenths of a texel") \
    X(XYZF2,   0x4, "X, Y, Z and fog, each times 16; bit 15 of w draws nothing") \
    X(XYZ2,    0x5, "X and Y times 16, then Z; bit 15 of w draws nothing") \
    X(TEX0_1,  0x6, "The register, in x and y") \
    X(TEX0_2,  0x7, "The register, in x and y") \
    X(CLAMP_1, 0x8, "The register, in x and y") \
    X(CLAMP_2, 0x9, "The register, in x and y") \
    X(FOG,     0xa, "Fog times 16, in w") \
    X(XYZF3,   0xc, "The register, in x and y") \
    X(XYZ3,    0xd, "The register, in x and y") \
    X(AD,      0xe, "A value in x and y, and any register's address in z") \
    X(NOP,     0xf, "Nothing")
// clang-format on

enum {
#define X(name, address, layout, description) GS_##name = address,
    GS_REGISTERS(X)
#undef X
        GS_REGISTER_LIMIT
};

enum {
#define X(layout, name, low, width, description) \
    GS_LOW_##layout##_##name = low, GS_WIDTH_##layout##_##name = width,
    GS_FIELDS(X)
#undef X
};

enum {
#define X(name, number, description) GIF_##name = number,
    GIF_DESCRIPTORS(X)
#undef X
};

#define GS_GET(value, layout, name) \
    bit_field(value, GS_LOW_##layout##_##name, GS_WIDTH_##layout##_##name)
#define GS_PUT(layout, name, value) \
    ((uint64_t)bit_field(value, 0, GS_WIDTH_##layout##_##name) << GS_LOW_##layout##_##name)

typedef enum {
    GS_POINT,
    GS_LINE,
    GS_LINE_STRIP,
    GS_TRIANGLE,
    GS_TRIANGLE_STRIP,
    GS_TRIANGLE_FAN,
    GS_SPRITE,
} GsPrimitive;

typedef struct {
    const char *name, *layout, *description;
} GsRegisterInfo;

typedef struct {
    const char *layout, *name, *description;
    uint8_t low, width;
} GsFieldInfo;

// These return nullptr where there is none.
const GsRegisterInfo *gs_register_info(uint32_t address);
const GsRegisterInfo *gif_descriptor_info(uint32_t number);
const GsFieldInfo *gs_field_info(const char *layout, uint32_t index);
