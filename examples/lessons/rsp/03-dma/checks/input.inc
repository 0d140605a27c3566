place_x:    .dh 36
place_y:    .dh 171
