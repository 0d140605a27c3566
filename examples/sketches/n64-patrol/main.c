// Draws the game. The rules are in game.c.
#include <math.h>

#include "game.h"

MC_PICTURE(lake, "stock/background.png", CI4);
MC_TEXTURE(art, "stock/sprites.png", CI4);

// The frames of the sheet, and the palettes: one for each tribe, and the lake's.
enum { SHIP_ART = 0, VISITOR_ART = 2, COIN_ART = 4, BURST_ART = 6 };
enum { TRIBES = 3, LAKE_PALETTE = TRIBES, DIGITS_WORD = 128 };

static _Alignas(8) u16 palettes[TRIBES + 1][16];
static u64 digits[10][6]; // 16 texels to a row, of which 3 are used

static uObjTxtr loads[] = {
    {.tlut = {G_OBJLT_TLUT, (u64 *)palettes, GS_PAL_HEAD(0), GS_PAL_NUM(64),
              .flag = -1}},
    {MC_LOAD(art, 0)},
    {.block = {G_OBJLT_TXTRBLOCK, digits[0], DIGITS_WORD,
               GS_TB_TSIZE(16 * 60, G_IM_SIZ_4b), GS_TB_TLINE(16, G_IM_SIZ_4b),
               .flag = -1}},
};
static uObjBg view = {MC_BACKGROUND(lake), .s.imagePal = LAKE_PALETTE};

// The list holds only pointers, so each sprite needs a structure of its own.
static uObjSprite sprites[THING_LIMIT + 16], *next_sprite;
static uObjMtx banking;

void init(void) {
    int white = 0;
    for (int i = 0; i < 16; i++) {
        int r = art_palette[i] >> 11, g = art_palette[i] >> 6 & 31;
        int b = art_palette[i] >> 1 & 31, solid = art_palette[i] & 1;
        palettes[0][i] = art_palette[i];
        palettes[1][i] = g << 11 | (r + g) / 2 << 6 | b << 1 | solid;
        palettes[2][i] = b << 11 | (r + 3 * g) / 4 << 6 | g << 1 | solid;
        palettes[LAKE_PALETTE][i] = lake_palette[i];
        if (art_palette[i] == 0xffff) white = i;
    }
    // An octal digit is a row of three dots.
    static const u16 font[] = {075557, 026227, 071747, 071717, 055711,
                               074717, 074757, 071111, 075757, 075717};
    for (int digit = 0; digit < 10; digit++)
        for (int dot = 0; dot < 15; dot++)
            if (font[digit] << dot & 040000)
                digits[digit][dot / 3] |= (u64)white << (60 - dot % 3 * 4);
}

// A frame of the sheet, centred on (x, y) and `size` pixels across.
static uObjSprite *sprite(int frame, float x, float y, int size, int palette) {
    *next_sprite = (uObjSprite){
        MC_SPRITE(art),
        .s.objX = 4 * x - 2 * size, .s.objY = 4 * y - 2 * size,
        .s.scaleW = (16 << 10) / size, .s.scaleH = (16 << 10) / size,
        .s.imageW = 16 << 5, .s.imageH = 16 << 5,
        .s.imageAdrs = frame % 4 + frame / 4 * 64, .s.imagePal = palette};
    return next_sprite++;
}

static Gfx *draw_thing(Gfx *gdl, const Thing *thing) {
    static const u8 sparks[TRIBES][3] = {{140, 255, 120}, {255, 210, 90}, {110, 220, 255}};
    const u8 *tint = sparks[thing->tribe];
    int flicker = thing->age / 8 % 2, frame = BURST_ART, size = 24, palette = 0;
    gDPSetPrimColor(gdl++, 0, 0, 255, 255, 255, 255);
    switch (thing->kind) {
    case VISITOR: frame = VISITOR_ART + flicker, palette = thing->tribe; break;
    case COIN: frame = COIN_ART + flicker, size = 16; break;
    case SHOT: size = 12; break;
    case BOMB:
        gDPSetPrimColor(gdl++, 0, 0, 255, 70 + 90 * flicker, 220, 255);
        size = 16;
        break;
    case BURST: frame += thing->age > 5, size = 24 + 2 * thing->age; break;
    default:
        gDPSetPrimColor(gdl++, 0, 0, tint[0], tint[1], tint[2],
                        255 - 255 * thing->age / SPARK_FRAMES);
        size = 8;
    }
    gSPObjRectangle(gdl++, sprite(frame, thing->x, thing->y, size, palette));
    return gdl;
}

// The ship leans into its turns, so it goes through the matrix.
static Gfx *draw_ship(Gfx *gdl) {
    s32 cosine = FTOFIX32(cosf(ship.dx / 12)), sine = FTOFIX32(sinf(ship.dx / 12));
    banking.m = (uObjMtx_t){cosine, -sine, sine, cosine, 4 * ship.x, 4 * ship.y};
    gDPSetPrimColor(gdl++, 0, 0, 255, 255, 255, shielded & 4 ? 80 : 255);
    gSPObjMatrix(gdl++, &banking);
    gSPObjSprite(gdl++, sprite(SHIP_ART + mc_frame() / 3 % 2, 0, 0, 32, 0));
    return gdl;
}

static Gfx *draw_score(Gfx *gdl) {
    gDPSetPrimColor(gdl++, 0, 0, 255, 255, 255, 255);
    for (int place = 0, rest = score; place < 5; place++, rest /= 10) {
        uObjSprite *digit = sprite(0, 58 - 8 * place, 24, 32, 0);
        digit->s.imageAdrs = DIGITS_WORD + 6 * (rest % 10);
        digit->s.imageStride = 1;
        digit->s.imageW = 4 << 5;
        digit->s.imageH = 6 << 5;
        gSPObjRectangle(gdl++, digit);
    }
    for (int i = 0; i < lives; i++)
        gSPObjRectangle(gdl++, sprite(SHIP_ART, 304 - 18 * i, 14, 16, 0));
    return gdl;
}

Gfx *draw(Gfx *gdl) {
    play_frame();
    next_sprite = sprites;

    // The background passes through TMEM, so the sprites' texels come after it.
    view.s.imageX = mc_frame() / 2 % lake_width << 5;
    view.s.imageY = shaking * (shaking & 2) / 6 << 5;
    gDPSetTextureLUT(gdl++, G_TT_RGBA16);
    gDPSetCombineMode(gdl++, G_CC_MODULATERGBA_PRIM, G_CC_MODULATERGBA_PRIM);
    gDPSetPrimColor(gdl++, 0, 0, 215 + 2 * shaking, 170 - 4 * shaking, 200, 255);
    gSPObjLoadTxtr(gdl++, &loads[0]);
    gSPBgRect1Cyc(gdl++, &view);
    gSPObjLoadTxtr(gdl++, &loads[1]);
    gSPObjLoadTxtr(gdl++, &loads[2]);

    for (const Thing *thing = things; thing < things + THING_LIMIT; thing++)
        if (thing->kind != NOTHING) gdl = draw_thing(gdl, thing);
    if (lives) gdl = draw_ship(gdl);
    return draw_score(gdl);
}
