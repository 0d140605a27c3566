// One 64 by 32 texture of 4-bit colour numbers holds four pictures. Each sprite picks one by its
// address in TMEM, and a palette to go with it.
#include <math.h>
#include <microcade.h>

enum { WIDTH = 64, HEIGHT = 32, PALETTES = 5 };

typedef struct {
    int s, t, width, height;
} Part;

// A part must start on a word of TMEM, which is 16 of these texels, and in an even row.
static const Part ball = {0, 0, 32, 32}, gem = {32, 0, 16, 16}, ring = {48, 0, 16, 16}, arrow = {32, 16, 32, 16};

static _Alignas(8) u8 atlas[HEIGHT][WIDTH / 2];
static _Alignas(8) u16 colours[PALETTES][16];

static uObjTxtr texture = {.block = {G_OBJLT_TXTRBLOCK, (u64 *)atlas, 0, GS_TB_TSIZE(WIDTH * HEIGHT, G_IM_SIZ_4b), GS_TB_TLINE(WIDTH, G_IM_SIZ_4b), .flag = -1}};
static uObjTxtr palettes = {.tlut = {G_OBJLT_TLUT, (u64 *)colours, GS_PAL_HEAD(0), GS_PAL_NUM(16 * PALETTES), .flag = -1}};

static uObjSprite sprites[32], *next_sprite;

// Each shape gives a brightness for x and y from -1 to 1, or 0 outside it.
static float ball_at(float x, float y) {
    return x * x + y * y < 1 ? 1.05f - hypotf(x + 0.35f, y + 0.4f) * 0.62f : 0;
}

static float gem_at(float x, float y) {
    return fabsf(x) + fabsf(y) < 1.1f ? 0.35f + 0.2f * (x < 0) + 0.4f * (y < 0) : 0;
}

static float ring_at(float x, float y) {
    return fabsf(hypotf(x, y) - 0.72f) < 0.28f ? 0.6f - 0.25f * (x + y) : 0;
}

static float arrow_at(float x, float y) {
    return (x < 0.2f ? fabsf(y) < 0.4f : fabsf(y) < 1.25f * (1 - x)) ? 0.6f + 0.2f * x - 0.35f * y : 0;
}

static void paint(Part part, float (*shape)(float x, float y)) {
    for (int t = 0; t < part.height; t++)
        for (int s = 0; s < part.width; s++) {
            int colour = ceilf(15 * MIN(shape((2 * s + 1.0f) / part.width - 1, (2 * t + 1.0f) / part.height - 1), 1));
            atlas[part.t + t][(part.s + s) / 2] |= s % 2 ? colour : colour << 4;
        }
}

void init(void) {
    static const u8 tints[PALETTES][3] = {{255, 70, 90}, {255, 190, 40}, {70, 220, 130}, {60, 150, 255}, {190, 100, 255}};
    paint(ball, ball_at), paint(gem, gem_at), paint(ring, ring_at), paint(arrow, arrow_at);
    // Colour 0 keeps an alpha of 0, and the rest run from dark through the tint towards white.
    for (int p = 0; p < PALETTES; p++)
        for (int i = 1; i < 16; i++) {
            int rgb[3];
            for (int c = 0; c < 3; c++) rgb[c] = MIN(tints[p][c] * (i + 2) / 13 + MAX(i - 11, 0) * 32, 255);
            colours[p][i] = GPACK_RGBA5551(rgb[0], rgb[1], rgb[2], 1);
        }
}

// Draws a part with its centre at (x, y). The list keeps a pointer, so each gets a new structure.
static Gfx *put(Gfx *gdl, Part part, float x, float y, float zoom_x, float zoom_y, int palette, int flags) {
    next_sprite->s = (uObjSprite_t){
        .objX = 4 * (x - part.width * zoom_x / 2), // in quarter pixels
        .objY = 4 * (y - part.height * zoom_y / 2),
        .scaleW = 1024 / zoom_x, // texels for each pixel, in 1024ths
        .scaleH = 1024 / zoom_y,
        .imageW = part.width << 5, // in 32nds of a texel
        .imageH = part.height << 5,
        .imageStride = GS_PIX2TMEM(WIDTH, G_IM_SIZ_4b), // the width that was loaded
        .imageAdrs = GS_PIX2TMEM(part.s + part.t * WIDTH, G_IM_SIZ_4b),
        .imageFmt = G_IM_FMT_CI,
        .imageSiz = G_IM_SIZ_4b,
        .imagePal = palette,
        .imageFlags = flags,
    };
    gSPObjRectangle(gdl++, next_sprite++);
    return gdl;
}

Gfx *draw(Gfx *gdl) {
    float time = mc_frame() / 30.0f;
    next_sprite = sprites;
    gDPSetTextureLUT(gdl++, G_TT_RGBA16);
    gSPObjLoadTxtr(gdl++, &palettes);
    gSPObjLoadTxtr(gdl++, &texture);

    // The same texels under five palettes, each axis with a scale of its own.
    for (int i = 0; i < PALETTES; i++) {
        float squash = 0.25f * sinf(2 * time + i);
        gdl = put(gdl, ball, 40 + 60 * i, 120, 1.4f + squash, 1.4f - squash, i, 0);
        gdl = put(gdl, i % 2 ? ring : gem, 40 + 60 * i, 72, 1, 1, i, 0);
    }

    // The four ways to flip.
    static const int flips[] = {0, G_OBJ_FLAG_FLIPS, G_OBJ_FLAG_FLIPT, G_OBJ_FLAG_FLIPS | G_OBJ_FLAG_FLIPT};
    for (int i = 0; i < 4; i++) gdl = put(gdl, arrow, 52 + 72 * i, 190, 2, 2, i + 1, flips[i]);

    // A sprite may hang over the edge, or start at a negative position: the scissor clips it.
    for (int i = 0; i < 6; i++) gdl = put(gdl, arrow, (mc_frame() + 64 * i) % 384 - 32.0f, 28, 1, 1, 0, 0);

    // Copy mode is four times as fast, but cannot scale across or blend. Alpha compare cuts it out.
    gDPPipeSync(gdl++);
    gDPSetCycleType(gdl++, G_CYC_COPY);
    gDPSetRenderMode(gdl++, G_RM_NOOP, G_RM_NOOP2);
    gDPSetAlphaCompare(gdl++, G_AC_THRESHOLD);
    for (int i = 0; i < 7; i++) gdl = put(gdl, ring, 40 + 40 * i, 226, 1, 1, 1, 0);
    return gdl;
}
