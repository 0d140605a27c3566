; Sub sprites: with bit 6 of obRender set, one object draws a main frame and up
; to 8 children from the same mappings, each at a place of its own in the level.
; Their data lies over the ordinary fields, so such an object cannot also move
; or animate itself. Most are looked after by a second, ordinary object.

mainspr_mapframe = $0B			; b  0 draws no main sprite
mainspr_width = $0E			; b  half sizes; only these are culled
mainspr_childsprites = $0F		; b
mainspr_height = $14			; b  lies in the first child's spare byte

subspr_data = $10			; each child: x, y, a spare byte, its frame
next_subspr = 6
sub2_x_pos = $10
sub2_y_pos = $12
sub2_mapframe = $15
sub3_x_pos = $16
sub3_y_pos = $18
sub3_mapframe = $1B
sub4_x_pos = $1C
sub4_y_pos = $1E
sub4_mapframe = $21
sub5_x_pos = $22
sub5_y_pos = $24
sub5_mapframe = $27
sub6_x_pos = $28
sub6_y_pos = $2A
sub6_mapframe = $2D
sub7_x_pos = $2E
sub7_y_pos = $30
sub7_mapframe = $33
sub8_x_pos = $34
sub8_y_pos = $36
sub8_mapframe = $39
sub9_x_pos = $3A
sub9_y_pos = $3C
sub9_mapframe = $3F

; Queues the object in a0 without reading obPriority, which the second child
; covers. d0.w = the priority times $80. Changes a1.
DisplaySprite3:
	lea	(v_spritequeue).w,a1
	adda.w	d0,a1
	join_queue a0,a1

; BuildSprites comes here with the object in a0 and its flags in d4.
BuildSprites_MultiDraw:
	move.w	obX(a0),d3
	sub.w	(v_screenposx).w,d3
	move.w	obY(a0),d2
	sub.w	(v_screenposy).w,d2
	moveq	#0,d0
	move.b	mainspr_width(a0),d0
	moveq	#32,d1
	btst	#4,d4
	beq.s	.cull
	move.b	mainspr_height(a0),d1
.cull:
	bsr.w	BuildSprites_Cull
	bcc.s	.done

	movea.w	obGfx(a0),a3
	moveq	#0,d1
	move.b	mainspr_mapframe(a0),d1
	beq.s	.children
	bsr.s	.draw
.children:
	bset	#7,obRender(a0)
	lea	subspr_data(a0),a6
	moveq	#0,d0
	move.b	mainspr_childsprites(a0),d0
	bra.s	.next
.child:
	swap	d0			; drawing changes only the low word
	move.w	(a6)+,d3
	sub.w	(v_screenposx).w,d3
	addi.w	#128,d3
	move.w	(a6)+,d2
	sub.w	(v_screenposy).w,d2
	addi.w	#128,d2
	moveq	#0,d1
	move.b	1(a6),d1
	addq.l	#2,a6
	bsr.s	.draw
	swap	d0
.next:
	dbf	d0,.child
.done:
	bra.w	BuildSprites_NextObj

.draw:					; the frame in d1, at d3 and d2
	move.b	obRender(a0),d4
	movea.l	obMap(a0),a1
	bsr.w	BuildSprites_FindFrame
	bpl.w	ChkDrawSprite
	rts
