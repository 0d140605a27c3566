// The half of a ball that faces us: a strip of triangles, and their normals.
#include <gifpacket.h>
#include <math.h>

enum { RINGS = 6, SIDES = 26, VERTICES = RINGS * 2 * (SIDES + 1) };

static qword_t memory[1024];

int main(void) {
    gifpacket_t p, normals;
    gifpacket_init(&normals, memory);
    gifpacket_init(&p, memory);
    gifpacket_name(&normals, "kNormals");
    gifpacket_seek(&p, VERTICES);
    gifpacket_name(&p, "kPacket");
    int prim = GS_SET_PRIM(GS_PRIM_TRISTRIP, GOURAUD(1), 0, 0, 0, 0, 0, 0, 0);
    gifpacket_addtag(&p, GIF_SET_TAG(VERTICES, EOP(1), PRE(1), prim, 0, 2),
                     GIF_REGS(RGBAQ_REG, XYZ2_REG));
    for (int i = 0; i < VERTICES; i++) {
        int ring = i / (2 * (SIDES + 1)) + i % 2, side = i / 2 % (SIDES + 1);
        float out = M_PI / 2 * ring / RINGS;
        float round = 2 * M_PI * (side % SIDES) / SIDES;
        float x = sinf(out) * cosf(round), y = sinf(out) * sinf(round);
        gifpacket_addfloats(&normals, x, y, -cosf(out), 0);
        gifpacket_addints(&p, 0, 0, 0, 128);
        // 0x8000 in w keeps one ring from being joined to the last.
        gifpacket_addints(&p, 16 * (2048 + 190 * x), 16 * (2048 + 95 * y), 0,
                          side == 0 ? 0x8000 : 0);
    }
}
