#include <ultra64.h>

// Each hex digit is a texel: the number of a colour. Colour 0 has no alpha, so it is see-through.
u64 rocket[] = {0x0000000330000000, 0x0000003333000000, 0x0000033333300000, 0x0000011112200000,
                0x0000111441220000, 0x0000114554220000, 0x0000114554220000, 0x0000111441220000,
                0x0003111111223000, 0x0033111111223300, 0x0333111112223330, 0x0330044444400330,
                0x0300006776000030, 0x0000006776000000, 0x0000000660000000, 0x0000000600000000};
_Alignas(8) u16 colours[] = {0, 0xf7bf, 0xadb3, 0xe9d1, 0x321b, 0x5ebf, 0xfc45, 0xff5b};

// What to load into TMEM: 8 colours, and 16 words with a row in each. A flag of -1 always loads.
uObjTxtr palette = {.tlut = {G_OBJLT_TLUT, (u64 *)colours, GS_PAL_HEAD(0), GS_PAL_NUM(8), .flag = -1}};
uObjTxtr texture = {.block = {G_OBJLT_TXTRBLOCK, rocket, 0, GS_TB_TSIZE(16 * 16, G_IM_SIZ_4b), GS_TB_TLINE(16, G_IM_SIZ_4b), .flag = -1}};

// For x and then y: the place in quarter pixels, texels per pixel in 1024ths, the size in 32nds.
uObjSprite sprite = {{96 << 2, 1024 / 8, 16 << 5, 0, 56 << 2, 1024 / 8, 16 << 5, 0, .imageStride = 1, .imageFmt = G_IM_FMT_CI, .imageSiz = G_IM_SIZ_4b}};

Gfx scene[] = {gsDPSetTextureLUT(G_TT_RGBA16), gsSPObjLoadTxtr(&palette), gsSPObjLoadTxtr(&texture), gsSPObjRectangle(&sprite), gsSPEndDisplayList()};
