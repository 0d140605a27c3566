// Runs once, when the sketch is built, and lays out VU1's 1,024 quadwords of memory.
#include <gifpacket.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD "MICROCADE"
#define LAYERS 20
#define STAR_BATCHES 3
#define STARS_IN_BATCH 60

typedef struct {
    float r, g, b;
} Colour;

static const Colour face_top = {255, 250, 190}, face_bottom = {255, 70, 110};
static const Colour side_front = {170, 20, 150}, side_back = {20, 150, 255};

// A letter is the path of a thick pen. Each pair of digits is an x and a y, and a space lifts it.
static const char *const font[128] = {
    ['A'] = "000718485750 0353", ['C'] = "581807011050",       ['D'] = "00084857514000",
    ['E'] = "581807011050 0444", ['I'] = "0008",               ['M'] = "0008788780 4740",
    ['O'] = "010718485751401001", ['R'] = "00084857554404 345250",
};

static qword_t memory[1024];
static gifpacket_t packet;

static void add_named(const char *name, float x, float y, float z, float w) {
    gifpacket_name(&packet, name);
    gifpacket_addfloats(&packet, x, y, z, w);
}

static float between(float from, float to, float part) {
    return from + (to - from) * part;
}

static float random_between(float from, float to) {
    return between(from, to, rand() / (float)RAND_MAX);
}

static Colour mix(Colour from, Colour to, float part) {
    return (Colour){between(from.r, to.r, part), between(from.g, to.g, part),
                    between(from.b, to.b, part)};
}

// ---- The sky. A REGLIST packet holds whole registers, two in a quadword.

static void begin_shape(int prim, int vertices) {
    gifpacket_addtag(&packet, GIF_SET_TAG(1, EOP(0), PRE(0), 0, GIF_PACKED, NREG(1)), AD_REG);
    gifpacket_addad(&packet, PRIM_REG, prim);
    gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(0), PRE(0), 0, GIF_REGLIST, NREG(2)),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
}

// The screen's centre is (2048, 2048). It is 640 by 224, and a pixel is twice as tall as wide.
static void add_vertex(float x, float y, int r, int g, int b, int a) {
    gifpacket_addgsdata(&packet, GS_SET_RGBAQ(r, g, b, a, 1.0f));
    gifpacket_addgsdata(&packet, GS_SET_XYZ((2048 + x) * 16, (2048 + y / 2) * 16, 0));
}

static void add_glow(float x, float y, float width, float height, int r, int g, int b) {
    enum { SIDES = 14 };
    begin_shape(GS_SET_PRIM(GS_PRIM_TRIFAN, GOURAUD(1), 0, 0, ABE(1), 0, 0, CTXT(1), 0), SIDES + 2);
    add_vertex(x, y, r, g, b, 0x80);
    for (int i = 0; i <= SIDES; i++) {
        float angle = 2 * M_PI * (i % SIDES) / SIDES;
        add_vertex(x + width * cosf(angle), y + height * sinf(angle), 0, 0, 0, 0);
    }
}

static void add_sky(void) {
    gifpacket_name(&packet, "kSky");
    // Context 2 is set to add light, for the glows and the stars.
    gifpacket_addtag(&packet, GIF_SET_TAG(1, EOP(0), PRE(0), 0, GIF_PACKED, NREG(1)), AD_REG);
    gifpacket_addad(&packet, ALPHA_2_REG,
                    GS_SET_ALPHA(ALPHA_A_CS, ALPHA_B_ZERO, ALPHA_C_AS, ALPHA_D_CD, 0));
    begin_shape(GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, 0, 0, 0, 0, 0), 4);
    add_vertex(-320, -224, 2, 2, 14, 0);
    add_vertex(320, -224, 2, 4, 20, 0);
    add_vertex(-320, 224, 14, 2, 28, 0);
    add_vertex(320, 224, 6, 2, 20, 0);
    add_glow(0, 0, 460, 260, 70, 20, 130);
    add_glow(-230, 170, 380, 260, 90, 10, 60);
    add_glow(250, -160, 380, 260, 0, 60, 100);
    gifpacket_addtag(&packet, GIF_SET_TAG(0, EOP(1), 0, 0, 0, 0), 0);
}

// ---- The stars

static void add_stars(void) {
    int prim = GS_SET_PRIM(GS_PRIM_LINE, GOURAUD(1), 0, 0, ABE(0), AA1(1), 0, CTXT(1), 0);
    gifpacket_name(&packet, "kStarTag");
    gifpacket_addtag(&packet, GIF_SET_TAG(2 * STARS_IN_BATCH, EOP(1), PRE(1), prim, GIF_PACKED, 2),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
    gifpacket_name(&packet, "kStarCount");
    gifpacket_addints(&packet, STARS_IN_BATCH, 0, 0, 0);
    add_named("kFlight", 0, 0, 0, 0.003f);      // z is how far we have flown, and w the speed
    add_named("kStarLens", 1.13f, 1.17f, 0, 0); // the distance at which heads and tails start
    add_named("kCentre", 2048, 2048, 0, 0);
    add_named("kStarColours", 255, 225, 235, 0x80);
    gifpacket_addfloats(&packet, -130, 0, 20, 0); // added to that, for the bluest star

    gifpacket_name(&packet, "kStars");
    for (int i = 0; i < STAR_BATCHES * STARS_IN_BATCH; i++) {
        float angle = random_between(0, 2 * M_PI), radius = random_between(40, 200);
        gifpacket_addfloats(&packet, radius * cosf(angle), radius * sinf(angle) * 0.4f,
                            random_between(0, 1), random_between(0, 1));
    }
    gifpacket_name(&packet, "kStarsEnd");
}

// ---- The logo: one triangle strip, with two vertices for each point of the pen's path

#define PEN 1.05f // half its width
#define GAP 3.0f
#define SLANT 0.18f

typedef struct {
    float x, y;
} Point;

static Point point_at(const char *digits) {
    return (Point){digits[0] - '0', digits[1] - '0' - 4};
}

static Point direction(const char *from) {
    Point a = point_at(from), b = point_at(from + 2);
    float length = sqrtf((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    return (Point){(b.x - a.x) / length, (b.y - a.y) / length};
}

static void add_stroke(const char *path, int length, float left) {
    for (int i = 0; i < length; i += 2) {
        Point in = direction(path + (i ? i - 2 : i));
        Point out = i + 2 < length ? direction(path + i) : in;
        float reach = PEN / (1 + in.x * out.x + in.y * out.y); // a mitred corner
        float overhang = i == 0 ? -PEN : i + 2 == length ? PEN : 0;
        for (int side = -1; side <= 1; side += 2) {
            float x = point_at(path + i).x + overhang * in.x - side * reach * (in.y + out.y);
            float y = point_at(path + i).y + overhang * in.y + side * reach * (in.x + out.x);
            gifpacket_addfloats(&packet, left + x + SLANT * y, y, 0, i == 0 ? 2048 : 0);
        }
    }
}

static float letter_width(const char *path) {
    int width = 0;
    for (; *path; path += *path == ' ' ? 1 : 2)
        if (*path - '0' > width) width = *path - '0';
    return width;
}

// Returns the number of vertices.
static int add_logo(void) {
    float left = GAP / 2;
    for (const char *letter = WORD; *letter; letter++) left -= (letter_width(font[*letter]) + GAP) / 2;

    gifpacket_name(&packet, "kLogo");
    int first = gifpacket_address(&packet);
    for (const char *letter = WORD; *letter; letter++) {
        for (const char *path = font[*letter]; *path; path += strspn(path, " ")) {
            int length = strcspn(path, " ");
            add_stroke(path, length, left);
            path += length;
        }
        left += letter_width(font[*letter]) + GAP;
    }
    gifpacket_name(&packet, "kLogoEnd");
    return gifpacket_address(&packet) - first;
}

// From back to front. The last is the face, which gets smooth edges.
static void add_layers(int vertices) {
    gifpacket_name(&packet, "kLayers");
    for (int i = 0; i < LAYERS; i++) {
        int is_face = i == LAYERS - 1;
        float part = i / (LAYERS - 1.0f), height = 8 + 2 * PEN;
        Colour top = is_face ? face_top : mix(side_back, side_front, part);
        Colour bottom = is_face ? face_bottom : mix(top, (Colour){10, 0, 50}, 0.55f);
        Colour middle = mix(top, bottom, 0.5f);
        int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, 0, AA1(is_face), 0, 0, 0);
        gifpacket_addtag(&packet, GIF_SET_TAG(vertices, EOP(1), PRE(1), prim, GIF_PACKED, NREG(2)),
                         GIF_REGS(RGBAQ_REG, XYZ2_REG));
        gifpacket_addfloats(&packet, middle.r, middle.g, middle.b, 0x80);
        gifpacket_addfloats(&packet, (top.r - bottom.r) / height, (top.g - bottom.g) / height,
                            (top.b - bottom.b) / height, between(2.5f, -2.5f, part));
    }
    gifpacket_name(&packet, "kLayersEnd");
}

// ---- The camera. After VU1 divides by w, x and y are on the screen, and z is larger when nearer.

static void add_projected(float x, float y, float distance, float w) {
    const float focus = 700;
    gifpacket_addfloats(&packet, focus * x + 2048 * distance, -focus / 2 * y + 2048 * distance,
                        w * 1e7f, distance);
}

static void add_camera(void) {
    const float tilt = 0.3f, roll = 0.06f;
    gifpacket_name(&packet, "kCamera");
    add_projected(cosf(roll), sinf(roll), 0, 0);
    add_projected(-sinf(roll) * cosf(tilt), cosf(roll) * cosf(tilt), sinf(tilt), 0);
    add_projected(sinf(roll) * sinf(tilt), -cosf(roll) * sinf(tilt), cosf(tilt), 0);
    add_projected(0, 0, 108, 1);
    gifpacket_name(&packet, "kDolly"); // how far the zoom moves the logo each way
    add_projected(0, 0, -18, 0);
}

static void add_angle(const char *name, float radians) {
    add_named(name, cosf(radians), sinf(radians), 0, 0);
}

int main(void) {
    gifpacket_init(&packet, memory);
    add_angle("kSpin", -0.9f);
    add_angle("kSpinStep", 2 * M_PI / 540); // a turn in nine seconds
    add_angle("kZoom", -0.6f);
    add_angle("kZoomStep", 2 * M_PI / 540);
    add_camera();
    add_sky();
    add_stars();
    int vertices = add_logo();
    add_layers(vertices);

    // What is left holds the two buffers that VU1 writes its packets into.
    int room = (1023 - gifpacket_address(&packet)) / 2;
    gifpacket_name(&packet, "kBufferA");
    gifpacket_seek(&packet, gifpacket_address(&packet) + room);
    gifpacket_name(&packet, "kBufferB");
    if (2 * vertices < room && 4 * STARS_IN_BATCH < room) return 0;
    puts("VU1's memory is full: use a shorter word, or fewer stars or layers.");
    return 1;
}
