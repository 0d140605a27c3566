; Two angles in radians, in x and z, and what each frame adds to them.
angles: .floats 2, 0, 4
rates:  .floats 0.3, 0, 0.1
