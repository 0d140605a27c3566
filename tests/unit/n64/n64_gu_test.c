// The gu functions, by where their matrices send a point, and the addresses that go with them.
#include "rig.h"

static const char declarations[] =
    "Mtx m, other; u16 norm; LookAt look; Hilite hilite;"
    "int near(float x) { return x + (x < 0 ? -0.5f : 0.5f); }"
    "void send(float x, float y, float z) { guMtxXFML(&m, x, y, z, &x, &y, &z);"
    "  osSyncPrintf(\"(%d %d %d)\", near(x), near(y), near(z)); }";

static void check(const char *body, const char *expected) {
    mc_machine *machine = run_quietly(build_n64_sketch(declarations, body), 1);
    assert_string_equal((const char *)mc_machine_take_output(machine).bytes, expected);
    mc_machine_free(machine);
}

TEST(models_move_stretch_and_turn_anticlockwise) {
    check("guMtxIdent(&m); send(1, 2, 3);"
          "guTranslate(&m, 10, -20, 30); send(1, 2, 3);"
          "guScale(&other, 2, -3, 0.5); guMtxCatL(&m, &other, &m); send(0, 0, 0);"
          "guRotate(&m, 90, 0, 0, 5); send(100, 0, 7);"
          "guRotate(&m, 120, 1, 1, 1); send(1, 2, 3);"
          "guRotateRPY(&m, 90, 90, 180); send(1, 2, 3);"
          "guPosition(&m, 0, 0, 90, 2, 100, 200, 300); send(1, 2, 3);"
          "guAlign(&m, 90, 4, 0, 0); send(0, 0, -10); send(10, 0, 0)",
          "(1 2 3)(11 -18 33)(20 60 15)(0 100 7)(3 1 2)(-2 3 -1)(96 202 306)(10 0 0)(0 10 0)");
}

// Before the division, a corner of the view has all three coordinates as large as its distance.
TEST(projections_send_the_corners_of_the_view_to_those_of_a_cube) {
    check("guOrtho(&m, 0, 320, 240, 0, 1, 9, 100); send(0, 0, -1); send(320, 240, -9);"
          "guFrustum(&m, -10, 30, -20, 10, 10, 50, 1); send(30, 10, -10); send(-50, -100, -50);"
          "guPerspective(&m, &norm, 90, 2, 10, 90, 1); send(20, 10, -10); send(-180, 90, -90);"
          "osSyncPrintf(\"%d\", norm);"
          "guPerspective(&m, &norm, 90, 2, 0, 90, 1); send(20, 10, -10)",
          "(-100 100 -100)(100 -100 100)(10 10 -10)(-50 -50 50)(10 10 -10)(-90 90 90)1310"
          "(10 10 10)");
}

TEST(a_view_looks_down_negative_z) {
    check(
        "guLookAtHilite(&m, &look, &hilite, 100, 5, 0, 0, 5, 0, 0, 3, 0, 1, 0, 0, 0, 1, 0, 32, 32);"
        "send(0, 5, 0); send(100, 6, -2);"
        "osSyncPrintf(\"%d %d, %d %d %d %d\", look.l[0].l.dir[2], look.l[1].l.dir[1],"
        "  hilite.h.x1, hilite.h.y1, hilite.h.x2, hilite.h.y2)",
        "(0 0 -100)(2 1 0)-128 127, 128 128 128 173");
}

TEST(addresses_pass_between_the_segments_and_rdram) {
    check("osInvalICache(&m, sizeof m);"
          "osSyncPrintf(\"%x %x %x %x\", OS_K0_TO_PHYSICAL(K0BASE + 16), PHYS_TO_K1(16),"
          "  osVirtualToPhysical((void *)(K1BASE + 32)), osPhysicalToVirtual(32))",
          "10 a0000010 20 80000020");
}

RUN_TESTS(T(models_move_stretch_and_turn_anticlockwise),
          T(projections_send_the_corners_of_the_view_to_those_of_a_cube),
          T(a_view_looks_down_negative_z), T(addresses_pass_between_the_segments_and_rdram))
