; Steer with the pad, and hop with A, B or C. Stars spring from the antenna.

	include	"engine.asm"

Obj_Index:
	dc.l	Obj_Player		; ID 1
	dc.l	Obj_Fountain		; ID 2
	dc.l	Obj_Star		; ID 3

starTile = make_art_tile(1,1,0)		; first tile, palette line, in front

Init:
	lea	(Star).l,a1
	move.w	#starTile,d0
	jsr	LoadPicture
	move.b	#1,(v_player+obID).w
	move.w	#160,(v_player+obX).w
	move.w	#150,(v_player+obY).w
	jsr	FindFreeObj
	move.b	#2,obID(a1)
	rts

; Every third frame, makes a star.
Obj_Fountain:
	subq.b	#1,obTimeFrame(a0)
	bpl.s	.done
	move.b	#2,obTimeFrame(a0)
	jsr	FindFreeObj
	bne.s	.done
	move.b	#3,obID(a1)
	move.l	#Star_Map,obMap(a1)
	move.w	#starTile,obGfx(a1)
	move.b	#%100,obRender(a1)	; placed in the level, not on the screen
	move.b	#4,obPriority(a1)	; behind the player
	move.b	#8,obActWid(a1)
	move.w	(v_player+obX).w,obX(a1)
	move.w	(v_player+obY).w,obY(a1)
	subi.w	#16,obY(a1)
	jsr	RandomNumber
	asr.w	#5,d0
	move.w	d0,obVelX(a1)
	move.w	#-$680,obVelY(a1)
.done:
	rts

; Runs once a frame for each star, with its slot in a0.
Obj_Star:
	jsr	ObjectFall
	cmpi.w	#240,obY(a0)
	bge.w	DeleteObject
	jmp	DisplaySprite

Star:	incsprite "star.png"
