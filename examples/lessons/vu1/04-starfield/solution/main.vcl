kWidth  .assign 640*16

        iaddiu  edge, vi00, 1728*16     ; the left edge of the screen...
        iaddiu  edge, edge, kWidth      ; ...and now the right edge
        iaddiu  star, vi00, kStars
        iaddiu  end, vi00, kStarsEnd

NextStar:
        ilw.x   across, 0(star)
        ilw.z   speed, 0(star)
        iadd    across, across, speed
        isub    past, across, edge
        ibltz   past, OnScreen
        isubiu  across, across, kWidth
OnScreen:
        isw.x   across, 0(star)
        iaddiu  star, star, 2
        ibne    star, end, NextStar

        xgkick  vi00                    ; the packet is at address 0
