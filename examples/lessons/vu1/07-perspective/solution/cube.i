; A path along all twelve edges of a cube.
cube:
        .floats -1, -1, -1
        .floats  1, -1, -1
        .floats  1,  1, -1
        .floats -1,  1, -1
        .floats -1, -1, -1
        .floats -1, -1,  1
        .floats  1, -1,  1
        .floats  1, -1, -1
        .floats  1, -1,  1
        .floats  1,  1,  1
        .floats  1,  1, -1
        .floats  1,  1,  1
        .floats -1,  1,  1
        .floats -1,  1, -1
        .floats -1,  1,  1
        .floats -1, -1,  1

packet: .giftag linestrip, gouraud, rgbaq, xyz2
        .arepeat 8
        .rgba   80, 255, 200
        .xyz    0, 0
        .rgba   120, 170, 255
        .xyz    0, 0
        .aendr

; Makes a matrix that turns by angle.x about y, and then by angle.z about x.
        .macro  Tumble m, angle
        AngleSinCos \angle, turn
        sub     \m[0], vf00, vf00
        sub     \m[1], vf00, vf00
        sub     \m[2], vf00, vf00
        add.y   \m[1], vf00, turn[w]
        add.z   \m[1], vf00, turn[z]
        sub.y   deep, vf00, turn[z]
        add.z   deep, vf00, turn[w]
        add.x   \m[0], vf00, turn[y]
        mul.yz  \m[0], deep, turn[x]
        sub.x   \m[2], vf00, turn[x]
        mul.yz  \m[2], deep, turn[y]
        .endm
