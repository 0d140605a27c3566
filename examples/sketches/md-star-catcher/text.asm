; Writes the score and the title on plane A.

cell function x,y,vram_write(vram_fg+(y*128)+(x*2))

; The order of the letters in font.png. A heart follows them.
	charset	'0','9',0
	charset	'A','F',10
	charset	'H','J',16
	charset	'L','P',19
	charset	'R','U',24
	charset	'W',28
	charset	'Y',29
	charset	' ',30
blank = 30
heart = 31

Score:	dc.b	"SCORE ",-1
Best:	dc.b	"BEST ",-1
Title:	dc.b	"STAR CATCHER",-1
Prompt:	dc.b	"PRESS  START",-1
Nothing:
	dc.b	"            ",-1
	charset
	even

ShowStatus:
	lea	(vdp_control_port).l,a5
	lea	(Font_Map).l,a2
	move.l	#cell(2,1),(a5)
	lea	Score(pc),a1
	move.w	(score).w,d2
	bsr.s	PrintFigure
	move.l	#cell(30,1),(a5)
	lea	Best(pc),a1
	move.w	(best).w,d2
	bsr.s	PrintFigure

	move.l	#cell(18,1),(a5)
	moveq	#0,d2
.life:
	moveq	#heart,d0
	cmp.w	(lives).w,d2
	blo.s	.put
	moveq	#blank,d0
.put:
	bsr.s	PrintLetter
	addq.w	#1,d2
	cmpi.w	#3,d2
	blo.s	.life

	move.l	#cell(14,9),(a5)
	lea	Title(pc),a1
	bsr.s	.betweenGames
	move.l	#cell(14,12),(a5)
	lea	Prompt(pc),a1
	btst	#5,(v_framebyte).w	; it blinks
	beq.s	.nothing
.betweenGames:
	tst.w	(lives).w
	beq.s	Print
.nothing:
	lea	Nothing(pc),a1

; Prints the text at a1.
Print:
	moveq	#0,d0
	move.b	(a1)+,d0
	bmi.s	.done
	bsr.s	PrintLetter
	bra.s	Print
.done:
	rts

; Prints the text at a1, then d2.w as three digits.
PrintFigure:
	bsr.s	Print
	ext.l	d2
	divu.w	#1000,d2
	moveq	#100,d1
	bsr.s	.digit
	moveq	#10,d1
	bsr.s	.digit
	moveq	#1,d1
.digit:
	clr.w	d2			; go on with the remainder
	swap	d2
	divu.w	d1,d2
	move.w	d2,d0

PrintLetter:
	add.w	d0,d0
	move.w	(a2,d0.w),d0
	addi.w	#fontTile,d0
	move.w	d0,(vdp_data_port).l
	rts
