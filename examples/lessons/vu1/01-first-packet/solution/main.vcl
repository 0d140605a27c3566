kite:   .giftag triangle, gouraud, rgbaq, xyz2
        .rgba   255, 220, 60            ; top
        .xyz    320, 22
        .rgba   255, 60, 120            ; left
        .xyz    220, 112
        .rgba   60, 200, 255            ; right
        .xyz    420, 112

        .rgba   255, 60, 120            ; left again
        .xyz    220, 112
        .rgba   60, 200, 255            ; right again
        .xyz    420, 112
        .rgba   120, 60, 255            ; bottom
        .xyz    320, 202

        iaddiu  packet, vi00, kite
        xgkick  packet
