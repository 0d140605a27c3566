// A tube along a trefoil knot, and the list that draws it.
enum { RINGS = 72, AROUND = 12 };

static Vtx rings[RINGS][AROUND];
static Gfx knot_list[RINGS * (AROUND + 1) + 2];

static void centre_at(float t, float p[3]) {
    float radius = 400 + 175 * cosf(3 * t);
    p[0] = radius * cosf(2 * t);
    p[1] = radius * sinf(2 * t);
    p[2] = 220 * sinf(3 * t);
}

static void cross(const float a[3], const float b[3], float out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    guNormalize(&out[0], &out[1], &out[2]);
}

static void make_ring(Vtx *ring, float t) {
    float here[3], ahead[3], side[3], top[3];
    centre_at(t, here);
    centre_at(t + 0.01f, ahead);
    for (int i = 0; i < 3; i++) ahead[i] -= here[i];
    cross(ahead, (float[]){0, 0, 1}, side);
    cross(side, ahead, top);
    for (int j = 0; j < AROUND; j++)
        for (int i = 0; i < 3; i++) {
            float angle = j * 2 * M_PI / AROUND;
            float normal = side[i] * cosf(angle) + top[i] * sinf(angle);
            ring[j].n.ob[i] = here[i] + 135 * normal;
            ring[j].n.n[i] = 127 * normal;
            ring[j].n.a = 255;
        }
}

// Rings take turns in two groups of slots, so each is transformed only once.
static void make_knot(void) {
    Gfx *gdl = knot_list;
    for (int i = 0; i < RINGS; i++) make_ring(rings[i], i * 2 * M_PI / RINGS);
    gSPVertex(gdl++, rings[0], AROUND, 0);
    for (int i = 1; i <= RINGS; i++) {
        int new = i % 2 * AROUND, old = AROUND - new;
        gSPVertex(gdl++, rings[i % RINGS], AROUND, new);
        for (int j = 0; j < AROUND; j++) {
            int k = (j + 1) % AROUND;
            gSP1Quadrangle(gdl++, old + j, new + j, new + k, old + k, 0);
        }
    }
    gSPEndDisplayList(gdl++);
}
