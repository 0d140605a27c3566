; Gives plane B another sideways scroll on each pair of lines.

Obj_Water:
	lea	(v_hscrolltablebuffer+2).w,a1
	lea	(Sine_Data).l,a2
	move.w	(v_framecount).w,d2
	lsl.w	#2,d2
	moveq	#224/2-1,d3
.lines:
	addi.w	#14,d2
	andi.w	#$1FE,d2
	move.w	(a2,d2.w),d0
	asr.w	#6,d0
	subi.w	#32,d0			; the picture is wider than the screen
	move.w	d0,(a1)
	move.w	d0,4(a1)
	addq.l	#8,a1
	dbf	d3,.lines
	rts
