// Each of VU1's hardware notes, from a program with the mistake and from a near miss.
#include "machine/machine.h"
#include "vu_sketch.h"

// `source` has a %s, for which `wrong` fires the note at `line` and `right` fires none.
typedef struct {
    const char *note, *file;
    uint32_t line;
    const char *source, *wrong, *right;
} Case;

#define STOP "nop[e] nop\nnop nop\n"
#define POINTS ".giftag point, rgbaq, xyz2\n.rgba 1,2,3\n.xyz 5,5\n"

// clang-format off
static const Case cases[] = {
    {"stale-branch", "main.vsm", 3,
     "nop nop\nnop iaddi %s,vi00,1\nnop ibne vi01,vi00,L\nnop nop\nL: " STOP, "vi01", "vi02"},
    {"q-read-early", "main.vsm", 2,
     "nop div q,vf00w,vf00w\nmulq vf01,vf00,q %s\n" STOP, "nop", "waitq"},
    {"p-read-early", "main.vsm", 3,
     "nop esum p,vf00\nnop %s\nnop mfp vf01,p\n" STOP, "nop", "waitp"},
    {"flags-read-early", "main.vsm", 4,
     "sub vf01,vf00,vf00 nop\nnop nop\nnop nop\n%snop fmand vi01,vi02\n" STOP, "", "nop nop\n"},
    {"flags-read-early", "main.vsm", 4,
     "clipw vf00,vf00 nop\nnop nop\nnop nop\n%snop fcand vi01,1\n" STOP, "", "nop nop\n"},
    {"halves-write-one-register", "main.vsm", 1,
     "add.x vf01,vf00,vf00 lq.y %s,0(vi00)\n" STOP, "vf01", "vf02"},
    {"undefined-instruction", "main.vsm", 2,
     "nop nop\n.word %s,0x2ff\n" STOP, "0x7e000000", "0x8000033c"},
    {"branch-in-delay-slot", "main.vsm", 2,
     "nop b A\n%snop b A\nnop nop\nA: nop nop\n" STOP, "", "nop nop\n"},
    {"past-the-end", "main.vsm", 2, "nop nop\nnop[e] nop\n%s", "", "nop nop\n"},
    {"store-over-harness", "main.vcl", 2, "\nsq vf00,%s(vi00)", "1023", "1022"},
    {"kick-of-no-tag", "main.vcl", 8,
     POINTS ".endgif\n.quadwords 60\n.giftag nop\niaddiu k,vi00,%s\nxgkick k", "1", "0"},
    {"packet-runs-on", "main.vcl", 7,
     ".giftag point, rgbaq, xyz2, EOP=%s\n.rgba 1,2,3\n.xyz 5,5\n.endgif\n.quadwords 9\n.giftag nop\nxgkick vi00", "0", "1"},
    {"store-over-tag", "main.vcl", 10,
     POINTS ".endgif\n.quadwords 60\n.giftag nop\nxgkick vi00\n--cont\nlq a,1(vi00)\nsq a,%s(vi00)\nxgkick vi00", "0", "5"},
    {"store-into-packet", "main.vcl", 6,
     POINTS "lq a,2(vi00)\nxgkick vi00\nsq a,%s(vi00)", "2", "3"},
    {"loopcs-overlap", "main.vcl", 7,
     "ilw.x from,0(vi00)\nilw.y to,0(vi00)\niaddiu end,from,8\nL: --LoopCS 1,1\nlqi a,(from++)\n"
     "add a,a,a\nsq a,%s(to)\niaddiu to,to,1\nibne from,end,L", "0", "8"},
    {"slow-frame", "main.vcl", 7,
     "iaddiu j,vi00,%s\nA: iaddiu k,vi00,1000\nB: iaddi k,k,-1\nibne k,vi00,B\niaddi j,j,-1\nibne j,vi00,A\n--exit\n--endexit",
     "2000", "1000"},
};
// clang-format on

static mc_machine *run_case(const Case *c, const char *part) {
    mc_machine *machine = start_machine(BUILD_FILES(c->file, replaced(c->source, "%s", part)));
    if (mc_machine_run_frame(machine)) mc_machine_run_frame(machine);
    return machine;
}

TEST(a_note_comes_at_the_line_of_a_mistake_and_only_then) {
    for (const Case *c = cases; c < cases + COUNT_OF(cases); c++) {
        mc_machine *wrong = run_case(c, c->wrong), *right = run_case(c, c->right);
        mc_diagnostic first;
        if (!wrong->notes.count || strcmp(wrong->notes.items[0].name, c->note) != 0 ||
            !mc_machine_diagnostic(wrong, 0, &first) || first.position.line != c->line)
            fail_msg("%s is not first in:\n%s", c->note, machine_diagnostics(wrong));
        assert_string_equal(machine_diagnostics(right), "");
        mc_machine_free(wrong);
        mc_machine_free(right);
    }
}

TEST(a_packet_with_no_end_is_an_error_at_its_kick) {
    assert_contains(diagnostics_of("main.vcl", "\nxgkick vi00"),
                    "2:1: error: this packet never ends");
}

RUN_TESTS(T(a_note_comes_at_the_line_of_a_mistake_and_only_then),
          T(a_packet_with_no_end_is_an_error_at_its_kick))
