// Commands for the microcode itself: lists, matrices, vertices, triangles and lights.
#pragma once

#include <PR/gbi_rdp.h>
#include <PR/os.h>
#include <PR/ucode.h>

#define G_VTX 0x01
#define G_MODIFYVTX 0x02
#define G_CULLDL 0x03
#define G_BRANCH_Z 0x04
#define G_TRI1 0x05
#define G_TRI2 0x06
#define G_QUAD 0x07
#define G_LINE3D 0x08
#define G_SPECIAL_3 0xd3
#define G_SPECIAL_2 0xd4
#define G_SPECIAL_1 0xd5
#define G_DMA_IO 0xd6
#define G_TEXTURE 0xd7
#define G_POPMTX 0xd8
#define G_GEOMETRYMODE 0xd9
#define G_MTX 0xda
#define G_MOVEWORD 0xdb
#define G_MOVEMEM 0xdc
#define G_LOAD_UCODE 0xdd
#define G_DL 0xde
#define G_ENDDL 0xdf
#define G_SPNOOP 0xe0

#define G_ON 1
#define G_OFF 0

// What G_MOVEWORD and G_MOVEMEM write, and where in it.
#define G_MW_MATRIX 0x00
#define G_MW_NUMLIGHT 0x02
#define G_MW_CLIP 0x04
#define G_MW_SEGMENT 0x06
#define G_MW_FOG 0x08
#define G_MW_LIGHTCOL 0x0a
#define G_MW_FORCEMTX 0x0c
#define G_MW_PERSPNORM 0x0e
#define G_MV_MMTX 2
#define G_MV_PMTX 6
#define G_MV_VIEWPORT 8
#define G_MV_LIGHT 10
#define G_MV_POINT 12
#define G_MV_MATRIX 14
#define G_MWO_NUMLIGHT 0
#define G_MWO_FOG 0
#define G_MWO_CLIP_RNX 0x04
#define G_MWO_CLIP_RNY 0x0c
#define G_MWO_CLIP_RPX 0x14
#define G_MWO_CLIP_RPY 0x1c
#define G_MVO_LOOKATX 0
#define G_MVO_LOOKATY 24
#define G_MVO_L0 48
#define G_MVO_L1 72
#define G_MVO_L2 96
#define G_MVO_L3 120
#define G_MVO_L4 144
#define G_MVO_L5 168
#define G_MVO_L6 192
#define G_MVO_L7 216
#define G_MWO_SEGMENT_0 0x00
#define G_MWO_SEGMENT_1 0x01
#define G_MWO_SEGMENT_2 0x02
#define G_MWO_SEGMENT_3 0x03
#define G_MWO_SEGMENT_4 0x04
#define G_MWO_SEGMENT_5 0x05
#define G_MWO_SEGMENT_6 0x06
#define G_MWO_SEGMENT_7 0x07
#define G_MWO_SEGMENT_8 0x08
#define G_MWO_SEGMENT_9 0x09
#define G_MWO_SEGMENT_A 0x0a
#define G_MWO_SEGMENT_B 0x0b
#define G_MWO_SEGMENT_C 0x0c
#define G_MWO_SEGMENT_D 0x0d
#define G_MWO_SEGMENT_E 0x0e
#define G_MWO_SEGMENT_F 0x0f
#define G_MWO_aLIGHT_1 0
#define G_MWO_bLIGHT_1 4
#define G_MWO_aLIGHT_2 24
#define G_MWO_bLIGHT_2 28
#define G_MWO_aLIGHT_3 48
#define G_MWO_bLIGHT_3 52
#define G_MWO_aLIGHT_4 72
#define G_MWO_bLIGHT_4 76
#define G_MWO_aLIGHT_5 96
#define G_MWO_bLIGHT_5 100
#define G_MWO_aLIGHT_6 120
#define G_MWO_bLIGHT_6 124
#define G_MWO_aLIGHT_7 144
#define G_MWO_bLIGHT_7 148
#define G_MWO_aLIGHT_8 168
#define G_MWO_bLIGHT_8 172
#define G_MWO_MATRIX_XX_XY_I 0
#define G_MWO_MATRIX_XZ_XW_I 4
#define G_MWO_MATRIX_YX_YY_I 8
#define G_MWO_MATRIX_YZ_YW_I 12
#define G_MWO_MATRIX_ZX_ZY_I 16
#define G_MWO_MATRIX_ZZ_ZW_I 20
#define G_MWO_MATRIX_WX_WY_I 24
#define G_MWO_MATRIX_WZ_WW_I 28
#define G_MWO_MATRIX_XX_XY_F 32
#define G_MWO_MATRIX_XZ_XW_F 36
#define G_MWO_MATRIX_YX_YY_F 40
#define G_MWO_MATRIX_YZ_YW_F 44
#define G_MWO_MATRIX_ZX_ZY_F 48
#define G_MWO_MATRIX_ZZ_ZW_F 52
#define G_MWO_MATRIX_WX_WY_F 56
#define G_MWO_MATRIX_WZ_WW_F 60

// Writes a word of the microcode's state.
#define gsMoveWd(index, offset, data) \
    _gWORDS(G_MOVEWORD, _SHIFTL(index, 16, 8) | _SHIFTL(offset, 0, 16), data)
#define gMoveWd(pkt, index, offset, data) _gONE(pkt, gsMoveWd(index, offset, data))
// A command with an address, a length and a parameter.
#define gsDma1p(c, s, l, p) _gWORDS(c, _SHIFTL(p, 16, 8) | _SHIFTL(l, 0, 16), s)
#define gDma1p(pkt, c, s, l, p) _gONE(pkt, gsDma1p(c, s, l, p))
// A command that copies `len` bytes into the microcode's state.
#define gsDma2p(c, adrs, len, idx, ofs)                                                         \
    _gWORDS(c, _SHIFTL(((len) - 1) / 8, 19, 5) | _SHIFTL((ofs) / 8, 8, 8) | _SHIFTL(idx, 0, 8), \
            adrs)
#define gDma2p(pkt, c, adrs, len, idx, ofs) _gONE(pkt, gsDma2p(c, adrs, len, idx, ofs))

// ---- Lists

#define G_DL_PUSH 0
#define G_DL_NOPUSH 1
#define NUM_SEGMENTS 16
#define SEGMENT_OFFSET(address) ((unsigned int)(address) & 0x00ffffff)
#define SEGMENT_NUMBER(address) ((unsigned int)(address) << 4 >> 28)
#define SEGMENT_ADDR(segment, offset) (((segment) << 24) + (offset))

// Does nothing.
#define gsSPNoOp() _gWORDS(G_SPNOOP, 0, 0)
#define gSPNoOp(pkt) _gONE(pkt, gsSPNoOp())
// Runs another list, and then goes on with this one.
#define gsSPDisplayList(dl) gsDma1p(G_DL, dl, 0, G_DL_PUSH)
#define gSPDisplayList(pkt, dl) _gONE(pkt, gsSPDisplayList(dl))
// Goes on with another list.
#define gsSPBranchList(dl) gsDma1p(G_DL, dl, 0, G_DL_NOPUSH)
#define gSPBranchList(pkt, dl) _gONE(pkt, gsSPBranchList(dl))
// Ends a list.
#define gsSPEndDisplayList() _gWORDS(G_ENDDL, 0, 0)
#define gSPEndDisplayList(pkt) _gONE(pkt, gsSPEndDisplayList())
// From now on, a pointer whose top byte is `segment` counts from `base`.
#define gsSPSegment(segment, base) \
    gsMoveWd(G_MW_SEGMENT,         \
             (segment) * 4 + _gBELOW(segment, 16, "segments are numbered from 0 to 15"), base)
#define gSPSegment(pkt, segment, base) _gONE(pkt, gsSPSegment(segment, base))
// Changes to the microcode with this code and data.
#define gsSPLoadUcodeEx(uc_start, uc_dstart, uc_dsize) \
    gsImmp1(G_RDPHALF_1, uc_dstart), _gWORDS(G_LOAD_UCODE, _SHIFTL((uc_dsize) - 1, 0, 16), uc_start)
#define gSPLoadUcodeEx(pkt, uc_start, uc_dstart, uc_dsize) \
    _gEACH(pkt, gsSPLoadUcodeEx(uc_start, uc_dstart, uc_dsize))
#define gsSPLoadUcode(uc_start, uc_dstart) gsSPLoadUcodeEx(uc_start, uc_dstart, SP_UCODE_DATA_SIZE)
#define gSPLoadUcode(pkt, uc_start, uc_dstart) _gEACH(pkt, gsSPLoadUcode(uc_start, uc_dstart))
// Changes to gspF3DEX2_fifo or gspS2DEX2_fifo. The geometry mode, lights and vertices are lost.
#define gsSPLoadUcodeL(ucode) \
    gsSPLoadUcode(OS_K0_TO_PHYSICAL(ucode##TextStart), OS_K0_TO_PHYSICAL(ucode##DataStart))
#define gSPLoadUcodeL(pkt, ucode) _gEACH(pkt, gsSPLoadUcodeL(ucode))
// Copies between RDRAM and the microcode's own memory.
#define gsSPDma_io(flag, dmem, dram, size) \
    _gWORDS(G_DMA_IO,                      \
            _SHIFTL(flag, 23, 1) | _SHIFTL((dmem) / 8, 13, 10) | _SHIFTL((size) - 1, 0, 12), dram)
#define gSPDma_io(pkt, flag, dmem, dram, size) _gONE(pkt, gsSPDma_io(flag, dmem, dram, size))
#define gsSPDmaRead(dmem, dram, size) gsSPDma_io(0, dmem, dram, size)
#define gSPDmaRead(pkt, dmem, dram, size) _gONE(pkt, gsSPDmaRead(dmem, dram, size))
#define gsSPDmaWrite(dmem, dram, size) gsSPDma_io(1, dmem, dram, size)
#define gSPDmaWrite(pkt, dmem, dram, size) _gONE(pkt, gsSPDmaWrite(dmem, dram, size))

// ---- Matrices and the view

#define G_MTX_MODELVIEW 0
#define G_MTX_PROJECTION 4
#define G_MTX_MUL 0
#define G_MTX_LOAD 2
#define G_MTX_NOPUSH 0
#define G_MTX_PUSH 1
#define FRUSTRATIO_1 1
#define FRUSTRATIO_2 2
#define FRUSTRATIO_3 3
#define FRUSTRATIO_4 4
#define FRUSTRATIO_5 5
#define FRUSTRATIO_6 6
#define FR_NEG_FRUSTRATIO_1 1
#define FR_POS_FRUSTRATIO_1 0xffff
#define FR_NEG_FRUSTRATIO_2 2
#define FR_POS_FRUSTRATIO_2 0xfffe
#define FR_NEG_FRUSTRATIO_3 3
#define FR_POS_FRUSTRATIO_3 0xfffd
#define FR_NEG_FRUSTRATIO_4 4
#define FR_POS_FRUSTRATIO_4 0xfffc
#define FR_NEG_FRUSTRATIO_5 5
#define FR_POS_FRUSTRATIO_5 0xfffb
#define FR_NEG_FRUSTRATIO_6 6
#define FR_POS_FRUSTRATIO_6 0xfffa

// Loads the model-view or projection matrix, or multiplies it by `m`.
#define gsSPMatrix(m, p)                                                                         \
    gsDma2p(G_MTX, m, sizeof(Mtx),                                                               \
            ((p) ^ G_MTX_PUSH) | _gBELOW(p, 8, "gSPMatrix takes G_MTX_ flags after the matrix"), \
            0)
#define gSPMatrix(pkt, m, p) _gONE(pkt, gsSPMatrix(m, p))
// Goes back `num` pushes of the model-view matrix.
#define gsSPPopMatrixN(n, num) gsDma2p(G_POPMTX, (num) * 64, 64, 2, 0)
#define gSPPopMatrixN(pkt, n, num) _gONE(pkt, gsSPPopMatrixN(n, num))
#define gsSPPopMatrix(n) gsSPPopMatrixN(n, 1)
#define gSPPopMatrix(pkt, n) _gONE(pkt, gsSPPopMatrix(n))
// Replaces the product of the two matrices, until either changes.
#define gsSPForceMatrix(m) \
    gsDma2p(G_MOVEMEM, m, sizeof(Mtx), G_MV_MATRIX, 0), gsMoveWd(G_MW_FORCEMTX, 0, 0x10000)
#define gSPForceMatrix(pkt, m) _gEACH(pkt, gsSPForceMatrix(m))
// Replaces one word of that product.
#define gsSPInsertMatrix(where, num) gsMoveWd(G_MW_MATRIX, where, num)
#define gSPInsertMatrix(pkt, where, num) _gONE(pkt, gsSPInsertMatrix(where, num))
// Takes the number that guPerspective gives, which keeps w precise.
#define gsSPPerspNormalize(s) gsMoveWd(G_MW_PERSPNORM, 0, s)
#define gSPPerspNormalize(pkt, s) _gONE(pkt, gsSPPerspNormalize(s))
// Where on the screen the view lands.
#define gsSPViewport(v) gsDma2p(G_MOVEMEM, v, sizeof(Vp), G_MV_VIEWPORT, 0)
#define gSPViewport(pkt, v) _gONE(pkt, gsSPViewport(v))
// Triangles are clipped where they leave a box this many times the viewport's size.
#define gsSPClipRatio(r)                                                            \
    gsMoveWd(G_MW_CLIP, G_MWO_CLIP_RNX, r), gsMoveWd(G_MW_CLIP, G_MWO_CLIP_RNY, r), \
        gsMoveWd(G_MW_CLIP, G_MWO_CLIP_RPX, -(r) & 0xffff),                         \
        gsMoveWd(G_MW_CLIP, G_MWO_CLIP_RPY, -(r) & 0xffff)
#define gSPClipRatio(pkt, r) _gEACH(pkt, gsSPClipRatio(r))

// ---- Geometry

#define G_ZBUFFER 0x1
#define G_SHADE 0x4
#define G_TEXTURE_ENABLE 0
#define G_CULL_FRONT 0x200
#define G_CULL_BACK 0x400
#define G_CULL_BOTH 0x600
#define G_FOG 0x10000
#define G_LIGHTING 0x20000
#define G_TEXTURE_GEN 0x40000
#define G_TEXTURE_GEN_LINEAR 0x80000
#define G_LOD 0x100000
#define G_SHADING_SMOOTH 0x200000
#define G_CLIPPING 0x800000

// Clears the flags in `c`, and then sets those in `s`.
#define gsSPGeometryMode(c, s) _gWORDS(G_GEOMETRYMODE, _SHIFTL(~(unsigned int)(c), 0, 24), s)
#define gSPGeometryMode(pkt, c, s) _gONE(pkt, gsSPGeometryMode(c, s))
#define gsSPSetGeometryMode(word) gsSPGeometryMode(0, word)
#define gSPSetGeometryMode(pkt, word) _gONE(pkt, gsSPSetGeometryMode(word))
#define gsSPClearGeometryMode(word) gsSPGeometryMode(word, 0)
#define gSPClearGeometryMode(pkt, word) _gONE(pkt, gsSPClearGeometryMode(word))
#define gsSPLoadGeometryMode(word) gsSPGeometryMode(-1, word)
#define gSPLoadGeometryMode(pkt, word) _gONE(pkt, gsSPLoadGeometryMode(word))
// Scales texture coordinates by s and t over 65536, and names the tile and the last mipmap level.
#define gsSPTexture(s, t, level, tile, on) gsSPTextureL(s, t, level, 0, tile, on)
#define gSPTexture(pkt, s, t, level, tile, on) _gONE(pkt, gsSPTexture(s, t, level, tile, on))
#define gsSPTextureL(s, t, level, xparam, tile, on)                               \
    _gWORDS(G_TEXTURE,                                                            \
            _SHIFTL(xparam, 16, 8) | _SHIFTL(level, 11, 3) | _gTILE(tile) >> 16 | \
                _SHIFTL(on, 1, 7),                                                \
            _gPAIR(s, t))
#define gSPTextureL(pkt, s, t, level, xparam, tile, on) \
    _gONE(pkt, gsSPTextureL(s, t, level, xparam, tile, on))
// With G_FOG, a vertex's alpha becomes z / w * fm + fo.
#define gsSPFogFactor(fm, fo) gsMoveWd(G_MW_FOG, G_MWO_FOG, _gPAIR(fm, fo))
#define gSPFogFactor(pkt, fm, fo) _gONE(pkt, gsSPFogFactor(fm, fo))
// Fog starts at `min` and is complete at `max`, where 0 is the near plane and 1000 the far one.
#define gsSPFogPosition(min, max) \
    gsSPFogFactor(128000 / ((max) - (min)), (500 - (min)) * 256 / ((max) - (min)))
#define gSPFogPosition(pkt, min, max) _gONE(pkt, gsSPFogPosition(min, max))

#define G_MWO_POINT_RGBA 0x10
#define G_MWO_POINT_ST 0x14
#define G_MWO_POINT_XYSCREEN 0x18
#define G_MWO_POINT_ZSCREEN 0x1c
#define G_BZ_PERSP 0
#define G_BZ_ORTHO 1

#define _gSLOT(v) (((v) * 2) | _gBELOW(v, 32, "vertex slots are numbered from 0 to 31"))
#define _gSLOTS(a, b, c) (_SHIFTL((a) * 2, 16, 8) | _SHIFTL((b) * 2, 8, 8) | _SHIFTL((c) * 2, 0, 8))
// The flag names the vertex that goes first, and gives a flat triangle its colour.
#define _gTRIANGLE(v0, v1, v2, flag)         \
    (((flag) == 0   ? _gSLOTS(v0, v1, v2)    \
      : (flag) == 1 ? _gSLOTS(v1, v2, v0)    \
                    : _gSLOTS(v2, v0, v1)) | \
     _gBELOW((v0) | (v1) | (v2), 32, "vertex slots are numbered from 0 to 31"))
#define _gTURNED(v0, v1, v2, v3, flag) \
    ((flag) == 0 ? (v0) : (flag) == 1 ? (v1) : (flag) == 2 ? (v2) : (v3))

// Transforms and lights `n` vertices, and keeps them in the slots from `v0` on.
#define gsSPVertex(v, n, v0)                                                            \
    _gWORDS(G_VTX,                                                                      \
            _SHIFTL(n, 12, 8) | _SHIFTL((v0) + (n), 1, 7) |                             \
                _gBELOW((v0) + (n), 33,                                                 \
                        "gSPVertex has 32 slots; load and draw the vertices in parts"), \
            v)
#define gSPVertex(pkt, v, n, v0) _gONE(pkt, gsSPVertex(v, n, v0))
// Changes a part of a loaded vertex, named by a G_MWO_POINT_ value.
#define gsSPModifyVertex(vtx, where, val) \
    _gWORDS(G_MODIFYVTX, _SHIFTL(where, 16, 8) | _SHIFTL(_gSLOT(vtx), 0, 16), val)
#define gSPModifyVertex(pkt, vtx, where, val) _gONE(pkt, gsSPModifyVertex(vtx, where, val))
// Draws between three slots. Its front is the side from which they go anticlockwise.
#define gsSP1Triangle(v0, v1, v2, flag) _gWORDS(G_TRI1, _gTRIANGLE(v0, v1, v2, flag), 0)
#define gSP1Triangle(pkt, v0, v1, v2, flag) _gONE(pkt, gsSP1Triangle(v0, v1, v2, flag))
// Draws two triangles.
#define gsSP2Triangles(v00, v01, v02, flag0, v10, v11, v12, flag1) \
    _gWORDS(G_TRI2, _gTRIANGLE(v00, v01, v02, flag0), _gTRIANGLE(v10, v11, v12, flag1))
#define gSP2Triangles(pkt, v00, v01, v02, flag0, v10, v11, v12, flag1) \
    _gONE(pkt, gsSP2Triangles(v00, v01, v02, flag0, v10, v11, v12, flag1))
// Draws a quadrangle.
#define gsSP1Quadrangle(v0, v1, v2, v3, flag)                                       \
    _gWORDS(G_QUAD,                                                                 \
            _gSLOTS(_gTURNED(v0, v1, v2, v3, flag), _gTURNED(v1, v2, v3, v0, flag), \
                    _gTURNED(v2, v3, v0, v1, flag)),                                \
            _gSLOTS(_gTURNED(v0, v1, v2, v3, flag), _gTURNED(v2, v3, v0, v1, flag), \
                    _gTURNED(v3, v0, v1, v2, flag)))
#define gSP1Quadrangle(pkt, v0, v1, v2, v3, flag) _gONE(pkt, gsSP1Quadrangle(v0, v1, v2, v3, flag))
// Lines need another microcode: F3DEX2 skips them.
#define gsSPLineW3D(v0, v1, wd, flag)                                                              \
    _gWORDS(G_LINE3D, ((flag) == 0 ? _gSLOTS(v0, v1, 0) : _gSLOTS(v1, v0, 0)) | _SHIFTL(wd, 0, 8), \
            0)
#define gSPLineW3D(pkt, v0, v1, wd, flag) _gONE(pkt, gsSPLineW3D(v0, v1, wd, flag))
#define gsSPLine3D(v0, v1, flag) gsSPLineW3D(v0, v1, 0, flag)
#define gSPLine3D(pkt, v0, v1, flag) _gONE(pkt, gsSPLine3D(v0, v1, flag))
// Ends the list if the vertices from `vstart` to `vend` are all off one side of the view.
#define gsSPCullDisplayList(vstart, vend) \
    _gWORDS(G_CULLDL, _SHIFTL(_gSLOT(vstart), 0, 16), _SHIFTL(_gSLOT(vend), 0, 16))
#define gSPCullDisplayList(pkt, vstart, vend) _gONE(pkt, gsSPCullDisplayList(vstart, vend))

// The screen's z, in 16.16, at a distance from the eye.
#define G_DEPTOZSrg(zval, near, far, flag, zmin, zmax)                                      \
    ((unsigned int)(long)(((flag) == G_BZ_PERSP ? (1.0f - (float)(near) / (float)(zval)) /  \
                                                      (1.0f - (float)(near) / (float)(far)) \
                                                : ((float)(zval) - (float)(near)) /         \
                                                      ((float)(far) - (float)(near))) *     \
                          65536.0f) *                                                       \
         ((int)((zmax) - (zmin)) & ~1) +                                                    \
     (int)((zmin) * 65536.0f))
#define G_DEPTOZS(zval, near, far, flag) G_DEPTOZSrg(zval, near, far, flag, 0, G_MAXZ)

// Goes on with `dl` if a vertex's z on the screen is less than `zval`.
#define gsSPBranchLessZraw(dl, vtx, zval) \
    gsImmp1(G_RDPHALF_1, dl), _gWORDS(G_BRANCH_Z, _gXY((vtx) * 5, _gSLOT(vtx)), zval)
#define gSPBranchLessZraw(pkt, dl, vtx, zval) _gEACH(pkt, gsSPBranchLessZraw(dl, vtx, zval))
// The same for a distance from the eye.
#define gsSPBranchLessZrg(dl, vtx, zval, near, far, flag, zmin, zmax) \
    gsSPBranchLessZraw(dl, vtx, G_DEPTOZSrg(zval, near, far, flag, zmin, zmax))
#define gSPBranchLessZrg(pkt, dl, vtx, zval, near, far, flag, zmin, zmax) \
    _gEACH(pkt, gsSPBranchLessZrg(dl, vtx, zval, near, far, flag, zmin, zmax))
#define gsSPBranchLessZ(dl, vtx, zval, near, far, flag) \
    gsSPBranchLessZrg(dl, vtx, zval, near, far, flag, 0, G_MAXZ)
#define gSPBranchLessZ(pkt, dl, vtx, zval, near, far, flag) \
    _gEACH(pkt, gsSPBranchLessZ(dl, vtx, zval, near, far, flag))

// ---- Lights

// There is always at least one directional light, so NUMLIGHTS_0 needs a black one.
#define NUMLIGHTS_0 1
#define NUMLIGHTS_1 1
#define NUMLIGHTS_2 2
#define NUMLIGHTS_3 3
#define NUMLIGHTS_4 4
#define NUMLIGHTS_5 5
#define NUMLIGHTS_6 6
#define NUMLIGHTS_7 7
#define LIGHT_1 1
#define LIGHT_2 2
#define LIGHT_3 3
#define LIGHT_4 4
#define LIGHT_5 5
#define LIGHT_6 6
#define LIGHT_7 7
#define LIGHT_8 8
#define NUML(n) ((n) * 24)
#define _gLIGHT_OFFSET(n) (((n) - 1) * 24 + _gBELOW((n) - 1, 8, "lights are numbered from 1 to 8"))

// Lights 1 to n are directional, and n + 1 is the ambient one. New directions now take effect.
#define gsSPNumLights(n)                    \
    gsMoveWd(G_MW_NUMLIGHT, G_MWO_NUMLIGHT, \
             NUML(n) + _gBELOW(n, 8, "there can be 7 directional lights at most"))
#define gSPNumLights(pkt, n) _gONE(pkt, gsSPNumLights(n))
// Loads light n. Its direction waits for the next gSPNumLights or matrix.
#define gsSPLight(l, n) \
    gsDma2p(G_MOVEMEM, l, sizeof(Light), G_MV_LIGHT, G_MVO_L0 + _gLIGHT_OFFSET(n))
#define gSPLight(pkt, l, n) _gONE(pkt, gsSPLight(l, n))
// Changes both colours of light n to 0xRRGGBB00.
#define gsSPLightColor(n, col)                       \
    gsMoveWd(G_MW_LIGHTCOL, _gLIGHT_OFFSET(n), col), \
        gsMoveWd(G_MW_LIGHTCOL, _gLIGHT_OFFSET(n) + 4, col)
#define gSPLightColor(pkt, n, col) _gEACH(pkt, gsSPLightColor(n, col))
// Loads a whole structure that gdSPDefLights has filled.
#define gsSPSetLights0(name) \
    gsSPNumLights(NUMLIGHTS_0), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).a, 2)
#define gSPSetLights0(pkt, name) _gEACH(pkt, gsSPSetLights0(name))
#define gsSPSetLights1(name) \
    gsSPNumLights(NUMLIGHTS_1), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).a, 2)
#define gSPSetLights1(pkt, name) _gEACH(pkt, gsSPSetLights1(name))
#define gsSPSetLights2(name)                                                            \
    gsSPNumLights(NUMLIGHTS_2), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2), \
        gsSPLight(&(name).a, 3)
#define gSPSetLights2(pkt, name) _gEACH(pkt, gsSPSetLights2(name))
#define gsSPSetLights3(name)                                                            \
    gsSPNumLights(NUMLIGHTS_3), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2), \
        gsSPLight(&(name).l[2], 3), gsSPLight(&(name).a, 4)
#define gSPSetLights3(pkt, name) _gEACH(pkt, gsSPSetLights3(name))
#define gsSPSetLights4(name)                                                            \
    gsSPNumLights(NUMLIGHTS_4), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2), \
        gsSPLight(&(name).l[2], 3), gsSPLight(&(name).l[3], 4), gsSPLight(&(name).a, 5)
#define gSPSetLights4(pkt, name) _gEACH(pkt, gsSPSetLights4(name))
#define gsSPSetLights5(name)                                                                \
    gsSPNumLights(NUMLIGHTS_5), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2),     \
        gsSPLight(&(name).l[2], 3), gsSPLight(&(name).l[3], 4), gsSPLight(&(name).l[4], 5), \
        gsSPLight(&(name).a, 6)
#define gSPSetLights5(pkt, name) _gEACH(pkt, gsSPSetLights5(name))
#define gsSPSetLights6(name)                                                                \
    gsSPNumLights(NUMLIGHTS_6), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2),     \
        gsSPLight(&(name).l[2], 3), gsSPLight(&(name).l[3], 4), gsSPLight(&(name).l[4], 5), \
        gsSPLight(&(name).l[5], 6), gsSPLight(&(name).a, 7)
#define gSPSetLights6(pkt, name) _gEACH(pkt, gsSPSetLights6(name))
#define gsSPSetLights7(name)                                                                \
    gsSPNumLights(NUMLIGHTS_7), gsSPLight(&(name).l[0], 1), gsSPLight(&(name).l[1], 2),     \
        gsSPLight(&(name).l[2], 3), gsSPLight(&(name).l[3], 4), gsSPLight(&(name).l[4], 5), \
        gsSPLight(&(name).l[5], 6), gsSPLight(&(name).l[6], 7), gsSPLight(&(name).a, 8)
#define gSPSetLights7(pkt, name) _gEACH(pkt, gsSPSetLights7(name))
// The directions that G_TEXTURE_GEN measures normals against.
#define gsSPLookAtX(l) gsDma2p(G_MOVEMEM, l, sizeof(Light), G_MV_LIGHT, G_MVO_LOOKATX)
#define gSPLookAtX(pkt, l) _gONE(pkt, gsSPLookAtX(l))
#define gsSPLookAtY(l) gsDma2p(G_MOVEMEM, l, sizeof(Light), G_MV_LIGHT, G_MVO_LOOKATY)
#define gSPLookAtY(pkt, l) _gONE(pkt, gsSPLookAtY(l))
#define gsSPLookAt(la) gsSPLookAtX(la), gsSPLookAtY((char *)(la) + 16)
#define gSPLookAt(pkt, la) _gEACH(pkt, gsSPLookAt(la))
