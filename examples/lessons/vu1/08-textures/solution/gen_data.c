#include <gifpacket.h>

static qword_t memory[1024];
static unsigned texels[32][32]; // each is 0xBBGGRR

int main(void) {
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++) {
            int dx = 2 * (x % 16) - 15, dy = 2 * (y % 16) - 15;
            int is_dot = dx * dx + dy * dy < 90, is_odd = (x / 16 + y / 16) % 2;
            texels[y][x] = is_dot != is_odd ? 0x60d8ff : 0x904818;
        }

    gifpacket_t p;
    gifpacket_init(&p, memory);
    gifpacket_name(&p, "kTexture");
    gifpacket_addtexture(&p, GS_FREE_BLOCK, PSMCT32, 32, 32, texels, EOP(0));

    // Under a tag that lists AD, each quadword sets any register of the GS.
    gifpacket_addtag(&p, GIF_SET_TAG(2, EOP(1), 0, 0, GIF_PACKED, 1), AD_REG);
    gifpacket_addad(&p, TEX0_1_REG, // 32 is 2 to the power of 5
                    GS_SET_TEX0(GS_FREE_BLOCK, 1, PSMCT32, 5, 5, TEX0_TCC_RGB,
                                TEX0_TFX_DECAL, 0, 0, 0, 0, 0));
    int enlarged = TEX1_MMAG_LINEAR, shrunk = TEX1_MMIN_LINEAR;
    gifpacket_addad(&p, TEX1_1_REG,
                    GS_SET_TEX1(0, 0, enlarged, shrunk, 0, 0, 0));
}
