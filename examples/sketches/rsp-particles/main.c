// C gives each spark its speed, once. After that the microcode in sparks.rsp does everything.
// The D-pad moves the fountain.
#include <math.h>
#include <microcade.h>
#include <stdlib.h>

#define LIFETIME MC_RSP_SYMBOL(sparks, LIFETIME)
#define BATCH_COUNT MC_RSP_SYMBOL(sparks, BATCH_COUNT)

// Eight sparks, laid out so that one load fetches the same field of all eight. Places and speeds
// are in 64ths of a pixel.
typedef struct {
    s16 x[8], y[8], speed_x[8], speed_y[8], life[8], launch_x[8], launch_y[8];
} Batch;

// The microcode uses this name too. DMA needs the alignment.
Batch batches[BATCH_COUNT] __attribute__((aligned(8)));

static float random_to(float most) {
    return most * rand() / RAND_MAX;
}

void init(void) {
    for (Batch *batch = batches; batch < batches + BATCH_COUNT; batch++) {
        for (int lane = 0; lane < 8; lane++) {
            float angle = (random_to(1) - random_to(1)) * 0.42f, speed = 250 + random_to(110);
            batch->launch_x[lane] = speed * sinf(angle);
            batch->launch_y[lane] = -speed * cosf(angle);
            batch->life[lane] = rand() % LIFETIME;
        }
    }
    // A task can also run at once. These ones draw nothing, and get the fountain going.
    for (int i = 0; i < LIFETIME; i++) mc_run_task(sparks, NULL, 0);
    *(u16 *)MC_RSP_DATA(sparks, is_drawn) = 1;
}

Gfx *draw(Gfx *gdl) {
    // Each task loads the microcode's data afresh, so this is a way to pass it things.
    s16 *nozzle_x = MC_RSP_DATA(sparks, nozzle);
    if (mc_pad() & L_JPAD && *nozzle_x > 20 * 64) *nozzle_x -= 2 * 64;
    if (mc_pad() & R_JPAD && *nozzle_x < 300 * 64) *nozzle_x += 2 * 64;

    // Ordinary commands draw the night and the floor, and set the RDP up for the microcode.
    gDPSetRenderMode(gdl++, G_RM_OPA_SURF, G_RM_OPA_SURF2);
    gDPSetCombineMode(gdl++, G_CC_PRIMITIVE, G_CC_PRIMITIVE);
    gDPSetColorDither(gdl++, G_CD_BAYER);
    for (int y = 0; y < 224; y += 8) {
        gDPSetPrimColor(gdl++, 0, 0, y / 8, y / 24, 16 + y / 7, 255);
        gDPFillRectangle(gdl++, 0, y, MC_WIDTH, y + 8);
    }
    gDPSetPrimColor(gdl++, 0, 0, 56, 40, 56, 255);
    gDPFillRectangle(gdl++, 0, 224, MC_WIDTH, MC_HEIGHT);

    gMCRunTask(gdl++, sparks, NULL, 0);
    return gdl;
}
