kite:   .giftag triangle, rgbaq, xyz2
        .rgba   255, 220, 60            ; top
        .xyz    320, 22
        .rgba   255, 60, 120            ; left
        .xyz    220, 112
        .rgba   60, 200, 255            ; right
        .xyz    420, 112

        ; The second triangle goes here.

        iaddiu  packet, vi00, kite
        xgkick  packet
