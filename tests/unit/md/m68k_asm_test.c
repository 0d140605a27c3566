// The 68000 assembler's two dialects, its errors and limits, and the disassembler.
#include <stdlib.h>

#include "lang/m68k/m68k_asm.h"
#include "md_rig.h"

#define AS " cpu 68000\n"
#define ASM68K " opt ws+\n"

typedef struct {
    const char *source, *expected;
} Case;

// A marker after the code shows that no more bytes were put out.
static void check_bytes(const Case *cases, size_t count) {
    for (const Case *each = cases; each < cases + count; each++) {
        mc_program *program = build_rom(FORMAT("%s\n dc.b $EE\n", each->source));
        if (*program_diagnostics(program))
            fail_msg("%s\n%s", each->source, program_diagnostics(program));
        const char *got =
            hex_of(rom_of(program).bytes + CODE_START, (uint32_t)strlen(each->expected) / 2 + 1);
        if (strcmp(got, FORMAT("%see", each->expected)) != 0)
            fail_msg("%s\ngives %s, not %see", each->source, got, each->expected);
        mc_program_free(program);
    }
}

static void check_errors(const Case *cases, size_t count) {
    for (const Case *each = cases; each < cases + count; each++) {
        mc_program *program = build_rom(each->source);
        assert_contains(program_diagnostics(program), each->expected);
        mc_program_free(program);
    }
}

TEST(reads_what_the_dialects_share) {
    static const Case cases[] = {
        {" dc.b $FF,%101,010,0x1f,'A'", "ff050a1f41"},
        {" MOVE.L #'SEGA',D0\n move.l #\"SEGA\",d0", "203c53454741203c53454741"},
        {" move (4,a0),4(a0,d1)\n lea (2+2)*2(a0),sp", "31a8000410044fe80008"},
        {" move.w (4,a0,d1.l),( a1 )+", "32f01804"},
        {"x equ $FFFF8000\n clr.b (x).w\n clr.b x.w\n clr.b (x).l", "42388000423880004239ffff8000"},
        {"t: move.w t(pc,d0.w),d1\n lea t(pc),a0", "323b00fe41fafffa"},
        {" movem.l d0-a6,-(sp)\n movem.w (sp)+,d0-d3/a1\n movem.l d2,(a0)",
         "48e7fffe4c9f020f48d00004"},
        {"l bra.b l\n dbra d0,l\n bhs.s l\n slo d0", "60fe51c8fffc64f855c0"},
        {" move.w d0,a0\n add.l d0,a0\n cmp.w #1,(a0)\n eor.w #1,d0", "3040d1c00c5000010a400001"},
        {" move.b #-1,d0\n moveq #$FFFFFF80,d0\n btst.l #1,d0\n moveq.l #1,d1",
         "103c00ff7080080000017201"},
        {" dc.w b\nb equ c+1\nc equ 4", "0005"},
        {" dc.b 1+2<<3,6&3*2", "1104"},
        {" dc.b 1\nl:\n dc.w l", "01000202"},
        {" if 0\n dc.b 1\n elseif 1\n dc.b 2\n else\n dc.b 3\n endif", "02"},
        {"twice: macro a,b\n dc.b a*2,b\n endm\n twice 1+2,7", "0507"},
        {"x = 1\nx = x+1\n dc.b x", "02"},
        {" dc.w x\nx = y\ny:", "0202"},
        {"Loop: dc.w loop", "0200"},
        {"Loop: dc.w loop\nloop: dc.w Loop", "02020200"},
        {"a: nop\n@l bra.s @l\nb: nop\n.l bra.s .l\n dc.w a.l", "4e7160fe4e7160fe0202"},
        {"wait macro\n.l bra.s .l\n endm\n wait\n wait", "60fe60fe"},
        {ASM68K "m macro\n@l bra.s @l\n endm\n m\n m\n dc.w @l", "60fe60fe0200"},
        {ASM68K "m macro a\n if (\"a\"<>\"\")\n dc.b a\n endc\n endm\n m\n m 3", "03"},
        {AS "m macro a\nl: dc.b 1\\a\\0\n endm\n m 2\n m 3", "7882"},
        {"* a comment\n dc.b 1,\\\n 2", "0102"},
    };
    check_bytes(cases, COUNT_OF(cases));
}

TEST(reads_text_pasted_from_a_page) {
    static const Case cases[] = {
        {"    Label:\n        bra.s    Label\n    size = 4\n    more equ 5\n  dc.b size,more",
         "60fe0405"},
        {"\u00a0\u00a0move.w\u00a0\u00a0d0,d1\r\n\u00a0rts", "32004e75"},
        {"    -    nop\n    bne.s +\n    dbf d0,-\n    +\n    rts", "4e71660451c8fffa4e75"},
        {"    loop  nop\n    table dc.w loop", "4e710200"},
        {"move.w d0,d1\nlea 4(a0),a1", "320043e80004"},
        {"label: nop\n bra.s label", "4e7160fc"},
    };
    check_bytes(cases, COUNT_OF(cases));
}

TEST(reads_asm68k) {
    static const Case cases[] = {
        {ASM68K " dc.b 1|2&4,1!2,6^3,7%4,1=1,0FFh", "00030503ffff"},
        {ASM68K " dc.b 'it''s',\"\\\"\n even\n dc.w \"AB\"", "697427735c004142"},
        {ASM68K " tst.w 0(a0)\n tst.w $10\n add.w #1,d0\n bra *",
         "4a6800004a7900000010064000016000fffe"},
        {ASM68K " cmp.w (a0)+,(a1)+\n swap.w d0", "b3484840"},
        {" opt os+,ow+,oz+,oaq+,omq+\n bra *\n tst.w $10\n tst.w 0(a0)\n add.w #1,d0\n move.l "
         "#1,d0",
         "60fe4a7800104a5052407001"},
        {" opt op+\nl: lea l,a0", "41fafffe"},
        {" opt ae-\n dc.b 1\n dc.w 2", "010002"},
        {" rsset 1\na rs.b 2\nb rs.w 2\nc rs.l 1\n dc.b a,b,c,__rs", "0104080c"},
        {" dcb.w 2,7\n dc.b 1\n cnop 2,8", "00070007010000000000"},
        {" obj $FF0000\nl: dc.l l\n objend\n dc.w *", "00ff00000204"},
        {"n = 0\n while n<3\n dc.b n\nN = n+1\n endw", "000102"},
        {"m macro\n dc.\\0 \\1,narg,\\_\n endm\n m.w 5,6", "0005000200050006"},
        {"m macro\n rept narg\n dc.b \\1\n shift\n endr\n endm\n m 1,2,3", "010203"},
        {"m macro x\n@a\\@ bra.s @a\\@\n dc.b \"x\\x\\!\",0\n endm\n m 7\n m 8",
         "60fe7837210060fe78382100"},
        {"m macro\n local l\nl dc.w l\n endm\n m\n m\n rsreset", "02000202"},
        {"m macro *\n\\* equ 9\n endm\nnine m\n dc.b nine", "09"},
        {"v = 26\nm macro\n dc.b \"\\#v \\$v\"\n endm\n m\n rsreset", "3236203141"},
        {"m macro a, ; first\n b\n dc.b \\a\n mexit\n dc.b b\n endm\n m 1,2", "01"},
        {"one macros\n dc.b 1\n one\n one", "0101"},
        {"t equs \"3,4\"\nr equr d3\nall reg d0-d1\n dc.b \\t\n clr.w r\n movem.w all,(a0)",
         "0304424348900003"},
        {"m macro\n if strcmp(\"\\1\",\"a\")\n dc.b def(m1),def(x)\n endc\n endm\nx: m a\n m b",
         "00ff"},
    };
    check_bytes(cases, COUNT_OF(cases));
}

TEST(reads_as) {
    static const Case cases[] = {
        {AS " dc.b \"\\x41\\66\\011\\0\",int(abs(-2.5)*2),abs(-3)", "414209000503"},
        {AS " dc.b 1|2&4,3!1,2^3,7#4,1=1,@17,~~0,(1=1)&&(2=3)", "01020803010f0100"},
        {AS " dc.b \"a\\n\\{26}\"\n dc.w \"AB\",'AB'", "610a3141004100424142"},
        {AS " tst.w 0(a0)\n tst.w $10\n tst.w $FF8000\n add.w #1,d0\n bra *",
         "4a504a7800104a788000d07c000160fe"},
        {AS " bra.s +\n+ bra +\n ds.b 128\n+ !org $206", "4e7160000082"},
        {"- nop\n/ bra.s --\n bra.s ++\n bra.s -\n+ lea +(pc),a0\n+ dc.w (-)-2",
         "4e7160fc600660fa41fa00020200"},
        {AS " padding off\n dc.b [3]7\n dc.w 1\n align 4", "0707070001000000"},
        {AS " phase $FFFF0000\na: ds.w 2\nb: ds.b 1\n dephase\n !org $200\n dc.l b", "ffff0004"},
        {"s struct\nx ds.w 1\ny ds.l 1\ns endstruct\n dc.b s_y,s_len", "0206"},
        {"s struct dots\nx ds.b 1\ny ds.b 1\n endstruct\nv: s\n dc.w v.y,s.len", "000002010002"},
        {" irp v,1,2\n dc.b v\n endm\n irpc c,\"ab\"\n dc.b \"c\"\n endm", "01026162"},
        {AS " rept 2\nl: dc.w l\n endm", "02000202"},
        {" switch \"b\"\n case \"a\"\n dc.b 1\n case \"c\",\"b\"\n dc.b 2\n elsecase\n dc.b 3\n "
         "endcase",
         "02"},
        {"f function a,b,a*b+1\n dc.b f(1+1,3),strlen(substr(\"hello\",1,3))", "0703"},
        {" enumconf 2\n enum a,b=5,c\n nextenum d\n dc.b a,b,c,d", "00050709"},
        {" charset 'A','Z',1\n dc.b \"AB\",\"A\"=\"\\1\"\n charset\n dc.b \"A\"", "01020041"},
        {"m macro a,b=7\n dc.ATTRIBUTE a,b,ARGCOUNT\n endm\n m.b 1\n m.b b=2,a=3", "010701030202"},
        {AS "m macro n\nx_n label *\nl: dc.b \"n\"\n endm\n m 1\n m 2\n dc.w x_2", "31320201"},
        {"m macro {INTLABEL}\n__LABEL___End label *\n dc.b 1\n endm\nfoo m\n dc.b foo_End&255",
         "0100"},
        {AS "j macro to\n bne.s +\n bra.s to\n+\n endm\n- j *\n bra.s -", "660260fe60fa"},
        {AS "move macro\n !move.ATTRIBUTE ALLARGS\n nop\n endm\n move.l d0,d1", "22004e71"},
        {AS "i := 3\nn_{\"\\{i}\"} = 9\n set k,n_3\n dc.b k\n ifndef later\n dc.b 1\n endif\nlater",
         "0901"},
        {AS "a:\n.l nop\nx = 1\n.l bra.s .l", "4e7160fe"},
    };
    check_bytes(cases, COUNT_OF(cases));
}

TEST(errors_teach) {
    static const Case cases[] = {
        {" nop\n blo.s far\n ds.b 130\nfar:",
         "code.asm:2:8: error: this is out of range by 4 bytes: the target is 130 bytes ahead, and "
         "a short branch reaches 126; write blo.w"},
        {"back: ds.b $8000\n bsr.w back", "out of range by 2 bytes: the target is 32770 bytes "
                                          "back, and this form reaches 32768; write jsr"},
        {" move.w t(pc,d0.w),d0\n ds.b 128\nt:", "move the table nearer"},
        {" bra.s l\nl:", "very next instruction"},
        {" move.b #[ID],(a1)", "code.asm:1:10: error: `[ID]` is a placeholder"},
        {" moveq #$80,d0", "from -128 to 127, but is 128; write move.l"},
        {" addq.w #9,d0", "write addi"},
        {" move.b #256,d0", "256 ($100) does not fit in a byte"},
        {" move.b d0,a0", "an address register has no bytes"},
        {" lea d0,a0", "`lea` cannot take Dn here, only (An), d(An),"},
        {" moveq 1,d0", "put # before a number"},
        {" move.w (d0),d1", "only an address register can point at memory"},
        {" clr.w ($12345).w", "write .l"},
        {" mulu.l d0,d1", "`mulu` cannot be .l here, only .w"},
        {" rts d0", "`rts` takes no operands"},
        {" mvoe.w d0,d1", "did you mean `move`?"},
        {"   Somewhere\n", "put a colon after it"},
        {"rts\n", "warning: `rts` is in column 1"},
        {"Start: jmp Strat", "`Strat` is not defined; did you mean `Start`?"},
        {"a:\n.l nop\nb: bra.s .l", "`.l` is not defined between `b` and the next label"},
        {"a: nop\na: nop", "`a` is already defined, at code.asm:1"},
        {" bra.s ++\n+", "there are not 2 nameless labels `+` after this line"},
        {" padding off\n dc.b 1\n nop", "put `even` before it"},
        {" move.w d0,d1 copies it", "a comment starts with ;"},
        {"d0: nop", "`d0` is a register"},
        {" incbin \"code.as\"", "did you mean `code.asm`?"},
        {" inform 2,\"%d is %h\",26,26", "error: 26 is 1A"},
        {" org $FF0000\n dc.w 0", "use ds or rs there"},
    };
    check_errors(cases, COUNT_OF(cases));
}

TEST(names_its_limits) {
    static const Case cases[] = {
        {"m macro\n m\n endm\n m", "the limit of 200"},
        {" include \"code.asm\"", "the limit of 200"},
        {"f function x,f(x)+f(x)\n dc.b f(1)", "the limit of"},
        {AS " rept 999999\n nop\n endm", "the limit of 250000 lines"},
        {AS "s set \"a\"\n rept 15\ns set \"\\{s}\\{s}\"\n endm\n dc.l strstr(s,s)",
         "fewer for long texts"},
        {" dcb.l $200000,0", "the limit of 4 MiB"},
        {AS "a struct\n ds.l $7fffffff\n endstruct", "the limit of 2 GiB"},
        {AS "a struct\n rept 9999\n dc.b [4000000]\"ab\"\n endm\n endstruct", "only reserves room"},
        {AS "s := \"ab\"\n rept 7\ns := \"\\{s}\\{s}\"\n endm\nx{s}: nop",
         "the limit of 255 bytes"},
        {"m macro a\n m a+a\n endm\n m 1", "the limit of 65536 bytes"},
        {AS "s := \"ab\"\n rept 20\ns := \"\\{s}\\{s}\"\n endm", "the limit of 65536 bytes"},
    };
    check_errors(cases, COUNT_OF(cases));
}

TEST(assembles_every_line_of_the_encodings) {
    char *table =
        (char *)read_file(test_arena(), shared_path("vectors/m68000/encodings.tsv")).chars;
    Text source = {.arena = test_arena()}, expected = source;
    for (char *line = strtok(table, "\n"); line; line = strtok(nullptr, "\n")) {
        const char *tab = strchr(line, '\t');
        text_format(&source, " %.*s\n", (int)(tab - line), line);
        text_add(&expected, str_from(tab + 1));
    }
    const Case cases[] = {{source.chars, expected.chars},
                          {FORMAT(AS "%s", source.chars), expected.chars},
                          {FORMAT(ASM68K "%s", source.chars), expected.chars}};
    assert_true(expected.length > 10000);
    check_bytes(cases, COUNT_OF(cases));
}

// The bytes may differ in bits that the CPU ignores, so the text is compared.
TEST(reassembles_what_it_disassembles) {
    Text source = {.arena = test_arena()};
    uint64_t seed = 1;
    uint32_t size = 0, length;
    for (uint32_t word = 0; word < 0x10000; word += 1 + random_below(&seed, 6)) {
        uint8_t bytes[M68K_LONGEST];
        for (int i = 2; i < M68K_LONGEST; i += 2)
            store_be16(bytes + i, (random_next(&seed) & ~1U) | 4);
        store_be16(bytes, word >> 12 == 6 ? word & ~1U : word);
        const Str text = m68k_disassemble(test_arena(), bytes, CODE_START + size, &length);
        // ASM68K turns add #n,Dn and its like into addi.
        if (word >= 0x8000 && (word & 0x13f) == 0x3c) continue;
        text_format(&source, " %s\n", text.chars);
        size += length;
    }
    mc_program *program = build_rom(source.chars);
    const uint8_t *rom = rom_of(program).bytes;
    Text again = {.arena = test_arena()};
    for (uint32_t at = CODE_START; at < CODE_START + size; at += length) {
        uint8_t bytes[M68K_LONGEST] = {};
        memcpy(bytes, rom + at, MIN(M68K_LONGEST, CODE_START + size - at));
        text_format(&again, " %s\n", m68k_disassemble(test_arena(), bytes, at, &length).chars);
    }
    assert_true(size > 30000 && str_equal(text_str(&source), text_str(&again)));
    mc_program_free(program);
}

TEST(finds_the_root_and_binary_files) {
    mc_program *program = BUILD_FILES("a.asm", " incbin \"data\\b.bin\",1,2", "z.asm",
                                      " dc.l 0,8\n INCLUDE a.asm", "data/b.bin", "wxyz");
    assert_memory_equal(rom_of(program).bytes + 8, "xy\0", 3);
    mc_program_free(program);
    program = BUILD_FILES("a.asm", " nop", "b.asm", " dc.l 0,8\n nop ; include \"a.asm\"");
    assert_string_equal(program_diagnostics(program), "");
    mc_program_free(program);
    program = BUILD_FILES("a.asm", " nop ; see include \"b.asm\"", "b.asm",
                          " dc.l 0,8\n include \"a.asm\"");
    assert_string_equal(program_diagnostics(program), "");
    mc_program_free(program);
    program = BUILD_FILES("a.asm", " nop", "b.asm", " nop ; we include a.asm elsewhere");
    assert_contains(program_diagnostics(program), "name one main.asm");
    mc_program_free(program);
    program = BUILD_FILES("main.asm", " nop");
    assert_contains(program_diagnostics(program), "the CPU has nowhere to start");
    mc_program_free(program);
}

TEST(exports_a_header_and_a_checksum) {
    mc_program *program = build_rom(" dc.w $FFFF,3");
    const mc_bytes rom = rom_of(program);
    assert_memory_equal(rom.bytes + 0x100, "SEGA MEGA DRIVE ", 16);
    assert_int_equal(load_be16(rom.bytes + 0x18e), 2);
    assert_int_equal(load_be32(rom.bytes + 0x1a4), rom.size - 1);
    mc_program_free(program);
    program = BUILD_FILES("main.asm", " dc.l 0,8\n dcb.b $200,7");
    assert_int_equal(load_be16(rom_of(program).bytes + 0x18e), 0x707);
    mc_program_free(program);
}

TEST(has_help_for_each_mnemonic) {
    char *help = mc_help("m68k");
    assert_contains(
        help, "\nblo\tblo.s/w label\tBranches if C is set: lower (unsigned). Changes no flags.\n");
    assert_contains(help, "\nadd\tadd.b/w/l operand,Dn | add.b/w/l Dn,operand\t");
    assert_contains(help, "\nDisplaySprite3\t");
    free(help);
}

RUN_TESTS(T(reads_what_the_dialects_share), T(reads_text_pasted_from_a_page), T(reads_asm68k),
          T(reads_as), T(errors_teach), T(names_its_limits),
          T(assembles_every_line_of_the_encodings), T(reassembles_what_it_disassembles),
          T(finds_the_root_and_binary_files), T(exports_a_header_and_a_checksum),
          T(has_help_for_each_mnemonic))
