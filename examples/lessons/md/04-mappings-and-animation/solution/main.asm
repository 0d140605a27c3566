        include "engine.asm"

Obj_Index:
        dc.l    Obj_Fly

Map_Fly:        mappingsTable
        mappingsTableEntry.w Fly_Open           ; frame 0
        mappingsTableEntry.w Fly_Folded         ; frame 1

Fly_Open:       spriteHeader
        spritePiece -4,-16,1,4,0,0,0,0,0        ; the body
        spritePiece 2,-16,4,4,4,0,0,0,0         ; the right wing
        spritePiece -34,-16,4,4,4,1,0,0,0       ; the left wing
Fly_Open_End:

Fly_Folded:     spriteHeader
        spritePiece -4,-16,1,4,0,0,0,0,0
        spritePiece 2,-16,2,4,20,0,0,0,0
        spritePiece -18,-16,2,4,20,1,0,0,0
Fly_Folded_End:
        even

Ani_Fly:
        dc.w    .flutter-Ani_Fly                ; script 0
.flutter:
        dc.b    7, 0,1, afEnd
        even

Obj_Fly:
        lea     Ani_Fly,a1
        jsr     AnimateSprite
        jmp     DisplaySprite

Init:   lea     Art,a1
        move.w  #make_art_tile(1,1,0),d0
        jsr     LoadPicture
        jsr     FindFreeObj
        move.b  #1,obID(a1)
        move.l  #Map_Fly,obMap(a1)
        move.w  #make_art_tile(1,1,0),obGfx(a1)
        move.b  #%100,obRender(a1)
        move.b  #34,obActWid(a1)
        move.w  #160,obX(a1)
        move.w  #112,obY(a1)
        rts

        include "art.asm"
