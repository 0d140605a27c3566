        include "setup.asm"

; Two names for the top, then two for the bottom.
Pattern:
        dc.w    $0001,$0001
        dc.w    $0001,$0001

Colours:
        dc.w    $422,$644,$888,$CCC     ; palette 0: colours 0 to 3
        dcb.w   12,0                    ; and 12 that are not used
        dc.w    $000,$620,$A4E,$000     ; palette 1
ColoursEnd:

Tile:   dc.l    $11000000
        dc.l    $10022200
        dc.l    $00222220
        dc.l    $02222220
        dc.l    $02222220
        dc.l    $02222213
        dc.l    $00222133
        dc.l    $00000333
TileEnd:

Main:   send    $C0000000,Colours,ColoursEnd
        send    $40200000,Tile,TileEnd  ; as tile 1
        move.l  #$40000003,(a6)         ; plane A: 32 rows of 64 names
        moveq   #16-1,d1
.rows:  move.l  Pattern,d2
        bsr.s   .row
        move.l  Pattern+4,d2
        bsr.s   .row
        dbf     d1,.rows
        rts

.row:   moveq   #32-1,d0
.pair:  move.l  d2,(a5)
        dbf     d0,.pair
        rts
