// The object engine's routines and their contracts, and the sub sprites tutorial.
#include <math.h>

#include "machine/program.h"
#include "md_rig.h"

static const char *sprites_of(mc_program *program, uint32_t count) {
    mc_machine *machine = start_machine(program);
    run_frames(machine, 1);
    assert_string_equal(machine_diagnostics(machine), "");
    const char *hex = hex_of(get_memory(machine, "vram") + SPRITE_TABLE, 8 * count + 4);
    mc_machine_free(machine);
    return hex;
}

TEST(builds_flipped_pieces_in_both_formats) {
    static const char *const expected[] = {
        "00aa0401200200d400b80202880500e800000000", "00aa0401280200e400b80202800500d800000000",
        "00b20401300200d400940202980500e800000000", "00b20401380200e400940202900500d800000000"};
    for (int version = 1; version <= 2; version++)
        for (int flips = 0; flips < 4; flips++) {
            const char *code = FORMAT(
                " move.b #4+%d,obRender(a0)\n move.b #1,obFrame(a0)\n jmp DisplaySprite", flips);
            assert_string_equal(
                sprites_of(build_one_object(FORMAT("SonicMappingsVer = %d", version), code), 2),
                expected[flips]);
        }
}

TEST(culls_at_the_stated_edges) {
    static const struct {
        int x, y, flags;
        bool is_drawn;
    } cases[] = {{-10, 0, 4, true},    {-11, 0, 4, false},   {329, 0, 4, true},
                 {330, 0, 4, false},   {0, -32, 4, true},    {0, -33, 4, false},
                 {0, 255, 4, true},    {0, 256, 4, false},   {0, -5, 0x14, true},
                 {0, -6, 0x14, false}, {0, 228, 0x14, true}, {0, 229, 0x14, false},
                 {900, 900, 0, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mc_machine *machine = start_machine(
            build_one_object("", FORMAT(" move.w #1000,(Camera_X_pos).w\n move.w "
                                        "#500,(v_screenposy).w\n move.w #1000+%d,x_pos(a0)\n"
                                        " move.w #500+%d,y_pos(a0)\n move.b #%d,render_flags(a0)\n "
                                        "move.b #10,width_pixels(a0)\n"
                                        " move.b #5,y_radius(a0)\n jmp DisplaySprite",
                                        cases[i].x, cases[i].y, cases[i].flags)));
        run_frames(machine, 1);
        assert_int_equal(get_memory(machine, "ram")[FIRST_FREE_SLOT + 1] >> 7, cases[i].is_drawn);
        assert_int_equal(get_memory(machine, "ram")[0xf62c], cases[i].is_drawn);
        mc_machine_free(machine);
    }
}

TEST(draws_screen_space_a_bare_piece_and_no_mask) {
    const char *code =
        " move.b #$20,obRender(a0)\n move.l #Dot+1,obMap(a0)\n move.w #$200,obX(a0)\n"
        " move.w #$90,obScreenY(a0)\n move.w #$4010,obGfx(a0)\n jmp DisplaySprite";
    assert_string_equal(sprites_of(build_one_object("", code), 1), "009000014011000100000000");
}

// Fills the registers, makes the call, and gives a bit for each register that it has changed.
static uint32_t changed_by(const char *setup, const char *routine) {
    mc_machine *machine = start_machine(
        build_one_object("", FORMAT(" movem.l d7/a0,-(sp)\n movem.l Noise,d0-d7/a1-a6\n%s\n "
                                    "movem.l d0-a6,$FF0000\n jsr %s\n"
                                    " movem.l d0-a6,$FF0040\n movem.l (sp)+,d7/a0\n rts\n"
                                    "Noise: dcb.l 14,$12345678\nScript: dc.w 2\n dc.b 1,1,afEnd",
                                    setup, routine)));
    run_frames(machine, 1);
    const uint8_t *ram = get_memory(machine, "ram");
    uint32_t changed = 0;
    for (int i = 0; i < 15; i++)
        changed |= (uint32_t)(load_be32(ram + 4 * i) != load_be32(ram + 0x40 + 4 * i)) << i;
    mc_machine_free(machine);
    return changed;
}

TEST(routines_keep_the_other_registers) {
    enum { D0 = 1, D1 = 2, D2 = 4, D3 = 8, A1 = 0x200, A2 = 0x400 };
    static const struct {
        const char *setup, *routine;
        uint32_t may_change;
    } cases[] = {{"", "DisplaySprite", D0 | A1},
                 {" movea.l a0,a1", "DisplaySprite2", D0 | A2},
                 {" move.w #$200,d0", "DisplaySprite3", A1},
                 {"", "SingleObjLoad", D0 | A1},
                 {"", "AllocateObjectAfterCurrent", D0 | A1},
                 {"", "DeleteObject", D0 | D1 | A1},
                 {" lea $40(a0),a1", "DeleteObject2", D0 | D1 | A1},
                 {"", "CalcSine", D0 | D1},
                 {" lea Script,a1", "AnimateSprite", D0 | D1 | A1},
                 {"", "ObjectMove", D0 | D2 | D3},
                 {"", "ObjectMoveAndFall", D0 | D2 | D3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint32_t changed = changed_by(cases[i].setup, cases[i].routine);
        assert_true(changed && !(changed & ~cases[i].may_change));
    }
}

TEST(hands_out_96_slots) {
    mc_machine *machine = start_machine(
        build_objects("", "Obj_Index: dc.l Done\nInit: lea $FF0000,a2\n.more: jsr FindFreeObj\n "
                          "bne.s .full\n move.b #1,(a1)\n"
                          " move.w a1,(a2)+\n bra.s .more\n.full: lea ($FFFFD840).w,a1\n jsr "
                          "DeleteChild\n lea ($FFFFD880).w,a0\n"
                          " jsr FindNextFreeObj\n sne (a2)+\n lea (v_player).w,a0\n jsr "
                          "FindNextFreeObj\n seq (a2)+\nDone: rts"));
    run_frames(machine, 1);
    for (uint32_t i = 0; i < 96; i++)
        assert_int_equal(word_at(machine, "ram", 2 * i), FIRST_FREE_SLOT + 0x40 * i);
    assert_int_equal(word_at(machine, "ram", 2 * 96), 0xffff);
    mc_machine_free(machine);
}

TEST(sines_are_cut_toward_zero) {
    mc_machine *machine = start_machine(build_objects(
        "",
        "Obj_Index:\nInit: lea $FF0000,a2\n move.w #$7F00,d2\n.next: move.w d2,d0\n jsr CalcSine\n"
        " move.w d0,(a2)+\n move.w d1,(a2)+\n addq.b #1,d2\n bne.s .next\n rts"));
    run_frames(machine, 1);
    for (int angle = 0; angle < 256; angle++) {
        assert_int_equal((int16_t)word_at(machine, "ram", 4 * angle),
                         (int)(256.000001 * sin(angle * M_PI / 128)));
        assert_int_equal((int16_t)word_at(machine, "ram", 4 * angle + 2),
                         (int)(256.000001 * cos(angle * M_PI / 128)));
    }
    mc_machine_free(machine);
}

// For each of eight ticks: the frame, the flips, and the two routines.
static const char *animation_of(int version, const char *script) {
    mc_machine *machine = start_machine(
        build_objects(FORMAT("SonicMappingsVer = %d", version),
                      FORMAT("Obj_Index:\nInit: lea (v_player).w,a0\n move.b #1,obStatus(a0)\n lea "
                             "$FF0000,a2\n moveq #7,d2\n"
                             ".tick: lea Scripts,a1\n jsr AnimateSprite\n move.b obFrame(a0),d0\n "
                             "lsl.b #4,d0\n or.b obRender(a0),d0\n"
                             " move.b d0,(a2)+\n dbf d2,.tick\n move.w obRoutine(a0),(a2)\n rts\n"
                             "Scripts: dc.w .a-Scripts,.b-Scripts\n.b: dc.b 0,9,afEnd\n.a: dc.b %s",
                             script)));
    run_frames(machine, 1);
    const char *hex = hex_of(get_memory(machine, "ram"), 10);
    mc_machine_free(machine);
    return hex;
}

TEST(runs_animation_scripts) {
    assert_string_equal(animation_of(1, "1,1,2,3,afEnd"), "11112121313111110000");
    assert_string_equal(animation_of(1, "0,1,$22,$43,afBack,2"), "11203320332033200000");
    assert_string_equal(animation_of(2, "0,1,$22,$43,afBack,2"), "11213121312131210000");
    assert_string_equal(animation_of(1, "0,1,afChange,1"), "11119191919191910000");
    assert_string_equal(animation_of(1, "0,1,afRoutine,2,afEnd"), "11111111111111110e00");
    assert_string_equal(animation_of(2, "0,1,afRoutine,2,afEnd"), "11112111112111110600");
    assert_string_equal(animation_of(1, "0,1,2,afReset"), "11212111212111210000");
    assert_string_equal(animation_of(1, "2,1,af2ndRoutine"), "11111111111111110004");
}

TEST(transfers_across_a_boundary) {
    mc_machine *machine =
        start_machine(build_objects("", "Obj_Index:\nInit: move.l #Data,d1\n move.w #$8000,d2\n "
                                        "moveq #3,d3\n jmp QueueDMATransfer\n"
                                        " org $20000-2\nData: dc.w 1,2,3,4"));
    run_frames(machine, 1);
    assert_string_equal(hex_of(get_memory(machine, "vram") + 0x8000, 8), "0001000200030000");
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(the_pad_steers_the_player_and_the_camera_follows) {
    mc_machine *machine = start_machine(build_objects(
        "",
        "Obj_Index: dc.l Obj_Player\nInit: move.b #1,(v_player).w\n move.w #160,(v_player+obX).w\n"
        " move.w #100,(v_player+obY).w\n move.w #v_player,(v_cameratarget).w\n rts"));
    mc_machine_set_pad(machine, 8);
    run_frames(machine, 9);
    assert_int_equal(word_at(machine, "ram", SLOTS + 8), 180);
    assert_int_equal(word_at(machine, "ram", 0xf700), 20);
    assert_int_equal((int16_t)word_at(machine, "vram", 0xfc00), -18);
    mc_machine_set_pad(machine, 0x40);
    run_frames(machine, 10);
    assert_true(word_at(machine, "ram", SLOTS + 12) < 80);
    run_frames(machine, 40);
    assert_int_equal(word_at(machine, "ram", SLOTS + 12), 100);
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
}

TEST(the_sketch_replaces_names_macros_and_files) {
    const char *main =
        "locVRAM macro\n move.w #3,$FF0004\n endm\nObj_Index: dc.l 0\n include \"engine.asm\"\n"
        "init: locVRAM\n move.w #subtype,$FF0006\n jmp CalcSine\nsubtype = 4\n"
        "BuildSprites: move.w #1,$FF0000\n rts";
    mc_machine *machine = start_machine(
        BUILD_FILES("main.asm", main, "engine/maths.asm", "CalcSine: move.w #2,$FF0002\n rts"));
    run_frames(machine, 1);
    assert_string_equal(hex_of(get_memory(machine, "ram"), 8), "0001000200030004");
    mc_machine_free(machine);
}

TEST(the_sketchs_tables_leave_the_mascots_alone) {
    const char *code = " move.l #Map_Sonic,obMap(a0)\n move.b #1,obFrame(a0)\n jmp DisplaySprite";
    assert_string_equal(sprites_of(build_one_object(" cpu 68000", code), 1),
                        "00a20b01000000d800000000");
}

TEST(the_engines_macros_work_in_every_dialect) {
    static const char *const settings[] = {"", " cpu 68000\n padding off",
                                           " opt ae-,ow+,oz+,os+,oaq+"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        mc_machine *machine = start_machine(
            build_objects(settings[i], "Obj_Index:\nInit: locVRAM $C000,d0\n move.l d0,$FF0000\n "
                                       "locVRAM $40\n move.w #7,vdp_data_port\n rts"));
        run_frames(machine, 1);
        assert_string_equal(hex_of(get_memory(machine, "ram"), 4), "40000003");
        assert_int_equal(word_at(machine, "vram", 0x40), 7);
        mc_machine_free(machine);
    }
}

TEST(any_of_the_engines_labels_may_be_defined) {
    mc_program *whole = build_objects("", "Obj_Index:");
    Text labels = {.arena = test_arena()};
    for (uint32_t i = 0; i < whole->symbols.count; i++) {
        const Symbol *symbol = &whole->symbols.items[i];
        if (!strcmp(symbol->memory, "rom") && !strchr(symbol->name.chars, '.') &&
            !strstr(symbol->name.chars, "_End") && !strstr(symbol->name.chars, "_Player_") &&
            !strstr(symbol->name.chars, "DPLC_") && !strstr(symbol->name.chars, "Engine_Registers"))
            text_format(&labels, "%s: nop\n", symbol->name.chars);
    }
    assert_contains(labels.chars, "loc_D6DE: nop");
    mc_program *program = build_objects("", FORMAT("Obj_Index:\n%s", labels.chars));
    assert_string_equal(program_diagnostics(program), "");
    mc_program_free(program);
    mc_program_free(whole);
}

// ---- The tutorial

static const char *shared_text(const char *path) {
    return read_file(test_arena(), shared_path(path)).chars;
}

TEST(the_test_object_shows_the_ring) {
    static const struct {
        uint32_t run;
        int offsets[5][2];
    } cases[] = {{0, {{0, 0}, {32, 0}, {0, 32}, {-32, 0}, {0, -32}}},
                 {1, {{0, 0}, {31, 0}, {-1, 31}, {-32, -1}, {0, -32}}},
                 {20, {{0, 0}, {28, 15}, {-15, 28}, {-29, -15}, {15, -29}}},
                 {53, {{0, 0}, {8, 30}, {-31, 8}, {-9, -31}, {30, -9}}}};
    mc_sketch *sketch = read_sketch(shared_path("sketches/sub-sprites"));
    mc_machine *machine = start_machine(mc_build(sketch, 1, nullptr));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_frames(machine, cases[i].run + 1 - mc_machine_frame(machine));
        for (uint32_t copy = 0; copy < 5; copy++) {
            const int x = 160 + cases[i].offsets[copy][0], y = 112 + cases[i].offsets[copy][1];
            const uint32_t entry = SPRITE_TABLE + 8 * (copy + 1);
            assert_int_equal(word_at(machine, "vram", entry + 6) -
                                 word_at(machine, "vram", SPRITE_TABLE + 6),
                             x - 48);
            assert_int_equal(
                (int16_t)(word_at(machine, "vram", entry) - word_at(machine, "vram", SPRITE_TABLE)),
                y - 160);
            assert_int_equal(get_pixel(machine, x, y - 7), get_pixel(machine, 48, 160 - 7));
        }
    }
    assert_int_not_equal(get_pixel(machine, 48, 160 - 7), get_pixel(machine, 0, 0));
    assert_string_equal(machine_diagnostics(machine), "");
    mc_machine_free(machine);
    mc_sketch_free(sketch);
}

// The code between the first "Code:" after `before`, and the line that starts with `after`.
static const char *listing(const char *before, const char *after) {
    const char *page = shared_text("manuals/sub-sprites-tutorial.txt");
    assert_contains(page, before);
    const char *start = strstr(strstr(page, before), "Code:") + strlen("Code:");
    assert_contains(start, after);
    return FORMAT("%.*s\n", (int)(strstr(start, after) - start), start);
}

static const char *engine_file(const char *name) {
    mc_file file;
    for (uint32_t i = 0; mc_sdk_file("md", i, &file); i++)
        if (!strcmp(file.name, name)) return (const char *)file.content.bytes;
    fail_msg("the engine has no %s", name);
    return "";
}

static const char *with_byte_counts(const char *code) {
    code = replaced(code, "add.w    d1,d1", "add.b d1,d1");
    code = replaced(code, "move.w    (a1)+,d1", "move.b (a1)+,d1");
    return replaced(code, "subq.w    #1,d1", "subq.b #1,d1");
}

static const char *build_sprites_as_taught(bool edits_counts) {
    const char *main = listing("it draws the main sprite", "Keep in mind that there really");
    const char *children = listing("Next up is this:", "This goes through each");
    const char *routine = FORMAT("BuildSprites_MultiDraw:%s%s%s%s%s%s%s\nsub_D750:",
                                 listing("And now for the actual", "If you notice, it store"),
                                 listing("Next up, we have this", "Here, it checks"),
                                 listing("Next up is this. Go", "Basically like"),
                                 edits_counts ? with_byte_counts(main) : main,
                                 listing("So, it begins with", "Here, it sets"),
                                 edits_counts ? with_byte_counts(children) : children,
                                 listing("And finally, it ends", "Which just goes"));
    const char *file = engine_file("engine/build_sprites.asm");
    file = replaced(file, "\tandi.w\t#$C,d0\n",
                    " btst #6,d0\n bne.w BuildSprites_MultiDraw\n andi.w #$C,d0\n");
    file = replaced(file, "\tmovea.w\tobGfx(a0),a3\n", " movea.w obGfx(a0),a3\nChkDrawSprite:\n");
    return replaced(file, "sub_D750:", routine);
}

static mc_program *tutorial(const char *settings, const char *build_sprites) {
    const char *main =
        FORMAT("%s\nSubSprites = 0\n%s%s", settings, listing("Take a look here", "One thing that"),
               shared_text("sketches/sub-sprites/main.asm"));
    const char *display = FORMAT("%s%s", engine_file("engine/display.asm"),
                                 listing("I did mention a", "Go ahead and implement this routine"));
    const char *object = replaced(
        listing("I have created a test object", "In the 2005 Hivebrain disassembly, \"Find"),
        "[ID]", "2");
    return BUILD_FILES("main.asm", main, "objtest.asm", object, "engine/display.asm", display,
                       "engine/build_sprites.asm", build_sprites);
}

static const char *table_after(mc_program *program, uint32_t frames) {
    mc_machine *machine = start_machine(program);
    run_frames(machine, frames);
    const char *hex = hex_of(get_memory(machine, "vram") + SPRITE_TABLE, 8 * 80);
    mc_machine_free(machine);
    return hex;
}

TEST(following_the_tutorial_gives_the_same_table) {
    const char *ring =
        table_after(BUILD_FILES("main.asm", shared_text("sketches/sub-sprites/main.asm"),
                                "objtest.asm", shared_text("sketches/sub-sprites/objtest.asm")),
                    22);
    const char *before = table_after(tutorial("", engine_file("engine/build_sprites.asm")), 22);
    assert_memory_equal(before, ring, 16);
    assert_memory_equal(before + 2 * 16, "00000000", 8);
    assert_string_equal(table_after(tutorial("", build_sprites_as_taught(true)), 22), ring);
    assert_string_equal(
        table_after(tutorial("SonicMappingsVer = 2", build_sprites_as_taught(false)), 22), ring);
}

TEST(the_finished_tutorial_fits_a_link) {
    enum { LINK_CHARACTERS = 2000, ADDRESS_CHARACTERS = 40 };
    mc_program *program = tutorial("", build_sprites_as_taught(true));
    mc_sketch *sketch = mc_sketch_new();
    for (uint32_t id = 1; id < program->files.count; id++) {
        const File *file = &program->files.items[id];
        if (!file->is_sdk)
            mc_sketch_add_file(sketch, file->name.chars, file->bytes.chars, file->bytes.length);
    }
    const uint32_t length = ADDRESS_CHARACTERS + mc_link_pack(sketch).size * 4 / 3;
    assert_true(length >= 500 && length <= LINK_CHARACTERS);
    mc_sketch_free(sketch);
    mc_program_free(program);
}

TEST(an_unedited_piece_count_is_explained) {
    const char *file = build_sprites_as_taught(false);
    uint32_t line = 1;
    for (const char *c = file; c < strstr(file, "move.w    (a1)+,d1"); c++) line += *c == '\n';
    const char *error = diagnostics_of_run(tutorial("", file), 1);
    assert_contains(error, FORMAT("engine/build_sprites.asm:%u:", line));
    assert_contains(error, "address error: a read from the odd address $000");
    assert_contains(error, "a byte in Sonic 1's format and a word in Sonic 2's");
}

RUN_TESTS(T(builds_flipped_pieces_in_both_formats), T(culls_at_the_stated_edges),
          T(draws_screen_space_a_bare_piece_and_no_mask), T(routines_keep_the_other_registers),
          T(hands_out_96_slots), T(sines_are_cut_toward_zero), T(runs_animation_scripts),
          T(transfers_across_a_boundary), T(the_pad_steers_the_player_and_the_camera_follows),
          T(the_sketch_replaces_names_macros_and_files),
          T(any_of_the_engines_labels_may_be_defined),
          T(the_sketchs_tables_leave_the_mascots_alone),
          T(the_engines_macros_work_in_every_dialect), T(the_test_object_shows_the_ring),
          T(following_the_tutorial_gives_the_same_table), T(the_finished_tutorial_fits_a_link),
          T(an_unedited_piece_count_is_explained))
