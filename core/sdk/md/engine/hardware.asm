; The console's ports, and where the engine keeps things in VRAM.

vdp_data_port = $C00000
vdp_control_port = $C00004
vdp_counter = $C00008
psg_input = $C00011
console_version = $A10001
port_1_data = $A10003
port_2_data = $A10005
port_1_control = $A10009
port_2_control = $A1000B
security_addr = $A14000

VDP_data_port = vdp_data_port
VDP_control_port = vdp_control_port

; Tiles 1 to $5FF are yours. Leave tile 0 empty: the planes start full of it.
vram_fg = $C000				; plane A, 64 by 32 cells
vram_bg = $E000				; plane B, the same
vram_sonic = $F000			; the player's current tiles
vram_sprites = $F800
vram_hscroll = $FC00
ArtTile_Sonic = vram_sonic/32

; The bits of a pad's byte, and masks for them.
bitUp = 0
bitDn = 1
bitL = 2
bitR = 3
bitB = 4
bitC = 5
bitA = 6
bitStart = 7
btnUp = 1<<bitUp
btnDn = 1<<bitDn
btnL = 1<<bitL
btnR = 1<<bitR
btnB = 1<<bitB
btnC = 1<<bitC
btnA = 1<<bitA
btnStart = 1<<bitStart
btnDir = btnUp+btnDn+btnL+btnR
btnABC = btnA+btnB+btnC

; Sonic 2's names for the same.
button_up = bitUp
button_down = bitDn
button_left = bitL
button_right = bitR
button_B = bitB
button_C = bitC
button_A = bitA
button_start = bitStart
button_up_mask = btnUp
button_down_mask = btnDn
button_left_mask = btnL
button_right_mask = btnR
button_B_mask = btnB
button_C_mask = btnC
button_A_mask = btnA
button_start_mask = btnStart
