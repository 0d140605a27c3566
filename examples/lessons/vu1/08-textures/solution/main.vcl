        .include "vcl_sml.i"
swing:  .floats -0.9, 0, 0, 0.01        ; the angle, and in w its step
view:   .floats 330, 165, 2.6
centre: .floats 2048, 2048

; For each corner of the door: x and y, and then S, T and 1.
door:   .floats -1, -1
        .floats 0, 0, 1
        .floats 1, -1
        .floats 2, 0, 1
        .floats -1, 1
        .floats 0, 2, 1
        .floats 1, 1
        .floats 2, 2, 1

; In a strip, each vertex makes a triangle with the two before it.
packet: .giftag tristrip, textured, st, rgbaq, xyz2
        .arepeat 4
        .floats 0, 0, 1
        .rgba   128, 128, 128
        .xyz    0, 0
        .aendr

        iaddiu  address, vi00, kTexture
        xgkick  address

        lq      angle, swing(vi00)
        add.x   angle, angle, angle[w]
        sq      angle, swing(vi00)
        AngleSinCos angle, turn
        add.x   across, vf00, turn[y]
        add.z   across, vf00, turn[x]

        lq      lens, view(vi00)
        lq      middle, centre(vi00)
        iaddiu  from, vi00, door
        iaddiu  end, from, 8
        iaddiu  to, vi00, packet+1
NextVertex:
        lqi     point, (from++)
        mul.xz  point, across, point[x]
        add.z   point, point, lens[z]
        div     q, vf00[w], point[z]
        mul.xy  point, point, q
        mul.xy  point, point, lens
        add.xy  point, point, middle
        ftoi4.xy point, point

        lqi     st, (from++)
        mul.xyz st, st, q
        sq      st, 0(to)
        sq.xy   point, 2(to)
        iaddiu  to, to, 3
        ibne    from, end, NextVertex

        iaddiu  address, vi00, packet
        xgkick  address
