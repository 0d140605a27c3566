// The dual-issue assembler, the disassembler, and declared data.
#include <stdlib.h>

#include "lang/vu/vu_program.h"
#include "vu_sketch.h"

static Str assemble(const char *source) {
    return export_of(BUILD_FILES("main.vsm", source), ".bin");
}

static uint64_t pair_at(Str code, uint32_t pair) {
    assert_true((pair + 1) * VU_PAIR_BYTES <= code.length);
    return load_le64((const uint8_t *)code.chars + (size_t)pair * VU_PAIR_BYTES);
}

TEST(every_line_of_the_encodings_assembles_to_its_bits) {
    const char *table = read_file(test_arena(), shared_path("vectors/vu1/encodings.tsv")).chars;
    Text source = {.arena = test_arena()};
    uint64_t expected[VU_PAIRS];
    uint32_t count = 0;
    for (const char *line = table, *tab; (tab = strchr(line, '\t')); count++) {
        char *end = nullptr;
        assert_true(count < VU_PAIRS);
        text_format(&source, "%.*s\n", (int)(tab - line), line);
        expected[count] = strtoull(tab + 1, &end, 16);
        line = end + 1;
    }
    const Str code = assemble(source.chars);
    assert_true(count > 1500);
    for (uint32_t i = 0; i < count; i++)
        if (pair_at(code, i) != expected[i]) fail_msg("line %u gives other bits", i + 1);
    const Str listing = vu_disassemble(test_arena(), nullptr, expected, count);
    assert_null(strstr(listing.chars, ".word"));
    assert_true(str_equal(assemble(listing.chars), code));
}

// Mostly instructions with random operands, and sometimes any bits at all.
static uint64_t random_pair(uint64_t *seed) {
    const uint64_t noise = (uint64_t)random_next(seed) << 32 | random_next(seed);
    uint64_t words = noise & (0xf9ffffc0ULL << 32 | 0x01ffffc0);
    if (!random_below(seed, 8)) return noise;
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        const VuOpcode *opcode = nullptr;
        while (!opcode || opcode->is_upper != is_upper)
            opcode = &vu_opcodes[random_below(seed, vu_opcode_count)];
        if ((opcode->code & 0x3c) == 0x3c) words &= ~(0x7c0ULL << 32 * is_upper);
        words |= (uint64_t)opcode->code << 32 * is_upper;
    }
    const VuPair pair = vu_decode(words);
    return pair.upper.opcode && pair.lower.opcode ? vu_encode(&pair) : words;
}

TEST(any_code_disassembles_to_source_that_gives_the_same_bits) {
    uint64_t seed = 3, code[VU_PAIRS];
    for (int round = 0; round < 6; round++) {
        for (uint32_t i = 0; i < VU_PAIRS; i++) code[i] = random_pair(&seed);
        const Str again = assemble(vu_disassemble(test_arena(), nullptr, code, VU_PAIRS).chars);
        assert_int_equal(again.length, sizeof code);
        assert_memory_equal(again.chars, code, sizeof code);
    }
}

TEST(labels_constants_and_padding_are_as_in_dvp_as) {
    const Str code = assemble(".vu\n.align 4\n.global start\nN = 010\n.equ M, N+1\n"
                              "start: NOP IADDIU VI01,VI00,M /* nine */\n"
                              "\tnop\tiaddiu vi02, vi00, end ; a pair's index\n"
                              " nop b start\n.align 4\nend: NOP[E] b 2\n");
    assert_int_equal((uint32_t)pair_at(code, 0), 0x10010009);
    assert_int_equal((uint32_t)pair_at(code, 1), 0x10020004);
    assert_int_equal((uint32_t)pair_at(code, 2), 0x400007fd);
    assert_int_equal(pair_at(code, 3), 0);
    assert_int_equal(pair_at(code, 4), 0x400002ff40000002);
    assert_int_equal(code.length, 48);
}

TEST(what_dvp_as_would_cut_or_refuse_is_an_error) {
    static const char *const cases[][2] = {
        {"nop iaddi vi01,vi01,16",
         "1:21: error: the constant of `iaddi` must be from -16 to 15, but is 16; use iaddiu"},
        {"nop iaddiu vi01,vi01,32768", "from 0 to 32767, but is 32768; do it in two steps"},
        {"nop iaddiu vi01,vi01,-1", "use isubiu"},
        {"nop lq vf01,1024(vi00)", "from -1024 to 1023"},
        {"add vf01,vf02,vf03", "add `nop`"},
        {"lq vf01,0(vi00) nop", "`lq` is a lower instruction"},
        {"nop add vf01,vf02,vf03", "`add` is an upper instruction"},
        {"add.xy vf01xyz,vf02,vf03 nop", "the fields of `vf01xyz`"},
        {"add vf32,vf02,vf03 nop", "the last is vf31"},
        {"add alias,vf02,vf03 nop", "expected a float register"},
        {"nop div q,vf01,vf02x", "takes one field"},
        {"nop ilw vi01,0(vi00)", "loads one field"},
        {"here: nop b Here", "`Here`"},
        {".init_vf_all", "must end in .vcl"},
        {"nop[z] nop", "I, E, M, D and T"},
        {"", "no instructions"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(diagnostics_of("main.vsm", cases[i][0]), cases[i][1]);
    assert_contains(diagnostics_of("main.vsm", repeated("nop nop\n", VU_PAIRS + 1)),
                    "main.vsm:2049:1: error: the code is longer than the 2048 pairs");
}

TEST(source_declares_packets_and_draws_them) {
    mc_machine *machine =
        run_source("main.vsm", ".data 5\nnumbers: .floats 1.5, -2\n .ints -1, 0x10\n"
                               "packet: .giftag ad\n .ad SCISSOR_1, SCAX1=99, SCAY1=223\n"
                               " .giftag sprite, rgbaq, xyz2\n"
                               " .rgba 1,2,3\n .xyz 10,20\n .rgba 40,50,60\n .xyz 200,30.5\n"
                               " nop iaddiu vi01,vi00,packet\n nop xgkick vi01\n"
                               " nop nop\n nop[e] nop\n nop nop\n");
    assert_int_equal(data_word(machine, 5, 1), float_to_bits(-2));
    assert_int_equal(data_word(machine, 6, 0), UINT32_MAX);
    assert_int_equal(data_word(machine, 7, 0), 1);
    assert_int_equal(data_word(machine, 9, 0), 0x8002);
    assert_int_equal(get_pixel(machine, 10, 20), 0x28323c);
    assert_int_equal(get_pixel(machine, 99, 30), 0x28323c);
    assert_int_equal(get_pixel(machine, 100, 30), 0);
    assert_int_equal(get_pixel(machine, 9, 20), 0);
    mc_machine_free(machine);
}

TEST(bad_data_is_an_error_at_its_line) {
    static const char *const cases[][2] = {
        {".rgba 256,0,0", "1:7: error: a colour must be from 0 to 255"},
        {".giftag triangel, xyz2", "did you mean `triangle`?"},
        {".giftag triangle", "lists the registers"},
        {".giftag line, rgbaq, xyz2\n.rgba 1,2,3", "1:9: error: this tag has 2 registers"},
        {".ad TEST_1, ZTEST=1", "has no field `ZTEST`; it has ATE"},
        {".xyz 5000, 0", "x must be from -1728 up to 2368"},
        {".quadwords 1023\n.ints 1", "2:1: error: no room is left"},
        {".ints 1\n.data 0\n.ints 2", "quadword 0 is already declared, on line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(diagnostics_of("main.vcl", FORMAT("%s\nxgkick vi00", cases[i][0])),
                        cases[i][1]);
}

RUN_TESTS(T(every_line_of_the_encodings_assembles_to_its_bits),
          T(any_code_disassembles_to_source_that_gives_the_same_bits),
          T(labels_constants_and_padding_are_as_in_dvp_as),
          T(what_dvp_as_would_cut_or_refuse_is_an_error), T(source_declares_packets_and_draws_them),
          T(bad_data_is_an_error_at_its_line))
