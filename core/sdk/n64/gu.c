// The gu functions that give matrices of floats.
#include <PR/gu.h>

#define RADIANS(degrees) ((degrees) * (float)M_DTOR)

typedef struct {
    float x, y, z;
} Vector;

static float dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Vector unit(Vector v) {
    guNormalize(&v.x, &v.y, &v.z);
    return v;
}

static void set_row(float row[4], float x, float y, float z, float w) {
    row[0] = x, row[1] = y, row[2] = z, row[3] = w;
}

static void scale_all(float mf[4][4], float scale) {
    for (int i = 0; i < 16; i++) mf[i / 4][i % 4] *= scale;
}

void guNormalize(float *x, float *y, float *z) {
    const float length = sqrtf(*x * *x + *y * *y + *z * *z);
    const float scale = length > 0 ? 1 / length : 0;
    *x *= scale, *y *= scale, *z *= scale;
}

void guMtxIdentF(float mf[4][4]) {
    guScaleF(mf, 1, 1, 1);
}

void guMtxCatF(float mf[4][4], float nf[4][4], float res[4][4]) {
    float product[4][4];
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            product[row][i] = mf[row][0] * nf[0][i] + mf[row][1] * nf[1][i] +
                              mf[row][2] * nf[2][i] + mf[row][3] * nf[3][i];
    for (int i = 0; i < 16; i++) res[i / 4][i % 4] = product[i / 4][i % 4];
}

void guMtxXFMF(float mf[4][4], float x, float y, float z, float *ox, float *oy, float *oz) {
    *ox = mf[0][0] * x + mf[1][0] * y + mf[2][0] * z + mf[3][0];
    *oy = mf[0][1] * x + mf[1][1] * y + mf[2][1] * z + mf[3][1];
    *oz = mf[0][2] * x + mf[1][2] * y + mf[2][2] * z + mf[3][2];
}

void guScaleF(float mf[4][4], float x, float y, float z) {
    set_row(mf[0], x, 0, 0, 0);
    set_row(mf[1], 0, y, 0, 0);
    set_row(mf[2], 0, 0, z, 0);
    set_row(mf[3], 0, 0, 0, 1);
}

void guTranslateF(float mf[4][4], float x, float y, float z) {
    guMtxIdentF(mf);
    set_row(mf[3], x, y, z, 1);
}

void guRotateF(float mf[4][4], float a, float x, float y, float z) {
    const float s = sinf(RADIANS(a)), c = cosf(RADIANS(a)), t = 1 - c;
    guNormalize(&x, &y, &z);
    set_row(mf[0], x * x * t + c, x * y * t + z * s, x * z * t - y * s, 0);
    set_row(mf[1], x * y * t - z * s, y * y * t + c, y * z * t + x * s, 0);
    set_row(mf[2], x * z * t + y * s, y * z * t - x * s, z * z * t + c, 0);
    set_row(mf[3], 0, 0, 0, 1);
}

void guPositionF(float mf[4][4], float r, float p, float h, float s, float x, float y, float z) {
    const float sr = sinf(RADIANS(r)), cr = cosf(RADIANS(r)), sp = sinf(RADIANS(p)),
                cp = cosf(RADIANS(p));
    const float sh = sinf(RADIANS(h)), ch = cosf(RADIANS(h));
    set_row(mf[0], cp * ch, cp * sh, -sp, 0);
    set_row(mf[1], sr * sp * ch - cr * sh, sr * sp * sh + cr * ch, sr * cp, 0);
    set_row(mf[2], cr * sp * ch + sr * sh, cr * sp * sh - sr * ch, cr * cp, 0);
    set_row(mf[3], 0, 0, 0, 0);
    scale_all(mf, s);
    set_row(mf[3], x, y, z, 1);
}

void guRotateRPYF(float mf[4][4], float r, float p, float h) {
    guPositionF(mf, r, p, h, 1, 0, 0, 0);
}

void guAlignF(float mf[4][4], float a, float x, float y, float z) {
    const Vector back = unit((Vector){-x, -y, -z});
    const Vector right = unit(cross((Vector){0, 1, 0}, back)), up = cross(back, right);
    float roll[4][4];
    guMtxIdentF(mf);
    if (x == 0 && z == 0) return;
    set_row(mf[0], right.x, right.y, right.z, 0);
    set_row(mf[1], up.x, up.y, up.z, 0);
    set_row(mf[2], back.x, back.y, back.z, 0);
    guRotateF(roll, a, 0, 0, 1);
    guMtxCatF(roll, mf, mf);
}

void guOrthoF(float mf[4][4], float l, float r, float b, float t, float n, float f, float scale) {
    guScaleF(mf, 2 / (r - l), 2 / (t - b), -2 / (f - n));
    set_row(mf[3], -(r + l) / (r - l), -(t + b) / (t - b), -(f + n) / (f - n), 1);
    scale_all(mf, scale);
}

static void set_depth_rows(float mf[4][4], float skew_x, float skew_y, float n, float f) {
    set_row(mf[2], skew_x, skew_y, -(f + n) / (f - n), -1);
    set_row(mf[3], 0, 0, -2 * f * n / (f - n), 0);
}

void guFrustumF(float mf[4][4], float l, float r, float b, float t, float n, float f, float scale) {
    guScaleF(mf, 2 * n / (r - l), 2 * n / (t - b), 0);
    set_depth_rows(mf, (r + l) / (r - l), (t + b) / (t - b), n, f);
    scale_all(mf, scale);
}

void guPerspectiveF(float mf[4][4], u16 *perspNorm, float fovy, float aspect, float near, float far,
                    float scale) {
    const float cot = cosf(RADIANS(fovy) / 2) / sinf(RADIANS(fovy) / 2);
    guScaleF(mf, cot / aspect, cot, 0);
    set_depth_rows(mf, 0, 0, near, far);
    scale_all(mf, scale);
    if (perspNorm) *perspNorm = near + far <= 2 ? 0xffff : (u16)MAX(2 * 65536 / (near + far), 1);
}

void guLookAtF(float mf[4][4], float xEye, float yEye, float zEye, float xAt, float yAt, float zAt,
               float xUp, float yUp, float zUp) {
    const Vector eye = {xEye, yEye, zEye},
                 back = unit((Vector){xEye - xAt, yEye - yAt, zEye - zAt});
    const Vector right = unit(cross((Vector){xUp, yUp, zUp}, back)), up = unit(cross(back, right));
    set_row(mf[0], right.x, up.x, back.x, 0);
    set_row(mf[1], right.y, up.y, back.y, 0);
    set_row(mf[2], right.z, up.z, back.z, 0);
    set_row(mf[3], -dot(eye, right), -dot(eye, up), -dot(eye, back), 1);
}

static Vector column(float mf[4][4], int i) {
    return (Vector){mf[0][i], mf[1][i], mf[2][i]};
}

void guLookAtReflectF(float mf[4][4], LookAt *l, float xEye, float yEye, float zEye, float xAt,
                      float yAt, float zAt, float xUp, float yUp, float zUp) {
    guLookAtF(mf, xEye, yEye, zEye, xAt, yAt, zAt, xUp, yUp, zUp);
    const Vector right = column(mf, 0), up = column(mf, 1);
    *l = (LookAt)gdSPDefLookAt(FTOFRAC8(right.x), FTOFRAC8(right.y), FTOFRAC8(right.z),
                               FTOFRAC8(up.x), FTOFRAC8(up.y), FTOFRAC8(up.z));
}

// A highlight lies where the normal is halfway between the eye and the light.
static void place_highlight(float view[4][4], Vector light, int width, int height, int *x, int *y) {
    const Vector back = column(view, 2), to = unit(light);
    const Vector half = {to.x + back.x, to.y + back.y, to.z + back.z};
    const int is_opposite = dot(half, half) <= 0.01f;
    *x = is_opposite ? width * 2 : width * 4 + dot(unit(half), column(view, 0)) * width * 2;
    *y = is_opposite ? height * 2 : height * 4 + dot(unit(half), column(view, 1)) * height * 2;
}

void guLookAtHiliteF(float mf[4][4], LookAt *l, Hilite *h, float xEye, float yEye, float zEye,
                     float xAt, float yAt, float zAt, float xUp, float yUp, float zUp, float xl1,
                     float yl1, float zl1, float xl2, float yl2, float zl2, int twidth,
                     int theight) {
    guLookAtReflectF(mf, l, xEye, yEye, zEye, xAt, yAt, zAt, xUp, yUp, zUp);
    place_highlight(mf, (Vector){xl1, yl1, zl1}, twidth, theight, &h->h.x1, &h->h.y1);
    place_highlight(mf, (Vector){xl2, yl2, zl2}, twidth, theight, &h->h.x2, &h->h.y2);
}
