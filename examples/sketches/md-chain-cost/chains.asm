frameHook = 1
frameLink = 2
frameBall = 3
spacing = 13

; Gives d0.w and d1.w = one link's step across and down, in 256ths of a pixel.
Swing:
	move.w	(v_framecount).w,d0
	add.w	d0,d0
	jsr	CalcSine
	muls.w	#20,d0
	asr.w	#8,d0
	jsr	CalcSine
	muls.w	#spacing,d0
	muls.w	#spacing,d1
	rts

; Claims a slot, in a1, for the ID in d2.b, at x = d3.w.
MakePart:
	jsr	FindFreeObj
	move.b	d2,obID(a1)
	move.b	#%100,obRender(a1)
	move.l	#Chain_Map,obMap(a1)
	move.w	#chainTile,obGfx(a1)
	move.w	d3,obX(a1)
	move.w	#22,obY(a1)
	rts

; ---- Nine objects. The hook places the eight in the slots after its own.

MakeManyObjects:
	moveq	#1,d2
	moveq	#80,d3
	lea	.frames(pc),a2
.part:
	bsr.s	MakePart
	move.b	#20,obActWid(a1)
	move.b	(a2)+,obFrame(a1)
	moveq	#2,d2
	tst.b	(a2)
	bne.s	.part
	rts
.frames:
	dc.b	frameHook,frameLink,frameLink,frameLink,frameLink
	dc.b	frameLink,frameLink,frameLink,frameBall,0

Obj_Hook:
	bsr.s	Swing
	moveq	#0,d2
	moveq	#0,d3
	movea.l	a0,a1
	moveq	#8-1,d6
.link:
	lea	object_size(a1),a1
	add.w	d0,d2
	add.w	d1,d3
	move.w	d2,d4
	asr.w	#8,d4
	add.w	obX(a0),d4
	move.w	d4,obX(a1)
	move.w	d3,d4
	asr.w	#8,d4
	add.w	obY(a0),d4
	move.w	d4,obY(a1)
	dbf	d6,.link
Obj_Link:
	jmp	DisplaySprite

; ---- One object, whose eight children are in its own slot.

MakeOneObject:
	moveq	#3,d2
	move.w	#240,d3
	bsr.w	MakePart
	bset	#6,obRender(a1)
	move.b	#frameHook,mainspr_mapframe(a1)
	move.b	#80,mainspr_width(a1)
	move.b	#8,mainspr_childsprites(a1)
	lea	sub2_mapframe(a1),a2
	moveq	#7-1,d6
.link:
	move.b	#frameLink,(a2)
	addq.w	#next_subspr,a2
	dbf	d6,.link
	move.b	#frameBall,(a2)
	rts

Obj_Chain:
	bsr.w	Swing
	moveq	#0,d2
	moveq	#0,d3
	lea	subspr_data(a0),a1
	moveq	#8-1,d6
.link:
	add.w	d0,d2
	add.w	d1,d3
	move.w	d2,d4
	asr.w	#8,d4
	add.w	obX(a0),d4
	move.w	d4,(a1)
	move.w	d3,d4
	asr.w	#8,d4
	add.w	obY(a0),d4
	move.w	d4,2(a1)
	addq.w	#next_subspr,a1
	dbf	d6,.link
	moveq	#0,d0			; queue 0
	jmp	DisplaySprite3
