// What gSPLight can do. Hold A to give a light two different colours, and B to leave out the
// gSPNumLights that a new direction needs.
#include <math.h>
#include <microcade.h>

enum { BANDS = 32, AROUND = 15, BAND_VERTICES = 2 * (AROUND + 1) };

// A band of the ring fills the microcode's 32 vertex slots.
static Vtx ring[BANDS][BAND_VERTICES];

// The list runs after draw has returned, so all that it points at must be static.
static Mtx projection, view, places[2];

// A light is a colour, a copy of that colour, and a direction towards the light.
static Light warm = {{{255, 150, 60}, 0, {255, 150, 60}, 0, {70, 90, 50}}};
static Light cool = {{{40, 110, 255}, 0, {40, 110, 255}, 0, {-100, -60, 30}}};
static Light ambient = {{{20, 16, 40}, 0, {20, 16, 40}}};
static Light orbiting;

void init(void) {
    for (int band = 0; band < BANDS; band++)
        for (int i = 0; i < BAND_VERTICES; i++) {
            float along = (band + i % 2) * 2 * M_PI / BANDS, around = i / 2 * 2 * M_PI / AROUND;
            float x = cosf(around) * cosf(along), y = cosf(around) * sinf(along), z = sinf(around);
            ring[band][i].n = (Vtx_tn){
                .ob = {200 * cosf(along) + 64 * x, 200 * sinf(along) + 64 * y, 64 * z},
                .n = {127 * x, 127 * y, 127 * z},
                .a = 255,
            };
        }
}

// Vertices are lit as they are loaded, by the lights of that moment.
static Gfx *draw_bands(Gfx *gdl, int first, int end) {
    for (int band = first; band < end; band++) {
        gSPVertex(gdl++, ring[band], BAND_VERTICES, 0);
        for (int i = 0; i < 2 * AROUND; i += 2) gSP1Quadrangle(gdl++, i, i + 1, i + 3, i + 2, 0);
    }
    return gdl;
}

Gfx *draw(Gfx *gdl) {
    float time = mc_frame() / 60.0f;
    u16 norm;
    guPerspective(&projection, &norm, 40, 4.0f / 3, 300, 2000, 1);
    guLookAt(&view, 0, 0, 1000, 0, 0, 0, 0, 1, 0);
    gSPPerspNormalize(gdl++, norm);
    gSPMatrix(gdl++, &projection, G_MTX_PROJECTION | G_MTX_LOAD);
    gSPMatrix(gdl++, &view, G_MTX_PROJECTION | G_MTX_MUL);

    gDPSetColorDither(gdl++, G_CD_MAGICSQ);
    gDPSetRenderMode(gdl++, G_RM_AA_ZB_OPA_SURF, G_RM_AA_ZB_OPA_SURF2);
    gDPSetCombineMode(gdl++, G_CC_SHADE, G_CC_SHADE);
    gSPLoadGeometryMode(gdl++, G_ZBUFFER | G_SHADE | G_SHADING_SMOOTH | G_LIGHTING | G_CULL_BACK);

    // Vertices are lit in pairs, and the first of each pair takes the copy.
    warm.l.colc[0] = mc_pad() & A_BUTTON ? 40 : 255;

    // With two directional lights, light 3 is the ambient one.
    gSPNumLights(gdl++, NUMLIGHTS_2);
    gSPLight(gdl++, &warm, 1);
    gSPLight(gdl++, &cool, 2);
    gSPLight(gdl++, &ambient, 3);

    guPosition(&places[0], 25 * time - 30, 0, 0, 1, -110, 0, 0);
    gSPMatrix(gdl++, &places[0], G_MTX_MODELVIEW | G_MTX_LOAD);
    gdl = draw_bands(gdl, 0, BANDS);

    // A new colour takes effect at once.
    guPosition(&places[1], 25 * time + 60, 0, 0, 1, 110, 0, 0);
    gSPMatrix(gdl++, &places[1], G_MTX_MODELVIEW | G_MTX_LOAD);
    gSPLightColor(gdl++, LIGHT_1, 0x50ffb000);
    gdl = draw_bands(gdl, 0, BANDS / 2);

    // A new direction waits for gSPNumLights, even though the number stays the same.
    orbiting = (Light){{{255, 80, 200}, 0, {255, 80, 200}, 0, {90 * cosf(2 * time), 90 * sinf(2 * time), 85}}};
    gSPLight(gdl++, &orbiting, 1);
    if (!(mc_pad() & B_BUTTON)) gSPNumLights(gdl++, NUMLIGHTS_2);
    return draw_bands(gdl, BANDS / 2, BANDS);
}
