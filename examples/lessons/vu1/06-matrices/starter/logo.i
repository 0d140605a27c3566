; The logo is four triangles round the point (0, 0).
logo:   .floats 0, -130
        .floats -130, 0
        .floats 130, 0
        .floats 0, 130
        .floats -130, 0
        .floats 130, 0
        .floats 34, -110
        .floats -62, 18
        .floats 14, 18
        .floats -34, 110
        .floats 62, -18
        .floats -14, -18

; Its packet has the colours. The program fills in the positions.
        .macro  Corner red, green, blue
        .rgba   \red, \green, \blue
        .xyz    0, 0
        .endm
packet: .giftag triangle, gouraud, rgbaq, xyz2
        Corner  0, 190, 255
        Corner  40, 40, 200
        Corner  40, 40, 200
        Corner  220, 30, 200
        Corner  40, 40, 200
        Corner  40, 40, 200
        Corner  255, 255, 255
        Corner  255, 210, 40
        Corner  255, 210, 40
        Corner  255, 110, 20
        Corner  255, 225, 90
        Corner  255, 225, 90
