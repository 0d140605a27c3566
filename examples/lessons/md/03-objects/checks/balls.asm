; For each ball: x, y, and its spring.
ballCount = 2
Balls:
        dc.w    100,100,-$400
        dc.w    220,180,-$7C0
