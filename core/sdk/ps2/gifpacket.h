// GIF packets for VU1's data memory, and the names of the GS's registers and fields.
//
//     static qword_t memory[1024];
//     gifpacket_t packet;
//     gifpacket_init(&packet, memory);
//     gifpacket_name(&packet, "Dot"); // the VU code can now use the address Dot
//     gifpacket_addtag(&packet, GIF_SET_TAG(1, EOP(1), PRE(1), GS_PRIM_POINT, GIF_PACKED, NREG(2)),
//                      GIF_REGS(RGBAQ_REG, XYZ2_REG));
//     gifpacket_addints(&packet, 255, 128, 0, 0x80);
//     gifpacket_addints(&packet, 2048 << 4, 2048 << 4, 0, 0);
#ifndef MICROCADE_GIFPACKET_H
#define MICROCADE_GIFPACKET_H

typedef unsigned long long u_long64;
typedef unsigned int u_long128 __attribute__((mode(TI)));

// A quadword. Its four words are the VU's x, y, z and w.
typedef union {
    u_long128 ul128;
    u_long64 ul64[2];
    unsigned int ui32[4];
    int i32[4];
    float f32[4];
    unsigned short us16[8];
    unsigned char uc8[16];
} qword_t;

// A value cut to `width` bits and moved up to bit `low`.
#define GS_FIELD(value, low, width) (((u_long64)(value) & ((1ULL << (width)) - 1)) << (low))

static inline unsigned int gs_float_bits(float value) {
    union {
        float number;
        unsigned int bits;
    } both = {value};
    return both.bits;
}

// S, T and Q may be given as floats, or as the bits of floats.
#define GS_FLOAT(value) \
    _Generic((value), float: gs_float_bits(value), double: gs_float_bits(value), default: (value))

// ---- Tags

#define GIF_SET_TAG(nloop, eop, pre, prim, flg, nreg)                       \
    (GS_FIELD(nloop, 0, 15) | GS_FIELD(eop, 15, 1) | GS_FIELD(pre, 46, 1) | \
     GS_FIELD(prim, 47, 11) | GS_FIELD(flg, 58, 2) | GS_FIELD(nreg, 60, 4))

#define GIF_PACKED 0
#define GIF_REGLIST 1
#define GIF_IMAGE 2

// A tag's list of up to 16 registers, in the order that their quadwords come.
#define GIF_REGS(...) GIF_REGS_16(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define GIF_REGS_4(a, b, c, d) \
    (GS_FIELD(a, 0, 4) | GS_FIELD(b, 4, 4) | GS_FIELD(c, 8, 4) | GS_FIELD(d, 12, 4))
#define GIF_REGS_16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                    \
    (GIF_REGS_4(a, b, c, d) | GIF_REGS_4(e, f, g, h) << 16 | GIF_REGS_4(i, j, k, l) << 32 | \
     GIF_REGS_4(m, n, o, p) << 48)

// Labels that make an argument list easier to read. Each gives its argument back.
#define NLOOP(value) (value)
#define EOP(value) (value)
#define PRE(value) (value)
#define NREG(value) (value)
#define GOURAUD(value) (value)
#define TEXTURED(value) (value)
#define FOG(value) (value)
#define ABE(value) (value)
#define ALPHA(value) (value)
#define AA(value) (value)
#define AA1(value) (value)
#define FST(value) (value)
#define CTXT(value) (value)
#define FIX(value) (value)

// ---- Registers. Those below 0x0e, and these two, can stand in a tag's list.

#define AD_REG 0x0e
#define NOP_REG 0x0f

#define PRIM_REG 0x00
#define RGBAQ_REG 0x01
#define ST_REG 0x02
#define UV_REG 0x03
#define XYZF2_REG 0x04
#define XYZ2_REG 0x05
#define TEX0_1_REG 0x06
#define TEX0_2_REG 0x07
#define CLAMP_1_REG 0x08
#define CLAMP_2_REG 0x09
#define FOG_REG 0x0a
#define XYZF3_REG 0x0c
#define XYZ3_REG 0x0d
#define TEX1_1_REG 0x14
#define TEX1_2_REG 0x15
#define TEX2_1_REG 0x16
#define TEX2_2_REG 0x17
#define XYOFFSET_1_REG 0x18
#define XYOFFSET_2_REG 0x19
#define PRMODECONT_REG 0x1a
#define PRMODE_REG 0x1b
#define TEXCLUT_REG 0x1c
#define SCANMSK_REG 0x22
#define MIPTBP1_1_REG 0x34
#define MIPTBP1_2_REG 0x35
#define MIPTBP2_1_REG 0x36
#define MIPTBP2_2_REG 0x37
#define TEXA_REG 0x3b
#define FOGCOL_REG 0x3d
#define TEXFLUSH_REG 0x3f
#define SCISSOR_1_REG 0x40
#define SCISSOR_2_REG 0x41
#define ALPHA_1_REG 0x42
#define ALPHA_2_REG 0x43
#define DIMX_REG 0x44
#define DTHE_REG 0x45
#define COLCLAMP_REG 0x46
#define TEST_1_REG 0x47
#define TEST_2_REG 0x48
#define PABE_REG 0x49
#define FBA_1_REG 0x4a
#define FBA_2_REG 0x4b
#define FRAME_1_REG 0x4c
#define FRAME_2_REG 0x4d
#define ZBUF_1_REG 0x4e
#define ZBUF_2_REG 0x4f
#define BITBLTBUF_REG 0x50
#define TRXPOS_REG 0x51
#define TRXREG_REG 0x52
#define TRXDIR_REG 0x53
#define HWREG_REG 0x54
#define SIGNAL_REG 0x60
#define FINISH_REG 0x61
#define LABEL_REG 0x62

// ---- Values for registers. Each takes the fields from the lowest bit up.

#define GS_SET_PRIM(prim, iip, tme, fge, abe, aa1, fst, ctxt, fix)                            \
    (GS_FIELD(prim, 0, 3) | GS_FIELD(iip, 3, 1) | GS_FIELD(tme, 4, 1) | GS_FIELD(fge, 5, 1) | \
     GS_FIELD(abe, 6, 1) | GS_FIELD(aa1, 7, 1) | GS_FIELD(fst, 8, 1) | GS_FIELD(ctxt, 9, 1) | \
     GS_FIELD(fix, 10, 1))
#define GS_SET_RGBAQ(r, g, b, a, q)                                                    \
    (GS_FIELD(r, 0, 8) | GS_FIELD(g, 8, 8) | GS_FIELD(b, 16, 8) | GS_FIELD(a, 24, 8) | \
     GS_FIELD(GS_FLOAT(q), 32, 32))
#define GS_SET_ST(s, t) (GS_FIELD(GS_FLOAT(s), 0, 32) | GS_FIELD(GS_FLOAT(t), 32, 32))
#define GS_SET_UV(u, v) (GS_FIELD(u, 0, 14) | GS_FIELD(v, 16, 14))
#define GS_SET_XYZF(x, y, z, f) \
    (GS_FIELD(x, 0, 16) | GS_FIELD(y, 16, 16) | GS_FIELD(z, 32, 24) | GS_FIELD(f, 56, 8))
#define GS_SET_XYZ(x, y, z) (GS_FIELD(x, 0, 16) | GS_FIELD(y, 16, 16) | GS_FIELD(z, 32, 32))
#define GS_SET_TEX0(tbp0, tbw, psm, tw, th, tcc, tfx, cbp, cpsm, csm, csa, cld)                  \
    (GS_FIELD(tbp0, 0, 14) | GS_FIELD(tbw, 14, 6) | GS_FIELD(psm, 20, 6) | GS_FIELD(tw, 26, 4) | \
     GS_FIELD(th, 30, 4) | GS_FIELD(tcc, 34, 1) | GS_FIELD(tfx, 35, 2) | GS_FIELD(cbp, 37, 14) | \
     GS_FIELD(cpsm, 51, 4) | GS_FIELD(csm, 55, 1) | GS_FIELD(csa, 56, 5) | GS_FIELD(cld, 61, 3))
#define GS_SET_CLAMP(wms, wmt, minu, maxu, minv, maxv)                                            \
    (GS_FIELD(wms, 0, 2) | GS_FIELD(wmt, 2, 2) | GS_FIELD(minu, 4, 10) | GS_FIELD(maxu, 14, 10) | \
     GS_FIELD(minv, 24, 10) | GS_FIELD(maxv, 34, 10))
#define GS_SET_FOG(f) (GS_FIELD(f, 56, 8))
#define GS_SET_TEX1(lcm, mxl, mmag, mmin, mtba, l, k)                                          \
    (GS_FIELD(lcm, 0, 1) | GS_FIELD(mxl, 2, 3) | GS_FIELD(mmag, 5, 1) | GS_FIELD(mmin, 6, 3) | \
     GS_FIELD(mtba, 9, 1) | GS_FIELD(l, 19, 2) | GS_FIELD(k, 32, 12))
#define GS_SET_TEX2(psm, cbp, cpsm, csm, csa, cld)                                                 \
    (GS_FIELD(psm, 20, 6) | GS_FIELD(cbp, 37, 14) | GS_FIELD(cpsm, 51, 4) | GS_FIELD(csm, 55, 1) | \
     GS_FIELD(csa, 56, 5) | GS_FIELD(cld, 61, 3))
#define GS_SET_XYOFFSET(ofx, ofy) (GS_FIELD(ofx, 0, 16) | GS_FIELD(ofy, 32, 16))
#define GS_SET_PRMODECONT(ac) (GS_FIELD(ac, 0, 1))
#define GS_SET_PRMODE(iip, tme, fge, abe, aa1, fst, ctxt, fix)                               \
    (GS_FIELD(iip, 3, 1) | GS_FIELD(tme, 4, 1) | GS_FIELD(fge, 5, 1) | GS_FIELD(abe, 6, 1) | \
     GS_FIELD(aa1, 7, 1) | GS_FIELD(fst, 8, 1) | GS_FIELD(ctxt, 9, 1) | GS_FIELD(fix, 10, 1))
#define GS_SET_TEXCLUT(cbw, cou, cov) \
    (GS_FIELD(cbw, 0, 6) | GS_FIELD(cou, 6, 6) | GS_FIELD(cov, 12, 10))
#define GS_SET_SCANMSK(msk) (GS_FIELD(msk, 0, 2))
#define GS_SET_MIPTBP1(tbp1, tbw1, tbp2, tbw2, tbp3, tbw3)                    \
    (GS_FIELD(tbp1, 0, 14) | GS_FIELD(tbw1, 14, 6) | GS_FIELD(tbp2, 20, 14) | \
     GS_FIELD(tbw2, 34, 6) | GS_FIELD(tbp3, 40, 14) | GS_FIELD(tbw3, 54, 6))
#define GS_SET_MIPTBP2(tbp4, tbw4, tbp5, tbw5, tbp6, tbw6)                    \
    (GS_FIELD(tbp4, 0, 14) | GS_FIELD(tbw4, 14, 6) | GS_FIELD(tbp5, 20, 14) | \
     GS_FIELD(tbw5, 34, 6) | GS_FIELD(tbp6, 40, 14) | GS_FIELD(tbw6, 54, 6))
#define GS_SET_TEXA(ta0, aem, ta1) \
    (GS_FIELD(ta0, 0, 8) | GS_FIELD(aem, 15, 1) | GS_FIELD(ta1, 32, 8))
#define GS_SET_FOGCOL(fcr, fcg, fcb) \
    (GS_FIELD(fcr, 0, 8) | GS_FIELD(fcg, 8, 8) | GS_FIELD(fcb, 16, 8))
#define GS_SET_TEXFLUSH() ((u_long64)0)
#define GS_SET_SCISSOR(scax0, scax1, scay0, scay1)                                \
    (GS_FIELD(scax0, 0, 11) | GS_FIELD(scax1, 16, 11) | GS_FIELD(scay0, 32, 11) | \
     GS_FIELD(scay1, 48, 11))
#define GS_SET_ALPHA(a, b, c, d, fix)                                                \
    (GS_FIELD(a, 0, 2) | GS_FIELD(b, 2, 2) | GS_FIELD(c, 4, 2) | GS_FIELD(d, 6, 2) | \
     GS_FIELD(fix, 32, 8))
#define GS_SET_DIMX(dm00, dm01, dm02, dm03, dm10, dm11, dm12, dm13, dm20, dm21, dm22, dm23, dm30, \
                    dm31, dm32, dm33)                                                             \
    (GS_FIELD(dm00, 0, 3) | GS_FIELD(dm01, 4, 3) | GS_FIELD(dm02, 8, 3) | GS_FIELD(dm03, 12, 3) | \
     GS_FIELD(dm10, 16, 3) | GS_FIELD(dm11, 20, 3) | GS_FIELD(dm12, 24, 3) |                      \
     GS_FIELD(dm13, 28, 3) | GS_FIELD(dm20, 32, 3) | GS_FIELD(dm21, 36, 3) |                      \
     GS_FIELD(dm22, 40, 3) | GS_FIELD(dm23, 44, 3) | GS_FIELD(dm30, 48, 3) |                      \
     GS_FIELD(dm31, 52, 3) | GS_FIELD(dm32, 56, 3) | GS_FIELD(dm33, 60, 3))
#define GS_SET_DTHE(dthe) (GS_FIELD(dthe, 0, 1))
#define GS_SET_COLCLAMP(clamp) (GS_FIELD(clamp, 0, 1))
#define GS_SET_TEST(ate, atst, aref, afail, date, datm, zte, ztst)                                \
    (GS_FIELD(ate, 0, 1) | GS_FIELD(atst, 1, 3) | GS_FIELD(aref, 4, 8) | GS_FIELD(afail, 12, 2) | \
     GS_FIELD(date, 14, 1) | GS_FIELD(datm, 15, 1) | GS_FIELD(zte, 16, 1) | GS_FIELD(ztst, 17, 2))
#define GS_SET_PABE(pabe) (GS_FIELD(pabe, 0, 1))
#define GS_SET_FBA(fba) (GS_FIELD(fba, 0, 1))
#define GS_SET_FRAME(fbp, fbw, psm, fbmsk) \
    (GS_FIELD(fbp, 0, 9) | GS_FIELD(fbw, 16, 6) | GS_FIELD(psm, 24, 6) | GS_FIELD(fbmsk, 32, 32))
#define GS_SET_ZBUF(zbp, psm, zmsk) \
    (GS_FIELD(zbp, 0, 9) | GS_FIELD(psm, 24, 4) | GS_FIELD(zmsk, 32, 1))
#define GS_SET_BITBLTBUF(sbp, sbw, spsm, dbp, dbw, dpsm)                                           \
    (GS_FIELD(sbp, 0, 14) | GS_FIELD(sbw, 16, 6) | GS_FIELD(spsm, 24, 6) | GS_FIELD(dbp, 32, 14) | \
     GS_FIELD(dbw, 48, 6) | GS_FIELD(dpsm, 56, 6))
#define GS_SET_TRXPOS(ssax, ssay, dsax, dsay, dir)                             \
    (GS_FIELD(ssax, 0, 11) | GS_FIELD(ssay, 16, 11) | GS_FIELD(dsax, 32, 11) | \
     GS_FIELD(dsay, 48, 11) | GS_FIELD(dir, 59, 2))
#define GS_SET_TRXREG(rrw, rrh) (GS_FIELD(rrw, 0, 12) | GS_FIELD(rrh, 32, 12))
#define GS_SET_TRXDIR(xdir) (GS_FIELD(xdir, 0, 2))
#define GS_SET_HWREG(low, high) (GS_FIELD(low, 0, 32) | GS_FIELD(high, 32, 32))
#define GS_SET_SIGNAL(id, idmsk) (GS_FIELD(id, 0, 32) | GS_FIELD(idmsk, 32, 32))
#define GS_SET_FINISH() ((u_long64)0)
#define GS_SET_LABEL(id, idmsk) (GS_FIELD(id, 0, 32) | GS_FIELD(idmsk, 32, 32))

#define GS_SET_XYZ2 GS_SET_XYZ
#define GS_SET_XYZ3 GS_SET_XYZ
#define GS_SET_XYZF2 GS_SET_XYZF
#define GS_SET_XYZF3 GS_SET_XYZF

// ---- Values for fields

#define GS_PRIM_POINT 0
#define GS_PRIM_LINE 1
#define GS_PRIM_LINESTRIP 2
#define GS_PRIM_TRI 3
#define GS_PRIM_TRISTRIP 4
#define GS_PRIM_TRIFAN 5
#define GS_PRIM_SPRITE 6

#define PSMCT32 0x00
#define PSMCT24 0x01
#define PSMCT16 0x02
#define PSMCT16S 0x0a
#define PSMT8 0x13
#define PSMT4 0x14
#define PSMT8H 0x1b
#define PSMT4HL 0x24
#define PSMT4HH 0x2c
#define PSMZ32 0x30
#define PSMZ24 0x31
#define PSMZ16 0x32
#define PSMZ16S 0x3a

#define TEX0_TCC_RGB 0
#define TEX0_TCC_RGBA 1
#define TEX0_TFX_MODULATE 0
#define TEX0_TFX_DECAL 1
#define TEX0_TFX_HIGHLIGHT 2
#define TEX0_TFX_HIGHLIGHT2 3
#define TEX0_CSM_CSM1 0
#define TEX0_CSM_CSM2 1
#define TEX0_CLD_NOUPDATE 0
#define TEX0_CLD_LOAD 1
#define TEX0_CLD_LOAD_COPY0 2
#define TEX0_CLD_LOAD_COPY1 3
#define TEX0_CLD_TEST0_LOAD_COPY0 4
#define TEX0_CLD_TEST1_LOAD_COPY1 5

#define TEX1_LCM_CALC 0
#define TEX1_LCM_K 1
#define TEX1_MMAG_NEAREST 0
#define TEX1_MMAG_LINEAR 1
#define TEX1_MMIN_NEAREST 0
#define TEX1_MMIN_LINEAR 1
#define TEX1_MMIN_NEAREST_MIPMAP_NEAREST 2
#define TEX1_MMIN_NEAREST_MIPMAP_LINEAR 3
#define TEX1_MMIN_LINEAR_MIPMAP_NEAREST 4
#define TEX1_MMIN_LINEAR_MIPMAP_LINEAR 5
#define TEX1_MTBA_NOAUTO 0
#define TEX1_MTBA_AUTO 1

#define TEXA_AEM_NORMAL 0
#define TEXA_AEM_BLACKTHRU 1

#define CLAMP_REPEAT 0
#define CLAMP_CLAMP 1
#define CLAMP_REGION_CLAMP 2
#define CLAMP_REGION_REPEAT 3

#define ALPHA_A_CS 0
#define ALPHA_A_CD 1
#define ALPHA_A_ZERO 2
#define ALPHA_B_CS 0
#define ALPHA_B_CD 1
#define ALPHA_B_ZERO 2
#define ALPHA_C_AS 0
#define ALPHA_C_AD 1
#define ALPHA_C_FIX 2
#define ALPHA_D_CS 0
#define ALPHA_D_CD 1
#define ALPHA_D_ZERO 2

#define TEST_ATST_NEVER 0
#define TEST_ATST_ALWAYS 1
#define TEST_ATST_LESS 2
#define TEST_ATST_LEQUAL 3
#define TEST_ATST_EQUAL 4
#define TEST_ATST_GEQUAL 5
#define TEST_ATST_GREATER 6
#define TEST_ATST_NOTEQUAL 7
#define TEST_AFAIL_KEEP 0
#define TEST_AFAIL_FB_ONLY 1
#define TEST_AFAIL_ZB_ONLY 2
#define TEST_AFAIL_RGB_ONLY 3
#define TEST_ZTST_NEVER 0
#define TEST_ZTST_ALWAYS 1
#define TEST_ZTST_GEQUAL 2
#define TEST_ZTST_GREATER 3

#define TRXDIR_HOST_TO_LOCAL 0
#define TRXDIR_LOCAL_TO_HOST 1
#define TRXDIR_LOCAL_TO_LOCAL 2
#define TRXDIR_OFF 3

// The first block of GS memory that the screen leaves free.
#define GS_FREE_BLOCK (0x118 << 5)

// ---- Packets

typedef struct {
    u_long64 *buffer;
    int count; // halves of quadwords so far
} gifpacket_t;

// If the program writes no file, `buffer` becomes VU1's data memory.
static inline void gifpacket_init(gifpacket_t *packet, void *buffer) {
    packet->buffer = (u_long64 *)buffer;
    packet->count = 0;
    __microcade_vu_data(buffer);
}

// The address of the next whole quadword.
static inline int gifpacket_address(const gifpacket_t *packet) {
    return (packet->count + 1) / 2;
}

// Goes on at another quadword.
static inline void gifpacket_seek(gifpacket_t *packet, int quadword) {
    packet->count = 2 * quadword;
}

// Gives the VU code a name for the address of the next quadword.
static inline void gifpacket_name(const gifpacket_t *packet, const char *name) {
    __microcade_vu_name(name, gifpacket_address(packet));
}

// Appends 64 bits. A tag takes two calls: the tag, then its list of registers.
static inline void gifpacket_addgsdata(gifpacket_t *packet, u_long64 data) {
    packet->buffer[packet->count++] = data;
}

// Steps over the next whole quadword, and returns it to be filled in.
static inline qword_t *gifpacket_next(gifpacket_t *packet) {
    const int address = gifpacket_address(packet);
    gifpacket_seek(packet, address + 1);
    return (qword_t *)packet->buffer + address;
}

static inline void gifpacket_addgspacked(gifpacket_t *packet, u_long128 data) {
    gifpacket_next(packet)->ul128 = data;
}

static inline void gifpacket_addtag(gifpacket_t *packet, u_long64 tag, u_long64 registers) {
    qword_t *quadword = gifpacket_next(packet);
    quadword->ul64[0] = tag;
    quadword->ul64[1] = registers;
}

// A write to any register, under a tag whose list is AD_REG.
static inline void gifpacket_addad(gifpacket_t *packet, int address, u_long64 value) {
    gifpacket_addtag(packet, value, (u_long64)address);
}

static inline void gifpacket_addints(gifpacket_t *packet, int x, int y, int z, int w) {
    int *words = gifpacket_next(packet)->i32;
    words[0] = x, words[1] = y, words[2] = z, words[3] = w;
}

static inline void gifpacket_addfloats(gifpacket_t *packet, float x, float y, float z, float w) {
    float *words = gifpacket_next(packet)->f32;
    words[0] = x, words[1] = y, words[2] = z, words[3] = w;
}

// Sixteen floats, as four quadwords.
static inline void gifpacket_addmatrix(gifpacket_t *packet, const void *matrix) {
    for (int row = 0; row < 4; row++)
        __builtin_memcpy(gifpacket_next(packet), (const char *)matrix + 16 * row, 16);
}

static inline int gs_psm_bits(int psm) {
    if (psm == PSMT8 || psm == PSMT8H) return 8;
    if (psm == PSMT4 || psm == PSMT4HL || psm == PSMT4HH) return 4;
    return psm & 2 ? 16 : psm & 1 ? 24 : 32;
}

// The buffer width (TBW) for a picture: a count of 64 pixels, which is even for PSMT8 and PSMT4.
static inline int gs_buffer_width(int psm, int width) {
    return psm == PSMT8 || psm == PSMT4 ? (width + 127) / 128 * 2 : (width + 63) / 64;
}

// Appends what sends a texture or palette to `block` of GS memory, then TEXFLUSH. Its rows have no
// padding, and its buffer width is gs_buffer_width(psm, width). With `eop`, the packet ends there.
static inline void gifpacket_addtexture(gifpacket_t *packet, int block, int psm, int width,
                                        int height, const void *pixels, int eop) {
    const int size = (width * height * gs_psm_bits(psm) + 7) / 8, quadwords = (size + 15) / 16;
    gifpacket_addtag(packet, GIF_SET_TAG(4, 0, 0, 0, GIF_PACKED, 1), AD_REG);
    gifpacket_addad(packet, BITBLTBUF_REG,
                    GS_SET_BITBLTBUF(0, 0, 0, block, gs_buffer_width(psm, width), psm));
    gifpacket_addad(packet, TRXPOS_REG, 0);
    gifpacket_addad(packet, TRXREG_REG, GS_SET_TRXREG(width, height));
    gifpacket_addad(packet, TRXDIR_REG, TRXDIR_HOST_TO_LOCAL);
    gifpacket_addtag(packet, GIF_SET_TAG(quadwords, 0, 0, 0, GIF_IMAGE, 0), 0);
    for (int start = 0; start < size; start += 16) {
        qword_t *quadword = gifpacket_next(packet);
        if (size - start < 16) __builtin_memset(quadword, 0, 16);
        __builtin_memcpy(quadword, (const char *)pixels + start,
                         size - start < 16 ? size - start : 16);
    }
    gifpacket_addtag(packet, GIF_SET_TAG(1, eop, 0, 0, GIF_PACKED, 1), AD_REG);
    gifpacket_addad(packet, TEXFLUSH_REG, GS_SET_TEXFLUSH());
}

#endif
