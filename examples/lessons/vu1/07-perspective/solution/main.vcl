        .include "vcl_sml.i"
        .include "view.i"
angles: .floats 0.5, 0, 0.4
rates:  .floats 0.02, 0, 0.007
centre: .floats 2048, 2048
        .include "cube.i"

        lq      angle, angles(vi00)
        lq      rate, rates(vi00)
        add     angle, angle, rate
        sq      angle, angles(vi00)
        Tumble  spin, angle

        lq      lens, view(vi00)
        lq      middle, centre(vi00)
        iaddiu  from, vi00, cube
        iaddiu  end, from, 16
        iaddiu  to, vi00, packet+2
NextVertex:
        lqi     vertex, (from++)
        mul     acc, spin[0], vertex[x] ; a 3D matrix has three vectors
        madd    acc, spin[1], vertex[y]
        madd    point, spin[2], vertex[z]

        add.z   point, point, lens[z]
        div     q, vf00[w], point[z]
        mul.xy  point, point, q

        mul.xy  point, point, lens
        add.xy  point, point, middle
        ftoi4.xy point, point
        sq.xy   point, 0(to)
        iaddiu  to, to, 2
        ibne    from, end, NextVertex

        iaddiu  address, vi00, packet
        xgkick  address
