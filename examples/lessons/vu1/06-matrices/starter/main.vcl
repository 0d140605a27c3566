        .include "vcl_sml.i"            ; ready-made macros, such as AngleSinCos
        .include "motion.i"
screen: .floats 1, 0.5                  ; a pixel is twice as tall as wide
        .floats 2048, 2048
        .include "logo.i"

        lq      angle, angles(vi00)
        lq      rate, rates(vi00)
        add     angle, angle, rate
        sq      angle, angles(vi00)
        AngleSinCos angle, turn         ; turn = (sin x, cos x, sin z, cos z)
        loi     0.4                     ; puts a constant in the register i
        mul.z   zoom, turn, i
        add.z   zoom, zoom, vf00[w]     ; zoom.z = 1 + 0.4 sin z

        add.x   across, vf00, vf00[w]   ; across = (1, 0)
        add.y   across, vf00, vf00[x]
        add.x   down, vf00, vf00[x]     ; down = (0, 1)
        add.y   down, vf00, vf00[w]

        lq      scale, screen(vi00)
        lq      middle, screen+1(vi00)
        iaddiu  from, vi00, logo
        iaddiu  end, from, 12
        iaddiu  to, vi00, packet+2
NextVertex:
        lqi     vertex, (from++)        ; loads, and then adds 1 to `from`
        mul.xy  acc, across, vertex[x]
        madd.xy point, down, vertex[y]
        mul.xy  point, point, scale
        add.xy  point, point, middle
        ftoi4.xy point, point
        sq.xy   point, 0(to)
        iaddiu  to, to, 2
        ibne    from, end, NextVertex

        iaddiu  address, vi00, packet
        xgkick  address
