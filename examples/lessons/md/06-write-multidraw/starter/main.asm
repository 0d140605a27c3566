        include "engine.asm"
        include "scene.asm"
        include "grub.asm"

; a0 = the object. We leave out the test of whether it is on screen.
BuildSprites_MultiDraw:
        movea.w obGfx(a0),a3
        move.w  obX(a0),d3
        move.w  obY(a0),d2
        moveq   #0,d1
        move.b  mainspr_mapframe(a0),d1
        bsr.s   DrawFrame
        bset    #7,obRender(a0)         ; "it was on screen"

        ; Draw the children.

        jmp     BuildSprites_NextObj

; Draws frame d1.w at the level position d3, d2.
DrawFrame:
        sub.w   (v_screenposx).w,d3     ; 1. place it
        addi.w  #128,d3
        sub.w   (v_screenposy).w,d2
        addi.w  #128,d2
        movea.l obMap(a0),a1            ; 2. find its pieces
        add.w   d1,d1
        adda.w  (a1,d1.w),a1
        moveq   #0,d1
        move.b  (a1)+,d1
        subq.w  #1,d1
        bmi.s   .empty
        move.b  obRender(a0),d4         ; 3. draw them
        jsr     ChkDrawSprite
.empty: rts
