// The checks also try other numbers in place of these.
morning:    .dh 20, 45, 70, 95, 110, 80, 50, 25
evening:    .dh 10, 30, 60, 90, 100, 95, 60, 35
settings:   .dh 0, 0, 160, 0, 0, 0, 0, 0
