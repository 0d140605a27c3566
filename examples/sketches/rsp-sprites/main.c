// A display list loads the texture and sets the modes. Then our own microcode draws the sprites.
#include <math.h>
#include <microcade.h>
#include <stdlib.h>

#include "sprite.h"

enum { COUNT = 120 };

static Sprite list[COUNT];
// Four bits of brightness and four of alpha.
static u8 ball[SPRITE_TEXELS][SPRITE_TEXELS] __attribute__((aligned(8)));

void init(void) {
    for (int row = 0; row < SPRITE_TEXELS; row++) {
        for (int column = 0; column < SPRITE_TEXELS; column++) {
            float x = (column - 15.5f) / 15, y = (row - 15.5f) / 15, out = sqrtf(x * x + y * y);
            float z = sqrtf(fmaxf(0, 1 - out * out));
            float light = fmaxf(0, 0.75f * z - 0.42f * x - 0.5f * y);
            int alpha = 15 * fminf(1, fmaxf(0, (1 - out) * 10));
            ball[row][column] = (int)(2.5f + 13 * light * light) << 4 | alpha;
        }
    }
}

static int farthest_first(const void *a, const void *b) {
    float difference = ((const Sprite *)b)->depth - ((const Sprite *)a)->depth;
    return (difference > 0) - (difference < 0);
}

// Beads on a string that winds round a ring.
static Sprite bead(float along, float time) {
    float ring = 1 + 0.42f * cosf(5 * along + 2 * time), turn = 2 * along + time;
    float x = ring * cosf(turn), y = ring * sinf(turn), z = 0.42f * sinf(5 * along + 2 * time);
    float tilt = 0.9f + 0.45f * sinf(0.7f * time);
    float depth = 3.2f + y * sinf(tilt) + z * cosf(tilt), up = y * cosf(tilt) - z * sinf(tilt);
    int size = 4 * 72 / depth;
    float fade = fminf(1, 2.7f / depth);
    u32 red = fade * (160 + 95 * cosf(along)), green = fade * (160 + 95 * cosf(along - 2.1f));
    u32 blue = fade * (160 + 95 * cosf(along + 2.1f));
    return (Sprite){4 * (160 + 290 * x / depth) - size / 2, 4 * (104 - 290 * up / depth) - size / 2,
                    size, size, red << 24 | green << 16 | blue << 8 | 255, depth};
}

Gfx *draw(Gfx *gdl) {
    for (int i = 0; i < COUNT; i++) list[i] = bead(2 * M_PI * i / COUNT, mc_frame() / 70.0f);
    qsort(list, COUNT, sizeof *list, farthest_first);

    gDPSetRenderMode(gdl++, G_RM_OPA_SURF, G_RM_OPA_SURF2);
    gDPSetCombineMode(gdl++, G_CC_PRIMITIVE, G_CC_PRIMITIVE);
    gDPSetColorDither(gdl++, G_CD_BAYER);
    for (int y = 0; y < MC_HEIGHT; y += 4) {
        gDPSetPrimColor(gdl++, 0, 0, 4 + y / 12, 8 + y / 8, 24 + y / 5, 255);
        gDPFillRectangle(gdl++, 0, y, MC_WIDTH, y + 4);
    }
    gDPPipeSync(gdl++);
    gDPSetTexturePersp(gdl++, G_TP_NONE);
    gDPSetTextureFilter(gdl++, G_TF_BILERP);
    gDPSetRenderMode(gdl++, G_RM_XLU_SURF, G_RM_XLU_SURF2);
    gDPSetCombineMode(gdl++, G_CC_MODULATEIA_PRIM, G_CC_MODULATEIA_PRIM);
    gDPLoadTextureBlock(gdl++, ball, G_IM_FMT_IA, G_IM_SIZ_8b, SPRITE_TEXELS, SPRITE_TEXELS, 0,
                        G_TX_CLAMP, G_TX_CLAMP, G_TX_NOMASK, G_TX_NOMASK, G_TX_NOLOD, G_TX_NOLOD);
    gMCRunTask(gdl++, sprites, list, sizeof list);
    return gdl;
}
