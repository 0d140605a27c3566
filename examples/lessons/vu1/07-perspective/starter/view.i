; In x and y, how much the lens enlarges. In z, how far away the cube is.
view:   .floats 420, 210, 4.2
