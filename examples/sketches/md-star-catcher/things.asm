; Stars, mines, and the sparkle that either leaves.

	enum	aniStar,aniMine,aniSparkle

Ani_Things:
	dc.w	.star-Ani_Things,.mine-Ani_Things,.sparkle-Ani_Things
.star:	dc.b	5,0,1,2,afEnd
.mine:	dc.b	5,3,4,afEnd
.sparkle:
	dc.b	3,5,6,7,afRoutine
	even

; Claims a slot, in a1, for the ID in d2.b. Also gives random bits in d0.
MakeThing:
	jsr	FindFreeObj
	move.b	d2,obID(a1)
	move.l	#Things_Map,obMap(a1)
	move.w	#thingTile,obGfx(a1)
	move.b	#%100,obRender(a1)
	move.b	#1,obPriority(a1)
	move.b	#12,obActWid(a1)
	jmp	RandomNumber

MakeStar:
	moveq	#idStar,d2
	bsr.s	MakeThing
	move.l	d0,d1
	mulu.w	#280,d0
	swap	d0
	addi.w	#20,d0
	move.w	d0,obX(a1)
	move.w	#-12,obY(a1)
	swap	d1
	andi.w	#$7F,d1
	addi.w	#$D0,d1
	move.w	d1,obVelY(a1)
	rts

bounce = objoff_30

MakeMine:
	moveq	#idMine,d2
	bsr.s	MakeThing
	move.b	#aniMine,obAnim(a1)
	move.w	#ground-10,obY(a1)
	move.w	#-12,obX(a1)
	move.w	#$140,obVelX(a1)
	tst.l	d0
	bpl.s	.bounce
	move.w	#332,obX(a1)
	neg.w	obVelX(a1)
.bounce:
	andi.w	#$100,d0		; it rolls, or leaps high enough to run under
	muls.w	#-6,d0
	move.w	d0,bounce(a1)
	rts

Obj_Star:
	jsr	SpeedToPos
	move.w	obY(a0),d0
	cmpi.w	#ground-4,d0
	bge.w	DeleteObject
	cmp.w	(lowest).w,d0
	ble.s	.catch
	move.w	d0,(lowest).w
	move.w	obX(a0),(wanted).w
.catch:
	moveq	#18,d2
	moveq	#22,d3
	bsr.w	Touches
	bcc.s	Show
	tst.w	(lives).w
	beq.s	Burst
	addq.w	#1,(score).w
	move.w	(score).w,d0
	cmp.w	(best).w,d0
	bls.s	Burst
	move.w	d0,(best).w
Burst:
	move.b	#idSparkle,obID(a0)
	move.b	#aniSparkle,obAnim(a0)
Obj_Sparkle:
	tst.b	obRoutine(a0)		; its script sets this when it ends
	bne.w	DeleteObject
Show:
	lea	Ani_Things(pc),a1
	jsr	AnimateSprite
	jmp	DisplaySprite

Obj_Mine:
	jsr	ObjectFall
	move.w	obX(a0),d0
	addi.w	#16,d0
	cmpi.w	#320+32,d0
	bhi.w	DeleteObject
	cmpi.w	#ground-10,obY(a0)
	blt.s	.hit
	move.w	#ground-10,obY(a0)
	move.w	bounce(a0),obVelY(a0)
.hit:
	tst.w	(safe).w
	bne.s	Show
	moveq	#12,d2
	moveq	#18,d3
	bsr.w	Touches
	bcc.s	Show
	move.w	#90,(safe).w
	tst.w	(lives).w
	beq.s	Burst
	subq.w	#1,(lives).w
	bra.s	Burst
