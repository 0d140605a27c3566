; A bridge of nine sprites from one object. The main sprite is the middle pair of
; logs. Blip walks by itself until you press left or right.

	include	"engine.asm"

Obj_Index:
	dc.l	Obj_Walker
	dc.l	Obj_Bridge

ground = 128				; the top of the cliffs
bridgeLeft = 52
span = 9*24
depth = 22				; of the sag, with the player in the middle

skyTile = make_art_tile(1,1,0)
cliffTile = make_art_tile(1+Sky_TileCount,2,0)
logTile = make_art_tile(1+Sky_TileCount+Cliffs_TileCount,3,0)

	rsset	$FFFF8000
weight	rs.w	1			; 0 to 256: how much of the player it bears
heading	rs.b	1
steered	rs.b	1

Init:
	lea	(Sky).l,a1
	move.w	#skyTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Cliffs).l,a1
	move.w	#cliffTile,d0
	move.w	#vram_fg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Logs).l,a1
	move.w	#logTile,d0
	jsr	LoadPicture

	move.b	#1,(v_player+obID).w
	move.w	#24,(v_player+obX).w
	move.w	#ground-16,(v_player+obY).w
	move.b	#btnR,(heading).w

	jsr	FindFreeObj
	move.b	#2,obID(a1)
	move.b	#%01000100,obRender(a1)	; bit 6 turns sub sprites on
	move.l	#Logs_Map,obMap(a1)
	move.w	#logTile,obGfx(a1)
	move.w	#bridgeLeft+span/2,obX(a1)
	move.b	#1,mainspr_mapframe(a1)
	move.b	#span/2,mainspr_width(a1)
	move.b	#8,mainspr_childsprites(a1)
	rts

; The engine's player, with its pad tampered with.
Obj_Walker:
	moveq	#btnL+btnR,d0
	and.b	(v_jpadhold1).w,d0
	or.b	d0,(steered).w
	bne.s	.left
	move.b	(heading).w,d0
.left:
	cmpi.w	#20,obX(a0)
	bgt.s	.right
	bclr	#bitL,d0
	move.b	#btnR,(heading).w
.right:
	cmpi.w	#300,obX(a0)
	blt.s	.walk
	bclr	#bitR,d0
	move.b	#btnL,(heading).w
.walk:
	move.b	d0,(v_jpadhold2).w
	jmp	Obj_Player

Obj_Bridge:
	move.w	#256,d0			; the weight eases on and off
	cmpi.b	#4,(v_player+obRoutine).w
	bne.s	.ease
	moveq	#0,d0			; the player is in the air
.ease:
	sub.w	(weight).w,d0
	asr.w	#2,d0
	add.w	d0,(weight).w

	move.w	(v_player+obX).w,d2	; d2 = how far along the player is
	subi.w	#bridgeLeft,d2
	moveq	#0,d3			; d3 = the sag there, in 256ths of a pixel
	cmpi.w	#span,d2
	bhs.s	.stand
	move.w	d2,d0
	mulu.w	#128,d0
	divu.w	#span,d0
	jsr	CalcSine
	move.w	d0,d3
	mulu.w	#depth,d3
	mulu.w	(weight).w,d3
	lsr.l	#8,d3
.stand:
	move.w	d3,d0
	lsr.w	#8,d0
	addi.w	#ground-16,d0
	move.w	d0,(v_player+player_floor).w
	cmpi.b	#4,(v_player+obRoutine).w
	beq.s	.logs
	move.w	d0,(v_player+obY).w

.logs:
	lea	subspr_data(a0),a1
	moveq	#12,d4			; the middle of each pair in turn
.pair:
	bsr.s	HeightAt
	cmpi.w	#span/2,d4
	bne.s	.child
	move.w	d0,obY(a0)
	bra.s	.next
.child:
	moveq	#bridgeLeft,d1
	add.w	d4,d1
	move.w	d1,(a1)+
	move.w	d0,(a1)+
	move.w	#1,(a1)+
.next:
	addi.w	#24,d4
	cmpi.w	#span,d4
	blo.s	.pair

	move.w	#3*$80,d0		; queue 3
	jmp	DisplaySprite3

; Gives d0.w = the y of the logs at d4. From each cliff to the player they follow
; a quarter of a sine wave.
HeightAt:
	moveq	#0,d0
	tst.w	d3
	beq.s	.flat
	move.w	d4,d0
	move.w	d2,d1
	cmp.w	d2,d4
	blo.s	.slope
	neg.w	d0			; beyond the player, measure from the right
	addi.w	#span,d0
	neg.w	d1
	addi.w	#span,d1
.slope:
	mulu.w	#64,d0
	divu.w	d1,d0
	jsr	CalcSine
	mulu.w	d3,d0
	swap	d0
.flat:
	addi.w	#ground+6,d0
	rts

Sky:	incplane "sky.png"
Cliffs:	incplane "cliffs.png"
Logs:	incsprite "logs.png",24,16
