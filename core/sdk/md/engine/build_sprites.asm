; Empties the queues into the sprite buffer: each piece of each object's frame
; becomes one of the VDP's 80 sprites. The labels loc_ and sub_ are those that
; Sonic 1's tutorials look for.
;
;   a2 = the next entry of the buffer     d5 = sprites so far
;   a4 = the queue     d6 = the place in it     d7 = queues left
;   a0 = the object    d4 = its render flags
;   d3, d2 = its x and y on the screen, plus 128, as the VDP wants them

; The camera for each value of render bits 2 and 3.
BldSpr_ScrPos:
	dc.l	0,v_screenposx
	if SonicMappingsVer=1
	dc.l	v_bgscreenposx,v_bg3screenposx
	else
	dc.l	v_screenposx,v_screenposx
	endif

BuildSprites:
	lea	(v_spritetablebuffer).w,a2
	lea	(v_spritequeue).w,a4
	moveq	#0,d5
	moveq	#8-1,d7
BuildSprites_Queue:
	moveq	#0,d6
	bra.w	BuildSprites_NextObj

BuildSprites_Object:
	movea.w	(a4,d6.w),a0
	tst.b	obID(a0)
	beq.w	BuildSprites_NextObj	; it was deleted after it was queued
	bclr	#7,obRender(a0)
	if SubSprites
	move.b	obRender(a0),d4
	btst	#6,d4
	bne.w	BuildSprites_MultiDraw
	endif
	move.b	obRender(a0),d0
	move.b	d0,d4
	andi.w	#$C,d0
	beq.s	loc_D6DE
	movea.l	BldSpr_ScrPos(pc,d0.w),a1
	move.w	obX(a0),d3
	sub.w	(a1),d3
	move.w	obY(a0),d2
	sub.w	4(a1),d2
	moveq	#0,d0
	move.b	obActWid(a0),d0
	moveq	#0,d1
	move.b	obHeight(a0),d1
	btst	#4,d4
	bne.s	BuildSprites_Test
loc_D6E8:				; without bit 4, its height is taken to be 32
	moveq	#32,d1
BuildSprites_Test:
	bsr.w	BuildSprites_Cull
	bcc.w	BuildSprites_NextObj
	bra.s	loc_D700

loc_D6DE:				; it has no camera, so the 128s are in it already
	move.w	obX(a0),d3
	move.w	obScreenY(a0),d2

loc_D700:
	movea.l	obMap(a0),a1
	moveq	#0,d1
	btst	#5,d4
	bne.s	.draw			; the mappings are one bare piece
	move.b	obFrame(a0),d1
	bsr.w	BuildSprites_FindFrame
	bmi.s	loc_D720
.draw:
	bsr.w	sub_D750
loc_D720:
	bset	#7,obRender(a0)

loc_D726:
BuildSprites_NextObj:
	addq.w	#2,d6
	cmp.w	(a4),d6
	bls.w	BuildSprites_Object
	clr.w	(a4)
	lea	$80(a4),a4
	dbf	d7,BuildSprites_Queue

	move.b	d5,(v_spritecount).w
	cmpi.b	#80,d5
	beq.s	.noRoom
	clr.l	(a2)			; one more sprite, out of sight, ends the list
	rts
.noRoom:
	clr.b	-5(a2)			; the last link ends it
	rts

; Sets C if the object may be on screen, and adds the 128s to d3 and d2.
; d0.w and d1.w = half its width and height. Changes both.
BuildSprites_Cull:
	add.w	d3,d0			; its right edge
	bmi.s	.outside
	add.w	d2,d1			; its bottom edge
	bmi.s	.outside
	sub.w	d3,d0
	addi.w	#320,d0
	cmp.w	d0,d3
	bge.s	.outside
	sub.w	d2,d1
	addi.w	#224,d1
	cmp.w	d1,d2
	bge.s	.outside
	addi.w	#128,d3
	addi.w	#128,d2
	ori	#1,ccr
	rts
.outside:
	moveq	#0,d0
	rts

; From a1 = mappings and d1.w = a frame, gives a1 = its first piece and d1.w =
; its pieces less 1. Sets N if it has none.
BuildSprites_FindFrame:
	add.w	d1,d1
	adda.w	(a1,d1.w),a1
	if SonicMappingsVer=1
	moveq	#0,d1
	move.b	(a1)+,d1
	else
	move.w	(a1)+,d1
	endif
	subq.w	#1,d1
	rts

; Draws d1.w + 1 pieces from a1, at d3 and d2, with the flips in d4.
; Changes d0.w, d1, d4 and a1, and moves a2 and d5 on.
sub_D750:
	movea.w	obGfx(a0),a3
	if SubSprites
ChkDrawSprite:				; the same, with a3 already loaded
	endif
	btst	#0,d4
	bne.w	BuildSprites_FlipX
	btst	#1,d4
	bne.w	BuildSprites_FlipY

	include	"engine/pieces.asm"
