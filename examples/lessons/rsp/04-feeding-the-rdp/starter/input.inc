// The checks also try other numbers in place of these.
//      left  top right bottom colour
boxes:
    .dh   0,   0, 319, 179, 0x299d
    .dh   0, 180, 319, 239, 0x2311
    .dh 248,  24, 279,  55, 0xffad
    .dh  70, 110, 199, 199, 0xdbd5
    .dh  60,  94, 209, 109, 0x794d
    .dh  80,  78, 189,  93, 0x794d
    .dh 100,  62, 169,  77, 0x794d
    .dh 170,  50, 183,  77, 0x62d9
    .dh  90, 146, 117, 199, 0x4949
    .dh 140, 132, 179, 165, 0xfed9
    .dh 158, 132, 161, 165, 0x4949
boxes_end:
