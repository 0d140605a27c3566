; The middle of the screen, the gem's place from there, and its corners.
middle: .floats 2048, 2048
place:  .floats 0, -10
shape:  .floats 0, -40
        .floats -50, 0
        .floats 50, 0
        .floats 0, 60
