// Runs once: makes the wall's texture and the outline of one ring.
#include <gifpacket.h>
#include <math.h>

#define SIDES 36
#define RIBS 6    // how many ridges run along the tunnel
#define PANELS 12 // how often the texture repeats round it

static qword_t memory[1024];
static gifpacket_t packet;

// 64 by 64 texels of four bits: dark panels with glowing seams.
static void add_texture(void) {
    static unsigned palette[16];
    static unsigned char texels[64][32];
    for (int i = 0; i < 16; i++) palette[i] = 0x010101 * (int)(16 + 239 * powf(i / 15.0f, 1.35f));
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            float across = fabsf(x - 31.5f), along = fabsf(y - 31.5f);
            float seam = fabsf(across + 0.5f * along - 24), hoop = 32 - along;
            float light = fmaxf(expf(-seam / 2.6f), expf(-hoop / 2.2f)) + (across < 24 - along / 2) * 0.16f;
            texels[y][x / 2] |= (int)fminf(15, 2 + 15 * light) << (x % 2 * 4);
        }
    gifpacket_addtexture(&packet, GS_FREE_BLOCK, PSMT4, 64, 64, texels, EOP(0));
    gifpacket_addtexture(&packet, GS_FREE_BLOCK + 32, PSMCT32, 8, 2, palette, EOP(0));

    gifpacket_addtag(&packet, GIF_SET_TAG(3, EOP(0), PRE(0), 0, GIF_PACKED, NREG(1)), AD_REG);
    gifpacket_addad(&packet, TEX0_1_REG,
                    GS_SET_TEX0(GS_FREE_BLOCK, gs_buffer_width(PSMT4, 64), PSMT4, 6, 6, TEX0_TCC_RGB,
                                TEX0_TFX_MODULATE, GS_FREE_BLOCK + 32, PSMCT32, 0, 0, TEX0_CLD_LOAD));
    gifpacket_addad(&packet, TEX1_1_REG,
                    GS_SET_TEX1(0, 0, TEX1_MMAG_LINEAR, TEX1_MMIN_LINEAR, 0, 0, 0));
    gifpacket_addad(&packet, FOGCOL_REG, GS_SET_FOGCOL(255, 238, 214));
}

// What shows through the far end is the colour of the fog.
static void add_daylight(void) {
    gifpacket_addtag(&packet, GIF_SET_TAG(1, EOP(1), PRE(1), GS_PRIM_SPRITE, GIF_PACKED, NREG(3)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG, XYZ2_REG));
    gifpacket_addints(&packet, 255, 238, 214, 0x80);
    gifpacket_addints(&packet, 1728 * 16, 1936 * 16, 0, 0);
    gifpacket_addints(&packet, 2368 * 16, 2160 * 16, 0, 0);
}

static void add_buffer(const char *name) {
    int vertices = 2 * (SIDES + 1);
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), TEXTURED(1), FOG(1), 0, 0, 0, 0, 0);
    gifpacket_name(&packet, name);
    gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(1), PRE(1), prim, GIF_PACKED, NREG(3)),
                     GIF_REGS(ST_REG, RGBAQ_REG, XYZF2_REG));
    for (int i = 0; i < 3 * vertices; i++) gifpacket_addints(&packet, 0, 0, 0, 0);
}

int main(void) {
    gifpacket_init(&packet, memory);
    gifpacket_name(&packet, "kScene");
    add_texture();
    add_daylight();

    // Each point has x and y, the texture's S, and a brightness that is low in the grooves.
    gifpacket_name(&packet, "kOutline");
    for (int i = 0; i <= SIDES; i++) {
        float angle = 2 * M_PI * (i % SIDES) / SIDES, ridge = cosf(RIBS * angle);
        float radius = 1 - 0.1f * ridge;
        gifpacket_addfloats(&packet, radius * cosf(angle), radius * sinf(angle),
                            (float)PANELS * i / SIDES, 0.74f + 0.26f * ridge);
    }
    gifpacket_name(&packet, "kOutlineEnd");
    add_buffer("kBufferA");
    add_buffer("kBufferB");
}
