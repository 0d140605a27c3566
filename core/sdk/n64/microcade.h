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
