        .include "vcl_sml.i"
        .include "paint.i"
day:    .floats -1.1, 0, -0.5, 0.02     ; the sun's two angles, and a step

        lq      angle, day(vi00)
        add.x   angle, angle, angle[w]
        sq      angle, day(vi00)
        AngleSinCos angle, turn
        mul.x   sun, turn, turn[w]
        add.y   sun, vf00, turn[z]
        sub.z   sun, vf00, turn[y]
        mul.z   sun, sun, turn[w]

        lq      ambient, paint(vi00)
        lq      diffuse, paint+1(vi00)
        iaddiu  from, vi00, kNormals
        iaddiu  end, vi00, kPacket
        iaddiu  to, vi00, kPacket+1
NextVertex:
        lqi     normal, (from++)

        add.xyz colour, ambient, diffuse        ; replace this line

        ftoi0.xyz colour, colour                ; colours are whole numbers
        sq.xyz  colour, 0(to)
        iaddiu  to, to, 2
        ibne    from, end, NextVertex

        iaddiu  address, vi00, kPacket
        xgkick  address
