// S2DEX2, the microcode for sprites and backgrounds.
#pragma once

#include <PR/gbi.h>

#define G_OBJ_RECTANGLE 0x01
#define G_OBJ_SPRITE 0x02
#define G_SELECT_DL 0x04
#define G_OBJ_LOADTXTR 0x05
#define G_OBJ_LDTX_SPRITE 0x06
#define G_OBJ_LDTX_RECT 0x07
#define G_OBJ_LDTX_RECT_R 0x08
#define G_BG_1CYC 0x09
#define G_BG_COPY 0x0a
#define G_OBJ_RENDERMODE 0x0b
#define G_OBJ_RECTANGLE_R 0xda
#define G_OBJ_MOVEMEM 0xdc
#define G_RDPHALF_0 0xe4
#define G_MW_GENSTAT 0x08

// ---- Backgrounds

#define G_BGLT_LOADBLOCK 0x0033
#define G_BGLT_LOADTILE 0xfff4
#define G_BG_FLAG_FLIPS 0x01
#define G_BG_FLAG_FLIPT 0x10

// For gSPBgRectCopy. guS2DInitBg fills the fields whose names start with tmem.
typedef struct {
    u16 imageX; // the first texel shown, u10.5
    u16 imageW; // the image's width, u10.2; a row is a multiple of 8 bytes
    s16 frameX; // where it is drawn, s10.2
    u16 frameW; // how wide, u10.2
    u16 imageY;
    u16 imageH;
    s16 frameY;
    u16 frameH;
    u64 *imagePtr;
    u16 imageLoad; // G_BGLT_LOADBLOCK or G_BGLT_LOADTILE
    u8 imageFmt;
    u8 imageSiz;
    u16 imagePal;
    u16 imageFlip; // 0 or G_BG_FLAG_FLIPS
    u16 tmemW;
    u16 tmemH;
    u16 tmemLoadSH;
    u16 tmemLoadTH;
    u16 tmemSizeW;
    u16 tmemSize;
} uObjBg_t;

// For gSPBgRect1Cyc.
typedef struct {
    u16 imageX; // the first texel shown, u10.5
    u16 imageW; // the image's width, u10.2; a row is a multiple of 8 bytes
    s16 frameX; // where it is drawn, s10.2
    u16 frameW; // how wide, u10.2
    u16 imageY;
    u16 imageH;
    s16 frameY;
    u16 frameH;
    u64 *imagePtr;
    u16 imageLoad; // G_BGLT_LOADBLOCK or G_BGLT_LOADTILE
    u8 imageFmt;
    u8 imageSiz;
    u16 imagePal;
    u16 imageFlip; // 0 or G_BG_FLAG_FLIPS
    u16 scaleW;    // texels for each pixel, u5.10
    u16 scaleH;
    s32 imageYorig; // the row that strips are counted from, s20.5
    u8 padding[4];
} uObjScaleBg_t;

typedef union {
    uObjBg_t b;
    uObjScaleBg_t s;
    long long int force_structure_alignment;
} uObjBg;

// Call it for gSPBgRectCopy whenever the sizes, format or kind of load have changed.
void guS2DInitBg(uObjBg *bg);

// Draws a background in copy mode: fast, and not scaled.
#define gsSPBgRectCopy(mptr) _gWORDS(G_BG_COPY, 0, mptr)
#define gSPBgRectCopy(pkt, mptr) _gONE(pkt, gsSPBgRectCopy(mptr))
// Draws a background in one-cycle mode, where it can be scaled, filtered and blended.
#define gsSPBgRect1Cyc(mptr) _gWORDS(G_BG_1CYC, 0, mptr)
#define gSPBgRect1Cyc(pkt, mptr) _gONE(pkt, gsSPBgRect1Cyc(mptr))

// ---- Sprites

#define G_OBJ_FLAG_FLIPS 0x01
#define G_OBJ_FLAG_FLIPT 0x10

typedef struct {
    s16 objX;   // the left edge, s10.2
    u16 scaleW; // texels for each pixel, u5.10
    u16 imageW; // the width in texels, u10.5
    u16 paddingX;
    s16 objY;
    u16 scaleH;
    u16 imageH;
    u16 paddingY;
    u16 imageStride; // words of TMEM from one row to the next
    u16 imageAdrs;   // the word of TMEM that has the first texel
    u8 imageFmt;
    u8 imageSiz;
    u8 imagePal;
    u8 imageFlags; // G_OBJ_FLAG_FLIPS and G_OBJ_FLAG_FLIPT
} uObjSprite_t;

typedef union {
    uObjSprite_t s;
    long long int force_structure_alignment;
} uObjSprite;

// A sprite's (x, y) is drawn at (A x + B y + X, C x + D y + Y).
typedef struct {
    s32 A, B, C, D;             // s15.16
    s16 X, Y;                   // s10.2
    u16 BaseScaleX, BaseScaleY; // u5.10, for gSPObjRectangleR
} uObjMtx_t;

typedef union {
    uObjMtx_t m;
    long long int force_structure_alignment;
} uObjMtx;

typedef struct {
    s16 X, Y;
    u16 BaseScaleX, BaseScaleY;
} uObjSubMtx_t;

typedef union {
    uObjSubMtx_t m;
    long long int force_structure_alignment;
} uObjSubMtx;

#define G_OBJRM_NOTXCLAMP 0x01
#define G_OBJRM_XLU 0x02
#define G_OBJRM_ANTIALIAS 0x04
#define G_OBJRM_BILERP 0x08
#define G_OBJRM_SHRINKSIZE_1 0x10
#define G_OBJRM_SHRINKSIZE_2 0x20
#define G_OBJRM_WIDEN 0x40

// Draws a sprite that is not turned.
#define gsSPObjRectangle(mptr) _gWORDS(G_OBJ_RECTANGLE, 0, mptr)
#define gSPObjRectangle(pkt, mptr) _gONE(pkt, gsSPObjRectangle(mptr))
// The same, moved by the matrix's X and Y and scaled by its BaseScale.
#define gsSPObjRectangleR(mptr) _gWORDS(G_OBJ_RECTANGLE_R, 0, mptr)
#define gSPObjRectangleR(pkt, mptr) _gONE(pkt, gsSPObjRectangleR(mptr))
// Draws a sprite through the whole matrix.
#define gsSPObjSprite(mptr) _gWORDS(G_OBJ_SPRITE, 0, mptr)
#define gSPObjSprite(pkt, mptr) _gONE(pkt, gsSPObjSprite(mptr))
// Loads the matrix.
#define gsSPObjMatrix(mptr) gsDma1p(G_OBJ_MOVEMEM, mptr, 0, sizeof(uObjMtx) - 1)
#define gSPObjMatrix(pkt, mptr) _gONE(pkt, gsSPObjMatrix(mptr))
// Loads only its position and BaseScale.
#define gsSPObjSubMatrix(mptr) gsDma1p(G_OBJ_MOVEMEM, mptr, 2, sizeof(uObjSubMtx) - 1)
#define gSPObjSubMatrix(pkt, mptr) _gONE(pkt, gsSPObjSubMatrix(mptr))
// Tells the microcode about the RDP's filter, so that it can place sprites' edges.
#define gsSPObjRenderMode(mode)                                                                 \
    _gWORDS(                                                                                    \
        G_OBJ_RENDERMODE,                                                                       \
        _gBELOW(mode, 0x80,                                                                     \
                "gSPObjRenderMode takes G_OBJRM_ flags; G_RM_ modes are for gDPSetRenderMode"), \
        mode)
#define gSPObjRenderMode(pkt, mode) _gONE(pkt, gsSPObjRenderMode(mode))

#define RM_SPRITE(clk) RM_OPA_SURF(clk)
#define G_RM_SPRITE RM_SPRITE(1)
#define G_RM_SPRITE2 RM_SPRITE(2)
#define RM_XLU_SPRITE(clk) RM_XLU_SURF(clk)
#define G_RM_XLU_SPRITE RM_XLU_SPRITE(1)
#define G_RM_XLU_SPRITE2 RM_XLU_SPRITE(2)
#define RM_AA_SPRITE(clk) RM_AA_TEX_TERR(clk)
#define G_RM_AA_SPRITE RM_AA_SPRITE(1)
#define G_RM_AA_SPRITE2 RM_AA_SPRITE(2)
#define RM_AA_XLU_SPRITE(clk) RM_AA_XLU_SURF(clk)
#define G_RM_AA_XLU_SPRITE RM_AA_XLU_SPRITE(1)
#define G_RM_AA_XLU_SPRITE2 RM_AA_XLU_SPRITE(2)
#define RM_RA_SPRITE(clk) (AA_EN | CVG_X_ALPHA | ALPHA_CVG_SEL | _gBY_ALPHA(clk))
#define G_RM_RA_SPRITE RM_RA_SPRITE(1)
#define G_RM_RA_SPRITE2 RM_RA_SPRITE(2)

// ---- Loads. One is skipped if (status & mask) == flag, so a flag of -1 with a mask of 0 never is.

#define G_OBJLT_TXTRBLOCK 0x00001033
#define G_OBJLT_TXTRTILE 0x00fc1034
#define G_OBJLT_TLUT 0x00000030

// The words of TMEM that `pix` texels take.
#define GS_PIX2TMEM(pix, siz) ((pix) >> (4 - (siz)))
#define GS_DXT_MAX 2047
#define GS_CALC_DXT(line) (GS_DXT_MAX / (line) + 1)
#define GS_PIX2DXT(pix, siz) GS_CALC_DXT(GS_PIX2TMEM(pix, siz))
#define GS_TB_TSIZE(pix, siz) (GS_PIX2TMEM(pix, siz) - 1)
#define GS_TB_TLINE(pix, siz) GS_PIX2DXT(pix, siz)
#define GS_TT_TWIDTH(pix, siz) (GS_PIX2TMEM(pix, siz) * 4 - 1)
#define GS_TT_THEIGHT(pix, siz) ((pix) * 4 - 1)
#define GS_PAL_HEAD(head) ((head) + 256)
#define GS_PAL_NUM(num) ((num) - 1)

// G_OBJLT_TXTRBLOCK: the fastest load.
typedef struct {
    u32 type;
    u64 *image;
    u16 tmem;  // the first word
    u16 tsize; // GS_TB_TSIZE(width * height, siz)
    u16 tline; // GS_TB_TLINE(width, siz)
    u16 sid;   // the status word: 0, 4, 8 or 12
    u32 flag;
    u32 mask;
} uObjTxtrBlock_t;

// G_OBJLT_TXTRTILE: for any width.
typedef struct {
    u32 type;
    u64 *image;
    u16 tmem;    // the first word
    u16 twidth;  // GS_TT_TWIDTH(width, siz)
    u16 theight; // GS_TT_THEIGHT(height, siz)
    u16 sid;     // the status word: 0, 4, 8 or 12
    u32 flag;
    u32 mask;
} uObjTxtrTile_t;

// G_OBJLT_TLUT: a palette.
typedef struct {
    u32 type;
    u64 *image;
    u16 phead; // GS_PAL_HEAD(first entry)
    u16 pnum;  // GS_PAL_NUM(entries)
    u16 zero;
    u16 sid; // the status word: 0, 4, 8 or 12
    u32 flag;
    u32 mask;
} uObjTxtrTLUT_t;

typedef union {
    uObjTxtrBlock_t block;
    uObjTxtrTile_t tile;
    uObjTxtrTLUT_t tlut;
    long long int force_structure_alignment;
} uObjTxtr;

typedef struct {
    uObjTxtr txtr;
    uObjSprite sprite;
} uObjTxSprite;

// Loads a texture or a palette.
#define gsSPObjLoadTxtr(tptr) _gWORDS(G_OBJ_LOADTXTR, sizeof(uObjTxtr) - 1, tptr)
#define gSPObjLoadTxtr(pkt, tptr) _gONE(pkt, gsSPObjLoadTxtr(tptr))
// A load and then gSPObjSprite.
#define gsSPObjLoadTxSprite(tptr) _gWORDS(G_OBJ_LDTX_SPRITE, sizeof(uObjTxSprite) - 1, tptr)
#define gSPObjLoadTxSprite(pkt, tptr) _gONE(pkt, gsSPObjLoadTxSprite(tptr))
// A load and then gSPObjRectangle.
#define gsSPObjLoadTxRect(tptr) _gWORDS(G_OBJ_LDTX_RECT, sizeof(uObjTxSprite) - 1, tptr)
#define gSPObjLoadTxRect(pkt, tptr) _gONE(pkt, gsSPObjLoadTxRect(tptr))
// A load and then gSPObjRectangleR.
#define gsSPObjLoadTxRectR(tptr) _gWORDS(G_OBJ_LDTX_RECT_R, sizeof(uObjTxSprite) - 1, tptr)
#define gSPObjLoadTxRectR(pkt, tptr) _gONE(pkt, gsSPObjLoadTxRectR(tptr))

// ---- Status words

#define _gSID(sid) ((sid) | _gNEED(!((sid) & ~12), "a sid is 0, 4, 8 or 12"))
#define _gSELECT(push, mptr, sid, flag, mask)     \
    gsDma1p(G_RDPHALF_0, flag, mptr, _gSID(sid)), \
        gsDma1p(G_SELECT_DL, mask, _SHIFTR(mptr, 16, 16), push)

// Sets a status word.
#define gsSPSetStatus(sid, val) gsMoveWd(G_MW_GENSTAT, _gSID(sid), val)
#define gSPSetStatus(pkt, sid, val) _gONE(pkt, gsSPSetStatus(sid, val))
// Calls a list unless (status & mask) == flag, and makes that so.
#define gsSPSelectDL(mptr, sid, flag, mask) _gSELECT(G_DL_PUSH, mptr, sid, flag, mask)
#define gSPSelectDL(pkt, mptr, sid, flag, mask) _gEACH(pkt, gsSPSelectDL(mptr, sid, flag, mask))
// The same, but does not come back.
#define gsSPSelectBranchDL(mptr, sid, flag, mask) _gSELECT(G_DL_NOPUSH, mptr, sid, flag, mask)
#define gSPSelectBranchDL(pkt, mptr, sid, flag, mask) \
    _gEACH(pkt, gsSPSelectBranchDL(mptr, sid, flag, mask))
