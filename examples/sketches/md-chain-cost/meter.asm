; Measures a frame's work with the VDP's line counter, before and after a chain
; is made. A line is 488 cycles, and two frames are timed at once.

	rsset	$FFFF8000
column		rs.w	1
slotsBefore	rs.w	1
linesBefore	rs.w	1

; a3 = a routine that makes a chain, d0.w = the column for its figures.
ShowCost:
	move.w	d0,(column).w
	move.l	a3,-(sp)
	bsr.s	CountSlots
	move.w	d0,(slotsBefore).w
	bsr.s	TimeTwoFrames
	move.w	d0,(linesBefore).w
	movea.l	(sp)+,a3
	jsr	(a3)

	bsr.s	CountSlots
	sub.w	(slotsBefore).w,d0
	move.w	d0,d5
	moveq	#24,d1
	bsr.s	PrintNumber
	move.w	d5,d0
	mulu.w	#object_size,d0
	moveq	#25,d1
	bsr.s	PrintNumber
	bsr.s	TimeTwoFrames
	sub.w	(linesBefore).w,d0
	mulu.w	#488/2,d0
	moveq	#26,d1
	bra.s	PrintNumber

CountSlots:
	jsr	FindFreeObj
	move.w	a1,d0
	lsr.w	#6,d0
	rts

; Gives d0.w = the lines that they take.
TimeTwoFrames:
	tst.b	(vdp_counter).l		; waits for line 0
	bne.s	TimeTwoFrames
	rept	2
	bsr.w	ExecuteObjects
	bsr.w	BuildSprites
	endr
	moveq	#0,d0
	move.b	(vdp_counter).l,d0
	rts

; Writes d0.w on plane A, in row d1.w, from the last digit leftwards.
PrintNumber:
	moveq	#0,d2
	move.w	d0,d2
	lsl.w	#6,d1
	add.w	(column).w,d1
	add.w	d1,d1
	addi.w	#vram_fg,d1
	lea	(Digits_Map).l,a1
.digit:
	move.w	d1,d0
	jsr	VRAMCommand
	move.l	d0,(vdp_control_port).l
	divu.w	#10,d2
	swap	d2
	add.w	d2,d2
	move.w	(a1,d2.w),d0
	addi.w	#digitTile,d0
	move.w	d0,(vdp_data_port).l
	subq.w	#2,d1
	clr.w	d2
	swap	d2
	bne.s	.digit
	rts
