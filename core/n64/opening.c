#include "n64/opening.h"

#include "n64/board.h"
#include "n64/gbi/gbi.h"

enum {
    VIEWPORT = N64_BOARD_LIST + 0x200,
    IDENTITY = VIEWPORT + 16,
    S2DEX2_CODE = IDENTITY + 64,
};

#define PIPE_SYNC 0xe700000000000000U
#define FILL_SCREEN 0xf64fc3bc00000000U
#define HOLD_WORD 0xe100000000000000U
#define LOAD_MICROCODE 0xdd0007ff00000000U
#define BRANCH 0xde01000000000000U

// clang-format off
static const uint64_t clear[] = {
    0xed000000005003c0U,                   // gDPSetScissor(G_SC_NON_INTERLACE, 0, 0, 320, 240)
    0xfe00000000000000U | N64_DEPTH_IMAGE, // gDPSetDepthImage
    0xe3000a0100300000U,                   // gDPSetCycleType(G_CYC_FILL)
    0xff10013f00000000U | N64_DEPTH_IMAGE, // gDPSetColorImage(G_IM_FMT_RGBA, G_IM_SIZ_16b, 320)
    0xf7000000fffcfffcU,                   // gDPSetFillColor: the farthest depth
    FILL_SCREEN,
    PIPE_SYNC,
    0xff10013f00000000U | N64_COLOR_IMAGE,
    0xf700000000010001U,                   // gDPSetFillColor: black
    FILL_SCREEN,
    PIPE_SYNC,
    0xe3000a0100000000U,                   // gDPSetCycleType(G_CYC_1CYCLE)
    0xfcfffffffffe793cU,                   // gDPSetCombineMode(G_CC_SHADE, G_CC_SHADE)
};

static const uint64_t geometry[] = {
    0xdc08000800000000U | VIEWPORT,        // gSPViewport
    0xda38000700000000U | IDENTITY,        // gSPMatrix(G_MTX_PROJECTION | G_MTX_LOAD)
    0xda38000300000000U | IDENTITY,        // gSPMatrix(G_MTX_MODELVIEW | G_MTX_LOAD)
};

// A task starts with point sampling, G_TC_FILT and no dither.
static const uint64_t sprite_modes[] = {
    0xe3000c0000000000U,                   // gDPSetTexturePersp(G_TP_NONE)
    0xe200001c00504240U,                   // gDPSetRenderMode(G_RM_XLU_SPRITE, G_RM_XLU_SPRITE2)
    0xfcfffffffffcf279U,                   // gDPSetCombineMode(G_CC_DECALRGBA, G_CC_DECALRGBA)
};

static const uint64_t data[] = {
    0x028001e001ff0000U, 0x028001e001ff0000U,                                        // VIEWPORT
    1ULL << 48, 1ULL << 32, 1ULL << 16, 1, 0, 0, 0, 0,                               // IDENTITY
    S2DEX2_SIGNATURE,
};

static const uint64_t closing[] = {
    0xe900000000000000U,                   // gDPFullSync
    0xdf00000000000000U,                   // gSPEndDisplayList
};
// clang-format on

static uint32_t write_words(Memory *rdram, uint32_t address, const uint64_t *words,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) store_be64(rdram->bytes + address + 8 * i, words[i]);
    memory_wrote(rdram, address, 8 * count, ORIGIN_BOARD);
    return address + 8 * count;
}

static uint32_t write_word(Memory *rdram, uint32_t address, uint64_t word) {
    return write_words(rdram, address, &word, 1);
}

void write_opening(Memory *rdram, Opening opening) {
    uint32_t next = N64_BOARD_LIST;
    if (opening.is_cleared) next = write_word(rdram, next, PIPE_SYNC);
    for (size_t i = 0; i < COUNT_OF(clear); i++)
        if (!opening.is_cleared || clear[i] != FILL_SCREEN)
            next = write_word(rdram, next, clear[i]);
    if (!opening.lacks_f3dex2) next = write_words(rdram, next, geometry, COUNT_OF(geometry));
    if (opening.is_2d && !opening.lacks_f3dex2) {
        next = write_word(rdram, next,
                          HOLD_WORD | (opening.s2dex2 ? opening.s2dex2->data : S2DEX2_CODE));
        next = write_word(rdram, next,
                          LOAD_MICROCODE | (opening.s2dex2 ? opening.s2dex2->text : S2DEX2_CODE));
    }
    if (opening.is_2d) next = write_words(rdram, next, sprite_modes, COUNT_OF(sprite_modes));
    if (opening.list) write_word(rdram, next, BRANCH | opening.list);
    else write_closing(rdram, next);
    write_words(rdram, VIEWPORT, data, COUNT_OF(data));
}

void write_closing(Memory *rdram, uint32_t address) {
    write_words(rdram, address, closing, COUNT_OF(closing));
}
