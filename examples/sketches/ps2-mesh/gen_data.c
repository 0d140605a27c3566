// Runs once, when the sketch is built, and lays out VU1's 1,024 quadwords of memory.
#include <gifpacket.h>
#include <math.h>

// The knot goes round the hole LOOPS times while it winds TWISTS times. Try 3 and 4, or 2 and 5.
#define LOOPS 2
#define TWISTS 3
#define TUBE_RADIUS 0.52f
#define RINGS 120
#define SIDES 16
#define TEXTURE_REPEATS 12

#define TEXTURE_BLOCK GS_FREE_BLOCK
#define PALETTE_BLOCK (GS_FREE_BLOCK + 32)

typedef struct {
    float x, y, z;
} Vector;

static qword_t memory[1024];
static gifpacket_t packet;

static void add_vector(Vector v, float w) {
    gifpacket_addfloats(&packet, v.x, v.y, v.z, w);
}

static Vector unit(Vector v) {
    float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    return (Vector){v.x / length, v.y / length, v.z / length};
}

static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// ---- The shape

// Straight out from the doughnut that the knot is wound on.
static Vector outward_at(float angle) {
    float flat = cosf(TWISTS * angle);
    return (Vector){flat * cosf(LOOPS * angle), flat * sinf(LOOPS * angle), sinf(TWISTS * angle)};
}

static Vector centre_at(float angle) {
    Vector out = outward_at(angle);
    return (Vector){2 * cosf(LOOPS * angle) + out.x, 2 * sinf(LOOPS * angle) + out.y, out.z};
}

static void add_shape(void) {
    gifpacket_name(&packet, "kRings");
    for (int i = 0; i <= RINGS; i++) {
        float angle = 2 * M_PI * (i % RINGS) / RINGS;
        Vector behind = centre_at(angle - 0.01f), ahead = centre_at(angle + 0.01f);
        Vector along = {ahead.x - behind.x, ahead.y - behind.y, ahead.z - behind.z};
        add_vector(centre_at(angle), (float)TEXTURE_REPEATS * i / RINGS);
        add_vector(outward_at(angle), 0);
        add_vector(unit(cross(along, outward_at(angle))), 0);
    }
    gifpacket_name(&packet, "kRingsEnd");

    gifpacket_name(&packet, "kCircle");
    for (int i = 0; i <= SIDES; i++) {
        float angle = 2 * M_PI * (i % SIDES) / SIDES;
        gifpacket_addfloats(&packet, cosf(angle), sinf(angle), (float)i / SIDES, TUBE_RADIUS);
    }
    gifpacket_name(&packet, "kCircleEnd");
}

// ---- The texture: 64 by 64 texels of four bits, which pick from 16 colours

static void add_texture(void) {
    static const unsigned palette[16] = { // 0xBBGGRR: gold, a dark line, then blue glaze
        0x90e8ff, 0x60d0ff, 0x30a0e0, 0x184870, 0x401808, 0x683008, 0x804808, 0x906008,
        0xa07410, 0xb08818, 0xbc9c20, 0xc8b030, 0xd4c040, 0xe0d058, 0xece080, 0xf8f0b0,
    };
    static unsigned char texels[64][32];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            float lattice = fabsf(sinf((x + y) * M_PI / 32) * sinf((x - y) * M_PI / 32));
            texels[y][x / 2] |= (int)(15.9f * powf(lattice, 0.8f)) << (x % 2 * 4);
        }
    gifpacket_addtexture(&packet, TEXTURE_BLOCK, PSMT4, 64, 64, texels, EOP(0));
    gifpacket_addtexture(&packet, PALETTE_BLOCK, PSMCT32, 8, 2, palette, EOP(0));

    // HIGHLIGHT multiplies the texel by the vertex's colour, then adds its alpha as white.
    gifpacket_addtag(&packet, GIF_SET_TAG(2, EOP(1), PRE(0), 0, GIF_PACKED, NREG(1)), AD_REG);
    gifpacket_addad(&packet, TEX0_1_REG,
                    GS_SET_TEX0(TEXTURE_BLOCK, gs_buffer_width(PSMT4, 64), PSMT4, 6, 6, TEX0_TCC_RGB,
                                TEX0_TFX_HIGHLIGHT, PALETTE_BLOCK, PSMCT32, 0, 0, TEX0_CLD_LOAD));
    gifpacket_addad(&packet, TEX1_1_REG,
                    GS_SET_TEX1(0, 0, TEX1_MMAG_LINEAR, TEX1_MMIN_LINEAR, 0, 0, 0));
}

// A fan that is bright in the middle.
static void add_backdrop(void) {
    int prim = GS_SET_PRIM(GS_PRIM_TRIFAN, GOURAUD(1), 0, 0, 0, 0, 0, 0, 0);
    gifpacket_addtag(&packet, GIF_SET_TAG(22, EOP(0), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
    gifpacket_addints(&packet, 70, 36, 84, 0x80);
    gifpacket_addints(&packet, 2048 * 16, 2048 * 16, 0, 0);
    for (int i = 0; i <= 20; i++) {
        float angle = 2 * M_PI * (i % 20) / 20;
        gifpacket_addints(&packet, 4, 4, 14, 0x80);
        gifpacket_addints(&packet, (2048 + 400 * cosf(angle)) * 16, (2048 + 200 * sinf(angle)) * 16, 0, 0);
    }
}

// ---- The view. The eye looks along z, and y is up.

// A matrix that turns about y, and then about x.
static void add_turn(const char *name, float yaw, float pitch) {
    gifpacket_name(&packet, name);
    add_vector((Vector){cosf(yaw), sinf(pitch) * sinf(yaw), -cosf(pitch) * sinf(yaw)}, 0);
    add_vector((Vector){0, cosf(pitch), sinf(pitch)}, 0);
    add_vector((Vector){sinf(yaw), -sinf(pitch) * cosf(yaw), cosf(pitch) * cosf(yaw)}, 0);
}

static void add_lights(void) {
    Vector key = unit((Vector){-0.5f, 0.7f, -0.6f}), rim = unit((Vector){0.9f, -0.5f, 0.1f});
    Vector highlight = unit((Vector){key.x, key.y, key.z - 1}); // halfway to the eye
    gifpacket_name(&packet, "kLights");
    add_vector((Vector){key.x, rim.x, highlight.x}, 0);
    add_vector((Vector){key.y, rim.y, highlight.y}, 0);
    add_vector((Vector){key.z, rim.z, highlight.z}, 0);

    // 128 leaves a texel as it is. The sum must stay below 256, or it wraps round.
    gifpacket_name(&packet, "kColours");
    gifpacket_addfloats(&packet, 120, 112, 100, 0);
    gifpacket_addfloats(&packet, 110, 30, 70, 0);
    gifpacket_addfloats(&packet, 0, 0, 0, 140);
    gifpacket_name(&packet, "kAmbient");
    gifpacket_addfloats(&packet, 20, 20, 34, 0);
}

static void add_buffer(const char *name) {
    int vertices = 2 * (SIDES + 1);
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), TEXTURED(1), 0, 0, 0, FST(0), 0, 0);
    gifpacket_name(&packet, name);
    gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(1), PRE(1), prim, GIF_PACKED, NREG(3)),
                     GIF_REGS(ST_REG, RGBAQ_REG, XYZ2_REG));
    gifpacket_seek(&packet, gifpacket_address(&packet) + 3 * vertices);
}

int main(void) {
    gifpacket_init(&packet, memory);
    add_turn("kModel", -0.5f, -0.3f);
    add_turn("kStep", 0.011f, 0.006f);
    // The scales of x, y and depth, then the knot's distance. A pixel is twice as tall as wide.
    gifpacket_name(&packet, "kLens");
    gifpacket_addfloats(&packet, 520, -260, 4e6f, 9.2f);
    gifpacket_name(&packet, "kMiddle");
    gifpacket_addfloats(&packet, 2048, 2048, 0, 0);
    add_lights();
    add_shape();

    gifpacket_name(&packet, "kScene");
    add_backdrop();
    add_texture();
    add_buffer("kBufferA");
    add_buffer("kBufferB");
    return 0;
}
