// The pad scrolls, L and R zoom, A flips the picture, and B turns the filter off.
#include <math.h>
#include <microcade.h>

// Rows must be a multiple of 8 bytes. The microcode takes the image through TMEM in strips.
enum { WIDTH = 384, HEIGHT = 256 };
static _Alignas(8) u8 heights[HEIGHT][WIDTH];
static _Alignas(8) u16 colours[256];

static uObjTxtr palette = {.tlut = {G_OBJLT_TLUT, (u64 *)colours, GS_PAL_HEAD(0), GS_PAL_NUM(256), .flag = -1}};

// Sizes and the frame are in quarters. The scales are texels for each pixel, in 1024ths.
static uObjBg map = {.s = {.imageW = WIDTH << 2, .imageH = HEIGHT << 2, .frameW = 320 << 2, .frameH = 240 << 2,
                           .imagePtr = (u64 *)heights, .imageLoad = G_BGLT_LOADTILE, .imageFmt = G_IM_FMT_CI,
                           .imageSiz = G_IM_SIZ_8b, .scaleW = 800, .scaleH = 800}};

static u16 colour_at(int h) {
    if (h < 128) return GPACK_RGBA5551(h * h / 280, 30 + h * h / 110, 90 + h, 1); // sea
    if (h < 138) return GPACK_RGBA5551(240, 220, 160, 1);                         // sand
    if (h < 205) return GPACK_RGBA5551(260 - h, 330 - h, 70, 1);                  // woods
    return GPACK_RGBA5551(3 * h - 510, 3 * h - 512, 3 * h - 515, 1);              // rock
}

// Waves that fit the image a whole number of times, so that it repeats without a seam.
void init(void) {
    static s8 wave[256];
    for (int i = 0; i < 256; i++) wave[i] = 127 * sinf(i * 2 * M_PI / 256), colours[i] = colour_at(i);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int u = x * 2 / 3, bent_u = u + wave[(3 * y + u) & 255] / 12, bent_y = y + wave[(4 * u - y) & 255] / 14;
            heights[y][x] = 122 + (4 * wave[(2 * bent_u + bent_y) & 255] + 4 * wave[(bent_u - 2 * bent_y) & 255] +
                                   2 * wave[(5 * bent_u + 3 * bent_y) & 255] + wave[(7 * bent_y - 8 * bent_u) & 255]) / 12;
        }
}

// imageX and imageY are unsigned 32nds of a texel, so the sums are made in an s32. Past its right
// edge the image goes on one row down. imageYorig follows each wrap, or the strips would crawl.
static void scroll(uObjScaleBg_t *bg, int dx, int dy) {
    s32 x = bg->imageX + dx, y = bg->imageY + dy, wrapped = 0;
    if (x < 0) x += WIDTH << 5, wrapped -= 32;
    if (x >= WIDTH << 5) x -= WIDTH << 5, wrapped += 32;
    if (y + wrapped < 0) wrapped += HEIGHT << 5;
    if (y + wrapped >= HEIGHT << 5) wrapped -= HEIGHT << 5;
    bg->imageX = x;
    bg->imageY = y + wrapped;
    bg->imageYorig += wrapped;
}

// A new scale counts its strips afresh.
static void zoom(uObjScaleBg_t *bg, int change) {
    bg->scaleW = bg->scaleH = MAX(128, MIN(bg->scaleW + change, 1024));
    bg->imageYorig = bg->imageY;
}

static int held(u32 plus, u32 minus) {
    return !!(mc_pad() & plus) - !!(mc_pad() & minus);
}

Gfx *draw(Gfx *gdl) {
    scroll(&map.s, 16 + 64 * held(R_JPAD, L_JPAD), 8 + 64 * held(D_JPAD, U_JPAD));
    if (held(L_TRIG, R_TRIG)) zoom(&map.s, 8 * held(L_TRIG, R_TRIG));
    map.s.imageFlip = mc_pad() & A_BUTTON ? G_BG_FLAG_FLIPS : 0;

    // The RDP does the filtering, and the microcode must know, to load a row more for each strip.
    int filtered = !(mc_pad() & B_BUTTON);
    gDPSetTextureFilter(gdl++, filtered ? G_TF_BILERP : G_TF_POINT);
    gSPObjRenderMode(gdl++, filtered ? G_OBJRM_BILERP : 0);
    gDPSetRenderMode(gdl++, G_RM_SPRITE, G_RM_SPRITE2);
    gDPSetTextureLUT(gdl++, G_TT_RGBA16);
    gSPObjLoadTxtr(gdl++, &palette);
    gSPBgRect1Cyc(gdl++, &map);
    return gdl;
}
