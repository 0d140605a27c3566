; The middle of the screen, the gem's place from there, and its corners.
middle: .floats 2048, 2048
place:  .floats -130, 25
shape:  .floats 0, -20
        .floats -50, 0
        .floats 50, 0
        .floats 0, 30
