#include <microcade.h>

MC_PICTURE(lake, "stock/background.png", RGBA16);

// In 32nds of a texel, as imageX and imageY are.
enum { WIDTH = lake_width << 5, ROW = 1 << 5 };

uObjBg view = {MC_BACKGROUND(lake), .s.imageX = 4 << 5, .s.imageY = 8 * ROW};

void scroll(uObjScaleBg_t *bg, int step) {
    bg->imageX += step;
}

Gfx *draw(Gfx *gdl) {
    scroll(&view.s, mc_pad() & L_JPAD ? -3 * 32 : 32);
    gSPBgRect1Cyc(gdl++, &view);
    return gdl;
}
