; Red, green and blue. Together the two must stay below 256.
paint:  .floats 40, 10, 10
        .floats 60, 200, 240
