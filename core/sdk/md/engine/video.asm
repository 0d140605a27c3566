; Tiles that change: a queue of transfers for the next V-int, and tile cues.

; Queues a copy to VRAM. d1.l = from, d2.w = to, d3.w = how many words.
; The queue holds 32, and drops the rest. Changes d0-d3 and a1.
QueueDMATransfer:
	lsr.l	#1,d1			; the VDP counts its source in words,
	move.w	d1,d0			; and only in 16 bits,
	neg.w	d0
	beq.s	.whole
	cmp.w	d3,d0
	bhs.s	.whole
	sub.w	d0,d3			; so this one must go in two parts
	movem.w	d0/d2-d3,-(sp)
	move.w	d0,d3
	bsr.s	.whole
	movem.w	(sp)+,d0/d2-d3
	add.w	d0,d2
	add.w	d0,d2
	ori.w	#$FFFF,d1
	addq.l	#1,d1
.whole:
	move.w	(v_dmaqueue_used).w,d0
	cmpi.w	#v_dmaqueue_end-v_dmaqueue,d0
	bhs.s	.done
	lea	(v_dmaqueue).w,a1
	adda.w	d0,a1
	addi.w	#14,(v_dmaqueue_used).w
	move.l	#$94939796,d0		; five register writes: a number, then a value
	movep.l	d0,0(a1)
	move.b	#$95,8(a1)
	movep.l	d1,3(a1)
	andi.b	#$7F,5(a1)
	movep.w	d3,1(a1)
	move.w	d2,d0			; then the command
	bsr.w	VRAMCommand
	ori.w	#$80,d0
	move.l	d0,10(a1)
.done:
	rts

; Sends what is queued. a5 = the control port. Changes d0 and a1.
ProcessDMAQueue:
	lea	(v_dmaqueue).w,a1
	move.w	(v_dmaqueue_used).w,d0
	beq.s	.done
.transfer:
	move.l	(a1)+,(a5)
	move.l	(a1)+,(a5)
	move.w	(a1)+,(a5)
	move.l	(a1)+,(a5)
	subi.w	#14,d0
	bne.s	.transfer
	clr.w	(v_dmaqueue_used).w
.done:
	rts

; Turns the VRAM address in d0.w into the command to write there, in d0.l.
VRAMCommand:
	andi.l	#$FFFF,d0
	lsl.l	#2,d0			; its top two bits go in the other word
	lsr.w	#2,d0
	ori.w	#$4000,d0
	swap	d0
	rts

; Tile cues (DPLCs) keep only the current frame's tiles in VRAM, at obGfx.
;   a0 = the object     a2 = its cues     d6.l = its art
;   a3 = a byte of RAM, at first 0, that remembers which frame is there
; Changes d0-d5, a1 and a2.
LoadDynPLC:
	moveq	#0,d0
	move.b	obFrame(a0),d0
	moveq	#1,d1
	add.b	d0,d1
	cmp.b	(a3),d1
	beq.s	.done
	move.b	d1,(a3)
	add.w	d0,d0
	adda.w	(a2,d0.w),a2
	if SonicDplcVer=1
	moveq	#0,d5
	move.b	(a2)+,d5
	else
	move.w	(a2)+,d5
	endif
	move.w	obGfx(a0),d4
	lsl.w	#5,d4			; which also drops the palette and flips
	bra.s	.next
.run:
	moveq	#0,d1
	move.b	(a2)+,d1		; 4 bits for the tiles less 1, 12 for the first
	move.w	d1,d3
	lsl.w	#8,d1
	move.b	(a2)+,d1
	andi.w	#$FFF,d1
	lsl.l	#5,d1
	add.l	d6,d1
	andi.w	#$F0,d3
	addi.w	#$10,d3			; a tile is $10 words
	move.w	d4,d2
	add.w	d3,d4
	add.w	d3,d4
	jsr	(QueueDMATransfer).l
.next:
	dbf	d5,.run
.done:
	rts
