moonCount = 8
moonGap = 32            ; in 256ths of a turn
planetX = 120
planetY = 100
