; A many-jointed boss. One object draws the head, its pupil and the bubbles.
; Each arm is another, whose eight children are its joints.

	include	"engine.asm"
	include	"head.asm"
	include	"arms.asm"
	include	"water.asm"

Obj_Index:
	dc.l	Obj_Head		; ID 1
	dc.l	Obj_Arm			; ID 2
	dc.l	Obj_Water		; ID 3

	enum	frameHead=1,framePupil,frameJoint,frameBubble=11

armCount = 6
deepTile = make_art_tile(1,1,0)
krakenTile = make_art_tile(1+Deep_TileCount,2,0)

; Sub sprites cover an object's fields, so the kraken keeps its state here.
	rsset	$FFFF8000
headX	rs.w	1
headY	rs.w	1
homeX	rs.w	1			; what it drifts around
homeY	rs.w	1
curl	rs.w	1			; 0 to 255
gaze	rs.w	1

Init:
	lea	(Deep).l,a1
	move.w	#deepTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Kraken).l,a1
	move.w	#krakenTile,d0
	jsr	LoadPicture
	move.w	#160,(homeX).w
	move.w	#72,(homeY).w

	moveq	#1,d2
	bsr.s	MakePart
	moveq	#2,d2
	moveq	#armCount-1,d3
.arm:
	bsr.s	MakePart
	move.b	d3,armNumber(a1)
	dbf	d3,.arm
	jsr	FindFreeObj
	move.b	#3,obID(a1)
	rts

; Claims a slot, in a1, for an object with the ID in d2.b and eight children.
MakePart:
	jsr	FindFreeObj
	move.b	d2,obID(a1)
	move.b	#%01000100,obRender(a1)
	move.l	#Kraken_Map,obMap(a1)
	move.w	#krakenTile,obGfx(a1)
	move.b	#128,mainspr_width(a1)
	move.b	#8,mainspr_childsprites(a1)
	rts

Deep:	incplane "deep.png"
Kraken:	incsprite "kraken.png",64,64
