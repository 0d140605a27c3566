#include <math.h>
#include <microcade.h>
#include <stdlib.h>

MC_TEXTURE(art, "stock/sprites.png", RGBA16);
uObjTxtr load = {MC_LOAD(art, 0)};

uObjSprite ship = {
    MC_SPRITE(art),
    .s.imageW = 16 << 5, .s.imageH = 16 << 5,
    .s.scaleW = 1024, .s.scaleH = 1024,
    .s.objX = 0, .s.objY = 0,
};

uObjMtx matrix = {.m = {.X = 160 << 2, .Y = 120 << 2}};
float angle;

void init(void) {
    angle = rand() % 360 * M_PI / 180;
}

Gfx *draw(Gfx *gdl) {
    angle += 0.02f;
    matrix.m.A = FTOFIX32(1);
    matrix.m.B = 0;
    matrix.m.C = 0;
    matrix.m.D = FTOFIX32(1);

    gSPObjLoadTxtr(gdl++, &load);
    gSPObjMatrix(gdl++, &matrix);
    gSPObjSprite(gdl++, &ship);
    return gdl;
}
