beam:   .giftag triangle, gouraud, rgbaq, xyz2
        .rgba   20, 40, 160
        .xyz    20, 120
        .rgba   160, 20, 160
        .xyz    20, 210
        .rgba   255, 255, 200
tip:    .xyz    120, 20

        ilw.x   across, tip(vi00)
        iaddiu  across, across, 16
        isw.x   across, tip(vi00)

        ; Move it down here.

        iaddiu  packet, vi00, beam
        xgkick  packet
