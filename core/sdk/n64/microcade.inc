// Names and macros for RSP microcode, in either dialect:
//
//     .include "microcade.inc"
//
// Some names need no include, as they come from the tables that drive the chips:
// - the registers of coprocessor 0, such as sp_status and dpc_end, or COP0_SP_STATUS and COP0_DP_END;
// - the RDP's opcodes, such as RDP_TRIANGLE and RDP_SET_FILL_COLOR, for a command's top byte;
// - MC_WIDTH and MC_HEIGHT; and as addresses in RDRAM, MC_COLOR_IMAGE, MC_DEPTH_IMAGE, MC_INPUT (a word
//   with the frame's number, then one with the pad), and MC_TEXT and MC_DATA (this file's own images).
// A sketch may define any of the names anew.

// ---- The pad

.definelabel A_BUTTON, 0x8000
.definelabel B_BUTTON, 0x4000
.definelabel Z_TRIG, 0x2000
.definelabel START_BUTTON, 0x1000
.definelabel U_JPAD, 0x0800
.definelabel D_JPAD, 0x0400
.definelabel L_JPAD, 0x0200
.definelabel R_JPAD, 0x0100
.definelabel L_TRIG, 0x0020
.definelabel R_TRIG, 0x0010
.definelabel U_CBUTTONS, 0x0008
.definelabel D_CBUTTONS, 0x0004
.definelabel L_CBUTTONS, 0x0002
.definelabel R_CBUTTONS, 0x0001

// ---- Where in DMEM a task finds the address and the size of its data. They are in a0 and a1 too.

.definelabel TASK_DATA, 0xff0
.definelabel TASK_DATA_SIZE, 0xff4

// ---- sp_status, as it is read

.definelabel SP_STATUS_HALTED, 1 << 0
.definelabel SP_STATUS_BROKE, 1 << 1
.definelabel SP_STATUS_DMA_BUSY, 1 << 2
.definelabel SP_STATUS_DMA_FULL, 1 << 3
.definelabel SP_STATUS_IO_FULL, 1 << 4
.definelabel SP_STATUS_SSTEP, 1 << 5
.definelabel SP_STATUS_INTR_BREAK, 1 << 6
.definelabel SP_STATUS_SIG0, 1 << 7
.definelabel SP_STATUS_SIG1, 1 << 8
.definelabel SP_STATUS_SIG2, 1 << 9
.definelabel SP_STATUS_SIG3, 1 << 10
.definelabel SP_STATUS_SIG4, 1 << 11
.definelabel SP_STATUS_SIG5, 1 << 12
.definelabel SP_STATUS_SIG6, 1 << 13
.definelabel SP_STATUS_SIG7, 1 << 14

// ---- sp_status, as it is written

.definelabel SP_WSTATUS_CLEAR_HALT, 1 << 0
.definelabel SP_WSTATUS_SET_HALT, 1 << 1
.definelabel SP_WSTATUS_CLEAR_BROKE, 1 << 2
.definelabel SP_WSTATUS_CLEAR_INTR, 1 << 3
.definelabel SP_WSTATUS_SET_INTR, 1 << 4
.definelabel SP_WSTATUS_CLEAR_SSTEP, 1 << 5
.definelabel SP_WSTATUS_SET_SSTEP, 1 << 6
.definelabel SP_WSTATUS_CLEAR_INTR_BREAK, 1 << 7
.definelabel SP_WSTATUS_SET_INTR_BREAK, 1 << 8
.definelabel SP_WSTATUS_CLEAR_SIG0, 1 << 9
.definelabel SP_WSTATUS_SET_SIG0, 1 << 10
.definelabel SP_WSTATUS_CLEAR_SIG1, 1 << 11
.definelabel SP_WSTATUS_SET_SIG1, 1 << 12
.definelabel SP_WSTATUS_CLEAR_SIG2, 1 << 13
.definelabel SP_WSTATUS_SET_SIG2, 1 << 14
.definelabel SP_WSTATUS_CLEAR_SIG3, 1 << 15
.definelabel SP_WSTATUS_SET_SIG3, 1 << 16
.definelabel SP_WSTATUS_CLEAR_SIG4, 1 << 17
.definelabel SP_WSTATUS_SET_SIG4, 1 << 18
.definelabel SP_WSTATUS_CLEAR_SIG5, 1 << 19
.definelabel SP_WSTATUS_SET_SIG5, 1 << 20
.definelabel SP_WSTATUS_CLEAR_SIG6, 1 << 21
.definelabel SP_WSTATUS_SET_SIG6, 1 << 22
.definelabel SP_WSTATUS_CLEAR_SIG7, 1 << 23
.definelabel SP_WSTATUS_SET_SIG7, 1 << 24

// ---- dpc_status, as it is read

.definelabel DP_STATUS_DMEM_DMA, 1 << 0
.definelabel DP_STATUS_FREEZE, 1 << 1
.definelabel DP_STATUS_FLUSH, 1 << 2
.definelabel DP_STATUS_GCLK_ALIVE, 1 << 3
.definelabel DP_STATUS_TMEM_BUSY, 1 << 4
.definelabel DP_STATUS_PIPE_BUSY, 1 << 5
.definelabel DP_STATUS_BUSY, 1 << 6
.definelabel DP_STATUS_BUFFER_READY, 1 << 7
.definelabel DP_STATUS_DMA_BUSY, 1 << 8
.definelabel DP_STATUS_END_VALID, 1 << 9
.definelabel DP_STATUS_START_VALID, 1 << 10

// ---- dpc_status, as it is written

.definelabel DP_WSTATUS_RESET_XBUS_DMEM_DMA, 1 << 0
.definelabel DP_WSTATUS_SET_XBUS_DMEM_DMA, 1 << 1
.definelabel DP_WSTATUS_RESET_FREEZE, 1 << 2
.definelabel DP_WSTATUS_SET_FREEZE, 1 << 3
.definelabel DP_WSTATUS_RESET_FLUSH, 1 << 4
.definelabel DP_WSTATUS_SET_FLUSH, 1 << 5
.definelabel DP_WSTATUS_RESET_TMEM_COUNTER, 1 << 6
.definelabel DP_WSTATUS_RESET_PIPE_COUNTER, 1 << 7
.definelabel DP_WSTATUS_RESET_CMD_COUNTER, 1 << 8
.definelabel DP_WSTATUS_RESET_CLOCK_COUNTER, 1 << 9

// ---- Code. Each macro overwrites the register at, and none fits in a delay slot.

// These two start to copy a constant number of bytes, a multiple of 8, between the addresses in
// two registers. The RSP runs on meanwhile, so dma_wait before you use the data.
.macro dma_read _dmem, _rdram, _bytes
    dma_start \_dmem, \_rdram, \_bytes, sp_rd_len
.endm

.macro dma_write _dmem, _rdram, _bytes
    dma_start \_dmem, \_rdram, \_bytes, sp_wr_len
.endm

.macro dma_start _dmem, _rdram, _bytes, _length
1:  mfc0    $1, sp_dma_full
    bne     $1, $0, 1b
    addiu   $1, $0, (\_bytes) - 1
    mtc0    \_dmem, sp_mem_addr
    mtc0    \_rdram, sp_dram_addr
    mtc0    $1, \_length
.endm

.macro dma_wait
1:  mfc0    $1, sp_dma_busy
    bne     $1, $0, 1b
    nop
.endm

// Has the RDP run the commands in DMEM between the addresses in two registers, and waits until it
// has read them, so that they may be overwritten.
.macro rdp_send _start, _end
    addiu   $1, $0, DP_WSTATUS_SET_XBUS_DMEM_DMA
    mtc0    $1, dpc_status
    mtc0    \_start, dpc_start
    mtc0    \_end, dpc_end
1:  mfc0    $1, dpc_status
    andi    $1, $1, DP_STATUS_START_VALID | DP_STATUS_END_VALID | DP_STATUS_DMA_BUSY
    bne     $1, $0, 1b
    nop
.endm

// ---- Data: RDP commands, of 8 bytes each. Put .balign 8 before the first.

.macro rdp_command _opcode, _upper, _lower
    .word ((\_opcode) << 24) | (\_upper), \_lower
.endm

// Put this between drawing and a change of mode or colour.
.macro rdp_sync_pipe
    rdp_command RDP_SYNC_PIPE, 0, 0
.endm

.macro rdp_sync_full
    rdp_command RDP_SYNC_FULL, 0, 0
.endm

// A cycle type from the first group below, and any of the second joined with |.
.macro rdp_set_other_modes _upper, _lower
    rdp_command RDP_SET_OTHER_MODES, \_upper, \_lower
.endm

// Each has no dither, and texels as they are.
.definelabel RDP_ONE_CYCLE, 0x000cf0
.definelabel RDP_COPY_MODE, 0x200cf0
.definelabel RDP_FILL_MODE, 0x300cf0

.definelabel RDP_ALPHA_COMPARE, 0x00000001
.definelabel RDP_Z_COMPARE, 0x00000010
.definelabel RDP_Z_UPDATE, 0x00000020
.definelabel RDP_BLEND_BY_ALPHA, 0x00504240

// The combiner passes on one colour: the triangle's shade, the primitive colour, or the texel.
.macro rdp_combine_shade
    rdp_command RDP_SET_COMBINE, 0xffffff, 0xfffe793c
.endm

.macro rdp_combine_prim_color
    rdp_command RDP_SET_COMBINE, 0xffffff, 0xfffdf6fb
.endm

.macro rdp_combine_texel
    rdp_command RDP_SET_COMBINE, 0xffffff, 0xfffcf279
.endm

// Channels are 0 to 255. Fill mode writes two 16-bit pixels at a time.
.macro rdp_set_fill_color _red, _green, _blue
    rdp_command RDP_SET_FILL_COLOR, 0, 0x10001 * ((((\_red) >> 3) << 11) | (((\_green) >> 3) << 6) | (((\_blue) >> 3) << 1) | 1)
.endm

.macro rdp_set_prim_color _red, _green, _blue, _alpha
    rdp_command RDP_SET_PRIM_COLOR, 0, ((\_red) << 24) | ((\_green) << 16) | ((\_blue) << 8) | (\_alpha)
.endm

// In pixels. Fill mode draws the right column and the bottom row too.
.macro rdp_fill_rectangle _left, _top, _right, _bottom
    rdp_command RDP_FILL_RECTANGLE, ((\_right) << 14) | ((\_bottom) << 2), ((\_left) << 14) | ((\_top) << 2)
.endm

.macro rdp_set_scissor _left, _top, _right, _bottom
    rdp_command RDP_SET_SCISSOR, ((\_left) << 14) | ((\_top) << 2), ((\_right) << 14) | ((\_bottom) << 2)
.endm
