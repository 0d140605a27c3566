; The engine's variables, at the addresses that Sonic 1 has them.
; All of $FFFF0000 to $FFFFABFF is yours; from $FFFF8000 up, (name).w reaches it.

v_spritequeue = $FFFFAC00		; 8 queues: a count of bytes, then 63 slots
v_dmaqueue = $FFFFC800			; transfers that wait for the V-int
v_dmaqueue_end = v_dmaqueue+(32*14)
v_hscrolltablebuffer = $FFFFCC00	; for each line, a word for plane A and for B
v_objspace = $FFFFD000			; 128 slots
v_player = v_objspace
v_lvlobjspace = $FFFFD800		; the 96 that FindFreeObj hands out
v_lvlobjend = $FFFFF000
v_objend = v_lvlobjend

v_jpadhold2 = $FFFFF602			; what steers the player: a copy of pad 1
v_jpadpress2 = $FFFFF603
v_jpadhold1 = $FFFFF604			; buttons that are down
v_jpadpress1 = $FFFFF605		; those that have just gone down
v_scrposy_vdp = $FFFFF616		; the vertical scroll of plane A, then of B
v_scrposx_filled = $FFFFF61A		; the cameras that the scroll buffer holds
v_vbla_routine = $FFFFF62A		; not 0 while a finished frame waits to be sent
v_spritecount = $FFFFF62C
v_dmaqueue_used = $FFFFF630		; bytes
v_random = $FFFFF636

v_screenposx = $FFFFF700		; the camera, 16.16; plane A follows it
v_screenposy = $FFFFF704
v_bgscreenposx = $FFFFF708		; the background's camera; plane B follows it
v_bgscreenposy = $FFFFF70C
v_bg3screenposx = $FFFFF718
v_bg3screenposy = $FFFFF71C
v_cameratarget = $FFFFF720		; the slot that the camera follows, or 0
v_limitleft2 = $FFFFF728		; how far it may go when it follows
v_limitright2 = $FFFFF72A
v_limittop2 = $FFFFF72C
v_limitbtm2 = $FFFFF72E
v_sonframenum = $FFFFF766		; the player's frame that is in VRAM, plus 1

v_spritetablebuffer = $FFFFF800		; 80 sprites
v_pal_dry = $FFFFFB00			; 64 colours
v_systemstack = $FFFFFE00
v_framecount = $FFFFFE04		; how often the objects have run
v_framebyte = v_framecount+1
v_vbla_count = $FFFFFE0C		; V-ints, as a long
v_vbla_byte = v_vbla_count+3

; Sonic 2's names, and later ones of Sonic 1.
Object_Display_Lists = v_spritequeue
Sprite_Table_Input = v_spritequeue
Horiz_Scroll_Buf = v_hscrolltablebuffer
Object_RAM = v_objspace
MainCharacter = v_player
Dynamic_Object_RAM = v_lvlobjspace
Dynamic_Object_RAM_End = v_lvlobjend
Ctrl_1_Held_Logical = v_jpadhold2
Ctrl_1_Press_Logical = v_jpadpress2
Ctrl_1_Held = v_jpadhold1
Ctrl_1_Press = v_jpadpress1
Ctrl_2_Held = $FFFFF606
Ctrl_2_Press = $FFFFF607
Sprite_count = v_spritecount
Camera_X_pos = v_screenposx
Camera_Y_pos = v_screenposy
Sprite_Table = v_spritetablebuffer
Normal_palette = v_pal_dry
v_palette = v_pal_dry
Level_frame_counter = v_framecount
Vint_runcount = v_vbla_count
