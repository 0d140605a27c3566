// A galaxy of 2,000 sprites. Up and down tilt it.
#include <math.h>
#include <microcade.h>
#include <stdlib.h>

enum { STARS = 2000, ARMS = 3, TINTS = 20, SIZE = 8 };

// An 8-bit intensity texture: its one value is both the brightness and the alpha.
static _Alignas(8) u8 glow[SIZE][SIZE];
static uObjTxtr load = {.block = {G_OBJLT_TXTRBLOCK, (u64 *)glow, 0, GS_TB_TSIZE(SIZE * SIZE, G_IM_SIZ_8b), GS_TB_TLINE(SIZE, G_IM_SIZ_8b), .flag = -1}};

// The list holds only pointers, so each sprite needs a structure of its own.
static uObjSprite sprites[STARS];
static struct {
    float x, y;
} stars[STARS];
static float tilt = 0.62f;

static float scatter(void) {
    return (rand() % 1000 + rand() % 1000) / 1000.0f - 1;
}

void init(void) {
    for (int t = 0; t < SIZE; t++)
        for (int s = 0; s < SIZE; s++) glow[t][s] = 255 * expf(-((s - 3.5f) * (s - 3.5f) + (t - 3.5f) * (t - 3.5f)) / 5);

    // From the rim inwards, so that the bright core is drawn last.
    for (int i = 0; i < STARS; i++) {
        float radius = 150.0f * (STARS - i) / STARS, angle = i % ARMS * 2 * M_PI / ARMS + radius / 32;
        stars[i].x = radius * cosf(angle) + 17 * scatter();
        stars[i].y = radius * sinf(angle) + 17 * scatter();
        u16 scale = 1024 + rand() % 2048; // texels for each pixel, so larger is smaller
        sprites[i].s = (uObjSprite_t){.scaleW = scale, .scaleH = scale, .imageW = SIZE << 5, .imageH = SIZE << 5,
                                      .imageStride = GS_PIX2TMEM(SIZE, G_IM_SIZ_8b), .imageFmt = G_IM_FMT_I, .imageSiz = G_IM_SIZ_8b};
    }
}

Gfx *draw(Gfx *gdl) {
    if (mc_pad() & U_JPAD) tilt = MIN(tilt + 0.01f, 1);
    if (mc_pad() & D_JPAD) tilt = MAX(tilt - 0.01f, 0.1f);
    // Positions are in quarter pixels.
    float cosine = 4 * cosf(mc_frame() / -200.0f), sine = 4 * sinf(mc_frame() / -200.0f);

    // The colour is the primitive colour, and the texture only gives the alpha.
    gDPSetCombineLERP(gdl++, 0, 0, 0, PRIMITIVE, 0, 0, 0, TEXEL0, 0, 0, 0, PRIMITIVE, 0, 0, 0, TEXEL0);
    gDPSetTextureFilter(gdl++, G_TF_BILERP);
    gSPObjRenderMode(gdl++, G_OBJRM_BILERP);
    gSPObjLoadTxtr(gdl++, &load);

    for (int tint = 0, i = 0; tint < TINTS; tint++) {
        gDPSetPrimColor(gdl++, 0, 0, MIN(60 + 14 * tint, 255), 90 + tint * tint * 2 / 5, 255 - 4 * tint, 255);
        for (int end = i + STARS / TINTS; i < end; i++) {
            sprites[i].s.objX = 4 * 157 + stars[i].x * cosine - stars[i].y * sine;
            sprites[i].s.objY = 4 * 117 + (stars[i].x * sine + stars[i].y * cosine) * tilt;
            gSPObjRectangle(gdl++, &sprites[i]);
        }
    }
    return gdl;
}
