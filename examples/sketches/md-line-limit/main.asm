; The VDP draws only the first 20 sprites that it finds on a line. These 26 gems
; ride a wave, and where too many share a line, the red ones lose it.
;
; That would earn a warning, but sketch.json allows it. Take "allow" out to see.

	include	"engine.asm"

Obj_Index:
	dc.l	Obj_Gem

gemCount = 26

boardTile = make_art_tile(1,1,0)
gemTile = make_art_tile(1+Board_TileCount,2,0)

Init:
	lea	(Board).l,a1
	move.w	#boardTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Gems).l,a1
	move.w	#gemTile,d0
	jsr	LoadPicture

	moveq	#0,d2
.gem:
	jsr	FindFreeObj
	move.b	#1,obID(a1)
	move.b	#%100,obRender(a1)
	move.l	#Gems_Map,obMap(a1)
	move.w	#gemTile,obGfx(a1)
	move.b	#4,obActWid(a1)
	move.w	d2,d0
	mulu.w	#12,d0
	move.b	d0,obAngle(a1)
	addi.w	#10,d0
	move.w	d0,obX(a1)
	cmpi.w	#20,d2
	blo.s	.next
	move.b	#1,obFrame(a1)		; red
.next:
	addq.w	#1,d2
	cmpi.w	#gemCount,d2
	blo.s	.gem
	rts

Obj_Gem:
	move.w	(v_framecount).w,d0	; the wave swells and dies away
	jsr	CalcSine
	muls.w	d1,d1
	lsr.l	#8,d1
	addi.w	#16,d1
	move.w	d1,d2

	addq.b	#3,obAngle(a0)
	move.b	obAngle(a0),d0
	jsr	CalcSine
	muls.w	d2,d0
	divs.w	#1280,d0
	addi.w	#116,d0
	move.w	d0,obY(a0)
	jmp	DisplaySprite

Board:	incplane "board.png"
Gems:	incsprite "gems.png",8,24
