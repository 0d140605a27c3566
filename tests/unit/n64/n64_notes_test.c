// Each hardware note has a sketch that earns it, and a near miss that gets none.
#include "n64/rdp/rdp.h"
#include "rig.h"

// `body` has a %s, which is `wrong` in the one and `right` in the other.
typedef struct {
    const char *name, *body, *wrong, *right;
} NoteCase;

#define SYNC "gDPPipeSync(g++);"
#define COMBINE(mode) "gDPSetCombineMode(g++, " mode ", " mode ");"
#define RENDER(mode) "gDPSetRenderMode(g++, " mode ", " mode "2);"
#define CYCLE(type) "gDPSetCycleType(g++, " type ");"
#define BOX "gDPFillRectangle(g++, 0, 0, 8, 8);"
#define FLAT COMBINE("G_CC_PRIMITIVE")
#define IMAGE(size, at) "gDPSetTextureImage(g++, G_IM_FMT_RGBA, " size ", 16, " at ");"
#define TILE(tmem, tile) \
    "gDPSetTile(g++, G_IM_FMT_RGBA, G_IM_SIZ_16b, 4, " tmem ", " tile ", 0, 0, 0, 0, 0, 0, 0);"
#define LOAD IMAGE("G_IM_SIZ_16b", "texture") TILE("0", "7") "gDPLoadTile(g++, 7, 0, 0, 60, 60);"
#define AREA "gDPSetTileSize(g++, 0, 0, 0, 60, 60);"
#define TWO_CYCLES                                                                          \
    CYCLE("G_CYC_2CYCLE")                                                                   \
    "gDPSetCombineMode(g++, G_CC_DECALRGBA, G_CC_PASS2); gDPSetRenderMode(g++, G_RM_PASS, " \
    "G_RM_OPA_SURF2);"
#define TEXRECT(step) "gSPTextureRectangle(g++, 0, 0, 32, 32, 0, 0, 0, " step ", 1024);"
#define TEXTURED "gDPSetTexturePersp(g++, G_TP_NONE);" COMBINE("G_CC_DECALRGBA") LOAD AREA
#define PALETTE "gDPSetTextureLUT(g++, G_TT_RGBA16); gDPLoadTLUT_pal16(g++, 0, texture);"
#define INDEXED "sprite.s.imageFmt = G_IM_FMT_CI; sprite.s.imageSiz = G_IM_SIZ_4b;"
#define LIT "PLAIN_TRIANGLES; gSPSetGeometryMode(g++, G_LIGHTING);"
#define BACKGROUND "gSPBgRect1Cyc(g++, &background)"

// clang-format off
static const NoteCase cases[] = {
    {"pipe-sync", "SPRITE; %s gDPSetEnvColor(g++, 1, 2, 3, 4)", "", SYNC},
    {"tile-sync", TEXTURED TILE("0", "0") TEXRECT("1024") "%s" TILE("8", "0"), "", "gDPTileSync(g++);"},
    {"load-sync", TEXTURED TILE("0", "0") TEXRECT("1024") "%s" LOAD, "", "gDPLoadSync(g++);"},
    {"image-alignment", "gDPSetDepthImage(g++, mc_depth_image() + %s)", "1", "32"},
    {"texture-alignment", "load.block.image = (u64 *)(texture + %s); SPRITE", "1", "4"},
    {"tmem-overflow", "load.block.tmem = sprite.s.imageAdrs = %s; SPRITE", "449", "448"},
    {"load-4-bit", IMAGE("%s", "texture") "gDPLoadBlock(g++, 7, 0, 0, 15, 0)", "G_IM_SIZ_4b", "G_IM_SIZ_8b"},
    {"block-width", "gDPLoadTextureBlock(g++, texture, G_IM_FMT_RGBA, G_IM_SIZ_16b, 92, %s, 0, 0, 0, 0, 0, 0, 0)", "22", "2"},
    {"palette-rows", IMAGE("G_IM_SIZ_16b", "texture") TILE("256", "7") "gDPLoadTileGeneric(g++, G_LOADTLUT, 7, 0, 0, 60, %s)", "4", "0"},
    {"palette-address", "gDPLoadTLUT(g++, 16, %s, texture)", "0", "256"},
    {"palette-size", IMAGE("%s", "texture") TILE("256", "7") "gDPLoadTLUTCmd(g++, 7, 15)", "G_IM_SIZ_8b", "G_IM_SIZ_16b"},
    {"palette-off", INDEXED "%s SPRITE", "", PALETTE},
    {"palette-on", PALETTE "%s SPRITE", "", INDEXED},
    {"palette-not-loaded", PALETTE INDEXED "sprite.s.imagePal = %s; SPRITE", "1", "0"},
    {"texture-in-palette", PALETTE INDEXED "load.block.tmem = sprite.s.imageAdrs = %s; SPRITE", "200", "192"},
    {"tile-not-set", TEXTURED "%s" TEXRECT("1024"), "", TILE("0", "0")},
    {"texture-not-loaded", "%s gSPObjRectangle(g++, &sprite)", "", "gSPObjLoadTxtr(g++, &load);"},
    {"odd-row", "sprite.s.imageAdrs = %s; SPRITE", "4", "8"},
    {"texel-format", "sprite.s.imageFmt = %s; SPRITE", "G_IM_FMT_I", "G_IM_FMT_IA"},
    {"yuv-conversion", "gDPSetTextureConvert(g++, %s); SPRITE", "G_TC_CONV", "G_TC_FILT"},
    {"rectangle-perspective", "gDPSetTexturePersp(g++, %s); SPRITE", "G_TP_PERSP", "G_TP_NONE"},
    {"fill-render-mode", CYCLE("G_CYC_FILL") "%s" BOX, RENDER("G_RM_XLU_SURF"), RENDER("G_RM_OPA_SURF")},
    {"fill-mode", RENDER("G_RM_NOOP") CYCLE("%s") "SPRITE", "G_CYC_FILL", "G_CYC_COPY"},
    {"copy-32-bit", CYCLE("G_CYC_COPY") "gDPSetColorImage(g++, G_IM_FMT_RGBA, %s, 320, mc_color_image()); SPRITE", "G_IM_SIZ_32b", "G_IM_SIZ_16b"},
    {"copy-shape", CYCLE("%s") BOX, "G_CYC_COPY", "G_CYC_FILL"},
    {"copy-texels", CYCLE("G_CYC_COPY") "sprite.s.imageFmt = %s; SPRITE", "G_IM_FMT_IA", "G_IM_FMT_RGBA"},
    {"copy-step", CYCLE("G_CYC_COPY") "sprite.s.%s = 512; SPRITE", "scaleW", "scaleH"},
    {"no-shade", "%s SPRITE", COMBINE("G_CC_MODULATERGBA"), COMBINE("G_CC_MODULATERGBA_PRIM")},
    {"no-texture", "%s" BOX, COMBINE("G_CC_DECALRGBA"), FLAT},
    {"no-depth", RENDER("G_RM_ZB_OPA_SURF") "PLAIN_TRIANGLES; gSPSetGeometryMode(g++, %s); TRIANGLE", "0", "G_ZBUFFER"},
    {"stale-combined", CYCLE("%s") "gDPSetCombineMode(g++, G_CC_PRIMITIVE, G_CC_PASS2);" BOX, "G_CYC_1CYCLE", "G_CYC_2CYCLE"},
    {"stale-texel", "%s SPRITE", COMBINE("G_CC_INTERFERENCE"), ""},
    {"one-cycle-lod", "gDPSetTextureLOD(g++, %s); SPRITE", "G_TL_LOD", "G_TL_TILE"},
    {"first-blend-memory", FLAT CYCLE("G_CYC_2CYCLE") "gDPSetRenderMode(g++, %s, G_RM_XLU_SURF2);" BOX, "G_RM_XLU_SURF", "G_RM_PASS"},
    {"one-cycle-blend", FLAT "gDPSetRenderMode(g++, %s, G_RM_XLU_SURF2);" BOX, "G_RM_PASS", "G_RM_XLU_SURF"},
    {"no-image-read", FLAT "gDPSetRenderMode(g++, G_RM_XLU_SURF & ~%s, 0);" BOX, "IM_RD", "0"},
    {"color-image", FLAT "gDPSetColorImage(g++, G_IM_FMT_I, %s, 320, mc_color_image());" BOX, "G_IM_SIZ_4b", "G_IM_SIZ_8b"},
    {"no-scissor", FLAT "gDPSetScissor(g++, 0, 0, 0, %s, 240);" BOX, "0", "1"},
    {"wide-scissor", "gDPSetScissor(g++, 0, 0, 0, %s, 240); PLAIN_TRIANGLES; TRIANGLE", "321", "320"},
    {"no-scissor", FLAT "gDPSetScissor(g++, 0, 0, 9, 320, %s);" BOX, "9", "10"},
    {"tall-scissor", FLAT "gDPSetScissor(g++, 0, 0, 0, 320, 256);" BOX "gDPFillRectangle(g++, 0, 230, 8, %s)", "241", "240"},
    {"tall-scissor", "static _Alignas(64) u16 small[320][%s]; gDPSetColorImage(g++, G_IM_FMT_RGBA, G_IM_SIZ_16b, 320, small); PLAIN_TRIANGLES; TRIANGLE", "239", "240"},
    {"tall-scissor", CYCLE("G_CYC_FILL") "void *aligned_alloc(unsigned, unsigned); gDPSetColorImage(g++, G_IM_FMT_RGBA, G_IM_SIZ_16b, 32, aligned_alloc(64, 64 * %s));" BOX, "7", "9"},
    {"unused-shade", FLAT LIT "gSPSetLights1(g++, light); TRIANGLE; %s", "", SYNC COMBINE("G_CC_SHADE") "TRIANGLE"},
    {"unused-shade", FLAT "PLAIN_TRIANGLES; corners[0].v.cn[0] = 255; gSPSetGeometryMode(g++, %s); gSPSetLights1(g++, light); TRIANGLE", "G_LIGHTING", "0"},
    {"array-overrun", "static Gfx list[2]; Gfx *p = list; for (int i = 0; i < %s; i++) gDPNoOp(p++)", "3", "2"},
    {"image-format", "gDPSetColorImage(g++, %s, G_IM_SIZ_16b, 320, mc_color_image())", "G_IM_FMT_IA", "G_IM_FMT_RGBA"},
    {"palette-range", IMAGE("G_IM_SIZ_16b", "texture") TILE("256", "7") "gDPLoadTileGeneric(g++, G_LOADTLUT, 7, 0, 0, %s, 0)", "15", "60"},
    {"palette-number", PALETTE INDEXED "sprite.s.imageSiz = G_IM_SIZ_8b; sprite.s.imagePal = %s; SPRITE", "1", "0"},
    {"block-length", IMAGE("G_IM_SIZ_8b", "texture") TILE("0", "7") "gDPLoadTileGeneric(g++, G_LOADBLOCK, 7, 0, 0, %s, 0)", "2048", "2047"},
    {"split-address", "sprite.s.imageSiz = %s; sprite.s.imageAdrs = load.block.tmem = 256; SPRITE", "G_IM_SIZ_32b", "G_IM_SIZ_16b"},
    {"tile-size-not-set", "gDPSetTexturePersp(g++, G_TP_NONE);" COMBINE("G_CC_DECALRGBA") LOAD TILE("0", "0") "%s" TEXRECT("1024"), "", AREA},
    {"past-tile", TEXTURED TILE("0", "0") TEXRECT("%s"), "4096", "2048"},
    {"past-tile", TEXTURED TILE("0", "0") CYCLE("G_CYC_COPY") "gSPTextureRectangle(g++, 0, 0, %s << 2, 60, 0, 0, 0, 4096, 1024)", "16", "15"},
    {"yuv-unconverted", "sprite.s.imageFmt = G_IM_FMT_YUV; gDPSetTextureConvert(g++, %s); SPRITE", "G_TC_FILT", "G_TC_CONV"},
    {"yuv-filter", "sprite.s.imageFmt = G_IM_FMT_YUV; gDPSetTextureConvert(g++, G_TC_CONV); gDPSetTextureFilter(g++, %s); SPRITE", "G_TF_BILERP", "G_TF_POINT"},
    {"fill-scissor", CYCLE("G_CYC_FILL") "gDPSetScissor(g++, 0, %s, 0, 320, 240);" BOX, "6", "4"},
    {"copy-scissor", CYCLE("G_CYC_COPY") "gDPSetScissor(g++, 0, %s, 8, 320, 240); SPRITE", "8", "0"},
    {"copy-depth", CYCLE("G_CYC_COPY") "%s SPRITE", RENDER("G_RM_ZB_OPA_SURF"), RENDER("G_RM_NOOP")},
    {"no-shade-alpha", TWO_CYCLES "gDPSetRenderMode(g++, %s, G_RM_OPA_SURF2); SPRITE", "G_RM_FOG_SHADE_A", "G_RM_FOG_PRIM_A"},
    {"unused-texture", "%s SPRITE", FLAT, ""},
    {"unused-texture", LOAD "PLAIN_TRIANGLES; gSPTexture(g++, 99, 99, 0, 0, %s); TRIANGLE", "G_ON", "G_OFF"},
    {"unused-texture", LOAD "%s PLAIN_TRIANGLES; gSPTexture(g++, 99, 99, 0, 0, G_ON); TRIANGLE", "", FLAT},
    {"no-prim-depth", RENDER("G_RM_ZB_OPA_SURF") "gDPSetDepthSource(g++, G_ZS_PRIM); %s SPRITE", "", "gDPSetPrimDepth(g++, 9, 1);"},
    {"unused-depth", RENDER("G_RM_ZB_OPA_SURF") "gDPSetDepthSource(g++, G_ZS_PRIM); gDPSetPrimDepth(g++, 9, 1); PLAIN_TRIANGLES; gSPSetGeometryMode(g++, %s); TRIANGLE", "G_ZBUFFER", "0"},
    {"two-cycle-alpha-compare", "%s gDPSetAlphaCompare(g++, G_AC_THRESHOLD); SPRITE", TWO_CYCLES, ""},
    {"lod-off", "gDPSetTextureDetail(g++, %s); SPRITE", "G_TD_SHARPEN", "G_TD_CLAMP"},
    {"rectangle-lod", TWO_CYCLES "gDPSetTextureLOD(g++, %s); SPRITE", "G_TL_LOD", "G_TL_TILE"},
    {"first-blend-weights", TWO_CYCLES "gDPSetRenderMode(g++, GBL_c1(G_BL_CLR_FOG, G_BL_A_FOG, G_BL_CLR_IN, %s), G_RM_OPA_SURF2); SPRITE", "G_BL_1", "G_BL_1MA"},
    {"late-shade-alpha", TWO_CYCLES "gDPSetRenderMode(g++, G_RM_PASS, FORCE_BL | GBL_c2(G_BL_CLR_FOG, %s, G_BL_CLR_IN, G_BL_1MA)); SPRITE", "G_BL_A_SHADE", "G_BL_A_FOG"},
    {"blend-off", FLAT "gDPSetRenderMode(g++, G_RM_XLU_SURF & ~%s, 0);" BOX, "FORCE_BL", "0"},
    {"scale-fraction", "sprite.s.scaleW = %s; SPRITE", "1", "1 << 4"},
    {"size-fraction", "sprite.s.imageW = %s; SPRITE", "16", "32"},
    {"size-fraction", "sprite.s.imageStride = 16; sprite.s.imageW = %s; SPRITE", "32", "32 << 5"},
    {"no-stride", "sprite.s.imageStride = 0; sprite.s.imageH = %s; SPRITE", "2 << 5", "1 << 5"},
    {"never-loads", "load.block.flag = %s; gSPObjLoadTxtr(g++, &load)", "0", "1"},
    {"same-sprite", "SPRITE; %s gSPObjRectangle(g++, &sprite)", "", "gDPSetPrimColor(g++, 0, 0, 1, 2, 3, 4);"},
    {"scroll-below-zero", "background.s.imageX = %s;" BACKGROUND, "-32", "32"},
    {"background-width", "background.s.imageW = %s << 2;" BACKGROUND, "15", "12"},
    {"background-mode", CYCLE("%s") BACKGROUND, "G_CYC_COPY", "G_CYC_1CYCLE"},
    {"background-not-initialised", CYCLE("G_CYC_COPY") "background.b.tmemW = 0; %s gSPBgRectCopy(g++, &background)", "", "guS2DInitBg(&background);"},
    {"alignment", "gSPVertex(g++, (char *)corners + %s, 1, 0)", "4", "16"},
    {"local-variable", "%s Mtx m; guMtxIdent(&m); gSPMatrix(g++, &m, G_MTX_LOAD)", "", "static"},
    {"vertex-count", "gSPVertex(g++, corners, %s, 0)", "4", "3"},
    {"vertex-not-loaded", "PLAIN_TRIANGLES; TRIANGLE; gSP1Triangle(g++, 0, 1, %s, 0)", "3", "2"},
    {"texture-scale", "gSPTexture(g++, 0, 0, 0, 0, %s); gSPVertex(g++, corners, 3, 0)", "G_ON", "G_OFF"},
    {"lines", "gSPVertex(g++, corners, 3, 0); %s", "gSPLine3D(g++, 0, 1, 0)", ""},
    {"no-lights", LIT "%s TRIANGLE", "", "gSPSetLights1(g++, light);"},
    {"light-copy", "light.l[0].l.col[0] = 9; light.l[0].l.colc[0] = %s; gSPSetLights1(g++, light)", "0", "128"},
    {"light-direction", "static Light next; next = light.l[0]; next.l.%s[0] = 99;" LIT "gSPSetLights1(g++, light); TRIANGLE; gSPLight(g++, &next, 1); TRIANGLE", "dir", "col"},
};
// clang-format on

static mc_machine *run_case(const NoteCase *note, const char *choice) {
    const char *slot = strstr(note->body, "%s");
    const Str body = str_format(test_arena(), "%.*s%s%s", (int)(slot - note->body), note->body,
                                choice, slot + 2);
    mc_machine *machine = start_n64("", body.chars);
    run_frames(machine, 1);
    return machine;
}

static bool has_note(const mc_machine *machine, const char *name) {
    for (uint32_t i = 0; i < machine->notes.count; i++)
        if (strcmp(machine->notes.items[i].name, name) == 0) return true;
    return false;
}

TEST(each_note_fires_at_its_line_and_not_on_a_near_miss) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mc_machine *wrong = run_case(&cases[i], cases[i].wrong),
                   *right = run_case(&cases[i], cases[i].right);
        if (!has_note(wrong, cases[i].name))
            fail_msg("no %s in:\n%s", cases[i].name, machine_diagnostics(wrong));
        assert_contains(machine_diagnostics(wrong), BODY_LINE);
        if (right->notes.count) fail_msg("near %s:\n%s", cases[i].name, machine_diagnostics(right));
        mc_machine_free(wrong);
        mc_machine_free(right);
    }
}

// A display list can neither send an unknown command nor take the board's settings away.
TEST(raw_commands_get_notes_too) {
    mc_machine *machine = start_n64("", "");
    uint8_t commands[32];
    store_be64(commands, 0xc1ULL << 56);
    store_be64(commands + 8, 0xef00000000000014U);
    store_be64(commands + 16, 0xf6ULL << 56);
    store_be64(commands + 24, 0xfe00000000000400U);
    mc_machine_feed(machine, "rdp", commands, sizeof commands);
    assert_false(has_note(machine, "image-address"));
    store_be64(commands, 0xfe00000000000000U);
    mc_machine_feed(machine, "rdp", commands, 8);
    assert_true(has_note(machine, "image-address"));
    assert_true(has_note(machine, "unknown-command") && has_note(machine, "no-depth-image") &&
                has_note(machine, "no-combine"));
    mc_machine_free(machine);
}

TEST(a_raw_triangle_wastes_its_shade_only_if_that_has_a_gradient) {
    for (uint64_t slope = 0; slope < 2; slope++) {
        mc_machine *machine = start_n64("", FLAT);
        Rdp *rdp = machine_chip_with(machine, "rdp");
        run_frames(machine, 1);
        const uint64_t words[12] = {rdp_word(RDP_TRIANGLE | TRIANGLE_SHADE), [4] = 255,
                                    slope << 48};
        rdp_run(rdp, words, &(RdpSource){"rsp.dmem"});
        rdp_end_frame(rdp);
        assert_int_equal(has_note(machine, "unused-shade"), slope);
        mc_machine_free(machine);
    }
}

TEST(the_manual_lists_each_note) {
    const Str manual = read_file(test_arena(), PROJECT_DIR "/docs/n64.md");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(manual.chars, str_format(test_arena(), "`%s`", cases[i].name).chars);
}

RUN_TESTS(T(each_note_fires_at_its_line_and_not_on_a_near_miss), T(raw_commands_get_notes_too),
          T(a_raw_triangle_wastes_its_shade_only_if_that_has_a_gradient),
          T(the_manual_lists_each_note))
