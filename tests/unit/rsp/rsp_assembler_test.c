// The RSP's assembler in both dialects, and its disassembler.
#include <stdlib.h>

#include "lang/rsp/rsp_program.h"
#include "rsp_sketch.h"

typedef struct {
    const char *source, *expected;
} Case;

static void check_words(const char *start, const Case *cases, size_t count, const char *ending) {
    for (size_t i = 0; i < count; i++)
        assert_string_equal(rsp_export(FORMAT("%s%s", start, cases[i].source), ending),
                            FORMAT("%s ", cases[i].expected));
}

TEST(armips_dialect_gives_its_words) {
    static const Case cases[] = {
        {"vadd v1,v2,v3[2h]\nvmov v1[2],v3[4]\nvrcp v1[1],v2[2]", "4ac31050 4b835073 4b424870"},
        {"vsar v1,v1,v1[0] :: mtc2 r1,v2[4] :: lqv v1[0],32(r1)", "4b01085d 48811200 c8212002"},
        {"VADD $V1, $v03[1q] ; two operands", "4a630850"},
        {"mtc2 v0, v0[2]\ncfc2 $at, $vcc\nmtc0 t0, dpc_end", "48820100 48410800 40884800"},
        {"li t0, 5 :: li t0, -5 :: li t0, 0x50000 :: li t0, 0x18000",
         "34080005 2408fffb 3c080005 3c080002 25088000"},
        {"move t0, t1 :: lw t0, (4 + 4)(t1) :: lw t0, (t1) :: lw t0, 10h",
         "01204021 8d280008 8d280000 8c080010"},
        {"a: @@x: b @@x\nb: j @@x\n@@x: nop", "1000ffff 08000402 00000000"},
        {".macro li, r, n\n@@again: addi r, zero, n\nbnez r, @@again\n.endmacro\nli t0, 1\nnop\nli "
         "t1, 2",
         "20080001 1500fffe 00000000 20090002 1520fffe"},
        {"n equ 1 + 1\nwide equ $v7\n.if n == 2\nlsv wide[n * 3], 2(zero)\n.else\nwrong\n.endif",
         "c8070a01"},
        {"#define TWICE(x) ((x) * 2) // C\nori t0, zero, TWICE(3) > 5 ? max(1, 7) : 0 ; it's 7",
         "34080007"},
        {"nop\n.headersize 0x1800 - orga()\nover: j over\n.dw orga(over)",
         "00000000 08000600 00000004"},
        {".skip 4\n.org 0x100c\nbreak\n.orga 4\n.dw lo(0x18000), hi(0x18000)",
         "00000000 ffff8000 00000002 0000000d"},
    };
    check_words("", cases, COUNT_OF(cases), ".imem.bin");
}

TEST(gnu_dialect_gives_its_words) {
    static const Case cases[] = {
        {"vadd $v01, $v02, $v03.h2; vadd $v01, $v02, $v03, e(2h); vadd $v01, $v02, $v03, 6",
         "4ac31050 4ac31050 4ac31050"},
        {"lqv $v01, 32,at; lqv $v01,0, 32,at # a comment\nlqv $v01 32,at",
         "c8212002 c8212002 c8212002"},
        {"mtc2 at, $v02.e2; mtc2 at, $v02.b4; luv $v01.e2, 0,zero", "48811200 48811200 c8013900"},
        {"vrcp $v01.e1, $v02.e2; vsar $v01, COP2_ACC_MD; vrndp16 $v01, $v02",
         "4b424870 4b20005d 4a020842"},
        {"li t0, 5; li t0, 0x8000; li t0, 0x18000; move t0, ra2",
         "24080005 34088000 3c080001 35088000 03a04025"},
        {"add t0, 4; sub t0, t1, 4; and t0, 0x10000; sll t0, t1",
         "21080004 2128fffc 3c010001 01014024 01284004"},
        {"1: blt t0, 8, 1b; nop; bge t0, t1, 1f; bgt t0, 0, 1b; 1: nop; beq t0, 3, 1b",
         "29010008 1420fffe 00000000 0109082a 10200001 1d00fffa 00000000 24010003 1101fffd"},
        {".data; .byte 1; x: .half 2; .text; lw t0, %lo(x)(t1); li t0, x; la t0, x; sw t0, x",
         "8d280002 24080002 3c08a400 25080002 3c01a400 ac280002"},
        {"ori t0, zero, 1 + 2 << 3; ori t0, zero, 010", "34080011 34080008"},
        {".macro m a, b=2, c:vararg\n.ifnb \\c\n.word \\c\n.endif\n.half \\a, \\b\n.endm\nm 1\nm 3 "
         "4 5 6",
         "00010002 00000005 00000006 00030004"},
        {".irp r, t0, t1\njr \\r\n.endr\n.rept 2\nnop\n.endr",
         "01000008 01200008 00000000 00000000"},
        {".section .text.unused; break; .section .text.used; f: jr ra; .text 1; nop; .text; jal f",
         "0d000402 00000000 03e00008"},
        {"setup_vsll $v30, 0; setup_vsll8 $v31, 0; vsll $v01, $v02, 2; vsra $v01, $v02, 1",
         "4bbe1046 4b1f1045"},
    };
    check_words("#include <rsp.inc>\n", cases, COUNT_OF(cases), ".imem.bin");
}

TEST(data_is_laid_out_as_each_dialect_does) {
    static const Case cases[] = {
        {".text\nbreak\n.data\n.byte 1 && 1, !0, 1 == 1, 0 || 2\n.ascii \"\\x41\\101\\n\\0\"",
         "0101ff01 41410a00"},
        {".text\nbreak\n.data\n.irp x, 1 2, 3, 4\n.byte \\x\n.endr", "01020304"},
        {".create \"d\", 0\n.db 1\n.dh 2\n.align 4\n.ascii \"ab\", 3\n.fill 1, 9\n.dd 5\n.skip "
         "8\n.close\n.create \"c\", 0x1000\nbreak",
         "01000200 61620309 00000000 00000005"},
        {".text\nbreak\n.bss\nb: .ds.l 2\n.data\n.byte 1\nw: .word w, b\n.align 4\n.dcb.w 2, 7",
         "01000000 a4000004 a4000018 00000000 00070007"},
    };
    check_words("", cases, COUNT_OF(cases), ".data.bin");
    assert_string_equal(rsp_export(".create \"c\", 0x04001080\nbreak\n", ".text.bin"), "0000000d ");
}

TEST(files_as_people_save_them_give_the_same_words) {
    static const Case cases[] = {
        {"li t0, 5\r\nbreak\r\n", "34080005 0000000d"},
        {"li t0, 5\rbreak", "34080005 0000000d"},
        {"\u00a0\u00a0li\u00a0t0,\t5 // caf\u00e9\nbreak", "34080005 0000000d"},
        {"\u00a0.text\r\nli t0, 5 # it's five\r\nbreak\r\n", "24080005 0000000d"},
    };
    check_words("", cases, COUNT_OF(cases), ".imem.bin");
}

static uint32_t random_instruction(uint64_t *seed) {
    RspInstruction in = rsp_decode(random_next(seed));
    in.opcode = &rsp_opcodes[RSP_FIRST_NAMED + random_below(seed, RSP_MNEMONICS - RSP_FIRST_NAMED)];
    in.immediate = (int32_t)random_next(seed) >> random_below(seed, 32);
    in.rd = in.opcode->operands[0] == ARG_LANE_OUT ? 8 + in.rd % 8 : in.rd;
    return rsp_encode(&in);
}

TEST(what_is_disassembled_assembles_to_the_same_bits) {
    uint64_t seed = 5;
    uint32_t spelled = 0;
    for (int round = 0; round < 12; round++) {
        Text source = {.arena = test_arena()}, words = {.arena = test_arena()};
        for (uint32_t pc = 0; pc < RSP_MEMORY_BYTES; pc += 4) {
            const uint32_t word = round % 3 ? random_instruction(&seed) : random_next(&seed),
                           start = source.length;
            rsp_disassemble(&source, word, pc);
            spelled += round % 3 && source.chars[start] != '.';
            text_add_char(&source, '\n');
            text_format(&words, "%08x ", word);
        }
        assert_string_equal(rsp_export(source.chars, ".imem.bin"), words.chars);
    }
    assert_true(spelled > 8 * 1024 * 95 / 100);
}

TEST(mistakes_are_explained_at_their_line) {
    static const Case cases[] = {
        {"nop\nvmudz v1, v2, v3",
         "2:1: error: `vmudz` is no instruction, directive or macro; did you mean"},
        {"mult t0, t1", "1:1: error: the RSP has no `mult`: the scalar unit cannot multiply"},
        {"mainloop\nnop", "a label ends with a colon"},
        {".text\nnop ; wait here", "comments start with # or //"},
        {"addu t0", "write it as `addu rd, rs, rt`"},
        {"addu t0, t1, $v2", "1:14: error"},
        {"vadd $v1, t0, $v2", "1:11: error: expected a vector register"},
        {"vadd $v1, $v2[1], $v3", "only the last register may pick lanes"},
        {"vadd $v1, $v2, $v3[8]", "arithmetic picks a lane, 0 to 7"},
        {"vadd $v1, $v2, $v3[2q]", "quarters are 0q and 1q"},
        {"vrcp $v1, $v2[0]", "this writes one lane"},
        {"lqv $v1, 8(t0)", "must be a multiple of 16, but is 8"},
        {"lsv $v1, 128(t0)", "must be from -128 to 126, but is 128"},
        {"lw t0, t1", "goes in brackets, as in 0(t1)"},
        {"lw t0, 0x100000", "RDRAM is reached by DMA"},
        {"addiu t0, t0, 70000", "does not fit in this instruction's 16 bits"},
        {"addiu t0, zero, 40000\nbreak",
         "warning: this constant is sign-extended, so 40000 means -25536"},
        {"mtc0 t0, dpc_ned", "did you mean `DPC_END`"},
        {"loop: j lop", "`lop` is not defined; did you mean `loop`"},
        {"j end\nli t0, 0x12345\nend: break", "2:1: warning: this takes 2 instructions"},
        {"ONE equ 1\none equ $v1",
         "2:1: error: `ONE` is already defined, at main.rsp:1; armips takes capitals"},
        {".create \"d\", 0\nnop", "2:1: error: this instruction is in DMEM"},
        {"li t0, N\nN equ 4", "1:8: error: `N` gets its meaning only at line 2"},
        {".db 1\nnop", "put .align 4 before it"},
        {".dh 70000", "70000 does not fit in a halfword"},
        {".dw 1.5", "the RSP has no floats"},
        {".text\n.set noat\nblt t0, t1, .", "3:1: error: this needs the register at"},
        {".macro m, a\n.endmacro\nm 1, 2", "3:1: error: the macro `m` takes 1 argument, but has 2"},
        {".include \"microcade.inc\"\nnop\ndma_read t0, 5, 8",
         "main.rsp:3:1: error: expected a scalar register"},
        {".area 4\nnop\nnop\n.endarea", "1:7: error: this area is too small by 4 bytes"},
        {".create \"d\", 0\n.dw 1\n", "this microcode has no instructions"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(rsp_diagnostics(cases[i].source), cases[i].expected);
}

TEST(limits_are_refused_by_name) {
    static const Case cases[] = {
        {".fill 4092\nnop\nnop\nnop\nnop",
         "3:1: error: from here on the code is past the end of IMEM's 4 KiB, by 12 bytes"},
        {".create \"d\", 0x800\n.skip 0x801",
         "2:7: error: from here on the data is past the end of DMEM's 4 KiB, by 1 byte\n"},
        {".data\n.space 4000\n.bss\n.space 100\n.text\nbreak",
         "4:8: error: from here on the data is past the end of DMEM's 4 KiB, by 4 bytes"},
        {"nop\n.headersize 0x1ffc - orga()\nnop\nnop",
         "4:1: error: from here on the code is past the end of IMEM's 4 KiB, by 4 bytes"},
        {".fill 2000000000", "by 1999995904 bytes"},
        {".rept 20\n.headersize 0x1000 - orga()\n.fill 4096\n.endr", "past the limit of 64 KiB"},
        {".rept 300\n.headersize 0x1000\n.endr", "past the limit of 256 overlays"},
        {".rept 255\n.headersize 0x1000\n.endr\n.create \"c\", 0x1000\n.headersize 0x1000",
         "past the limit of 256 overlays"},
        {".rept 100000\n.orga 0\n.fill 4096\n.endr", "does a loop or a macro never end?"},
        {".rept 70\n.create \"c\", 0x1000\n.endr", "past the limit of 64 files or sections"},
        {".macro m\nm\n.endmacro\nm", "the limit of 200"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(rsp_diagnostics(cases[i].source), cases[i].expected);
    assert_string_equal(
        rsp_diagnostics("break\n.fill 4092\n.headersize 0x1000 - orga()\n.fill 4096"), "");
}

TEST(help_has_instructions_directives_and_registers) {
    char *help = mc_help("rsp");
    assert_contains(help, "\nvmudh\tvmudh vd, vs, vt[e]\tSigned integer times signed integer.");
    assert_contains(help, "\nlw\tlw rt, offset(base)\tLoads a word from DMEM, at any alignment. "
                          "Latency: 3 cycles.\n");
    assert_contains(help, "\nli\tli rt, constant\t");
    assert_contains(help, "\n.create\t");
    assert_contains(help, "\nCOP0_DP_END\t");
    free(help);
}

TEST(a_list_for_irp_may_be_longer_than_the_limit_of_nesting) {
    Text source = {.arena = test_arena()};
    text_add(&source, STR(".text\nbreak\n.data\n.irp n"));
    for (int i = 1; i <= 300; i++) text_format(&source, ", %d", i);
    text_add(&source, STR("\n.half \\n\n.endr"));
    assert_contains(rsp_export(source.chars, ".data.bin"), "0129012a 012b012c ");
}

RUN_TESTS(T(armips_dialect_gives_its_words), T(gnu_dialect_gives_its_words),
          T(data_is_laid_out_as_each_dialect_does),
          T(files_as_people_save_them_give_the_same_words),
          T(what_is_disassembled_assembles_to_the_same_bits),
          T(mistakes_are_explained_at_their_line), T(limits_are_refused_by_name),
          T(a_list_for_irp_may_be_longer_than_the_limit_of_nesting),
          T(help_has_instructions_directives_and_registers))
