moonCount = 6
moonGap = 24            ; in 256ths of a turn
planetX = 160
planetY = 112
