; For each ball: x, y, and its spring.
ballCount = 4
Balls:
        dc.w    64,150,-$500
        dc.w    128,120,-$600
        dc.w    192,90,-$700
        dc.w    256,60,-$780
