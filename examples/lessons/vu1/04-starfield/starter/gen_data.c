// Runs once, and fills VU1's memory with a packet of stars.
#include <gifpacket.h>
#include <stdlib.h>

#define STARS 300

static qword_t memory[1024];

int main(void) {
    gifpacket_t p;
    gifpacket_init(&p, memory);
    gifpacket_addtag(
        &p, GIF_SET_TAG(STARS, EOP(1), PRE(1), GS_PRIM_POINT, GIF_PACKED, 2),
        GIF_REGS(RGBAQ_REG, XYZ2_REG));
    for (int i = 0; i < STARS; i++) {
        int x = 1728 + rand() % 640, y = 1936 + rand() % 224;
        int speed = 8 + rand() % 56, light = 129 + 2 * speed;
        gifpacket_addints(&p, light, light, 255, 128);
        if (i == 0) gifpacket_name(&p, "kStars");
        gifpacket_addints(&p, 16 * x, 16 * y, speed, 0);
    }
    gifpacket_seek(&p, 2 + 2 * STARS);
    gifpacket_name(&p, "kStarsEnd");
}
