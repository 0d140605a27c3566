// Points spread evenly over a globe, and a packet with room for them.
#include <gifpacket.h>
#include <math.h>
#include <stdlib.h>

enum { POINTS = 400 };

static qword_t memory[1024];

int main(void) {
    gifpacket_t p;
    gifpacket_init(&p, memory);
    gifpacket_name(&p, "kPoints");
    for (int i = 0; i < POINTS; i++) {
        float y = 1 - (2 * i + 1.0f) / POINTS, ring = sqrtf(1 - y * y);
        float angle = 2.399963f * i + rand() % 16 / 400.0f;
        gifpacket_addfloats(&p, ring * cosf(angle), y, ring * sinf(angle), 0);
    }
    gifpacket_name(&p, "kPacket");
    gifpacket_addtag(&p, GIF_SET_TAG(1, EOP(0), 0, 0, GIF_PACKED, 1),
                     RGBAQ_REG);
    gifpacket_addints(&p, 190, 255, 235, 128);
    gifpacket_addtag(
        &p, GIF_SET_TAG(POINTS, EOP(1), PRE(1), GS_PRIM_POINT, GIF_PACKED, 1),
        XYZ2_REG);
    for (int i = 0; i < POINTS; i++) gifpacket_addints(&p, 0, 0, 0, 0);
}
