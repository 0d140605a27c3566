#include <microcade.h>

typedef struct {
    int s, t, width, height; // in texels
} Part;

#include "parts.h"

enum { COUNT = sizeof parts / sizeof *parts };

MC_TEXTURE(atlas, "stock/atlas.png", RGBA16);
uObjTxtr load = {MC_LOAD(atlas, 0)};
uObjSprite sprites[COUNT];

void init(void) {
    for (int i = 0; i < COUNT; i++) {
        Part part = parts[i];
        sprites[i].s = (uObjSprite_t){
            .objX = (16 + 76 * i) << 2,
            .objY = 88 << 2,
            .scaleW = 512, // twice life size
            .scaleH = 512,
            .imageW = part.width << 5,
            .imageH = part.height << 5,
            .imageAdrs = GS_PIX2TMEM(part.s + part.t * 64, G_IM_SIZ_16b),
            .imageStride = GS_PIX2TMEM(64, G_IM_SIZ_16b),
            .imageFmt = G_IM_FMT_RGBA,
            .imageSiz = G_IM_SIZ_16b,
        };
    }
}

Gfx *draw(Gfx *gdl) {
    gSPObjLoadTxtr(gdl++, &load);
    for (int i = 0; i < COUNT; i++) gSPObjRectangle(gdl++, &sprites[i]);
    return gdl;
}
