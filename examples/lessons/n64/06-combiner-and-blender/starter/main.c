#include <microcade.h>
#include <stdlib.h>

MC_PICTURE(lake, "stock/background.png", RGBA16);
MC_TEXTURE(art, "stock/sprites.png", RGBA16);
uObjBg view = {MC_BACKGROUND(lake)};
uObjTxtr load = {MC_LOAD(art, 0)};

#define VISITOR(x)                                                      \
    {MC_SPRITE(art), .s.imageW = 16 << 5, .s.imageH = 16 << 5,          \
     .s.imageAdrs = 8, .s.scaleW = 256, .s.scaleH = 256,                \
     .s.objX = (x) << 2, .s.objY = 80 << 2}

uObjSprite plain = VISITOR(32), hit = VISITOR(128), ghost = VISITOR(224);
u16 phase;

void init(void) {
    phase = rand();
}

Gfx *draw(Gfx *gdl) {
    phase += 600;
    gSPBgRect1Cyc(gdl++, &view);
    gDPSetPrimColor(gdl++, 0, 0, 255, 255, 255, 128 + sins(phase) / 300);
    gSPObjLoadTxtr(gdl++, &load);
    gSPObjRectangle(gdl++, &plain);

    gDPPipeSync(gdl++);
    gDPSetCombineLERP(gdl++,
        0, 0, 0, TEXEL0,  0, 0, 0, TEXEL0,
        0, 0, 0, TEXEL0,  0, 0, 0, TEXEL0);
    gSPObjRectangle(gdl++, &hit);

    gDPPipeSync(gdl++);
    gDPSetCombineLERP(gdl++,
        0, 0, 0, TEXEL0,  0, 0, 0, TEXEL0,
        0, 0, 0, TEXEL0,  0, 0, 0, TEXEL0);
    gSPObjRectangle(gdl++, &ghost);
    return gdl;
}
