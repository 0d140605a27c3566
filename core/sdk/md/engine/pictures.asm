; Routines for the pictures that incsprite and incplane make. Both take
;   a1 = the picture's label
;   d0.w = make_art_tile(first tile, palette line, in front)
; and keep every register.

picture_tilecount = 0
picture_columns = 2
picture_rows = 4
picture_palette = 6
picture_tiles = 38			; the map follows the tiles

; Copies the tiles to VRAM, and the colours to the palette line. Line 0 holds
; the mascot's colours until a picture replaces them.
LoadPicture:
	movem.l	d0-d1/a1-a2,-(sp)
	move.w	d0,d1
	lsr.w	#8,d1
	andi.w	#$60,d1
	lea	(v_pal_dry+2).w,a2	; colour 0 is transparent, and is left alone
	adda.w	d1,a2
	lsl.w	#5,d0
	bsr.w	VRAMCommand
	move.l	d0,(vdp_control_port).l
	move.w	picture_tilecount(a1),d0
	addq.l	#picture_palette+2,a1
	moveq	#15-1,d1
.colour:
	move.w	(a1)+,(a2)+
	dbf	d1,.colour
	lea	(vdp_data_port).l,a2
	lsl.w	#3,d0
	bra.s	.next
.row:
	move.l	(a1)+,(a2)
.next:
	dbf	d0,.row
	movem.l	(sp)+,d0-d1/a1-a2
	rts

; Writes the names of an incplane into a plane.
;   d1.w = where its top left corner goes: vram_fg or vram_bg, plus 2 for each
;          cell across and 128 for each cell down
DrawPicture:
	movem.l	d0-d4/a1-a2,-(sp)
	move.w	d0,d2
	moveq	#0,d0
	move.w	picture_tilecount(a1),d0
	lsl.l	#5,d0
	lea	picture_tiles(a1,d0.l),a2
	move.w	picture_rows(a1),d3
	bra.s	.nextRow
.row:
	move.w	d1,d0
	bsr.w	VRAMCommand
	move.l	d0,(vdp_control_port).l
	move.w	picture_columns(a1),d4
	bra.s	.nextCell
.cell:
	move.w	d2,d0
	add.w	(a2)+,d0
	move.w	d0,(vdp_data_port).l
.nextCell:
	dbf	d4,.cell
	addi.w	#64*2,d1
.nextRow:
	dbf	d3,.row
	movem.l	(sp)+,d0-d4/a1-a2
	rts
