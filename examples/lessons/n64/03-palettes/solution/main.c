#include <microcade.h>

#include "art.h"

_Alignas(8) u16 frozen[16];

uObjTxtr texels = {MC_LOAD(art, 0)};
uObjTxtr palette = {MC_LOAD_PALETTE(art, 0)};
uObjTxtr frozen_palette = {.tlut = {
    .type = G_OBJLT_TLUT,
    .image = (u64 *)frozen,
    .phead = GS_PAL_HEAD(16), // the first entry
    .pnum = GS_PAL_NUM(16),
    .flag = -1, // always load
}};

uObjSprite upper = {MC_SPRITE(art), .s.objX = 64 << 2, .s.objY = 16 << 2,
                    .s.scaleW = 342, .s.scaleH = 342};
uObjSprite lower;

void init(void) {
    lower = upper;
    lower.s.objY = 128 << 2;
    lower.s.imagePal = 1;
    for (int i = 0; i < 16; i++) {
        u16 colour = art_palette[i];
        int red = colour >> 11 & 31, blue = colour >> 1 & 31;
        frozen[i] = blue << 11 | (colour & 0x07c1) | red << 1;
    }
}

Gfx *draw(Gfx *gdl) {
    gDPSetTextureLUT(gdl++, G_TT_RGBA16);
    gSPObjLoadTxtr(gdl++, &texels);
    gSPObjLoadTxtr(gdl++, &palette);
    gSPObjLoadTxtr(gdl++, &frozen_palette);
    gSPObjRectangle(gdl++, &upper);
    gSPObjRectangle(gdl++, &lower);
    return gdl;
}
