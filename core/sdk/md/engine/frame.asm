; One frame. The main loop prepares everything in RAM, and the V-int sends it to
; the VDP between two pictures. So what is built now is on screen a frame later.

Engine_Loop:
	jsr	(RunObjects).l
	jsr	(MoveCamera).l
	jsr	(ScrollPlanes).l
Engine_Build:
	jsr	(BuildSprites).l
Engine_Built:
	addq.w	#1,(v_framecount).w
	jsr	(WaitForVBla).l
	jmp	(Engine_Loop).l

WaitForVBla:
	st	(v_vbla_routine).w
.wait:
	tst.b	(v_vbla_routine).w
	bne.s	.wait
	rts

; Starts a DMA. a5 is the control port.
dma_now macro source,bytes,command
	move.l	#$94009300+(((bytes)>>9)<<16)+(((bytes)>>1)&$FF),(a5)
	move.l	#$96009500+((((source)>>9)&$FF)<<16)+(((source)>>1)&$FF),(a5)
	move.w	#$9700+(((source)>>17)&$7F),(a5)
	move.l	#(command)+$80,-(sp)	; a console wants the last word to come from RAM
	move.l	(sp)+,(a5)
	endm

VBlank:
	addq.l	#1,(v_vbla_count).w
	tst.b	(v_vbla_routine).w
	beq.w	.late			; the main loop is not done: show the old frame again
	movem.l	d0-a6,-(sp)
	lea	(vdp_control_port).l,a5
	move.l	#vsram_write(0),(a5)
	move.l	(v_scrposy_vdp).w,(vdp_data_port).l
	dma_now	v_pal_dry,64*2,cram_write(0)
	dma_now	v_spritetablebuffer,80*8,vram_write(vram_sprites)
	dma_now	v_hscrolltablebuffer,224*4,vram_write(vram_hscroll)
	jsr	(ProcessDMAQueue).l
	jsr	(ReadJoypads).l
	movem.l	(sp)+,d0-a6
	clr.b	(v_vbla_routine).w
.late:
	rte
