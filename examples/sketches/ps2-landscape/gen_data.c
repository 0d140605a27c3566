// Runs once: paints the sky, and chooses the waves.
#include <gifpacket.h>
#include <math.h>

#define COLUMNS 65
#define HORIZON 74
#define TURN (2 * M_PI)

static qword_t memory[1024];
static gifpacket_t packet;

static void begin_shape(int shape, int blends, int vertices) {
    int prim = GS_SET_PRIM(shape, GOURAUD(1), 0, 0, ABE(blends), 0, 0, 0, 0);
    gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(0), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
}

static void add_vertex(float x, float y, int r, int g, int b, int a) {
    gifpacket_addints(&packet, r, g, b, a);
    gifpacket_addints(&packet, (1728 + x) * 16, (1936 + y) * 16, 0, 0);
}

static void add_disc(float radius, int sides, int r, int g, int b, int rim_alpha) {
    begin_shape(GS_PRIM_TRIFAN, 1, sides + 2);
    add_vertex(320, HORIZON - 17, r, g, b, 0x80);
    for (int i = 0; i <= sides; i++) {
        float angle = 2 * M_PI * (i % sides) / sides;
        add_vertex(320 + radius * cosf(angle), HORIZON - 17 + radius / 2 * sinf(angle), r, g, b,
                   rim_alpha);
    }
}

static void add_sky(void) {
    static const int bands[][4] = {
        {0, 26, 16, 74}, {36, 118, 42, 124}, {HORIZON, 246, 122, 110}, {140, 246, 122, 110}};
    gifpacket_name(&packet, "kSky");
    begin_shape(GS_PRIM_TRISTRIP, 0, 8);
    for (int i = 0; i < 8; i++) {
        const int *band = bands[i / 2];
        add_vertex(i % 2 * 640, band[0], band[1], band[2], band[3], 0x80);
    }
    add_disc(170, 16, 255, 176, 110, 0);
    add_disc(36, 28, 255, 246, 206, 0x80);
    gifpacket_addtag(&packet, GIF_SET_TAG(0, EOP(1), 0, 0, 0, 0), 0);
}

static void add_buffer(const char *name) {
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, 0, 0, 0, 0, 0);
    gifpacket_name(&packet, name);
    gifpacket_addtag(&packet, GIF_SET_TAG(2 * COLUMNS, EOP(1), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
    for (int i = 0; i < 4 * COLUMNS; i++) gifpacket_addints(&packet, 0, 0, 0, 0);
}

int main(void) {
    // Three straight waves: their height, and the radians that they turn for each unit of x and z.
    static const float height[3] = {0.62f, 0.42f, 0.11f};
    static const float per_x[3] = {0.42f, -0.56f, 1.3f}, per_z[3] = {0.34f, 0.52f, 1.5f};
    gifpacket_init(&packet, memory);
    add_sky();

    gifpacket_name(&packet, "kPerX");
    gifpacket_addfloats(&packet, per_x[0] / TURN, per_x[1] / TURN, per_x[2] / TURN, 0);
    gifpacket_name(&packet, "kPerZ");
    gifpacket_addfloats(&packet, per_z[0] / TURN, per_z[1] / TURN, per_z[2] / TURN, 0);
    // A wave's sine scales z, its height. Its cosine scales x and y, its slopes along x and z.
    gifpacket_name(&packet, "kWaves");
    for (int i = 0; i < 3; i++)
        gifpacket_addfloats(&packet, height[i] * per_x[i], height[i] * per_z[i], height[i], 0);

    gifpacket_name(&packet, "kLastRow");
    gifpacket_seek(&packet, gifpacket_address(&packet) + 2 * COLUMNS);
    gifpacket_name(&packet, "kLastRowEnd");
    add_buffer("kBufferA");
    add_buffer("kBufferB");
}
