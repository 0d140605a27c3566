; The object engine. Include this file, then define:
;
;   Obj_Index   a dc.l for each kind of object; the first has the ID 1
;   Init        (optional) runs once, to load pictures and place objects
;
; A name that your sketch defines replaces the engine's, and a file of your
; sketch replaces the engine's file of that name.

; Set these before the include to change them.
SonicMappingsVer = 1			; 2 for Sonic 2's mappings and scripts
SonicDplcVer = SonicMappingsVer
SubSprites = 1				; 0 leaves them out, for you to add

	include	"engine/hardware.asm"
	include	"engine/ram.asm"
	include	"engine/fields.asm"
	include	"engine/macros.asm"

	include	"engine/vectors.asm"
	include	"engine/mascot_art.asm"
	include	"engine/start.asm"
	include	"engine/frame.asm"
	include	"engine/pads.asm"
	include	"engine/video.asm"
	include	"engine/pictures.asm"
	include	"engine/camera.asm"
	include	"engine/maths.asm"
	include	"engine/mascot.asm"
	include	"engine/objects.asm"
	include	"engine/animate.asm"
	include	"engine/display.asm"
	include	"engine/build_sprites.asm"
	if SubSprites
	include	"engine/sub_sprites.asm"
	endif
