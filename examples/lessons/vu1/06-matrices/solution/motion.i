; Two angles in radians, in x and z, and what each frame adds to them.
angles: .floats 0, 0, 0
rates:  .floats 0.03, 0, 0.05
