// The display list commands of F3DEX2 and S2DEX2. Opcodes from 0xe6 up are the RDP's own.
#pragma once

#include "base/bits.h"

typedef enum { NO_MICROCODE, F3DEX2 = 1, S2DEX2 = 2, BOTH_MICROCODES = F3DEX2 | S2DEX2 } Microcode;

// The two microcodes reuse opcodes, so a row matches the bits of the first word that `mask` names.
// The first row that matches counts.
// clang-format off
#define GBI_COMMANDS(X) /* name, who has it, first word, mask, the macro that makes it, description */ \
    X(OBJ_RECTANGLE,   S2DEX2, 0x01000000, 0xffffffff, "gSPObjRectangle",   "Draws a sprite that is not turned.") \
    X(OBJ_SPRITE,      S2DEX2, 0x02000000, 0xffffffff, "gSPObjSprite",      "Draws a sprite through the 2D matrix.") \
    X(OBJ_LOADTXTR,    S2DEX2, 0x05000017, 0xffffffff, "gSPObjLoadTxtr",    "Loads a texture or palette, unless the status word says that it is there.") \
    X(OBJ_LDTX_SPRITE, S2DEX2, 0x0600002f, 0xffffffff, "gSPObjLoadTxSprite", "Loads a texture, and draws a sprite through the 2D matrix.") \
    X(OBJ_LDTX_RECT,   S2DEX2, 0x0700002f, 0xffffffff, "gSPObjLoadTxRect",  "Loads a texture, and draws a sprite that is not turned.") \
    X(OBJ_LDTX_RECT_R, S2DEX2, 0x0800002f, 0xffffffff, "gSPObjLoadTxRectR", "Loads a texture, and draws a sprite that the 2D matrix moves and scales.") \
    X(OBJ_RECTANGLE_R, S2DEX2, 0xda000000, 0xffffffff, "gSPObjRectangleR",  "Draws a sprite that the 2D matrix moves and scales.") \
    X(OBJ_MATRIX,      S2DEX2, 0xdc170000, 0xffffffff, "gSPObjMatrix",      "Loads the 2D matrix.") \
    X(OBJ_SUBMATRIX,   S2DEX2, 0xdc070002, 0xffffffff, "gSPObjSubMatrix",   "Loads the 2D matrix's position and base scale.") \
    X(SELECT_DL,       S2DEX2, 0x04000000, 0xff000000, "gSPSelectDL",       "Runs a list, unless the status word says that it has run.") \
    X(BG_1CYC,         S2DEX2, 0x09000000, 0xff000000, "gSPBgRect1Cyc",     "Draws a background that may be scaled.") \
    X(BG_COPY,         S2DEX2, 0x0a000000, 0xff000000, "gSPBgRectCopy",     "Draws a background in copy mode.") \
    X(OBJ_RENDERMODE,  S2DEX2, 0x0b000000, 0xff000000, "gSPObjRenderMode",  "Says how sprites' edges allow for filtering.") \
    X(GENSTAT,         S2DEX2, 0xdb080000, 0xffff0000, "gSPSetStatus",      "Sets one of the four status words.") \
    X(VTX,             F3DEX2, 0x01000000, 0xff000000, "gSPVertex",         "Transforms, lights and keeps vertices.") \
    X(MODIFYVTX,       F3DEX2, 0x02000000, 0xff000000, "gSPModifyVertex",   "Changes a vertex that has been loaded.") \
    X(CULLDL,          F3DEX2, 0x03000000, 0xff000000, "gSPCullDisplayList", "Ends the list if these vertices are all off one side of the view.") \
    X(BRANCH_Z,        F3DEX2, 0x04000000, 0xff000000, "gSPBranchLessZ",    "Jumps if a vertex is nearer than a depth.") \
    X(TRI1,            F3DEX2, 0x05000000, 0xff000000, "gSP1Triangle",      "Draws a triangle.") \
    X(TRI2,            F3DEX2, 0x06000000, 0xff000000, "gSP2Triangles",     "Draws two triangles.") \
    X(QUAD,            F3DEX2, 0x07000000, 0xff000000, "gSP1Quadrangle",    "Draws a quadrangle as two triangles.") \
    X(LINE3D,          F3DEX2, 0x08000000, 0xff000000, "gSPLine3D",         "Does nothing: lines need another microcode.") \
    X(MTX,             F3DEX2, 0xda000000, 0xff000000, "gSPMatrix",         "Loads or multiplies a matrix.") \
    X(DMA_IO,          F3DEX2, 0xd6000000, 0xff000000, "gSPDma_io",         "Copies to or from the microcode's own memory.") \
    X(TEXTURE,         BOTH_MICROCODES, 0xd7000000, 0xff000000, "gSPTexture",      "Turns triangles' texture on, and gives its tile and scale.") \
    X(POPMTX,          BOTH_MICROCODES, 0xd8000000, 0xff000000, "gSPPopMatrix",    "Goes back to a pushed model-view matrix.") \
    X(GEOMETRYMODE,    BOTH_MICROCODES, 0xd9000000, 0xff000000, "gSPGeometryMode", "Clears and sets depth, shading, culling, fog and lighting.") \
    X(SEGMENT,         BOTH_MICROCODES, 0xdb060000, 0xffff0000, "gSPSegment",      "Sets the base of a segment of addresses.") \
    X(MOVEWORD,        BOTH_MICROCODES, 0xdb000000, 0xff000000, "gMoveWd",         "Sets the light count, a light's colour, the fog or the clip ratio.") \
    X(VIEWPORT,        BOTH_MICROCODES, 0xdc000008, 0xff0000ff, "gSPViewport",     "Loads the viewport.") \
    X(MOVEMEM,         F3DEX2,          0xdc000000, 0xff000000, "gSPLight",        "Loads a light, a look-at direction or the combined matrix.") \
    X(LOAD_UCODE,      BOTH_MICROCODES, 0xdd000000, 0xff000000, "gSPLoadUcode",    "Changes to another microcode.") \
    X(DL,              BOTH_MICROCODES, 0xde000000, 0xff000000, "gSPDisplayList",  "Calls another list, or jumps to it.") \
    X(ENDDL,           BOTH_MICROCODES, 0xdf000000, 0xff000000, "gSPEndDisplayList", "Returns from a list.") \
    X(NOOP,            BOTH_MICROCODES, 0x00000000, 0xff000000, "gDPNoOp",         "Does nothing, on the RDP.") \
    X(SPNOOP,          BOTH_MICROCODES, 0xe0000000, 0xff000000, "gSPNoOp",         "Does nothing.") \
    X(RUN_TASK,        BOTH_MICROCODES, 0xd34d4300, 0xffffff00, "gMCRunTask",      "Runs one of the sketch's microcodes. Only Microcade has this.") \
    X(SPECIAL_3,       BOTH_MICROCODES, 0xd3000000, 0xff000000, "G_SPECIAL_3",     "Does nothing.") \
    X(SPECIAL,         BOTH_MICROCODES, 0xd4000000, 0xfe000000, "G_SPECIAL_1",     "Does nothing.") \
    X(RDPHALF_1,       BOTH_MICROCODES, 0xe1000000, 0xff000000, "gImmp1",          "Holds a word for the command that follows.") \
    X(SETOTHERMODE_L,  BOTH_MICROCODES, 0xe2000000, 0xff000000, "gSPSetOtherMode", "Changes the render mode, alpha compare or depth source.") \
    X(SETOTHERMODE_H,  BOTH_MICROCODES, 0xe3000000, 0xff000000, "gSPSetOtherMode", "Changes the cycle type, or a texture or dither mode.") \
    X(TEXRECT,         BOTH_MICROCODES, 0xe4000000, 0xfe000000, "gSPTextureRectangle", "Holds a texture rectangle's corners, or the first half of gSPSelectDL.") \
    X(RDPHALF_2,       BOTH_MICROCODES, 0xf1000000, 0xff000000, "gSPTextureRectangle", "Gives a texture rectangle's steps, and sends it.") \
    X(RDP,             BOTH_MICROCODES, 0xe0000000, 0xe0000000, "gDP",             "A command for the RDP, passed on.")
// clang-format on

#define X(name, ...) GBI_##name,
typedef enum { GBI_COMMANDS(X) GBI_UNKNOWN } GbiCommand;
#undef X

typedef struct {
    Microcode microcodes;
    uint32_t word, mask;
    const char *name, *macro, *description;
} GbiCommandInfo;

const GbiCommandInfo *gbi_command_info(GbiCommand command);
// A command that only the other microcode has comes back too, so that it can be named.
GbiCommand gbi_decode(Microcode microcode, uint32_t first_word);
