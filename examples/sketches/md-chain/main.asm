; A chain of nine sprites from one object. Its main sprite is the hook, and its
; eight children are seven links and the ball.

	include	"engine.asm"

Obj_Index:
	dc.l	Obj_Chain

frameHook = 1				; a main frame of 0 would draw nothing
frameLink = 2
frameBall = 3
spacing = 13				; pixels from link to link
swing = 44				; how far, in 256ths of a turn

hallTile = make_art_tile(1,1,0)
chainTile = make_art_tile(1+Hall_TileCount,2,0)

Init:
	lea	(Hall).l,a1
	move.w	#hallTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Chain).l,a1
	move.w	#chainTile,d0
	jsr	LoadPicture

	jsr	FindFreeObj
	move.b	#1,obID(a1)
	move.b	#%01000100,obRender(a1)	; bit 6 turns sub sprites on
	move.l	#Chain_Map,obMap(a1)
	move.w	#chainTile,obGfx(a1)
	move.w	#160,obX(a1)
	move.w	#22,obY(a1)
	move.b	#frameHook,mainspr_mapframe(a1)
	move.b	#128,mainspr_width(a1)
	move.b	#8,mainspr_childsprites(a1)
	rts

; The children cover every other field, so the swing comes from the clock.
Obj_Chain:
	move.w	(v_framecount).w,d0
	add.w	d0,d0
	jsr	CalcSine
	muls.w	#swing,d0		; the angle from straight down, 8.8
	bsr.s	FineSine
	muls.w	#spacing,d0		; one link across, and one down, 8.8
	muls.w	#spacing,d1
	moveq	#0,d2
	moveq	#0,d3

	lea	subspr_data(a0),a1
	moveq	#7-1,d6
.link:
	moveq	#frameLink,d5
	bsr.s	.place
	dbf	d6,.link
	add.l	d0,d2			; the ball hangs two steps further
	add.l	d1,d3
	moveq	#frameBall,d5
	bsr.s	.place

	move.w	#4*$80,d0		; queue 4
	jmp	DisplaySprite3

.place:					; takes a step, and puts the child at a1 there
	add.l	d0,d2
	add.l	d1,d3
	move.l	d2,d4
	asr.l	#8,d4
	add.w	obX(a0),d4
	move.w	d4,(a1)+
	move.l	d3,d4
	asr.l	#8,d4
	add.w	obY(a0),d4
	move.w	d4,(a1)+
	move.w	d5,(a1)+
	rts

; CalcSine for an angle of 8.8 in d0.w, so that the chain glides between whole
; angles. Near a, the sine grows by the cosine, and the cosine falls by the sine.
FineSine:
	moveq	#0,d2
	move.b	d0,d2
	mulu.w	#402,d2			; the fraction, in 65,536ths of a radian
	lsr.l	#6,d2
	lsr.w	#8,d0
	jsr	CalcSine
	move.w	d1,d3
	muls.w	d2,d3
	swap	d3
	muls.w	d0,d2
	swap	d2
	add.w	d3,d0
	sub.w	d2,d1
	rts

Hall:	incplane "hall.png"
Chain:	incsprite "chain.png",40,40
