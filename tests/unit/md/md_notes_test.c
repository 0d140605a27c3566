// Each hardware note and run-time error, and a near miss that gives none.
#include "md_rig.h"

// The source has %s where the two cases differ.
typedef struct {
    const char *name, *source, *fires, *misses;
    uint32_t line;
    const char *words;
} Case;

static void check(const Case *each, mc_program *fires, mc_program *misses, const char *file) {
    const char *given = diagnostics_of_run(fires, 3), *quiet = diagnostics_of_run(misses, 3);
    const char *place = FORMAT("%s:%u:", file, each->line);
    if (!strstr(given, each->words) || strncmp(given, place, strlen(place)) != 0)
        fail_msg("%s gives: %s", each->words, given);
    if (*quiet) fail_msg("the near miss of \"%s\" gives: %s", each->words, quiet);
    if (each->name)
        assert_contains(read_file(test_arena(), PROJECT_DIR "/docs/md-notes.md").chars,
                        FORMAT("`%s`", each->name));
}

static const char *with(const Case *each, const char *part) {
    return replaced(each->source, "%s", part);
}

#define SPRITES " move.l #$78000003,(a6)\n"
#define ROW_OF(size)                                            \
    SPRITES " move.l #$01000001+" size ",d0\n moveq #%s-1,d1\n" \
            ".l: move.l d0,(a5)\n move.l #$00010100,(a5)\n addq.b #1,d0\n dbf d1,.l"
#define DMA(source)                                                                  \
    " move.l #$94009310,(a6)\n move.l #$96009500+((" source ">>9&255)<<16)+(" source \
    ">>1&255),(a6)\n"                                                                \
    " move.w #$9700,(a6)\n move.l #$60000080,(a6)\n"

TEST(the_console_gives_notes) {
    static const Case cases[] = {
        {"sprite-limit", ROW_OF("0"), "21", "20", 4, "only its first 20 sprites"},
        {"sprite-pixel-limit", ROW_OF("$C00"), "11", "10", 4, "only 320 pixels"},
        {"sprite-masked",
         SPRITES
         " movem.l .t(pc),d0-d5\n move.l d0,(a5)\n move.l d1,(a5)\n move.l d2,(a5)\n move.l "
         "d3,(a5)\n"
         " move.l d4,(a5)\n move.l d5,(a5)\n bra.s *\n.t: dc.w 256,1,1,256,256,2,1,%s,256,0,1,300",
         "0", "1", 7, "whose x is 0"},
        {"sprite-link-loop", SPRITES " move.l #1,(a5)\n move.l #0,(a5)\n move.l #%s,(a5)", "1", "0",
         4, "runs in a circle"},
        {"stale-sprite-cache", SPRITES " move.l #$01000000,(a5)\n move.w #$85%s,(a6)", "78", "7C",
         3, "its own copy"},
        {"data-without-command", " move.l #$60000000,(a6)\n %s\n move.w #1,(a5)",
         "move.w #$8F02,(a6)", "nop", 3, "drops this write"},
        {"read-without-command", " move.l #$60000000,(a6)\n %s(a5)", "clr.w ", "move.w #0,", 2,
         "hangs a console"},
        {"odd-vram-address", " move.l #$600%s0000,(a6)\n move.w #$1234,(a5)", "1", "2", 2,
         "swaps its bytes"},
        {"past-vsram", " move.l #$40%s0010,(a6)\n move.w #1,(a5)", "50", "4E", 2,
         "VSRAM has 40 words"},
        {"write-during-dma",
         " move.l #$94109780,(a6)\n move.l #$60000080,(a6)\n move.w #0,(a5)\n.w: move.w (a6),d0\n "
         "btst #1,d0\n %s\n move.w #0,(a5)",
         "nop", "bne.s .w", 7, "still running"},
        {"dma-disabled", " move.w #$81%s4,(a6)\n" DMA("0"), "4", "5", 5, "nothing moves"},
        {"dma-length-zero", DMA("0") " %s\n move.l #$60000080,(a6)", "move.w #$8F00,(a6)",
         "move.w #$9310,(a6)", 6, "65,536 words"},
        {"dma-wraps", "from = %s\n" DMA("from"), "$1FFE2", "$1FFE0", 5, "128 KiB boundary"},
        {"display-mode", " move.w #$81%s,(a6)", "4C", "44", 1, "240 lines"},
        {"interlace", " move.w #$8C8%s,(a6)", "7", "9", 1, "interlace"},
        {"plane-size", " move.w #$90%s,(a6)", "13", "11", 1, "no plane size"},
        {"write-to-rom", " move.w d0,%s", "$1000", "$FF1000", 1, "in the cartridge"},
        {"no-such-address", " tst.w %s", "$D10000+$100", "$E10000", 1, "would hang"},
        {"tas", " tas %s", "$FF0000", "d0", 1, "use bset"},
        {"z80-bus", " move.w #%s,$A11100\n move.b #0,$A00000", "0", "$100", 2, "without its bus"},
        {"pad-direction", " move.b #%s,$A10009\n move.b #$40,$A10003\n tst.b $A10003", "0", "$40",
         3, "select line"},
        {nullptr, " lea $FF000%s,a0\n move.l d0,(a0)", "1", "2", 2,
         "address error: a write to the odd address $FF0001"},
        {nullptr, " pea .l+%s(pc)\n rts\n.l: nop", "1", "0", 2, "address error: a jump to"},
        {nullptr, " moveq #%s,d1\n divu.w d1,d0", "0", "1", 2, "division by zero"},
        {nullptr, " nop\n dc.w %s", "$FFFF", "$4E71", 2, "illegal instruction"},
        {nullptr, " move.w #$%s700,sr\n move.w #$2700,sr", "0", "2", 2, "supervisor mode"},
    };
    for (const Case *each = cases; each < cases + COUNT_OF(cases); each++)
        check(each, build_video_rom(with(each, each->fires)),
              build_video_rom(with(each, each->misses)), "code.asm");
}

#define CHILDREN " move.b #$44,obRender(a0)\n move.b #%s,mainspr_childsprites(a0)\n"

TEST(the_engine_gives_notes) {
    static const Case cases[] = {
        {"queue-full",
         " move.w #999,obY(a0)\n moveq #%s-1,d2\n.l: jsr DisplaySprite\n dbf d2,.l\n rts", "64",
         "63", 3, "already holds 63"},
        {"frame-sprite-limit",
         " move.b #1,obFrame(a0)\n clr.b obRender(a0)\n moveq #%s-1,d2\n.l: jsr DisplaySprite\n "
         "dbf d2,.l\n rts",
         "41", "40", 4, "its 80 sprites"},
        {"ninth-child", CHILDREN " moveq #0,d0\n jmp DisplaySprite3", "9", "8", 2,
         "room for 8 children"},
        {"overlaid-field", CHILDREN " jmp DisplaySprite", "2", "1", 3, "lies over its priority"},
        {"overlaid-field", " move.b #$%s4,obRender(a0)\n jmp SpeedToPos", "4", "0", 2,
         "lies over its velocity"},
        {"no-such-frame", " move.b #%s,obFrame(a0)\n jmp DisplaySprite", "2", "1", 1,
         "which have 2"},
        {"no-mappings", " %s.l obMap(a0)\n jmp DisplaySprite", "clr", "tst", 2, "has no mappings"},
        {"no-such-object", " move.b #%s,obID(a0)\n rts", "2", "1", 1,
         "no entry in Obj_Index, which has 1"},
        {"id-as-word", " move.w #%s,obID(a0)\n rts", "1", "$104", 1, "obID is a byte"},
    };
    for (const Case *each = cases; each < cases + COUNT_OF(cases); each++)
        check(each, build_one_object("", with(each, each->fires)),
              build_one_object("", with(each, each->misses)), "object.asm");
}

TEST(an_object_must_keep_its_registers) {
    const Case each = {"register-not-kept",      " moveq #0,%s\n rts", "d7", "d6", 3,
                       "returns with d7 changed"};
    check(&each, build_one_object("", with(&each, each.fires)),
          build_one_object("", with(&each, each.misses)), "main.asm");
}

TEST(a_slow_engine_is_noted) {
    const char *code = " move.w #%d,d0\n.l: dbf d0,.l\n rts";
    assert_contains(diagnostics_of_run(build_one_object("", replaced(code, "%d", "13000")), 24),
                    "would slow down");
    assert_string_equal(diagnostics_of_run(build_one_object("", replaced(code, "%d", "11000")), 24),
                        "");
}

TEST(an_exception_that_goes_to_a_catch_all_is_noted) {
    const char *code =
        " dc.l $FFFE00,Start\n dcb.l 4,Any\nStart: moveq #%d,d0\n divu.w d0,d0\n bra.s *\nAny: rte";
    assert_contains(diagnostics_of_run(BUILD_FILES("main.asm", replaced(code, "%d", "0")), 1),
                    "main.asm:4:2: warning: division by zero");
    assert_string_equal(diagnostics_of_run(BUILD_FILES("main.asm", replaced(code, "%d", "1")), 1),
                        "");
}

TEST(a_loop_that_never_ends_fails_at_its_line) {
    assert_contains(diagnostics_of_run(build_one_object("", " nop\n bra.s *"), 1),
                    "object.asm:2:2: error: this loop does not end");
}

TEST(a_rom_may_handle_its_own_exceptions) {
    mc_machine *machine = start_machine(BUILD_FILES(
        "main.asm",
        " dc.l $FFFE00,Start,0,0,0,Zero\nStart: divu.w d0,d0\n bra.s *\nZero: moveq #5,d1\n rte"));
    run_frames(machine, 1);
    assert_int_equal(get_register(machine, "m68k.d1"), 5);
    mc_machine_free(machine);
}

TEST(a_sketch_may_allow_a_note) {
    for (int allows = 0; allows < 2; allows++) {
        mc_sketch *sketch = read_sketch(PROJECT_DIR "/examples/sketches/md-line-limit");
        mc_sketch_set(sketch, "allow", allows ? "tas, sprite-limit" : "sprite-limits", 1);
        assert_int_equal(!*diagnostics_of_run(mc_build(sketch, 1, nullptr), 60), allows);
        mc_sketch_free(sketch);
    }
}

RUN_TESTS(T(the_console_gives_notes), T(the_engine_gives_notes),
          T(an_object_must_keep_its_registers), T(a_slow_engine_is_noted),
          T(an_exception_that_goes_to_a_catch_all_is_noted),
          T(a_loop_that_never_ends_fails_at_its_line), T(a_rom_may_handle_its_own_exceptions),
          T(a_sketch_may_allow_a_note))
