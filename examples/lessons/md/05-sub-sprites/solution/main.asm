        include "engine.asm"
        include "orbit.asm"

Obj_Index:
        dc.l    Obj_Planet

framePlanet = 1
frameMoon = 2

Obj_Planet:
        move.w  (v_framecount).w,d2     ; the first moon's angle
        lea     subspr_data(a0),a1
        move.b  #moonCount,mainspr_childsprites(a0)
        moveq   #moonCount-1,d3
.moon:  move.w  d2,d0
        jsr     CalcSine
        asr.w   #2,d1
        add.w   obX(a0),d1
        move.w  d1,(a1)+
        asr.w   #2,d0
        add.w   obY(a0),d0
        move.w  d0,(a1)+
        move.w  #frameMoon,(a1)+
        addi.w  #moonGap,d2
        dbf     d3,.moon
        move.w  #4*$80,d0               ; priority 4
        jmp     DisplaySprite3

Init:   lea     Worlds,a1
        move.w  #make_art_tile(1,1,0),d0
        jsr     LoadPicture
        jsr     FindFreeObj
        move.b  #1,obID(a1)
        move.b  #%01000100,obRender(a1) ; bit 6: sub sprites
        move.l  #Worlds_Map,obMap(a1)
        move.w  #make_art_tile(1,1,0),obGfx(a1)
        move.w  #planetX,obX(a1)
        move.w  #planetY,obY(a1)
        move.b  #framePlanet,mainspr_mapframe(a1)
        move.b  #72,mainspr_width(a1)
        rts

Worlds: incsprite "worlds.png",48,48
