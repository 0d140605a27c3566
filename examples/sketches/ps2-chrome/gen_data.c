// Runs once: paints the environment map, a picture of a mirror ball in a desert.
#include <gifpacket.h>
#include <math.h>

#define SIDES 24
#define PALETTE_BLOCK (GS_FREE_BLOCK + 64)

static qword_t memory[1024];
static gifpacket_t packet;

// The world's colour from straight down to straight up. The horizon is at 128.
static unsigned colour_at(int height) {
    static const int stops[][4] = {
        {0, 255, 196, 130}, {50, 200, 98, 60},   {100, 84, 28, 44},   {127, 14, 6, 22},
        {128, 255, 244, 214}, {140, 255, 186, 200}, {168, 96, 160, 255}, {208, 16, 36, 140},
        {232, 70, 120, 230}, {255, 255, 255, 255},
    };
    int next = 1;
    while (stops[next][0] < height) next++;
    const int *a = stops[next - 1], *b = stops[next];
    unsigned colour = 0;
    for (int c = 1; c <= 3; c++)
        colour |= (a[c] + (b[c] - a[c]) * (height - a[0]) / (b[0] - a[0])) << 8 * (c - 1);
    return colour;
}

static void add_environment(void) {
    static unsigned palette[256];
    static unsigned char texels[128][64];
    // The GS wants a palette of 256 with bits 3 and 4 of each index swapped.
    for (int i = 0; i < 256; i++) palette[(i & 0xe7) | (i & 8) << 1 | (i & 16) >> 1] = colour_at(i);
    for (int row = 0; row < 128; row++)
        for (int column = 0; column < 64; column++) {
            float x = (column - 31.5f) / 32, y = (63.5f - row) / 64;
            float hills = 0.05f * sinf(7 * x) + 0.025f * sinf(17 * x + 1) + 0.22f * x * x;
            texels[row][column] = fminf(fmaxf(128 + 122 * (y + hills - 0.04f), 0), 255);
        }
    gifpacket_addtexture(&packet, GS_FREE_BLOCK, PSMT8, 64, 128, texels, EOP(0));
    gifpacket_addtexture(&packet, PALETTE_BLOCK, PSMCT32, 16, 16, palette, EOP(0));

    gifpacket_addtag(&packet, GIF_SET_TAG(3, EOP(1), PRE(0), 0, GIF_PACKED, NREG(1)), AD_REG);
    gifpacket_addad(&packet, TEX0_1_REG,
                    GS_SET_TEX0(GS_FREE_BLOCK, gs_buffer_width(PSMT8, 64), PSMT8, 6, 7, TEX0_TCC_RGB,
                                TEX0_TFX_DECAL, PALETTE_BLOCK, PSMCT32, 0, 0, TEX0_CLD_LOAD));
    gifpacket_addad(&packet, TEX1_1_REG,
                    GS_SET_TEX1(0, 0, TEX1_MMAG_LINEAR, TEX1_MMIN_LINEAR, 0, 0, 0));
    gifpacket_addad(&packet, CLAMP_1_REG, GS_SET_CLAMP(CLAMP_CLAMP, CLAMP_CLAMP, 0, 0, 0, 0));
}

// The same world at dusk.
static void add_backdrop(void) {
    static const int bands[][4] = {{0, 4, 6, 28},    {100, 22, 26, 76}, {150, 110, 56, 96},
                                   {153, 8, 4, 14}, {224, 44, 18, 24}};
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, 0, 0, 0, 0, 0);
    gifpacket_addtag(&packet, GIF_SET_TAG(10, EOP(1), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
    for (int i = 0; i < 10; i++) {
        const int *band = bands[i / 2];
        gifpacket_addints(&packet, band[1], band[2], band[3], 0x80);
        gifpacket_addints(&packet, (1728 + i % 2 * 640) * 16, (1936 + band[0]) * 16, 0, 0);
    }
}

static void add_buffer(const char *name) {
    int vertices = 2 * (SIDES + 1);
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, 0, TEXTURED(1), 0, 0, 0, FST(1), 0, 0);
    gifpacket_name(&packet, name);
    gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(1), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(UV_REG, XYZ2_REG));
    for (int i = 0; i < 2 * vertices; i++) gifpacket_addints(&packet, 0, 0, 0, 0);
}

int main(void) {
    gifpacket_init(&packet, memory);
    gifpacket_name(&packet, "kEnvironment");
    add_environment();
    gifpacket_name(&packet, "kBackdrop");
    add_backdrop();

    gifpacket_name(&packet, "kCircle");
    for (int i = 0; i <= SIDES; i++) {
        float angle = 2 * M_PI * (i % SIDES) / SIDES;
        gifpacket_addfloats(&packet, cosf(angle), sinf(angle), 0, 0);
    }
    gifpacket_name(&packet, "kLastRing");
    gifpacket_seek(&packet, gifpacket_address(&packet) + 2 * (SIDES + 1));
    add_buffer("kBufferA");
    add_buffer("kBufferB");
}
