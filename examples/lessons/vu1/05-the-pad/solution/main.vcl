place:  .floats 2048, 2048              ; the middle of the screen
steps:  .floats 4, 0
        .floats 0, 2                    ; a pixel is twice as tall as wide
shape:  .floats 0, -14
        .floats -24, 10
        .floats 24, 10

packet: .giftag triangle, gouraud, rgbaq, xyz2
        .rgba   255, 255, 255
        .xyz    0, 0
        .rgba   255, 90, 40
        .xyz    0, 0
        .rgba   255, 40, 140
        .xyz    0, 0

; Puts one corner of the ship into the packet.
        .macro  Corner number
        lq      point, shape+\number(vi00)
        add     point, point, ship
        ftoi4   point, point
        sq      point, packet+2+2*\number(vi00)
        .endm

        lq      ship, place(vi00)
        lq      sideways, steps(vi00)
        lq      downwards, steps+1(vi00)
        ilw.w   buttons, 1023(vi00)

        iaddiu  held, vi00, 0x20
        iand    held, held, buttons
        ibeq    held, vi00, NotRight
        add     ship, ship, sideways
NotRight:
        iaddiu  held, vi00, 0x80
        iand    held, held, buttons
        ibeq    held, vi00, NotLeft
        sub     ship, ship, sideways
NotLeft:
        iaddiu  held, vi00, 0x10
        iand    held, held, buttons
        ibeq    held, vi00, NotUp
        sub     ship, ship, downwards
NotUp:
        iaddiu  held, vi00, 0x40
        iand    held, held, buttons
        ibeq    held, vi00, NotDown
        add     ship, ship, downwards
NotDown:

        sq      ship, place(vi00)
        Corner  0
        Corner  1
        Corner  2
        iaddiu  address, vi00, packet
        xgkick  address
