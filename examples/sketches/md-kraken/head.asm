; Children are drawn behind the main sprite and one another. So this object has
; no main sprite: child 0 is the pupil, child 1 the head, and the rest bubbles.

Obj_Head:
	bsr.w	Steer
	move.w	(v_framecount).w,d0	; it drifts in a figure of eight
	jsr	CalcSine
	asr.w	#3,d0
	add.w	(homeX).w,d0
	move.w	d0,(headX).w
	move.w	d0,obX(a0)
	asr.w	#5,d1
	move.w	d1,(gaze).w		; and looks where it is going
	move.w	(v_framecount).w,d0
	add.w	d0,d0
	jsr	CalcSine
	asr.w	#5,d0
	add.w	(homeY).w,d0
	move.w	d0,(headY).w
	move.w	d0,obY(a0)

	lea	subspr_data(a0),a1
	move.w	(headX).w,d1
	add.w	(gaze).w,d1
	move.w	d1,(a1)+
	addq.w	#5,d0
	move.w	d0,(a1)+
	move.w	#framePupil,(a1)+
	move.l	(headX).w,(a1)+		; x and y at once
	move.w	#frameHead,(a1)+

	move.w	(v_framecount).w,d2
	moveq	#20,d3
	moveq	#6-1,d4
.bubble:
	addi.w	#93,d2
	move.w	d2,d0
	lsl.w	#2,d0
	jsr	CalcSine
	asr.w	#6,d0
	add.w	d3,d0
	move.w	d0,(a1)+
	moveq	#0,d0
	sub.b	d2,d0			; from 255 up to 0, and round again
	subi.w	#16,d0
	move.w	d0,(a1)+
	move.w	#frameBubble,(a1)+
	addi.w	#56,d3
	dbf	d4,.bubble

	move.w	#1*$80,d0
	jmp	DisplaySprite3

Steer:
	move.b	(v_jpadhold1).w,d1
	lea	(homeY).w,a1
	moveq	#40,d2
	moveq	#127,d3
	bsr.s	.axis
	lea	(homeX).w,a1
	moveq	#64,d2
	move.w	#256,d3
	bsr.s	.axis

	moveq	#btnABC,d0		; the curl eases toward 255 or 0
	and.b	(v_jpadhold1).w,d0
	sne	d0
	sub.w	(curl).w,d0
	asr.w	#4,d0
	add.w	d0,(curl).w
	rts

.axis:					; two bits of d1 move (a1), from d2 to d3
	lsr.b	#1,d1
	bcc.s	.forward
	cmp.w	(a1),d2
	bge.s	.forward
	subq.w	#2,(a1)
.forward:
	lsr.b	#1,d1
	bcc.s	.done
	cmp.w	(a1),d3
	ble.s	.done
	addq.w	#2,(a1)
.done:
	rts
