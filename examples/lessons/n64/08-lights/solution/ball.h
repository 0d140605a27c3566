// A ball, in bands that each fill the RSP's 32 vertex slots.
enum { BANDS = 12, AROUND = 15, BAND_VERTICES = 2 * (AROUND + 1) };

Vtx ball[BANDS][BAND_VERTICES];

void make_ball(void) {
    for (int band = 0; band < BANDS; band++)
        for (int i = 0; i < BAND_VERTICES; i++) {
            float down = (band + i % 2) * M_PI / BANDS;
            float round = i / 2 * 2 * M_PI / AROUND;
            float x = sinf(down) * sinf(round), y = cosf(down);
            float z = sinf(down) * cosf(round);
            ball[band][i].n = (Vtx_tn){.ob = {110 * x, 110 * y, 110 * z},
                                       .n = {127 * x, 127 * y, 127 * z},
                                       .a = 255};
        }
}

Gfx *draw_ball(Gfx *gdl) {
    for (int band = 0; band < BANDS; band++) {
        gSPVertex(gdl++, ball[band], BAND_VERTICES, 0);
        for (int i = 0; i < 2 * AROUND; i += 2)
            gSP1Quadrangle(gdl++, i, i + 1, i + 3, i + 2, 0);
    }
    return gdl;
}
