// C makes the knot, once, and a rotation for each frame. solid.rsp does all the rest.
#include <math.h>
#include <microcade.h>

enum { RINGS = 72, SIDES = 8, TRIANGLES = 2 * RINGS * SIDES };

// A corner of each of eight triangles. Normals are 1.15 fractions.
typedef struct {
    s16 place[3][8], normal[3][8];
} Corners;

static Corners mesh[TRIANGLES / 8][3] __attribute__((aligned(8)));

typedef struct {
    float x, y, z;
} Vector;

static Vector unit_cross(Vector a, Vector b) {
    Vector c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    guNormalize(&c.x, &c.y, &c.z);
    return c;
}

// The line that runs through the middle of the tube.
static Vector path(float t) {
    float radius = 4300 + 1900 * cosf(3 * t);
    return (Vector){radius * cosf(2 * t), radius * sinf(2 * t), 2300 * sinf(3 * t)};
}

static s16 places[RINGS][SIDES][3], normals[RINGS][SIDES][3];

static void make_ring(int ring) {
    float t = 2 * M_PI * ring / RINGS;
    Vector middle = path(t), next = path(t + 0.01f);
    Vector ahead = {next.x - middle.x, next.y - middle.y, next.z - middle.z};
    Vector out = unit_cross(ahead, (Vector){0, 0, 1}), up = unit_cross(out, ahead);
    float centre[] = {middle.x, middle.y, middle.z};
    for (int side = 0; side < SIDES; side++) {
        float c = cosf(2 * M_PI * side / SIDES), s = sinf(2 * M_PI * side / SIDES);
        float normal[] = {c * out.x + s * up.x, c * out.y + s * up.y, c * out.z + s * up.z};
        for (int axis = 0; axis < 3; axis++) {
            places[ring][side][axis] = centre[axis] + 1400 * normal[axis];
            normals[ring][side][axis] = 32700 * normal[axis];
        }
    }
}

static void set_corner(int triangle, int corner, int ring, int side) {
    Corners *corners = &mesh[triangle / 8][corner];
    for (int axis = 0; axis < 3; axis++) {
        corners->place[axis][triangle % 8] = places[ring % RINGS][side % SIDES][axis];
        corners->normal[axis][triangle % 8] = normals[ring % RINGS][side % SIDES][axis];
    }
}

void init(void) {
    for (int ring = 0; ring < RINGS; ring++) make_ring(ring);
    for (int i = 0; i < TRIANGLES; i += 2) {
        int ring = i / 2 / SIDES, side = i / 2 % SIDES;
        set_corner(i, 0, ring, side);
        set_corner(i, 1, ring + 1, side);
        set_corner(i, 2, ring + 1, side + 1);
        set_corner(i + 1, 0, ring, side);
        set_corner(i + 1, 1, ring + 1, side + 1);
        set_corner(i + 1, 2, ring, side + 1);
    }
}

Gfx *draw(Gfx *gdl) {
    float turn[4][4];
    guRotateRPYF(turn, 20 + mc_frame() * 0.5f, 15 + mc_frame() * 0.8f, mc_frame() * 0.3f);
    s16(*rows)[8] = MC_RSP_DATA(solid, rotation);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) rows[row][column] = 32767 * turn[column][row];

    gMCRunTask(gdl++, solid, mesh, sizeof mesh);
    return gdl;
}
