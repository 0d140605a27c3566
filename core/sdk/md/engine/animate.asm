; Animation scripts. A table of offsets leads to the scripts. Each is a delay
; (a frame shows for that many ticks and one more), frames, and a command.

afEnd = $FF				; start again
afBack = $FE				; go back as many frames as the next byte says
afChange = $FD				; switch to the script in the next byte
afRoutine = $FC				; add 2 to obRoutine
afReset = $FB				; rewind, and clear ob2ndRout
af2ndRoutine = $FA			; add 2 to ob2ndRout

; Runs one tick of the script obAnim. a0 = the object, a1 = the table.
; Changes d0, d1 and a1.
AnimateSprite:
	moveq	#0,d0
	move.b	obAnim(a0),d0
	cmp.b	obPrevAni(a0),d0
	beq.s	.tick
	move.b	d0,obPrevAni(a0)	; another script, so start it afresh
	clr.b	obAniFrame(a0)
	clr.b	obTimeFrame(a0)
.tick:
	subq.b	#1,obTimeFrame(a0)
	bpl.s	.done
	add.w	d0,d0
	adda.w	(a1,d0.w),a1
	move.b	(a1)+,obTimeFrame(a0)
	moveq	#0,d1
	move.b	obAniFrame(a0),d1
	move.b	(a1,d1.w),d0
	bmi.s	.command
.show:					; d0 = the frame's byte, d1 = where it was
	addq.b	#1,d1
	move.b	d1,obAniFrame(a0)
	move.b	obStatus(a0),d1
	if SonicMappingsVer=1
	rol.b	#3,d0			; in Sonic 1, bits 5 and 6 flip the frame
	eor.b	d0,d1
	lsr.b	#3,d0
	else
	andi.b	#$7F,d0
	endif
	move.b	d0,obFrame(a0)
	andi.b	#%11,d1
	andi.b	#%11111100,obRender(a0)
	or.b	d1,obRender(a0)
.done:
	rts

.command:
	cmpi.b	#afBack,d0
	blo.s	.other
	beq.s	.back
	moveq	#0,d1
	bra.s	.again
.back:
	sub.b	1(a1,d1.w),d1
.again:
	move.b	(a1,d1.w),d0
	bra.s	.show

.other:
	cmpi.b	#afChange,d0
	bne.s	.routine
	move.b	1(a1,d1.w),obAnim(a0)
.routine:
	cmpi.b	#afRoutine,d0
	bne.s	.reset
	addq.b	#2,obRoutine(a0)
	if SonicMappingsVer<>1
	clr.b	obTimeFrame(a0)
	addq.b	#1,obAniFrame(a0)
	endif
.reset:
	cmpi.b	#afReset,d0
	bne.s	.second
	clr.b	obAniFrame(a0)
	clr.b	ob2ndRout(a0)
.second:
	cmpi.b	#af2ndRoutine,d0
	bne.s	.done
	addq.b	#2,ob2ndRout(a0)
	rts
