// Confetti. Each turn of the VU's loop moves the corners of two pieces.
#include <gifpacket.h>
#include <stdlib.h>

enum { TURNS = 24 };

static qword_t memory[1024];

int main(void) {
    gifpacket_t p;
    gifpacket_init(&p, memory);
    gifpacket_name(&p, "kCorners");
    for (int i = 0; i < 2 * TURNS; i++) {
        int x = 1790 + rand() % 490, y = 1955 + rand() % 170;
        int size = 4 + rand() % 8;
        gifpacket_addfloats(&p, x, y, 0, 0);
        gifpacket_addfloats(&p, x + 2 * size, y + size, 0, 0);
    }

    // A sprite is a rectangle, given by two opposite corners.
    gifpacket_name(&p, "kPacket");
    gifpacket_addtag(
        &p, GIF_SET_TAG(TURNS, EOP(1), PRE(1), GS_PRIM_SPRITE, GIF_PACKED, 5),
        GIF_REGS(RGBAQ_REG, XYZ2_REG, XYZ2_REG, XYZ2_REG, XYZ2_REG));
    for (int i = 0; i < TURNS; i++) {
        gifpacket_addints(&p, 255 - 8 * i, 70 + i % 4 * 55, 60 + 8 * i, 128);
        for (int j = 0; j < 4; j++) gifpacket_addints(&p, 0, 0, 0, 0);
    }
}
