; The object. You need not change this file.

Obj_Index:
        dc.l    Obj_Grub

Obj_Grub:
        move.w  (v_framecount).w,d2
        lsl.w   #2,d2
        bsr.s   .height
        move.w  d0,obY(a0)
        move.w  obX(a0),d3
        subq.w  #6,d3
        lea     subspr_data(a0),a1
        moveq   #8-1,d4
.part:  subi.w  #18,d3
        move.w  d3,(a1)+
        bsr.s   .height
        move.w  d0,(a1)+
        addq.l  #1,a1
        move.b  #2,(a1)+
        dbf     d4,.part
        move.b  #40,mainspr_height(a0)  ; in the first child's spare byte
        moveq   #0,d0
        jmp     DisplaySprite3

.height:
        subi.w  #24,d2
        move.w  d2,d0
        jsr     CalcSine
        asr.w   #4,d0
        addi.w  #cameraY+112,d0
        rts

Init:   lea     Grub,a1
        move.w  #make_art_tile(1,1,0),d0
        jsr     LoadPicture
        move.w  #cameraX,(v_screenposx).w
        move.w  #cameraY,(v_screenposy).w
        jsr     FindFreeObj
        move.b  #1,obID(a1)
        move.b  #%01000100,obRender(a1)
        move.l  #Grub_Map,obMap(a1)
        move.w  #make_art_tile(1,1,0),obGfx(a1)
        move.w  #cameraX+230,obX(a1)
        move.b  #1,mainspr_mapframe(a1)
        move.b  #segments,mainspr_childsprites(a1)
        rts

Grub:   incsprite "grub.png",40,40
