// Draws the eight halfwords at `heights` as bars. You need not change this.
.macro bar_data
.align 8
bar_commands:
    rdp_sync_pipe
    rdp_set_other_modes RDP_FILL_MODE, 0
    rdp_set_fill_color 0, 0, 0
    rdp_fill_rectangle 0, 0, 0, 0
bar_colors:
    .dh 0xfa4f, 0xfc0b, 0xfe4d, 0xa70f, 0x3ee7, 0x3d7f, 0x7bbf, 0xcabf
.endmacro

.macro draw_bars
    li      s0, 0                   // twice the bar's number
    li      s1, 20 << 14            // its left side, placed for the RDP
    li      s2, bar_commands
    li      s3, bar_colors
@@bar:
    lhu     t0, bar_colors(s0)
    sh      t0, 20(s2)
    sh      t0, 22(s2)
    lh      t0, heights(s0)
    li      t1, 220
    sltu    t2, t1, t0              // a bar that would not fit is left flat
    addiu   t2, t2, -1
    and     t0, t0, t2
    subu    t1, t1, t0
    sll     t1, t1, 2
    or      t1, t1, s1
    sw      t1, 28(s2)
    li      t0, (RDP_FILL_RECTANGLE << 24) | (27 << 14) | (220 << 2)
    addu    t0, t0, s1
    sw      t0, 24(s2)
    rdp_send s2, s3
    li      t0, 36 << 14
    addu    s1, s1, t0
    li      t0, 14
    bne     s0, t0, @@bar
    addiu   s0, s0, 2
.endmacro
