; The CPU's vectors. They lie at address 0, wherever the engine is included.
; The 256 bytes after them are left for the header, which the build writes.

Engine_Resume = *
	!org	0
	dc.l	v_systemstack&$FFFFFF
	dc.l	Engine_Start
	dcb.l	26,ErrorTrap		; errors, and interrupts that never come
	dc.l	HBlank
	dc.l	ErrorTrap
	dc.l	VBlank
	dcb.l	33,ErrorTrap
	!org	Engine_Resume
	!even

; Microcade stops with a message before it gets here. A console just freezes.
ErrorTrap:
	bra.s	*

; The H-int is off, until a sketch defines HBlank and sets registers 0 and 10.
HBlank:
	rte
