// What the debugger hears from a PS2 sketch, with origins turned into lines.
#include "machine/machine.h"
#include "vu_sketch.h"

typedef struct {
    Probe probe;
    mc_machine *machine;
    Text log;
    uint64_t cycle;
} Listener;

static void log_step(Listener *listener, const StepEvent *step) {
    assert_int_equal(step->cycle, listener->cycle);
    listener->cycle += 1 + step->stall;
    if (step->stall)
        text_format(&listener->log, "%u waits %u for %s of %u; ",
                    source_line(listener->machine, step->instruction), step->stall,
                    step->stall_register, source_line(listener->machine, step->stall_cause));
    if (step->call_depth)
        text_format(&listener->log, "%u in a call; ",
                    source_line(listener->machine, step->instruction));
}

static void listen(Probe *probe, const Event *event) {
    Listener *listener = (Listener *)probe;
    Text *log = &listener->log;
    if (event->kind == EVENT_STEP) log_step(listener, &event->step);
    if (event->kind == EVENT_STORE)
        text_format(log, "%u stores %u at %u; ",
                    source_line(listener->machine, event->store.instruction), event->store.size,
                    event->store.address);
    if (event->kind == EVENT_COMMAND)
        text_format(log, "%s of %u by %u; ", event->command.name,
                    source_line(listener->machine, event->command.origin),
                    source_line(listener->machine, event->command.issuer));
    if (event->kind == EVENT_PRIMITIVE)
        text_format(log, "%s from %u: %s; ", event->primitive.shape,
                    source_line(listener->machine, event->primitive.inputs[0].origin),
                    event->primitive.dropped ? event->primitive.dropped : "drawn");
    if (event->kind == EVENT_FRAGMENT)
        text_format(log, "%s, red %u; ",
                    event->fragment.rejected ? event->fragment.rejected : "kept",
                    event->fragment.colour[0]);
}

// The window is the pixel (10, 10).
static const char *events_of(const char *name, const char *source, uint32_t kinds) {
    mc_machine *machine = start_machine(BUILD_FILES(name, source));
    Listener listener = {{kinds, 10, 10, 11, 11, listen}, machine, {test_arena()}};
    machine->probe = &listener.probe;
    run_frames(machine, 1);
    if (kinds & EVENT_STEP) assert_int_equal(listener.cycle, get_register(machine, "vu1.cycles"));
    mc_machine_free(machine);
    return text_str(&listener.log).chars;
}

TEST(each_stall_names_its_register_and_its_cause) {
    assert_string_equal(
        events_of("main.vsm",
                  "nop ilw.x vi01,0(vi00)\nnop nop\nnop iadd vi02,vi01,vi01\n"
                  "nop div q,vf00w,vf00w\nnop waitq\nnop esum p,vf00\nnop waitp\n"
                  "nop bal vi15,F\nnop nop\nnop[e] nop\nnop nop\nF: nop jr vi15\nnop nop\n",
                  EVENT_STEP),
        "3 waits 2 for vi01 of 1; 5 waits 6 for q of 4; 7 waits 10 for p of 6; 12 in a call; 13 in "
        "a call; ");
}

TEST(a_stall_in_vcl_is_traced_to_the_half_that_caused_it) {
    assert_string_equal(events_of("main.vcl",
                                  "add a,vf00,vf00\nisw vi00,1(vi00)\n--barrier\nsq a,0(vi00)\n",
                                  EVENT_STEP),
                        "4 waits 3 for vf01 of 1; ");
}

TEST(a_second_kick_waits_for_the_first) {
    assert_string_equal(events_of("main.vsm",
                                  ".giftag nop\n\n.arepeat 9\n.ints 0\n.aendr\n"
                                  "nop xgkick vi00\nnop ilw.z vi01,1(vi00)\nnop xgkick vi01\nnop "
                                  "nop\nnop[e] nop\nnop nop\n",
                                  EVENT_STEP),
                        "8 waits 19 for xgkick of 6; ");
}

TEST(stores_say_which_fields_they_wrote) {
    assert_string_equal(events_of("main.vcl", "sq.xzw vf00,2(vi00)\n", EVENT_STORE),
                        "1 stores 4 at 32; 1 stores 8 at 40; ");
}

TEST(commands_lead_to_who_wrote_and_who_kicked_them) {
    assert_string_equal(events_of("main.vcl",
                                  ".giftag point, rgbaq, xyz2\n.rgba 1,2,3\n.xyz 5,5\n"
                                  "lq a,2(vi00)\nsq a,2(vi00)\nxgkick vi00\n",
                                  EVENT_COMMAND),
                        "clear of 0 by 0; GIFtag of 1 by 6; RGBAQ of 2 by 6; XYZ2 of 5 by 6; ");
}

TEST(shapes_say_why_they_drew_nothing) {
    assert_string_equal(
        events_of("main.vcl",
                  ".giftag ad\n.ad RGBAQ, R=70\n.giftag sprite, xyz2\n"
                  ".xyz 0,0\n.xyz 20,20,5\n"
                  ".xyz 0,0\n.xyz 20,20,4\n"
                  ".xyz 0,0\n.xyz 20,20,9,adc\n"
                  ".xyz 700,0\n.xyz 720,20\n"
                  ".xyz 5,5\n.xyz 5,20\n"
                  ".xyz 5.25,5\n.xyz 5.5,20\nxgkick vi00\n",
                  EVENT_PRIMITIVE | EVENT_FRAGMENT),
        "sprite from 0: drawn; kept, red 0; "
        "sprite from 4: drawn; kept, red 70; sprite from 6: drawn; depth test, red 70; "
        "sprite from 8: ADC set; sprite from 10: off screen; sprite from 12: no area; "
        "sprite from 14: covers no pixel; ");
}

RUN_TESTS(T(each_stall_names_its_register_and_its_cause),
          T(a_stall_in_vcl_is_traced_to_the_half_that_caused_it),
          T(a_second_kick_waits_for_the_first), T(stores_say_which_fields_they_wrote),
          T(commands_lead_to_who_wrote_and_who_kicked_them), T(shapes_say_why_they_drew_nothing))
