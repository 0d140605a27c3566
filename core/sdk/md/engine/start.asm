; From power-on to the first frame.

Engine_Start:
	move.w	#$2700,sr		; no interrupts yet
	moveq	#$F,d0			; later consoles lock the VDP
	and.b	(console_version).l,d0	; until they are given a password
	beq.s	.unlocked
	move.l	#'SEGA',(security_addr).l
.unlocked:
	lea	(vdp_control_port).l,a5
	lea	(vdp_data_port).l,a6
	tst.w	(a5)			; drops any half-written command
	lea	Engine_Registers(pc),a0
	moveq	#(Engine_Registers_End-Engine_Registers)/2-1,d1
.register:
	move.w	(a0)+,(a5)
	dbf	d1,.register

	move.l	#vram_write(0)+$80,(a5)	; a DMA fills VRAM with zeros,
	move.w	#0,(a6)
	moveq	#0,d0			; while the CPU clears RAM
	movea.l	d0,a0
	move.w	#$10000/16-1,d1
.clear:
	move.l	d0,-(a0)
	move.l	d0,-(a0)
	move.l	d0,-(a0)
	move.l	d0,-(a0)
	dbf	d1,.clear
.filling:
	moveq	#2,d1
	and.w	(a5),d1
	bne.s	.filling
	move.w	#$8F02,(a5)		; from now on, step by words

	move.l	#vsram_write(0),(a5)
	moveq	#20-1,d1
.scroll:
	move.l	d0,(a6)
	dbf	d1,.scroll

	moveq	#$9F-$100,d0		; silences the four channels of the PSG
.channel:
	move.b	d0,(psg_input).l
	addi.b	#$20,d0
	bcc.s	.channel

	lea	(Pal_Player).l,a0
	lea	(v_pal_dry).w,a1
	moveq	#16-1,d1
.colour:
	move.w	(a0)+,(a1)+
	dbf	d1,.colour

	move.b	#$40,(port_1_control).l
	move.b	#$40,(port_2_control).l
	move.w	#$7FFF,(v_limitright2).w

	if exists(Init)
	jsr	(Init).l
	endif

	move.w	#$8174,(vdp_control_port).l	; display, V-int and DMA on
	move.w	#$2300,sr
	stop	#$2300			; so that the first frame has all its time
	jsr	(ReadJoypads).l
	jmp	(Engine_Loop).l

Engine_Registers:
	dc.w	$8004			; no H-int
	dc.w	$8114			; display off, DMA on
	dc.w	$8200+(vram_fg>>10)
	dc.w	$8300+($A000>>10)	; the window, which is not shown
	dc.w	$8400+(vram_bg>>13)
	dc.w	$8500+(vram_sprites>>9)
	dc.w	$8700			; the backdrop is colour 0
	dc.w	$8AFF
	dc.w	$8B03			; a horizontal scroll for each line
	dc.w	$8C81			; 320 pixels wide
	dc.w	$8D00+(vram_hscroll>>10)
	dc.w	$8F01			; step by bytes, for the fill
	dc.w	$9001			; planes of 64 by 32 cells
	dc.w	$9100,$9200		; no window
	dc.w	$93FF,$94FF,$9780	; the fill: all of VRAM
Engine_Registers_End:
