; An object's slot. Its code is called with the slot in a0.

object_size = $40

obID = $00		; b  its place in Obj_Index; 0 is an empty slot
obRender = $01		; b  bit 0, 1: flip x, y. Bit 2: move with the camera.
			;    4: cull by obHeight. 5: obMap is one bare piece.
			;    6: sub sprites. 7 is set while it is on screen.
obGfx = $02		; w  added to each piece's tile word
obMap = $04		; l  its mappings
obX = $08		; l  its centre, 16.16
obScreenY = $0A		; w  y, if it does not move with the camera
obY = $0C		; l
obVelX = $10		; w  pixels a frame, 8.8
obVelY = $12		; w
obInertia = $14		; w  speed along the ground
obHeight = $16		; b  half its height
obWidth = $17		; b  half its width, for collisions
obPriority = $18	; b  its queue: 0 is in front, 7 at the back
obActWid = $19		; b  half its width, for culling
obFrame = $1A		; b  the frame to draw
obAniFrame = $1B	; b  how far its script has got
obAnim = $1C		; b  the script that it wants
obPrevAni = $1D		; b  the script that is running
obTimeFrame = $1E	; b  ticks until the script's next step
obDelayAni = $1F	; b
obColType = $20		; b
obColProp = $21		; b
obStatus = $22		; b  bit 0, 1: AnimateSprite flips x, y
obRespawnNo = $23	; b
obRoutine = $24		; b  counts in twos
ob2ndRout = $25		; b
obAngle = $26		; b  256 to the turn
obSubtype = $28		; b
obNextAni = obPrevAni

; The rest is the object's own.
	enum	objoff_29=$29,objoff_2A,objoff_2B,objoff_2C,objoff_2D,objoff_2E,objoff_2F
	nextenum objoff_30,objoff_31,objoff_32,objoff_33,objoff_34,objoff_35,objoff_36,objoff_37
	nextenum objoff_38,objoff_39,objoff_3A,objoff_3B,objoff_3C,objoff_3D,objoff_3E,objoff_3F

; Sonic 2's names.
next_object = object_size
id = obID
render_flags = obRender
art_tile = obGfx
mappings = obMap
x_pos = obX
x_pixel = obX
x_sub = obX+2
y_pixel = obScreenY
y_pos = obY
y_sub = obY+2
x_vel = obVelX
y_vel = obVelY
inertia = obInertia
y_radius = obHeight
x_radius = obWidth
priority = obPriority
width_pixels = obActWid
mapping_frame = obFrame
anim_frame = obAniFrame
anim = obAnim
prev_anim = obPrevAni
anim_frame_duration = obTimeFrame
collision_flags = obColType
collision_property = obColProp
status = obStatus
respawn_index = obRespawnNo
routine = obRoutine
routine_secondary = ob2ndRout
angle = obAngle
subtype = obSubtype
parent = objoff_3E

	enum	render_flags.x_flip,render_flags.y_flip,render_flags.level_fg,render_flags.level_bg
	nextenum render_flags.explicit_height,render_flags.static_mappings
	nextenum render_flags.multi_sprite,render_flags.on_screen
