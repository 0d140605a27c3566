// What the vectors leave out: interrupts' timing, changing code, snapshots, origins and the probe.
#include "machine/machine.h"
#include "md_rig.h"

enum { WIDTH = 320, HEIGHT = 224 };

static mc_machine *run_rom(const char *code, uint32_t frames) {
    mc_machine *machine = start_machine(build_video_rom(code));
    run_frames(machine, frames);
    return machine;
}

TEST(a_frame_has_its_cycles) {
    // A turn is 8 + 10 cycles, and a frame 262 * 3420 / 7.
    mc_machine *machine = run_rom(".l: addq.l #1,d0\n bra.s .l", 1);
    const uint32_t first = get_register(machine, "m68k.d0");
    run_frames(machine, 21);
    assert_int_equal(get_register(machine, "m68k.d0") - first, 21 * 262 * 3420 / 7 / 18);
    mc_machine_free(machine);
}

TEST(code_in_ram_may_change) {
    mc_machine *machine = run_rom(
        " lea $FF1000,a0\n move.l #$06800000,(a0)\n move.l #$00004E75,4(a0)\n move.w #5000,d1\n"
        ".l: move.w d1,4(a0)\n jsr (a0)\n dbf d1,.l",
        4);
    assert_int_equal(get_register(machine, "m68k.d0"), 5000 * 5001 / 2);
    mc_machine_free(machine);
}

TEST(more_code_than_the_cache_holds_still_runs) {
    mc_machine *machine = run_rom(
        " moveq #1,d1\n.l: dcb.w 20000,$5280\n jmp .on\n.on: subq.w #1,d1\n bmi.s *\n jmp .l", 3);
    assert_int_equal(get_register(machine, "m68k.d0"), 40000);
    mc_machine_free(machine);
}

// Code in RAM is never skipped, so it shows where interrupts should find the loop.
TEST(skipping_a_loop_that_waits_is_exact) {
    const char *found[2];
    for (int in_ram = 0; in_ram < 2; in_ram++) {
        mc_machine *machine = start_machine(BUILD_FILES(
            "main.asm",
            FORMAT(" dc.l $FFFE00,Start\n dcb.l 26,0\n dc.l HBlank\n org $200\nWait: tst.b (a1)\n "
                   "beq.s Wait\n"
                   "Start: move.l Wait,$FF0200\n lea $FF0000,a1\n lea $FF1000,a4\n lea %s,a0\n"
                   " move.l #$80148A02,$C00004\n move.w #$2000,sr\n jmp (a0)\n"
                   "HBlank: move.w 4(sp),(a4)+\n move.w $C00008,(a4)+\n rte",
                   in_ram ? "$FF0200" : "Wait")));
        run_frames(machine, 3);
        assert_true(get_register(machine, "m68k.a4") > 0xff1300);
        found[in_ram] = hex_of(get_memory(machine, "ram") + 0x1000, 0x300);
        mc_machine_free(machine);
    }
    assert_string_equal(found[0], found[1]);
}

TEST(traces_each_instruction) {
    mc_machine *machine = start_machine(BUILD_FILES(
        "main.asm",
        " dc.l $FFFE00,Start\n dcb.l 7,0\n dc.l Trace\nStart: move.w #$A700,sr\n nop\n nop\n"
        " move.w #$2700,sr\n bra.s *\nTrace: addq.w #1,d0\n rte"));
    run_frames(machine, 1);
    assert_int_equal(get_register(machine, "m68k.d0"), 3);
    mc_machine_free(machine);
}

TEST(planes_follow_their_tiles_and_names) {
    mc_machine *machine =
        run_rom(" move.l #$40000003,(a6)\n move.w #2,(a5)\n move.l #$40400000,(a6)\n"
                " move.b #$40,$A10009\n move.b #$40,$A10003\n.w: btst #0,$A10003\n bne.s .w\n"
                " move.w #$0100,(a5)",
                2);
    assert_int_equal(get_pixel(machine, 1, 0), 0);
    mc_machine_set_pad(machine, 1);
    run_frames(machine, 1);
    assert_int_equal(get_pixel(machine, 0, 0), 0);
    assert_int_equal(get_pixel(machine, 1, 0), 0xff0000);
    mc_machine_free(machine);
}

// ---- Random scenes, under a probe

typedef struct {
    Probe probe;
    uint32_t counts[EVENT_FRAGMENT + 1];
    uint32_t colours[HEIGHT][WIDTH];
    Text dropped;
    PrimitiveEvent primitive, winner;
    FragmentEvent fragment;
} Watcher;

static void listen(Probe *probe, const Event *event) {
    Watcher *watcher = (Watcher *)probe;
    watcher->counts[event->kind]++;
    if (event->kind == EVENT_PRIMITIVE) watcher->primitive = event->primitive;
    if (event->kind == EVENT_PRIMITIVE && event->primitive.dropped)
        text_format(&watcher->dropped, "%s: %s; ", event->primitive.shape,
                    event->primitive.dropped);
    if (event->kind != EVENT_FRAGMENT) return;
    watcher->colours[event->fragment.y][event->fragment.x] = load_le32(event->fragment.colour);
    if (!event->fragment.rejected)
        watcher->winner = watcher->primitive, watcher->fragment = event->fragment;
}

static Watcher *watch_frame(mc_machine *machine, int32_t left, int32_t top, int32_t right,
                            int32_t bottom) {
    Watcher *watcher = NEW(test_arena(), Watcher);
    watcher->probe = (Probe){~0U, left, top, right, bottom, listen};
    watcher->dropped.arena = test_arena();
    machine->probe = &watcher->probe;
    run_frames(machine, 1);
    machine->probe = nullptr;
    return watcher;
}

static Str state_of(mc_machine *machine) {
    Text text = {.arena = test_arena()};
    const mc_picture picture = mc_machine_picture(machine);
    const char *name;
    uint32_t bits;
    for (uint32_t i = 0; (name = mc_machine_register_name(machine, i, &bits)); i++)
        text_format(&text, "%x ", get_register(machine, name));
    text_add(&text, (Str){(const char *)get_memory(machine, "ram"), 0x10000});
    text_add(&text, (Str){(const char *)picture.pixels, picture.width * picture.height * 4});
    return text_str(&text);
}

// Noise in every memory and most registers, with interrupts that change more and note the time.
static mc_program *random_scene(uint64_t *seed) {
    Text noise = {.arena = test_arena()};
    for (int i = 0; i < 509; i++) {
        const uint32_t mask = random_next(seed);
        text_format(&noise, " dc.l $%X\n", random_next(seed) & mask);
    }
    const uint32_t r = random_next(seed);
    return BUILD_FILES(
        "main.asm",
        FORMAT(
            " dc.l $FFFE00,Start\n dcb.l 26,0\n dc.l HBlank,0,VBlank\n org $200\n"
            "Start: lea $C00000,a5\n lea $C00004,a6\n move.l #$8F028C%02X,(a6)\n move.l "
            "#$82308407,(a6)\n move.l #$857C8D3F,(a6)\n"
            " move.l #$8B%02X90%02X,(a6)\n move.l #$91%02X92%02X,(a6)\n move.l #$87%02X8A17,(a6)\n "
            "move.w #$8114,(a6)\n"
            " move.l #$40000000,d0\n moveq #63,d1\n.vram: move.l d0,(a6)\n bsr.s Noise\n dbf "
            "d1,.again\n bra.s .rest\n"
            ".again: addi.l #$04000000,d0\n bpl.s .vram\n subi.l #$3FFFFFFF,d0\n bra.s .vram\n"
            ".rest: move.l #$C0000000,(a6)\n bsr.s Noise\n move.l #$40000010,(a6)\n bsr.s Noise\n"
            " move.l #$80%02X8174,(a6)\n lea $FF0000,a4\n move.w #$2000,sr\n"
            ".idle: tst.w $FF8000\n beq.s .idle\n"
            "Noise: lea Bytes(pc),a0\n adda.w d1,a0\n adda.w d1,a0\n move.w #255,d2\n.l: move.l "
            "(a0)+,(a5)\n dbf d2,.l\n rts\n"
            "HBlank: move.w 4(a6),(a4)+\n move.l #$C0020000,(a6)\n move.w 4(a6),(a5)\n"
            "VBlank: move.w 2(sp),(a4)+\n move.w 4(sp),(a4)+\n rte\nBytes:\n%s",
            (r & 1 ? 0x81 : 0) | (r & 8), r >> 4 & 7, (r >> 8 & 1) | (r >> 8 & 0x10),
            r >> 16 & 0x87, r >> 24 & 0x8f, r >> 10 & 63, 0x14 | (r & 2) << 4, noise.chars));
}

TEST(watching_changes_nothing_and_the_last_fragment_is_the_pixel) {
    uint64_t seed = 6;
    for (int round = 0; round < 12; round++) {
        mc_program *program = random_scene(&seed);
        mc_machine *plain = mc_machine_start(program, false), *watched = start_machine(program);
        run_frames(plain, 7);
        run_frames(watched, 6);
        mc_snapshot *before = mc_snapshot_take(watched);
        const int32_t top = (int32_t)random_below(&seed, HEIGHT - 32);
        const Watcher *watcher = watch_frame(watched, 0, top, WIDTH, top + 32);
        assert_true(watcher->counts[EVENT_STEP] && watcher->counts[EVENT_STORE] &&
                    watcher->counts[EVENT_COMMAND]);
        assert_true(watcher->counts[EVENT_FRAGMENT] >= 3 * 256 * 32);
        assert_true(str_equal(state_of(plain), state_of(watched)));
        const mc_picture picture = mc_machine_picture(plain);
        for (int32_t y = top; y < top + 32; y++)
            assert_memory_equal(watcher->colours[y], picture.pixels + 4 * y * picture.width,
                                4 * picture.width);
        mc_snapshot_restore(watched, before);
        run_frames(watched, 1);
        assert_true(str_equal(state_of(plain), state_of(watched)));
        mc_snapshot_free(before);
        mc_machine_free(plain);
        mc_machine_free(watched);
    }
}

TEST(a_snapshot_of_a_plain_machine_holds_its_ram) {
    mc_program *program = build_video_rom(".l: addq.l #1,$FF0000\n bra.s .l");
    mc_machine *machine = mc_machine_start(program, false);
    run_frames(machine, 1);
    mc_snapshot_free(mc_snapshot_take(machine));
    run_frames(machine, 1);
    mc_snapshot *snapshot = mc_snapshot_take(machine);
    const Str state_then = state_of(machine);
    run_frames(machine, 1);
    mc_snapshot_restore(machine, snapshot);
    assert_true(str_equal(state_of(machine), state_then));
    mc_snapshot_free(snapshot);
    mc_machine_free(machine);
    mc_program_free(program);
}

static const char *lines_of(const mc_machine *machine, const ProbeInput *inputs, uint32_t count) {
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < count; i++) {
        const Position found = source_map_find(&machine->program->source_map, inputs[i].origin);
        text_format(&text, "%s%s %u", i ? ", " : "", inputs[i].role, found.line);
    }
    return text_str(&text).chars;
}

TEST(a_child_leads_back_to_the_lines_that_made_it) {
    mc_machine *machine = start_machine(build_objects(
        "", "Obj_Index: dc.l Object,Idle\n"                                          // 1
            "Init: jsr FindFreeObj\n move.b #1,(a1)\n move.b #$44,obRender(a1)\n"    // 2
            " move.l #Map,obMap(a1)\n move.w #$2001,obGfx(a1)\n"                     // 5
            " move.b #1,mainspr_childsprites(a1)\n move.w #40,sub2_x_pos(a1)\n"      // 7
            " move.w #30,sub2_y_pos(a1)\n move.b #0,sub2_mapframe(a1)\n"             // 9
            " move.b #2,$40(a1)\n move.w #$E0,(v_pal_dry+34).w\n"                    // 11
            " move.l #Art,d1\n moveq #32,d2\n moveq #16,d3\n jmp QueueDMATransfer\n" // 13
            "Object: moveq #0,d0\n jmp DisplaySprite3\nIdle: rts\n"                  // 17
            "Art: dcb.l 8,$11111111\nMap: dc.w 2\n dc.b 1\n even\n"                  // 20
            " org *-1\n dc.b 0,0,0,0,0"));                                           // 24
    run_frames(machine, 2);
    const Watcher *watcher = watch_frame(machine, 42, 32, 43, 33);
    assert_int_equal(get_pixel(machine, 42, 32), 0x00ff00);
    assert_string_equal(lines_of(machine, watcher->winner.inputs, watcher->winner.input_count),
                        "x 8, y 9, name 6, queued 18, object 3, child 8, frame 10, mappings 25");
    assert_string_equal(lines_of(machine, watcher->fragment.inputs, watcher->fragment.input_count),
                        "tile 20, colour 12");
    assert_string_equal(watcher->dropped.chars, "object: never queued; ");
    mc_machine_free(machine);
}

TEST(says_why_sprites_draw_nothing) {
    mc_machine *machine = run_rom(" move.l #$78000003,(a6)\n lea .t(pc),a0\n moveq #4*4-1,d0\n.l: "
                                  "move.w (a0)+,(a5)\n dbf d0,.l\n bra.s *\n"
                                  ".t: dc.w 256,1,1,256, 256,2,1,0, 256,0,1,300, 200,0,1,200",
                                  1);
    assert_string_equal(watch_frame(machine, 0, 0, 0, 0)->dropped.chars,
                        "sprite: off screen; sprite: masked; sprite: unlinked; ");
    mc_machine_free(machine);
}

TEST(the_examples_give_no_warning) {
    static const char *const names[] = {"hello",  "chain",  "bridge",      "chain-cost",
                                        "raster", "kraken", "star-catcher"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mc_sketch *sketch = read_sketch(FORMAT(PROJECT_DIR "/examples/sketches/md-%s", names[i]));
        assert_string_equal(diagnostics_of_run(mc_build(sketch, 1, nullptr), 130), "");
        mc_sketch_free(sketch);
    }
}

RUN_TESTS(T(a_frame_has_its_cycles), T(code_in_ram_may_change),
          T(more_code_than_the_cache_holds_still_runs), T(skipping_a_loop_that_waits_is_exact),
          T(traces_each_instruction), T(planes_follow_their_tiles_and_names),
          T(watching_changes_nothing_and_the_last_fragment_is_the_pixel),
          T(a_snapshot_of_a_plain_machine_holds_its_ram),
          T(a_child_leads_back_to_the_lines_that_made_it), T(says_why_sprites_draw_nothing),
          T(the_examples_give_no_warning))
