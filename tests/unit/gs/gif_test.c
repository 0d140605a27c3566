// Packets, the screen, the budget, estimates and the probe's events.
#include "bench.h"

TEST(a_send_stops_at_the_end_of_a_packet_and_each_path_keeps_its_place) {
    Bench *bench = bench_new();
    put(bench, 2 | GS_PUT(TAG, EOP, 1) | GS_PUT(TAG, NREG, 1), GIF_AD);
    put(bench, 11, GS_FOGCOL);
    put(bench, 22, GS_FOGCOL);
    put(bench, GS_PUT(TAG, EOP, 1), 0);
    GifProgress sent = gif_send(bench->gif, GIF_PATH_XGKICK, bench->memory, 0, 2, 0);
    assert_true(sent.taken == 2 && !sent.ended);
    sent = gif_send(bench->gif, GIF_PATH_DMA, bench->memory, 3, 9, 0);
    assert_true(sent.taken == 1 && sent.ended);
    assert_int_equal(get_register(bench->machine, "gs.fogcol"), 11);
    sent = gif_send(bench->gif, GIF_PATH_XGKICK, bench->memory, 2, 9, 0);
    assert_true(sent.taken == 1 && sent.ended);
    assert_int_equal(get_register(bench->machine, "gs.fogcol"), 22);
    bench_free(bench);
}

TEST(packed_fields_wrap_and_reglist_drops_its_spare_half) {
    Bench *bench = bench_new();
    put_tag(bench, GIF_PACKED, 1, 1, GIF_RGBAQ);
    put_words(bench, 0x101, 0x202, 3, 4);
    put_tag(bench, GIF_REGLIST, 3, 1, GIF_UV);
    put(bench, 1, 2);
    put(bench, 3, 4);
    put_write(bench, GS_LABEL, 0xff | GS_PUT(LABEL, IDMSK, 0x3c));
    put_write(bench, GS_FINISH, 0);
    send_packet(bench);
    assert_int_equal(get_register(bench->machine, "gs.rgbaq"), 0x04030201);
    assert_int_equal(get_register(bench->machine, "gs.uv"), 3);
    assert_int_equal(get_register(bench->machine, "gs.lblid"), 0x3c);
    assert_int_equal(get_register(bench->machine, "gs.csr"), 2);
    bench_free(bench);
}

TEST(the_screen_is_opaque_and_each_frame_starts_clear) {
    Bench *bench = bench_new();
    screen_begin_frame(bench->screen, true, 1);
    put_sprite(bench, 0, 0x123456, (Box){639, 239, 700, 300}, 5);
    send_packet(bench);
    mc_picture picture = screen_picture(bench->screen, true, 1);
    const size_t last = 4 * (640 * 256 - 1);
    assert_true(picture.width == 640 && picture.height == 256);
    assert_int_equal(load_le32(picture.pixels + last), 0xff123456);
    assert_int_equal(load_le32(picture.pixels + last - 4), 0xff000000);
    screen_begin_frame(bench->screen, true, 1);
    assert_int_equal(load_le32(screen_picture(bench->screen, true, 1).pixels + last), 0xff000000);
    assert_int_equal(screen_picture(bench->screen, false, 0).height, 224);
    bench_free(bench);
}

TEST(a_spent_budget_is_an_error_at_the_kick) {
    Bench *bench = bench_new();
    bench->gs->state.work = WORK_LIMIT - 50000;
    put_sprite(bench, 0, 1, (Box){0, 0, 640, 224}, 0);
    send_packet(bench);
    assert_string_equal(machine_diagnostics(bench->machine), "");
    put_sprite(bench, 0, 1, (Box){0, 0, 640, 224}, 0);
    send_packet(bench);
    assert_contains(machine_diagnostics(bench->machine),
                    "packet:9999:1: error: this frame draws too much");
    bench_free(bench);
}

TEST(strips_change_page_less_than_one_wide_sprite) {
    Bench *bench = bench_new();
    put_sprite(bench, 0, 1, (Box){0, 0, 640, 224}, 0);
    send_packet(bench);
    assert_int_equal(get_register(bench->machine, "gs.cycles"), 640 * 224 / 16);
    assert_int_equal(get_register(bench->machine, "gs.page_changes"), 1120);
    screen_begin_frame(bench->screen, false, 0);
    for (int32_t x = 0; x < 640; x += 64) put_sprite(bench, 0, 1, (Box){x, 0, x + 64, 224}, 0);
    send_packet(bench);
    assert_int_equal(get_register(bench->machine, "gs.page_changes"), 70);
    bench_free(bench);
}

typedef struct {
    Probe probe;
    Text log;
} Logger;

static void log_event(Probe *probe, const Event *event) {
    Text *log = &((Logger *)probe)->log;
    if (event->kind == EVENT_PRIMITIVE) {
        const PrimitiveEvent *shape = &event->primitive;
        text_format(log, "\n%s of %x: %s", shape->shape, shape->inputs[0].origin,
                    shape->dropped ? shape->dropped : "drawn");
        return;
    }
    const FragmentEvent *fragment = &event->fragment;
    for (uint32_t i = 0; i < fragment->stage_count; i++)
        text_format(log, ", %s %d", fragment->stages[i].name, (int)fragment->stages[i].values[0]);
    text_format(log, ": %s %d", fragment->rejected ? fragment->rejected : "kept",
                fragment->colour[0]);
}

TEST(the_probe_hears_why_a_pixel_has_its_colour) {
    Bench *bench = bench_new();
    Logger logger = {{EVENT_PRIMITIVE | EVENT_FRAGMENT, 3, 3, 4, 4, log_event}, {test_arena()}};
    bench->machine->probe = &logger.probe;
    screen_begin_frame(bench->screen, false, 0);
    put_sprite(bench, FLAG(ABE), 0x40000064, (Box){0, 0, 8, 8}, 9);
    put_sprite(bench, 0, 7, (Box){0, 0, 8, 8}, 8);
    put_sprite(bench, 0, 7, (Box){700, 0, 708, 8}, 8);
    put_vertex(bench, 0, 0, 0);
    put_write(bench, GS_XYZ3, 0);
    send_packet(bench);
    assert_string_equal(
        logger.log.chars,
        "\nsprite of 10000000: drawn, depth 0, shade 0, memory 0: kept 0"
        "\nsprite of 20000007: drawn, depth 9, shade 100, memory 0, blend 50: kept 50"
        "\nsprite of 20000013: drawn, depth 8, shade 7, memory 50: depth test 50"
        "\nsprite of 2000001f: off screen"
        "\nsprite of 20000025: ADC set");
    bench_free(bench);
}

RUN_TESTS(T(a_send_stops_at_the_end_of_a_packet_and_each_path_keeps_its_place),
          T(packed_fields_wrap_and_reglist_drops_its_spare_half),
          T(the_screen_is_opaque_and_each_frame_starts_clear),
          T(a_spent_budget_is_an_error_at_the_kick),
          T(strips_change_page_less_than_one_wide_sprite),
          T(the_probe_hears_why_a_pixel_has_its_colour))
