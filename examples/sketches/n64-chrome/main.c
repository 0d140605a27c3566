// Environment mapping: what a surface shows depends only on which way it faces.
#include <math.h>
#include <microcade.h>

#include "knot.h"

MC_PICTURE(lake, "stock/background.png", RGBA16);
static uObjBg backdrop = {MC_BACKGROUND(lake)};

// The lake as a mirror ball shows it. This fills TMEM exactly.
enum { BALL_WIDTH = 32, BALL_HEIGHT = 64, SUN_X = 200, SHORE_Y = 184 };
static _Alignas(8) u16 ball[BALL_HEIGHT][BALL_WIDTH];

static const u32 metals[] = {0xffffffff, 0xffd060ff, 0x70ffe0ff, 0xff9090ff};
static Mtx projection, view, model;
static LookAt look_at;

// Adds the colour that a mirror shows where its normal is (x, y, z).
static void reflect(float x, float y, float colour[3]) {
    float z = sqrtf(fmaxf(1 - x * x - y * y, 0));
    float up = 2 * z * y, across = atan2f(2 * z * x, 2 * z * z - 1);
    int row = SHORE_Y - 50 - 125 * up, column = SUN_X + 45 + across * 81;
    u16 texel = ((u16 *)lake)[MAX(row, 0) % lake_height * lake_width +
                              (column + lake_width) % lake_width];
    // A lamp above and to the left, and a pale rim, as on polished metal.
    float lamp = powf(fmaxf(-0.4f * x + 0.62f * y + 0.675f * z, 0), 50);
    float rim = (1 - z) * (1 - z);
    colour[0] += (texel >> 11 & 31) * 10 + 255 * lamp + 110 * rim + 14;
    colour[1] += (texel >> 6 & 31) * 10 + 255 * lamp + 120 * rim + 14;
    colour[2] += (texel >> 1 & 31) * 10 + 255 * lamp + 130 * rim + 20;
}

void init(void) {
    make_knot();
    for (int t = 0; t < BALL_HEIGHT; t++)
        for (int s = 0; s < BALL_WIDTH; s++) {
            // Four samples for each texel smooth out the lake's dithering.
            float sum[3] = {0};
            for (int i = 0; i < 4; i++)
                reflect((s + i % 2 * 0.5f) * 2 / BALL_WIDTH - 0.98f,
                        (t + i / 2 * 0.5f) * 2 / BALL_HEIGHT - 0.99f, sum);
            for (int i = 0; i < 3; i++) sum[i] = fminf(sum[i] / 4, 255);
            ball[t][s] = GPACK_RGBA5551((int)sum[0], (int)sum[1], (int)sum[2], 1);
        }
}

static Gfx *draw_lake(Gfx *gdl) {
    u32 travelled = mc_frame() / 4 + 30;
    backdrop.s.imageX = travelled % lake_width << 5;
    gSPLoadUcodeL(gdl++, gspS2DEX2_fifo);
    gDPSetTexturePersp(gdl++, G_TP_NONE);
    gDPSetRenderMode(gdl++, G_RM_SPRITE, G_RM_SPRITE2);
    gDPSetPrimColor(gdl++, 0, 0, 190, 130, 160, 255);
    gDPSetCombineMode(gdl++, G_CC_MODULATERGBA_PRIM, G_CC_MODULATERGBA_PRIM);
    gSPBgRect1Cyc(gdl++, &backdrop);
    gSPLoadUcodeL(gdl++, gspF3DEX2_fifo);
    return gdl;
}

static int held(u32 plus, u32 minus) {
    return !!(mc_pad() & plus) - !!(mc_pad() & minus);
}

Gfx *draw(Gfx *gdl) {
    static float pitch, yaw;
    static u32 metal, last_pad;
    pitch += 0.31f + 2 * held(D_JPAD, U_JPAD);
    yaw += 0.53f + 2 * held(R_JPAD, L_JPAD);
    if (mc_pad() & ~last_pad & A_BUTTON) metal = (metal + 1) % 4;
    last_pad = mc_pad();

    gdl = draw_lake(gdl);

    // gSPLookAt tells the RSP which ways are right and up for the camera.
    u16 norm;
    guPerspective(&projection, &norm, 40, 4.0f / 3, 800, 4000, 1);
    guLookAtReflect(&view, &look_at, 0, 0, 2300, 0, 0, 0, 0, 1, 0);
    guRotateRPY(&model, pitch, yaw, 0);
    gSPPerspNormalize(gdl++, norm);
    gSPMatrix(gdl++, &projection, G_MTX_PROJECTION | G_MTX_LOAD);
    gSPMatrix(gdl++, &view, G_MTX_PROJECTION | G_MTX_MUL);
    gSPLookAt(gdl++, &look_at);
    gSPMatrix(gdl++, &model, G_MTX_MODELVIEW | G_MTX_LOAD);

    // G_TEXTURE_GEN is a part of lighting, so there must be a light.
    static Lights1 lights = gdSPDefLights1(200, 200, 200, 55, 55, 55, 0, 90, 90);
    gSPSetLights1(gdl++, lights);
    gSPLoadGeometryMode(gdl++, G_ZBUFFER | G_SHADE | G_SHADING_SMOOTH |
                                   G_CULL_BACK | G_LIGHTING | G_TEXTURE_GEN);
    gSPTexture(gdl++, 64 * (BALL_WIDTH - 1), 64 * (BALL_HEIGHT - 1), 0,
               G_TX_RENDERTILE, G_ON);

    gDPPipeSync(gdl++);
    gDPSetTexturePersp(gdl++, G_TP_PERSP);
    gDPSetTextureFilter(gdl++, G_TF_BILERP);
    gDPSetColorDither(gdl++, G_CD_MAGICSQ);
    gDPSetRenderMode(gdl++, G_RM_AA_ZB_OPA_SURF, G_RM_AA_ZB_OPA_SURF2);
    gDPSetPrimColor(gdl++, 0, 0, metals[metal] >> 24, metals[metal] >> 16,
                    metals[metal] >> 8, 255);
    gDPLoadTextureBlock(gdl++, ball, G_IM_FMT_RGBA, G_IM_SIZ_16b, BALL_WIDTH,
                        BALL_HEIGHT, 0, G_TX_CLAMP, G_TX_CLAMP, 5, 6, 0, 0);
    gSPDisplayList(gdl++, knot_list);
    return gdl;
}
