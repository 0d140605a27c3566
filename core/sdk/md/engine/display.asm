; An object is drawn only in a frame in which it joins a queue. Queue 0 is in
; front, and within a queue so is the first to join.

; Adds the slot in `object` to the queue at `queue`, and returns.
join_queue macro object,queue
	cmpi.w	#63*2,(queue)
	bhs.w	DisplaySprite_Full
	addq.w	#2,(queue)		; a queue's first word counts its bytes
	adda.w	(queue),queue
	move.w	object,(queue)
	rts
	endm

; Queues the object in a0 by its obPriority. Changes d0 and a1.
DisplaySprite:
	moveq	#7,d0
	and.b	obPriority(a0),d0
	lsl.w	#7,d0
	lea	(v_spritequeue).w,a1
	adda.w	d0,a1
	join_queue a0,a1

; The same for the object in a1. Changes d0 and a2.
DisplaySprite1:
	moveq	#7,d0
	and.b	obPriority(a1),d0
	lsl.w	#7,d0
	lea	(v_spritequeue).w,a2
	adda.w	d0,a2
	join_queue a1,a2

DisplaySprite2 = DisplaySprite1

DisplaySprite_Full:
	rts
