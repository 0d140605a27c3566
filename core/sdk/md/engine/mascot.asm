; Blip, the mascot: an ordinary object, and an example of one. The pad walks it
; about, and A, B or C makes it hop.

player_floor = objoff_30		; w  where a hop ends

Obj_Player:
	moveq	#0,d0
	move.b	obRoutine(a0),d0
	move.w	.routines(pc,d0.w),d0
	jsr	.routines(pc,d0.w)

	lea	(Ani_Player).l,a1
	jsr	(AnimateSprite).l
	lea	(DPLC_Player).l,a2
	lea	(v_sonframenum).w,a3
	move.l	#Art_Player,d6
	jsr	(LoadDynPLC).l
	jmp	(DisplaySprite).l

.routines:
	dc.w	.start-.routines
	dc.w	.walk-.routines
	dc.w	.hop-.routines

.start:
	addq.b	#2,obRoutine(a0)
	move.l	#Map_Player,obMap(a0)
	move.w	#ArtTile_Sonic,obGfx(a0)
	move.b	#%100,obRender(a0)
	move.b	#2,obPriority(a0)
	move.b	#12,obActWid(a0)
	move.b	#8,obWidth(a0)
	move.b	#16,obHeight(a0)

.walk:
	move.b	(v_jpadhold2).w,d1
	bsr.s	.speed			; from bits 0 and 1: up and down
	move.w	d0,obVelY(a0)
	bsr.s	.steer
	move.b	#blip_stands,obAnim(a0)
	tst.l	obVelX(a0)		; both velocities at once
	beq.s	.still
	move.b	#blip_walks,obAnim(a0)
.still:
	moveq	#btnABC,d0
	and.b	(v_jpadpress2).w,d0
	beq.s	.move
	addq.b	#2,obRoutine(a0)
	move.b	#blip_hops,obAnim(a0)
	move.w	obY(a0),player_floor(a0)
	move.w	#-$480,obVelY(a0)
.move:
	jmp	(SpeedToPos).l

.hop:
	bsr.s	.steer
	jsr	(ObjectFall).l
	move.w	player_floor(a0),d0
	cmp.w	obY(a0),d0
	bgt.s	.done
	move.w	d0,obY(a0)
	clr.w	obY+2(a0)
	subq.b	#2,obRoutine(a0)
.done:
	rts

.steer:
	move.b	(v_jpadhold2).w,d1
	lsr.b	#bitL,d1
	bsr.s	.speed
	move.w	d0,obVelX(a0)
	beq.s	.done
	rol.w	#1,d0			; the sign says which way to face
	andi.b	#1,d0
	andi.b	#%11111110,obStatus(a0)
	or.b	d0,obStatus(a0)
	rts

.speed:					; bit 0 of d1 is backwards, and bit 1 forwards
	moveq	#%11,d0
	and.b	d1,d0
	add.w	d0,d0
	move.w	.speeds(pc,d0.w),d0
	rts
.speeds:
	dc.w	0,-$200,$200,0

	enum	blip_stands,blip_walks,blip_hops

Ani_Player:
	dc.w	.wait-Ani_Player,.walk-Ani_Player,.spring-Ani_Player
.wait:
	dc.b	11,1,1,1,2,2,2,1,1,1,2,2,3,afEnd
.walk:
	dc.b	5,4,5,6,7,afEnd
.spring:
	dc.b	3,8,afEnd
	!even
