; Running, making, deleting and moving objects.

; Calls the code of each slot that is in use, with the slot in a0. That code may
; change any register but a0 and d7.
ExecuteObjects:
	lea	(v_objspace).w,a0
	moveq	#128-1,d7
ExecuteObjects_Slot:
	moveq	#0,d0
	move.b	obID(a0),d0
	beq.s	ExecuteObjects_Next
	if exists(Obj_Index)
	lea	(Obj_Index-4).l,a1	; ID 1 is the first entry
	endif
	lsl.w	#2,d0
	movea.l	(a1,d0.w),a1
ExecuteObjects_Call:
	jsr	(a1)
ExecuteObjects_Returned:
	nop				; here Microcade checks a0 and d7
ExecuteObjects_Next:
	lea	object_size(a0),a0
	dbf	d7,ExecuteObjects_Slot
	rts

; Finds the first free slot. Returns it in a1 with Z set, or Z clear if there is
; none. Writing an ID there claims it. Changes d0.
FindFreeObj:
	lea	(v_lvlobjspace).w,a1
	bra.w	FindFreeObj_Search

; The same, but from a0 on, so that the new object runs in this very frame.
FindNextFreeObj:
	movea.l	a0,a1
FindFreeObj_Search:
	move.w	#v_lvlobjend-1,d0
	sub.w	a1,d0
	lsr.w	#6,d0			; the slots from a1 on, less 1
	lea	-object_size(a1),a1
.slot:
	lea	object_size(a1),a1
	tst.b	obID(a1)
	dbeq	d0,.slot
	rts

; Empties the slot in a0, or with DeleteChild the one in a1. Changes d0, d1 and a1.
DeleteObject:
	movea.l	a0,a1
DeleteChild:
	moveq	#0,d1
	moveq	#(object_size/4)-1,d0
.clear:
	move.l	d1,(a1)+
	dbf	d0,.clear
	rts

; Adds the velocity to the position. Changes d0.
SpeedToPos:
	move.w	obVelX(a0),d0
	ext.l	d0
	asl.l	#8,d0			; from 8.8 to 16.16
	add.l	d0,obX(a0)
	move.w	obVelY(a0),d0
	ext.l	d0
	asl.l	#8,d0
	add.l	d0,obY(a0)
	rts

; The same, and then gravity pulls.
ObjectFall:
	jsr	(ObjectMove).l
	addi.w	#$38,obVelY(a0)
	rts

; Other names for these.
RunObjects = ExecuteObjects
SingleObjLoad = FindFreeObj
AllocateObject = FindFreeObj
SingleObjLoad2 = FindNextFreeObj
AllocateObjectAfterCurrent = FindNextFreeObj
DeleteObject2 = DeleteChild
ObjectMove = SpeedToPos
ObjectMoveAndFall = ObjectFall
