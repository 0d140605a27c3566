// VCL as people write it: both syntaxes, the preprocessors, directives, errors and limits.
#include "vu_sketch.h"

#define FRAME ".init_vf_all\n.init_vi_all\n--enter\n--endenter\n"

static Str code_of(const char *source) {
    return export_of(BUILD_FILES("main.vcl", source), ".bin");
}

static const char *listing_of(const char *source) {
    return export_of(BUILD_FILES("main.vcl", source), ".vsm").chars;
}

// The code leaves an integer in `k`.
static uint32_t result_of(const char *code) {
    mc_machine *machine = run_source("main.vcl", FORMAT("%s\n isw.x k,0(vi00)\n", code));
    const uint32_t result = data_word(machine, 0, 0);
    mc_machine_free(machine);
    return result;
}

TEST(old_and_new_syntax_give_the_same_code) {
    static const char *const lines[][2] = {
        {"add.xy cxy,axy,bxy", "add.yx c,a,b"},
        {"mulx c,a,bx", "mul c,a,b[x]"},
        {"muly c,a,b", "MULy C,A,B[Y]"},
        {"div q,ax,by\n mulq c,a,q", "div q,a[x],b[y]\n mul c,a,q"},
        {"loi 2\n maxi c,a,i", "loi 0x40000000\n max c,a,i"},
        {"mulaz acc,a,b\n madd c,a,b", "mul acc,a,b[z]\n madd c,a,b"},
        {"mtir k,ay\n mfir c,k", "mtir k,a[y]\n mfir c,k"},
        {"esin p,aw\n mfp c,p", "esin p,a[w]\n mfp c,p"},
        {"fcset 0\n clipw.xyz axyz,bw\n fcget k\n mfir c,k",
         "fcset 0\n clipw a,b\n fcget k\n mfir c,k"},
        {"ilw.y k,3*2(vi00)y\n mfir c,k", "ilw.y k,6(vi00)\n mfir c,k"},
    };
    static const char start[] = " lq a,0(vi00)\n lq b,1(vi00)\n lq c,(vi00)\n";
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const Str old =
            code_of(FORMAT(FRAME "%s %s\n sq c,2(vi00)\n--exit\n--endexit\n", start, lines[i][0]));
        const Str new =
            code_of(FORMAT(".syntax new\n" FRAME "%s %s\n sq c,2(vi00)\n", start, lines[i][1]));
        if (!str_equal(old, new)) fail_msg("\"%s\" differs from \"%s\"", lines[i][0], lines[i][1]);
    }
}

TEST(macros_and_constants_follow_gasp) {
    static const struct {
        const char *code;
        uint32_t result;
    } cases[] = {
        {"kA .assign 0x2000\nkB .equ kA/H'10+B'11\n iaddiu k,vi00,kB+(1<<4)", 0x213},
        {".macro Put r,a,b=7\n iaddiu \\r,vi00,\\a*10+\\b\n.endm\n put k,3", 37},
        {".macro Put r,a,b=7\n iaddiu \\r,vi00,\\a*10+\\b\n.endm\n Put k b=2 a=5", 52},
        {".macro Twice\n iaddiu n\\@,vi00,2\nl\\@: iaddi k,k,1\n iaddi n\\@,n\\@,-1\n ibne "
         "n\\@,vi00,l\\@\n.endm\n"
         " iaddiu k,vi00,0\n Twice\n Twice",
         4},
        {"n .assigna 0\n iaddiu k,vi00,0\n.awhile \\&n LT 4\n iaddiu k,k,\\&n\nn .assigna "
         "\\&n+1\n.aendw",
         6},
        {" iaddiu k,vi00,0\n.arepeat 3\n.aif 2 GE 3\n iaddiu k,k,1\n.aelse\n iaddiu "
         "k,k,5\n.aendi\n.aendr",
         15},
        {"op .assignc \"isubiu\"\n \\&op k,vi00,2", 0xfffe},
        {".macro Early\n iaddiu k,vi00,1\n.exitm\n iaddiu k,vi00,2\n.endm\n Early", 1},
        {" iaddiu k,vi00,010 // ten\n /* iaddiu k,vi00,1\n */ iaddi k,k,-100", 0xffa6},
        {"\xc2\xa0\xc2\xa0iaddiu\xc2\xa0K,vi00,3\r\n b OVER:\r\n iaddiu k,vi00,4\r\nover: iaddi "
         "k,k,16",
         19},
        {" iaddiu k,vi00,1\n bal back,Double\n bal back,Double\n b End\nDouble: iadd k,k,k\n jr "
         "back\nEnd:",
         4},
        {" iaddiu to,vi00,There\n iaddiu k,vi00,1\n jr to\n iaddiu k,vi00,2\nThere:", 1},
        {" loi 1.0/3\n add.x a,vf00,i\n mtir k,a[x]", 0xaaab},
        {" loi 1/2\n add.x a,vf00,i\n mtir k,a[x]", 0},
        {" iaddiu k,vi00,1\n.raw\n nop iaddiu k,k,1\n nop b Out\n nop iaddiu k,k,2\n nop iaddiu "
         "k,k,4\n.endraw\nOut:",
         4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (result_of(cases[i].code) != cases[i].result)
            fail_msg("%s\ngives %u", cases[i].code, result_of(cases[i].code));
}

TEST(the_c_preprocessor_and_vclpp_work_beside_gasp) {
    const Str expected = code_of(" lq v,7(vi00)\n sq v,9(vi00)\n");
    const char *header = "#pragma once\ntypedef struct { int a; } NotForTheVu;\n"
                         "#define kFrom 7 // it's here\n#define AFTER(n) ((n) + 2)\n";
    const char *with_c = "  #include \"memory.h\"\n .include \"copy.i\"\n#if kFrom > 5\n Copy "
                         "kFrom\n#else\n wrong\n#endif\n.END\nwrong";
    const char *macro =
        " .macro Copy from\n lq v,\\from(vi00) ; don't\n sq v,AFTER(\\from)(vi00)\n .endm\n";
    assert_true(str_equal(
        expected,
        export_of(BUILD_FILES("main.vcl", with_c, "memory.h", header, "copy.i", macro), ".bin")));
    const char *vclpp =
        "#include \"src/macros.i\"\n#define FROM 7\n#vuprog Demo\n Copy{ v, FROM }\n#endvuprog\n";
    const char *macros =
        "#macro Copy: value, from\n lq value, from(vi00)\n sq value, from+2(vi00)\n#endmacro\n";
    assert_true(str_equal(
        expected, export_of(BUILD_FILES("main.vclpp", vclpp, "src/macros.i", macros), ".bin")));
}

TEST(declared_registers_are_kept) {
    const char *listing = listing_of(
        ".syntax new\n.init_vf vf10-vf12\n.init_vi_all\n--enter\n in_vf a(vf03)\n--endenter\n"
        " mul b,a,a\n add c,b,a\n--exit\n out_vf c(vf11)\n--endexit\n");
    assert_contains(listing, " vf11,");
    assert_contains(listing, "vf03");
    assert_null(strstr(listing, "vf01"));
}

TEST(a_name_labels_both_ends_of_the_exported_code) {
    const char *listing = listing_of(".name Demo\nStart: xgkick vi00\n");
    assert_contains(listing, ".global Demo_CodeStart\nDemo_CodeStart:\nStart:\n");
    assert_contains(listing, ".align 4\n        .global Demo_CodeEnd\nDemo_CodeEnd:\n");
}

TEST(unused_results_and_fields_go) {
    const char *listing = listing_of(" lq a,0(vi00)\n mul b,a,a\n add c,a,a\n sq.x c,1(vi00)\n");
    assert_contains(listing, "lq.x ");
    assert_null(strstr(listing, "mul"));
}

TEST(aliases_last_across_a_cont_and_an_exit_starts_again) {
    mc_machine *machine = run_source(
        "main.vcl",
        " ilw.x runs,1(vi00)\n iaddiu runs,runs,1\n isw.x runs,1(vi00)\n iaddiu k,vi00,3\n"
        "Frame: isw.x k,0(vi00)\n iaddi k,k,-1\n ibne k,vi00,More\n--exit\n--endexit\n"
        "More:\n--cont\n b Frame\n");
    run_frames(machine, 4);
    assert_int_equal(data_word(machine, 0, 0), 2);
    assert_int_equal(data_word(machine, 1, 0), 2);
    mc_machine_free(machine);
}

static uint32_t cycles_for_turns(const char *marker, uint32_t turns) {
    mc_machine *machine =
        run_source("main.vcl", FORMAT(".include \"vcl_sml.i\"\n MatrixLoad m,0,vi00\n ilw.x "
                                      "from,9(vi00)\n iaddiu to,vi00,500\n iaddiu end,from,%u\n"
                                      "Loop: %s\n lqi v,(from++)\n MatrixMultiplyVertex v,m,v\n "
                                      "VertexPersCorr v,v\n ftoi4 v,v\n sqi v,(to++)\n"
                                      " ibne from,end,Loop\n",
                                      turns, marker));
    const uint32_t cycles = get_register(machine, "vu1.cycles");
    mc_machine_free(machine);
    return cycles;
}

TEST(a_marked_transform_loop_runs_within_a_cycle_of_the_divider) {
    assert_true(cycles_for_turns("--LoopCS 1,1", 101) - cycles_for_turns("--LoopCS 1,1", 1) <= 800);
    assert_true(cycles_for_turns("", 101) - cycles_for_turns("", 1) > 2000);
}

TEST(errors_say_where_and_how_to_mend) {
    static const char *const cases[][2] = {
        {"mull a,vf00,vf00",
         "1:1: error: `mull` is no instruction, macro or directive; did you mean `mul`?"},
        {"min a,vf00,vf00", "did you mean `mini`?"},
        {"isubiu k,vi00,37888", "1:15: error: the constant of `isubiu` must be from 0 to 32767, "
                                "but is 37888; do it in two steps"},
        {"iadd k,vi00,5", "for a constant, use iaddiu or isubiu"},
        {"iaddiu k,5", "expected an integer register"},
        {"lq a,(k++)", "lqi or sqi"},
        {"add a,b[x],vf00", "only the last operand"},
        {"mulx a,vf00,vf00[y]", "takes field x"},
        {"mul a,vf00,vf00.x", "as in [x]"},
        {"nop xgkick vi00", "pairs belong in a .vsm file"},
        {"fcand k,1", "always writes vi01"},
        {"move colour,vf00\nsq color,0(vi00)",
         "2:1: error: this reads `color`, which nothing has set yet; did you mean `colour`?"},
        {"move.xy a,vf00\nsq a,0(vi00)", "the zw of `a`"},
        {"iaddiu k,vi00,1\nsq k,0(vi00)", "mfir or mtir"},
        {"mul a,vf00,q\nsq a,0(vi00)", "put div, sqrt or rsqrt before it"},
        {"madd a,vf00,vf00\nsq a,0(vi00)", "this reads ACC"},
        {"clipw vf00,vf00\nfcget k\nisw k,0(vi00)", "put fcset 0 before it"},
        {"ilw.x k,0(vi00)\nibeq k,vi00,L\nmove a,vf00\nL: sq a,0(vi00)",
         "4:4: warning: this reads `a`, which some paths"},
        {"Loop: b Lop", "there is no label `Lop`; did you mean `Loop`?"},
        {"a: xgkick vi00\nA: xgkick vi00", "2:1: error: the label `A` is already on line 1"},
        {"--LoopSC 1,1", "did you mean `--LoopCS`?"},
        {"nop[e]", "stop with --cont or --exit"},
        {"kGifPacket .assign 0\niaddiu k,vi00,kGifpackets", "did you mean `kGifPacket`?"},
        {".macro Bad\nlq a,2000(vi00)\n.endm\nBad",
         "2:6: error: the offset of `lq` must be from -1024 to 1023"},
        {".include \"missing.i\"", "1:10: error:"},
        {".macro Open\nnop", "1:1: error:"},
        {"", "no instructions"},
        {"iaddiu k,vi00,1\nSpin:\niaddiu k,k,2\nibne k,vi00,Spin",
         "main.vcl:4:1: error: this loop does not end"},
        {"START:\nlq a,0(vi00)\nb START", "main.vcl:3:1: error: this loop does not end"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(diagnostics_of("main.vcl", cases[i][0]), cases[i][1]);
}

static const char *with_live_floats(uint32_t count) {
    Text source = {.arena = test_arena()};
    for (uint32_t i = 0; i < count; i++) text_format(&source, "lq a%u,%u(vi00)\n", i, i);
    text_add(&source, STR("--cont\n"));
    for (uint32_t i = 0; i < count; i++) text_format(&source, "sq a%u,%u(vi00)\n", i, i);
    return source.chars;
}

TEST(too_many_live_values_are_listed) {
    assert_string_equal(diagnostics_of("main.vcl", with_live_floats(31)), "");
    const char *said = diagnostics_of("main.vcl", with_live_floats(32));
    assert_contains(said, "main.vcl:32:1: error: 32 floats are live after this line");
    assert_contains(said, "a0, a1, a2");
}

TEST(input_past_a_limit_is_refused_by_name) {
    const char *const cases[][2] = {
        {".macro Again\nAgain\n.endm\nAgain", "200"},
        {".include \"main.vcl\"", "200"},
        {".arepeat 30000\n.arepeat 30000\nnop\n.aendr\n.aendr", "limit of 20000 lines"},
        {".macro Grow a\nGrow \\a\\a\n.endm\nGrow x", "limit"},
        {FORMAT("iaddiu k,vi00,%s1", repeated("(", 5000)), "200"},
        {repeated("sq vf00,0(vi00)\n", 2049), "VU1 holds 2048"},
        {repeated("sq vf00,0(vi00)\n", 5000), "4096"},
        {".macro Label\nl\\@:\n.endm\n.arepeat 1001\nLabel\n.aendr", "limit of 1000 labels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *said = diagnostics_of("main.vcl", cases[i][0]);
        assert_contains(said, "error");
        assert_contains(said, cases[i][1]);
    }
}

RUN_TESTS(T(old_and_new_syntax_give_the_same_code), T(macros_and_constants_follow_gasp),
          T(the_c_preprocessor_and_vclpp_work_beside_gasp), T(declared_registers_are_kept),
          T(a_name_labels_both_ends_of_the_exported_code), T(unused_results_and_fields_go),
          T(aliases_last_across_a_cont_and_an_exit_starts_again),
          T(a_marked_transform_loop_runs_within_a_cycle_of_the_divider),
          T(errors_say_where_and_how_to_mend), T(too_many_live_values_are_listed),
          T(input_past_a_limit_is_refused_by_name))
