; Catch the stars and dodge the mines. Until Start is pressed, Blip plays alone.

	include	"engine.asm"
	include	"player.asm"
	include	"things.asm"
	include	"text.asm"

Obj_Index:
	dc.l	Obj_Blip,Obj_Game,Obj_Star,Obj_Mine,Obj_Sparkle
	enum	idBlip=1,idGame,idStar,idMine,idSparkle

ground = 200
nightTile = make_art_tile(1,1,0)
thingTile = make_art_tile(1+Night_TileCount,2,0)
fontTile = make_art_tile(1+Night_TileCount+Things_TileCount,3,1)

	rsset	$FFFF8000
score	rs.w	1
best	rs.w	1
lives	rs.w	1			; 0 while Blip plays alone
wanted	rs.w	1			; the x of the lowest star
lowest	rs.w	1			; and its y
safe	rs.w	1			; frames left in which mines do no harm

Init:
	lea	(Night).l,a1
	move.w	#nightTile,d0
	move.w	#vram_bg,d1
	jsr	LoadPicture
	jsr	DrawPicture
	lea	(Things).l,a1
	move.w	#thingTile,d0
	jsr	LoadPicture
	lea	(Font).l,a1
	move.w	#fontTile,d0
	jsr	LoadPicture
	move.b	#idBlip,(v_player+obID).w
	move.w	#160,(v_player+obX).w
	move.w	#ground-16,(v_player+obY).w
	move.w	#160,(wanted).w
	move.b	#idGame,(v_player+object_size+obID).w
	rts

starTimer = objoff_30
mineTimer = objoff_32

; Starts games, and sends stars and mines.
Obj_Game:
	clr.w	(lowest).w
	tst.w	(lives).w
	bne.s	.stars
	btst	#bitStart,(v_jpadpress1).w
	beq.s	.stars
	move.w	#3,(lives).w
	move.w	#90,(safe).w
	clr.w	(score).w
.stars:
	subq.w	#1,starTimer(a0)
	bpl.s	.mines
	move.w	#44,starTimer(a0)
	bsr.w	MakeStar
.mines:
	subq.w	#1,mineTimer(a0)
	bpl.w	ShowStatus
	move.w	(score).w,d0		; each star makes the wait shorter
	mulu.w	#-3,d0
	addi.w	#200,d0
	cmpi.w	#50,d0
	bge.s	.wait
	moveq	#50,d0
.wait:
	move.w	d0,mineTimer(a0)
	bsr.w	MakeMine
	bra.w	ShowStatus

Night:	incplane "night.png"
Things:	incsprite "things.png",24,24
Font:	incplane "font.png"
