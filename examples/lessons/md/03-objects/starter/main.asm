        include "engine.asm"

Obj_Index:
        dc.l    Obj_Ball                ; ID 1

floor = 200
spring = objoff_30                      ; a field of our own: the speed upward

Obj_Ball:
        ; Fall, and bounce.

        jmp     DisplaySprite

; Runs once, and fills a slot for each ball.
Init:   lea     Ball,a1
        move.w  #make_art_tile(1,1,0),d0
        jsr     LoadPicture
        lea     Balls,a2
        moveq   #ballCount-1,d2
.ball:  jsr     FindFreeObj             ; gives a slot in a1
        move.b  #1,obID(a1)
        move.l  #Ball_Map,obMap(a1)
        move.w  #make_art_tile(1,1,0),obGfx(a1)
        move.b  #%100,obRender(a1)
        move.b  #12,obActWid(a1)
        move.w  (a2)+,obX(a1)
        move.w  (a2)+,obY(a1)
        move.w  (a2)+,spring(a1)
        dbf     d2,.ball
        rts

        include "balls.asm"
Ball:   incsprite "ball.png"
