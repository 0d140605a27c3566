; Macros for the VDP, and for writing mappings and tile cues.

; The tile word for obGfx.
make_art_tile function tile,palette,front,((front&1)<<15)|((palette&3)<<13)|(tile&$7FF)
tiles_to_bytes function tile,(tile&$7FF)<<5

; Commands for the control port: write to this address.
vram_write function address,$40000000|((address&$3FFF)<<16)|((address>>14)&3)
cram_write function address,$C0000000|(address<<16)
vsram_write function address,$40000010|(address<<16)

locVRAM macro address,port
	if ARGCOUNT=1
	move.l	#vram_write(address),(vdp_control_port).l
	else
	move.l	#vram_write(address),port
	endif
	endm

; A table of offsets from its own start:
;
;	Map_Ball:	mappingsTable
;			mappingsTableEntry.w Ball_Small
;	Ball_Small:	spriteHeader
;			spritePiece -8,-8,2,2,0,0,0,0,0
;	Ball_Small_End:
offsetTable macro {INTLABEL}
	!even
current_offset_table := *
__LABEL__ label *
	endm

offsetTableEntry macro target
	dc.ATTRIBUTE (target)-current_offset_table
	endm

mappingsTable macro {INTLABEL}
__LABEL__ offsetTable
	endm

mappingsTableEntry macro target
	offsetTableEntry.ATTRIBUTE target
	endm

; A frame starts with its number of pieces: a byte in Sonic 1, a word in Sonic 2.
spriteHeader macro {INTLABEL}
	if SonicMappingsVer=1
__LABEL__ label *
	dc.b	(__LABEL___End-__LABEL__-1)/5
	else
	!even
__LABEL__ label *
	dc.w	(__LABEL___End-__LABEL__-2)/8
	endif
	endm

piece_word function tile,xflip,yflip,palette,front,make_art_tile(tile,palette,front)|((yflip&1)<<12)|((xflip&1)<<11)

; x and y are the top left corner, from the object's centre. The size is in cells.
spritePiece macro x,y,width,height,tile,xflip,yflip,palette,front
	spritePiece2P x,y,width,height,tile,xflip,yflip,palette,front,(tile)>>1,xflip,yflip,palette,front
	endm

; Sonic 2 keeps a second tile word, for its split screen.
spritePiece2P macro x,y,width,height,tile,xflip,yflip,palette,front,tile2,xflip2,yflip2,palette2,front2
	dc.b	(y)&$FF,((((width)-1)&3)<<2)|(((height)-1)&3)
	if SonicMappingsVer=1
	dc.b	piece_word(tile,xflip,yflip,palette,front)>>8,(tile)&$FF,x
	else
	dc.w	piece_word(tile,xflip,yflip,palette,front),piece_word(tile2,xflip2,yflip2,palette2,front2),x
	endif
	endm

; Tile cues are listed like frames, and also closed by a label that ends in _End.
dplcHeader macro {INTLABEL}
	if SonicDplcVer=1
__LABEL__ label *
	dc.b	(__LABEL___End-__LABEL__-1)/2
	else
	!even
__LABEL__ label *
	dc.w	(__LABEL___End-__LABEL__-2)/2
	endif
	endm

dplcEntry macro count,first
	dc.b	((((count)-1)&15)<<4)|(((first)>>8)&15),(first)&$FF
	endm
