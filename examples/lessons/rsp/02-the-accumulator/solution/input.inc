// The checks also try other numbers in place of these.
hill:       .dh 30, 90, 160, 210, 210, 160, 90, 30
valley:     .dh 210, 140, 70, 20, 20, 70, 140, 210
stairs:     .dh 25, 50, 75, 100, 125, 150, 175, 200
