; Reads both pads. Each gets a byte of held buttons and a byte of new presses,
; with a 1 for Start, A, C, B, right, left, down and up, from bit 7 to bit 0.
; Changes d0, d1, a0 and a1.

ReadJoypads:
	lea	(v_jpadhold1).w,a0
	lea	(port_1_data).l,a1
	bsr.s	.one
	move.w	(v_jpadhold1).w,(v_jpadhold2).w
	lea	(port_2_data).l,a1
.one:
	move.b	#$40,(a1)		; a pad has six wires for eight buttons,
	nop				; and needs a moment to switch them
	nop
	moveq	#%00111111,d0
	and.b	(a1),d0			; C, B and the directions
	move.b	#0,(a1)
	nop
	nop
	moveq	#%00110000,d1
	and.b	(a1),d1			; Start and A
	lsl.b	#2,d1
	or.b	d1,d0
	move.b	(a0),d1
	or.b	d0,d1			; so far, 0 means pressed
	not.b	d0
	not.b	d1
	move.b	d0,(a0)+
	move.b	d1,(a0)+
	rts
