// Each macro of vcl_sml.i, against values worked out from its definition.
#include <math.h>

#include "vu_sketch.h"

enum { RESULT = 100 };

static const char prelude[] =
    ".include \"vcl_sml.inc\"\n"
    "A: .floats 1,2,3,4\n .floats 5,-6,7,2\n .floats 0,3,4,9\n"
    "M: .floats 1,2,3,4\n .floats 0,1,0,2\n .floats 2,0,1,0\n .floats 1,1,1,1\n"
    "N: .floats 0,1,0,0\n .floats -1,0,0,0\n .floats 0,0,2,0\n .floats 5,0,0,1\n"
    "Turn: .floats 0.5,0.5,0.5,0.5\n"
    " VectorLoad a,A,vi00\n VertexLoad b,A+1,vi00\n VectorLoad c,A+2,vi00\n"
    " MatrixLoad m,M,vi00\n MatrixLoad n,N,vi00\n move v,vf00\n"
    " iaddiu sp,vi00,200\n";

// The code leaves its result in `v`.
typedef struct {
    const char *code;
    float expected[4];
} Case;

#define ROW(matrix, row) "\n move v," #matrix "[" #row "]"
#define WHOLE "\n itof0 v,v"
#define FOUR_INTEGERS "iaddiu j,vi00,1\n iaddiu k,vi00,2\n iaddiu l,vi00,3\n iaddiu o,vi00,4\n"
#define SHOW_INTEGERS "\n mfir.x v,j\n mfir.y v,k\n mfir.z v,l\n mfir.w v,o" WHOLE
// Field x, y or z becomes 1 unless it branches for a positive, zero or negative result.
#define BRANCHES(macro)                                      \
    "sub.x vf00,b,a\n " macro " L1\n add.x v,v,vf00[w]\nL1:" \
    "sub.x vf00,a,a\n " macro " L2\n add.y v,v,vf00[w]\nL2:" \
    "sub.x vf00,a,b\n " macro " L3\n add.z v,v,vf00[w]\nL3:"

static const Case cases[] = {
    {"MatrixIdentity m\n MatrixMultiplyVertex v,m,b", {5, -6, 7, 2}},
    {"MatrixCopy k,m\n MatrixMultiplyVertex v,k,a", {11, 8, 10, 12}},
    {"MatrixSwap m,n\n VectorSub v,m[3],n[0]", {4, -2, -3, -3}},
    {"MatrixTranspose k,m" ROW(k, 1), {2, 1, 0, 1}},
    {"MatrixTranspose m,m" ROW(m, 3), {4, 2, 0, 1}},
    {"MatrixSave m,50,sp\n VectorLoad v,252,vi00", {2, 0, 1, 0}},
    {"VertexSave b,1,sp\n VectorLoad v,201,vi00", {5, -6, 7, 2}},
    {"MatrixMultiply k,m,n" ROW(k, 0), {18, 1, 6, 4}},
    {"MatrixMultiply m,m,n" ROW(m, 3), {4, 1, 2, 1}},
    {"MatrixMultiply n,m,n" ROW(n, 3), {4, 1, 2, 1}},
    {"LocalizeLightMatrix n,m,n\n VectorAdd v,n[2],n[3]", {5, 2, 2, 1}},
    {"MatrixMultiplyVertexXYZ1 v,m,a", {8, 5, 7, 9}},
    {"MatrixMultiplyVector v,m,a", {7, 4, 6, 8}},
    {"VectorDotProduct v,a,b", {14, 0, 0, 1}},
    {"VectorDotProductACC v,a,b", {14, 0, 0, 1}},
    {"VectorCrossProduct v,a,b", {32, 8, -16, 0}},
    {"VectorNormalize v,c", {0, 0.6F, 0.8F, 0}},
    {"VectorNormalizeXYZ v,c", {0, 0.6F, 0.8F, 1}},
    {"VertexPersCorr v,b", {2.5F, -3, 3.5F, 1}},
    {"VertexPersCorrST v,st,b,a", {2.5F, -3, 3.5F, 2}},
    {"VertexPersCorrST b,v,b,a", {0.5F, 1, 1.5F, 2}},
    {"VertexFpToGsXYZ2 v,a" WHOLE, {16, 32, 3, 0}},
    {"VertexFpToGsXYZ2Adc v,a" WHOLE, {16, 32, 3, -0x8000}},
    {"VertexFpToGsXYZF2 v,a" WHOLE, {16, 32, 48, 64}},
    {"VertexFpToGsXYZF2Adc v,a" WHOLE, {16, 32, 48, 64 - 0x8000}},
    {"ColorFPtoGsRGBAQ v,a\n mtir k,v[y]\n mfir.x v,k\n ColorGsRGBAQtoFP v,v", {2, 2, 3, 4}},
    {"CreateGsPRIM v,0x4b" WHOLE, {75, 75, 75, 75}},
    {"CreateGsRGBA v,10,20,30,128" WHOLE, {10, 20, 30, 128}},
    {"CreateGsUV v,16,32\n CreateGsFOG v,1+2" WHOLE, {16, 32, 0, 48}},
    {"CreateGsSTQ v,0.5,-2,1.0", {0.5F, -2, 1, 1}},
    {"VertexLightAmb v,a,b", {5, -12, 21, 8}},
    {"VertexLightDir3 v,a,c,m,n", {58, 168, 402, 672}},
    {"VertexLightDir3 v,a,m[2],m,n", {4, 4, 6, 16}},
    {"VertexLightDir3Amb v,a,c,m,n", {67, 186, 429, 1}},
    {"FogSetup v,5,20", {254, 255, 17, 20}},
    {"FogSetup f,5,20\n VertexFogLinear v,c,f", {0, 3, 4, 187}},
    {"FogSetup f,5,20\n VertexFogLinear v,a,f", {1, 2, 3, 255}},
    {"FogSetup f,1,3\n VertexFogLinear v,a,f", {1, 2, 3, 0}},
    {"FogSetup f,5,20\n VertexFogRemove v,f", {0, 0, 0, 255}},
    {FOUR_INTEGERS "PushInteger4 sp,j,k,l,o\n PopInteger4 sp,o,l,k,j" SHOW_INTEGERS, {4, 3, 2, 1}},
    {FOUR_INTEGERS "PushInteger3 sp,j,k,l\n PushInteger1 sp,o\n PopInteger1 sp,j\n"
                   "PopInteger3 sp,k,l,o" SHOW_INTEGERS,
     {4, 1, 2, 3}},
    {"PushVector sp,a\n PushVertex sp,b\n PopVertex sp,c\n PopVector sp,v", {1, 2, 3, 4}},
    {"PushVector sp,b\n PushMatrix sp,m\n PopMatrix sp,n\n PopVector sp,c\n VectorAdd v,c,n[0]",
     {6, -4, 10, 6}},
    {"AngleSinCos a,v", {0.841471F, 0.540302F, 0.141120F, -0.989992F}},
    {"sub a,vf00,b\n AngleSinCos a,v", {0.958924F, 0.283662F, -0.656987F, 0.753902F}},
    // A third of a turn about (1, 1, 1) takes x to y.
    {"lq t,Turn(vi00)\n QuaternionToMatrix m,t\n MatrixMultiplyVertex v,m,a", {3, 1, 2, 4}},
    {"QuaternionMultiply v,a,b", {54, -12, 18, -6}},
    {"TriangleWinding k,vf00,a,b,c\n mfir v,k" WHOLE, {2, 2, 2, 2}},
    {"TriangleWinding k,vf00,b,a,c\n mfir v,k" WHOLE, {0, 0, 0, 0}},
    {BRANCHES("STATUSFLAGS_BGTZ"), {0, 1, 1, 1}},
    {BRANCHES("STATUSFLAGS_BGEZ"), {0, 0, 1, 1}},
    {BRANCHES("STATUSFLAGS_BLEZ"), {1, 0, 0, 1}},
    {BRANCHES("STATUSFLAGS_BLTZ"), {1, 1, 0, 1}},
};

TEST(each_macro_does_what_it_says) {
    for (const Case *c = cases; c < cases + COUNT_OF(cases); c++) {
        mc_machine *machine = run_source(
            "main.vcl", FORMAT("%s %s\n VectorSave v,%d,vi00\n", prelude, c->code, RESULT));
        for (uint32_t field = 0; field < 4; field++) {
            const float found = float_from_bits(data_word(machine, RESULT, field));
            if (!(fabsf(found - c->expected[field]) < 2e-6F))
                fail_msg("%s\ngives %g in field %u", c->code, (double)found, field);
        }
        mc_machine_free(machine);
    }
}

TEST(what_a_macro_stores_belongs_to_the_line_that_called_it) {
    mc_machine *machine = run_source(
        "main.vcl",
        ".include \"vcl_sml.i\"\n MatrixIdentity m\n iaddiu sp,vi00,9\n PushMatrix sp,m\n");
    mc_position position;
    assert_true(mc_machine_origin(machine, "vu1.data", 6 * 16, &position));
    assert_string_equal(position.file, "main.vcl");
    assert_int_equal(position.line, 4);
    mc_machine_free(machine);
}

TEST(a_label_with_no_colon_may_stand_before_a_macro_named_like_a_directive) {
    assert_string_equal(
        diagnostics_of("main.vcl", ".equ .macro\n sq vf00, 0(vi00)\n.endm\n b there\nthere .equ\n"),
        "");
}

RUN_TESTS(T(a_label_with_no_colon_may_stand_before_a_macro_named_like_a_directive),
          T(each_macro_does_what_it_says),
          T(what_a_macro_stores_belongs_to_the_line_that_called_it))
