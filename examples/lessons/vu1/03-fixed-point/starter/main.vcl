        .include "flight.i"
corner: .floats 1728, 1936              ; the top left of the screen

needle: .giftag triangle, gouraud, rgbaq, xyz2
        .rgba   0, 110, 140
        .xyz    290, 210
        .rgba   0, 200, 160
        .xyz    350, 210
        .rgba   255, 255, 255
tip:    .xyz    320, 100

        lq      point, place(vi00)
        lq      step, speed(vi00)
        add     point, point, step
        sq      point, place(vi00)

        ; Turn `point` into a position for the GS, and store it in `tip`.

        iaddiu  packet, vi00, needle
        xgkick  packet
