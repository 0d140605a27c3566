// The RSP's hardware notes and run-time errors: each fires at its line, and a near miss is silent.
#include "rsp_sketch.h"

#define RDRAM "li t1, 0x200000 :: "

// The mistake, or what is right in its place, comes in line 3.
static const struct {
    const char *data, *before, *wrong, *right, *message;
} cases[] = {
    {"", "j next", "j next :: next: nop",
     "nop :: j next :: nop :: next:", "in the delay slot of another"},
    {"", "nop", ".dw 0x00000018", "break :: .dw 0x00000018", "00000018 is no instruction"},
    {"", RDRAM "dma_read zero, t1, 16", "lw t0, 12(zero)",
     "lw t0, 16(zero) :: dma_wait :: lw t0, 12(zero)", "a DMA may still be moving DMEM 0x00C"},
    {"", RDRAM "dma_write zero, t1, 16", "sdv v0, 8(zero)", "ldv v0, 8(zero)",
     "a DMA may still be moving DMEM 0x008"},
    {"rdp_sync_pipe",
     "li t0, 2 :: mtc0 t0, dpc_status :: mtc0 zero, dpc_start :: li t0, 8 :: mtc0 t0, dpc_end",
     "sw zero, 4(zero)", "mfc0 t0, dpc_current :: sw zero, 4(zero)",
     "the RDP may not have read the commands"},
    {"", RDRAM "li t2, -4 :: li t3, 0xa4000000", "sw zero, 8(t1)", "sw zero, 0(t2) :: lw t0, 8(t3)",
     "address 0x200008 means 0x008"},
    {"", "li t0, 8", "lqv v1, 0(t0)", "lqv v1, 0(t0) :: lrv v1, 16(t0) :: lqv v2[8], 0(t0)",
     "moves only 8 bytes"},
    {"", "li t0, 4", "sqv v1, 0(t0)", "sqv v1, 0(t0) :: srv v1, 16(t0)", "move the rest with srv"},
    {"", RDRAM "addiu t2, t1, 4", "dma_read zero, t2, 8", "dma_read zero, t1, 8",
     "0x200004 means 0x200000"},
    {"", "li t0, 64 :: li t1, 63", "mtc0 t0, sp_rd_len", "mtc0 t1, sp_rd_len",
     "64 moves 72 bytes; write 63"},
    {"", RDRAM "li t0, 0xff0", "dma_read t0, t1, 24", "dma_read t0, t1, 16",
     "pass the end of DMEM"},
    {"", "li t1, 0x7ffff0", "dma_write zero, t1, 24", "dma_write zero, t1, 16",
     "passes the end of the 8 MiB"},
    {".dd 0, 0", "li t0, 8 :: li t1, 16 :: rdp_send t0, t1", "mtc0 t0, dpc_end",
     "mtc0 zero, dpc_start :: mtc0 t0, dpc_end", "so it runs nothing"},
    {"rdp_sync_pipe", "mtc0 zero, dpc_start :: li t0, 8 :: li t1, 2", "mtc0 t0, dpc_end",
     "mtc0 t1, dpc_status :: mtc0 t0, dpc_end", "takes these commands from RDRAM"},
    {"", "li t0, 4 :: li t1, 8", "mtc0 t0, dpc_start", "mtc0 t1, dpc_start",
     "align its commands to 8 bytes"},
    {"", "li t0, RDP_TEXTURE_RECTANGLE << 24 :: li t1, 8", "sw t0, 0(zero) :: rdp_send zero, t1",
     "rdp_send zero, t1", "only 8 of this command's 16 bytes"},
};

TEST(each_note_fires_at_its_line_and_a_near_miss_does_not) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Str wrong = str_format(test_arena(), "%s\n%s", cases[i].before, cases[i].wrong);
        const Str right = str_format(test_arena(), "%s\n%s", cases[i].before, cases[i].right);
        const char *given = rsp_diagnostics(rsp_source(cases[i].data, wrong.chars));
        assert_contains(given, cases[i].message);
        assert_contains(given, "main.rsp:3:");
        assert_string_equal(strchr(given, '\n'), "\n");
        assert_string_equal(rsp_diagnostics(rsp_source(cases[i].data, right.chars)), "");
    }
}

TEST(an_endless_loop_is_an_error_at_its_outermost_branch) {
    const char *given =
        rsp_diagnostics("outer: li t0, 100\ninner: jal leaf\naddiu t0, t0, -1\nbnez t0, "
                        "inner\nnop\nj outer\nnop\nleaf: jr ra\nnop\n");
    assert_contains(given, "main.rsp:6:1: error: the RSP is still in the loop");
}

TEST(endless_dma_is_an_error_at_its_line) {
    assert_contains(
        rsp_diagnostics("li t0, 0x1008\nli t1, MC_TEXT + 8\nloop: mtc0 t0, sp_mem_addr\nmtc0 t1, "
                        "sp_dram_addr\nj loop\nmtc0 zero, sp_rd_len\n"),
        "main.rsp:6:1: error: the RSP has used up its budget for DMA");
}

TEST(a_missing_break_is_an_error_at_the_last_line_even_without_origins) {
    mc_program *program = BUILD_FILES("main.rsp", "li t0, 1\nli t1, 2\n");
    mc_machine *machine = mc_machine_start(program, false);
    assert_false(mc_machine_run_frame(machine));
    assert_contains(machine_diagnostics(machine),
                    "main.rsp:2:1: error: the RSP has run on past the end of the code");
    mc_machine_free(machine);
    mc_program_free(program);
}

RUN_TESTS(T(each_note_fires_at_its_line_and_a_near_miss_does_not),
          T(an_endless_loop_is_an_error_at_its_outermost_branch),
          T(endless_dma_is_an_error_at_its_line),
          T(a_missing_break_is_an_error_at_the_last_line_even_without_origins))
