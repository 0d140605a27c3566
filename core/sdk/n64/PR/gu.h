// Matrices for gSPMatrix. Vectors are rows, so a product applies its left matrix first.
// A function whose name ends in F makes a matrix of floats.
#pragma once

#include <PR/gbi.h>

#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
#define M_DTOR (M_PI / 180)

#define FTOFIX32(x) ((long)((x) * 65536.0f))
#define FIX32TOF(x) ((float)(x) / 65536.0f)
// From -1.0 to 1.0, to a light's or a normal's byte.
#define FTOFRAC8(x) ((int)MIN((x) * 128.0f, 127.0f) & 0xff)

float sinf(float angle);
float cosf(float angle);
float sqrtf(float value);
// A whole turn is 0x10000, and 1.0 is 0x7fff.
s16 sins(u16 angle);
s16 coss(u16 angle);
void guNormalize(float *x, float *y, float *z);

// Between floats and the RSP's fixed point.
void guMtxF2L(float mf[4][4], Mtx *m);
void guMtxL2F(float mf[4][4], Mtx *m);
void guMtxIdent(Mtx *m);
void guMtxIdentF(float mf[4][4]);
// res = m * n
void guMtxCatL(Mtx *m, Mtx *n, Mtx *res);
void guMtxCatF(float mf[4][4], float nf[4][4], float res[4][4]);
// Transforms a point.
void guMtxXFML(Mtx *m, float x, float y, float z, float *ox, float *oy, float *oz);
void guMtxXFMF(float mf[4][4], float x, float y, float z, float *ox, float *oy, float *oz);

// Moves.
void guTranslate(Mtx *m, float x, float y, float z);
void guTranslateF(float mf[4][4], float x, float y, float z);
// Stretches.
void guScale(Mtx *m, float x, float y, float z);
void guScaleF(float mf[4][4], float x, float y, float z);
// Turns by `a` degrees about an axis.
void guRotate(Mtx *m, float a, float x, float y, float z);
void guRotateF(float mf[4][4], float a, float x, float y, float z);
// Turns about x, then y, then z.
void guRotateRPY(Mtx *m, float r, float p, float h);
void guRotateRPYF(float mf[4][4], float r, float p, float h);
// Scales, turns as guRotateRPY does, and moves.
void guPosition(Mtx *m, float r, float p, float h, float s, float x, float y, float z);
void guPositionF(float mf[4][4], float r, float p, float h, float s, float x, float y, float z);
// Rolls by `a` degrees, and then points the negative z axis along a direction.
void guAlign(Mtx *m, float a, float x, float y, float z);
void guAlignF(float mf[4][4], float a, float x, float y, float z);
// A projection without perspective.
void guOrtho(Mtx *m, float l, float r, float b, float t, float n, float f, float scale);
void guOrthoF(float mf[4][4], float l, float r, float b, float t, float n, float f, float scale);
// A projection through a window in the near plane.
void guFrustum(Mtx *m, float l, float r, float b, float t, float n, float f, float scale);
void guFrustumF(float mf[4][4], float l, float r, float b, float t, float n, float f, float scale);
// A projection that sees `fovy` degrees from top to bottom. `perspNorm` is for gSPPerspNormalize.
void guPerspective(Mtx *m, u16 *perspNorm, float fovy, float aspect, float near, float far,
                   float scale);
void guPerspectiveF(float mf[4][4], u16 *perspNorm, float fovy, float aspect, float near, float far,
                    float scale);
// The view from an eye towards a point.
void guLookAt(Mtx *m, float xEye, float yEye, float zEye, float xAt, float yAt, float zAt,
              float xUp, float yUp, float zUp);
void guLookAtF(float mf[4][4], float xEye, float yEye, float zEye, float xAt, float yAt, float zAt,
               float xUp, float yUp, float zUp);
// The same, and the directions that gSPLookAt needs.
void guLookAtReflect(Mtx *m, LookAt *l, float xEye, float yEye, float zEye, float xAt, float yAt,
                     float zAt, float xUp, float yUp, float zUp);
void guLookAtReflectF(float mf[4][4], LookAt *l, float xEye, float yEye, float zEye, float xAt,
                      float yAt, float zAt, float xUp, float yUp, float zUp);
// The same, and where the highlights of two lights lie in a texture.
void guLookAtHilite(Mtx *m, LookAt *l, Hilite *h, float xEye, float yEye, float zEye, float xAt,
                    float yAt, float zAt, float xUp, float yUp, float zUp, float xl1, float yl1,
                    float zl1, float xl2, float yl2, float zl2, int twidth, int theight);
void guLookAtHiliteF(float mf[4][4], LookAt *l, Hilite *h, float xEye, float yEye, float zEye,
                     float xAt, float yAt, float zAt, float xUp, float yUp, float zUp, float xl1,
                     float yl1, float zl1, float xl2, float yl2, float zl2, int twidth,
                     int theight);
