; The loop that turns pieces into sprites, once for each way of flipping.
;
;   a piece:   y, size, tile word, x. In Sonic 1 the tile word may be at an odd
;              address; Sonic 2 has a second one, and a word for x.
;   a sprite:  y, size and link, tile word, x

draw_pieces macro xflip,yflip,{INTLABEL}
__LABEL__ label *
	cmpi.b	#80,d5
	bhs.w	BuildSprites_Full

	move.b	(a1),d0
	ext.w	d0
	if yflip
	moveq	#%0011,d4		; its bottom edge becomes its top
	and.b	1(a1),d4
	lsl.w	#3,d4
	addq.w	#8,d4
	add.w	d4,d0
	neg.w	d0
	endif
	add.w	d2,d0
	move.w	d0,(a2)+

	move.b	1(a1),(a2)+
	addq.b	#1,d5			; each sprite links to the next
	move.b	d5,(a2)+

	if SonicMappingsVer=1
	move.b	2(a1),d0
	lsl.w	#8,d0
	move.b	3(a1),d0
	else
	move.w	2(a1),d0
	endif
	add.w	a3,d0
	if xflip+yflip
	eori.w	#(xflip<<11)+(yflip<<12),d0
	endif
	move.w	d0,(a2)+

	if SonicMappingsVer=1
	move.b	4(a1),d0
	ext.w	d0
	else
	move.w	6(a1),d0
	endif
	if xflip
	moveq	#%1100,d4		; its right edge becomes its left
	and.b	1(a1),d4
	add.w	d4,d4
	addq.w	#8,d4
	add.w	d4,d0
	neg.w	d0
	endif
	add.w	d3,d0
	andi.w	#$1FF,d0
	bne.s	.store
	addq.w	#1,d0			; an x of 0 would mask other sprites
.store:
	move.w	d0,(a2)+

	if SonicMappingsVer=1
	addq.l	#5,a1
	else
	addq.l	#8,a1
	endif
	dbf	d1,__LABEL__
	rts
	endm

BuildSprites_Plain:	draw_pieces 0,0
BuildSprites_FlipY:	draw_pieces 0,1
BuildSprites_FlipX:
	btst	#1,d4
	bne.w	BuildSprites_FlipXY
BuildSprites_OnlyX:	draw_pieces 1,0
BuildSprites_FlipXY:	draw_pieces 1,1

BuildSprites_Full:
	rts
