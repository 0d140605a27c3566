; The camera stays at (0, 0) until the sketch writes v_screenposx and
; v_screenposy, or names an object to follow:
;
;	move.w	#v_player,(v_cameratarget).w

MoveCamera:
	move.w	(v_cameratarget).w,d0
	beq.s	.done
	movea.w	d0,a0
	move.w	obX(a0),d0
	subi.w	#320/2,d0
	lea	(v_limitleft2).w,a1
	bsr.s	.limit
	move.w	d0,(v_screenposx).w
	asr.w	#1,d0			; the background is further away
	move.w	d0,(v_bgscreenposx).w
	move.w	obY(a0),d0
	subi.w	#224/2,d0
	lea	(v_limittop2).w,a1
	bsr.s	.limit
	move.w	d0,(v_screenposy).w
.done:
	rts

.limit:					; keeps d0 between the two words at a1
	cmp.w	2(a1),d0
	ble.s	.notAbove
	move.w	2(a1),d0
.notAbove:
	cmp.w	(a1),d0
	bge.s	.done
	move.w	(a1),d0
	rts

; Scrolls each plane to its camera. The buffer is filled only when a camera has
; moved, so an object may write its own scroll for each line there.
ScrollPlanes:
	move.w	(v_screenposy).w,(v_scrposy_vdp).w
	move.w	(v_bgscreenposy).w,(v_scrposy_vdp+2).w
	move.w	(v_screenposx).w,d0
	neg.w	d0
	swap	d0
	move.w	(v_bgscreenposx).w,d0
	neg.w	d0
	cmp.l	(v_scrposx_filled).w,d0
	beq.s	.done
	move.l	d0,(v_scrposx_filled).w
	lea	(v_hscrolltablebuffer).w,a1
	move.w	#224-1,d1
.line:
	move.l	d0,(a1)+
	dbf	d1,.line
.done:
	rts
