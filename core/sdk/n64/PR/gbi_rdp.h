// Commands for the RDP, which both microcodes pass on.
#pragma once

#include <PR/gbi_modes.h>
#include <PR/gbi_types.h>

#define G_NOOP 0x00
#define G_RDPHALF_1 0xe1
#define G_SETOTHERMODE_L 0xe2
#define G_SETOTHERMODE_H 0xe3
#define G_TEXRECT 0xe4
#define G_TEXRECTFLIP 0xe5
#define G_RDPLOADSYNC 0xe6
#define G_RDPPIPESYNC 0xe7
#define G_RDPTILESYNC 0xe8
#define G_RDPFULLSYNC 0xe9
#define G_SETKEYGB 0xea
#define G_SETKEYR 0xeb
#define G_SETCONVERT 0xec
#define G_SETSCISSOR 0xed
#define G_SETPRIMDEPTH 0xee
#define G_RDPSETOTHERMODE 0xef
#define G_LOADTLUT 0xf0
#define G_RDPHALF_2 0xf1
#define G_SETTILESIZE 0xf2
#define G_LOADBLOCK 0xf3
#define G_LOADTILE 0xf4
#define G_SETTILE 0xf5
#define G_FILLRECT 0xf6
#define G_SETFILLCOLOR 0xf7
#define G_SETFOGCOLOR 0xf8
#define G_SETBLENDCOLOR 0xf9
#define G_SETPRIMCOLOR 0xfa
#define G_SETENVCOLOR 0xfb
#define G_SETCOMBINE 0xfc
#define G_SETTIMG 0xfd
#define G_SETZIMG 0xfe
#define G_SETCIMG 0xff

// The RDP's own triangles, which microcode makes.
#define G_TRI_FILL 0xc8
#define G_TRI_FILL_ZBUFF 0xc9
#define G_TRI_TXTR 0xca
#define G_TRI_TXTR_ZBUFF 0xcb
#define G_TRI_SHADE 0xcc
#define G_TRI_SHADE_ZBUFF 0xcd
#define G_TRI_SHADE_TXTR 0xce
#define G_TRI_SHADE_TXTR_ZBUFF 0xcf

#define G_IM_FMT_RGBA 0
#define G_IM_FMT_YUV 1
#define G_IM_FMT_CI 2
#define G_IM_FMT_IA 3
#define G_IM_FMT_I 4

#define G_IM_SIZ_4b 0
#define G_IM_SIZ_8b 1
#define G_IM_SIZ_16b 2
#define G_IM_SIZ_32b 3
#define G_IM_SIZ_DD 5

#define G_TX_LOADTILE 7
#define G_TX_RENDERTILE 0
#define G_TX_NOMIRROR 0
#define G_TX_WRAP 0
#define G_TX_MIRROR 1
#define G_TX_CLAMP 2
#define G_TX_NOMASK 0
#define G_TX_NOLOD 0
#define G_TX_LDBLK_MAX_TXL 2047
#define G_TX_DXT_FRAC 11
#define G_TEXTURE_IMAGE_FRAC 2
#define G_TEXTURE_SCALE_FRAC 16

#define G_SC_NON_INTERLACE 0
#define G_SC_EVEN_INTERLACE 2
#define G_SC_ODD_INTERLACE 3

// A 16-bit pixel from three bytes and one bit.
#define GPACK_RGBA5551(r, g, b, a) \
    (((r) << 8 & 0xf800) | ((g) << 3 & 0x7c0) | ((b) >> 2 & 0x3e) | ((a) & 1))
// A pixel of the depth image. The farthest is GPACK_ZDZ(G_MAXFBZ, 0).
#define GPACK_ZDZ(z, dz) ((z) << 2 | (dz))
#define G_MAXFBZ 0x3fff

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

// ---- Syncs

// Does nothing.
#define gsDPNoOp() _gWORDS(G_NOOP, 0, 0)
#define gDPNoOp(pkt) _gONE(pkt, gsDPNoOp())
// Does nothing, and carries a number to find it by.
#define gsDPNoOpTag(tag) _gWORDS(G_NOOP, 0, tag)
#define gDPNoOpTag(pkt, tag) _gONE(pkt, gsDPNoOpTag(tag))
// Goes between a primitive and a change of modes, colours or images.
#define gsDPPipeSync() _gWORDS(G_RDPPIPESYNC, 0, 0)
#define gDPPipeSync(pkt) _gONE(pkt, gsDPPipeSync())
// Goes between a primitive and a change of its tile.
#define gsDPTileSync() _gWORDS(G_RDPTILESYNC, 0, 0)
#define gDPTileSync(pkt) _gONE(pkt, gsDPTileSync())
// Goes between a primitive and a load over its texels.
#define gsDPLoadSync() _gWORDS(G_RDPLOADSYNC, 0, 0)
#define gDPLoadSync(pkt) _gONE(pkt, gsDPLoadSync())
// Ends a frame.
#define gsDPFullSync() _gWORDS(G_RDPFULLSYNC, 0, 0)
#define gDPFullSync(pkt) _gONE(pkt, gsDPFullSync())

// ---- Modes

// Changes `len` bits from bit `sft` of one word of the other modes.
#define gsSPSetOtherMode(cmd, sft, len, data) \
    _gWORDS(cmd, _SHIFTL(32 - (sft) - (len), 8, 8) | _SHIFTL((len) - 1, 0, 8), data)
#define gSPSetOtherMode(pkt, cmd, sft, len, data) _gONE(pkt, gsSPSetOtherMode(cmd, sft, len, data))
// Sets both words of the other modes.
#define gsDPSetOtherMode(mode0, mode1) _gWORDS(G_RDPSETOTHERMODE, _SHIFTL(mode0, 0, 24), mode1)
#define gDPSetOtherMode(pkt, mode0, mode1) _gONE(pkt, gsDPSetOtherMode(mode0, mode1))

#define _gMODE(word, sft, len, value, message)        \
    gsSPSetOtherMode(G_SETOTHERMODE_##word, sft, len, \
                     (value) | _gNEED(!((value) & ~_SHIFTL(-1, sft, len)), message))

// Whether each primitive is finished before the next starts.
#define gsDPPipelineMode(mode) \
    _gMODE(H, G_MDSFT_PIPELINE, 1, mode, "gDPPipelineMode takes G_PM_1PRIMITIVE or G_PM_NPRIMITIVE")
#define gDPPipelineMode(pkt, mode) _gONE(pkt, gsDPPipelineMode(mode))
// One or two passes through the combiner and blender, or plain copying or filling.
#define gsDPSetCycleType(type)            \
    _gMODE(H, G_MDSFT_CYCLETYPE, 2, type, \
           "gDPSetCycleType takes G_CYC_1CYCLE, G_CYC_2CYCLE, G_CYC_COPY or G_CYC_FILL")
#define gDPSetCycleType(pkt, type) _gONE(pkt, gsDPSetCycleType(type))
// Perspective correction: on for triangles, off for rectangles and sprites.
#define gsDPSetTexturePersp(type) \
    _gMODE(H, G_MDSFT_TEXTPERSP, 1, type, "gDPSetTexturePersp takes G_TP_NONE or G_TP_PERSP")
#define gDPSetTexturePersp(pkt, type) _gONE(pkt, gsDPSetTexturePersp(type))
// What a magnified mipmap does.
#define gsDPSetTextureDetail(type)         \
    _gMODE(H, G_MDSFT_TEXTDETAIL, 2, type, \
           "gDPSetTextureDetail takes G_TD_CLAMP, G_TD_SHARPEN or G_TD_DETAIL")
#define gDPSetTextureDetail(pkt, type) _gONE(pkt, gsDPSetTextureDetail(type))
// Whether the level of detail picks the tile.
#define gsDPSetTextureLOD(type) \
    _gMODE(H, G_MDSFT_TEXTLOD, 1, type, "gDPSetTextureLOD takes G_TL_TILE or G_TL_LOD")
#define gDPSetTextureLOD(pkt, type) _gONE(pkt, gsDPSetTextureLOD(type))
// Whether texels index a palette, and its format.
#define gsDPSetTextureLUT(type)         \
    _gMODE(H, G_MDSFT_TEXTLUT, 2, type, \
           "gDPSetTextureLUT takes G_TT_NONE, G_TT_RGBA16 or G_TT_IA16")
#define gDPSetTextureLUT(pkt, type) _gONE(pkt, gsDPSetTextureLUT(type))
// How texels are mixed.
#define gsDPSetTextureFilter(type)       \
    _gMODE(H, G_MDSFT_TEXTFILT, 2, type, \
           "gDPSetTextureFilter takes G_TF_POINT, G_TF_BILERP or G_TF_AVERAGE")
#define gDPSetTextureFilter(pkt, type) _gONE(pkt, gsDPSetTextureFilter(type))
// G_TC_FILT, unless the texture is YUV.
#define gsDPSetTextureConvert(type)      \
    _gMODE(H, G_MDSFT_TEXTCONV, 3, type, \
           "gDPSetTextureConvert takes G_TC_FILT, G_TC_FILTCONV or G_TC_CONV")
#define gDPSetTextureConvert(pkt, type) _gONE(pkt, gsDPSetTextureConvert(type))
// Turns the chroma key on or off.
#define gsDPSetCombineKey(type) \
    _gMODE(H, G_MDSFT_COMBKEY, 1, type, "gDPSetCombineKey takes G_CK_NONE or G_CK_KEY")
#define gDPSetCombineKey(pkt, type) _gONE(pkt, gsDPSetCombineKey(type))
// How colours are rounded to five bits.
#define gsDPSetColorDither(mode)          \
    _gMODE(H, G_MDSFT_RGBDITHER, 2, mode, \
           "gDPSetColorDither takes G_CD_MAGICSQ, G_CD_BAYER, G_CD_NOISE or G_CD_DISABLE")
#define gDPSetColorDither(pkt, mode) _gONE(pkt, gsDPSetColorDither(mode))
// How alpha is rounded to five bits.
#define gsDPSetAlphaDither(mode)            \
    _gMODE(H, G_MDSFT_ALPHADITHER, 2, mode, \
           "gDPSetAlphaDither takes G_AD_PATTERN, G_AD_NOTPATTERN, G_AD_NOISE or G_AD_DISABLE")
#define gDPSetAlphaDither(pkt, mode) _gONE(pkt, gsDPSetAlphaDither(mode))
// Drops pixels whose alpha is below the blend colour's, or below noise.
#define gsDPSetAlphaCompare(type)            \
    _gMODE(L, G_MDSFT_ALPHACOMPARE, 2, type, \
           "gDPSetAlphaCompare takes G_AC_NONE, G_AC_THRESHOLD or G_AC_DITHER")
#define gDPSetAlphaCompare(pkt, type) _gONE(pkt, gsDPSetAlphaCompare(type))
// Whether depth comes from each pixel or from gDPSetPrimDepth.
#define gsDPSetDepthSource(src) \
    _gMODE(L, G_MDSFT_ZSRCSEL, 1, src, "gDPSetDepthSource takes G_ZS_PIXEL or G_ZS_PRIM")
#define gDPSetDepthSource(pkt, src) _gONE(pkt, gsDPSetDepthSource(src))
// Blending, depth and antialiasing, as in (G_RM_OPA_SURF, G_RM_OPA_SURF2).
#define gsDPSetRenderMode(c0, c1) \
    gsSPSetOtherMode(G_SETOTHERMODE_L, G_MDSFT_RENDERMODE, 29, (c0) | (c1))
#define gDPSetRenderMode(pkt, c0, c1) _gONE(pkt, gsDPSetRenderMode(c0, c1))
// Belongs to hardware that was never sold, and does nothing.
#define gsDPSetBlendMask(mask) gsDPNoOp()
#define gDPSetBlendMask(pkt, mask) _gONE(pkt, gsDPSetBlendMask(mask))

// ---- The combiner

#define GCCc0w0(a, c, Aa, Ac) \
    (_SHIFTL(a, 20, 4) | _SHIFTL(c, 15, 5) | _SHIFTL(Aa, 12, 3) | _SHIFTL(Ac, 9, 3))
#define GCCc1w0(a, c) (_SHIFTL(a, 5, 4) | _SHIFTL(c, 0, 5))
#define GCCc0w1(b, d, Ab, Ad) \
    (_SHIFTL(b, 28, 4) | _SHIFTL(d, 15, 3) | _SHIFTL(Ab, 12, 3) | _SHIFTL(Ad, 9, 3))
#define GCCc1w1(b, Aa, Ac, d, Ab, Ad)                                                 \
    (_SHIFTL(b, 24, 4) | _SHIFTL(Aa, 21, 3) | _SHIFTL(Ac, 18, 3) | _SHIFTL(d, 6, 3) | \
     _SHIFTL(Ab, 3, 3) | _SHIFTL(Ad, 0, 3))

// Sets the combiner from its two raw words.
#define gsDPSetCombine(muxs0, muxs1) _gWORDS(G_SETCOMBINE, _SHIFTL(muxs0, 0, 24), muxs1)
#define gDPSetCombine(pkt, muxs0, muxs1) _gONE(pkt, gsDPSetCombine(muxs0, muxs1))
// For each cycle, the names of a, b, c and d in (a - b) * c + d, for the colour and then for alpha.
#define gsDPSetCombineLERP(a0, b0, c0, d0, Aa0, Ab0, Ac0, Ad0, a1, b1, c1, d1, Aa1, Ab1, Ac1, Ad1) \
    gsDPSetCombine(GCCc0w0(G_CCMUX_##a0, G_CCMUX_##c0, G_ACMUX_##Aa0, G_ACMUX_##Ac0) |             \
                       GCCc1w0(G_CCMUX_##a1, G_CCMUX_##c1),                                        \
                   GCCc0w1(G_CCMUX_##b0, G_CCMUX_##d0, G_ACMUX_##Ab0, G_ACMUX_##Ad0) |             \
                       GCCc1w1(G_CCMUX_##b1, G_ACMUX_##Aa1, G_ACMUX_##Ac1, G_CCMUX_##d1,           \
                               G_ACMUX_##Ab1, G_ACMUX_##Ad1))
#define gDPSetCombineLERP(pkt, a0, b0, c0, d0, Aa0, Ab0, Ac0, Ad0, a1, b1, c1, d1, Aa1, Ab1, Ac1, \
                          Ad1)                                                                    \
    _gONE(pkt, gsDPSetCombineLERP(a0, b0, c0, d0, Aa0, Ab0, Ac0, Ad0, a1, b1, c1, d1, Aa1, Ab1,   \
                                  Ac1, Ad1))
// A G_CC_ name for each cycle. In one-cycle mode, give the same one twice.
#define gsDPSetCombineMode(a, b) gsDPSetCombineLERP(a, b)
#define gDPSetCombineMode(pkt, a, b) _gONE(pkt, gsDPSetCombineLERP(a, b))

// ---- Colours

#define _gRGBA(r, g, b, a) \
    (_SHIFTL(r, 24, 8) | _SHIFTL(g, 16, 8) | _SHIFTL(b, 8, 8) | _SHIFTL(a, 0, 8))

// Sets the colour that opcode `c` names from one word.
#define gsDPSetColor(c, d) _gWORDS(c, 0, d)
#define gDPSetColor(pkt, c, d) _gONE(pkt, gsDPSetColor(c, d))
// What fill mode writes: one 32-bit pixel, or two 16-bit ones.
#define gsDPSetFillColor(d) gsDPSetColor(G_SETFILLCOLOR, d)
#define gDPSetFillColor(pkt, d) _gONE(pkt, gsDPSetFillColor(d))
// The combiner's ENVIRONMENT.
#define gsDPSetEnvColor(r, g, b, a) gsDPSetColor(G_SETENVCOLOR, _gRGBA(r, g, b, a))
#define gDPSetEnvColor(pkt, r, g, b, a) _gONE(pkt, gsDPSetEnvColor(r, g, b, a))
// The blender's G_BL_CLR_BL. Its alpha is the threshold of G_AC_THRESHOLD.
#define gsDPSetBlendColor(r, g, b, a) gsDPSetColor(G_SETBLENDCOLOR, _gRGBA(r, g, b, a))
#define gDPSetBlendColor(pkt, r, g, b, a) _gONE(pkt, gsDPSetBlendColor(r, g, b, a))
// The blender's G_BL_CLR_FOG.
#define gsDPSetFogColor(r, g, b, a) gsDPSetColor(G_SETFOGCOLOR, _gRGBA(r, g, b, a))
#define gDPSetFogColor(pkt, r, g, b, a) _gONE(pkt, gsDPSetFogColor(r, g, b, a))
// The combiner's PRIMITIVE, after the least level of detail and PRIM_LOD_FRAC.
#define gsDPSetPrimColor(m, l, r, g, b, a) \
    _gWORDS(G_SETPRIMCOLOR, _SHIFTL(m, 8, 8) | _SHIFTL(l, 0, 8), _gRGBA(r, g, b, a))
#define gDPSetPrimColor(pkt, m, l, r, g, b, a) _gONE(pkt, gsDPSetPrimColor(m, l, r, g, b, a))
// The depth that G_ZS_PRIM gives to every pixel, from 0 to 0x7fff, and its slope.
#define gsDPSetPrimDepth(z, dz) _gWORDS(G_SETPRIMDEPTH, 0, _SHIFTL(z, 16, 16) | _SHIFTL(dz, 0, 16))
#define gDPSetPrimDepth(pkt, z, dz) _gONE(pkt, gsDPSetPrimDepth(z, dz))
// The factors that turn YUV into RGB.
#define gsDPSetConvert(k0, k1, k2, k3, k4, k5)                                        \
    _gWORDS(G_SETCONVERT, _SHIFTL(k0, 13, 9) | _SHIFTL(k1, 4, 9) | _SHIFTR(k2, 5, 4), \
            _SHIFTL(k2, 27, 5) | _SHIFTL(k3, 18, 9) | _SHIFTL(k4, 9, 9) | _SHIFTL(k5, 0, 9))
#define gDPSetConvert(pkt, k0, k1, k2, k3, k4, k5) \
    _gONE(pkt, gsDPSetConvert(k0, k1, k2, k3, k4, k5))
// The chroma key's centre, scale and width for red.
#define gsDPSetKeyR(cR, sR, wR) \
    _gWORDS(G_SETKEYR, 0, _SHIFTL(wR, 16, 12) | _SHIFTL(cR, 8, 8) | _SHIFTL(sR, 0, 8))
#define gDPSetKeyR(pkt, cR, sR, wR) _gONE(pkt, gsDPSetKeyR(cR, sR, wR))
// The same for green and blue.
#define gsDPSetKeyGB(cG, sG, wG, cB, sB, wB) \
    _gWORDS(G_SETKEYGB, _gXY(wG, wB), _gRGBA(cG, sG, cB, sB))
#define gDPSetKeyGB(pkt, cG, sG, wG, cB, sB, wB) _gONE(pkt, gsDPSetKeyGB(cG, sG, wG, cB, sB, wB))

// ---- Images and tiles

#define _gXY(x, y) (_SHIFTL(x, 12, 12) | _SHIFTL(y, 0, 12))
#define _gTILE(tile) (_SHIFTL(tile, 24, 3) | _gBELOW(tile, 8, "tiles are numbered from 0 to 7"))
#define _gFORMAT(fmt, siz)                                                       \
    (_SHIFTL(fmt, 21, 3) | _SHIFTL(siz, 19, 2) |                                 \
     _gBELOW(fmt, 5, "the format must be G_IM_FMT_RGBA, _YUV, _CI, _IA or _I") | \
     _gBELOW(siz, 4, "the size must be G_IM_SIZ_4b, _8b, _16b or _32b"))
#define _gWRAP(cm, mask, shift)                                                 \
    (_SHIFTL(cm, 8, 2) | _SHIFTL(mask, 4, 4) | _SHIFTL(shift, 0, 4) |           \
     _gBELOW(mask, 16, "a mask is a number of bits, such as 5 for 32 texels") | \
     _gBELOW(cm, 4, "cms and cmt take G_TX_WRAP, G_TX_MIRROR and G_TX_CLAMP"))

// Sets the image that opcode `cmd` names.
#define gsSetImage(cmd, fmt, siz, width, i) \
    _gWORDS(cmd, _gFORMAT(fmt, siz) | _SHIFTL((width) - 1, 0, 12), i)
#define gSetImage(pkt, cmd, fmt, siz, width, i) _gONE(pkt, gsSetImage(cmd, fmt, siz, width, i))
// Where pixels are drawn.
#define gsDPSetColorImage(fmt, siz, width, i) gsSetImage(G_SETCIMG, fmt, siz, width, i)
#define gDPSetColorImage(pkt, fmt, siz, width, i) _gONE(pkt, gsDPSetColorImage(fmt, siz, width, i))
// Where depths are kept.
#define gsDPSetDepthImage(i) gsSetImage(G_SETZIMG, 0, 0, 1, i)
#define gDPSetDepthImage(pkt, i) _gONE(pkt, gsDPSetDepthImage(i))
#define gsDPSetMaskImage(i) gsDPSetDepthImage(i)
#define gDPSetMaskImage(pkt, i) _gONE(pkt, gsDPSetMaskImage(i))
// Where loads read from.
#define gsDPSetTextureImage(fmt, siz, width, i) gsSetImage(G_SETTIMG, fmt, siz, width, i)
#define gDPSetTextureImage(pkt, fmt, siz, width, i) \
    _gONE(pkt, gsDPSetTextureImage(fmt, siz, width, i))
// A tile's format, its row length and address in words of TMEM, and how T and then S wrap.
#define gsDPSetTile(fmt, siz, line, tmem, tile, palette, cmt, maskt, shiftt, cms, masks, shifts) \
    _gWORDS(G_SETTILE,                                                                           \
            _gFORMAT(fmt, siz) | _SHIFTL(line, 9, 9) | _SHIFTL(tmem, 0, 9) |                     \
                _gBELOW(tmem, 512, "an address in TMEM counts 8-byte words, from 0 to 511"),     \
            _gTILE(tile) | _SHIFTL(palette, 20, 4) | _gWRAP(cmt, maskt, shiftt) << 10 |          \
                _gWRAP(cms, masks, shifts))
#define gDPSetTile(pkt, fmt, siz, line, tmem, tile, palette, cmt, maskt, shiftt, cms, masks,    \
                   shifts)                                                                      \
    _gONE(pkt, gsDPSetTile(fmt, siz, line, tmem, tile, palette, cmt, maskt, shiftt, cms, masks, \
                           shifts))
// A command with a tile and two corners.
#define gsDPLoadTileGeneric(c, tile, uls, ult, lrs, lrt) \
    _gWORDS(c, _gXY(uls, ult), _gTILE(tile) | _gXY(lrs, lrt))
#define gDPLoadTileGeneric(pkt, c, tile, uls, ult, lrs, lrt) \
    _gONE(pkt, gsDPLoadTileGeneric(c, tile, uls, ult, lrs, lrt))
// A tile's first and last texel, in quarter texels.
#define gsDPSetTileSize(tile, uls, ult, lrs, lrt) \
    gsDPLoadTileGeneric(G_SETTILESIZE, tile, uls, ult, lrs, lrt)
#define gDPSetTileSize(pkt, tile, uls, ult, lrs, lrt) \
    _gONE(pkt, gsDPSetTileSize(tile, uls, ult, lrs, lrt))
// Loads a rectangle of the texture image, given in quarter texels.
#define gsDPLoadTile(tile, uls, ult, lrs, lrt) \
    gsDPLoadTileGeneric(G_LOADTILE, tile, uls, ult, lrs, lrt)
#define gDPLoadTile(pkt, tile, uls, ult, lrs, lrt) \
    _gONE(pkt, gsDPLoadTile(tile, uls, ult, lrs, lrt))
// Loads texels `uls` to `lrs` in one run. `dxt` comes from CALC_DXT.
#define gsDPLoadBlock(tile, uls, ult, lrs, dxt) \
    gsDPLoadTileGeneric(G_LOADBLOCK, tile, uls, ult, MIN(lrs, G_TX_LDBLK_MAX_TXL), dxt)
#define gDPLoadBlock(pkt, tile, uls, ult, lrs, dxt) \
    _gONE(pkt, gsDPLoadBlock(tile, uls, ult, lrs, dxt))
// Loads `count` + 1 palette entries.
#define gsDPLoadTLUTCmd(tile, count) _gWORDS(G_LOADTLUT, 0, _gTILE(tile) | _SHIFTL(count, 14, 10))
#define gDPLoadTLUTCmd(pkt, tile, count) _gONE(pkt, gsDPLoadTLUTCmd(tile, count))
// Moves a tile to the first highlight that guLookAtHilite has found.
#define gsDPSetHilite1Tile(tile, hilite, width, height)                                       \
    gsDPSetTileSize(tile, (hilite)->h.x1, (hilite)->h.y1, ((width) - 1) * 4 + (hilite)->h.x1, \
                    ((height) - 1) * 4 + (hilite)->h.y1)
#define gDPSetHilite1Tile(pkt, tile, hilite, width, height) \
    _gONE(pkt, gsDPSetHilite1Tile(tile, hilite, width, height))
// And to the second.
#define gsDPSetHilite2Tile(tile, hilite, width, height)                                       \
    gsDPSetTileSize(tile, (hilite)->h.x2, (hilite)->h.y2, ((width) - 1) * 4 + (hilite)->h.x2, \
                    ((height) - 1) * 4 + (hilite)->h.y2)
#define gDPSetHilite2Tile(pkt, tile, hilite, width, height) \
    _gONE(pkt, gsDPSetHilite2Tile(tile, hilite, width, height))

// ---- The scissor and rectangles

// Nothing is drawn outside this box, given in quarter pixels.
#define gsDPSetScissorFrac(mode, ulx, uly, lrx, lry)    \
    _gWORDS(G_SETSCISSOR, _gXY((int)(ulx), (int)(uly)), \
            _SHIFTL(mode, 24, 2) | _gXY((int)(lrx), (int)(lry)))
#define gDPSetScissorFrac(pkt, mode, ulx, uly, lrx, lry) \
    _gONE(pkt, gsDPSetScissorFrac(mode, ulx, uly, lrx, lry))
// The same in pixels.
#define gsDPSetScissor(mode, ulx, uly, lrx, lry)                                            \
    gsDPSetScissorFrac(mode, (float)(ulx) * 4.0f, (float)(uly) * 4.0f, (float)(lrx) * 4.0f, \
                       (float)(lry) * 4.0f)
#define gDPSetScissor(pkt, mode, ulx, uly, lrx, lry) \
    _gONE(pkt, gsDPSetScissor(mode, ulx, uly, lrx, lry))
// A rectangle in pixels. In fill mode it includes its last row and column.
#define gsDPFillRectangle(ulx, uly, lrx, lry)                       \
    _gWORDS(G_FILLRECT, _SHIFTL(lrx, 14, 10) | _SHIFTL(lry, 2, 10), \
            _SHIFTL(ulx, 14, 10) | _SHIFTL(uly, 2, 10))
#define gDPFillRectangle(pkt, ulx, uly, lrx, lry) _gONE(pkt, gsDPFillRectangle(ulx, uly, lrx, lry))
// The same for corners that may be negative.
#define gsDPScisFillRectangle(ulx, uly, lrx, lry) \
    gsDPFillRectangle(MAX(ulx, 0), MAX(uly, 0), MAX(lrx, 0), MAX(lry, 0))
#define gDPScisFillRectangle(pkt, ulx, uly, lrx, lry) \
    _gONE(pkt, gsDPScisFillRectangle(ulx, uly, lrx, lry))

// A command that is an opcode and one word.
#define gsImmp1(c, p0) _gWORDS(c, 0, p0)
#define gImmp1(pkt, c, p0) _gONE(pkt, gsImmp1(c, p0))

// A command that is only an opcode, and the RDP's names for these two.
#define gsImmp0(c) gsImmp1(c, 0)
#define gImmp0(pkt, c) _gONE(pkt, gsImmp0(c))
#define gsDPNoParam(cmd) gsImmp0(cmd)
#define gDPNoParam(pkt, cmd) _gONE(pkt, gsDPNoParam(cmd))
#define gsDPParam(cmd, param) gsImmp1(cmd, param)
#define gDPParam(pkt, cmd, param) _gONE(pkt, gsDPParam(cmd, param))
// The two words that finish a texture rectangle.
#define gsDPWord(wordhi, wordlo) gsImmp1(G_RDPHALF_1, wordhi), gsImmp1(G_RDPHALF_2, wordlo)
#define gDPWord(pkt, wordhi, wordlo) _gEACH(pkt, gsDPWord(wordhi, wordlo))

#define _gPAIR(high, low) (_SHIFTL(high, 16, 16) | _SHIFTL(low, 0, 16))
#define _gCORNERS(c, xl, yl, xh, yh, tile) _gWORDS(c, _gXY(xh, yh), _gTILE(tile) | _gXY(xl, yl))
#define _gTEXRECT(c, xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gCORNERS(c, xl, yl, xh, yh, tile), gsDPWord(_gPAIR(s, t), _gPAIR(dsdx, dtdy))

// Corners in quarter pixels, the first texel in 32nds, and the steps in 1024ths.
#define gsSPTextureRectangle(xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gTEXRECT(G_TEXRECT, xl, yl, xh, yh, tile, s, t, dsdx, dtdy)
#define gSPTextureRectangle(pkt, xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gEACH(pkt, gsSPTextureRectangle(xl, yl, xh, yh, tile, s, t, dsdx, dtdy))
// The same with S running down and T across.
#define gsSPTextureRectangleFlip(xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gTEXRECT(G_TEXRECTFLIP, xl, yl, xh, yh, tile, s, t, dsdx, dtdy)
#define gSPTextureRectangleFlip(pkt, xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gEACH(pkt, gsSPTextureRectangleFlip(xl, yl, xh, yh, tile, s, t, dsdx, dtdy))

// The RDP's own two words, for a list that goes straight to it. The microcodes cannot take these.
#define _gRAW_TEXRECT(c, xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gCORNERS(c, xl, yl, xh, yh, tile), _gWORDS(0, _gPAIR(s, t), _gPAIR(dsdx, dtdy))
#define gsDPTextureRectangle(...) _gRAW_TEXRECT(G_TEXRECT, __VA_ARGS__)
#define gDPTextureRectangle(pkt, ...) _gEACH(pkt, gsDPTextureRectangle(__VA_ARGS__))
#define gsDPTextureRectangleFlip(...) _gRAW_TEXRECT(G_TEXRECTFLIP, __VA_ARGS__)
#define gDPTextureRectangleFlip(pkt, ...) _gEACH(pkt, gsDPTextureRectangleFlip(__VA_ARGS__))

#define _gCUT(start, edge, step) ((start) - ((s16)(edge) < 0 ? (s16)(edge) * (s16)(step) >> 7 : 0))

// The same for corners that may be negative.
#define gsSPScisTextureRectangle(xl, yl, xh, yh, tile, s, t, dsdx, dtdy)                        \
    gsSPTextureRectangle(MAX((s16)(xl), 0), MAX((s16)(yl), 0), MAX((s16)(xh), 0),               \
                         MAX((s16)(yh), 0), tile, _gCUT(s, xl, dsdx), _gCUT(t, yl, dtdy), dsdx, \
                         dtdy)
#define gSPScisTextureRectangle(pkt, xl, yl, xh, yh, tile, s, t, dsdx, dtdy) \
    _gEACH(pkt, gsSPScisTextureRectangle(xl, yl, xh, yh, tile, s, t, dsdx, dtdy))
