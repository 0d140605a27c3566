#include <microcade.h>

#include "place.h"

MC_TEXTURE(bricks, "stock/texture.png", RGBA16);
uObjTxtr load = {MC_LOAD(bricks, 0)};

// MC_SPRITE fills in the size and format, at life size.
uObjSprite wall = {MC_SPRITE(bricks)};
uObjSprite second;

Gfx *draw(Gfx *gdl) {
    wall.s.objX = LEFT << 2;
    wall.s.objY = TOP << 2;
    second = wall;
    second.s.objX += 32 << 2;

    gSPObjLoadTxtr(gdl++, &load);
    gSPObjRectangle(gdl++, &wall);
    gSPObjRectangle(gdl++, &second);
    return gdl;
}
