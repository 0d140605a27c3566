        .include "vcl_sml.i"
spin:   .floats 0, 0, 0, 0.01           ; the angle, and in w its step

; The camera is a matrix too. It is made so that x / z and y / z are positions
; on the screen, with the lens and the middle already in them.
camera: .floats 440, 0, 0
        .floats 0, 220, 0
        .floats 2048, 2048, 1
        .floats 2048*2.4, 2048*2.4, 2.4

        lq      angle, spin(vi00)
        add.x   angle, angle, angle[w]
        sq      angle, spin(vi00)
        AngleSinCos angle, turn
        MatrixLoad eye, camera, vi00
        mul     acc, eye[0], turn[y]
        madd    across, eye[2], turn[x]
        mul     acc, eye[2], turn[y]
        msub    deep, eye[0], turn[x]

        iaddiu  from, vi00, kPoints
        iaddiu  end, vi00, kPacket
        iaddiu  to, vi00, kPacket+3
NextPoint:
        --LoopCS 1, 1
        lqi     vertex, (from++)
        mul     acc, across, vertex[x]
        madd    acc, eye[1], vertex[y]
        madd    acc, deep, vertex[z]
        madd    point, eye[3], vf00[w]
        div     q, vf00[w], point[z]
        mul.xy  screen, point, q
        ftoi4.xy screen, screen
        sqi.xy  screen, (to++)
        ibne    from, end, NextPoint

        xgkick  end
