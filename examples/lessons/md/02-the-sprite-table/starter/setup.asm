; Starts the console, then runs Main. You need not change this file.

vdpData = $C00000
vdpControl = $C00004

        dc.l    $FFFE00,Start           ; the stack, and the first instruction
        org     $200

Start:  lea     vdpData,a5
        lea     vdpControl,a6
        move.l  #$80048114,(a6)         ; no interrupts, and the display off
        move.l  #$82308407,(a6)         ; plane A at $C000, plane B at $E000
        move.l  #$857C8D3F,(a6)         ; sprites at $F800, scrolls at $FC00
        move.l  #$8C819001,(a6)         ; 320 pixels; planes of 64 by 32
        move.l  #$87008F01,(a6)         ; the backdrop is colour 0
        move.l  #$93FF94FF,(a6)         ; has the VDP clear its memory
        move.w  #$9780,(a6)
        move.l  #$40000080,(a6)
        move.w  #0,(a5)
.busy:  moveq   #2,d0
        and.w   (a6),d0
        bne.s   .busy
        move.w  #$8F02,(a6)             ; from now on, step by words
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
