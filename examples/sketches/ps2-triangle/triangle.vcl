; VU1 draws by sending a packet of quadwords from its data memory to the GS.
; The tag says what follows: a smoothly shaded triangle, with a colour and a
; position for each corner. The screen is 640 by 224. Try changing a number.

triangle:
        .giftag triangle, gouraud, rgbaq, xyz2
        .rgba   255, 70, 90
        .xyz    320, 24
        .rgba   40, 220, 170
        .xyz    110, 200
        .rgba   70, 110, 255
        .xyz    530, 200

; This code runs once in each frame.

        iaddiu  packet, vi00, triangle  ; vi00 is always zero, so packet = triangle
        xgkick  packet                  ; send it
