; Starts the console, then runs Main. You need not change this file.

vdpData = $C00000
vdpControl = $C00004

        dc.l    $FFFE00,Start           ; the stack, and the first instruction
        org     $200

Start:  lea     vdpData,a5
        lea     vdpControl,a6
        move.l  #$80048104,(a6)         ; no interrupts, and the display off
        move.l  #$82308407,(a6)         ; plane A at $C000, plane B at $E000
        move.l  #$857C8D3F,(a6)         ; sprites at $F800, scrolls at $FC00
        move.l  #$8C818F02,(a6)         ; 320 pixels wide; step by words
        move.l  #$90018700,(a6)         ; planes of 64 by 32; backdrop 0
        move.l  #$40000000,(a6)         ; clears VRAM
        move.w  #$10000/4-1,d0
.clear: move.l  #0,(a5)
        dbf     d0,.clear
        bsr.w   Main
        move.w  #$8144,(a6)             ; the display on
.idle:  bra.s   .idle

; Sends the words from `from` up to `to`, after a command that says where.
send macro command,from,to
        move.l  #command,(a6)
        lea     from,a0
        move.w  #(to-from)/2-1,d0
.word:  move.w  (a0)+,(a5)
        dbf     d0,.word
        endm
