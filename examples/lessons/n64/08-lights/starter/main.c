#include <microcade.h>
#include <stdlib.h>

#include "ball.h"

Light warm = {.l = {.col = {255, 170, 90}, .colc = {255, 170, 90}}};
Light ambient = {.l = {.col = {40, 16, 48}, .colc = {40, 16, 48}}};

Mtx projection, camera;
float angle;

void init(void) {
    make_ball();
    angle = rand() % 100 / 100.0f;
}

Gfx *draw(Gfx *gdl) {
    u16 norm;
    guPerspective(&projection, &norm, 40, 4.0f / 3, 100, 1000, 1);
    guLookAt(&camera, 0, 0, 400,  0, 0, 0,  0, 1, 0);
    gSPPerspNormalize(gdl++, norm);
    gSPMatrix(gdl++, &projection, G_MTX_PROJECTION | G_MTX_LOAD);
    gSPMatrix(gdl++, &camera, G_MTX_PROJECTION | G_MTX_MUL);
    gDPSetColorDither(gdl++, G_CD_MAGICSQ);
    gSPSetGeometryMode(gdl++, G_SHADE | G_SHADING_SMOOTH | G_CULL_BACK |
                              G_LIGHTING);

    angle += 0.02f;
    warm.l.dir[0] = 100 * cosf(angle);
    warm.l.dir[1] = 100 * sinf(angle);
    warm.l.dir[2] = 70;

    gSPNumLights(gdl++, 1);
    gSPLight(gdl++, &warm, 1);
    gSPLight(gdl++, &ambient, 2);
    return draw_ball(gdl);
}
