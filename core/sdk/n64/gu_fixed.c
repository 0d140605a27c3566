// The gu functions that give the RSP's fixed-point matrices.
#include <PR/gs2dex.h>
#include <PR/gu.h>

void guMtxF2L(float mf[4][4], Mtx *m) {
    u16 *halves = (u16 *)m;
    for (int i = 0; i < 16; i++) {
        const long fixed = FTOFIX32(mf[i / 4][i % 4]);
        halves[i] = (u16)(fixed >> 16);
        halves[16 + i] = (u16)fixed;
    }
}

void guMtxL2F(float mf[4][4], Mtx *m) {
    const u16 *halves = (const u16 *)m;
    for (int i = 0; i < 16; i++)
        mf[i / 4][i % 4] = FIX32TOF((s32)((u32)halves[i] << 16 | halves[16 + i]));
}

#define THROUGH_FLOATS(call) \
    float mf[4][4];          \
    call;                    \
    guMtxF2L(mf, m)

void guMtxIdent(Mtx *m) {
    THROUGH_FLOATS(guMtxIdentF(mf));
}

void guMtxCatL(Mtx *m, Mtx *n, Mtx *res) {
    float mf[4][4], nf[4][4];
    guMtxL2F(mf, m);
    guMtxL2F(nf, n);
    guMtxCatF(mf, nf, mf);
    guMtxF2L(mf, res);
}

void guMtxXFML(Mtx *m, float x, float y, float z, float *ox, float *oy, float *oz) {
    float mf[4][4];
    guMtxL2F(mf, m);
    guMtxXFMF(mf, x, y, z, ox, oy, oz);
}

void guTranslate(Mtx *m, float x, float y, float z) {
    THROUGH_FLOATS(guTranslateF(mf, x, y, z));
}

void guScale(Mtx *m, float x, float y, float z) {
    THROUGH_FLOATS(guScaleF(mf, x, y, z));
}

void guRotate(Mtx *m, float a, float x, float y, float z) {
    THROUGH_FLOATS(guRotateF(mf, a, x, y, z));
}

void guRotateRPY(Mtx *m, float r, float p, float h) {
    THROUGH_FLOATS(guRotateRPYF(mf, r, p, h));
}

void guPosition(Mtx *m, float r, float p, float h, float s, float x, float y, float z) {
    THROUGH_FLOATS(guPositionF(mf, r, p, h, s, x, y, z));
}

void guAlign(Mtx *m, float a, float x, float y, float z) {
    THROUGH_FLOATS(guAlignF(mf, a, x, y, z));
}

void guOrtho(Mtx *m, float l, float r, float b, float t, float n, float f, float scale) {
    THROUGH_FLOATS(guOrthoF(mf, l, r, b, t, n, f, scale));
}

void guFrustum(Mtx *m, float l, float r, float b, float t, float n, float f, float scale) {
    THROUGH_FLOATS(guFrustumF(mf, l, r, b, t, n, f, scale));
}

void guPerspective(Mtx *m, u16 *perspNorm, float fovy, float aspect, float near, float far,
                   float scale) {
    THROUGH_FLOATS(guPerspectiveF(mf, perspNorm, fovy, aspect, near, far, scale));
}

void guLookAt(Mtx *m, float xEye, float yEye, float zEye, float xAt, float yAt, float zAt,
              float xUp, float yUp, float zUp) {
    THROUGH_FLOATS(guLookAtF(mf, xEye, yEye, zEye, xAt, yAt, zAt, xUp, yUp, zUp));
}

void guLookAtReflect(Mtx *m, LookAt *l, float xEye, float yEye, float zEye, float xAt, float yAt,
                     float zAt, float xUp, float yUp, float zUp) {
    THROUGH_FLOATS(guLookAtReflectF(mf, l, xEye, yEye, zEye, xAt, yAt, zAt, xUp, yUp, zUp));
}

void guLookAtHilite(Mtx *m, LookAt *l, Hilite *h, float xEye, float yEye, float zEye, float xAt,
                    float yAt, float zAt, float xUp, float yUp, float zUp, float xl1, float yl1,
                    float zl1, float xl2, float yl2, float zl2, int twidth, int theight) {
    THROUGH_FLOATS(guLookAtHiliteF(mf, l, h, xEye, yEye, zEye, xAt, yAt, zAt, xUp, yUp, zUp, xl1,
                                   yl1, zl1, xl2, yl2, zl2, twidth, theight));
}

// A quarter turn has 1024 steps, and the last of them is exactly the peak.
s16 sins(u16 angle) {
    const int step = (angle & 0x4000 ? ~angle : angle) >> 4 & 1023;
    const s16 size = (s16)(32767 * sinf(step * (float)(M_PI / 2 / 1023)));
    return angle & 0x8000 ? -size : size;
}

s16 coss(u16 angle) {
    return sins(angle + 0x4000);
}

void guS2DInitBg(uObjBg *bg) {
    uObjBg_t *b = &bg->b;
    const u32 image_words = b->imageW >> (6 - b->imageSiz);
    const u32 capacity = b->imageFmt == G_IM_FMT_CI ? 256 : 512;
    const int in_blocks = b->imageLoad == G_BGLT_LOADBLOCK;
    b->tmemW = in_blocks ? image_words : (b->frameW >> (6 - b->imageSiz)) + 3;
    b->tmemH = 4 * (capacity / b->tmemW);
    b->tmemSizeW = 2 * image_words;
    const u32 size = b->tmemH * b->tmemSizeW;
    b->tmemSize = in_blocks ? size : size >> 16;
    b->tmemLoadSH = in_blocks ? size / 2 - 1 : size;
    b->tmemLoadTH = in_blocks ? GS_CALC_DXT(image_words) : b->tmemH - 1;
}
