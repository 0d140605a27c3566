; In pixels from the top left of the screen, and pixels a frame.
place:  .floats 500.5, 70
speed:  .floats -2.125, -0.5
