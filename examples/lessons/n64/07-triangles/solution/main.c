#include <microcade.h>
#include <stdlib.h>

// Place, unused, texture coordinates, colour. y is up, and z is towards you.
Vtx corners[] = {
    {{{   0,  110,    0}, 0, {0, 0}, {255, 255, 255, 255}}}, // 0: top
    {{{   0,    0,   90}, 0, {0, 0}, {255,  60, 120, 255}}}, // 1: front
    {{{  90,    0,    0}, 0, {0, 0}, {255, 200,  40, 255}}}, // 2: right
    {{{   0,    0,  -90}, 0, {0, 0}, { 40, 220, 160, 255}}}, // 3: back
    {{{ -90,    0,    0}, 0, {0, 0}, { 60, 120, 255, 255}}}, // 4: left
    {{{   0, -110,    0}, 0, {0, 0}, { 70,  20, 120, 255}}}, // 5: bottom
};

Mtx projection, camera, model;
float degrees;

void init(void) {
    degrees = rand() % 360;
}

Gfx *draw(Gfx *gdl) {
    u16 norm;
    guPerspective(&projection, &norm, 40, 4.0f / 3, 100, 1000, 1);
    guLookAt(&camera, 0, 60, 400,  0, 0, 0,  0, 1, 0);
    gSPPerspNormalize(gdl++, norm);
    gSPMatrix(gdl++, &projection, G_MTX_PROJECTION | G_MTX_LOAD);
    gSPMatrix(gdl++, &camera, G_MTX_PROJECTION | G_MTX_MUL);
    guRotate(&model, degrees += 1, 0, 1, 0);
    gSPMatrix(gdl++, &model, G_MTX_MODELVIEW | G_MTX_LOAD);
    gSPSetGeometryMode(gdl++, G_SHADE | G_SHADING_SMOOTH | G_CULL_BACK);

    gSPVertex(gdl++, corners, 6, 0);
    gSP1Triangle(gdl++, 0, 1, 2, 0);
    gSP1Triangle(gdl++, 0, 2, 3, 0);
    gSP1Triangle(gdl++, 0, 3, 4, 0);
    gSP1Triangle(gdl++, 0, 4, 1, 0);
    gSP1Triangle(gdl++, 5, 2, 1, 0);
    gSP1Triangle(gdl++, 5, 3, 2, 0);
    gSP1Triangle(gdl++, 5, 4, 3, 0);
    gSP1Triangle(gdl++, 5, 1, 4, 0);
    return gdl;
}
