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
