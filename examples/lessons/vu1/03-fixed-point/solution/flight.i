; In pixels from the top left of the screen, and pixels a frame.
place:  .floats 200, 40
speed:  .floats 0.75, 0.25
