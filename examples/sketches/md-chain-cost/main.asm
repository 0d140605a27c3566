; The same chain twice: on the left as nine objects, on the right as one with sub
; sprites. Before the first frame, meter.asm measures what each costs.

	include	"engine.asm"
	include	"chains.asm"
	include	"meter.asm"

Obj_Index:
	dc.l	Obj_Hook		; ID 1
	dc.l	Obj_Link		; ID 2
	dc.l	Obj_Chain		; ID 3

hallTile = make_art_tile(1,1,0)
chainTile = make_art_tile(1+Hall_TileCount,2,0)
digitTile = make_art_tile(1+Hall_TileCount+Chain_TileCount,3,0)

Init:
	lea	(Hall).l,a1
	move.w	#hallTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Chain).l,a1
	move.w	#chainTile,d0
	jsr	LoadPicture
	lea	(Digits).l,a1
	move.w	#digitTile,d0
	jsr	LoadPicture

	lea	(MakeManyObjects).l,a3
	moveq	#18,d0			; the column of the last digit
	bsr.w	ShowCost
	lea	(MakeOneObject).l,a3
	moveq	#38,d0
	bra.w	ShowCost

Hall:	incplane "hall.png"
Chain:	incsprite "chain.png",40,40
Digits:	incplane "digits.png"
