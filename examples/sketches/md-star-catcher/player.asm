; The engine's player, with the pad filtered: it stays on the ground and on the
; screen, and steers itself between games.

Obj_Blip:
	move.b	(v_jpadhold1).w,d1
	tst.w	(lives).w
	bne.s	.fence
	moveq	#0,d1
	move.w	(wanted).w,d0
	sub.w	obX(a0),d0
	addq.w	#6,d0
	cmpi.w	#12,d0
	bls.s	.fence			; near enough
	moveq	#btnL,d1
	tst.w	d0
	bmi.s	.fence
	moveq	#btnR,d1
.fence:
	andi.b	#btnL+btnR,d1
	cmpi.w	#14,obX(a0)
	bgt.s	.right
	bclr	#bitL,d1
.right:
	cmpi.w	#306,obX(a0)
	blt.s	.run
	bclr	#bitR,d1
.run:
	move.b	d1,(v_jpadhold2).w
	jsr	Obj_Player
	move.w	obVelX(a0),d0		; half as fast again
	ext.l	d0
	asl.l	#7,d0
	add.l	d0,obX(a0)

	move.w	#ArtTile_Sonic,obGfx(a0)
	tst.w	(safe).w
	beq.s	.done
	subq.w	#1,(safe).w
	btst	#2,(safe+1).w		; it flashes in the stars' colours
	beq.s	.done
	move.w	#make_art_tile(ArtTile_Sonic,2,0),obGfx(a0)
.done:
	rts

; Sets C if the object in a0 is within d2.w of the player across, and d3.w down.
Touches:
	move.w	(v_player+obX).w,d0
	sub.w	obX(a0),d0
	add.w	d2,d0
	add.w	d2,d2
	cmp.w	d2,d0			; unsigned, so that one test covers both sides
	bcc.s	.done
	move.w	(v_player+obY).w,d0
	sub.w	obY(a0),d0
	add.w	d3,d0
	add.w	d3,d3
	cmp.w	d3,d0
.done:
	rts
