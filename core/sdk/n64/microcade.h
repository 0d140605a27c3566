// What Microcade's N64 board offers a sketch, and the functions that it looks for.
#pragma once

#include <ultra64.h>

// The board's images: 320 by 240, with 16 bits for each pixel.
#define MC_WIDTH 320
#define MC_HEIGHT 240
u16 *mc_color_image(void);
u16 *mc_depth_image(void);

// The number of frames that have been drawn, so 0 during the first.
u32 mc_frame(void);

// The buttons that are held, as the bits below.
u32 mc_pad(void);

// ---- Pictures
//
// These two are built in. They take a PNG of the sketch, or one of "stock/atlas.png",
// "stock/sprites.png", "stock/background.png" and "stock/texture.png":
//   MC_TEXTURE(ship, "ship.png", CI4);    must fit in TMEM
//   MC_PICTURE(sky, "sky.png", RGBA16);   of any size
// The formats are RGBA32, RGBA16, CI8, CI4, IA16, IA8, IA4, I8 and I4. Each line declares the array
// `ship` and the constants ship_width, ship_height, ship_fmt and ship_siz; with CI, also the array
// ship_palette and the constant ship_colors.

// The fields of a uObjTxtr that loads the texture to a word of TMEM.
#define MC_LOAD(name, word)                            \
    .tile = {G_OBJLT_TXTRTILE,                         \
             (u64 *)name,                              \
             word,                                     \
             GS_TT_TWIDTH(name##_width, name##_siz),   \
             GS_TT_THEIGHT(name##_height, name##_siz), \
             0,                                        \
             -1,                                       \
             0}

// The same for its palette, which becomes one of the 16 palettes; 0 for CI8.
#define MC_LOAD_PALETTE(name, palette)    \
    .tlut = {G_OBJLT_TLUT,                \
             (u64 *)name##_palette,       \
             GS_PAL_HEAD(16 * (palette)), \
             GS_PAL_NUM(name##_colors),   \
             0,                           \
             0,                           \
             -1,                          \
             0}

// The fields of a uObjSprite that shows the whole texture at its own size. More may follow, as in
// {MC_SPRITE(ship), .s.objX = 40 << 2}.
#define MC_SPRITE(name)                                                                     \
    .s.scaleW = 1 << 10, .s.scaleH = 1 << 10, .s.imageW = name##_width << 5,                \
    .s.imageH = name##_height << 5, .s.imageStride = GS_PIX2TMEM(name##_width, name##_siz), \
    .s.imageFmt = name##_fmt, .s.imageSiz = name##_siz

// The fields of a uObjBg that fills the screen, for gSPBgRect1Cyc.
#define MC_BACKGROUND(name)                                                                   \
    .s.imageW = name##_width << 2, .s.imageH = name##_height << 2, .s.frameW = MC_WIDTH << 2, \
    .s.frameH = MC_HEIGHT << 2, .s.imagePtr = (u64 *)name, .s.imageLoad = G_BGLT_LOADTILE,    \
    .s.imageFmt = name##_fmt, .s.imageSiz = name##_siz, .s.scaleW = 1 << 10, .s.scaleH = 1 << 10

// ---- Microcode. The file cube.rsp is the microcode `cube`, written with no quotes.

// Runs it as a task when the display list gets here. It finds the address of `data` in a0 and
// `size` in a1, and the RDP as the list has left it. This takes two commands.
#define gsMCRunTask(microcode, data, size) \
    _gWORDS(G_RDPHALF_1, 0, data), _gWORDS(0xd3, 0x4d4300 | _MC_RSP_INDEX(microcode), size)
#define gMCRunTask(pkt, microcode, data, size) _gEACH(pkt, gsMCRunTask(microcode, data, size))

// Runs it now, so that C can use its results. What it draws lies under the frame's display list.
#define mc_run_task(microcode, data, size) _mc_run_task(_MC_RSP_INDEX(microcode), data, size)
void _mc_run_task(u32 index, const void *data, u32 size);

// These two are built in:
//   MC_RSP_SYMBOL(cube, name)  a label or constant of the microcode, as a constant;
//   MC_RSP_DATA(cube, label)   a pointer into its data, which each task loads into DMEM afresh.

// ---- The pad's buttons

#define A_BUTTON 0x8000
#define B_BUTTON 0x4000
#define Z_TRIG 0x2000
#define START_BUTTON 0x1000
#define U_JPAD 0x0800
#define D_JPAD 0x0400
#define L_JPAD 0x0200
#define R_JPAD 0x0100
#define L_TRIG 0x0020
#define R_TRIG 0x0010
#define U_CBUTTONS 0x0008
#define D_CBUTTONS 0x0004
#define L_CBUTTONS 0x0002
#define R_CBUTTONS 0x0001
