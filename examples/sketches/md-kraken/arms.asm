; Each joint starts where the last one ended, and turns a little further. The
; turn is a sine wave that runs down the arm, plus the curl.

armNumber = $0A				; the one byte that sub sprites leave free

; For each arm: its angle from straight down, and how hard it curls inward.
Arms:
	dc.b	-52,8,-28,4,-9,1,9,-1,28,-4,52,-8
; For each joint, the pixels from the last one.
Lengths:
	dc.b	29,13,12,12,12,11,10,8

Obj_Arm:
	move.l	(headX).w,d5		; d5 = x and d6 = y, both 16.16
	move.w	d5,obY(a0)
	swap	d5
	move.w	d5,obX(a0)
	swap	d5
	clr.w	d5
	move.w	(headY).w,d6
	addq.w	#4,d6
	swap	d6

	moveq	#0,d0
	move.b	armNumber(a0),d0
	move.w	(v_framecount).w,d3	; d3 = the wave's phase
	lsl.w	#2,d3
	moveq	#43,d1
	mulu.w	d0,d1
	add.w	d1,d3
	add.w	d0,d0
	move.b	Arms(pc,d0.w),d2	; d2 = the angle, 8.8
	lsl.w	#8,d2
	move.b	Arms+1(pc,d0.w),d4
	ext.w	d4
	moveq	#80,d0
	add.w	(curl).w,d0
	muls.w	d0,d4
	movea.w	d4,a3			; a3 = the curl at each joint

	lea	subspr_data(a0),a1
	lea	Lengths(pc),a2
	moveq	#frameJoint,d4
.joint:
	move.w	d2,d0
	lsr.w	#8,d0
	jsr	CalcSine
	movea.w	d2,a4
	moveq	#0,d2
	move.b	(a2)+,d2
	lsl.w	#8,d2
	muls.w	d2,d0
	muls.w	d2,d1
	move.w	a4,d2
	add.l	d0,d5
	add.l	d1,d6
	move.l	d5,(a1)			; the next write covers each fraction
	move.l	d6,2(a1)
	move.w	d4,4(a1)
	addq.l	#next_subspr,a1

	subi.w	#42,d3
	move.w	d3,d0
	jsr	CalcSine
	muls.w	#14,d0
	add.w	d0,d2
	add.w	a3,d2
	addq.w	#1,d4			; each joint's picture is smaller
	cmpi.w	#frameJoint+8,d4
	blo.s	.joint

	move.w	#2*$80,d0		; behind the head
	jmp	DisplaySprite3
