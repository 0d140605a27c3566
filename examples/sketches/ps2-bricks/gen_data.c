// Runs once, and lays out the game. Positions are in square pixels, from the middle of the screen.
#include <gifpacket.h>
#include <math.h>
#include <stdlib.h>

#define COLUMNS 12
#define ROWS 6
#define SPARKS 60

static qword_t memory[1024];
static gifpacket_t packet;

static void add_named(const char *name, float x, float y, float z, float w) {
    gifpacket_name(&packet, name);
    gifpacket_addfloats(&packet, x, y, z, w);
}

static void add_strip_tag(int eop) {
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, ABE(1), 0, 0, 0, 0);
    gifpacket_addtag(&packet, GIF_SET_TAG(4, EOP(eop), PRE(1), prim, GIF_PACKED, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
}

// The colours are 0xRRGGBB.
static void add_panel(int left, int top, int right, int bottom, int above, int below) {
    add_strip_tag(0);
    for (int i = 0; i < 4; i++) {
        int colour = i < 2 ? above : below;
        gifpacket_addints(&packet, colour >> 16, colour >> 8 & 255, colour & 255, 0x80);
        gifpacket_addints(&packet, (2048 + (i % 2 ? right : left)) * 16,
                          (4096 + (i < 2 ? top : bottom)) * 8, 0, 0);
    }
}

static void add_court(void) {
    gifpacket_name(&packet, "kCourt");
    add_panel(-304, -176, 304, 224, 0x40d8ff, 0x301060);
    add_panel(-300, -172, 300, 224, 0x080a28, 0x240c3c);
    gifpacket_addtag(&packet, GIF_SET_TAG(0, EOP(1), 0, 0, 0, 0), 0);
}

// A brick is its place, with a w that says whether it stands, and then its colour.
static void add_bricks(void) {
    static const float colours[ROWS][3] = {{255, 70, 130}, {255, 130, 60}, {255, 215, 70},
                                           {90, 235, 130}, {60, 200, 255}, {150, 120, 255}};
    gifpacket_name(&packet, "kBricks");
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const float *colour = colours[i / COLUMNS];
        gifpacket_addfloats(&packet, 48 * (i % COLUMNS) - 264, 22 * (i / COLUMNS) - 130, 0, 0);
        gifpacket_addfloats(&packet, colour[0], colour[1], colour[2], 128);
    }
    gifpacket_name(&packet, "kBricksEnd");
}

// A spark is its place, velocity and colour, and then the velocity that it starts with.
static void add_sparks(void) {
    gifpacket_name(&packet, "kSparks");
    for (int i = 0; i < SPARKS; i++) {
        float angle = 2.4f * i, speed = 1 + rand() % 100 / 36.0f;
        gifpacket_seek(&packet, gifpacket_address(&packet) + 3);
        gifpacket_addfloats(&packet, speed * cosf(angle), speed * sinf(angle) - 1, 0, 0);
    }
    gifpacket_name(&packet, "kSparksEnd");
}

// A digit is some of seven bars. Each bar has a place and half its size.
static void add_digits(void) {
    static const int lit[10] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    static const int bars[7][2] = {{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, 0}};
    gifpacket_name(&packet, "kDigits");
    for (int i = 0; i < 10; i++) gifpacket_addints(&packet, lit[i], 0, 0, 0);
    gifpacket_name(&packet, "kBars");
    for (int i = 0; i < 7; i++) {
        gifpacket_addfloats(&packet, 7 * bars[i][0], 6 * bars[i][1], 0, 0);
        gifpacket_addfloats(&packet, bars[i][0] ? 2 : 9, bars[i][0] ? 8 : 2, 0, 0);
    }
    gifpacket_name(&packet, "kBarsEnd");
}

int main(void) {
    gifpacket_init(&packet, memory);
    add_court();
    add_bricks();
    add_sparks();
    add_digits();
    add_named("kBrickSize", 22, 9, 0, 0);
    add_named("kBatSize", 44, 6, 0, 0);
    add_named("kBallSize", 6, 6, 0, 0);
    gifpacket_name(&packet, "kBufferA");
    add_strip_tag(1);
    for (int i = 0; i < 8; i++) gifpacket_addints(&packet, 0, 0, 0, 0);
    gifpacket_name(&packet, "kBufferB");
    add_strip_tag(1);
    for (int i = 0; i < 8; i++) gifpacket_addints(&packet, 0, 0, 0, 0);
}
