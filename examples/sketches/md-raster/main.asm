; A whole ROM, with no engine. The picture has only the city and the sun. An
; interrupt on each line changes the backdrop's colour, which paints the sky and
; the sea, and the vertical scroll, which shows the city again upside down.

vdpData = $C00000
vdpControl = $C00004
writeVRAM = $40000000
writeCRAM = $C0000000
writeVSRAM = $40000010
writePlaneA = $40000003			; at $C000
writeScrolls = $7C000003		; at $FC00

shore = 144				; the first line of water

	rsset	$FFFF8000
lines	rs.l	226			; for each line, a colour and a vertical scroll
time	rs.w	1

	dc.l	$FFFE00,Start		; the stack, and the first instruction
	dcb.l	26,Crash
	dc.l	HBlank,Crash,VBlank
	dcb.l	33,Crash
	org	$200			; the build writes a header into the gap

Start:
	moveq	#$F,d0			; later consoles want a password
	and.b	$A10001,d0
	beq.s	.unlocked
	move.l	#'SEGA',$A14000
.unlocked:
	lea	vdpData,a5		; these two never change
	lea	vdpControl,a6
	lea	Registers(pc),a0
	moveq	#(RegistersEnd-Registers)/2-1,d1
.register:
	move.w	(a0)+,(a6)
	dbf	d1,.register

	move.l	#writeVRAM,(a6)
	moveq	#0,d0
	move.w	d0,(time).w
	move.w	#$10000/4-1,d1
.clear:
	move.l	d0,(a5)
	dbf	d1,.clear

	move.l	#writeVRAM+(32<<16),(a6)	; from tile 1
	lea	City_Tiles,a0
	move.w	#City_TileCount*8-1,d1
.tiles:
	move.l	(a0)+,(a5)
	dbf	d1,.tiles

	move.l	#writeCRAM,(a6)
	lea	City_Palette,a0
	moveq	#16-1,d1
.palette:
	move.w	(a0)+,(a5)
	dbf	d1,.palette

	lea	City_Map,a0
	move.l	#writePlaneA,d2
	moveq	#City_Rows-1,d3
.row:
	move.l	d2,(a6)
	moveq	#City_Columns-1,d1
.cell:
	moveq	#1,d0
	add.w	(a0)+,d0
	move.w	d0,(a5)
	dbf	d1,.cell
	addi.l	#(64*2)<<16,d2
	dbf	d3,.row

	lea	(lines).w,a0		; spreads the bands of colour over the lines
	lea	Bands(pc),a1
.band:
	move.w	(a1)+,d1
	beq.s	.ready
	move.w	(a1)+,d0
	swap	d0
	clr.w	d0
	subq.w	#1,d1
.line:
	move.l	d0,(a0)+
	dbf	d1,.line
	bra.s	.band

.ready:
	move.w	#$8124,(a6)		; V-int on
.idle:
	stop	#$2300
	bra.s	.idle

; Sets up the next line. a4 walks through the table.
HBlank:
	move.l	#writeCRAM,(a6)
	move.w	(a4)+,(a5)
	move.l	#writeVSRAM,(a6)
	move.w	(a4)+,(a5)
	rte

; Moves the ripples on. They grow toward the bottom, where the water is near.
VBlank:
	move.w	#$8164,(a6)		; display on
	move.w	#$8014,(a6)		; H-int on
	addq.w	#1,(time).w
	move.l	#writeScrolls+((shore*4)<<16),(a6)
	lea	(lines+shore*4).w,a0
	lea	Ripple(pc),a1
	move.w	(time).w,d3
	lsr.w	#2,d3
	moveq	#0,d2			; lines below the shore
.line:
	subq.w	#3,d3
	andi.w	#31,d3
	move.b	(a1,d3.w),d0
	ext.w	d0
	muls.w	d2,d0
	asr.w	#8,d0
	move.w	d0,(a5)			; plane A's sideways scroll
	move.w	d0,(a5)

	sub.w	d2,d0			; the line d2 below the shore shows the
	sub.w	d2,d0			; one that is 1.5 times as far above it
	move.w	d2,d1
	lsr.w	#1,d1
	sub.w	d1,d0
	addq.l	#2,a0
	move.w	d0,(a0)+
	addq.w	#1,d2
	cmpi.w	#224-shore,d2
	blo.s	.line

	lea	(lines).w,a4
	bra.s	HBlank			; for line 0

Crash:
	bra.s	Crash

Registers:
	dc.w	$8004,$8104		; interrupts and display off
	dc.w	$8230,$8407,$857C,$8D3F	; plane A, plane B, sprites, scroll table
	dc.w	$8700			; the backdrop is colour 0
	dc.w	$8A00			; an H-int on every line
	dc.w	$8B03			; a sideways scroll for each line
	dc.w	$8C81,$8F02,$9001	; 320 pixels, words, 64 by 32 cells
	dc.w	$9100,$9200		; no window
RegistersEnd:

Ripple:
	dc.b	0,2,5,7,8,10,11,12,12,12,11,10,8,7,5,2
	dc.b	0,-2,-5,-7,-8,-10,-11,-12,-12,-12,-11,-10,-8,-7,-5,-2

; How many lines, and their colour.
Bands:
	dc.w	14,$400,1,$602,2,$400,12,$602,1,$804,2,$602,12,$804,1,$826,2,$804
	dc.w	12,$826,1,$828,2,$826,12,$828,1,$84A,2,$828,12,$84A,1,$84C,2,$84A
	dc.w	12,$84C,1,$66E,2,$84C,12,$66E,1,$48E,2,$66E,20,$48E
	dc.w	14,$848,1,$846,2,$848,14,$846,1,$824,2,$846,14,$824,1,$622,2,$824
	dc.w	14,$622,1,$400,2,$622,14,$400
	dc.w	0

City:	incplane "city.png"
