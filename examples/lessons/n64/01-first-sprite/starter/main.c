#include <microcade.h>

#include "place.h"

MC_TEXTURE(bricks, "stock/texture.png", RGBA16);
uObjTxtr load = {MC_LOAD(bricks, 0)};

// MC_SPRITE fills in the size and format, at life size.
uObjSprite wall = {MC_SPRITE(bricks)};

Gfx *draw(Gfx *gdl) {
    wall.s.objX = LEFT;
    wall.s.objY = TOP;

    gSPObjLoadTxtr(gdl++, &load);
    gSPObjRectangle(gdl++, &wall);
    return gdl;
}
