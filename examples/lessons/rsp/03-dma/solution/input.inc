// The checks also try other numbers in place of these.
place_x:    .dh 140                 // a multiple of 4 pixels, so of 8 bytes
place_y:    .dh 100
