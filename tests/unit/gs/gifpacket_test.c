// <gifpacket.h>, compiled for the host, against the core's table and the GS itself.
#include "bench.h"

static int named_quadword;
#define __microcade_vu_data(buffer) (void)(buffer)
#define __microcade_vu_name(name, quadword) ((void)(name), named_quadword = (quadword))
#include "sdk/ps2/gifpacket.h"

#define FIELDS_1 v[0]
#define FIELDS_2 FIELDS_1, v[1]
#define FIELDS_3 FIELDS_2, v[2]
#define FIELDS_4 FIELDS_3, v[3]
#define FIELDS_5 FIELDS_4, v[4]
#define FIELDS_6 FIELDS_5, v[5]
#define FIELDS_7 FIELDS_6, v[6]
#define FIELDS_8 FIELDS_7, v[7]
#define FIELDS_9 FIELDS_8, v[8]
#define FIELDS_12 FIELDS_9, v[9], v[10], v[11]
#define FIELDS_16 FIELDS_12, v[12], v[13], v[14], v[15]
#define CALL(macro, ...) macro(__VA_ARGS__)
#define CHECK(layout, value) (checked++, assert_int_equal(value, from_table(#layout, v)))

static uint64_t from_table(const char *layout, const uint32_t *values) {
    uint64_t value = 0;
    for (uint32_t i = 0; gs_field_info(layout, i); i++) {
        const GsFieldInfo *field = gs_field_info(layout, i);
        value |= (uint64_t)bit_field(values[i], 0, field->width) << field->low;
    }
    return value;
}

static uint32_t check_layouts(const uint32_t *v) {
    uint32_t checked = 0;
    CHECK(TAG, CALL(GIF_SET_TAG, FIELDS_6));
    CHECK(PRIM, CALL(GS_SET_PRIM, FIELDS_9));
    CHECK(RGBAQ, CALL(GS_SET_RGBAQ, FIELDS_5));
    CHECK(ST, CALL(GS_SET_ST, FIELDS_2));
    CHECK(UV, CALL(GS_SET_UV, FIELDS_2));
    CHECK(XYZF, CALL(GS_SET_XYZF, FIELDS_4));
    CHECK(XYZ, CALL(GS_SET_XYZ, FIELDS_3));
    CHECK(TEX0, CALL(GS_SET_TEX0, FIELDS_12));
    CHECK(CLAMP, CALL(GS_SET_CLAMP, FIELDS_6));
    CHECK(FOG, CALL(GS_SET_FOG, FIELDS_1));
    CHECK(TEX1, CALL(GS_SET_TEX1, FIELDS_7));
    CHECK(TEX2, CALL(GS_SET_TEX2, FIELDS_6));
    CHECK(XYOFFSET, CALL(GS_SET_XYOFFSET, FIELDS_2));
    CHECK(PRMODECONT, CALL(GS_SET_PRMODECONT, FIELDS_1));
    CHECK(PRMODE, CALL(GS_SET_PRMODE, FIELDS_8));
    CHECK(TEXCLUT, CALL(GS_SET_TEXCLUT, FIELDS_3));
    CHECK(SCANMSK, CALL(GS_SET_SCANMSK, FIELDS_1));
    CHECK(MIPTBP1, CALL(GS_SET_MIPTBP1, FIELDS_6));
    CHECK(MIPTBP2, CALL(GS_SET_MIPTBP2, FIELDS_6));
    CHECK(TEXA, CALL(GS_SET_TEXA, FIELDS_3));
    CHECK(FOGCOL, CALL(GS_SET_FOGCOL, FIELDS_3));
    CHECK(SCISSOR, CALL(GS_SET_SCISSOR, FIELDS_4));
    CHECK(ALPHA, CALL(GS_SET_ALPHA, FIELDS_5));
    CHECK(DIMX, CALL(GS_SET_DIMX, FIELDS_16));
    CHECK(DTHE, CALL(GS_SET_DTHE, FIELDS_1));
    CHECK(COLCLAMP, CALL(GS_SET_COLCLAMP, FIELDS_1));
    CHECK(TEST, CALL(GS_SET_TEST, FIELDS_8));
    CHECK(PABE, CALL(GS_SET_PABE, FIELDS_1));
    CHECK(FBA, CALL(GS_SET_FBA, FIELDS_1));
    CHECK(FRAME, CALL(GS_SET_FRAME, FIELDS_4));
    CHECK(ZBUF, CALL(GS_SET_ZBUF, FIELDS_3));
    CHECK(BITBLTBUF, CALL(GS_SET_BITBLTBUF, FIELDS_6));
    CHECK(TRXPOS, CALL(GS_SET_TRXPOS, FIELDS_5));
    CHECK(TRXREG, CALL(GS_SET_TRXREG, FIELDS_2));
    CHECK(TRXDIR, CALL(GS_SET_TRXDIR, FIELDS_1));
    CHECK(HWREG, CALL(GS_SET_HWREG, FIELDS_2));
    CHECK(SIGNAL, CALL(GS_SET_SIGNAL, FIELDS_2));
    CHECK(LABEL, CALL(GS_SET_LABEL, FIELDS_2));
    return checked;
}

TEST(every_layout_has_a_macro_that_agrees_with_the_table) {
    uint32_t layouts = 0, values[16];
#define X(layout, name, bit, width, description) layouts += gs_field_info(#layout, 0)->low == (bit);
    GS_FIELDS(X)
#undef X
    uint64_t seed = 1;
    for (int round = 0; round < 50; round++) {
        for (size_t i = 0; i < COUNT_OF(values); i++) values[i] = random_next(&seed);
        assert_int_equal(check_layouts(values), layouts);
    }
}

TEST(every_register_has_its_address) {
#define X(name, address, layout, description) assert_int_equal(name##_REG, address);
    GS_REGISTERS(X)
#undef X
    assert_int_equal(GIF_REGS(ST_REG, RGBAQ_REG, XYZ2_REG, NOP_REG, AD_REG), 0xef512);
    assert_int_equal(GS_SET_ST(1.0F, 0.5), 0x3f0000003f800000);
    for (int psm = 0; psm < 64; psm++)
        if (psm_bits(psm)) assert_int_equal(gs_psm_bits(psm), psm_bits(psm));
}

TEST(a_texture_that_the_helpers_upload_is_drawn) {
    static qword_t memory[64];
    const unsigned char pixels[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}};
    gifpacket_t packet;
    gifpacket_init(&packet, memory);
    gifpacket_addtexture(&packet, GS_FREE_BLOCK, PSMCT24, 2, 2, pixels, 0);
    gifpacket_name(&packet, "State");
    gifpacket_addgsdata(&packet, GIF_SET_TAG(NLOOP(1), EOP(1), PRE(0), 0, GIF_PACKED, NREG(1)));
    gifpacket_addgsdata(&packet, AD_REG);
    gifpacket_addad(&packet, TEX0_1_REG, tex0_for(GS_FREE_BLOCK, PSM_CT24, 1));
    assert_int_equal(named_quadword, 9);

    Bench *bench = bench_new();
    for (int i = 0; i < gifpacket_address(&packet); i++)
        put(bench, memory[i].ul64[0], memory[i].ul64[1]);
    put_sprite(bench, GS_SET_PRIM(0, 0, 1, 0, 0, 0, 1, 0, 0), 0, (Box){0, 0, 2, 2}, 0);
    assert_int_equal(colour_at(bench, 1, 1), 0x0c0b0a);
    assert_string_equal(machine_diagnostics(bench->machine), "");
    bench_free(bench);
}

RUN_TESTS(T(every_layout_has_a_macro_that_agrees_with_the_table), T(every_register_has_its_address),
          T(a_texture_that_the_helpers_upload_is_drawn))
